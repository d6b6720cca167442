// Every math function keeps the error bound and the special cases that CUDA documents. An error is
// counted in ulps from the correctly rounded result, which the host finds in long double.
// Arguments: a number of samples for a wider sweep, which prints each function's largest error.
// RUN: %run-everywhere %s
#include "check.h"
#include "samples.h"

using Wide = long double;

Wide bessel_i(int order, Wide x) {
  if (!(fabsl(x) < 800)) return order ? x * INFINITY : fabsl(x) * INFINITY;
  Wide term = order ? x / 2 : 1, sum = term;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22L; ++k)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}
Wide length(Wide x, Wide y, Wide z, Wide w) { return hypotl(hypotl(x, y), hypotl(z, w)); }

template <class T>
__host__ __device__ int whole(T y) {
  return y > -3000 && y < 3000 ? int(y) : 7;
}
template <class T>
__host__ __device__ T exponent_of(T x) {
  int exponent;
  frexp(x, &exponent);
  return isfinite(x) ? exponent : 0;
}
template <class T>
__host__ __device__ T mantissa_of(T x) {
  int exponent;
  return frexp(x, &exponent);
}
template <class T>
__host__ __device__ T fraction_of(T x) {
  T integral;
  return modf(x, &integral);
}
template <class T>
__host__ __device__ T quotient_of(T x, T y) {
  int quotient = 0;
  return isnan(remquo(x, y, &quotient)) ? 0 : quotient % 8;
}
template <class T>
__device__ T half_of_pair(T x, bool second, bool pi) {
  T sine, cosine;
  pi ? sincospi(x, &sine, &cosine) : sincos(x, &sine, &cosine);
  return second ? cosine : sine;
}
template <class T>
__device__ T array_norm(T x, T y, bool inverse) {
  T components[] = {x, y, x};
  return inverse ? rnorm(3, components) : norm(3, components);
}

// ROW(device expression, host expression, ulps for float, ulps for double, the range of interest)
// clang-format off
#define SAME(call, ...) ROW(call, call, __VA_ARGS__)
#define CUDA(name, ...) ROW(name(x), __heddle::__host_##name(x), __VA_ARGS__)
#define FUNCTIONS \
  SAME(sqrt(T(x)), 0, 0, 0, 4) CUDA(rsqrt, 2, 1, 0, 4) \
  SAME(cbrt(x), 1, 1, -8, 8) CUDA(rcbrt, 1, 1, -8, 8) \
  SAME(hypot(x, y), 3, 2, -4, 4) ROW(rhypot(x, y), 1 / hypot(x, y), 2, 1, -4, 4) \
  ROW(norm3d(x, y, y), length(x, y, y, 0), 3, 2, -4, 4) \
  ROW(rnorm3d(x, y, y), 1 / length(x, y, y, 0), 2, 1, -4, 4) \
  ROW(norm4d(x, y, y, y), length(x, y, y, y), 3, 2, -4, 4) \
  ROW(rnorm4d(x, y, y, y), 1 / length(x, y, y, y), 2, 1, -4, 4) \
  ROW(array_norm(x, y, false), length(x, y, x, 0), 3, 2, -4, 4) \
  ROW(array_norm(x, y, true), 1 / length(x, y, x, 0), 2, 1, -4, 4) \
  SAME(exp(x), 2, 1, -kMaxLog - 40, kMaxLog + 1) SAME(exp2(x), 2, 1, -1.6 * kMaxLog, 1.5 * kMaxLog) \
  ROW(exp10(x), exp10l(x), 2, 1, -0.52 * kMaxLog, 0.5 * kMaxLog) \
  SAME(expm1(x), 1, 1, -40, kMaxLog + 1) SAME(expm1(x), 1, 1, -2, 2) \
  SAME(log(x), 1, 1, 0, 4) SAME(log2(x), 1, 1, 0, 4) SAME(log10(x), 2, 1, 0, 4) \
  SAME(log(x), 1, 1, 1, 2) SAME(log1p(x), 1, 1, -1, 3) \
  SAME(log1p(x), 1, 1, 0x1.bb379p-2, 0x1.bb37ap-2) \
  SAME(pow(x, y), 4, 2, -10, 10) SAME(pow(x, y), 4, 2, 0, 200) \
  ROW(pow(x, T(whole(y * 900))), pow(x, whole(T(y) * 900)), 4, 2, -2, 2) \
  SAME(sin(x), 2, 2, -7, 7) SAME(cos(x), 2, 2, -7, 7) SAME(tan(x), 4, 2, -7, 7) \
  SAME(sin(x), 2, 2, 0, 2 * kFar) SAME(cos(x), 2, 2, 0, 2 * kFar) SAME(tan(x), 4, 2, 0, 2 * kFar) \
  ROW(half_of_pair(x, false, false), sin(x), 2, 2, -7, 7) \
  ROW(half_of_pair(x, true, false), cos(x), 2, 2, -7, 7) \
  CUDA(sinpi, 1, 2, -3, 3) CUDA(cospi, 1, 2, -3, 3) \
  ROW(half_of_pair(x, false, true), __heddle::__host_sinpi(x), 1, 2, -3, 3) \
  ROW(half_of_pair(x, true, true), __heddle::__host_cospi(x), 1, 2, -3, 3) \
  SAME(asin(x), 2, 2, -1, 1) SAME(acos(x), 2, 2, -1, 1) \
  SAME(atan(x), 2, 2, -4, 4) SAME(atan2(x, y), 3, 2, -4, 4) \
  SAME(sinh(x), 3, 2, -3, kMaxLog + 2) SAME(cosh(x), 2, 1, -3, kMaxLog + 2) SAME(tanh(x), 2, 1, -3, 3) \
  SAME(asinh(x), 3, 3, -4, 4) SAME(acosh(x), 4, 3, 1, 4) SAME(atanh(x), 3, 2, -1, 1) \
  SAME(erf(x), 2, 2, -2, 6) SAME(erfc(x), 4, 5, -3, 3) SAME(erfc(x), 4, 5, 0, 28) \
  CUDA(erfcx, 4, 4, -28, 28) CUDA(erfinv, 2, 5, -1, 1) CUDA(erfcinv, 4, 6, 0, 2) \
  CUDA(normcdf, 5, 5, -39, 9) CUDA(normcdfinv, 5, 8, 0, 1) \
  SAME(lgamma(x), 6, 4, -2.26, 14) SAME(lgamma(x), 6, 4, -200, -23.001) \
  SAME(tgamma(x), 5, 10, -12, 12) SAME(tgamma(x), 5, 10, -190, 172) \
  ROW(j0(x), j0l(x), 9, 7, -40, 40) ROW(j1(x), j1l(x), 9, 7, -40, 40) \
  ROW(y0(x), y0l(x), 9, 7, 0, 40) ROW(y1(x), y1l(x), 9, 7, 0, 40) \
  ROW(jn(5, x), jnl(5, x), 9, 32, -40, 40) ROW(jn(128, x), jnl(128, x), 9, 128, 0, 300) \
  ROW(yn(5, x), ynl(5, x), 15, 15, 0, 40) \
  ROW(cyl_bessel_i0(x), bessel_i(0, x), 6, 6, -30, kMaxLog + 6) \
  ROW(cyl_bessel_i1(x), bessel_i(1, x), 6, 6, -30, kMaxLog + 6) \
  SAME(fmod(x, y), 0, 0, -99, 99) SAME(remainder(x, y), 0, 0, -99, 99) \
  SAME(quotient_of(x, y), 0, 0, -99, 99) SAME(fraction_of(x), 0, 0, -99, 99) \
  SAME(mantissa_of(x), 0, 0, -99, 99) SAME(exponent_of(x), 0, 0, -99, 99) SAME(logb(x), 0, 0, -9, 9) \
  SAME(T(ilogb(x) / 2), 0, 0, -9, 9) SAME(ldexp(x, whole(y)), 0, 0, -3 * kMaxLog, 3 * kMaxLog) \
  SAME(scalbln(x, whole(y)), 0, 0, -300, 300) SAME(nextafter(T(x), T(y)), 0, 0, -1, 1) \
  SAME(fdim(T(x), T(y)), 0, 0, -9, 9) SAME(fma(T(x), T(y), T(-1)), 0, 0, -2, 2) \
  SAME(fmin(x, y) + 0, 0, 0, -9, 9) SAME(fmax(x, y) + 0, 0, 0, -9, 9) \
  SAME(floor(x), 0, 0, -99, 99) SAME(ceil(x), 0, 0, -99, 99) SAME(trunc(x), 0, 0, -99, 99) \
  SAME(round(x), 0, 0, -99, 99) SAME(rint(x), 0, 0, -99, 99) SAME(nearbyint(x), 0, 0, -99, 99) \
  SAME(T(fabs(x) < 1e18 ? llround(x) : 0), 0, 0, -99, 99) \
  SAME(T(fabs(x) < 1e18 ? lrint(x) : 0), 0, 0, -99, 99)
// clang-format on

// With all of them in one kernel, lavapipe spends minutes allocating registers.
constexpr int kRowsPerKernel = 8;
#define ROW(...) 1 +
constexpr int kRows = FUNCTIONS 0;
#undef ROW

template <class T, int kKernel>
__global__ void evaluate(int function, int count, const T* xs, const T* ys, T* results) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  T x = xs[i], y = ys[i];
  constexpr int kFirst = __COUNTER__ + 1;
#define CASE(row, expression)                                                 \
  case row:                                                                   \
    if constexpr ((row) / kRowsPerKernel == kKernel) results[i] = expression; \
    break;
#define ROW(expression, ...) CASE(__COUNTER__ - kFirst, expression)
  switch (function) { FUNCTIONS }
#undef ROW
#undef CASE
}

template <class T, int kKernel = 0>
auto kernel_for(int row) {
  if constexpr ((kKernel + 1) * kRowsPerKernel < kRows)
    if (row / kRowsPerKernel > kKernel) return kernel_for<T, kKernel + 1>(row);
  return &evaluate<T, kKernel>;
}

struct Row {
  std::string text;
  Wide (*exact)(Wide x, Wide y);
  double float_ulps, double_ulps, low, high;

  bool calls(const char* name) const { return text.rfind(name, 0) == 0; }

  // Where CUDA bounds only the absolute error, or nothing.
  bool excuses(Wide x, Wide miss, bool single) const {
    if (calls("lgamma")) return x > -23.0001 && x < -2.2637 && miss < 1e-15;
    if (!calls("j") && !calls("y")) return false;
    Wide beside_zero =
        calls("jn") || calls("yn") ? (fabsl(x) > 5 ? 1e-15 : 0) : (fabsl(x) > 0.8 ? 1e-18 : 0);
    return miss <
           (fabsl(x) >= (calls("jn(128") ? 128 : 8) ? (single ? 2.2e-6 : 5e-12) : beside_zero);
  }
};

template <class T>
double ulps_between(T got, T want) {
  if (got != got || want != want) return got != got && want != want ? 0 : INFINITY;
  if (std::signbit(got) != std::signbit(want)) return INFINITY;
  std::conditional_t<sizeof(T) == 4, int32_t, int64_t> got_bits, want_bits;
  std::memcpy(&got_bits, &got, sizeof got);
  std::memcpy(&want_bits, &want, sizeof want);
  return std::abs(got_bits - want_bits);
}

template <class T>
bool keeps_bounds(int samples, bool verbose) {
  constexpr bool kSingle = sizeof(T) == 4;
  constexpr double kMaxLog = kSingle ? 88.7 : 709.7, kFar = kSingle ? 0x1p17 : 0x1p40;
#define ROW(expression, exact, ...) \
  {#expression, [](Wide x, Wide y) -> Wide { return exact; }, __VA_ARGS__},
  const std::vector<Row> rows = {FUNCTIONS};
#undef ROW
  bool kept = true;
  Sampler sampler;
  for (const Row& row : rows) {
    std::vector<T> xs, ys;
    for (T x : Sampler::edges<T>())
      for (T y : Sampler::edges<T>()) xs.push_back(x), ys.push_back(y);
    for (int i = 0; i < samples; ++i) {
      xs.push_back(sampler.around<T>(row.low, row.high));
      ys.push_back(sampler.around<T>(row.low, row.high));
    }
    int count = xs.size();
    T *device_xs = upload(xs), *device_ys = upload(ys), *results = poisoned<T>(count);
    const int number = &row - rows.data();
    kernel_for<T>(number)<<<(count + 127) / 128, 128>>>(number, count, device_xs, device_ys,
                                                        results);
    std::vector<T> got = download(results, count);
    for (T* array : {device_xs, device_ys, results}) CHECK(cudaFree(array));

    double worst = 0;
    int at = 0;
    for (int i = 0; i < count; ++i) {
      Wide exact = row.exact(xs[i], ys[i]);
      double ulps = ulps_between<T>(got[i], exact);
      // A special case is a zero, an infinity or 1 at an edge, and is exact.
      bool special = i < count - samples && (exact == 0 || std::isinf(exact) || fabsl(exact) == 1);
      if (special && ulps > 0) ulps = INFINITY;
      if (ulps > worst && !row.excuses(xs[i], fabsl(got[i] - exact), kSingle)) worst = ulps, at = i;
    }
    double bound = kSingle ? row.float_ulps : row.double_ulps;
    kept &= worst <= bound;
    if (worst > bound || verbose)
      std::printf("%s %s %s: %g of %g ulps at x = %a, y = %a: got %a, want %a\n",
                  worst > bound ? "FAIL" : "ok", kSingle ? "float" : "double", row.text.c_str(),
                  worst, bound, xs[at], ys[at], got[at], T(row.exact(xs[at], ys[at])));
  }
  return kept;
}

int main(int argc, char** argv) {
  int samples = argc > 1 ? std::atoi(argv[1]) : 1500;
  bool floats = keeps_bounds<float>(samples, argc > 1);
  bool doubles = keeps_bounds<double>(samples, argc > 1);
  return floats && doubles ? pass() : 1;
}
