// The stand-in driver itself: it follows the PTX ISA, and each of its checks can fail.
#include "standin.hpp"

namespace accy::test {
namespace {

using Catch::Contains;
using standin::Handle;

void check(standin::Status status, const char* log = "") {
  if (status == 0) return;
  const char* text = nullptr;
  STANDIN(cuGetErrorString)(status, &text);
  throw Error(ACCY_ERROR_DEVICE, concat(text, ' ', log));
}

/// A current context with a stream and 256 bytes of memory, all given back at the end.
struct Session {
  Session() {
    check(STANDIN(cuInit)(0));
    check(STANDIN(cuDevicePrimaryCtxRetain)(&context, 0));
    check(STANDIN(cuCtxPushCurrent_v2)(context));
    check(STANDIN(cuStreamCreate)(&stream, 0));
    check(STANDIN(cuMemAlloc_v2)(&memory, 256));
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    for (Handle module : modules) STANDIN(cuModuleUnload)(module);
    STANDIN(cuStreamDestroy_v2)(stream);
    STANDIN(cuMemFree_v2)(memory);
    STANDIN(cuCtxPopCurrent_v2)(&context);
    STANDIN(cuDevicePrimaryCtxRelease_v2)(0);
  }

  /// A kernel whose body finds the memory's address in %rd0 and its thread's number in %r0.
  Handle load(std::string_view body, std::string_view header = ".version 6.3 .target sm_75",
              std::string_view directive = "") {
    const std::string ptx = concat(header, " .address_size 64 .visible .entry k(.param .b64 p) ", directive, R"({
      .reg .pred %p<2>; .reg .b16 %h<2>; .reg .b32 %r<4>; .reg .u64 %rd<3>; .reg .f32 %f<4>;
      .shared .align 4 .b8 tile[16];
      ld.param.u64 %rd0, [p]; mov.u32 %r0, %tid.x; )",
                                   body, " ret; }");
    char log[256] = {};
    int options[] = {5, 6};
    void* values[] = {log, reinterpret_cast<void*>(sizeof log)};
    Handle module = nullptr;
    check(STANDIN(cuModuleLoadDataEx)(&module, ptx.c_str(), 2, options, values), log);
    modules.push_back(module);
    Handle function = nullptr;
    check(STANDIN(cuModuleGetFunction)(&function, module, "k"));
    return function;
  }

  void launch(Handle function, unsigned blocks = 1, unsigned threads = 64) {
    check(STANDIN(cuLaunchKernel)(function, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, nullptr));
  }

  /// Waits for the stream, and gives the start of the memory.
  uint32_t result() const {
    uint32_t value = 0;
    check(STANDIN(cuMemcpyDtoHAsync_v2)(&value, memory, sizeof value, stream));
    check(STANDIN(cuStreamSynchronize)(stream));
    return value;
  }

  Handle context = nullptr;
  Handle stream = nullptr;
  standin::Address memory = 0;
  void* arguments[1] = {&memory};
  std::vector<Handle> modules;
};

}  // namespace

TEST_CASE("the stand-in computes what the PTX ISA says, and not what accy wants", "[standin]") {
  const auto [body, expected] = GENERATE(table<const char*, uint32_t>({
      {"max.f32 %r1, 0f7FC00000, 0f3F800000;", 0x3f800000},
      {"min.f32 %r1, 0f00000000, 0f80000000;", 0x80000000},
      {"neg.f32 %r1, 0f7FC00001;", 0x7fffffff},
      {"setp.ne.f32 %p0, 0f7FC00000, 0f00000000; selp.b32 %r1, 1, 2, %p0;", 2},
      {"cvt.rzi.s32.f32 %r1, 0f7FC00000;", 0},
      {"cvt.rzi.s32.f64 %r1, 0d7FF8000000000000;", 0x80000000},
      {"cvt.rzi.s32.f32 %r1, 0f7F000000;", 0x7fffffff},
      {"cvt.rzi.u32.f32 %r1, 0fBF800000;", 0},
      {"cvt.s32.s8 %r1, 0x180;", 0xffffff80},
      {"cvt.rn.f16.f32 %h0, 0f477FF000; cvt.u32.u16 %r1, %h0;", 0x7c00},
      {"cvt.rn.f16.f32 %h0, 0f33000001; cvt.u32.u16 %r1, %h0;", 1},
      {"shl.b32 %r1, 1, 32;", 0},
      {"shr.s32 %r1, -8, 99;", 0xffffffff},
      {"ld.shared.u32 %r1, [tile+12];", 0xffffffff},
      {"ld.global.u32 %r1, [%rd0+252];", 0xffffffff},
      {"shfl.sync.bfly.b32 %r1, %r0, 5, 31, -1;", 5},
      {"shfl.sync.bfly.b32 %r1, %r0, 5, 3, -1;", 0},
  }));
  INFO(body);
  Session session;
  session.launch(session.load(concat(body, " setp.eq.u32 %p1, %r0, 0; @%p1 st.global.u32 [%rd0], %r1;")));
  CHECK(session.result() == expected);
}

TEST_CASE("the stand-in refuses bad PTX", "[standin]") {
  const auto [body, cause] = GENERATE(table<const char*, const char*>({
      {"frobnicate.u32 %r1, %r0;", "unknown instruction"},
      {"add.sat.s32 %r1, %r0, 1;", "unknown instruction"},
      {"add.s32 %r1, %r0;", "too few operands"},
      {"add.s32 %r1, %r0, 1, 2;", "too many operands"},
      {"add.s32 %r1 %r0, 1;", "expected ,"},
      {"add.s32 %r9, %r0, 1;", "no declared register"},
      {"add.s32 %f1, %r0, 1;", "type of register %f1"},
      {"add.s64 %rd1, %r0, 1;", "type of register %r0"},
      {"shl.b64 %rd1, %rd0, %rd0;", "type of register %rd0"},
      {"ld.global.u64 %r1, [%rd0];", "type of register %r1"},
      {"@%r0 ret;", "type of register %r0"},
      {"add.rn.f32 %f1, 1, 2;", "no constant of its type"},
      {"add.f32 %f1, %r0, %r0;", "without .rn"},
      {"cvt.f32.s32 %f1, %r0;", "needs a rounding"},
      {"cvt.rn.f64.f32 %rd1, %r0;", "widening takes none"},
      {"mov.u8 %h0, 1;", "8-bit"},
      {"selp.pred %p0, 1, 0, 1;", "cannot select predicates"},
      {"shl.s32 %r1, %r0, 1;", "does not take this type"},
      {"neg.u32 %r1, %r0;", "only signed"},
      {"ld.global.pred %p0, [%rd0];", "does not hold this type"},
      {"ld.global.v4.u64 {%rd1, %rd1, %rd1, %rd1}, [%rd0];", "at most 128 bits"},
      {"bra nowhere;", "no label"},
      {"max.NaN.f32 %f1, %r0, %r0;", "needs .target sm_80"},
      {"cvt.rn.bf16.f32 %h0, %r0;", "needs .target sm_80"},
      {".shared .b8 huge[49152];", "too much shared memory"},
  }));
  INFO(body);
  Session session;
  CHECK_THROWS_WITH(session.load(body), Contains(cause));
}

TEST_CASE("the stand-in checks versions and targets", "[standin]") {
  Session session;
  CHECK_THROWS_WITH(session.load("", ".version 7.0 .target sm_90"), Contains("does not know sm_90"));
  CHECK_THROWS_WITH(session.load("", ".version 9.9 .target sm_90"), Contains("newer than the driver"));
  CHECK_THROWS_WITH(session.load("", ".version 8.6 .target sm_100"), Contains("newer than the device"));
  CHECK_THROWS_WITH(session.load("", ".version 7.8 .target sm_91"), Contains("unknown target"));
}

TEST_CASE("the stand-in reports faults", "[standin]") {
  const auto [body, cause] = GENERATE(table<const char*, const char*>({
      {"ld.global.u32 %r1, [%rd0+2];", "misaligned"},
      {"st.global.v4.u32 [%rd0+8], {%r0, %r0, %r0, %r0};", "misaligned"},
      {"ld.shared.v2.u32 {%r1, %r2}, [tile];", "misaligned"},
      {"ld.global.u32 %r1, [%rd0+256];", "bounds of global memory"},
      {"st.global.u32 [%rd0+-4], %r0;", "bounds of global memory"},
      {"st.shared.u32 [tile+16], %r0;", "bounds of shared memory"},
      {"ld.shared.u32 %r1, [%rd0];", "bounds of shared memory"},
      {"ld.param.u32 %r1, [p+8];", "bounds of a parameter"},
      {"ld.global.nc.u32 %r1, [%rd0]; st.global.u8 [%rd0+3], %r0;", "ld.global.nc"},
      {"st.global.u8 [%rd0+3], %r0; ld.global.nc.u32 %r1, [%rd0];", "ld.global.nc"},
      {"add.s32 %r1, %r2, 1;", "before it is written"},
      {"setp.lt.u32 %p0, %r0, 63; @%p0 mov.u32 %r1, 0; mov.u32 %r2, %r1;", "before it is written"},
      {"div.u32 %r1, 1, %r0;", "division by zero"},
      {"div.s32 %r1, 0x80000000, -1;", "overflows"},
      {"rem.s32 %r1, -7, 2;", "depends on the machine"},
      {"setp.lt.u32 %p0, %r0, 7; @%p0 bra past; bar.sync 0; past:", "only part of a warp"},
      {"setp.lt.u32 %p0, %r0, 32; @%p0 bra past; bar.sync 0; past:", "only some warps"},
      {"setp.lt.u32 %p0, %r0, 7; @%p0 shfl.sync.bfly.b32 %r1, %r0, 1, 31, -1;", "shuffle is divergent"},
      {"setp.lt.u32 %p0, %r0, 7; @%p0 ret; shfl.sync.bfly.b32 %r1, %r0, 1, 31, -1;", "does not take part"},
      {"shfl.sync.bfly.b32 %r1, %r0, 1, 31, 3;", "not in the mask of its shuffle"},
  }));
  INFO(body);
  Session session;
  session.launch(session.load(body));
  CHECK_THROWS_WITH(session.result(), Contains("in block 0 of k, line 4") && Contains(cause));
}

TEST_CASE("the stand-in checks a launch's geometry", "[standin]") {
  Session session;
  const std::string_view header = ".version 7.8 .target sm_90";
  CHECK_THROWS_WITH(session.launch(session.load(""), 0), Contains("a grid has"));
  CHECK_THROWS_WITH(session.launch(session.load(""), 1U << 31), Contains("a grid has"));
  CHECK_THROWS_WITH(session.launch(session.load(""), 1, 1025), Contains("a block has"));
  CHECK_THROWS_WITH(session.launch(session.load("", header, ".reqntid 128")), Contains(".reqntid"));
  CHECK_THROWS_WITH(session.launch(session.load("", header, ".maxntid 32")), Contains(".maxntid"));
}

TEST_CASE("the stand-in checks contexts, handles and lifetimes", "[standin]") {
  Session session;
  standin::Address address = 0;
  check(STANDIN(cuCtxPopCurrent_v2)(&session.context));
  CHECK(STANDIN(cuMemAlloc_v2)(&address, 8) == standin::INVALID_CONTEXT);
  check(STANDIN(cuCtxPushCurrent_v2)(session.context));
  CHECK(STANDIN(cuMemAlloc_v2)(&address, 0) == standin::INVALID_VALUE);
  CHECK(STANDIN(cuStreamSynchronize)(session.load("")) == standin::INVALID_HANDLE);

  // The copy runs only at the wait, by when its memory is gone.
  check(STANDIN(cuMemAlloc_v2)(&address, 8));
  CHECK(STANDIN(cuMemcpyDtoDAsync_v2)(address, session.memory, 9, session.stream) == standin::ILLEGAL_ADDRESS);
  check(STANDIN(cuMemcpyDtoDAsync_v2)(address, session.memory, 8, session.stream));
  check(STANDIN(cuMemFree_v2)(address));
  CHECK(STANDIN(cuStreamSynchronize)(session.stream) == standin::ILLEGAL_ADDRESS);
}

TEST_CASE("the stand-in orders a graph by its edges alone", "[standin]") {
  const size_t edges = GENERATE(0, 1);
  Session session;
  Handle graph = nullptr;
  Handle replay = nullptr;
  Handle nodes[2] = {};
  check(STANDIN(cuGraphCreate)(&graph, 0));
  for (const size_t i : {0, 1}) {
    Handle function = session.load(concat("st.global.u32 [%rd0], ", i, ';'));
    const standin::KernelNodeParameters node{function, {1, 1, 1}, {1, 1, 1}, 0, session.arguments, nullptr};
    check(STANDIN(cuGraphAddKernelNode)(&nodes[i], graph, nodes, i * edges, &node));
  }
  check(STANDIN(cuGraphInstantiateWithFlags)(&replay, graph, 0));
  check(STANDIN(cuGraphLaunch)(replay, session.stream));
  CHECK(session.result() == edges);
  check(STANDIN(cuGraphExecDestroy)(replay));
  check(STANDIN(cuGraphDestroy)(graph));
}

}  // namespace accy::test
