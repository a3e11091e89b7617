// The file and the buffer of a benchmark: making them ready for a run, and verifying what it did.
#pragma once

#include <sys/resource.h>

#include "settings.hpp"

namespace accy::syscall_bench {

/// The bytes of the buffer that belong to one call. All opens share one path.
int64_t memory_per_call(const Settings& settings);

class Workload {
 public:
  static constexpr std::string_view file_name = "data";

  Workload(const Settings& settings, const Device& device);

  /// Takes away all that the last run did.
  void reset();
  /// Throws unless the results, the file and the buffer are what the calls should have made them.
  void verify(Ints results) const;

  /// What the benchmark's handler gives for a call's number.
  static int64_t handled(int64_t number) { return 3 * number + 1; }

  const std::string& folder() const { return scratch_.folder; }
  int descriptor() const { return scratch_.descriptor; }
  const Buffer& buffer() const { return buffer_; }
  std::span<char> memory() const { return {static_cast<char*>(buffer_.host_data()), buffer_.bytes()}; }

 private:
  /// A temporary folder with one file.
  struct Scratch {
    Scratch();
    Scratch(const Scratch&) = delete;
    ~Scratch();

    std::string folder;
    int descriptor;
  };

  void verify_results(Ints results) const;
  void verify_bytes(std::string_view got) const;
  std::string read_file() const;

  const Settings& settings_;
  const Scratch scratch_;
  const std::string pattern_;
  const Buffer buffer_;
};

/// Throws with errno's text if the result is negative.
int64_t checked(int64_t result, std::string_view what);

}  // namespace accy::syscall_bench
