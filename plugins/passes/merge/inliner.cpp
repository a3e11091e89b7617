// Copies a kernel's operations, sending its accesses to the buffers' homes and keeping idle threads from them.
#include "inliner.hpp"

namespace accy::merge {
namespace {

class Inliner {
 public:
  Inliner(KernelBuilder& k, Op launch, Role role, Homes& homes, const Scratch& scratch)
      : k_(k), launch_(launch), role_(role), homes_(homes), scratch_(scratch) {}

  /// Returns what the block yields.
  Terms region(Block block, const Terms& arguments = {}) {
    define(block.arguments(), arguments);
    for (const Op op : block) {
      k_.locate(op.location());
      define(op.results(), must_be_guarded(op) ? guarded(op) : build(op));
    }
    return terms_of(block.yielded());
  }

 private:
  void define(Values values, const Terms& terms) {
    for (size_t i = 0; i < terms.size(); ++i) terms_[values[i]] = terms[i];
  }
  Term operand(Op op, size_t index) const { return terms_.at(op.operand(index)); }
  Terms terms_of(Values values) const {
    Terms terms;
    for (const Value value : values) terms.push_back(terms_.at(value));
    return terms;
  }

  /// Idle threads compute nonsense and reach every barrier, but touch no memory.
  bool must_be_guarded(Op op) const {
    if (!role_.is_active) return false;
    return op.code() == Code::Load || op.code() == Code::Store || (!op.blocks().empty() && !holds_barrier(op));
  }

  Terms guarded(Op op) {
    const Term is_active = std::exchange(role_.is_active, {});
    const auto zeros = [&] {
      Terms terms;
      for (const Value result : op.results()) terms.push_back(k_.bits(result.dtype(), 0, result.type().size()));
      return terms;
    };
    Terms results = k_.branch(is_active, [&] { return build(op); }, zeros);
    role_.is_active = is_active;
    return results;
  }

  Terms build(Op op) {
    switch (op.code()) {
      case Code::Yield:
      case Code::Alloc: return {};
      case Code::Barrier: k_.barrier(); return {};
      case Code::Load:
      case Code::Store:
      case Code::Prefetch: return access(op);
      case Code::For:
        return k_.loop(operand(op, 0), operand(op, 1), operand(op, 2), terms_of(op.operands().subspan(3)),
                       [&](Term index, Terms arguments) {
                         arguments.insert(arguments.begin(), index);
                         return region(op.block(), arguments);
                       });
      case Code::KernelWhile:
        return k_.repeat(terms_of(op.operands()), [&](const Terms& carried) { return region(op.block(), carried); });
      case Code::If:
        return k_.branch(operand(op, 0), [&] { return region(op.block(0)); }, [&] { return region(op.block(1)); });
      default: return {compute(op, terms_of(op.operands()))};
    }
  }

  Term compute(Op op, const Terms& operands) const {
    const Type type = op.result().type();
    switch (op.code()) {
      case Code::BlockIndex: return k_.convert(role_.block, type.dtype());
      case Code::BlockCount: return k_.number(type.dtype(), launch_.integer("blocks"));
      case Code::ThreadIndex: return k_.convert(role_.thread, type.dtype());
      default: return k_.remake(op, operands)[0];
    }
  }

  /// No store streams any longer, since a later step may read it back.
  Terms access(Op op) {
    const Values place = op.operands().subspan(op.code() == Code::Store ? 1 : 0);
    const Term index = terms_.at(place[1]);
    const Access access{.mask = place.size() > 2 ? terms_.at(place[2]) : Term(),
                        .stride = op.integer_or("stride", 1),
                        .aligned = op.integer_or("aligned", 1)};
    const Term own = place[0].op() ? scratch_.at(place[0].op()) : Term();
    Home* home = own ? nullptr : &homes_.at(launch_.operand(place[0].index()));
    if (op.code() == Code::Load) {
      const int64_t lanes = op.result().type().size();
      return {home ? home->load(k_, index, lanes, access) : k_.load(own, index, lanes, access)};
    }
    if (op.code() == Code::Store)
      home ? home->store(k_, operand(op, 0), index, access) : k_.store(operand(op, 0), own, index, access);
    if (op.code() == Code::Prefetch && home) home->prefetch(k_, index);
    return {};
  }

  KernelBuilder& k_;
  Op launch_;
  Role role_;
  Homes& homes_;
  const Scratch& scratch_;
  std::unordered_map<Value, Term, HandleHash> terms_;
};

}  // namespace

void inline_block(KernelBuilder& k, Op launch, const Kernel& kernel, Role role, Homes& homes, const Scratch& scratch) {
  Inliner(k, launch, role, homes, scratch).region(kernel.op.block());
}

}  // namespace accy::merge
