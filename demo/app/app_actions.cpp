// The part of `App` that does what keys, buttons and action scripts ask.
#include <cstdio>

#include <fmt/format.h>

#include <hangtime/config/file.hpp>
#include <hangtime/io/replay_file.hpp>

#include "app/app.hpp"
#include "platform/folders.hpp"

namespace demo {
namespace {

void flip(bool& setting) {
    setting = !setting;
}

/// These mean nothing while a lesson hides the game.
bool needs_game_in_view(Verb verb) {
    return (verb >= Verb::pause && verb <= Verb::resume) ||
           (verb >= Verb::save_recording && verb <= Verb::watch);
}

}  // namespace

using hangtime::Result;

void App::act(const Action& action) {
    report(try_act(action));
    // The next action may come in the same frame, and must find this one done.
    apply_edits();
    follow_timeline();
}

Result<> App::try_act(const Action& action) {
    using Edit = hangtime::TuningSession::Edit;
    hangtime::Timeline& timeline = history_.timeline();
    if (lesson_ && needs_game_in_view(action.verb)) return {};
    if (lesson_ && action.verb == Verb::restart) {
        script_ = {};
        enter_lesson(lesson_index_);
        return {};
    }
    switch (action.verb) {
        case Verb::restart:
            notice_ = {};
            game_.restart();
            begin_run();
            break;
        case Verb::next_room: enter((settings_.place + 1) % content_.places.size()); break;
        case Verb::next_level: pick_next_level(1); break;
        case Verb::previous_level: pick_next_level(-1); break;

        case Verb::pause: return pause();
        case Verb::retry: return history_.retry();
        case Verb::step: return step(action.ticks);
        case Verb::seek: return timeline.seek(action.ticks);
        case Verb::loop: return timeline.loop();
        case Verb::resume:
            timeline.resume();
            clock_.set_paused(false);
            break;
        case Verb::menu:
        case Verb::key:
        case Verb::pad: return act_on_menus(action);
        case Verb::save_recording: return save_new_recording();
        case Verb::save_tuning: return content_.session.save();
        case Verb::forget_best: return best_runs_.forget();
        case Verb::watch: route_wanted_ = true; break;
        case Verb::take_over: take_over(); break;

        case Verb::set: return content_.session.set(action.key, action.value);
        case Verb::drag: return content_.session.set(action.key, action.value, Edit::drag);
        case Verb::release: content_.session.end_drag(); break;

        case Verb::prop:
        case Verb::prop_set:
        case Verb::mouse_down:
        case Verb::mouse_move:
        case Verb::mouse_up: return act_on_prop(action);

        case Verb::effects: flip(settings_.switches.master); break;
        case Verb::arc: flip(settings_.view.show_arc); break;
        case Verb::reach: flip(settings_.view.show_reach); break;
        case Verb::ghost: flip(settings_.view.show_ghost); break;
        case Verb::pixel_art: flip(settings_.view.pixel_art); break;
        case Verb::collision: flip(settings_.view.show_collision); break;
        case Verb::timeline: flip(settings_.show_timeline); break;
        case Verb::panels: flip(settings_.show_column); break;
        case Verb::next_tab: column_.next_tab(); break;
        case Verb::costs: fmt::print("costs {} {}\n", frames_, costs_so_far()); break;
        case Verb::quit: column_.tuning_panel().request_quit(); break;
    }
    return {};
}

Result<> App::pause() {
    hangtime::Timeline& timeline = history_.timeline();
    if (timeline.mode() == hangtime::Timeline::Mode::paused) return timeline.loop();
    if (!timeline.live()) return timeline.seek(timeline.playhead());
    clock_.set_paused(!clock_.paused());
    return {};
}

Result<> App::step(hangtime::Ticks ticks) {
    hangtime::Timeline& timeline = history_.timeline();
    if (ticks <= 0 || !timeline.live()) return timeline.seek(timeline.playhead() + ticks);
    clock_.step_once();
    return {};
}

Result<> App::save_recording(const hangtime::Recording& run,
                             const std::filesystem::path& file) const {
    const Result<std::string> bytes = encode_replay(run);
    if (!bytes) return hangtime::Problem{bytes.error().message, file.string()};
    return content_.outputs.write(file, hangtime::OutputKind::replay, *bytes);
}

Result<std::filesystem::path> App::save_numbered(const hangtime::Recording& run,
                                                 const std::filesystem::path& stem) const {
    auto file = unused_path(stem, ".replay");
    Result<> saved = save_recording(run, file);
    // An installed demo may well be started in a folder that the user cannot write in.
    if (!saved && !best_runs_.folder().empty()) {
        std::error_code ignored;
        create_directories(best_runs_.folder(), ignored);
        file = unused_path(best_runs_.folder() / stem.filename(), ".replay");
        saved = save_recording(run, file);
    }
    if (!saved) return saved.error();
    fmt::print(stderr, "hangtime-demo: wrote {}\n", file.string());
    return file;
}

Result<> App::save_new_recording() {
    const Result<hangtime::Recording> run = history_.recording();
    if (!run) return run.error();
    std::error_code ignored;
    const auto file = save_numbered(*run, std::filesystem::current_path(ignored) / "run");
    if (!file) return file.error();
    notice_ = Notice::passing("Saved this run as " + file->string());
    return {};
}

std::filesystem::path App::earlier_run_stem() const {
    std::filesystem::path stem = hangtime::is_stream(record_) ? "run" : record_;
    return stem.replace_extension(".attempt");
}

void App::save_earlier_run(const Result<hangtime::Recording>& run) {
    const auto file = run ? save_numbered(*run, earlier_run_stem()) : run.error();
    if (file) return;
    // A room that cannot be recorded is only mentioned, as passing through it is no failure.
    lost_a_run_ = lost_a_run_ || run.ok();
    report(file.error());
}

Result<> App::save_last_run() const {
    const Result<hangtime::Recording> run = history_.recording();
    if (!run) return run.error();
    Result<> saved = save_recording(*run, record_);
    if (!saved) static_cast<void>(save_numbered(*run, earlier_run_stem()));
    return saved;
}

void App::report(const Result<>& outcome) {
    if (outcome) return;
    const std::string text = to_string(outcome.error());
    // A key that is held repeats its refusal.
    if (text != notice_.text || notice_.seconds_left <= 0)
        fmt::print(stderr, "hangtime-demo: {}\n", text);
    notice_ = Notice::passing(text);
}

}  // namespace demo
