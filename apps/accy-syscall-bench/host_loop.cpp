// --run-on-cpu: the kernel's system calls, made directly by the threads that would run it on the cpu backend.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <accy/plugin.hpp>

#include "runs.hpp"

namespace accy::syscall_bench {
namespace {

/// `target` is the call's file, or for open, its folder.
int64_t system_call(const Settings& s, int target, char* buffer, int64_t number) {
  const int64_t bytes = memory_per_call(s);
  char* const memory = buffer + number * bytes;
  struct stat status{};
  switch (s.call) {
    case Call::Open: return ::openat(target, Workload::file_name.data(), O_RDONLY | O_CLOEXEC);
    case Call::Close: return ::close(target);
    case Call::Read: return ::read(target, memory, bytes);
    case Call::Write: return ::write(target, memory, bytes);
    case Call::Pread: return ::pread(target, memory, bytes, number * bytes);
    case Call::Pwrite: return ::pwrite(target, memory, bytes, number * bytes);
    case Call::Lseek: return ::lseek(target, number, SEEK_SET);
    case Call::Size: return ::fstat(target, &status) == 0 ? status.st_size : -1;
    default: return ::getrusage(RUSAGE_SELF, reinterpret_cast<rusage*>(memory));
  }
}

}  // namespace

double run_host_loop(const Settings& s, const Host& host, const Workload& workload) {
  std::vector<int> targets(s.call == Call::Close ? s.calls() : 1, workload.descriptor());
  if (s.call == Call::Open) targets[0] = checked(::open(workload.folder().c_str(), O_PATH | O_CLOEXEC), "open");
  if (s.call == Call::Close)
    for (int& target : targets) target = checked(::dup(target), "dup");
  std::vector<int64_t> results(s.calls(), -1);
  char* const buffer = workload.memory().data();

  const double seconds = seconds_of([&] {
    parallel_for(host.raw(), s.callers(), [&](uint64_t begin, uint64_t end) {
      for (uint64_t caller = begin; caller < end; ++caller)
        for (auto number = static_cast<int64_t>(caller); number < s.calls(); number += s.callers())
          results[number] = system_call(s, targets[s.call == Call::Close ? number : 0], buffer, number);
    });
  });

  workload.verify(results);
  if (s.call == Call::Open) {
    ::close(targets[0]);
    for (const int64_t file : results) ::close(static_cast<int>(file));
  }
  return seconds;
}

}  // namespace accy::syscall_bench
