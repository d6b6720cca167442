#include "cli/source_folder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "frontend/clang/device_debug_info.h"

using namespace llvm;

namespace heddle::cli {
namespace {

/// Ends with a slash, unless it is empty.
std::string commonFolder(ArrayRef<std::string> paths) {
  StringRef common;
  for (const StringRef path : paths) {
    if (!path.starts_with('/')) continue;
    if (common.empty()) common = path;
    while (!common.ends_with('/') || !path.starts_with(common)) common = common.drop_back();
  }
  // A prefix map ends its prefix at the first `=`.
  return common.size() <= 1 || common.contains('=') ? "" : common.str();
}

std::string withFolder(const std::string& folder, StringRef lines) {
  std::vector<std::string> whole;
  for (const StringRef line : split(lines, '\n')) {
    const bool namesFile = sys::fs::is_regular_file(folder + line.split(':').first);
    whole.push_back((namesFile ? folder : "") + line.str());
  }
  return join(whole, "\n");
}

}  // namespace

Result<> withoutSourceFolder(Result<> (*command)(const Arguments&), Arguments arguments) {
  frontend::SourceOptions& source = arguments.build.source;
  const std::string folder = commonFolder(arguments.inputs);
  if (folder.empty()) return command(arguments);
  const char* map =
      frontend::describesVariables(source) ? "-fmacro-prefix-map=" : "-ffile-prefix-map=";
  // It comes first, so that the user's own maps win.
  source.flags.insert(source.flags.begin(), map + folder + "=");
  const Result<> result = command(arguments);
  if (result) return {};
  return withSourceFolder(result.error(), arguments);
}

Error withSourceFolder(Error error, const Arguments& arguments) {
  const std::string folder = commonFolder(arguments.inputs);
  error.place = withFolder(folder, error.place);
  error.notes = withFolder(folder, error.notes);
  return error;
}

}  // namespace heddle::cli
