// The benchmark's kernel, and what it is granted.
#include <unistd.h>

#include "runs.hpp"

namespace accy::syscall_bench {
namespace {

using namespace kernel;
using hostcall::Calls;

/// A result that no call gives.
constexpr int64_t no_result = INT64_MIN;

/// `targets` has the file, folder or handler, or for close, each call's file.
Long make_call(const Settings& s, Calls& calls, const In<int64_t>& targets, const Long& buffer, const Long& number) {
  const int64_t bytes = memory_per_call(s);
  const Long target = s.call == Call::Close ? targets[number] : targets[0];
  const hostcall::Memory memory{buffer, number * bytes, bytes};
  switch (s.call) {
    case Call::Open: return calls.open(target, {buffer, 0, std::ssize(Workload::file_name)}, ACCY_OPEN_READ, s.mode);
    case Call::Close: return calls.close(target, s.mode);
    case Call::Read: return calls.read(target, memory, s.mode);
    case Call::Write: return calls.write(target, memory, s.mode);
    case Call::Pread: return calls.pread(target, memory, number * bytes, s.mode);
    case Call::Pwrite: return calls.pwrite(target, memory, number * bytes, s.mode);
    case Call::Lseek: return calls.lseek(target, number, SEEK_SET, s.mode);
    case Call::Size: return calls.size(target, s.mode);
    case Call::Getrusage: return calls.getrusage(memory, s.mode);
    case Call::Handler: return calls.handler(target, {number}, {0, 0, 0}, s.mode);
    default: return calls.nop(s.mode);
  }
}

std::vector<int64_t> grant_targets(const Settings& s, const hostcall::Server& server, const Workload& workload) {
  if (s.call == Call::Open) return {server.grant_folder(workload.folder(), ACCY_READ)};
  if (s.call == Call::Handler)
    return {server.add_handler("bench", [](const auto& request) { return Workload::handled(request.numbers[0]); })};
  std::vector<int64_t> files(s.call == Call::Close ? s.calls() : 1);
  for (int64_t& file : files) file = server.grant_file(workload.descriptor(), s.writes() ? ACCY_WRITE : ACCY_READ);
  return files;
}

Buffer upload(const Device& device, Ints numbers) {
  return Buffer::upload(device, make_array(DType::I64, {std::ssize(numbers)}, numbers.data()));
}

}  // namespace

Executable compile_kernel(const Settings& s, const Host& host, const Device& device) {
  const OwnedModule module(host.raw());
  define(module, "bench", {s.group_size},
         [&](Kernel& k, const hostcall::Mailbox& mailbox, const hostcall::Locks& locks, const In<int64_t>& targets,
             const Long& buffer, const Long& rounds, const Out<int64_t>& results) {
           Calls calls(k, mailbox, locks);
           const Long caller = s.mode.scope == CallScope::WorkItem    ? k.global_index<int64_t>()
                               : s.mode.scope == CallScope::WorkGroup ? k.block_index<int64_t>()
                                                                      : k.constant<int64_t>(0);
           const Bool reports = (k.thread_index() == 0) | (s.mode.scope == CallScope::WorkItem);
           k.for_range(0, rounds, [&](const Long& round) {
             const Long number = round * s.callers() + caller;
             if (s.waits_before) calls.wait();
             const Long result = make_call(s, calls, targets, buffer, number);
             if (!s.mode.posted)
               k.when(reports & (result != hostcall::elsewhere), [&] { results[number].atomic_store(result); });
           });
         });
  return {device, module, {s.backend, s.target}};
}

double run_kernel(const Settings& s, const Host& host, const Device& device, const Executable& executable,
                  const Workload& workload) {
  hostcall::Server server(host, device,
                          {.flags = ACCY_HOSTCALL_ALLOW_GETRUSAGE,
                           .open_files = static_cast<uint32_t>(s.calls()),
                           .kernel_calls = static_cast<uint32_t>(s.mode.scope == CallScope::Kernel ? s.serial : 0)});
  const Buffer targets = upload(device, grant_targets(s, server, workload));
  const int64_t buffer = server.grant_buffer(workload.buffer(), ACCY_READ_WRITE);
  std::vector<int64_t> results(s.calls(), no_result);
  const Buffer device_results = upload(device, results);
  const Routine routine(executable, "bench");

  const double seconds = seconds_of([&] {
    routine.launch(routine.covering(s.parallel),
                   {server.mailbox(), server.locks(), reads(targets), buffer, s.serial, updates(device_results)});
    if (s.mode.posted && s.waits_after) server.drain();
  });

  server.drain();
  // Waiting for a posted call is a call too.
  const auto answered = static_cast<int64_t>(server.counts().calls);
  const bool may_wait =
      s.waits_before || s.mode.order == hostcall::CallOrder::Strong || s.mode.scope == CallScope::Kernel;
  if (answered < s.calls() || answered > s.calls() * (s.mode.posted && may_wait ? 2 : 1))
    throw std::runtime_error(concat("verification failed: the server answered ", answered, " calls, not ", s.calls()));
  device_results.download(results.data());
  workload.verify(results);
  return seconds;
}

}  // namespace accy::syscall_bench
