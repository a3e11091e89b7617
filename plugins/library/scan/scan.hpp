// Scans as launches.
#pragma once

#include "launcher/launcher.hpp"

namespace accy::library {

/// Builds launches in front of an accy.scan, and returns the values that stand for its results.
std::vector<Value> launch_scan(Launcher& launcher, Op scan);

/// Builds launches in front of a scan.running.
void launch_running(Launcher& launcher, Op step);
/// The operation that its `kind` stands for, or Code::Other.
Code combiner_named(std::string_view kind);

}  // namespace accy::library
