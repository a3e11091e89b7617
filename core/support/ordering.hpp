// Tells ThreadSanitizer of the order that TBB gives to tasks, which it cannot see in a library built without it.
#pragma once

/// For a task's lambda, which must read its captures before it can note anything.
#define ACCY_ONLY_FORWARDS __attribute__((no_sanitize("thread")))

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define ACCY_THREAD_SANITIZER
#endif
#endif

#if defined(ACCY_THREAD_SANITIZER) || defined(__SANITIZE_THREAD__)
#include <sanitizer/tsan_interface.h>

namespace accy::core {

/// What this thread has done so far comes before what any thread does after a later `note_after` of the same token.
inline void note_before(const void* token) { __tsan_release(const_cast<void*>(token)); }
inline void note_after(const void* token) { __tsan_acquire(const_cast<void*>(token)); }

}  // namespace accy::core
#else
namespace accy::core {

inline void note_before(const void* /*token*/) {}
inline void note_after(const void* /*token*/) {}

}  // namespace accy::core
#endif
