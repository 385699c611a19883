#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/analysis/level_check.hpp>

#include "commands.hpp"

/// Loads many levels and checks them in parallel, for every command that searches.
namespace hangtime::cli {

struct SearchSetup {
    LevelOptions reading;
    bool all_levels = false;  ///< Takes a project's levels in its order, each by its name.
    std::string goal;
    std::string spawn;
    CheckOptions check;  ///< Its `max_bytes` is for all jobs together.
    double budget = 0;   ///< Seconds for each level; 0 for no limit.
    unsigned jobs = 0;   ///< 0 for one on each core.
};

struct LoadedLevel {
    std::string file{};                    ///< As it was given.
    std::string name{};                    ///< Within an LDtk project; otherwise empty.
    std::shared_ptr<const Level> level{};  ///< Null if it could not be read.
    std::optional<Problem> error{};        ///< Why it cannot be checked.
    bool one_of_many = false;              ///< Its witness has its name, as well as its file's.

    /// "cave.txt" or "game.ldtk: Cave". It is the user's text, not yet `printable`.
    std::string title() const { return name.empty() ? file : file + ": " + name; }
};

/// With an `error`, there is no `stage` and `check` is blank.
struct CheckedLevel : LoadedLevel {
    std::optional<Stage> stage{};
    LevelCheck check{};
};

/// In the order given, with `--goal` and `--spawn` applied. An LDtk project gives all its levels,
/// unless `--level` picks one. Warnings and each level's error are printed, and the files that were
/// read are protected. Only a bad option fails the whole.
Result<std::vector<LoadedLevel>> load_levels(const std::vector<std::string>& files,
                                             const SearchSetup& setup, OutputFiles& outputs);

/// Gives the level an error in place of its result, and prints it.
void fail_level(CheckedLevel& level, const std::string& why);

/// In the same order, and the same for any number of jobs unless `budget` runs out. A terminal is
/// shown the progress. Only a bad tuning or tick rate fails the whole.
Result<std::vector<CheckedLevel>> check_levels(const std::vector<LoadedLevel>& levels,
                                               const Tuning& tuning, int tick_rate,
                                               const SearchSetup& setup);

/// "beatable", "no_route", "undecided" or "error".
std::string_view outcome_name(const CheckedLevel& level);

/// Why a level is not beatable, or what is missing from its rating or map, and what to do about
/// it. Empty if there is nothing to say.
std::string explain_outcome(const CheckedLevel& level, const SearchSetup& setup);

/// The jump with the smallest window; null if there is none.
const RouteJump* tightest_jump(const LevelCheck& check);

}  // namespace hangtime::cli
