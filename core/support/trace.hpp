// What a host's threads did and when, for accy_host_write_trace.
#pragma once

#include <accy/base.hpp>
#include <mutex>

namespace accy::core {

class Trace {
 public:
  /// Lasts from its making to its end, on one thread. The strings must outlive it.
  class Span {
   public:
    Span(Trace& trace, const char* category, std::string_view name) {
      if (trace.is_on_) [[unlikely]]
        begin(trace, category, name);
    }
    Span(const Span&) = delete;
    Span& operator=(const Span&) = delete;
    ~Span() {
      if (trace_) [[unlikely]]
        end();
    }

    /// One number that the viewer shows with the event.
    void note(const char* key, uint64_t value) { key_ = key, value_ = value; }

   private:
    void begin(Trace& trace, const char* category, std::string_view name);
    void end() noexcept;

    Trace* trace_ = nullptr;
    const char* category_ = nullptr;
    std::string_view name_;
    uint64_t start_ = 0;
    const char* key_ = nullptr;
    uint64_t value_ = 0;
  };

  explicit Trace(bool is_on) : is_on_(is_on) {}

  bool is_on() const { return is_on_; }
  /// Writes the events, and forgets them.
  void write(accy_sink sink);

 private:
  struct Event {
    const char* category;
    std::string name;
    int thread;
    uint64_t start;  // nanoseconds, as is the next
    uint64_t duration;
    const char* key;
    uint64_t value;
  };

  const bool is_on_;
  std::mutex mutex_;
  std::vector<Event> events_;
  uint64_t dropped_ = 0;
};

}  // namespace accy::core
