// What goes wrong in an authored kernel is reported: by the builder, by the compiler, or by interp as it runs.
#include <atomic>
#include <optional>
#include <thread>

#include "fixture.hpp"

namespace accy::test {
namespace {

const Backend threads{"interp", "thread"};

using Body = std::function<void(Kernel&, Out<int32_t>)>;

std::string line_below(int lines, std::source_location where = std::source_location::current()) {
  return concat(where.file_name(), ':', where.line() + lines);
}

void check_reports(BlockShape shape, const Geometry& blocks, const Body& body, List<std::string> parts) {
  check_fails([&] { written_by(threads, shape, blocks, 64, body); }, parts);
}

}  // namespace

TEST_CASE("an access out of bounds names its kernel, thread, buffer and line") {
  const std::string place = line_below(2);
  const auto shift = [](Kernel& k, In<int32_t> x, Out<int32_t> y) {
    const Int value = x[k.global_index() + 4];
    y[k.global_index()] = value;
  };
  const auto launch = [&](const Backend& backend) {
    Probe(backend, {32}, shift, {"x", "y"})
        .launch({2}, {reads(zeros<int32_t>(backend, 64)), writes(zeros<int32_t>(backend, 64))});
  };
  const std::string report = concat(
      "kernel.load: in the kernel 'probe', block 1, thread 28: element 64 is out of the bounds of argument 'x' "
      "(memref<64xi32>) (",
      place, ')');
  check_fails([&] { launch(threads); }, {report});
  check_fails([&] { launch(oracle); }, {report});
  check_fails([&] { launch({"interp", "vector"}); }, {"'probe', block 1", "element 64", place});
  check_reports({1}, {1}, [](Kernel&, Out<int32_t> y) { y[-1].atomic_add(1); }, {"element -1", line_below(0)});
}

TEST_CASE("races are reported with both lines") {
  const std::string written = line_below(3);
  const std::string read = line_below(3);
  const auto reverse = [](Kernel& k, Out<int32_t> y) {
    y[k.thread_index()] = 1;
    k.when(y[63 - k.thread_index()] == 2, [&] { k.fence(); });
  };
  check_reports({64}, {1}, reverse, {"thread 63 of block 0 writes with no barrier between, at " + written, read + ')'});
  check_reports({1}, {2}, [](Kernel&, Out<int32_t> y) { y[0] += 1; }, {"block 1", "thread 0 of block 0 writes"});
  check_reports({2}, {1}, [](Kernel& k, Out<int32_t> y) { y[1 + k.thread_index()] = (y[0].atomic_add(1), y[0]); },
                {"writes atomically"});
  check_reports({1}, {2}, [](Kernel&, Out<int32_t> y) { y[0].atomic_add(1, {.scope = Scope::Block}); },
                {"only the block"});
}

TEST_CASE("a flag orders blocks only if it is released and acquired") {
  // Thread 1 of one block hands a number to thread 1 of the next, by way of both barriers and both threads 0.
  const auto hand_over = [](Order stored, Order loaded) -> Body {
    return [=](Kernel& k, Out<int32_t> y) {
      const Int block = k.block_index();
      const auto in_thread = [&](int number, Callback<void()> act) { k.when(k.thread_index() == number, act); };
      in_thread(0, [&] { k.do_while([&] { return y[0].atomic_load({loaded}) != block; }); });
      k.barrier();
      in_thread(1, [&] { y[1] += 5; });
      k.barrier();
      in_thread(0, [&] { y[0].atomic_store(block + 1, {stored}); });
    };
  };
  CHECK(written_by(threads, {2}, {3}, 2, hand_over(Order::Release, Order::Acquire)) == Numbers{3, 15});
  check_reports({2}, {3}, hand_over(Order::Relaxed, Order::Acquire), {"a race on element 1"});
  check_reports({2}, {3}, hand_over(Order::Release, Order::Relaxed), {"a race on element 1"});
}

TEST_CASE("divergent barriers and subgroup operations are reported") {
  const auto few = [](Kernel& k) { return k.thread_index() < 4; };
  const std::string place = line_below(1);
  const auto barrier = [&](Kernel& k, Out<int32_t>) { k.when(few(k), [&] { k.barrier(); }); };
  check_reports({8}, {1}, barrier, {"a divergent barrier: thread 4", place});
  const auto vote = [&](Kernel& k, Out<int32_t>) { k.when(few(k), [&] { k.ballot(few(k)); }); };
  check_reports({32}, {1}, vote, {"a divergent ballot: thread 4"});
  const auto after_spinning = [&](Kernel& k, Out<int32_t> y) {
    k.branch(
        few(k), [&] { k.do_while([&] { return y[0].atomic_load() == 0; }), k.barrier(); },
        [&] { y[0].atomic_store(1); });
  };
  check_reports({8}, {1}, after_spinning, {"a divergent barrier: thread 4"});
}

TEST_CASE("interp's threads may wait for each other") {
  const auto take_turns = [](Kernel& k, Out<int32_t> y) {
    const Int turn = 31 - k.thread_index();
    k.do_while([&] { return y[0].atomic_load({Order::Acquire}) != turn; });
    y[1] = y[1] * 2 % 1000 + 1;
    y[0].atomic_store(turn + 1, {Order::Release});
    const Int all = k.subgroup_reduce(turn);
    k.barrier();
    k.when(turn == 0, [&] { y[2] = y[1] + all; });
  };
  CHECK(written_by(threads, {32}, {1}, 3, take_turns) == Numbers{32, 295, 295 + 496});
}

TEST_CASE("interp's threads may wait for the host") {
  const Backend backend{"interp", GENERATE("thread", "vector")};
  const Probe ask(backend, {3}, [](Kernel& k, Out<int32_t> y) {
    y[0].atomic_add(1, {Order::Release, Scope::System});
    k.while_loop([&] { return y[1].atomic_load({Order::Acquire, Scope::System}) == 0; }, [&] { k.pause(); });
    y[3 + k.thread_index()] = y[2];
  });
  std::array<int32_t, 6> words{};
  const Buffer mailbox = Buffer::import(device_of(backend), make_array(DType::I32, {6}, words.data()));
  const std::jthread server([&](const std::stop_token& stop) {
    while (std::atomic_ref(words[0]).load() < 3 && !stop.stop_requested()) std::this_thread::yield();
    words[2] = 42;
    std::atomic_ref(words[1]).store(1);
  });
  ask.launch({1}, {updates(mailbox)});
  CHECK(elements_of<int32_t>(mailbox) == Numbers{3, 1, 42, 42, 42, 42});
}

TEST_CASE("the builder refuses values out of their place") {
  const auto escape = [](Kernel& k, Out<int32_t> y) {
    std::optional<Int> kept;
    k.when(k.thread_index() == 0, [&] { kept.emplace(y[0]); });
    y[1] = *kept;
  };
  check_reports({1}, {1}, escape, {"after the end of the branch or loop", "report_test.cpp:"});
  const auto late_jump = [](Kernel& k, Out<int32_t>) {
    std::optional<Loop> kept;
    k.for_range(0, 2, [&](Int, const Loop& loop) { kept.emplace(loop); });
    kept.value().leave();
  };
  check_reports({1}, {1}, late_jump, {"a Loop is used after its end"});
  check_reports({1}, {1}, [](Kernel&, Out<int32_t> y) { y[0] = 1U << 31; }, {"2147483648 does not fit in i32"});
  check_reports({1}, {1}, [](Kernel&, Out<int32_t> y) { cast<uint64_t>(y[0]) + -1; }, {"-1 does not fit in ui64"});
  check_reports({1}, {1}, [](Kernel&, Out<int32_t> y) { cast<Float16>(y[0]) + 1e5; }, {"does not fit in f16"});
  const auto capture = [](Module module) {
    define_pipeline(module, "outer", [&](Pipeline&, Int n) {
      define(module, "inner", {1}, [&](Kernel&, Out<int32_t> y) { y[0] = n; });
    });
  };
  check_fails([&] { compile_routines(threads, capture); }, {"pass it as an argument"});
  const auto capture_buffer = [](Module module) {
    define_pipeline(module, "outer", [&](Pipeline&, Out<int32_t> y) {
      define(module, "inner", {1}, [&](Kernel& k) { y[k.thread_index()] = 1; });
    });
  };
  check_fails([&] { compile_routines(threads, capture_buffer); }, {"pass it as an argument"});
  const auto arithmetic = [](Module module) {
    define_pipeline(module, "twice", [](Pipeline& p, Int n) { p.require_at_most(n * 2, 10, "too many"); });
  };
  check_fails([&] { compile_routines(threads, arithmetic); }, {"'twice' computes only with sizes"});
  const auto downwards = [](Kernel& k, Out<int32_t>) {
    k.for_range(10, 0, -1, [](Int, const Loop& loop) { loop.leave(); });
  };
  check_reports({1}, {1}, downwards, {"the step must be positive, not -1"});

  // An element that is assigned keeps the value that was read from it.
  const auto swap_in = [](Kernel&, Out<int32_t> y) {
    Element<int32_t> element = y[0];
    const Int before = element;
    std::move(element) = 7;
    y[1] = before + 1;
  };
  CHECK(written_by(threads, {1}, {1}, 2, swap_in) == Numbers{7, 1});
}

TEST_CASE("the compiler refuses what the target cannot run") {
  const auto nothing = [](Kernel&, Out<int32_t>) {};
  check_reports({64, 32}, {1}, nothing, {"the kernel 'probe' has 2048 threads in a block", "allows 1024"});
  check_reports({0}, {1}, nothing, {"a block has from 1 to"});
  check_reports({1}, {1}, [](Kernel& k, Out<int32_t>) { k.shared<double>(10000); },
                {"needs 80000 bytes of shared memory"});
  const std::string place = line_below(1);
  const auto reduce = [](Kernel& k, Out<int32_t> y) { y[0] = k.subgroup_reduce(k.lane()); };
  check_reports({48}, {1}, reduce, {"48 threads must be whole subgroups, which have 32", place});
  check_reports({1}, {1}, [](Kernel&, Out<int32_t> y) { y[0].atomic_load({Order::Release}); }, {"relaxed or acquire"});
  check_reports({1}, {1}, [](Kernel& k, Out<int32_t>) { k.shared<float>(1)[0].atomic_xor(1); }, {"not for f32"});
  check_reports({1}, {1}, [](Kernel& k, Out<int32_t>) { k.shared<int8_t>(1)[0].atomic_add(1); }, {"32 or 64 bits"});
}

TEST_CASE("a size past 32 bits is refused unless it is asked for in 64") {
  // No element is read, so these need no memory.
  const uint8_t first = 0;
  const Buffer huge = Buffer::import(device_of(threads), make_array(DType::U8, {int64_t{1} << 31}, &first));
  const Buffer out = zeros<int64_t>(threads, 1);
  const Probe narrow(threads, {1}, [](Kernel&, In<uint8_t> x, Out<int64_t> y) { y[0] = cast<int64_t>(x.size()); },
                     {"x", "y"});
  check_fails([&] { narrow.launch({1}, {reads(huge), writes(out)}); }, {"too many elements in the parameter 'x'"});
  const Probe wide(threads, {1}, [](Kernel&, In<uint8_t> x, Out<int64_t> y) { y[0] = x.size<int64_t>(); });
  wide.launch({1}, {reads(huge), writes(out)});
  CHECK(elements_of<int64_t>(out)[0] == int64_t{1} << 31);
}

TEST_CASE("a launch whose positions would wrap is refused") {
  EACH_KERNEL_BACKEND(backend);
  const Buffer out = zeros<int32_t>(backend, 1);
  const Probe narrow(backend, {256}, [](Kernel& k, Out<int32_t> y) { y[0].atomic_max(k.global_index()); });
  check_fails([&] { narrow.launch({1 << 23}, {updates(out)}); }, {"'probe'", "along x for positions of 32 bits"});
  check_fails([&] { narrow.launch({1 << 20, 1 << 20}, {updates(out)}); }, {"too many blocks"});
  CHECK(elements_of<int32_t>(out) == Numbers{0});
}

}  // namespace accy::test
