// For each chunk of terms, packs the factors that need it, and then adds the chunk's sums to the results, a tile at a
// time. All memory is reached by strides from the corner of the box, so that a tile's accesses differ by constants.
#include "product.hpp"

#include <algorithm>

#include "evaluator.hpp"
#include "kernel_builder/transpose.hpp"
#include "needs.hpp"
#include "pairs.hpp"

namespace accy::lower {
namespace {

constexpr int64_t cache_line = 64;
constexpr size_t slots = std::numeric_limits<AxisSet>::digits;

/// Distances from the corner of the box and the chunk, outermost loop first.
struct Offsets {
  Offsets with(Axis axis, Term distance) const {
    Offsets longer = *this;
    longer.along.emplace_back(axis, distance);
    return longer;
  }

  std::vector<std::pair<Axis, Term>> along;
};

/// Elements that lie evenly in memory.
struct View {
  Term at(const Offsets& offsets) const {
    Term index = corner;
    for (const auto& [axis, distance] : offsets.along) index = index + distance * strides[axis.slot];
    return index;
  }

  NodeId node;  // that it holds
  Term buffer, corner;
  std::vector<int64_t> strides;  // by slot
  int64_t within_tile;           // the stride between the elements of a tile
  bool is_far = false;           // from the core's own cache
};

/// A factor, and the memory from which tiles get it.
struct Source {
  const Factor& factor;
  std::vector<View> views = {};
  /// Where the factor is packed, the memory that it is packed from.
  std::vector<View> origins = {};
  Term packed = {};
};

class ProductEmitter {
 public:
  ProductEmitter(Frame& frame, const Product& product, List<Stretch> box)
      : frame_(frame),
        k_(frame.k),
        product_(product),
        dtype_(frame.program.graph[product.left.node].dtype),
        left_{product.left},
        right_{product.right},
        needed_(where_needed(frame.program, *product.reduction)),
        stretches_(slots) {
    std::ranges::copy(box, stretches_.begin());
    for (const auto* axes : {&product.batch, &product.left.axes, &product.right.axes})
      for (const Axis axis : *axes)
        if (axis.slot >= box.size()) stretches_[axis.slot] = Stretch(frame, axis);
    for (const Cut& cut : product.terms) terms_.push_back(cut.axis);
    if (product.in_pairs) pairs_.emplace(frame, dtype_, terms_.back());
  }

  void run() {
    for (Source* source : {&left_, &right_})
      if (source->factor.packing != Packing::None)
        source->packed = k_.alloc(pairs_ ? DType::U32 : dtype_, layout_of(*source).size);
    for (const Factor* factor : {&product_.left, &product_.right})
      for (const Axis axis : factor->axes) corner_ = corner_.at(axis, stretch(axis).begin);
    each(product_.batch, {}, [&](const Offsets& batch) {
      for (const auto& [axis, distance] : batch.along) corner_ = corner_.at(axis, stretch(axis).begin + distance);
      each_chunk(product_.terms, k_.number(DType::I1, 1));
    });
  }

 private:
  const Stretch& stretch(Axis axis) const { return stretches_[axis.slot]; }
  PackedLayout layout_of(const Source& source) const { return frame_.schedule.box->layout(product_, source.factor); }
  static List<Axis> outer(List<Axis> axes) { return axes.first(axes.size() - 1); }

  void each(List<Axis> axes, const Offsets& offsets, Callback<void(const Offsets&)> body) {
    if (axes.empty()) return body(offsets);
    k_.loop(frame_.index(0), stretch(axes.front()).count, frame_.index(1),
            [&](Term distance) { each(axes.subspan(1), offsets.with(axes.front(), distance), body); });
  }

  /// The last axis goes in steps. `body` also gets the length of the step.
  void each_step(List<Axis> axes, int64_t step, const Offsets& offsets, Callback<void(const Offsets&, int64_t)> body) {
    each(outer(axes), offsets, [&](const Offsets& inner) {
      in_steps(frame_, stretch(axes.back()), step,
               [&](Term distance, int64_t length) { body(inner.with(axes.back(), distance), length); });
    });
  }

  /// With vectors along the last of the offsets' axes.
  Place place_at(const Offsets& offsets, int64_t lanes) const {
    Place place = corner_;
    for (const auto& [axis, distance] : offsets.along)
      place = place.at(axis, stretch(axis).begin + distance, axis.slot == offsets.along.back().first.slot ? lanes : 1);
    return place;
  }

  /// What is packed of a factor at a place.
  Term to_pack(const Factor& factor, const Place& place) const {
    return pairs_ ? pairs_->words_at(factor.node, place)
                  : k_.splat(Evaluator(frame_, place).value(factor.node), place.lanes);
  }

  void each_chunk(List<Cut> cuts, Term is_first) {
    if (cuts.empty()) return add_chunk(is_first);
    const Cut cut = cuts.front();
    k_.loop(frame_.index(0), frame_.index(cut.axis.extent), frame_.index(cut.length), [&](Term begin) {
      stretches_[cut.axis.slot] = Stretch(frame_, cut, begin);
      corner_ = corner_.at(cut.axis, begin);
      each_chunk(cuts.subspan(1), is_first & equal(begin, 0));
    });
  }

  View view_of(NodeId node, ArrayId array, const Index& position, Axis of_tile) const {
    const Place corner = pairs_ ? pairs_->first_term(corner_) : corner_;
    Evaluator evaluator(frame_, corner);
    const Index stored = evaluator.stored_position(array, position);
    View view{node, frame_.buffers[array], evaluator.index_of(array, position), std::vector<int64_t>(slots), 0};
    for (const auto* axes : {&product_.left.axes, &product_.right.axes, &terms_})
      for (const Axis axis : *axes) view.strides[axis.slot] = frame_.program.stride(stored, axis).value();
    view.within_tile = view.strides[of_tile.slot];
    const Array& whole = frame_.program.arrays[array];
    view.is_far = frame_.schedule.storage[array] == Storage::Memory && whole.size * byte_size(whole.dtype) > 256 << 10;
    return view;
  }

  void prepare(Source& source) {
    const Factor& factor = source.factor;
    const Graph& graph = frame_.program.graph;
    for (const NodeId load : factor.loads.value_or(std::vector<NodeId>()))
      source.origins.push_back(view_of(load, graph[load].number, graph.index_of(load), factor.axes.back()));
    source.views = source.origins;
    if (factor.packing == Packing::None) return;
    const PackedLayout layout = layout_of(source);
    source.views = {{factor.node, source.packed, frame_.index(0), layout.strides, layout.within_tile}};
    factor.packing == Packing::TransposedPanels ? pack_transposed(factor, source.views.front())
                                                : pack(factor, source.views.front());
  }

  /// To whole registers, with zeros.
  Term filled_up(Term vector) const {
    const int64_t rest = vector.lanes() % product_.lanes;
    return rest == 0 ? vector : k_.pack({vector, k_.number(vector.dtype(), 0, product_.lanes - rest)});
  }

  void pack(const Factor& factor, const View& packed) {
    const bool in_rows = factor.packing == Packing::Rows;
    std::vector<Axis> axes = factor.axes;
    axes.insert(axes.end() - (in_rows ? 0 : 1), terms_.begin(), terms_.end());
    const bool in_panels = factor.packing == Packing::Panels;
    each_step(axes, in_panels ? factor.tile : 2 * product_.lanes, {}, [&](const Offsets& offsets, int64_t lanes) {
      const Term elements = to_pack(factor, place_at(offsets, lanes));
      k_.store(in_panels ? filled_up(elements) : elements, packed.buffer, packed.at(offsets));
    });
  }

  /// A square that would stick out of the chunk moves back inside, and one that sticks out of the columns repeats the
  /// last of them in the panel's padding.
  void pack_transposed(const Factor& factor, const View& packed) {
    const int64_t side = product_.lanes;
    const Axis across = factor.axes.back();
    const Axis down = terms_.back();
    const Stretch& columns = stretch(across);
    const auto pack_square = [&](const Offsets& offsets, Term column, Term term) {
      Terms square;
      for (int64_t i = 0; i < side; ++i) {
        const bool is_ragged = across.extent % side != 0 || columns.cut.length % side != 0;
        const Term inside = is_ragged ? minimum(column + i, columns.count - 1) : column + i;
        square.push_back(to_pack(factor, place_at(offsets.with(across, inside).with(down, term), side)));
      }
      square = transpose_registers(k_, std::move(square));
      const Term in_panel = bitcast(bitcast(column, DType::U64) % factor.tile, column.dtype());
      const Term first = packed.at(offsets.with(across, column - in_panel).with(down, term)) + in_panel;
      for (int64_t i = 0; i < side; ++i) k_.store(square[i], packed.buffer, first + i * factor.tile);
    };
    each(outer(factor.axes), {}, [&](const Offsets& free) {
      k_.loop(frame_.index(0), columns.count, frame_.index(side), [&](Term column) {
        each(outer(terms_), free, [&](const Offsets& offsets) {
          k_.loop(frame_.index(0), stretch(down).count, frame_.index(side),
                  [&](Term term) { pack_square(offsets, column, minimum(term, stretch(down).count - side)); });
        });
      });
    });
  }

  int64_t length_of(const Factor& factor) const {
    int64_t length = 1;
    for (const Axis axis : factor.axes) length *= stretch(axis).cut.length;
    return length;
  }

  /// The inner loop goes through its factor again and again, so that should be the packed one, or the smaller.
  void add_chunk(Term is_first) {
    if (pairs_) pairs_->start_chunk();
    prepare(left_);
    prepare(right_);
    adds_nothing_ = adds_nothing();
    const Reduction& reduction = *product_.reduction;
    const View results = view_of(0, reduction.arrays.front(), reduction.position, product_.left.axes.back());
    const bool is_packed = product_.right.packing != Packing::None && !product_.along_terms;
    const bool rows_first = is_packed || length_of(product_.right) <= 2 * length_of(product_.left);
    const Factor& first = rows_first ? product_.left : product_.right;
    const Factor& second = rows_first ? product_.right : product_.left;
    each_step(first.axes, first.tile, {}, [&](const Offsets& band, int64_t of_first) {
      each_step(second.axes, second.tile, band, [&](const Offsets& tile, int64_t of_second) {
        add_tile(results, tile, rows_first ? of_first : of_second, rows_first ? of_second : of_first, is_first);
      });
    });
  }

  void add_tile(const View& results, const Offsets& tile, int64_t rows, int64_t columns, Term is_first) {
    const Term corner = results.at(tile);
    const auto row_at = [&](int64_t row) { return corner + row * results.within_tile; };
    if (results.is_far)
      for (int64_t row = 0; row < rows; ++row) prefetch(results, row_at(row), columns);
    if (!product_.along_terms) {
      prefetch_next_chunk(right_, product_.left, tile, columns);
      prefetch_next_chunk(left_, product_.right, tile, rows);
    }

    const Terms zeros = product_.along_terms ? Terms(rows * columns, k_.number(dtype_, 0, product_.lanes))
                                             : Terms(rows, k_.number(dtype_, 0, columns + spare_lanes(columns)));
    std::vector<Stretch> loops = term_loops();
    if (!product_.along_terms)
      loops.front().count = select(adds_nothing_ | is_unneeded(tile, rows, columns), 0, loops.front().count);
    const auto add_terms = [&](const Terms& before) { return sum_terms(loops, tile, before, rows, columns); };
    Terms sums = pairs_ ? pairs_->sum(zeros, add_terms) : add_terms(zeros);
    sums = product_.along_terms ? fold_lanes(sums, columns) : without_spare_lanes(sums, columns);
    const auto with_earlier = [&] {
      Terms totals;
      for (int64_t row = 0; row < rows; ++row)
        totals.push_back(k_.load(results.buffer, row_at(row), columns) + sums[row]);
      return totals;
    };
    sums = k_.branch(is_first, [&] { return sums; }, with_earlier);
    for (int64_t row = 0; row < rows; ++row) k_.store(sums[row], results.buffer, row_at(row));
  }

  Term is_unneeded(const Offsets& tile, int64_t rows, int64_t columns) const {
    if (!needed_) return k_.number(DType::I1, 0);
    const Place place = place_at(tile, 1);
    Term greatest = frame_.index(needed_->offset);
    for (const auto& [atom, factor] : needed_->summands) {
      const uint32_t slot = frame_.program.graph.indices.atom(atom).id;
      const int64_t length = slot == product_.left.axes.back().slot    ? rows
                             : slot == product_.right.axes.back().slot ? columns
                                                                       : 1;
      greatest = greatest + (place.counters[slot].value + (factor > 0 ? length - 1 : 0)) * factor;
    }
    return greatest < 0;
  }

  /// Weights that the kernel has computed under a mask may be 0 for a whole chunk. Its sums are then 0 too, unless the
  /// other factor holds an infinity or a NaN.
  Term adds_nothing() {
    const Term no = k_.number(DType::I1, 0);
    const auto is_own = [&](const View& view) {
      return frame_.program.arrays[frame_.program.graph[view.node].number].is_written;
    };
    if (!is_float(dtype_) || product_.along_terms || product_.terms.back().pieces() == 1 ||
        std::ranges::none_of(left_.origins, is_own) || product_.left.packing == Packing::Columns ||
        product_.right.packing != Packing::None ||
        std::ranges::any_of(left_.views, [&](const View& view) { return view.strides[terms_.back().slot] != 1; }))
      return no;
    const auto both = [&](Term first, Callback<Term()> second) {
      return k_.branch(first, [&] { return Terms{second()}; }, [&] { return Terms{no}; }).front();
    };
    const auto is_zero = [&](const Source& source, size_t place_of_terms, Callback<Term(Term)> change) {
      std::vector<Axis> axes = source.factor.axes;
      axes.insert(axes.begin() + static_cast<ptrdiff_t>(place_of_terms), terms_.begin(), terms_.end());
      const Term none = k_.number(unsigned_of(byte_size(dtype_)), 0, product_.lanes);
      return ~k_.any(unequal(set_bits(source, axes, {}, none, change), 0));
    };
    return both(equal(read(left_, {}, 0, terms_.back(), 1), 0), [&] {
      return both(is_zero(left_, left_.factor.axes.size(), [](Term x) { return x; }),
                  [&] { return is_zero(right_, right_.factor.axes.size() - 1, [](Term x) { return x + -x; }); });
    });
  }

  /// Adds to `bits` those of each element of the factor, once changed.
  Term set_bits(const Source& source, List<Axis> axes, const Offsets& offsets, Term bits, Callback<Term(Term)> change) {
    const auto step = [&](Term distance, int64_t lanes, const Terms& before) {
      const Offsets inner = offsets.with(axes.front(), distance);
      if (axes.size() > 1) return Terms{set_bits(source, axes.subspan(1), inner, before.front(), change)};
      return Terms{before.front() |
                   bitcast(change(filled_up(read(source, inner, 0, axes.front(), lanes))), bits.dtype())};
    };
    return in_steps(frame_, stretch(axes.front()), axes.size() > 1 ? 1 : product_.lanes, {bits}, step).front();
  }

  void prefetch(const View& view, Term index, int64_t lanes) {
    for (int64_t lane = 0; lane < lanes; lane += cache_line / byte_size(view.buffer.dtype()))
      k_.prefetch(view.buffer, index + lane);
  }

  /// The tiles that share some of a factor fetch its next chunk between them.
  void prefetch_next_chunk(const Source& source, const Factor& sharers, const Offsets& tile, int64_t width) {
    const Axis down = terms_.back();
    const Cut chunk = stretch(down).cut;
    if (chunk.pieces() == 1) return;
    const Axis axis = sharers.axes.back();
    const Term distance = std::ranges::find(tile.along, axis.slot, [](auto at) { return at.first.slot; })->second;
    const Term number = bitcast(bitcast(distance, DType::U64) / sharers.tile, distance.dtype());
    const int64_t tiles = divide_up(stretch(axis).cut.length, sharers.tile);
    const int64_t terms = chunk.length * (pairs_ ? 2 : 1);
    for (const View& view : source.origins) {
      const int64_t pitch = view.strides[down.slot] * byte_size(view.buffer.dtype());
      if (!view.is_far || view.within_tile != 1 || pitch == 0) continue;
      // The few long streams of an unpacked factor are left to the processor.
      if (source.factor.packing == Packing::None && pitch > 4 * cache_line) continue;
      k_.loop(number, frame_.index(terms), frame_.index(tiles), [&](Term term) {
        prefetch(view, view.at(tile.with(down, term)) + terms * view.strides[down.slot], width);
      });
    }
  }

  /// A loop takes in those around it, as long as all views move evenly through both.
  std::vector<Stretch> term_loops() const {
    std::vector<Stretch> loops{stretch(terms_.back())};
    for (size_t i = terms_.size() - 1; i-- > 0;) {
      const Cut inner = stretch(terms_[i + 1]).cut;
      const auto is_even = [&](const View& view) {
        return view.strides[terms_[i].slot] == view.strides[inner.axis.slot] * inner.length;
      };
      if (!product_.along_terms && inner.pieces() == 1 && std::ranges::all_of(left_.views, is_even) &&
          std::ranges::all_of(right_.views, is_even)) {
        loops.front().count = loops.front().count * stretch(terms_[i]).count;
      } else {
        loops.insert(loops.begin(), stretch(terms_[i]));
      }
    }
    return loops;
  }

  Terms sum_terms(List<Stretch> loops, const Offsets& offsets, const Terms& sums, int64_t rows, int64_t columns) {
    if (loops.empty()) return add_outer_product(offsets, sums, columns);
    const Axis axis = loops.front().cut.axis;
    if (product_.along_terms && loops.size() == 1) {
      return in_steps(frame_, loops.front(), product_.lanes, sums, [&](Term term, int64_t lanes, const Terms& before) {
        return add_inner_products(offsets.with(axis, term), lanes, before, rows, columns);
      });
    }
    return k_.loop(frame_.index(0), loops.front().count, frame_.index(1), sums, [&](Term term, const Terms& before) {
      return sum_terms(loops.subspan(1), offsets.with(axis, term), before, rows, columns);
    });
  }

  /// The factor at an element of the tile, and at its neighbours along `axis`.
  Term read(const Source& source, const Offsets& offsets, int64_t element, Axis axis, int64_t lanes) {
    Place place = corner_;
    for (const View& view : source.views) {
      const Term index = view.at(offsets) + element * view.within_tile;
      place.given.emplace_back(view.node, k_.load(view.buffer, index, view.strides[axis.slot] == 0 ? 1 : lanes));
    }
    return k_.splat(Evaluator(frame_, place).value(source.factor.node), lanes);
  }

  Term multiply_add(Term a, Term b, Term sum) const {
    return pairs_ ? pairs_->multiply_add(a, b, sum) : is_float(dtype_) ? fma(a, b, sum) : a * b + sum;
  }

  /// A register is loaded fastest whole. So the last one of a tile reaches into its panel's padding, or where there
  /// are no panels, back over the columns before it.
  int64_t spare_lanes(int64_t columns) const {
    const bool has_room =
        product_.right.packing != Packing::None || stretch(product_.right.axes.back()).cut.length >= product_.lanes;
    return has_room ? (product_.lanes - columns % product_.lanes) % product_.lanes : 0;
  }

  Terms without_spare_lanes(Terms sums, int64_t columns) const {
    const int64_t skipped = product_.right.packing == Packing::None ? spare_lanes(columns) : 0;
    std::vector<int64_t> lanes;
    for (int64_t column = 0; column < columns; ++column)
      lanes.push_back(column + (column < columns - columns % product_.lanes ? 0 : skipped));
    for (Term& sum : sums)
      if (sum.lanes() > columns) sum = k_.shuffle(sum, sum, lanes);
    return sums;
  }

  Terms add_outer_product(const Offsets& offsets, Terms sums, int64_t columns) {
    const Axis across = product_.right.axes.back();
    const int64_t spare = spare_lanes(columns);
    const int64_t before_last = columns + spare - product_.lanes;
    Terms parts;
    if (spare == 0 || product_.right.packing != Packing::None) {
      parts = {read(right_, offsets, 0, across, columns + spare)};
    } else {
      if (before_last > 0) parts = {read(right_, offsets, 0, across, before_last)};
      parts.push_back(read(right_, offsets, before_last - spare, across, product_.lanes));
    }
    const Term right = k_.pack(parts);
    for (int64_t row = 0; row < std::ssize(sums); ++row)
      sums[row] = multiply_add(read(left_, offsets, row, across, 1), right, sums[row]);
    return sums;
  }

  /// The shorter side of the tile is held in registers while the longer one goes by.
  Terms add_inner_products(const Offsets& offsets, int64_t lanes, Terms sums, int64_t rows, int64_t columns) {
    const auto read_terms = [&](const Source& source, int64_t element) {
      return filled_up(read(source, offsets, element, terms_.back(), lanes));
    };
    const bool holds_left = rows <= columns;
    Terms held;
    for (int64_t i = 0; i < std::min(rows, columns); ++i) held.push_back(read_terms(holds_left ? left_ : right_, i));
    for (int64_t j = 0; j < std::max(rows, columns); ++j) {
      const Term passing = read_terms(holds_left ? right_ : left_, j);
      for (int64_t i = 0; i < std::ssize(held); ++i) {
        Term& sum = sums[holds_left ? i * columns + j : j * columns + i];
        sum = multiply_add(held[i], passing, sum);
      }
    }
    return sums;
  }

  /// From a vector for each result to one for each row.
  Terms fold_lanes(Terms sums, int64_t columns) {
    for (Term& sum : sums)
      for (int64_t half = sum.lanes() / 2; half > 0; half /= 2)
        sum = k_.slice(sum, 0, half) + k_.slice(sum, half, half);
    Terms rows;
    for (size_t first = 0; first < sums.size(); first += columns)
      rows.push_back(k_.pack(List<Term>(sums).subspan(first, columns)));
    return rows;
  }

  Frame& frame_;
  KernelBuilder& k_;
  const Product& product_;
  DType dtype_;
  Source left_, right_;
  std::optional<Index> needed_;
  std::optional<Pairs> pairs_;
  std::vector<Stretch> stretches_;  // by slot
  std::vector<Axis> terms_;
  Place corner_;       // of the box and the chunk, in the current batch
  Term adds_nothing_;  // the current chunk
};

}  // namespace

void emit_product(Frame& frame, const Product& product, List<Stretch> box) {
  // Folding may have left its results without a reader.
  if (frame.buffers[product.reduction->arrays.front()]) ProductEmitter(frame, product, box).run();
}

}  // namespace accy::lower
