// Builds an authored kernel again, with its variables as values and its questions about the launch answered.
#include "expand.hpp"

#include <accy/builder.hpp>

#include "common/rounding.hpp"
#include "cost.hpp"
#include "describe.hpp"
#include "variables.hpp"

namespace accy::authored {
namespace {

int64_t subgroup_size_of(const accy_target& target) {
  return target.form == ACCY_FORM_THREAD ? target.subgroup_size : target.vector_bytes / 4;
}

bool is_between_lanes(Code code) {
  return (code >= Code::Exchange && code <= Code::Ballot) || code == Code::SubgroupReduce || code == Code::SubgroupScan;
}

void check_fits(Op kernel, const accy_target& target) {
  const int64_t threads = kernel.integer("threads");
  const int64_t subgroup = subgroup_size_of(target);
  const std::string on_target = concat("the target '", target.name, "'");
  if (target.form == ACCY_FORM_THREAD && threads > target.max_threads)
    refuse(kernel, kernel,
           concat("has ", threads, " threads in a block, and ", on_target, " allows ", target.max_threads),
           ACCY_ERROR_LIMIT);
  uint64_t shared = 0;
  walk(kernel.block(), [&](Op op) {
    if (op.code() == Code::Alloc) {
      shared = round_up(shared, ACCY_BUFFER_ALIGNMENT);
      shared += op.result().type().bytes();
      if (shared > target.shared_bytes)
        refuse(kernel, op,
               concat("needs ", shared, " bytes of shared memory, and ", on_target, " has ", target.shared_bytes),
               ACCY_ERROR_LIMIT);
    }
    if (is_between_lanes(op.code()) && threads % subgroup != 0)
      refuse(kernel, op,
             concat("uses ", op.name(), ", so its ", threads, " threads must be whole subgroups, which have ", subgroup,
                    " on ", on_target));
    if (op.code() == Code::Exchange && op.integer("mask") >= subgroup)
      refuse(kernel, op, concat("exchanges beyond its subgroup, which has ", subgroup, " threads on ", on_target));
  });
}

/// These two are for numbers that are not negative.
Term quotient(Term number, int64_t divisor) {
  const auto bits = static_cast<uint64_t>(divisor);
  return std::has_single_bit(bits) ? number >> std::countr_zero(bits) : number / divisor;
}
Term remainder(Term number, int64_t divisor) {
  return std::has_single_bit(static_cast<uint64_t>(divisor)) ? number & (divisor - 1) : number % divisor;
}

Code combiner_of(Op op) {
  const std::string_view kind = op.attribute("kind").text();
  if (kind == "add") return Code::Add;
  if (kind == "min") return Code::Min;
  if (kind == "max") return Code::Max;
  return kind == "and" ? Code::And : kind == "or" ? Code::Or : Code::Xor;
}

class Body {
 public:
  Body(Op kernel, const Needs& needs, KernelBuilder& k, const Bindings& bindings, int64_t subgroup_size)
      : kernel_(kernel),
        k_(k),
        bindings_(bindings),
        subgroup_size_(subgroup_size),
        assignments_(find_assignments(kernel.block())),
        block_(block_position(needs)) {}

  /// Returns what the block yields.
  Terms region(Block block, List<Term> arguments = {}) {
    define(block.arguments(), arguments);
    for (const Op op : block) {
      k_.locate(op);
      if (op.code() != Code::Yield) define(op.results(), build(op));
    }
    return terms_of(block.yielded());
  }

 private:
  /// There may be more terms than values. A variable's term is what it holds now.
  void define(Values values, List<Term> terms) {
    for (size_t i = 0; i < values.size(); ++i) terms_[values[i]] = terms[i];
  }

  /// Appends to `terms`.
  Terms terms_of(Values values, Terms terms = {}) const {
    for (const Value value : values) terms.push_back(terms_.at(value));
    return terms;
  }

  Terms build(Op op) {
    Terms operands = terms_of(op.operands());
    switch (op.code()) {
      case Code::Variable:
      case Code::Get: return operands;
      case Code::Set: terms_[op.operand(1)] = operands[0]; return {};
      case Code::For:
      case Code::KernelWhile:
      case Code::If: return control(op, operands);
      case Code::Position: return {k_.convert(position(op), op.result().dtype())};
      case Code::BufferSize: return {size(op)};
      case Code::SubgroupSize: return {k_.number(DType::I32, subgroup_size_)};
      case Code::SubgroupReduce: return {reduce(combiner_of(op), operands[0])};
      case Code::SubgroupScan: return {scan(combiner_of(op), operands[0])};
      default: return k_.remake(op, operands);
    }
  }

  // ---- Control: the carried variables follow the operation's own values. ----

  Terms control(Op op, const Terms& operands) {
    const Assigned& assigned = assignments_.at(op);
    const Terms initial = terms_of(assigned.carried);
    const Terms dropped = terms_of(assigned.dropped);
    const auto run = [&](Block block, List<Term> own, List<Term> held) {
      define(assigned.carried, held);
      Terms yielded = terms_of(assigned.carried, region(block, own));
      define(assigned.dropped, dropped);
      return yielded;
    };
    const auto trip = [&](const Terms& all) { return run(op.block(), all, List<Term>(all).last(initial.size())); };

    Terms results;
    if (op.code() == Code::If) {
      results = k_.branch(
          operands[0], [&] { return run(op.block(0), {}, initial); }, [&] { return run(op.block(1), {}, initial); });
    } else if (op.code() == Code::KernelWhile) {
      results = k_.repeat(terms_of(assigned.carried, operands), trip);
    } else {
      const auto counted_trip = [&](Term index, Terms all) {
        all.insert(all.begin(), index);
        return trip(all);
      };
      results = k_.loop(operands[0], operands[1], operands[2],
                        terms_of(assigned.carried, {operands.begin() + 3, operands.end()}), counted_trip,
                        op.integer_or("overlapping", 0) != 0);
    }
    define(assigned.carried, List<Term>(results).last(initial.size()));
    return results;
  }

  // ---- The launch ----

  std::array<Term, 3> block_position(const Needs& needs) const {
    const Term flat = k_.block_index(DType::I32);
    const Term along_x = bindings_.blocks[0];
    const Term along_y = bindings_.blocks[1];
    const Term zero = k_.number(DType::I32, 0);
    if (along_y.constant_bits() == 1U && bindings_.blocks[2].constant_bits() == 1U) return {flat, zero, zero};
    // Unsigned division needs fewer guards.
    const auto divide = [](Term a, Term b) {
      return convert(convert(a, DType::U32) / convert(b, DType::U32), DType::I32);
    };
    if (!needs.asks_for_y_or_z) {
      const auto in_later_row = [&] { return Terms{flat - divide(flat, along_x) * along_x}; };
      return {k_.branch(flat < along_x, [&] { return Terms{flat}; }, in_later_row)[0], {}, {}};
    }
    const Term row = divide(flat, along_x);
    const Term layer = divide(row, along_y);
    return {flat - row * along_x, row - layer * along_y, layer};
  }

  Term position(Op op) const {
    const std::string_view kind = op.attribute("kind").text();
    const auto dimension = static_cast<size_t>(op.integer("dimension"));
    if (kind == "block") return block_.at(dimension);
    if (kind == "blocks") return bindings_.blocks.at(dimension);
    const Ints shape = kernel_.integers("authored");
    if (shape[dimension] == 1) return k_.number(DType::I32, 0);
    const Term rest = quotient(k_.thread_index(DType::I32), product(shape.first(dimension)));
    return product(shape.subspan(dimension + 1)) == 1 ? rest : remainder(rest, shape[dimension]);
  }

  Term size(Op op) const {
    const Value buffer = op.operand(0);
    const DType dtype = op.result().dtype();
    if (!buffer.type().is_static()) return k_.convert(bindings_.sizes[buffer.index()], dtype);
    if (dtype == DType::I32 && buffer.type().size() > INT32_MAX)
      refuse(kernel_, op, concat("asks for the size of a ", buffer.type(), " as an i32"));
    return k_.number(dtype, buffer.type().size());
  }

  // ---- Subgroups ----

  /// Partners combine the same two values, so all threads end with the same bits.
  Term reduce(Code code, Term value) const {
    for (int64_t mask = 1; mask < subgroup_size_; mask *= 2) value = apply(code, {value, k_.exchange(value, mask)});
    return value;
  }

  Term scan(Code code, Term value) const {
    const Term lane = k_.thread_index(DType::I32) & (subgroup_size_ - 1);
    for (int64_t distance = 1; distance < subgroup_size_; distance *= 2) {
      const Term earlier = k_.read_lane(value, (lane - distance) & (subgroup_size_ - 1));
      value = select(lane >= distance, apply(code, {earlier, value}), value);
    }
    return value;
  }

  Op kernel_;
  KernelBuilder& k_;
  const Bindings& bindings_;
  int64_t subgroup_size_;
  Assignments assignments_;
  std::array<Term, 3> block_;
  std::unordered_map<Value, Term, HandleHash> terms_;
};

}  // namespace

Needs::Needs(Op kernel) : sizes(kernel.block().arguments().size()) {
  walk(kernel.block(), [&](Op op) {
    if (op.code() == Code::BufferSize && !op.operand(0).type().is_static()) {
      std::optional<DType>& size = sizes[op.operand(0).index()];
      if (size != DType::I32) size = op.result().dtype();
    }
    if (op.code() != Code::Position || op.attribute("kind").text() == "thread") return;
    const int64_t dimension = op.integer("dimension");
    counts_in_i32.at(dimension) |= op.result().dtype() == DType::I32;
    asks_for_y_or_z |= dimension > 0 && op.attribute("kind").text() == "block";
  });
}

// An author multiplies a block's position by its threads, so that product must fit too.
int64_t most_blocks_along(Op kernel, const Needs& needs, size_t dimension) {
  return needs.counts_in_i32.at(dimension) ? INT32_MAX / kernel.integers("authored")[dimension] : most_blocks;
}

Expander::Expander(Module module, const accy_target& target) : target_(target) {
  for (const Op op : module.body())
    if (op.code() == Code::Kernel && !is_authored(op)) names_.emplace(name_of(op));
}

// The suffix keeps the name from those of generated kernels, of C's library and of a device language's keywords.
std::string Expander::fresh_name(Op kernel) {
  std::string name = concat(name_of(kernel), "_kernel");
  for (size_t number = names_.size(); !names_.insert(name).second; ++number)
    name = concat(name_of(kernel), "_kernel", number);
  return name;
}

PlainKernel Expander::expand(Op kernel, const Needs& needs, List<Type> arguments, List<std::string> names, Ints writes,
                             Callback<Bindings(KernelBuilder&)> bind) {
  check_fits(kernel, target_);
  const Builder at(kernel);
  const Block body = at.block(arguments);
  KernelBuilder k(body);
  k.locate(kernel.location());
  const Bindings bindings = bind(k);
  Body(kernel, needs, k, bindings, subgroup_size_of(target_)).region(kernel.block(), bindings.parameters);
  k.finish();

  const Op plain = at.create(Code::Kernel, {}, {}, kernel.attributes(), {body});
  plain.set("authored", {});
  plain.set("routine", kernel.attribute("name"));
  plain.set("name", at.string(fresh_name(kernel)));
  plain.set("writes", at.integers(writes));
  std::vector<Attribute> strings;
  for (const std::string& name : names) strings.push_back(at.string(name));
  plain.set("parameters", at.list(strings));
  return {plain, estimate_block(plain, subgroup_size_of(target_))};
}

}  // namespace accy::authored
