// The StableHLO frontend: reads the text into a scratch module, and converts that into the program.
#include <accy/plugin.hpp>

#include "converter.hpp"

namespace accy::stablehlo {
namespace {

uint32_t accepts(void* /*data*/, accy_string text) {
  for (const std::string_view marker : {"func.func", "stablehlo.", "module", "HloModule"})
    if (view(text).find(marker) != std::string_view::npos) return 1;
  return 0;
}

/// What else JAX gives, and people take for the program.
void refuse_other_exports(std::string_view text) {
  constexpr size_t telling_bytes = 64;
  const bool is_binary = text.substr(0, telling_bytes).find('\0') != std::string_view::npos;
  if (is_binary || text.starts_with("HloModule"))
    throw Error(ACCY_ERROR_INVALID_PROGRAM,
                concat("this is ", is_binary ? "a binary file" : "XLA's HLO",
                       ", but accy reads StableHLO text: in JAX, save lowered.as_text() or exported.mlir_module()"));
}

/// An export for several platforms does not name them, so this takes the first whose branches are all supported.
void convert(Module source, const UnreadBodies& unread_bodies, Module target) {
  constexpr int most_platforms = 4;
  for (int platform = 0;; ++platform) {
    Converter converter(source, unread_bodies, target, platform);
    try {
      return converter.convert_program();
    } catch (const Error& error) {
      const bool is_untouched = !target.body().first();
      if (error.code != ACCY_ERROR_UNSUPPORTED || !converter.has_platforms() || !is_untouched ||
          platform + 1 == most_platforms)
        throw;
    }
  }
}

accy_error* read(void* /*data*/, accy_host* host, accy_string text, accy_module* module) {
  return guard([&] {
    refuse_other_exports(view(text));
    const OwnedModule source(host);
    Reader reader(source, view(text));
    reader.read_all();
    convert(source, reader.unread_bodies, Module(module));
  });
}

void load(Registrar& registrar) {
  registrar.add_frontend({.size = sizeof(accy_frontend_def),
                          .name = c_string("stablehlo"),
                          .summary = c_string("StableHLO text, in pretty or generic form."),
                          .accepts = accepts,
                          .read = read});
}

}  // namespace
}  // namespace accy::stablehlo

ACCY_PLUGIN(accy::stablehlo::load, "stablehlo", ACCY_VERSION, "Reads StableHLO text, as JAX exports it.", "tensor")
