// Checks a strided plan, and makes of it a pipeline of one strided.map for each layout.
#include <accy/dialects/strided.h>

#include <accy/builder.hpp>
#include <algorithm>
#include <mutex>

#include "ir/verifier.hpp"
#include "publication/loading.hpp"
#include "rewrite/pipeline.hpp"
#include "strided/plan.hpp"
#include "support/abi.hpp"
#include "support/deep_stack.hpp"

using namespace accy;
using namespace accy::core;

namespace {

DType real_dtype(accy_dtype dtype) {
  if (dtype < 1 || dtype > array_dtypes.size()) fail(ACCY_ERROR_INVALID_PROGRAM, "there is no element type ", dtype);
  if (is_complex(DType{dtype})) fail(ACCY_ERROR_UNSUPPORTED, "a plan takes no complex numbers");
  return DType{dtype};
}

Value numbered(Values values, uint32_t number) {
  if (number >= values.size())
    fail(ACCY_ERROR_INVALID_PROGRAM, "there is no value ", number, " among the ", values.size(), " before it");
  return values[number];
}

/// Runs `work`, and says in its failure which part of the plan it was for.
template <class Work>
auto for_part(std::string_view kind, size_t index, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw reworded(error, concat(kind, index, ": ", error.message));
  }
}

/// One without operands is a constant.
Value build_instruction(const Builder& at, std::string_view name, Values operands, accy_dtype dtype, uint64_t bits) {
  const Registry& registry = at.raw()->host->registry;
  const OpDef* def = registry.find_op(name);
  if (!def) fail(ACCY_ERROR_NOT_FOUND, "there is no operation '", name, "'", registry.absent_plugins());
  const Code code{def->code};
  if (!is_elementwise(code) && code != Code::Constant)
    fail(ACCY_ERROR_UNSUPPORTED, "'", name, "' is no elementwise operation of the tensor dialect");
  if (!dtype && (code == Code::Constant || code == Code::Convert || code == Code::Bitcast))
    fail(ACCY_ERROR_INVALID_PROGRAM, name, " needs an element type");
  if (!dtype) return at.apply(code, operands);
  const Type type = at.scalar(real_dtype(dtype));
  std::vector<accy_named_attribute> attributes;
  if (code == Code::Constant) attributes.push_back(named("value", at.splat(type, bits & all_bits(type.dtype()))));
  const Op op = at.create(code, operands, {type}, attributes);
  verify_definition(*op.raw());
  return op.result();
}

}  // namespace

accy_strided_plan::accy_strided_plan(accy_device& device, const accy_strided_def& def,
                                     const accy_compile_options& options)
    : device_(&device), target_(view(options.target)) {
  if (def.output_count == 0) fail(ACCY_ERROR_INVALID_PROGRAM, "a plan needs an output");
  if (def.output_count > ACCY_STRIDED_MAX_ARRAYS || def.input_count > ACCY_STRIDED_MAX_ARRAYS - def.output_count)
    fail(ACCY_ERROR_LIMIT, "a plan has at most ", ACCY_STRIDED_MAX_ARRAYS, " inputs and outputs together");
  if (!device.host.registry.find_op(ACCY_STRIDED_MAP))
    fail(ACCY_ERROR_NOT_FOUND, "no plugin compiles strided plans", device.host.registry.absent_plugins());
  for (const accy_dtype dtype : required_list(def.inputs, def.input_count, "the list of inputs")) {
    for_part("input ", types_.size(), [&] { return real_dtype(dtype); });
    types_.push_back({sizeof(accy_array), dtype});
  }
  for (const auto& given : required_list(def.instructions, def.instruction_count, "the list of instructions")) {
    const auto operands = for_part("instruction ", instructions_.size(), [&] {
      return required_list(given.operands, given.operand_count, "the list of operands");
    });
    instructions_.push_back({std::string(view(given.operation)), operands.copy(), given.dtype, given.bits});
  }
  outputs_ = required_list(def.outputs, def.output_count, "the list of outputs").copy();
  signature_.input_count = types_.size();

  const OwnedModule module(&device.host);
  for (const Value output : build_body(module).yielded())
    types_.push_back({sizeof(accy_array), static_cast<accy_dtype>(output.dtype())});
  for (const accy_array& type : types_) type_pointers_.push_back(&type);
  donors_.assign(outputs_.size(), -1);
  signature_ = {sizeof signature_, type_pointers_.data(), def.input_count, type_pointers_.data() + def.input_count,
                outputs_.size(),   donors_.data()};

  check_precision(options.precision);
  options_ = {sizeof options_, options.precision, device.info.backend, c_string(target_), options.allowance};
  // A wrong target is the caller's to mend now, and not at the first run.
  find_target(device.host.registry, options_, device.raw.get());
  if (!options.cache) return;
  cache_ = widen(options.cache, "the cache's options");
  cache_folder_ = view(cache_.folder);
  cache_.folder = c_string(cache_folder_);
  options_.cache = &cache_;
}

Block accy_strided_plan::build_body(Module module) const {
  std::vector<Type> types;
  for (size_t i = 0; i < signature_.input_count; ++i) types.push_back(module.scalar(DType{types_[i].dtype}));
  const Block body = module.block(types);
  const Builder at(body);
  std::vector<Value> values = body.arguments().copy();
  for (const Instruction& instruction : instructions_) {
    values.push_back(for_part("instruction ", values.size() - types.size(), [&] {
      std::vector<Value> operands;
      for (const uint32_t number : instruction.operands) operands.push_back(numbered(values, number));
      return build_instruction(at, instruction.operation, operands, instruction.dtype, instruction.bits);
    }));
  }
  std::vector<Value> results;
  for (const uint32_t number : outputs_)
    results.push_back(for_part("output ", results.size(), [&] { return numbered(values, number); }));
  at.yield(results);
  return body;
}

void accy_strided_plan::build_pipeline(Module module, const Layout& layout) const {
  const size_t scalars = layout.rank + types_.size() * (1 + layout.rank);
  std::vector<Type> types(scalars, module.scalar(DType::I64));
  types.resize(scalars + std::ranges::max(layout.places) + 1);
  for (size_t i = 0; i < types_.size(); ++i)
    types[scalars + layout.places[i]] = module.buffer(DType{types_[i].dtype}, {ACCY_DYNAMIC});
  std::vector<int64_t> writes;
  for (size_t i = scalars + layout.places[signature_.input_count]; i < types.size(); ++i)
    writes.push_back(static_cast<int64_t>(i));
  const auto integers = [&](const Layout::Numbers& numbers) {
    return module.integers(std::vector<int64_t>(numbers.begin(), numbers.end()));
  };
  const Block body = module.block(types);
  const Builder at(body);
  at.create(ACCY_STRIDED_MAP, body.arguments(), {},
            {named("steps", integers(layout.steps)), named("places", integers(layout.places))}, {build_body(module)});
  at.yield();
  Builder(module.body())
      .create(Code::Pipeline, {}, {}, {named("name", module.string("plan")), named("writes", module.integers(writes))},
              {body});
}

const accy_routine& accy_strided_plan::routine_for(const Layout& layout, accy_cancel* cancel) {
  {
    const std::shared_lock lock(mutex_);
    if (const auto found = executables_.find(layout); found != executables_.end())
      return found->second->routines().front();
  }
  // Runs of the known layouts go on meanwhile.
  const OwnedModule module(&device_->host);
  build_pipeline(module, layout);
  accy_compile_options options = options_;
  options.cancel = cancel;
  Ref<accy_executable> executable;
  on_deep_stack([&] { executable = compile(*device_, *module.raw(), options); });
  const std::lock_guard lock(mutex_);
  return executables_.emplace(layout, std::move(executable)).first->second->routines().front();
}

size_t accy_strided_plan::layout_count() const {
  const std::shared_lock lock(mutex_);
  return executables_.size();
}
