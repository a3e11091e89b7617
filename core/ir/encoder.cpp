// Writes the IR's encoding in one walk. A name, type or attribute is spelled out once, and then numbered.
#include <boost/unordered/unordered_flat_map.hpp>

#include "ir/encoding.hpp"
#include "support/bytes.hpp"

namespace accy::core {
namespace {

class Encoder {
 public:
  /// `value_numbers` is scratch space, by value id.
  Encoder(const accy_module& module, std::vector<uint32_t>& value_numbers)
      : module_(module), value_numbers_(value_numbers) {}

  Encoding module(bool with_kernel_bodies) && {
    block(module_.body, [&](const accy_op& inner) {
      op(inner, with_kernel_bodies || Code{inner.code} == Code::Func || Code{inner.code} == Code::Pipeline);
    });
    return std::move(encoding_);
  }

  Encoding kernel(accy_op kernel) && {
    std::vector<accy_named_attribute> kept(kernel.attributes, kernel.attributes + kernel.attribute_count);
    std::erase_if(kept, [](const accy_named_attribute& entry) { return view(entry.name) == "name"; });
    kernel.attributes = kept.data();
    kernel.attribute_count = kept.size();
    op(kernel);
    return std::move(encoding_);
  }

 private:
  /// What has been spelled out, by its interned address.
  using Table = boost::unordered_flat_map<const void*, uint32_t>;

  void number(uint64_t value) { put_number(encoding_.bytes, value); }
  void string(std::string_view text) { put_string(encoding_.bytes, text); }

  /// Writes the item's number, or 0 and then the item. It is numbered from 1 once it is complete.
  template <class SpellOut>
  void refer(Table& table, const void* item, const SpellOut& spell_out) {
    if (const auto found = table.find(item); found != table.end()) return number(found->second);
    number(0);
    spell_out();
    table.emplace(item, table.size() + 1);
  }

  void name(accy_string name) {
    refer(names_, name.data, [&] { string(view(name)); });
  }

  void type(const accy_type& type) {
    refer(types_, &type, [&] {
      number(type.kind);
      if (type.kind == ACCY_TYPE_OPAQUE) return string(view(type.text));
      number(type.dtype);
      number(type.rank);
      for (const int64_t extent : Ints(type.shape, type.rank)) number(extent + 1);
    });
  }

  void elements(const accy_attribute& attribute) {
    const std::string_view data(static_cast<const char*>(attribute.data),
                                attribute.count * byte_size(DType{attribute.type->dtype}));
    type(*attribute.type);
    if (data.size() <= Blob::threshold) return string(data);
    number(data.size());
    encoding_.bytes += encoding_.blobs.emplace_back(module_.interner.blob_at(data.data()))->digest().view();
  }

  void entries(const accy_named_attribute* entries, size_t count) {
    number(count);
    for (const accy_named_attribute& entry : Attributes(entries, count)) {
      name(entry.name);
      refer(attributes_, entry.value, [&] { spell_out(*entry.value); });
    }
  }

  void spell_out(const accy_attribute& attribute) {
    number(attribute.kind);
    switch (attribute.kind) {
      case ACCY_ATTRIBUTE_ELEMENTS: return elements(attribute);
      case ACCY_ATTRIBUTE_TYPE: return type(*attribute.type);
      case ACCY_ATTRIBUTE_DICTIONARY:
        return entries(static_cast<const accy_named_attribute*>(attribute.data), attribute.count);
      case ACCY_ATTRIBUTE_INTEGERS:
        number(attribute.count);
        for (const int64_t integer : Attribute(&attribute).integers()) number(integer);
        return;
      case ACCY_ATTRIBUTE_LIST:
        number(attribute.count);
        for (const Attribute item : Attribute(&attribute).list())
          refer(attributes_, item.raw(), [&] { spell_out(*item.raw()); });
        return;
      default: return string(Attribute(&attribute).text());
    }
  }

  void define(accy_value* const* values, size_t count) {
    number(count);
    for (size_t i = 0; i < count; ++i) {
      type(*values[i]->type);
      value_numbers_[values[i]->id] = value_count_++;
    }
  }

  /// `visit` may leave an operation out.
  template <class Visit>
  void block(const accy_block& block, const Visit& visit) {
    define(block.arguments, block.argument_count);
    for (const accy_op* inner = block.first; inner; inner = inner->next) visit(*inner);
    number(0);
  }

  void op(const accy_op& op, bool with_bodies = true) {
    number(op.operand_count + 1);
    for (size_t i = 0; i < op.operand_count; ++i) number(value_count_ - 1 - value_numbers_[op.operands[i]->id]);
    name(op.name);
    entries(op.attributes, op.attribute_count);
    number(op.block_count);
    for (size_t i = 0; i < op.block_count; ++i) {
      block(*op.blocks[i], [&](const accy_op& inner) {
        if (with_bodies) this->op(inner);
      });
    }
    define(op.results, op.result_count);
  }

  const accy_module& module_;
  std::vector<uint32_t>& value_numbers_;
  uint32_t value_count_ = 0;
  Table names_;
  Table types_;
  Table attributes_;
  Encoding encoding_;
};

}  // namespace

Encoding encode(const accy_module& module) {
  std::vector<uint32_t> scratch(module.value_count);
  return Encoder(module, scratch).module(true);
}

Encoding encode_plan(const accy_module& module) {
  std::vector<uint32_t> scratch(module.value_count);
  return Encoder(module, scratch).module(false);
}

std::vector<Encoding> encode_kernels(const accy_module& module, List<Op> kernels) {
  std::vector<uint32_t> scratch(module.value_count);
  std::vector<Encoding> encodings;
  for (const Op kernel : kernels) encodings.push_back(Encoder(module, scratch).kernel(*kernel.raw()));
  return encodings;
}

}  // namespace accy::core
