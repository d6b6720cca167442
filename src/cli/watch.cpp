#include "cli/watch.h"

#include <chrono>
#include <thread>

#include <llvm/Support/FileSystem.h>

#include "cli/source_folder.h"
#include "compiler/code_cache.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace heddle::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Polling sees an editor's renames, network file systems and headers that appear.
void waitForChange(const frontend::FileLog& files) {
  constexpr int kRestPerWork = 10;
  for (Clock::time_point start = Clock::now(); files.isCurrent(); start = Clock::now())
    std::this_thread::sleep_for(100ms + kRestPerWork * (Clock::now() - start));
}

}  // namespace

Result<> watch(const Arguments& arguments, const compiler::BuildOptions& options,
               function_ref<Result<>(compiler::Build&)> write) {
  for (const std::string& input : arguments.inputs)
    if (!sys::fs::is_regular_file(input))
      return badInput("cannot watch '" + input + "': it is not a file");
  while (true) {
    const Clock::time_point start = Clock::now();
    frontend::FileLog files;
    for (const std::string& input : arguments.inputs) files.note(input);
    compiler::Build build(options, errs());
    if (const Result<> written = write(build)) {
      errs() << formatv("heddle: wrote '{0}' in {1} ms\n", arguments.output,
                        (Clock::now() - start) / 1ms);
    } else {
      errs() << withSourceFolder(written.error(), arguments).render() << "heddle: '"
             << arguments.output << "' is unchanged\n";
    }
    compiler::ageMemory();
    files.merge(build.files());
    waitForChange(files);
  }
}

}  // namespace heddle::cli
