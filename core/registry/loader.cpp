// Opens plugin files with Boost.DLL.
#include "registry/loader.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "registry/registrar.hpp"

namespace accy::core {
namespace {

namespace fs = std::filesystem;

constexpr const char* entry_symbol = "accy_plugin_entry";

fs::path absolute_path(std::string_view path) {
  if (path.empty()) fail(ACCY_ERROR_INVALID_ARGUMENT, "a plugin's path is empty");
  std::error_code ignored;  // opening the file will report it
  const fs::path absolute = fs::absolute(path);
  const fs::path resolved = fs::weakly_canonical(absolute, ignored);
  return resolved.empty() ? absolute : resolved;
}

// The dynamic linker maps a file that was cut short without complaint, and then dies of SIGBUS.
void check_library_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) fail(ACCY_ERROR_NOT_FOUND, "there is no such file");
  if (error) fail(ACCY_ERROR_PLUGIN_REFUSED, error.message());
  if (!fs::is_regular_file(status)) fail(ACCY_ERROR_PLUGIN_REFUSED, "it is not a file");

  std::ifstream file(path, std::ios::binary);
  if (!file) fail(ACCY_ERROR_PLUGIN_REFUSED, "it cannot be read");
  ElfW(Ehdr) header{};
  file.read(reinterpret_cast<char*>(&header), sizeof header);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) fail(ACCY_ERROR_PLUGIN_REFUSED, "it is not a shared library");
  const bool is_our_class = header.e_ehsize == sizeof header;
  if (is_our_class && header.e_shoff + uint64_t{header.e_shnum} * header.e_shentsize > fs::file_size(path))
    fail(ACCY_ERROR_PLUGIN_REFUSED, "the file is cut short");
}

const accy_plugin* open_descriptor(const fs::path& path) {
  using namespace boost::dll;
  check_library_file(path);
  // Never unmapped: a library's threads and exit handlers may outlive the host.
  const auto mode = load_mode::rtld_now | load_mode::rtld_local | static_cast<load_mode::type>(RTLD_NODELETE);
  std::error_code error;
  const shared_library library(path, mode, error);
  if (error) {
    const char* cause = dlerror();
    fail(ACCY_ERROR_PLUGIN_REFUSED, cause ? cause : error.message());
  }
  if (!library.has(entry_symbol))
    fail(ACCY_ERROR_PLUGIN_REFUSED, "it is no accy plugin, as it does not export ", entry_symbol);
  return library.get<const accy_plugin*()>(entry_symbol)();
}

[[noreturn]] void refuse(std::string_view who, const Error& reason) {
  Error error = reworded(reason, concat("cannot load ", who, ": ", reason.message));
  if (reason.code != ACCY_ERROR_NOT_FOUND && reason.code != ACCY_ERROR_OUT_OF_MEMORY)
    error.code = ACCY_ERROR_PLUGIN_REFUSED;
  throw Error(std::move(error));
}

/// A file that is to be loaded together with others.
struct Candidate {
  std::string name;  // by which it is known if it fails
  fs::path file;
  const accy_plugin* descriptor = nullptr;
  accy_plugin checked = {};
};

std::vector<Candidate> candidates_in(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder, error))
    if (file.extension() == boost::dll::shared_library::suffix()) files.push_back(file);
  if (error) fail(ACCY_ERROR_NOT_FOUND, "cannot read the plugin folder ", folder.native(), ": ", error.message());
  std::ranges::sort(files);
  std::vector<Candidate> candidates;
  for (const fs::path& file : files) candidates.push_back({file.stem(), absolute_path(file.native())});
  return candidates;
}

bool depends_on(const Candidate& user, const Candidate& other) {
  const List<accy_string> names(user.checked.dependencies, user.checked.dependency_count);
  return &user != &other && std::ranges::find(names, view(other.checked.name), view) != names.end();
}

/// Loads each after those that it depends on, so that it is unloaded before them, and otherwise in the given order.
void load_together(Registry& registry, std::vector<Candidate> candidates, bool are_default,
                   Callback<void(const Candidate&, const Error&)> on_refusal) {
  std::vector<const Candidate*> waiting;
  for (Candidate& candidate : candidates) {
    try {
      candidate.descriptor = open_descriptor(candidate.file);
      candidate.checked = checked_descriptor(candidate.descriptor);
      candidate.name = view(candidate.checked.name);
      waiting.push_back(&candidate);
    } catch (const Error& reason) {
      on_refusal(candidate, reason);
    }
  }
  while (!waiting.empty()) {
    auto next = std::ranges::find_if(waiting, [&](const Candidate* user) {
      return std::ranges::none_of(waiting, [&](const Candidate* other) { return depends_on(*user, *other); });
    });
    if (next == waiting.end()) next = waiting.begin();  // a cycle is harmless, as dependencies count only at use
    const Candidate& candidate = **next;
    waiting.erase(next);
    try {
      const fs::path file = absolute_path(candidate.file.native());
      if (!registry.has_loaded(file.native())) registry.add(candidate.descriptor, file, are_default);
    } catch (const Error& reason) {
      on_refusal(candidate, reason);
    }
  }
}

/// For those that the embedder has named.
void load_or_throw(Registry& registry, std::vector<Candidate> candidates) {
  load_together(registry, std::move(candidates), false, [](const Candidate& candidate, const Error& reason) {
    refuse(concat("the plugin ", candidate.file.native()), reason);
  });
}

/// For the others. To set one of a plugin's options is to ask for it, and the option may be the fault.
void load_or_note(Registry& registry, std::vector<Candidate> candidates, bool are_default) {
  load_together(registry, std::move(candidates), are_default, [&](const Candidate& candidate, const Error& reason) {
    if (reason.code == ACCY_ERROR_OUT_OF_MEMORY || (candidate.descriptor && registry.has_settings_for(candidate.name)))
      refuse(concat("the plugin ", candidate.file.native()), reason);
    registry.note_absent(candidate.name, candidate.file, reason.what(), true);
  });
}

}  // namespace

void load_plugin(Registry& registry, std::string_view path) {
  const fs::path file = absolute_path(path);
  if (!registry.has_loaded(file.native())) load_or_throw(registry, {{file.stem(), file}});
}

void load_plugin_folder(Registry& registry, std::string_view path) {
  load_or_throw(registry, candidates_in(absolute_path(path)));
}

void add_linked_plugin(Registry& registry, const accy_plugin* descriptor) {
  try {
    registry.add(descriptor);
  } catch (const Error& reason) {
    const bool has_name = descriptor && descriptor->abi.magic == ACCY_ABI_MAGIC &&
                          descriptor->abi.major == ACCY_ABI_MAJOR &&
                          descriptor->abi.size >= offsetof(accy_plugin, version);
    refuse(has_name ? concat("the plugin '", descriptor->name, "'") : "a linked plugin", reason);
  }
}

void load_default_plugins(Registry& registry, bool are_wanted) {
  const fs::path folder = absolute_path(boost::dll::this_line_location().native()).parent_path() / "accy";
  const fs::path manifest_path = folder / "defaults.txt";
  std::ifstream manifest(manifest_path);
  if (!manifest && are_wanted) registry.note_absent("defaults", manifest_path, "the list cannot be read", true);

  if (manifest) manifest.exceptions(std::ios::badbit);  // or a lack of memory would pass for the end of the list
  std::vector<Candidate> candidates;
  for (std::string name; manifest >> name;) {
    const fs::path file = folder / concat("libaccy-", name, ".so");
    if (are_wanted)
      candidates.push_back({name, file});
    else
      registry.note_absent(name, file, "the default plugins are turned off", false);
  }
  load_or_note(registry, std::move(candidates), true);
}

void load_plugin_path(Registry& registry) {
  const char* variable = secure_getenv("ACCY_PLUGIN_PATH");
  std::vector<Candidate> candidates;
  for (std::string_view rest = variable ? variable : ""; !rest.empty();) {
    const fs::path entry = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), entry.native().size() + 1));
    if (entry.empty()) continue;
    try {
      if (entry.is_relative()) fail(ACCY_ERROR_INVALID_ARGUMENT, "only absolute paths count in ACCY_PLUGIN_PATH");
      if (std::error_code ignored; fs::is_directory(entry, ignored))
        std::ranges::move(candidates_in(entry), std::back_inserter(candidates));
      else
        candidates.push_back({entry.stem(), entry});
    } catch (const Error& reason) {
      registry.note_absent(entry, entry, reason.message, true);
    }
  }
  load_or_note(registry, std::move(candidates), false);
}

}  // namespace accy::core
