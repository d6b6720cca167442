#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/GlobalObject.h>

namespace heddle::analysis {

/// `roots`, and the functions and variables that their code and initialisers name, transitively.
llvm::SetVector<llvm::GlobalObject*> reachableFrom(llvm::ArrayRef<llvm::GlobalObject*> roots);

/// Any other use of a function takes its address.
bool isCallee(const llvm::Use& use);

}  // namespace heddle::analysis
