// PTX cannot write constant memory. The optimiser drops some such writes, as nvcc's does.
// DEFINE: %{build} = heddle build %s -o %t.ptx
// RUN: not %{build} -DWRITE=store 2>&1 | FileCheck %s
// RUN: not %{build} -DWRITE=add 2>&1 | FileCheck %s
// RUN: not %{build} -DWRITE=swap 2>&1 | FileCheck %s
// CHECK: constant_writes.cu:{{.*}} error: unsupported: a write to constant memory

// A pointer that may be to other memory is let through.
// RUN: %{build}
// RUN: %if ptxas %{ ptxas -arch sm_80 %t.ptx -o %t.cubin %}

__constant__ int table[4];

__device__ void store(volatile int* cell, int value) { *cell = value; }
__device__ void add(int* cell, int value) { atomicAdd(cell, value); }
__device__ void swap(int* cell, int value) { atomicCAS(cell, 0, value); }

__global__ void put(int* other, int value) {
#ifdef WRITE
  WRITE(&table[value & 3], value);
#else
  store(value > 0 ? other : table, value);
#endif
}
