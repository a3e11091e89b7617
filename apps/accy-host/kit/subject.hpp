// The plugin under test, and hosts with it and without it. It is made in a child process.
#pragma once

#include "../command_line.hpp"

namespace accy::cli::kit {

/// The host's tables, as the plugin is shown them.
enum class Tables : uint8_t {
  Real,
  Oldest,  // they end where the plugin's `needs` say
  Newer    // they are longer than the plugin knows
};

class Subject {
 public:
  /// Throws if a host would refuse the plugin. A process has one, since a plugin may keep the tables that it first saw.
  explicit Subject(const Request& request, Tables tables = Tables::Real);

  /// Its passes all run there, also those that would wait for a request.
  Host host_with(uint32_t threads) const;
  Host host_without() const;
  /// Adds it to any host.
  void add_to(const Host& host) const;

  /// Of a kind, such as "pass".
  std::vector<std::string> provided(std::string_view kind) const;
  const std::vector<std::string>& features() const { return features_; }
  const std::string& name() const { return name_; }
  /// Whether its file needs libaccy.
  bool links_the_core() const;

 private:
  Host open_others(uint32_t threads, bool with_its_options) const;

  const Request& request_;
  void* library_;
  accy_plugin descriptor_{};  // whose `load` is the kit's
  std::string name_;
  std::vector<std::string> features_;
};

std::vector<std::string> features_of(const Host& host, std::string_view plugin);

}  // namespace accy::cli::kit
