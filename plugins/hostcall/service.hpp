// The server behind its C table.
#pragma once

#include <accy/hostcall.h>

namespace accy::hostcall {

const accy_hostcall_api& service();

}  // namespace accy::hostcall
