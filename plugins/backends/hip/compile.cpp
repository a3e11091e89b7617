// Calls hipRTC, with the options that keep arithmetic exact and without its header.
#include "compile.hpp"

#include <accy/base.hpp>
#include <mutex>

#include "runtime.hpp"

namespace accy::hip {
namespace {

class Program {
 public:
  /// hipRTC includes a header of HIP's whole device API, which takes several times as long to compile as a small
  /// program, and of which the source uses nothing. Before HIP 7 a header of the same name takes its place.
  explicit Program(const std::string& source) {
    const char* header = "\n";
    const char* header_name = "hiprtc_runtime.h";
    compiler().create(&handle_, source.c_str(), "accy.hip", compiler().version < 7 ? 1 : 0, &header, &header_name);
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { compiler().destroy.unchecked(&handle_); }

  std::string compile(const Architecture& architecture) const {
    // hipRTC crashes on an architecture that it does not know.
    if (!may_compile_for(architecture.name))
      throw Error(ACCY_ERROR_UNAVAILABLE, concat(architecture.name, " needs a newer hipRTC than ", compiler().file));
    const std::string target = concat("--gpu-architecture=", architecture.name);
    std::vector<const char*> options{target.c_str(),
                                     "-O3",
                                     "-ffp-contract=off",
                                     "-fno-gpu-flush-denormals-to-zero",
                                     "-fhip-fp32-correctly-rounded-divide-sqrt",
                                     "-w"};
    if (compiler().version >= 7) options.insert(options.end(), {"--hiprtc-no-builtin-header", "-nogpuinc"});
    const Status status = compiler().compile.unchecked(handle_, static_cast<int>(options.size()), options.data());
    if (status != gpu::success) fail_compiling(compiler().compile.symbol, status, log());
    return read(compiler().code_size, compiler().code);
  }

 private:
  std::string log() const {
    constexpr size_t longest = 4000;
    const std::string text = read(compiler().log_size, compiler().log);
    return text.substr(0, std::min(text.find('\0'), longest));
  }

  std::string read(const auto& get_size, const auto& get_bytes) const {
    size_t size = 0;
    get_size(handle_, &size);
    std::string bytes(size, '\0');
    get_bytes(handle_, bytes.data());
    return bytes;
  }

  ProgramHandle handle_ = nullptr;
};

}  // namespace

std::string compile_source(const std::string& source, const Architecture& architecture) {
  // hipRTC sets the global options of its LLVM.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  return Program(source).compile(architecture);
}

std::string_view compiler_fingerprint() {
  try {
    return compiler().file;
  } catch (const Error&) {
    return "";
  }
}

}  // namespace accy::hip
