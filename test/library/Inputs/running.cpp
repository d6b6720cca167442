// Compiles each kind of input, and runs it on the device that HEDDLE_DEVICE names.
#include <bit>
#include <climits>
#include <cmath>
#include <heddle/builder.hpp>
#include <numeric>
#include <thread>

#include "expect.h"

using namespace heddle;
using Value = Builder::Value;

constexpr const char* kSource = R"(
#include "step.h"
struct Range { int first; short count; };
__device__ int total = 5;
__constant__ float scale;
extern "C" __device__ int from_ptx(int);
extern "C" __device__ int from_ir(int);
extern "C" __global__ __launch_bounds__(64) void fill(float* out, Range range, bool negate) {
  extern __shared__ int mirror[];
  mirror[threadIdx.x] = from_ir(from_ptx(range.first + threadIdx.x * STEP));
  __syncthreads();
  if (threadIdx.x >= range.count) return;
  out[threadIdx.x] = mirror[blockDim.x - 1 - threadIdx.x] * (negate ? -scale : scale) + EXTRA;
  atomicAdd(&total, 1);
})";

constexpr const char* kPtx = R"(.version 7.0
.target sm_80
.address_size 64
.visible .func (.param .b32 r) from_ptx(.param .b32 a) {
  .reg .b32 %x; ld.param.b32 %x, [a]; add.s32 %x, %x, 100; st.param.b32 [r], %x; ret;
}
.visible .entry untyped(.param .b64 out, .param .b32 value) {
  .reg .b64 %p; .reg .b32 %v;
  ld.param.b64 %p, [out]; ld.param.b32 %v, [value]; st.b32 [%p], %v; ret;
})";

constexpr const char* kIr = R"(target triple = "nvptx64-nvidia-cuda"
define i32 @from_ir(i32 %a) { %b = mul i32 %a, 2  ret i32 %b })";

void mixedInputs(const Device& device) {
  const Binary binary({Input::cuda(kSource), Input::header("#define STEP 3", "step.h"),
                       Input::image(kPtx), Input::image(kIr)},
                      "portable,sm_80,ocl-210,vulkan-130,gfx90a", {"-DEXTRA=1"});
  EXPECT(binary.image("cuda-800").find(".entry fill") != std::string::npos);
  EXPECT(binary.image("vulkan-130").starts_with("\x03\x02\x23\x07"));
  EXPECT(binary.image("gfx90a").starts_with("\177ELF"));
  EXPECT(binary.kernels().size() == 2);
  const heddle_signature& fill = binary.kernels()[0];
  EXPECT(fill.name == std::string("fill") && fill.max_block_threads == 64);
  EXPECT(fill.parameter_count == 3 && fill.parameters[1].name == std::string("range"));
  EXPECT(fill.parameters[0].type == HEDDLE_POINTER && fill.parameters[0].element == HEDDLE_F32);
  EXPECT(fill.parameters[1].type == HEDDLE_BYTES && fill.parameters[2].offset == 16);

  const Program program(device, binary);
  program.variable<float>("scale").write(std::array{0.5F});
  const Buffer<float> out(device, 3);
  struct Range {
    int first;
    short count;
  };
  program.launch("fill", {1, 4, 4 * sizeof(int)}, out, Range{10, 3}, true);
  EXPECT(out.read() == std::vector<float>{-118, -115, -112});
  EXPECT(program.variable<int>("total").read() == std::vector{8});
  program.launch("untyped", {1, 1}, out, 2.5F);
  EXPECT(out.read()[0] == 2.5F);
}

/// Each result is stored as 64 bits, beside what it should be.
void opcodes(const Device& device) {
  Builder b;
  const auto twice = b.function("twice", HEDDLE_F64, {parameter<double>()});
  b.emit(HEDDLE_RETURN, {b.emit(HEDDLE_ADD, {twice[0], twice[0]})});

  const auto in = b.kernel("all", {parameter<int64_t*>(), parameter<int>(), parameter<float>()});
  std::vector<int64_t> expected;
  const auto gives = [&](Value value, int64_t wanted) {
    b.store(HEDDLE_I64, in[0], b.constant(expected.size()),
            b.emit(HEDDLE_CONVERT, HEDDLE_I64, {value}));
    expected.push_back(wanted);
  };
  const Value minus7 = in[1], real = in[2], two = b.constant(2), nan = b.constant(NAN);
  const std::pair<heddle_opcode, int> withTwo[] = {{HEDDLE_ADD, -5},
                                                   {HEDDLE_SUBTRACT, -9},
                                                   {HEDDLE_MULTIPLY, -14},
                                                   {HEDDLE_DIVIDE, -3},
                                                   {HEDDLE_DIVIDE_UNSIGNED, INT_MAX - 3},
                                                   {HEDDLE_REMAINDER, -1},
                                                   {HEDDLE_REMAINDER_UNSIGNED, 1},
                                                   {HEDDLE_AND, 0},
                                                   {HEDDLE_OR, -5},
                                                   {HEDDLE_XOR, -5},
                                                   {HEDDLE_SHIFT_LEFT, -28},
                                                   {HEDDLE_SHIFT_RIGHT, -2},
                                                   {HEDDLE_SHIFT_RIGHT_UNSIGNED, INT_MAX / 2 - 1},
                                                   {HEDDLE_EQUAL, 0},
                                                   {HEDDLE_NOT_EQUAL, 1},
                                                   {HEDDLE_LESS, 1},
                                                   {HEDDLE_LESS_UNSIGNED, 0},
                                                   {HEDDLE_LESS_OR_EQUAL, 1},
                                                   {HEDDLE_LESS_OR_EQUAL_UNSIGNED, 0}};
  for (const auto& [opcode, wanted] : withTwo) gives(b.emit(opcode, {minus7, two}), wanted);
  gives(b.emit(HEDDLE_NEGATE, {real}), -10);
  gives(b.emit(HEDDLE_REMAINDER, {real, b.constant(4.0F)}), 2);
  gives(b.emit(HEDDLE_NOT_EQUAL, {nan, nan}), 1);
  gives(b.emit(HEDDLE_LESS_OR_EQUAL, {real, nan}), 0);
  gives(b.emit(HEDDLE_SELECT, {b.emit(HEDDLE_CONVERT, HEDDLE_BOOL, {two}), minus7, two}), -7);
  gives(b.emit(HEDDLE_CONVERT_UNSIGNED, HEDDLE_F64, {minus7}), 4294967289);
  gives(b.emit(HEDDLE_REINTERPRET, HEDDLE_I32, {real}), std::bit_cast<int>(10.5F));
  gives(b.call("twice", HEDDLE_F64, {b.emit(HEDDLE_CONVERT, HEDDLE_F64, {real})}), 21);
  gives(b.call("__nv_ceilf", HEDDLE_F32, {real}), 11);
  // What LLVM would call poison has a GPU's value.
  gives(b.emit(HEDDLE_CONVERT, HEDDLE_I32, {b.constant(3e10F)}), INT_MAX);
  gives(b.emit(HEDDLE_SHIFT_LEFT, {two, b.constant(40)}), 0);
  gives(b.emit(HEDDLE_DIVIDE_UNSIGNED, {two, b.constant(0)}), -1);

  const int initial[] = {3, 4};
  const Value cell = b.variable("cell", HEDDLE_GLOBAL, sizeof initial, initial);
  gives(b.emit(HEDDLE_ATOMIC_EXCHANGE, {cell, two}), 3);
  gives(b.emit(HEDDLE_ATOMIC_COMPARE_EXCHANGE, {cell, two, minus7}), 2);
  b.emit(HEDDLE_FENCE);
  gives(b.emit(HEDDLE_ATOMIC_ADD, {cell, two}), -7);
  gives(b.load(HEDDLE_I32, b.variable("table", HEDDLE_CONSTANT, 8, initial), b.constant(1)), 4);
  const Value flags = b.emit(HEDDLE_LOCAL, HEDDLE_BOOL, {b.constant(4)});
  b.store(HEDDLE_BOOL, flags, two, b.constant(true));
  gives(b.load(HEDDLE_BOOL, flags, two), 1);
  b.emit(HEDDLE_RETURN);

  const Buffer<int64_t> out(device, expected.size());
  Program(device, Binary({b})).launch("all", {1, 1}, out, -7, 10.5F);
  const std::vector<int64_t> results = out.read();
  for (size_t i = 0; i < results.size(); ++i)
    if (results[i] != expected[i]) std::printf("result %zu is %ld\n", i, results[i]);
  EXPECT(results == expected);
}

/// A loop with barriers over shared memory.
Binary reduction() {
  Builder b;
  const auto in = b.kernel("sum", {parameter<const float*>(), parameter<float*>()});
  const Value tile = b.variable("tile", HEDDLE_SHARED, 64 * sizeof(float));
  const Value zero = b.constant(0), thread = b.call("heddle.thread.id", HEDDLE_I32, {zero});
  b.store(HEDDLE_F32, tile, thread, b.load(HEDDLE_F32, in[0], b.globalIndex()));
  const Value step = b.emit(HEDDLE_LOCAL, HEDDLE_I32, {});
  b.emit(HEDDLE_STORE, {step, b.constant(32)});
  const Value round = b.emit(HEDDLE_BLOCK), done = b.emit(HEDDLE_BLOCK);
  b.emit(HEDDLE_JUMP, {round});
  b.emit(HEDDLE_ENTER, {round});
  b.call("heddle.barrier", HEDDLE_VOID);
  const Value half = b.emit(HEDDLE_LOAD, HEDDLE_I32, {step});
  b.when(b.emit(HEDDLE_LESS, {thread, half}), [&] {
    const Value other = b.load(HEDDLE_F32, tile, b.emit(HEDDLE_ADD, {thread, half}));
    b.store(HEDDLE_F32, tile, thread,
            b.emit(HEDDLE_ADD, {b.load(HEDDLE_F32, tile, thread), other}));
  });
  b.emit(HEDDLE_STORE, {step, b.emit(HEDDLE_SHIFT_RIGHT, {half, b.constant(1)})});
  b.emit(HEDDLE_BRANCH, {b.emit(HEDDLE_LESS, {b.constant(1), half}), round, done});
  b.emit(HEDDLE_ENTER, {done});
  b.when(b.emit(HEDDLE_EQUAL, {thread, zero}),
         [&] { b.emit(HEDDLE_ATOMIC_ADD, {in[1], b.load(HEDDLE_F32, tile, zero)}); });
  b.emit(HEDDLE_RETURN);
  return Binary({b});
}

/// What a declaration owns is apart from every other name, and what it shares is one.
void privateAndShared(const Device& device) {
  Module module;
  module.update("k", {Input::cuda(R"(__device__ int count = 7, hidden = 8;
    extern "C" __device__ int other();
    extern "C" __global__ void k(int* out) { out[0] = count++; out[1] = hidden++; out[2] = other(); })")});
  Builder b;
  const int hundred = 100;
  b.variable("k.count", HEDDLE_GLOBAL, sizeof hundred, &hundred);
  b.variable("tile", HEDDLE_SHARED, sizeof(int));
  for (const char* name : {"k.count", "tile"}) module.update(name, {b});
  module.setExports("k.count", {});

  Builder user;
  const Value dynamic = user.variable("dynamic", HEDDLE_DYNAMIC_SHARED, 0);
  const Value shared = user.variable("tile", HEDDLE_SHARED, 0);
  user.function("other", HEDDLE_I32, {});
  user.emit(HEDDLE_STORE, {shared, user.emit(HEDDLE_LOAD, HEDDLE_I32,
                                             {user.variable("k.count", HEDDLE_GLOBAL, 0)})});
  user.emit(HEDDLE_STORE, {dynamic, user.constant(1)});
  user.emit(HEDDLE_RETURN, {user.emit(HEDDLE_LOAD, HEDDLE_I32, {shared})});
  module.update("other", {user});
  for (const char* target : {"portable", "cuda-800"}) {
    const Buffer<int> out(device, 3);
    Program(device, module.flush(target)).launch("k", {1, 1, sizeof(int)}, out);
    EXPECT(out.read() == std::vector{7, 8, 100});
  }
}

/// Its definition puts it in constant memory, which its users cannot know.
void sharedTable(const Device& device) {
  Module module;
  module.update("k", {Input::cuda(R"(extern __device__ const int table[2];
    extern "C" __global__ void k(bool* out) { out[threadIdx.x] = table[threadIdx.x] > 4; })")});
  for (const bool isFirstLarge : {true, false}) {
    module.update("table", {Input::cuda("extern __device__ const int table[2] = {A, 8 - A};")},
                  {isFirstLarge ? "-DA=6" : "-DA=2"});
    for (const char* targets : {"portable,ocl-210,vulkan-130,gfx90a", "cuda-800"}) {
      const Buffer<bool> out(device, 2);
      Program(device, module.flush(targets)).launch("k", {1, 2}, out);
      EXPECT(out.read() == std::vector{isFirstLarge, !isFirstLarge});
    }
  }
}

void manyThreads() {
  std::vector<std::jthread> threads;
  for (int number = 0; number < 4; ++number) {
    threads.emplace_back([number] {
      const Device device;
      const Program program(device, reduction());
      std::vector<float> values(256);
      std::iota(values.begin(), values.end(), number);
      const Buffer<float> in(device, values), out(device, std::array{0.0F});
      for (int round = 0; round < 10; ++round) program.launch("sum", {4, 64}, in, out);
      EXPECT(out.read()[0] == 10 * (255 * 128 + 256 * number));
    });
  }
}

int main() {
  const Device device;
  mixedInputs(device);
  opcodes(device);
  privateAndShared(device);
  sharedTable(device);
  manyThreads();
  std::puts("done");
}
