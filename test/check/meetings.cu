// RUN: %expect-faults %s heddle check %s
#include <climits>
#include <thread>

#include "Inputs/buffers.h"

__global__ void warpsPart(int* out) {
  if (threadIdx.x < 32) {
    out[threadIdx.x] = 1;
    __syncthreads();  // FAULT: divergent-barrier
  } else {
    __syncthreads();
  }
}

__global__ void unevenLoop(int*) {
  for (unsigned round = 0; round < threadIdx.x % 2; ++round)
    __syncthreads();  // FAULT: divergent-barrier
  __syncthreads();
}

__device__ __noinline__ void meet() {
  __syncthreads();  // FAULT: divergent-barrier
}

__global__ void partInCalls(int*) {
  if (threadIdx.x < 32) meet();
  meet();
}

__global__ void mayPart(int* out) {
  if (threadIdx.x >= 48) return;
  __syncthreads();
  if (threadIdx.x % 2 == 0) {
    out[threadIdx.x] = 1;
    asm volatile("barrier.sync 0;");
  } else {
    asm volatile("barrier.sync 0;");
  }
}

__global__ void omitsCaller(int*) {
  __syncwarp(0xfffffffe);  // FAULT: bad-mask
}

__global__ void readsAbsentLane(int* out) {
  if (threadIdx.x < 16) out[threadIdx.x] = __shfl_sync(0xffff, 1, 20);  // FAULT: bad-mask
}

__global__ void ignoresAbsentLane(int* out) {
  if (threadIdx.x >= 16) return;
  int sum = 1, most = threadIdx.x;
  for (int step = 8; step != 0; step /= 2) sum += __shfl_down_sync(0xffff, sum, step);
  for (int step = 8; step != 0; step /= 2)
    if (const int other = __shfl_down_sync(0xffff, most, step); other > most) most = other;
  if (threadIdx.x == 0) *out = sum + most;
}

__global__ void choosesByAbsentLane(int* out) {
  int most = threadIdx.x;
  for (int step = 16; step != 0; step /= 2) {
    const int other = __shfl_down_sync(0xfffff, most, step);  // FAULT: bad-mask
    if (other > most) most = other;
  }
  if (threadIdx.x == 0) *out = most;
}

__global__ void masksDiffer(int*) {
  __syncwarp(threadIdx.x < 16 ? ~0U : 0xffff0000);  // FAULT: bad-mask
}

__global__ void namesLanesAtBarrier(int*) {
  if (threadIdx.x < 16) __syncwarp();  // FAULT: bad-mask deadlock
  __syncthreads();
}

__global__ void neverUnlocks(int* lock) {
  unsigned pause = 8, tries = 0;
  while (atomicCAS(lock, 0, 1) != 0) {  // FAULT: deadlock
    if (++tries % 64 == 0) __nanosleep(pause);
    if (pause < 256) pause *= 2;
  }
}

__global__ void countsWhileLocked(int* memory) {
  for (int tries = 0; atomicCAS(memory, 0, 1) != 0;) {  // FAULT: deadlock
    atomicAdd(memory + 1, 1);
    ++memory[2 + threadIdx.x];
    memory[34 + threadIdx.x] = ++tries;
  }
}

// These make progress for longer than a deadlock takes to be declared, up to a limit that the
// host then lowers.
__global__ void searches(volatile unsigned* words, const unsigned* limit) {
  for (unsigned guess = 0; words[0] == 0; guess += blockDim.x)
    if (guess >= *limit) words[0] = 1;
}

__global__ void waitsForCount(volatile unsigned* words, const unsigned* limit) {
  while (threadIdx.x == 0 && words[0] == 0) atomicAdd(const_cast<unsigned*>(words + 1), 1);
  while (words[1] < *limit) {
  }
  words[0] = 1;
}

__global__ void countsInSteps(volatile unsigned* words, const unsigned* limit) {
  auto* count = const_cast<unsigned*>(words + 1);
  while (threadIdx.x == 0 && words[0] == 0) {
    ++*count;
    __syncwarp(3);
    __syncwarp(3);
  }
  for (bool isDone = threadIdx.x == 0; !isDone;) {
    __syncwarp(3);
    isDone = *count >= *limit;
    if (isDone) words[0] = 1;
    __syncwarp(3);
  }
}

// It reads one place for longer than a deadlock takes to be declared, but it does end.
__global__ void givesUp(int* flag) {
  const long long start = clock64();
  while (*static_cast<volatile int*>(flag) == 0 && clock64() - start < 3'000'000'000) {
  }
}

// Each round is slow, and the block that ends the wait has not started.
__global__ void waitsSlowly(int* memory) {
  volatile int* flag = memory;
  if (blockIdx.x == gridDim.x - 1) *flag = 1;
  int sum = 0;
  while (*flag == 0)
    for (int i = 0; i < 10'000; ++i) sum += memory[1];
  memory[2 + blockIdx.x] = sum;
}

int main() {
  const auto run = [](void (*kernel)(int*), int blocks, int threads) {
    kernel<<<blocks, threads>>>(zeros(64));
    cudaDeviceSynchronize();
    cudaDeviceReset();
  };
  run(warpsPart, 1, 64);
  run(unevenLoop, 1, 32);
  run(partInCalls, 1, 64);
  run(mayPart, 1, 64);
  run(omitsCaller, 1, 32);
  run(readsAbsentLane, 1, 32);
  run(ignoresAbsentLane, 1, 32);
  run(choosesByAbsentLane, 1, 20);
  run(masksDiffer, 1, 32);
  run(namesLanesAtBarrier, 1, 32);
  run(neverUnlocks, 3, 32);
  run(countsWhileLocked, 1, 16);
  run(givesUp, 1, 1);
  run(waitsSlowly, 3, 1);

  unsigned* limit;
  cudaMallocHost(&limit, sizeof *limit);
  for (auto* kernel : {searches, waitsForCount, countsInSteps}) {
    *limit = UINT_MAX;
    kernel<<<1, 2>>>(zeros<unsigned>(2), limit);
    std::thread waiter(cudaDeviceSynchronize);
    std::this_thread::sleep_for(std::chrono::seconds(3));
    *limit = 0;
    waiter.join();
  }
}
