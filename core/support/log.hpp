// The embedder's log.
#pragma once

#include <accy/accy.h>

#include <accy/base.hpp>
#include <mutex>

namespace accy::core {

class Log {
 public:
  explicit Log(accy_log sink) : sink_(sink) {}

  bool wants(accy_log_level level) const {
    return sink_.write && level <= std::max<accy_log_level>(sink_.level, ACCY_LOG_WARNING);
  }

  template <class... Parts>
  void write(accy_log_level level, const Parts&... parts) const {
    if (!wants(level)) return;
    const std::string message = concat(parts...);
    const std::scoped_lock lock(mutex_);
    sink_.write(sink_.context, level, c_string(message));
  }

 private:
  accy_log sink_;
  mutable std::recursive_mutex mutex_;  // the embedder's function may call accy, which may log
};

}  // namespace accy::core
