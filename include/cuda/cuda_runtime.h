/* Everything that a CUDA source file may use without including it. `heddle` includes this first in
   every .cu file; a host compiler gets the runtime API and the vector types. */
#pragma once

#ifdef __CUDA__
/* It is included by its path, so the program's warning flags would otherwise apply to it. */
#pragma clang system_header
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

/* These come before the standard headers, for two reasons. Those headers bring only the overloads
   that are already declared into namespace std. And Clang takes a constexpr function such as
   std::sin(float) for device code unless a device function with its signature exists. */
#include "heddle/c_library.h"
#include "heddle/math_library.h"
#ifdef __CUDACC_RTC__
#include "heddle/nvrtc_builtins.h"
#else
/* The standard headers that CUDA programs may rely on. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>

#include "heddle/host_math.h"
#endif

#include "heddle/atomics.h"
#include "heddle/builtin_variables.h"
#include "heddle/float_intrinsics.h"
#include "heddle/integer_intrinsics.h"
#include "heddle/memory.h"
#include "heddle/min_max.h"
#include "heddle/refusals.h"
#include "heddle/simd_intrinsics.h"
#include "heddle/surfaces.h"
#include "heddle/synchronisation.h"
#include "heddle/textures.h"
#include "heddle/warp.h"
#endif

#include "cuda_runtime_api.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __cplusplus
#include "heddle/runtime_graph_templates.h"
#include "heddle/runtime_templates.h"
#endif

/* Programs test this guard to learn whether the runtime API is declared. */
#define __CUDA_RUNTIME_H__
