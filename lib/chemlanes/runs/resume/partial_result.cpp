#include "chemlanes/runs/resume/partial_result.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <thread>
#include <utility>

#include "chemlanes/device/kokkos_lifetime.hpp"
#include "chemlanes/error.hpp"
#include "chemlanes/support/pending_file.hpp"
#include "chemlanes/support/stopwatch.hpp"

namespace chemlanes::detail::runs {
namespace {

namespace fs = std::filesystem;

bool is_there(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_still_at(const PlainFile& file, const std::string& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.descriptor(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

/// Makes the HDF5 file with its arrays still unwritten, and says where they are.
std::vector<ByteSpan> lay_out(fields::hdf5::Group root, const fields::ResultContents& contents) {
  fields::begin_field(root, contents.species);
  const auto species = static_cast<std::int64_t>(contents.species.size());
  std::vector<ByteSpan> arrays;
  for (const fields::Output& output : contents.outputs) {
    arrays.push_back(fields::create_output(root, output, contents.shape, species).span_in_file());
  }
  root.close_file();
  return arrays;
}

}  // namespace

ResumeFolder::ResumeFolder(const std::string& output, const StopCheck& check_stop)
    : path_(follow_links(output) + ".resume") {
  require_writable(output, 0);
  // The ranks of a run that was just stopped may outlive their launcher for a moment.
  constexpr double longest_wait = 3;
  for (const Stopwatch waiting; !try_to_lock(output); check_stop()) {
    if (waiting.seconds() > longest_wait) {
      throw InputError(output +
                       ": another run is writing it; wait for that one, or choose another output path");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

ResumeFolder::~ResumeFolder() {
  if (can_resume()) return;
  clear();
  unlink(lock_path().c_str());
  lock_.reset();  // NFS keeps a file in its folder for as long as it is open.
  rmdir(path_.c_str());
}

// The run that holds the folder may remove it between any two of these steps.
bool ResumeFolder::try_to_lock(const std::string& output) {
  if (mkdir(path_.c_str(), 0777) != 0 && errno != EEXIST) fail_to_write(output);
  const int descriptor = open(lock_path().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == ENOENT) return false;
  if (descriptor < 0 && errno == ENOTDIR) {
    throw InputError(path_ +
                     ": is in the way of the run's own folder; move it, or choose another output path");
  }
  lock_.emplace(descriptor, lock_path());
  // A file system that has no locks gives another error, and is no reason not to run.
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  return is_still_at(*lock_, lock_path());
}

bool ResumeFolder::has_result() const { return is_there(result_path()); }

bool ResumeFolder::can_resume() const { return has_result() && is_there(checkpoint_path()); }

void ResumeFolder::require_room(const std::string& output, std::int64_t bytes) const {
  constexpr std::int64_t block_size = 512;
  struct stat earlier {};
  require_writable(output,
                   bytes - (stat(result_path().c_str(), &earlier) == 0 ? block_size * earlier.st_blocks : 0));
}

void ResumeFolder::clear() const {
  unlink(checkpoint_path().c_str());
  unlink(result_path().c_str());
  std::error_code error;
  for (fs::directory_iterator entry(path_, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    if (entry->path().filename().string().rfind(PendingFile::prefix, 0) == 0) unlink(entry->path().c_str());
  }
}

PartialResult::PartialResult(const RunPlan& plan, const ResumeFolder& folder,
                             const fields::ResultContents& contents, RunIdentity identity)
    : plan_(plan),
      folder_(folder),
      identity_(std::move(identity)),
      cells_(fields::element_count(contents.shape)) {
  if (plan.resume && folder.can_resume()) {
    resume();
  } else {
    begin(contents);
  }
}

void PartialResult::begin(const fields::ResultContents& contents) {
  folder_.clear();
  const std::string path = folder_.result_path();
  file_.emplace(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666), plan_.output);
  copy_permissions(plan_.output, *file_);
  progress_.skeleton =
      read_skeleton(*file_, lay_out(fields::hdf5::Group::create_file(path, plan_.output), contents));
}

void PartialResult::resume() {
  progress_ = read_checkpoint(folder_.checkpoint_path(), identity_);
  file_.emplace(open(folder_.result_path().c_str(), O_RDWR | O_CLOEXEC), plan_.output);
  if (file_->size() < progress_.skeleton.file_size) {
    throw Advised<InputError>(folder_.result_path() + ": cannot resume: it is cut short",
                              {Remedy::start_again});
  }
  restore_skeleton(*file_, progress_.skeleton);
  resumed_cells_ = progress_.finished.count();
  resumed_timings_ = progress_.timings;
  unsaved_ = false;
}

void PartialResult::add(const Chunk& chunk) {
  const device::Phase phase("chemlanes::write");
  auto span = progress_.skeleton.arrays.begin();
  const auto write = [&](const fields::Output& output, const auto& array) {
    const auto row = static_cast<std::int64_t>(sizeof(array[0])) * output.columns_with(chunk.cells.species);
    const auto layer_bytes = static_cast<std::size_t>(row * chunk.range.count);
    const char* next = reinterpret_cast<const char*>(array.data());
    for (std::int64_t layer = 0; layer < output.layers.value_or(1); ++layer, next += layer_bytes)
      file_->write(span->first + row * (layer * cells_ + chunk.range.first), {next, layer_bytes});
    ++span;
  };
  for_each_result(plan_.task, chunk.cells, [&](const fields::Output& output, const auto& array) {
    if (output.type == fields::hdf5::Stored::int32) {
      write(output, std::vector<int>(array.begin(), array.end()));
    } else {
      write(output, array);
    }
  });

  // A failure halfway must not reach a checkpoint.
  unsaved_ = false;
  progress_.finished.add(chunk.range);
  progress_.tally.add(chunk.tally);
  // The ranks work side by side, so the run's time is that of the busiest.
  Timings& rank = timings_by_rank_[chunk.rank];
  for (const auto time : {&Timings::solve, &Timings::transfer, &Timings::verify}) {
    rank.*time += chunk.timings.*time;
    progress_.timings.*time = std::max(progress_.timings.*time, resumed_timings_.*time + rank.*time);
  }
  unsaved_ = true;
}

void PartialResult::save() {
  // After a failure there is no second try: it might succeed though the data are lost.
  if (!std::exchange(unsaved_, false)) return;
  const device::Phase phase("chemlanes::checkpoint");
  const Stopwatch saving;
  file_->synchronise();
  write_checkpoint(folder_.checkpoint_path(), identity_, progress_);
  seconds_to_save_ = saving.seconds();
  since_saved_ = {};
}

void PartialResult::save_if_due() {
  constexpr double shortest_interval = 0.25, longest_interval = 60, times_the_cost = 30;
  if (since_saved_.seconds() >
      std::clamp(times_the_cost * seconds_to_save_, shortest_interval, longest_interval))
    save();
}

void PartialResult::discard() {
  unsaved_ = false;
  folder_.clear();
}

void PartialResult::commit(const std::function<void(const fields::hdf5::Group& root)>& complete) {
  const device::Phase phase("chemlanes::commit");
  fields::hdf5::Group root = fields::hdf5::Group::reopen_file(folder_.result_path(), plan_.output);
  complete(root);
  root.close_file();
  unsaved_ = false;
  file_->synchronise();
  move_into_place(folder_.result_path(), plan_.output);
}

}  // namespace chemlanes::detail::runs
