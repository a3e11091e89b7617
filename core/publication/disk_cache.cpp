// Entries are checksummed and renamed into place, so readers take no lock. Writers share a tally of the bytes.
#include "publication/disk_cache.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <random>

namespace accy::core {
namespace {

constexpr uint64_t default_most_bytes = uint64_t{1} << 30;
constexpr std::string_view entry_suffix = ".accy-entry";
constexpr const char* tally_name = "accy-tally";
// O_NONBLOCK keeps a pipe of an entry's name from stalling the compilation.
constexpr int open_flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

std::string default_folder() {
  for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", "/accy"), std::pair("HOME", "/.cache/accy")})
    if (const char* value = secure_getenv(variable); value && value[0] == '/') return concat(value, below);
  return {};
}

std::string entry_name(const Digest& key) { return concat(hex_of(key.view()), entry_suffix); }

/// Why the file may hold what somebody else has written. Null if it may not.
const char* exposure_of(const struct stat& status) {
  if (status.st_uid != geteuid()) return "it belongs to another user";
  return status.st_mode & (S_IWGRP | S_IWOTH) ? "other users can write to it" : nullptr;
}

void make_private_folders(const std::filesystem::path& path) {
  std::filesystem::path made;
  for (const auto& part : path) mkdir((made /= part).c_str(), S_IRWXU);
}

struct Listed {
  std::string name;
  uint64_t bytes;
  std::pair<time_t, long> last_use;
};

/// Whether a name is an entry's, or that of its temporary file.
bool is_ours(std::string_view name) {
  constexpr size_t digits = 2 * Digest::size;
  if (name.find_first_not_of("0123456789abcdef") != digits || !name.substr(digits).starts_with(entry_suffix))
    return false;
  return name.find_first_not_of(".-0123456789", digits + entry_suffix.size()) == std::string_view::npos;
}

/// Entries, and the temporary files of writers that are at work or were killed. The folder may hold other things.
std::vector<Listed> list_entries(const File& folder) {
  std::vector<Listed> entries;
  const int descriptor = openat(folder.descriptor(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(descriptor < 0 ? nullptr : fdopendir(descriptor), closedir);
  while (const dirent* item = listing ? readdir(listing.get()) : nullptr) {
    const std::string_view name = item->d_name;
    struct stat status{};
    if (is_ours(name) && fstatat(folder.descriptor(), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISREG(status.st_mode))
      entries.push_back(
          {item->d_name, static_cast<uint64_t>(status.st_size), {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
  }
  return entries;
}

/// Removes the entries that have been unused longest, until at most `most_bytes` are left. Returns what is left.
uint64_t evict(const File& folder, uint64_t most_bytes) {
  std::vector<Listed> entries = list_entries(folder);
  std::ranges::sort(entries, {}, &Listed::last_use);
  uint64_t total = 0;
  for (const Listed& entry : entries) total += entry.bytes;
  for (const Listed& entry : entries)
    if (total > most_bytes && unlinkat(folder.descriptor(), entry.name.c_str(), 0) == 0) total -= entry.bytes;
  return total;
}

/// The lock ends with its file or its process. A holder that has been stopped is not waited for.
File lock_tally(const File& folder) {
  constexpr int most_tries = 2000;
  constexpr useconds_t pause = 500;
  File tally(openat(folder.descriptor(), tally_name, O_RDWR | O_CREAT | open_flags, S_IRUSR | S_IWUSR));
  for (int tries = 0; tally && tries < most_tries; ++tries) {
    if (flock(tally.descriptor(), LOCK_EX | LOCK_NB) == 0) return tally;
    if (errno != EWOULDBLOCK) break;
    usleep(pause);
  }
  return File();
}

}  // namespace

DiskCache::DiskCache(const accy_cache_options& options)
    : path_(options.folder.size ? std::string(view(options.folder)) : default_folder()),
      most_bytes_(options.most_bytes ? options.most_bytes : default_most_bytes) {
  open_folder();
}

void DiskCache::open_folder() {
  if (path_.empty()) {
    refusal_ = "there is no cache folder, as neither XDG_CACHE_HOME nor HOME is an absolute path";
    return;
  }
  const auto refuse = [&](std::string_view cause) { refusal_ = concat("the cache ", path_, " is not used: ", cause); };
  File folder(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder && errno == ENOENT) return;
  struct stat status{};
  if (!folder || fstat(folder.descriptor(), &status) != 0) return refuse(last_system_error());
  if (const char* exposure = exposure_of(status)) return refuse(exposure);
  folder_ = std::move(folder);
}

std::vector<Record> DiskCache::find(const Digest& key) const {
  if (!folder_) return {};
  const File file(openat(folder_.descriptor(), entry_name(key).c_str(), O_RDONLY | open_flags));
  struct stat status{};
  if (!file || fstat(file.descriptor(), &status) != 0 || !S_ISREG(status.st_mode) || exposure_of(status)) return {};
  try {
    std::vector<Record> records = unpack(file.read_all().value_or("")).records;
    futimens(file.descriptor(), nullptr);  // so that it is evicted last
    return records;
  } catch (const Error&) {
    return {};
  }
}

void DiskCache::store(List<Entry> entries) {
  if (!folder_ && refusal_.empty()) {
    make_private_folders(path_);
    open_folder();
    if (!folder_ && refusal_.empty()) refusal_ = concat("the cache ", path_, " is not used: it cannot be made");
  }
  if (!folder_) return;

  // No one program may push out most of the others. And a write past the process's limit would end it with SIGXFSZ.
  rlimit file_limit{};
  getrlimit(RLIMIT_FSIZE, &file_limit);
  std::vector<std::pair<Digest, PackedArchive>> packed;
  uint64_t bytes = 0;
  for (const Entry& entry : entries) {
    PackedArchive archive({{}, entry.records});
    if (bytes + archive.size() > most_bytes_ / 2 || archive.size() > file_limit.rlim_cur) continue;
    bytes += archive.size();
    packed.emplace_back(entry.key, std::move(archive));
  }
  if (packed.empty()) return;
  if (!make_room(bytes)) {
    refusal_ = concat("the cache ", path_, " cannot be written");
    return;
  }
  for (const auto& [key, archive] : packed) write(key, archive);
}

// The tally spares most writers a listing of the folder. It is raised before the writing, so a kill leaves it too high,
// which the next listing mends.
bool DiskCache::make_room(uint64_t bytes) const {
  const File tally = lock_tally(folder_);
  if (!tally) return false;
  uint64_t total = 0;
  if (pread(tally.descriptor(), &total, sizeof total, 0) != sizeof total || total > most_bytes_ - bytes)
    total = evict(folder_, most_bytes_ / 4 * 3 - std::min(bytes, most_bytes_ / 4 * 3));
  total += bytes;
  return total <= most_bytes_ && pwrite(tally.descriptor(), &total, sizeof total, 0) == sizeof total;
}

void DiskCache::write(const Digest& key, const PackedArchive& archive) const {
  const int folder = folder_.descriptor();
  const std::string name = entry_name(key);
  const std::string temporary = concat(name, '.', getpid(), '-', std::random_device()());
  const std::vector<std::string_view> parts = archive.parts();
  // A file without a name leaves nothing behind if the process is killed. Some file systems have none.
  File file(openat(folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR));
  const std::string own_path = concat("/proc/self/fd/", file.descriptor());
  const bool is_unnamed = access(own_path.c_str(), F_OK) == 0;
  if (!is_unnamed)
    file = File(openat(folder, temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | open_flags, S_IRUSR | S_IWUSR));
  if (!file) return;
  const bool is_whole =
      std::ranges::all_of(parts, [&](auto part) { return file.write_all(part); }) &&
      (!is_unnamed || linkat(AT_FDCWD, own_path.c_str(), folder, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0);
  if (!is_whole || renameat(folder, temporary.c_str(), folder, name.c_str()) != 0)
    unlinkat(folder, temporary.c_str(), 0);
}

const std::string& DiskCache::folder() const {
  if (!refusal_.empty()) fail(ACCY_ERROR_UNAVAILABLE, refusal_);
  return path_;
}

accy_cache_stats DiskCache::stats() const {
  folder();
  accy_cache_stats stats{.size = sizeof stats, .most_bytes = most_bytes_};
  for (const Listed& entry : list_entries(folder_)) {
    stats.entries += entry.name.ends_with(entry_suffix);
    stats.bytes += entry.bytes;
  }
  return stats;
}

// The tally stays, since too high a one is harmless.
void DiskCache::clear() const {
  const std::string& path = folder();
  for (const Listed& entry : list_entries(folder_))
    if (unlinkat(folder_.descriptor(), entry.name.c_str(), 0) != 0 && errno != ENOENT)
      fail(ACCY_ERROR_UNAVAILABLE, "cannot clear the cache ", path, ": ", last_system_error());
}

}  // namespace accy::core
