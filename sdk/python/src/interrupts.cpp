// Python's signal handler only sets a flag that nobody reads during a call, so ours stands in front of it.
#include "interrupts.hpp"

#include <nanobind/nanobind.h>

#include <csignal>
#include <ctime>

namespace accy::python {
namespace {

namespace nb = nanobind;

accy_cancel* token = nullptr;
void (*pythons_handler)(int) = nullptr;
unsigned long main_thread = 0;
bool is_installed = false;
timespec last_check{};

void on_interrupt(int signal) {
  pythons_handler(signal);
  accy_cancel_request(token);
}

/// Each call of signal.signal, as a notebook makes for each cell, removes our handler.
bool install() {
  struct sigaction action{};
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_handler == on_interrupt) return true;
  const nb::module_ signals = nb::module_::import_("signal");
  if (!signals.attr("getsignal")(SIGINT).is(signals.attr("default_int_handler"))) return false;
  // Only Python's own: one that chains to ours would call it for ever.
  if (!pythons_handler && !(action.sa_flags & SA_SIGINFO) && action.sa_handler != SIG_DFL &&
      action.sa_handler != SIG_IGN)
    pythons_handler = action.sa_handler;
  if (!pythons_handler || action.sa_handler != pythons_handler) return false;
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  return true;
}

void find_main_thread() {
  main_thread = nb::cast<unsigned long>(nb::module_::import_("threading").attr("main_thread")().attr("ident"));
}

}  // namespace

void prepare_interrupts() {
  check(accy_cancel_create(&token));
  find_main_thread();
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("after_in_child") = nb::cpp_function([] { main_thread = PyThread_get_thread_ident(); }));
}

accy_cancel* interrupt_token() {
  if (PyThread_get_thread_ident() != main_thread) return nullptr;
  // Asking the kernel takes as long as a small program, so it happens once for each tick of this clock.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  if (now.tv_nsec != last_check.tv_nsec || now.tv_sec != last_check.tv_sec) is_installed = install();
  last_check = now;
  accy_cancel_reset(token);
  return is_installed ? token : nullptr;
}

}  // namespace accy::python
