// C++ exceptions as Python's.
#include "errors.hpp"

#include <cxxabi.h>
#include <unistd.h>

#include <accy/base.hpp>

namespace accy::python {
namespace {

/// A report quotes the program, which need not be UTF-8.
nb::object decode(std::string_view text) {
  return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
}

void raise_in_python(const Error& error) noexcept {
  if (error.code == ACCY_ERROR_CANCELLED && PyErr_CheckSignals() != 0) return;  // with KeyboardInterrupt
  try {
    const nb::object type = nb::module_::import_("accy._error").attr("Error");
    const nb::object value = type(decode(error.what()), error.code, decode(error.message), decode(error.plugin),
                                  error.location.line, error.location.column);
    PyErr_SetObject(type.ptr(), value.ptr());
  } catch (...) {
    set_python_error();
  }
}

}  // namespace

void wait_for_exit() noexcept {
  while (true) pause();
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& exception, void*) {
    try {
      std::rethrow_exception(exception);
    } catch (const Error& error) {
      raise_in_python(error);
    }
  });
}

void set_python_error() noexcept {
  try {
    throw;
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const Error& error) {
    raise_in_python(error);
  } catch (const nb::builtin_exception& error) {
    PyErr_SetString(error.type() == nb::exception_type::buffer_error  ? PyExc_BufferError
                    : error.type() == nb::exception_type::value_error ? PyExc_ValueError
                                                                      : PyExc_TypeError,
                    error.what());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  } catch (const abi::__forced_unwind&) {
    wait_for_exit();
  }
}

}  // namespace accy::python
