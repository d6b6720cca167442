#pragma once

#include "target/cpu/check/sites.h"

namespace heddle::target::cpu {

/// Makes each loop that is not counted tell the checker whether a round has changed anything in
/// registers that its branches depend on. The loops must be in LLVM's simplified form. Returns
/// the accesses that only count the rounds of a loop that waits.
llvm::SmallPtrSet<llvm::Instruction*, 4> watchLoops(llvm::Function& function, Sites& sites);

}  // namespace heddle::target::cpu
