// Writes complete events ("X") of the Trace Event format, whose times are in microseconds.
#include "support/trace.hpp"

#include <unistd.h>

#include <chrono>
#include <nlohmann/json.hpp>

#include "support/error.hpp"

namespace accy::core {
namespace {

/// Later ones are only counted, so that a long run does not fill the memory.
constexpr size_t most_events = 1'000'000;

uint64_t now() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string microseconds(uint64_t nanoseconds) {
  return concat(nanoseconds / 1000, '.', std::to_string(1000 + nanoseconds % 1000).substr(1));
}

}  // namespace

void Trace::Span::begin(Trace& trace, const char* category, std::string_view name) {
  trace_ = &trace;
  category_ = category;
  name_ = name;
  start_ = now();
}

void Trace::Span::end() noexcept {
  const uint64_t duration = now() - start_;
  const std::scoped_lock lock(trace_->mutex_);
  try {
    if (trace_->events_.size() < most_events)
      return trace_->events_.push_back({category_, std::string(name_), gettid(), start_, duration, key_, value_});
    ++trace_->dropped_;
  } catch (const std::bad_alloc&) {
    ++trace_->dropped_;
  }
}

void Trace::write(accy_sink sink) {
  if (!is_on_) fail(ACCY_ERROR_INVALID_ARGUMENT, "the host keeps no trace: create it with ACCY_HOST_TRACE");
  std::unique_lock lock(mutex_);
  const std::vector<Event> events = std::exchange(events_, {});
  const uint64_t dropped = std::exchange(dropped_, 0);
  lock.unlock();

  const auto put = [&](const std::string& text) { sink.write(sink.context, text.data(), text.size()); };
  const int process = getpid();
  put(concat(R"({"displayTimeUnit":"ns","otherData":{"dropped_events":)", dropped, R"(},"traceEvents":[)"));
  for (const Event& event : events) {
    put(concat(&event == events.data() ? "\n" : ",\n", R"({"ph":"X","cat":")", event.category, R"(","name":)",
               json_string(event.name), R"(,"pid":)", process, R"(,"tid":)", event.thread, R"(,"ts":)",
               microseconds(event.start), R"(,"dur":)", microseconds(event.duration),
               event.key ? concat(R"(,"args":{")", event.key, R"(":)", event.value, '}') : "", '}'));
  }
  put("\n]}\n");
}

}  // namespace accy::core
