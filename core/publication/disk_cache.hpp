// A private folder of archives, each named by a digest. Whoever finds one must still confirm its inputs.
#pragma once

#include "publication/archive.hpp"
#include "support/file.hpp"

namespace accy::core {

class DiskCache {
 public:
  struct Entry {
    Digest key;
    std::vector<Record> records;
  };

  /// Does not make the folder: that waits for the first entry.
  explicit DiskCache(const accy_cache_options& options);

  // Compiling does without what these cannot do.
  /// Empty if there is no sound entry.
  std::vector<Record> find(const Digest& key) const;
  void store(List<Entry> entries);

  /// Why nothing is kept; empty if the folder serves.
  const std::string& refusal() const { return refusal_; }

  // These throw if the folder cannot be used.
  const std::string& folder() const;
  accy_cache_stats stats() const;
  void clear() const;

 private:
  void open_folder();
  bool make_room(uint64_t bytes) const;
  void write(const Digest& key, const PackedArchive& archive) const;

  std::string path_;
  uint64_t most_bytes_;
  File folder_;          // all names are looked up in this, so that nobody can swap it after its check
  std::string refusal_;  // empty also if the folder does not exist
};

}  // namespace accy::core
