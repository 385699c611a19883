#pragma once

// The tool's commands with their options, and the helpers that they share.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/config/output_files.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/tools/tool.hpp>

namespace hangtime::cli {

enum class Exit { fine = 0, check_failed = 1, bad_input = 2, undecided = 3 };

/// The options of every command that simulates.
struct Setup {
    const ToolOptions* tool = nullptr;
    TuningOptions tuning;
    int tick_rate = 60;
    std::vector<std::string> requirements{};  ///< For the commands that take `--require`.
};

struct SimOptions {
    Setup setup;
    std::string level;
    LevelOptions reading;
    std::string script;
    std::string spawn;
    std::string goal;
    std::string backend = "tiles";
    std::string record;
};

struct ReplayOptions {
    std::string file;
    bool explain = false;
};

struct MeasureOptions {
    Setup setup;
    bool json = false;
    std::string svg;
};

struct DescribeOptions {
    const ToolOptions* tool = nullptr;
    std::string level{};
    LevelOptions reading{};
    bool json = false;
    std::string svg{};
    std::optional<std::string> write_mapping{};  ///< Empty for the level's own mapping file.
};

struct AnimOptions {
    std::string file;
    bool json = false;
};

Result<Exit> run_sim(const SimOptions& options);
Result<Exit> run_replay(const ReplayOptions& options, const ToolOptions& tool);
Result<Exit> run_measure(const MeasureOptions& options);
Result<Exit> run_level(const DescribeOptions& options);
Result<Exit> run_anim(const AnimOptions& options);

/// Prints to standard error.
void warn(const Warnings& warnings);
void print_error(const Problem& problem);
/// Warns if the character had to be moved out of a solid at the spawn.
void warn_of_moved_spawn(const AnyGame& game, const std::string& file = {});
/// Prints the warnings, except that the first `unread` one is returned as an error: a check must
/// not pass if part of its input was ignored.
Result<> warn_or_refuse(const Warnings& warnings);

struct TuningFile {
    Tuning tuning;
    std::string text{};  ///< Its bytes, as a pipe can be read only once.
    Warnings warnings{};
};
/// The tuning that the options ask for. Its file is protected.
Result<TuningFile> read_tuning_file(const Setup& setup, OutputFiles& outputs);

/// What to do about a misspelt key in a tuning file.
enum class MisspeltKey { warn, refuse };
/// The same, with its warnings printed.
Result<Tuning> read_tuning(const Setup& setup, OutputFiles& outputs, MisspeltKey misspelt);

/// `--spawn` and `--goal`, which count from the starting room and replace a level's own.
struct Placement {
    std::optional<Vec2> spawn{};
    std::optional<Vec2> goal{};
};

/// The rooms in a file, with all their files protected. The warnings about `moves` are added, and
/// those about things if the tool's game has them.
Result<WorldFile> read_rooms(const ToolOptions& tool, const std::string& file,
                             const LevelOptions& options, OutputFiles& outputs);
/// The same for one level on its own.
Result<LevelFile> read_level(const ToolOptions& tool, const std::string& file,
                             const LevelOptions& options, OutputFiles& outputs);
/// What is played: the world, or else the starting room as an atlas of one.
Atlas played_rooms(const WorldFile& rooms);
/// Each is "X,Y", or empty.
Result<Placement> parse_placement(const std::string& spawn, const std::string& goal);
Result<Atlas> with_placement(const Atlas& atlas, const Placement& placement);
/// For a game with a world of its own.
Atlas empty_level();
/// The tool's game in a level or a world, whose players start with only the moves that it allows.
Result<AnyGame> make_game(const ToolOptions& tool, const Atlas& atlas, const Tuning& tuning,
                          int tick_rate);
/// Claims the file that `option` names, if it was given.
Result<> claim_output(OutputFiles& outputs, const std::string& option, const std::string& file,
                      OutputKind kind);
/// Writes what `make` returns, unless `file` is empty. False if an error was printed.
bool save_output(const OutputFiles& outputs, const std::string& file, OutputKind kind,
                 const std::function<std::string()>& make);

}  // namespace hangtime::cli
