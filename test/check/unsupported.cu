// The checker runs unoptimised code, in which a refusal must wait until a thread reaches it.
//
// RUN: heddle check %s
// RUN: not heddle check %s -- reach 2>&1 | FileCheck %s
// CHECK: Assertion `unsupported: __isConstant` failed
#include "Inputs/buffers.h"

__device__ bool isIn(const void* address, bool wantsConstant) {
  return wantsConstant ? __isConstant(address) : __isGlobal(address);
}

__global__ void global(int* out) { *out = isIn(out, false); }
__global__ void constant(int* out) { *out = isIn(out, true); }

int main(int count, char**) {
  (count > 1 ? constant : global)<<<1, 1>>>(zeros(1));
  return cudaDeviceSynchronize();
}
