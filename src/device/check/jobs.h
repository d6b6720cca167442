// The launches, copies and fills whose accesses may still race with those of another stream.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "abi/check.h"
#include "abi/finding.h"
#include "abi/module_info.h"
#include "device/check/shadow.h"
#include "runtime/precedence.h"

namespace heddle::device::check {

struct KernelDescription {
  std::string name;
  abi::CheckInfo info;
};

struct Job {
  /// "block [1,0,0], thread [5,0,0]"
  [[nodiscard]] std::string nameThread(uint32_t block, unsigned thread) const;
  /// Its place, with `text` and then who made the access.
  [[nodiscard]] abi::Remark remarkOn(const Access& access, const std::string& text) const;

  std::shared_ptr<const KernelDescription> kernel;  ///< Null for a copy or a fill.
  abi::Dim3 gridDim = {1, 1, 1};
  abi::Dim3 blockDim = {1, 1, 1};
  /// A copy or a fill of one value, which a running kernel may poll.
  bool movesFlag = false;
  runtime::TaskStamp stamp;
  /// Its blocks have the numbers from `firstBlock` up to `endBlock`; 0 once numbers have run out.
  uint32_t firstBlock = 0;
  uint32_t endBlock = 0;
};

/// How earlier jobs stand to one job.
class JobView {
 public:
  [[nodiscard]] const Job& job() const { return *job_; }
  [[nodiscard]] bool hasRivals() const { return !concurrent_.empty(); }

  /// Whether the block's accesses can race with nothing any more.
  [[nodiscard]] bool isGone(uint32_t block) const { return block < firstLiveBlock_; }
  /// Null unless the block belongs to this job or to a concurrent one.
  [[nodiscard]] const Job* owner(uint32_t block) const {
    if (block >= job_->firstBlock && block < job_->endBlock) return job_.get();
    return concurrent_.empty() ? nullptr : rivalWith(block);
  }

 private:
  friend class Jobs;
  [[nodiscard]] const Job* rivalWith(uint32_t block) const;

  std::shared_ptr<const Job> job_;
  uint32_t firstLiveBlock_ = 0;
  std::vector<std::shared_ptr<const Job>> concurrent_;
};

class Jobs {
 public:
  /// Stamps and numbers a job that this thread is about to run.
  JobView begin(Job job);
  /// Later jobs will race with none of those so far.
  void forget() { recent_.clear(); }
  /// Again, after other jobs may have begun.
  void refresh(JobView& view) const;

 private:
  std::deque<std::shared_ptr<const Job>> recent_;
  JobView lastTransfer_;
  uint64_t nextBlock_ = 1;
};

}  // namespace heddle::device::check
