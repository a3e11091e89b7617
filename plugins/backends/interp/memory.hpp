// The buffers of one launch, which check each access against their bounds and against the accesses before it.
#pragma once

#include <accy/ir.hpp>
#include <memory>
#include <optional>
#include <unordered_map>

#include "order.hpp"

namespace accy::interp {

/// What is wrong with an access. Whoever catches it knows where it happened.
struct Fault : std::runtime_error {
  explicit Fault(const std::string& cause, Access earlier = {}) : std::runtime_error(cause), earlier(earlier) {}

  Access earlier;  // the other side of a race
};

class Memory {
 public:
  /// A kernel's argument. `bytes` is UINT64_MAX where only its type can tell.
  Memory(Value argument, Order& order, void* data, uint64_t bytes, bool is_written);
  /// The result of a kernel.alloc.
  Memory(Op alloc, Order& order);

  void begin_block();

  uint64_t load(int64_t index, Access now);
  /// The verifier has seen to it that this is among the kernel's `writes`.
  void store(int64_t index, uint64_t bits, Access now, bool streaming);
  /// Atomically, also for the host's threads, stores what `change` makes of the element, if anything. Returns the
  /// element as it was. `reads` is false if that is of no interest.
  uint64_t update(int64_t index, Access now, Ordering ordering, bool reads,
                  Callback<std::optional<uint64_t>(uint64_t)> change);

  /// Fails if this is written and shares a byte with the other, as far as their sizes are known.
  void check_apart(const Memory& other) const;
  std::string name() const;

 private:
  /// Two accesses that do not race with each other. Without atomics, one of them races with whatever any such does.
  using Witnesses = std::array<Access, 2>;

  struct History {
    Access writer;
    Witnesses readers;
    bool is_initialised = false;
    bool streamed = false;
  };
  struct AtomicHistory {
    Witnesses readers;
    Witnesses writers;
    bool within_block = false;  // some access had only that scope
    Point released = 0;
  };
  static constexpr int page_bits = 8;
  using Page = std::array<History, 1 << page_bits>;

  History& history_of(int64_t index);
  const AtomicHistory* find_atomic_history(int64_t index) const;
  void* address_of(int64_t index) const;
  void note(Witnesses& witnesses, Access now) const;
  void check_ordered(int64_t index, List<Access> earlier, std::string_view verb, Access now) const;
  void check_readable(int64_t index, const History& past) const;
  bool is_shared() const { return static_cast<bool>(buffer_.op()); }

  Value buffer_;
  Order& order_;
  DType dtype_;
  int64_t size_;  // or ACCY_DYNAMIC
  std::vector<uint64_t> storage_;
  char* data_;
  bool is_written_;
  std::unordered_map<int64_t, std::unique_ptr<Page>> pages_;
  int64_t latest_number_ = 0;
  Page* latest_page_ = nullptr;
  std::unordered_map<int64_t, AtomicHistory> atomics_;
};

}  // namespace accy::interp
