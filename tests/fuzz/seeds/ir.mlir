// What no tensor program becomes: authored kernels, pipelines, and the rarer operations of kernels and plans.
// -----
"kernel.func"() ({
^bb0(%out: memref<?xi32>):
  %one = "accy.constant"() {value = 1 : i32} : () -> i32
  %t = "kernel.position"() {kind = "thread", dimension = 0} : () -> i32
  %n = "kernel.size"(%out) : (memref<?xi32>) -> i32
  %sum = "kernel.variable"(%t) : (i32) -> memref<1xi32>
  "kernel.for"(%t, %n, %one) ({
  ^bb0(%i: i32):
    "kernel.set"(%i, %sum) : (i32, memref<1xi32>) -> ()
    "core.yield"() : () -> ()
  }) {overlapping = true} : (i32, i32, i32) -> ()
  %last = "kernel.get"(%sum) : (memref<1xi32>) -> i32
  %w = "kernel.subgroup_size"() : () -> i32
  %all = "kernel.subgroup_reduce"(%last) {kind = "add"} : (i32) -> i32
  %some = "kernel.subgroup_scan"(%w) {kind = "max"} : (i32) -> i32
  "kernel.store"(%all, %out, %t) : (i32, memref<?xi32>, i32) -> ()
  "core.yield"() : () -> ()
}) {name = "k", authored = array<i64: 32, 1, 1>, threads = 32, lanes = 1, writes = array<i64: 0>,
    parameters = ["out"], source = "k.cpp"} : () -> ()
"core.func"() ({
  %y = "accy.launch"() {kernel = "k", blocks = array<i64: 1, 1, 1>, ties = array<i64: -1>} : () -> tensor<7xi32>
  "core.yield"(%y) : (tensor<7xi32>) -> ()
}) {name = "main"} : () -> ()
// -----
"kernel.func"() ({
^bb0(%out: memref<?xi32>, %x: i32):
  %a = "kernel.atomic"(%x, %out, %x) {kind = "xor", order = "relaxed", scope = "device"} : (i32, memref<?xi32>, i32) -> i32
  %b = "kernel.compare_exchange"(%a, %out, %x, %x) {order = "relaxed", scope = "device"}
    : (i32, memref<?xi32>, i32, i32) -> i32
  %c = "kernel.atomic_load"(%out, %b) {order = "relaxed", scope = "device"} : (memref<?xi32>, i32) -> i32
  "kernel.atomic_store"(%c, %out, %x) {order = "release", scope = "system"} : (i32, memref<?xi32>, i32) -> ()
  "kernel.fence"() {order = "acq_rel", scope = "block"} : () -> ()
  "kernel.pause"() : () -> ()
  "core.yield"() : () -> ()
}) {name = "k", authored = array<i64: 1, 1, 1>, threads = 1, lanes = 1, writes = array<i64: 0>} : () -> ()
"core.pipeline"() ({
^bb0(%out: memref<?xi32>, %x: i32):
  %n = "plan.extent"(%out) {dimension = 0} : (memref<?xi32>) -> i64
  %s = "plan.stride"(%out) {dimension = 0} : (memref<?xi32>) -> i64
  %two = "plan.scalar"() {value = 2} : () -> i64
  %half = "plan.compute"(%n, %two) {kind = "div_up"} : (i64, i64) -> i64
  %m = "plan.convert"(%half) : (i64) -> i32
  "plan.require"(%s, %n) {message = "too few"} : (i64, i64) -> ()
  %t = "plan.alloc"(%half) : (i64) -> memref<?xi32>
  "plan.dispatch"(%n, %n, %n, %t, %m) {routine = "k"} : (i64, i64, i64, memref<?xi32>, i32) -> ()
  "plan.copy"(%t, %out) : (memref<?xi32>, memref<?xi32>) -> ()
  "core.yield"() : () -> ()
}) {name = "steps", writes = array<i64: 0>, parameters = ["out", "x"]} : () -> ()
// -----
"kernel.func"() ({
^bb0(%in: memref<8xi32>, %c: i1):
  %shared = "kernel.alloc"() : () -> memref<4xi32>
  %t = "kernel.thread_index"() : () -> i32
  %n = "kernel.block_count"() : () -> i64
  "kernel.prefetch"(%in, %n) : (memref<8xi32>, i64) -> ()
  %m = "kernel.splat"(%c) : (i1) -> vector<2xi1>
  %v = "kernel.load"(%in, %t, %m) {stride = 2, aligned = 1} : (memref<8xi32>, i32, vector<2xi1>) -> vector<2xi32>
  %w = "kernel.shuffle"(%v, %v) {lanes = array<i64: 0, 3>} : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  %p = "kernel.pack"(%w, %t) : (vector<2xi32>, i32) -> vector<3xi32>
  %e = "kernel.extract"(%p) {lane = 2} : (vector<3xi32>) -> i32
  %x = "kernel.exchange"(%e) {mask = 1} : (i32) -> i32
  %r = "kernel.read_lane"(%x, %t) : (i32, i32) -> i32
  %any = "kernel.any"(%m) : (vector<2xi1>) -> i1
  %bits = "kernel.ballot"(%any) : (i1) -> ui64
  "kernel.barrier"() : () -> ()
  %last = "kernel.while"(%r) ({
  ^bb0(%i: i32):
    "core.yield"(%c, %i) : (i1, i32) -> ()
  }) : (i32) -> i32
  "core.yield"() : () -> ()
}) {name = "k", threads = 32, lanes = 2, writes = array<i64>} : () -> ()
// -----
"core.func"() ({
^bb0(%pick: memref<i32>):
  %a = "plan.alloc"() : () -> memref<2xf32>
  %b = "plan.alloc"() : () -> memref<2xf32>
  %c = "plan.constant"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> memref<2xf32>
  "plan.repeat"() ({
    "plan.case"(%pick) ({
      "plan.swap"(%a, %b) : (memref<2xf32>, memref<2xf32>) -> ()
      "core.yield"() : () -> ()
    }) : (memref<i32>) -> ()
    "core.yield"() : () -> ()
  }) {count = 3} : () -> ()
  "plan.call"(%c, %a) {name = "mine", attributes = {n = [1, "a"]}, results = 1, ordered = 0}
    : (memref<2xf32>, memref<2xf32>) -> ()
  "core.yield"(%a) : (memref<2xf32>) -> ()
}) {name = "main", stage = 4, donors = array<i64: -1>} : () -> ()
