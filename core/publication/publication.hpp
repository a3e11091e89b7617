// The records of one program's stages, and the report of how each came about.
#pragma once

#include "publication/record.hpp"

namespace accy::core {

/// A target record's image.
struct TargetImage {
  static TargetImage read(std::string_view image);
  std::string write() const;

  accy_stage stage;       // at which the backend took the program
  std::string_view plan;  // the module as encode_plan writes it
  std::string_view code;  // the backend's image
};

}  // namespace accy::core

struct accy_publication {
  explicit accy_publication(accy_host& host) : host(&host) {}

  const accy::core::Record& source() const { return records[ACCY_STAGE_SEMANTIC]; }
  /// Throws if publishing stopped before the target stage.
  const accy::core::Record& target() const;

  accy::core::Ref<accy_host> host;
  accy_stage given_stage = 0;  // that the source had already reached
  bool holds_kernels = false;  // or pipelines, in the source
  accy_precision precision = 0;
  const accy::core::Backend* backend = nullptr;
  std::string_view target_name;

  // By stage.
  std::array<accy::core::Record, ACCY_STAGE_TARGET + 1> records;
  std::array<accy_stage_report, ACCY_STAGE_TARGET + 1> reports{};

  /// One record for each kernel of the target's code, where they are at hand.
  std::shared_ptr<const std::vector<accy::core::Record>> kernels;
  std::vector<accy_receipt> receipts;
};
