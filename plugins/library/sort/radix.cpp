// What the radix sorts of both forms share: items in memory, their digits, and the sequence of passes.
#include "radix.hpp"

namespace accy::library {

std::vector<DType> Sorting::packed_dtypes() const {
  if (!has_payload) return {key};
  return byte_size(key) == 4 ? std::vector{DType::U64} : std::vector{key, DType::U32};
}

Item Item::lane(int64_t number) const {
  const auto pick = [&](Term vector) { return vector ? vector.builder->extract(vector, number) : vector; };
  return {pick(key), pick(payload), pick(packed)};
}

Columns::Columns(const Sorting& sorting, KernelBuilder& k, int64_t count) : sorting_(sorting) {
  for (const DType dtype : sorting.packed_dtypes()) buffers_.push_back(k.alloc(dtype, count));
}

// The builder drops whichever parts of an item nothing uses.
Item Columns::load(Term index, int64_t lanes, Term mask) const {
  KernelBuilder& k = *index.builder;
  const Term first = k.load(buffers_[0], index, lanes, {.mask = mask});
  if (is_packed())
    return {bitcast(convert(first >> position_bits, DType::U32), sorting_.key), convert(first, DType::U32), first};
  if (!sorting_.has_payload) return {first, {}, {}};
  const Term payload = buffers_.size() > 1 ? bitcast(k.load(buffers_[1], index, lanes, {.mask = mask}), DType::U32)
                                           : convert(index, DType::U32) + k.ramp(DType::U32, lanes);
  if (byte_size(sorting_.key) > 4) return {first, payload, {}};
  return {first, payload,
          convert(bitcast(first, DType::U32), DType::U64) << position_bits | convert(payload, DType::U64)};
}

void Columns::store(const Item& item, Term index) const {
  KernelBuilder& k = *index.builder;
  k.store(is_packed() ? item.packed : item.key, buffers_[0], index);
  if (buffers_.size() > 1) k.store(bitcast(item.payload, buffers_[1].dtype()), buffers_[1], index);
}

void Columns::prefetch_after(Term index) const {
  for (const Term buffer : buffers_)
    index.builder->prefetch(buffer, index + cache_line_bytes / byte_size(buffer.dtype()));
}

Digit::Digit(const Worker& worker, const Sorting& sorting, Term shift, Term width) : ascending_(sorting.ascending) {
  const DType dtype = unsigned_of(byte_size(sorting.key));
  const Term first = convert(shift, worker.index_type);
  const Term bits = minimum(maximum(worker.index(sorting.bits) - first, 0), width);
  shift_ = convert(first, dtype);
  mask_ = convert((worker.index(1) << bits) - 1, DType::I32);
}

Term Digit::of(const Item& item) const {
  const Term number = ascending_ ? inline_body(*shift_.builder, ascending_, {item.key})[0] : item.key;
  // Masking the shift spares the test for a large one.
  return convert(number >> (shift_ & (bit_width(number.dtype()) - 1)), DType::I32) & mask_;
}

std::vector<Value> run_passes(const Builder& at, const Sorting& sorting, const Extent& count, Values from,
                              List<Result> to, Callback<std::vector<Value>(const Pass&)> launch) {
  // A pipeline's buffers all last for the whole run, so two sets of them take turns.
  std::array<std::vector<Result>, 2> spares;
  std::vector<Value> items = from.copy();
  std::vector<Value> sorted;
  for (int64_t number = 0; number < count.most(); ++number) {
    const Extent goes_on = is_above(count, number + 1);
    const Extent is_last = (number == 0 ? 1 : is_above(count, number)) - goes_on;
    if (is_last.known() != 0) sorted = launch({items, to, number, is_last});
    if (goes_on.known() == 0) break;
    std::vector<Result>& spare = spares[number % 2];
    if (spare.empty())
      for (const DType dtype : sorting.packed_dtypes())
        spare.emplace_back(dtype, sorting.length * sorting.rows * goes_on);
    items = launch({items, spare, number, goes_on});
    if (is_in_pipeline(at)) spare.assign(items.begin(), items.end());
  }
  return sorted;
}

}  // namespace accy::library
