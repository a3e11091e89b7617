// Builds the pipeline that stands for a kernel: it checks the launch, and passes the sizes that the kernel asks for.
#include <accy/builder.hpp>

#include "describe.hpp"
#include "routines.hpp"

namespace accy::authored {
namespace {

constexpr std::array<std::string_view, 3> block_names{"blocks_x", "blocks_y", "blocks_z"};
constexpr size_t dimensions = block_names.size();

/// The plain kernel takes the parameters, the numbers of blocks, and then the sizes.
PlainKernel expand_for_any_launch(Op kernel, const Needs& needs, Expander& expander) {
  const Module module = kernel.module();
  std::vector<Type> types = types_of(kernel.block().arguments());
  const size_t count = types.size();
  std::vector<std::string> names;
  for (size_t i = 0; i < count; ++i) names.push_back(parameter_name(kernel, i));
  types.insert(types.end(), dimensions, module.scalar(DType::I32));
  names.insert(names.end(), block_names.begin(), block_names.end());
  for (size_t i = 0; i < count; ++i) {
    if (const std::optional<DType> size = needs.sizes[i]) {
      types.push_back(module.scalar(*size));
      names.push_back(concat("size of ", names[i]));
    }
  }
  return expander.expand(kernel, needs, types, names, kernel.integers("writes"), [&](KernelBuilder& k) {
    Bindings bindings;
    size_t next = 0;
    while (next < count) bindings.parameters.push_back(k.argument(next++));
    for (Term& blocks : bindings.blocks) blocks = k.argument(next++);
    for (const auto& size : needs.sizes) bindings.sizes.push_back(size ? k.argument(next++) : Term{});
    return bindings;
  });
}

class Steps : public Builder {
 public:
  Steps(Block body, Op kernel) : Builder(body, kernel.location()), kernel_(kernel) {}

  Value number(int64_t value) const { return give_i64(Code::PlanScalar, {}, named("value", integer(value))); }
  Value times(Value a, Value b) const { return give_i64(Code::PlanCompute, {a, b}, named("kind", string("mul"))); }
  Value size(Value buffer) const { return give_i64(Code::PlanExtent, {buffer}, named("dimension", integer(0))); }
  Value narrowed(Value value) const { return create(Code::PlanConvert, {value}, {scalar(DType::I32)}).result(); }

  void require_at_most(Value a, Value b, std::string_view otherwise) const {
    create(Code::PlanRequire, {a, b}, {}, {named("message", string(concat(title_of(kernel_), ' ', otherwise)))});
  }

 private:
  Value give_i64(Code code, Values operands, accy_named_attribute attribute) const {
    return create(code, operands, {scalar(DType::I64)}, {attribute}).result();
  }

  Op kernel_;
};

void check_blocks(const Steps& steps, Op kernel, const Needs& needs, Values blocks) {
  const Value zero = steps.number(0);
  for (size_t d = 0; d < dimensions; ++d) {
    const char axis = "xyz"[d];
    const int64_t most = most_blocks_along(kernel, needs, d);
    steps.require_at_most(zero, blocks[d], concat("is given a negative number of blocks along ", axis));
    steps.require_at_most(blocks[d], steps.number(most),
                          concat("is given too many blocks along ", axis,
                                 most < most_blocks ? " for positions of 32 bits: ask for them as int64_t" : ""));
  }
  steps.require_at_most(steps.times(steps.times(blocks[0], blocks[1]), blocks[2]), steps.number(most_blocks),
                        "is given too many blocks");
}

void add_launch(const Steps& steps, Op kernel, const Needs& needs, const PlainKernel& plain, Values arguments) {
  const Values blocks = arguments.first(dimensions);
  const Values parameters = arguments.subspan(dimensions);
  check_blocks(steps, kernel, needs, blocks);
  std::vector<Value> operands = parameters.copy();
  for (const Value count : blocks) operands.push_back(steps.narrowed(count));
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!needs.sizes[i]) continue;
    operands.push_back(steps.size(parameters[i]));
    if (needs.sizes[i] != DType::I32) continue;
    steps.require_at_most(operands.back(), steps.number(INT32_MAX),
                          concat("is given too many elements in ", parameter_title(kernel, i),
                                 " for a size of 32 bits: ask for it as int64_t"));
    operands.back() = steps.narrowed(operands.back());
  }
  operands.insert(operands.end(), blocks.begin(), blocks.end());
  steps.create(Code::PlanLaunch, operands, {},
               {named("kernel", plain.op.attribute("name")), named("writes", kernel.attribute("writes")),
                named("blocks", steps.integer(1)), named("cost", steps.integer(plain.block_nanoseconds)),
                named("extents", steps.integer(dimensions))});
}

}  // namespace

void wrap_kernel(Op kernel, Expander& expander) {
  const Needs needs(kernel);
  const PlainKernel plain = expand_for_any_launch(kernel, needs, expander);

  const Builder at(kernel);
  std::vector<Type> types = types_of(kernel.block().arguments());
  types.insert(types.begin(), dimensions, at.scalar(DType::I64));
  const Block body = at.block(types);
  const Steps steps(body, kernel);
  add_launch(steps, kernel, needs, plain, body.arguments());
  steps.yield();

  std::vector<int64_t> writes = kernel.integers("writes").copy();
  for (int64_t& position : writes) position += dimensions;
  const Op wrapper = at.create(Code::Pipeline, {}, {},
                               {named("name", kernel.attribute("name")), named("writes", at.integers(writes)),
                                named("threads", kernel.attribute("authored"))},
                               {body});
  if (const Attribute own = kernel.find("parameters")) {
    std::vector<Attribute> names;
    for (const std::string_view name : block_names) names.push_back(at.string(name));
    names.insert(names.end(), own.list().begin(), own.list().end());
    wrapper.set("parameters", at.list(names));
  }
  kernel.erase();
}

}  // namespace accy::authored
