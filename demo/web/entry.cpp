// What the page calls, in place of `main`. page/program.js is the other side.
#include <cstdlib>
#include <memory>
#include <string>

#include <emscripten.h>

#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "app/app.hpp"
#include "platform/files.hpp"
#include "platform/screen.hpp"

namespace demo {
namespace {

using hangtime::Result;

/// The demo, from the page's start to its end.
struct Visit {
    Options options;
    Content content;
    std::unique_ptr<Window> window;
    std::optional<App> app;
    FrameLimiter limiter;

    Result<> start() {
        const auto warnings = content.load(options);
        if (!warnings) return warnings.error();
        for (const hangtime::Problem& warning : *warnings)
            print_message("warning: " + to_string(warning));
        // Other keys are the page's, as in its text fields.
        SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
        auto opened = Window::open(Window::Mode::on_screen, 1, 1);
        if (!opened) return opened.error();
        window = std::move(*opened);
        set_by_touch(EM_ASM_INT(return matchMedia("(pointer: coarse)").matches) != 0);
        app.emplace(*window, content, options);
        return {};
    }

    Result<> restore_edits(const std::filesystem::path& draft) {
        hangtime::Tuning tuning = content.tuning;
        hangtime::TuningSession kept{params_of(tuning)};
        if (const auto opened = kept.open(draft, hangtime::TuningSession::IfMissing::fail); !opened)
            return opened.error();
        if (Result<> set = content.session.set_all(kept.table().values()); !set) return set;
        return content.session.set_requirements(kept.requirements());
    }
};

Visit& visit() {
    static Visit only;
    return only;
}

/// It lasts until the next call.
const char* lend(std::string text) {
    static std::string lent;
    lent = std::move(text);
    return lent.c_str();
}

/// Empty if there was no problem.
const char* problem_text(const Result<>& outcome) {
    return lend(outcome ? "" : to_string(outcome.error()));
}

}  // namespace

extern "C" {

/// These are the command line's options of those names, and are empty or 0 if not given. With
/// `route`, the room's own route is played. Returns the problem.
EMSCRIPTEN_KEEPALIVE const char* demo_start(const char* room, const char* lesson,
                                            const char* preset, int rate, bool route, bool log) {
    Options& options = visit().options;
    options.user_folder = std::filesystem::current_path();
    options.room = room;
    options.lesson = lesson;
    options.tuning.preset = preset;
    if (rate != 0) options.tick_rate = rate;
    if (route) options.script = asset("routes") / (options.room + ".input");
    options.log = log;
    options.size = {EM_ASM_INT(return innerWidth), EM_ASM_INT(return innerHeight)};
    return problem_text(visit().start());
}

/// False once the player has quit.
EMSCRIPTEN_KEEPALIVE bool demo_frame(double seconds) {
    const std::optional<double> due = visit().limiter.offer(visit().app->frame_rate(), seconds);
    return !due || visit().app->run_frame(*due);
}

EMSCRIPTEN_KEEPALIVE void demo_set_audible(bool audible) {
    visit().app->mixer().set_audible(audible);
}

EMSCRIPTEN_KEEPALIVE void demo_open(const char* file) {
    visit().app->perform({.verb = Verb::open, .key = file});
}

/// Takes a line of an action script, without its frame. Returns the problem.
EMSCRIPTEN_KEEPALIVE const char* demo_act(const char* line) {
    const Result<Action> action = read_action(line, visit().content.session.table());
    if (!action) return problem_text(action.error());
    visit().app->perform(*action);
    return "";
}

/// Copies all unsaved work to new files, and returns their paths, a line each.
EMSCRIPTEN_KEEPALIVE const char* demo_write_drafts() {
    std::string lines;
    for (const auto& files :
         {visit().content.session.write_recovery(), visit().app->write_drafts()}) {
        if (!files) {
            print_message(to_string(files.error()));
            continue;
        }
        for (const auto& file : *files) lines += hangtime::to_utf8(absolute(file)) + '\n';
    }
    return lend(std::move(lines));
}

/// Takes up a tuning's draft as unsaved edits. Returns the problem.
EMSCRIPTEN_KEEPALIVE const char* demo_restore_edits(const char* draft) {
    return problem_text(visit().restore_edits(draft));
}
}

}  // namespace demo
