// Emits the nodes of a graph at one place in a kernel's loops.
#pragma once

#include "frame.hpp"

namespace accy::lower {

class Evaluator {
 public:
  Evaluator(Frame& frame, const Place& place, Terms parameters = {});

  /// A scalar where it is the same in all lanes.
  Term value(NodeId id);
  Terms values(List<NodeId> ids);

  /// The mask, where there is one, must turn off all lanes that are out of range.
  Term load(ArrayId array, const Index& position, Term mask = {});
  void store(ArrayId array, const Index& position, Term value, Term mask = {});
  /// Makes the first stores as one, if they fill whole records or a run of their fields. Returns how many it has made.
  size_t store_records(List<Store> stores);

  void prefetch(const Prefetch& ahead);
  void prefetch(ArrayId array, const Index& position);

  /// In a kernel with a box: a position that moves as the element's place in the array's buffer does, and that place.
  Index stored_position(ArrayId array, const Index& position) const;
  Term index_of(ArrayId array, const Index& position) { return address(array, position).index; }

 private:
  /// The operands of a load or a store.
  struct Address {
    Term index;
    Access access;
    bool is_uniform;
  };

  /// Of a select whose condition has turned out to be constant.
  std::optional<NodeId> chosen_by(NodeId id) const;
  /// The nodes to evaluate before this one, as far as that is known yet.
  void append_needs(NodeId id, std::vector<NodeId>& needs) const;
  Term emit(NodeId id);
  Term emit_load(NodeId id);
  Term load_at_ends(ArrayId array, const Index& position);
  Term load_through_words(ArrayId array, const Index& position);
  Term atom(loops::AtomId id, DType dtype);
  Term sum(const Index& index, DType dtype, bool first_lane_only = false);
  bool has_records(ArrayId array, int64_t stride) const;
  bool has_runs(ArrayId array, int64_t stride) const;
  /// Null unless most fields of the run are wanted.
  Term load_through_run(ArrayId array, const Index& position, int64_t stride);
  bool streams(ArrayId array, const Access& access) const;
  DType narrowest_type(const Index& index) const;
  Address address(ArrayId array, const Index& position);
  Address address(const Index& position);

  Frame& frame_;
  KernelBuilder& k_;
  const Graph& graph_;
  const Place& place_;
  Terms parameters_;
  std::unordered_map<NodeId, Term> values_;
  std::unordered_map<loops::AtomId, Term> divisions_;
};

}  // namespace accy::lower
