// Chooses each product's tile, chunks and packing, and then cuts the rows into boxes where that costs least.
#include "box.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/features.hpp"
#include "common/rounding.hpp"
#include "schedule.hpp"

namespace accy::lower {
namespace {

/// The error of a sum grows with the length of a chunk plus the number of chunks. Up to this, it stays within 1e-5.
constexpr int64_t longest_chain = 320;
constexpr int64_t chunk_terms = 256;

int64_t size_of(List<Axis> axes) {
  int64_t size = 1;
  for (const Axis axis : axes) size *= axis.extent;
  return size;
}

AxisSet set_of(List<Axis> axes) {
  AxisSet set = 0;
  for (const Axis axis : axes) set |= axis.bit();
  return set;
}

class ProductPlanner {
 public:
  ProductPlanner(const Program& program, const Nest& nest, const accy_target& target)
      : program_(program), graph_(program.graph), nest_(nest), target_(target), terms_(nest.serial) {}

  /// Absent where the nest's indices do not keep the factors' axes apart.
  std::optional<Product> run() && {
    const Reduction& reduction = nest_.reductions.front();
    bytes_ = byte_size(graph_[reduction.terms.front()].dtype);
    product_ = {.reduction = &reduction, .lanes = target_.vector_bytes / bytes_, .along_terms = nest_.along_terms};
    if (reduction.factors.empty() || !sort_axes()) return std::nullopt;
    for (Factor* factor : {&product_.left, &product_.right}) factor->loads = even_loads(factor->node);
    choose_tile();
    choose_packing();
    if (suits_pairs()) pair_terms();
    choose_chunks();
    return std::move(product_);
  }

 private:
  bool sort_axes() {
    std::vector<Axis> kept = program_.row_axes;
    std::ranges::copy(nest_.kept, std::back_inserter(kept));
    Factor& left = product_.left;
    Factor& right = product_.right;
    left.node = product_.reduction->factors[0];
    right.node = product_.reduction->factors[1];
    if (kept.empty()) return false;
    if (graph_.axes(left.node) & kept.back().bit()) std::swap(left, right);
    if (graph_.axes(left.node) & kept.back().bit() || !(graph_.axes(right.node) & kept.back().bit())) return false;
    for (const Axis axis : kept) {
      const bool in_left = graph_.axes(left.node) & axis.bit();
      const bool in_right = graph_.axes(right.node) & axis.bit();
      (!in_right ? left.axes : in_left ? product_.batch : right.axes).push_back(axis);
    }
    if (left.axes.empty()) left.axes.push_back({terms_.back().slot + 1, 1});
    if (left.axes.back().extent < loops::short_axis)
      std::swap(left.axes.back(), *std::ranges::max_element(left.axes, {}, &Axis::extent));
    return std::ranges::all_of(
        kept, [&](Axis axis) { return program_.stride(product_.reduction->position, axis).has_value(); });
  }

  std::optional<std::vector<NodeId>> even_loads(NodeId factor) const {
    std::vector<NodeId> found{factor};
    std::vector<NodeId> loads;
    for (size_t next = 0; next < found.size(); ++next) {
      const NodeId id = found[next];
      const Node& node = graph_[id];
      if ((graph_.axes(id) & ~set_of(product_.batch)) == 0) continue;
      if (node.kind == Node::Kind::Position || (node.kind == Node::Kind::Load && !is_even(id))) return std::nullopt;
      if (node.kind == Node::Kind::Load) loads.push_back(id);
      for (const NodeId operand : List<NodeId>(node.operands.data(), node.operand_count))
        if (std::ranges::count(found, operand) == 0) found.push_back(operand);
    }
    return loads;
  }

  bool is_even(NodeId load) const {
    const auto array = static_cast<ArrayId>(graph_[load].number);
    const Index& position = graph_.index_of(load);
    const bool is_written = program_.arrays[array].is_written;
    const Index offset = is_written ? program_.within_row(array, position) : position;
    const int64_t size = is_written ? program_.row_size(array) : program_.arrays[array].size;
    for (const auto* axes : {&product_.left.axes, &product_.right.axes, &terms_})
      for (const Axis axis : *axes)
        if (!program_.stride(position, axis)) return false;
    return graph_.indices.range(offset).within({0, size - 1});
  }

  /// The farthest that any of the factor's loads moves in a step along the axis.
  int64_t stride(const Factor& factor, Axis axis) const {
    constexpr int64_t uneven = INT32_MAX;
    int64_t farthest = 0;
    for (const NodeId id : factor.loads ? *factor.loads : graph_.closure({factor.node})) {
      if (graph_[id].kind != Node::Kind::Load) continue;
      const int64_t step = program_.stride(graph_.index_of(id), axis).value_or(uneven);
      farthest = std::max(farthest, step < 0 ? 1 - step : step);
    }
    return farthest;
  }

  /// A step of a tile takes as long as its multiply-adds, their latency, or its loads.
  static double step_cost(int64_t rows, int64_t vectors) {
    return std::max({static_cast<double>(rows * vectors), static_cast<double>(rows + vectors), 8.3}) +
           0.1 * static_cast<double>(rows + 6 * vectors);
  }

  /// The tile that covers the results soonest, among those that fit the registers.
  void choose_tile() {
    const int64_t unit = product_.along_terms ? 1 : product_.lanes;
    const int64_t height = product_.left.axes.back().extent;
    const int64_t width = product_.right.axes.back().extent;
    double least = HUGE_VAL;
    for (int64_t rows = 1; rows <= std::min<int64_t>(height, 8); ++rows) {
      for (int64_t vectors = 1; vectors <= std::min<int64_t>(divide_up(width, unit), 8); ++vectors) {
        const int64_t held = product_.along_terms ? std::min(rows, vectors) : vectors;
        if (rows * vectors + held >= target_.vector_registers) break;
        const auto band = [&](int64_t count) {
          const int64_t rest = width % (vectors * unit);
          const int64_t whole = width / (vectors * unit);
          return static_cast<double>(whole) * step_cost(count, vectors) +
                 (rest ? step_cost(count, divide_up(rest, unit)) : 0);
        };
        const int64_t bands = height / rows;
        double cost = static_cast<double>(bands) * band(rows) + (height % rows ? band(height % rows) : 0);
        // Each edge is more code to compile.
        cost *= (height % rows ? 1.01 : 1) * (width % (vectors * unit) ? 1.02 : 1);
        if (cost >= least) continue;
        least = cost;
        product_.left.tile = rows;
        product_.right.tile = vectors * unit;
      }
    }
  }

  /// How many tiles use each element of the other factor.
  static int64_t tiles_of(const Factor& factor) { return divide_up(size_of(factor.axes), factor.tile); }
  bool is_computed(const Factor& factor) const { return graph_[factor.node].kind != Node::Kind::Load; }
  bool is_cut_by_boxes(const Factor& factor) const { return factor.axes.back().slot < program_.row_axes.size(); }

  /// Whether a tile that goes down the terms would meet so few sets of the cache that its next use finds them gone.
  bool strides_badly(const Factor& factor) const {
    const int64_t pitch = stride(factor, terms_.back()) * bytes_;
    return pitch > 256 && pitch * size_of(terms_) > (pitch % 2048 == 0 ? 32 : 128) << 10;
  }

  /// Whether the factor exceeds the first cache, and its vectors lie across that cache's lines.
  bool straddles(const Factor& factor) const {
    return stride(factor, terms_.back()) % product_.lanes != 0 &&
           size_of(factor.axes) * size_of(terms_) * bytes_ > 32 << 10;
  }

  void choose_packing() {
    Factor& left = product_.left;
    Factor& right = product_.right;
    const Axis last_term = terms_.back();
    if (product_.along_terms) {
      for (Factor* factor : {&left, &right}) {
        const bool is_reused = tiles_of(factor == &left ? right : left) > 2;
        if (!factor->loads || stride(*factor, last_term) > 1 || (is_computed(*factor) && is_reused))
          factor->packing = Packing::Rows;
      }
      return;
    }
    const bool has_short_runs = last_term.extent < product_.lanes && stride(right, last_term) == 1;
    const bool repays_packing = is_cut_by_boxes(right) && tiles_of(left) > 2 &&
                                (strides_badly(right) || has_short_runs || (tiles_of(left) >= 32 && straddles(right)));
    if (stride(right, right.axes.back()) > 1) {
      const bool has_squares = stride(right, last_term) == 1 && last_term.extent >= product_.lanes && bytes_ >= 4;
      right.packing = has_squares ? Packing::TransposedPanels : Packing::Panels;
    } else if (!right.loads || (is_computed(right) && tiles_of(left) > 1) || repays_packing) {
      right.packing = Packing::Panels;
    }
    if (!left.loads || is_computed(left) ||
        (strides_badly(left) && tiles_of(right) > 4 && is_cut_by_boxes(left) && stride(left, left.axes.back()) == 1)) {
      const bool is_transposed = stride(left, last_term) > stride(left, left.axes.back()) && left.tile > 1;
      left.packing = is_transposed ? Packing::Columns : Packing::Rows;
    }
  }

  bool fits_half_a_word(const Factor& factor) const {
    const Node& node = graph_[factor.node];
    return node.code == Code::Convert && is_half_of_a_pair(graph_[node.operands[0]].dtype, node.dtype);
  }

  bool suits_pairs() const {
    const Factor& left = product_.left;
    return target_.features & feature_of_pairs(graph_[left.node].dtype) && !product_.along_terms &&
           terms_.back().extent >= 2 * product_.lanes && tiles_of(left) > 2 && fits_half_a_word(left) &&
           fits_half_a_word(product_.right) && terms_.back().extent % 2 == 0;
  }

  void pair_terms() {
    product_.in_pairs = true;
    terms_.back().extent /= 2;
  }

  int64_t wanted_chunk() const {
    const Factor& left = product_.left;
    const Factor& right = product_.right;
    const int64_t all = size_of(terms_);
    if (product_.along_terms)
      return left.packing == right.packing && left.packing == Packing::None ? 4 * chunk_terms : chunk_terms;
    if (product_.in_pairs) return chunk_terms / 2;
    // With little reuse the time goes into reading the right factor, which is fastest in few long streams.
    const int64_t fewest =
        divide_up(terms_.size() > 1 ? 2 * all : all, chunk_terms);  // several axes may half fill a chunk
    if (strides_badly(right) && is_cut_by_boxes(right) && right.packing != Packing::TransposedPanels) {
      if (right.packing == Packing::None) return std::max(fewest, int64_t{16});
      if (tiles_of(left) <= 8) return std::max(fewest, int64_t{64});
    }
    if (left.packing != Packing::None && right.packing != Packing::None) return chunk_terms / 2;
    return all <= longest_chain ? all : chunk_terms;
  }

  void choose_chunks() {
    // A tile's innermost loop should be long. Loops over which both factors move evenly will be one.
    const Factor& left = product_.left;
    if (terms_.size() > 1 && terms_.back().extent < 8 && !product_.along_terms && left.packing == Packing::None &&
        product_.right.packing != Packing::TransposedPanels &&
        stride(left, terms_[terms_.size() - 2]) != stride(left, terms_.back()) * terms_.back().extent) {
      const auto longest = std::ranges::max_element(terms_, {}, &Axis::extent);
      std::rotate(longest, longest + 1, terms_.end());
    }
    int64_t room = wanted_chunk();
    for (auto axis = terms_.rbegin(); axis != terms_.rend(); ++axis) {
      const int64_t even = divide_up(axis->extent, divide_up(axis->extent, room));
      const int64_t length = std::min(axis->extent, axis == terms_.rbegin() ? round_up(even, product_.lanes) : even);
      product_.terms.insert(product_.terms.begin(), {*axis, length});
      room = length < axis->extent ? 1 : std::max<int64_t>(room / length, 1);
    }
    if (product_.right.packing == Packing::TransposedPanels && product_.terms.back().last_length() < product_.lanes)
      product_.right.packing = Packing::Panels;
  }

  const Program& program_;
  const Graph& graph_;
  const Nest& nest_;
  const accy_target& target_;
  std::vector<Axis> terms_;
  int64_t bytes_ = 0;  // of an element
  Product product_;
};

class BoxPlanner {
 public:
  BoxPlanner(const Program& program, const accy_target& target, int64_t bundled_rows)
      : program_(program),
        target_(target),
        bundled_rows_(bundled_rows),
        room_(static_cast<int64_t>(target.shared_bytes) * 7 / 8) {}

  std::optional<Box> run() && {
    for (const Axis axis : program_.row_axes) box_.cuts.push_back({axis, axis.extent});
    granules_.assign(box_.cuts.size(), 1);
    box_.holds.resize(program_.arrays.size());
    for (const Nest& nest : program_.nests) add_product(nest);
    if (!box_.has_products()) {
      if (bundled_rows_ == 0) return {};
      box_ = smallest_box(1);
      box_.cuts.back().length = std::min(bundled_rows_, box_.cuts.back().axis.extent);
    }
    choose_arrays();
    while (scratch_bytes(box_) > room_ && (cut_further(true) || give_up_granules())) {
    }
    while (cut_further(false)) {
    }
    for (const Cut& cut : box_.cuts) box_.row = box_.row * cut.length + counter_of(cut.axis);
    return std::move(box_);
  }

 private:
  Index counter_of(Axis axis) const {
    Index counter;
    for (const auto& summand : program_.row.summands)
      if (program_.graph.indices.atom(summand.atom).axes == axis.bit()) counter.summands.push_back({summand.atom, 1});
    return counter;
  }

  /// The box of one tile, or with `rows` of no more than so many along any axis.
  Box smallest_box(int64_t rows) const {
    Box box = box_;
    for (Cut& cut : box.cuts) cut.length = std::min({cut.axis.extent, granules_[cut.axis.slot], rows});
    return box;
  }

  void add_product(const Nest& nest) {
    auto& product = box_.products.emplace_back();
    if (nest.is_product) product = ProductPlanner(program_, nest, target_).run();
    if (product && scratch_bytes(smallest_box(1)) > room_) product.reset();
    if (!product) return;
    for (const Factor* factor : {&product->left, &product->right})
      if (const Axis axis = factor->axes.back(); axis.slot < granules_.size())
        granules_[axis.slot] = std::lcm(granules_[axis.slot], factor->tile);
    if (const Axis axis = product->right.axes.back(); axis.slot < granules_.size())
      granules_[axis.slot] = std::lcm(granules_[axis.slot], product->lanes);
    box_.lanes = std::min(box_.lanes, product->lanes);
    work_ += static_cast<double>(program_.iterations(nest)) /
             static_cast<double>((product->in_pairs ? 4 : 2) * product->lanes);
  }

  void choose_arrays() {
    // The runs of nests between products are numbered, and so is each product. In a bundle a run is one nest.
    std::vector<int> runs(program_.arrays.size(), -1);
    box_.outlives_row.resize(program_.arrays.size());
    int run = 0;
    for (size_t i = 0; i < program_.nests.size(); ++i) {
      const bool is_product = box_.products[i].has_value();
      run += is_product || bundled_rows_ > 0 || (i > 0 && box_.products[i - 1]) ? 1 : 0;
      program_.nests[i].visit_writes([&](ArrayId array, const Index&) { runs[array] = run; });
      for (const NodeId id : program_.nests[i].nodes)
        if (const Node& node = program_.graph[id]; node.kind == Node::Kind::Load && runs[node.number] != run)
          box_.outlives_row[node.number] = true;
    }
    for (ArrayId id = 0; id < program_.arrays.size(); ++id) {
      const Array& array = program_.arrays[id];
      box_.holds[id] = array.is_written && array.is_read && !array.is_result;
      if (scratch_bytes(smallest_box(2)) > room_) box_.holds[id] = false;
    }
  }

  int64_t scratch_bytes(const Box& box) const {
    int64_t bytes = 0;
    const auto add = [&](int64_t size, int element) { bytes += size * element + ACCY_BUFFER_ALIGNMENT; };
    for (ArrayId id = 0; id < program_.arrays.size(); ++id)
      if (box.holds[id]) add(program_.row_size(id) * box.rows(), byte_size(program_.arrays[id].dtype));
    for_factors([&](const Product& product, const Factor& factor) {
      if (factor.packing != Packing::None)
        add(box.layout(product, factor).size, byte_size(program_.graph[factor.node].dtype));
    });
    return bytes;
  }

  void for_factors(Callback<void(const Product&, const Factor&)> visit) const {
    for (const auto& product : box_.products) {
      if (!product) continue;
      visit(*product, product->left);
      visit(*product, product->right);
    }
  }

  static double boxes_of(const Box& box, AxisSet along) {
    double count = 1;
    for (const Cut& cut : box.cuts) count *= along & cut.axis.bit() ? static_cast<double>(cut.pieces()) : 1;
    return count;
  }

  /// The cycles that go into fetching and packing the factors, which each box does for itself.
  double traffic(const Box& box) const {
    double cycles = 0;
    for_factors([&](const Product& product, const Factor& factor) {
      const bool is_right = &factor == &product.right;
      auto vectors = static_cast<double>(size_of(product.batch) * size_of(factor.axes));
      for (const Cut& cut : product.terms) vectors *= static_cast<double>(cut.axis.extent);
      vectors /= static_cast<double>(product.lanes);
      double cost = factor.packing == Packing::None ? 1 : factor.packing == Packing::TransposedPanels ? 4 : 2;
      // A short run of memory is over before the processor has seen it coming.
      if (const Axis axis = factor.axes.back(); is_right && !product.along_terms)
        cost += static_cast<double>(8 * product.lanes) / static_cast<double>(box.length(axis));
      cycles += vectors * cost * boxes_of(box, set_of((is_right ? product.left : product.right).axes));
    });
    return cycles;
  }

  /// Shortens the box along the axis where that costs least: to make room, or else to share the work among more
  /// cores, as long as that is cheap. Counts double while they are small, so that they tend to divide evenly.
  bool cut_further(bool for_room) {
    constexpr double most_boxes = 256;
    constexpr double fewest_cycles = 8000;  // of a box
    constexpr double tolerated_loss = 0.12;
    const double boxes = boxes_of(box_, ~AxisSet{0});
    const double before = traffic(box_);
    const double total = work_ + before;
    if (!for_room && (boxes >= most_boxes || total < 2 * boxes * fewest_cycles)) return false;
    std::optional<Cut> best;
    double least = for_room ? HUGE_VAL : tolerated_loss * total / boxes;
    for (Cut& cut : box_.cuts) {
      const Cut old = cut;
      const int64_t granule = granules_[cut.axis.slot];
      if (cut.length <= granule) continue;
      const int64_t bytes = scratch_bytes(box_);
      const int64_t pieces = for_room && boxes >= 32 ? cut.pieces() + divide_up(cut.pieces(), 4) : 2 * cut.pieces();
      cut.length =
          std::min(round_up(divide_up(cut.axis.extent, pieces), granule), (cut.length - 1) / granule * granule);
      // Outer axes win ties, so that a box's rows lie together.
      const double doublings = std::log2(static_cast<double>(old.length) / static_cast<double>(cut.length));
      const double cost = (traffic(box_) - before + 1) / doublings * (1 + 0.1 * cut.axis.slot);
      if (cost < least && (!for_room || scratch_bytes(box_) < bytes || cut.length < 2 * granule)) {
        best = cut;
        least = cost;
      }
      cut = old;
    }
    if (best) box_.cuts[best->axis.slot] = *best;
    return best.has_value();
  }

  /// Very long rows leave no room for a whole tile.
  bool give_up_granules() {
    const bool had_some = std::ranges::max(granules_) > 1;
    std::ranges::fill(granules_, 1);
    return had_some;
  }

  const Program& program_;
  const accy_target& target_;
  int64_t bundled_rows_, room_;
  Box box_;
  std::vector<int64_t> granules_;  // for each axis of the rows: a length that whole tiles fill
  double work_ = 0;                // the cycles of all multiply-adds
};

}  // namespace

int64_t Box::rows() const {
  int64_t count = 1;
  for (const Cut& cut : cuts) count *= cut.length;
  return count;
}

bool Box::has_products() const {
  return std::ranges::any_of(products, [](const auto& product) { return product.has_value(); });
}

PackedLayout Box::layout(const Product& product, const Factor& factor) const {
  PackedLayout layout{.strides = std::vector<int64_t>(std::numeric_limits<AxisSet>::digits), .within_tile = 1};
  int64_t size = 1;
  const auto add_axis = [&](Axis axis, int64_t count) {
    layout.strides[axis.slot] = std::exchange(size, size * count);
  };
  const auto add_terms = [&] {
    for (auto cut = product.terms.rbegin(); cut != product.terms.rend(); ++cut) add_axis(cut->axis, cut->length);
  };
  // Padding starts neighbouring rows, columns and panels in different sets of the cache.
  const auto padded = [&](int64_t count) { return (divide_up(count, 2 * product.lanes) | 1) * 2 * product.lanes; };
  const Axis of_tile = factor.axes.back();
  if (factor.packing == Packing::Rows) {
    add_terms();
    layout.within_tile = size = padded(size);
    add_axis(of_tile, length(of_tile));
  } else if (factor.packing == Packing::Columns) {
    add_axis(of_tile, padded(length(of_tile)));
    add_terms();
  } else {
    size = factor.tile;
    add_terms();
    size = size / factor.tile + 1;
    add_axis(of_tile, round_up(length(of_tile), factor.tile));
  }
  for (auto axis = factor.axes.rbegin() + 1; axis != factor.axes.rend(); ++axis) add_axis(*axis, length(*axis));
  layout.size = size;
  return layout;
}

std::optional<Box> plan_box(const Program& program, const accy_target& target, int64_t bundled_rows) {
  if (bundled_rows == 0 && std::ranges::none_of(program.nests, &Nest::is_product)) return std::nullopt;
  return BoxPlanner(program, target, bundled_rows).run();
}

}  // namespace accy::lower
