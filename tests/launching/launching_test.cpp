// Routines, buffers, streams, events, copies and task graphs, on every backend.
#include <accy/publication.hpp>
#include <atomic>
#include <random>
#include <thread>

#include "routines.hpp"
#include "support/temporary_folder.hpp"

namespace accy::test {
namespace {

std::vector<uint32_t> predecessors(const TaskGraph& graph, uint32_t task) {
  return List<uint32_t>(graph.task(task)->predecessors, graph.task(task)->predecessor_count).copy();
}

}  // namespace

TEST_CASE("a kernel is described, and launched") {
  EACH_KERNEL_BACKEND(backend);
  const Executable& executable = routines_on(backend);
  const Buffer x = upload(backend, ramp(100));
  const Buffer y = zeros<float>(backend, 100);

  const Routine saxpy(executable, "saxpy");
  saxpy.launch(saxpy.covering(100), {2.0F, reads(x), updates(y)});
  CHECK(floats(y) == ramp(100, 0, 2));
  saxpy.launch({0, 5}, {2.0F, reads(x), updates(y)});
  CHECK(floats(y) == ramp(100, 0, 2));

  const accy_routine_info& info = saxpy.info();
  REQUIRE(info.parameter_count == 3);
  CHECK(info.threads[0] == 64);
  CHECK(view(info.parameters[2]->name) == "y");
  CHECK(info.parameters[0]->access == ACCY_BY_VALUE);
  CHECK(info.parameters[1]->access == ACCY_READ);
  CHECK(info.parameters[2]->access == ACCY_READ_WRITE);
  std::vector<std::string_view> names;
  while (const accy_routine* routine = accy_executable_get_routine(executable.raw(), names.size()))
    names.push_back(view(accy_routine_get_info(routine)->name));
  std::ranges::sort(names);
  CHECK(names == std::vector<std::string_view>{"chain", "next", "saxpy", "sized"});
  check_refused("no routine 'absent'", [&] { Routine(executable, "absent"); });
  check_refused("no tensor program 'main'", [&] { executable.run({}); });
  CHECK(executable.draw().find("label=\"chain\"") != std::string::npos);
}

TEST_CASE("a wrong launch is refused before anything runs") {
  EACH_KERNEL_BACKEND(backend);
  const Routine saxpy(routines_on(backend), "saxpy");
  const Routine chain(routines_on(backend), "chain");
  const Routine sized(routines_on(backend), "sized");
  const Buffer x = upload(backend, ramp(8, 1));
  const Buffer y = zeros<float>(backend, 8);
  const Buffer integers = zeros<int32_t>(backend, 8);
  const Buffer foreign = Buffer::zeros(Device(Host(1), "interp"), DType::F32, {8});
  const int64_t stride = 2;
  const Buffer strided = Buffer::import(device_of(backend), make_array(DType::F32, {4}, x.array().data, &stride));
  const Buffer head = y.slice(0, 5);
  const Buffer tail = y.slice(4, 4);
  const auto sizes = [&](int64_t count, int64_t factor) {
    return std::vector<Argument>{reads(x), writes(y), count, factor};
  };

  struct Case {
    const Routine& routine;
    Geometry geometry;
    std::vector<Argument> arguments;
    std::string message;
  };
  const Case cases[] = {
      {saxpy, 1, {1.0F, reads(x)}, "the kernel 'saxpy': expected 3 arguments, got 2"},
      {saxpy, 1, {1.0, reads(x), updates(y)}, "argument 0 ('a'): expected a scalar of f32, got one of f64"},
      {saxpy, 1, {reads(x), reads(x), updates(y)}, "('a'): expected a scalar of f32, got a buffer"},
      {saxpy, 1, {1.0F, 1.0F, updates(y)}, "('x'): expected a buffer of f32, got a scalar"},
      {saxpy, 1, {1.0F, reads(integers), updates(y)}, "('x'): expected a buffer of f32, got tensor<8xi32>"},
      {saxpy, 1, {1.0F, reads(foreign), updates(y)}, "of another host"},
      {saxpy, 1, {1.0F, reads(strided), updates(y)}, "('x'): expected a row-major buffer"},
      {saxpy, 1, {1.0F, reads(x), reads(y)}, "('y'): it is written, but was bound for reading only"},
      {saxpy, 1, {1.0F, reads(head), updates(tail)}, "argument 2 ('y') is written, and overlaps argument 1 ('x')"},
      {saxpy, UINT64_MAX, {1.0F, reads(x), updates(y)}, "blocks are too many"},
      {saxpy, {1U << 30, 1U << 30, 1U << 30}, {1.0F, reads(x), updates(y)}, "the kernel 'saxpy': "},
      {chain, 1, {reads(x), writes(y)}, "the pipeline 'chain': a pipeline takes no geometry"},
      {chain, {}, {reads(x), writes(head)}, "argument 0 ('x') is tensor<8xf32> and argument 1 ('y') is tensor<5xf32>"},
      {sized, {}, sizes(1001, 1), "the count is too high (1001 is more than 1000)"},
      {sized, {}, sizes(-1, 1), "negative size -1"},
      {sized, {}, sizes(4, INT64_MAX / 2), "a size overflows"},
      {sized, {}, sizes(3, 3), "a copy needs buffers of one size"}};
  const Stream stream(device_of(backend));
  const TaskGraph graph(host());
  for (const Case& wrong : cases) {
    check_refused(wrong.message, [&] { wrong.routine.launch(wrong.geometry, wrong.arguments); });
    check_refused(wrong.message, [&] { wrong.routine.launch(wrong.geometry, wrong.arguments, &stream); });
    check_refused(wrong.message, [&] { graph.add(wrong.routine, wrong.geometry, wrong.arguments); });
  }
  check_refused("'saxpy' needs a geometry", [&] { saxpy.run({1.0F, reads(x), updates(y)}); });
  check_refused("'saxpy' needs a geometry", [&] { graph.add(saxpy, {1.0F, reads(x), updates(y)}); });
  stream.synchronize();
  CHECK(graph.task(0) == nullptr);
  CHECK(floats(y) == Floats(8));
  sized.run(sizes(4, 2));
  CHECK(floats(y) == ramp(8, 3, 3));
}

TEST_CASE("a pipeline's intermediates share pooled memory, at any size") {
  EACH_KERNEL_BACKEND(backend);
  const Routine chain(routines_on(backend), "chain");
  for (const int64_t size : {0, 1, 5000}) {
    const Buffer x = upload(backend, ramp(size));
    const Buffer y = zeros<float>(backend, size);
    const uint64_t cold = device_of(backend).resident_bytes();
    chain.run({reads(x), writes(y)});
    const uint64_t warm = device_of(backend).resident_bytes();
    chain.run({reads(x), writes(y)});
    CHECK(floats(y) == ramp(size, 6));
    CHECK(warm - cold <= 3 * x.bytes() + 256);
    CHECK(device_of(backend).resident_bytes() == warm);
  }
}

TEST_CASE("emitting leaves a module of routines as it was") {
  const OwnedModule module(host().raw());
  define_routines(module);
  const std::string before = module.text();
  CHECK(emit(module, ACCY_STAGE_KERNEL, {"interp", "vector"}) != before);
  CHECK(module.text() == before);
}

TEST_CASE("routines come back from the cache and from a file") {
  EACH_KERNEL_BACKEND(backend);
  const TemporaryFolder folder;
  const std::string path = folder.path;
  const accy_cache_options cache{sizeof cache, c_string(path)};
  CompileOptions options = options_of(backend);
  options.cache = &cache;
  const auto publish = [&] {
    const OwnedModule module(host().raw());
    define_routines(module);
    return Publication(module, options, {.device = &device_of(backend)});
  };
  publish();
  const Publication again = publish();
  CHECK(again.stage(ACCY_STAGE_TARGET)->outcome == ACCY_OUTCOME_CACHED);

  const Buffer x = upload(backend, ramp(10));
  const Buffer y = zeros<float>(backend, 10);
  const OpenedFile file = open_executable(device_of(backend), again.save());
  CHECK(!file.is_recompiled);
  Routine(file.executable, "chain").run({reads(x), writes(y)});
  CHECK(floats(y) == ramp(10, 6));
}

TEST_CASE("slices and pinned buffers share their memory") {
  EACH_KERNEL_BACKEND(backend);
  const Routine next(routines_on(backend), "next");
  const Buffer pinned = Buffer::zeros(device_of(backend), DType::F32, {2, 3}, ACCY_BUFFER_PINNED);
  const Buffer source = upload(backend, ramp(9)).slice(1, 8).slice(2, 3);
  const Buffer middle = pinned.slice(1, 3);
  next.launch(1, {reads(source), writes(middle)});
  const auto* numbers = static_cast<const float*>(pinned.host_data());
  CHECK(Floats(numbers, numbers + 6) == Floats{0, 4, 5, 6, 0, 0});
  CHECK(middle.host_data() == numbers + 1);
  check_refused("does not lie in tensor<2x3xf32>", [&] { pinned.slice(4, 3); });
  check_refused("does not lie in", [&] { pinned.slice(2, UINT64_MAX); });

  upload(backend, ramp(700'000, 1));  // leaves its numbers in the pool
  CHECK((floats(zeros<float>(backend, 700'000)) == Floats(700'000)));
}

TEST_CASE("streams keep their order, wait for events, and hold what they use") {
  EACH_KERNEL_BACKEND(backend);
  const Device& device = device_of(backend);
  const Routine chain(routines_on(backend), "chain");
  const Buffer x = zeros<float>(backend, 100);
  const Buffer y = zeros<float>(backend, 100);
  const Floats input = ramp(100);
  Floats output(100);

  const Stream first(device);
  const Stream second(device);
  const Event ready(device);
  copy(x, input.data(), x.bytes(), &first);
  chain.run({reads(x), writes(y)}, &first);
  ready.record(first);
  ready.hold_back(second);
  copy(output.data(), y, y.bytes(), &second);
  second.synchronize();
  CHECK(output == ramp(100, 6));
  CHECK(ready.is_done());

  const Event end(device);
  CHECK(end.is_done());
  check_refused("have been recorded", [&] { end.seconds_since(ready); });
  chain.run({reads(upload(backend, ramp(100, 10))), writes(y)}, &first);
  const Buffer bystander = upload(backend, Floats(100, -1));
  end.record(first);
  CHECK(end.seconds_since(ready) >= 0);
  CHECK(floats(y) == ramp(100, 16));
}

TEST_CASE("copies and events reach across devices") {
  EACH_KERNEL_BACKEND(one);
  EACH_KERNEL_BACKEND(other);
  const Buffer from = zeros<float>(one, 8);
  const Buffer to = zeros<float>(other, 4);
  const Floats input = ramp(8);
  const Stream writing(device_of(one));
  const Stream reading(device_of(other));
  const Event written(device_of(one));
  copy(from, input.data(), from.bytes(), &writing);
  written.record(writing);
  written.hold_back(reading);
  copy({to, 4}, {from, 16}, 12, &reading);
  reading.synchronize();
  CHECK(floats(to) == Floats{0, 4, 5, 6});
  check_refused("destination has 16 bytes, too few for 16 from the offset 4", [&] { copy({to, 4}, from, 16); });
  check_refused("overlap", [&] { copy({to, 4}, to, 8); });
  check_refused("source is null", [&] { copy(to, Place(nullptr), 8); });
}

TEST_CASE("a graph joins copies, launches and callbacks on two backends") {
  EACH_KERNEL_BACKEND(backend);
  const Backend& other = kernel_backends().front();
  const Routine chain(routines_on(backend), "chain");
  const Routine saxpy(routines_on(other), "saxpy");
  const Buffer x = zeros<float>(backend, 100);
  const Buffer y = zeros<float>(backend, 100);
  const Buffer moved = zeros<float>(other, 100);
  const Buffer total = zeros<float>(other, 100);
  Floats input(100);
  const uint64_t bytes = x.bytes();

  const TaskGraph graph(host());
  graph.add_callback("refill", {{Place(input.data()), bytes, ACCY_WRITE}}, [&] {
    for (float& number : input) ++number;
  });
  graph.add_copy(x, input.data(), bytes);
  graph.add(chain, {reads(x), writes(y)});
  graph.add_copy(moved, y, bytes);
  const uint32_t sum = graph.add(saxpy, saxpy.covering(100), {1.0F, reads(moved), updates(total)});
  graph.run(3);
  CHECK(floats(total) == Floats(100, 7 + 8 + 9));
  for (uint32_t task = 1; task <= sum; ++task) CHECK(predecessors(graph, task) == std::vector{task - 1});

  graph.set(sum, saxpy, saxpy.covering(100), {-2.0F, reads(moved), updates(total)});
  graph.run();
  CHECK(floats(total) == Floats(100, 24 - 20));
  check_refused("task 0 is not a launch", [&] { graph.set(0, chain, {}, {reads(x), writes(y)}); });
}

TEST_CASE("a graph on one device repeats, and follows new arguments") {
  EACH_KERNEL_BACKEND(backend);
  const Routine chain(routines_on(backend), "chain");
  const Routine next(routines_on(backend), "next");
  const Buffer a = zeros<float>(backend, 300);
  const Buffer b = zeros<float>(backend, 300);
  const TaskGraph graph(host());
  const auto add_all = [&](uint64_t size, const auto& add) {
    add(0, chain, {}, {reads(a.slice(0, size)), writes(b.slice(0, size))});
    add(1, next, next.covering(size / 2), {reads(b.slice(0, size / 2)), writes(a.slice(0, size / 2))});
    add(2, next, next.covering(size / 2), {reads(b.slice(size / 2, size / 2)), writes(a.slice(size / 2, size / 2))});
  };
  const auto set = [&](uint32_t task, const Routine& routine, Geometry geometry, List<Argument> arguments) {
    graph.task(task) ? graph.set(task, routine, geometry, arguments) : void(graph.add(routine, geometry, arguments));
  };
  for (const uint64_t size : {10, 300, 0}) {
    add_all(size, set);
    graph.run(5);
  }
  Floats expected(300, 35);
  std::fill_n(expected.begin(), 10, 70);
  CHECK(floats(a) == expected);
}

TEST_CASE("a graph's edges order exactly the tasks whose bytes conflict") {
  const uint32_t seed = GENERATE(range(0, 20));
  std::mt19937 random(seed);
  char memory[64];
  std::vector<accy_use> uses;
  const TaskGraph graph(host());
  std::vector<uint64_t> ancestors;
  for (uint32_t task = 0; task < 64; ++task) {
    const uint64_t begin = random() % 48;
    const accy_use use{{nullptr, memory, begin}, random() % 16, random() % 3 ? ACCY_READ : ACCY_WRITE};
    uses.push_back(use);
    graph.add_callback("use", {use}, [] {});
    const auto conflicts = [&](const accy_use& other) {
      return ((use.access | other.access) & ACCY_WRITE) &&
             std::max(begin, other.place.offset) < std::min(begin + use.bytes, other.place.offset + other.bytes);
    };
    uint64_t reached = 0;
    for (const uint32_t earlier : predecessors(graph, task)) {
      CHECK(conflicts(uses[earlier]));
      reached |= ancestors[earlier] | uint64_t{1} << earlier;
    }
    ancestors.push_back(reached);
    uint64_t needed = 0;
    for (uint32_t earlier = 0; earlier < task; ++earlier) needed |= uint64_t{conflicts(uses[earlier])} << earlier;
    CHECK((needed & ~reached) == 0);
  }
}

TEST_CASE("callbacks on all of a host's threads may wait for streams") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  constexpr uint32_t threads = 2;
  constexpr int64_t size = 10'000;
  const Host own(threads);
  const Device device(own, "cpu");
  const OwnedModule module(own.raw());
  define_routines(module);
  const Executable executable(device, module);
  const Routine saxpy(executable, "saxpy");
  const Floats numbers = ramp(size);
  const Buffer x = Buffer::upload(device, make_array(DType::F32, {size}, numbers.data()));
  const Buffer y = Buffer::zeros(device, DType::F32, {threads * size});

  std::atomic<uint32_t> started = 0;
  const TaskGraph graph(own);
  for (uint32_t part = 0; part < threads; ++part) {
    graph.add_callback("waits", {}, [&, part] {
      // TBB does not promise that they run together, so this gives up in the end.
      ++started;
      for (int round = 0; round < 2000 && started < threads; ++round)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      const Stream stream(device);
      saxpy.launch(saxpy.covering(size), {2.0F, reads(x), updates(y.slice(part * size, size))}, &stream);
      stream.synchronize();
    });
  }
  graph.run();
  for (uint32_t part = 0; part < threads; ++part) CHECK(floats(y.slice(part * size, size)) == ramp(size, 0, 2));
}

TEST_CASE("a failed task cancels its dependants only, and a token stops the rest") {
  EACH_KERNEL_BACKEND(backend);
  const Routine next(routines_on(backend), "next");
  const Buffer a = zeros<float>(backend, 1);
  const Buffer b = zeros<float>(backend, 1);
  const Buffer c = zeros<float>(backend, 1);
  const Buffer d = zeros<float>(backend, 1);
  const Cancel cancel;
  int calls = 0;
  const TaskGraph graph(host());
  graph.add_callback("a \"fussy\" one", {{Place(a), 4, ACCY_WRITE}}, [&] {
    if (++calls == 1) throw Error(ACCY_ERROR_DEVICE, "not now");
    if (calls == 4) cancel.request();
  });
  graph.add(next, 1, {reads(a), writes(b)});
  graph.add(next, 1, {reads(c), writes(d)});
  graph.add_copy(a, b, 4);
  const auto states = [&] {
    std::vector<accy_task_state> all;
    while (const accy_task_info* task = graph.task(all.size())) all.push_back(task->state);
    return all;
  };

  const Error error = error_of([&] { graph.run(10); });
  CHECK(error.message == "task 0 ('a \"fussy\" one') failed: not now");
  CHECK(error.code == ACCY_ERROR_DEVICE);
  CHECK(states() ==
        std::vector<accy_task_state>{ACCY_TASK_FAILED, ACCY_TASK_CANCELLED, ACCY_TASK_DONE, ACCY_TASK_CANCELLED});
  CHECK(floats(b) == Floats{0});
  CHECK(floats(d) == Floats{1});
  CHECK(graph.draw().find(R"(t0 [label="0: a \"fussy\" one\nhost", color=red];)") != std::string::npos);
  CHECK(graph.draw().find("t1 -> t3;") != std::string::npos);

  CHECK(error_of([&] { graph.run(UINT64_MAX, &cancel); }).code == ACCY_ERROR_CANCELLED);
  CHECK(floats(a) == Floats{2});
  graph.run();
  CHECK(states() == std::vector<accy_task_state>(4, ACCY_TASK_DONE));
}

}  // namespace accy::test
