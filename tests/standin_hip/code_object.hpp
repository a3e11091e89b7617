// What the stand-in's hipRTC gives its runtime: a magic number, the architecture, a line break, and the source.
#pragma once

#include <string_view>

namespace hip_standin {

inline constexpr std::string_view code_object_magic = "\177ELF stand-in ";

inline unsigned wave_size_of(std::string_view architecture) { return architecture.starts_with("gfx9") ? 64 : 32; }

}  // namespace hip_standin
