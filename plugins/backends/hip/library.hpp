// The backend's image, and its code once a device has loaded it.
//
// An image is a line with its target, a line "NAME THREADS" for each kernel, an empty line, and the code object.
#pragma once

#include <accy/ir.hpp>
#include <map>

#include "device.hpp"

namespace accy::hip {

std::string make_image(Module module, const Architecture& architecture);

class Library {
 public:
  Library(const Device& device, std::string_view image);
  accy_backend_kernel& kernel(std::string_view name);

 private:
  std::string code_;  // HIP may read it for as long as the module is loaded
  gpu::Resource<Device, ModuleHandle, &Runtime::unload_module> module_;
  std::map<std::string, accy_backend_kernel, std::less<>> kernels_;
};

}  // namespace accy::hip

struct accy_backend_library : accy::hip::Library {
  using Library::Library;
};
