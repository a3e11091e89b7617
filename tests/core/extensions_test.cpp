// What a host does for plugins and their users beside loading: options, services, the log, and watching a
// compilation.
#include <accy/builder.hpp>
#include <accy/plugin.hpp>
#include <accy/publication.hpp>
#include <accy/rewrite.hpp>

#include "toy.hpp"

namespace accy::test {
namespace {

constexpr std::string_view empty_program =
    R"("core.func"() ({ "core.yield"() : () -> () }) {name = "main"} : () -> ())";

struct Greeter {
  uint32_t size = sizeof(Greeter);
  std::string_view greeting;
};

/// Its pass "grow" makes as many operations as its option says, or without end if that is 0.
void load_grower(Registrar& registrar) {
  Greeter& greeter = registrar.keep<Greeter>();
  greeter.greeting = registrar.option("greeting", "hello", "What the service says.");
  registrar.add_service("test.greeter/1", &greeter);
  write_log(registrar.host(), ACCY_LOG_INFO, greeter.greeting);
  const int64_t count = registrar.integer_option("count", "1", "", 0, 9);
  registrar.add_pass({.name = "grow"}, [count](const PassContext& context) {
    for (int64_t i = 0; i < count || count == 0; ++i) {
      Builder(context.module.main().block().last()).create("toy.any", {}, {});
      write_log(context.host, ACCY_LOG_DEBUG, "grown");
    }
    return true;
  });
  registrar.add_pass({.name = "idle"}, [](const PassContext&) { return false; });
  registrar.add_dialect("toy", 1, {{sizeof(accy_op_def), 0, c_string("toy.any")}});
}

Host bare_host(List<std::string_view> settings = {}, accy_log log = {}, uint32_t flags = 0) {
  std::vector<accy_string> texts;
  for (const std::string_view setting : settings) texts.push_back(c_string(setting));
  return Host({.flags = flags | ACCY_HOST_NO_DEFAULT_PLUGINS,
               .threads = 1,
               .plugin_options = texts.data(),
               .plugin_option_count = texts.size(),
               .log = log});
}

Host with_grower(Host host) {
  host.add_plugin(describe_plugin<load_grower>("my.grower", "1.0", ""));
  return host;
}

Publication publish(const Host& host, const CompileOptions& options = {}, const Publication* candidate = nullptr) {
  return {host.read(empty_program), options, {.candidate = candidate, .last_stage = ACCY_STAGE_TENSOR}};
}

accy_log log_into(std::string& text, accy_log_level level) {
  const auto write = [](void* to, accy_log_level level, accy_string message) {
    *static_cast<std::string*>(to) += concat(level, ' ', message, '\n');
  };
  return {write, &text, level};
}

/// Provides a definition whose size differs from the host's, with noise after its end.
template <class Definition>
void provide_resized(Registrar& registrar, std::string_view interface_name, Definition definition, size_t size) {
  definition.size = size;
  std::vector<uint64_t> words(sizeof definition, UINT64_MAX);
  std::memcpy(words.data(), &definition, std::min(size, sizeof definition));
  registrar.provide(interface_name, words[0]);
}

/// The shorter ones end before a slot that the host would otherwise call.
template <bool IsLonger>
void load_resized(Registrar& registrar) {
  const auto provide = [&](std::string_view interface_name, const auto& definition, size_t shorter) {
    provide_resized(registrar, interface_name, definition, IsLonger ? sizeof definition + 24 : shorter);
  };
  const auto run = [](void*, const accy_pass_context* context, uint32_t*) {
    return guard([&] { Module(context->module).main().set("ran", Module(context->module).boolean(true)); });
  };
  provide(ACCY_PASS_INTERFACE, accy_pass_def{.name = c_string("resized"), .stage = ACCY_STAGE_TENSOR, .run = run},
          offsetof(accy_pass_def, estimate));
  provide(ACCY_OPTION_INTERFACE, accy_option_def{.name = c_string("key")}, offsetof(accy_option_def, summary));
  provide(ACCY_RULES_INTERFACE, accy_rules_def{.name = c_string("none")}, offsetof(accy_rules_def, rules));

  static const accy_op_def op{IsLonger ? sizeof op : offsetof(accy_op_def, summary), 0, c_string("resized.op")};
  static const accy_op_def* const ops = &op;
  provide(ACCY_DIALECT_INTERFACE, accy_dialect_def{0, 1, c_string("resized"), &ops, 1}, sizeof(accy_dialect_def));

  accy_backend_def backend{.name = c_string("resized")};
  backend.find_target = [](void*, accy_backend_device*, accy_string, accy_target* target) -> accy_error* {
    target->stage = ACCY_STAGE_SEMANTIC;
    return nullptr;
  };
  const auto succeed = [](auto...) -> accy_error* { return nullptr; };
  const auto ignore = [](auto...) {};
  backend.compile = succeed, backend.open_device = succeed, backend.load = succeed;
  backend.find_kernel = succeed, backend.launch = succeed;
  backend.close_device = ignore, backend.unload = ignore;
  provide(ACCY_BACKEND_INTERFACE, backend, offsetof(accy_backend_def, allocate));
}

}  // namespace

TEST_CASE("a plugin gets its options, and an embedder its service") {
  const auto greeting = [](List<std::string_view> settings) {
    return std::string(with_grower(bare_host(settings)).service<Greeter>("test.greeter/1").greeting);
  };
  CHECK(greeting({}) == "hello");
  CHECK(greeting({"my.grower.greeting=first", "my.grower.greeting=a.b=c"}) == "a.b=c");
  CHECK(greeting({"my.grower.greeting="}).empty());
  for (const std::string_view malformed : {"grower", "grower=1", ".count=1", "grower.=1", "grower.count"})
    check_fails("is written PLUGIN.KEY=VALUE", [&] { greeting({malformed}); });
  check_fails("has no option 'size' (it has count, greeting)", [&] { greeting({"my.grower.size=1"}); });
  check_fails("must be a number from 0 to 9, not '1x'", [&] { greeting({"my.grower.count=1x"}); });
  check_fails("other.a=1 is for no plugin that is loaded (loaded: my.grower)", [&] { greeting({"other.a=1"}); });
  check_fails("for no plugin", [&] { bare_host({"other.a=1"}).read(empty_program); });

  const Host host = with_grower(bare_host());
  check_fails("no service 'test.greeter/2' (loaded: test.greeter/1)", [&] { host.service<Greeter>("test.greeter/2"); });
  check_fails("800 bytes of the service", [&] { host.service<std::array<char, 800>>("test.greeter/1"); });
}

TEST_CASE("work that was done under other options is not reused") {
  const Host first = with_grower(bare_host());
  const Publication earlier = publish(first);
  const auto outcome = [&](std::string_view setting) {
    return publish(with_grower(bare_host({setting})), {}, &earlier).stage(ACCY_STAGE_TENSOR)->outcome;
  };
  CHECK(outcome("my.grower.count=1") == ACCY_OUTCOME_REUSED);
  CHECK(outcome("my.grower.count=2") == ACCY_OUTCOME_RAN);
}

TEST_CASE("the log gets the levels that it wants") {
  const auto log_of = [](accy_log_level level) {
    std::string text;
    publish(with_grower(bare_host({}, log_into(text, level))));
    return text;
  };
  CHECK(log_of(0).empty());
  CHECK(log_of(ACCY_LOG_INFO) == "2 hello\n");
  CHECK(log_of(ACCY_LOG_DEBUG) == "2 hello\n3 loaded the plugin 'my.grower'\n3 grown\n");
}

TEST_CASE("after_pass sees each pass that changes the module, whatever could be reused") {
  const Host host = with_grower(bare_host());
  const Publication earlier = publish(host);
  std::string seen;
  CompileOptions options;
  options.after_pass_context = &seen;
  options.after_pass = [](void* to, accy_string pass, const accy_module* module) {
    *static_cast<std::string*>(to) +=
        concat(pass, ' ', Module(const_cast<accy_module*>(module)).main().block().first().name());
  };
  publish(host, options, &earlier);
  CHECK(seen == "grow toy.any");
}

TEST_CASE("a pass that would never end is cancelled") {
  const Cancel cancel;
  const auto request = [](void* token, accy_log_level, accy_string message) {
    if (view(message) == "grown") accy_cancel_request(static_cast<accy_cancel*>(token));
  };
  const Host endless = with_grower(bare_host({"my.grower.count=0"}, {request, cancel.raw(), ACCY_LOG_DEBUG}));
  const OwnedModule module = endless.read(empty_program);
  const Error error = error_of([&] { emit(module, ACCY_STAGE_TENSOR, {.cancel = cancel.raw()}); });
  check_fails("read or build it again", [&] { emit(module, ACCY_STAGE_TENSOR); });
  CHECK(error.code == ACCY_ERROR_CANCELLED);
  CHECK(error.message == "the compilation was cancelled");

  const Host host = with_grower(bare_host());
  CHECK(error_of([&] { publish(host, {.cancel = cancel.raw()}); }).code == ACCY_ERROR_CANCELLED);
  cancel.reset();
  publish(host, {.cancel = cancel.raw()});
}

TEST_CASE("a trace holds what has happened since the last one") {
  check_fails("ACCY_HOST_TRACE", [] { bare_host().trace(); });
  const Host host = with_grower(bare_host({}, {}, ACCY_HOST_TRACE));
  publish(host);
  CHECK(host.trace().find(R"("cat":"pass","name":"idle")") != std::string::npos);
  CHECK(host.trace().find("idle") == std::string::npos);
}

TEST_CASE("each kind of definition may be shorter or longer than the host's") {
  const Host host = bare_host();
  host.add_plugin(GENERATE(true, false) ? describe_plugin<load_resized<true>>("longer", "", "")
                                        : describe_plugin<load_resized<false>>("shorter", "", ""));
  const OwnedModule module = host.read(empty_program);
  Builder(module.main().block().last()).create("resized.op", {}, {});
  run_passes(module, {"resized"});
  CHECK(module.main().find("ran"));
  const Device device(host, "resized");
  CHECK(device.info().host_memory);
  CHECK(Executable(device, module).run({}).empty());
}

}  // namespace accy::test
