// The buffers of an authored kernel, with plain and atomic access to their elements.
#pragma once

#include "values.hpp"

namespace accy::kernel {

enum class Order { Relaxed, Acquire, Release, AcquireRelease };
/// Who takes part in an atomic operation or a fence. `System` includes the host.
enum class Scope { Block, Device, System };

struct Ordering {
  std::vector<accy_named_attribute> attributes(Module module) const {
    constexpr std::string_view orders[] = {"relaxed", "acquire", "release", "acq_rel"};
    constexpr std::string_view scopes[] = {"block", "device", "system"};
    return {named("order", module.string(orders[static_cast<int>(order)])),
            named("scope", module.string(scopes[static_cast<int>(scope)]))};
  }

  Order order = Order::Relaxed;
  Scope scope = Scope::Device;
};

/// Any integer as an index, and the place in the source where it was given.
class Index {
 public:
  template <Readable V>
    requires std::is_integral_v<typename V::Number>
  Index(const V& index, std::source_location where = std::source_location::current())
      : where(where), site_(&index.site) {
    constexpr bool fits = sizeof(typename V::Number) < 4 || std::is_same_v<typename V::Number, int32_t>;
    value_ = cast<std::conditional_t<fits, int32_t, int64_t>>(index).value;
  }
  Index(int64_t index, std::source_location where = std::source_location::current()) : where(where), number_(index) {}

  Value in(Site& site) const {
    if (!site_) return read<int64_t>(site, number_).value;
    site_->check_is(site);
    return value_;
  }

  const std::source_location where;

 private:
  const Site* site_ = nullptr;
  Value value_;
  int64_t number_ = 0;
};

/// A buffer that the kernel reads.
template <ElementType T>
class In {
 public:
  In(Site& site, Value buffer) : site(site), buffer(buffer) {}

  Val<T> operator[](const Index& index) const {
    return {site,
            site.create(Code::Load, {buffer, index.in(site)}, {site.at.scalar(dtype_of<T>)}, index.where).result()};
  }
  /// The number of elements. A launch with a buffer whose size does not fit in an `I` is refused.
  template <class I = int32_t>
  Val<I> size() const {
    return {site, site.at.create(Code::BufferSize, {buffer}, {site.at.scalar(dtype_of<I>)}).result()};
  }

  Site& site;
  const Value buffer;
};

/// What `y[i]` gives: the element as it is now, or the place that `y[i] = ...` and the atomic operations write.
template <ElementType T>
class Element : public Val<T> {
 public:
  Element(const Val<T>& loaded, const std::source_location& where)
      : Val<T>(loaded), buffer_(loaded.value.op().operand(0)), index_(loaded.value.op().operand(1)), where_(where) {}
  Element(const Element&) = default;

  // NOLINTBEGIN(misc-unconventional-assign-operator): this still holds the old value, so it is not returned
  template <OperandOf<T> V>
  void operator=(const V& value) && {
    access(Code::Store, {read<T>(this->site, value).value}, {}, false);
  }
  void operator=(const Element& other) && { std::move(*this) = other.get(); }
  // NOLINTEND(misc-unconventional-assign-operator)

  // These return the element as it was.
#define ACCY_ATOMIC(name, kind)                                \
  template <OperandOf<T> V>                                    \
  Val<T> name(const V& value, Ordering ordering = {}) && {     \
    return update(kind, read<T>(this->site, value), ordering); \
  }
  ACCY_ATOMIC(atomic_add, "add")
  ACCY_ATOMIC(atomic_min, "min")
  ACCY_ATOMIC(atomic_max, "max")
  ACCY_ATOMIC(atomic_and, "and")
  ACCY_ATOMIC(atomic_or, "or")
  ACCY_ATOMIC(atomic_xor, "xor")
  ACCY_ATOMIC(atomic_exchange, "exchange")
#undef ACCY_ATOMIC
  template <OperandOf<T> A, OperandOf<T> B>
  Val<T> compare_exchange(const A& expected, const B& value, Ordering ordering = {}) && {
    Site& site = this->site;
    return {site, access(Code::CompareExchange, {read<T>(site, value).value}, ordering.attributes(site.at), true,
                         {read<T>(site, expected).value})};
  }
  Val<T> atomic_load(Ordering ordering = {}) && {
    return {this->site, access(Code::AtomicLoad, {}, ordering.attributes(this->site.at), true)};
  }
  template <OperandOf<T> V>
  void atomic_store(const V& value, Ordering ordering = {}) && {
    access(Code::AtomicStore, {read<T>(this->site, value).value}, ordering.attributes(this->site.at), false);
  }

 private:
  Val<T> update(std::string_view kind, const Val<T>& value, Ordering ordering) {
    auto attributes = ordering.attributes(this->site.at);
    attributes.push_back(named("kind", this->site.at.string(kind)));
    return {this->site, access(Code::Atomic, {value.value}, attributes, true)};
  }

  /// The load stays, since a copy of this may use it. It is dropped if nothing has by the kernel's end.
  Value access(Code code, std::vector<Value> operands, Attributes attributes, bool has_result, Values last = {}) {
    operands.insert(operands.end(), {buffer_, index_});
    operands.insert(operands.end(), last.begin(), last.end());
    const std::vector<Type> results(has_result, this->value.type());
    const Op op = this->site.create(code, operands, results, where_, attributes);
    return has_result ? op.result() : Value();
  }

  Value buffer_, index_;
  std::source_location where_;
};

/// A buffer that the kernel may write, and read.
template <ElementType T>
class Out : public In<T> {
 public:
  using In<T>::In;

  Element<T> operator[](const Index& index) const { return {In<T>::operator[](index), index.where}; }
};

}  // namespace accy::kernel
