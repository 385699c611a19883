#pragma once

// The commands `pack` and `playtest`.

#include <string>
#include <vector>

#include <hangtime/stage/recording.hpp>

#include "commands.hpp"

namespace hangtime::cli {

struct PackOptions {
    Setup setup;
    std::string level;
    LevelOptions reading;
    std::string output;
    std::string note;
    TuningOptions second;  ///< Makes B from A.
};

struct PlaytestOptions {
    Setup setup{.tuning = {}, .tick_rate = 0};  ///< Each run has a rate of its own.
    std::vector<std::string> files;
    bool json = false;
    std::string report;
};

Result<Exit> run_pack(const PackOptions& options);
Result<Exit> run_playtest(const PlaytestOptions& options);

/// The stock game plays its own recordings, and the tool's game, if it has one, any other game's.
/// A stage plays all else.
Result<Playback> start_playback(Recording recording, ToolOptions tool);

}  // namespace hangtime::cli
