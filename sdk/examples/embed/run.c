/* Compiles a program, and runs it on memory of our own. */
#include <accy/accy.h>
#include <stdio.h>
#include <stdlib.h>

static const char program[] =
    "func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {\n"
    "  %y = stablehlo.multiply %x, %x : tensor<2x3xf32>\n"
    "  return %y : tensor<2x3xf32>\n"
    "}";

static void check(accy_error* error) {
  if (!error) return;
  const accy_string report = accy_error_get_info(error)->report;
  fprintf(stderr, "%.*s\n", (int)report.size, report.data);
  exit(1);
}

int main(void) {
  accy_host* host = NULL;
  accy_device* device = NULL;
  accy_module* module = NULL;
  accy_executable* executable = NULL;
  check(accy_host_create(NULL, &host));
  check(accy_device_open(host, (accy_string)ACCY_STRING("cpu"), 0, &device));
  check(accy_module_read(host, (accy_source){ACCY_STRING(program), ACCY_STRING("square")}, &module));
  check(accy_compile(device, module, NULL, &executable));

  float x[] = {1, 2, 3, 4, 5, 6}, y[6];
  const int64_t shape[] = {2, 3}, by_columns[] = {1, 2};
  const accy_array* input = &(accy_array){sizeof(accy_array), ACCY_F32, shape, 2, NULL, x};
  const accy_array* result = &(accy_array){sizeof(accy_array), ACCY_F32, shape, 2, by_columns, y};
  check(accy_executable_run_into(executable, NULL, &input, 1, &result, 1));
  printf("%g %g %g %g %g %g\n", y[0], y[1], y[2], y[3], y[4], y[5]);

  accy_executable_release(executable);
  accy_module_destroy(module);
  accy_device_release(device);
  accy_host_release(host);
}
