#pragma once

#include <optional>
#include <string>

#include <hangtime/config/tuning_options.hpp>
#include <hangtime/io/level_file.hpp>

namespace hangtime::cli {

enum class Exit { fine = 0, check_failed = 1, bad_input = 2, undecided = 3 };

/// The options of every command that simulates.
struct Setup {
    TuningOptions tuning;
    int tick_rate = 60;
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
    std::string level;
    LevelOptions reading;
    bool json = false;
    std::string svg;
};

struct AnimOptions {
    std::string file;
    bool json = false;
};

/// Runs the command that the arguments name.
Result<Exit> dispatch(int argc, char** argv);

Result<Exit> run_sim(const SimOptions& options);
Result<Exit> run_replay(const ReplayOptions& options);
Result<Exit> run_measure(const MeasureOptions& options);
Result<Exit> run_level(const DescribeOptions& options);
Result<Exit> run_anim(const AnimOptions& options);

/// Prints to standard error.
void warn(const Warnings& warnings);
void print_error(const Problem& problem);
/// Warns if the feet had to start away from the spawn.
void warn_of_moved_spawn(Vec2 spawn, Vec2 start, const std::string& file = {});
/// The tuning that the options ask for; its warnings are printed.
Result<Tuning> read_tuning(const Setup& setup);
/// The level in a file; its warnings are printed.
Result<Level> read_level(const std::string& file, const LevelOptions& options);
/// Reads "X,Y", given to `option`.
Result<Vec2> parse_point(std::string_view text, std::string_view option);

}  // namespace hangtime::cli
