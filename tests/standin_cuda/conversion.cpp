// cvt, by section 9.7.9.21 of the PTX ISA, and cvta.
#include <algorithm>

#include "half.hpp"
#include "lanewise.hpp"

namespace standin {
namespace {

template <uint64_t (*Convert)(uint64_t bits, Type to, Type from)>
void run_conversion(const Instruction& instruction, Warp& warp, Mask lanes) {
  const Row& input = warp.rows[instruction.inputs[0]];
  Row& output = warp.rows[instruction.outputs[0]];
  for_each_lane(lanes,
                [&](int lane) { output[lane] = Convert(input[lane], instruction.type, instruction.source_type); });
}

/// The result fills a wider register by its own signedness.
uint64_t between_integers(uint64_t bits, Type to, Type from) { return extend(extend(bits, from), to); }

template <class Float>
uint64_t from_integer(uint64_t bits, Type, Type from) {
  const uint64_t value = extend(bits, from);
  return to_bits(from.kind == Type::Signed ? static_cast<Float>(static_cast<int64_t>(value))
                                           : static_cast<Float>(value));
}

uint64_t truncate_to_integer(uint64_t bits, Type to, Type from) {
  const double value = std::trunc(from == f32 ? from_bits<float>(bits) : from_bits<double>(bits));
  const uint64_t top_bit = uint64_t{1} << (to.bits - 1);
  if (std::isnan(value)) return from == f64 || to.bits == 64 ? extend(top_bit, to) : 0;
  const auto half_range = static_cast<double>(top_bit);
  if (to.kind == Type::Unsigned)
    return value <= 0 ? 0 : value >= 2 * half_range ? extend(~uint64_t{0}, to) : static_cast<uint64_t>(value);
  return value < -half_range ? -top_bit : value >= half_range ? top_bit - 1 : to_bits(static_cast<int64_t>(value));
}

template <class T>
Handler round_to_whole(std::string_view rounding) {
  if (rounding == "rni") return lanewise<T>([](T a) { return std::nearbyint(a); });
  if (rounding == "rzi") return lanewise<T>([](T a) { return std::trunc(a); });
  if (rounding == "rmi") return lanewise<T>([](T a) { return std::floor(a); });
  if (rounding == "rpi") return lanewise<T>([](T a) { return std::ceil(a); });
  return nullptr;
}

Handler between_floats(const Decoder& decoder, Type to, Type from, std::string_view rounding) {
  if (to == from && to.bits >= 32)
    return to == f32 ? round_to_whole<float>(rounding) : round_to_whole<double>(rounding);
  decoder.check(rounding == (to.bits < from.bits ? "rn" : ""), "narrowing needs a rounding, and widening takes none");
  if (to == f64 && from == f32) return lanewise<float>([](float a) { return static_cast<double>(a); });
  if (to == f32 && from == f64) return lanewise<double>([](double a) { return static_cast<float>(a); });
  if (to == f32 && from == f16) return lanewise<uint16_t>([](uint16_t a) { return Half<10>::widen(a); });
  if (to == f16 && from == f32) return lanewise<float>([](float a) { return Half<10>::narrow(a); });
  if (to == bf16 && from == f32) {
    decoder.needs_target(80, 70);
    return lanewise<float>([](float a) { return Half<7>::narrow(a); });
  }
  return nullptr;
}

Handler conversion(const Decoder& decoder, Type to, Type from, std::string_view rounding) {
  if (to.is_float() && from.is_float()) return between_floats(decoder, to, from, rounding);
  if (to.is_integer() && from.is_integer()) return rounding.empty() ? run_conversion<between_integers> : nullptr;
  decoder.check(!rounding.empty(), "needs a rounding");
  if (from.is_integer() && rounding == "rn" && to == f32) return run_conversion<from_integer<float>>;
  if (from.is_integer() && rounding == "rn" && to == f64) return run_conversion<from_integer<double>>;
  if (to.is_integer() && rounding == "rzi" && (from == f32 || from == f64)) return run_conversion<truncate_to_integer>;
  return nullptr;
}

}  // namespace

Handler decode_conversion(Decoder& decoder) {
  if (decoder.opcode() == "cvta") {
    for (const std::string_view modifier : {"to", "global", "u64"}) decoder.need(modifier);
    decoder.operands(u64, 1);
    return lanewise<uint64_t>([](uint64_t address) { return address; });
  }
  if (decoder.opcode() != "cvt") return nullptr;

  const std::string_view rounding = accept_any(decoder, {"rn", "rni", "rzi", "rmi", "rpi"});
  const Type to = decoder.instruction.type = decoder.type();
  const Type from = decoder.instruction.source_type = decoder.type();
  const Handler handler = conversion(decoder, to, from, rounding);
  if (!handler) decoder.unknown();
  decoder.output(to, Decoder::OrWider);
  decoder.input(from, Decoder::OrWider);
  return handler;
}

}  // namespace standin
