// With NVIDIA's headers, this uses the shared memory that sm_80 sets aside.
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void meet() { cg::tiled_partition<64>(cg::this_thread_block()).sync(); }

int main() {
  meet<<<1, 128>>>();
  return cudaDeviceSynchronize();
}
