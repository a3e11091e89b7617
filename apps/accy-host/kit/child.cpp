// The child writes to a page that it shares with its parent, so that a crash or a hang leaves its last words behind.
#include "child.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>

#include "../files.hpp"

namespace accy::cli::kit {
namespace {

struct Page {
  enum class State : uint8_t { Running, Passed, Failed } state;
  char activity[512];
  char text[3072];
};

Page* page_of_this_child = nullptr;

template <size_t Size>
void put(char (&to)[Size], std::string_view text) {
  to[text.copy(to, Size - 1)] = '\0';
}

[[noreturn]] void finish(Page::State state, std::string_view text) {
  put(page_of_this_child->text, text);
  page_of_this_child->state = state;
  std::fflush(nullptr);
  _exit(0);
}

[[noreturn]] void be_child(Page& page, Callback<std::string()> check) {
  page_of_this_child = &page;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // what the plugin prints stays out of the report
  try {
    finish(Page::State::Passed, check());
  } catch (const std::exception& error) {
    const std::string_view report = error.what();
    fail_now(report.substr(0, report.find('\n')));
  } catch (...) {
    fail_now("an exception left one of its functions");
  }
}

/// Nothing if the child had to be killed.
std::optional<int> wait_for(pid_t child, uint32_t seconds) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(seconds);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (Clock::now() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return std::nullopt;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return status;
}

}  // namespace

void note_activity(std::string_view activity) { put(page_of_this_child->activity, activity); }

void fail_now(std::string_view cause) { finish(Page::State::Failed, cause); }

Verdict run_in_child(uint32_t seconds, Callback<std::string()> check) {
  void* memory = mmap(nullptr, sizeof(Page), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  const std::unique_ptr<Page, void (*)(Page*)> page(new (memory) Page{},
                                                    [](Page* page) { munmap(page, sizeof *page); });
  finish_printing();  // or the child would print it again
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) be_child(*page, check);

  const std::optional<int> status = wait_for(child, seconds);
  if (page->state == Page::State::Passed) return {true, page->text};
  std::string cause = page->text;
  if (!status)
    cause = concat("it did not finish in ", seconds, " s");
  else if (WIFSIGNALED(*status))
    cause = concat("it crashed (", strsignal(WTERMSIG(*status)), ')');
  else if (page->state == Page::State::Running)
    cause = concat("it ended the process, with the status ", WEXITSTATUS(*status));
  return {false, concat(page->activity, *page->activity ? ": " : "", cause)};
}

}  // namespace accy::cli::kit
