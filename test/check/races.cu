// Each kernel runs with its synchronisation and without, and only then has a race.
//
// RUN: %expect-faults %s heddle check %s
// RUN: %expect-faults %s heddle check %s --seed 3
// RUN: heddle check %s -- right
// RUN: heddle check %s --seed 3 -- right
// RUN: heddle cc %s -o %t
// RUN: %expect-faults %s heddle check -- %t
// RUN: heddle cc %s --targets=cuda-800 -o %t.ptx
// RUN: heddle check -- %t.ptx right
#include "Inputs/buffers.h"

__global__ void writeAfterRead(int* out, bool isRight) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  const int other = tile[63 - threadIdx.x];
  if (isRight) __syncthreads();
  tile[threadIdx.x] = other;  // FAULT: race
  __syncthreads();
  out[threadIdx.x] = tile[0];
}

__global__ void bytesOfOneWord(int* out, bool isRight) {
  __shared__ char tile[32];
  tile[threadIdx.x] = threadIdx.x;
  if (isRight) __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 1];  // FAULT: race
}

__global__ void halfWarps(int* out, bool isRight) {
  __shared__ int tile[32];
  tile[threadIdx.x] = threadIdx.x;
  __syncwarp(isRight ? ~0U : threadIdx.x < 16 ? 0xffff : 0xffff0000);
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
  out[threadIdx.x] += tile[threadIdx.x ^ 16];  // FAULT: race
}

__global__ void chainOfMeetings(int* out, bool isRight) {
  if (threadIdx.x == 0) *out = 5;
  if (threadIdx.x < 2 && isRight) __syncwarp(0b011);
  if (threadIdx.x > 0) __syncwarp(0b110);
  if (threadIdx.x == 2) out[1] = *out;  // FAULT: race
}

__global__ void sameValue(int* out, bool isRight) {
  *out = isRight ? 7 : blockIdx.x;  // FAULT: race
}

__global__ void resetOfCounter(int* out, bool isRight) {
  __shared__ int counter;
  if (threadIdx.x == 0) counter = 0;  // FAULT: race
  if (isRight) __syncthreads();
  atomicExch(&counter, 1);
  __syncthreads();
  out[threadIdx.x] = counter;
}

__global__ void narrowAtomics(int* out, bool isRight) {
  if (isRight) {
    atomicAdd(out, 1);
  } else {
    atomicAdd_block(out, 1);  // FAULT: race
  }
}

__global__ void lock(int* memory, bool isRight) {
  while (atomicCAS(memory, 0, 1) != 0) {
  }
  memory[1] += 1;  // FAULT: race
  if (isRight) {
    __threadfence();
  } else {
    __threadfence_block();
  }
  atomicExch(memory, 0);
}

__global__ void lastBlock(int* memory, bool isRight) {
  __shared__ bool isLast;
  memory[1 + blockIdx.x * blockDim.x + threadIdx.x] = 1;
  if (isRight) __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) isLast = atomicAdd(memory, 1) == gridDim.x - 1;
  __syncthreads();
  if (!isLast) return;
  int sum = 0;
  for (unsigned block = 0; block < gridDim.x; ++block)
    sum += memory[1 + block * blockDim.x + threadIdx.x];  // FAULT: race
  if (threadIdx.x == 0) *memory = sum;
}

__global__ void waitsForLaterBlock(int* memory, bool isRight) {
  volatile int* flag = memory;
  if (blockIdx.x == 1) {
    memory[1] = 5;
    if (isRight) __threadfence();
    *flag = 1;
    return;
  }
  while (*flag == 0) {
  }
  memory[2] = memory[1];  // FAULT: race
}

// Block 0 happens to run first, but a block that does not look at the count cannot know.
__global__ void ignoresCount(int* memory, bool isRight) {
  if (blockIdx.x == 0) memory[1] = 5;
  __threadfence();
  if (isRight) {
    if (atomicAdd(memory, 1) == 0) return;
  } else {
    atomicAdd(memory, 1);
  }
  if (blockIdx.x == 1) memory[2] = memory[1];  // FAULT: race
}

__global__ void flagInWideWord(int* memory, bool isRight) {
  if (blockIdx.x == 1) {
    memory[2] = 5;
    if (isRight) __threadfence();
    atomicAdd(reinterpret_cast<unsigned long long*>(memory), 1ULL << 32);
    return;
  }
  while (static_cast<volatile int*>(memory)[1] == 0) {
  }
  memory[3] = memory[2];  // FAULT: race
}

__global__ void plainFlag(int* flag, bool isRight) {
  if (isRight) return;
  if (threadIdx.x == 32) *flag = 1;
  while (threadIdx.x == 0 && *flag == 0) {  // FAULT: race
  }
}

__global__ void namedBarrier(int* out, bool isRight) {
  __shared__ int value;
  const unsigned warp = threadIdx.x / 32;
  if (threadIdx.x == 0) value = 4;
  __syncthreads();
  if (threadIdx.x == 0) value = 5;
  if (warp == 0) asm volatile("bar.arrive 1, 64;");
  if (warp == 1) asm volatile("bar.sync 1, 64;");
  if (warp == 1 || (warp == 2 && !isRight)) out[threadIdx.x] = value == 5;  // FAULT: race
}

__global__ void volatileLockstep(int* out, bool isRight) {
  __shared__ volatile int tile[64];
  tile[threadIdx.x] = tile[threadIdx.x + 32] = 1;
  __syncwarp();
  for (int step = 16; step != 0; step /= 2) {
    const int other = tile[threadIdx.x + step];  // FAULT: race
    if (isRight) __syncwarp();
    tile[threadIdx.x] = tile[threadIdx.x] + other;
    if (isRight) __syncwarp();
  }
  out[threadIdx.x] = tile[threadIdx.x];
}

// The Programming Guide's own way to build an atomic operation.
__global__ void compareAndSwapLoop(int* total, bool) {
  int old = *total, assumed;
  do {
    assumed = old;
    old = atomicCAS(total, assumed, assumed + 3);
  } while (assumed != old);
}

union Best {
  struct {
    float value;
    int index;
  } parts;
  unsigned long long bits;
};

__global__ void compareAndSwapUnion(int* memory, bool) {
  auto* best = reinterpret_cast<Best*>(memory);
  const Best own = {{threadIdx.x + 1.0F, 7}};
  for (Best old = *best; old.parts.value < own.parts.value;)
    old.bits = atomicCAS(&best->bits, old.bits, own.bits);
}

// Nothing makes sure that the test still holds.
__global__ void testBeforeUpdate(int* count, bool isRight) {
  if (isRight || *count < 40) atomicAdd(count, 1);  // FAULT: race
}

// More threads share a word than there are records of it.
__global__ void firstOfFourBytes(int* memory, bool isRight) {
  char* bytes = reinterpret_cast<char*>(memory);
  if (threadIdx.x >= 1 && threadIdx.x <= 4) bytes[threadIdx.x - 1] = 1;
  if (isRight) __syncthreads();
  if (threadIdx.x == 32) memory[1] = bytes[0];  // FAULT: race
}

__global__ void ownBytesAndHalves(int* memory, bool isRight) {
  char* bytes = reinterpret_cast<char*>(memory + 64);
  short* halves = reinterpret_cast<short*>(memory + 128);
  bytes[threadIdx.x + 3] = halves[threadIdx.x + 1] = 1;
  __syncwarp(threadIdx.x == 0 ? 1 : ~1U);
  memory[threadIdx.x] = bytes[threadIdx.x + 3] + halves[threadIdx.x + 1];
  if (threadIdx.x == 2) memory[2] = memory[isRight ? 65 : 64];    // FAULT: race
  if (threadIdx.x == 2) memory[2] = memory[isRight ? 129 : 128];  // FAULT: race
}

__global__ void secondWordOfTwo(int* memory, bool isRight) {
  if (threadIdx.x < 2) memory[threadIdx.x] = 1;
  if (isRight) __syncwarp();
  auto* pairs = reinterpret_cast<long long*>(memory);
  for (int pair = 1; threadIdx.x == 0 && pair >= 0; --pair) pairs[2] += pairs[pair];  // FAULT: race
}

int main(int count, char**) {
  const auto run = [&](void (*kernel)(int*, bool), int blocks, int threads) {
    kernel<<<blocks, threads>>>(zeros(1024), count > 1);
  };
  run(writeAfterRead, 1, 64);
  run(bytesOfOneWord, 1, 32);
  run(halfWarps, 1, 32);
  run(chainOfMeetings, 1, 3);
  run(sameValue, 4, 64);
  run(resetOfCounter, 1, 64);
  run(narrowAtomics, 2, 32);
  run(lock, 4, 40);
  run(lastBlock, 8, 64);
  run(waitsForLaterBlock, 2, 1);
  run(ignoresCount, 2, 1);
  run(flagInWideWord, 2, 1);
  run(plainFlag, 1, 64);
  run(volatileLockstep, 1, 32);
  run(namedBarrier, 1, 96);
  run(compareAndSwapLoop, 2, 64);
  run(compareAndSwapUnion, 2, 64);
  run(testBeforeUpdate, 1, 64);
  run(firstOfFourBytes, 1, 64);
  run(ownBytesAndHalves, 1, 32);
  run(secondWordOfTwo, 1, 2);
  return cudaDeviceSynchronize();
}
