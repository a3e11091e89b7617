// Makes the core.func "main" of the entry function. Tuples are flattened, and tokens are left out.
#include <algorithm>

#include "complex.hpp"
#include "converter.hpp"

namespace accy::stablehlo {
namespace {

Type as_pairs(Module module, Type complex) {
  std::vector<int64_t> shape = complex.shape().copy();
  shape.push_back(2);
  return module.tensor(part_of(complex.dtype()), shape);
}

/// Names the positions of the complex types, if there are any.
void list_complex(Module module, std::string_view name, List<Type> types, mlir_text::AttributeList& attributes) {
  std::vector<int64_t> positions;
  for (int64_t i = 0; i < std::ssize(types); ++i)
    if (is_complex(types[i].dtype())) positions.push_back(i);
  if (!positions.empty()) attributes.push_back(named(name, module.integers(positions)));
}

bool takes_platform_index(Op entry) {
  const Values arguments = entry.block().arguments();
  const Attribute all = entry.find("arg_attrs");
  if (!all || all.list().empty() || arguments.empty()) return false;
  const Attribute constant = find(all.list()[0].entries(), "jax.global_constant");
  const Type type = arguments[0].type();
  return constant && constant.text() == "_platform_index" && type.kind() == ACCY_TYPE_TENSOR && type.rank() == 0 &&
         is_integer(type.dtype());
}

/// For each result, the input whose memory it may take, or -1. An input that names no result goes to the first free one
/// of its type. `markings` has a dictionary for each input.
std::vector<int64_t> donors_of(List<Attribute> markings, List<Type> inputs, List<Type> results) {
  std::vector<int64_t> donors(results.size(), -1);
  std::unordered_map<Type, std::vector<int64_t>, HandleHash> unpaired;
  for (int64_t input = std::ssize(inputs); input-- > 0;) {
    if (!inputs[input].is_static()) continue;
    const Attribute alias = find(markings[input].entries(), "tf.aliasing_output");
    const Attribute offer = find(markings[input].entries(), "jax.buffer_donor");
    if (alias && alias.integer() >= 0 && alias.integer() < std::ssize(results))
      donors[alias.integer()] = input;
    else if (offer && offer.integer() != 0)
      unpaired[inputs[input]].push_back(input);
  }
  for (size_t result = 0; result < results.size(); ++result) {
    std::vector<int64_t>& offers = unpaired[results[result]];
    if (donors[result] >= 0 || offers.empty()) continue;
    donors[result] = offers.back();
    offers.pop_back();
  }
  return donors;
}

void list_donors(Module module, Op entry, List<Type> inputs, List<Type> results, mlir_text::AttributeList& attributes) {
  const Attribute all = entry.find("arg_attrs");
  const Values arguments = entry.block().arguments();
  if (!all || all.list().size() != arguments.size()) return;
  std::vector<Attribute> markings;
  for (const Value argument : arguments)
    if (argument.type().kind() == ACCY_TYPE_TENSOR) markings.push_back(all.list()[argument.index()]);
  if (markings.size() != inputs.size() + takes_platform_index(entry)) return;  // it has tuples
  const std::vector<int64_t> donors = donors_of(List<Attribute>(markings).last(inputs.size()), inputs, results);
  if (std::ranges::any_of(donors, [](int64_t donor) { return donor >= 0; }))
    attributes.push_back(named("donors", module.integers(donors)));
}

}  // namespace

void Converter::convert_entry(Op entry) {
  const Block source = entry.block();
  has_platforms_ = takes_platform_index(entry);
  const std::vector<Type> inputs = parts_.tensors_of(source.arguments().subspan(has_platforms_ ? 1 : 0));
  std::vector<Type> passed = inputs;
  for (Type& type : passed)
    if (is_complex(type.dtype())) type = as_pairs(target_, type);
  const Block body = target_.block(passed);
  const Builder builder(body, entry.location());

  std::vector<Value> arguments;
  if (has_platforms_) arguments.push_back(builder.constant(source.argument(0).type(), platform_));
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!is_complex(inputs[i].dtype())) {
      arguments.push_back(body.argument(i));
      continue;
    }
    for (const Value part : split_pairs(builder, body.argument(i)).parts()) arguments.push_back(part);
  }
  const std::vector<Value> parts = convert_function(entry, arguments, body);

  const std::vector<Type> results = parts_.tensors_of(source.last().operands());
  std::vector<Value> yielded;
  for (size_t next = 0; const Type type : results) {
    const Values own = Values(parts).subspan(next, parts_.count(type));
    yielded.push_back(is_complex(type.dtype()) ? join_pairs(Complex(builder, own)) : own[0]);
    next += own.size();
  }
  builder.yield(yielded);

  mlir_text::AttributeList attributes{named("name", target_.string("main"))};
  list_complex(target_, "complex_inputs", inputs, attributes);
  list_complex(target_, "complex_results", results, attributes);
  list_donors(target_, entry, inputs, results, attributes);
  Builder(target_.body(), entry.location()).create(Code::Func, {}, {}, attributes, {body});
}

}  // namespace accy::stablehlo
