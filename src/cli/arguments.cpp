// The commands and their options.
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "check.hpp"
#include "commands.hpp"
#include "diff.hpp"
#include "shared_options.hpp"

namespace hangtime::cli {
namespace {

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
    command->add_option("--record", options.record, "Also save the run, for 'hangtime replay'")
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
        app.add_subcommand("measure", "Print the move sheet: heights, distances and frames");
    command->add_flag("--json", options.json, "Print it as JSON");
    command->add_option("--svg", options.svg, "Also draw the arcs on a grid of tiles")
        ->type_name("FILE");
    add_setup(*command, options.setup);
    return command;
}

CLI::App* add_level(CLI::App& app, DescribeOptions& options) {
    CLI::App* command =
        app.add_subcommand("level", "Print what was read from a level, and what was guessed");
    command->add_option("LEVEL", options.level, "A text level, Tiled map or LDtk project")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print it as JSON");
    command->add_option("--svg", options.svg, "Also draw the level")->type_name("FILE");
    add_level_options(*command, options.reading);
    return command;
}

CLI::App* add_check(CLI::App& app, CheckCommandOptions& options) {
    CLI::App* command =
        app.add_subcommand("check", "Search levels for a route to the goal, and rate their jumps");
    command->add_option("LEVEL", options.levels, "Text levels, Tiled maps or LDtk projects")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print the results as JSON");
    command->add_flag("--jumps", options.jumps, "Also list each jump with its window");
    command->add_flag("--map", options.search.check.search.whole_map,
                      "Search the whole level, for traps and pickups out of reach");
    command->add_option("--junit", options.junit, "Also write the results as JUnit XML")
        ->type_name("FILE");
    command->add_option("--report", options.report, "Also draw them on an HTML page; implies --map")
        ->type_name("FILE");
    command->add_option("--witness", options.witness, "Save each route there, for 'hangtime sim'")
        ->type_name("DIR");
    add_search_options(*command, options.search);
    command->get_option("--jumps")->excludes("--no-rating");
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

CLI::App* add_anim(CLI::App& app, AnimOptions& options) {
    CLI::App* command = app.add_subcommand("anim", "List the clips and events of an animation");
    command->add_option("FILE", options.file, "JSON from Aseprite or DragonBones")
        ->type_name("")
        ->required();
    command->add_flag("--json", options.json, "Print it as JSON");
    return command;
}

}  // namespace

Result<Exit> dispatch(int argc, char** argv) {
    CLI::App app{"Simulates and measures platformer movement.", "hangtime"};
    app.set_version_flag("--version", "hangtime " HANGTIME_VERSION);
    app.footer("Exit status: 0 fine, 1 a check failed, 2 bad input or usage, 3 undecided.");
    app.require_subcommand(0, 1);
    SimOptions sim;
    ReplayOptions replay;
    MeasureOptions measure;
    DescribeOptions level;
    CheckCommandOptions check;
    DiffOptions diff;
    AnimOptions anim;
    const CLI::App* sim_command = add_sim(app, sim);
    const CLI::App* replay_command = add_replay(app, replay);
    const CLI::App* measure_command = add_measure(app, measure);
    const CLI::App* level_command = add_level(app, level);
    const CLI::App* check_command = add_check(app, check);
    const CLI::App* diff_command = add_diff(app, diff);
    const CLI::App* anim_command = add_anim(app, anim);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Exit::fine : Exit::bad_input;
    }
    if (*sim_command) return run_sim(sim);
    if (*replay_command) return run_replay(replay);
    if (*measure_command) return run_measure(measure);
    if (*level_command) return run_level(level);
    if (*check_command) return run_check(check);
    if (*diff_command) return run_diff(diff);
    if (*anim_command) return run_anim(anim);
    fmt::print(stderr, "{}", app.help());
    return Exit::bad_input;
}

}  // namespace hangtime::cli
