/* run-in-c BACKEND FILE...: opens each .accy file, or compiles each text and runs it without inputs, all on one host.
 * Prints a line for each: the error's code and message, or 0. */
#include <accy/publication.h>
#include <stdio.h>
#include <string.h>

static accy_string string(const char* text) { return (accy_string){text, strlen(text)}; }

static accy_error* make_executable(accy_host* host, accy_device* device, const char* path, accy_executable** made) {
  static char text[4 << 20];
  FILE* file = strstr(path, ".mlir") ? fopen(path, "rb") : NULL;
  if (!file) return accy_executable_open_path(device, string(path), NULL, NULL, made);
  const size_t size = fread(text, 1, sizeof text, file);
  fclose(file);
  accy_module* module = NULL;
  accy_error* error = accy_module_read(host, (accy_source){{text, size}, string(path)}, &module);
  if (!error) error = accy_compile(device, module, NULL, made);
  accy_module_destroy(module);
  return error;
}

int main(int argc, char** argv) {
  accy_host* host = NULL;
  accy_device* device = NULL;
  if (argc < 2 || accy_host_create(NULL, &host) || accy_device_open(host, string(argv[1]), 0, &device)) return 1;
  for (int i = 2; i < argc; ++i) {
    accy_executable* executable = NULL;
    accy_buffer* result = NULL;
    accy_error* error = make_executable(host, device, argv[i], &executable);
    if (!error) error = accy_executable_run(executable, NULL, NULL, 0, &result, 1);
    const accy_error_info* info = accy_error_get_info(error);
    if (info)
      printf("%u %.*s\n", info->code, (int)info->message.size, info->message.data);
    else
      puts("0");
    accy_error_destroy(error);
    accy_buffer_release(result);
    accy_executable_release(executable);
  }
  accy_device_release(device);
  accy_host_release(host);
  return 0;
}
