// Decides whether two groups of roots make one kernel, with which rows and loop nests.
#include <algorithm>
#include <numeric>

#include "groups.hpp"

namespace accy::fuse {
namespace {

using loops::Domain;
using loops::Index;

/// Rows at least this long fill a vector.
constexpr int64_t vector_row = 8;

bool is_reduce(const Root& root) { return root.domain->kind == Domain::Kind::Reduce; }
bool is_dynamic(const Root& root) { return !root.op.result().type().is_static(); }
int64_t result_size(const Root& root) { return product(root.domain->kept); }

/// Whether neighbouring elements of a reduce's operand go to different results.
bool reduces_columns(const Root& root) {
  if (!is_reduce(root)) return false;
  const Ints shape = root.op.operand(0).shape();
  size_t last = shape.size() - 1;
  while (shape[last] == 1) --last;
  return std::ranges::count(root.domain->kept_dimensions, last) != 0;
}

/// Whether two positions move together, and are a few elements or about a step of some loop apart.
bool are_neighbours(const Index& a, const Index& b) {
  const auto is_near = [&](int64_t step) { return std::abs(std::abs(a.offset - b.offset) - step) < vector_row; };
  return a.summands == b.summands && (is_near(0) || std::ranges::any_of(a.summands, [&](Index::Summand part) {
                                        return is_near(std::abs(part.factor));
                                      }));
}

class Joiner {
 public:
  Joiner(const Group& a, const Group& b, Gain gain, Roots& roots, const Tuning& tuning)
      : a_(a), b_(b), gain_(gain), roots_(roots), tuning_(tuning) {
    std::ranges::merge(a.roots, b.roots, std::back_inserter(members_));
  }

  std::optional<Group> run() {
    if (!are_compatible()) return std::nullopt;
    const bool are_tiny = gain_ == Gain::Launch && is_tiny({.roots = members_}, roots_, tuning_);
    for (const int64_t rows : row_counts()) {
      if (!are_tiny && !(stays_busy(a_, b_, rows) && stays_busy(b_, a_, rows) && agree_on_vector_axis(rows))) continue;
      if (!suits_products(rows) || !reads_stay_in_rows(rows)) continue;
      Group group{members_, assign_nests(rows), rows};
      if (is_dynamic(member(0)) && std::ranges::max(group.nests) > 0) continue;
      if (gain_ != Gain::Reread || share_a_read(group)) return group;
    }
    return std::nullopt;
  }

 private:
  const Root& member(size_t i) const { return roots_.all[members_[i]]; }

  /// The place among the members of the root that computes an input.
  std::optional<size_t> place_of(const Input& input) const {
    const auto producer = input.producer;
    if (!producer || !std::ranges::binary_search(members_, *producer)) return std::nullopt;
    return std::ranges::lower_bound(members_, *producer) - members_.begin();
  }

  bool is_from_a(size_t i) const { return std::ranges::binary_search(a_.roots, members_[i]); }

  bool are_compatible() const {
    int instructions = 0;
    for (size_t i = 0; i < members_.size(); ++i) {
      const Root& root = member(i);
      if (!root.domain || root.domain->kind == Domain::Kind::Update) return false;
      if (is_dynamic(root) || is_dynamic(member(0)))
        if (root.op.result().shape() != member(0).op.result().shape()) return false;
      instructions += root.instructions;
    }
    return members_.size() <= tuning_.max_roots && instructions <= tuning_.max_instructions;
  }

  /// The numbers of rows to try, most first: all that both allow, then those that end at a dimension.
  std::vector<int64_t> row_counts() const {
    const int64_t most = std::gcd(a_.rows, b_.rows);
    std::vector<int64_t> counts{most, 1};
    for (const Group* group : {&a_, &b_}) {
      int64_t prefix = 1;
      for (const int64_t extent : roots_.all[group->roots.back()].domain->kept)
        counts.push_back(std::gcd(prefix *= extent, most));
    }
    std::ranges::sort(counts, std::greater());
    counts.erase(std::ranges::unique(counts).begin(), counts.end());
    return counts;
  }

  /// A group gives up parallelism only if enough is left, and never for a tiny partner.
  bool stays_busy(const Group& group, const Group& partner, int64_t rows) const {
    if (rows == group.rows) return true;
    if (is_tiny(group, roots_, tuning_)) return gain_ == Gain::Launch || rows >= tuning_.busy_rows;
    return rows >= tuning_.busy_rows && !is_tiny(partner, roots_, tuning_);
  }

  /// A kernel is vectorised either across its rows or along them.
  bool agree_on_vector_axis(int64_t rows) const {
    bool across = false;
    bool along = false;
    for (size_t i = 0; i < members_.size(); ++i) {
      const Root& root = member(i);
      const bool is_wide = result_size(root) / rows >= vector_row;
      across |= reduces_columns(root) && !is_wide;
      along |= is_wide || (is_reduce(root) && !reduces_columns(root));
    }
    return !(across && along);
  }

  /// A product's tiles go across the rows, which must therefore keep to its dimensions, and leave it whole vectors.
  bool suits_products(int64_t rows) const {
    for (size_t i = 0; i < members_.size(); ++i) {
      const Attribute most = member(i).op.find(loops::marks::product);
      if (!most) continue;
      const std::vector<int64_t>& shape = member(i).domain->kept;
      const int64_t results = result_size(member(i)) / rows;
      int64_t rest = results;
      auto extent = shape.rbegin();
      while (rest > 1 && rest % *extent == 0) rest /= *extent++;
      if (results > most.integer() || (rest > 1 && (*extent % rest != 0 || results < 2 * vector_row))) return false;
    }
    return true;
  }

  Index row_of(const Index& position, int64_t size, int64_t rows) const {
    return roots_.indices.divide(position, size / rows).quotient;
  }
  Index row_of(const Root& root, int64_t rows) const { return row_of(root.result_position, result_size(root), rows); }

  /// Reads within either group already do, since longer rows only contain their old ones.
  bool reads_stay_in_rows(int64_t rows) const {
    for (size_t i = 0; i < members_.size(); ++i) {
      for (const Input& input : member(i).inputs) {
        const auto place = place_of(input);
        if (!place || is_from_a(*place) == is_from_a(i)) continue;
        if (loops::contiguous_parts(member(*place).op) % rows != 0) return false;
        if (row_of(*input.position, result_size(member(*place)), rows) != row_of(member(i), rows)) return false;
      }
    }
    return true;
  }

  bool can_share_nest(const Root& a, const Root& b, int64_t rows) const {
    if (a.iterations() != b.iterations() || loops::is_in_tiles(a.op) || loops::is_in_tiles(b.op)) return false;
    if (is_reduce(a) && is_reduce(b)) return a.position == b.position && a.result_position == b.result_position;
    // A map in a reduce's nest is computed in the reduce's order, which must keep to the row.
    const Root& leader = is_reduce(a) ? a : b;
    return row_of(leader.position, leader.iterations(), rows) == row_of(leader, rows);
  }

  /// Puts each root into the first nest that it fits and that its inputs allow.
  std::vector<int64_t> assign_nests(int64_t rows) const {
    std::vector<int64_t> nests;
    std::vector<const Root*> leaders;  // of each nest: a reduce if it has one
    for (size_t i = 0; i < members_.size(); ++i) {
      const Root& root = member(i);
      size_t nest = 0;
      for (const Input& input : root.inputs) {
        const auto place = place_of(input);
        if (!place) continue;
        const bool is_at_hand = !is_reduce(member(*place)) && input.position == root.position;
        nest = std::max<size_t>(nest, nests[*place] + (is_at_hand ? 0 : 1));
      }
      while (nest < leaders.size() && !can_share_nest(*leaders[nest], root, rows)) ++nest;
      if (nest == leaders.size()) leaders.push_back(&root);
      if (is_reduce(root)) leaders[nest] = &root;
      nests.push_back(static_cast<int64_t>(nest));
    }
    return nests;
  }

  bool read_alike(const Root& a, const Input& of_a, const Root& b, const Input& of_b) const {
    if (of_a.value != of_b.value || !roots_.streams(a, of_a) || !roots_.streams(b, of_b)) return false;
    if (of_a.position == a.position && of_b.position == b.position) return true;
    return a.position == b.position && are_neighbours(*of_a.position, *of_b.position);
  }

  /// Whether a root of each side reads the same memory in the same iteration of the same nest.
  bool share_a_read(const Group& group) const {
    for (size_t i = 0; i < members_.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (is_from_a(i) == is_from_a(j) || group.nests[i] != group.nests[j]) continue;
        for (const Input& first : member(i).inputs)
          for (const Input& second : member(j).inputs)
            if (read_alike(member(i), first, member(j), second)) return true;
      }
    }
    return false;
  }

  const Group& a_;
  const Group& b_;
  Gain gain_;
  Roots& roots_;
  const Tuning& tuning_;
  std::vector<size_t> members_;
};

}  // namespace

bool is_tiny(const Group& group, const Roots& roots, const Tuning& tuning) {
  double work = 0;
  for (const size_t number : group.roots) {
    const Root& root = roots.all[number];
    if (!root.domain || is_dynamic(root)) return false;
    work += root.work();
  }
  return work <= tuning.tiny_work;
}

std::optional<Group> join(const Group& a, const Group& b, Gain gain, Roots& roots, const Tuning& tuning) {
  return Joiner(a, b, gain, roots, tuning).run();
}

}  // namespace accy::fuse
