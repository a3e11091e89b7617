// Checks and keeps the embedder's grants.
#include "grants.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace accy::hostcall::server {
namespace {

Held make_grant(Grant::Kind kind, accy_access access) {
  if (access == 0 || access > ACCY_READ_WRITE)
    throw Error(ACCY_ERROR_INVALID_ARGUMENT, "a grant's access must be ACCY_READ, ACCY_WRITE or ACCY_READ_WRITE");
  return std::make_shared<Grant>(kind, access);
}

[[noreturn]] void refuse(int error, std::string_view what) {
  throw Error(error == ENOENT ? ACCY_ERROR_NOT_FOUND : ACCY_ERROR_INVALID_ARGUMENT,
              concat("cannot grant ", what, ": ", std::generic_category().message(error)));
}

}  // namespace

Descriptor::~Descriptor() {
  if (*this) ::close(number_);
}

Grant::~Grant() {
  descriptor = Descriptor();
  if (is_gone) *is_gone = true;
}

int64_t Grants::add_file(int descriptor, accy_access access) {
  const std::string what = concat("the file descriptor ", descriptor);
  Held file = make_grant(Grant::Kind::File, access);
  // Closing any descriptor of a file, as the server will, ends all of the process's record locks on it.
  if (struct flock lock{.l_type = F_WRLCK};
      ::fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK && lock.l_pid == ::getpid())
    throw Error(
        ACCY_ERROR_INVALID_ARGUMENT,
        concat("cannot grant ", what, ": the process would lose its lock on the file; use F_OFD_SETLK or flock"));
  file->descriptor = Descriptor(::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  struct stat status{};
  if (!file->descriptor || ::fstat(file->descriptor.number(), &status) != 0) refuse(errno, what);

  const int mode = ::fcntl(descriptor, F_GETFL) & O_ACCMODE;
  if ((file->allows(ACCY_READ) && mode == O_WRONLY) || (file->allows(ACCY_WRITE) && mode == O_RDONLY))
    throw Error(ACCY_ERROR_INVALID_ARGUMENT,
                concat("cannot grant ", what, ": it is not open for ", mode == O_RDONLY ? "writing" : "reading"));
  file->is_stream = !S_ISREG(status.st_mode) && !S_ISBLK(status.st_mode);
  return add(std::move(file));
}

int64_t Grants::add_folder(std::string_view path, accy_access access) {
  const std::string what = concat("the folder '", path, "'");
  if (path.find('\0') != std::string_view::npos) refuse(EINVAL, "a folder whose path holds a NUL");
  const std::string terminated(path);
  Held folder = make_grant(Grant::Kind::Folder, access);
  folder->descriptor = Descriptor(::open(terminated.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  if (!folder->descriptor) refuse(errno, what);
  return add(std::move(folder));
}

int64_t Grants::add_memory(void* memory, uint64_t bytes, accy_access access) {
  if ((!memory && bytes != 0) || bytes > INT64_MAX) refuse(EFAULT, "the memory");
  Held grant = make_grant(Grant::Kind::Memory, access);
  grant->memory = {static_cast<char*>(memory), bytes};
  return add(std::move(grant));
}

int64_t Grants::add_handler(std::string_view name, std::function<int64_t(const accy_hostcall_request&)> run) {
  Held handler = make_grant(Grant::Kind::Handler, ACCY_READ_WRITE);
  handler->name = name;
  handler->run = std::move(run);
  return add(std::move(handler));
}

int64_t Grants::add(Held grant) {
  const std::scoped_lock lock(mutex_);
  grants_.emplace(++last_handle_, std::move(grant));
  return last_handle_;
}

Held Grants::find(Grant::Kind kind, int64_t handle) const {
  const std::shared_lock lock(mutex_);
  const auto found = grants_.find(handle);
  return found != grants_.end() && found->second->kind == kind ? found->second : nullptr;
}

Held Grants::remove(Grant::Kind kind, int64_t handle) {
  const std::scoped_lock lock(mutex_);
  const auto found = grants_.find(handle);
  if (found == grants_.end() || found->second->kind != kind) return nullptr;
  return std::move(grants_.extract(found).mapped());
}

}  // namespace accy::hostcall::server
