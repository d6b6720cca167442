// Prints the status and the diagnostics of each misuse.
#include <functional>
#include <heddle/builder.hpp>

#include "expect.h"

using namespace heddle;

void report(const std::function<void()>& misuse) {
  try {
    misuse();
    std::puts("no error");
  } catch (const Exception& error) {
    std::printf("[%d] %s", error.status, error.what());
  }
}

#define REPORT(...) report([&] { __VA_ARGS__; })

constexpr const char* kSource = R"(
extern "C" __global__ void set(float* out, size_t index, float value) { out[index] = value; }
__global__ void mangled() {}
extern "C" __global__ void crash() { __trap(); })";

void handles(const Device& device) {
  heddle_buffer buffer = nullptr;
  char byte = 0;
  REPORT(check(heddle_buffer_read(nullptr, 0, &byte, 1)));
  check(heddle_buffer_create(device.handle(), HEDDLE_I8, 4, &buffer));
  REPORT(check(heddle_module_free(reinterpret_cast<heddle_module>(buffer), "f")));
  REPORT(check(heddle_buffer_read(buffer, 4, &byte, 1)));
  REPORT(check(heddle_buffer_read(buffer, 0, nullptr, 1)));
  check(heddle_release(buffer));
  REPORT(check(heddle_buffer_read(buffer, 0, &byte, 1)));
  REPORT(check(heddle_release(buffer)));
  REPORT(check(heddle_module_create(nullptr)));
  REPORT(Buffer<double>(device, SIZE_MAX / 4));
  REPORT(Device{"abacus"});
}

void compiling() {
  REPORT(Binary({Input::cuda("__global__ void f() { g(); }", "bad.cu")}));
  REPORT(Binary({Input::cuda(kSource)}, "cuda-1"));
  REPORT(Binary({Input::cuda(kSource)}, "cpu", {"--frobnicate"}));
  REPORT(Binary({Input::cuda("__device__ void g();\n__global__ void f() { g(); }")}));
  REPORT(Binary(std::vector<Input>()));
  std::fputs(Binary({Input::cuda("#warning careful", "warns.cu")}).warnings().c_str(), stdout);
}

void launching(const Device& device) {
  const Binary binary({Input::cuda(kSource)});
  REPORT(std::ignore = binary.image("sm_80"));
  std::string damaged(binary.bundle());
  damaged[damaged.size() / 2] ^= 1;
  REPORT(Program(device, damaged));
  const Program program(device, binary);
  const Buffer<float> out(device, 1);
  const size_t first = 0;
  REPORT(program.launch("get", {1, 1}));
  REPORT(program.launch("set", {1, 1}, out));
  REPORT(program.launch("set", {1, 1}, out, 0, 1.0F));
  REPORT(program.launch("set", {1, 1}, out, first, 1));
  REPORT(program.launch("set", {1, 1}, Buffer<int>(device, 1), first, 1.0F));
  REPORT(program.launch("set", {1, 1}, Buffer<float>(Device("reference"), 1), first, 1.0F));
  REPORT(program.launch("set", {1, 1}, std::array{1.0F, 2.0F}, first, 1.0F));
  const std::array halved = {argument(out), argument(first),
                             heddle_argument{nullptr, HEDDLE_F32, &first, 2}};
  REPORT(program.launchWith("set", {1, 1}, halved));
  REPORT(Program(device, Binary({Input::cuda(kSource)}, "vulkan-130")));
  REPORT(program.launch("mangled", {1, 1}));
  REPORT(program.launch("set", {0, 1}, out, first, 1.0F));
  REPORT(program.launch("set", {1, {64, 64}}, out, first, 1.0F));
  REPORT(std::ignore = program.variable<int>("absent"));
  REPORT(program.launch("crash", {1, 1}));
  REPORT(program.launch("set", {1, 1}, out, first, 1.0F));
  Program(device, binary).launch("set", {1, 1}, out, first, 7.0F);
  EXPECT(out.read()[0] == 7);
}

void building() {
  const auto kernel = [](const std::function<void(Builder&, Builder::Values)>& body) {
    report([&] {
      Builder b;
      b.locate("toy.src", 3, 9);
      body(b, b.kernel("k", {parameter<int>(), parameter<float>()}));
      Binary({b});
    });
  };
  kernel([](Builder& b, auto in) { b.emit(HEDDLE_ADD, {in[0], in[1]}); });
  kernel([](Builder& b, auto in) { b.emit(HEDDLE_CONVERT, {in[0]}); });
  kernel([](Builder& b, auto in) { b.emit(HEDDLE_RETURN, {in[0]}); });
  kernel([](Builder& b, auto in) { b.call("heddle.warp.sync", HEDDLE_VOID, {in[1]}); });
  kernel([](Builder& b, auto) { b.emit(HEDDLE_NEGATE, {Builder().constant(1)}); });
  kernel([](Builder& b, auto) { b.emit(HEDDLE_LESS, {b.constant(false), b.constant(true)}); });
  kernel([](Builder&, auto) {});
  kernel([](Builder& b, auto in) {
    Builder::Value inside = 0;
    b.when(b.emit(HEDDLE_LESS, {in[0], in[0]}), [&] { inside = b.emit(HEDDLE_NEGATE, {in[0]}); });
    b.emit(HEDDLE_NEGATE, {inside});
    b.emit(HEDDLE_RETURN);
  });
  kernel([](Builder& b, auto in) {
    b.emit(HEDDLE_RETURN);
    b.kernel("other", {});
    b.emit(HEDDLE_NEGATE, {in[0]});
  });
}

void modules() {
  Module module;
  const Input user = Input::cuda(R"(extern "C" __device__ int f(int);
    extern "C" __global__ void k(int* out) { *out = f(1); })");
  REPORT(module.update("j", {user}));
  module.update("k", {user});
  REPORT(std::ignore = module.flush());
  module.update("f", {Input::cuda(R"(extern "C" __device__ int f(float x) { return x; })")});
  REPORT(std::ignore = module.flush());
  module.update("f", {Input::cuda(R"(extern "C" __device__ int f(int x) { return x; })")});
  const std::string good(module.flush("cuda-800").bundle());
  REPORT(module.update("f", {Input::image("define")}));
  REPORT(module.setExports("f", {"g"}));
  REPORT(module.setExports("k", {"no spaces"}));
  REPORT(module.free("j"));
  EXPECT(module.flush("cuda-800").bundle() == good);
  module.update("v", {Input::cuda("__device__ int v;")});
  module.setExports("v", {"k"});
  REPORT(std::ignore = module.flush());
  module.setExports("v", {"std.v"});
  REPORT(std::ignore = module.flush("cuda-800"));
  REPORT(module.update("__nv_sinf", {Input::cuda("__device__ int v;")}));

  module.update("k", {Input::cuda(R"(extern __device__ int v[2];
    extern "C" __global__ void k() { v[1] = 1; })")});
  REPORT(std::ignore = module.flush());
  const std::string takesStructure = R"(struct S { int a[N]; }; extern "C" __device__ int f(S s))";
  module.update("f", {Input::cuda(takesStructure + "{ return s.a[3]; }")}, {"-DN=4"});
  module.update("k", {Input::cuda(takesStructure + R"(;
    extern "C" __global__ void k(int* out) { *out = f({}); })")},
                {"-DN=1"});
  REPORT(std::ignore = module.flush());
}

int main() {
  const Device device("cpu");
  handles(device);
  compiling();
  launching(device);
  building();
  modules();
}
