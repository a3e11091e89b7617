// What a kernel sees when a call is short, refused, slow or fails, and when its server goes away.
#include <sys/stat.h>

#include <atomic>
#include <cstring>
#include <map>
#include <semaphore>
#include <thread>

#include "fixtures.hpp"

namespace accy::test {
namespace {

using namespace kernel;
using namespace hostcall;
using Catch::Matchers::Contains;
using Results = std::vector<int64_t>;

/// A call for one thread to make.
struct Row {
  Call call;
  std::vector<int64_t> arguments = {};
  bool posted = false;
};

constexpr int64_t row_words = 9;
constexpr int64_t code_of(Call call, bool posted) { return static_cast<int64_t>(call) * 2 + posted; }

/// Thread i makes the call of row i, so neighbours diverge.
void call_rows(Kernel& k, const Mailbox& mailbox, const Locks& locks, const In<int64_t>& rows,
               const Out<int64_t>& results) {
  Calls calls(k, mailbox, locks);
  const Int i = k.global_index();
  const auto offer = [&](Call call, int argument_count, bool posted) {
    k.when(rows[i * row_words] == code_of(call, posted), [&] {
      std::vector<Integer> arguments;
      for (int a = 1; a <= argument_count; ++a) arguments.emplace_back(rows[i * row_words + a]);
      results[i] = calls.call(call, arguments, {.posted = posted});
    });
  };
  k.when(i < results.size(), [&] {
#define ACCY_ROW(Name, text, arguments, traits, summary) offer(Call::Name, arguments, false);
    ACCY_HOSTCALL_OPS(ACCY_ROW)
#undef ACCY_ROW
    offer(Call::Write, 4, true);
    offer(Call::Handler, 8, true);
  });
}

Results make_calls(const Backend& backend, const Argument& mailbox, const Argument& locks,
                   const std::vector<Row>& rows) {
  device_of(backend);  // which outlives the executables
  static std::map<std::string, Executable> executables;
  Executable& executable = executables[backend.name + backend.target];
  if (!executable.raw())
    executable = compile_routines(backend, [](Module module) { define(module, "call_rows", {64}, call_rows); });

  std::vector<int64_t> table;
  for (const Row& row : rows) {
    table.push_back(code_of(row.call, row.posted));
    for (size_t a = 0; a + 1 < row_words; ++a) table.push_back(a < row.arguments.size() ? row.arguments[a] : 0);
  }
  const Buffer results = zeros<int64_t>(backend, std::ssize(rows));
  const Routine kernel(executable, "call_rows");
  kernel.launch(kernel.covering(rows.size()), {mailbox, locks, reads(upload(backend, table)), writes(results)});
  return elements_of<int64_t>(results);
}

struct Pipe {
  Pipe() : Pipe(make()) {}

  OpenFile reading, writing;

 private:
  explicit Pipe(std::array<int, 2> ends) : reading(ends[0]), writing(ends[1]) {}
  static std::array<int, 2> make() {
    std::array<int, 2> ends{-1, -1};
    REQUIRE(::pipe(ends.data()) == 0);
    return ends;
  }
};

/// A server that has been granted a buffer, and the file "granted/digits" for reading.
struct Setting {
  static constexpr int64_t buffer_bytes = 1 << 17;

  explicit Setting(const Backend& backend, accy_hostcall_options options = {})
      : backend(backend), server(host(), device_of(backend), options) {
    std::filesystem::create_directory(granted);
    file = server.grant_file(OpenFile(folder.write("granted/digits", "0123456789"), O_RDWR).descriptor, ACCY_READ);
  }

  Results run(const std::vector<Row>& rows) const {
    Results results = make_calls(backend, server.mailbox(), server.locks(), rows);
    // ThreadSanitizer cannot see compiled code acquire an answer, but it sees this.
    std::ignore = server.counts();
    return results;
  }
  int64_t call(Call which, const std::vector<int64_t>& arguments) const { return run({{which, arguments}})[0]; }
  int64_t open(int64_t beneath, std::string_view path, int64_t flags = ACCY_OPEN_READ) const {
    std::ranges::copy(path, bytes_of(memory).begin());
    return call(Call::Open, {beneath, buffer, 0, std::ssize(path), flags});
  }
  std::string text(size_t bytes) const { return {bytes_of(memory).data(), bytes}; }

  const Backend backend;
  const TemporaryFolder folder;
  const std::filesystem::path granted = folder.path / "granted";
  const Buffer memory = pinned<uint8_t>(backend, buffer_bytes);
  Server server;
  const int64_t buffer = server.grant_buffer(memory, ACCY_READ_WRITE);
  int64_t file = 0;
};

TEST_CASE("a kernel sees short reads and errno") {
  EACH_KERNEL_BACKEND(backend);
  const Setting s(backend);
  std::vector<Row> adjacent;
  for (int64_t i = 0; i < 5; ++i) adjacent.push_back({Call::Pread, {s.file, s.buffer, 12 - 3 * i, 3, 3 * i}});
  CHECK(s.run(adjacent) == Results{3, 3, 3, 1, 0});
  CHECK(s.text(15) == std::string("\0\0\0"
                                  "9\0\0"
                                  "678345012",
                                  15));

  Pipe pipe;
  REQUIRE(::write(pipe.writing.descriptor, "abc", 3) == 3);
  const int64_t stream = s.server.grant_file(pipe.reading.descriptor, ACCY_READ);
  CHECK(s.run({{Call::Read, {stream, s.buffer, 0, 100}},
               {Call::Pread, {stream, s.buffer, 100, 1, 0}},
               {Call::Lseek, {stream, 0, SEEK_SET}},
               {Call::Pread, {s.file, s.buffer, 100, 1, -1}},
               {Call::Lseek, {s.file, -1, SEEK_SET}},
               {Call::Lseek, {s.file, 0, (int64_t{1} << 32) + SEEK_SET}},
               {Call::Lseek, {s.file, -2, SEEK_END}}}) == Results{3, -ESPIPE, -ESPIPE, -EINVAL, -EINVAL, -EINVAL, 8});
  CHECK(s.text(3) == "abc");

  ::fcntl(pipe.reading.descriptor, F_SETFL, O_NONBLOCK);
  CHECK(s.call(Call::Read, {stream, s.buffer, 0, 1}) == -EAGAIN);
  pipe.writing.close();
  CHECK(s.call(Call::Read, {stream, s.buffer, 0, 1}) == 0);
}

TEST_CASE("a kernel can use only what it was granted") {
  EACH_KERNEL_BACKEND(backend);
  Setting s(backend);
  const OpenFile other(s.folder.write("other", "other"), O_RDWR);
  const int64_t for_writing = s.server.grant_file(other.descriptor, ACCY_WRITE);
  const int64_t constant = s.server.grant_buffer(s.memory, ACCY_READ);
  const int64_t secret = s.server.grant_buffer(s.memory, ACCY_WRITE);
  const int64_t revoked = s.server.grant_buffer(s.memory, ACCY_READ_WRITE);
  const int64_t handler = s.server.add_handler("none", [](const auto&) { return 0; });
  s.server.revoke(revoked);
  constexpr int64_t end = Setting::buffer_bytes;

  const std::pair<Row, int> refusals[] = {{{Call::Read, {0, s.buffer, 0, 1}}, EBADF},
                                          {{Call::Size, {-1}}, EBADF},
                                          {{Call::Size, {s.buffer}}, EBADF},
                                          {{Call::Size, {s.file + (int64_t{1} << 32)}}, EBADF},
                                          {{Call::Close, {s.buffer}}, EBADF},
                                          {{Call::Write, {s.file, s.buffer, 0, 1}}, EBADF},
                                          {{Call::Pwrite, {s.file, s.buffer, 0, 1, 0}}, EBADF},
                                          {{Call::Pread, {for_writing, s.buffer, 0, 1, 0}}, EBADF},
                                          {{Call::Open, {s.file, s.buffer, 0, 1, ACCY_OPEN_READ}}, EBADF},
                                          {{Call::Pread, {s.file, s.file, 0, 1, 0}}, EFAULT},
                                          {{Call::Pread, {s.file, constant, 0, 1, 1}}, EFAULT},
                                          {{Call::Pread, {s.file, revoked, 0, 1, 2}}, EFAULT},
                                          {{Call::Pread, {s.file, s.buffer, end, 1, 3}}, EFAULT},
                                          {{Call::Pread, {s.file, s.buffer, -1, 1, 4}}, EFAULT},
                                          {{Call::Pread, {s.file, s.buffer, 1, -1, 0}}, EFAULT},
                                          {{Call::Pread, {s.file, s.buffer, INT64_MAX, INT64_MAX, 0}}, EFAULT},
                                          {{Call::Write, {for_writing, secret, 0, 1}}, EFAULT},
                                          {{Call::Write, {for_writing, s.buffer, 1, end}}, EFAULT},
                                          {{Call::Handler, {handler, s.buffer, end, 1}}, EFAULT},
                                          {{Call::Handler, {s.file}}, ENOSYS},
                                          {{Call::Getrusage, {s.buffer, 0, 1024}}, EPERM}};
  std::vector<Row> rows;
  Results expected;
  for (const auto& [row, error] : refusals) {
    rows.push_back(row);
    expected.push_back(-error);
  }
  CHECK(s.run(rows) == expected);
  CHECK(s.text(end) == std::string(end, '\0'));
  CHECK(other.contents() == "other");

  CHECK(s.call(Call::Close, {for_writing}) == 0);
  CHECK(s.call(Call::Close, {for_writing}) == -EBADF);
  CHECK(other.contents() == "other");  // the embedder's descriptor is still open
}

TEST_CASE("open stays beneath its folder") {
  const Setting s(kernel_backends().back(), {.open_files = 2});
  const std::string outside = s.folder.write("outside", "kept");
  std::filesystem::create_directory(s.granted / "sub");
  std::filesystem::create_symlink("../digits", s.granted / "sub/inner");
  std::filesystem::create_symlink("../outside", s.granted / "relative");
  std::filesystem::create_symlink(outside, s.granted / "absolute");
  std::filesystem::create_symlink("../made", s.granted / "dangling");
  REQUIRE(::mkfifo((s.granted / "fifo").c_str(), 0600) == 0);
  const int64_t writable = s.server.grant_folder(s.granted.string(), ACCY_READ_WRITE);
  const int64_t readable = s.server.grant_folder(s.granted.string(), ACCY_READ);
  constexpr int64_t replacing = ACCY_OPEN_WRITE | ACCY_OPEN_CREATE | ACCY_OPEN_TRUNCATE;

  for (const std::string& path : std::vector<std::string>{"../outside", "sub/../../outside", outside, "relative",
                                                          "absolute", "dangling", "../granted/digits"}) {
    INFO(path);
    CHECK(s.open(writable, path) == -EXDEV);
    CHECK(s.open(writable, path, replacing) == -EXDEV);
  }
  CHECK(OpenFile(outside, O_RDONLY).contents() == "kept");
  CHECK(!std::filesystem::exists(s.folder.path / "made"));

  CHECK(s.open(writable, std::string_view("digits\0x", 8)) == -EINVAL);
  CHECK(s.open(writable, "fifo") == -EACCES);
  CHECK(s.open(writable, "fifo", replacing) == -EACCES);
  CHECK(s.open(writable, "sub") == -EISDIR);
  CHECK(s.open(writable, "") == -ENOENT);
  CHECK(s.open(writable, "missing") == -ENOENT);
  CHECK(s.open(writable, std::string(5000, 'a')) == -ENAMETOOLONG);
  CHECK(s.open(writable, "digits", ACCY_OPEN_WRITE | ACCY_OPEN_CREATE | ACCY_OPEN_EXCLUSIVE) == -EEXIST);
  CHECK(s.open(writable, "digits", ACCY_OPEN_WRITE | 64) == -EINVAL);
  CHECK(s.open(readable, "digits", ACCY_OPEN_READ | ACCY_OPEN_TRUNCATE) == -EINVAL);
  CHECK(s.open(readable, "digits", replacing) == -EACCES);

  const int64_t linked = s.open(readable, "sub/inner");
  CHECK(s.call(Call::Size, {linked}) == 10);
  CHECK(s.call(Call::Write, {linked, s.buffer, 0, 1}) == -EBADF);
  CHECK(s.call(Call::Write, {s.open(writable, "new", replacing), s.buffer, 0, 3}) == 3);
  CHECK(OpenFile(s.granted / "new", O_RDONLY).contents() == "new");
  CHECK(s.open(writable, "third", replacing) == -EMFILE);
  CHECK(!std::filesystem::exists(s.granted / "third"));
  CHECK(s.call(Call::Close, {linked}) == 0);
  CHECK(s.call(Call::Write, {s.open(writable, "new", ACCY_OPEN_WRITE | ACCY_OPEN_APPEND), s.buffer, 0, 1}) == 1);
  CHECK(OpenFile(s.granted / "new", O_RDONLY).contents() == "newn");
}

TEST_CASE("failures reach the embedder") {
  EACH_KERNEL_BACKEND(backend);
  const Setting s(backend);
  const auto failure = [&] { return error_of([&] { s.server.drain(); }).message; };
  const int64_t throwing = s.server.add_handler("moody", [](const auto&) -> int64_t { throw std::logic_error("no"); });
  const int64_t declining = s.server.add_handler("polite", [](const auto&) { return -ENOSPC; });

  CHECK(s.run({{Call::Handler, {throwing}}, {Call::Handler, {declining}}, {Call::Nop}}) == Results{-EIO, -ENOSPC, 0});
  CHECK(failure() == "the handler 'moody' failed: no");
  CHECK(s.run({{Call::Handler, {declining}, true}, {Call::Handler, {declining}, true}}) == Results{0, 0});
  CHECK_THAT(failure(), Contains("No space") && Contains("first of 2"));

  Pipe pipe;
  const int64_t stream = s.server.grant_file(pipe.writing.descriptor, ACCY_WRITE);
  pipe.reading.close();
  CHECK(s.run({{Call::Write, {stream, s.buffer, 0, 1}}, {Call::Write, {stream, s.buffer, 0, 1}, true}}) ==
        Results{-EPIPE, 0});
  CHECK(failure() == "a posted hostcall.write failed: Broken pipe");
  CHECK_NOTHROW(s.server.drain());
}

TEST_CASE("a slow call holds up no other, with more callers than slots") {
  EACH_KERNEL_BACKEND(backend);
  constexpr int64_t others = 99;
  std::counting_semaphore<> served(0);
  const Setting s(backend, {.slots = 2, .threads = 1});
  const int64_t quick = s.server.add_handler("quick", [&](const accy_hostcall_request& request) {
    served.release();
    return request.numbers[0];
  });
  const int64_t slow = s.server.add_handler("slow", [&](const auto&) {
    for (int64_t i = 0; i < others; ++i)
      if (!served.try_acquire_for(std::chrono::seconds(20))) return -EDEADLK;
    return 0;
  });

  CHECK(s.run({{Call::Handler, {slow}, true}}) == Results{0});
  std::vector<Row> rows;
  Results expected;
  for (int64_t i = 0; i < others; ++i) {
    rows.push_back({Call::Handler, {quick, 0, 0, 0, i}});
    expected.push_back(i);
  }
  CHECK(s.run(rows) == expected);
  CHECK_NOTHROW(s.server.drain());
}

TEST_CASE("a call that does not end times out") {
  EACH_KERNEL_BACKEND(backend);
  std::binary_semaphore released(0);
  const Setting s(backend, {.timeout = 0.02});
  const Pipe pipe;
  const int64_t stuck = s.server.add_handler("stuck", [&](const auto&) { return released.acquire(), 1; });
  const int64_t empty = s.server.grant_file(pipe.reading.descriptor, ACCY_READ);
  CHECK(s.run({{Call::Handler, {stuck}}, {Call::Read, {empty, s.buffer, 0, 1}}}) == Results{-ETIMEDOUT, -ETIMEDOUT});
  released.release();

  const int64_t unread = s.server.grant_file(pipe.writing.descriptor, ACCY_WRITE);
  s.run({{Call::Write, {unread, s.buffer, 0, Setting::buffer_bytes}, true}});
  CHECK_THAT(error_of([&] { s.server.drain(); }).message, Contains("timed out"));
}

TEST_CASE("a kernel outlives its server") {
  EACH_KERNEL_BACKEND(backend);
  std::binary_semaphore called(0), launch_is_over(0);
  auto server = std::make_unique<Server>(host(), device_of(backend), accy_hostcall_options{.slots = 1});
  const int64_t stuck = server->add_handler("stuck", [&](const auto&) {
    called.release();
    launch_is_over.acquire();
    return 1;
  });
  const Argument mailbox = server->mailbox();
  const Argument locks = server->locks();
  const std::jthread destroyer([&] {
    called.acquire();
    server.reset();
  });
  CHECK(make_calls(backend, mailbox, locks, std::vector<Row>(70, {Call::Handler, {stuck}})) == Results(70, -ECANCELED));
  launch_is_over.release();
}

TEST_CASE("a kernel needs no server to end") {
  EACH_KERNEL_BACKEND(backend);
  const std::vector<Row> rows(3, {Call::Nop});
  const Setting s(backend);
  s.server.stop();
  CHECK(s.run(rows) == Results(3, -ECANCELED));
  s.run({{Call::Handler, {}, true}, {Call::Handler, {}, true}, {Call::Handler, {}, true}, {Call::Handler, {}, true}});
  CHECK_THAT(error_of([&] { s.server.drain(); }).message, Contains("canceled"));

  for (const int64_t words : {1, 100}) {
    const Buffer mailbox = pinned<uint64_t>(backend, words);
    CHECK(make_calls(backend, updates(mailbox), updates(zeros<int64_t>(backend, words)), rows) ==
          Results(3, -ECANCELED));
  }
}

TEST_CASE("posted calls are drained before their buffers go") {
  EACH_KERNEL_BACKEND(backend);
  const bool revokes = GENERATE(false, true);
  std::atomic<int> sum = 0;
  std::optional<Server> server(std::in_place, host(), device_of(backend));
  const int64_t slow = server->add_handler("slow", [&](const accy_hostcall_request& request) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return sum += *static_cast<char*>(request.memory);
  });
  int64_t buffer = 0;
  {
    const Buffer memory = pinned<uint8_t>(backend, 1);
    bytes_of(memory)[0] = 7;
    buffer = server->grant_buffer(memory, ACCY_READ);
  }
  make_calls(backend, server->mailbox(), server->locks(),
             std::vector<Row>(6, {Call::Handler, {slow, buffer, 0, 1}, true}));
  revokes ? server->revoke(buffer) : server.reset();
  CHECK(sum == 6 * 7);
}

TEST_CASE("a grant never costs the embedder a lock") {
  Setting s(kernel_backends().back());
  const OpenFile file(s.granted / "digits", O_RDWR);
  const OpenFile rival(s.granted / "digits", O_RDWR);
  const int command = GENERATE(F_SETLK, F_OFD_SETLK);
  struct flock lock{.l_type = F_WRLCK};
  REQUIRE(::fcntl(file.descriptor, command, &lock) == 0);
  const auto grant_and_revoke = [&] { s.server.revoke(s.server.grant_file(file.descriptor, ACCY_READ)); };
  if (command == F_SETLK)
    CHECK_THAT(error_of(grant_and_revoke).message, Contains("F_OFD_SETLK"));
  else
    grant_and_revoke();
  CHECK(::fcntl(rival.descriptor, F_OFD_SETLK, &lock) == -1);
}

TEST_CASE("the embedder's mistakes are named") {
  const Backend& backend = kernel_backends().back();
  Setting s(backend);
  const OpenFile readable(s.granted / "digits", O_RDONLY);
  const auto check_refusal = [](std::string_view cause, Callback<void()> action) {
    CHECK_THAT(error_of(action).message, Contains(std::string(cause)));
  };
  check_refusal("power of two", [&] { const Server server(host(), device_of(backend), {.slots = 3}); });
  check_refusal("timeout", [&] { const Server server(host(), device_of(backend), {.timeout = -1}); });
  check_refusal("descriptor -1", [&] { s.server.grant_file(-1, ACCY_READ); });
  check_refusal("not open for writing", [&] { s.server.grant_file(readable.descriptor, ACCY_WRITE); });
  check_refusal("ACCY_READ", [&] { s.server.grant_file(readable.descriptor, 0); });
  check_refusal("Not a directory", [&] { s.server.grant_folder((s.granted / "digits").string(), ACCY_READ); });
  check_refusal("no file, folder or memory", [&] { s.server.revoke(99); });
  if (!device_of(backend).info().host_memory)
    check_refusal("ACCY_BUFFER_PINNED", [&] { s.server.grant_buffer(zeros<uint8_t>(backend, 4), ACCY_READ); });
}

}  // namespace
}  // namespace accy::test
