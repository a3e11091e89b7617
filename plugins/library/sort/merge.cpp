// A stable merge sort of positions, for any comparator. Each pass merges pairs of sorted runs. A worker
// makes a span of the result: it searches for how much of either run lies before that, and merges from there.
#include <algorithm>

#include "kernels.hpp"

namespace accy::library {
namespace {

/// The kernel of a worker whose place is [row, span]. Its inputs are the order so far, the length of a run, and
/// those inputs of the sort that the comparator reads.
class Merge {
 public:
  Merge(const Worker& worker, Block comparator, List<size_t> compared, int64_t length)
      : worker_(worker),
        k_(worker.k),
        comparator_(comparator),
        compared_(compared),
        length_(length),
        row_(worker.place[0] * length),
        run_(convert(worker.scalar(1), worker.index_type)) {}

  void write(int64_t span) const {
    const Term first = worker_.place[1] * span;
    const Pair pair = pair_at(first);
    const Term left = first_from_left(pair, first);
    const Terms heads{left, pair.middle + first - left};
    k_.loop(first, minimum(first + span, length_), worker_.index(1), heads, [&](Term place, const Terms& carried) {
      const Pair runs = pair_at(place);
      const Terms next = select_each(equal(place, runs.begin), {runs.begin, runs.middle}, carried);
      const Term a = position(next[0]);
      const Term b = position(next[1]);
      const Term from_right = (next[0] >= runs.middle) | ((next[1] < runs.end) & goes_before(b, a));
      k_.store(select(from_right, b, a), worker_.outputs[0], row_ + place);
      return select_each(from_right, {next[0], next[1] + 1}, {next[0] + 1, next[1]});
    });
  }

 private:
  struct Pair {
    Term begin, middle, end;
  };

  Pair pair_at(Term place) const {
    const Term begin = place & -(run_ + run_);
    const Term middle = minimum(begin + run_, length_);
    return {begin, middle, minimum(middle + run_, length_)};
  }

  /// The first place of the left run whose element does not end up before `place`.
  Term first_from_left(const Pair& pair, Term place) const {
    const Terms range{maximum(place - (pair.end - pair.middle), pair.begin), minimum(place, pair.middle)};
    const Term halvings = worker_.index(std::bit_width<uint64_t>(length_));
    return k_.loop(worker_.index(0), halvings, worker_.index(1), range, [&](Term, const Terms& bounds) {
      const auto halve = [&] {
        const Term left = (bounds[0] + bounds[1]) >> 1;
        const Term is_later = goes_before(position(pair.middle + place - 1 - left), position(left));
        return select_each(is_later, {bounds[0], left}, {left + 1, bounds[1]});
      };
      return k_.branch(bounds[0] < bounds[1], halve, [&] { return bounds; });
    })[0];
  }

  Term position(Term place) const { return k_.load(worker_.inputs[0], row_ + minimum(place, length_ - 1), 1); }

  /// Asking both ways makes ties of the equal elements of a comparator such as `<=`.
  Term goes_before(Term a, Term b) const {
    Terms forwards;
    for (const Value argument : comparator_.arguments()) forwards.push_back(k_.bits(argument.dtype(), 0));
    Terms backwards = forwards;
    for (size_t i = 0; i < compared_.size(); ++i) {
      const auto element = [&](Term at) { return k_.load(worker_.inputs[2 + i], row_ + convert(at, row_.dtype()), 1); };
      const size_t argument = 2 * compared_[i];
      forwards[argument] = backwards[argument + 1] = element(a);
      backwards[argument] = forwards[argument + 1] = element(b);
    }
    const Term is_before = inline_body(k_, comparator_, forwards)[0];
    return is_before & ~inline_body(k_, comparator_, backwards)[0];
  }

  const Worker& worker_;
  KernelBuilder& k_;
  Block comparator_;
  List<size_t> compared_;
  int64_t length_;
  Term row_;
  Term run_;
};

}  // namespace

Value merge_sort(const Site& site, Block comparator, Values inputs) {
  const Rows rows(inputs[0]);
  std::vector<size_t> compared;
  std::vector<Value> operands{positions(site.at, rows.type(DType::I32, rows.length)), Value()};
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (comparator.argument(2 * i).use_count() + comparator.argument(2 * i + 1).use_count() == 0) continue;
    compared.push_back(i);
    operands.push_back(inputs[i]);
  }
  const int64_t span = std::min<int64_t>(rows.length, site.launcher.is_threaded() ? 8 : 1024);
  const Workers workers{{rows.count, divide_up(rows.length, span)}, 6 * static_cast<double>(span)};
  for (int64_t run = 1; run < rows.length; run *= 2) {
    operands[1] = parameter(site.at, run);
    operands[0] = site.launcher.launch(
        site.at, "sort_merge", operands, {operands[0].type()}, workers,
        [&](const Worker& worker) { Merge(worker, comparator, compared, rows.length).write(span); })[0];
  }
  return operands[0];
}

}  // namespace accy::library
