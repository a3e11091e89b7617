// Makes the process's host, and changes it only while no other thread is inside accy.
#include "host.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <thread>

#include "errors.hpp"

namespace accy::python {
namespace {

// The GIL guards these. The last host is never released, since daemon threads may use it while the process exits.
const Host* current_host = nullptr;
size_t threads_inside = 0;
bool is_closed = false;

void take_gil(PyThreadState* thread) noexcept {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    wait_for_exit();
  }
}

void nap() {
  PyThreadState* const thread = PyEval_SaveThread();
  std::this_thread::sleep_for(std::chrono::microseconds(200));
  take_gil(thread);
}

/// Keeps other threads out of accy, and waits for those that are inside.
void close_door() {
  while (is_closed) nap();
  is_closed = true;
  while (threads_inside > 0) {
    if (PyErr_CheckSignals() != 0) {
      is_closed = false;
      throw nb::python_error();
    }
    nap();
  }
}

void open_door() { is_closed = false; }

/// Only a thread that has the GIL can go in, so the door need not stay closed while this one has it.
void wait_until_alone() {
  close_door();
  open_door();
}

void configure(uint32_t threads, uint64_t memory_limit, const std::vector<std::string>& plugins,
               const std::vector<std::string>& plugin_options) {
  std::vector<accy_string> options;
  options.reserve(plugin_options.size());
  for (const std::string& option : plugin_options) options.push_back(c_string(option));
  auto made = std::make_unique<Host>(accy_host_options{.threads = threads,
                                                       .plugin_options = options.data(),
                                                       .plugin_option_count = options.size(),
                                                       .memory_limit = memory_limit});
  for (const std::string& path : plugins) made->load_plugin(path);
  wait_until_alone();
  delete std::exchange(current_host, made.release());
}

void load_plugin(const std::string& path) {
  wait_until_alone();
  host().load_plugin(path);
}

nb::list list_plugins() {
  nb::list rows;
  for (const accy_plugin_info* plugin : host().plugins()) {
    nb::list provides;
    for (size_t i = 0; i < plugin->provide_count; ++i) provides.append(view(plugin->provides[i]));
    const nb::bytes path(plugin->path.data, plugin->path.size);
    rows.append(nb::make_tuple(view(plugin->name), view(plugin->version), view(plugin->summary), path, provides,
                               nb::bytes(plugin->refusal.data, plugin->refusal.size)));
  }
  return rows;
}

}  // namespace

const Host& host() { return *current_host; }

Device open_device(std::string_view backend) {
  const Unlocked unlocked;
  return {host(), backend};
}

Unlocked::Unlocked() {
  while (is_closed) nap();
  ++threads_inside;
  thread_ = PyEval_SaveThread();
}

Unlocked::~Unlocked() {
  take_gil(thread_);
  --threads_inside;
}

void bind_host(nb::module_& module) {
  current_host = new Host();  // now, since loading the plugins takes many times as long as a compilation from the cache
  const auto path = [](const nb::bytes& bytes) { return std::string(bytes.c_str(), bytes.size()); };
  module.def("configure", [path](uint32_t threads, uint64_t memory_limit, const std::vector<nb::bytes>& plugins,
                                 const std::vector<std::string>& options) {
    std::vector<std::string> paths;
    paths.reserve(plugins.size());
    for (const nb::bytes& plugin : plugins) paths.push_back(path(plugin));
    configure(threads, memory_limit, paths, options);
  });
  module.def("load_plugin", [path](const nb::bytes& plugin) { load_plugin(path(plugin)); });
  module.def("plugins", list_plugins);
  // A thread that a fork leaves behind must hold none of accy's locks.
  const nb::object opening = nb::cpp_function(open_door);
  nb::module_::import_("os").attr("register_at_fork")(nb::arg("before") = nb::cpp_function(close_door),
                                                      nb::arg("after_in_parent") = opening,
                                                      nb::arg("after_in_child") = opening);
}

}  // namespace accy::python
