// What the stand-in for cuBLASLt exports for tests.
#pragma once

struct StandinCublas {
  bool can_start = true;
  bool can_multiply = true;
  int choices = 0;
  int products = 0;
  int tf32_products = 0;
  int live_objects = 0;
};

[[gnu::visibility("default")]] StandinCublas& standin_cublas();
