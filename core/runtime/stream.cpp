// The two kinds of stream: a backend's own, and a thread for a device that works in host memory.
#include "runtime/stream.hpp"

#include "runtime/worker.hpp"

namespace accy::core {
namespace {

class HostStream : public accy_stream {
 public:
  explicit HostStream(accy_device& device) : accy_stream(device) {}

  void* native() const override { return nullptr; }

  void run(const MainRun& given, Buffers buffers, accy_buffer** results) override {
    MainRun run = given;
    const Program& program = run.executable().main();
    const auto frame = program.borrow_frame();
    run.measure(*frame);
    Buffers made;
    uint64_t bytes = 0;
    for (const Result result : given.has_destinations() ? List<Result>() : program.plan().results) {
      made.push_back(frame->is_left_in_input(result) ? view_of(*given.options().inputs[result.slot])
                                                     : new_buffer(device(), frame->type_of(result)));
      bytes += made.back()->memory.capacity();
      run.add_destination(made.back()->array);
    }
    worker_.submit({[run, executable = Ref<accy_executable>(&run.executable()), buffers = std::move(buffers), made,
                     cancel = Ref<const accy_cancel>(run.options().cancel)] { run.run_and_wait(); },
                    bytes});
    for (Ref<accy_buffer>& result : made) *results++ = result.detach();
  }

  void launch(const Launch& launch, List<accy_argument> arguments) override {
    launch.measure(*launch.routine().program.borrow_frame());
    Few<Ref<accy_buffer>> buffers;
    for (const accy_argument& argument : arguments) buffers.emplace_back(argument.buffer);
    worker_.submit({[launch, executable = Ref<accy_executable>(&launch.routine().executable),
                     buffers = std::move(buffers)] { launch.run_and_wait(); }});
  }

  void copy(const Copy& copy) override {
    worker_.submit({[copy] { copy.run_and_wait(); }});
  }

  std::shared_ptr<const Mark> mark() override {
    auto mark = std::make_shared<Mark>(device());
    worker_.submit({.mark = mark});
    return mark;
  }

  void wait_for(const std::shared_ptr<const Mark>& mark) override {
    worker_.submit({[mark] { mark->wait(); }});
  }

  void synchronize() override { worker_.wait(); }

 private:
  Worker worker_;
};

/// It learns that work is over only when it is synchronised, and keeps everything until then.
class BackendStream : public accy_stream {
 public:
  BackendStream(accy_device& device, Queue queue) : accy_stream(device), queue_(std::move(queue)) {}
  ~BackendStream() override { queue_.drain(); }

  void* native() const override {
    const Backend& backend = device().backend;
    return backend.native_stream ? backend.native_stream(queue_.raw()) : nullptr;
  }

  void run(const MainRun& run, Buffers buffers, accy_buffer** results) override {
    RunContext& context = context_for(run.executable(), run.executable().main());
    run.measure(context.frame);
    held_.buffers.insert(held_.buffers.end(), buffers.begin(), buffers.end());
    const size_t first_result = held_.buffers.size();
    start(context, run.options());
    for (size_t i = first_result; i < held_.buffers.size(); ++i) {
      held_bytes_ += held_.buffers[i]->memory.capacity();
      *results++ = Ref<accy_buffer>(held_.buffers[i]).detach();
    }
  }

  void launch(const Launch& launch, List<accy_argument> arguments) override {
    const accy_routine& routine = launch.routine();
    RunContext& context = context_for(routine.executable, routine.program);
    launch.measure(context.frame);
    for (const accy_argument& argument : arguments)
      if (argument.buffer) held_.buffers.emplace_back(argument.buffer);
    routine.naming_failures([&] { start(context, {}); });
  }

  void copy(const Copy& copy) override {
    if (copy.device() != &device()) {  // so the backend cannot queue it
      synchronize();
      return copy.run_and_wait();
    }
    make_room();
    held_.buffers.insert(held_.buffers.end(), {copy.to.buffer, copy.from.buffer});
    copy.start(queue_);
  }

  std::shared_ptr<const Mark> mark() override {
    make_room();
    const std::shared_ptr<const Mark>& mark = marks_.emplace_back(std::make_shared<Mark>(device()));
    device().backend.check(device().backend.record_event(mark->raw(), queue_.raw()));
    return mark;
  }

  void wait_for(const std::shared_ptr<const Mark>& mark) override {
    if (&mark->device() != &device()) return mark->wait();  // a backend waits only for its own device
    make_room();
    marks_.push_back(mark);
    device().backend.check(device().backend.wait_event(queue_.raw(), mark->raw()));
  }

  void synchronize() override {
    try {
      queue_.synchronize();
    } catch (...) {
      let_go();
      throw;
    }
    let_go();
  }

 private:
  /// Runs on one stream follow each other, so one context serves all those of a program.
  struct Lease {
    Ref<accy_executable> executable;
    ContextLoan context;
  };

  void make_room() {
    if (held_bytes_ > most_queued_bytes || held_.buffers.size() + marks_.size() > most_queued_items) synchronize();
  }

  RunContext& context_for(accy_executable& executable, const Program& program) {
    make_room();
    auto found = leases_.find(&program);
    if (found == leases_.end()) found = leases_.emplace(&program, Lease{&executable, program.borrow_context()}).first;
    return *found->second.context;
  }

  void start(RunContext& context, const RunOptions& options) {
    const size_t first_leftover = held_.memory.size();
    context.start(queue_, held_, options);
    for (size_t i = first_leftover; i < held_.memory.size(); ++i) held_bytes_ += held_.memory[i].capacity();
  }

  void let_go() {
    held_.clear();
    leases_.clear();
    marks_.clear();
    held_bytes_ = 0;
  }

  Queue queue_;
  std::unordered_map<const Program*, Lease> leases_;
  Holdings held_;
  std::vector<std::shared_ptr<const Mark>> marks_;
  uint64_t held_bytes_ = 0;
};

}  // namespace
}  // namespace accy::core

using namespace accy::core;

std::unique_ptr<accy_stream> accy_stream::create(accy_device& device) {
  if (device.has_host_memory()) return std::make_unique<HostStream>(device);
  return std::make_unique<BackendStream>(device, Queue(device));
}

std::unique_ptr<accy_stream> accy_stream::wrap(accy_device& device, void* native) {
  return std::make_unique<BackendStream>(device, Queue(device, native));
}
