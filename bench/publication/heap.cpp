// The replaced allocation functions. The standard library's array forms call these.
#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace {

std::atomic<bool> is_measuring = false;
std::atomic<int64_t> live = 0;
std::atomic<int64_t> peak = 0;

void* counted(void* block) {
  if (!is_measuring) return block;
  const int64_t now = live += static_cast<int64_t>(malloc_usable_size(block));
  for (int64_t seen = peak; now > seen && !peak.compare_exchange_weak(seen, now);) {
  }
  return block;
}

void* required(void* block) { return block ? block : throw std::bad_alloc(); }

void release(void* block) {
  if (is_measuring) live -= static_cast<int64_t>(malloc_usable_size(block));
  std::free(block);
}

}  // namespace

void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return counted(std::malloc(std::max<size_t>(bytes, 1)));
}
void* operator new(size_t bytes, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
  return counted(memalign(static_cast<size_t>(alignment), std::max<size_t>(bytes, 1)));
}
void* operator new(size_t bytes) { return required(operator new(bytes, std::nothrow)); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return required(operator new(bytes, alignment, std::nothrow));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, size_t /*bytes*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept { release(block); }

uint64_t accy::bench::peak_heap(Callback<void()> work) {
  live = 0;
  peak = 0;
  is_measuring = true;
  work();
  is_measuring = false;
  return peak;
}
