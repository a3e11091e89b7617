// The slots of accy_backend_def that only pass a call on to a GPU backend's objects.
#pragma once

#include <accy/handler.h>

#include <accy/base.hpp>
#include <tuple>

namespace accy::gpu {

template <class T>
void destroy(T* object) {
  delete object;
}

/// Fills in all that runs code, except `launch` and graphs.
template <class Device = accy_backend_device, class Library = accy_backend_library, class Stream = accy_backend_stream,
          class Event = accy_backend_event>
accy_backend_def with_device_slots(accy_backend_def def) {
  def.open_device = [](void*, uint32_t ordinal, Device** device) {
    return guard([&] { *device = new Device(ordinal); });
  };
  def.close_device = destroy<Device>;
  def.load = [](Device* device, accy_string image, Library** library) {
    return guard([&] { *library = new Library(*device, view(image)); });
  };
  def.unload = destroy<Library>;
  def.find_kernel = [](Library* library, accy_string name, accy_backend_kernel** kernel) {
    return guard([&] { *kernel = &library->kernel(view(name)); });
  };

  def.allocate = [](Device* device, uint64_t bytes, uint64_t* address) {
    return guard([&] { *address = device->allocate(bytes); });
  };
  def.deallocate = [](Device* device, uint64_t address) { device->deallocate(address); };
  def.allocate_pinned = [](Device* device, uint64_t bytes, void** memory, uint64_t* address) {
    return guard([&] { std::tie(*memory, *address) = device->allocate_pinned(bytes); });
  };
  def.deallocate_pinned = [](Device* device, void* memory) {
    device->discard(device->driver().deallocate_pinned, memory);
  };

  def.create_stream = [](Device* device, Stream** stream) { return guard([&] { *stream = new Stream(*device); }); };
  def.wrap_stream = [](Device* device, void* native, Stream** stream) {
    return guard([&] { *stream = new Stream(*device, native); });
  };
  def.destroy_stream = destroy<Stream>;
  def.native_stream = [](Stream* stream) -> void* { return stream->handle; };
  def.copy = [](Device*, Stream* stream, accy_copy_kind kind, uint64_t to, uint64_t from, uint64_t bytes) {
    return guard([&] { stream->copy(kind, to, from, bytes); });
  };
  def.synchronize = [](Stream* stream) { return guard([&] { stream->synchronize(); }); };

  def.create_event = [](Device* device, Event** event) { return guard([&] { *event = new Event(*device); }); };
  def.destroy_event = destroy<Event>;
  def.record_event = [](Event* event, Stream* stream) { return guard([&] { event->record(*stream); }); };
  def.wait_event = [](Stream* stream, Event* event) { return guard([&] { event->hold_back(*stream); }); };
  def.query_event = [](Event* event, uint32_t block, uint32_t* done) {
    return guard([&] { *done = event->is_done(block != 0); });
  };
  def.time_events = [](Event* start, Event* end, double* seconds) {
    return guard([&] { *seconds = end->seconds_since(*start); });
  };
  return def;
}

/// The `call` of accy_caller_def.
template <class Device = accy_backend_device, class Stream = accy_backend_stream>
accy_error* call_handler(Stream* stream, const accy_handler_def* handler, accy_call* call) {
  accy_error* of_handler = nullptr;
  accy_error* of_driver = guard([&] {
    const typename Device::Current current(stream->device);
    call->stream = stream->handle;
    of_handler = handler->run(handler->data, call);
  });
  return of_driver ? of_driver : of_handler;
}

}  // namespace accy::gpu
