// Finds who can read a text: the IR's own parser or a frontend.
#include "ir/reader.hpp"

#include <accy/publication.h>

#include "ir/verifier.hpp"
#include "mlir_text/parse.hpp"
#include "support/float_mode.hpp"

namespace accy::core {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view bytecode_magic = "ML\xEFR";

void check_is_text(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
    fail(ACCY_ERROR_INVALID_PROGRAM, "the program is empty");
  if (text.starts_with(ACCY_FILE_MAGIC))
    fail(ACCY_ERROR_INVALID_PROGRAM, "this is a compiled .accy file, which can be run but not read as a program");
  if (text.starts_with(bytecode_magic))
    fail(ACCY_ERROR_INVALID_PROGRAM,
         "this is MLIR bytecode, but accy reads text: in JAX, save lowered.as_text() or exported.mlir_module()");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    fail(ACCY_ERROR_INVALID_PROGRAM, "the text is in UTF-16: save it as UTF-8");
}

/// Whether a function, a kernel or a pipeline stands in the text, outside its comments.
bool is_own_ir(std::string_view text) {
  for (size_t quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"', quote + 1)) {
    for (const Code code : {Code::Func, Code::Kernel, Code::Pipeline}) {
      const std::string_view name = op_name(code);
      const std::string_view rest = text.substr(quote + 1);
      if (!rest.starts_with(name) || !rest.substr(name.size()).starts_with('"')) continue;
      const std::string_view before = text.substr(0, quote);
      if (before.substr(before.find_last_of("\r\n") + 1).find("//") == std::string_view::npos) return true;
      quote = std::min(text.find_first_of("\r\n", quote), text.size() - 1);
    }
  }
  return false;
}

/// The operations' lines are now those of this text, whatever file the kernels were first written in.
void name_as_source(Module module, std::string_view name) {
  for (const Op op : module.body()) {
    if (!op.find("authored") && !op.find("source")) continue;
    op.set("source", module.string(name));
    for (const Block body : op.blocks())
      walk(body, [](Op inner) {
        if (inner.find("source")) inner.set("source", {});
      });
  }
}

const Frontend& frontend_for(const Registry& registry, std::string_view text) {
  std::string asked;
  for (const auto& [name, frontend] : registry.frontends()) {
    if (frontend->accepts(frontend->data, c_string(text))) return *frontend;
    asked += concat(asked.empty() ? "" : ", ", name);
  }
  if (asked.empty())
    fail(ACCY_ERROR_NOT_FOUND, "the text is not accy's IR, and no frontend is loaded", registry.absent_plugins());
  fail(ACCY_ERROR_INVALID_PROGRAM, "the text is not accy's IR, and no frontend (", asked, ") accepts it",
       registry.absent_plugins());
}

}  // namespace

accy_source without_mark(accy_source source) {
  if (view(source.text).starts_with(byte_order_mark))
    source.text = c_string(view(source.text).substr(byte_order_mark.size()));
  return source;
}

void parse(accy_module& module, std::string_view text) {
  const DefaultFloatMode mode;
  mlir_text::parse_generic(Module(&module), text);
}

void read_source(accy_module& module, std::string_view text) {
  const DefaultFloatMode mode;
  check_is_text(text);
  if (is_own_ir(text)) {
    parse(module, text);
    name_as_source(Module(&module), module.name);
  } else {
    const Frontend& frontend = frontend_for(module.host->registry, text);
    frontend.plugin->require_dependencies();
    frontend.check(frontend.read(frontend.data, module.host.get(), c_string(text), &module));
  }
  verify(module);
}

}  // namespace accy::core
