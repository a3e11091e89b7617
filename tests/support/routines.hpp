// What the tests of kernels and pipelines share: compiling a module for a backend, and typed buffers.
#pragma once

#include <accy/launch.hpp>
#include <algorithm>

#include "support/harness.hpp"

namespace accy::test {

/// As EACH_BACKEND, without the oracle, which runs routines just as interp:thread does.
#define EACH_KERNEL_BACKEND(variable)                                          \
  const auto variable = GENERATE(from_range(::accy::test::kernel_backends())); \
  INFO("on " << (variable).name << ' ' << (variable).target)

inline const std::vector<Backend>& kernel_backends() {
  static const std::vector<Backend> backends = [] {
    std::vector<Backend> all = all_backends();
    if (all.size() > 1) std::erase_if(all, [](const Backend& b) { return b.name == oracle.name && b.target.empty(); });
    return all;
  }();
  return backends;
}

/// Of the one host. It stays open.
const Device& device_of(const Backend& backend);

inline CompileOptions options_of(const Backend& backend) { return {backend.name, backend.target}; }

inline Executable compile(const Backend& backend, Module module) {
  return {device_of(backend), module, options_of(backend)};
}

/// Compiles what `define` adds to an empty module.
inline Executable compile_routines(const Backend& backend, Callback<void(Module)> define) {
  const OwnedModule module(host().raw());
  define(module);
  return compile(backend, module);
}

template <class T>
Buffer upload(const Backend& backend, const std::vector<T>& elements) {
  return Buffer::upload(device_of(backend), make_array(dtype_of<T>, {std::ssize(elements)}, elements.data()));
}

template <class T>
Buffer zeros(const Backend& backend, int64_t count) {
  return Buffer::zeros(device_of(backend), dtype_of<T>, {count});
}

template <class T>
std::vector<T> elements_of(const Buffer& buffer) {
  REQUIRE(buffer.dtype() == dtype_of<T>);
  std::vector<T> elements(product(buffer.shape()));
  buffer.download(elements.data());
  return elements;
}

}  // namespace accy::test
