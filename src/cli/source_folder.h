// Keeps the folder of absolute inputs out of what is built from them.
#pragma once

#include "cli/arguments.h"

namespace heddle::cli {

/// Runs `command` so that its line tables and `__FILE__` name files from the folder that holds all
/// the absolute inputs. Its error still has whole paths, and so do the lines for a debugger.
Result<> withoutSourceFolder(Result<> (*command)(const Arguments&), Arguments arguments);
/// Gives the folder back to an error of such a command.
Error withSourceFolder(Error error, const Arguments& arguments);

}  // namespace heddle::cli
