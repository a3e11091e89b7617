#!/usr/bin/env bash
# Runs accy's GPU tests and benchmarks from an unpacked bundle. Each part ends within 10 minutes.
#
#   run.sh                  all parts
#   run.sh tests            the cuda, backend, numerics, kernel and launch tests
#   run.sh sanitize         kernels under compute-sanitizer, if that is installed
#   run.sh library          the tests of sort, scan and grid, and their times beside CUB's; needs Python
#   run.sh hostcall         the tests of host calls, a nop's round trip, and the lookup example beside relaunching
#   run.sh sph              the fluid's tests, and its step beside plain CUDA with CUB; needs Python and NumPy
#   run.sh bench [NAME...]  workloads or groups (default: fused reduce) beside XLA; needs JAX and a C++20 compiler
#   run.sh peers [PART]     all workloads beside XLA and PyTorch, in the parts 1 to 6; needs PyTorch too
#   run.sh bandwidth        kernels over 1 GiB, as a share of a copy's bandwidth; needs the same
#
# Logs go to $OUT, or else to results/ in the bundle. PYTHON and CXX pick those programs.
set -uo pipefail
bundle=$(realpath "$(dirname "$0")")
out=${OUT:-$bundle/results}
python=${PYTHON:-python3}
peer_parts=6
mkdir -p "$out" || exit

export ACCY_TEST_BACKENDS=cuda
export PATH=$PATH:/usr/local/cuda/bin
export LD_LIBRARY_PATH=$bundle/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
if ldd "$bundle"/bin/* "$bundle"/lib/*.so* "$bundle"/lib/accy/*.so 2>&1 | grep 'not found' >/dev/null; then
  LD_LIBRARY_PATH=$bundle/lib/toolchain:$LD_LIBRARY_PATH # the host's C++ runtime is missing or too old
fi

# start NAME SECONDS COMMAND...: runs the command in the background, into NAME.log.
declare -A running=()
start() {
  timeout --verbose --kill-after=5 "$2" "${@:3}" >"$out/$1.log" 2>&1 &
  running[$1]=$!
}

# Waits for all that was started, shows how each log ends, and fails if any command did.
finish() {
  local name verdict status=0
  for name in "${!running[@]}"; do
    verdict=passed
    wait "${running[$name]}" || verdict="FAILED with status $?" status=1
    echo "== $name: $verdict" | tee -a "$out/summary.txt"
    tail -n 20 "$out/$name.log"
  done
  running=()
  return $status
}

part_tests() {
  start cuda 570 "$bundle/bin/test-cuda" '~[standin]~[.]'
  start backends 570 "$bundle/bin/test-backends"
  start numerics 570 "$bundle/bin/test-numerics"
  start kernels 570 "$bundle/bin/test-kernels"
  start launching 570 "$bundle/bin/test-launching"
  finish
}

part_sanitize() {
  if ! command -v compute-sanitizer >/dev/null; then
    echo "== sanitize: skipped, since compute-sanitizer is not installed" | tee -a "$out/summary.txt"
    return
  fi
  local tool
  for tool in memcheck racecheck synccheck; do
    local sanitizer=(compute-sanitizer --tool "$tool" --error-exitcode 1)
    start "$tool-forms" 570 "${sanitizer[@]}" "$bundle/bin/test-cuda" '[forms]'
    start "$tool-programs" 570 "${sanitizer[@]}" "$bundle/bin/test-backends" '[programs]'
  done
  finish
}

part_library() {
  start library 270 "$bundle/bin/test-library"
  start grid 270 "$bundle/bin/test-grid"
  finish || return
  if [[ ! -x $bundle/bin/accy-bench-cub ]]; then
    echo "== cub: skipped, since the bundle was made without nvcc" | tee -a "$out/summary.txt"
    return
  fi
  start cub 300 "$python" "$bundle/bench/library.py" --backend cuda --bin "$bundle/bin" 65536 1048576 16777216 67108864
  finish
}

# One at a time, since the server's threads and the timings need the cores.
part_hostcall() {
  local status=0
  alone() { start "$1" 110 "${@:2}" && finish || status=1; }
  alone hostcall "$bundle/bin/test-hostcall"
  # Either would hang a server that ran on the launching thread or called the driver.
  alone hostcall-blocking env CUDA_LAUNCH_BLOCKING=1 CUDA_DEVICE_MAX_CONNECTIONS=1 "$bundle/bin/test-hostcall"
  alone hostcall-nop "$bundle/bin/accy-syscall-bench" nop --backend cuda --serial 10000
  alone hostcall-example "$bundle/bin/accy-lookup" cuda
  alone hostcall-lookup "$bundle/bin/accy-bench-lookup" cuda
  return $status
}

part_sph() {
  start sph-tests 120 "$bundle/bin/test-sph"
  finish || return
  start sph-run 120 "$bundle/bin/accy-sph" --backend cuda --particles 1000000 --steps 2000
  finish || return
  if [[ ! -e $bundle/lib/libsph-cuda-peer.so ]]; then
    echo "== sph: skipped, since the bundle was made without nvcc" | tee -a "$out/summary.txt"
    return
  fi
  start sph 400 "$python" "$bundle/bench/sph/compare.py" "$bundle/bin/accy-sph" --backend cuda \
    --cuda-peer "$bundle/lib/libsph-cuda-peer.so"
  finish
}

build_binding() {
  local source=$bundle/python include suffix
  include=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))') || return
  suffix=$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("EXT_SUFFIX"))') || return
  [[ ! -e $source/accy/_accy$suffix ]] || return 0
  start binding 170 "${CXX:-c++}" -std=c++20 -O2 -DNDEBUG -shared -fPIC -fvisibility=hidden -fno-strict-aliasing \
    -I "$include" -I "$source/include" -I "$source/nanobind/include" -I "$source/nanobind/ext/robin_map/include" \
    "$source"/src/*.cpp "$source/nanobind/src/nb_combined.cpp" -L "$bundle/lib" -laccy -o "$source/accy/_accy$suffix"
  finish
}

# with_binding NAME SCRIPT ARGUMENT...: runs a benchmark of the Python package, in the time that building it leaves.
with_binding() {
  local began=$SECONDS
  build_binding || return
  PYTHONPATH=$bundle/python${PYTHONPATH:+:$PYTHONPATH} \
    start "$1" $((570 - SECONDS + began)) "$python" "$bundle/bench/$2" --backend cuda "${@:3}"
  finish
}

part_bench() {
  (($#)) || set -- fused reduce
  # The driver's cache would hide the time that compiling takes, and JAX would take most of the GPU's memory.
  CUDA_CACHE_DISABLE=1 XLA_PYTHON_CLIENT_PREALLOCATE=false with_binding bench versus_xla.py "$@"
}

versus_peers() { with_binding "$1" versus_peers.py --sizes usual --json "$out/$1.json" "${@:2}"; }

part_bandwidth() { versus_peers bandwidth bandwidth; }

part_peers() {
  local part status=0
  for part in ${1:-$(seq $peer_parts)}; do
    versus_peers "peers-$part" --part "$part" $peer_parts || status=1
  done
  "$python" "$bundle/bench/versus_peers.py" --from "$out"/peers-*.json >"$out/peers.md" || status=1
  return $status
}

nvidia-smi >"$out/gpu.txt" 2>&1
case ${1:-all} in
  tests | sanitize | library | hostcall | sph | bench | peers | bandwidth) "part_$1" "${@:2}" ;;
  all)
    status=0
    for part in tests sanitize library hostcall sph peers bandwidth; do "part_$part" || status=1; done
    exit $status
    ;;
  *)
    echo "usage: run.sh [tests | sanitize | library | hostcall | sph | bench [NAME...] | peers [PART] | bandwidth]" >&2
    exit 2
    ;;
esac
