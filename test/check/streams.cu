// Work in two streams races unless CUDA orders it, whichever happens to run first.
//
// RUN: %expect-faults %s heddle check %s
// RUN: heddle check %s -- right
#include <atomic>
#include <thread>

#include "Inputs/buffers.h"

__global__ void produce(int* memory) { memory[threadIdx.x] += 1; }

__global__ void afterEvent(int* memory) {
  memory[threadIdx.x] += 1;  // FAULT: race
}
__global__ void afterSynchronise(int* memory) {
  memory[threadIdx.x] += 1;  // FAULT: race
}
__global__ void afterLegacyStream(int* memory) {
  memory[threadIdx.x] += 1;  // FAULT: race
}
__global__ void afterCallback(int* memory) {
  memory[threadIdx.x] += 1;  // FAULT: race
}

__global__ void beforeFree(int* memory) {
  memory[threadIdx.x] = 1;  // FAULT: use-after-free
}

__global__ void waitFor(volatile int* flag) {
  while (*flag == 0) {
  }
}
__global__ void raise(volatile int* flag) { *flag = 1; }

int main(int count, char**) {
  const bool isRight = count > 1;
  cudaStream_t first, second, independent;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking);
  cudaEvent_t event;
  cudaEventCreate(&event);
  const auto produced = [](cudaStream_t stream) {
    int* memory = zeros(32);
    produce<<<1, 32, 0, stream>>>(memory);
    return memory;
  };

  int* memory = produced(first);
  cudaEventRecord(event, first);
  if (isRight) cudaStreamWaitEvent(second, event);
  afterEvent<<<1, 32, 0, second>>>(memory);

  memory = produced(first);
  while (cudaStreamQuery(isRight ? first : second) != cudaSuccess) {
  }
  afterSynchronise<<<1, 32, 0, second>>>(memory);

  memory = produced(nullptr);
  afterLegacyStream<<<1, 32, 0, isRight ? second : independent>>>(memory);

  memory = produced(first);
  std::atomic<bool> isDone = false;
  cudaLaunchHostFunc(
      isRight ? first : second, [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; },
      &isDone);
  while (!isDone) {
  }
  afterCallback<<<1, 32, 0, second>>>(memory);

  int* host;
  cudaMallocHost(&host, 33 * sizeof(int));
  host[32] = 1;
  memory = produced(first);
  cudaStream_t copier = isRight ? first : second;
  cudaMemcpyAsync(host, memory, 32 * sizeof(int), cudaMemcpyDefault, copier);  // FAULT: race

  cudaMallocAsync(&memory, 32 * sizeof(int), first);
  beforeFree<<<1, 32, 0, first>>>(memory);
  cudaEventRecord(event, first);
  if (isRight) cudaStreamWaitEvent(second, event);
  // Time orders nothing, but as a rule the kernel has run by then.
  std::this_thread::sleep_for(std::chrono::seconds(1));
  cudaFreeAsync(memory, second);

  int* flag = zeros(1);
  waitFor<<<1, 1, 0, first>>>(flag);
  raise<<<1, 1, 0, second>>>(flag);
  flag = zeros(1);
  waitFor<<<1, 1, 0, first>>>(flag);
  cudaMemcpyAsync(flag, host + 32, sizeof(int), cudaMemcpyDefault, second);
  return cudaDeviceSynchronize();
}
