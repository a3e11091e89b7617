// Keeps the last writer of each byte, and the readers since.
#include "runtime/access_history.hpp"

#include <bit>

namespace accy::core {

AccessHistory::Writers::iterator AccessHistory::first_writer_past(uint64_t address) {
  const auto after = writers_.upper_bound(address);
  return after != writers_.begin() && std::prev(after)->second.end > address ? std::prev(after) : after;
}

void AccessHistory::add_readers(Range range, List<uint32_t> tasks) {
  if (range.begin >= range.end) return;
  std::vector<uint32_t>& readers = readers_[static_cast<int>(std::bit_width(range.end - range.begin))][range];
  readers.insert(readers.end(), tasks.begin(), tasks.end());
}

void AccessHistory::read(uint32_t task, Range range, std::vector<uint32_t>& earlier) {
  if (range.begin == range.end) return;
  for (auto writer = first_writer_past(range.begin); writer != writers_.end() && writer->first < range.end; ++writer)
    earlier.push_back(writer->second.task);
  add_readers(range, {task});
}

void AccessHistory::write(uint32_t task, Range range, std::vector<uint32_t>& earlier) {
  if (range.begin == range.end) return;
  for (auto writer = first_writer_past(range.begin); writer != writers_.end() && writer->first < range.end;) {
    const auto [begin, written] = *writer;
    earlier.push_back(written.task);
    writer = writers_.erase(writer);
    if (begin < range.begin) writers_.emplace(begin, Written{range.begin, written.task});
    if (written.end > range.end) writers_.emplace(range.end, written);
  }
  writers_.emplace(range.begin, Written{range.end, task});

  std::vector<Readers::node_type> overwritten;
  for (auto& [width, readers] : readers_) {
    const uint64_t longest = UINT64_MAX >> (64 - width);
    auto reader = readers.lower_bound({range.begin - std::min(range.begin, longest), 0});
    while (reader != readers.end() && reader->first.begin < range.end) {
      const auto current = reader++;
      if (current->first.overlaps(range)) overwritten.push_back(readers.extract(current));
    }
  }
  for (const Readers::node_type& reader : overwritten) {
    earlier.insert(earlier.end(), reader.mapped().begin(), reader.mapped().end());
    add_readers({reader.key().begin, range.begin}, reader.mapped());
    add_readers({range.end, reader.key().end}, reader.mapped());
  }
}

}  // namespace accy::core
