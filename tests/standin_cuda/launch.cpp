// Runs a grid: the blocks from last to first, since their order is free, and in each the warps one
// at a time from barrier to barrier, so that a missing barrier gives a wrong result.
#include "launch.hpp"

#include <algorithm>
#include <cstring>

#include "../../core/support/float_mode.hpp"
#include "failure.hpp"
#include "memory.hpp"

namespace standin {
namespace {

/// The threads at the earliest instruction always run first, so those that a branch parted meet again.
class WarpRunner {
 public:
  explicit WarpRunner(Spaces& spaces)
      : kernel_(spaces.kernel),
        rows_(std::make_unique_for_overwrite<Row[]>(kernel_.row_count)),
        defined_(kernel_.row_count),
        warp_{&spaces, rows_.get(), defined_.data()} {
    for (const auto& [bits, row] : kernel_.constants) rows_[row].fill(bits);
  }

  void start(unsigned block, unsigned blocks, unsigned first_thread, unsigned threads) {
    std::ranges::fill(defined_, 0);
    std::fill_n(defined_.begin(), special_rows, ~Mask{0});
    for (const auto& [bits, row] : kernel_.constants) defined_[row] = ~Mask{0};
    for (unsigned lane = 0; lane < warp_size; ++lane) rows_[thread_row][lane] = first_thread + lane;
    rows_[block_row].fill(block);
    rows_[block_count_row].fill(blocks);
    warp_.live = ~Mask{0} >> (warp_size - std::min(threads - first_thread, warp_size));
    waiting_ = {{0, warp_.live}};
  }

  /// Returns the barrier at which the warp waits, or null once all its threads have returned.
  const Instruction* run() {
    while (!waiting_.empty()) {
      auto [position, lanes] = std::pair<size_t, Mask>(*waiting_.begin());
      waiting_.erase(waiting_.begin());
      const size_t meeting = waiting_.empty() ? kernel_.instructions.size() : waiting_.begin()->first;

      const Instruction* instruction = nullptr;
      Mask active = 0;
      do {
        instruction = &kernel_.instructions[position++];
        active = execute(*instruction, lanes);
      } while (position != meeting && (instruction->flow == Instruction::Next || !active));

      if (instruction->flow == Instruction::Branch) wait_at(instruction->offset, active);
      if (instruction->flow == Instruction::Return) warp_.live &= ~active;
      const bool leaves = instruction->flow == Instruction::Branch || instruction->flow == Instruction::Return;
      wait_at(position, leaves ? lanes & ~active : lanes);
      if (instruction->flow == Instruction::Barrier && active) return instruction;
    }
    return nullptr;
  }

 private:
  void wait_at(size_t position, Mask lanes) {
    if (lanes) waiting_[position] |= lanes;
  }

  void check_defined(RowIndex row, Mask lanes) const {
    expect((lanes & ~defined_[row]) == 0, LAUNCH_FAILED, "a register is read before it is written");
  }

  Mask guarded(const Instruction& instruction, Mask lanes) const {
    if (!instruction.guard) return lanes;
    check_defined(*instruction.guard, lanes);
    Mask set = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane)
      set |= static_cast<Mask>(rows_[*instruction.guard][lane] & 1) << lane;
    return lanes & (instruction.guard_is_negated ? ~set : set);
  }

  /// Returns the lanes that the guard lets through.
  Mask execute(const Instruction& instruction, Mask lanes) {
    try {
      const Mask active = guarded(instruction, lanes);
      for (const RowIndex input : instruction.inputs) check_defined(input, active);
      if (active && instruction.run) instruction.run(instruction, warp_, active);
      for (const RowIndex output : instruction.outputs) defined_[output] |= active;
      return active;
    } catch (Failure& failure) {
      failure.message = at_line(instruction.line, failure.message);
      throw;
    }
  }

  const Kernel& kernel_;
  std::unique_ptr<Row[]> rows_;
  std::vector<Mask> defined_;
  Warp warp_;
  std::map<size_t, Mask> waiting_;
};

void run_to_end(std::span<WarpRunner> warps) {
  while (true) {
    const Instruction* barrier = warps.back().run();
    for (WarpRunner& warp : warps.first(warps.size() - 1))
      if (const Instruction* other = warp.run(); other != barrier)
        throw Failure{LAUNCH_FAILED, at_line((other ? other : barrier)->line,
                                             "a barrier is divergent: only some warps of a block reach it")};
    if (!barrier) return;
  }
}

}  // namespace

Launch::Launch(std::shared_ptr<const Kernel> kernel, const KernelNodeParameters& parameters)
    : kernel_(std::move(kernel)),
      function_(parameters.function),
      blocks_(parameters.grid[0]),
      threads_(parameters.block[0]) {
  for (const int axis : {1, 2})
    expect(parameters.grid[axis] == 1 && parameters.block[axis] == 1, NOT_SUPPORTED, "only the x axis is modelled");
  expect(!parameters.shared_bytes && !parameters.extra, NOT_SUPPORTED, "no dynamic shared memory or packed arguments");
  expect(blocks_ >= 1 && blocks_ <= 0x7fffffff, INVALID_VALUE, "a grid has 1 to 2^31 - 1 blocks");
  expect(threads_ >= 1 && threads_ <= 1024, INVALID_VALUE, "a block has 1 to 1024 threads");
  expect(threads_ <= kernel_->max_threads, INVALID_VALUE, "the block is larger than .maxntid");
  expect(!kernel_->required_threads || threads_ == kernel_->required_threads, INVALID_VALUE,
         "the block differs from .reqntid");
  expect(parameters.arguments || kernel_->parameters.empty(), INVALID_VALUE, "the kernel needs arguments");

  void** argument = parameters.arguments;
  for (const Extent& parameter : kernel_->parameters) {
    arguments_.resize(parameter.begin + parameter.size);
    std::memcpy(&arguments_[parameter.begin], *argument++, parameter.size);
  }
}

void Launch::run(GlobalMemory& memory) const {
  const accy::core::DefaultFloatMode mode;  // a device does not know that of the thread that waits for it
  std::vector<unsigned char> shared(kernel_->shared_span);
  Spaces spaces{*kernel_, arguments_, shared, memory};
  memory.begin_launch();

  // Without barriers, the warps take turns in one set of registers.
  const unsigned warp_count = (threads_ + warp_size - 1) / warp_size;
  const bool has_barrier = std::ranges::count(kernel_->instructions, Instruction::Barrier, &Instruction::flow) > 0;
  const unsigned resident = has_barrier ? warp_count : 1;
  std::vector<WarpRunner> warps;
  for (unsigned i = 0; i < resident; ++i) warps.emplace_back(spaces);

  for (unsigned block = blocks_; block-- > 0;) {
    std::ranges::fill(shared, poison);
    try {
      for (unsigned first = 0; first < warp_count; first += resident) {
        for (unsigned i = 0; i < resident; ++i) warps[i].start(block, blocks_, (first + i) * warp_size, threads_);
        run_to_end(warps);
      }
    } catch (Failure& failure) {
      failure.message = "in block " + std::to_string(block) + " of " + kernel_->name + ", " + failure.message;
      throw;
    }
  }
}

}  // namespace standin
