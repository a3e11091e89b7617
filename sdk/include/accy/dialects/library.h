/* The library's operations, which stand in a core.pipeline (docs/library.md). Each is a step of the plan and gives no
 * value: its last buffers are written, and are none of its other operands. Buffers have rank 1, and from 0 to
 * ACCY_LIBRARY_MAX_LENGTH elements. A run in which their lengths do not suit each other is refused. */
#ifndef ACCY_DIALECTS_LIBRARY_H
#define ACCY_DIALECTS_LIBRARY_H

#define ACCY_LIBRARY_MAX_LENGTH 1000000000

/* ---- The plugin `sort` ----
 * Keys are integers or floats of 32 or 64 bits, and equal ones keep their order. Floats' zeros are equal, and NaNs come
 * last. `bits` is an i64: unsigned keys are compared by so many of their lowest bits. For other keys it is their width.
 * Each sort takes {descending? (i1)}. */

/* (bits, keys, sorted keys) */
#define ACCY_SORT_KEYS "sort.keys"
/* (bits, keys, values, sorted keys, sorted values): values have any type. */
#define ACCY_SORT_PAIRS "sort.pairs"
/* (bits, keys, sorted keys, order: i32): sorted keys[i] is keys[order[i]]. */
#define ACCY_SORT_ORDER "sort.order"
/* (count: i64, keys: ui32, order: i32, starts: i32): sorts keys that are below `count`, which is the length of
 * `starts`. starts[c] is the number of keys below c. With any other key, the results are unspecified. */
#define ACCY_SORT_BUCKETS "sort.buckets"
/* (order: i32, sources..., as many destinations...): destination[i] is source[order[i]], or the source's last element
 * if that index is out of range. */
#define ACCY_SORT_GATHER "sort.gather"

/* ---- The plugin `scan` ---- */

/* (terms, results) {kind, exclusive? (i1)}: each result is the "add", "min" or "max" of the terms up to its own. An
 * exclusive scan leaves that one out, and so starts with 0, or with the type's greatest or least value. */
#define ACCY_SCAN_RUNNING "scan.running"

/* ---- The plugin `grid` ----
 * In D = {dimensions} = 2 or 3, a `geometry` is 3 D scalars: the lowest corner (f32), the sides of a cell (f32), and
 * the numbers of cells (i32), whose product is C. `points` are D buffers of f32, one for each coordinate. */

/* (geometry..., points..., cells: ui32): each point's cell, with x varying fastest. A point outside has the nearest
 * cell, and one with a NaN has C. */
#define ACCY_GRID_CELLS "grid.cells"
/* (geometry..., points..., order: i32, starts: i32): cell c has the points order[starts[c]] to order[starts[c + 1] -
 * 1], in ascending order. There are C + 1 starts. Points with a NaN come last in `order`. */
#define ACCY_GRID_BUILD "grid.build"
/* (starts, counts: i32): the number of points in each cell. It takes no `dimensions`. */
#define ACCY_GRID_COUNTS "grid.counts"
/* (geometry..., radius: f32, points..., order, starts, counts: i32): how many other points are within the radius of
 * each. */
#define ACCY_GRID_NEIGHBOURS "grid.neighbours"

#endif
