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
    const auto region_of = [&](Callback<void()> body) { return region({}, [&](Block) { return body(), Value(); }); };
    site.create(Code::If, {condition.value}, {}, where, {}, {region_of(then), region_of(otherwise)});
  }

  /// Calls `body(i)` for i = begin, begin + step, ... while i < end. The step is positive.
  template <class Begin, class End, class Step, class Body>
  void for_range(const Begin& begin, const End& end, const Step& step, const Body& body, LoopOptions options = {},
                 Where where = Where::current()) const {
    using I = detail::NumberOf<Begin, End, Step, Int>;
    const Value bounds[] = {read<I>(site, begin).value, read<I>(site, end).value, read<I>(site, step).value};
    const Block block = region({bounds[0].type()}, [&](Block b) { return body(Val<I>(site, b.argument(0))), Value(); });
    const Op loop = site.create(Code::For, bounds, {}, where, {}, {block});
    if (options.overlapping) loop.set("overlapping", site.at.boolean(true));
  }
  template <class Begin, class End, class Body>
  void for_range(const Begin& begin, const End& end, const Body& body, LoopOptions options = {},
                 Where where = Where::current()) const {
    for_range(begin, end, 1, body, options, where);
  }
  /// Runs `body` once, and again while it returns true.
  void do_while(Callback<Bool()> body, Where where = Where::current()) const {
    site.create(Code::KernelWhile, {}, {}, where, {}, {region({}, [&](Block) { return body().value; })});
  }
  void while_loop(Callback<Bool()> condition, Callback<void()> body, Where where = Where::current()) const {
    do_while(
        [&] {
          const Bool goes_on = condition();
          when(goes_on, body, where);
          return goes_on;
        },
        where);
  }

  // ---- The block ----

  /// Uninitialised memory that the block's threads share.
  template <ElementType T>
  Out<T> shared(int64_t count, Where where = Where::current()) const {
    Site top{Builder(accy_cursor{body_.raw(), body_.first().raw()}), site.file};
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
  Val<I> position(std::string_view kind, int dimension) const {
    const Builder& at = site.at;
    return {site, at.create(Code::Position, {}, {at.scalar(dtype_of<I>)},
                            {named("kind", at.string(kind)), named("dimension", at.integer(dimension))})
                      .result()};
  }

  /// `body` returns what the region yields, if anything.
  Block region(List<Type> arguments, Callback<Value(Block)> body) const {
    const Block block = site.at.block(arguments);
    const accy_cursor outside = std::exchange(site.at.cursor, {block.raw(), nullptr});
    const Value yielded = body(block);
    site.at.yield(Values(&yielded, yielded ? 1 : 0));
    site.at.cursor = outside;
    return block;
  }

  template <class T>
  Val<T> across(Code code, Values operands, const Where& where, Attributes attributes = {}) const {
    return {site, site.create(code, operands, {site.at.scalar(dtype_of<T>)}, where, attributes).result()};
  }
  accy_named_attribute kind_of(Reduction kind) const {
    constexpr std::string_view names[] = {"add", "min", "max", "and", "or", "xor"};
    return named("kind", site.at.string(names[static_cast<int>(kind)]));
  }

  const Block body_{site.at.cursor.block};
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
  for (const auto& [type, is_written] :
       List<std::pair<Type, bool>>{parameter(module, static_cast<const Parameters*>(nullptr))...}) {
    if (is_written) writes.push_back(std::ssize(types));
    types.push_back(type);
  }
  const Block body = module.block(types);
  Site site{Builder(body, {where.line(), where.column()}), where.file_name()};
  [&]<size_t... I>(std::index_sequence<I...>) {
    build(site, Parameters(site, body.argument(I))...);
  }(std::index_sequence_for<Parameters...>());
  site.at.yield();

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
