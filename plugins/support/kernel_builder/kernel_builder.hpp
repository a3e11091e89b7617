// Builds a kernel from code that reads like the kernel: `k.store(k.load(x, i, 8) * 2 + 1, y, i)`.
//
// Operations without effects are folded where that is exact, made once, and put outside every loop
// that they do not depend on. They never leave a kernel.if. Scalars are splat to meet vectors, and
// numbers take the element type of the value that they meet.
#pragma once

#include <accy/ir.hpp>
#include <memory>
#include <optional>

namespace accy {

class KernelBuilder;

/// A scalar or a vector in the kernel that is being built.
struct Term {
  KernelBuilder* builder = nullptr;
  Value value;

  explicit operator bool() const { return builder != nullptr; }
  DType dtype() const { return value.dtype(); }
  int64_t lanes() const { return value.type().size(); }
  /// Its bits, if it is a constant that is the same in every lane.
  std::optional<uint64_t> constant_bits() const;
};

using Terms = std::vector<Term>;

/// A Term, or a number that takes its type from the other operands.
struct Operand {
  Operand(Term term) : term(term) {}
  Operand(double number) : real(number), integer(0), is_real(true) {}
  template <class T>
    requires std::is_integral_v<T>
  Operand(T number) : real(static_cast<double>(number)), integer(static_cast<int64_t>(number)) {}

  Term term;
  double real = 0;
  int64_t integer = 0;
  bool is_real = false;
};

/// How a load or a store reaches memory: the operands and attributes of kernel.load.
struct Access {
  Term mask = {};
  int64_t stride = 1;
  int64_t aligned = 1;
  bool streaming = false;
  /// For a load from memory that the kernel never writes, at an index that is valid even if an
  /// enclosing loop does not run: it is then shared and hoisted like arithmetic.
  bool invariant = false;
};

/// The attributes `order` and `scope` of an atomic operation or a fence.
struct MemoryOrder {
  static MemoryOrder of(Op op) { return {op.attribute("order").text(), op.attribute("scope").text()}; }

  std::string_view order = "relaxed";
  std::string_view scope = "device";
};

class KernelBuilder {
 public:
  /// Builds into `body`, the empty block of a kernel.func, which may still be detached.
  explicit KernelBuilder(Block body);
  KernelBuilder(const KernelBuilder&) = delete;
  KernelBuilder& operator=(const KernelBuilder&) = delete;
  ~KernelBuilder();

  Module module() const;
  Term argument(size_t index);
  /// The location of the operations that are made from now on.
  void locate(accy_location location);
  /// That of an operation, with its `source`.
  void locate(Op op);
  /// Ends the body, and erases the operations without effects whose results nothing uses.
  void finish();

  Term constant(Attribute elements);
  Term bits(DType dtype, uint64_t bits, int64_t lanes = 1);
  Term number(DType dtype, Operand number, int64_t lanes = 1);
  /// The integers 0, step, 2 * step, ...
  Term ramp(DType dtype, int64_t lanes, int64_t step = 1);

  /// Any elementwise operation but convert and bitcast.
  Term apply(Code code, List<Operand> operands);
  Term convert(Term value, DType dtype);
  Term bitcast(Term value, DType dtype);
  /// kernel.scale or kernel.multiply_pairs. The result has the last operand's element type.
  Term lanewise(Code code, List<Term> operands);

  /// One lane, or a vector of that length, gives the value itself.
  Term splat(Term value, int64_t lanes);
  Term pack(List<Term> parts);
  /// Always a kernel.pack, as a store in thread form needs, even of equal or constant scalars.
  Term pack_verbatim(List<Term> parts);
  Term extract(Term vector, int64_t lane);
  /// One listed lane gives a scalar. The operands may be scalars, or differ in length.
  Term shuffle(Term a, Term b, Ints lanes);
  Term slice(Term vector, int64_t first_lane, int64_t lanes);
  /// A scalar gives itself.
  Term any(Term mask);

  Term block_index(DType dtype);
  Term block_count(DType dtype);
  Term thread_index(DType dtype);
  Term alloc(DType dtype, int64_t size);
  Term load(Term buffer, Term index, int64_t lanes, const Access& access = {});
  void store(Term value, Term buffer, Term index, const Access& access = {});
  void prefetch(Term buffer, Term index);
  void barrier();
  Term exchange(Term scalar, int64_t mask);
  Term read_lane(Term scalar, Term lane);
  Term ballot(Term condition);
  /// `type` names the element type of the factors.
  Terms multiply_accumulate(std::string_view type, List<Term> operands);

  /// These three return the element as it was. An integer may stand for the bits of a float element.
  Term atomic(std::string_view kind, Term value, Term buffer, Term index, MemoryOrder order = {});
  Term compare_exchange(Term value, Term buffer, Term index, Term expected, MemoryOrder order = {});
  /// The result has the buffer's element type, unless `dtype` is given.
  Term atomic_load(Term buffer, Term index, MemoryOrder order = {}, std::optional<DType> dtype = {});
  void atomic_store(Term value, Term buffer, Term index, MemoryOrder order = {});
  void fence(MemoryOrder order);
  void pause();

  /// Any operation of a plain kernel that has no regions, again, on these operands.
  Terms remake(Op op, List<Term> operands);

  /// A loop whose constant bounds allow one trip or none is not built, only its body. What `body`
  /// returns is splat to the lanes of the initial values.
  Terms loop(Term begin, Term end, Term step, const Terms& initial, Callback<Terms(Term, const Terms&)> body,
             bool overlapping = false);
  void loop(Term begin, Term end, Term step, Callback<void(Term)> body);
  /// Runs `body` once, and again while the first term that it returns is true. The others are carried.
  Terms repeat(const Terms& initial, Callback<Terms(const Terms&)> body);
  /// With a constant condition only one side is built.
  Terms branch(Term condition, Callback<Terms()> then, Callback<Terms()> otherwise);
  void when(Term condition, Callback<void()> then);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// At least one operand is a Term.
Term apply(Code code, List<Operand> operands);

inline Term operator+(Operand a, Operand b) { return apply(Code::Add, {a, b}); }
inline Term operator-(Operand a, Operand b) { return apply(Code::Sub, {a, b}); }
inline Term operator*(Operand a, Operand b) { return apply(Code::Mul, {a, b}); }
inline Term operator/(Operand a, Operand b) { return apply(Code::Div, {a, b}); }
inline Term operator%(Operand a, Operand b) { return apply(Code::Rem, {a, b}); }
inline Term operator&(Operand a, Operand b) { return apply(Code::And, {a, b}); }
inline Term operator|(Operand a, Operand b) { return apply(Code::Or, {a, b}); }
inline Term operator^(Operand a, Operand b) { return apply(Code::Xor, {a, b}); }
inline Term operator<<(Term a, Operand b) { return apply(Code::Shl, {a, b}); }
/// Arithmetic on signed integers, as in C++.
inline Term operator>>(Term a, Operand b) { return apply(is_signed(a.dtype()) ? Code::Sar : Code::Shr, {a, b}); }
inline Term operator<(Operand a, Operand b) { return apply(Code::Lt, {a, b}); }
inline Term operator<=(Operand a, Operand b) { return apply(Code::Le, {a, b}); }
inline Term operator>(Operand a, Operand b) { return b < a; }
inline Term operator>=(Operand a, Operand b) { return b <= a; }
inline Term operator-(Term a) { return apply(Code::Neg, {a}); }
inline Term operator~(Term a) { return apply(Code::Not, {a}); }
inline Term equal(Operand a, Operand b) { return apply(Code::Eq, {a, b}); }
inline Term unequal(Operand a, Operand b) { return apply(Code::Ne, {a, b}); }
inline Term minimum(Operand a, Operand b) { return apply(Code::Min, {a, b}); }
inline Term maximum(Operand a, Operand b) { return apply(Code::Max, {a, b}); }
inline Term fma(Operand a, Operand b, Operand c) { return apply(Code::Fma, {a, b, c}); }
/// At least one of the alternatives is a Term.
inline Term select(Term condition, Operand a, Operand b) { return apply(Code::Select, {condition, a, b}); }
inline Term convert(Term value, DType dtype) { return value.builder->convert(value, dtype); }
inline Term bitcast(Term value, DType dtype) { return value.builder->bitcast(value, dtype); }

}  // namespace accy
