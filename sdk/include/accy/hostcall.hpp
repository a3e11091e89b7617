// C++ over hostcall.h: the calls that a kernel makes, and the server that answers them (docs/host-calls.md).
#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "hostcall.h"
#include "kernel.hpp"
#include "launch.hpp"

namespace accy::hostcall {

// ---- In a kernel ----

#define ACCY_ROW(Name, text, arguments, traits, summary) Name,
enum class Call { ACCY_HOSTCALL_OPS(ACCY_ROW) };
#undef ACCY_ROW

/// Who makes a call: each thread that reaches it, each block, or the kernel as a whole.
enum class CallScope { WorkItem, WorkGroup, Kernel };
enum class CallOrder { Strong, Relaxed };

inline constexpr std::string_view scope_names[] = {"work_item", "work_group", "kernel"};
inline constexpr std::string_view order_names[] = {"strong", "relaxed"};
inline constexpr int64_t elsewhere = ACCY_HOSTCALL_ELSEWHERE;

struct Mode {
  CallScope scope = CallScope::WorkItem;
  /// The default is strong at work-group scope, and otherwise relaxed.
  std::optional<CallOrder> order = {};
  /// The thread goes on at once, with the result 0. Server::drain reports a failure.
  bool posted = false;
};

/// The parameters of a kernel that makes calls.
using Mailbox = kernel::Out<uint64_t>;
using Locks = kernel::Out<int64_t>;

/// Any integer of the kernel's or of C++.
using Integer = kernel::Index;

/// Bytes of a granted buffer.
struct Memory {
  Integer buffer, offset, bytes;
};

/// A thread's calls, which take effect in its own order. A kernel makes one of these, at its start. Each function
/// returns what its namesake in POSIX would, or a negated errno.
class Calls {
  using Long = kernel::Long;
  using Where = std::source_location;

 public:
  Calls(const kernel::Kernel& k, const Mailbox& mailbox, const Locks& locks)
      : k_(k),
        mailbox_(mailbox.buffer),
        locks_(locks.buffer),
        ticket_(k.variable<int64_t>(0)),
        kernel_calls_(k.variable<int64_t>(0)) {}
  Calls(const Calls&) = delete;

  Long nop(Mode mode = {}, Where where = Where::current()) { return call(Call::Nop, {}, mode, where); }
  /// The path has no closing NUL. `flags` are ACCY_OPEN_READ and its like.
  Long open(const Integer& folder, const Memory& path, const Integer& flags, Mode mode = {}) {
    return call(Call::Open, {folder, path.buffer, path.offset, path.bytes, flags}, mode, folder.where);
  }
  Long close(const Integer& file, Mode mode = {}) { return call(Call::Close, {file}, mode, file.where); }
  Long read(const Integer& file, const Memory& to, Mode mode = {}) {
    return call(Call::Read, {file, to.buffer, to.offset, to.bytes}, mode, file.where);
  }
  Long write(const Integer& file, const Memory& from, Mode mode = {}) {
    return call(Call::Write, {file, from.buffer, from.offset, from.bytes}, mode, file.where);
  }
  Long pread(const Integer& file, const Memory& to, const Integer& position, Mode mode = {}) {
    return call(Call::Pread, {file, to.buffer, to.offset, to.bytes, position}, mode, file.where);
  }
  Long pwrite(const Integer& file, const Memory& from, const Integer& position, Mode mode = {}) {
    return call(Call::Pwrite, {file, from.buffer, from.offset, from.bytes, position}, mode, file.where);
  }
  Long lseek(const Integer& file, const Integer& offset, const Integer& whence, Mode mode = {}) {
    return call(Call::Lseek, {file, offset, whence}, mode, file.where);
  }
  Long size(const Integer& file, Mode mode = {}) { return call(Call::Size, {file}, mode, file.where); }
  Long getrusage(const Memory& to, Mode mode = {}) {
    return call(Call::Getrusage, {to.buffer, to.offset, to.bytes}, mode, to.buffer.where);
  }
  /// With up to four numbers.
  Long handler(const Integer& handle, List<Integer> numbers, const Memory& memory = {0, 0, 0}, Mode mode = {}) {
    std::vector<Integer> arguments{handle, memory.buffer, memory.offset, memory.bytes};
    for (size_t i = 0; i < std::max<size_t>(numbers.size(), 4); ++i)
      arguments.push_back(i < numbers.size() ? numbers[i] : Integer(0));
    return call(Call::Handler, arguments, mode, handle.where);
  }

  /// Waits for the calls that this thread has posted. It may then change their memory.
  void wait(Where where = Where::current()) {
    k_.when(ticket_ != 0, [&] { nop({}, where); }, where);
    ticket_ = 0;
  }

  /// Any row of ACCY_HOSTCALL_OPS.
  Long call(Call which, List<Integer> arguments, Mode mode = {}, Where where = Where::current()) {
#define ACCY_ROW(Name, text, arguments, traits, summary) text,
    constexpr std::string_view names[] = {ACCY_HOSTCALL_OPS(ACCY_ROW)};
#undef ACCY_ROW
    kernel::Site& site = k_.site;
    Builder& at = site.at;
    std::vector<Value> operands{mailbox_, locks_, ticket_.get().value, kernel_calls_.get().value};
    for (const Integer& argument : arguments) operands.push_back(at.convert(argument.in(site), DType::I64));
    const CallOrder order =
        mode.order.value_or(mode.scope == CallScope::WorkGroup ? CallOrder::Strong : CallOrder::Relaxed);

    at.location = {where.line(), where.column()};
    const Op op = at.create(
        names[static_cast<int>(which)], operands, {at.scalar(DType::I64), at.scalar(DType::I64)},
        {named("scope", at.string(scope_names[static_cast<int>(mode.scope)])),
         named("ordering", at.string(order_names[static_cast<int>(order)])), named("posted", at.boolean(mode.posted))});
    if (site.file != where.file_name()) op.set("source", at.string(where.file_name()));
    // Until a call is posted the ticket stays a constant, so that most kernels have no code that waits for one.
    has_posted_ |= mode.posted;
    if (has_posted_) ticket_ = Long(site, op.result(1));
    if (mode.scope == CallScope::Kernel) kernel_calls_ += 1;
    return {site, op.result(0)};
  }

 private:
  const kernel::Kernel& k_;
  Value mailbox_, locks_;
  kernel::Var<int64_t> ticket_, kernel_calls_;
  bool has_posted_ = false;
};

// ---- On the host ----

/// What it throws gives the kernel -EIO, and is reported by Server::drain.
using Handler = std::function<int64_t(const accy_hostcall_request&)>;

/// Answers the calls of kernels on one device. The functions are those of accy_hostcall_api, and each grant returns
/// the handle to pass to a kernel.
class Server {
 public:
  Server(const Host& host, const Device& device, accy_hostcall_options options = {})
      : api_(host.service<accy_hostcall_api>(ACCY_HOSTCALL_SERVICE)) {
    options.size = sizeof options;
    // Such a device's threads give their cores to the server's while they wait.
    if (options.threads == 0 && device.info().host_memory) options.threads = api.host->thread_count(host.raw());
    uint64_t mailbox_count = 0;
    uint64_t lock_count = 0;
    check(api_.measure(&options, &mailbox_count, &lock_count));
    mailbox_ = Buffer::zeros(device, DType::U64, {static_cast<int64_t>(mailbox_count)}, ACCY_BUFFER_PINNED);
    locks_ = Buffer::zeros(device, DType::I64, {static_cast<int64_t>(lock_count)});
    check(api_.create(host.raw(), &options, mailbox_.host_data(), &raw_));
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() { api_.destroy(raw_); }

  /// For a launch, and so it also wakes the server.
  Argument mailbox() const {
    api_.wake(raw_);
    return updates(mailbox_);
  }
  Argument locks() const { return updates(locks_); }

  int64_t grant_file(int descriptor, accy_access access) const { return grant(api_.grant_file, descriptor, access); }
  int64_t grant_folder(std::string_view path, accy_access access) const {
    return grant(api_.grant_folder, c_string(path), access);
  }
  /// The server keeps the buffer alive. A kernel that reads what the host writes there takes it as an Out.
  int64_t grant_buffer(const Buffer& buffer, accy_access access) {
    if (!is_row_major(buffer.array()) || (!buffer.host_data() && buffer.bytes() != 0))
      throw Error(ACCY_ERROR_INVALID_ARGUMENT, "a buffer for host calls must be row-major and ACCY_BUFFER_PINNED");
    const int64_t handle = grant(api_.grant_memory, buffer.host_data(), buffer.bytes(), access);
    const std::scoped_lock lock(mutex_);
    buffers_.emplace(handle, buffer.share());
    return handle;
  }
  int64_t add_handler(std::string_view name, Handler run) const {
    auto kept = std::make_unique<Handler>(std::move(run));
    const accy_hostcall_handler handler{sizeof handler, c_string(name),
                                        [](void* f, const accy_hostcall_request* request, int64_t* result) {
                                          return guard([&] { *result = (*static_cast<Handler*>(f))(*request); });
                                        },
                                        [](void* f) { delete static_cast<Handler*>(f); }, kept.get()};
    const int64_t handle = grant(api_.add_handler, &handler);
    [[maybe_unused]] const Handler* now_the_servers = kept.release();
    return handle;
  }
  void revoke(int64_t handle) {
    check(api_.revoke(raw_, handle));
    const std::scoped_lock lock(mutex_);
    buffers_.erase(handle);
  }

  void drain() const { check(api_.drain(raw_)); }
  void stop() const { api_.stop(raw_); }
  accy_hostcall_counts counts() const {
    accy_hostcall_counts counts{sizeof counts};
    api_.count(raw_, &counts);
    return counts;
  }

 private:
  static bool is_row_major(const accy_array& array) {
    int64_t stride = 1;
    for (size_t d = array.strides ? array.rank : 0; d-- > 0; stride *= array.shape[d])
      if (array.shape[d] > 1 && array.strides[d] != stride) return false;
    return true;
  }

  template <class Function, class... Arguments>
  int64_t grant(Function function, Arguments... arguments) const {
    int64_t handle = 0;
    check(function(raw_, arguments..., &handle));
    return handle;
  }

  const accy_hostcall_api& api_;
  Buffer mailbox_, locks_;
  std::mutex mutex_;
  std::unordered_map<int64_t, Buffer> buffers_;
  accy_hostcall_server* raw_ = nullptr;
};

}  // namespace accy::hostcall
