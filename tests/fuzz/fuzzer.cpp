// accy-fuzz TARGET [libFuzzer's options]: fuzzes one parser. Its corpus is the folder TARGET, in the working one.
#include <iostream>

#include "targets.hpp"

namespace {

std::unique_ptr<accy::fuzz::Target> target;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t most);

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::string name = *argc > 1 ? (*argv)[1] : "";
  try {
    target = accy::fuzz::make_target(name, std::filesystem::current_path());
  } catch (const std::invalid_argument& error) {
    std::cerr << "accy-fuzz: " << error.what() << '\n';
    std::exit(2);
  }
  std::filesystem::create_directory(name);
  for (size_t number = 0; const std::string& seed : target->seeds())
    accy::fuzz::write_file(accy::concat(name, "/seed-", number++), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  target->accepts({data, size});
  return 0;
}

extern "C" [[gnu::visibility("default")]] size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t most,
                                                                         unsigned seed) {
  accy::fuzz::Random random(seed);
  const std::string mutated = target->mutate({data, size}, random, [](std::string bytes) {
    constexpr size_t most_growth = 128;
    const size_t length = bytes.size();
    bytes.resize(length + most_growth);
    bytes.resize(LLVMFuzzerMutate(bytes.data(), length, bytes.size()));
    return bytes;
  });
  return mutated.copy(data, most);
}
// NOLINTEND(readability-identifier-naming)
