// Nearly all accesses are to whole words, wait for nothing, and have nothing wrong: plain reads and
// writes, and atomic updates whose result is unused. This is a short way for those. On any doubt it
// passes the access on to check_accesses.cpp, which starts afresh.
#include "device/check/checked_block.h"

namespace heddle::device::check {

using Kind = abi::CheckSite::Kind;

template <bool kInShared, Kind kKind>
abi::CheckedAccess CheckedBlock::accessPlainWords(abi::ThreadRecord* self, uint32_t site,
                                                  void* address, uint64_t bytes, const void* base,
                                                  uint64_t value) {
  constexpr size_t kWordBytes = History::kWordBytes;
  CheckedBlock& block = of(self);
  CheckedLaunch& launch = block.launch_;
  const CheckedLaunch::SitePlan& plan = launch.plans[site];
  const auto passOn = [&] { return accessAnything(self, site, address, bytes, base, value); };
  const auto at = reinterpret_cast<uintptr_t>(address);
  if ((at & plan.alignmentMask) != 0 || bytes == 0 || bytes % kWordBytes != 0) return passOn();
  if (plan.variableBytes &&
      !liesWithin(at, bytes, reinterpret_cast<uintptr_t>(base), *plan.variableBytes))
    return passOn();

  Shadow* shadow = &block.shared_;
  size_t offset = at - block.sharedWindow();
  void* backing = address;
  if (!kInShared) {
    Region* region = launch.lastRegionAt(site, at, bytes);
    if (!region || region->kind == Region::Kind::Internal) return passOn();
    shadow = &region->shadow;
    offset = at - region->begin;
    backing = launch.checker.memory.backingOf(address);
  }
  if (offset % kWordBytes != 0) return passOn();

  const Access access = block.accessBy(numberOf(self), site, kKind != Kind::Read,
                                       kKind == Kind::Update ? plan.scope : abi::Scope::None);
  for (size_t word = offset / kWordBytes; word < (offset + bytes) / kWordBytes; ++word) {
    if (kKind != Kind::Write && !shadow->defined.hasWord(word)) return passOn();
    if (!shadow->history.recordIfHarmless(word, access, Relations{block, access, kInShared}))
      return passOn();
  }
  if (kKind == Kind::Update) {
    block.order_.publish(access.thread, at, bytes, kInShared);
    block.watchUpdate(backing, bytes);
  } else if (kKind == Kind::Write) {
    for (size_t word = offset / kWordBytes; word < (offset + bytes) / kWordBytes; ++word)
      shadow->defined.defineWord(word);
    launch.checker.changes += !plan.hasValue || !areSame(backing, &value, bytes);
  }
  return {backing};
}

CheckedLaunch::SitePlan CheckedBlock::plan(const CheckedLaunch& launch,
                                           const abi::CheckSite& site) {
  CheckedLaunch::SitePlan plan = {.check = accessAnything,
                                  .alignmentMask = static_cast<uint8_t>(site.alignment - 1),
                                  .hasValue = site.hasValue,
                                  .scope = site.scope};
  abi::Space space = abi::Space::Global;
  if (site.variable != abi::kNoVariable) {
    const abi::CheckedVariable& variable = launch.info.variables[site.variable];
    plan.variableBytes = launch.bytesOf(variable);
    space = variable.space;
  }
  const bool isPlain =
      site.kind == Kind::Update ? !site.observes && !site.releases : site.scope == abi::Scope::None;
  if (site.kind > Kind::Update || !isPlain || site.isBulk || site.isTally ||
      space == abi::Space::Private || (space == abi::Space::Constant && site.kind != Kind::Read) ||
      launch.view.job().firstBlock == 0)
    return plan;
  // By Kind, and then by whether the memory is shared.
  static constexpr decltype(plan.check) kChecks[][2] = {
      {accessPlainWords<false, Kind::Read>, accessPlainWords<true, Kind::Read>},
      {accessPlainWords<false, Kind::Write>, accessPlainWords<true, Kind::Write>},
      {accessPlainWords<false, Kind::Update>, accessPlainWords<true, Kind::Update>}};
  plan.check = kChecks[static_cast<size_t>(site.kind)][space == abi::Space::Shared];
  return plan;
}

}  // namespace heddle::device::check
