#include "app/options.hpp"

#include <algorithm>
#include <limits>

#include <CLI/CLI.hpp>

#include <hangtime/config/paths.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/time/ticks.hpp>

#include "lessons/lesson.hpp"
#include "platform/window.hpp"
#include "rooms/level_files.hpp"

namespace demo {

std::variant<Options, int> parse_options(int count, const char* const* arguments) {
    Options options;
    CLI::App app{"Run, jump, hit things, and drag sliders that change the feel.", "hangtime-demo"};
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "hangtime-demo " HANGTIME_VERSION);
    const auto add_path = [&](const char* name, std::filesystem::path& path, const char* help) {
        return app
            .add_option_function<std::string>(
                name, [&path](const std::string& text) { path = hangtime::to_path(text); }, help)
            ->type_name("FILE");
    };
    CLI::Option* level = add_path("LEVEL", options.level,
                                  "A Tiled, LDtk or text level to play and watch; a replay; a "
                                  "playtest; a link; or a folder of runs");
    app.add_option_function<std::vector<std::string>>(
           "RUN",
           [&](const std::vector<std::string>& files) {
               for (const std::string& file : files)
                   options.more_runs.push_back(hangtime::to_path(file));
           },
           "More replays, playtests or folders, to see together")
        ->type_name("FILE");
    app.add_option("--level", options.level_name, "Which level of an LDtk project")
        ->type_name("NAME")
        ->needs(level);
    add_path("--mapping", options.mapping, "What the level's layers and names mean")->needs(level);
    std::vector<std::string> room_names;
    for (const Room& room : rooms()) room_names.emplace_back(room.name);
    for (const auto& file : campaign_files()) room_names.push_back(file.stem().string());
    room_names.emplace_back(game_world_name);
    app.add_option("--room", options.room, "Start in one of the demo's own rooms or levels")
        ->type_name("NAME")
        ->check(CLI::IsMember(room_names))
        ->excludes(level);
    std::vector<std::string> lesson_names(lesson_infos.size());
    std::transform(lesson_infos.begin(), lesson_infos.end(), lesson_names.begin(),
                   [](const LessonInfo& lesson) { return lesson.name; });
    app.add_option("--lesson", options.lesson, "Start on one of the lessons")
        ->type_name("NAME")
        ->check(CLI::IsMember(lesson_names))
        ->excludes(level);
    app.add_option("--preset", options.tuning.preset, "Start from a preset")->type_name("NAME");
    add_path("--tuning", options.tuning.file,
             "The tuning to load, watch and save; assets/tuning.toml unless there is a preset");
    app.add_option("--set", options.tuning.assignments, "Set a value for this run; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    app.add_option("--rate", options.tick_rate, "Ticks a second, 10 to 1000; by default 60")
        ->type_name("HZ")
        ->check(CLI::Range(hangtime::min_tick_rate, hangtime::max_tick_rate).description(""));
    add_path("--input", options.script, "An input script to play first");
    int players = 1;
    CLI::Option* two = app.add_option("--players", players, "How many play on this machine, 1 or 2")
                           ->type_name("N")
                           ->check(CLI::Range(1, 2).description(""))
                           ->excludes("--lesson");
    add_path("--second-input", options.second_script, "An input script for the second of those")
        ->needs(two);
    CLI::Option* code = app.add_option("--code", options.meeting.code,
                                       "What a joiner must know; by default a host's is random")
                            ->type_name("WORD");
    CLI::Option* host = app.add_option("--host", options.meeting.host_at,
                                       "Wait on this UDP port for a player on another machine")
                            ->type_name("[ADDRESS:]PORT")
                            ->excludes(two, "--lesson");
    CLI::Option* join = app.add_option("--join", options.meeting.join_at,
                                       "Play with the host there, in the same level and tuning")
                            ->type_name("ADDRESS:PORT")
                            ->excludes(two, host, "--lesson")
                            ->needs(code);
    add_path("--actions", options.actions, "A script of the demo's own actions, such as rewinds");
    add_path("--record", options.record,
             "Record the last run there, and each earlier one beside it");
    add_path("--user-folder", options.user_folder,
             "Where settings and best runs are kept; by default your own, or nowhere if off screen")
        ->type_name("FOLDER");
    app.add_option("--site", options.site, "The page that your links open; by default none")
        ->type_name("URL")
        ->envname("HANGTIME_SITE");
    app.add_option("--frames", options.frames,
                   "Run this many frames of 1/60 s off screen, and exit")
        ->type_name("N")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
    add_path("--screenshot", options.screenshot, "Write the last frame as a PNG");
    add_path("--hero", options.hero, "A DragonBones file to use instead of assets/art/hero.json");
    CLI::Option* filmstrip = add_path("--filmstrip", options.filmstrip,
                                      "Write frames of the hero's clips as a PNG, and exit");
    filmstrip->excludes(host, join);
    app.add_option("--clip", options.clip, "The one clip that the filmstrip shows")
        ->type_name("NAME")
        ->needs(filmstrip);
    app.add_option("--size", options.size, "The window's size; by default 1280x720")
        ->type_name("WxH")
        ->delimiter('x')
        ->check(CLI::Range(Window::min_width, 4096).description("").application_index(0))
        ->check(CLI::Range(Window::min_height, 4096).description("").application_index(1));
    app.add_flag("--time-frames", options.time_frames,
                 "Draw every frame in full, and print what they cost");
    app.add_flag("--no-effects", options.no_effects, "Start with all effects switched off");
    app.add_flag("--pixel-art", options.pixel_art, "Start with the pixel-art camera");
    app.add_flag("--collision", options.collision, "Start with collision shown over a level's art");
    app.add_flag("--sound", options.sound, "Play sounds off screen too, in real time");
    app.add_flag("--log", options.log, "Print events as they happen");
    try {
        app.parse(count, arguments);
        if (*code && !*host && !*join) throw CLI::RequiresError{"--code", "--host or --join"};
        if (*code && options.meeting.code.empty())
            throw CLI::ValidationError{"--code", "it is empty"};
        if (players < 2 && !options.second_script.empty())
            throw CLI::RequiresError{"--second-input", "--players 2"};
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }
    if (players > 1) options.company = Company::pair;
    if (*host) options.company = Company::host;
    if (*join) options.company = Company::join;
    std::error_code ignored;
    if (std::string text = hangtime::to_utf8(options.level);
        hangtime::is_link(text) && !exists(options.level, ignored)) {
        options.link = std::move(text);
    } else {
        options.link = link_saved_in(options.level).value_or("");
    }
    if (!options.link.empty()) options.level.clear();
    return options;
}

}  // namespace demo
