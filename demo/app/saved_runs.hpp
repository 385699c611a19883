#pragma once

// Runs on disk: the best of each level as a ghost, and recordings.

#include <filesystem>
#include <map>
#include <string>

#include <hangtime/config/output_files.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/recording.hpp>

#include "rooms/level_files.hpp"

namespace demo {

/// The fastest run of each level, as a ghost file each.
class BestRuns {
public:
    /// With no folder, they last until the demo ends.
    explicit BestRuns(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// The name that a level file's best goes by. A room's goes by the room's.
    static std::string name_of(const UserLevel& level);

    /// Switches to another level. A file that cannot be read is renamed, and the problem says so.
    hangtime::Result<> open(std::string name);
    /// Null if this level has no best run.
    const hangtime::Ghost* best() const;
    /// Keeps a run that reached the goal, if it is the fastest. If it cannot be saved, it is still
    /// raced until the demo ends.
    hangtime::Result<> offer(const hangtime::Ghost& run);
    hangtime::Result<> forget();
    const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path file() const { return folder_ / hangtime::to_path(name_ + ".ghost"); }
    hangtime::Result<> load();
    bool keep_if_faster(const hangtime::Ghost& run);

    std::filesystem::path folder_;
    std::string name_;
    std::map<std::string, hangtime::Ghost> bests_;
};

/// Writes recordings of runs to files. Each call takes a recording, or the reason that there is
/// none.
class RecordingFiles {
public:
    using Run = hangtime::Result<hangtime::Recording>;

    /// `record_file` is that of `--record`. `fallback_folder` takes what the working folder cannot.
    /// `outputs` must outlive it.
    RecordingFiles(const hangtime::OutputFiles& outputs, std::filesystem::path record_file,
                   std::filesystem::path fallback_folder)
        : outputs_{outputs},
          record_file_{std::move(record_file)},
          fallback_folder_{std::move(fallback_folder)} {}

    /// As `run-N.replay` in the working folder. Returns its path.
    hangtime::Result<std::filesystem::path> save_new(const Run& run) const;
    /// As `NAME.attempt-N.replay`, beside the record file.
    hangtime::Result<> save_earlier(const Run& run);
    /// As the record file. If that is refused, the run is kept as an earlier one.
    hangtime::Result<> save_last(const Run& run) const;
    bool recording() const { return !record_file_.empty(); }
    /// True if an earlier run could not be written.
    bool lost_a_run() const { return lost_a_run_; }

private:
    hangtime::Result<> save(const hangtime::Recording& run,
                            const std::filesystem::path& file) const;
    /// As `STEM-1.replay`, or the next free number.
    hangtime::Result<std::filesystem::path> save_numbered(const Run& run,
                                                          const std::filesystem::path& stem) const;
    std::filesystem::path earlier_stem() const;

    const hangtime::OutputFiles& outputs_;
    std::filesystem::path record_file_;
    std::filesystem::path fallback_folder_;
    bool lost_a_run_ = false;
};

}  // namespace demo
