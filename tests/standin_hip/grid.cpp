// Interprets a grid. Its blocks run one at a time in a scattered order. A block's waves each run as far ahead as they
// can, so that a missing barrier gives a wrong result.
#include "grid.hpp"

#include <algorithm>
#include <thread>

#include "../../core/support/float_mode.hpp"
#include "api.hpp"

namespace hip_standin {
namespace {

/// Runs a wave until it pauses, waits or ends.
void advance(const Kernel& kernel, Wave& wave) {
  const Step* step = nullptr;
  try {
    for (wave.state = Wave::Running; wave.state == Wave::Running;) {
      if (wave.next == kernel.steps.size()) {
        wave.state = Wave::Done;
        return;
      }
      step = &kernel.steps[wave.next++];
      step->action(*step, wave);
    }
  } catch (Fault& fault) {
    fault.cause += ", on line " + std::to_string(step->line) + " in " + kernel.name;
    throw;
  }
}

void run_together(const Kernel& kernel, std::span<Wave> waves) {
  constexpr unsigned rounds_per_yield = 64;
  for (unsigned round = 1;; ++round) {
    for (Wave& wave : waves)
      if (wave.state == Wave::Pausing) advance(kernel, wave);
    if (std::ranges::count(waves, Wave::Pausing, &Wave::state)) {
      if (round % rounds_per_yield == 0) std::this_thread::yield();  // they may be waiting for the host
      continue;
    }
    for (const Wave& wave : waves)
      require(wave.state == waves[0].state && wave.next == waves[0].next, LaunchFailure,
              "only some waves of a block reach a barrier");
    if (waves[0].state == Wave::Done) return;
    for (Wave& wave : waves) wave.state = Wave::Pausing;
  }
}

void start(const Kernel& kernel, Wave& wave, unsigned block, unsigned first_thread) {
  for (unsigned lane = 0; lane < wave.size; ++lane) wave.registers[thread_slot][lane] = first_thread + lane;
  wave.registers[block_slot].fill(block);
  wave.active = wave.live = ~LaneSet{0} >> (64 - std::min(kernel.threads - first_thread, wave.size));
  wave.next = 0;
  wave.state = Wave::Pausing;
}

void check_restricted(const Kernel& kernel, std::span<const Window> windows) {
  for (size_t restricted = 0; restricted < windows.size(); ++restricted) {
    const Window& a = windows[restricted];
    if (!kernel.buffers[restricted].is_restricted || a.lowest > a.highest) continue;
    for (size_t other = 0; other < windows.size(); ++other) {
      const Window& b = windows[other];
      if (kernel.buffers[other].is_restricted || !kernel.buffers[other].parameter || b.lowest > b.highest) continue;
      require(a.address + a.highest <= b.address + b.lowest || b.address + b.highest <= a.address + a.lowest,
              LaunchFailure, "a restricted pointer reaches memory that the kernel may write");
    }
  }
}

}  // namespace

void run_grid(const Kernel& kernel, unsigned blocks, std::vector<uint64_t> arguments, std::vector<Window> windows,
              std::vector<Register>& registers) {
  const accy::core::DefaultFloatMode mode;
  std::vector<std::vector<unsigned char>> shared;
  for (size_t i = 0; i < windows.size(); ++i) {
    const Buffer& buffer = kernel.buffers[i];
    if (buffer.parameter)
      arguments[*buffer.parameter] = reinterpret_cast<uintptr_t>(windows[i].base);
    else
      windows[i] = {shared.emplace_back(buffer.shared_bytes).data(), 0, static_cast<int64_t>(buffer.shared_bytes),
                    buffer.shared_alignment};
  }
  if (kernel.native) return kernel.native(arguments.data(), blocks, kernel.threads);

  // Waves that never wait for each other take turns in the same registers.
  const unsigned wave_count = (kernel.threads + kernel.wave_size - 1) / kernel.wave_size;
  std::vector<Wave> waves(kernel.waits ? wave_count : 1);
  registers.resize(std::max(registers.size(), waves.size() * kernel.slot_count));
  for (size_t i = 0; i < waves.size(); ++i) {
    Register* const own = &registers[i * kernel.slot_count];
    waves[i] = {own, windows, kernel.wave_size};
    own[grid_size_slot].fill(uint64_t{blocks} * kernel.threads);
    for (const auto& [bits, slot] : kernel.constants) own[slot].fill(bits);
    for (const auto& [position, slot] : kernel.scalar_parameters) own[slot].fill(arguments[position]);
  }

  for (unsigned turn = 0; turn < blocks; ++turn) {
    const unsigned block = turn % 2 ? turn / 2 : blocks - 1 - turn / 2;
    for (std::vector<unsigned char>& bytes : shared) std::ranges::fill(bytes, unwritten);
    for (unsigned first = 0; first < wave_count; first += waves.size()) {
      for (unsigned i = 0; i < waves.size(); ++i)
        start(kernel, waves[i], block, (wave_count - 1 - first - i) * kernel.wave_size);
      run_together(kernel, waves);
    }
  }
  check_restricted(kernel, windows);
}

}  // namespace hip_standin
