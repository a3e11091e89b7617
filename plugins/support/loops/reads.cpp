// The index semantics of each tensor operation.
#include "reads.hpp"

#include <algorithm>

#include "describe/describe.hpp"

namespace accy::loops {
namespace {

bool contains(Ints list, size_t item) { return std::ranges::find(list, static_cast<int64_t>(item)) != list.end(); }

/// The geometry that gather, scatter and the dynamic slices share: windows of an operand, at run-time starts.
/// The "windowed" tensor is the one that holds the windows' elements.
class Windows {
 public:
  explicit Windows(Op op) : op_(op), operand_shape_(op.operand(0).shape()), sizes_(operand_shape_.size(), 1) {
    const size_t count = op.results().size();
    const bool writes = op.code() == Code::Scatter || op.code() == Code::DynamicUpdateSlice;
    is_indexed_ = op.code() == Code::Gather || op.code() == Code::Scatter;
    windowed_shape_ = (writes ? op.operand(is_indexed_ ? count + 1 : 1) : op.result()).shape();
    starts_ = op.operands().subspan(is_indexed_ || !writes ? count : 2);
    for (size_t d = 0, next = 0; d < windowed_shape_.size(); ++d) {
      if (is_indexed_ && !contains(op.integers("window_dims"), d)) {
        batch_dimensions_.push_back(d);
        continue;
      }
      while (is_indexed_ &&
             (contains(op.integers("collapsed_dims"), next) || contains(op.integers("operand_batch_dims"), next)))
        ++next;
      sizes_[next] = windowed_shape_[d];
      window_dimensions_.emplace_back(d, next++);
    }
  }

  Ints windowed_shape() const { return windowed_shape_; }
  Ints sizes() const { return sizes_; }

  /// The operand's point for a point of the windowed tensor. A scatter adds the conditions under which it is kept.
  Point operand_point(const Point& windowed, Indices& indices, IndexReader read_index,
                      std::vector<Condition>& conditions) const {
    Point point = origin(windowed, indices, read_index);
    for (size_t d = 0; d < point.size(); ++d) require_inside(point[d], d, conditions);
    for (const auto& [from, to] : window_dimensions_) point[to] = point[to] + windowed[from];
    return point;
  }

  /// The reverse, for lone windows, with the conditions under which the window covers the point.
  Point windowed_point(const Point& point, Indices& indices, IndexReader read_index,
                       std::vector<Condition>& conditions) const {
    Point windowed(windowed_shape_.size());
    for (const auto& [from, to] : shared_batches()) windowed[from] = point[to];
    Point offsets = origin(windowed, indices, read_index);
    for (size_t d = 0; d < point.size(); ++d) {
      if (sizes_[d] > 1) require_inside(offsets[d], d, conditions);
      offsets[d] = point[d] - offsets[d];
      require_below(offsets[d], sizes_[d], conditions);
    }
    for (const auto& [from, to] : window_dimensions_) windowed[from] = offsets[to];
    return windowed;
  }

  bool are_lone() const {
    int64_t windows = 1;
    for (const size_t d : batch_dimensions_) windows *= windowed_shape_[d];
    for (const auto& [from, to] : shared_batches()) windows /= windowed_shape_[from];
    return windows == 1;
  }

  /// Dimensions of the windowed tensor along which writes may collide, in the order in which they must be made.
  std::vector<size_t> colliding_dimensions() const {
    if (are_lone() || op_.integer_or("unique", 0)) return {};
    std::vector<size_t> colliding = batch_dimensions_;
    for (const auto& [from, to] : shared_batches()) std::erase(colliding, from);
    for (const auto& [from, to] : window_dimensions_)
      if (contains(op_.integers("index_map"), to) && sizes_[to] < operand_shape_[to]) colliding.push_back(from);
    return colliding;
  }

  static void require_below(const Index& index, int64_t extent, std::vector<Condition>& conditions) {
    conditions.push_back({index, extent == 1});
    if (extent != 1) conditions.push_back({Index(extent - 1) - index});
  }

 private:
  /// A dimension of the windowed tensor, and one of the operand.
  using DimensionPair = std::pair<size_t, size_t>;

  std::vector<DimensionPair> shared_batches() const {
    std::vector<DimensionPair> pairs;
    if (!is_indexed_) return pairs;
    const Ints of_indices = op_.integers("index_batch_dims");
    for (size_t i = 0; i < of_indices.size(); ++i) {
      const int64_t place = of_indices[i] - (of_indices[i] > op_.integer("index_vector_dim") ? 1 : 0);
      pairs.emplace_back(batch_dimensions_[place], op_.integers("operand_batch_dims")[i]);
    }
    return pairs;
  }

  /// Where the window starts. A scatter's start is clamped to one step outside, at either end, so that it stays
  /// invalid.
  Point origin(const Point& windowed, Indices& indices, IndexReader read_index) const {
    const int64_t slack = op_.code() == Code::Scatter ? 1 : 0;
    const auto valid = [&](size_t d) { return Range{-slack, operand_shape_[d] - sizes_[d] + slack}; };
    Point point(operand_shape_.size());
    if (!is_indexed_) {
      for (size_t d = 0; d < point.size(); ++d) point[d] = read_index(starts_[d], indices.intern({}), valid(d));
      return point;
    }
    for (const auto& [from, to] : shared_batches()) point[to] = windowed[from];
    const Ints index_map = op_.integers("index_map");
    for (size_t i = 0; i < index_map.size(); ++i) {
      Point at;
      for (const size_t d : batch_dimensions_) at.push_back(windowed[d]);
      if (at.size() < starts_[0].shape().size())
        at.insert(at.begin() + op_.integer("index_vector_dim"), static_cast<int64_t>(i));
      point[index_map[i]] = read_index(starts_[0], indices.intern(at), valid(index_map[i]));
    }
    return point;
  }

  void require_inside(const Index& start, size_t d, std::vector<Condition>& conditions) const {
    if (op_.code() == Code::Scatter) require_below(start, operand_shape_[d] - sizes_[d] + 1, conditions);
  }

  Op op_;
  bool is_indexed_;
  Ints operand_shape_, windowed_shape_;
  Values starts_;
  std::vector<int64_t> sizes_;  // of a window, along each dimension of the operand
  std::vector<size_t> batch_dimensions_;
  std::vector<DimensionPair> window_dimensions_;
};

/// Drops the conditions that always hold. False if one never does.
bool settle(std::vector<Condition>& conditions, const Indices& indices) {
  bool possible = true;
  std::erase_if(conditions, [&](const Condition& condition) {
    const Range range = indices.range(condition.index);
    if (range.high < 0 || (condition.is_zero && range.low > 0)) possible = false;
    return range.low >= 0 && (!condition.is_zero || range.high == 0);
  });
  return possible;
}

class ReadList {
 public:
  explicit ReadList(Indices& indices) : indices_(indices) {}

  /// Returns whether the read always counts.
  bool add(Value value, Point point, std::vector<Condition> conditions = {}) {
    if (!settle(conditions, indices_)) return false;
    const Ints shape = value.shape();
    for (size_t d = 0; d < shape.size(); ++d)
      if (shape[d] == 1) point[d] = 0;
    reads.push_back({value, indices_.intern(std::move(point)), std::move(conditions)});
    return reads.back().conditions.empty();
  }

  std::vector<Read> reads;

 private:
  Indices& indices_;
};

Point mapped_point(Op op, size_t operand, const Point& point) {
  const std::vector<int64_t> map = index_map(op, operand);
  Point mapped;
  for (size_t row = 0; row < map.size(); row += point.size() + 1) {
    Index index(map[row + point.size()]);
    for (size_t d = 0; d < point.size(); ++d) index = index + point[d] * map[row + d];
    mapped.push_back(std::move(index));
  }
  return mapped;
}

bool is_tiled(Op op) { return op.find(marks::tiled) && op.result().type().rank() == 6; }

Point interleave(const Domain& domain, const Point& kept, const Point& serial) {
  Point point(kept.size() + serial.size());
  for (size_t i = 0; i < kept.size(); ++i) point[domain.kept_dimensions[i]] = kept[i];
  for (size_t i = 0; i < serial.size(); ++i) point[domain.serial_dimensions[i]] = serial[i];
  return point;
}

void read_concatenate(Op op, Point point, ReadList& list) {
  const int64_t dimension = op.integer("dimension");
  for (const Value part : op.operands().first(op.operands().size() - 1)) {
    const int64_t extent = part.shape()[dimension];
    // Earlier parts come first, so only the upper end needs a test.
    if (list.add(part, point, {{Index(extent - 1) - point[dimension]}})) return;
    point[dimension].offset -= extent;
  }
  list.add(op.operands().back(), point);
}

void read_pad(Op op, const Point& point, Indices& indices, ReadList& list) {
  const Ints shape = op.operand(0).shape();
  Point inside;
  std::vector<Condition> conditions;
  for (size_t d = 0; d < shape.size(); ++d) {
    const int64_t step = shape[d] > 1 ? op.integers("interior")[d] + 1 : 1;
    const auto [index, gap] = indices.divide(point[d] - op.integers("low")[d], step);
    conditions.push_back({gap, true});
    Windows::require_below(index, shape[d], conditions);
    inside.push_back(index);
  }
  if (!list.add(op.operand(0), inside, conditions)) list.add(op.operand(1), {});
}

void read_short_reduce(Op op, const Point& point, Indices& indices, ReadList& list) {
  const size_t count = op.results().size();
  for (const Value initial : op.operands().subspan(count)) list.add(initial, {});
  const Domain terms = Domain::of_terms(op);
  for (int64_t term = 0; term < product(terms.serial); ++term) {
    const Point at = interleave(terms, point, indices.unflatten(term, terms.serial));
    for (const Value input : op.operands().first(count)) list.add(input, at);
  }
}

}  // namespace

std::vector<int64_t> planning_shape(Value value) {
  constexpr int64_t stand_in = 3;
  std::vector<int64_t> shape = value.shape().copy();
  std::ranges::replace(shape, int64_t{ACCY_DYNAMIC}, stand_in);
  return shape;
}

std::vector<Read> reads_of(Op op, PointId point_id, Indices& indices, IndexReader read_index) {
  ReadList list(indices);
  if (is_elementwise(op.code())) {
    for (const Value operand : op.operands()) list.reads.push_back({operand, point_id});
    return std::move(list.reads);
  }
  const Point& point = indices.point(point_id);
  const size_t count = op.results().size();
  std::vector<Condition> conditions;
  switch (op.code()) {
    case Code::Reshape:
      list.add(op.operand(0), indices.unflatten(indices.flatten(point, op.result().shape()), op.operand(0).shape()));
      break;
    case Code::Concatenate: read_concatenate(op, point, list); break;
    case Code::Pad: read_pad(op, point, indices, list); break;
    case Code::Reduce: read_short_reduce(op, point, indices, list); break;
    case Code::Gather:
    case Code::DynamicSlice:
      list.add(op.operand(0), Windows(op).operand_point(point, indices, read_index, conditions));
      break;
    case Code::DynamicUpdateSlice: {
      const Point inside = Windows(op).windowed_point(point, indices, read_index, conditions);
      if (!list.add(op.operand(1), inside, conditions)) list.add(op.operand(0), point);
      break;
    }
    case Code::Scatter: {
      for (const Value input : op.operands().first(count)) list.add(input, point);
      const Point inside = Windows(op).windowed_point(point, indices, read_index, conditions);
      for (const Value update : op.operands().last(count)) list.add(update, inside, conditions);
      break;
    }
    default:
      for (size_t i = 0; i < op.operands().size(); ++i) list.add(op.operand(i), mapped_point(op, i, point));
  }
  return std::move(list.reads);
}

std::array<int64_t, 2> tile_of(Op root) {
  if (!is_tiled(root)) return {1, 1};
  return {root.result().shape()[3], root.result().shape()[5]};
}

int64_t contiguous_parts(Op root) {
  const std::vector<int64_t> shape = planning_shape(root.result());
  return is_tiled(root) ? shape[0] * shape[1] : product(shape);
}

Domain::Kind Domain::kind_of(Op op) {
  if (op.code() == Code::Reduce && op.operand(0).type().size() > short_reduction * op.result().type().size())
    return Kind::Reduce;
  return op.find(marks::in_place) ? Kind::Update : Kind::Map;
}

Domain::Domain(Kind kind, Ints shape, std::vector<size_t> serial_ones)
    : kind(kind), serial_dimensions(std::move(serial_ones)) {
  for (const size_t d : serial_dimensions) serial.push_back(shape[d]);
  for (size_t d = 0; d < shape.size(); ++d) {
    if (std::ranges::find(serial_dimensions, d) != serial_dimensions.end()) continue;
    kept_dimensions.push_back(d);
    kept.push_back(shape[d]);
  }
}

Domain Domain::of_terms(Op reduce) {
  const Ints listed = reduce.integers("dimensions");
  std::vector<size_t> dimensions(listed.begin(), listed.end());
  std::ranges::sort(dimensions);
  return {Kind::Reduce, reduce.operand(0).shape(), std::move(dimensions)};
}

Domain Domain::of_root(Op root) {
  switch (kind_of(root)) {
    case Kind::Reduce: {
      Domain domain = of_terms(root);
      if (is_tiled(root)) {  // the panels move in front of the tiles
        std::rotate(domain.kept.begin() + 2, domain.kept.begin() + 4, domain.kept.begin() + 5);
        std::rotate(domain.kept_dimensions.begin() + 2, domain.kept_dimensions.begin() + 4,
                    domain.kept_dimensions.begin() + 5);
      }
      return domain;
    }
    case Kind::Update: {
      const Windows windows(root);
      return {Kind::Update, windows.windowed_shape(), windows.colliding_dimensions()};
    }
    case Kind::Map: break;
  }
  return {Kind::Map, planning_shape(root.result()), {}};
}

Iteration iteration_of(Op root, const Domain& domain, const Point& kept, const Point& serial, Indices& indices,
                       IndexReader read_index) {
  const size_t count = root.results().size();
  Point point = interleave(domain, kept, serial);
  const size_t first_term = domain.kind == Domain::Kind::Reduce ? 0 : root.code() == Code::Scatter ? count + 1 : 1;
  Iteration iteration;
  for (const Value term : root.operands().subspan(first_term, count))
    iteration.terms.push_back({term, indices.intern(point)});
  if (domain.kind == Domain::Kind::Update) {
    point = Windows(root).operand_point(point, indices, read_index, iteration.conditions);
    if (!settle(iteration.conditions, indices)) iteration.conditions = {{-1}};
  }
  iteration.position = indices.flatten(point, root.operand(0).shape());
  if (domain.kind == Domain::Kind::Reduce) {
    for (auto d = domain.serial_dimensions.rbegin(); d != domain.serial_dimensions.rend(); ++d)
      point.erase(point.begin() + static_cast<ptrdiff_t>(*d));
    iteration.result_position = indices.flatten(point, root.result().shape());
  }
  return iteration;
}

std::vector<int64_t> window_sizes(Op op) { return Windows(op).sizes().copy(); }

bool has_lone_windows(Op op) { return Windows(op).are_lone(); }

}  // namespace accy::loops
