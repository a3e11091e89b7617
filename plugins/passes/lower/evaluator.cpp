// Turns nodes into kernel operations, and symbolic positions into the cheapest kind of access.
#include "evaluator.hpp"

#include <algorithm>
#include <numeric>

#include "pieces.hpp"
#include "records.hpp"

namespace accy::lower {

using loops::Atom;

/// Of a record that is moved in whole vectors.
constexpr int64_t most_fields = 4;

Evaluator::Evaluator(Frame& frame, const Place& place, Terms parameters)
    : frame_(frame),
      k_(frame.k),
      graph_(frame.program.graph),
      place_(place),
      parameters_(std::move(parameters)),
      values_(place.given.begin(), place.given.end()) {}

Term Evaluator::value(NodeId id) {
  std::vector<NodeId> pending{id};
  std::vector<NodeId> inputs;
  while (!pending.empty()) {
    const NodeId next = pending.back();
    if (values_.contains(next)) {
      pending.pop_back();
      continue;
    }
    if (const auto outcome = outcome_at(graph_, place_, next)) {
      values_.emplace(next, k_.number(DType::I1, *outcome));
      continue;
    }
    inputs.clear();
    append_needs(next, inputs);
    std::erase_if(inputs, [this](NodeId input) { return values_.contains(input); });
    pending.insert(pending.end(), inputs.rbegin(), inputs.rend());
    if (inputs.empty()) values_.emplace(next, emit(next));
  }
  return values_.at(id);
}

std::optional<NodeId> Evaluator::chosen_by(NodeId id) const {
  const Node& node = graph_[id];
  const auto condition = node.code == Code::Select ? values_.find(node.operands[0]) : values_.end();
  const auto bits = condition == values_.end() ? std::nullopt : condition->second.constant_bits();
  return bits ? std::optional(node.operands[*bits ? 1 : 2]) : std::nullopt;
}

void Evaluator::append_needs(NodeId id, std::vector<NodeId>& needs) const {
  const Node& node = graph_[id];
  if (node.code == Code::Select && !values_.contains(node.operands[0])) return needs.push_back(node.operands[0]);
  if (const auto chosen = chosen_by(id)) return needs.push_back(*chosen);
  graph_.append_inputs(id, needs);
}

Terms Evaluator::values(List<NodeId> ids) {
  Terms terms;
  for (const NodeId id : ids) terms.push_back(value(id));
  return terms;
}

Term Evaluator::emit(NodeId id) {
  const Node& node = graph_[id];
  k_.locate(graph_.location(id));
  switch (node.kind) {
    case Node::Kind::Constant: return k_.bits(node.dtype, node.number);
    case Node::Kind::Parameter: return parameters_[node.number];
    case Node::Kind::Position:
      return k_.convert(sum(graph_.index_of(id), narrowest_type(graph_.index_of(id))), node.dtype);
    case Node::Kind::Load: return emit_load(id);
    case Node::Kind::Apply: break;
  }
  if (const auto chosen = chosen_by(id)) return values_.at(*chosen);
  if (node.code == Code::Convert) return k_.convert(values_.at(node.operands[0]), node.dtype);
  if (node.code == Code::Bitcast) return k_.bitcast(values_.at(node.operands[0]), node.dtype);
  std::vector<Operand> operands;
  for (size_t i = 0; i < node.operand_count; ++i) operands.emplace_back(values_.at(node.operands[i]));
  return k_.apply(node.code, operands);
}

Term Evaluator::emit_load(NodeId id) {
  const auto array = static_cast<ArrayId>(graph_[id].number);
  const Index& position = graph_.index_of(id);
  const Array& source = frame_.program.arrays[array];
  if (const Term loaded = load_through_words(array, position)) return loaded;
  // Of what the kernel writes itself, only the current row is there.
  const Index offset = source.is_written ? frame_.program.within_row(array, position) : position;
  const int64_t size = source.is_written ? frame_.program.row_size(array) : source.size;
  if (range_at(graph_, place_, offset).within({0, size - 1})) return load(array, position);
  if (offset.is_constant()) return k_.bits(source.dtype, 0);
  if (const Term loaded = load_at_ends(array, position)) return loaded;
  // The value is chosen only where its position is right, so any element of the array will do elsewhere.
  const DType dtype = size <= range_of(DType::I32).high ? narrowest_type(offset) : DType::I64;
  return load(array, position, k_.bitcast(sum(offset, dtype), unsigned_of(byte_size(dtype))) < size);
}

/// A thread fetches the whole aligned words that hold its elements, so that its lanes and its neighbouring loads share
/// them: those of a stencil, or the fields of records. Null if the position does not show where those words begin.
Term Evaluator::load_through_words(ArrayId array, const Index& position) {
  const Array& source = frame_.program.arrays[array];
  if (frame_.target.form != ACCY_FORM_THREAD || source.is_written || !source.value.type().is_static()) return {};
  const Index variable = position - position.offset;
  const Address start = address(variable);
  const int64_t most = frame_.target.vector_bytes / byte_size(source.dtype);
  const int64_t width = std::gcd(std::gcd(start.access.aligned, most), source.size);
  if (width == 1 || start.index.lanes() > 1) return {};

  Terms lanes;
  for (int64_t lane = 0; lane < (start.is_uniform ? 1 : place_.lanes); ++lane) {
    const int64_t offset = position.offset + lane * start.access.stride;
    const int64_t within = (offset % width + width) % width;
    Term index = address(variable + (offset - within)).index;
    // As in emit_load, any word will do for one that is out of range.
    if (!range_at(graph_, place_, position).within({0, source.size - 1}))
      index =
          bitcast(minimum(bitcast(index, unsigned_of(byte_size(index.dtype()))), source.size - width), index.dtype());
    lanes.push_back(
        k_.extract(k_.load(frame_.buffers[array], index, width, {.aligned = width, .invariant = true}), within));
  }
  return k_.pack(lanes);
}

/// Few processors can mask loads of less than four bytes, and only a vector that lies across an end of the array needs
/// it.
Term Evaluator::load_at_ends(ArrayId array, const Index& position) {
  const Array& source = frame_.program.arrays[array];
  const int64_t lanes = place_.lanes;
  if (frame_.target.form != ACCY_FORM_VECTOR || byte_size(source.dtype) >= 4 || source.is_written || lanes == 1 ||
      lanes > std::min<int64_t>(source.size, 256))
    return {};
  const Address start = address(position);
  if (start.index.lanes() > 1 || start.access.stride != 1) return {};
  const Term buffer = frame_.buffers[array];
  const Term first = start.index;
  const auto is_below = [](Term index, int64_t end) { return bitcast(index, DType::U64) < end; };
  const Term is_inside = is_below(first, source.size - lanes + 1);
  const auto lane_by_lane = [&] {
    const Term last = minimum(first + lanes, source.size);
    return k_.loop(maximum(first, 0), last, frame_.index(1), {k_.bits(source.dtype, 0, lanes)},
                   [&](Term index, const Terms& so_far) {
                     const DType number = signed_of(byte_size(source.dtype));
                     const Term is_its_lane = equal(k_.ramp(number, lanes), convert(index - first, number));
                     return Terms{select(is_its_lane, k_.load(buffer, index, 1), so_far[0])};
                   });
  };
  return k_.branch(is_inside, [&] { return Terms{k_.load(buffer, first, lanes)}; }, lane_by_lane)[0];
}

DType Evaluator::narrowest_type(const Index& index) const {
  return graph_.indices.range(index).within(range_of(DType::I32)) ? DType::I32 : DType::I64;
}

Term Evaluator::atom(loops::AtomId id, DType dtype) {
  const Atom& atom = graph_.indices.atom(id);
  if (atom.kind == Atom::Kind::Axis) return k_.convert(place_.counters[atom.id].value, dtype);
  if (atom.kind == Atom::Kind::Data) return k_.convert(value(atom.id), dtype);
  if (!divisions_.contains(id)) {
    const bool is_narrow = narrowest_type(atom.dividend) == DType::I32;
    const Term dividend =
        k_.bitcast(sum(atom.dividend, is_narrow ? DType::I32 : DType::I64), unsigned_of(is_narrow ? 4 : 8));
    divisions_[id] = atom.kind == Atom::Kind::Quotient ? dividend / atom.divisor : dividend % atom.divisor;
  }
  return k_.convert(divisions_[id], dtype);
}

/// Partial sums may wrap, since the whole fits. What outer loops fix comes first, so that it is hoisted.
Term Evaluator::sum(const Index& index, DType dtype, bool first_lane_only) {
  auto summands = index.summands;
  std::ranges::sort(summands, {},
                    [this](auto part) { return std::pair(graph_.indices.atom(part.atom).axes, part.atom); });
  Term uniform = k_.number(dtype, 0);
  Term varying = uniform;
  for (const auto& [id, factor] : summands) {
    const Term part = atom(id, dtype) * factor;
    Term& total = part.lanes() == 1 ? uniform : varying;
    total = total + part;
    const Atom& counted = graph_.indices.atom(id);
    if (counted.kind == Atom::Kind::Axis && counted.axes == place_.vector_axis && !first_lane_only)
      varying = varying + k_.ramp(dtype, place_.lanes, factor);
  }
  return uniform + index.offset + varying;
}

Evaluator::Address Evaluator::address(const Index& position) {
  Access access{.stride = 0, .aligned = std::gcd<int64_t>(position.offset, ACCY_BUFFER_ALIGNMENT)};
  for (const auto& [id, factor] : position.summands) {
    const Atom& atom = graph_.indices.atom(id);
    const bool is_axis = atom.kind == Atom::Kind::Axis;
    if (!is_axis && (atom.axes & place_.vector_axis)) {
      // A value that could differ from lane to lane may turn out not to.
      const Term index = sum(position, narrowest_type(position));
      return {index, {.stride = index.lanes() == 1 ? 0 : 1}, index.lanes() == 1};
    }
    if (is_axis && atom.axes == place_.vector_axis) access.stride = factor;
    access.aligned = std::gcd(access.aligned, factor * (is_axis ? place_.counters[atom.id].multiple : 1));
  }
  return {sum(position, frame_.index_type, true), access, access.stride == 0};
}

Index Evaluator::stored_position(ArrayId array, const Index& position) const {
  if (frame_.schedule.storage[array] != Storage::Scratch) return position;
  return frame_.program.within_row(array, position) + frame_.schedule.box->row * frame_.program.row_size(array);
}

Evaluator::Address Evaluator::address(ArrayId array, const Index& position) {
  if (frame_.schedule.storage[array] != Storage::Scratch) return address(position);
  if (frame_.schedule.box) {
    Address found = address(stored_position(array, position));
    found.index = found.index - k_.convert(frame_.first_row * frame_.program.row_size(array), found.index.dtype());
    found.access.aligned = 1;
    return found;
  }
  const Index within_row = frame_.program.within_row(array, position);
  if (!frame_.schedule.across_rows) {
    Address found = address(within_row);
    if (frame_.schedule.rows_in_block == 1) return found;
    const int64_t row_size = frame_.program.row_size(array);
    found.index = k_.convert(frame_.row_in_block * row_size, found.index.dtype()) + found.index;
    found.access.aligned = std::gcd(found.access.aligned, row_size);
    return found;
  }
  // The same element of neighbouring rows lies side by side.
  Address found = address(within_row * frame_.schedule.across_rows->lanes);
  if (found.index.lanes() > 1) found.index = found.index + k_.ramp(found.index.dtype(), place_.lanes);
  if (found.index.lanes() == 1) ++found.access.stride;
  found.is_uniform = false;
  return found;
}

Term Evaluator::load(ArrayId array, const Index& position, Term mask) {
  const Array& source = frame_.program.arrays[array];
  if (frame_.schedule.storage[array] == Storage::Registers)
    return frame_.registers.at({array, frame_.program.within_row(array, position).offset});
  auto [index, access, is_uniform] = address(array, position);
  const int64_t lanes = is_uniform && (!mask || mask.lanes() == 1) ? 1 : place_.lanes;
  if (lanes == 1) access.stride = 1;
  if (mask) access.mask = k_.splat(mask, lanes);
  access.invariant = !source.is_written;
  // Neighbouring fields then share their loads.
  if (const int64_t fields = access.stride; !mask && lanes > 1 && index.lanes() == 1 && has_records(array, fields)) {
    const int64_t field = (position.offset % fields + fields) % fields;
    if (access.invariant && range_at(graph_, place_, position - field).within({0, source.size - fields})) {
      const Term first = address(position - field).index;
      return field_of(k_.load(frame_.buffers[array], first, lanes * fields, {.invariant = true}), field, fields);
    }
  }
  if (!mask && index.lanes() == 1 && access.invariant && has_runs(array, access.stride))
    if (const Term field = load_through_run(array, position, access.stride)) return field;
  return k_.load(frame_.buffers[array], index, lanes, access);
}

Term Evaluator::load_through_run(ArrayId array, const Index& position, int64_t stride) {
  const Array& source = frame_.program.arrays[array];
  const int64_t side = fields_in_run(source.dtype);
  // The last run of a record ends with it.
  const int64_t within = (position.offset % stride + stride) % stride;
  const int64_t field = within - std::min(within / side * side, stride - side);
  const Index first = position - field;
  int64_t wanted = 0;
  for (int64_t other = 0; other < side; ++other) wanted += graph_.has_load(array, first + other) ? 1 : 0;
  if (2 * wanted <= side || !range_at(graph_, place_, first).within({0, source.size - side})) return {};
  const Term start = address(first).index;
  Terms runs;
  for (int64_t lane = 0; lane < place_.lanes; ++lane)
    runs.push_back(k_.load(frame_.buffers[array], start + lane * stride, side, {.invariant = true}));
  return fields_of_runs(runs)[field];
}

bool Evaluator::has_runs(ArrayId array, int64_t stride) const {
  const DType dtype = frame_.program.arrays[array].dtype;
  return frame_.target.form == ACCY_FORM_VECTOR && frame_.schedule.storage[array] == Storage::Memory &&
         stride > most_fields && byte_size(dtype) >= 4 && place_.lanes % fields_in_run(dtype) == 0;
}

bool Evaluator::has_records(ArrayId array, int64_t stride) const {
  return frame_.target.form == ACCY_FORM_VECTOR && frame_.schedule.storage[array] == Storage::Memory && stride > 1 &&
         stride <= most_fields;
}

void Evaluator::prefetch(const Prefetch& ahead) {
  if (ahead.later == 0) return prefetch(ahead.array, ahead.position);
  const Term counter = minimum(place_.counters[ahead.axis.slot].value + ahead.later, ahead.axis.extent - 1);
  Evaluator(frame_, place_.at(ahead.axis, counter)).prefetch(ahead.array, ahead.position);
}

void Evaluator::prefetch(ArrayId array, const Index& position) {
  constexpr int cache_line = 64;
  const Term first = address(position).index;
  for (int64_t lane = 0; lane < place_.lanes; lane += cache_line / byte_size(frame_.program.arrays[array].dtype))
    k_.prefetch(frame_.buffers[array], first + lane);
}

bool Evaluator::streams(ArrayId array, const Access& access) const {
  const Array& destination = frame_.program.arrays[array];
  const int64_t piece = frame_.schedule.register_lanes;
  return frame_.schedule.streams_results && destination.is_result && !destination.is_read && access.stride == 1 &&
         access.aligned % piece == 0 && place_.lanes % piece == 0;
}

size_t Evaluator::store_records(List<Store> stores) {
  const auto& [array, position, first_value] = stores.front();
  if (!frame_.buffers[array] || place_.lanes == 1) return 0;
  const Address start = address(array, position);
  const int64_t stride = start.access.stride;
  const bool is_run = has_runs(array, stride);
  const int64_t count = is_run ? fields_in_run(frame_.program.arrays[array].dtype) : stride;
  if (start.index.lanes() > 1 || !(is_run || has_records(array, stride)) || count > std::ssize(stores)) return 0;
  for (int64_t field = 1; field < count; ++field)
    if (stores[field].array != array || stores[field].position != position + field) return 0;
  Terms fields;
  for (const Store& field : stores.first(count)) fields.push_back(k_.splat(value(field.value), place_.lanes));
  if (is_run) {
    int64_t offset = 0;
    for (const Term run : runs_of_fields(fields))
      k_.store(run, frame_.buffers[array], start.index + std::exchange(offset, offset + stride));
    return count;
  }
  Access access{.aligned = start.access.aligned};
  access.streaming = streams(array, access);
  k_.store(records_of(fields), frame_.buffers[array], start.index, access);
  return count;
}

void Evaluator::store(ArrayId array, const Index& position, Term value, Term mask) {
  if (!frame_.buffers[array]) return;
  auto [index, access, is_uniform] = address(array, position);
  if (place_.lanes == 1) access.stride = 1;
  if (mask) access.mask = k_.splat(mask, place_.lanes);
  access.streaming = streams(array, access);
  k_.store(k_.splat(value, place_.lanes), frame_.buffers[array], index, access);
}

}  // namespace accy::lower
