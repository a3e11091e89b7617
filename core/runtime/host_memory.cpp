// Small blocks come from the C library, and large ones are mapped onto huge pages.
#include "runtime/host_memory.hpp"

#include <accy/backend.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace accy::core {
namespace {

constexpr uint64_t huge_page_bytes = 2 << 20;
constexpr uint64_t fewest_mapped_bytes = huge_page_bytes / 4;

// With room for the stagger. A tail that would fill less than half a huge page is left on small ones.
uint64_t mapped_bytes(uint64_t bytes) {
  bytes += page_bytes;
  const bool has_short_tail = bytes > huge_page_bytes && bytes % huge_page_bytes < huge_page_bytes / 2;
  return round_up(bytes, has_short_tail ? sysconf(_SC_PAGESIZE) : huge_page_bytes);
}

uint64_t map_huge_pages(uint64_t bytes) {
  void* mapping = mmap(nullptr, bytes + huge_page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return 0;
  const uint64_t start = round_up(to_address(mapping), huge_page_bytes);
  const uint64_t lead = start - to_address(mapping);
  if (lead) munmap(mapping, lead);
  munmap(to_pointer(start + bytes), huge_page_bytes - lead);
  madvise(to_pointer(start), bytes, MADV_HUGEPAGE);
  return start;
}

}  // namespace

uint64_t stagger(uint64_t bytes, uint64_t sequence) {
  constexpr uint64_t lines_per_step = 25;  // of the 64 in a page: near the golden ratio, so neighbours lie far apart
  return bytes < fewest_staggered_bytes ? 0 : sequence * lines_per_step * ACCY_BUFFER_ALIGNMENT % page_bytes;
}

uint64_t place_after(uint64_t end, uint64_t bytes, uint64_t& sequence) {
  return bytes < fewest_staggered_bytes ? end : end + (stagger(bytes, sequence++) - end) % page_bytes;
}

uint64_t allocate_host_memory(uint64_t bytes, uint64_t sequence) {
  if (bytes < fewest_staggered_bytes)
    return to_address(std::aligned_alloc(ACCY_BUFFER_ALIGNMENT, round_up(bytes, ACCY_BUFFER_ALIGNMENT)));
  const uint64_t start = bytes < fewest_mapped_bytes
                             ? to_address(std::aligned_alloc(page_bytes, round_up(bytes, page_bytes) + page_bytes))
                             : map_huge_pages(mapped_bytes(bytes));
  return start ? start + stagger(bytes, sequence) : 0;
}

void free_host_memory(uint64_t address, uint64_t bytes) {
  if (bytes >= fewest_staggered_bytes) address -= address % page_bytes;
  if (bytes < fewest_mapped_bytes)
    std::free(to_pointer(address));
  else
    munmap(to_pointer(address), mapped_bytes(bytes));
}

}  // namespace accy::core
