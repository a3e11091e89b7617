// Groups a loop's buffers by its swaps, and gives each group the fastest storage that it fits.
#include "layout.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace accy::merge {
namespace {

using Storage = Group::Storage;

/// Of one buffer: more values would only be spilled.
constexpr int64_t max_pieces = 16;
constexpr int64_t max_vector_registers = 8;

/// The grain that an access allows: 0 unless it stands for a fixed set of values.
int64_t grain_of(Op access, int64_t size, bool runs_once) {
  if (access.code() == Code::Prefetch) return size;
  const bool is_store = access.code() == Code::Store;
  const Values place = access.operands().subspan(is_store ? 1 : 0);
  if (place.size() > 2 || place[1].type().size() > 1 || !constant_of(place[1])) return 0;
  // A store in a kernel's own loop or branch would have to be carried out of that.
  if (is_store && (!runs_once || access.parent().parent().code() != Code::Kernel)) return 0;
  const int64_t first = constant_of(place[1]).integer();
  const int64_t lanes = (is_store ? access.operand(0) : access.result()).type().size();
  const int64_t stride = access.integer_or("stride", 1);
  if (std::abs(stride) > size || first < 0 || first >= size) return 0;
  const int64_t last = first + (lanes - 1) * stride;
  if (last < 0 || last >= size) return 0;
  return stride == 1 ? std::gcd(first, lanes) : 1;
}

int64_t common_grain(int64_t a, int64_t b) { return a == 0 || b == 0 ? 0 : std::gcd(a, b); }

class Grouper {
 public:
  explicit Grouper(const Kernels& kernels) : kernels_(kernels) {}

  std::vector<Group> run(Op loop) && {
    for (const Block region : loop.blocks()) walk(region, [this](Op step) { note(step); });
    std::erase_if(groups_, [](const Group& group) { return group.members.empty(); });
    return std::move(groups_);
  }

 private:
  void note(Op step) {
    for (const Value buffer : step.operands())
      if (numbers_.try_emplace(buffer, groups_.size()).second)
        groups_.push_back({.members = {buffer}, .grain = buffer.type().size()});
    for (const Value buffer : written_by(step)) group_of(buffer).is_written = true;
    if (step.code() == Code::PlanSwap) join(step.operand(0), step.operand(1));
    if (step.code() != Code::PlanLaunch) return;
    for (const Value argument : kernel_of(step, kernels_).op.block().arguments()) {
      Group& group = group_of(step.operand(argument.index()));
      for (const Op access : argument.users())
        group.grain = common_grain(group.grain, grain_of(access, group.size(), step.integer("blocks") == 1));
    }
  }

  Group& group_of(Value buffer) { return groups_[numbers_.at(buffer)]; }

  void join(Value a, Value b) {
    const size_t number = numbers_.at(a);
    if (numbers_.at(b) == number) return;
    const Group absorbed = std::exchange(group_of(b), {});
    groups_[number].grain = common_grain(groups_[number].grain, absorbed.grain);
    for (const Value member : absorbed.members) {
      groups_[number].members.push_back(member);
      numbers_[member] = number;
    }
  }

  const Kernels& kernels_;
  std::vector<Group> groups_;
  std::unordered_map<Value, size_t, HandleHash> numbers_;
};

/// In thread form, what one thread stores another may load, so there it stays in memory.
bool fits_registers(const Group& group, const accy_target& target) {
  return target.form != ACCY_FORM_THREAD && group.grain > 0 && group.size() <= max_pieces * group.grain &&
         group.size() * byte_size(group.dtype()) <= max_vector_registers * target.vector_bytes;
}

}  // namespace

int64_t Group::alignment() const {
  return std::min<int64_t>(static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(size()))),
                           ACCY_BUFFER_ALIGNMENT / byte_size(dtype()));
}

bool is_local_to(Op op, Value buffer) {
  if (buffer.op().code() != Code::PlanAlloc) return false;
  Op outer = buffer.block().parent();
  while (outer && outer != op) outer = outer.parent().parent();
  return outer == op;
}

std::vector<Group> lay_out(Op loop, const Survey& survey, const Kernels& kernels, const accy_target& target) {
  auto room = static_cast<int64_t>(target.shared_bytes) - survey.scratch_bytes;
  std::vector<Group> groups = Grouper(kernels).run(loop);
  const auto bytes_of = [](const Group& group) { return padded(group.total_size() * byte_size(group.dtype())); };
  std::ranges::sort(groups, {}, [&](const Group& group) { return std::pair(bytes_of(group), group.members[0].id()); });
  for (Group& group : groups) {
    const bool is_lone = group.members.size() == 1;
    if (!group.is_written) continue;
    const bool is_shared = is_lone && !is_local_to(loop, group.members.front());
    if (fits_registers(group, target) && !(is_shared && survey.trip_counter)) {
      group.storage = Storage::Registers;
    } else if (is_shared) {
      group.storage = Storage::Itself;
    } else if (bytes_of(group) <= room) {
      group.storage = Storage::Scratch;
      room -= bytes_of(group);
    } else {
      group.storage = is_lone && survey.blocks == 1 ? Storage::Itself : Storage::Temporary;
    }
  }
  return groups;
}

}  // namespace accy::merge
