// Writing a pipeline: a named sequence of kernels, with intermediates that are sized at run time (docs/kernels.md).
//
//   kernel::define_pipeline(module, "twice", [&](Pipeline& p, In<float> x, Out<float> y) {
//     const Out<float> once = p.temporary<float>(p.size(x));
//     p.launch_over(p.size(x), square, x, once);
//     p.launch_over(p.size(x), square, once, y);
//   });
//
// A pipeline passes its buffers and scalars on. It computes only with sizes.
#pragma once

#include "kernel.hpp"

namespace accy::kernel {

/// A number of elements or of blocks, which is worked out before anything is launched.
class Size {
 public:
  Size(int64_t number) : number_(number) {}
  template <std::integral T>
  Size(const Val<T>& scalar) : site_(&scalar.site), value_(converted(scalar.site, scalar.value, DType::I64)) {}

  /// As a scalar of that type. A run in which it does not fit is refused.
  Value in(Site& site, DType dtype = DType::I64) const {
    const Type type = site.at.scalar(DType::I64);
    return converted(
        site,
        value_ ? value_
               : site.at.create(Code::PlanScalar, {}, {type}, {named("value", site.at.integer(number_))}).result(),
        dtype);
  }

  // At least one operand of these depends on the pipeline's arguments.
  friend Size operator+(const Size& a, const Size& b) { return compute("add", a, b); }
  friend Size operator-(const Size& a, const Size& b) { return compute("sub", a, b); }
  friend Size operator*(const Size& a, const Size& b) { return compute("mul", a, b); }
  friend Size operator/(const Size& a, const Size& b) { return compute("div", a, b); }
  friend Size divide_up(const Size& a, const Size& b) { return compute("div_up", a, b); }
  friend Size min(const Size& a, const Size& b) { return compute("min", a, b); }
  friend Size max(const Size& a, const Size& b) { return compute("max", a, b); }

 private:
  static Value converted(Site& site, Value scalar, DType dtype) {
    return scalar.dtype() == dtype ? scalar
                                   : site.at.create(Code::PlanConvert, {scalar}, {site.at.scalar(dtype)}).result();
  }
  static Size compute(std::string_view kind, const Size& a, const Size& b) {
    Site* const site = a.site_ ? a.site_ : b.site_;
    if (!site) throw Error(ACCY_ERROR_INVALID_ARGUMENT, "two constant sizes are combined as plain C++ integers");
    const Builder& at = site->at;
    return Long(*site, at.create(Code::PlanCompute, {a.in(*site), b.in(*site)}, {at.scalar(DType::I64)},
                                 {named("kind", at.string(kind))})
                           .result());
  }

  Site* site_ = nullptr;
  Value value_;
  int64_t number_ = 0;
};

/// How many blocks a launch has along x, y and z.
struct Blocks {
  Size x = 1, y = 1, z = 1;
};

/// A pipeline of a module, for another to call.
template <class... Parameters>
struct PipelineRef {
  std::string name;
};

/// The pipeline that is being built.
class Pipeline {
 public:
  explicit Pipeline(Site& site) : site(site) {}

  /// The number of elements of the buffers. A run in which they differ is refused.
  template <class... T>
  Size size(const In<T>&... buffers) const {
    const Builder& at = site.at;
    return Long(site, at.create(Code::PlanExtent, {buffers.buffer...}, {at.scalar(DType::I64)},
                                {named("dimension", at.integer(0))})
                          .result());
  }
  /// Refuses a run, with the message, unless a <= b.
  void require_at_most(const Size& a, const Size& b, std::string_view message) const {
    site.at.create(Code::PlanRequire, {a.in(site), b.in(site)}, {}, {named("message", site.at.string(message))});
  }

  /// Uninitialised memory from the device's pool, for one run.
  template <ElementType T>
  Out<T> temporary(const Size& count) const {
    return {site,
            site.at.create(Code::PlanAlloc, {count.in(site)}, {site.at.buffer(dtype_of<T>, {ACCY_DYNAMIC})}).result()};
  }
  template <ElementType T>
  void copy(const In<T>& from, const Out<T>& to) const {
    site.at.create(Code::PlanCopy, {from.buffer, to.buffer}, {});
  }

  /// A scalar parameter takes one of the pipeline's, a C++ number or a Size.
  template <class... Parameters, class... Arguments>
  void launch(const Blocks& blocks, const KernelRef<Parameters...>& kernel, const Arguments&... arguments) const {
    dispatch(kernel.name, {blocks.x.in(site), blocks.y.in(site), blocks.z.in(site),
                           pass(static_cast<const Parameters*>(nullptr), arguments)...});
  }
  /// With enough blocks along x for so many threads.
  template <class... Parameters, class... Arguments>
  void launch_over(const Size& threads, const KernelRef<Parameters...>& kernel, const Arguments&... arguments) const {
    launch({divide_up(Size(Long(site, threads.in(site))), kernel.shape.x)}, kernel, arguments...);
  }
  template <class... Parameters, class... Arguments>
  void call(const PipelineRef<Parameters...>& pipeline, const Arguments&... arguments) const {
    dispatch(pipeline.name, {pass(static_cast<const Parameters*>(nullptr), arguments)...});
  }

  Site& site;

 private:
  void dispatch(std::string_view routine, Values arguments) const {
    site.at.create(Code::PlanDispatch, arguments, {}, {named("routine", site.at.string(routine))});
  }

  template <class T>
  static Value pass(const In<T>* /*parameter*/, const std::type_identity_t<In<T>>& argument) {
    return argument.buffer;
  }
  template <class T, class Argument>
  static Value pass(const Out<T>* /*parameter*/, const Argument& argument) {
    static_assert(std::is_same_v<Argument, Out<T>>, "an Out parameter takes an Out of its element type");
    return argument.buffer;
  }
  template <class T, class Argument>
  Value pass(const Val<T>* /*parameter*/, const Argument& argument) const {
    if constexpr (std::is_same_v<Argument, Val<T>>) {
      return argument.value;
    } else if constexpr (std::is_integral_v<T> && std::is_same_v<Argument, Size>) {
      return argument.in(site, dtype_of<T>);
    } else {
      static_assert(Literal<Argument, T>, "a scalar parameter takes a scalar of its type");
      const Op constant = read<T>(site, argument).value.op();
      const Value scalar =
          site.at.create(Code::PlanScalar, {}, {constant.result().type()}, constant.attributes()).result();
      constant.erase();
      return scalar;
    }
  }
};

namespace detail {

template <class... Parameters>
auto define_pipeline(Module module, std::string_view name, const std::function<void(Pipeline&, Parameters...)>& body,
                     List<std::string_view> names, const std::source_location& where) {
  define_routine<std::remove_cvref_t<Parameters>...>(module, Code::Pipeline, name, names, where,
                                                     [&](Site& site, const auto&... arguments) {
                                                       Pipeline pipeline(site);
                                                       body(pipeline, arguments...);
                                                     });
  return PipelineRef<std::remove_cvref_t<Parameters>...>{std::string(name)};
}

}  // namespace detail

/// Adds a pipeline to the module. `body` takes a Pipeline&, and then a Val, an In or an Out for each parameter. It may
/// define the kernels that it launches.
template <class Body>
auto define_pipeline(Module module, std::string_view name, const Body& body, List<std::string_view> names = {},
                     std::source_location where = std::source_location::current()) {
  return detail::define_pipeline(module, name, std::function(body), names, where);
}

}  // namespace accy::kernel
