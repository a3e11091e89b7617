// Records, the three routes, and what makes a stage run again.
#include <thread>

#include "publication/programs.hpp"
#include "publishing.hpp"

namespace accy::test {
namespace {

using Catch::Contains;

const CompileOptions on_cpu{"cpu"};

Publication publish(std::string_view text, const CompileOptions& options = on_cpu,
                    const Publication* candidate = nullptr) {
  return {host().read(text), options, {.candidate = candidate}};
}

bool do_nothing(const PassContext& /*context*/) { return false; }

template <accy_stage Stage, uint32_t Version = 1, uint32_t Flags = 0>
void load_idle_pass(Registrar& registrar) {
  registrar.add_pass<do_nothing>({.name = "idle", .stage = Stage, .version = Version, .flags = Flags});
}

TEST_CASE("the cold, warm and retained routes give the same records, which run") {
  const Device device(host(), "cpu");
  const Publication cold = publish(two_kernels());
  const Publication warm = publish(two_kernels(), on_cpu, &cold);
  const Publication retained(cold, on_cpu);
  CHECK(outcomes(cold) == "RRRRR");
  for (const Publication* again : {&warm, &retained}) {
    CHECK(outcomes(*again) == "uuuuu");
    CHECK(again->receipts().empty());
    CHECK(have_equal_records(cold, *again));
    check_is_two_kernels(device, again->load(device));
  }
}

TEST_CASE("the routes of docs/caching.md run what it says") {
  const std::string text = two_kernels();
  const Host& host = test::host();
  const Device device(host, "cpu");
  const accy::Publication cold(host.read(text), {"cpu"});
  const accy::Publication warm(host.read(text), {"cpu"}, {.candidate = &cold});  // an equal program
  const accy::Publication retained(cold, {"cuda", "sm_90"});                     // the sealed source itself
  const accy::Executable executable = warm.load(device);
  CHECK(outcomes(warm) + outcomes(retained) == "uuuuuuuRRR");
  check_is_two_kernels(device, executable);
}

TEST_CASE("a record names its predecessor, and all of a short chain's are small") {
  const Publication publication = publish(bench::chain(64));
  std::string predecessor(16, '\0');
  size_t total = 0;
  for (const accy_stage_report* stage : publication.stages()) {
    const accy_record_info& record = record_of(*stage);
    CHECK(record.stage == stage->stage);
    CHECK(view(record.predecessor) == predecessor);
    CHECK(record.bytes.size < record.manifest.size + record.image.size + 64);
    std::string copy(record.bytes.size, '\0');
    check(accy_record_copy(stage->record, copy.data(), copy.size()));
    CHECK(copy == view(record.bytes));
    CHECK_THAT(error_of([&] { check(accy_record_copy(stage->record, copy.data(), 3)); }).message,
               Contains("room for 3"));
    predecessor = view(record.address);
    total += record.bytes.size;
  }
  CHECK(total < 64 << 10);
}

TEST_CASE("a manifest holds what its stage used") {
  const Publication publication = publish(two_kernels());
  const auto manifest = [&](accy_stage stage) { return concat(record_at(publication, stage).manifest); };
  CHECK(manifest(ACCY_STAGE_SEMANTIC).empty());
  CHECK_THAT(manifest(ACCY_STAGE_TENSOR), Contains("pass accy-simplify 1") && !Contains("target ") &&
                                              !Contains("plugin fuse") && !Contains("plugin stablehlo"));
  CHECK_THAT(manifest(ACCY_STAGE_SCHEDULE), Contains("plugin fuse") && Contains("target cpu native") &&
                                                Contains("+sse2") && !Contains("plugin lower"));
  CHECK_THAT(manifest(ACCY_STAGE_TARGET), Contains("plugin cpu") && Contains("LLVM ") && !Contains("plugin interp"));
}

TEST_CASE("records depend on neither the host nor its threads, and publishing may overlap") {
  const auto options = GENERATE(CompileOptions{"cpu"}, CompileOptions{"cuda", "sm_90"});
  const std::string text = bench::layers(20);
  const Publication first(Host(1).read(text), options);
  const Host wide(4);
  std::array<bool, 3> agree{};
  {
    std::vector<std::jthread> threads;
    for (bool& agrees : agree)
      threads.emplace_back([&] { agrees = have_equal_records(first, Publication(wide.read(text), options)); });
  }
  CHECK(agree == std::array{true, true, true});
}

TEST_CASE("names and locations change no record, and anything else does") {
  const Publication first = publish(bench::chain(1));
  const std::string renamed = R"(

module @other {
  func.func public @main(%left: tensor<4096xf32>, %right: tensor<4096xf32>) -> tensor<4096xf32> {
    %0 = stablehlo.add %left, %right : tensor<4096xf32> loc("model.py":3:1)
    return %0 : tensor<4096xf32>
  }
})";
  CHECK(outcomes(publish(renamed, on_cpu, &first)) == "uuuuu");
  CHECK(outcomes(publish(bench::chain(2), on_cpu, &first)) == "RRRRR");
}

TEST_CASE("a change of options reruns the stages that use them, to the records of a cold run") {
  const auto [options, expected] = GENERATE(table<CompileOptions, std::string>({
      {{"cuda", "sm_90"}, "uuRRR"},
      {{"cpu", "x86-64-v2"}, "uuRRR"},
      {{"cpu", "", ACCY_PRECISION_FAST}, "uRRRR"},
  }));
  const std::string text = bench::layers(10);
  const Publication first = publish(text);
  const Publication cold = publish(text, options);
  for (const Publication& changed : {publish(text, options, &first), Publication(first, options)}) {
    CHECK(outcomes(changed) == expected);
    CHECK(have_equal_records(changed, cold));
  }
}

TEST_CASE("a plugin reruns the stages from its own on") {
  const auto outcomes_with = [](const Host& other, const Publication& earlier) {
    return outcomes(Publication(other.read(two_kernels()), on_cpu, {.candidate = &earlier}));
  };
  const Publication plain = publish(two_kernels());
  CHECK(outcomes_with(host_with<load_idle_pass<ACCY_STAGE_SEMANTIC>>(), plain) == "uRRRR");
  CHECK(outcomes_with(host_with<load_idle_pass<ACCY_STAGE_KERNEL>>(), plain) == "uuuRR");
  CHECK(outcomes_with(host_with<load_idle_pass<ACCY_STAGE_KERNEL, 1, ACCY_PASS_ON_REQUEST>>(), plain) == "uuuuu");
  const Publication first_version(host_with<load_idle_pass<ACCY_STAGE_KERNEL>>().read(two_kernels()), on_cpu);
  CHECK(outcomes_with(host_with<load_idle_pass<ACCY_STAGE_KERNEL>>(), first_version) == "uuuuu");
  CHECK(outcomes_with(host_with<load_idle_pass<ACCY_STAGE_KERNEL, 2>>(), first_version) == "uuuRR");
}

TEST_CASE("changing one fusion recompiles one kernel") {
  const Publication first = publish(two_kernels());
  const Publication second = publish(two_kernels("add"), on_cpu, &first);
  CHECK(first.stage(ACCY_STAGE_TARGET)->kernels_compiled == 2);
  CHECK(second.stage(ACCY_STAGE_TARGET)->kernels_compiled == 1);
  CHECK(second.stage(ACCY_STAGE_TARGET)->kernels_reused == 1);
  CHECK(have_equal_records(second, publish(two_kernels("add"))));
  const Device device(host(), "cpu");
  check_is_two_kernels(device, second.load(device), "add");
}

TEST_CASE("large constants stay out of the records, but count for them") {
  constexpr int count = 50'000;
  const Publication first = publish(with_constant(count, 1));
  for (const accy_stage_report* stage : first.stages()) CHECK(record_of(*stage).bytes.size < count);
  CHECK(outcomes(publish(with_constant(count, 1), on_cpu, &first)) == "uuuuu");
  CHECK(outcomes(publish(with_constant(count, 2), on_cpu, &first)) == "RRRRR");

  const Device device(host(), "cpu");
  const Arrays inputs{random_array(DType::I32, {count}, 0, 100)};
  const Publication resumed(first, {"cpu", "x86-64"});
  check_equal(results_of(device, resumed.load(device), inputs[0]), run(oracle, with_constant(count, 1), inputs));
}

std::string seen_by_pass;

bool look(const PassContext& context) {
  seen_by_pass = context.module.text();
  return false;
}

void load_looking(Registrar& registrar) { registrar.add_pass<look>({.name = "look", .stage = ACCY_STAGE_SEMANTIC}); }

TEST_CASE("a record gives back every kind of attribute") {
  const Host looking = host_with<load_looking>();
  const OwnedModule module = looking.read(R"("core.func"() ({
^bb0(%a: tensor<2xf32>, %b: tensor<0xi1>):
  "core.yield"(%b, %a) : (tensor<0xi1>, tensor<2xf32>) -> ()
}) {name = "main", a = dense<[1.5, -0.0]> : tensor<2xf32>, b = array<i64: -1, 300>, c = "", d = @other,
    e = memref<?x3xf16>, f = [true, [7 : i8, "x"], []], g = {h = {i = !some.type<1>}, j = #some.thing<2>},
    k = dense<> : tensor<0xi32>, l = dense<3> : tensor<9x9xui64>} : () -> ())");
  const std::string text = module.text();
  const Publication source(module, {}, {.last_stage = ACCY_STAGE_SEMANTIC});
  CHECK(outcomes(source) == "R");
  CHECK(outcomes(Publication(source, {}, {.last_stage = ACCY_STAGE_TENSOR})) == "uR");
  CHECK(seen_by_pass == text);
}

bool object(const PassContext& context) { context.module.main().fail("I object"); }

void load_objecting(Registrar& registrar) {
  registrar.add_pass<object>({.name = "object", .stage = ACCY_STAGE_KERNEL});
}

TEST_CASE("an error after a reused stage still says where") {
  const Host objecting = host_with<load_objecting>();
  const Publication earlier = publish(two_kernels());
  const Error error = error_of([&] { Publication(objecting.read(two_kernels()), on_cpu, {.candidate = &earlier}); });
  CHECK_THAT(error.message, Contains("I object"));
  CHECK(error.location.line == 1);
}

TEST_CASE("a publication loads only where it can run") {
  const Device device(host(), "cpu");
  const Publication partial(host().read(two_kernels()), on_cpu, {.last_stage = ACCY_STAGE_KERNEL});
  CHECK_THAT(error_of([&] { partial.load(device); }).message, Contains("before the target stage"));
  CHECK_THAT(error_of([&] { partial.save(); }).message, Contains("before the target stage"));
  CHECK(outcomes(Publication(partial, on_cpu)) == "uuuuR");

  const Publication interpreted(partial, {"interp"});
  CHECK(outcomes(interpreted) == "uR");
  CHECK_THAT(error_of([&] { interpreted.load(device); }).message, Contains("for the backend 'interp'"));
}

}  // namespace
}  // namespace accy::test
