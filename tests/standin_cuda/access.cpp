// ld, st, atom and fence.
#include <algorithm>
#include <atomic>
#include <cstring>

#include "decoder.hpp"
#include "failure.hpp"
#include "memory.hpp"

namespace standin {
namespace {

enum class Space { Parameter, Shared, Global, NonCoherent };

void check_within(const std::vector<Extent>& variables, uint64_t address, uint64_t size, const char* message) {
  const auto after = std::ranges::upper_bound(variables, address, {}, &Extent::begin);
  expect(after != variables.begin() && address - after[-1].begin < after[-1].size &&
             size <= after[-1].begin + after[-1].size - address,
         ILLEGAL_ADDRESS, message);
}

template <Space In, bool Writes>
auto reach(Spaces& spaces, uint64_t address, uint64_t size) {
  expect((address & (size - 1)) == 0, MISALIGNED_ADDRESS, "an access is misaligned");
  if constexpr (In == Space::Parameter) {
    check_within(spaces.kernel.parameters, address, size, "an access is out of the bounds of a parameter");
    return &spaces.parameters[address];
  } else if constexpr (In == Space::Shared) {
    check_within(spaces.kernel.shared, address, size, "an access is out of the bounds of shared memory");
    return &spaces.shared[address];
  } else {
    constexpr auto read = In == Space::NonCoherent ? GlobalMemory::NonCoherentRead : GlobalMemory::Plain;
    return spaces.global.reach(address, size, Writes ? GlobalMemory::Write : read);
  }
}

template <Space In, class Element>
void load(const Instruction& instruction, Warp& warp, Mask lanes) {
  for_each_lane(lanes, [&](int lane) {
    const uint64_t address = warp.rows[instruction.inputs[0]][lane] + instruction.offset;
    const unsigned char* bytes = reach<In, false>(*warp.spaces, address, instruction.outputs.size() * sizeof(Element));
    for (const RowIndex output : instruction.outputs) {
      Element element;
      std::memcpy(&element, bytes, sizeof element);
      warp.rows[output][lane] = extend(element, instruction.type);
      bytes += sizeof element;
    }
  });
}

template <Space In, class Element>
void store(const Instruction& instruction, Warp& warp, Mask lanes) {
  const auto values = std::span(instruction.inputs).subspan(1);
  for_each_lane(lanes, [&](int lane) {
    const uint64_t address = warp.rows[instruction.inputs[0]][lane] + instruction.offset;
    unsigned char* bytes = reach<In, true>(*warp.spaces, address, values.size() * sizeof(Element));
    for (const RowIndex value : values) {
      const auto element = static_cast<Element>(warp.rows[value][lane]);
      std::memcpy(bytes, &element, sizeof element);
      bytes += sizeof element;
    }
  });
}

enum class Update { Load, Store, Add, Min, Max, And, Or, Xor, Exchange, CompareExchange };

uint64_t updated(Update update, Type type, uint64_t old, uint64_t a, uint64_t b) {
  const bool is_less = type.kind == Type::Signed ? static_cast<int64_t>(a) < static_cast<int64_t>(old) : a < old;
  switch (update) {
    case Update::Add: return old + a;
    case Update::Min: return is_less ? a : old;
    case Update::Max: return is_less ? old : a;
    case Update::And: return old & a;
    case Update::Or: return old | a;
    case Update::Xor: return old ^ a;
    case Update::CompareExchange: return old == a ? b : old;
    default: return a;
  }
}

/// Only the host runs beside a warp, and PCIe makes loads and stores atomic for it, but nothing else.
template <Space In, class Element>
void access_atomically(const Instruction& instruction, Warp& warp, Mask lanes) {
  const auto update = static_cast<Update>(instruction.update);
  for_each_lane(lanes, [&](int lane) {
    const auto input = [&](size_t position) {
      return position < instruction.inputs.size()
                 ? extend(warp.rows[instruction.inputs[position]][lane], instruction.type)
                 : 0;
    };
    const uint64_t address = warp.rows[instruction.inputs[0]][lane] + instruction.offset;
    const std::atomic_ref element(*reinterpret_cast<Element*>(reach<In, true>(*warp.spaces, address, sizeof(Element))));
    if (update == Update::Store) return element.store(static_cast<Element>(input(1)));
    const uint64_t old = extend(element.load(), instruction.type);
    if (update != Update::Load) {
      expect(In != Space::Global || !instruction.includes_host || !warp.spaces->global.reached_pinned(), LAUNCH_FAILED,
             "atom.sys on host memory is not atomic across PCIe");
      element.store(static_cast<Element>(updated(update, instruction.type, old, input(1), input(2))));
    }
    warp.rows[instruction.outputs[0]][lane] = old;
  });
}

void fence(const Instruction&, Warp&, Mask) { std::atomic_thread_fence(std::memory_order_seq_cst); }

void decode_scope(Decoder& decoder) {
  decoder.instruction.includes_host = decoder.accept("sys");
  if (!decoder.instruction.includes_host && !decoder.accept("cta")) decoder.need("gpu");
}

Update decode_update(Decoder& decoder) {
  constexpr std::pair<std::string_view, Update> updates[] = {
      {"add", Update::Add}, {"min", Update::Min}, {"max", Update::Max},       {"and", Update::And},
      {"or", Update::Or},   {"xor", Update::Xor}, {"exch", Update::Exchange}, {"cas", Update::CompareExchange}};
  for (const auto& [name, update] : updates)
    if (decoder.accept(name)) return update;
  decoder.unknown();
}

/// The rest of an ld, st or atom, after its order.
Handler decode_atomic(Decoder& decoder) {
  decode_scope(decoder);
  const bool is_shared = decoder.accept("shared");
  if (!is_shared) decoder.need("global");
  const Update update = decoder.opcode() == "ld"   ? Update::Load
                        : decoder.opcode() == "st" ? Update::Store
                                                   : decode_update(decoder);
  decoder.instruction.update = static_cast<int>(update);
  const Type type = decoder.instruction.type = decoder.type();
  decoder.check(type.bits >= 32 && !type.is_float(), "only integers of 32 and 64 bits are modelled");
  if (update > Update::Store)
    decoder.check((type.kind == Type::Bits) == (update >= Update::And) &&
                      (update != Update::Add || type != Type{Type::Signed, 64}),
                  "the operation does not take this type");

  if (update != Update::Store) decoder.output(type);
  decoder.address(is_shared ? "shared" : "global");
  if (update != Update::Load) decoder.input(type);
  if (update == Update::CompareExchange) decoder.input(type);
  if (type.bits == 32)
    return is_shared ? access_atomically<Space::Shared, uint32_t> : access_atomically<Space::Global, uint32_t>;
  return is_shared ? access_atomically<Space::Shared, uint64_t> : access_atomically<Space::Global, uint64_t>;
}

template <class Element>
Handler handler(bool loads, std::string_view space, bool non_coherent) {
  if (space == "param") return load<Space::Parameter, Element>;
  if (space == "shared") return loads ? load<Space::Shared, Element> : store<Space::Shared, Element>;
  if (non_coherent) return load<Space::NonCoherent, Element>;
  return loads ? load<Space::Global, Element> : store<Space::Global, Element>;
}

}  // namespace

Handler decode_access(Decoder& decoder) {
  if (decoder.opcode() == "fence") {
    decoder.need("acq_rel");
    decode_scope(decoder);
    return fence;
  }
  if (decoder.opcode() == "atom") {
    if (!decoder.accept("relaxed") && !decoder.accept("acquire") && !decoder.accept("release")) decoder.need("acq_rel");
    return decode_atomic(decoder);
  }
  const bool loads = decoder.opcode() == "ld";
  if (!loads && decoder.opcode() != "st") return nullptr;
  if (decoder.accept("relaxed") || decoder.accept(loads ? "acquire" : "release")) return decode_atomic(decoder);
  std::string_view space = "global";
  if (decoder.accept("shared"))
    space = "shared";
  else if (loads && decoder.accept("param"))
    space = "param";
  else
    decoder.need("global");
  const bool non_coherent = loads && space == "global" && decoder.accept("nc");
  const int lanes = decoder.accept("v2") ? 2 : decoder.accept("v4") ? 4 : 1;
  const Type type = decoder.instruction.type = decoder.type();
  decoder.check(type != pred && type != f16 && type != bf16, "memory does not hold this type");
  decoder.check(lanes * type.bits <= 128, "a vector has at most 128 bits");

  if (loads) decoder.output(type, Decoder::OrWider, lanes);
  decoder.address(space);
  if (!loads) decoder.input(type, Decoder::OrWider, lanes);
  switch (type.bits) {
    case 8: return handler<uint8_t>(loads, space, non_coherent);
    case 16: return handler<uint16_t>(loads, space, non_coherent);
    case 32: return handler<uint32_t>(loads, space, non_coherent);
    default: return handler<uint64_t>(loads, space, non_coherent);
  }
}

}  // namespace standin
