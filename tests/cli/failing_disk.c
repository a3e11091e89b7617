/* Preloaded, it spoils the FAULT_AT'th write, link or rename: FAULT is "kill", or "full" for a disk that stays full.
 * It creates the file "fault" when it does. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int calls;
static int is_full;

static int is_next_spoilt(void) { return ++calls == strtol(getenv("FAULT_AT"), NULL, 10); }

static int spoil(void) {
  mknod("fault", S_IFREG | S_IRUSR, 0);
  if (getenv("FAULT")[0] == 'k') raise(SIGKILL);
  is_full = 1;
  errno = ENOSPC;
  return -1;
}

#define NEXT(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

ssize_t write(int descriptor, const void* data, size_t size) {
  if (descriptor <= STDERR_FILENO || !(is_full || is_next_spoilt())) return NEXT(write)(descriptor, data, size);
  NEXT(write)(descriptor, data, size / 2);
  return spoil();
}

size_t fwrite(const void* data, size_t size, size_t count, FILE* file) {
  if (fileno(file) <= STDERR_FILENO || !(is_full || is_next_spoilt())) return NEXT(fwrite)(data, size, count, file);
  count = NEXT(fwrite)(data, size, count / 2, file);
  fflush(file);
  spoil();
  return count;
}

int rename(const char* from, const char* to) { return is_next_spoilt() ? spoil() : NEXT(rename)(from, to); }

int link(const char* from, const char* to) { return is_next_spoilt() ? spoil() : NEXT(link)(from, to); }

int renameat(int from_folder, const char* from, int to_folder, const char* to) {
  return is_next_spoilt() ? spoil() : NEXT(renameat)(from_folder, from, to_folder, to);
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) {
  return is_next_spoilt() ? spoil() : NEXT(linkat)(from_folder, from, to_folder, to, flags);
}
