// Each call of a plugin's slot fails in turn, with an error or with an exception that the plugin lets out.
#include <accy/dialect.hpp>
#include <accy/handler.hpp>
#include <accy/launch.hpp>
#include <mutex>
#include <optional>
#include <set>

#include "fault.hpp"

namespace accy::test {
namespace {

enum class Manner { Returns, Throws, ThrowsStranger };
struct Stranger {};

Fault fault;
Manner manner;
std::mutex mutex;
std::set<std::string_view> failed_slots;
std::atomic<int> live_handles = 0;

bool is_to_fail(std::string_view slot) {
  if (!fault.strikes()) return false;
  const std::scoped_lock lock(mutex);
  failed_slots.insert(slot);
  return true;
}

/// For the slots that the SDK wraps.
void may_throw(std::string_view slot) {
  if (!is_to_fail(slot)) return;
  if (manner == Manner::Returns) throw Error(ACCY_ERROR_DEVICE, "injected");
  if (manner == Manner::Throws) throw std::runtime_error("injected");
  throw Stranger();
}

accy_error* may_fail(std::string_view slot, Callback<void()> work = [] {}) {
  const auto body = [&] { may_throw(slot), work(); };
  if (manner == Manner::Returns) return guard(body);
  body();
  return nullptr;
}

template <class Handle>
accy_error* make(std::string_view slot, Handle* handle) {
  return may_fail(slot, [&] {
    *handle = reinterpret_cast<Handle>(new char[256]);
    ++live_handles;
  });
}

template <class Handle>
void destroy(Handle handle) {
  delete[] reinterpret_cast<char*>(handle);
  --live_handles;
}

/// It has every slot, and computes nothing.
accy_backend_def idle_backend() {
  return {
      .size = sizeof(accy_backend_def),
      .name = ACCY_STRING("idle"),
      .find_target =
          [](void*, auto*, auto, accy_target* target) {
            return may_fail("find_target", [&] {
              *target = {sizeof *target, ACCY_STAGE_KERNEL, c_string("idle"), ACCY_FORM_THREAD, 0, 16, 0, 32, 256,
                         1 << 15};
            });
          },
      .compile = [](auto...) { return may_fail("compile"); },
      .open_device = [](void*, uint32_t, auto** device) { return make("open_device", device); },
      .close_device = destroy,
      .load = [](auto*, auto, auto** library) { return make("load", library); },
      .unload = destroy,
      .find_kernel = [](auto...) { return may_fail("find_kernel"); },
      .launch = [](auto...) { return may_fail("launch"); },
      .allocate = [](auto*, uint64_t, uint64_t* address) { return make("allocate", address); },
      .deallocate = [](auto*, uint64_t address) { destroy(address); },
      .copy = [](auto...) { return may_fail("copy"); },
      .create_stream = [](auto*, auto** stream) { return make("create_stream", stream); },
      .destroy_stream = destroy,
      .synchronize = [](auto...) { return may_fail("synchronize"); },
      .create_graph = [](auto*, auto*, size_t, auto** graph) { return make("create_graph", graph); },
      .destroy_graph = destroy,
      .launch_graph = [](auto...) { return may_fail("launch_graph"); },
      .compile_kernel = [](auto...) { return may_fail("compile_kernel"); },
      .join_kernels = [](auto...) { return may_fail("join_kernels"); },
      .allocate_pinned = [](auto*, uint64_t, void** memory, uint64_t*) { return make("allocate_pinned", memory); },
      .deallocate_pinned = [](auto*, void* memory) { destroy(memory); },
      .create_event = [](auto*, auto** event) { return make("create_event", event); },
      .destroy_event = destroy,
      .record_event = [](auto...) { return may_fail("record_event"); },
      .wait_event = [](auto...) { return may_fail("wait_event"); },
      .query_event = [](auto...) { return may_fail("query_event"); },
      .time_events = [](auto...) { return may_fail("time_events"); },
      .wrap_stream = [](auto*, void*, auto** stream) { return make("wrap_stream", stream); },
      .native_stream = [](auto*) -> void* { return nullptr; },
  };
}

constexpr std::string_view of_own_dialect = R"("core.func"() ({
^bb0(%x: tensor<4xf32>):
  %a = "flaky.box"(%x) : (tensor<4xf32>) -> !flaky.box<4>
  %b = "flaky.map"(%a) : (!flaky.box<4>) -> !flaky.box<4>
  %c = "flaky.unbox"(%b) : (!flaky.box<4>) -> tensor<4xf32>
  "core.yield"(%c) : (tensor<4xf32>) -> ()
}) {name = "main"} : () -> ())";

constexpr std::string_view calling = R"(func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = stablehlo.custom_call @flaky(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %z = stablehlo.negate %y : tensor<4xf32>
  return %z : tensor<4xf32>
})";

/// Its launches follow each other, and so make a graph.
constexpr std::string_view two_launches = R"(func.func @main(%x: tensor<4xf32>) -> tensor<f32> {
  %y = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<4xf32>) -> tensor<1000000x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%y init: %zero) applies stablehlo.add across dimensions = [0, 1] : (tensor<1000000x4xf32>, tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
})";

Type storage(Module module, Type) { return may_throw("storage"), module.tensor(DType::F32, {4}); }
Type infer_box(Module module, Values, Attributes) { return may_throw("infer"), plugin_type(module, "flaky.box", "4"); }
Value same_value(const Builder&, Op op) { return may_throw("decompose"), op.operand(0); }

void provide_all(Registrar& registrar) {
  add_type<storage>(registrar, "flaky.box", "");
  add_dialect(
      registrar, "flaky", 1,
      {{.name = "flaky.box", .infer = infer_box, .decompose = same_value},
       {.name = "flaky.unbox",
        .infer = [](Module module, Values, Attributes) { return storage(module, {}); },
        .decompose = same_value},
       {.name = "flaky.map",
        .infer = infer_box,
        .verify = [](Op) { may_throw("verify"); },
        .index_map = [](Op, size_t, IndexMap) { may_throw("index_map"); },
        .scalar_body = [](const Builder&, Op, Values elements) { return may_throw("scalar_body"), elements[0]; }}});
  registrar.provide(ACCY_PASS_INTERFACE, accy_pass_def{.size = sizeof(accy_pass_def),
                                                       .name = ACCY_STRING("flaky"),
                                                       .stage = ACCY_STAGE_TENSOR,
                                                       .run = [](auto...) { return may_fail("pass"); },
                                                       .estimate = [](auto...) { return may_fail("estimate"); }});
  registrar.add_frontend({.size = sizeof(accy_frontend_def),
                          .name = ACCY_STRING("flaky"),
                          .accepts = [](void*, accy_string text) -> uint32_t { return view(text) == "flaky"; },
                          .read =
                              [](void*, accy_host*, accy_string, accy_module* module) {
                                return may_fail("read",
                                                [&] { check(api.ir->parse(module, c_string(of_own_dialect))); });
                              }});
  registrar.provide(
      ACCY_HANDLER_INTERFACE,
      accy_handler_def{sizeof(accy_handler_def), c_string("flaky"), c_string("idle"), nullptr,
                       [](auto...) { return may_fail("scratch_size"); }, [](auto...) { return may_fail("handler"); }});
  registrar.add_backend(idle_backend());
}

const accy_plugin* flaky_plugin() {
  static const accy_plugin& sound = *describe_plugin<provide_all>("flaky", "1", "Fails on request.");
  static accy_plugin plugin = sound;
  plugin.load = [](const accy_core* core, accy_host* host, accy_registrar* registrar, void** state) {
    accy_error* const error = may_fail("load a plugin");
    return error ? error : sound.load(core, host, registrar, state);
  };
  return &plugin;
}

void use_every_slot() {
  std::optional<Host> own;
  fault.sweep("loading", [&] { (own ? *own : own.emplace(2)).add_plugin(flaky_plugin()); });
  std::optional<Device> device;
  fault.sweep("opening", [&] { device.emplace(*own, "idle"); });
  std::vector<Buffer> inputs(1);
  fault.sweep("allocating", [&] { inputs[0] = Buffer::zeros(*device, DType::F32, {4}); });
  fault.sweep("downloading", [&] { download(inputs[0]); });
  fault.sweep("pinning", [&] { Buffer::zeros(*device, DType::F32, {4}, ACCY_BUFFER_PINNED); });
  fault.sweep("emitting", [&] { emit(own->read("flaky"), ACCY_STAGE_TARGET, {"idle"}); });
  for (const std::string_view text : {calling, two_launches}) {
    Executable executable;
    fault.sweep("compiling", [&] { executable = Executable(*device, own->read(text)); });
    fault.sweep("running anew", [&] { executable.bind(std::vector<Buffer>(1)).run(inputs); });
    fault.sweep("running", [&] { executable.run(inputs); });
    fault.sweep("queueing", [&] {
      const Stream stream(*device, &own);
      const Event event(*device);
      executable.run(inputs, &stream);
      event.record(stream);
      event.hold_back(stream);
      event.seconds_since(event);
      stream.synchronize();
    });
  }
}

}  // namespace

TEST_CASE("each slot of a plugin may fail, or throw") {
  manner = GENERATE(Manner::Returns, Manner::Throws, Manner::ThrowsStranger);
  fault.lasts = GENERATE(false, true);
  fault.is_expected = [](const Error& error) {
    return error.message.find(manner == Manner::ThrowsStranger ? "unknown exception" : "injected") != std::string::npos;
  };
  failed_slots.clear();
  use_every_slot();
  CHECK(live_handles == 0);
  CAPTURE(failed_slots);
  CHECK(failed_slots.size() == 33);
}

}  // namespace accy::test
