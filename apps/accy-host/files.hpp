// Reading and writing files, with errors that name them.
#pragma once

#include <accy/base.hpp>
#include <cstdio>
#include <memory>
#include <optional>

namespace accy::cli {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// The bytes of a whole file. They are mapped, so that they grow without being copied.
class Contents {
 public:
  Contents() = default;
  Contents(Contents&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(other.size_), capacity_(other.capacity_) {}
  ~Contents();

  std::string_view bytes() const { return {data_, size_}; }

 private:
  friend class InputFile;
  bool reserve(size_t capacity);

  char* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

/// A file or a pipe, read from start to end. The path "-" is standard input.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  const std::string& name() const { return name_; }
  /// Reads fewer bytes only at the end.
  size_t read(void* to, size_t bytes);
  /// Refuses more than a program may have.
  Contents read_all();
  /// Unknown for a pipe.
  std::optional<uint64_t> bytes_left() const;
  /// Throws an error that starts with the file's name.
  [[noreturn]] void fail(std::string_view cause, accy_error_code code = ACCY_ERROR_INVALID_ARGUMENT) const;

 private:
  std::string name_;
  File file_;
};

/// Files that all appear, whole, or not at all. They are written under temporary names, and a
/// failure or an interruption leaves the earlier files as they were. Use one at a time.
class OutputFiles {
 public:
  OutputFiles();
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  /// A device, a pipe or an open descriptor cannot be replaced, and is written at once.
  void add(const std::string& path, List<std::string_view> parts);
  void commit();

 private:
  struct Staged {
    std::string path;
    std::string temporary;
    std::string backup;
    bool backed_up = false;
    bool placed = false;
  };

  void undo() noexcept;

  std::vector<Staged> staged_;
  std::vector<void (*)(int)> earlier_handlers_;
};

void create_folder(const std::string& path);

/// Writes to standard output.
void print(std::string_view text);
/// Writes to standard error.
inline void print_aside(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }
/// Reports what the buffering of standard output has hidden.
void finish_printing();

}  // namespace accy::cli
