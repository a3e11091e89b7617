// Reads the build id from the mapped library, since the file may have been replaced by now.
#include "registry/build_id.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "common/rounding.hpp"
#include "support/digest.hpp"
#include "support/file.hpp"

namespace accy::core {
namespace {

using Segment = ElfW(Phdr);

struct Search {
  uintptr_t address;
  const char* path = nullptr;
  std::string_view build_id = {};
};

std::string_view build_id_in(const dl_phdr_info& object, const Segment& notes) {
  const size_t alignment = notes.p_align == 8 ? 8 : 4;
  const auto padded = [&](size_t size) { return round_up(size, alignment); };
  std::string_view rest(reinterpret_cast<const char*>(object.dlpi_addr + notes.p_vaddr), notes.p_memsz);
  ElfW(Nhdr) note;
  while (rest.size() >= sizeof note) {
    std::memcpy(&note, rest.data(), sizeof note);
    const size_t start = padded(sizeof note + note.n_namesz);
    if (start + note.n_descsz > rest.size()) break;
    const bool is_gnu = rest.substr(sizeof note, note.n_namesz) == std::string_view(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU);
    if (is_gnu && note.n_type == NT_GNU_BUILD_ID) return rest.substr(start, note.n_descsz);
    rest.remove_prefix(std::min(rest.size(), padded(start + note.n_descsz)));
  }
  return {};
}

int visit_object(dl_phdr_info* object, size_t /*size*/, void* data) {
  Search& search = *static_cast<Search*>(data);
  const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
  const auto holds_address = [&](const Segment& segment) {
    return segment.p_type == PT_LOAD && search.address - (object->dlpi_addr + segment.p_vaddr) < segment.p_memsz;
  };
  if (std::ranges::none_of(segments, holds_address)) return 0;
  search.path = *object->dlpi_name ? object->dlpi_name : "/proc/self/exe";
  for (const Segment& segment : segments)
    if (segment.p_type == PT_NOTE && search.build_id.empty()) search.build_id = build_id_in(*object, segment);
  return 1;
}

}  // namespace

std::string build_id_of(const void* code) {
  Search search{reinterpret_cast<uintptr_t>(code)};
  dl_iterate_phdr(visit_object, &search);
  if (!search.build_id.empty()) return hex_of(search.build_id);
  if (const auto file = search.path ? read_file(search.path) : std::nullopt) return hex_of(digest_of({*file}).view());
  std::random_device random;
  return concat("unknown-", random(), '-', random(), '-', random());
}

}  // namespace accy::core
