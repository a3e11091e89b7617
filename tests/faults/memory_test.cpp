// Each allocation fails in turn: the error reaches the caller, the same objects then work, and nothing leaks.
#include <accy/publication.hpp>
#include <accy/strided.hpp>
#include <optional>

#include "fault.hpp"
#include "launching/routines.hpp"
#include "support/samples.hpp"
#include "support/setting.hpp"
#include "support/temporary_folder.hpp"

namespace {

std::atomic<accy::test::Fault*> fault_of_new = nullptr;
std::atomic<int64_t> live_objects = 0;

void* allocate(size_t bytes, size_t alignment) {
  if (accy::test::Fault* fault = fault_of_new; fault && fault->strikes()) throw std::bad_alloc();
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), bytes) != 0) throw std::bad_alloc();
  ++live_objects;
  return memory;
}

void* try_to_allocate(size_t bytes, size_t alignment) noexcept {
  try {
    return allocate(bytes, alignment);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void deallocate(void* memory) {
  live_objects -= memory != nullptr;
  std::free(memory);
}

}  // namespace

// These serve libaccy and the plugins too. A sanitizer brings its own of each form that is left out.
void* operator new(size_t bytes) { return allocate(bytes, 1); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept { return try_to_allocate(bytes, 1); }
void* operator new(size_t bytes, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return try_to_allocate(bytes, size_t(alignment));
}
void* operator new[](size_t bytes, const std::nothrow_t&) noexcept { return try_to_allocate(bytes, 1); }
void* operator new(size_t bytes, std::align_val_t alignment) { return allocate(bytes, size_t(alignment)); }
void* operator new[](size_t bytes) { return allocate(bytes, 1); }
void operator delete(void* memory) noexcept { deallocate(memory); }
void operator delete(void* memory, size_t) noexcept { deallocate(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { deallocate(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { deallocate(memory); }
void operator delete[](void* memory) noexcept { deallocate(memory); }
void operator delete[](void* memory, size_t) noexcept { deallocate(memory); }

namespace accy::test {
namespace {

/// All that an embedder does with one host.
struct Session {
  void sweep_all() {
    host.emplace(options);
    sweep_loading();
    sweep_compiling("opening a device", [&] { device.emplace(*host, backend.name); }, [] {});
    sweep_program();
    sweep_routines();
    sweep_strided_plan();
  }

  /// Of all plugins but the one whose loading runs LLVM.
  void sweep_loading() const {
    accy_host_options bare = options;
    bare.flags = ACCY_HOST_NO_DEFAULT_PLUGINS;
    std::optional<Host> other;
    fault.sweep("creating a host", [&] { other.emplace(bare); });
    for (const accy_plugin_info* plugin : host->plugins())
      if (view(plugin->name) != "cpu") fault.sweep("loading a plugin", [&] { other->load_plugin(view(plugin->path)); });
  }

  /// LLVM does not survive a failing operator new.
  void sweep_compiling(std::string_view name, Callback<void()> action, Callback<void()> verify) {
    if (backend.name != "cpu" || options.allocator.allocate) return fault.sweep(name, action, verify);
    action();
    verify();
  }

  Buffer upload(const Floats& numbers) const {
    return Buffer::upload(*device, make_array(DType::F32, {std::ssize(numbers)}, numbers.data()));
  }

  void sweep_program() {
    const std::string text = looping_program(3, count);
    const Floats expected = looping_results(3, input);
    std::vector<Buffer> inputs(1);
    std::vector<Buffer> results;
    Executable program;
    const auto run = [&] { results = program.run(inputs); };
    const auto verify = [&] { REQUIRE(floats(std::exchange(results, {}).at(0)) == expected); };
    const auto run_and_verify = [&] { run(), verify(); };
    fault.sweep("uploading", [&] { inputs[0] = upload(input); });
    const auto compile_with = [&](const CompileOptions& how) { program = Executable(*device, host->read(text), how); };
    sweep_compiling("compiling", [&] { compile_with(compiling); }, run_and_verify);

    const TemporaryFolder folder;
    const accy_cache_options cache{sizeof cache, c_string(folder.path.native())};
    CompileOptions caching = compiling;
    caching.cache = &cache;
    compile_with(caching);
    sweep_compiling("reading the cache", [&] { compile_with(caching); }, run_and_verify);
    const Publication publication(host->read(text), caching);
    std::string file;
    fault.sweep("saving", [&] { file = publication.save(); }, [&] { REQUIRE(file == publication.save()); });
    sweep_compiling("opening", [&] { program = open_executable(*device, file).executable; }, run_and_verify);

    program = publication.load(*device);  // which has not run yet
    fault.sweep("running", run, verify);
    fault.sweep("binding", [&] { results = program.bind(inputs).run({}); }, verify);
    const Stream stream(*device);
    fault.sweep("queueing", [&] { waiting_for(stream, [&] { results = program.run(inputs, &stream); }); }, verify);
  }

  void sweep_routines() {
    const Buffer x = upload(input);
    const Buffer y = upload(input);
    const auto verify = [&] {
      REQUIRE(floats(y) == ramp(count, 6));
      copy(y, x, x.bytes());
    };
    Executable routines;
    const auto define_and_compile = [&] {
      const OwnedModule module(host->raw());
      define_routines(module);
      routines = Executable(*device, module, compiling);
    };
    sweep_compiling("compiling routines", define_and_compile, [] {});
    const Routine chain(routines, "chain");
    fault.sweep("launching", [&] { chain.run({reads(x), writes(y)}); }, verify);

    const Buffer z = upload(input);
    const auto run_graph = [&] {
      const TaskGraph graph(*host);
      graph.add(chain, {reads(x), writes(y)});
      // A chain needs no flow graph, whose nodes TBB leaks a part of if their second operator new fails.
      graph.add(chain, {reads(options.allocator.allocate ? x : y), writes(z)});
      graph.add_copy(z, y, y.bytes());
      graph.run();
    };
    fault.sweep("running a graph", run_graph, verify);
  }

  void sweep_strided_plan() {
    std::optional<StridedPlan> plan;
    Floats numbers = input;
    const Floats doubled_backwards = ramp(count, 2 * (count - 1), -2);
    const int64_t backwards = -1;
    const accy_array from = make_array(DType::F32, {&count, 1}, &numbers.back(), &backwards);
    const accy_array to = make_array(DType::F32, {&count, 1}, numbers.data());
    const auto run = [&] {
      std::ranges::copy(input, numbers.begin());
      plan->run({&from}, {&to});
    };
    const auto verify = [&] { REQUIRE(numbers == doubled_backwards); };
    fault.sweep("making a strided plan",
                [&] { plan = StridedPlan(*device, {DType::F32}, {{"accy.add", {0, 0}}}, {1}, compiling); });
    sweep_compiling("compiling a strided plan", run, verify);
    fault.sweep("running a strided plan", run, verify);
  }

  static void waiting_for(const Stream& stream, Callback<void()> queue) {
    queue();
    stream.synchronize();
  }

  Fault& fault;
  Backend backend;
  accy_host_options options;
  CompileOptions compiling = options_of(backend);
  const int64_t count = 100;
  const Floats input = ramp(count);
  std::optional<Host> host = {};
  std::optional<Device> device = {};
};

bool works_in_host_memory(const Backend& backend) { return backend.name == "cpu" || backend.target == "vector"; }

}  // namespace

TEST_CASE("each allocation through the host's allocator may fail") {
  EACH_KERNEL_BACKEND(backend);
  if (!works_in_host_memory(backend)) return;
  struct Lender {
    Fault fault;
    std::atomic<size_t> bytes = 0;
  } lender;
  lender.fault.lasts = GENERATE(false, true);
  const accy_allocator allocator{[](void* context, size_t bytes, size_t alignment) -> void* {
                                   Lender& from = *static_cast<Lender*>(context);
                                   if (from.fault.strikes()) return nullptr;
                                   from.bytes += bytes;
                                   return std::aligned_alloc(alignment, bytes);
                                 },
                                 [](void* context, void* memory, size_t bytes) {
                                   static_cast<Lender*>(context)->bytes -= bytes;
                                   std::free(memory);
                                 },
                                 &lender};
  Session{lender.fault, backend, {.threads = 2, .allocator = allocator}}.sweep_all();
  CHECK(lender.bytes == 0);
  // The pool frees what lies idle, and asks once more.
  CHECK((lender.fault.lasts ? lender.fault.errors >= 5 : lender.fault.errors == 0));
}

TEST_CASE("each operator new may fail") {
  EACH_KERNEL_BACKEND(backend);
  if (!works_in_host_memory(backend)) return;
  const bool lasts = GENERATE(false, true);
  Fault fault;
  Session{fault, backend, {.threads = 2}}.sweep_all();  // makes what lives as long as the process
  fault.lasts = lasts;
  fault.sparsity = setting("ACCY_FAULT_SPARSITY", std::getenv("ACCY_TEST_FULL") ? 0 : 4);

  fault_of_new = &fault;
  const int64_t before = live_objects;
  Session{fault, backend, {.threads = 2}}.sweep_all();
  const int64_t leaked = live_objects - before;
  fault_of_new = nullptr;
  CHECK(leaked == 0);
  CHECK((lasts || fault.errors >= 50));  // with no memory at all, the wrappers cannot make an accy::Error
}

}  // namespace accy::test
