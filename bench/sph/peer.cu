// accy-sph's physics (docs/sph.md) in plain CUDA. The particles stay where they are: CUB sorts their indices by cell
// and scans the cells' counts, and the kernels read through that permutation. Steps replay as a CUDA graph.
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <vector>

#include "peer.hpp"

namespace {

constexpr int threads = 256;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "the CUDA peer failed: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

struct Permutation {
  PEER_FUNCTION int operator()(int place) const { return order[place]; }

  const int* order;
};

using View = Water<Permutation>;

__device__ int thread_index() { return blockIdx.x * threads + threadIdx.x; }

__global__ void find_cells(View water, int count, unsigned* cells, int* indices, int* counts) {
  const int i = thread_index();
  if (i >= count) return;
  cells[i] = water.cell_of(water.p.x[i], water.p.y[i]);
  indices[i] = i;
  atomicAdd(&counts[cells[i]], 1);
}

// Threads take the particles in the order of cells, so that those of a warp read the same neighbours.
__global__ void find_densities(View water, int count) {
  if (thread_index() < count) water.update_density(water.lookup(thread_index()));
}

__global__ void find_forces(View water, int count, Vector* accelerations) {
  if (thread_index() >= count) return;
  const int i = water.lookup(thread_index());
  accelerations[i] = water.acceleration(i);
}

__global__ void integrate(View water, int count, const Vector* accelerations) {
  if (const int i = thread_index(); i < count) water.move(i, accelerations[i]);
}

class Fluid {
 public:
  Fluid(const Constants& c, int count, const float* state) : count_(count) {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking));
    for (float*& rows : states_) rows = allocate<float>(5 * count);
    check(cudaMemcpyAsync(states_[0], state, 5 * sizeof(float) * count, cudaMemcpyHostToDevice, stream_));

    const int columns = columns_of(c), rows = rows_of(c), slots = columns * rows + 1;
    const int blocks = (count + threads - 1) / threads, bits = 32 - __builtin_clz(slots);
    unsigned *cells = allocate<unsigned>(count), *sorted_cells = allocate<unsigned>(count);
    int *indices = allocate<int>(count), *order = allocate<int>(count);
    int *counts = allocate<int>(slots), *first = allocate<int>(slots);
    float* push = allocate<float>(count);
    Vector* accelerations = allocate<Vector>(count);

    // Without memory, CUB says how much it needs.
    size_t sort_bytes = 0, scan_bytes = 0;
    const auto sort = [&](void* memory) {
      check(cub::DeviceRadixSort::SortPairs(memory, sort_bytes, cells, sorted_cells, indices, order, count, 0, bits,
                                            stream_));
    };
    const auto scan = [&](void* memory) {
      check(cub::DeviceScan::ExclusiveSum(memory, scan_bytes, counts, first, slots, stream_));
    };
    sort(nullptr);
    scan(nullptr);
    void* scratch = allocate<char>(std::max(sort_bytes, scan_bytes));

    for (int from = 0; from < 2; ++from) {
      const View water{c,    columns, rows,   State(states_[from], count), State(states_[1 - from], count),
                       push, first,   {order}};
      check(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeRelaxed));
      check(cudaMemsetAsync(counts, 0, slots * sizeof(int), stream_));
      find_cells<<<blocks, threads, 0, stream_>>>(water, count, cells, indices, counts);
      sort(scratch);
      scan(scratch);
      find_densities<<<blocks, threads, 0, stream_>>>(water, count);
      find_forces<<<blocks, threads, 0, stream_>>>(water, count, accelerations);
      integrate<<<blocks, threads, 0, stream_>>>(water, count, accelerations);
      check(cudaGetLastError());
      cudaGraph_t graph = nullptr;
      check(cudaStreamEndCapture(stream_, &graph));
      check(cudaGraphInstantiate(&steps_[from], graph));
      check(cudaGraphDestroy(graph));
    }
    check(cudaStreamSynchronize(stream_));
  }
  Fluid(const Fluid&) = delete;
  ~Fluid() {
    for (cudaGraphExec_t step : steps_) cudaGraphExecDestroy(step);
    for (void* memory : allocations_) cudaFree(memory);
    cudaStreamDestroy(stream_);
  }

  void advance(int steps) {
    for (; steps > 0; --steps, current_ = 1 - current_) check(cudaGraphLaunch(steps_[current_], stream_));
    check(cudaStreamSynchronize(stream_));
  }
  void download(float* state) const {
    check(cudaMemcpy(state, states_[current_], 5 * sizeof(float) * count_, cudaMemcpyDeviceToHost));
  }

 private:
  template <class T>
  T* allocate(size_t count) {
    check(cudaMalloc(&allocations_.emplace_back(), count * sizeof(T)));
    return static_cast<T*>(allocations_.back());
  }

  const int count_;
  int current_ = 0;
  cudaStream_t stream_ = nullptr;
  cudaGraphExec_t steps_[2] = {};
  float* states_[2] = {};
  std::vector<void*> allocations_;
};

}  // namespace

void* create(const Constants* constants, int count, const float* state) { return new Fluid(*constants, count, state); }
void advance(void* fluid, int steps) { static_cast<Fluid*>(fluid)->advance(steps); }
void download(void* fluid, float* state) { static_cast<Fluid*>(fluid)->download(state); }
void destroy(void* fluid) { delete static_cast<Fluid*>(fluid); }
