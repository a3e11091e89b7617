// hipRTC. It checks the source and the options, and leaves the source for the runtime to read again.
#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "api.hpp"
#include "code.hpp"
#include "code_object.hpp"

namespace hip_standin {
namespace {

struct Program {
  std::string source;
  bool replaces_header = false;
  std::string log = {};
  std::string code = {};
};

/// The libraries of all versions are linked from the same objects.
bool is_version_7() {
  Dl_info info{};
  dladdr(reinterpret_cast<void*>(is_version_7), &info);
  return std::string_view(info.dli_fname).ends_with(".7");
}

/// The file's first line is a comment with the options.
void save_if_asked(std::string source, std::span<const char*> options) {
  const char* folder = std::getenv("ACCY_STANDIN_HIP_DIR");
  if (!folder) return;
  std::string comment = "//";
  for (const char* option : options) comment.append(" ").append(option);
  source.insert(0, comment + '\n');
  const std::string path = folder + ('/' + std::to_string(std::hash<std::string>()(source)) + ".hip");
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "w"), std::fclose);
  require(file && std::fputs(source.c_str(), file.get()) >= 0, CompilationFailed,
          "cannot write to ACCY_STANDIN_HIP_DIR");
}

void compile(Program& program, std::span<const char*> options) {
  constexpr std::string_view target_option = "--gpu-architecture=";
  std::string architecture;
  for (const std::string_view option : options)
    if (option.starts_with(target_option)) architecture = option.substr(target_option.size());
  const auto has = [&](std::string_view option) { return std::ranges::count(options, option) > 0; };
  require(architecture.starts_with("gfx"), CompilationFailed, "no architecture is given");
  require(has("-ffp-contract=off"), CompilationFailed, "the compiler would contract");
  require(is_version_7() || !has("--hiprtc-no-builtin-header"), CompilationFailed, "an option is too new");
  require(!is_version_7() || !program.replaces_header, CompilationFailed, "two headers have the same name");
  parse_source(program.source, wave_size_of(architecture));
  save_if_asked(program.source, options);
  program.code = std::string(code_object_magic) + architecture + '\n' + program.source + '\0';
}

Status copy_out(const std::string& from, char* to) {
  std::ranges::copy(from, to);
  return Success;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

const char* hiprtcGetErrorString(Status status) {
  return status == CompilationFailed ? "HIPRTC_ERROR_COMPILATION" : nullptr;
}

Status hiprtcCreateProgram(void** program, const char* source, const char*, int header_count, const char**,
                           const char** names) {
  *program = new Program{source, header_count > 0 && std::strcmp(names[0], "hiprtc_runtime.h") == 0};
  return Success;
}

Status hiprtcDestroyProgram(void** program) {
  delete static_cast<Program*>(*program);
  return Success;
}

Status hiprtcCompileProgram(void* program, int option_count, const char** options) {
  try {
    compile(*static_cast<Program*>(program), {options, static_cast<size_t>(option_count)});
    return Success;
  } catch (const Fault& fault) {
    static_cast<Program*>(program)->log = fault.cause;
    return CompilationFailed;
  }
}

Status hiprtcGetProgramLogSize(void* program, size_t* size) {
  *size = static_cast<Program*>(program)->log.size();
  return Success;
}

Status hiprtcGetCodeSize(void* program, size_t* size) {
  *size = static_cast<Program*>(program)->code.size();
  return Success;
}

Status hiprtcGetProgramLog(void* program, char* log) { return copy_out(static_cast<Program*>(program)->log, log); }
Status hiprtcGetCode(void* program, char* code) { return copy_out(static_cast<Program*>(program)->code, code); }

}  // extern "C"
#pragma GCC visibility pop

}  // namespace hip_standin
