// The backend "c": prints kernels as C, has the system's compiler make a shared library of them, and runs that.
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <accy/plugin.hpp>
#include <filesystem>
#include <fstream>

#include "printer.hpp"

namespace c_backend {
namespace {

using namespace accy;
namespace fs = std::filesystem;

/// A private folder, which is removed with this object.
class Folder {
 public:
  Folder() : path_(fs::temp_directory_path() / "accy-c-XXXXXX") {
    if (!mkdtemp(path_.data())) throw Error(ACCY_ERROR_UNAVAILABLE, concat("cannot make the folder ", path_));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string path(std::string_view name) const { return concat(path_, '/', name); }
  std::string write(std::string_view name, std::string_view bytes) const {
    if (!(std::ofstream(path(name), std::ios::binary) << bytes << std::flush))
      throw Error(ACCY_ERROR_UNAVAILABLE, concat("cannot write ", path(name)));
    return path(name);
  }
  std::string read(std::string_view name) const {
    std::ifstream file(path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

 private:
  std::string path_;
};

struct Backend {
  accy_host* host;
  std::string compiler;
  std::string optimization;

  /// The bytes of a shared library.
  std::string build(std::string_view source) const {
    const Folder folder;
    const std::string input = folder.write("kernels.c", source);
    const std::string output = folder.path("kernels.so");
    const std::string messages = folder.path("messages");
    const char* arguments[] = {compiler.c_str(),
                               optimization.c_str(),
                               "-shared",
                               "-fPIC",
                               "-fwrapv",
                               "-ffp-contract=off",
                               "-fno-strict-aliasing",
                               "-fno-math-errno",
                               input.c_str(),
                               "-o",
                               output.c_str(),
                               "-lm",
                               nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, messages.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments[0], &actions, nullptr, const_cast<char**>(arguments), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) throw Error(ACCY_ERROR_UNAVAILABLE, concat("cannot run '", compiler, "': ", std::strerror(failure)));
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (status != 0) throw Error(ACCY_ERROR_INTERNAL, concat("'", compiler, "' failed: ", folder.read("messages")));
    return folder.read("kernels.so");
  }
};

// All that the passes learn of the device. They then leave only what accy/dialects/kernel.h lists.
accy_error* find_target(void*, accy_backend_device*, accy_string name, accy_target* target) {
  return guard([&] {
    if (name.size && view(name) != "portable")
      throw Error(ACCY_ERROR_NOT_FOUND, concat("the backend 'c' has no target '", name, "'; it has 'portable'"));
    target->name = c_string("portable");
    target->stage = ACCY_STAGE_KERNEL;
    target->form = ACCY_FORM_VECTOR;
    target->vector_bytes = 16;
    target->vector_registers = 16;
    target->shared_bytes = 64 << 10;
    target->cache_bytes = 8 << 20;
  });
}

accy_error* compile(void* data, const accy_pass_context* context, accy_image_format format, accy_sink image) {
  return guard([&] {
    std::string bytes = print_c(Module(context->module));
    if (format == ACCY_IMAGE_CODE) bytes = static_cast<const Backend*>(data)->build(bytes);
    image.write(image.context, bytes.data(), bytes.size());
  });
}

// The handles are the backend's to define. Here a device is the Backend, a library dlopen's handle, and a kernel its
// function.
accy_error* open_device(void* data, uint32_t ordinal, accy_backend_device** device) {
  return guard([&] {
    if (ordinal != 0) throw Error(ACCY_ERROR_UNAVAILABLE, concat("the backend 'c' has no device ", ordinal));
    *device = static_cast<accy_backend_device*>(data);
  });
}

accy_error* load_image(accy_backend_device*, accy_string image, accy_backend_library** library) {
  return guard([&] {
    const Folder folder;
    void* handle = dlopen(folder.write("kernels.so", view(image)).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (!handle) throw Error(ACCY_ERROR_INVALID_ARGUMENT, dlerror());
    *library = static_cast<accy_backend_library*>(handle);
  });
}

accy_error* find_kernel(accy_backend_library* library, accy_string name, accy_backend_kernel** kernel) {
  return guard([&] {
    *kernel = static_cast<accy_backend_kernel*>(dlsym(library, symbol_of(view(name)).c_str()));
    if (!*kernel) throw Error(ACCY_ERROR_NOT_FOUND, concat("there is no kernel '", name, "'"));
  });
}

accy_error* launch(accy_backend_device* device, accy_backend_stream*, const accy_launch* launch) {
  return guard([&] {
    parallel_for(reinterpret_cast<Backend*>(device)->host, launch->blocks, [&](uint64_t begin, uint64_t end) {
      for (uint64_t block = begin; block < end; ++block)
        reinterpret_cast<KernelFunction*>(launch->kernel)(launch->arguments, block, launch->blocks);
    });
  });
}

void load(Registrar& registrar) {
  Backend& backend = registrar.keep<Backend>();
  backend.host = registrar.host();
  backend.compiler = registrar.option("compiler", "cc", "The C compiler: GCC, Clang or their like.");
  backend.optimization = concat("-O", registrar.option("level", "2", "How much it optimises, as in -O2."));
  registrar.add_backend({.size = sizeof(accy_backend_def),
                         .name = ACCY_STRING("c"),
                         .summary = ACCY_STRING("Portable C, through the system's compiler."),
                         .data = &backend,
                         .find_target = find_target,
                         .compile = compile,
                         .open_device = open_device,
                         .close_device = [](accy_backend_device*) {},
                         .load = load_image,
                         .unload = [](accy_backend_library* library) { dlclose(library); },
                         .find_kernel = find_kernel,
                         .launch = launch});
}

}  // namespace
}  // namespace c_backend

ACCY_PLUGIN(c_backend::load, "c", "1.0", "An example of a backend, which prints C.", "lower", "legalize")
