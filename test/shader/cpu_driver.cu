// On a driver for the CPU, threadIdx comes from the sub-group, and a loop's counter is masked.
//
// REQUIRES: lavapipe-8
// RUN: heddle cc %s -o %t
// RUN: %on-lavapipe-8 HEDDLE_PASSES=dump=opt-number-invocations %t 2>&1 | FileCheck %s
// RUN: %on-lavapipe-16 %t
// CHECK: define {{.*}}@heddle_kernel
// CHECK-NOT: call {{.*}}@heddle.thread.id
// CHECK: call i32 @subgroup.invocation
// CHECK: and i32 %{{.*}}, 124
#include "../programs/check.h"

constexpr int kCells = 128;

__host__ __device__ float weigh(const float* cells, unsigned x, unsigned y, unsigned z) {
  float sum = 0;
  for (int j = 0; j < kCells; ++j) sum += cells[j] * float(x + 100 * y + 1000 * z);
  // A counter that passes below zero can have any bit.
  for (int j = int(x); j > -9; j -= 2) sum += cells[j + 9];
  return sum;
}

__global__ void weighAll(float* out) {
  __shared__ float cells[kCells];
  const unsigned number = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  for (unsigned j = number; j < kCells; j += blockDim.x * blockDim.y * blockDim.z)
    cells[j] = float(j % 5);
  __syncthreads();
  out[number] = weigh(cells, threadIdx.x, threadIdx.y, threadIdx.z);
}

int main() {
  float cells[kCells];
  for (int j = 0; j < kCells; ++j) cells[j] = float(j % 5);
  // They fill sub-groups of both sizes, of 8 alone, and of neither.
  for (const dim3 block : {dim3(6, 8, 3), dim3(1, 1, 64), dim3(3, 4, 2), dim3(5, 3, 2)}) {
    const int threads = int(block.x * block.y * block.z);
    float* out = poisoned<float>(threads);
    weighAll<<<1, block>>>(out);
    const std::vector<float> got = download(out, threads);
    for (int i = 0; i < threads; ++i)
      expect_equal("sum", got[i],
                   weigh(cells, i % block.x, i / block.x % block.y, i / block.x / block.y));
  }
}
