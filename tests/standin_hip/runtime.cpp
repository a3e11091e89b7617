// The functions of the HIP runtime.
#include <cstdlib>
#include <cstring>

#include "code_object.hpp"
#include "grid.hpp"
#include "machine.hpp"

namespace hip_standin {
namespace {

using Clock = std::chrono::steady_clock;

uint64_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

std::string architecture_of(int device) {
  const std::vector<std::string> names = devices();
  require(device >= 0 && device < std::ssize(names), InvalidDevice, "there is no such device");
  return names[device];
}

Status write_properties(const char* function, char* properties, int device, size_t size, size_t name_offset) {
  return enter(function, [&] {
    const std::string name = architecture_of(device) + ":sramecc+:xnack-";
    std::memset(properties, '?', size);
    std::memcpy(properties + name_offset, name.c_str(), name.size() + 1);
  });
}

/// An object, which must belong to the thread's device.
template <class T>
T own(void* handle) {
  T object = machine().get<T>(handle);
  require(object.device == current_device(), InvalidDevice, "the object is not of the thread's device");
  return object;
}

std::shared_ptr<Queue> queue_of(void* stream) { return stream ? own<Stream>(stream).queue : machine().default_queue; }

unsigned char* device_bytes(const void* pointer, size_t size, std::vector<Allocation>& keep) {
  const Window window = machine().window_at(address_of(pointer), keep);
  require(window.base && size <= static_cast<size_t>(window.end), InvalidValue, "a copy leaves its allocation");
  return window.base;
}

std::vector<uint64_t> unpack_arguments(void** extra) {
  if (!extra) return {};
  require(address_of(extra[0]) == 1 && address_of(extra[2]) == 2 && address_of(extra[4]) == 3, InvalidValue,
          "`extra` must name a buffer, then its size, and then end");
  const auto* const words = static_cast<const uint64_t*>(extra[1]);
  const size_t count = *static_cast<const size_t*>(extra[3]) / sizeof(uint64_t);
  return {words, words + count};
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// ---- Devices ----

Status hipGetDeviceCount(int* count) {
  return enter(__func__, [&] {
    *count = static_cast<int>(devices().size());
    require(*count > 0, NoDevice, "no ROCm-capable device is detected");
  });
}

Status hipGetDevice(int* device) {
  return enter(__func__, [&] { *device = current_device(); });
}

Status hipSetDevice(int device) {
  return enter(__func__, [&] {
    architecture_of(device);
    current_device() = device;
  });
}

Status hipGetDeviceProperties(char* properties, int device) {
  return write_properties(__func__, properties, device, 792, 396);
}
Status hipGetDevicePropertiesR0600(char* properties, int device) {
  return write_properties(__func__, properties, device, 1472, 1160);
}

// ---- Memory ----

Status hipMalloc(void** memory, size_t size) {
  return enter(__func__, [&] { *memory = reinterpret_cast<void*>(machine().allocate(size, false)); });
}

// The real ones wait for all streams, on which accy must not rely.
Status hipFree(void* memory) {
  return enter(__func__, [&] { machine().free(address_of(memory), false); });
}
Status hipHostFree(void* memory) {
  return enter(__func__, [&] { machine().free(address_of(memory), true); });
}

Status hipHostMalloc(void** memory, size_t size, unsigned flags) {
  return enter(__func__, [&] {
    require(flags == 0x40000003, InvalidValue, "only portable, mapped, coherent memory is modelled");
    *memory = reinterpret_cast<void*>(machine().allocate(size, true));
  });
}

Status hipHostGetDevicePointer(void** address, void* memory, unsigned flags) {
  return enter(__func__, [&] {
    std::vector<Allocation> keep;
    require(flags == 0 && machine().window_at(address_of(memory), keep).is_pinned, InvalidValue, "this is not pinned");
    *address = memory;
  });
}

Status hipMemcpyAsync(void* to, const void* from, size_t size, int direction, void* stream) {
  enum { ToDevice = 1, ToHost, OnDevice, ByAddresses };
  if (direction == ByAddresses) {
    std::vector<Allocation> keep;
    const auto is_known = [&](const void* end) { return machine().window_at(address_of(end), keep).base != nullptr; };
    direction = !is_known(to) ? ToHost : is_known(from) ? OnDevice : ToDevice;
  }
  // The memory must be there when the copy is queued, and still when it runs.
  const auto copy = [=](bool runs) {
    std::vector<Allocation> keep;
    void* const target = direction == ToHost ? to : device_bytes(to, size, keep);
    const void* const source = direction == ToDevice ? from : device_bytes(from, size, keep);
    if (runs) std::memmove(target, source, size);
  };
  return enter(__func__, [&] {
    require(direction >= ToDevice && direction <= OnDevice, InvalidValue, "this direction is not modelled");
    copy(false);
    queue_of(stream)->add([copy](auto&) { copy(true); });
  });
}

// ---- Streams and events ----

Status hipStreamCreateWithFlags(void** stream, unsigned flags) {
  return enter(__func__, [&] {
    require(flags <= 1, InvalidValue, "a stream blocks or does not");
    *stream = machine().add(Stream{current_device()});
  });
}

Status hipStreamDestroy(void* stream) {
  return enter(__func__, [&] {
    const std::shared_ptr<Queue> queue = own<Stream>(stream).queue;
    queue->finish(queue->added());
    machine().remove(stream);
  });
}

Status hipStreamSynchronize(void* stream) {
  // Even an injected failure leaves no work behind.
  std::shared_ptr<Queue> queue;
  const Status waited = enter("", [&] {
    queue = queue_of(stream);
    queue->finish(queue->added());
  });
  return waited != Success ? waited : enter(__func__, [&] { queue->report(); });
}

Status hipEventCreateWithFlags(void** event, unsigned flags) {
  return enter(__func__, [&] {
    require(flags == 0, InvalidValue, "no flags of events are modelled");
    *event = machine().add(Event{current_device()});
  });
}

Status hipEventDestroy(void* event) {
  return enter(__func__, [&] {
    own<Event>(event);
    machine().remove(event);
  });
}

Status hipEventRecord(void* event, void* stream) {
  return enter(__func__, [&] {
    Event recorded{own<Event>(event).device, queue_of(stream), 0, std::make_shared<Clock::time_point>()};
    recorded.count = recorded.queue->add([time = recorded.time](auto&) { *time = Clock::now(); });
    machine().replace(event, recorded);
  });
}

Status hipStreamWaitEvent(void* stream, void* event, unsigned flags) {
  return enter(__func__, [&] {
    require(flags == 0, InvalidValue, "a wait has no flags");
    const auto awaited = machine().get<Event>(event);
    if (awaited.queue) queue_of(stream)->add([awaited](auto&) { awaited.queue->finish(awaited.count); });
  });
}

Status hipEventQuery(void* event) {
  return enter(__func__, [&] {
    const auto asked = own<Event>(event);
    if (!asked.queue) return;
    require(asked.queue->poll(asked.count), NotReady, "the work is not over");
    asked.queue->report();
  });
}

Status hipEventSynchronize(void* event) {
  return enter(__func__, [&] {
    const auto awaited = own<Event>(event);
    if (!awaited.queue) return;
    awaited.queue->finish(awaited.count);
    awaited.queue->report();
  });
}

Status hipEventElapsedTime(float* milliseconds, void* start, void* end) {
  return enter(__func__, [&] {
    const auto time_of = [](const Event& event) {
      require(event.queue != nullptr, InvalidHandle, "the event has not been recorded");
      require(event.queue->poll(event.count), NotReady, "the event's work is not over");
      return *event.time;
    };
    *milliseconds =
        std::chrono::duration<float, std::milli>(time_of(own<Event>(end)) - time_of(own<Event>(start))).count();
  });
}

// ---- Kernels ----

Status hipModuleLoadData(void** module, const char* image) {
  return enter(__func__, [&] {
    std::string_view rest = image;
    require(rest.starts_with(code_object_magic), InvalidImage, "this is no code object of the stand-in's hipRTC");
    rest.remove_prefix(code_object_magic.size());
    const std::string architecture = architecture_of(current_device());
    require(rest.starts_with(architecture + '\n'), NoBinaryForGpu, "the code is for another architecture");
    const std::string_view source = rest.substr(architecture.size() + 1);

    std::vector<Kernel> kernels = parse_source(source, wave_size_of(architecture));
    if (const char* compiler = std::getenv("ACCY_STANDIN_CXX")) compile_natively(compiler, source, kernels);
    Module loaded{current_device()};
    for (Kernel& kernel : kernels) {
      void*& function = loaded.functions[kernel.name];
      require(!function, InvalidImage, "two kernels have one name");
      function = machine().add(Function{loaded.device, std::make_shared<Kernel>(std::move(kernel))});
    }
    *module = machine().add(std::move(loaded));
  });
}

Status hipModuleUnload(void* module) {
  return enter(__func__, [&] {
    for (const auto& [name, function] : own<Module>(module).functions) machine().remove(function);
    machine().remove(module);
  });
}

Status hipModuleGetFunction(void** function, void* module, const char* name) {
  return enter(__func__, [&] {
    *function = own<Module>(module).functions[name];
    require(*function, NotFound, "the module has no such kernel");
  });
}

Status hipModuleLaunchKernel(void* function, unsigned blocks, unsigned grid_y, unsigned grid_z, unsigned threads,
                             unsigned block_y, unsigned block_z, unsigned shared_bytes, void* stream, void** parameters,
                             void** extra) {
  return enter(__func__, [&] {
    const std::shared_ptr<const Kernel> kernel = own<Function>(function).kernel;
    require(grid_y == 1 && grid_z == 1 && block_y == 1 && block_z == 1 && !shared_bytes && !parameters, InvalidValue,
            "only the x axis, static shared memory and packed arguments are modelled");
    require(threads == kernel->threads, InvalidConfiguration, "the kernel is compiled for blocks of another size");
    require(blocks >= 1 && uint64_t{blocks} * threads <= UINT32_MAX, InvalidConfiguration,
            "a grid has 1 to 2^32 - 1 threads");
    const std::vector<uint64_t> arguments = unpack_arguments(extra);
    require(arguments.size() == kernel->parameter_count, InvalidValue, "the arguments do not match the parameters");
    queue_of(stream)->add([=](std::vector<Register>& scratch) {
      std::vector<Allocation> keep;
      std::vector<Window> windows;
      for (const Buffer& buffer : kernel->buffers)
        windows.push_back(buffer.parameter ? machine().window_at(arguments[*buffer.parameter], keep) : Window{});
      run_grid(*kernel, blocks, arguments, std::move(windows), scratch);
    });
  });
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace hip_standin
