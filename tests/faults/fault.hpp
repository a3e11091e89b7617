// A fault that strikes at a chosen one of the places where it could, and a sweep of it over all of them.
#pragma once

#include <atomic>

#include "support/harness.hpp"

namespace accy::test {

class Fault {
 public:
  /// Called at each place, from any thread.
  bool strikes() {
    if (!is_armed_) return false;
    const int64_t left = places_left_--;
    return left == 0 || (left < 0 && lasts);
  }

  /// Repeats `action` with the fault at each of its places in turn, until it is past the last. What comes of it must
  /// be an error that `is_expected`, or else pass `verify`.
  void sweep(std::string_view name, Callback<void()> action, Callback<void()> verify = [] {});

  bool lasts = false;    // so that it also strikes at all later places
  int64_t sparsity = 0;  // if not 0, the steps grow by one for every so many places
  bool (*is_expected)(const Error&) = [](const Error& error) { return error.code == ACCY_ERROR_OUT_OF_MEMORY; };
  int errors = 0;

 private:
  std::atomic<bool> is_armed_ = false;
  std::atomic<int64_t> places_left_ = 0;
};

inline void Fault::sweep(std::string_view name, Callback<void()> action, Callback<void()> verify) {
  for (int64_t place = 0;; place += 1 + (sparsity ? place / sparsity : 0)) {
    INFO("while " << name << ", at place " << place);
    std::exception_ptr failure;
    places_left_ = place;
    is_armed_ = true;
    try {
      action();
    } catch (...) {
      failure = std::current_exception();
    }
    is_armed_ = false;
    const bool has_struck = places_left_ < 0;
    try {
      if (failure) std::rethrow_exception(failure);
      verify();
    } catch (const Error& error) {
      if (!failure || !has_struck || !is_expected(error)) FAIL(error.what() << " (code " << error.code << ")");
      ++errors;
    } catch (const std::bad_alloc&) {  // in the C++ wrappers, on this side of the boundary
      REQUIRE(has_struck);
    }
    if (!has_struck) return;
  }
}

}  // namespace accy::test
