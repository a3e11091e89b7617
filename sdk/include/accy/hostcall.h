/* Host calls: kernels that read and write files, and call the embedder, while they run (docs/host-calls.md).
 *
 * The plugin `hostcall` provides the operations, and the server as a service. */
#ifndef ACCY_HOSTCALL_H
#define ACCY_HOSTCALL_H

#include "launch.h"

/* ---- The operations ---- */

enum {
  ACCY_HOSTCALL_GIVES = 1,       /* the host uses what the kernel has stored */
  ACCY_HOSTCALL_TAKES = 2,       /* the kernel uses what the host has stored */
  ACCY_HOSTCALL_NEEDS_RESULT = 4 /* it cannot be posted */
};

/* Each stands in an authored kernel, and is
 *
 *   (mailbox, locks, ticket, count, arguments...) {scope, ordering, posted} -> result, ticket
 *
 * with scalars of i64. `scope` is "work_item", "work_group" or "kernel", and `ordering` is "strong" or "relaxed". A
 * thread passes 0 as its first call's ticket, and then what its last call gave. `count` is the number of calls at
 * kernel scope that it has passed. A result from -4095 to -1 is a negated errno. `memory` is three arguments: a
 * buffer's handle, an offset and a number of bytes. Each row is X(Name, text, arguments, traits, summary). */
/* clang-format off */
#define ACCY_HOSTCALL_OPS(X) \
  X(Nop, "hostcall.nop", 0, 0, "() -> 0.") \
  X(Open, "hostcall.open", 5, ACCY_HOSTCALL_GIVES | ACCY_HOSTCALL_NEEDS_RESULT, \
    "(folder, memory, flags) -> file: opens the regular file beneath the folder whose path is in the memory.") \
  X(Close, "hostcall.close", 1, ACCY_HOSTCALL_GIVES, "(file) -> 0.") \
  X(Read, "hostcall.read", 4, ACCY_HOSTCALL_TAKES | ACCY_HOSTCALL_NEEDS_RESULT, "(file, memory) -> bytes read.") \
  X(Write, "hostcall.write", 4, ACCY_HOSTCALL_GIVES, "(file, memory) -> bytes written.") \
  X(Pread, "hostcall.pread", 5, ACCY_HOSTCALL_TAKES | ACCY_HOSTCALL_NEEDS_RESULT, \
    "(file, memory, position) -> bytes read.") \
  X(Pwrite, "hostcall.pwrite", 5, ACCY_HOSTCALL_GIVES, "(file, memory, position) -> bytes written.") \
  X(Lseek, "hostcall.lseek", 3, 0, "(file, offset, whence) -> the new position.") \
  X(Size, "hostcall.size", 1, ACCY_HOSTCALL_NEEDS_RESULT, "(file) -> its bytes.") \
  X(Getrusage, "hostcall.getrusage", 3, ACCY_HOSTCALL_TAKES | ACCY_HOSTCALL_NEEDS_RESULT, \
    "(memory) -> 0: stores the process's struct rusage.") \
  X(Handler, "hostcall.handler", 8, ACCY_HOSTCALL_GIVES | ACCY_HOSTCALL_TAKES, \
    "(handler, memory, four numbers) -> what the embedder's handler gives. The buffer 0 is no memory.")
/* clang-format on */

/* The flags of hostcall.open. */
enum {
  ACCY_OPEN_READ = 1,
  ACCY_OPEN_WRITE = 2, /* the rest need it */
  ACCY_OPEN_CREATE = 4,
  ACCY_OPEN_EXCLUSIVE = 8,
  ACCY_OPEN_TRUNCATE = 16,
  ACCY_OPEN_APPEND = 32
};

/* The result of a call at kernel scope in the blocks that went on without it. */
#define ACCY_HOSTCALL_ELSEWHERE (-4096)

/* ---- The server ---- */

#define ACCY_HOSTCALL_SERVICE "accy.hostcall/1"

typedef struct accy_hostcall_server accy_hostcall_server;

enum { ACCY_HOSTCALL_ALLOW_GETRUSAGE = 1 };

typedef struct accy_hostcall_options {
  uint32_t size;
  uint32_t flags;
  uint32_t slots;        /* the calls that can be under way: a power of two up to 4096; default 256 */
  uint32_t threads;      /* that serve while no call is slow; default 4, or as many as there are cores if fewer */
  uint32_t open_files;   /* that kernels may have opened and not closed; default 64 */
  uint32_t kernel_calls; /* the calls at kernel scope that one launch may make; default 1024 */
  double timeout;        /* the seconds after which a call fails with ETIMEDOUT; default 60, and may be infinite */
} accy_hostcall_options;

typedef struct accy_hostcall_request {
  uint32_t size;
  accy_access access; /* with which the memory was granted: the handler keeps to it */
  void* memory;       /* within a granted buffer, or null */
  uint64_t bytes;
  int64_t numbers[4];
} accy_hostcall_request;

typedef struct accy_hostcall_handler {
  uint32_t size;
  accy_string name;
  /* Runs on the server's threads, on several at once. It must not use the device, nor drain, stop or destroy the
   * server. An error gives the kernel -EIO, and is reported by `drain`. */
  accy_error* (*run)(void* context, const accy_hostcall_request* request, int64_t* result);
  void (*release)(void* context); /* optional. Called once if the handler was added, when the server is destroyed. */
  void* context;
} accy_hostcall_handler;

typedef struct accy_hostcall_counts {
  uint32_t size;
  uint64_t calls;        /* that were answered */
  uint64_t merged_reads; /* those of them that shared a system call with another */
} accy_hostcall_counts;

/* All but `destroy` may be called from any thread, from several at once, and while kernels run. A handle is positive,
 * and a server never gives the same one twice. */
typedef struct accy_hostcall_api {
  uint32_t size;

  /* The elements of the two buffers that a kernel takes: the mailbox, which is pinned and of ui64, and the locks, which
   * are not pinned and of i64. Both start as zeros, and serve one server. */
  accy_error* (*measure)(const accy_hostcall_options* options, uint64_t* mailbox_count, uint64_t* lock_count);
  /* `mailbox` is that buffer's host data, which must outlive the server. */
  accy_error* (*create)(accy_host* host, const accy_hostcall_options* options, void* mailbox,
                        accy_hostcall_server** server);
  /* Stops it first. Failures that `drain` has not reported go to the host's log. */
  void (*destroy)(accy_hostcall_server* server);

  /* The server duplicates the descriptor, and so shares its position. */
  accy_error* (*grant_file)(accy_hostcall_server* server, int32_t descriptor, accy_access access, int64_t* handle);
  accy_error* (*grant_folder)(accy_hostcall_server* server, accy_string path, accy_access access, int64_t* handle);
  /* `access` is the host's: pread needs ACCY_WRITE. The memory must live until it is revoked or the server stops. */
  accy_error* (*grant_memory)(accy_hostcall_server* server, void* memory, uint64_t bytes, accy_access access,
                              int64_t* handle);
  accy_error* (*add_handler)(accy_hostcall_server* server, const accy_hostcall_handler* handler, int64_t* handle);
  /* Waits for the calls posted so far, takes back a file, a folder or memory, and returns when no call uses it. */
  accy_error* (*revoke)(accy_hostcall_server* server, int64_t handle);

  /* A hint that calls are about to come. Without it, the first after a pause may wait some milliseconds. */
  void (*wake)(accy_hostcall_server* server);
  /* Waits for the calls posted so far. Fails if a posted call or a handler has failed since it was last called. */
  accy_error* (*drain)(accy_hostcall_server* server);
  /* Calls that kernels wait for, now or later, fail with ECANCELED. Returns when those posted so far are over, and the
   * server's threads have ended. */
  void (*stop)(accy_hostcall_server* server);
  void (*count)(accy_hostcall_server* server, accy_hostcall_counts* counts);
} accy_hostcall_api;

#endif
