// Hands the source to a real compiler, so that tests can see it agree with the interpreter.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "api.hpp"
#include "grid.hpp"

namespace hip_standin {

void compile_natively(const char* compiler, std::string_view source, std::vector<Kernel>& kernels) {
  std::string text = "constexpr unsigned wave_size = " + std::to_string(kernels.at(0).wave_size) + ";\n";
  text.append("#include \"" NATIVE_PRELUDE "\"\n").append(source);
  for (const Kernel& kernel : kernels) text += "NATIVE_ENTRY(" + kernel.name + ")\n";

  static int count = 0;
  const std::string file = "./native-" + std::to_string(getpid()) + '-' + std::to_string(++count) + ".so";
  const std::string command = std::string(compiler) + " -xc++ -std=c++17 -w -shared -fPIC -ffp-contract=off" +
                              " -fsanitize=undefined -fsanitize-trap=undefined - -o " + file;
  FILE* const input = popen(command.c_str(), "w");  // NOLINT(bugprone-command-processor): a test names the compiler
  require(input, InvalidImage, "cannot start ACCY_STANDIN_CXX");
  std::fwrite(text.data(), 1, text.size(), input);
  require(pclose(input) == 0, InvalidImage, "ACCY_STANDIN_CXX has failed");

  void* const library = dlopen(file.c_str(), RTLD_NOW);
  unlink(file.c_str());
  require(library, InvalidImage, "cannot load what ACCY_STANDIN_CXX has made");
  for (Kernel& kernel : kernels) {
    kernel.native = reinterpret_cast<decltype(kernel.native)>(dlsym(library, ("run_" + kernel.name).c_str()));
    require(kernel.native, InvalidImage, "a kernel is missing");
  }
}

}  // namespace hip_standin
