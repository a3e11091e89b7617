// Turns a program's text into a module.
#pragma once

#include "ir/module.hpp"

namespace accy::core {

/// The source without its byte-order mark.
accy_source without_mark(accy_source source);

/// Reads accy's IR into the module's body.
void parse(accy_module& module, std::string_view text);

/// Fills an empty module from accy's IR or a frontend's text, and verifies it.
void read_source(accy_module& module, std::string_view text);

}  // namespace accy::core
