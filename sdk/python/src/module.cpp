// The extension module accy._accy.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "array.hpp"
#include "errors.hpp"
#include "foreign.hpp"
#include "host.hpp"
#include "interrupts.hpp"
#include "program.hpp"
#include "strided.hpp"

namespace accy::python {
namespace {

Program compile(std::string_view text, const std::string& backend, const std::string& target, bool fast, bool cache) {
  const accy_cache_options usual_cache{sizeof usual_cache};
  const CompileOptions options{.backend = backend,
                               .target = target,
                               .precision = fast ? ACCY_PRECISION_FAST : ACCY_PRECISION_EXACT,
                               .cache = cache ? &usual_cache : nullptr,
                               .cancel = interrupt_token()};
  const Unlocked unlocked;
  auto device = std::make_shared<const Device>(host(), backend);
  Executable executable(*device, host().read(text), options);
  return {std::move(device), std::move(executable)};
}

nb::object array(nb::handle source, std::string_view backend) {
  return wrap(copy_buffer(open_device(backend), source, nullptr));
}

nb::object asarray(nb::handle source, std::string_view backend) {
  const Device device = open_device(backend);
  if (Array* ours = array_of(source); ours && ours->is_on(device)) return nb::borrow(source);
  nb::object shared = wrap(borrow_buffer(device, source, nullptr));
  array_of(shared)->is_shared = true;
  return shared;
}

}  // namespace
}  // namespace accy::python

NB_MODULE(_accy, module) {
  using namespace accy::python;
  using namespace nb::literals;
  translate_errors();
  bind_host(module);
  prepare_interrupts();
  bind_array(module);
  bind_program(module);
  bind_strided(module);
  module.def("compile", compile, "text"_a, "backend"_a, "target"_a, "fast"_a, "cache"_a);
  module.def("array", array, "source"_a.none(), "backend"_a);
  module.def("asarray", asarray, "source"_a.none(), "backend"_a);
  module.attr("version") = accy::view(accy_version());
  nb::set_leak_warnings(false);  // arrays that a user keeps until exit are no fault to print about
}
