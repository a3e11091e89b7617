// The exported functions for publications, records, the disk cache and .accy files.
#include "publication/disk_cache.hpp"
#include "publication/program_file.hpp"
#include "publication/publisher.hpp"
#include "publication/working_copy.hpp"
#include "support/abi.hpp"
#include "support/deep_stack.hpp"

using namespace accy;
using namespace accy::core;

namespace {

accy_sink required_sink(accy_sink sink) {
  required(sink.write, "the sink's function");
  return sink;
}

}  // namespace

accy_error* accy_publish(accy_module* module, const accy_compile_options* compiling,
                         const accy_publish_options* publishing, accy_publication** publication) {
  return shield_on_deep_stack(
      [&] {
        required(publication, "the place for the publication");
        const std::unique_ptr<accy_module> copy = working_copy(required(module, "the module"));
        *publication = publish(copy ? *copy : *module, {widen_options(compiling), widen_options(publishing)}).release();
      },
      source_of(module));
}

accy_error* accy_republish(const accy_publication* earlier, const accy_compile_options* compiling,
                           const accy_publish_options* publishing, accy_publication** publication) {
  return shield_on_deep_stack([&] {
    required(publication, "the place for the publication");
    const Request request{widen_options(compiling), widen_options(publishing)};
    *publication = republish(required(earlier, "the earlier publication"), request).release();
  });
}

void accy_publication_release(accy_publication* publication) { delete publication; }

accy_error* accy_executable_load(accy_device* device, const accy_publication* publication,
                                 accy_executable** executable) {
  return shield_on_deep_stack([&] {
    required(executable, "the place for the executable");
    *executable = load(required(device, "the device"), required(publication, "the publication")).detach();
  });
}

const accy_stage_report* accy_publication_get_stage(const accy_publication* publication, accy_stage stage) {
  return publication && stage <= ACCY_STAGE_TARGET && publication->records[stage] ? &publication->reports[stage]
                                                                                  : nullptr;
}

const accy_receipt* accy_publication_get_receipt(const accy_publication* publication, size_t index) {
  return publication && index < publication->receipts.size() ? &publication->receipts[index] : nullptr;
}

const accy_record_info* accy_record_get_info(const accy_record* record) { return record ? &record->info() : nullptr; }

uint32_t accy_record_equal(const accy_record* a, const accy_record* b) { return a && b && *a == *b; }

accy_error* accy_record_copy(const accy_record* record, void* to, size_t bytes) {
  return shield([&] {
    const std::string_view from = required(record, "the record").bytes();
    if (bytes != from.size())
      fail(ACCY_ERROR_INVALID_ARGUMENT, "the record has ", from.size(), " bytes, but there is room for ", bytes);
    std::memcpy(&required(static_cast<char*>(to), "the place for the record"), from.data(), bytes);
  });
}

accy_error* accy_cache_get_folder(const accy_cache_options* options, accy_sink folder) {
  return shield([&] {
    const DiskCache cache(widen_options(options));
    required_sink(folder).write(folder.context, cache.folder().data(), cache.folder().size());
  });
}

accy_error* accy_cache_get_stats(const accy_cache_options* options, accy_cache_stats* stats) {
  return shield([&] {
    widen(stats, "the place for the figures");
    accy_cache_stats found = DiskCache(widen_options(options)).stats();
    found.size = stats->size;
    std::memcpy(stats, &found, std::min<size_t>(stats->size, sizeof found));
  });
}

accy_error* accy_cache_clear(const accy_cache_options* options) {
  return shield([&] { DiskCache(widen_options(options)).clear(); });
}

accy_error* accy_publication_save(const accy_publication* publication, accy_sink sink) {
  return shield_on_deep_stack([&] { save_program(required(publication, "the publication"), required_sink(sink)); });
}

accy_error* accy_executable_open(accy_device* device, accy_source file, const accy_compile_options* options,
                                 uint32_t* recompiled, accy_executable** executable) {
  return shield_on_deep_stack([&] {
    required(executable, "the place for the executable");
    required_list(file.text.data, file.text.size, "the file's bytes");
    OpenedProgram opened = open_program(required(device, "the device"), file, widen_options(options));
    if (recompiled) *recompiled = opened.is_recompiled;
    *executable = opened.executable.detach();
  });
}

accy_error* accy_executable_open_path(accy_device* device, accy_string path, const accy_compile_options* options,
                                      uint32_t* recompiled, accy_executable** executable) {
  std::string bytes;
  accy_error* error = shield([&] { bytes = read_program_file(std::string(view(path))); });
  return error ? error : accy_executable_open(device, {c_string(bytes), path}, options, recompiled, executable);
}
