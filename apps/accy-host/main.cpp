// accy-host: turns a command line into a command.
#include "command_line.hpp"

int main(int argc, char** argv) {
  return accy::app::run_program("accy-host", argc, argv, [](const accy::app::Strings& arguments) {
    if (const auto request = accy::cli::parse_command_line(arguments)) request->command(*request);
  });
}
