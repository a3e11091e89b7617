// What the tests of authored kernels share.
#pragma once

#include <accy/pipeline.hpp>
#include <numeric>

#include "support/routines.hpp"

namespace accy::test {

using namespace kernel;  // NOLINT(google-build-using-namespace): these tests are written as authors write kernels

using Numbers = std::vector<int32_t>;

/// `element(i)` for each i below the count.
template <class T = int32_t, class Element>
std::vector<T> tabulate(int count, const Element& element) {
  std::vector<T> elements;
  for (int i = 0; i < count; ++i) elements.push_back(static_cast<T>(element(i)));
  return elements;
}

/// A module of one kernel, named "probe".
class Probe {
 public:
  template <class Body>
  Probe(const Backend& backend, BlockShape shape, const Body& body, List<std::string_view> names = {})
      : executable_(compile_routines(backend, [&](Module module) { define(module, "probe", shape, body, names); })),
        routine_(executable_, "probe") {}

  void launch(const Geometry& blocks, List<Argument> arguments) const { routine_.launch(blocks, arguments); }

 private:
  Executable executable_;
  Routine routine_;
};

/// What a kernel of one parameter leaves in so many zeros.
template <class T = int32_t>
std::vector<T> written_by(const Backend& backend, BlockShape shape, const Geometry& blocks, int count,
                          const std::type_identity_t<std::function<void(Kernel&, Out<T>)>>& body) {
  const Buffer out = zeros<T>(backend, count);
  Probe(backend, shape, body).launch(blocks, {updates(out)});
  return elements_of<T>(out);
}

/// Checks that `action` fails with a message that holds each of the parts.
inline void check_fails(Callback<void()> action, List<std::string> parts) {
  const std::string message = error_of(action).message;
  for (const std::string& part : parts) {
    INFO(message << "\nshould hold: " << part);
    CHECK(message.find(part) != std::string::npos);
  }
}

}  // namespace accy::test
