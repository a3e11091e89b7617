// A sorted temporary file, keys to look up in it, and the host's own answers.
#pragma once

#include <algorithm>
#include <cstdio>
#include <random>

#include "lookup.hpp"

namespace lookup {

struct Sample {
  Sample(int64_t record_count, int64_t key_count) {
    std::mt19937_64 random(1);
    std::vector<Record> records(record_count);
    int64_t last_key = 0;
    for (Record& record : records) {
      last_key += 1 + static_cast<int64_t>(random() % 3);
      record = {last_key, static_cast<int64_t>(random() >> 1)};
    }
    if (!file || std::fwrite(records.data(), sizeof(Record), records.size(), file.get()) != records.size() ||
        std::fflush(file.get()) != 0)
      throw std::runtime_error("cannot write a temporary file");

    for (int64_t i = 0; i < key_count; ++i) {
      keys.push_back(static_cast<int64_t>(random() % (last_key + 2)));
      const auto found = std::ranges::lower_bound(records, keys.back(), {}, &Record::key);
      values.push_back(found != records.end() && found->key == keys.back() ? found->value : absent);
    }
  }

  int descriptor() const { return fileno(file.get()); }
  Buffer upload_keys(const Device& device) const {
    return Buffer::upload(device, make_array(DType::I64, {std::ssize(keys)}, keys.data()));
  }
  /// Throws unless these are the host's answers.
  void check_values(const Buffer& found) const {
    std::vector<int64_t> got(values.size());
    found.download(got.data());
    for (size_t i = 0; i < got.size(); ++i)
      if (got[i] != values[i])
        throw std::runtime_error(concat("the key ", keys[i], " gave ", got[i], ", not ", values[i]));
  }

  std::unique_ptr<FILE, int (*)(FILE*)> file{std::tmpfile(), std::fclose};
  std::vector<int64_t> keys, values;
};

}  // namespace lookup
