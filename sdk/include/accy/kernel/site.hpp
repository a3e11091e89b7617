// Where the operations of the routine that is being built go, and how a thread leaves its loops early.
#pragma once

#include <source_location>
#include <unordered_set>

#include "../builder.hpp"

namespace accy::kernel {

/// The IR has no jumps. So a jump clears flags, and what follows it goes into a branch that tests them.
struct Site {
  /// The body of the kernel, or of a loop that is being built. The flags are made when a jump needs them.
  struct Frame {
    Block body;
    accy_cursor outside = {};
    Value runs_on = {};  // a variable: whether the thread is still in this trip
    Value repeats = {};  // a variable: whether it may begin another
    size_t jumps = 0;
  };

  /// Makes an operation that remembers its place in the author's source.
  Op create(Code code, Values operands, List<Type> results, const std::source_location& where,
            Attributes attributes = {}, List<Block> blocks = {}) {
    at.location = {where.line(), where.column()};
    latest_file = where.file_name();
    for (const Value operand : operands) check_visible(operand);
    const Op op = at.create(code, operands, results, attributes, blocks);
    if (file != where.file_name()) op.set("source", at.string(where.file_name()));
    return op;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(ACCY_ERROR_INVALID_PROGRAM, concat(cause, " (near ", latest_file, ':', at.location.line, ')'),
                at.location);
  }

  void check_is(const Site& other) const {
    if (this != &other) fail("a value of one kernel or pipeline is used in another: pass it as an argument");
  }

  Value check_visible(Value value) const {
    if (ended.contains(value.block()))
      fail("a value is used after the end of the branch or loop that made it: keep it in a Var from outside");
    return value;
  }

  Value get(Value variable) const {
    return at.create(Code::Get, {check_visible(variable)}, {at.scalar(variable.dtype())}).result();
  }
  void set(Value variable, Value value) const { at.create(Code::Set, {value, check_visible(variable)}, {}); }

  /// Builds into a block, and leaves it without its core.yield.
  void build_in(Block block, Callback<void()> build) {
    const accy_cursor outside = std::exchange(at.cursor, {block.raw(), nullptr});
    build();
    for (Block inner(at.cursor.block); inner != block; inner = inner.parent().parent()) ended.insert(inner);
    ended.insert(block);
    at.cursor = outside;
  }

  /// Likewise for the body of a loop, which is to be made at the cursor.
  Frame build_trip(Block body, Callback<void()> build) {
    frames.push_back({body, at.cursor});
    build_in(body, build);
    const Frame frame = frames.back();
    frames.pop_back();
    return frame;
  }

  /// Makes a branch or a loop with `build`, and keeps the threads that jumped out of it from what follows.
  void build_control(Callback<void()> build) {
    const size_t jumps = frames.back().jumps;
    build();
    if (frames.back().jumps == jumps) return;
    const Block sides[] = {at.block(), at.block()};
    for (const Block side : sides) Builder(side, at.location).yield();
    at.create(Code::If, {get(frames.back().runs_on)}, {}, {}, sides);
    at.cursor = {sides[0].raw(), sides[0].last().raw()};
  }

  /// Ends the current trip of the frame at `depth`, and unless it `repeats`, its loop.
  void jump(size_t depth, bool repeats) {
    build_control([&] {
      const Value no = at.constant(at.boolean(false));
      for (size_t d = depth; d < frames.size(); ++d) {
        Frame& frame = frames[d];
        ++frame.jumps;
        set(flag(frame.runs_on, {frame.body.raw(), frame.body.first().raw()}), no);
        if (d > depth || !repeats) set(flag(frame.repeats, frame.outside), no);
      }
    });
  }

  /// Makes the variable there, as true, unless it exists.
  Value flag(Value& variable, accy_cursor place) const {
    const Builder there(place, at.location);
    if (!variable)
      variable = there.create(Code::Variable, {there.constant(at.boolean(true))}, {at.buffer(DType::I1, {1})}).result();
    return variable;
  }

  Builder at;
  std::string_view file;
  std::string_view latest_file = file;  // that of at.location
  std::vector<Frame> frames = {{Block(at.cursor.block)}};
  std::unordered_set<Block, HandleHash> ended = {};
};

/// What the body of a loop may take as its last parameter. It also serves the loops inside that one.
class Loop {
 public:
  explicit Loop(Site& site) : site_(site), depth_(site.frames.size() - 1), body_(site.frames.back().body) {}

  /// As `break`.
  void leave() const { jump(false); }
  /// As `continue`, except that a do_while runs again whatever it would have returned.
  void next() const { jump(true); }

 private:
  void jump(bool repeats) const {
    if (depth_ >= site_.frames.size() || site_.frames[depth_].body != body_) site_.fail("a Loop is used after its end");
    site_.jump(depth_, repeats);
  }

  Site& site_;
  size_t depth_;
  Block body_;
};

}  // namespace accy::kernel
