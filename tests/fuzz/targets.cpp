// What all targets share, and the one for .npy files.
#include "targets.hpp"

#include <fstream>

#include "accy-host/npy.hpp"

namespace accy::fuzz {
namespace {

namespace fs = std::filesystem;

class NpyTarget : public Target {
 public:
  explicit NpyTarget(const fs::path& scratch) : path_(scratch / "input.npy") {}

  Inputs seeds() override {
    using namespace std::string_literals;
    Inputs files;
    for (const DTypeInfo& element : array_dtypes)
      for (const cli::ArrayType& type : {cli::ArrayType{element.dtype, {}}, {element.dtype, {2, 3}}})
        files.push_back(cli::npy_header(type) + std::string(type.bytes(), '\2'));
    const std::string other = R"({"shape": (2L,), "fortran_order": True, u"descr": ">c8"})";
    files.push_back(concat("\x93NUMPY\3\0"s, static_cast<char>(other.size()), "\0\0\0"s, other, std::string(16, '\2')));
    return files;
  }

  void read(std::string_view input) override {
    write_file(path_, input);
    cli::InputFile file(path_);
    const cli::HostArray array = cli::read_npy_elements(file, cli::read_npy_header(file));
    if (array.type().bytes() > input.size()) throw std::logic_error("an array is larger than its file");
  }

 private:
  fs::path path_;
};

}  // namespace

bool Target::accepts(std::string_view input) {
  try {
    read(input);
    return true;
  } catch (const Error& error) {
    if (error.code == ACCY_ERROR_INTERNAL) throw std::logic_error(concat("an internal error: ", error.what()));
    return false;
  }
}

std::unique_ptr<Target> make_target(std::string_view name, const fs::path& scratch) {
  if (name == "stablehlo") return stablehlo_target();
  if (name == "ir") return ir_target();
  if (name == "npy") return std::make_unique<NpyTarget>(scratch);
  if (name == "accy") return program_file_target();
  if (name == "cache") return cache_target(scratch);
  throw std::invalid_argument(concat("the target must be stablehlo, ir, npy, accy or cache, not '", name, "'"));
}

Inputs programs_in(std::string_view file) {
  constexpr std::string_view separator = "// -----\n";
  const std::string text = read_file(fs::path(FUZZ_FOLDER) / file);
  Inputs programs;
  // What precedes the first separator describes the file.
  for (size_t end = text.find(separator); end != std::string::npos;) {
    const size_t start = end + separator.size();
    end = text.find(separator, start);
    programs.push_back(text.substr(start, end - start));
  }
  return programs;
}

std::string read_file(const fs::path& path) {
  std::string bytes(fs::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  fs::remove(path);  // a file system may flush a file that is overwritten
  if (!(std::ofstream(path, std::ios::binary) << bytes)) throw std::runtime_error("cannot write " + path.native());
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace accy::fuzz
