// Branches, barriers, shuffles, votes and sleeps.
#include <thread>

#include "decoder.hpp"
#include "failure.hpp"

namespace standin {
namespace {

/// For the instructions whose whole effect is their flow.
void nothing(const Instruction&, Warp&, Mask) {}

void check_barrier(const Instruction& instruction, Warp& warp, Mask lanes) {
  expect(lanes == warp.live, LAUNCH_FAILED, "a barrier is divergent: only part of a warp reaches it");
  expect(warp.rows[instruction.inputs[0]][std::countr_zero(lanes)] == 0, NOT_SUPPORTED, "only barrier 0 is modelled");
}

void check_members(const Warp& warp, Mask members, Mask lanes, unsigned lane) {
  expect(members >> lane & 1, LAUNCH_FAILED, "a thread is not in the mask of its shuffle or vote");
  expect((members & warp.live & ~lanes) == 0, LAUNCH_FAILED,
         "a shuffle is divergent, or a vote: part of its mask is elsewhere");
}

template <bool IsButterfly>
void shuffle(const Instruction& instruction, Warp& warp, Mask lanes) {
  const Row values = warp.rows[instruction.inputs[0]];
  for_each_lane(lanes, [&](unsigned lane) {
    const auto input = [&](int position) {
      return static_cast<uint32_t>(warp.rows[instruction.inputs[position]][lane]);
    };
    const Mask members = input(3);
    check_members(warp, members, lanes, lane);

    const unsigned segment = input(2) >> 8 & 31;
    const unsigned last_lane = (lane & segment) | (input(2) & 31 & ~segment);
    const unsigned partner = IsButterfly ? lane ^ (input(1) & 31) : (lane & segment) | (input(1) & 31 & ~segment);
    const unsigned source = partner <= last_lane ? partner : lane;
    expect((lanes & members) >> source & 1, LAUNCH_FAILED, "a shuffle reads a thread that does not take part");
    warp.rows[instruction.outputs[0]][lane] = values[source];
  });
}

void ballot(const Instruction& instruction, Warp& warp, Mask lanes) {
  Mask votes = 0;
  for_each_lane(lanes, [&](unsigned lane) { votes |= (warp.rows[instruction.inputs[0]][lane] & 1) << lane; });
  for_each_lane(lanes, [&](unsigned lane) {
    const auto members = static_cast<Mask>(warp.rows[instruction.inputs[1]][lane]);
    check_members(warp, members, lanes, lane);
    warp.rows[instruction.outputs[0]][lane] = votes & members;
  });
}

/// What a sleeping warp waits for can only be a thread of the host.
void give_way(const Instruction&, Warp&, Mask) { std::this_thread::yield(); }

}  // namespace

Handler decode_control(Decoder& decoder) {
  if (decoder.opcode() == "ret") {
    decoder.instruction.flow = Instruction::Return;
    return nothing;
  }
  if (decoder.opcode() == "bra") {
    decoder.instruction.flow = Instruction::Branch;
    decoder.label();
    return nothing;
  }
  if (decoder.opcode() == "bar") {
    decoder.instruction.flow = Instruction::Barrier;
    decoder.need("sync");
    decoder.input(u32);
    return check_barrier;
  }
  if (decoder.opcode() == "shfl") {
    decoder.need("sync");
    const bool is_butterfly = decoder.accept("bfly");
    if (!is_butterfly) decoder.need("idx");
    decoder.need("b32");
    decoder.operands(b32, 4);
    return is_butterfly ? shuffle<true> : shuffle<false>;
  }
  if (decoder.opcode() == "vote") {
    for (const std::string_view modifier : {"sync", "ballot", "b32"}) decoder.need(modifier);
    decoder.output(b32);
    decoder.input(pred);
    decoder.input(b32);
    return ballot;
  }
  if (decoder.opcode() == "nanosleep") {
    decoder.need("u32");
    decoder.input(u32);
    return give_way;
  }
  return nullptr;
}

}  // namespace standin
