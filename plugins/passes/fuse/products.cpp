// Turns dots into reductions for a target in vector form. A product of matrices is marked, so that accy-lower computes
// it in register tiles. What is decided here is what needs the whole program: the order of the result's dimensions,
// which operand is laid out beforehand, and whether the terms are shared among cores.
#include <accy/builder.hpp>
#include <algorithm>

#include "common/bodies.hpp"
#include "common/dimensions.hpp"
#include "common/features.hpp"
#include "common/rounding.hpp"
#include "dots.hpp"
#include "loops/reads.hpp"
#include "prepare.hpp"

namespace accy::fuse {
namespace {

using Shape = std::vector<int64_t>;

/// An operand that is this small stays in a core's own cache.
constexpr int64_t cached_bytes = 256 << 10;
/// The longest sum that accy-lower keeps accurate in two levels of blocks.
constexpr int64_t most_terms = 1 << 14;

constexpr std::string_view batch_names[] = {"lhs_batch_dims", "rhs_batch_dims"};
constexpr std::string_view contracting_names[] = {"lhs_contracting_dims", "rhs_contracting_dims"};

Value transpose(const Builder& builder, Value value, Ints permutation) {
  return builder.apply(Code::Transpose, {value}, {named("permutation", builder.integers(permutation))});
}

/// The last of these dimensions that is longer than 1. There must be one.
int64_t innermost(Ints dimensions, Ints shape) {
  return *std::find_if(dimensions.rbegin(), dimensions.rend(), [&](int64_t d) { return shape[d] > 1; });
}

/// One operand of a dot, and how it lies in memory behind its views.
struct Operand {
  Operand(Op dot, size_t side)
      : value(dot.operand(side)),
        batch(dot.integers(batch_names[side]).copy()),
        contracting(dot.integers(contracting_names[side]).copy()) {
    for (const int64_t d : counting(value.shape().size()))
      if (std::ranges::count(batch, d) + std::ranges::count(contracting, d) == 0) free.push_back(d);
    find_strides();
  }

  int64_t size(Ints dimensions) const { return product(pick(value.shape(), dimensions)); }

  /// How many elements lie side by side along the last of these dimensions.
  int64_t run(Ints dimensions) const {
    int64_t length = 1;
    for (auto d = dimensions.rbegin(); d != dimensions.rend(); ++d) {
      if (value.shape()[*d] > 1 && strides[*d] != length) break;
      length *= value.shape()[*d];
    }
    return length;
  }

  Value value, source;
  Shape batch, contracting, free;
  Shape strides;  // 0 where there is none

 private:
  void find_strides() {
    loops::Indices indices;
    loops::Point counters;
    for (const int64_t extent : value.shape()) counters.push_back(indices.axis(counters.size(), extent));
    loops::PointId point = indices.intern(counters);
    for (source = value; is_view(source.op()) || source.op().code() == Code::Convert; source = source.op().operand(0)) {
      const auto no_index = [](Value, loops::PointId, loops::Range) { return loops::Index(); };
      point = loops::reads_of(source.op(), point, indices, no_index).front().point;
    }
    const loops::Index position = indices.flatten(indices.point(point), source.shape());
    for (const loops::Index& counter : counters)
      strides.push_back(counter.is_constant() ? 0 : position.factor_of(counter.summands.front().atom));
  }
};

class Product {
 public:
  Product(Op dot, const Tuning& tuning)
      : dot_(dot),
        b_(dot),
        tuning_(tuning),
        sides_{Operand(dot, 0), Operand(dot, 1)},
        dtype_(dtype_of_sums(dot)),
        lanes_(tuning.vector_bytes / byte_size(dtype_)),
        terms_(sides_[0].size(sides_[0].contracting)) {}

  /// Returns the dots that are still to be prepared.
  std::vector<Op> prepare() && {
    if (!is_worthwhile()) {
      decompose(dot_);
      return {};
    }
    if (const int64_t parts = wanted_parts(); parts > 1) return split(parts);
    choose_order();
    along_terms_ = runs_along_terms();
    lay_out_operands();
    build();
    return {};
  }

 private:
  /// The right operand is the one that varies along the result's last dimension.
  Operand& left() { return sides_[1 - right_]; }
  Operand& right() { return sides_[right_]; }
  int64_t free_size(size_t side) const { return sides_[side].size(sides_[side].free); }
  int64_t rows() const { return free_size(1 - right_); }
  int64_t columns() const { return free_size(right_); }
  int64_t bytes_of(size_t side) const { return free_size(side) * terms_ * byte_size(dtype_); }

  /// A product of tiny matrices reuses too little, and so does one with a vector: it is an ordinary reduction. But not
  /// where that would go down the columns of a matrix that is too large for the cache.
  bool is_worthwhile() const {
    if (dtype_ == DType::I1 || terms_ <= short_reduction) return false;
    const size_t longer = free_size(1) >= free_size(0) ? 1 : 0;
    if (free_size(1 - longer) > 1) return free_size(longer) > loops::short_axis;
    return bytes_of(longer) > cached_bytes && sides_[longer].run(sides_[longer].free) >= 4 * lanes_;
  }

  /// Into how many parts to cut the terms: for accuracy, or because the results are too few to share among cores.
  int64_t wanted_parts() const {
    const int64_t results = dot_.result().type().size();
    const int64_t reuse = std::min(free_size(0), free_size(1));
    // With little reuse the time goes into reading, which is fastest in long contiguous runs.
    const auto [shortest, most_results] = reuse > 16 ? std::pair(1024, 1 << 18) : std::pair(256, 1 << 16);
    const int64_t for_cores = std::min({tuning_.busy_rows, most_results / results, terms_ / shortest});
    const bool is_long =
        static_cast<double>(results) * static_cast<double>(terms_) * std::max(1.0, 8.0 / static_cast<double>(reuse)) >
        16 * tuning_.tiny_work;
    return std::max(is_long && !dot_.find(is_part) ? for_cores : 1, divide_up(terms_, most_terms));
  }

  /// Makes parts of the outermost contracting dimension a batch, and adds up their products.
  std::vector<Op> split(int64_t wanted) {
    const Shape extents = pick(sides_[0].value.shape(), sides_[0].contracting);
    const size_t cut = std::ranges::find_if(extents, [](int64_t extent) { return extent > 1; }) - extents.begin();
    const int64_t extent = extents[cut];
    int64_t parts = std::min(wanted, extent);
    for (int64_t count = parts; count < wanted + std::min<int64_t>(wanted, 64) && extent % parts != 0; ++count)
      if (extent % count == 0) parts = count;
    const int64_t whole = extent / parts * parts;

    std::vector<Op> dots{dot_of_parts(cut, 0, whole, parts)};
    if (parts >= wanted) dots.front().set(is_part, b_.boolean(true));
    Value partial = dots.front().result();
    if (whole < extent) {
      dots.push_back(dot_of_parts(cut, whole, extent, 1));
      partial = b_.apply(Code::Concatenate, {partial, dots.back().result()}, {named("dimension", b_.integer(0))});
    }
    dot_.replace_with({b_.convert(sum(partial, {0}).result(), dot_.result().dtype())});
    return dots;
  }

  Op dot_of_parts(size_t cut, int64_t begin, int64_t end, int64_t parts) const {
    std::vector<Value> operands;
    std::vector<accy_named_attribute> attributes;
    for (size_t side = 0; side < 2; ++side) {
      const Operand& operand = sides_[side];
      const int64_t at = operand.contracting[cut];
      Shape shape = operand.value.shape().copy();
      Shape starts(shape.size());
      starts[at] = begin;
      shape[at] = end;
      const Value range = b_.slice(operand.value, starts, shape, Shape(shape.size(), 1));
      shape[at] = (end - begin) / parts;
      shape.insert(shape.begin() + at, parts);
      operands.push_back(b_.reshape(range, shape));
      const auto moved = [at](Shape dimensions) {
        for (int64_t& d : dimensions) d += d >= at ? 1 : 0;
        return dimensions;
      };
      attributes.push_back(named(batch_names[side], b_.integers(joined({at}, moved(operand.batch)))));
      attributes.push_back(named(contracting_names[side], b_.integers(moved(operand.contracting))));
    }
    return b_.create(Code::Dot, operands, {b_.tensor(dtype_, joined({parts}, dot_.result().shape()))}, attributes);
  }

  Op sum(Value terms, Ints dimensions) const {
    const Type element = b_.tensor(dtype_, {});
    return b_.infer(Code::Reduce, {terms, b_.constant(element, 0)}, 1, {named("dimensions", b_.integers(dimensions))},
                    {combining_body(b_, Code::Add, dtype_)});
  }

  /// The dimensions of the dot's result that are an operand's free ones.
  Shape places_of(size_t side) const {
    const size_t first = sides_[0].batch.size() + (side == 0 ? 0 : sides_[0].free.size());
    return counting(sides_[side].free.size(), first);
  }

  /// The last dimension fills the vectors, and so should be long. The others follow a neighbour, so that it can share
  /// the kernel.
  void choose_order() {
    right_ = free_size(1) < lanes_ && sides_[0].run(sides_[0].free) > free_size(1) ? 0 : 1;
    order_ = joined(counting(sides_[0].batch.size()), places_of(1 - right_), places_of(right_));
    follow_transpose();
    if (is_resident() && terms_ >= columns() && is_elementwise(left().source.op().code())) follow_producer();
  }

  /// That of the results, or of what is made of them element by element.
  void follow_transpose() {
    Op user = dot_;
    do {
      user = user.result().use_count() == 1 ? user.result().users().front() : Op();
    } while (is_elementwise(user.code()));
    if (user.code() != Code::Transpose) return;
    const Ints shape = dot_.result().shape();
    const Ints permutation = user.integers("permutation");
    const int64_t last = innermost(permutation, shape);
    if (last != innermost(order_, shape)) {
      if (free_size(0) == 1 || last != innermost(places_of(0), shape) || shape[last] < lanes_) return;
      const Operand& lhs = sides_[0];
      const int64_t stride = lhs.strides[innermost(lhs.free, lhs.value.shape())];
      if (std::max(lhs.run(lhs.free), shape[last]) < 3 * lanes_ || stride < 1 || stride > 2) return;
      right_ = 0;
    }
    order_ = permutation.copy();
  }

  /// Rows go in the order in which those of the left operand are computed.
  void follow_producer() {
    const Shape places = joined(counting(left().batch.size()), places_of(1 - right_));
    const Shape strides = pick(left().strides, joined(left().batch, left().free));
    Shape ranks = counting(places.size());
    std::ranges::sort(ranks, {}, [&](int64_t i) { return std::pair(-strides[i], i); });
    order_ = joined(pick(places, ranks), places_of(right_));
  }

  /// Whether vectors had better hold neighbouring terms than neighbouring columns. That costs a fold of the lanes for
  /// each result, but needs no transposition of the right operand, and wastes no lanes on few columns.
  bool runs_along_terms() {
    const auto is_contiguous = [&](const Operand& side) { return side.run(side.contracting) >= 4 * lanes_; };
    const int64_t steps = terms_ / lanes_;
    constexpr int64_t fold_steps = 5;
    constexpr int64_t transposition_steps = 8;
    const int64_t padded = round_up(columns(), lanes_);
    const bool transposes = is_contiguous(right()) && !is_invariant(right());
    if (!is_contiguous(left()) && !(transposes && rows() < columns())) return false;
    if (!is_contiguous(right()) && columns() > rows()) return false;
    const int64_t of_terms = rows() * columns() * (steps + fold_steps + steps / 16);
    return of_terms < (rows() + (transposes ? transposition_steps : 0)) * padded * steps;
  }

  bool is_invariant(const Operand& side) const {
    return dot_.parent().parent().code() == Code::While && side.source.block() != dot_.parent();
  }

  /// Whether a few rows at a time can afford to go through all of the right operand. Then they can share a kernel with
  /// what works on whole rows.
  bool is_resident() const {
    const int64_t narrow = std::min(columns(), terms_);
    return bytes_of(right_) <= cached_bytes || (narrow <= 256 && rows() >= 4 * narrow);
  }

  /// That of a tile. Few rows need more vectors, to have enough sums under way.
  int64_t panel_width() const {
    const int64_t usual = tuning_.vector_registers / 8;
    for (int64_t vectors = 4; vectors > usual; --vectors)
      if ((rows() + 1) * vectors < tuning_.vector_registers && columns() % (vectors * lanes_) == 0)
        return vectors * lanes_;
    return usual * lanes_;
  }

  /// A kernel packs the parts of the operands that it works on. Where it would do so too often, it is done before.
  void lay_out_operands() {
    if (along_terms_) {
      for (Operand& side : sides_)
        if (side.run(side.contracting) < 4 * lanes_) lay_out(side, 1);
      return keep_converted(rows() < columns() ? left() : right());
    }
    const bool is_contiguous = right().run(right().free) > 1;
    const bool is_reused = is_invariant(right()) || (is_resident() && rows() > 2 * lanes_);
    // In panels, a tile reads one stream from the second cache.
    const int64_t panel = panel_width();
    const bool wants_panels = columns() % panel == 0 && columns() > panel && bytes_of(right_) > 32 << 10;
    const bool repays_panels = is_invariant(right()) ? rows() > 1 : is_resident() && rows() >= 512;
    if (is_contiguous ? wants_panels && repays_panels
                      : is_reused || is_resident() || (right().contracting.size() > 1 && rows() >= columns())) {
      lay_out(right(), wants_panels ? panel : columns());
    } else if (is_reused) {
      keep_converted(right());
    }
  }

  /// An operand is stored in the type of the sums, unless accy-lower can multiply the operands' own in pairs. Each
  /// box packs those again, which the small boxes of a batch such as attention's cannot afford.
  Value to_store(const Operand& side) const {
    const auto fits_half = [&](const Operand& operand) { return is_half_of_a_pair(operand.value.dtype(), dtype_); };
    const bool pairs = (tuning_.features & feature_of_pairs(dtype_)) && std::ranges::all_of(sides_, fits_half) &&
                       !along_terms_ && side.size(side.batch) == 1 && rows() > 2 * lanes_ && terms_ % 2 == 0 &&
                       terms_ >= 2 * lanes_;
    return pairs ? side.value : b_.convert(side.value, dtype_);
  }

  void keep_converted(Operand& side) const {
    side.value = to_store(side);
    keep_source(side.value, dot_.parent());
  }

  /// Stores the operand as batch x panels x terms x `width`.
  void lay_out(Operand& side, int64_t width) const {
    const Shape order = joined(side.batch, side.free, side.contracting);
    const Value ordered = transpose(b_, to_store(side), order);
    const Value panels = b_.reshape(ordered, {side.size(side.batch) * side.size(side.free) / width, width, terms_});
    const Value stored = kept(transpose(b_, panels, {0, 2, 1}));
    side.value = b_.reshape(transpose(b_, stored, {0, 2, 1}), ordered.shape());
    side.batch = counting(side.batch.size());
    side.free = counting(side.free.size(), std::ssize(side.batch));
    side.contracting = counting(side.contracting.size(), std::ssize(side.batch) + std::ssize(side.free));
  }

  void build() {
    const Shape places = inverse(order_);
    const Shape summed = counting(sides_[0].contracting.size(), std::ssize(order_));
    const Shape shape = joined(pick(dot_.result().shape(), order_), pick(left().value.shape(), left().contracting));
    const auto spread = [&](size_t side) {
      const Operand& operand = sides_[side];
      const Shape from = joined(operand.batch, operand.free, operand.contracting);
      const Shape to = joined(pick(places, joined(counting(operand.batch.size()), places_of(side))), summed);
      Shape dimensions(from.size());
      for (size_t i = 0; i < from.size(); ++i) dimensions[from[i]] = to[i];
      return b_.broadcast(b_.convert(operand.value, dtype_), shape, dimensions);
    };
    const Op reduce = sum(b_.apply(Code::Mul, {spread(0), spread(1)}), summed);
    constexpr int64_t cached_results = 1 << 14;
    reduce.set(loops::marks::sums_products, b_.boolean(true));
    reduce.set(loops::marks::product, b_.integer(is_resident() ? std::max(columns(), cached_results) : 1));
    if (along_terms_) reduce.set(loops::marks::along_terms, b_.boolean(true));

    const Value result = b_.convert(reduce.result(), dot_.result().dtype());
    for (const Op user : dot_.result().users())
      if (user.code() == Code::Transpose && user.integers("permutation") == Ints(order_)) user.replace_with({result});
    dot_.replace_with({std::ranges::is_sorted(order_) ? result : transpose(b_, result, places)});
  }

  /// On a dot whose batch holds enough parts of another's terms.
  static constexpr std::string_view is_part = "is_part";

  Op dot_;
  Builder b_;
  const Tuning& tuning_;
  std::array<Operand, 2> sides_;
  DType dtype_;  // of the sums
  int64_t lanes_, terms_;
  size_t right_ = 1;
  Shape order_;  // of the dot's result dimensions, in the reduce
  bool along_terms_ = false;
};

}  // namespace

void prepare_products(Block block, const Tuning& tuning) {
  std::vector<Op> dots;
  for (const Op op : block)
    if (op.code() == Code::Dot) dots.push_back(op);
  for (size_t next = 0; next < dots.size(); ++next)
    std::ranges::copy(Product(dots[next], tuning).prepare(), std::back_inserter(dots));
}

}  // namespace accy::fuse
