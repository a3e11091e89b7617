// The targets for .accy files and for the cache's entries. They mend the checksum, so that the decoders behind it are
// reached. Code and its plan are trusted, so their backend loads only what it has just compiled.
#include <xxhash.h>

#include <accy/plugin.hpp>
#include <accy/publication.hpp>

#include "support/bytes.hpp"
#include "targets.hpp"

namespace accy::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr size_t checksum_start = sizeof ACCY_FILE_MAGIC;  // its last byte stands for the version
constexpr size_t checksum_end = checksum_start + core::Digest::size;

std::string sealed(std::string_view input) {
  std::string bytes(input);
  if (bytes.size() < checksum_end) return bytes;
  XXH128_canonical_t checksum;
  XXH128_canonicalFromHash(&checksum, XXH3_128bits(bytes.data() + checksum_end, bytes.size() - checksum_end));
  std::memcpy(bytes.data() + checksum_start, &checksum, sizeof checksum);
  return bytes;
}

/// An archive in pieces, which can change their lengths (docs/file-format.md).
struct Pieces {
  struct Record {
    std::string bytes;
    std::string blob_numbers;
  };

  explicit Pieces(std::string_view archive) {
    core::ByteReader reader(archive);
    start = reader.bytes(checksum_end);
    header = reader.string();
    records.resize(reader.count());
    for (Record& record : records) {
      record.bytes = reader.string();
      const std::string_view before = reader.rest();
      for (size_t count = reader.count(); count > 0; --count) reader.number();
      record.blob_numbers = before.substr(0, before.size() - reader.rest().size());
    }
    blobs = reader.rest();
  }

  std::string joined() const {
    std::string archive = start;
    core::put_string(archive, header);
    core::put_number(archive, records.size());
    for (const Record& record : records) {
      core::put_string(archive, record.bytes);
      archive += record.blob_numbers;
    }
    return archive + blobs;
  }

  std::string start;
  std::string header;
  std::vector<Record> records;
  std::string blobs;
};

/// The backend "fuzz", which makes no code. Its target "kernels" takes the kernel stage.
void load_backend(Registrar& registrar) {
  static bool has_just_compiled = false;
  registrar.add_backend({
      .size = sizeof(accy_backend_def),
      .name = ACCY_STRING("fuzz"),
      .find_target = [](void*, accy_backend_device*, accy_string name, accy_target* target) -> accy_error* {
        const bool takes_kernels = view(name) == "kernels";
        *target = {.size = sizeof *target,
                   .stage = takes_kernels ? ACCY_STAGE_KERNEL : ACCY_STAGE_SEMANTIC,
                   .name = c_string(takes_kernels ? "kernels" : "programs"),
                   .form = ACCY_FORM_VECTOR,
                   .vector_bytes = 16,
                   .vector_registers = 16,
                   .subgroup_size = 4,
                   .shared_bytes = 1 << 16,
                   .cache_bytes = 1 << 20};
        return nullptr;
      },
      .compile = [](void*, const accy_pass_context*, accy_image_format, accy_sink image) -> accy_error* {
        image.write(image.context, "code", 4);
        has_just_compiled = true;
        return nullptr;
      },
      .open_device = [](void*, uint32_t, accy_backend_device**) -> accy_error* { return nullptr; },
      .close_device = [](accy_backend_device*) {},
      .load =
          [](accy_backend_device*, accy_string, accy_backend_library**) {
            return guard([] {
              if (!std::exchange(has_just_compiled, false)) throw Error(ACCY_ERROR_UNSUPPORTED, "this is old code");
            });
          },
      .unload = [](accy_backend_library*) {},
      .find_kernel = [](accy_backend_library*, accy_string, accy_backend_kernel**) -> accy_error* { return nullptr; },
      .launch = [](accy_backend_device*, accy_backend_stream*, const accy_launch*) -> accy_error* { return nullptr; },
  });
}

class ArchiveTarget : public Target {
 public:
  std::string mutate(std::string input, Random& random, Scramble scramble) override {
    try {
      Pieces pieces(input);
      if (pieces.records.empty() || random() % 4 == 0) return scramble(std::move(input));
      std::string& piece = piece_to_change(pieces, random);
      piece = scramble(piece);
      return pieces.joined();
    } catch (const Error&) {
      return scramble(std::move(input));
    }
  }

 protected:
  virtual std::string& piece_to_change(Pieces& pieces, Random& random) = 0;

  static Host host_with_backend() {
    Host host(accy_host_options{.threads = 1, .memory_limit = 64 << 20});
    host.add_plugin(describe_plugin<load_backend>("fuzz", "1", "A backend that makes no code."));
    return host;
  }

  Host host_ = host_with_backend();
  Device device_{host_, "fuzz"};
};

class ProgramFileTarget : public ArchiveTarget {
 public:
  Inputs seeds() override {
    Inputs programs = programs_in("seeds/stablehlo.mlir");
    for (const std::string& program : programs_in("seeds/ir.mlir")) programs.push_back(program);
    std::string digits(2 * 4100, '0');  // enough for a blob
    digits[0] = '1';
    programs.push_back(
        concat("func.func @main() { %c = stablehlo.constant dense<\"0x", digits, "\"> : tensor<4100xi8> return }"));
    Inputs files;
    for (const std::string& program : programs) {
      if (program.find("call @mine") != std::string::npos || program.find("plan.call") != std::string::npos)
        continue;  // it has no handler
      const Publication publication(host_.read(program), {"fuzz"});
      publication.load(device_);
      files.push_back(publication.save());
    }
    return files;
  }

  /// The plan is decoded and its code refused. Then the source is decoded, verified and compiled.
  void read(std::string_view input) override { open_executable(device_, sealed(input)); }

 private:
  std::string& piece_to_change(Pieces& pieces, Random& random) override {
    if (random() % 8 == 0) return pieces.header;
    return (random() % 4 == 0 ? any_of(pieces.records, random) : pieces.records.front()).bytes;
  }
};

class CacheTarget : public ArchiveTarget {
 public:
  explicit CacheTarget(const fs::path& scratch) : folder_(scratch / "entries") {
    fs::remove_all(folder_);
    const Executable cold(device_, host_.read(program_), options_);
    for (const fs::path& file : fs::directory_iterator(folder_))
      if (file.extension() == ".accy-entry") entry_ = file;
    whole_ = read_file(entry_);
    options_.allowance.steps = 1;  // what the entry does not cover ends at the first pass
  }

  /// The entry, and each start of it: compiling goes on from the last record.
  Inputs seeds() override {
    Inputs entries;
    for (Pieces pieces(whole_); !pieces.records.empty(); pieces.records.pop_back()) entries.push_back(pieces.joined());
    return entries;
  }

  void read(std::string_view input) override {
    write_file(entry_, sealed(input));
    const Executable warm(device_, module_, options_);
  }

 private:
  std::string& piece_to_change(Pieces& pieces, Random& random) override {
    return (random() % 4 == 0 ? any_of(pieces.records, random) : pieces.records.back()).bytes;
  }

  std::string program_ = programs_in("seeds/stablehlo.mlir").back();
  OwnedModule module_ = host_.read(program_);
  fs::path folder_;
  fs::path entry_;
  std::string whole_;
  accy_cache_options cache_{sizeof cache_, c_string(folder_.native())};
  CompileOptions options_{.target = "kernels", .cache = &cache_};
};

}  // namespace

std::unique_ptr<Target> program_file_target() { return std::make_unique<ProgramFileTarget>(); }
std::unique_ptr<Target> cache_target(const fs::path& scratch) { return std::make_unique<CacheTarget>(scratch); }

}  // namespace accy::fuzz
