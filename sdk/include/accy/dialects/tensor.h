/* The tensor dialect: StableHLO's semantics on a small set of primitives, with the numerics of
 * docs/numerics.md. Attributes are integer arrays or i64 scalars unless a row says otherwise. */
#ifndef ACCY_DIALECTS_TENSOR_H
#define ACCY_DIALECTS_TENSOR_H

/* The element types that an elementwise operation accepts. */
enum {
  ACCY_ON_BOOL = 1,
  ACCY_ON_INTEGER = 2,
  ACCY_ON_FLOAT = 4,
  ACCY_ON_BITS = ACCY_ON_BOOL | ACCY_ON_INTEGER,
  ACCY_ON_NUMBER = ACCY_ON_INTEGER | ACCY_ON_FLOAT,
  ACCY_ON_ANY = ACCY_ON_BOOL | ACCY_ON_NUMBER
};

/* Elementwise operations work on tensors, and in kernels on scalars and vectors. Operands and
 * result have one type, unless the summary says otherwise.
 * Each row is X(Name, text, code, traits, summary, operand count, element types). */
/* clang-format off */
#define ACCY_ELEMENTWISE_OPS(X) \
  X(Add, "accy.add", 0x100, ACCY_OP_COMMUTATIVE, "a + b. Integers wrap.", 2, ACCY_ON_NUMBER) \
  X(Sub, "accy.sub", 0x101, 0, "a - b.", 2, ACCY_ON_NUMBER) \
  X(Mul, "accy.mul", 0x102, ACCY_OP_COMMUTATIVE, "a * b.", 2, ACCY_ON_NUMBER) \
  X(Div, "accy.div", 0x103, 0, "a / b. Integers truncate; x / 0 has all bits set; MIN / -1 is MIN.", 2, ACCY_ON_NUMBER) \
  X(Rem, "accy.rem", 0x104, 0, "The exact remainder, with a's sign. For integers x % 0 is x.", 2, ACCY_ON_NUMBER) \
  X(Max, "accy.max", 0x105, ACCY_OP_COMMUTATIVE, "The greater. NaN wins, and -0 < +0.", 2, ACCY_ON_NUMBER) \
  X(Min, "accy.min", 0x106, ACCY_OP_COMMUTATIVE, "The lesser. NaN wins, and -0 < +0.", 2, ACCY_ON_NUMBER) \
  X(Pow, "accy.pow", 0x107, 0, "a to the power b. For integers and b < 0: 0 unless a is 1 or -1.", 2, ACCY_ON_NUMBER) \
  X(Atan2, "accy.atan2", 0x108, 0, "The angle of the point (b, a).", 2, ACCY_ON_FLOAT) \
  X(And, "accy.and", 0x109, ACCY_OP_COMMUTATIVE, "Bitwise and.", 2, ACCY_ON_BITS) \
  X(Or, "accy.or", 0x10a, ACCY_OP_COMMUTATIVE, "Bitwise or.", 2, ACCY_ON_BITS) \
  X(Xor, "accy.xor", 0x10b, ACCY_OP_COMMUTATIVE, "Bitwise exclusive or.", 2, ACCY_ON_BITS) \
  X(Shl, "accy.shl", 0x10c, 0, "Shifts left. A count is unsigned, and a large one shifts every bit out.", 2, ACCY_ON_INTEGER) \
  X(Shr, "accy.shr", 0x10d, 0, "Shifts right, filling with zeros.", 2, ACCY_ON_INTEGER) \
  X(Sar, "accy.sar", 0x10e, 0, "Shifts right, filling with the top bit.", 2, ACCY_ON_INTEGER) \
  X(Eq, "accy.eq", 0x110, ACCY_OP_COMMUTATIVE, "a == b, as i1. False with a NaN.", 2, ACCY_ON_ANY) \
  X(Ne, "accy.ne", 0x111, ACCY_OP_COMMUTATIVE, "a != b, as i1. True with a NaN.", 2, ACCY_ON_ANY) \
  X(Lt, "accy.lt", 0x112, 0, "a < b, as i1. False with a NaN.", 2, ACCY_ON_ANY) \
  X(Le, "accy.le", 0x113, 0, "a <= b, as i1. False with a NaN.", 2, ACCY_ON_ANY) \
  X(Neg, "accy.neg", 0x120, 0, "-a.", 1, ACCY_ON_NUMBER) \
  X(Abs, "accy.abs", 0x121, 0, "The magnitude. That of MIN is MIN.", 1, ACCY_ON_NUMBER) \
  X(Sign, "accy.sign", 0x122, 0, "-1 or 1; zeros and NaN stay.", 1, ACCY_ON_NUMBER) \
  X(Not, "accy.not", 0x123, 0, "Bitwise complement.", 1, ACCY_ON_BITS) \
  X(Popcount, "accy.popcount", 0x124, 0, "The number of set bits.", 1, ACCY_ON_INTEGER) \
  X(Clz, "accy.clz", 0x125, 0, "The number of leading zero bits.", 1, ACCY_ON_INTEGER) \
  X(Floor, "accy.floor", 0x126, 0, "Rounds down.", 1, ACCY_ON_FLOAT) \
  X(Ceil, "accy.ceil", 0x127, 0, "Rounds up.", 1, ACCY_ON_FLOAT) \
  X(RoundEven, "accy.round_even", 0x128, 0, "Rounds to nearest, ties to even.", 1, ACCY_ON_FLOAT) \
  X(RoundAway, "accy.round_away", 0x129, 0, "Rounds to nearest, ties away from zero.", 1, ACCY_ON_FLOAT) \
  X(Sqrt, "accy.sqrt", 0x12a, 0, "The correctly rounded square root.", 1, ACCY_ON_FLOAT) \
  X(Rsqrt, "accy.rsqrt", 0x130, 0, "1 / sqrt(a).", 1, ACCY_ON_FLOAT) \
  X(Cbrt, "accy.cbrt", 0x131, 0, "The cube root.", 1, ACCY_ON_FLOAT) \
  X(Exp, "accy.exp", 0x132, 0, "e to the power a.", 1, ACCY_ON_FLOAT) \
  X(Expm1, "accy.expm1", 0x133, 0, "exp(a) - 1.", 1, ACCY_ON_FLOAT) \
  X(Log, "accy.log", 0x134, 0, "The natural logarithm.", 1, ACCY_ON_FLOAT) \
  X(Log1p, "accy.log1p", 0x135, 0, "log(1 + a).", 1, ACCY_ON_FLOAT) \
  X(Logistic, "accy.logistic", 0x136, 0, "1 / (1 + exp(-a)).", 1, ACCY_ON_FLOAT) \
  X(Tanh, "accy.tanh", 0x137, 0, "The hyperbolic tangent.", 1, ACCY_ON_FLOAT) \
  X(Sin, "accy.sin", 0x138, 0, "The sine.", 1, ACCY_ON_FLOAT) \
  X(Cos, "accy.cos", 0x139, 0, "The cosine.", 1, ACCY_ON_FLOAT) \
  X(Tan, "accy.tan", 0x13a, 0, "The tangent.", 1, ACCY_ON_FLOAT) \
  X(Erf, "accy.erf", 0x13b, 0, "The error function.", 1, ACCY_ON_FLOAT) \
  X(Erfc, "accy.erfc", 0x13c, 0, "1 - erf(a).", 1, ACCY_ON_FLOAT) \
  X(ErfInv, "accy.erf_inv", 0x13d, 0, "The inverse of erf.", 1, ACCY_ON_FLOAT) \
  X(Fma, "accy.fma", 0x150, 0, "a * b + c, rounded once.", 3, ACCY_ON_FLOAT) \
  X(Select, "accy.select", 0x151, 0, "b where a, of i1 and the same shape, is true, else c.", 3, ACCY_ON_ANY) \
  X(Convert, "accy.convert", 0x152, 0, \
    "To the result's element type. To a float: rounds once, to nearest even. Float to integer: truncates and " \
    "saturates, and NaN gives 0. Between integers: wraps. To i1: a != 0.", 1, ACCY_ON_ANY) \
  X(Bitcast, "accy.bitcast", 0x153, 0, "The same bits as another element type of their width.", 1, ACCY_ON_NUMBER)

/* The bodies of reduce, scan, sort, scatter and map take and yield rank-0 tensors, and hold only constants
 * and elementwise operations. Regions of while and case may use values from outside.
 * Each row is X(Name, text, code, traits, summary). */
#define ACCY_TENSOR_OPS(X) \
  X(Constant, "accy.constant", 0x180, 0, "{value}: elements of the result's type, in kernels too.") \
  X(Iota, "accy.iota", 0x181, 0, "{dimension}: each element's index along that dimension.") \
  X(Broadcast, "accy.broadcast", 0x182, 0, \
    "(a) {dimensions}: a's dimension i becomes the result's dimensions[i]; an extent of 1 repeats.") \
  X(Reshape, "accy.reshape", 0x183, 0, "(a): the same elements in row-major order, in the result's shape.") \
  X(Transpose, "accy.transpose", 0x184, 0, "(a) {permutation}: the result's dimension i is a's permutation[i].") \
  X(Slice, "accy.slice", 0x185, 0, "(a) {starts, limits, strides}: part of a.") \
  X(Reverse, "accy.reverse", 0x186, 0, "(a) {dimensions}: a, backwards along these.") \
  X(Concatenate, "accy.concatenate", 0x187, 0, "(parts...) {dimension}: the parts, one after another.") \
  X(Pad, "accy.pad", 0x188, 0, "(a, rank-0 filler) {low, high, interior}: a negative low or high crops.") \
  X(DynamicSlice, "accy.dynamic_slice", 0x189, 0, "(a, rank-0 starts...) {sizes}: the starts are clamped.") \
  X(DynamicUpdateSlice, "accy.dynamic_update_slice", 0x18a, 0, \
    "(a, update, rank-0 starts...): a with the update in place; the starts are clamped.") \
  X(Gather, "accy.gather", 0x18b, 0, \
    "(a, indices) {window_dims, collapsed_dims, operand_batch_dims, index_batch_dims, index_map, " \
    "index_vector_dim, sizes}: windows of a, at clamped starts.") \
  X(Scatter, "accy.scatter", 0x18c, ACCY_OP_ISOLATED, \
    "(n inputs, indices, n updates) {window_dims, collapsed_dims, operand_batch_dims, index_batch_dims, index_map, " \
    "index_vector_dim, unique (i1)}, body (n current, n new): combines windows into the inputs, in the row-major " \
    "order of their indices. A window that is partly out of range is dropped whole. More than 16 windows of a " \
    "sum or a product may be grouped, in a fixed way.") \
  X(Reduce, "accy.reduce", 0x18d, ACCY_OP_ISOLATED, \
    "(n inputs, n rank-0 initial values) {dimensions}, body (n accumulated, n new): up to 16 terms combine in index " \
    "order. More do in a fixed order, and float sums and products of f8, f16 and bf16 then accumulate in f32.") \
  X(Map, "accy.map", 0x18e, ACCY_OP_ISOLATED, \
    "(operands...) {maps}, body (an element of each): one result. `maps` lists, for each operand, the integer " \
    "array that accy_op_def.index_map describes.") \
  X(Dot, "accy.dot", 0x18f, 0, \
    "(a, b) {lhs_batch_dims, rhs_batch_dims, lhs_contracting_dims, rhs_contracting_dims}: sums of products. The " \
    "result has the batch dimensions, a's others, then b's others, and any element type.") \
  X(Sort, "accy.sort", 0x1c0, ACCY_OP_ISOLATED, \
    "(n inputs) {dimension}, body (a's and b's element of each input in turn) -> whether a goes before b: the " \
    "inputs, sorted together and stably. Where the body is no strict weak order, the results are unspecified.") \
  X(TopK, "accy.top_k", 0x1c1, ACCY_OP_ISOLATED, \
    "(n inputs) {dimension, k}, body: the first k along the dimension of what accy.sort gives.") \
  X(Scan, "accy.scan", 0x1c2, ACCY_OP_ISOLATED, \
    "(n inputs, n rank-0 initial values) {dimension, reverse (i1)}, body (n accumulated, n new): what has " \
    "accumulated after each term, from the first on or from the last. The body is associative. Terms are grouped " \
    "and rounded as in accy.reduce, but never change places.") \
  X(Launch, "accy.launch", 0x1c3, 0, \
    "(operands...) {kernel, blocks, cost, ties?} -> results: what the module's kernel.func of that name writes. " \
    "`ties` gives for each result the operand whose elements it starts with, or -1. The kernel takes the buffers " \
    "of the operands that are not tied, and then the results'. `blocks` and `cost` are as in plan.launch. An " \
    "authored kernel takes three numbers of `blocks`, and no `cost`.") \
  X(While, "accy.while", 0x190, 0, \
    "(initial values...) {trip_count?}, condition and body (the carried values): the values once the condition, " \
    "a rank-0 i1, is false. `trip_count`, where known, is how often the body runs.") \
  X(Case, "accy.case", 0x191, 0, \
    "(rank-0 i32), regions without arguments: what the picked region yields, or the last if out of range.") \
  X(Fusion, "accy.fusion", 0x192, ACCY_OP_ISOLATED, \
    "(operands...) {rows}, body (the operands): what the body yields, computed by one kernel.")
/* clang-format on */

#endif
