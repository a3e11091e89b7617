// The commands of accy-host. Each throws if it fails.
#pragma once

#include "command_line.hpp"
#include "files.hpp"

namespace accy::cli {

void run_command(const Host& host, const Request& request);
void bench_command(const Host& host, const Request& request);
void test_command(const Host& host, const Request& request);
void opt_command(const Host& host, const Request& request);
void compile_command(const Host& host, const Request& request);
void graph_command(const Host& host, const Request& request);
void plugins_command(const Host& host, const Request& request);
void cache_command(const Request& request);
void check_plugin_command(const Request& request);

/// A host with the threads, options and plugins that the request asks for.
Host open_host(const Request& request);
void write_trace(const Host& host, const Request& request);

template <void (*Command)(const Host&, const Request&)>
void on_host(const Request& request) {
  const Host host = open_host(request);
  Command(host, request);
  write_trace(host, request);
}

/// Compiles a program's text, or loads a .accy file.
Executable make_executable(const Host& host, const Device& device, const Request& request, Contents contents,
                           std::string_view name);

}  // namespace accy::cli
