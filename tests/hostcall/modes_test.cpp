// Every call in every scope and mode, on every backend; and what the dialect refuses.
#include <sys/resource.h>

#include <atomic>
#include <cstring>
#include <set>

#include "fixtures.hpp"

namespace accy::test {
namespace {

using namespace kernel;
using namespace hostcall;
using Catch::Matchers::Contains;

constexpr int64_t blocks = 3;
constexpr int64_t word = sizeof(int64_t);
constexpr int64_t wide = INT64_MIN + 77;  // too wide to travel in a reply

/// The file has a word for each work-item in each of these.
enum Region : int64_t { ForPread, ForRead, ForPwrite, ForPostedPwrite, ForWrite, ForPostedWrite, Regions };
enum Step : int64_t { Nop, Open, Size, Usage, Pread, Seek, Read, SeekAgain, Pwrite, Write, Handle, Close, Steps };
/// After these, `handles` has two files for each caller.
enum Granted : int64_t { Folder, Path, Given, Taken, Usages, Summing, Counting, Files };

struct Case {
  std::string name() const {
    return concat(scope_names[static_cast<int>(scope)], '_', order_names[static_cast<int>(order)]);
  }
  /// Blocks of several subgroups and a part of one, except where each thread calls.
  int64_t threads() const { return scope == CallScope::WorkItem ? 6 : 70; }
  int64_t items() const { return blocks * threads(); }
  int64_t items_per_caller() const {
    return scope == CallScope::WorkItem ? 1 : scope == CallScope::WorkGroup ? threads() : items();
  }
  int64_t callers() const { return items() / items_per_caller(); }
  int64_t bytes() const { return items_per_caller() * word; }
  int64_t start_of(Region region) const { return region * items() * word; }

  CallScope scope;
  CallOrder order;
};

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  for (const CallScope scope : {CallScope::WorkItem, CallScope::WorkGroup, CallScope::Kernel})
    for (const CallOrder order : {CallOrder::Strong, CallOrder::Relaxed}) cases.push_back({scope, order});
  return cases;
}

/// Each thread stores the word that its caller writes, and loads those that its caller reads.
void define_every_call(Module module, const Case& c) {
  define(
      module, c.name(), {c.threads()},
      [&](Kernel& k, const Mailbox& mailbox, const Locks& locks, const In<int64_t>& handles, const Out<int64_t>& given,
          const Out<int64_t>& taken, const Out<int64_t>& seen, const Out<int64_t>& results) {
        Calls calls(k, mailbox, locks);
        const Mode mode{c.scope, c.order};
        const Mode posted{c.scope, c.order, true};
        const Long i = k.global_index<int64_t>();
        const Long caller = i / c.items_per_caller();
        const Long offset = caller * c.bytes();
        const Long file = handles[caller * 2 + int64_t{Files}];
        const Memory out{handles[Given], offset, c.bytes()};
        const auto keep = [&](Step step, const Long& result) { results[i + step * c.items()] = result; };
        const auto keep_read = [&](Step step, Region region, const Long& result) {
          keep(step, result);
          const Long place = i + region * c.items();
          k.when(result != elsewhere, [&] { seen[place] = taken[place]; });
        };

        keep(Nop, calls.nop(mode));
        keep(Open, calls.open(handles[Folder], {handles[Path], 0, 4}, ACCY_OPEN_READ, mode));
        keep(Size, calls.size(file, mode));
        keep(Usage, calls.getrusage({handles[Usages], caller * sizeof(rusage), sizeof(rusage)}, mode));
        keep_read(Pread, ForPread, calls.pread(file, {handles[Taken], offset, c.bytes()}, offset, mode));
        keep(Seek, calls.lseek(file, offset + c.start_of(ForRead), SEEK_SET, mode));
        keep_read(Read, ForRead, calls.read(file, {handles[Taken], offset + c.start_of(ForRead), c.bytes()}, mode));
        keep(SeekAgain, calls.lseek(file, offset + c.start_of(ForWrite), SEEK_SET, mode));

        given[i] = -i - 1;
        keep(Pwrite, calls.pwrite(file, out, offset + c.start_of(ForPwrite), mode));
        keep(Write, calls.write(file, out, mode));
        keep(Handle, calls.handler(handles[Summing], {1, 20, 300, wide}, out, mode));
        calls.nop(posted);
        calls.pwrite(file, out, offset + c.start_of(ForPostedPwrite), posted);
        calls.lseek(file, offset + c.start_of(ForPostedWrite), SEEK_SET, posted);
        calls.write(file, out, posted);
        calls.handler(handles[Counting], {}, {0, 0, 0}, posted);
        calls.close(handles[caller * 2 + (Files + 1)], posted);
        keep(Close, calls.close(file, mode));
      });
}

/// The sum of the numbers and the memory's words, the latter negated.
int64_t sum_up(const accy_hostcall_request& request) {
  int64_t sum = 0;
  for (const int64_t number : request.numbers) sum += number;
  for (const int64_t number : std::span(static_cast<int64_t*>(request.memory), request.bytes / word)) sum -= number;
  return sum;
}

int64_t expected_result(const Case& c, Step step, int64_t caller) {
  const int64_t first = caller * c.items_per_caller();
  switch (step) {
    case Size: return c.start_of(Regions);
    case Seek: return c.start_of(ForRead) + caller * c.bytes();
    case SeekAgain: return c.start_of(ForWrite) + caller * c.bytes();
    case Pread:
    case Read:
    case Pwrite:
    case Write: return c.bytes();
    case Handle: return wide + 321 + c.items_per_caller() * (2 * first + c.items_per_caller() + 1) / 2;
    default: return 0;
  }
}

void check_results(const Case& c, const std::vector<int64_t>& results) {
  for (int64_t step = 0; step < Steps; ++step) {
    INFO("step " << step);
    std::set<int64_t> files;
    std::vector<int64_t> got, expected;
    for (int64_t i = 0; i < c.items(); ++i) {
      const int64_t result = results[step * c.items() + i];
      if (result == elsewhere) continue;
      if (step == Open && result > 0) files.insert(result);
      got.push_back(step == Open && result > 0 ? 0 : result);
      expected.push_back(expected_result(c, Step{step}, i / c.items_per_caller()));
    }
    const bool in_last_block = c.scope == CallScope::Kernel && (c.order == CallOrder::Strong || step >= Pwrite);
    CHECK(std::ssize(got) == (in_last_block ? c.threads() : c.items()));
    CHECK(got == expected);
    if (step == Open) CHECK(std::ssize(files) == c.callers());
  }
}

void run_case(const Backend& backend, const Executable& executable, const Case& c, Server& server) {
  INFO(c.name());
  std::vector<int64_t> words(Regions * c.items());
  for (int64_t i = 0; i < std::ssize(words); ++i) words[i] = 1000 + i;
  const auto as_bytes = [&] { return std::string(reinterpret_cast<char*>(words.data()), words.size() * word); };
  const TemporaryFolder folder;
  const std::string path = folder.write("data", as_bytes());

  const Buffer name = pinned<uint8_t>(backend, 4);
  const Buffer given = pinned<int64_t>(backend, c.items());
  const Buffer taken = pinned<int64_t>(backend, 2 * c.items());
  const Buffer usages = pinned<uint8_t>(backend, c.callers() * int64_t{sizeof(rusage)});
  std::memcpy(name.host_data(), "data", name.bytes());
  const auto count = std::make_shared<std::atomic<int64_t>>(0);
  std::vector<int64_t> handles{server.grant_folder(folder.path.string(), ACCY_READ),
                               server.grant_buffer(name, ACCY_READ),
                               server.grant_buffer(given, ACCY_READ),
                               server.grant_buffer(taken, ACCY_WRITE),
                               server.grant_buffer(usages, ACCY_WRITE),
                               server.add_handler("sum", sum_up),
                               server.add_handler("count", [count](const auto&) { return ++*count; })};
  for (int64_t i = 0; i < 2 * c.callers(); ++i)
    handles.push_back(server.grant_file(OpenFile(path, O_RDWR).descriptor, ACCY_READ_WRITE));

  const Buffer seen = zeros<int64_t>(backend, 2 * c.items());
  const Buffer results = zeros<int64_t>(backend, Steps * c.items());
  Routine(executable, c.name())
      .launch(blocks, {server.mailbox(), server.locks(), reads(upload(backend, handles)), updates(given),
                       updates(taken), updates(seen), updates(results)});
  server.drain();

  check_results(c, elements_of<int64_t>(results));
  CHECK(*count == c.callers());
  for (int64_t i = 0; i < c.callers(); ++i) CHECK(static_cast<rusage*>(usages.host_data())[i].ru_maxrss > 0);
  for (size_t i = Files; i < handles.size(); ++i)
    CHECK(error_of([&] { server.revoke(handles[i]); }).code == ACCY_ERROR_NOT_FOUND);

  const std::vector<int64_t> read(words.begin(), words.begin() + 2 * c.items());
  CHECK(elements_of<int64_t>(taken) == read);
  const std::vector<int64_t> loaded = elements_of<int64_t>(seen);
  int64_t matches = 0;
  for (size_t i = 0; i < read.size(); ++i) matches += loaded[i] == read[i];
  CHECK(matches == 2 * (c.scope == CallScope::Kernel && c.order == CallOrder::Strong ? c.threads() : c.items()));

  for (int64_t i = 2 * c.items(); i < std::ssize(words); ++i) words[i] = -(i % c.items()) - 1;
  CHECK(OpenFile(path, O_RDONLY).contents() == as_bytes());
}

TEST_CASE("every call works in every scope and mode") {
  EACH_KERNEL_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) {
    for (const Case& c : all_cases()) define_every_call(module, c);
  });
  Server server(host(), device_of(backend), {.flags = ACCY_HOSTCALL_ALLOW_GETRUSAGE, .slots = 4});
  for (const Case& c : all_cases()) run_case(backend, executable, c, server);
}

TEST_CASE("calls in loops keep their order") {
  EACH_KERNEL_BACKEND(backend);
  constexpr int64_t rounds = 5;
  constexpr int64_t threads = 8 * 5;
  constexpr int64_t grid = 2 * 3;
  const Executable executable = compile_routines(backend, [&](Module module) {
    define(module, "loops", {8, 5},
           [&](Kernel& k, const Mailbox& mailbox, const Locks& locks, const Long& next, const Long& total,
               const Out<int64_t>& sums) {
             Calls calls(k, mailbox, locks);
             const Int block = k.block_index(0) + k.block_index(1) * 2;
             const Int i = block * threads + k.thread_index(0) + k.thread_index(1) * 8;
             // Neighbours go round different numbers of times.
             k.for_range(0, i % 3,
                         [&](const Int& round) { calls.handler(next, {i, round}, {0, 0, 0}, {.posted = true}); });
             Var<int64_t> sum = calls.handler(total, {block}, {0, 0, 0}, {CallScope::WorkGroup});
             k.for_range(0, rounds, [&](const Int& round) {
               sum += calls.lseek(1, round, SEEK_SET, {CallScope::Kernel}) * 1000;
               sum += calls.lseek(1, round + block, SEEK_SET, {CallScope::WorkGroup, CallOrder::Relaxed}) * 100000;
             });
             sums[i] = sum;
           });
  });

  const TemporaryFolder folder;
  std::array<std::atomic<int64_t>, grid * threads> counts{};
  Server server(host(), device_of(backend), {.slots = 8, .kernel_calls = rounds});
  REQUIRE(server.grant_file(OpenFile(folder.write("data", ""), O_RDONLY).descriptor, ACCY_READ) == 1);
  const int64_t next = server.add_handler("next", [&](const accy_hostcall_request& request) {
    if (counts.at(request.numbers[0])++ != request.numbers[1]) throw std::runtime_error("out of order");
    return 0;
  });
  const int64_t total = server.add_handler("total", [&](const accy_hostcall_request& request) {
    int64_t sum = 0;
    for (int64_t i = 0; i < threads; ++i) sum += counts.at(request.numbers[0] * threads + i);
    return sum;
  });

  std::vector<int64_t> expected;
  for (int64_t block = 0; block < grid; ++block) {
    int64_t sum = 0;
    for (int64_t i = 0; i < threads; ++i) sum += (block * threads + i) % 3;
    for (int64_t round = 0; round < rounds; ++round) sum += round * 1000 + (round + block) * 100000;
    expected.insert(expected.end(), threads, sum);
  }
  // The second launch finds the locks as the first has left them.
  for (int launch = 0; launch < 2; ++launch) {
    for (auto& count : counts) count = 0;
    const Buffer sums = zeros<int64_t>(backend, grid * threads);
    Routine(executable, "loops").launch({2, 3}, {server.mailbox(), server.locks(), next, total, writes(sums)});
    server.drain();
    CHECK(elements_of<int64_t>(sums) == expected);
  }
}

TEST_CASE("at kernel scope, a strong call follows the writes before it") {
  EACH_KERNEL_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) {
    define(module, "spread", {1},
           [](Kernel& k, const Mailbox& mailbox, const Locks& locks, const Long& file, const Long& buffer) {
             Calls calls(k, mailbox, locks);
             k.for_range(0, 3, [&](const Int& i) {
               calls.lseek(file, i * 2, SEEK_SET, {CallScope::Kernel, CallOrder::Strong});
               calls.write(file, {buffer, i, 1}, {CallScope::Kernel});
             });
           });
  });
  const TemporaryFolder folder;
  const OpenFile file(folder.write("data", "........"), O_RDWR);
  const Buffer letters = pinned<uint8_t>(backend, 3);
  std::ranges::copy(std::string_view("abc"), bytes_of(letters).begin());
  Server server(host(), device_of(backend));
  Routine(executable, "spread")
      .launch(64, {server.mailbox(), server.locks(), server.grant_file(file.descriptor, ACCY_WRITE),
                   server.grant_buffer(letters, ACCY_READ)});
  CHECK(file.contents() == "a.b.c...");
}

TEST_CASE("a launch has a bound on its calls at kernel scope") {
  EACH_KERNEL_BACKEND(backend);
  const Executable executable = compile_routines(backend, [](Module module) {
    define(module, "many", {1}, [](Kernel& k, const Mailbox& mailbox, const Locks& locks, const Out<int64_t>& results) {
      Calls calls(k, mailbox, locks);
      k.for_range(0, 2, [&](const Int& i) { results[k.block_index() * 2 + i] = calls.nop({CallScope::Kernel}); });
      calls.nop({.scope = CallScope::Kernel, .posted = true});
    });
  });
  const Server server(host(), device_of(backend), {.kernel_calls = 1});
  const Buffer results = zeros<int64_t>(backend, 4);
  Routine(executable, "many").launch(2, {server.mailbox(), server.locks(), writes(results)});
  CHECK(elements_of<int64_t>(results) == std::vector<int64_t>{0, -ENOBUFS, 0, -ENOBUFS});
  CHECK_THAT(error_of([&] { server.drain(); }).message, Contains("kernel_calls"));
}

TEST_CASE("the dialect refuses calls that make no sense") {
  using Use = Callback<void(Kernel&, Calls&)>;
  const auto compile_use = [](Use use) {
    compile_routines(oracle, [&](Module module) {
      define(module, "wrong", {4}, [&](Kernel& k, const Mailbox& mailbox, const Locks& locks) {
        Calls calls(k, mailbox, locks);
        use(k, calls);
      });
    });
  };
  const auto refusal = [&](Use use) { return error_of([&] { compile_use(use); }); };
  const Error posted = refusal([](Kernel&, Calls& calls) { calls.pread(1, {2, 0, 8}, 0, {.posted = true}); });
  CHECK(posted.location.line == __LINE__ - 1);
  CHECK_THAT(posted.message, Contains("hostcall.pread") && Contains("cannot be posted"));
  CHECK_THAT(refusal([](Kernel&, Calls& calls) { calls.handler(1, {1, 2, 3, 4, 5}); }).message, Contains("operands"));

  const auto size_after_write = [](int64_t file) {
    return [file](Kernel&, Calls& calls) {
      calls.write(1, {2, 0, 8}, {CallScope::Kernel});
      calls.size(file, {CallScope::Kernel});
    };
  };
  CHECK_THAT(refusal(size_after_write(1)).message, Contains("overtake the hostcall.write"));
  CHECK_THAT(refusal(size_after_write(3)).message, Contains("overtake"));  // two handles may name one file
  CHECK_NOTHROW(compile_use(
      [](Kernel&, Calls& calls) { calls.write(1, {2, 0, calls.size(3, {CallScope::Kernel})}, {CallScope::Kernel}); }));
  const Error in_loop = refusal([](Kernel& k, Calls& calls) {
    const Long file = k.block_count<int64_t>();
    k.for_range(0, 2, [&](const Int& i) {
      calls.lseek(file, i, SEEK_SET, {CallScope::Kernel});
      calls.write(file, {2, 0, 8}, {CallScope::Kernel});
    });
  });
  CHECK_THAT(in_loop.message, Contains("hostcall.lseek") && Contains("strong"));
  CHECK_THAT(error_of([] { host().read(R"(func.func @main() { "hostcall.nop"() : () -> () return })"); }).message,
             Contains("hostcall.nop"));
}

}  // namespace
}  // namespace accy::test
