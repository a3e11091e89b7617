// The server alone under ThreadSanitizer, against host threads that play a kernel.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <numeric>
#include <source_location>

#include "hostcall/server/server.hpp"

namespace accy::hostcall::server {
namespace {

using namespace protocol;

constexpr size_t slots = 16;
std::atomic<int> failures = 0;

void expect(bool condition, std::source_location where = std::source_location::current()) {
  if (condition) return;
  ++failures;
  std::fprintf(stderr, "%s:%u: failed\n", where.file_name(), where.line());
}

/// A server, with a file of rising bytes. Whoever uses a slot has it to itself, so there are no locks.
struct Stage {
  explicit Stage(uint32_t threads) : server(with_defaults({.slots = slots, .threads = threads}), words.data()) {
    expect(mkdtemp(folder.data()) != nullptr);
    const Descriptor data(::open((folder + "/data").c_str(), O_RDWR | O_CREAT, 0600));
    std::iota(memory.begin(), memory.end(), 0);
    expect(::write(data.number(), memory.data(), memory.size()) == std::ssize(memory));
    memory.fill(0);
    file = server.grants.add_file(data.number(), ACCY_READ_WRITE);
    buffer = server.grants.add_memory(memory.data(), memory.size(), ACCY_READ_WRITE);
  }
  Stage(const Stage&) = delete;
  ~Stage() { std::filesystem::remove_all(folder); }

  std::atomic_ref<int64_t> at(size_t word) { return std::atomic_ref(words[word]); }

  /// Returns the call's ticket.
  int64_t send(size_t slot, CallNumber call, Ints arguments, bool posted = false, int64_t after = 0) {
    for (size_t i = 0; i < most_arguments; ++i)
      at(first_argument_word(slots, slot) + i)
          .store(i < arguments.size() ? arguments[i] : 0, std::memory_order_relaxed);
    at(slot).store(make_request(++sequences[slot], int64_t{call}, posted, after), std::memory_order_release);
    return make_ticket(static_cast<int64_t>(slot), sequences[slot]);
  }
  int64_t receive(size_t slot) {
    for (;; std::this_thread::yield()) {
      const int64_t reply = at(reply_word(slots, slot)).load(std::memory_order_acquire);
      if (answers(reply, sequences[slot])) return reply >> result_shift;
      if (!(reply & serving_bit)) return -ECANCELED;
    }
  }
  int64_t call(size_t slot, CallNumber number, Ints arguments, int64_t after = 0) {
    send(slot, number, arguments, false, after);
    return receive(slot);
  }

  std::string folder = std::filesystem::temp_directory_path() / "accy-test-XXXXXX";
  std::array<int64_t, slots * words_per_slot> words{};
  std::array<int64_t, slots> sequences{};
  std::array<char, 128> memory{};
  Server server;
  int64_t file = 0, buffer = 0;
};

/// The memory and the counters are plain, so that a missing ordering is a reported race.
void test_callers_beside_the_embedder() {
  constexpr int64_t callers = 4;
  constexpr int64_t rounds = 40;
  Stage stage(3);
  std::array<int64_t, callers> counters{};
  const int64_t folder = stage.server.grants.add_folder(stage.folder, ACCY_READ);
  const int64_t count =
      stage.server.grants.add_handler("count", [&](const auto& r) { return ++counters[r.numbers[0]]; });
  std::string name = "data";
  const int64_t path = stage.server.grants.add_memory(name.data(), name.size(), ACCY_READ);

  const auto play = [&](int64_t caller) {
    const size_t slot = caller * 2;
    for (int64_t round = 0; round < rounds; ++round) {
      const int64_t file = stage.call(slot, Open, {folder, path, 0, 4, ACCY_OPEN_READ});
      expect(stage.call(slot, Pread, {file, stage.buffer, caller * 8, 8, round}) == 8);
      expect(stage.memory[caller * 8] == round);
      expect(stage.call(slot, Close, {file}) == 0);
      stage.memory[caller * 8] = 1;
      expect(stage.call(slot, Pwrite, {stage.file, stage.buffer, caller * 8, 1, 200 + caller}) == 1);
      const int64_t ticket = stage.send(slot + 1, Handler, {count, 0, 0, 0, caller}, true);
      expect(stage.call(slot, Handler, {count, 0, 0, 0, caller}, ticket) == 2 * round + 2);
      stage.receive(slot + 1);
    }
  };
  std::vector<std::jthread> threads;
  for (int64_t caller = 0; caller < callers; ++caller) threads.emplace_back(play, caller);

  for (int64_t round = 0; round < rounds; ++round) {
    std::vector<char> brief(64);
    const int64_t handle = stage.server.grants.add_memory(brief.data(), brief.size(), ACCY_WRITE);
    stage.send(slots - 1, Pread, {stage.file, handle, 0, 64, 0});
    std::this_thread::yield();
    stage.server.revoke(handle);
    std::ranges::fill(brief, 1);
    const int64_t result = stage.receive(slots - 1);
    expect(result == 64 || result == -EFAULT);
    stage.server.drain();
  }
  threads.clear();
  expect(stage.server.counts().calls == rounds * (callers * 6 + 1));
}

/// The reads all follow one posted call, so that they are due at the same moment.
void test_merged_reads(bool descend) {
  constexpr int64_t reads = 8;
  constexpr int64_t bytes = 20;
  Stage stage(1);
  std::array<char, reads * bytes> got{};
  const int64_t buffer = stage.server.grants.add_memory(got.data(), got.size(), ACCY_WRITE);
  std::atomic<bool> has_started = false, is_open = false;
  const int64_t gate = stage.server.grants.add_handler("gate", [&](const auto&) {
    has_started = true;
    while (!is_open) std::this_thread::yield();
    return 0;
  });
  const int64_t ticket = stage.send(0, Handler, {gate}, true);
  while (!has_started) std::this_thread::yield();
  const auto position_of = [&](int64_t read) { return (descend ? reads - 1 - read : read) * bytes; };
  for (int64_t i = 0; i < reads; ++i)
    stage.send(1 + i, Pread, {stage.file, buffer, i * bytes, bytes, position_of(i)}, false, ticket);
  is_open = true;

  for (int64_t i = 0; i < reads; ++i) {
    const int64_t length = std::clamp<int64_t>(128 - position_of(i), 0, bytes);
    expect(stage.receive(1 + i) == length);
    for (int64_t b = 0; b < bytes; ++b) expect(got[i * bytes + b] == (b < length ? position_of(i) + b : 0));
  }
  expect(stage.server.counts().merged_reads == 128 / bytes);
}

/// Each read holds a worker until the write, which a spare one has to serve.
void test_blocked_streams_and_stopping() {
  Stage stage(1);
  std::array<int, 2> ends{};
  expect(::pipe(ends.data()) == 0);
  const Descriptor reading(ends[0]), writing(ends[1]);
  const int64_t source = stage.server.grants.add_file(reading.number(), ACCY_READ);
  const int64_t sink = stage.server.grants.add_file(writing.number(), ACCY_WRITE);

  for (int64_t slot = 0; slot < 3; ++slot) stage.send(slot, Read, {source, stage.buffer, slot, 1});
  expect(stage.call(3, Write, {sink, stage.buffer, 100, 3}) == 3);
  for (size_t slot = 0; slot < 3; ++slot) expect(stage.receive(slot) == 1);

  std::jthread blocked([&] { expect(stage.call(0, Read, {source, stage.buffer, 0, 1}) == -ECANCELED); });
  std::jthread busy([&] {
    while (stage.call(1, Nop, {}) == 0) {
    }
  });
  expect(stage.call(2, CallNumber{30}, {}) == -ENOSYS);
  const std::jthread stopping([&] { stage.server.stop(); });
  stage.server.stop();
}

}  // namespace
}  // namespace accy::hostcall::server

int main() {
  using namespace accy::hostcall::server;
  test_callers_beside_the_embedder();
  test_merged_reads(false);
  test_merged_reads(true);
  test_blocked_streams_and_stopping();
  return failures == 0 ? 0 : 1;
}
