// Finds HIP and hipRTC at run time, and turns their statuses into errors.
#include "runtime.hpp"

#include <accy/base.hpp>
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

namespace accy::hip {
namespace {

/// A library of HIP. It stays mapped, since it runs threads of its own.
struct SharedLibrary {
  std::string_view stem;
  int version;
  void* handle = nullptr;

  std::string name() const { return concat(stem, ".so.", version); }

  template <class Function>
  Function* find(const char* symbol) const {
    void* const found = dlsym(handle, symbol);
    if (!found) lacks(symbol);
    return reinterpret_cast<Function*>(found);
  }
  void resolve(auto& function) const {
    if (!function.resolve(handle)) lacks(function.symbol);
  }
  [[noreturn]] void lacks(const char* symbol) const {
    throw Error(ACCY_ERROR_UNAVAILABLE, concat(name(), " lacks ", symbol, "; the hip backend needs HIP 5.2 or later"));
  }
};

/// One that the process has loaded comes first, since a second HIP would not know the first one's memory. Local binding
/// keeps the LLVM that hipRTC brings apart from any other.
SharedLibrary open_first(std::string_view what, List<SharedLibrary> candidates) {
  const std::pair<std::string_view, int> places[] = {{"", RTLD_NOLOAD}, {"", 0}, {"/opt/rocm/lib/", 0}};
  for (const auto& [folder, flag] : places)
    for (SharedLibrary library : candidates)
      if ((library.handle = dlopen(concat(folder, library.name()).c_str(), RTLD_NOW | RTLD_LOCAL | flag)))
        return library;
  std::string names;
  for (const SharedLibrary& library : candidates) names += concat(names.empty() ? "" : ", ", library.name());
  throw Error(ACCY_ERROR_UNAVAILABLE, concat("the hip backend needs ", what, ", and can load none of ", names));
}

#define ACCY_ROW(member, ...) library.resolve(functions.member);

Runtime open_runtime() {
  const SharedLibrary library =
      open_first("AMD's HIP runtime", {{"libamdhip64", 7}, {"libamdhip64", 6}, {"libamdhip64", 5}});
  Runtime functions;
  ACCY_HIP_FUNCTIONS(ACCY_ROW)
  functions.properties = library.version == 5 ? properties_in_5 : properties_from_6;
  functions.get_properties.symbol = functions.properties.symbol;
  library.resolve(functions.get_properties);
  library.resolve(functions.forget_error);
  functions.error_text = library.find<const char*(Status)>("hipGetErrorString");
  return functions;
}

/// The name of the file that holds a function, after symbolic links.
std::string file_of(void* function) {
  Dl_info info{};
  dladdr(function, &info);
  const std::unique_ptr<char, void (*)(void*)> resolved(realpath(info.dli_fname, nullptr), std::free);
  const std::string_view path = resolved ? resolved.get() : info.dli_fname;
  return std::string(path.substr(path.rfind('/') + 1));
}

Compiler open_compiler() {
  std::vector<SharedLibrary> candidates{{"libhiprtc", 7}, {"libhiprtc", 6}, {"libhiprtc", 5}, {"libamdhip64", 5}};
  // That of a runtime in use comes first, since a runtime refuses the code objects of a much later hipRTC.
  const auto matching = std::ranges::find_if(candidates, [](const SharedLibrary& candidate) {
    return dlopen(SharedLibrary{"libamdhip64", candidate.version}.name().c_str(), RTLD_NOW | RTLD_NOLOAD) != nullptr;
  });
  if (matching != candidates.end()) std::rotate(candidates.begin(), matching, matching + 1);
  const SharedLibrary library = open_first("hipRTC", candidates);
  Compiler functions;
  ACCY_HIPRTC_FUNCTIONS(ACCY_ROW)
  functions.error_text = library.find<const char*(Status)>("hiprtcGetErrorString");
  functions.version = library.version;
  functions.file = file_of(reinterpret_cast<void*>(functions.error_text));
  return functions;
}

#undef ACCY_ROW

[[noreturn]] void report(accy_error_code code, const char* symbol, const char* cause, Status status,
                         const std::string& detail) {
  throw Error(code, concat(symbol, " failed: ", cause ? cause : "an unknown error", " (", status, ')',
                           detail.empty() ? "" : "\n", detail));
}

}  // namespace

const Runtime& runtime() {
  static const Runtime functions = open_runtime();
  return functions;
}

const Compiler& compiler() {
  static const Compiler functions = open_compiler();
  return functions;
}

bool may_compile_for(std::string_view architecture) {
  for (SharedLibrary library : {SharedLibrary{"libamd_comgr", 3}, SharedLibrary{"libamd_comgr", 2}}) {
    if (!(library.handle = dlopen(library.name().c_str(), RTLD_NOW | RTLD_NOLOAD))) continue;
    const auto get_name = library.find<Status(size_t, const char**)>("amd_comgr_get_isa_name");
    const char* name = nullptr;
    for (size_t i = 0; get_name(i, &name) == gpu::success; ++i)
      if (name == concat("amdgcn-amd-amdhsa--", architecture)) return true;
    return false;
  }
  return true;
}

void fail(const char* symbol, Status status, const std::string& detail) {
  runtime().forget_error.unchecked();  // or the thread's other users of HIP would take it for theirs
  report(status == gpu::out_of_memory ? ACCY_ERROR_OUT_OF_MEMORY : ACCY_ERROR_DEVICE, symbol,
         runtime().error_text(status), status, detail);
}

void fail_compiling(const char* symbol, Status status, const std::string& detail) {
  report(ACCY_ERROR_DEVICE, symbol, compiler().error_text(status), status, detail);
}

}  // namespace accy::hip
