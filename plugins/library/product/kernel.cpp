// Each 32 threads share a rectangle of the tile, as 8 groups of 4: a group has its own rows, and each of its threads
// its own columns. That is how matrix instructions hand out their results, and it suits plain multiply-adds as well.
#include "kernel.hpp"

#include <algorithm>
#include <numeric>

#include "panel.hpp"

namespace accy::library {
namespace {

constexpr int64_t groups = 8;
constexpr int64_t group_threads = 4;

class Multiplier {
 public:
  Multiplier(const Worker& worker, const Tiling& tiling)
      : worker_(worker),
        k_(worker.k),
        tiling_(tiling),
        first_row_(worker.place[2] * tiling.rows),
        first_column_(worker.place[3] * tiling.columns),
        a_(worker, tiling, tiling.a, worker.inputs[0], worker.place[1], first_row_, tiling.rows),
        b_(worker, tiling, tiling.b, worker.inputs[1], worker.place[1], first_column_, tiling.columns) {
    const auto [team, lane] = divide(worker.member, groups * group_threads);
    const auto [across, down] = divide(team, 2);
    const auto [group, member] = divide(lane, group_threads);
    const int64_t team_rows = tiling.rows / 2;
    const int64_t team_columns = tiling.columns * 2 / (tiling.threads() / (groups * group_threads));
    member_ = member;
    rows_ = share(down * team_rows, team_rows, group);
    group_columns_ = share(across * team_columns, team_columns, group);
    // A thread's results lie in the columns that two neighbouring groups read.
    const int64_t run = 2 * group_columns_.run;
    columns_ = {across * team_columns + member * run, 2 * group_columns_.count, run, group_columns_.distance};
  }

  void run() const {
    const Term first_term = worker_.place[0] * (tiling_.stages * tiling_.stage_terms());
    a_.keep(a_.fetch(first_term), worker_.index(0));
    b_.keep(b_.fetch(first_term), worker_.index(0));

    const Terms zeros(rows_.count * columns_.count, k_.number(sum_type(tiling_.element), 0));
    const auto sum_stages = [&](Term begin, Term end) {
      return k_.loop(begin, end, worker_.index(1), zeros,
                     [&](Term stage, const Terms& sums) { return add_stage(first_term, stage, sums); });
    };
    const Term end = worker_.index(tiling_.stages);
    const int64_t block_stages = block_terms / tiling_.stage_terms();
    // Rounding to a narrow float costs more than a whole part's sum does.
    if (tiling_.stages <= 2 * block_stages || is_narrow_float(worker_.outputs[0].dtype()))
      return store(sum_stages(worker_.index(0), end));
    store(k_.loop(worker_.index(0), end, worker_.index(block_stages), zeros, [&](Term first, const Terms& totals) {
      Terms sums = sum_stages(first, minimum(first + block_stages, end));
      for (size_t i = 0; i < sums.size(); ++i) sums[i] = totals[i] + sums[i];
      return sums;
    }));
  }

 private:
  /// A group's places, among the `extent` from `first` on.
  static Places share(Term first, int64_t extent, Term group) {
    const int64_t run = std::min<int64_t>(extent / groups, 4);
    return {first + group * run, extent / groups, run, groups * run};
  }

  /// The next stage is on its way while this one is multiplied: the barrier keeps a compiler from putting its loads
  /// off. The last stage fetches itself again.
  Terms add_stage(Term first_term, Term stage, Terms sums) const {
    const Term next_term = first_term + minimum(stage + 1, tiling_.stages - 1) * tiling_.stage_terms();
    const Terms next_a = a_.fetch(next_term);
    const Terms next_b = b_.fetch(next_term);
    k_.barrier();
    const Term half = stage & 1;
    for (int64_t line = 0; line < tiling_.lines(); line += tiling_.uses_matrices ? 2 * group_threads : 1)
      tiling_.uses_matrices ? add_matrices(half, line, sums) : add_line(half, line, sums);
    a_.keep(next_a, half ^ 1);
    b_.keep(next_b, half ^ 1);
    return sums;
  }

  void add_line(Term half, int64_t line, Terms& sums) const {
    const Terms of_a = a_.read(half, worker_.index(line), rows_);
    const Terms of_b = b_.read(half, worker_.index(line), columns_);
    auto sum = sums.begin();
    for (const Term left : of_a) {
      for (const Term right : of_b) {
        *sum = fma(left, right, *sum);
        ++sum;
      }
    }
  }

  /// Eight lines. The instruction does not care which rows, columns and terms it is given, so each thread reads runs.
  void add_matrices(Term half, int64_t first_line, Terms& sums) const {
    const Term lines[] = {member_ + first_line, member_ + (first_line + group_threads)};
    const Terms of_a[] = {a_.read(half, lines[0], rows_), a_.read(half, lines[1], rows_)};
    const Terms of_b[] = {b_.read(half, lines[0], group_columns_), b_.read(half, lines[1], group_columns_)};
    const int64_t run = group_columns_.run;
    for (int64_t row = 0; row < rows_.count; row += 2) {
      for (int64_t column = 0; column < group_columns_.count; ++column) {
        const int64_t first = row * columns_.count + column / run * 2 * run + column % run;
        const int64_t own[] = {first, first + run, first + columns_.count, first + columns_.count + run};
        Terms operands{of_a[0][row],     of_a[0][row + 1], of_a[1][row],
                       of_a[1][row + 1], of_b[0][column],  of_b[1][column]};
        for (const int64_t sum : own) operands.push_back(sums[sum]);
        const Terms results = k_.multiply_accumulate(info(tiling_.element).name, operands);
        for (size_t i = 0; i < results.size(); ++i) sums[own[i]] = results[i];
      }
    }
  }

  void store(const Terms& sums) const {
    const Term output = worker_.outputs[0];
    const int64_t height = tiling_.a.width();
    const int64_t width = tiling_.b.width();
    const int64_t lanes = std::gcd(width, columns_.run);
    const auto is_below = [&](Term number, int64_t limit, int64_t tile) {
      return limit % tile == 0 ? k_.number(DType::I1, 1) : number < limit;
    };
    const Term top = first_row_ + rows_.first;
    const Term left = first_column_ + columns_.first;
    const Term corner = ((worker_.place[0] * tiling_.a.count() + worker_.place[1]) * height + top) * width + left;
    for (int64_t row = 0; row < rows_.count; ++row) {
      for (int64_t column = 0; column < columns_.count; column += lanes) {
        const Term is_inside = is_below(top + rows_.offset(row), height, tiling_.rows) &
                               is_below(left + columns_.offset(column), width, tiling_.columns);
        const Term results =
            convert(k_.pack(List<Term>(sums).subspan(row * columns_.count + column, lanes)), output.dtype());
        const Term index = corner + (rows_.offset(row) * width + columns_.offset(column));
        if (lanes == 1)
          k_.store(results, output, index, {.mask = is_inside});
        else
          k_.when(is_inside, [&] { k_.store(results, output, index, {.aligned = lanes}); });
      }
    }
  }

  const Worker& worker_;
  KernelBuilder& k_;
  const Tiling& tiling_;
  Term first_row_, first_column_;
  Panel a_, b_;
  Term member_;            // of its group
  Places rows_, columns_;  // of this thread's results, within the tile
  Places group_columns_;   // that this thread's group hands to matrix instructions
};

}  // namespace

void multiply_tile(const Worker& worker, const Tiling& tiling) { Multiplier(worker, tiling).run(); }

}  // namespace accy::library
