// What accy-vectorize recognises, as the code that it leaves shows it.
#include "subject.hpp"

namespace accy::test {
namespace {

using namespace kernel;

const CompileOptions eight_lanes{"interp", "vector"};

/// The accesses to memory, with each loop in brackets. Of a branch it shows the first side, which is the likely one.
std::string accesses(Block block) {
  std::string text;
  const auto add = [&](const std::string& word) { text += concat(text.empty() || word.empty() ? "" : " ", word); };
  for (const Op op : block) {
    const bool loads = op.code() == Code::Load;
    if (!op.blocks().empty()) {
      const std::string inner = accesses(op.block());
      add(op.code() == Code::If ? inner : concat('[', inner, ']'));
    } else if (loads || op.code() == Code::Store) {
      const Values place = op.operands().subspan(loads ? 0 : 1);
      const int64_t lanes = (loads ? op.result() : op.operand(0)).type().size();
      const int64_t stride = op.integer_or("stride", 1);
      add(concat(place.size() > 2 ? "masked-" : "", place[1].type().size() > 1 ? "scattered-" : "",
                 lanes == 1 ? "scalar-" : "", loads ? "load" : "store", stride == 1 ? "" : concat('*', stride)));
    }
  }
  return text;
}

struct Vectorized {
  Vectorized(BlockShape shape, const Body& body) : module(module_of(shape, body)) {
    run_passes(module, {"accy-authored", "accy-vectorize"}, eight_lanes);
    for (const Op op : module.body())
      if (op.code() == Code::Kernel) kernel = op;
  }

  int64_t count(Code code) const {
    int64_t found = 0;
    walk(kernel.block(), [&](Op op) { found += op.code() == code || code == Code::Other ? 1 : 0; });
    return found;
  }

  OwnedModule module;
  Op kernel;
};

std::string accesses(BlockShape shape, const Body& body) { return accesses(Vectorized(shape, body).kernel.block()); }

TEST_CASE("whole groups have no masks, and know uniform, contiguous and strided indices") {
  CHECK(accesses({250}, [](Kernel& k, Ins x, Outs y, Int n) {
          const Int i = k.global_index();
          k.when(i < n, [&] {
            const Int uniform = x[n];
            const Int strided = x[2 * i + 1];
            const Int backwards = x[n - i];
            y[i] = x[uniform + strided + backwards];
          });
        }) == "[scalar-load load*2 load*-1 scattered-load store]");
}

TEST_CASE("indices stay contiguous through conversions, clamps and divisions") {
  using Function = Long (*)(const Int& i, const Int& n);
  const Function index = GENERATE(
      as<Function>(), [](const Int& i, const Int&) { return cast<int64_t>(i) + 1; },
      [](const Int& i, const Int&) { return cast<int64_t>(cast<uint32_t>(i) - 1); },
      [](const Int& i, const Int& n) { return cast<int64_t>(min(max(i - 1, 0), n)); },
      [](const Int& i, const Int& n) { return cast<int64_t>(i / n * (n + 2) + i % n); });
  CHECK(accesses({256}, [&](Kernel& k, Ins, Outs y, Int n) { y[index(k.global_index(), n)] = n; }) == "[store]");
}

TEST_CASE("in a block of two dimensions, a group stays in its row") {
  for (const int64_t width : {8, 16, 24, 32}) {
    CHECK(accesses({width, 8}, [](Kernel& k, Ins x, Outs y, Int n) {
            y[k.global_index(1) * n + k.global_index(0)] = x[k.global_index(1)];
          }) == "[scalar-load store]");
  }
}

TEST_CASE("a loop that strides by the grid has masks only in its last trip") {
  CHECK(accesses({256}, [](Kernel& k, Ins x, Outs y, Int n) {
          k.for_range(k.global_index(), n, k.block_count() * 256, [&](Int i) { y[i] = x[i]; });
        }) == "[[load store] [masked-load masked-store]]");
}

TEST_CASE("overlapping ranges are walked with one index") {
  const auto loop = [](bool overlapping) {
    return accesses({64}, [=](Kernel& k, Ins x, Outs y, Int n) {
      const Int i = k.global_index();
      const Int begin = x[i];
      Var<int32_t> sum = n;
      k.for_range(begin, begin + n, [&](Int j) { sum += x[j]; }, {overlapping});
      y[i] = sum;
    });
  };
  CHECK(loop(true) == "[load [[scalar-load]] store]");
  CHECK(loop(false) == "[load [masked-scattered-load] store]");
}

TEST_CASE("loops over the threads end at barriers, and only what is costly is kept across them") {
  const Vectorized split({256}, [](Kernel& k, Ins x, Outs y, Int n) {
    const Int i = k.global_index();
    const Int kept = x[i];
    k.for_range(0, n, [&](Int j) {
      y[i] = kept + j;
      k.barrier();
    });
  });
  CHECK(accesses(split.kernel.block()) == "[load store] [[load store]]");
  CHECK(split.count(Code::Barrier) == 0);
  CHECK(split.count(Code::Alloc) == 1);
  CHECK(split.kernel.integer("threads") == 1);
}

TEST_CASE("scratch memory is used again, and too much of it is refused") {
  const auto keeping = [](int at_once) {
    return [=](Kernel& k, Ins x, Outs y, Int) {
      for (int round = 0; round < 200 / at_once; ++round) {
        std::vector<Int> kept;
        for (int j = 0; j < at_once; ++j) kept.push_back(x[k.thread_index() + j]);
        k.barrier();
        for (const Int& value : kept) y[k.thread_index()] += value;
      }
    };
  };
  CHECK(Vectorized({1024}, keeping(1)).count(Code::Alloc) == 2);
  const Error error = error_of([&] { const Vectorized refused({1024}, keeping(200)); });
  CHECK_THAT(error.what(), Catch::Contains("subject") && Catch::Contains("needs 819200 bytes"));
}

TEST_CASE("nested guards and loops do not multiply the code") {
  const auto size = [](int depth) {
    const auto body = [&](Kernel& k, Ins x, Outs y, Int n) {
      const std::function<void(const Int&, int)> nest = [&](const Int& i, int left) {
        y[i] = x[i];
        if (left > 0) k.for_range(0, n, [&](Int j) { k.when(i + j < n, [&] { nest(i + j, left - 1); }); });
      };
      nest(k.global_index(), depth);
    };
    return Vectorized({256}, body).count(Code::Other);
  };
  CHECK(size(16) < 3 * size(8));
}

}  // namespace
}  // namespace accy::test
