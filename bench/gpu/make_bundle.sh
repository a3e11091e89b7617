#!/usr/bin/env bash
# Packs BUILD_DIR/accy-gpu-bundle.tar.gz: the GPU tests and benchmarks, for a host that has the NVIDIA
# driver and none of what accy is built with. BUILD_DIR is a full build, with tests and Python.
set -euo pipefail

fail() {
  echo "make_bundle.sh: $1" >&2
  exit "${2:-1}"
}

(($# == 1)) || fail "usage: make_bundle.sh BUILD_DIR" 2
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
programs=(accy-host accy-bench-library test-library test-grid test-cuda test-backends test-numerics test-kernels)
programs+=(test-launching test-hostcall accy-syscall-bench accy-lookup accy-bench-lookup accy-sph test-sph)
for program in "${programs[@]}"; do
  [[ -x $build/bin/$program ]] || fail "$build/bin/$program has not been built"
done
nanobind_cmake=$(sed -n 's/^nanobind_DIR:PATH=//p' "$build/CMakeCache.txt")
[[ -d $nanobind_cmake ]] || fail "$build was not configured with ACCY_BUILD_PYTHON=ON"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
bundle=$stage/accy-gpu-bundle
mkdir -p "$bundle"/{bin,lib/accy,lib/toolchain,bench/sph,python/nanobind}

cp "$root/bench/gpu/run.sh" "$bundle"
cp -r "$root"/bench/{*.py,suite} "$bundle/bench"
cp -r "$root"/sdk/{include,python/accy,python/src} "$bundle/python"
cp -r "$nanobind_cmake"/../{include,src,ext} "$bundle/python/nanobind"
cp "${programs[@]/#/$build/bin/}" "$bundle/bin"
cp "$root/bench/library/versus_numpy.py" "$bundle/bench/library.py"
cp "$root"/bench/sph/{compare,runs}.py "$bundle/bench/sph"
if command -v nvcc >/dev/null; then # the driver compiles the PTX of sm_90 for a newer GPU
  nvcc=(nvcc -std=c++17 -O2 -gencode 'arch=compute_80,code=sm_80' -gencode 'arch=compute_90,code=[sm_90,compute_90]')
  "${nvcc[@]}" "$root/bench/library/cub.cu" -o "$bundle/bin/accy-bench-cub"
  "${nvcc[@]}" --use_fast_math --expt-relaxed-constexpr -shared -Xcompiler -fPIC "$root/bench/sph/peer.cu" \
    -o "$bundle/lib/libsph-cuda-peer.so"
else
  echo "make_bundle.sh: without nvcc, the bundle gets no comparison with CUB" >&2
fi
cp -P "$build"/lib/libaccy.so* "$bundle/lib"
cp "$build"/lib/accy/* "$bundle/lib/accy"
rm -f "$bundle/lib/accy/libaccy-cpu.so" # most of it is LLVM, which no GPU test needs
strip "$bundle"/bin/* "$bundle"/lib/libaccy.so "$bundle"/lib/accy/*.so

# The libraries that they need beyond glibc. run.sh prefers the host's own C++ runtime, which its Python also uses.
ldd "$bundle"/bin/* "$bundle"/lib/libaccy.so "$bundle"/lib/accy/*.so |
  sed -n 's/^\s*\(\S*\) => \(.*\) (0x.*/\1 \2/p' | sort -u |
  while read -r name path; do
    case $name in
      libaccy.so* | libc.so* | libm.so* | libdl.so* | librt.so* | libpthread.so*) ;;
      libstdc++.so* | libgcc_s.so*) cp "$path" "$bundle/lib/toolchain/$name" ;;
      *) cp "$path" "$bundle/lib/$name" ;;
    esac
  done

tar --create --gzip --exclude=__pycache__ --file "$stage/bundle.tar.gz" --directory "$stage" accy-gpu-bundle
bytes=$(stat --format=%s "$stage/bundle.tar.gz")
((bytes < 40000000)) || fail "the bundle has $bytes bytes, and must stay under 40 MB"
mv "$stage/bundle.tar.gz" "$build/accy-gpu-bundle.tar.gz"
echo "$build/accy-gpu-bundle.tar.gz: $((bytes / 1000)) kB. Unpack it on the GPU's host, and run accy-gpu-bundle/run.sh."
