// A strided plan: its instructions, and an executable for each layout that it has met.
#pragma once

#include <accy/strided.h>

#include <map>
#include <shared_mutex>

#include "runtime/executable.hpp"
#include "strided/walk.hpp"

struct accy_strided_plan {
 public:
  accy_strided_plan(accy_device& device, const accy_strided_def& def, const accy_compile_options& options);
  accy_strided_plan(const accy_strided_plan&) = delete;
  accy_strided_plan& operator=(const accy_strided_plan&) = delete;

  const accy_signature& signature() const { return signature_; }
  size_t layout_count() const;
  /// On arrays that check_array has passed.
  void run(const accy_run_options& options, accy::List<accy_array> inputs, accy::List<accy_array> outputs);

 private:
  struct Instruction {
    std::string operation;
    std::vector<uint32_t> operands;
    accy_dtype dtype;
    uint64_t bits;
  };

  /// All that the code depends on.
  struct Layout {
    using Numbers = boost::container::small_vector<int8_t, 16>;

    size_t rank = 0;
    /// As the attributes of strided.map.
    Numbers places, steps;

    bool operator<(const Layout& other) const {
      return std::tie(rank, places, steps) < std::tie(other.rank, other.places, other.steps);
    }
  };

  accy::Block build_body(accy::Module module) const;
  void build_pipeline(accy::Module module, const Layout& layout) const;
  const accy_routine& routine_for(const Layout& layout, accy_cancel* cancel);
  void check_arrays(accy::List<accy_array> inputs, accy::List<accy_array> outputs) const;

  accy::core::Ref<accy_device> device_;
  std::vector<Instruction> instructions_;
  std::vector<uint32_t> outputs_;
  std::vector<accy_array> types_;  // of the inputs, then the outputs
  std::vector<const accy_array*> type_pointers_;
  std::vector<int64_t> donors_;
  accy_signature signature_{};

  std::string target_, cache_folder_;
  accy_cache_options cache_{};
  accy_compile_options options_{};

  mutable std::shared_mutex mutex_;
  std::map<Layout, accy::core::Ref<accy_executable>> executables_;
};
