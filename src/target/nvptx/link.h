// Joins PTX modules that writePtx made from parts of one program. It reads only what LLVM prints.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <llvm/IR/Module.h>

#include "support/result.h"

namespace heddle::target::nvptx {

struct Object {
  struct Statement {
    std::string name;  ///< Of the function or variable that it declares.
    bool hasBody = false;
    std::string text;
  };

  unsigned version = 0;
  std::string header;
  std::vector<Statement> statements;
  std::vector<std::string> files;  ///< The quoted names of `.file` 1, 2 and so on.
};

/// Whether parts share the constant by its value, since its address means nothing. Any other goes
/// by its name.
bool goesByValue(const llvm::GlobalVariable& constant);
/// Gives a variable of the data segment a name that PTX can spell, the same in every part.
void nameSharedVariable(llvm::GlobalVariable& variable);
/// Renames the rest, so that no other part has a name for something else. The variables of the data
/// segment must be available_externally.
void separateNames(llvm::Module& part);

/// `lines` maps the numbers of source lines that have moved since the text was written.
Object readObject(llvm::StringRef ptx, const std::map<unsigned, unsigned>& lines);
/// Needs at least one object. Of the statements that declare one name, the first is kept.
Result<std::string> link(llvm::ArrayRef<const Object*> objects);

}  // namespace heddle::target::nvptx
