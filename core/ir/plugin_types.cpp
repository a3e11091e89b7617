// Asks a type's definition for its storage, and puts that in its place.
#include "ir/plugin_types.hpp"

#include "support/abi.hpp"

namespace accy::core {
namespace {

/// Null for the types of dialects that define none: those are only text to the host.
const TypeDef* definition_of(const Registry& registry, Type type) {
  if (type.kind() != ACCY_TYPE_OPAQUE || !type.text().starts_with('!')) return nullptr;
  const std::string_view name = type.text().substr(1, type.text().find('<') - 1);
  const ByName<TypeDef>& types = registry.types();
  if (const auto found = types.find(name); found != types.end()) return found->second;
  const std::string_view dialect = name.substr(0, name.find('.'));
  const std::string prefix = concat(dialect, '.');
  if (const auto sibling = types.lower_bound(prefix); sibling != types.end() && sibling->first.starts_with(prefix))
    fail(ACCY_ERROR_INVALID_PROGRAM, "unknown type ", type, ": the dialect '", dialect, "' does not have it");
  return nullptr;
}

bool replace_types(accy_module& module, Values values) {
  bool changed = false;
  for (const Value value : values) {
    const accy_type* stored = storage_type(module, value.raw()->type);
    if (std::exchange(value.raw()->type, stored) == stored) continue;
    ++module.revision;
    changed = true;
  }
  return changed;
}

}  // namespace

const accy_type* storage_type(accy_module& module, const accy_type* type) {
  const TypeDef* definition = definition_of(module.host->registry, Type(type));
  if (!definition) return type;
  definition->plugin->require_dependencies();
  const accy_type* stored = nullptr;
  try {
    definition->check(definition->storage(definition->data, &module, type, &stored));
  } catch (const Error& error) {
    throw reworded(error, concat("the type ", Type(type), " is wrong: ", error.message));
  }
  if (!stored || stored->kind != ACCY_TYPE_TENSOR || is_complex(DType{stored->dtype}))
    fail(ACCY_ERROR_INTERNAL, "the plugin '", definition->plugin->name, "' gives no real tensor type to hold ",
         Type(type));
  return module.interner.own(stored);
}

bool replace_plugin_types(accy_block& block) {
  accy_module& module = *block.module;
  if (module.host->registry.types().empty()) return false;
  bool changed = replace_types(module, Block(&block).arguments());
  walk(Block(&block), [&](Op op) {
    changed |= replace_types(module, op.results());
    for (const Block region : op.blocks()) changed |= replace_types(module, region.arguments());
  });
  return changed;
}

constexpr accy_types_api types_table{
    .size = sizeof(accy_types_api),
    .storage =
        [](accy_module* module, const accy_type* type, const accy_type** stored) {
          return shield([&] { *stored = storage_type(required(module, "the module"), &required(type, "the type")); });
        },
    .replace =
        [](accy_block* block, uint32_t* changed) {
          return shield([&] { *changed |= replace_plugin_types(required(block, "the block")) ? 1 : 0; });
        },
};

}  // namespace accy::core
