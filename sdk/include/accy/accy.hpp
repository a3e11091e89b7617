// C++ over accy.h, for embedders: owning handles whose failures are thrown as accy::Error.
#pragma once

#include <memory>

#include "accy.h"
#include "ir.hpp"

namespace accy {

template <class Raw, void (*Release)(Raw*)>
class Owned {
 public:
  Owned() = default;
  explicit Owned(Raw* raw) : raw_(raw) {}
  Raw* raw() const { return raw_.get(); }

 protected:
  /// Owns the handle that a C function writes to its last argument.
  template <class Function, class... Arguments>
  void acquire(Function function, Arguments... arguments) {
    Raw* raw = nullptr;
    check(function(arguments..., &raw));
    raw_.reset(raw);
  }

 private:
  struct Deleter {
    void operator()(Raw* raw) const { Release(raw); }
  };
  std::unique_ptr<Raw, Deleter> raw_;
};

inline accy_array make_array(DType dtype, Ints shape, const void* data, const int64_t* strides = nullptr) {
  return {sizeof(accy_array),     static_cast<accy_dtype>(dtype), shape.data(), shape.size(), strides,
          const_cast<void*>(data)};
}
inline Ints shape_of(const accy_array& array) { return {array.shape, array.rank}; }

struct CompileOptions {
  std::string backend = {};
  std::string target = {};
  accy_precision precision = ACCY_PRECISION_EXACT;
  accy_work allowance = {};
  const accy_cache_options* cache = nullptr;
  accy_cancel* cancel = nullptr;
  void (*after_pass)(void* context, accy_string pass, const accy_module* module) = nullptr;
  void* after_pass_context = nullptr;

  accy_compile_options raw() const {
    return {sizeof(accy_compile_options),
            precision,
            c_string(backend),
            c_string(target),
            allowance,
            cache,
            cancel,
            after_pass,
            after_pass_context};
  }
};

class Cancel : public Owned<accy_cancel, accy_cancel_release> {
 public:
  Cancel() { acquire(accy_cancel_create); }
  void request() const { accy_cancel_request(raw()); }
  void reset() const { accy_cancel_reset(raw()); }
};

class Host : public Owned<accy_host, accy_host_release> {
 public:
  explicit Host(uint32_t threads = 0, uint32_t flags = 0) : Host(accy_host_options{0, flags, threads}) {}
  explicit Host(accy_host_options options) {
    connect(accy_get_core());
    options.size = sizeof options;
    acquire(accy_host_create, &options);
  }

  void load_plugin(std::string_view path) const { check(accy_host_load_plugin(raw(), c_string(path))); }
  void load_plugin_dir(std::string_view path) const { check(accy_host_load_plugin_dir(raw(), c_string(path))); }
  void add_plugin(const accy_plugin* plugin) const { check(accy_host_add_plugin(raw(), plugin)); }
  std::vector<const accy_plugin_info*> plugins() const {
    std::vector<const accy_plugin_info*> all;
    while (const auto* plugin = accy_host_get_plugin(raw(), all.size())) all.push_back(plugin);
    return all;
  }

  template <class Table>
  const Table& service(std::string_view name) const {
    const void* table = nullptr;
    check(accy_host_find_service(raw(), c_string(name), sizeof(Table), &table));
    return *static_cast<const Table*>(table);
  }
  std::string trace() const {
    std::string text;
    check(accy_host_write_trace(raw(), sink_into(text)));
    return text;
  }

  OwnedModule read(std::string_view text, std::string_view name = "<text>") const {
    accy_module* module = nullptr;
    check(accy_module_read(raw(), {c_string(text), c_string(name)}, &module));
    return OwnedModule(module);
  }
};

inline void run_passes(Module module, List<std::string> passes, const CompileOptions& options = {}) {
  std::vector<accy_string> names;
  for (const auto& pass : passes) names.push_back(c_string(pass));
  const auto raw = options.raw();
  check(accy_module_run_passes(module.raw(), &raw, names.data(), names.size()));
}

inline std::string emit(Module module, accy_stage stage, const CompileOptions& options = {}) {
  std::string text;
  const auto raw = options.raw();
  check(accy_module_emit(module.raw(), &raw, stage, sink_into(text)));
  return text;
}

class Device : public Owned<accy_device, accy_device_release> {
 public:
  Device(const Host& host, std::string_view backend, uint32_t ordinal = 0) {
    acquire(accy_device_open, host.raw(), c_string(backend), ordinal);
  }
  const accy_device_info& info() const { return *accy_device_get_info(raw()); }
  uint64_t resident_bytes() const { return accy_device_get_resident_bytes(raw()); }
};

class Stream : public Owned<accy_stream, accy_stream_destroy> {
 public:
  explicit Stream(const Device& device) { acquire(accy_stream_create, device.raw()); }
  Stream(const Device& device, void* native) { acquire(accy_stream_wrap, device.raw(), native); }
  void* native() const { return accy_stream_get_native(raw()); }
  void synchronize() const { check(accy_stream_synchronize(raw())); }
};

class Buffer : public Owned<accy_buffer, accy_buffer_release> {
 public:
  using Owned::Owned;

  static Buffer upload(const Device& device, const accy_array& array) {
    Buffer buffer;
    buffer.acquire(accy_buffer_upload, device.raw(), &array);
    return buffer;
  }
  static Buffer import(const Device& device, const accy_array& array, void (*deleter)(void*) = nullptr,
                       void* context = nullptr) {
    Buffer buffer;
    buffer.acquire(accy_buffer_import, device.raw(), &array, deleter, context);
    return buffer;
  }

  static Buffer zeros(const Device& device, DType dtype, Ints shape, uint32_t flags = 0) {
    const accy_array type = make_array(dtype, shape, nullptr);
    Buffer buffer;
    buffer.acquire(accy_buffer_allocate, device.raw(), &type, flags);
    return buffer;
  }

  /// Another handle of the same buffer.
  Buffer share() const {
    accy_buffer_retain(raw());
    return Buffer(raw());
  }
  Buffer slice(uint64_t first, uint64_t count) const {
    Buffer part;
    part.acquire(accy_buffer_slice, raw(), first, count);
    return part;
  }

  void* host_data() const { return accy_buffer_get_host_data(raw()); }
  const accy_array& array() const { return *accy_buffer_get_array(raw()); }
  DType dtype() const { return DType{array().dtype}; }
  Ints shape() const { return shape_of(array()); }
  size_t bytes() const { return product(shape()) * byte_size(dtype()); }
  void download(void* to) const { check(accy_buffer_download(raw(), to, bytes())); }
};

class Executable : public Owned<accy_executable, accy_executable_release> {
 public:
  using Owned::Owned;
  Executable(const Device& device, Module module, const CompileOptions& options = {}) {
    const auto raw = options.raw();
    acquire(accy_compile, device.raw(), module.raw(), &raw);
  }

  const accy_signature& signature() const { return *accy_executable_get_signature(raw()); }

  std::vector<Buffer> run(List<Buffer> inputs, const Stream* stream = nullptr) const {
    std::vector<Buffer> results(signature().result_count);
    check(accy_executable_run(raw(), stream ? stream->raw() : nullptr, handles(inputs), inputs.size(),
                              reinterpret_cast<accy_buffer**>(results.data()), results.size()));
    return results;
  }
  std::vector<Buffer> run_with(List<Buffer> inputs, accy_run_options options) const {
    options.size = sizeof options;
    std::vector<Buffer> results(signature().result_count);
    check(accy_executable_run_with(raw(), &options, handles(inputs), inputs.size(),
                                   reinterpret_cast<accy_buffer**>(results.data()), results.size()));
    return results;
  }
  void run_into(List<const accy_array*> inputs, List<const accy_array*> results, accy_run_options options = {}) const {
    options.size = sizeof options;
    check(accy_executable_run_into(raw(), &options, inputs.data(), inputs.size(), results.data(), results.size()));
  }
  /// An empty Buffer leaves its input free.
  Executable bind(List<Buffer> inputs) const {
    Executable bound;
    bound.acquire(accy_executable_bind, raw(), handles(inputs), inputs.size());
    return bound;
  }
  std::string draw() const {
    std::string text;
    check(accy_executable_draw(raw(), sink_into(text)));
    return text;
  }

 private:
  static accy_buffer* const* handles(List<Buffer> buffers) {
    static_assert(sizeof(Buffer) == sizeof(void*), "an array of Buffers is passed as one of C handles");
    return reinterpret_cast<accy_buffer* const*>(buffers.data());
  }
};

}  // namespace accy
