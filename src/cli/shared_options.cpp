#include "shared_options.hpp"

#include <cmath>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime::cli {
namespace {

enum class Digits { whole, any };

/// An option that takes a number from `least` to `most`, in any form that a tuning file takes.
void add_number(CLI::App& command, const std::string& name, const std::string& unit,
                const std::string& help, Digits digits, double least, double most,
                const std::function<void(double)>& set) {
    const auto read = [=](const std::string& text) {
        const Result<double> number = parse_number(text);
        const bool whole = digits == Digits::whole;
        if (number && *number >= least && *number <= most &&
            (!whole || *number == std::floor(*number)))
            return set(*number);
        throw CLI::ValidationError{
            name, fmt::format("'{}' is not a {}number from {} to {}", printable(text, 40),
                              whole ? "whole " : "", least, most)};
    };
    command.add_option_function<std::string>(name, read, help)->type_name(unit);
}

}  // namespace

void add_setup(CLI::App& command, Setup& setup) {
    std::string names;
    for (const Preset& preset : presets())
        names.append(names.empty() ? "" : ", ").append(preset.name);
    command.add_option("--preset", setup.tuning.preset, "Start from a preset: " + names)
        ->type_name("NAME");
    command.add_option("--tuning", setup.tuning.file, "Then load a tuning file")->type_name("FILE");
    command.add_option("--set", setup.tuning.assignments, "Then set a key; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--rate", setup.tick_rate, "Ticks per second, 10 to 1000 (default 60)")
        ->type_name("HZ");
}

void add_level_options(CLI::App& command, LevelOptions& options) {
    command.add_option("--level", options.level, "Pick a level of an LDtk project")
        ->type_name("NAME");
    command
        .add_option_function<std::string>(
            "--mapping", [&options](const std::string& file) { options.mapping = file; },
            "Say what layers and names mean (default: NAME.hangtime.toml beside the level)")
        ->type_name("FILE");
}

void add_search_options(CLI::App& command, SearchSetup& setup) {
    SearchOptions& search = setup.check.search;
    Bot& bot = setup.check.bot;
    add_level_options(command, setup.reading);
    command
        .add_flag(
            "--all-levels", setup.all_levels,
            "Take an LDtk project's levels in its order, and name each witness after its level")
        ->excludes("--level");
    command.add_option("--spawn", setup.spawn, "Start the feet here, in tiles")->type_name("X,Y");
    command.add_option("--goal", setup.goal, "Put the only goal here: one tile, standing on X,Y")
        ->type_name("X,Y");
    add_number(command, "--max-states", "N", "States to try in each level (default 5000000)",
               Digits::whole, 1, 2e9, [&](double n) { search.max_states = std::size_t(n); });
    add_number(command, "--max-memory", "MIB", "For all searches together (default 1024)",
               Digits::whole, 1, 1 << 20,
               [&](double n) { search.max_bytes = std::size_t(n) << 20; });
    add_number(command, "--budget", "SECONDS", "An emergency stop for each level (default 0: none)",
               Digits::any, 0, 1e6, [&](double seconds) { setup.budget = seconds; });
    add_number(command, "--fineness", "N", "Divide the search's cells by 1 to 8 (default 1)",
               Digits::whole, 1, 8, [&](double n) { search.fineness = int(n); });
    add_number(command, "--jobs", "N", "Levels to search at once (default 0: one on each core)",
               Digits::whole, 0, 1024, [&](double n) { setup.jobs = unsigned(n); });
    command.add_flag_callback(
        "--no-rating", [&] { setup.check.difficulty = false; }, "Skip the windows and the bot");
    add_number(command, "--bot-error", "SECONDS", "The spread of the bot's presses (default 0.05)",
               Digits::any, 0, 1, [&](double seconds) { bot.timing_error = seconds; });
    add_number(command, "--bot-attempts", "N", "How often the bot tries (default 200)",
               Digits::whole, 1, 1e6, [&](double n) { bot.attempts = int(n); });
    add_number(command, "--bot-seed", "N", "The seed of the bot's errors (default 1)",
               Digits::whole, 0, 1e15, [&](double n) { bot.seed = std::uint64_t(n); });
}

}  // namespace hangtime::cli
