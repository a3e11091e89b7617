// Many threads on one host, and many programs in one process.
#include <malloc.h>
#include <sched.h>

#include <accy/publication.hpp>
#include <accy/strided.hpp>
#include <future>
#include <latch>

#include "launching/routines.hpp"
#include "support/samples.hpp"
#include "support/temporary_folder.hpp"

namespace accy::test {
namespace {

const bool is_full = std::getenv("ACCY_TEST_FULL") != nullptr;

/// Catch2 is for one thread, so the others throw.
void expect(const Buffer& buffer, const Floats& expected) {
  Floats got(expected.size());
  buffer.download(got.data());
  if (got != expected) throw std::runtime_error("a result is wrong");
}

/// What all threads use at once.
struct Commons {
  explicit Commons(const Backend& backend) : backend(backend) {
    options.cache = &cache;
    const OwnedModule module(host.raw());
    define_routines(module);
    routines = Executable(device, module, options);
  }

  Buffer upload() const { return Buffer::upload(device, make_array(DType::F32, {count}, input.data())); }

  /// Some threads compile the same program, and so meet in the cache.
  void compile_and_run(int step) const {
    expect(Executable(device, host.read(looping_program(step, count)), options).run({&x, 1})[0],
           looping_results(step, input));
    expect(publication.load(device).run({&x, 1})[0], results);
  }

  void run_in_each_way() const {
    expect(program.run({&x, 1})[0], results);
    const Stream stream(device);
    const Event done(device);
    const std::vector<Buffer> queued = program.bind({&x, 1}).run({}, &stream);
    done.record(stream);
    done.synchronize();
    expect(queued[0], results);

    const Buffer y = upload();
    const Buffer z = upload();
    const TaskGraph graph(host);
    const Routine chain(routines, "chain");
    graph.add(chain, {reads(x), writes(y)});
    graph.add(chain, {reads(x), writes(z)});
    graph.add(chain, {reads(y), writes(z)});
    graph.run(2);
    expect(z, ramp(count, 12));

    plan.run({&x.array()}, {&y.array()});
    expect(y, ramp(count, 0, 2));
    host.trace();
  }

  const Backend backend;
  const int64_t count = backend.name == "cpu" ? 100'000 : 100;
  const Floats input = ramp(count);
  const Floats results = looping_results(1, input);
  const TemporaryFolder folder;
  const accy_cache_options cache{sizeof cache, c_string(folder.path.native())};
  CompileOptions options = options_of(backend);

  const Host host{4, ACCY_HOST_TRACE};
  const Device device{host, backend.name};
  const Buffer x = upload();
  const Publication publication{host.read(looping_program(1, count)), options, {&device}};
  const Executable program = publication.load(device);
  const StridedPlan plan{device, {DType::F32}, {{"accy.add", {0, 0}}}, {1}, options};
  Executable routines;
};

struct Footprint {
  Footprint() {
    malloc_trim(0);
    heap = static_cast<int64_t>(mallinfo2().uordblks + mallinfo2().hblkhd);
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
      const size_t dash = line.find('-');
      if (line[line.find(' ') + 3] == 'x')
        code += std::stoll(line.substr(dash + 1), nullptr, 16) - std::stoll(line, nullptr, 16);
      if (line.ends_with("[stack]")) break;  // the kernel's own pages follow
    }
    std::ifstream("/proc/self/statm") >> resident >> resident;
    resident *= sysconf(_SC_PAGESIZE);
  }

  int64_t heap = 0;
  int64_t code = 0;
  int64_t resident = 0;
};

}  // namespace

TEST_CASE("16 threads compile and run on one host and one executable") {
  EACH_KERNEL_BACKEND(backend);
  constexpr int threads = 16;
  const Commons commons(backend);
  std::latch start(threads);
  std::vector<std::future<void>> ends;
  for (int thread = 0; thread < threads; ++thread) {
    ends.push_back(std::async(std::launch::async, [&, thread] {
      start.arrive_and_wait();
      for (int round = 0; round < (is_full ? 20 : 2); ++round) {
        if (thread % 2 == round % 2) commons.compile_and_run(round * threads + thread / 4);
        commons.run_in_each_way();
      }
    }));
  }
  for (std::future<void>& end : ends) CHECK_NOTHROW(end.get());
}

// A sanitizer keeps freed memory back, so its runs leave this out.
#ifndef SANITIZED
TEST_CASE("compiling, running and freeing takes no more memory as it goes on", "[footprint]") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  const Host own(1);  // since each thread's arena and code generator fill up in their own time
  const Device device(own, "cpu");
  const Floats input = ramp(100);
  const Buffer x = Buffer::upload(device, make_array(DType::F32, {100}, input.data()));
  cpu_set_t core{};
  CPU_SET(sched_getcpu(), &core);
  int step = 0;
  const auto footprint_after = [&](int cycles) {
    // malloc keeps some blocks back for a thread until it ends, and the backend keeps some memory for each core.
    std::async(std::launch::async, [&] {
      sched_setaffinity(0, sizeof core, &core);
      for (const int end = step + cycles; step < end; ++step)
        expect(Executable(device, own.read(looping_program(step, 100))).run({&x, 1})[0], looping_results(step, input));
    }).get();
    return Footprint();
  };
  const Footprint before = footprint_after(20);
  const Footprint after = footprint_after(is_full ? 10'000 : 100);
  CHECK(after.code == before.code);
  CHECK(after.heap - before.heap < 4 << 10);
  CHECK(after.resident - before.resident < 2 << 20);
}
#endif

}  // namespace accy::test
