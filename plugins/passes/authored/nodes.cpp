// Matches a node's tensors with its kernel's parameters. A prepared node has one operand for each, and their `sizes`.
#include "nodes.hpp"

#include <accy/builder.hpp>
#include <accy/handler.hpp>
#include <map>
#include <numeric>
#include <unordered_map>

#include "common/rounding.hpp"
#include "describe.hpp"

namespace accy::authored {
namespace {

using Kernels = std::unordered_map<std::string_view, Op>;

Kernels authored_kernels(Module module) {
  Kernels kernels;
  for (const Op op : module.body())
    if (is_authored(op)) kernels[name_of(op)] = op;
  return kernels;
}

bool is_node(Op op) { return op.code() == Code::Launch && op.attribute("blocks").kind() == ACCY_ATTRIBUTE_INTEGERS; }

Op kernel_of(Op node, const Kernels& kernels) {
  const std::string_view name = node.attribute(is_call(node) ? "name" : "kernel").text();
  const auto found = kernels.find(name);
  if (found == kernels.end()) node.fail(concat("the module has no authored kernel '", name, "'"), ACCY_ERROR_NOT_FOUND);
  return found->second;
}

// ---- Preparing ----

/// A call's are its attribute `blocks`, or else enough along x for a thread for each element of its first result.
std::vector<int64_t> blocks_of(Op node, Op kernel) {
  if (!is_call(node)) return node.integers("blocks").copy();
  const Attribute given = find(node.attribute("attributes").entries(), "blocks");
  std::vector<int64_t> blocks;
  if (!given) {
    const int64_t threads = kernel.integers("authored")[0];
    blocks = {node.results().empty() ? 0 : divide_up(node.result().type().size(), threads)};
  } else if (given.kind() == ACCY_ATTRIBUTE_INTEGERS) {
    blocks = given.integers().copy();
  } else if (given.kind() == ACCY_ATTRIBUTE_ELEMENTS && is_integer(given.type().dtype()) && given.type().size() <= 3) {
    for (int64_t d = 0; d < given.type().size(); ++d)
      blocks.push_back(integer_value(given.type().dtype(), given.bits(d)));
  }
  if (blocks.empty() || blocks.size() > 3) node.fail("the attribute 'blocks' must be from one to three integers");
  blocks.resize(3, 1);
  return blocks;
}

void check_blocks(Op node, Op kernel, const Needs& needs, Ints blocks) {
  int64_t total = 1;
  for (size_t d = 0; d < blocks.size(); ++d) {
    if (blocks[d] < 0 || blocks[d] > most_blocks_along(kernel, needs, d) || total * blocks[d] > most_blocks)
      node.fail(concat(title_of(kernel), " cannot have ", blocks, " blocks"), ACCY_ERROR_LIMIT);
    total *= blocks[d];
  }
}

Value zeros(const Builder& at, Type type) { return at.constant(at.splat(type, 0)); }

/// For each parameter, the tensor that it reads or starts as.
std::vector<Value> match_parameters(Op node, Op kernel) {
  const Ints ties = node.find("ties") ? node.integers("ties") : Ints();
  std::vector<Value> untied;
  for (int64_t i = 0; i < std::ssize(node.operands()); ++i)
    if (std::ranges::count(ties, i) == 0) untied.push_back(node.operand(i));
  const Values parameters = kernel.block().arguments();
  const size_t written = kernel.integers("writes").size();
  if (node.results().size() != written || untied.size() != parameters.size() - written)
    node.fail(concat(title_of(kernel), " reads ", parameters.size() - written, " parameters and writes ", written,
                     ", but there are ", untied.size(), " operands that are not tied and ", node.results().size(),
                     " results"));

  std::vector<Value> matched;
  size_t results = 0;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!is_written(kernel, i)) {
      matched.push_back(untied[i - results]);
      continue;
    }
    const Value result = node.result(results++);
    const int64_t tie = tied_operand(result);
    matched.push_back(tie < 0 ? zeros(Builder(node), result.type()) : node.operand(tie));
  }
  return matched;
}

void check_tensor(Op node, Op kernel, const Needs& needs, Value parameter, Type tensor) {
  const Type wanted = parameter.type();
  const bool has_its_size =
      is_buffer(parameter) ? !wanted.is_static() || wanted.size() == tensor.size() : tensor.rank() == 0;
  const std::string which = concat(parameter_title(kernel, parameter.index()), " of ", title_of(kernel));
  if (tensor.dtype() != wanted.dtype() || !has_its_size)
    node.fail(concat(which, " is ", wanted, ", and is given ", tensor));
  if (needs.sizes[parameter.index()] == DType::I32 && tensor.size() > INT32_MAX)
    node.fail(concat(which, " is given ", tensor, ", whose size does not fit in 32 bits"), ACCY_ERROR_LIMIT);
}

void prepare(Op node, Op kernel, const Needs& needs) {
  const Builder at(node);
  const std::vector<int64_t> blocks = blocks_of(node, kernel);
  check_blocks(node, kernel, needs, blocks);
  std::vector<Value> operands = match_parameters(node, kernel);
  std::vector<int64_t> sizes;
  std::vector<int64_t> ties;
  std::vector<Type> types;
  std::vector<Value> results;
  for (const Value parameter : kernel.block().arguments()) {
    Value& operand = operands[parameter.index()];
    const Value given = operand;
    check_tensor(node, kernel, needs, parameter, given.type());
    sizes.push_back(given.type().size());
    if (sizes.back() == 0) operand = zeros(at, at.tensor(given.dtype(), {1}));
    if (!is_written(kernel, parameter.index())) continue;
    ties.push_back(static_cast<int64_t>(parameter.index()));
    types.push_back(operand.type());
    results.push_back(given);
  }
  if (product(blocks) > 0 && !results.empty()) {
    const Op launch = at.create(Code::Launch, operands, types,
                                {named("kernel", kernel.attribute("name")), named("blocks", at.integers(blocks)),
                                 named("ties", at.integers(ties)), named("sizes", at.integers(sizes))});
    for (size_t i = 0; i < results.size(); ++i)
      if (results[i].type().size() > 0) results[i] = launch.result(i);
  }
  node.replace_with(results);
}

// ---- Specialising ----

/// Text may claim to be.
bool is_prepared(Op node, Op kernel) {
  const Values parameters = kernel.block().arguments();
  if (!node.find("sizes") || node.integers("sizes").size() != parameters.size() ||
      node.operands().size() != parameters.size())
    return false;
  std::vector<Type> written;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Type tensor = node.operand(i).type();
    if (tensor.dtype() != parameters[i].dtype() || tensor.size() != std::max<int64_t>(node.integers("sizes")[i], 1))
      return false;
    if (is_written(kernel, i)) written.push_back(tensor);
  }
  return written == types_of(node.results());
}

/// The bits of a scalar parameter's operand, if that is a constant.
std::optional<uint64_t> known_scalar(Op node, Value parameter) {
  const Attribute elements = is_buffer(parameter) ? Attribute() : constant_of(node.operand(parameter.index()));
  return elements ? std::optional(elements.bits()) : std::nullopt;
}

/// The positions of the parameters that the plain kernel takes: those that are read, and then those that are written.
std::vector<size_t> passed_parameters(Op node, Op kernel) {
  std::vector<size_t> passed;
  for (const bool writing : {false, true})
    for (const Value parameter : kernel.block().arguments())
      if (is_written(kernel, parameter.index()) == writing && !known_scalar(node, parameter))
        passed.push_back(parameter.index());
  return passed;
}

/// The places of the results among the plain kernel's arguments, and among the operands of its launch.
std::vector<int64_t> last_positions(Op node, List<size_t> passed) {
  std::vector<int64_t> positions(node.results().size());
  std::iota(positions.begin(), positions.end(), std::ssize(passed) - std::ssize(positions));
  return positions;
}

PlainKernel expand_for(Op node, Op kernel, List<size_t> passed, Expander& expander) {
  const Values parameters = kernel.block().arguments();
  const Ints sizes = node.integers("sizes");
  std::vector<Type> types;
  std::vector<std::string> names;
  for (const size_t i : passed) {
    types.push_back(kernel.module().buffer(parameters[i].dtype(), {sizes[i]}));
    names.push_back(parameter_name(kernel, i));
  }
  const auto bind = [&](KernelBuilder& k) {
    Bindings bindings{Terms(parameters.size())};
    for (size_t place = 0; place < passed.size(); ++place) bindings.parameters[passed[place]] = k.argument(place);
    for (const Value parameter : parameters) {
      bindings.sizes.push_back(k.number(DType::I64, sizes[parameter.index()]));
      if (is_buffer(parameter)) continue;
      Term& scalar = bindings.parameters[parameter.index()];
      const std::optional<uint64_t> known = known_scalar(node, parameter);
      scalar = known ? k.bits(parameter.dtype(), *known) : k.load(scalar, k.number(DType::I32, 0), 1);
    }
    for (size_t d = 0; d < 3; ++d) bindings.blocks.at(d) = k.number(DType::I32, node.integers("blocks")[d]);
    return bindings;
  };
  const Needs needs(kernel);
  check_blocks(node, kernel, needs, node.integers("blocks"));
  return expander.expand(kernel, needs, types, names, last_positions(node, passed), bind);
}

/// All that a node's plain kernel depends on.
std::string specialisation_of(Op node, Op kernel) {
  std::string key = concat(name_of(kernel), node.integers("blocks"), node.integers("sizes"));
  for (const Value parameter : kernel.block().arguments())
    if (const auto known = known_scalar(node, parameter)) key += concat(' ', parameter.index(), '=', *known);
  return key;
}

}  // namespace

bool prepare_nodes(Module module) {
  const Kernels kernels = authored_kernels(module);
  std::unordered_map<Op, Needs, HandleHash> needs;
  walk(module.main().block(), [&](Op op) {
    if (is_call(op) ? !kernels.contains(op.attribute("name").text()) : !is_node(op) || op.find("sizes")) return;
    const Op kernel = kernel_of(op, kernels);
    prepare(op, kernel, needs.try_emplace(kernel, kernel).first->second);
  });
  return !needs.empty();
}

bool specialise_nodes(Module module, const accy_target& target) {
  const Kernels kernels = authored_kernels(module);
  Expander expander(module, target);
  std::map<std::string, PlainKernel> made;
  walk(module.main().block(), [&](Op node) {
    if (!is_node(node)) return;
    const Op kernel = kernel_of(node, kernels);
    if (!is_prepared(node, kernel))
      node.fail(concat("its operands, results and `sizes` do not suit ", title_of(kernel)));
    const std::vector<size_t> passed = passed_parameters(node, kernel);
    const auto [plain, is_new] = made.try_emplace(specialisation_of(node, kernel));
    if (is_new) plain->second = expand_for(node, kernel, passed, expander);

    const Builder at(node);
    std::vector<Value> operands;
    for (const size_t i : passed) operands.push_back(node.operand(i));
    const int64_t blocks = product(node.integers("blocks"));
    node.replace_with(
        at.create(Code::Launch, operands, types_of(node.results()),
                  {named("kernel", plain->second.op.attribute("name")), named("blocks", at.integer(blocks)),
                   named("cost", at.integer(blocks * plain->second.block_nanoseconds)),
                   named("ties", at.integers(last_positions(node, passed)))})
            .results());
  });
  return !made.empty();
}

}  // namespace accy::authored
