// The exported functions for devices, streams, buffers and executables.
#include "api/arrays.hpp"
#include "publication/loading.hpp"
#include "runtime/stream.hpp"
#include "support/abi.hpp"
#include "support/deep_stack.hpp"

using namespace accy;
using namespace accy::core;

accy_error* accy_device_open(accy_host* host, accy_string backend, uint32_t ordinal, accy_device** device) {
  return shield([&] {
    required(device, "the place for the device");
    *device = Ref<accy_device>(&open_device(required(host, "the host"), view(backend), ordinal)).detach();
  });
}

void accy_device_release(accy_device* device) { release(device); }
const accy_device_info* accy_device_get_info(const accy_device* device) { return device ? &device->info : nullptr; }

uint64_t accy_device_get_resident_bytes(const accy_device* device) {
  return device ? device->memory.resident_bytes() : 0;
}

accy_error* accy_stream_create(accy_device* device, accy_stream** stream) {
  return shield([&] {
    required(stream, "the place for the stream");
    *stream = accy_stream::create(required(device, "the device")).release();
  });
}

accy_error* accy_stream_wrap(accy_device* device, void* native, accy_stream** stream) {
  return shield([&] {
    required(stream, "the place for the stream");
    *stream = accy_stream::wrap(required(device, "the device"), native).release();
  });
}

void* accy_stream_get_native(const accy_stream* stream) { return stream ? stream->native() : nullptr; }

accy_error* accy_stream_synchronize(accy_stream* stream) {
  return shield([&] { required(stream, "the stream").synchronize(); });
}

void accy_stream_destroy(accy_stream* stream) { delete stream; }

accy_error* accy_buffer_upload(accy_device* device, const accy_array* array, accy_buffer** buffer) {
  return shield([&] {
    required(buffer, "the place for the buffer");
    *buffer = upload_buffer(required(device, "the device"), widen(array, "the array")).detach();
  });
}

accy_error* accy_buffer_allocate(accy_device* device, const accy_array* type, uint32_t flags, accy_buffer** buffer) {
  return shield([&] {
    required(buffer, "the place for the buffer");
    *buffer = allocate_buffer(required(device, "the device"), widen(type, "the type"), flags).detach();
  });
}

accy_error* accy_buffer_slice(accy_buffer* buffer, uint64_t first, uint64_t count, accy_buffer** slice) {
  return shield([&] {
    required(slice, "the place for the slice");
    *slice = slice_buffer(required(buffer, "the buffer"), first, count).detach();
  });
}

accy_error* accy_buffer_import(accy_device* device, const accy_array* array, void (*deleter)(void*), void* context,
                               accy_buffer** buffer) {
  return shield([&] {
    required(buffer, "the place for the buffer");
    *buffer = import_buffer(required(device, "the device"), widen(array, "the array"), deleter, context).detach();
  });
}

accy_error* accy_buffer_download(const accy_buffer* buffer, void* to, size_t bytes) {
  return shield([&] { download_buffer(required(buffer, "the buffer"), to, bytes); });
}

const accy_array* accy_buffer_get_array(const accy_buffer* buffer) { return buffer ? &buffer->array : nullptr; }
void* accy_buffer_get_host_data(const accy_buffer* buffer) { return buffer ? buffer->host_data : nullptr; }
accy_device* accy_buffer_get_device(const accy_buffer* buffer) { return buffer ? buffer->device.get() : nullptr; }
void accy_buffer_retain(accy_buffer* buffer) {
  if (buffer) intrusive_ptr_add_ref(buffer);
}
void accy_buffer_release(accy_buffer* buffer) { release(buffer); }

accy_error* accy_compile(accy_device* device, accy_module* module, const accy_compile_options* options,
                         accy_executable** executable) {
  return shield_on_deep_stack(
      [&] {
        required(executable, "the place for the executable");
        *executable =
            compile(required(device, "the device"), required(module, "the module"), widen_options(options)).detach();
      },
      source_of(module));
}

const accy_signature* accy_executable_get_signature(const accy_executable* executable) {
  return executable ? &executable->signature() : nullptr;
}

accy_error* accy_executable_run(accy_executable* executable, accy_stream* stream, accy_buffer* const* inputs,
                                size_t input_count, accy_buffer** results, size_t result_count) {
  const accy_run_options options{sizeof options, stream};
  return accy_executable_run_with(executable, &options, inputs, input_count, results, result_count);
}

accy_error* accy_executable_run_with(accy_executable* executable, const accy_run_options* given,
                                     accy_buffer* const* inputs, size_t input_count, accy_buffer** results,
                                     size_t result_count) {
  return shield([&] {
    const accy_run_options options = widen_options(given);
    const List<accy_buffer*> arguments = required_list(inputs, input_count, "the list of inputs");
    const MainRun run(required(executable, "the executable"), options, arguments, result_count);
    required_list(results, result_count, "the place for the results");
    if (!options.stream) return run.run_and_wait(results);
    check_device("a stream", options.stream->device(), executable->device());
    options.stream->run(run, {arguments.begin(), arguments.end()}, results);
  });
}

accy_error* accy_executable_run_into(accy_executable* executable, const accy_run_options* given,
                                     const accy_array* const* inputs, size_t input_count,
                                     const accy_array* const* results, size_t result_count) {
  return shield([&] {
    const accy_run_options options = widen_options(given);
    const Few<accy_array> sources = checked_arrays(inputs, input_count, "input ");
    const Few<accy_array> destinations = checked_arrays(results, result_count, "result ");
    MainRun run(required(executable, "the executable"), options, list_of(sources), list_of(destinations));
    if (!options.stream) return run.run_and_wait();
    check_device("a stream", options.stream->device(), executable->device());
    accy_stream::Buffers descriptions = run.keep_descriptions();
    options.stream->run(run, std::move(descriptions), nullptr);
  });
}

accy_error* accy_executable_bind(accy_executable* executable, accy_buffer* const* inputs, size_t input_count,
                                 accy_executable** bound) {
  return shield_on_deep_stack([&] {
    required(bound, "the place for the executable");
    const List<accy_buffer*> given = required_list(inputs, input_count, "the list of inputs");
    *bound = Ref<accy_executable>(new accy_executable(required(executable, "the executable"), given)).detach();
  });
}

void accy_executable_retain(accy_executable* executable) {
  if (executable) intrusive_ptr_add_ref(executable);
}
void accy_executable_release(accy_executable* executable) { release(executable); }
