// Numbers that the environment may give a test.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace accy::test {

inline uint64_t setting(const char* name, uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text ? std::stoull(text) : otherwise;
}

}  // namespace accy::test
