// Writes .accy files, and decides whether a file's code may be run.
#include "publication/program_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "publication/archive.hpp"
#include "support/bytes.hpp"
#include "support/file.hpp"

namespace accy::core {
namespace {

struct UsedDialect {
  std::string_view name;
  uint64_t version;
  std::string_view plugin;
};

struct Header {
  static Header read(std::string_view bytes) {
    ByteReader reader(bytes);
    Header header{reader.string(), reader.string(), reader.string(), reader.string(),
                  static_cast<accy_precision>(reader.number())};
    header.dialects.resize(reader.count());
    for (UsedDialect& dialect : header.dialects) dialect = {reader.string(), reader.number(), reader.string()};
    return header;
  }

  std::string write() const {
    std::string bytes;
    for (const std::string_view text : {release, backend, target, builds}) put_string(bytes, text);
    put_number(bytes, precision);
    put_number(bytes, dialects.size());
    for (const UsedDialect& dialect : dialects) {
      put_string(bytes, dialect.name);
      put_number(bytes, dialect.version);
      put_string(bytes, dialect.plugin);
    }
    return bytes;
  }

  std::string_view release;
  std::string_view backend;
  std::string_view target;
  std::string_view builds;
  accy_precision precision;
  std::vector<UsedDialect> dialects = {};
};

/// The plan's meaning is the core's own affair, and the code's is the backend's. So only these builds may run them.
std::string builds_that_run(const Registry& registry, const Backend& backend) {
  return registry.core().build + backend.plugin->build;
}

std::vector<UsedDialect> dialects_of(accy_module& module) {
  std::map<std::string_view, const Dialect*> used;
  walk(Block(&module.body), [&](Op op) {
    const Dialect* dialect = module.host->registry.find_dialect(op.name().substr(0, op.name().find('.')));
    if (dialect) used.emplace(view(dialect->name), dialect);
  });
  std::vector<UsedDialect> dialects;
  for (const auto& [name, dialect] : used) dialects.push_back({name, dialect->version, dialect->plugin->name});
  return dialects;
}

void require_dialects(const Registry& registry, const Header& header) {
  for (const UsedDialect& used : header.dialects) {
    const Dialect* dialect = registry.find_dialect(used.name);
    if (!dialect)
      fail(ACCY_ERROR_NOT_FOUND, "the plugin '", used.plugin, "', which provides its dialect '", used.name,
           "', is not loaded");
    if (dialect->version < used.version)
      fail(ACCY_ERROR_UNSUPPORTED, "it needs version ", used.version, " of the dialect '", used.name, "', but ",
           used.plugin.empty() ? "the core" : concat("the plugin '", dialect->plugin->name, "'"), " has version ",
           dialect->version);
  }
}

/// Empty if nothing but loading the code can tell.
std::string misfit_of(const Header& header, const accy_device& device, const accy_compile_options& options) {
  if (header.backend != view(device.info.backend)) return concat("its code is for the backend '", header.backend, "'");
  if (header.builds != builds_that_run(device.host.registry, device.backend))
    return concat("its code is from another build, of accy ", header.release);
  if (options.target.size && header.target != view(options.target))
    return concat("its code is for the target '", header.target, "'");
  return {};
}

OpenedProgram open_archive(accy_device& device, const Archive& archive, accy_compile_options options) {
  if (archive.records.size() != 2) fail_as_malformed();
  const Header header = Header::read(archive.header);
  std::string misfit = misfit_of(header, device, options);
  try {
    if (misfit.empty()) return {load(device, *archive.records[1]), false};
  } catch (const Error& refusal) {
    misfit = refusal.message;
  }

  device.host.log.write(ACCY_LOG_INFO, "compiling a file's program again, since ", misfit);
  try {
    require_dialects(device.host.registry, header);
    const accy_record& source = *archive.records[0];
    options.precision = header.precision;
    return {compile(device, *decode(device.host, source.image(), source.blobs()), options), true};
  } catch (const Error& error) {
    throw reworded(error, concat(misfit, ", and it cannot be recompiled: ", error.message));
  }
}

}  // namespace

void save_program(const accy_publication& publication, accy_sink sink) {
  const Record& source = publication.source();
  const Record& target = publication.target();
  if (publication.given_stage > ACCY_STAGE_TENSOR)
    fail(ACCY_ERROR_UNSUPPORTED,
         "a program that was given at the schedule or kernel stage cannot be saved, as it suits one target alone");
  const std::string builds = builds_that_run(publication.host->registry, *publication.backend);
  const Header header{
      view(accy_version()),    view(publication.backend->name),
      publication.target_name, builds,
      publication.precision,   dialects_of(*decode(*publication.host, source->image(), source->blobs()))};
  const PackedArchive archive({header.write(), {source, target}});
  for (const std::string_view part : archive.parts()) sink.write(sink.context, part.data(), part.size());
}

std::string read_program_file(const std::string& path) {
  const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string start(std::string_view(ACCY_FILE_MAGIC).size(), '\0');
  if (file && pread(file.descriptor(), start.data(), start.size(), 0) >= 0 && start != ACCY_FILE_MAGIC) return start;
  std::optional<std::string> whole = file ? file.read_all() : std::nullopt;
  if (!whole) fail(ACCY_ERROR_NOT_FOUND, "cannot read ", path, ": ", last_system_error());
  return std::move(*whole);
}

OpenedProgram open_program(accy_device& device, accy_source file, accy_compile_options options) {
  device.host.registry.check_settings();
  try {
    return open_archive(device, unpack(view(file.text)), options);
  } catch (const Error& error) {
    throw reworded(error, concat("cannot open ", file.name.size ? view(file.name) : "the file", ": ", error.message));
  }
}

}  // namespace accy::core
