// RUN: %expect-faults %s heddle check %s
#include <cstdlib>

#include "Inputs/buffers.h"

__global__ void globalMemory(char* bytes, int* words, int far) {
  bytes[100] = 1;
  bytes[101] = 1;                                  // FAULT: out-of-bounds
  words[0] = bytes[-1];                            // FAULT: out-of-bounds
  words[1] = reinterpret_cast<int*>(bytes)[25];    // FAULT: out-of-bounds
  words[far] = 1;                                  // FAULT: out-of-bounds
  atomicAdd(words + 4, 1);                         // FAULT: out-of-bounds
  memcpy(bytes + 90, words, 12 + far / 10000000);  // FAULT: out-of-bounds
  memset(bytes, 0, 102 + far);                     // FAULT: out-of-bounds
}

__device__ __noinline__ void put(int* at) {
  *at = 1;  // FAULT: out-of-bounds
}

__global__ void sharedMemory(int* out, int far) {
  __shared__ int first[32], second[4096];
  extern __shared__ int dynamic[];
  second[0] = dynamic[3] = first[31] = 0;
  first[far] = 1;  // FAULT: out-of-bounds
  dynamic[4] = 1;  // FAULT: out-of-bounds
  put(first + 32);
  *out = second[0];
}

__constant__ int table[4] = {1, 2, 3, 4}, nextTable[4] = {5, 6, 7, 8};
__device__ int counters[4], nextCounters[4];

__device__ int* pointerToCounters = counters;

__device__ __noinline__ int get(const int* at) {
  return *at;  // FAULT: out-of-bounds
}

__global__ void variablesByPointer(int* out, int index) {
  *out = get(table + index);
  pointerToCounters[3] = 1;
  pointerToCounters[index] = 1;  // FAULT: out-of-bounds
}

__global__ void writesConstant(int index) {
  int* entry = table + index;
  *entry = 1;  // FAULT: out-of-bounds
}

__global__ void variables(int* out, int index) {
  *out = nextTable[0] + nextCounters[0];
  *out += table[index];  // FAULT: out-of-bounds
  counters[index] = 1;   // FAULT: out-of-bounds
}

__device__ __noinline__ int sum(const int* values, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i) total += values[i];  // FAULT: out-of-bounds
  return total;
}

struct Row {
  int values[4];
};

__global__ void privateMemory(int* out, int index, Row row) {
  int indexed[4] = {}, passed[4] = {}, fixed[4] = {};
  indexed[index] = 1;  // FAULT: out-of-bounds
  int* end = fixed + 4;
  *end = 1;                  // FAULT: out-of-bounds
  *out = row.values[index];  // FAULT: out-of-bounds
  *out += indexed[0] + fixed[0] + sum(passed, 4) + sum(passed, 5);
}

__global__ void heap(int* out) {
  int* block = static_cast<int*>(malloc(4 * sizeof(int)));
  int* volatile kept = block;
  block[3] = 1;
  block[4] = 1;  // FAULT: out-of-bounds
  free(block);
  *out = kept[3];  // FAULT: use-after-free
}

__global__ void writeFreed(int* memory) {
  *memory = 1;  // FAULT: use-after-free
}

__global__ void writeFreedInOrder(int* memory) {
  *memory = 1;  // FAULT: use-after-free
}

__global__ void hostMemory(int* pageable, int* managed, int* null) {
  *pageable = 1;   // FAULT: out-of-bounds
  managed[2] = 1;  // FAULT: out-of-bounds
  *null = 1;       // FAULT: out-of-bounds
}

__global__ void alignment(char* bytes) {
  __shared__ char tile[32];
  *reinterpret_cast<int*>(bytes + 2) = 1;           // FAULT: misaligned
  *reinterpret_cast<double2*>(bytes + 8) = {1, 2};  // FAULT: misaligned
  atomicAdd(reinterpret_cast<int*>(bytes + 1), 1);  // FAULT: misaligned
  *reinterpret_cast<short*>(tile + 1) = 1;          // FAULT: misaligned
  int packed = 0;
  memcpy(bytes + 1, &packed, sizeof packed);
}

int main() {
  int* out = zeros(4);
  globalMemory<<<1, 1>>>(zeros<char>(101), out, 100000);
  sharedMemory<<<1, 1, 16>>>(out, 1000);
  variables<<<1, 1>>>(out, 4);
  variablesByPointer<<<1, 1>>>(out, 4);
  writesConstant<<<1, 1>>>(1);
  privateMemory<<<1, 1>>>(out, 4, {});
  heap<<<1, 1>>>(out);

  int* freed = zeros(4);
  cudaFree(freed);
  zeros(4);  // It must not take the same address.
  writeFreed<<<1, 1>>>(freed);
  cudaMallocAsync(&freed, sizeof(int), nullptr);
  cudaFreeAsync(freed, nullptr);
  cudaMallocAsync(&out, sizeof(int), nullptr);
  writeFreedInOrder<<<1, 1>>>(freed);

  int pageable = 0, *managed;
  cudaMallocManaged(&managed, 2 * sizeof(int));
  hostMemory<<<1, 1>>>(&pageable, managed, nullptr);
  alignment<<<1, 1>>>(zeros<char>(64));
  return cudaDeviceSynchronize();
}
