// The commands run, opt, compile, graph, cache and plugins.
#include "commands.hpp"

#include <algorithm>

#include "inputs.hpp"
#include "npy.hpp"
#include "report.hpp"
#include "summary.hpp"

namespace accy::cli {
namespace {

OwnedModule read_program(const Host& host, const Request& request) {
  InputFile file(request.program);
  return host.read(file.read_all().bytes(), file.name());
}

accy_cache_options cache_options(const Request& request) {
  return {sizeof(accy_cache_options), c_string(request.cache_dir)};
}

/// The result points to `cache`.
CompileOptions compile_options(const Request& request, const accy_cache_options& cache) {
  CompileOptions options = request.compile;
  if (request.uses_cache) options.cache = &cache;
  return options;
}

void save_results(const std::string& folder, const std::vector<Buffer>& results) {
  create_folder(folder);
  OutputFiles files;
  for (size_t i = 0; i < results.size(); ++i) {
    with_elements(results[i], [&](std::string_view elements) {
      const std::string path = concat(folder, folder.ends_with('/') ? "" : "/", i, ".npy");
      files.add(path, {npy_header(type_of(results[i].array())), elements});
    });
  }
  files.commit();
}

void print_results(const std::vector<Buffer>& results) {
  for (size_t i = 0; i < results.size(); ++i) {
    with_elements(results[i], [&](std::string_view elements) {
      print(concat("result ", i, ": ", summarize(type_of(results[i].array()), elements)));
    });
  }
}

void write_text(const std::string& path, std::string_view text) {
  if (path == "-") {
    print(text);
    return;
  }
  OutputFiles files;
  files.add(path, {text});
  files.commit();
}

void print_log_line(void* /*context*/, accy_log_level level, accy_string message) {
  const char* kind = level <= ACCY_LOG_WARNING ? "warning" : level == ACCY_LOG_INFO ? "info" : "debug";
  print_aside(concat("accy-host: ", kind, ": ", message, '\n'));
}

std::string describe(const accy_plugin_info& plugin, List<const accy_plugin_info*> all) {
  if (plugin.refusal.size > 0)
    return concat(plugin.name, ": not loaded: ", plugin.refusal, "\n  file: ", plugin.path, '\n');
  std::string text = concat(plugin.name, plugin.version.size > 0 ? " " : "", plugin.version, ": ", plugin.summary);
  text += concat("\n  file: ", plugin.path, '\n');
  for (const accy_string part : std::span(plugin.provides, plugin.provide_count)) text += concat("  ", part, '\n');
  for (const accy_string name : std::span(plugin.dependencies, plugin.dependency_count)) {
    const auto meets = [&](const accy_plugin_info* other) {
      return view(other->name) == view(name) && !other->refusal.size;
    };
    if (std::ranges::none_of(all, meets)) text += concat("  needs the plugin '", name, "', which is not loaded\n");
  }
  return text;
}

}  // namespace

Host open_host(const Request& request) {
  std::vector<accy_string> settings;
  for (const std::string& setting : request.plugin_options) settings.push_back(c_string(setting));
  accy_host_options options{
      .threads = request.threads, .plugin_options = settings.data(), .plugin_option_count = settings.size()};
  if (!request.default_plugins) options.flags |= ACCY_HOST_NO_DEFAULT_PLUGINS;
  if (request.trace) options.flags |= ACCY_HOST_TRACE;
  if (request.log_level) options.log = {print_log_line, nullptr, request.log_level};
  Host host(options);
  for (const std::string& folder : request.plugin_dirs) host.load_plugin_dir(folder);
  for (const std::string& file : request.plugins) host.load_plugin(file);
  return host;
}

void write_trace(const Host& host, const Request& request) {
  if (request.trace) write_text(*request.trace, host.trace());
}

Executable make_executable(const Host& host, const Device& device, const Request& request, Contents contents,
                           std::string_view name) {
  const accy_cache_options cache = cache_options(request);
  const CompileOptions options = compile_options(request, cache);
  if (contents.bytes().starts_with(ACCY_FILE_MAGIC))
    return open_executable(device, contents.bytes(), name, options).executable;
  // The text, which is twice as large as its constants, is gone before they are placed on the device.
  const OwnedModule module = host.read(Contents(std::move(contents)).bytes(), name);
  return {device, module, options};
}

void run_command(const Host& host, const Request& request) {
  const Device device(host, request.compile.backend);
  InputFile program(request.program);
  const Executable executable = make_executable(host, device, request, program.read_all(), program.name());
  const std::vector<Buffer> results = executable.run(load_inputs(request, device, executable.signature()));
  if (request.output_dir) {
    save_results(*request.output_dir, results);
  } else {
    print_results(results);
  }
}

void opt_command(const Host& host, const Request& request) {
  const OwnedModule module = read_program(host, request);
  run_passes(module, request.passes, request.compile);
  write_text(request.output.value_or("-"), module.text());
}

void compile_command(const Host& host, const Request& request) {
  const OwnedModule module = read_program(host, request);
  if (request.stage) {
    write_text(request.output.value_or("-"), emit(module, request.stage, request.compile));
    return;
  }
  const accy_cache_options cache = cache_options(request);
  const Publication publication(module, compile_options(request, cache));
  if (request.output) write_text(*request.output, publication.save());
  if (request.report) print(report_of(publication));
}

void graph_command(const Host& host, const Request& request) {
  const Device device(host, request.compile.backend);
  InputFile program(request.program);
  const Executable executable = make_executable(host, device, request, program.read_all(), program.name());
  write_text(request.output.value_or("-"), executable.draw());
}

void cache_command(const Request& request) {
  connect(accy_get_core());
  const accy_cache_options cache = cache_options(request);
  if (request.clears_cache) {
    check(accy_cache_clear(&cache));
    return;
  }
  std::string folder;
  accy_cache_stats stats{sizeof stats};
  check(accy_cache_get_folder(&cache, sink_into(folder)));
  check(accy_cache_get_stats(&cache, &stats));
  print(concat("folder   ", folder, "\nentries  ", stats.entries, "\nbytes    ", stats.bytes, "\nlimit    ",
               stats.most_bytes, '\n'));
}

void plugins_command(const Host& host, const Request& /*request*/) {
  const OwnedModule first_use(host.raw());  // at which a host refuses the options of a plugin that it lacks
  const std::vector<const accy_plugin_info*> all = host.plugins();
  for (const accy_plugin_info* plugin : all) print(describe(*plugin, all));
}

}  // namespace accy::cli
