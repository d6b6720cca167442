#pragma once

namespace heddle::abi {

/// Names the shared memory that sm_80 sets aside for NVIDIA's headers. They update it before they
/// write it, so the checker counts it as written.
inline constexpr char kReservedSharedName[] = "ptx.reserved.shared";

}  // namespace heddle::abi
