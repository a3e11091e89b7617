// Checks and interns strings, types and attributes.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "ir/module.hpp"
#include "support/abi.hpp"
#include "support/limits.hpp"

namespace accy::core {
namespace {

/// Bytes with their hash, so that a growing table does not read them again.
struct Key {
  Key(const void* data, size_t size, uint64_t tag = 0)
      : bytes(static_cast<const char*>(data), size), tag(tag), hash(XXH3_64bits(data, size) ^ tag) {}
  bool operator==(const Key& other) const {
    if (hash != other.hash || tag != other.tag || bytes.size() != other.bytes.size()) return false;
    return bytes.data() == other.bytes.data() || bytes == other.bytes;
  }
  friend size_t hash_value(const Key& key) { return key.hash; }

  std::string_view bytes;
  uint64_t tag;
  uint64_t hash;
};

/// Equal data is interned first, so its address stands for it.
using AttributeKey = std::tuple<accy_attribute_kind, const accy_type*, const void*>;

std::string type_text(const accy_type_info& info) {
  const Ints shape(info.shape, info.rank);
  const DType dtype{info.dtype};
  if (info.kind == ACCY_TYPE_OPAQUE) {
    if (info.text.size == 0) fail(ACCY_ERROR_INVALID_ARGUMENT, "an opaque type needs a text");
    return std::string(view(info.text));
  }
  check_shape(info.dtype, shape, true);
  switch (info.kind) {
    case ACCY_TYPE_SCALAR:
      if (!shape.empty()) fail(ACCY_ERROR_INVALID_PROGRAM, "a scalar has no shape, but got ", shape);
      return concat(dtype);
    case ACCY_TYPE_VECTOR:
      if (shape.size() != 1 || shape[0] < 2)
        fail(ACCY_ERROR_INVALID_PROGRAM, "a vector has rank 1 and two lanes or more, but got the shape ", shape);
      return shaped_text("vector", dtype, shape);
    case ACCY_TYPE_TENSOR: return shaped_text("tensor", dtype, shape);
    case ACCY_TYPE_BUFFER: return shaped_text("memref", dtype, shape);
    default: fail(ACCY_ERROR_INVALID_ARGUMENT, "there is no kind of type ", info.kind);
  }
}

template <class T>
List<T> items_of(const accy_attribute_info& info) {
  return {static_cast<const T*>(info.data), info.count};
}

}  // namespace

void check_shape(accy_dtype dtype, Ints shape, bool may_be_dynamic) {
  if (dtype < 1 || dtype > array_dtypes.size()) fail(ACCY_ERROR_INVALID_ARGUMENT, "there is no element type ", dtype);
  if (shape.size() > highest_rank)
    fail(ACCY_ERROR_LIMIT, "the rank is ", shape.size(), ", but may be at most ", highest_rank);
  uint64_t bytes = byte_size(DType{dtype});
  for (const int64_t extent : shape) {
    if (extent == 0 || (extent == ACCY_DYNAMIC && may_be_dynamic)) continue;
    if (extent < 0) fail(ACCY_ERROR_INVALID_PROGRAM, "the shape ", shape, " has a negative extent");
    if (__builtin_mul_overflow(bytes, extent, &bytes) || bytes > most_bytes)
      fail(ACCY_ERROR_LIMIT, shaped_text("tensor", DType{dtype}, shape), " is too large: it takes over 2^62 bytes");
  }
}

std::string shaped_text(std::string_view container, DType dtype, Ints shape) {
  std::string text = concat(container, '<');
  for (const int64_t extent : shape) text += extent == ACCY_DYNAMIC ? "?x" : concat(extent, 'x');
  return text += concat(dtype, '>');
}

struct Interner::Tables {
  boost::unordered_flat_set<Key> bytes{256};
  boost::unordered_flat_map<Key, const accy_type*> types;
  boost::unordered_flat_map<AttributeKey, const accy_attribute*> attributes;
  boost::unordered_flat_map<const char*, SharedBlob> blobs_by_address;
  std::multimap<std::string_view, const Blob*> blobs_by_digest;
  uint64_t blob_bytes = 0;
};

Interner::Interner(accy_module& module) : module_(module), tables_(std::make_unique<Tables>()) {}
Interner::~Interner() = default;

accy_string Interner::bytes(std::string_view data) {
  if (data.empty()) return {"", 0};
  if (data.size() > Blob::threshold) return c_string(large_bytes(data, nullptr));
  Key key(data.data(), data.size());
  if (const auto found = tables_->bytes.find(key); found != tables_->bytes.end()) return c_string(found->bytes);

  void* copy = module_.arena.allocate<uint64_t>((data.size() + 7) / 8);
  key.bytes = {static_cast<const char*>(std::memcpy(copy, data.data(), data.size())), data.size()};
  tables_->bytes.insert(key);
  return c_string(key.bytes);
}

std::string_view Interner::large_bytes(std::string_view data, const SharedBlob& holder) {
  const auto own = tables_->blobs_by_address.find(data.data());
  if (own != tables_->blobs_by_address.end() && own->second->bytes().size() == data.size()) return data;
  const Digest digest = holder ? holder->digest() : digest_of({data});
  for (auto [same, end] = tables_->blobs_by_digest.equal_range(digest.view()); same != end; ++same)
    if (same->second->bytes() == data) return same->second->bytes();

  const SharedBlob blob = holder ? holder : std::make_shared<Blob>(data, digest);
  tables_->blobs_by_address.emplace(blob->bytes().data(), blob);
  tables_->blobs_by_digest.emplace(blob->digest().view(), blob.get());
  tables_->blob_bytes += data.size();
  return blob->bytes();
}

std::string_view Interner::share(const SharedBlob& blob) { return large_bytes(blob->bytes(), blob); }
const SharedBlob& Interner::blob_at(const char* data) const { return tables_->blobs_by_address.at(data); }
uint64_t Interner::blob_bytes() const { return tables_->blob_bytes; }

const accy_type* Interner::type(const accy_type_info& info) {
  const bool is_opaque = info.kind == ACCY_TYPE_OPAQUE;
  if (!is_opaque) required_list(info.shape, info.rank, "a type's shape");
  Key key = is_opaque ? Key(info.text.data, info.text.size, info.kind)
                      : Key(info.shape, info.rank * sizeof(int64_t), uint64_t{info.dtype} << 32 | info.kind);
  if (const auto found = tables_->types.find(key); found != tables_->types.end()) return found->second;

  accy_type made{{sizeof(accy_type_info), info.kind, 0, nullptr, 0, bytes(type_text(info))}, &module_};
  key.bytes = view(bytes(key.bytes));
  if (!is_opaque) {
    made.dtype = info.dtype;
    made.rank = info.rank;
    made.shape = info.rank ? reinterpret_cast<const int64_t*>(key.bytes.data()) : nullptr;
  }
  return tables_->types.emplace(key, module_.arena.copy(made)).first->second;
}

const accy_attribute* Interner::unique(accy_attribute_kind kind, const accy_type* type, const void* data, size_t count,
                                       size_t item_size) {
  static constexpr uint64_t no_items = 0;
  const void* kept = &no_items;
  if (count) kept = bytes({static_cast<const char*>(data), count * item_size}).data;
  const AttributeKey key{kind, type, kept};
  if (const auto found = tables_->attributes.find(key); found != tables_->attributes.end()) return found->second;
  const accy_attribute made{{sizeof(accy_attribute_info), kind, type, kept, count}, &module_};
  return tables_->attributes.emplace(key, module_.arena.copy(made)).first->second;
}

const accy_attribute* Interner::elements(const accy_attribute_info& info) {
  const Type type(own(info.type));
  if (type.kind() == ACCY_TYPE_OPAQUE || (!type.is_static() && info.count != 1))
    fail(ACCY_ERROR_INVALID_PROGRAM, "a constant needs a static shape and an element type, but has the type ", type);
  const size_t size = type.is_static() ? type.size() : 1;  // one element fills any run-time shape
  if (info.count != size && info.count != 1)
    fail(ACCY_ERROR_INVALID_PROGRAM, type, " has ", counted(size, "element"), ", but got ", info.count);

  size_t count = std::min(info.count, size);
  const auto* data = static_cast<const unsigned char*>(info.data);
  std::vector<unsigned char> truths;
  if (type.dtype() == DType::I1 && std::any_of(data, data + count, [](unsigned char byte) { return byte > 1; })) {
    for (size_t i = 0; i < count; ++i) truths.push_back(data[i] != 0);
    data = truths.data();
  }
  const size_t item_size = byte_size(type.dtype());
  if (count > 1 && std::memcmp(data, data + item_size, (count - 1) * item_size) == 0) count = 1;
  return unique(info.kind, type.raw(), data, count, item_size);
}

const accy_attribute* Interner::attribute(const accy_attribute_info& info) {
  if (info.count && !info.data) fail(ACCY_ERROR_INVALID_ARGUMENT, "an attribute's data is null");
  switch (info.kind) {
    case ACCY_ATTRIBUTE_ELEMENTS: return elements(info);
    case ACCY_ATTRIBUTE_INTEGERS: return unique(info.kind, nullptr, info.data, info.count, sizeof(int64_t));
    case ACCY_ATTRIBUTE_STRING:
    case ACCY_ATTRIBUTE_SYMBOL:
    case ACCY_ATTRIBUTE_OPAQUE: return unique(info.kind, nullptr, info.data, info.count, 1);
    case ACCY_ATTRIBUTE_TYPE: return unique(info.kind, own(info.type), nullptr, 0, 0);
    case ACCY_ATTRIBUTE_LIST: {
      std::vector<const accy_attribute*> items = items_of<const accy_attribute*>(info).copy();
      for (const accy_attribute*& item : items) item = own(item);
      return unique(info.kind, nullptr, items.data(), items.size(), sizeof(void*));
    }
    case ACCY_ATTRIBUTE_DICTIONARY: {
      std::vector<accy_named_attribute> entries(info.count);
      const size_t count = own(items_of<accy_named_attribute>(info), entries.data());
      return unique(info.kind, nullptr, entries.data(), count, sizeof(accy_named_attribute));
    }
    default: fail(ACCY_ERROR_INVALID_ARGUMENT, "there is no kind of attribute ", info.kind);
  }
}

const accy_type* Interner::own(const accy_type* given) {
  return required(given, "a type").module == &module_ ? given : type(*given);
}

const accy_attribute* Interner::own(const accy_attribute* given) {
  if (required(given, "an attribute").module == &module_) return given;
  const size_t item_size = given->kind == ACCY_ATTRIBUTE_ELEMENTS ? byte_size(DType{given->type->dtype}) : 0;
  if (given->count * item_size <= Blob::threshold) return attribute(*given);
  const std::string_view shared = share(given->module->interner.blob_at(static_cast<const char*>(given->data)));
  return unique(given->kind, own(given->type), shared.data(), given->count, item_size);
}

size_t Interner::own(Attributes entries, accy_named_attribute* to) {
  size_t count = 0;
  for (const accy_named_attribute& entry : entries) {
    if (entry.name.size == 0) fail(ACCY_ERROR_INVALID_PROGRAM, "an attribute has no name");
    if (entry.value) to[count++] = {bytes(view(entry.name)), own(entry.value)};
  }
  const auto name_of = [](const accy_named_attribute& entry) { return view(entry.name); };
  std::ranges::sort(to, to + count, {}, name_of);
  if (const auto* twice = std::ranges::adjacent_find(to, to + count, {}, name_of); twice != to + count)
    fail(ACCY_ERROR_INVALID_PROGRAM, "the attribute '", twice->name, "' is given twice");
  return count;
}

}  // namespace accy::core
