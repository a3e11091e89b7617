// Objects that are costly to make and serve one thread at a time, kept between uses.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace accy::core {

template <class T>
class Shelf {
  struct PutBack {
    void operator()(T* object) const noexcept {
      if constexpr (requires { object->rest(); }) object->rest();
      const std::lock_guard lock(shelf->mutex_);
      shelf->idle_.emplace_back(object);
    }
    Shelf* shelf;
  };

 public:
  /// It must not outlive the shelf. An object that has a `rest` is told by that when it comes back.
  using Loan = std::unique_ptr<T, PutBack>;

  /// The object that came back last, or a new one made of these arguments.
  template <class... Arguments>
  Loan borrow(Arguments&... arguments) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(++made_);  // so that putting back cannot fail
      lock.unlock();
      return Loan(new T(arguments...), {this});
    }
    T* object = idle_.back().release();
    idle_.pop_back();
    return Loan(object, {this});
  }

  /// Destroys the objects that are not on loan.
  void clear() noexcept {
    const std::lock_guard lock(mutex_);
    made_ -= idle_.size();
    idle_.clear();
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
  size_t made_ = 0;
};

}  // namespace accy::core
