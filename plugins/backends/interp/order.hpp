// Which accesses of a launch happen before which: by program order, barriers, and releases that are acquired.
#pragma once

#include <cstdint>
#include <vector>

namespace accy::interp {

/// A point of synchronisation. They are numbered as they happen, from 1.
using Point = uint32_t;

/// Who makes an access, and when. Blocks run one after another.
struct Access {
  explicit operator bool() const { return time != 0; }

  Point time = 0;  // the next point; 0 if there was no access
  uint32_t block = 0;
  uint32_t thread = 0;
  uint32_t instruction = 0;
};

/// What the attributes `order` and `scope` say.
struct Ordering {
  bool acquires = false;
  bool releases = false;
  bool within_block = false;
  bool with_host = false;
};

/// Clocks for all threads would be quadratic to keep, so this keeps the graph of points, and searches it only for two
/// accesses that conflict.
class Order {
 public:
  explicit Order(uint32_t threads) : threads_(threads) {}

  void begin_block(uint32_t block);
  Access access(uint32_t thread, uint32_t instruction) const {
    return {static_cast<Point>(points_.size()), block_, thread, instruction};
  }

  void barrier();
  void fence(uint32_t thread, Ordering ordering);
  /// The two halves of an atomic operation. `released` is what its element hands to those who read it.
  void read(uint32_t thread, Ordering ordering, Point released);
  void write(uint32_t thread, Ordering ordering, Point& released);

  /// By program order or a barrier. `now` is of the current block.
  bool plainly_precedes(Access earlier, Access now) const {
    return earlier.block == now.block && (earlier.thread == now.thread || earlier.time <= barrier_);
  }
  bool precedes(Access earlier, Access now) const {
    return plainly_precedes(earlier, now) || reaches(threads_[now.thread].latest, earlier);
  }

 private:
  static constexpr uint32_t all_threads = UINT32_MAX;
  static constexpr uint32_t no_thread = UINT32_MAX - 1;

  /// It follows two other points, and the accesses so far of a thread.
  struct Node {
    Point first = 0;
    Point second = 0;
    uint32_t block = 0;
    uint32_t thread = no_thread;
  };
  /// A read that finds what the last one did adds no point, however long a thread spins.
  struct Poll {
    Point released = 0;
    Point host = 0;
    bool acquires = false;
    bool operator==(const Poll&) const = default;
  };
  struct Thread {
    Poll last_poll;
    Point latest = 0;    // since the last barrier
    Point fenced = 0;    // its last releasing fence, which its relaxed writes hand on
    Point observed = 0;  // what its relaxed reads found, for its next acquiring fence
  };

  Point add(const Node& node);
  Point join(Point a, Point b);
  Point release(uint32_t thread);
  bool reaches(Point from, Access earlier) const;

  std::vector<Node> points_{Node{}};
  std::vector<Thread> threads_;
  uint32_t block_ = 0;
  Point barrier_ = 0;  // the current block's last
  Point host_ = 0;     // all that was released to the host, which may hand it on through any element
};

}  // namespace accy::interp
