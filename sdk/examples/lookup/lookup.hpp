// A kernel that looks keys up in a sorted file. Each thread bisects the file by itself, with room for one page of it.
#pragma once

#include <accy/hostcall.hpp>

namespace lookup {

using namespace accy;
using namespace accy::kernel;

/// A file of these, by rising key. No value is negative.
struct Record {
  int64_t key, value;
};

constexpr int64_t page_records = 16;
constexpr int64_t page_bytes = page_records * sizeof(Record);
constexpr int64_t block_threads = 32;

/// What a lookup gives in place of a value.
constexpr int64_t absent = -1;
constexpr int64_t unreadable = -2;

/// One thread's search among the pages from `low` up to `high`.
struct Search {
  Bool goes_on() const { return low < high; }
  Long next_page() const { return (low + high) / 2; }

  /// Looks at that page, of which a read has put so many bytes in the thread's part of `pages`.
  void step(const Kernel& k, const Long& key, const In<int64_t>& pages, const Long& bytes) {
    const Long first = k.global_index<int64_t>() * page_records;
    const Long end = first + bytes / sizeof(Record);
    const Long page = next_page();
    k.branch(
        end > first,
        [&] {
          high = select(key <= pages[(end - 1) * 2], page, high);
          low = select(key >= pages[first * 2], page + 1, low);
          k.when(!goes_on(), [&] {
            k.for_range(first, end,
                        [&](const Long& i) { value = select(pages[i * 2] == key, pages[i * 2 + 1], value); });
          });
        },
        [&] {
          value = unreadable;
          high = low;
        });
  }

  Var<int64_t> low, high, value;
};

/// `buffer` is the handle under which `pages` has been granted.
inline void look_up(Kernel& k, const hostcall::Mailbox& mailbox, const hostcall::Locks& locks, const Long& file,
                    const Long& buffer, const Out<int64_t>& pages, const In<int64_t>& keys,
                    const Out<int64_t>& values) {
  hostcall::Calls calls(k, mailbox, locks);
  const Long file_bytes = calls.size(file, {hostcall::CallScope::Kernel});
  const Long i = k.global_index<int64_t>();
  k.when(i < keys.size<int64_t>(), [&] {
    Search search{k.variable<int64_t>(0), (file_bytes + page_bytes - 1) / page_bytes,
                  select(file_bytes < 0, unreadable, absent)};
    k.while_loop([&] { return search.goes_on(); },
                 [&] {
                   const Long position = search.next_page() * page_bytes;
                   search.step(k, keys[i], pages, calls.pread(file, {buffer, i * page_bytes, page_bytes}, position));
                 });
    values[i] = search.value;
  });
}

/// Looks up so many keys at a time in an open file.
class Table {
 public:
  Table(const Host& host, const Device& device, int descriptor, int64_t key_count)
      : executable_(compile(host, device)),
        pages_(Buffer::zeros(device, DType::I64, {key_count * page_records, 2}, ACCY_BUFFER_PINNED)),
        server_(host, device),
        file_(server_.grant_file(descriptor, ACCY_READ)),
        buffer_(server_.grant_buffer(pages_, ACCY_WRITE)) {}

  void find(const Buffer& keys, const Buffer& values) const {
    const Routine kernel(executable_, "look_up");
    kernel.launch(kernel.covering(keys.shape()[0]),
                  {server_.mailbox(), server_.locks(), file_, buffer_, updates(pages_), reads(keys), writes(values)});
  }

 private:
  static Executable compile(const Host& host, const Device& device) {
    const OwnedModule module(host.raw());
    define(module, "look_up", {block_threads}, look_up);
    return {device, module};
  }

  const Executable executable_;
  const Buffer pages_;
  hostcall::Server server_;
  const int64_t file_, buffer_;
};

}  // namespace lookup
