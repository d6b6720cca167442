// A load under a condition sees what was there before a store that follows it.
// RUN: %run-everywhere %s | FileCheck %s
// CHECK: ok
#include "check.h"

constexpr int kThreads = 64;

template <class T>
__global__ void exchange(T* cells, int readRow, int writtenRow, T* out) {
  const int t = threadIdx.x;
  T seen = T(t + 1);
  if (t % 3 == 0) {
    seen = cells[readRow * kThreads + t];
    cells[writtenRow * kThreads + t] = T(100);
  }
  out[t] = seen;
}

__global__ void exchangePrivate(int readIndex, int writtenIndex, int* out) {
  const int t = threadIdx.x;
  int cells[4] = {1, 2 * t, 3, 4}, seen = t;
  if (t % 3 == 0) {
    seen = cells[readIndex];
    cells[writtenIndex] = 100;
  }
  out[t] = 1000 * seen + cells[readIndex];
}

template <class T>
void testExchange() {
  T* cells = filled<T>(kThreads, [](int i) { return T(2 * i); });
  T* out = poisoned<T>(kThreads);
  exchange<<<1, kThreads>>>(cells, 0, 0, out);
  expect_each("seen", out, kThreads, [](int t) { return T(t % 3 == 0 ? 2 * t : t + 1); });
}

int main() {
  testExchange<int>();
  testExchange<double>();
  testExchange<unsigned char>();
  int* out = poisoned<int>(kThreads);
  exchangePrivate<<<1, kThreads>>>(1, 1, out);
  expect_each("private", out, kThreads,
              [](int t) { return t % 3 == 0 ? 2000 * t + 100 : 1002 * t; });
  return pass();
}
