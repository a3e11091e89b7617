// Turns the server's exceptions into errors, and the embedder's handlers into functions.
#include "service.hpp"

#include <accy/abi.hpp>
#include <accy/plugin.hpp>

#include "server/server.hpp"

struct accy_hostcall_server final : accy::hostcall::server::Server {
  accy_hostcall_server(accy_host* host, const accy_hostcall_options& options, void* mailbox)
      : Server(options, mailbox), host(host) {}

  accy_host* host;
};

namespace accy::hostcall {
namespace {

accy_error* measure(const accy_hostcall_options* given, uint64_t* mailbox_count, uint64_t* lock_count) {
  return guard([&] {
    const accy_hostcall_options options = server::with_defaults(read_sized(given));
    *mailbox_count = uint64_t{options.slots} * protocol::words_per_slot;
    *lock_count = options.slots + uint64_t{options.kernel_calls} * protocol::words_per_meeting;
  });
}

accy_error* create(accy_host* host, const accy_hostcall_options* options, void* mailbox, accy_hostcall_server** made) {
  return guard([&] {
    if (!mailbox) throw Error(ACCY_ERROR_INVALID_ARGUMENT, "the mailbox must be the host data of a pinned buffer");
    *made = new accy_hostcall_server(host, server::with_defaults(read_sized(options)), mailbox);
  });
}

void destroy(accy_hostcall_server* server) {
  if (!server) return;
  server->stop();
  if (accy_error* failure = guard([&] { server->drain(); })) {
    api.host->log(server->host, ACCY_LOG_WARNING, api.host->error(failure)->message);
    api.host->destroy_error(failure);
  }
  delete server;
}

accy_error* add_handler(accy_hostcall_server* server, const accy_hostcall_handler* given, int64_t* handle) {
  return guard([&] {
    accy_hostcall_handler handler = read_sized(given);
    if (!handler.run) throw Error(ACCY_ERROR_INVALID_ARGUMENT, "a handler needs its function 'run'");
    // It owns the context only once it has been added.
    const auto release = std::exchange(handler.release, nullptr);
    const std::shared_ptr<accy_hostcall_handler> kept(new accy_hostcall_handler(handler), [](auto* ended) {
      if (ended->release) ended->release(ended->context);
      delete ended;
    });
    *handle = server->grants.add_handler(view(handler.name), [kept](const accy_hostcall_request& request) {
      int64_t result = 0;
      check(kept->run(kept->context, &request, &result));
      return result;
    });
    kept->release = release;
  });
}

}  // namespace

const accy_hostcall_api& service() {
  using Server = accy_hostcall_server;
  static constexpr accy_hostcall_api table{
      .size = sizeof table,
      .measure = measure,
      .create = create,
      .destroy = destroy,
      .grant_file =
          [](Server* server, int32_t descriptor, accy_access access, int64_t* handle) {
            return guard([&] { *handle = server->grants.add_file(descriptor, access); });
          },
      .grant_folder =
          [](Server* server, accy_string path, accy_access access, int64_t* handle) {
            return guard([&] { *handle = server->grants.add_folder(view(path), access); });
          },
      .grant_memory =
          [](Server* server, void* memory, uint64_t bytes, accy_access access, int64_t* handle) {
            return guard([&] { *handle = server->grants.add_memory(memory, bytes, access); });
          },
      .add_handler = add_handler,
      .revoke = [](Server* server, int64_t handle) { return guard([&] { server->revoke(handle); }); },
      .wake = [](Server* server) { server->wake(); },
      .drain = [](Server* server) { return guard([&] { server->drain(); }); },
      .stop = [](Server* server) { server->stop(); },
      .count = [](Server* server, accy_hostcall_counts* to) { write_sized(to, server->counts()); }};
  return table;
}

}  // namespace accy::hostcall
