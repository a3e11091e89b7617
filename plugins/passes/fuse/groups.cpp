// Joins each root's group with those of its producers and siblings, keeping the graph acyclic.
#include "groups.hpp"

#include <accy/handler.hpp>
#include <algorithm>
#include <queue>
#include <set>
#include <unordered_map>

#include "fingerprint/fingerprint.hpp"

namespace accy::fuse {
namespace {

/// Bounds on the search for partners, which keep it linear in the program's length.
constexpr size_t max_partners = 8;
constexpr size_t max_path_search = 256;

/// Whether an operation is a call that writes no result over the tensor.
bool only_reads(Op op, Value tensor) {
  return is_call(op) && std::ranges::none_of(op.results(), [&](Value result) {
           return tied_operand(result) >= 0 && op.operand(tied_operand(result)) == tensor;
         });
}

class Grouper {
 public:
  Grouper(Roots& roots, const Tuning& tuning) : roots_(roots), tuning_(tuning) {}

  std::vector<Group> run() && {
    for (size_t number = 0; number < roots_.all.size(); ++number) {
      add(number);
      join_producers(number, Gain::Handover);
      join_siblings(number);
    }
    // Tiny groups go last, since one that has given up its rows can no longer join a large one.
    std::optional<size_t> last_tiny;
    for (size_t number = 0; number < roots_.all.size(); ++number) {
      if (owners_[number] != number) continue;
      join_producers(number, Gain::Launch);
      if (!is_tiny(vertices_[number].group, roots_, tuning_)) continue;
      if (last_tiny && is_tiny(vertices_[owners_[*last_tiny]].group, roots_, tuning_))
        try_to_absorb(owners_[*last_tiny], number, Gain::Launch);
      last_tiny = number;
    }
    return in_running_order();
  }

 private:
  /// A group is known by the number of one of its roots.
  struct Vertex {
    Group group;
    std::set<size_t> producers, consumers;
    size_t level = 0;  // above that of each producer
  };

  struct Accesses {
    std::vector<size_t> readers;
    std::optional<size_t> overwriter;
  };

  void add(size_t number) {
    const Root& root = roots_.all[number];
    const int64_t rows = root.domain ? product(root.domain->kept) / product(loops::tile_of(root.op)) : 1;
    vertices_.push_back({.group = {.roots = {number}, .rows = rows}});
    owners_.push_back(number);
    for (const Input& input : root.inputs)
      if (input.producer) connect(owners_[*input.producer], number);
    if (!root.domain && has_effects(root.op)) connect(std::exchange(last_effect_, number).value_or(number), number);
    for (const Input& input : root.inputs) read_before_overwriting(input, number);
  }

  /// Puts the readers of a tensor before the first root that may overwrite it, where they can be, to save a copy.
  void read_before_overwriting(const Input& input, size_t number) {
    const Value tensor = input.value;
    if (!tensor.op() && tensor.block().parent().code() == Code::Func) return;
    auto& [readers, overwriter] = accesses_[tensor];
    const Op op = roots_.all[number].op;
    const bool is_only_captured = op.code() == Code::While && std::ranges::count(op.operands(), tensor) == 0;
    if (overwriter) {
      try_to_order(number, owners_[*overwriter]);
    } else if (input.position || is_only_captured || op.code() == Code::Launch || only_reads(op, tensor)) {
      readers.push_back(number);
    } else {
      for (const size_t reader : readers) try_to_order(owners_[reader], number);
      overwriter = number;
    }
  }

  void try_to_order(size_t first, size_t second) {
    if (!vertices_[first].producers.contains(second) && !may_lead_through_another(second, first))
      connect(first, second);
  }

  void connect(size_t producer, size_t consumer) {
    if (producer == consumer) return;
    vertices_[producer].consumers.insert(consumer);
    vertices_[consumer].producers.insert(producer);
    std::vector<std::pair<size_t, size_t>> edges{{producer, consumer}};
    while (!edges.empty()) {
      const auto [from, to] = edges.back();
      edges.pop_back();
      if (vertices_[to].level > vertices_[from].level) continue;
      vertices_[to].level = vertices_[from].level + 1;
      for (const size_t next : vertices_[to].consumers) edges.emplace_back(to, next);
    }
  }

  /// Whether a third group may lie on a path from one group to another.
  bool may_lead_through_another(size_t from, size_t to) const {
    std::vector<size_t> found{to};
    for (size_t next = 0; next < found.size(); ++next) {
      for (const size_t producer : vertices_[found[next]].producers) {
        if (producer == from && next > 0) return true;
        if (vertices_[producer].level <= vertices_[from].level || std::ranges::count(found, producer) != 0) continue;
        if (found.size() == max_path_search) return true;
        found.push_back(producer);
      }
    }
    return false;
  }

  bool try_to_absorb(size_t other, size_t number, Gain gain) {
    if (other == number || may_lead_through_another(other, number) || may_lead_through_another(number, other))
      return false;
    auto joined = join(vertices_[other].group, vertices_[number].group, gain, roots_, tuning_);
    if (!joined) return false;
    const Vertex absorbed = std::exchange(vertices_[other], {});
    vertices_[number].group = std::move(*joined);
    for (const size_t root : absorbed.group.roots) owners_[root] = number;
    for (const size_t producer : absorbed.producers) vertices_[producer].consumers.erase(other);
    for (const size_t consumer : absorbed.consumers) vertices_[consumer].producers.erase(other);
    for (const size_t producer : absorbed.producers) connect(producer, number);
    for (const size_t consumer : absorbed.consumers) connect(number, consumer);
    return true;
  }

  void join_producers(size_t number, Gain gain) {
    const std::set<size_t>& producers = vertices_[number].producers;
    std::vector<size_t> latest;
    do {
      latest.clear();
      for (auto producer = producers.rbegin(); producer != producers.rend() && latest.size() < max_partners; ++producer)
        latest.push_back(*producer);
    } while (std::ranges::any_of(latest, [&](size_t other) { return try_to_absorb(other, number, gain); }));
  }

  void join_siblings(size_t number) {
    for (const Input& input : roots_.all[number].inputs) {
      if (!roots_.streams(roots_.all[number], input)) continue;
      std::vector<size_t>& readers = readers_[input.value];
      for (const size_t reader : readers) try_to_absorb(owners_[reader], number, Gain::Reread);
      if (readers.size() == max_partners) readers.erase(readers.begin());
      readers.push_back(number);
    }
  }

  /// Groups that may write in place go as late as they can, when the other readers of their inputs are done.
  std::vector<Group> in_running_order() {
    using Key = std::pair<bool, size_t>;
    std::priority_queue<Key, std::vector<Key>, std::greater<>> ready;
    const auto release = [&](size_t number) {
      const auto& domain = roots_.all[number].domain;
      ready.emplace(!domain || domain->kind == loops::Domain::Kind::Update, number);
    };
    for (size_t number = 0; number < vertices_.size(); ++number)
      if (owners_[number] == number && vertices_[number].producers.empty()) release(number);
    std::vector<Group> order;
    while (!ready.empty()) {
      const size_t number = ready.top().second;
      ready.pop();
      order.push_back(std::move(vertices_[number].group));
      for (const size_t consumer : vertices_[number].consumers) {
        vertices_[consumer].producers.erase(number);
        if (vertices_[consumer].producers.empty()) release(consumer);
      }
    }
    return order;
  }

  Roots& roots_;
  const Tuning& tuning_;
  std::vector<Vertex> vertices_;
  std::optional<size_t> last_effect_;  // the latest root that has one
  std::vector<size_t> owners_;         // the group of each root
  std::unordered_map<Value, std::vector<size_t>, HandleHash> readers_;
  std::unordered_map<Value, Accesses, HandleHash> accesses_;
};

}  // namespace

std::vector<Group> group_roots(Roots& roots, const Tuning& tuning) { return Grouper(roots, tuning).run(); }

}  // namespace accy::fuse
