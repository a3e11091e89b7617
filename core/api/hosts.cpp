// The exported functions for errors, hosts and plugins.
#include "ir/core_dialect.hpp"
#include "registry/host.hpp"
#include "registry/loader.hpp"
#include "support/abi.hpp"

using namespace accy;
using namespace accy::core;

accy_host::accy_host(const accy_host_options& options)
    : allocator(options.allocator),
      memory_limit(options.memory_limit),
      log(options.log),
      trace((options.flags & ACCY_HOST_TRACE) != 0),
      threads(options.threads),
      registry(
          this, core_dialect(),
          parse_settings(required_list(options.plugin_options, options.plugin_option_count, "the list of options"))) {
  if ((allocator.allocate == nullptr) != (allocator.deallocate == nullptr))
    fail(ACCY_ERROR_INVALID_ARGUMENT, "an allocator needs both its functions");
}

accy_string accy_version(void) { return ACCY_STRING(ACCY_VERSION); }

const accy_error_info* accy_error_get_info(const accy_error* error) { return error ? &error->info : nullptr; }
void accy_error_destroy(accy_error* error) { destroy_error(error); }

accy_error* accy_host_create(const accy_host_options* given, accy_host** host) {
  return shield([&] {
    required(host, "the place for the host");
    const accy_host_options options = widen_options(given);
    Ref<accy_host> made(new accy_host(options));
    const bool wants_defaults = !(options.flags & ACCY_HOST_NO_DEFAULT_PLUGINS);
    load_default_plugins(made->registry, wants_defaults);
    if (wants_defaults) load_plugin_path(made->registry);
    *host = made.detach();
  });
}

void accy_host_release(accy_host* host) { release(host); }

accy_error* accy_host_load_plugin(accy_host* host, accy_string path) {
  return shield([&] { load_plugin(required(host, "the host").registry, view(path)); });
}

accy_error* accy_host_load_plugin_dir(accy_host* host, accy_string path) {
  return shield([&] { load_plugin_folder(required(host, "the host").registry, view(path)); });
}

accy_error* accy_host_add_plugin(accy_host* host, const accy_plugin* plugin) {
  return shield([&] { add_linked_plugin(required(host, "the host").registry, plugin); });
}

const accy_plugin_info* accy_host_get_plugin(const accy_host* host, size_t index) {
  return host ? host->registry.listed(index) : nullptr;
}

accy_error* accy_host_find_service(accy_host* host, accy_string name, uint32_t size, const void** table) {
  return shield([&] {
    required(table, "the place for the table");
    *table = required(host, "the host").registry.service(view(name), size).table;
  });
}

accy_error* accy_host_write_trace(accy_host* host, accy_sink sink) {
  return shield([&] {
    required(sink.write, "the sink's function");
    required(host, "the host").trace.write(sink);
  });
}
