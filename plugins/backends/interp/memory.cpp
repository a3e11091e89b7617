// Finds accesses out of bounds, races, and reads of what was never written.
#include "memory.hpp"

#include <atomic>

namespace accy::interp {
namespace {

int64_t size_of(Type type, uint64_t bytes) {
  if (type.is_static()) return type.size();
  return bytes == UINT64_MAX ? ACCY_DYNAMIC : static_cast<int64_t>(bytes / byte_size(type.dtype()));
}

/// Returns the word as it was, and whether it was stored. Sequential consistency serves every order and fence.
template <class Word>
std::pair<uint64_t, bool> update_word(void* address, Callback<std::optional<uint64_t>(uint64_t)> change) {
  const std::atomic_ref<Word> word(*static_cast<Word*>(address));
  for (Word old = word.load();;) {
    const std::optional<uint64_t> changed = change(old);
    if (!changed || word.compare_exchange_strong(old, static_cast<Word>(*changed))) return {old, changed.has_value()};
  }
}

}  // namespace

Memory::Memory(Value argument, Order& order, void* data, uint64_t bytes, bool is_written)
    : buffer_(argument),
      order_(order),
      dtype_(argument.dtype()),
      size_(size_of(argument.type(), bytes)),
      data_(static_cast<char*>(data)),
      is_written_(is_written) {}

Memory::Memory(Op alloc, Order& order) : Memory(alloc.result(), order, nullptr, UINT64_MAX, true) {
  storage_.resize((buffer_.type().bytes() + sizeof(uint64_t) - 1) / sizeof(uint64_t));
  data_ = reinterpret_cast<char*>(storage_.data());
}

void Memory::begin_block() {
  if (!is_shared()) return;
  pages_.clear();
  latest_page_ = nullptr;
  atomics_.clear();
}

std::string Memory::name() const {
  if (is_shared()) return concat("the allocated ", buffer_.type());
  std::string name = concat(buffer_.index());
  if (const Attribute names = buffer_.block().parent().find("parameters")) name = names.list()[buffer_.index()].text();
  const bool is_number = name.find_first_not_of("0123456789") == std::string::npos;
  return concat("argument ", is_number ? name : concat('\'', name, '\''), " (memref<",
                size_ == ACCY_DYNAMIC ? "?" : concat(size_), 'x', dtype_, ">)");
}

void Memory::check_apart(const Memory& other) const {
  if (!is_written_ || size_ <= 0 || other.size_ <= 0) return;
  const auto begin = [](const Memory& memory) { return reinterpret_cast<uintptr_t>(memory.data_); };
  const auto end = [&](const Memory& memory) { return begin(memory) + memory.size_ * byte_size(memory.dtype_); };
  if (begin(*this) < end(other) && begin(other) < end(*this))
    throw Fault(concat(name(), " is written and overlaps ", other.name()));
}

void* Memory::address_of(int64_t index) const {
  if (size_ != ACCY_DYNAMIC && (index < 0 || index >= size_))
    throw Fault(concat("element ", index, " is out of the bounds of ", name()));
  return data_ + index * byte_size(dtype_);
}

Memory::History& Memory::history_of(int64_t index) {
  const int64_t number = index >> page_bits;
  if (!latest_page_ || number != latest_number_) {
    std::unique_ptr<Page>& page = pages_[number];
    if (!page) page = std::make_unique<Page>();
    latest_number_ = number;
    latest_page_ = page.get();
  }
  return (*latest_page_)[index & ((1 << page_bits) - 1)];
}

const Memory::AtomicHistory* Memory::find_atomic_history(int64_t index) const {
  const auto found = atomics_.find(index);
  return found == atomics_.end() ? nullptr : &found->second;
}

void Memory::note(Witnesses& witnesses, Access now) const {
  witnesses[!witnesses[0] || order_.plainly_precedes(witnesses[0], now) ? 0 : 1] = now;
}

void Memory::check_ordered(int64_t index, List<Access> earlier, std::string_view verb, Access now) const {
  for (const Access access : earlier)
    if (access && !order_.precedes(access, now))
      throw Fault(concat("a race on element ", index, " of ", name(), ", which thread ", access.thread, " of block ",
                         access.block, ' ', verb, access.block == now.block ? " with no barrier between" : ""),
                  access);
}

void Memory::check_readable(int64_t index, const History& past) const {
  if (!past.is_initialised && is_shared()) throw Fault(concat("element ", index, " of ", name(), " is uninitialised"));
  if (past.streamed) throw Fault(concat("element ", index, " of ", name(), " is read back after a streaming store"));
}

uint64_t Memory::load(int64_t index, Access now) {
  const uint64_t bits = load_bits(dtype_, address_of(index));
  if (!is_written_) return bits;
  History& past = history_of(index);
  check_ordered(index, {past.writer}, "writes", now);
  check_readable(index, past);
  if (const AtomicHistory* atomic = find_atomic_history(index))
    check_ordered(index, atomic->writers, "writes atomically", now);
  note(past.readers, now);
  return bits;
}

void Memory::store(int64_t index, uint64_t bits, Access now, bool streaming) {
  void* address = address_of(index);
  History& past = history_of(index);
  check_ordered(index, {past.writer}, "writes", now);
  check_ordered(index, past.readers, "reads", now);
  if (const AtomicHistory* atomic = find_atomic_history(index)) {
    check_ordered(index, atomic->writers, "writes atomically", now);
    check_ordered(index, atomic->readers, "reads atomically", now);
    atomics_.erase(index);
  }
  past = {.writer = now, .readers = {}, .is_initialised = true, .streamed = streaming};
  store_bits(dtype_, address, 0, bits);
}

uint64_t Memory::update(int64_t index, Access now, Ordering ordering, bool reads,
                        Callback<std::optional<uint64_t>(uint64_t)> change) {
  void* address = address_of(index);
  const auto [old, writes] =
      byte_size(dtype_) == 4 ? update_word<uint32_t>(address, change) : update_word<uint64_t>(address, change);
  History& past = history_of(index);
  AtomicHistory& atomic = atomics_[index];
  // What this acquires may be what orders it after the plain accesses.
  if (reads) {
    check_readable(index, past);
    order_.read(now.thread, ordering, atomic.released);
  }
  check_ordered(index, {past.writer}, "writes", now);
  if (writes) check_ordered(index, past.readers, "reads", now);
  atomic.within_block |= ordering.within_block;
  for (const Access writer : atomic.writers)
    if (atomic.within_block && writer.block != now.block)
      check_ordered(index, {writer}, "writes atomically, though one of the scopes is only the block", now);

  note(writes ? atomic.writers : atomic.readers, now);
  if (!reads) atomic.released = 0;
  if (writes) order_.write(now.thread, ordering, atomic.released);
  past.is_initialised |= writes;
  return old;
}

}  // namespace accy::interp
