#include "target/nvptx/link.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include "ir/kernel_ir.h"
#include "support/digest.h"
#include "target/nvptx/passes.h"

using namespace llvm;

namespace heddle::target::nvptx {
namespace {

/// Ends the name of a variable that is weak only until it is linked.
constexpr StringLiteral kLocalSuffix = "$local";
constexpr StringLiteral kLocation = "\t.loc\t";

Digest identityOf(const GlobalVariable& constant) {
  if (!goesByValue(constant)) return Digest::of(constant.getName());
  return Digest::of(cast<ConstantDataSequential>(constant.getInitializer())->getRawDataValues())
      .with(constant.getAddressSpace())
      .with(constant.getDataLayout().getPreferredAlign(&constant).value());
}

/// So that a table which many kernels read does not fill constant memory with copies.
void shareConstant(GlobalVariable& constant) {
  const std::string name = "_$" + identityOf(constant).hex() + kLocalSuffix.str();
  if (GlobalVariable* twin = constant.getParent()->getNamedGlobal(name)) {
    constant.replaceAllUsesWith(twin);
    constant.eraseFromParent();
    return;
  }
  constant.setName(name);
  constant.setLinkage(GlobalValue::LinkOnceODRLinkage);
}

/// From a definition such as `.const .align 4 .b8 table[20] = ...`; 0 for anything else.
uint64_t constantBytesIn(StringRef text) {
  const auto [qualifiers, rest] = text.split(".const .align ");
  if (rest.empty() || qualifiers.contains('\n') || qualifiers.starts_with(".extern")) return 0;
  StringRef type = rest.split('=').first.split(" .").second.drop_until(isDigit);
  uint64_t bits = 0, count = 1;
  type.consumeInteger(10, bits);
  type.split('[').second.consumeInteger(10, count);
  return bits / 8 * count;
}

/// The name that a statement's first line declares: its last word before the dimensions, the
/// initial value or the parameters.
StringRef nameIn(StringRef line) {
  line = line.split("//").first.split('=').first.rtrim();
  line.consume_back("()");
  return line.take_until([](char letter) { return letter == ';'; })
      .rtrim("( ")
      .rsplit(' ')
      .second.split('[')
      .first;
}

/// Rewrites the file and the line of each `.loc FILE LINE COLUMN`.
void relocate(StringRef text, function_ref<void(unsigned& file, unsigned& line)> move,
              std::string& out) {
  for (size_t at = 0; (at = text.find(kLocation)) != StringRef::npos;) {
    out += text.take_front(at + kLocation.size());
    text = text.drop_front(at + kLocation.size());
    unsigned file = 0, line = 0;
    text.consumeInteger(10, file);
    text.consume_front(" ");
    text.consumeInteger(10, line);
    move(file, line);
    ((out += utostr(file)) += ' ') += utostr(line);
  }
  out += text;
}

/// Takes lines up to the end of the statement that starts the text.
Object::Statement takeStatement(StringRef& text) {
  const StringRef whole = text;
  Object::Statement statement = {nameIn(text.split('\n').first).str()};
  int depth = 0;
  for (bool isDone = false; !isDone && !text.empty();) {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    line = line.split("//").first.rtrim();
    statement.hasBody |= line == "{";
    depth += static_cast<int>(line.count('{')) - static_cast<int>(line.count('}'));
    isDone = depth == 0 && line.ends_with(statement.hasBody ? "}" : ";");
  }
  statement.text = whole.drop_back(text.size());
  return statement;
}

}  // namespace

bool goesByValue(const GlobalVariable& constant) {
  return constant.hasGlobalUnnamedAddr() && isa<ConstantDataSequential>(constant.getInitializer());
}

void nameSharedVariable(GlobalVariable& variable) {
  if (isIdentifier(variable.getName())) return;
  variable.setName("_$" + Digest::of(variable.getName()).hex());
  variable.setLinkage(GlobalValue::InternalLinkage);
}

void separateNames(Module& part) {
  Digest kernels;
  for (const Function& kernel : make_filter_range(part, ir::isKernel))
    kernels = kernels.with(kernel.getName());
  const std::string suffix = "$" + utohexstr(kernels.low, /*LowerCase=*/true);
  for (GlobalVariable& variable : make_early_inc_range(part.globals())) {
    // Each kernel may want its own alignment, of dynamic memory too.
    if (variable.getAddressSpace() == ir::kShared) {
      variable.setName(variable.getName() + suffix);
    } else if (!variable.isDeclarationForLinker()) {
      shareConstant(variable);
    }
  }
  for (Function& function : part)
    if (!function.isDeclaration() && !ir::isKernel(function))
      function.setName(function.getName() + suffix);
}

Object readObject(StringRef ptx, const std::map<unsigned, unsigned>& lines) {
  std::string moved;
  const auto moveLine = [&](unsigned& /*file*/, unsigned& line) {
    if (const auto found = lines.find(line); found != lines.end()) line = found->second;
  };
  relocate(ptx, moveLine, moved);

  Object object;
  const StringRef whole = moved;
  StringRef version = whole.split("\n.version ").second;
  unsigned major = 0;
  version.consumeInteger(10, major);
  object.version = major * 10 + hexDigitValue(version[1]);
  object.header = whole.take_front(whole.find('\n', whole.find("\n.address_size ") + 1) + 1);
  for (StringRef text = whole.drop_front(object.header.size()); !text.empty();) {
    if (text.starts_with('.')) {
      Object::Statement& statement = object.statements.emplace_back(takeStatement(text));
      if (StringRef rest = statement.text;
          StringRef(statement.name).ends_with(kLocalSuffix) && rest.consume_front(".weak "))
        statement.text = rest.str();
      continue;
    }
    StringRef line;
    std::tie(line, text) = text.split('\n');
    if (line.consume_front("\t.file\t")) object.files.emplace_back(line.split(' ').second);
  }
  return object;
}

Result<std::string> link(ArrayRef<const Object*> objects) {
  std::string text = (*std::ranges::max_element(objects, {}, &Object::version))->header;
  std::string fileDirectives;
  StringMap<unsigned> fileNumbers;
  StringSet<> declared;
  uint64_t constantBytes = 0;
  for (const Object* object : objects) {
    SmallVector<unsigned> numbers = {0};
    for (const std::string& file : object->files) {
      const auto [known, isNew] = fileNumbers.try_emplace(file, fileNumbers.size() + 1);
      numbers.push_back(known->second);
      if (isNew) fileDirectives += "\t.file\t" + utostr(known->second) + " " + file + "\n";
    }
    const auto renumber = [&](unsigned& file, unsigned& /*line*/) { file = numbers[file]; };
    for (const Object::Statement& statement : object->statements) {
      // A function's body may follow its prototype.
      if (!declared.insert(statement.name).second && !statement.hasBody) continue;
      if (!statement.hasBody) constantBytes += constantBytesIn(statement.text);
      text += '\n';
      relocate(statement.text, renumber, text);
    }
  }
  if (constantBytes > kMostConstantBytes) return unsupported("more than 64 KiB of constant memory");
  return text + fileDirectives;
}

}  // namespace heddle::target::nvptx
