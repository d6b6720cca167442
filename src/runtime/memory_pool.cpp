#include "runtime/memory_pool.h"

#include <vector>

#include "runtime/device_state.h"

namespace heddle::runtime {

std::shared_ptr<MemoryPool> MemoryPool::create(DeviceState& device, MemoryKind kind,
                                               size_t maxBytes) {
  auto pool = std::make_shared<MemoryPool>(device, kind, maxBytes);
  handles<MemoryPool>().add(pool, pool->handle);
  return pool;
}

MemoryPool::MemoryPool(DeviceState& device, MemoryKind kind, size_t maxBytes)
    : device(device), kind(kind), budget(std::make_shared<Budget>(maxBytes)) {}

void* MemoryPool::allocate(const Stream& stream, size_t bytes) {
  stream.context->requireHealthy();
  if (bytes == 0) return nullptr;
  std::shared_ptr<void> storage =
      device.backend->description().reusesBlocksEarly ? takeFreed(*stream.queue, bytes) : nullptr;
  if (!storage) storage = takeFromDevice(bytes);
  return publish(stream.context, std::move(storage), bytes, kind, 0, handle);
}

void MemoryPool::release(const Stream& stream, const AllocationRef& allocation) {
  stream.context->requireHealthy();
  requireNotCapturing(stream);
  require(addressSpace().remove(allocation));
  const std::shared_ptr<MemoryPool> pool = handles<MemoryPool>().find(allocation->pool);
  const auto noteFree = [&device = *allocation->context->device.backend, base = allocation->base] {
    device.noteFreeInStream(base);
  };
  // The memory goes back when the task lets go of it.
  if (!pool) {
    stream.submit([allocation, noteFree](Context& /*context*/) { noteFree(); }, Start::IfIdle);
    return;
  }

  const Key key = {stream.queue->id, allocation->bytes, allocation->id};
  {
    const std::lock_guard lock(pool->mutex_);
    pool->freed_.emplace(key, allocation);
  }
  stream.submitEvenAfterFault(
      [pool, key, noteFree](Context& /*context*/) {
        noteFree();
        const std::lock_guard lock(pool->mutex_);
        pool->freed_.erase(key);
      },
      Start::IfIdle);
}

std::shared_ptr<void> MemoryPool::takeFreed(const Queue& queue, size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto first = freed_.lower_bound({queue.id, bytes, 0});
  if (first == freed_.upper_bound({queue.id, bytes, UINT64_MAX})) return nullptr;
  return freed_.extract(first).mapped()->storage;
}

/// If there is no room, waits for the blocks that are on their way back.
std::shared_ptr<void> MemoryPool::takeFromDevice(size_t bytes) {
  if (auto storage = reserve(device, bytes, kind, budget)) return storage;
  std::vector<std::shared_ptr<Context>> holders;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [key, allocation] : freed_) holders.push_back(allocation->context);
  }
  for (const auto& context : holders) context->synchronize();
  return reserve(device, bytes, kind, budget);
}

std::shared_ptr<MemoryPool> PoolChoice::current() const {
  auto pool = handles<MemoryPool>().find(chosen);
  return pool ? pool : byDefault;
}

}  // namespace heddle::runtime
