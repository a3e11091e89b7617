// The memory in which a block keeps its larger buffers.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <memory>
#include <vector>

namespace accy::cpu {

/// Each core keeps one piece, which so stays in its cache, whichever thread runs there.
class Scratch {
 public:
  /// Twice what the passes plan with, for the padding between buffers. Pages that no kernel touches cost nothing.
  static constexpr size_t bytes = 512 << 10;

  struct alignas(64) Piece {
    char data[bytes];
  };
  struct GiveBack {
    void operator()(Piece* piece) const { delete home->exchange(piece, std::memory_order_acq_rel); }
    std::atomic<Piece*>* home;
  };

  ~Scratch() {
    for (const Home& home : homes_) delete home.piece.load();
  }

  std::unique_ptr<Piece, GiveBack> borrow() {
    std::atomic<Piece*>& home = homes_[static_cast<size_t>(sched_getcpu()) % homes_.size()].piece;
    Piece* const piece = home.exchange(nullptr, std::memory_order_acquire);
    return {piece ? piece : new Piece, {&home}};
  }

 private:
  struct alignas(64) Home {
    std::atomic<Piece*> piece = nullptr;
  };

  std::vector<Home> homes_ = std::vector<Home>(sysconf(_SC_NPROCESSORS_CONF));
};

}  // namespace accy::cpu
