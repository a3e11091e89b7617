// Spreads workers over blocks and threads, and the pieces of kernels that several plugins need.
#include "launcher/launcher.hpp"

#include <algorithm>

#include "launcher/steps.hpp"

namespace accy::library {
namespace {

/// Less work than this is done before another thread could be told of it.
constexpr double block_nanoseconds = 8000;

/// Threads compute faster with 32 bits. The margin covers counters that step past their end.
DType index_type_for(List<Type> arguments, int64_t threads) {
  constexpr int64_t limit = int64_t{1} << 30;
  static_assert(ACCY_LIBRARY_MAX_LENGTH <= limit);
  const auto is_small = [](Type type) { return !type.is_static() || type.size() <= limit; };
  return threads <= limit && std::ranges::all_of(arguments, is_small) ? DType::I32 : DType::I64;
}

Terms unflatten(const Worker& worker, Term number, List<Extent> shape) {
  const DType dtype = unsigned_of(byte_size(number.dtype()));
  const auto is_single = [](const Extent& extent) { return extent.known() == 1; };
  const auto outermost = static_cast<size_t>(std::ranges::find_if_not(shape, is_single) - shape.begin());
  Term rest = bitcast(number, dtype);
  Terms place(shape.size(), worker.index(0));
  for (size_t i = shape.size(); i-- > outermost;) {
    const Term extent = bitcast(worker.index(shape[i]), dtype);
    place[i] = bitcast(i > outermost ? rest % extent : rest, number.dtype());
    rest = rest / extent;
  }
  return place;
}

/// The type in which a kernel takes a tensor, or a buffer or a scalar of a plan.
Type argument_type(const Builder& at, Type type) {
  return type.kind() == ACCY_TYPE_TENSOR ? at.buffer(type.dtype(), {type.size()}) : type;
}

/// The operands of a launch: what it reads, then what it writes, then the extents that are not known.
struct Arguments {
  Arguments(const Builder& at, Values read, List<Result> written, List<Extent> sizes) : operands(read.copy()) {
    for (const Value operand : read) types.push_back(argument_type(at, operand.type()));
    const bool is_planned = is_in_pipeline(at);
    for (const Result& result : written) {
      const Value there = result.existing || !is_planned ? result.existing : allocate(at, result.dtype, result.count);
      results.push_back(there         ? there.type()
                        : result.type ? result.type
                                      : at.tensor(result.dtype, {result.count.most()}));
      writes.push_back(std::ssize(types));
      types.push_back(argument_type(at, results.back()));
      ties.push_back(there ? std::ssize(operands) : -1);
      if (there) operands.push_back(there);
    }
    for (const Extent& size : sizes) {
      if (size.known()) continue;
      operands.push_back(size.scalar());
      types.push_back(size.scalar().type());
    }
  }

  std::vector<Value> operands;
  std::vector<Type> types;  // of the kernel's arguments
  std::vector<Type> results;
  std::vector<int64_t> writes;
  std::vector<int64_t> ties;  // for each result, its operand or -1
};

}  // namespace

Names::Names(Module module) {
  for (const Op op : module.body())
    if (const Attribute name = op.find("name")) taken_.emplace(name.text());
}

std::string Names::take(std::string_view stem) {
  while (taken_.contains(concat(stem, '_', next_))) ++next_;
  return concat(stem, '_', next_++);
}

std::vector<Value> Launcher::launch(const Builder& at, std::string_view name, Values operands, List<Result> results,
                                    const Workers& workers, Callback<void(const Worker&)> body) {
  Extent count = 1;
  for (const Extent& extent : workers.shape) count = count * extent;
  const int64_t threads = is_threaded() ? std::max(block_threads, workers.team) : 1;
  const auto worth_a_block = static_cast<int64_t>(block_nanoseconds / workers.nanoseconds);
  const int64_t per_block =
      is_threaded() ? threads / workers.team : std::clamp<int64_t>(worth_a_block, 1, count.most());
  std::vector<Extent> sizes = workers.sizes;
  sizes.insert(sizes.end(), workers.shape.begin(), workers.shape.end());
  sizes.push_back(count);
  Arguments arguments(at, operands, results, sizes);

  const Block block = at.block(arguments.types);
  KernelBuilder k(block);
  k.locate(at.location);
  Worker worker{k, is_threaded() ? index_type_for(arguments.types, count.most() * workers.team) : DType::I64};
  for (size_t i = 0; i < arguments.types.size(); ++i) {
    if (i >= operands.size() + results.size())
      worker.sizes.emplace(arguments.operands[i], k.argument(i));
    else
      (i < operands.size() ? worker.inputs : worker.outputs).push_back(k.argument(i));
  }
  const auto work = [&](Term number) {
    worker.place = unflatten(worker, number, workers.shape);
    body(worker);
  };
  const Term first = k.block_index(worker.index_type) * per_block;
  worker.member = worker.index(0);
  if (is_threaded()) {
    const Terms in_block = unflatten(worker, k.thread_index(worker.index_type), {per_block, workers.team});
    const Term number = first + in_block[0];
    worker.member = in_block[1];
    const bool fills_blocks = count.known().value_or(1) % per_block == 0;
    k.when(fills_blocks ? k.bits(DType::I1, 1) : number < worker.index(count), [&] { work(number); });
  } else if (per_block == 1) {
    work(first);
  } else {
    k.loop(first, minimum(first + per_block, worker.index(count)), worker.index(1), work);
  }
  k.finish();

  Builder in_module(routine_of(Block(at.cursor.block)));
  in_module.location = at.location;
  const Attribute writes = at.integers(arguments.writes);
  const Op kernel = in_module.create(Code::Kernel, {}, {},
                                     {named("name", at.string(name)), named("threads", at.integer(threads)),
                                      named("lanes", at.integer(workers.lanes)), named("writes", writes)},
                                     {block});
  const auto launched = named("kernel", name_of(kernel, name));
  const auto cost_of = [&](int64_t several) {
    return named("cost", at.integer(static_cast<int64_t>(workers.nanoseconds * static_cast<double>(several))));
  };
  if (!is_in_pipeline(at)) {
    const Op launch =
        at.create(Code::Launch, arguments.operands, arguments.results,
                  {launched, named("blocks", at.integer(divide_up(count.most(), per_block))), cost_of(count.most())});
    if (arguments.operands.size() > operands.size()) launch.set("ties", at.integers(arguments.ties));
    return launch.results().copy();
  }
  arguments.operands.push_back((count * workers.is_needed).in(at));
  at.create(Code::PlanLaunch, arguments.operands, {},
            {launched, named("writes", writes), named("blocks", at.integer(per_block)), cost_of(per_block),
             named("extents", at.integer(1))});
  return Values(Values(arguments.operands).subspan(operands.size(), results.size())).copy();
}

/// Gives a new kernel its final name, or erases it in favour of an equal one.
Attribute Launcher::name_of(Op kernel, std::string_view name) {
  const auto [entry, is_new] = names_.try_emplace(kernel.text());
  if (is_new) {
    entry->second = kernel.module().string(unused_.take(name));
    kernel.set("name", entry->second);
  } else {
    kernel.erase();
  }
  return entry->second;
}

bool is_in_pipeline(const Builder& at) { return routine_of(Block(at.cursor.block)).code() == Code::Pipeline; }

Value allocate(const Builder& at, DType dtype, const Extent& count) {
  return at.create(Code::PlanAlloc, {count.in(at)}, {at.buffer(dtype, {ACCY_DYNAMIC})}).result();
}

Value parameter(const Builder& at, const Extent& number) {
  return is_in_pipeline(at) ? number.in(at) : at.constant(at.splat(at.tensor(DType::I32, {}), number.most()));
}

accy_work estimate_launches(Module module, List<Code> codes, std::string_view dialect) {
  // An operation's few dozen launches each have a kernel, with a few dozen copies of its body at most.
  constexpr uint64_t steps_for_operation = 1 << 16;
  constexpr uint64_t steps_for_item = 1 << 10;
  constexpr uint64_t bytes_for_step = 512;
  uint64_t steps = 0;
  walk(module.body(), [&](Op op) {
    if (std::ranges::count(codes, op.code()) == 0 && !is_step(op, dialect)) return;
    steps += steps_for_operation + steps_for_item * op.operands().size();
    for (const Value result : op.results()) steps += result.use_count();
    for (const Block body : op.blocks()) walk(body, [&](Op) { steps += steps_for_item; });
  });
  return {steps, steps * bytes_for_step};
}

Terms inline_body(KernelBuilder& k, Block body, const Terms& arguments) {
  std::unordered_map<Value, Term, HandleHash> terms;
  for (const Value argument : body.arguments()) terms[argument] = arguments[argument.index()];
  for (Op op = body.first(); op != body.last(); op = op.next()) {
    const DType dtype = op.result().dtype();
    std::vector<Operand> operands;
    for (const Value operand : op.operands()) operands.emplace_back(terms.at(operand));
    Term& result = terms[op.result()];
    switch (op.code()) {
      case Code::Constant: result = k.bits(dtype, op.attribute("value").bits()); break;
      case Code::Convert: result = k.convert(operands[0].term, dtype); break;
      case Code::Bitcast: result = k.bitcast(operands[0].term, dtype); break;
      case Code::Other: op.fail("must be decomposed before it can stand in a kernel");
      default: result = k.apply(op.code(), operands);
    }
  }
  Terms results;
  for (const Value result : body.yielded()) results.push_back(terms.at(result));
  return results;
}

// Each run of lanes takes the total of the one before it. The first rounds stay within 128 bits, which is cheap.
Scanned scan_lanes(const Terms& values, int64_t lanes, Combine combine) {
  KernelBuilder& k = *values[0].builder;
  Terms prefix = values;
  const auto shuffled = [&](Callback<int64_t(int64_t)> source) {
    std::vector<int64_t> sources(lanes);
    for (int64_t lane = 0; lane < lanes; ++lane) sources[lane] = source(lane);
    Terms results;
    for (const Term value : prefix) results.push_back(k.shuffle(k.splat(value, lanes), k.splat(value, lanes), sources));
    return results;
  };
  for (int64_t run = 1; run < lanes; run *= 2) {
    const Terms earlier = shuffled([run](int64_t lane) { return (lane & -(2 * run)) + run - 1; });
    prefix = select_each(unequal(k.ramp(DType::I32, lanes) & run, 0), combine(earlier, prefix), prefix);
  }
  return {prefix, shuffled([lanes](int64_t) { return lanes - 1; })};
}

// In each round, two neighbouring runs of threads learn each other's total.
Scanned scan_subgroup(const Terms& values, Term lane, int64_t size, Combine combine) {
  Scanned scanned{values, values};
  for (int64_t run = 1; run < size; run *= 2) {
    const Term is_later = unequal(lane & run, 0);
    Terms other;
    for (const Term total : scanned.total) other.push_back(lane.builder->exchange(total, run));
    scanned.prefix = select_each(is_later, combine(other, scanned.prefix), scanned.prefix);
    scanned.total = combine(select_each(is_later, other, scanned.total), select_each(is_later, scanned.total, other));
  }
  return scanned;
}

Terms select_each(Term condition, const Terms& a, const Terms& b) {
  Terms chosen;
  for (size_t i = 0; i < a.size(); ++i) chosen.push_back(select(condition, a[i], b[i]));
  return chosen;
}

}  // namespace accy::library
