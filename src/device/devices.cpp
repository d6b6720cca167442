#include "device/devices.h"

#include <glob.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <string_view>

#include "device/check/checked_device.h"
#include "device/cpu/cpu_device.h"
#include "device/cuda/cuda_device.h"
#include "device/opencl/opencl_device.h"
#include "device/vulkan/vulkan_device.h"
#include "runtime/status.h"
#include "support/environment.h"
#include "support/log.h"

namespace heddle::device {
namespace {

struct DeviceKind {
  std::string_view name;
  Offers (*find)();
  bool hasDriver;
};

/// Of those with a driver, the earlier are preferred as the default.
constexpr std::array<DeviceKind, 5> kKinds = {{
    {"cpu", cpu::findCpuDevice, false},
    {"reference", cpu::findReferenceDevice, false},
    {"cuda", cuda::findDevices, true},
    {"opencl", opencl::findDevices, true},
    {"vulkan", vulkan::findDevices, true},
}};

constexpr DeviceKind kChecked = {"reference", check::findDevice, false};

struct Choice {
  const DeviceKind* kind = kKinds.data();
  size_t index = 0;

  [[nodiscard]] std::string id() const {
    return std::string(kind->name) + ":" + std::to_string(index);
  }
};

/// `text` is "KIND" or "KIND:N".
Result<Choice> parseChoice(const std::string& text) {
  if (check::isRequested()) return Choice{&kChecked};
  if (text.empty()) return Choice{};
  const size_t colon = text.find(':');
  Choice choice = {std::ranges::find(kKinds, text.substr(0, colon), &DeviceKind::name)};
  bool isValid = choice.kind != kKinds.end();
  if (isValid && colon != std::string::npos) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, choice.index);
    isValid = error == std::errc() && stop == end && (choice.kind->hasDriver || choice.index == 0);
  }
  if (isValid) return choice;
  std::string names;
  for (const DeviceKind& kind : kKinds)
    names += (names.empty() ? "" : ", ") + std::string(kind.name);
  return badInput("there is no device '" + text + "'; the devices are " + names);
}

/// How many devices the CPU is to stand for.
Result<size_t> parseCount(const Choice& choice) {
  const std::string text = environmentValue("HEDDLE_DEVICE_COUNT");
  if (text.empty()) return size_t{1};
  size_t count = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, count);
  if (error != std::errc() || stop != end || count < 1 || count > runtime::kMaxDevices)
    return badInput("HEDDLE_DEVICE_COUNT is '" + text + "'; it must be a number from 1 to " +
                    std::to_string(runtime::kMaxDevices));
  if (count > 1 && choice.kind->hasDriver)
    return unsupported("HEDDLE_DEVICE_COUNT above 1 on " + std::string(choice.kind->name));
  return count;
}

bool isUsable(const Offer& offer) { return offer.lacks.empty(); }

/// Those that can be used come first, and of those the GPUs.
Offers offersOf(const DeviceKind& kind) try {
  Offers offers = kind.find();
  HEDDLE_TRY(offers);
  std::multimap<std::pair<bool, Hardware>, Offer> ranked;
  for (const Offer& offer : *offers)
    ranked.emplace(std::pair(!isUsable(offer), offer.hardware), offer);
  offers->clear();
  for (const auto& [rank, offer] : ranked) offers->push_back(offer);
  return offers;
} catch (const runtime::Failure&) {
  return badInput("its driver fails");
}

/// Drivers take long to start, so a machine that shows no sign of a GPU starts none unasked.
bool mayHaveGpu() {
  glob_t found = {};
  const bool any = glob("/dev/{nvidiactl,dxg,kfd,dri/renderD*}", GLOB_BRACE, nullptr, &found) == 0;
  globfree(&found);
  return any;
}

bool leadsWithGpu(const Offers& offers) {
  return offers && !offers->empty() && offers->front().hardware != Hardware::Cpu &&
         isUsable(offers->front());
}

Result<std::unique_ptr<runtime::Device>> open(const Choice& choice, const Offers& offers) {
  const std::string absent = "there is no device '" + choice.id() + "': ";
  if (!offers) {
    Error error = offers.error();
    if (choice.kind->hasDriver) error.message.insert(0, absent);
    return error;
  }
  if (choice.index >= offers->size())
    return badInput(absent + "the drivers offer " + std::to_string(offers->size()));
  const Offer& offer = (*offers)[choice.index];
  const std::string name = choice.id() + " (" + offer.description.name + ")";
  if (!isUsable(offer)) return unsupported("the device " + name + ", which lacks " + offer.lacks);
  try {
    log("device", "opening ", name);
    return offer.open();
  } catch (const runtime::Failure&) {
    return badInput("the device " + name + " cannot be opened");
  }
}

Result<> offer(const Choice& choice, const Offers& offers, const DeviceUser& use) {
  return use(choice.id(), [&] { return open(choice, offers); });
}

}  // namespace

Result<> useDevice(const char* name, const DeviceUser& use) {
  const std::string text = name ? name : environmentValue("HEDDLE_DEVICE");
  const Result<Choice> choice = parseChoice(text);
  HEDDLE_TRY(choice);
  if (text.empty() && !check::isRequested() && mayHaveGpu()) {
    for (const DeviceKind& kind : kKinds) {
      if (!kind.hasDriver) continue;
      const Offers offers = offersOf(kind);
      if (leadsWithGpu(offers) && offer({&kind}, offers, use)) return {};
    }
  }
  return offer(*choice, offersOf(*choice->kind), use);
}

Result<Devices> openDevices() {
  const Result<Choice> choice = parseChoice(environmentValue("HEDDLE_DEVICE"));
  HEDDLE_TRY(choice);
  const Result<size_t> count = parseCount(*choice);
  HEDDLE_TRY(count);
  Devices devices;
  const auto openAll = [&](const std::string& /*id*/, const OpenDevice& open) -> Result<> {
    while (devices.size() < *count) {
      auto device = open();
      HEDDLE_TRY(device);
      devices.push_back(std::move(*device));
    }
    return {};
  };
  // Only the CPU stands for several.
  HEDDLE_TRY(useDevice(*count > 1 ? choice->id().c_str() : nullptr, openAll));
  return devices;
}

Result<> checkSettings() {
  const Result<Choice> choice = parseChoice(environmentValue("HEDDLE_DEVICE"));
  HEDDLE_TRY(choice);
  HEDDLE_TRY(parseCount(*choice));
  if (!choice->kind->hasDriver) HEDDLE_TRY(choice->kind->find());
  return {};
}

Result<std::vector<ListedDevice>> listDevices() {
  std::vector<ListedDevice> listed;
  std::optional<size_t> firstGpu;
  for (const DeviceKind& kind : kKinds) {
    const Offers offers = offersOf(kind);
    if (!offers && !kind.hasDriver) return offers.error();
    if (!offers) {
      log("device", "no ", kind.name, " device: ", offers.error().message);
      continue;
    }
    if (!firstGpu && leadsWithGpu(offers) && mayHaveGpu()) firstGpu = listed.size();
    for (Choice choice = {&kind}; const Offer& offer : *offers) {
      listed.push_back({choice.id(), offer.description, offer.lacks});
      ++choice.index;
    }
  }
  listed[firstGpu.value_or(0)].isDefault = true;
  return listed;
}

}  // namespace heddle::device
