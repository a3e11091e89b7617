// The steps that reach memory, steer a wave, or look across its lanes.
#include <algorithm>
#include <atomic>
#include <cstring>

#include "actions.hpp"
#include "api.hpp"

namespace hip_standin {
namespace {

unsigned char* reach(const Step& step, const Wave& wave, int lane) {
  Window& window = wave.windows[step.access.buffer];
  const int64_t bytes = step.access.size * step.access.count;
  int64_t offset = 0;
  const bool is_far =
      __builtin_mul_overflow(static_cast<int64_t>(wave.operand(step, 0)[lane]), step.access.size, &offset);
  require(!is_far && offset >= window.begin && offset <= window.end - bytes, IllegalAddress,
          "an access is out of bounds");
  require(((window.address + offset) & (bytes - 1)) == 0, IllegalAddress, "an access is misaligned");
  window.lowest = std::min(window.lowest, offset);
  window.highest = std::max(window.highest, offset + bytes);
  return window.base + offset;
}

/// Calls `visit` with a zero of the unsigned type that an access moves.
template <class Visit>
void with_element(const Step& step, Visit visit) {
  switch (step.access.size) {
    case 1: return visit(uint8_t{});
    case 2: return visit(uint16_t{});
    case 4: return visit(uint32_t{});
    default: return visit(uint64_t{});
  }
}

/// Runs `Update(element, value, expected)` on each lane. Another wave gets its turn then, which this one may wait for.
template <class T, class Update>
Action atomic(Update) {
  return [](const Step& step, Wave& wave) {
    wave.each_active([&](int lane) {
      const std::atomic_ref element(*reinterpret_cast<T*>(reach(step, wave, lane)));
      const auto operand = [&](size_t position) { return static_cast<T>(wave.operand(step, position)[lane]); };
      wave.registers[step.result][lane] = Update()(element, operand(1), operand(2));
    });
    wave.state = Wave::Pausing;
  };
}

template <class T>
Action atomic_on(std::string_view name) {
  using Element = std::atomic_ref<T>;
  static constexpr auto replace = [](Element element, auto next) {
    T old = element.load();
    while (!element.compare_exchange_weak(old, next(old))) continue;
    return old;
  };
  if (name == "load") return atomic<T>([](Element e, T, T) { return e.load(); });
  if (name == "store" || name == "exchange") return atomic<T>([](Element e, T x, T) { return e.exchange(x); });
  if (name == "fetch_add") return atomic<T>([](Element e, T x, T) { return e.fetch_add(x); });
  if (name == "fetch_and") return atomic<T>([](Element e, T x, T) { return e.fetch_and(x); });
  if (name == "fetch_or") return atomic<T>([](Element e, T x, T) { return e.fetch_or(x); });
  if (name == "fetch_xor") return atomic<T>([](Element e, T x, T) { return e.fetch_xor(x); });
  if (name == "fetch_min")
    return atomic<T>([](Element e, T x, T) { return replace(e, [x](T old) { return std::min(old, x); }); });
  if (name == "fetch_max")
    return atomic<T>([](Element e, T x, T) { return replace(e, [x](T old) { return std::max(old, x); }); });
  if (name == "compare_exchange_strong")
    return atomic<T>([](Element e, T x, T expected) { return e.compare_exchange_strong(expected, x), expected; });
  return nullptr;
}

void jump_if_idle(const Step& step, Wave& wave) {
  if (!wave.active) wave.next = step.target;
}

}  // namespace

void load(const Step& step, Wave& wave) {
  with_element(step, [&]<class T>(T element) {
    wave.each_active([&](int lane) {
      const unsigned char* const from = reach(step, wave, lane);
      for (uint32_t i = 0; i < step.access.count; ++i) {
        std::memcpy(&element, from + i * sizeof(T), sizeof(T));
        wave.registers[step.result + i][lane] = element;
      }
    });
  });
}

void store(const Step& step, Wave& wave) {
  with_element(step, [&]<class T>(T) {
    wave.each_active([&](int lane) {
      unsigned char* const to = reach(step, wave, lane);
      for (uint32_t i = 0; i < step.access.count; ++i)
        std::memcpy(to + i * sizeof(T), &wave.operand(step, 1 + i)[lane], sizeof(T));
    });
  });
}

Action atomic_action(std::string_view name, Scalar type) {
  if (type == Scalar::I32) return atomic_on<int32_t>(name);
  if (type == Scalar::U32) return atomic_on<uint32_t>(name);
  if (type == Scalar::I64) return atomic_on<int64_t>(name);
  return type == Scalar::U64 ? atomic_on<uint64_t>(name) : nullptr;
}

void check_bus(const Step& step, Wave& wave) {
  require(!wave.windows[step.access.buffer].is_pinned, LaunchFailure,
          "a system-wide read-modify-write of pinned memory needs PCIe atomics, which not every machine has");
}

void assign(const Step& step, Wave& wave) {
  Register& to = wave.registers[step.result];
  const Register& from = wave.operand(step, 0);
  if (wave.active != wave.live) return wave.each_active([&](int lane) { to[lane] = from[lane]; });
  std::memmove(to.data(), from.data(), std::bit_width(wave.live) * sizeof(uint64_t));
}

void remember(const Step&, Wave& wave) { wave.parted.push_back(wave.active); }

void narrow(const Step& step, Wave& wave) {
  wave.active = wave.where(wave.operand(step, 0));
  jump_if_idle(step, wave);
}

void flip(const Step& step, Wave& wave) {
  wave.active = wave.parted.back() & ~wave.active;
  jump_if_idle(step, wave);
}

void rejoin(const Step&, Wave& wave) {
  wave.active = wave.parted.back();
  wave.parted.pop_back();
}

void jump(const Step& step, Wave& wave) { wave.next = step.target; }

void barrier(const Step&, Wave& wave) {
  require(wave.active == wave.live, LaunchFailure, "only part of a wave reaches a barrier");
  wave.state = Wave::AtBarrier;
}

void rest(const Step&, Wave& wave) { wave.state = Wave::Pausing; }

void permute(const Step& step, Wave& wave) {
  wave.each_active([&](int lane) {
    const auto address = static_cast<uint32_t>(wave.operand(step, 0)[lane]);
    require(address % 4 == 0 && address / 4 < wave.size, LaunchFailure, "a permutation names no lane of the wave");
    require(wave.active >> address / 4 & 1, LaunchFailure, "a permutation reads a lane that takes no part");
    wave.registers[step.result][lane] = wave.operand(step, 1)[address / 4];
  });
}

void vote(const Step& step, Wave& wave) { wave.registers[step.result].fill(wave.where(wave.operand(step, 0))); }

}  // namespace hip_standin
