// What an embedder may do that could take its process down: call on a small stack, and release in any order.
#include <pthread.h>

#include <accy/publication.hpp>
#include <accy/strided.hpp>
#include <numeric>

#include "launching/routines.hpp"
#include "support/samples.hpp"

namespace accy::test {
namespace {

void on_stack_of(size_t bytes, std::function<void()> work) {
  std::exception_ptr failure;
  std::function<void()> guarded = [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_t thread{};
  const auto start = [](void* function) -> void* {
    return (*static_cast<std::function<void()>*>(function))(), nullptr;
  };
  const int refusal = pthread_create(&thread, &attributes, start, &guarded);
  if (!refusal) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  REQUIRE(refusal == 0);
  if (failure) std::rethrow_exception(failure);
}

/// Doubles its second input, inside so many cases.
std::string nested_program(int depth) {
  std::string text = "func.func @main(%i: tensor<i32>, %x: tensor<8xf32>) -> tensor<8xf32> {\n";
  for (int level = 0; level < depth; ++level) text += concat("%r", level, " = \"stablehlo.case\"(%i) ({\n");
  text += concat("%r", depth, " = stablehlo.add %x, %x : tensor<8xf32>\n");
  for (int level = depth; level > 0; --level)
    text += concat("stablehlo.return %r", level, " : tensor<8xf32> }, { stablehlo.return %x : tensor<8xf32> })",
                   " : (tensor<i32>) -> tensor<8xf32>\n");
  return text + "return %r0 : tensor<8xf32> }";
}

}  // namespace

TEST_CASE("the deepest program is compiled on a stack of 32 KiB, and run on one of 256") {
  EACH_BACKEND(backend);
  const Device& device = device_of(backend);
  Executable executable;
  on_stack_of(32 << 10, [&] {
    const OwnedModule module = host().read(host().read(nested_program(198)).text());
    executable = open_executable(device, Publication(module, options_of(backend), {&device}).save()).executable;
  });
  on_stack_of(256 << 10, [&] {
    std::vector<Buffer> inputs;
    inputs.push_back(Buffer::zeros(device, DType::I32, {}));
    inputs.push_back(upload(backend, ramp(8)));
    CHECK(floats(executable.run(inputs)[0]) == ramp(8, 0, 2));
    executable = {};
  });
}

TEST_CASE("a block's memory is not on the caller's stack") {
  if (std::ranges::count(all_backends(), "cpu", &Backend::name) == 0) return;
  const Backend backend{"cpu"};
  static constexpr int count = 60'000;
  const Executable executable = compile_routines(backend, [](Module module) {
    using namespace kernel;
    define(module, "reverse", {1}, [](Kernel& k, const Out<float>& x) {
      const auto kept = k.shared<float>(count);
      k.for_range(0, count, [&](const Int& i) { kept[i] = x[i]; });
      k.for_range(0, count, [&](const Int& i) { x[i] = kept[count - 1 - i]; });
    });
  });
  const Buffer x = upload(backend, ramp(count));
  on_stack_of(64 << 10, [&] { Routine(executable, "reverse").launch(1, {updates(x)}); });
  CHECK(floats(x) == ramp(count, count - 1, -1));
}

TEST_CASE("a routine outlives the handle of its executable") {
  EACH_KERNEL_BACKEND(backend);
  const Routine chain(compile_routines(backend, &define_routines), "chain");
  const Buffer y = zeros<float>(backend, 8);
  chain.run({reads(upload(backend, ramp(8))), writes(y)});
  CHECK(floats(y) == ramp(8, 6));
}

TEST_CASE("handles go in any order, the host first too, while work is queued") {
  EACH_KERNEL_BACKEND(backend);
  const size_t last = GENERATE(range(0, 10));
  const Floats input = ramp(100);
  const auto own = [](auto handle) { return std::make_shared<decltype(handle)>(std::move(handle)); };
  std::vector<std::shared_ptr<void>> handles;
  std::shared_ptr<Buffer> result;
  std::shared_ptr<Event> done;
  {
    const auto home = own(Host(2));
    const auto device = own(Device(*home, backend.name));
    const auto module = own(home->read(looping_program(1, 100)));
    const auto publication = own(Publication(*module, options_of(backend), {device.get()}));
    const auto program = own(publication->load(*device));
    const auto x = own(Buffer::upload(*device, make_array(DType::F32, {100}, input.data())));
    const auto bound = own(program->bind({x.get(), 1}));
    const auto stream = own(Stream(*device));
    const auto graph = own(TaskGraph(*home));
    const auto plan = own(StridedPlan(*device, {DType::F32}, {}, {0}, options_of(backend)));
    graph->add_copy(*x, input.data(), x->bytes());
    result = own(std::move(bound->run({}, stream.get())[0]));
    done = own(Event(*device));
    done->record(*stream);
    handles = {home, device, module, publication, program, x, bound, stream, graph, plan};
  }
  std::swap(handles[last], handles.back());
  for (size_t i = 0; i + 1 < handles.size(); ++i) handles[i] = nullptr;
  done->synchronize();
  CHECK(floats(*result) == looping_results(1, input));
  result = nullptr;
  done = nullptr;
}

}  // namespace accy::test
