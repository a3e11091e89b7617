// Converts a convolution into the dot of its input's windows with its kernel. Groups are the dot's batch.
#include <algorithm>

#include "common/rounding.hpp"
#include "constants.hpp"
#include "windows.hpp"

namespace accy::stablehlo {
namespace {

using Numbers = std::vector<int64_t>;

/// What each dimension of a tensor is for: its number if it is spatial, or one of these.
enum Role : int8_t { Batch = -1, Feature = -2, OutputFeature = -3, Group = -4 };
using Layout = Numbers;

/// The role of the kernel's phases along a spatial dimension.
constexpr int64_t phase_of(int64_t spatial) { return Group - 1 - spatial; }

int64_t position(const Layout& layout, int64_t role) { return std::ranges::find(layout, role) - layout.begin(); }

struct Layouts {
  Layout input;
  Layout kernel;
  Layout output;
};

/// Reads a list such as `[b, 0, 1, f]`. `outer` names the batch, or in a kernel the output features.
Layout read_layout(mlir_text::Scanner& text, std::string_view outer, Role outer_role, std::string_view feature) {
  const mlir_text::Scanner::Position start = text.position();
  Layout layout;
  text.list('[', ']', [&] {
    layout.push_back(text.accept(outer)     ? int64_t{outer_role}
                     : text.accept(feature) ? int64_t{Feature}
                                            : text.digits());
  });
  Layout complete = counting(std::max<size_t>(layout.size(), 2) - 2);
  complete.insert(complete.end(), {outer_role, Feature});
  if (!std::ranges::is_permutation(layout, complete))
    text.fail_at(start, concat("a layout must list ", outer, ", ", feature, " and the numbers from 0 on, once each"));
  return layout;
}

Layouts read_layouts(const Conversion& op) {
  Layouts layouts;
  op.read_attribute("dimension_numbers", [&](mlir_text::Scanner& text) {
    text.expect('<');
    layouts.input = read_layout(text, "b", Batch, "f");
    text.expect('x');
    layouts.kernel = read_layout(text, "o", OutputFeature, "i");
    text.expect("->");
    layouts.output = read_layout(text, "b", Batch, "f");
  });
  return layouts;
}

/// An attribute with `count` numbers, which may be absent.
Numbers numbers_or(const Conversion& op, std::string_view name, size_t count, int64_t otherwise) {
  const Attribute given = op.source.find(name);
  if (!given) return Numbers(count, otherwise);
  Numbers numbers =
      given.kind() == ACCY_ATTRIBUTE_INTEGERS ? given.integers().copy() : integer_elements(op, given, name);
  op.require(numbers.size() == count, name, " must have ", count, " numbers, not ", numbers.size());
  return numbers;
}

/// A tensor whose dimensions have roles.
struct Labelled {
  Value value;
  Layout layout;

  int64_t extent(int64_t role) const { return value.shape()[position(layout, role)]; }
};

class Convolution {
 public:
  Convolution(const Conversion& op, Ints padding) : op_(op), layouts_(read_layouts(op)) {
    const Labelled input{op.parts_of(0)[0], layouts_.input};
    const Labelled kernel{op.parts_of(1)[0], layouts_.kernel};
    const size_t rank = layouts_.input.size();
    op.require(input.value.shape().size() == rank && kernel.value.shape().size() == rank &&
                   layouts_.kernel.size() == rank && layouts_.output.size() == rank,
               input.value.type(), ", ", kernel.value.type(), " and the three layouts must have one rank");
    read_groups(input, kernel);
    read_window(kernel, padding);
    for (const int64_t role : layouts_.output) {
      shape_.push_back(role == Feature ? kernel.extent(OutputFeature)
                       : role == Batch ? input.extent(Batch) / (grouped_ == Batch ? groups_ : 1)
                                       : window_count(axes_[role], input.extent(role)));
    }
    // Each dimension with shorter phases doubles the number of products.
    constexpr int64_t most_doublings = 3;
    for (int64_t role = 0; role < std::ssize(axes_); ++role) {
      const bool may_skip = role < most_doublings || axes_[role].size % axes_[role].base_dilation == 0;
      phases_.push_back(may_skip ? skip_holes(axes_[role], input.extent(role)) : Phases{});
    }
  }

  Value operator()(Value input, Value kernel) const {
    const DType dtype = op_.declared().dtype();
    if (input.type().size() == 0 || kernel.type().size() == 0 || std::ranges::count(shape_, 0) > 0)
      return op_.constant(op_.tensor(dtype, shape_), 0);
    if (!reversed_.empty()) kernel = op_.apply(Code::Reverse, {kernel}, {named("dimensions", op_.integers(reversed_))});
    const Labelled weights = in_phases(split({kernel, layouts_.kernel}, OutputFeature));
    Layout summed;
    const Labelled windows = windows_of(split({input, layouts_.input}, grouped_), summed);
    return in_output_layout(multiply_phases(windows, summed, weights, 0));
  }

 private:
  /// Along a dilated input, each result meets only every `count`th weight, and its neighbours the others in turn.
  struct Phases {
    int64_t count = 1;
    int64_t skipped = 0;  // of the results that whole turns give, in front
    int64_t shorter = 0;  // phases that have one weight fewer than the others
  };

  /// Makes the axis slide over the input as it is, giving a turn of the phases at each place.
  static Phases skip_holes(WindowAxis& axis, int64_t extent) {
    const int64_t count = axis.base_dilation;
    const int64_t results = window_count(axis, extent);
    if (count == 1 || axis.stride != 1 || axis.window_dilation != 1 || results < count) return {};
    constexpr int64_t far = int64_t{1} << 60;  // the sums below could overflow, and the pad refuses such sizes
    if (std::max({count, results, axis.low}) > far || axis.low < -far) return {};
    const int64_t lead = count - 1 - axis.low;
    const int64_t skipped = (lead % count + count) % count;
    const int64_t turns = divide_up(skipped + results, count);
    const int64_t low = (skipped - lead) / count;
    const int64_t size = (axis.size - 1) / count + 1;
    const int64_t shorter = size * count - axis.size;
    axis = {.size = size, .low = low, .high = turns + size - 1 - extent - low};
    return {count, skipped, shorter};
  }

  Labelled in_phases(Labelled weights) const {
    for (int64_t role = 0; role < std::ssize(phases_); ++role) {
      if (phases_[role].count == 1) continue;
      const int64_t at = position(weights.layout, role);
      weights.value = with_zeros(weights.value, at, 0, phases_[role].shorter);
      Numbers shape = weights.value.shape().copy();
      shape[at] /= phases_[role].count;
      shape.insert(shape.begin() + at + 1, phases_[role].count);
      weights.layout.insert(weights.layout.begin() + at + 1, phase_of(role));
      // A later result meets earlier weights.
      weights.value =
          op_.apply(Code::Reverse, {op_.reshape(weights.value, shape)}, {named("dimensions", op_.integers({at + 1}))});
    }
    return weights;
  }

  Value with_zeros(Value value, int64_t dimension, int64_t before, int64_t after) const {
    if (before == 0 && after == 0) return value;
    const Numbers none(value.shape().size());
    Numbers low = none;
    Numbers high = none;
    low[dimension] = before;
    high[dimension] = after;
    return op_.apply(
        Code::Pad, {value, op_.constant(op_.tensor(value.dtype(), {}), 0)},
        {named("low", op_.integers(low)), named("high", op_.integers(high)), named("interior", op_.integers(none))});
  }

  Labelled part_of(Labelled tensor, int64_t dimension, int64_t begin, int64_t end) const {
    Numbers starts(tensor.value.shape().size());
    Numbers limits = tensor.value.shape().copy();
    starts[dimension] = begin;
    limits[dimension] = end;
    tensor.value = op_.slice(tensor.value, starts, limits, Numbers(starts.size(), 1));
    return tensor;
  }

  /// The shorter phases get a product of their own, since a weight of 0 would turn an infinite input into NaN.
  Labelled multiply_phases(const Labelled& windows, const Layout& summed, const Labelled& weights, int64_t role) const {
    while (role < std::ssize(phases_) && phases_[role].shorter == 0) ++role;
    if (role == std::ssize(phases_)) return multiply(windows, summed, weights, op_.declared().dtype());
    const Phases& phases = phases_[role];
    const int64_t phase = position(weights.layout, phase_of(role));
    Labelled all = multiply_phases(windows, summed, part_of(weights, phase, phases.shorter, phases.count), role + 1);
    const int64_t at = position(all.layout, phase_of(role));
    const int64_t size = axes_[role].size - 1;
    if (size == 0) return {with_zeros(all.value, at, phases.shorter, 0), all.layout};
    const Labelled shorter = multiply_phases(
        part_of(windows, std::ssize(windows.layout) + position(summed, role), 0, size), summed,
        part_of(part_of(weights, phase, 0, phases.shorter), position(weights.layout, role), 0, size), role + 1);
    all.value = op_.apply(Code::Concatenate, {shorter.value, all.value}, {named("dimension", op_.integer(at))});
    return all;
  }

  void read_groups(const Labelled& input, const Labelled& kernel) {
    const int64_t of_features = op_.source.integer("feature_group_count");
    const int64_t of_batch = op_.source.integer("batch_group_count");
    op_.require(std::min(of_features, of_batch) == 1, "one of the group counts must be 1 and the other positive, not ",
                of_features, " and ", of_batch);
    groups_ = of_features * of_batch;
    grouped_ = of_batch > 1 ? Batch : Feature;
    op_.require(input.extent(grouped_) % groups_ == 0 && kernel.extent(OutputFeature) % groups_ == 0,
                input.value.type(), " and ", kernel.value.type(), " do not divide into ", groups_, " groups");
    op_.require(input.extent(Feature) / of_features == kernel.extent(Feature), "a group of ", input.value.type(),
                " has ", input.extent(Feature) / of_features, " features, but ", kernel.value.type(), " takes ",
                kernel.extent(Feature));
  }

  void read_window(const Labelled& kernel, Ints padding) {
    const size_t count = kernel.layout.size() - 2;
    const auto positive = [&](std::string_view name) {
      Numbers numbers = numbers_or(op_, name, count, 1);
      op_.require(std::ranges::all_of(numbers, [](int64_t n) { return n > 0; }), name, " must be positive, not ",
                  Ints(numbers));
      return numbers;
    };
    const Numbers strides = positive("window_strides");
    const Numbers base = positive("lhs_dilation");
    const Numbers window = positive("rhs_dilation");
    const Numbers reversal = numbers_or(op_, "window_reversal", count, 0);
    op_.require(padding.empty() || padding.size() == 2 * count, "padding must have ", count, " pairs");
    for (size_t i = 0; i < count; ++i) {
      const auto role = static_cast<int64_t>(i);
      axes_.push_back({kernel.extent(role), strides[i], base[i], window[i], padding.empty() ? 0 : padding[2 * i],
                       padding.empty() ? 0 : padding[2 * i + 1]});
      if (reversal[i] != 0) reversed_.push_back(position(kernel.layout, role));
    }
  }

  /// Divides a dimension into groups, if there are several.
  Labelled split(Labelled tensor, int64_t role) const {
    if (groups_ == 1) return tensor;
    const int64_t at = position(tensor.layout, role);
    Numbers shape = tensor.value.shape().copy();
    shape[at] /= groups_;
    shape.insert(shape.begin() + at, groups_);
    tensor.layout.insert(tensor.layout.begin() + at, Group);
    return {op_.reshape(tensor.value, shape), tensor.layout};
  }

  /// The places that the layout lists, then the window's dimensions that `summed` does. Both keep the input's order.
  Labelled windows_of(const Labelled& input, Layout& summed) const {
    std::vector<WindowAxis> axes;
    Layout places;
    Numbers shape;
    Numbers window_shape;
    for (const int64_t role : input.layout) {
      const WindowAxis axis = role >= 0 ? axes_[role] : WindowAxis{.size = role == Feature ? input.extent(role) : 1};
      axes.push_back(axis);
      if (role != Feature) {
        places.push_back(role);
        shape.push_back(window_count(axis, input.extent(role)));
      }
      if (role >= 0 || role == Feature) {
        summed.push_back(role);
        window_shape.push_back(axis.size);
      }
    }
    shape.insert(shape.end(), window_shape.begin(), window_shape.end());
    const Value zero = op_.constant(op_.tensor(input.value.dtype(), {}), 0);
    return {op_.reshape(window_view(op_, input.value, zero, axes), shape), places};
  }

  Labelled multiply(const Labelled& windows, const Layout& summed, const Labelled& weights, DType dtype) const {
    Numbers left_batch;
    Numbers right_batch;
    Layout layout = windows.layout;
    if (groups_ > 1) {
      left_batch.push_back(position(windows.layout, Group));
      right_batch.push_back(position(weights.layout, Group));
      std::erase(layout, Group);
      layout.insert(layout.begin(), Group);
    }
    Numbers shape;
    for (const int64_t role : layout) shape.push_back(windows.extent(role));
    for (const int64_t role : weights.layout) {
      if (role != OutputFeature && role >= Group) continue;
      layout.push_back(role == OutputFeature ? int64_t{Feature} : role);
      shape.push_back(weights.extent(role));
    }
    Numbers right_summed;
    for (const int64_t role : summed) right_summed.push_back(position(weights.layout, role));
    const Op dot = op_.create(
        Code::Dot, {windows.value, weights.value}, {op_.tensor(dtype, shape)},
        {named("lhs_batch_dims", op_.integers(left_batch)), named("rhs_batch_dims", op_.integers(right_batch)),
         named("lhs_contracting_dims", op_.integers(counting(summed.size(), windows.layout.size()))),
         named("rhs_contracting_dims", op_.integers(right_summed))});
    return {dot.result(), layout};
  }

  Value in_output_layout(const Labelled& product) const {
    Numbers permutation;
    Numbers whole = shape_;
    Numbers starts(shape_.size());
    Numbers limits = shape_;
    for (const int64_t role : layouts_.output) {
      if (role == Feature && groups_ > 1) permutation.push_back(position(product.layout, Group));
      permutation.push_back(position(product.layout, role));
      if (role < 0 || phases_[role].count == 1) continue;
      permutation.push_back(position(product.layout, phase_of(role)));
      const int64_t at = position(layouts_.output, role);
      whole[at] = product.extent(role) * phases_[role].count;
      starts[at] = phases_[role].skipped;
      limits[at] += starts[at];
    }
    const Value ordered =
        op_.apply(Code::Transpose, {product.value}, {named("permutation", op_.integers(permutation))});
    return op_.slice(op_.reshape(ordered, whole), starts, limits, Numbers(shape_.size(), 1));
  }

  const Conversion& op_;
  Layouts layouts_;
  int64_t groups_ = 1;
  Role grouped_ = Feature;        // the dimension of the input that groups divide
  std::vector<WindowAxis> axes_;  // by spatial dimension
  std::vector<Phases> phases_;    // likewise
  Numbers reversed_;              // of the kernel's dimensions
  Numbers shape_;                 // of the result
};

void convolution(Conversion& op) {
  const Attribute padding = op.source.find("padding");
  give_product(op, Convolution(op, padding ? integer_elements(op, padding, "padding") : Numbers()));
}

void dynamic_conv(Conversion& op) {
  give_product(op, Convolution(op, constant_integers(op, op.parts_of(2)[0], "the padding")));
}

/// One entry of `window = {stride = [..], pad = [[..], ..], ...}`.
void read_window_entry(Reader& reader, mlir_text::OpState& op) {
  static constexpr Clause clauses[] = {{"stride", "window_strides"},
                                       {"lhs_dilate", "lhs_dilation"},
                                       {"rhs_dilate", "rhs_dilation"},
                                       {"reverse", "window_reversal"},
                                       {"pad", "padding"}};
  const std::string_view name = reader.word("stride, pad, lhs_dilate, rhs_dilate or reverse");
  const Clause* clause = std::ranges::find(clauses, name, &Clause::pretty);
  if (clause == std::end(clauses)) reader.fail_at(name.data(), concat(op.name, ": unexpected '", name, "'"));
  reader.expect('=');
  Numbers numbers;
  reader.list('[', ']', [&] {
    if (name != "pad")
      return numbers.push_back(name == "reverse" ? static_cast<int64_t>(reader.element(DType::I1)) : reader.integer());
    reader.expect('[');
    numbers.push_back(reader.integer());
    reader.expect(',');
    numbers.push_back(reader.integer());
    reader.expect(']');
  });
  const Module module = reader.module();
  op.attributes.push_back(
      named(clause->attribute, module.elements(module.tensor(DType::I64, {std::ssize(numbers)}), numbers.data())));
}

/// `(operands) dim_numbers = [..]x[..]->[..], window = {...}`.
void convolution_form(Reader& reader, mlir_text::OpState& op) {
  reader.list('(', ')', [&] { op.operands.push_back(reader.operand()); });
  reader.expect("dim_numbers");
  reader.expect('=');
  const Reader::Position start = reader.position();
  reader.skip_brackets();
  reader.expect('x');
  reader.skip_brackets();
  reader.expect("->");
  reader.skip_brackets();
  op.attributes.push_back(
      named("dimension_numbers", form::opaque(reader, concat("#stablehlo.conv<", reader.text_since(start), '>'))));
  reader.expect(',');
  reader.expect("window");
  reader.expect('=');
  reader.list('{', '}', [&] { read_window_entry(reader, op); });
  form::finish(reader, op);
}

constexpr Operation operations[] = {
    {"stablehlo.convolution", 2, convolution, convolution_form},
    {"stablehlo.dynamic_conv", 3, dynamic_conv, convolution_form},
};

}  // namespace

List<Operation> convolution_operations() { return operations; }

}  // namespace accy::stablehlo
