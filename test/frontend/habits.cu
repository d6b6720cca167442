// Code that nvcc accepts and Clang by default does not, and what a GPU makes of undefined C++.
// RUN: %run-everywhere %s -w | FileCheck %s
// clang-format off
#include <cinttypes>
#include <cstdio>

#if !defined(__NVCC__) || !defined(__HEDDLE__) || !defined(__CUDACC__) || __CUDACC_VER_MAJOR__ < 12 || __cplusplus != 201703L
#error a predefined macro is wrong
#endif

// No header is needed for these.
std::pair<int, bool> unincluded() { for (int letter : {'a'}) return {toupper(letter), true}; }

int hostOnly(int value) { return value + 1; }
template <class T> __host__ __device__ T neverCalledOnDevice(T value) { return hostOnly(value); }

__host__ __device__ int notEvenInline(int value) { return hostOnly(value); }

template <class T> __host__ __device__ T callsHostInDeadBranch(T value) {
  if (false) value = hostOnly(value);
  return [=] { if (false) return neverCalledOnDevice(value); return value; }();
}

#pragma nv_diag_suppress static_var_with_dynamic_init
template <class T> struct Constructed {
  __device__ Constructed() : value(99) {}
  T value;
};
template <class T> __device__ T throughShared(T value) {
  __shared__ Constructed<T> array[2];
  static __shared__ Constructed<T*> neverUsed;
  __shared__ Constructed<short> single;
#pragma unroll
  array[1].value = single.value = value;
  return [=] { return array[1].value + single.value; }();
}

template <class T> struct Guided { T value; };
__host__ Guided(int) -> Guided<char>;
__device__ Guided(float) -> Guided<short>;
__host__ __device__ Guided(double) -> Guided<long>;
static_assert(sizeof(Guided{1}) == 1 && sizeof(Guided{1.F}) == 2 && sizeof(Guided{1.}) == 8);

int noReturnValue(int* out) { *out += 1; }

__device__ __noinline__ int punned(int* asInt, float* asFloat) {
  *asInt = 1;
  *asFloat = 0;
  return *asInt;
}

__global__ void habits(int* out, long long wide) {
  register int narrowed[] = {wide};
  out[0] = narrowed[0];
#ifdef __CUDA_ARCH__
  out[1] = __CUDA_ARCH__;
#endif
  out[4] = throughShared(callsHostInDeadBranch(4));
  out[2] = (int)3e10f;
  out[3] = punned(out + 3, reinterpret_cast<float*>(out + wide));
}

int main() {
  int* out;
  cudaMallocManaged(&out, 5 * sizeof(int));
  int blocks = 1;
  habits<<<dim3{blocks}, 1>>>(out, 3);
  cudaDeviceSynchronize();
  noReturnValue(out);
  std::printf("%"PRId32" %d %d %d %d\n", neverCalledOnDevice(out[0]), out[1], out[2], out[3], notEvenInline(out[4]));
  // CHECK: 5 800 2147483647 0 9
}
