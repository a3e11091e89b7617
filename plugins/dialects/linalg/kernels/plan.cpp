// Turns the phases of a factorisation into launches.
#include <algorithm>

#include "strips.hpp"

namespace accy::linalg::kernels {
namespace {

using library::Result;
using library::Worker;

/// A step is a launch of its own if it takes this long, and the batch alone would leave threads idle.
constexpr double shared_step_nanoseconds = 8000;
constexpr double shared_nanoseconds = 60000;
constexpr int64_t busy_batch = 32;
/// Scratch that is too large for a block is there for so many workers, which share a longer batch out.
constexpr int64_t most_slots = 64;
/// Longer work counts as this long, which keeps the sums of costs in range.
constexpr double most_nanoseconds = 1e9;

/// Hands out a kernel's buffers, one or two for each tensor.
class Buffers {
 public:
  explicit Buffers(const Terms& buffers) : buffers_(buffers) {}

  /// The view of the tensor's matrix of that number.
  View next(const Matrix& a, Term number) {
    const Store store{buffers_[next_], a.is_complex ? buffers_[next_ + 1] : Term()};
    next_ += a.is_complex ? 2 : 1;
    return {store, number * a.size(), a.columns, 1, 1};
  }

 private:
  const Terms& buffers_;
  size_t next_ = 0;
};

class Launches {
 public:
  Launches(const Plan& plan, Launcher& launcher)
      : plan_(plan), layout_(plan.layout), launcher_(launcher), builder_(plan.operands[0].builder()) {
    for (const Expr& operand : plan.operands)
      for (const Value part : operand.parts()) operands_.push_back(part);
  }

  Tensors run() const {
    double total = 0;
    int64_t steps = 1;
    int64_t jobs = 1;
    for (const Phase& phase : plan_.phases) {
      total += phase.nanoseconds;
      steps = std::max(steps, phase.steps);
      jobs = std::max(jobs, phase.jobs);
    }
    const bool is_long = total >= std::max(shared_nanoseconds, shared_step_nanoseconds * static_cast<double>(steps));
    const std::vector<Value> parts = is_long && jobs > 1 && layout_.batch < busy_batch ? share() : launch_whole(total);
    Tensors outputs;
    for (size_t next = 0; const Output& output : plan_.outputs) {
      outputs.emplace_back(builder_, parts[next], output.matrix.is_complex ? parts[next + 1] : Value());
      next += outputs.back().parts().size();
    }
    return outputs;
  }

 private:
  std::vector<Result> new_outputs() const {
    const Ints first = plan_.operands[0].shape();
    std::vector<Result> results;
    for (const auto& [matrix, is_vector] : plan_.outputs) {
      Shape shape(first.begin(), first.end() - 2);
      shape.push_back(matrix.rows);
      if (!is_vector) shape.push_back(matrix.columns);
      results.insert(results.end(), matrix.is_complex ? 2 : 1, builder_.tensor(matrix.dtype, shape));
    }
    return results;
  }

  void add_scratch(std::vector<Result>& results, int64_t slots) const {
    for (const Matrix& matrix : plan_.scratch)
      results.insert(results.end(), matrix.is_complex ? 2 : 1, Result(matrix.dtype, slots * matrix.size()));
  }

  /// The rest of a block's memory is for what jobs allocate.
  bool is_scratch_private() const {
    uint64_t bytes = 0;
    for (const Matrix& matrix : plan_.scratch)
      bytes += matrix.size() * byte_size(matrix.dtype) * (matrix.is_complex ? 2 : 1);
    return layout_.group > 1 || bytes <= launcher_.target.shared_bytes / 2;
  }

  /// A job with the views of its first matrix in the launch's buffers. Without a `slot`, its scratch is private.
  Job job_for(const Worker& worker, Term first, bool has_outputs, Term slot) const {
    Job job(worker.k, layout_);
    Buffers read(worker.inputs);
    Buffers written(worker.outputs);
    for (const Matrix& matrix : plan_.inputs) job.inputs.push_back(read.next(matrix, first));
    if (has_outputs)
      for (const Output& output : plan_.outputs) job.outputs.push_back(written.next(output.matrix, first));
    for (const Matrix& matrix : plan_.scratch)
      job.scratch.push_back(slot ? written.next(matrix, slot) : job.allocate(matrix));
    return job;
  }

  std::vector<Value> launch_whole(double nanoseconds) const {
    const bool is_private = is_scratch_private();
    const int64_t groups = divide_up(layout_.batch, layout_.group);
    const int64_t each = is_private ? 1 : divide_up(groups, most_slots);
    const int64_t slots = divide_up(groups, each);
    std::vector<Result> results = new_outputs();
    if (!is_private) add_scratch(results, slots);
    const library::Workers workers{
        {slots}, std::min(nanoseconds * static_cast<double>(each), most_nanoseconds), layout_.lanes};
    return launcher_.launch(builder_, plan_.name, operands_, results, workers, [&](const Worker& worker) {
      const Writer writer(worker.k);
      const Term slot = worker.place[0];
      writer.loop(0, writer.portion(groups, slot * each, each), [&](Term turn) {
        const Term first = (slot * each + turn) * layout_.group;
        Job job = job_for(worker, first, true, is_private ? Term() : slot);
        if (layout_.group > 1) return run_in_lanes(job, job.portion(layout_.batch, first, layout_.group));
        run_phases(job);
      });
    });
  }

  void run_phases(Job& job) const {
    for (const Phase& phase : plan_.phases) {
      job.loop(0, phase.steps, [&](Term step) {
        job.loop(0, phase.jobs, [&](Term number) {
          job.step = step;
          job.number = number;
          phase.body(job);
        });
      });
    }
  }

  /// The phases work on copies of so many matrices' inputs and outputs, with a lane for each matrix.
  void run_in_lanes(const Job& outside, Term count) const {
    const auto lines_of = [&](const View& view, const Matrix& matrix) {
      return Lines{view.store, view.first(), matrix.size(), 1, layout_.group, count};
    };
    Job job = outside;
    for (size_t i = 0; i < job.inputs.size(); ++i) {
      job.inputs[i] = job.allocate(plan_.inputs[i]);
      job.read(lines_of(outside.inputs[i], plan_.inputs[i]), plan_.inputs[i].size(),
               [&](Term element, const Number& x) { job.inputs[i].set(0, element, x); });
    }
    for (size_t i = 0; i < job.outputs.size(); ++i) job.outputs[i] = job.allocate(plan_.outputs[i].matrix);
    run_phases(job);
    for (size_t i = 0; i < job.outputs.size(); ++i)
      job.write(lines_of(outside.outputs[i], plan_.outputs[i].matrix), plan_.outputs[i].matrix.size(),
                [&](Term element) { return job.outputs[i].at(0, element); });
  }

  /// The scratch tensors go from launch to launch, in place.
  std::vector<Value> share() const {
    std::vector<Result> fresh;
    add_scratch(fresh, layout_.batch);
    std::vector<Value> written = launch_step(plan_.phases[0], {}, fresh);
    for (const Phase& phase : std::span(plan_.phases).subspan(1)) {
      const std::vector<Result> scratch(written.begin(), written.end());
      const Value step = phase.steps > 1 ? constant(builder_, DType::I32, {}, 0).value() : Value();
      written = launch_step(phase, step, scratch);
      if (step) written = repeated(written[0].op(), phase.steps);
    }
    return written;
  }

  /// Moves a launch into a loop that gives it its step and carries what it writes.
  std::vector<Value> repeated(Op launch, int64_t steps) const {
    const size_t first_tied = operands_.size() + 1;
    Tensors scratch;
    for (const Value tied : launch.operands().subspan(first_tied)) scratch.emplace_back(builder_, tied);
    std::vector<Expr*> carried;
    for (Expr& part : scratch) carried.push_back(&part);
    repeat(steps, carried, [&](const Expr& step) {
      builder_.move_here(launch);
      launch.set_operand(operands_.size(), step.value());
      for (size_t i = 0; i < scratch.size(); ++i) {
        launch.set_operand(first_tied + i, scratch[i].value());
        scratch[i] = Expr(builder_, launch.result(i));
      }
    });
    std::vector<Value> parts;
    for (const Expr& part : scratch) parts.push_back(part.value());
    return parts;
  }

  /// `step` is null if the phase has only one, as the first and the last have.
  std::vector<Value> launch_step(const Phase& phase, Value step, const std::vector<Result>& scratch) const {
    const bool is_last = &phase == &plan_.phases.back();
    std::vector<Result> results = is_last ? new_outputs() : std::vector<Result>();
    results.insert(results.end(), scratch.begin(), scratch.end());
    std::vector<Value> operands = operands_;
    if (step) operands.push_back(step);
    const double nanoseconds = phase.nanoseconds / static_cast<double>(phase.steps * phase.jobs);
    const library::Workers workers{{layout_.batch, phase.jobs}, std::min(nanoseconds, most_nanoseconds), layout_.lanes};
    return launcher_.launch(builder_, plan_.name, operands, results, workers, [&](const Worker& worker) {
      Job job = job_for(worker, worker.place[0], is_last, worker.place[0]);
      job.step = step ? convert(worker.scalar(operands_.size()), DType::I64) : job.index(0);
      job.number = worker.place[1];
      phase.body(job);
    });
  }

  const Plan& plan_;
  const Layout& layout_;
  Launcher& launcher_;
  Builder& builder_;
  std::vector<Value> operands_;
};

}  // namespace

Tensors Plan::launch(Launcher& launcher) const { return Launches(*this, launcher).run(); }

}  // namespace accy::linalg::kernels
