// The exported functions that read and transform modules.
#include "ir/reader.hpp"
#include "publication/working_copy.hpp"
#include "rewrite/pipeline.hpp"
#include "support/abi.hpp"
#include "support/deep_stack.hpp"

using namespace accy;
using namespace accy::core;

accy_error* accy_module_read(accy_host* host, accy_source source, accy_module** module) {
  source = without_mark(source);
  return shield_on_deep_stack(
      [&] {
        required(module, "the place for the module");
        required_list(source.text.data, source.text.size, "the text");
        required(host, "the host").registry.check_settings();
        auto made = std::make_unique<accy_module>(*host, source);
        read_source(*made, view(source.text));
        *module = made.release();
      },
      source);
}

void accy_module_destroy(accy_module* module) { delete module; }

accy_error* accy_module_run_passes(accy_module* module, const accy_compile_options* options, const accy_string* names,
                                   size_t count) {
  return shield_on_deep_stack(
      [&] {
        Pipeline pipeline(required(module, "the module"), widen_options(options), Verification::AfterEveryPass);
        std::vector<const Pass*> passes;
        for (const accy_string name : required_list(names, count, "the list of passes"))
          passes.push_back(&module->host->registry.pass(view(name)));
        for (const Pass* pass : passes) pipeline.run(*pass);
      },
      source_of(module));
}

accy_error* accy_module_emit(accy_module* module, const accy_compile_options* options, accy_stage stage,
                             accy_sink sink) {
  return shield_on_deep_stack(
      [&] {
        const std::unique_ptr<accy_module> copy = working_copy(required(module, "the module"));
        Pipeline(copy ? *copy : *module, widen_options(options), Verification::AfterEveryPass).emit(stage, sink);
      },
      source_of(module));
}
