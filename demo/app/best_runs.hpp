#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <hangtime/stage/ghost.hpp>

#include "rooms/user_level.hpp"

namespace demo {

/// The fastest run of each level, as a ghost file each.
class BestRuns {
public:
    /// With no folder, they last until the demo ends.
    explicit BestRuns(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// The name that a level file's best goes by. A room's goes by the room's.
    static std::string name_of(const UserLevel& level);

    /// Turns to another level. A file that cannot be read is renamed, and the problem says so.
    hangtime::Result<> open(std::string name);
    /// Null if this level has none.
    const hangtime::Ghost* best() const;
    /// Keeps a run that reached the goal, if it is the fastest. If it cannot be saved, it is still
    /// raced until the demo ends.
    hangtime::Result<> offer(const hangtime::Ghost& run);
    hangtime::Result<> forget();
    const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path file() const { return folder_ / (name_ + ".ghost"); }
    hangtime::Result<> load();
    bool keep_if_faster(const hangtime::Ghost& run);

    std::filesystem::path folder_;
    std::string name_;
    std::map<std::string, hangtime::Ghost> bests_;
};

}  // namespace demo
