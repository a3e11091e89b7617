// The bodies that passes and frontends give to the operations that they build.
#pragma once

#include <accy/builder.hpp>

namespace accy {

/// That of a reduce, a scan or a scatter of one input, whose elements are combined by one operation.
inline Block combining_body(const Builder& at, Code combiner, DType dtype) {
  const Type element = at.tensor(dtype, {});
  const Block body = at.block({element, element});
  const Builder inside(body, at.location);
  inside.yield({inside.apply(combiner, body.arguments())});
  return body;
}

}  // namespace accy
