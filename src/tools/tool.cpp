// Parses the command line, and runs the command that it names.
#include <cmath>
#include <cstdio>
#include <exception>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "level_checks.hpp"
#include "playtest.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace hangtime::cli {
namespace {

void add_path(CLI::App& command, const std::string& name, std::filesystem::path& path,
              const std::string& help) {
    const auto read = [&path](const std::string& text) { path = to_path(text); };
    command.add_option_function<std::string>(name, read, help)->type_name("FILE");
}

enum class Digits { whole, any };

/// An option that takes a number from `min` to `max`, in any form that a tuning file takes.
void add_number(CLI::App& command, const std::string& name, const std::string& unit,
                const std::string& help, Digits digits, double min, double max,
                const std::function<void(double)>& set) {
    const auto read = [=](const std::string& text) {
        const Result<double> number = parse_number(text);
        const bool whole = digits == Digits::whole;
        if (number && *number >= min && *number <= max &&
            (!whole || *number == std::floor(*number)))
            return set(*number);
        throw CLI::ValidationError{
            name, fmt::format("'{}' is not a {}number from {} to {}", printable(text, 40),
                              whole ? "whole " : "", min, max)};
    };
    command.add_option_function<std::string>(name, read, help)->type_name(unit);
}

/// For every command that simulates.
void add_setup(CLI::App& command, Setup& setup) {
    std::string names;
    for (const Preset& preset : presets())
        names.append(names.empty() ? "" : ", ").append(preset.name);
    command.add_option("--preset", setup.tuning.preset, "Start from a preset: " + names)
        ->type_name("NAME");
    add_path(command, "--tuning", setup.tuning.file, "Then load a tuning file");
    command.add_option("--set", setup.tuning.assignments, "Then set a key; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--rate", setup.tick_rate, "Ticks per second, 10 to 1000 (default 60)")
        ->type_name("HZ");
}

void add_require(CLI::App& command, Setup& setup) {
    command
        .add_option("--require", setup.requirements,
                    "Besides the tuning file's, such as 'reach.widest_gap>=5'; may be repeated")
        ->type_name("TEXT")
        ->allow_extra_args(false);
}

/// For every command that takes a level.
void add_level_options(CLI::App& command, LevelOptions& options) {
    command.add_option("--level", options.level, "Take one level of a project or a world, alone")
        ->type_name("NAME");
    command
        .add_option_function<std::string>(
            "--mapping", [&options](const std::string& file) { options.mapping = to_path(file); },
            "Say what layers and names mean (default: NAME.hangtime.toml beside the level)")
        ->type_name("FILE");
}

/// For every command that searches levels.
void add_search_options(CLI::App& command, SearchSetup& setup) {
    SearchOptions& search = setup.check.search;
    Bot& bot = setup.check.bot;
    add_level_options(command, setup.reading);
    command
        .add_flag("--all-levels", setup.all_levels,
                  "Take each level of a project or a world alone, in order, and name its witness "
                  "after it")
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
    add_number(command, "--jobs", "N", "Threads to search on (default 0: one on each core)",
               Digits::whole, 0, 1024, [&](double n) { setup.jobs = unsigned(n); });
    command
        .add_option("--cache", setup.cache_folder,
                    "Keep the maps of a world's rooms there (default: the user's cache folder)")
        ->type_name("DIR");
    command
        .add_flag_callback(
            "--no-cache", [&] { setup.cached = false; }, "Neither read nor write those maps")
        ->excludes("--cache");
    command.add_flag_callback(
        "--no-rating", [&] { setup.check.difficulty = false; }, "Skip the windows and the bot");
    add_number(command, "--bot-error", "SECONDS", "The spread of the bot's presses (default 0.05)",
               Digits::any, 0, 1, [&](double seconds) { bot.timing_error = seconds; });
    add_number(command, "--bot-attempts", "N", "How often the bot tries (default 200)",
               Digits::whole, 1, 1e6, [&](double n) { bot.attempts = int(n); });
    add_number(command, "--bot-seed", "N", "The seed of the bot's errors (default 1)",
               Digits::whole, 0, 1e15, [&](double n) { bot.seed = std::uint64_t(n); });
}

CLI::App* add_sim(CLI::App& app, SimOptions& options) {
    CLI::App* command =
        app.add_subcommand("sim", "Play an input script and print the trace as CSV");
    command->add_option("LEVEL", options.level, "The level file")->type_name("")->required();
    command->add_option("--input", options.script, "The input script")
        ->type_name("SCRIPT")
        ->required();
    command->add_option("--spawn", options.spawn, "Start the feet here, in tiles")
        ->type_name("X,Y");
    command->add_option("--goal", options.goal, "Put the only goal here, as 'check' does")
        ->type_name("X,Y");
    command->add_option("--backend", options.backend, "What holds the level (default tiles)")
        ->type_name("NAME")
        ->check(CLI::IsMember({"tiles", "box2d"}));
    command->add_option("--record", options.record, "Also save the run, for 'replay'")
        ->type_name("FILE");
    add_level_options(*command, options.reading);
    add_setup(*command, options.setup);
    return command;
}

CLI::App* add_replay(CLI::App& app, ReplayOptions& options) {
    CLI::App* command =
        app.add_subcommand("replay", "Re-run a recording and name the first tick that differs");
    command->add_option("FILE", options.file, "The recording")->type_name("")->required();
    command->add_flag("--explain", options.explain, "Also say what became of each press of jump");
    return command;
}

CLI::App* add_measure(CLI::App& app, MeasureOptions& options) {
    CLI::App* command =
        app.add_subcommand("measure", "Print the move sheet: heights, distances and times");
    command->add_flag("--json", options.json, "Print it as JSON");
    command->add_option("--svg", options.svg, "Also draw the arcs on a grid of tiles")
        ->type_name("FILE");
    add_require(*command, options.setup);
    add_setup(*command, options.setup);
    return command;
}

CLI::App* add_solve(CLI::App& app, SolveOptions& options) {
    CLI::App* command =
        app.add_subcommand("solve", "Print the nearest tuning that meets every requirement");
    add_require(*command, options.setup);
    command->add_option("--vary", options.keys, "A key that may change; may be repeated")
        ->type_name("KEY")
        ->allow_extra_args(false)
        ->required();
    command->add_flag("--json", options.json, "Print it and the changes as JSON");
    add_setup(*command, options.setup);
    return command;
}

CLI::App* add_level(CLI::App& app, DescribeOptions& options) {
    CLI::App* command =
        app.add_subcommand("level", "Print what was read from a level, and what was guessed");
    command->add_option("LEVEL", options.level, "A text level, Tiled map or world, or LDtk project")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print it as JSON");
    command->add_option("--svg", options.svg, "Also draw the level")->type_name("FILE");
    command
        ->add_option_function<std::string>(
            "--write-mapping",
            [&options](const std::string& file) { options.write_mapping = file; },
            "Write a starter mapping with every name, beside LEVEL unless FILE is given")
        ->expected(0, 1)
        ->type_name("[FILE]");
    add_level_options(*command, options.reading);
    return command;
}

CLI::App* add_check(CLI::App& app, CheckCommandOptions& options) {
    CLI::App* command =
        app.add_subcommand("check", "Search levels for a route to the goal, and rate their jumps");
    command
        ->add_option("LEVEL", options.levels, "Text levels, Tiled maps or worlds, or LDtk projects")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print the results as JSON");
    command->add_flag("--jumps", options.jumps, "Also list each jump with its window");
    command->add_flag("--map", options.search.check.search.whole_map,
                      "Search the whole level, for traps, gates and pickups out of reach");
    command->add_flag("--soft-locks", options.search.soft_locks,
                      "Fail if play can get where the goal is out of reach, even by dying");
    command
        ->add_option("--needs", options.search.needs,
                     "Fail if the goal can be reached without this move or flag; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command->add_option("--junit", options.junit, "Also write the results as JUnit XML")
        ->type_name("FILE");
    command->add_option("--report", options.report, "Also draw them on an HTML page; implies --map")
        ->type_name("FILE");
    command
        ->add_option("--witness", options.witness,
                     "Save each route, soft lock and skip there, for 'sim'")
        ->type_name("DIR");
    add_search_options(*command, options.search);
    command->get_option("--jumps")->excludes("--no-rating");
    add_require(*command, options.setup);
    add_setup(*command, options.setup);
    return command;
}

CLI::App* add_diff(CLI::App& app, DiffOptions& options) {
    CLI::App* command =
        app.add_subcommand("diff", "Say what a change of tuning did to the moves and the levels");
    command->add_option("OLD", options.old_file, "The tuning file before")
        ->type_name("")
        ->required();
    command->add_option("NEW", options.new_file, "The tuning file after")
        ->type_name("")
        ->required();
    command->add_option("LEVEL", options.levels, "Levels to check under both")->type_name("");
    command->add_flag("--json", options.json, "Print the results as JSON");
    command->add_option("--junit", options.junit, "Also write the results as JUnit XML")
        ->type_name("FILE");
    command->add_option("--report", options.report, "Also draw them on an HTML page")
        ->type_name("FILE");
    add_search_options(*command, options.search);
    add_setup(*command, options.setup);
    command->remove_option(command->get_option("--tuning"));
    command->get_option("--preset")->description("Start both tunings from a preset");
    command->get_option("--set")->description("Set a key in both; may be repeated");
    return command;
}

CLI::App* add_pack(CLI::App& app, PackOptions& options) {
    CLI::App* command = app.add_subcommand(
        "pack", "Put a level, its side files and a tuning in one file for testers");
    command->add_option("LEVEL", options.level, "The level file")->type_name("")->required();
    command->add_option("-o,--output", options.output, "The file to write")
        ->type_name("FILE.playtest")
        ->required();
    command->add_option("--note", options.note, "What to tell the tester")->type_name("TEXT");
    add_level_options(*command, options.reading);
    add_setup(*command, options.setup);
    add_path(*command, "--b-tuning", options.second.file,
             "Compare blind with a second tuning: the first with this file loaded");
    command
        ->add_option("--b-set", options.second.assignments,
                     "The same with a key set; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return command;
}

CLI::App* add_playtest(CLI::App& app, PlaytestOptions& options) {
    CLI::App* command = app.add_subcommand(
        "playtest", "Say where runs die, and how many would make each jump under another tuning");
    command
        ->add_option("FILE", options.files,
                     "Replays, playtests or links that came back, or folders")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print the results as JSON");
    command->add_option("--report", options.report, "Also draw them on an HTML page")
        ->type_name("FILE");
    add_setup(*command, options.setup);
    command->get_option("--rate")->description("Ignored: a run keeps the rate that it had");
    return command;
}

CLI::App* add_anim(CLI::App& app, AnimOptions& options) {
    CLI::App* command = app.add_subcommand("anim", "List the clips and events of an animation");
    command->add_option("FILE", options.file, "JSON from Aseprite or DragonBones")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print it as JSON");
    return command;
}

/// For a game with a world of its own.
void remove_level_options(CLI::App& command) {
    for (const char* name : {"LEVEL", "--level", "--mapping", "--all-levels", "--spawn", "--goal",
                             "--backend", "--no-cache", "--cache"}) {
        if (CLI::Option* option = command.get_option_no_throw(name)) command.remove_option(option);
    }
}

/// Reads and prints the same bytes on every system: UTF-8, with "\n" at the end of a line.
void parse_arguments(CLI::App& app, int argc, const char* const* argv) {
#ifdef _WIN32
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    std::vector<std::string> last_first;
    for (int index = argc - 1; index > 0; --index) {
        // They are in the program's code page, which is UTF-8 only if its manifest says so.
        std::wstring wide(std::string_view{argv[index]}.size() + 1, L'\0');
        MultiByteToWideChar(CP_ACP, 0, argv[index], -1, wide.data(), static_cast<int>(wide.size()));
        last_first.push_back(to_utf8(wide.c_str()));
    }
    app.parse(last_first);
#else
    app.parse(argc, argv);
#endif
}

Result<Exit> dispatch(int argc, const char* const* argv, const ToolOptions& tool) {
    if (!tool.reads_levels && !tool.make_game)
        return Problem{"a tool that reads no levels needs a make_game"};
    if (tool.make_game && tool.make_from_adventure)
        return Problem{"a tool takes a make_game or a make_from_adventure, not both"};
    CLI::App app{"Simulates and measures platformer movement.", tool.name};
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "hangtime " HANGTIME_VERSION);
    app.footer("Exit status: 0 fine, 1 a check failed, 2 bad input or usage, 3 undecided.");
    app.require_subcommand(0, 1);
    SimOptions sim;
    ReplayOptions replay;
    MeasureOptions measure;
    SolveOptions solve;
    DescribeOptions level{.tool = &tool};
    CheckCommandOptions check;
    DiffOptions diff;
    AnimOptions anim;
    for (Setup* setup : {&sim.setup, &measure.setup, &solve.setup, &check.setup, &diff.setup})
        setup->tool = &tool;
    PackOptions pack;
    PlaytestOptions playtest;
    pack.setup.tool = playtest.setup.tool = &tool;
    CLI::App* sim_command = add_sim(app, sim);
    const CLI::App* replay_command = add_replay(app, replay);
    const CLI::App* measure_command = add_measure(app, measure);
    const CLI::App* solve_command = add_solve(app, solve);
    const CLI::App* level_command = add_level(app, level);
    CLI::App* check_command = add_check(app, check);
    CLI::App* diff_command = add_diff(app, diff);
    const CLI::App* pack_command = tool.reads_levels ? add_pack(app, pack) : nullptr;
    const CLI::App* playtest_command = add_playtest(app, playtest);
    const CLI::App* anim_command = add_anim(app, anim);
    if (!tool.reads_levels) {
        for (CLI::App* command : {sim_command, check_command, diff_command})
            remove_level_options(*command);
    }
    try {
        parse_arguments(app, argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Exit::fine : Exit::bad_input;
    }
    if (*sim_command) return run_sim(sim);
    if (*replay_command) return run_replay(replay, tool);
    if (*measure_command) return run_measure(measure);
    if (*solve_command) return run_solve(solve);
    if (*level_command) return run_level(level);
    if (*check_command) return run_check(check);
    if (*diff_command) return run_diff(diff);
    if (pack_command != nullptr && *pack_command) return run_pack(pack);
    if (*playtest_command) return run_playtest(playtest);
    if (*anim_command) return run_anim(anim);
    fmt::print(stderr, "{}", app.help());
    return Exit::bad_input;
}

}  // namespace

}  // namespace hangtime::cli

int hangtime::run_tool(int argc, const char* const* argv, const ToolOptions& options) {
    using cli::Exit;
    try {
        const Result<Exit> result = cli::dispatch(argc, argv, options);
        if (!result)
            cli::print_error(result.error());
        else if (std::fflush(stdout) != 0)
            std::perror("error: cannot write the output");
        else
            return static_cast<int>(*result);
    } catch (const std::bad_alloc&) {
        std::fputs("error: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return static_cast<int>(Exit::bad_input);
}
