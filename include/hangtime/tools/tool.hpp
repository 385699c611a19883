#pragma once

#include <functional>
#include <string>

#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {

/// What makes the `hangtime` program a game's own.
struct ToolOptions {
    std::string name = "hangtime";  ///< The program's, for its help and its reports.
    /// With the game's own moves. `--tuning` and `--set` change it, and `--preset` replaces all of
    /// it but the list of moves.
    Tuning tuning{};
    /// Makes the game from a stage that has the level which was read, the tuning and the tick rate.
    /// A problem is reported as that level's. Such a game plays one level at a time.
    std::function<Result<AnyGame>(const Stage&)> make_game{};
    /// In its place, for a game that builds on the stock one, and so plays whole worlds too. With
    /// neither, the game is the stock one.
    std::function<Result<AnyGame>(const Adventure&)> make_from_adventure{};
    /// False for a game with a world of its own. The commands then take no level, and the stage
    /// that `make_game` is given has an empty one.
    bool reads_levels = true;
};

/// Runs a command line as `hangtime` does, and returns the exit status. It prints to standard
/// output and error. Games are made on this thread; a search steps them on others too.
HANGTIME_API int run_tool(int argc, const char* const* argv, const ToolOptions& options = {});

}  // namespace hangtime
