#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "chemlanes/fields/writing/field_writer.hpp"
#include "chemlanes/runs/resume/checkpoint.hpp"
#include "chemlanes/runs/stream/chunk.hpp"
#include "chemlanes/support/plain_file.hpp"
#include "chemlanes/support/stopwatch.hpp"

namespace chemlanes::detail::runs {

/// OUT.resume, where a result grows until it is complete. One run at a time holds it.
class ResumeFolder {
 public:
  /// Makes the folder if need be. Throws InputError if OUT cannot be written, or if another run holds the
  /// folder.
  ResumeFolder(const std::string& output, const StopCheck& check_stop);
  /// Removes the folder, unless it has a checkpoint and a result.
  ~ResumeFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string result_path() const { return path_ + "/result"; }
  [[nodiscard]] std::string checkpoint_path() const { return path_ + "/checkpoint"; }

  [[nodiscard]] bool has_result() const;
  [[nodiscard]] bool can_resume() const;
  /// Throws SystemError if the disk cannot hold a result of this size. What an earlier run left counts as
  /// free.
  void require_room(const std::string& output, std::int64_t bytes) const;
  /// Removes all that runs have put there, and nothing else.
  void clear() const;

 private:
  [[nodiscard]] std::string lock_path() const { return path_ + "/lock"; }
  [[nodiscard]] bool try_to_lock(const std::string& output);

  std::string path_;
  std::optional<PlainFile> lock_;
};

/// A result that grows chunk by chunk in its ResumeFolder. The checkpoint there never claims a cell that is
/// not on the disk, so a run may end at any moment.
class PartialResult {
 public:
  /// Goes on from what the folder holds if the plan says to resume, and otherwise starts again.
  PartialResult(const RunPlan& plan, const ResumeFolder& folder, const fields::ResultContents& contents,
                RunIdentity identity);

  [[nodiscard]] const Checkpoint& progress() const { return progress_; }
  [[nodiscard]] std::int64_t resumed_cells() const { return resumed_cells_; }

  void add(const Chunk& chunk);
  /// Writes the checkpoint, if there is anything new.
  void save();
  /// Saves as often as it can without slowing the run.
  void save_if_due();
  /// Leaves nothing to resume.
  void discard();

  /// Lets `complete` add to the file's root, and moves the file to OUT.
  void commit(const std::function<void(const fields::hdf5::Group& root)>& complete);

 private:
  void begin(const fields::ResultContents& contents);
  void resume();

  const RunPlan& plan_;
  const ResumeFolder& folder_;
  RunIdentity identity_;
  const std::int64_t cells_;
  std::optional<PlainFile> file_;
  Checkpoint progress_;

  std::int64_t resumed_cells_ = 0;
  Timings resumed_timings_;
  std::map<int, Timings> timings_by_rank_;

  bool unsaved_ = true;
  Stopwatch since_saved_;
  double seconds_to_save_ = 0;
};

}  // namespace chemlanes::detail::runs
