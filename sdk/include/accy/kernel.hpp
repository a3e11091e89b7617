// Writing a kernel as ordinary code, once for every backend (docs/kernels.md).
//
//   kernel::define(module, "saxpy", {256}, [](Kernel& k, Float a, In<float> x, Out<float> y) {
//     const Int i = k.global_index();
//     k.when(i < y.size(), [&] { y[i] = a * x[i] + y[i]; });
//   });
//
// The function runs once, to build the kernel. So C++'s own `if` and `for` choose and unroll, a C++ function is a
// helper that is inlined, and a captured number is a constant.
#pragma once

#include <functional>

#include "kernel/memory.hpp"

namespace accy::kernel {

/// The threads of a block along x, y and z.
struct BlockShape {
  int64_t x = 1, y = 1, z = 1;
};

enum class Reduction { Add, Min, Max, And, Or, Xor };

/// As the attribute `kind` has it.
constexpr std::string_view name_of(Reduction kind) {
  return std::array{"add", "min", "max", "and", "or", "xor"}.at(static_cast<size_t>(kind));
}

struct LoopOptions {
  /// A hint that neighbouring threads go over much the same indices, so that a CPU loads each element once for all.
  bool overlapping = false;
};

/// One thread of the kernel that is being built.
class Kernel {
  using Where = std::source_location;

 public:
  Kernel(Site& site, BlockShape shape) : site(site), shape(shape) {}

  template <ElementType T>
  Val<T> constant(T number) const {
    return read<T>(site, number);
  }
  template <ElementType T>
  Var<T> variable(T initial) const {
    return constant(initial);
  }
  template <Readable V>
  Var<typename V::Number> variable(const V& initial) const {
    return initial.get();
  }

  // ---- Where the thread is. A launch whose positions do not fit in an `I` is refused. ----

  template <class I = int32_t>
  Val<I> thread_index(int dimension = 0) const {
    return position<I>("thread", dimension);
  }
  template <class I = int32_t>
  Val<I> block_index(int dimension = 0) const {
    return position<I>("block", dimension);
  }
  template <class I = int32_t>
  Val<I> block_count(int dimension = 0) const {
    return position<I>("blocks", dimension);
  }
  /// Among the threads of all blocks.
  template <class I = int32_t>
  Val<I> global_index(int dimension = 0) const {
    return block_index<I>(dimension) * (dimension == 0   ? shape.x
                                        : dimension == 1 ? shape.y
                                                         : shape.z) +
           thread_index<I>(dimension);
  }

  // ---- Control ----

  void when(const Bool& condition, Callback<void()> then, Where where = Where::current()) const {
    branch(condition, then, [] {}, where);
  }
  void branch(const Bool& condition, Callback<void()> then, Callback<void()> otherwise,
              Where where = Where::current()) const {
    const auto side = [&](Callback<void()> body) {
      const Block block = site.at.block();
      site.build_in(block, body);
      Builder(block, site.at.location).yield();
      return block;
    };
    site.build_control([&] {
      site.create(Code::If, {read<bool>(site, condition).value}, {}, where, {}, {side(then), side(otherwise)});
    });
  }
  /// As `condition ? then() : otherwise()`: unlike `select`, it computes one side. `otherwise` may give a C++ number.
  template <class Then, class Otherwise>
  auto choose(const Bool& condition, const Then& then, const Otherwise& otherwise,
              Where where = Where::current()) const {
    auto chosen = variable(typename decltype(then())::Number{});
    branch(condition, [&] { chosen = then(); }, [&] { chosen = otherwise(); }, where);
    return chosen.get();
  }
  /// As `return`: the thread does nothing more, so no barrier or subgroup operation may follow for the others.
  void leave() const { site.jump(0, true); }

  // The body of each loop may take a Loop as its last parameter, to leave early.

  /// Calls `body(i)` for i = begin, begin + step, ... while i < end. The step is positive.
  template <class Begin, class End, class Step, class Body>
  void for_range(const Begin& begin, const End& end, const Step& step, const Body& body, LoopOptions options = {},
                 Where where = Where::current()) const {
    using I = detail::NumberOf<Begin, End, Step, Int>;
    static_assert(is_index<I>, "a loop counts in int32_t or int64_t");
    counted_loop(
        {read<I>(site, begin).value, read<I>(site, end).value, read<I>(site, step).value},
        [&](Value index) { run_trip(body, Val<I>(site, index)); }, options, where);
  }
  template <class Begin, class End, class Body>
  void for_range(const Begin& begin, const End& end, const Body& body, LoopOptions options = {},
                 Where where = Where::current()) const {
    for_range(begin, end, 1, body, options, where);
  }
  /// Runs `body` once, and again while it returns true.
  template <class Body>
  void do_while(const Body& body, Where where = Where::current()) const {
    repeat([&]() -> Bool { return run_trip(body); }, where);
  }
  template <class Body>
  void while_loop(Callback<Bool()> condition, const Body& body, Where where = Where::current()) const {
    repeat(
        [&] {
          const Bool goes_on = condition();
          when(goes_on, [&] { run_trip(body); }, where);
          return goes_on;
        },
        where);
  }

  // ---- The block ----

  /// Uninitialised memory that the block's threads share.
  template <ElementType T>
  Out<T> shared(int64_t count, Where where = Where::current()) const {
    const Block body = site.frames[0].body;
    Site top{Builder(accy_cursor{body.raw(), body.first().raw()}), site.file};
    return {site, top.create(Code::Alloc, {}, {site.at.buffer(dtype_of<T>, {count})}, where).result()};
  }
  /// All threads of the block wait here for each other, and then see each other's stores.
  void barrier(Where where = Where::current()) const { site.create(Code::Barrier, {}, {}, where); }
  void fence(Ordering ordering = {Order::AcquireRelease}, Where where = Where::current()) const {
    site.create(Code::Fence, {}, {}, where, ordering.attributes(site.at));
  }
  /// For a loop that waits for the host or for another block.
  void pause() const { site.at.create(Code::Pause, {}, {}); }

  // ---- The subgroup: consecutive threads, all of which must reach each of these together. ----

  /// A power of two from 4 to 64, which divides the block's threads.
  Int subgroup_size() const {
    return {site, site.at.create(Code::SubgroupSize, {}, {site.at.scalar(DType::I32)}).result()};
  }
  /// This thread's number in its subgroup.
  Int lane() const {
    const Int thread(site, site.at.create(Code::ThreadIndex, {}, {site.at.scalar(DType::I32)}).result());
    return thread & (subgroup_size() - 1);
  }
  /// The value of the subgroup's thread `lane`, modulo its size.
  template <Readable V, OperandOf<int32_t> Lane>
  auto read_lane(const V& value, const Lane& lane, Where where = Where::current()) const {
    return across<typename V::Number>(Code::ReadLane, {value.get().value, read<int32_t>(site, lane).value}, where);
  }
  /// Bit l is the condition of the subgroup's thread l.
  Val<uint64_t> ballot(const Bool& condition, Where where = Where::current()) const {
    return across<uint64_t>(Code::Ballot, {condition.value}, where);
  }
  template <Readable V>
  auto subgroup_reduce(const V& value, Reduction kind = Reduction::Add, Where where = Where::current()) const {
    return across<typename V::Number>(Code::SubgroupReduce, {value.get().value}, where, {kind_of(kind)});
  }
  /// Over the threads up to and including this one.
  template <Readable V>
  auto subgroup_scan(const V& value, Reduction kind = Reduction::Add, Where where = Where::current()) const {
    return across<typename V::Number>(Code::SubgroupScan, {value.get().value}, where, {kind_of(kind)});
  }

  Site& site;
  const BlockShape shape;

 private:
  template <class I>
  static constexpr bool is_index = std::is_same_v<I, int32_t> || std::is_same_v<I, int64_t>;

  template <class I>
  Val<I> position(std::string_view kind, int dimension) const {
    static_assert(is_index<I>, "a position is an int32_t or an int64_t");
    const Builder& at = site.at;
    return {site, at.create(Code::Position, {}, {at.scalar(dtype_of<I>)},
                            {named("kind", at.string(kind)), named("dimension", at.integer(dimension))})
                      .result()};
  }

  template <class Body, class... Indices>
  auto run_trip(const Body& body, const Indices&... index) const {
    if constexpr (std::is_invocable_v<const Body&, const Indices&...>)
      return body(index...);
    else
      return body(index..., Loop(site));
  }

  void repeat(Callback<Bool()> body, const Where& where) const {
    site.build_control([&] {
      const Block block = site.at.block();
      Value again;
      const Site::Frame frame = site.build_trip(block, [&] {
        again = body().get().value;
        Site::Frame& own = site.frames.back();
        if (own.jumps > 0) site.set(site.flag(own.repeats, own.outside), again);
      });
      site.build_in(block, [&] { site.at.yield({frame.repeats ? site.get(frame.repeats) : again}); });
      site.create(Code::KernelWhile, {}, {}, where, {}, {block});
    });
  }

  void counted_loop(Values bounds, Callback<void(Value)> body, LoopOptions options, const Where& where) const {
    site.build_control([&] {
      const Block block = site.at.block({bounds[0].type()});
      const Site::Frame frame = site.build_trip(block, [&] { body(block.argument(0)); });
      if (frame.repeats) return count_while(frame, bounds, where);
      Builder(block, site.at.location).yield();
      const Op loop = site.create(Code::For, bounds, {}, where, {}, {block});
      if (options.overlapping) loop.set("overlapping", site.at.boolean(true));
    });
  }

  /// A kernel.for cannot stop early, so its body moves into a kernel.while that carries the index.
  void count_while(const Site::Frame& frame, Values bounds, const Where& where) const {
    const Builder& at = site.at;
    if (const Attribute step = constant_of(bounds[2]); step && step.integer() <= 0)
      site.fail(concat("the step must be positive, not ", step.integer()));
    const Block body = at.block({bounds[0].type()});
    site.build_in(body, [&] {
      for (const Op op : frame.body) at.move_here(op);
      frame.body.argument(0).replace_with(body.argument(0));
      const Value next = at.apply(Code::Add, {body.argument(0), bounds[2]});
      at.yield({at.apply(Code::And, {site.get(frame.repeats), at.apply(Code::Lt, {next, bounds[1]})}), next});
    });
    when(
        Bool(site, at.apply(Code::Lt, bounds.first(2))),
        [&] { site.create(Code::KernelWhile, {bounds[0]}, {bounds[0].type()}, where, {}, {body}); }, where);
  }

  template <class T>
  Val<T> across(Code code, Values operands, const Where& where, Attributes attributes = {}) const {
    return {site, site.create(code, operands, {site.at.scalar(dtype_of<T>)}, where, attributes).result()};
  }
  accy_named_attribute kind_of(Reduction kind) const { return named("kind", site.at.string(name_of(kind))); }
};

namespace detail {

/// The IR type of a routine's parameter, and whether it is written.
template <ElementType T>
std::pair<Type, bool> parameter(Module module, const Val<T>* /*scalar*/) {
  return {module.scalar(dtype_of<T>), false};
}
template <ElementType T>
std::pair<Type, bool> parameter(Module module, const In<T>* /*buffer*/) {
  return {module.buffer(dtype_of<T>, {ACCY_DYNAMIC}), false};
}
template <ElementType T>
std::pair<Type, bool> parameter(Module module, const Out<T>* /*buffer*/) {
  return {module.buffer(dtype_of<T>, {ACCY_DYNAMIC}), true};
}

/// Adds a kernel or a pipeline to the module, whose body is what `build` makes of its parameters.
template <class... Parameters, class Build>
Op define_routine(Module module, Code code, std::string_view name, List<std::string_view> names,
                  const std::source_location& where, const Build& build) {
  std::vector<Type> types;
  std::vector<int64_t> writes;
  const std::vector<std::pair<Type, bool>> parameters{parameter(module, static_cast<const Parameters*>(nullptr))...};
  for (const auto& [type, is_written] : parameters) {
    if (is_written) writes.push_back(std::ssize(types));
    types.push_back(type);
  }
  const Block body = module.block(types);
  Site site{Builder(body, {where.line(), where.column()}), where.file_name()};
  [&]<size_t... I>(std::index_sequence<I...>) {
    build(site, Parameters(site, body.argument(I))...);
  }(std::index_sequence_for<Parameters...>());
  Builder(body, site.at.location).yield();
  walk(body, [](Op op) {
    if (op.code() == Code::Load && op.result().use_count() == 0) op.erase();
  });

  const Op routine = Builder(module.body(), {where.line(), where.column()})
                         .create(code, {}, {},
                                 {named("name", module.string(name)), named("writes", module.integers(writes)),
                                  named("source", module.string(site.file))},
                                 {body});
  std::vector<Attribute> strings;
  for (const std::string_view parameter : names) strings.push_back(module.string(parameter));
  if (!strings.empty()) routine.set("parameters", module.list(strings));
  return routine;
}

}  // namespace detail

/// A kernel of a module, for a pipeline to launch or a tensor program to call.
template <class... Parameters>
struct KernelRef {
  std::string name;
  BlockShape shape;
};

namespace detail {

template <class... Parameters>
auto define_kernel(Module module, std::string_view name, BlockShape shape,
                   const std::function<void(Kernel&, Parameters...)>& body, List<std::string_view> names,
                   const std::source_location& where) {
  const Op op = define_routine<std::remove_cvref_t<Parameters>...>(module, Code::Kernel, name, names, where,
                                                                   [&](Site& site, const auto&... arguments) {
                                                                     Kernel kernel(site, shape);
                                                                     body(kernel, arguments...);
                                                                   });
  op.set("authored", module.integers({shape.x, shape.y, shape.z}));
  op.set("threads", module.integer(shape.x * shape.y * shape.z));
  op.set("lanes", module.integer(1));
  return KernelRef<std::remove_cvref_t<Parameters>...>{std::string(name), shape};
}

}  // namespace detail

/// Adds a kernel to the module. `body` takes a Kernel&, and then a Val, an In or an Out for each parameter. Messages
/// call the parameters by `names`, if there are any.
template <class Body>
auto define(Module module, std::string_view name, BlockShape shape, const Body& body, List<std::string_view> names = {},
            std::source_location where = std::source_location::current()) {
  return detail::define_kernel(module, name, shape, std::function(body), names, where);
}

}  // namespace accy::kernel
