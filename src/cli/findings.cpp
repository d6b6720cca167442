#include "cli/findings.h"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>

#include "abi/compiler_protocol.h"
#include "frontend/clang/toolkit.h"

using namespace llvm;

namespace heddle::cli {
namespace {

using abi::SourcePlace;

constexpr StringLiteral kKindNames[] = {
    "out-of-bounds",     "use-after-free", "misaligned", "uninitialized", "race",
    "divergent-barrier", "bad-mask",       "deadlock",   "host-access",   "leak"};

StringRef nameOf(abi::FindingKind kind) { return kKindNames[static_cast<size_t>(kind)]; }

bool isLibraryFile(StringRef file) {
  return file.starts_with(frontend::cudaIncludeFolder()) ||
         file.starts_with(frontend::kPortableIncludeFolder) || file.starts_with("/usr/") ||
         file.contains("/include/cccl/");
}

/// The same file has the same name, whether a kernel's line table gave it or the host's.
std::string tidied(StringRef file) {
  SmallString<128> path = file, here;
  sys::path::remove_dots(path, true);
  if (!sys::fs::current_path(here)) sys::path::replace_path_prefix(path, (here + "/").str(), "");
  return std::string(path);
}

class Resolver {
 public:
  /// From the innermost place in the user's own code, if there is one.
  abi::CodePlace placesOf(const abi::Remark& remark) {
    abi::CodePlace places = remark.code;
    for (const abi::HostFrame& frame : remark.host) addPlaces(frame, places);
    for (SourcePlace& place : places) place.column = std::max(place.column, 1U);
    const auto isLibrary = [](const SourcePlace& place) { return isLibraryFile(place.file); };
    const bool isAllLibrary = all_of(places, isLibrary);
    if (!isAllLibrary) erase_if(places, isLibrary);
    for (SourcePlace& place : places) place.file = tidied(place.file);
    if ((isAllLibrary || !remark.host.empty()) && !places.empty()) places.resize(1);
    return places;
  }

 private:
  void addPlaces(const abi::HostFrame& frame, abi::CodePlace& places) {
    const StringRef name = sys::path::filename(frame.binary);
    if (frame.binary.starts_with(frontend::cudaLibraryFolder()) ||
        name.starts_with("libheddle.so") || name.starts_with("libc.so"))
      return;
    const auto inlined =
        expectedToOptional(symbolizer_.symbolizeInlinedCode(frame.binary, {frame.offset}));
    for (uint32_t depth = 0; inlined && depth < inlined->getNumberOfFrames(); ++depth) {
      const DILineInfo& line = inlined->getFrame(depth);
      // A launch passes through a stub, which has the kernel's line.
      if (line.Line != 0 && !StringRef(line.FunctionName).contains("__device_stub__"))
        places.push_back({line.FileName, line.Line, line.Column});
    }
  }

  symbolize::LLVMSymbolizer symbolizer_;
};

/// One mistake often shows at many places. So findings of one kind are one fault if they share a
/// line or a subject, and the further places become its notes.
class Merger {
 public:
  void add(const abi::Finding& finding) {
    const Fault found = describe(finding);
    const SourcePlace& place = found.error.place;
    const std::string line = place.file + ":" + std::to_string(place.line);
    const Key keys[] = {{finding.kind, line},
                        {finding.kind, finding.subject.empty() ? line : finding.subject}};
    size_t number = faults_.size();
    for (const Key& key : keys)
      if (const auto known = numbers_.find(key); known != numbers_.end())
        number = std::min(number, known->second);
    for (const Key& key : keys) numbers_.emplace(key, number);

    const bool hasRival = finding.kind == abi::FindingKind::Race && !found.notes.empty();
    if (number == faults_.size()) {
      faults_.push_back(found);
    } else {
      faults_[number].count += found.count;
      addNote(faults_[number], {place, "also here: " + found.error.text});
      if (hasRival) addNote(faults_[number], found.notes.front());
    }
    if (hasRival) racing_.insert({place, found.notes.front().place});
  }

  /// A read that runs ahead of the write that it races with is that fault, and not a second.
  std::vector<Fault> take() {
    erase_if(faults_, [&](const Fault& fault) {
      return fault.kind == nameOf(abi::FindingKind::Uninitialized) &&
             racing_.contains(fault.error.place);
    });
    return std::move(faults_);
  }

 private:
  using Key = std::pair<abi::FindingKind, std::string>;

  static void addNote(Fault& fault, const PlacedText& note) {
    const auto hasItsLine = [&](const PlacedText& shown) {
      return shown.place.file == note.place.file && shown.place.line == note.place.line;
    };
    if (!hasItsLine(fault.error) && none_of(fault.notes, hasItsLine)) fault.notes.push_back(note);
  }

  Fault describe(const abi::Finding& finding) {
    Fault fault = {
        nameOf(finding.kind), {.text = finding.error.text}, finding.details, {}, finding.count};
    for (const abi::Remark& note : finding.notes) {
      const abi::CodePlace where = resolver_.placesOf(note);
      if (!where.empty()) {
        fault.notes.push_back({where.front(), note.text});
      } else if (!note.text.ends_with(" here")) {
        fault.details.push_back(note.text);
      }
    }
    const abi::CodePlace places = resolver_.placesOf(finding.error);
    if (places.empty()) return fault;
    fault.error.place = places.front();
    for (const SourcePlace& caller : drop_begin(places))
      fault.notes.push_back({caller, "called from here"});
    return fault;
  }

  Resolver resolver_;
  std::vector<Fault> faults_;
  std::set<SourcePlace> racing_;
  std::map<Key, size_t> numbers_;
};

class Printer {
 public:
  explicit Printer(raw_ostream& out) : out_(out) {}

  /// With the source line and a caret, if the file can be read.
  void print(const SourcePlace& place, SourceMgr::DiagKind kind, const Twine& text) {
    if (place.file.empty()) return SMDiagnostic("heddle", kind, text.str()).print(nullptr, out_);
    SMDiagnostic(sources_, {}, place.file, place.line, place.column - 1, kind, text.str(),
                 lineAt(place), {})
        .print(nullptr, out_, true, true, true);
  }

 private:
  StringRef lineAt(const SourcePlace& place) {
    const auto [entry, isNew] = buffers_.try_emplace(place.file, 0);
    if (isNew)
      if (auto buffer = MemoryBuffer::getFile(place.file))
        entry->second = sources_.AddNewSourceBuffer(std::move(*buffer), {});
    const SMLoc start =
        entry->second ? sources_.FindLocForLineAndColumn(entry->second, place.line, 0) : SMLoc();
    return start.isValid() ? StringRef(start.getPointer(), std::strcspn(start.getPointer(), "\r\n"))
                           : "";
  }

  raw_ostream& out_;
  SourceMgr sources_;
  StringMap<unsigned> buffers_;
};

}  // namespace

Result<CheckResult> readFindings(StringRef bytes) {
  CheckResult result;
  Merger merger;
  while (!bytes.empty()) {
    const uint64_t size =
        bytes.size() < sizeof size ? UINT64_MAX : support::endian::read64le(bytes.data());
    bytes = bytes.substr(sizeof size);
    const auto batch = size <= bytes.size() ? abi::decode<abi::FindingBatch>(bytes.take_front(size))
                                            : std::nullopt;
    if (!batch) return badInput("the program's findings are cut short; the disk may be full");
    bytes = bytes.drop_front(size);
    result.launches += batch->launches;
    for (const abi::Finding& finding : batch->findings) merger.add(finding);
  }
  result.faults = merger.take();
  return result;
}

void printFaults(raw_ostream& out, const CheckResult& result) {
  Printer printer(out);
  for (const Fault& fault : result.faults) {
    printer.print(fault.error.place, SourceMgr::DK_Error, fault.kind + ": " + fault.error.text);
    for (const std::string& detail : fault.details) out << "  " << detail << "\n";
    if (fault.count > 1) out << "  seen " << fault.count << " times\n";
    for (const PlacedText& note : fault.notes)
      printer.print(note.place, SourceMgr::DK_Note, note.text);
    out << "\n";
  }
  out << formatv("heddle check: {0} {1} in {2} {3}\n", result.faults.size(),
                 result.faults.size() == 1 ? "fault" : "faults", result.launches,
                 result.launches == 1 ? "launch" : "launches");
}

}  // namespace heddle::cli
