#include "app/app.hpp"

#include <utility>

#include <fmt/format.h>

#include "app/shortcuts.hpp"
#include "panels/scoreboard.hpp"
#include "panels/theme.hpp"
#include "panels/timeline_strip.hpp"
#include "platform/frame_cost.hpp"
#include "sound/cues.hpp"

namespace demo {

App::App(Window& window, Content& content, const Options& options)
    : window_{window},
      content_{content},
      record_{options.record},
      script_{content.script},
      cues_{content.cues},
      settings_{.switches = {.master = !options.no_effects},
                .place = content.first_place,
                .view = {.pixel_art = options.pixel_art, .show_collision = options.collision},
                .show_timeline = options.size.second >= 600},
      clock_{options.tick_rate},
      game_{content.hero.value(), content.places[content.first_place], content.tuning,
            settings_.switches, options.tick_rate},
      best_runs_{options.user_folder},
      reach_{!window.on_screen()},
      scene_{content.hero.value(), content.gem.value()},
      column_{content.session, timeline_panel_, content.places, content.user_level,
              options.tick_rate},
      preference_file_{options.user_folder},
      menu_view_{content.hero.value()},
      speaker_{window.on_screen() || options.sound},
      applied_revision_{content.session.revision()} {
    apply_theme();
    if (!record_.empty()) history_.on_run_end([this](const auto& run) { save_earlier_run(run); });
    column_.record(game_);
    if (options.log) log_.emplace();
    if (content.user_level) notice_ = Notice::opened(*content.user_level);
    open_best_run();
    load_preferences();
    for (std::size_t index = 0; index < lesson_infos.size(); ++index) {
        if (options.lesson == lesson_infos[index].name) enter_lesson(index);
    }
    if (!lesson_ && options.level.empty() && options.room.empty() && options.script.empty())
        open_menu(Screen::title);
}

void App::play() {
    FrameLimiter limiter;
    while (running()) {
        const bool vsync = settings_.frame_rate == FrameRate::vsync;
        window_.set_vsync(vsync);
        window_.set_title(content_.session.unsaved() ? "Hangtime *" : "Hangtime");
        clock_.snap_to_display(vsync ? window_.refresh_rate() : 0);
        frame(limiter.wait(settings_.frame_rate, window_.refresh_rate(), window_.in_background()));
    }
    leave_lesson();
}

void App::run_off_screen(std::optional<int> frames, bool in_real_time) {
    const auto scripted = [&] {
        return !cues_.empty() ||
               (was_playing_ && !lesson_ && !menus_.is_open() && script_running());
    };
    do {
        frame(1.0 / 60);
        if (in_real_time) SDL_Delay(1000 / 60);
    } while (running() && (frames ? frames_ < *frames : scripted()));
    leave_lesson();
}

void App::frame(double seconds) {
    ++frames_;
    notice_.seconds_left -= seconds;
    take_events();
    for (; !cues_.empty() && cues_.front().frame <= frames_; cues_ = cues_.subspan(1)) {
        act(cues_.front().action);
        take_events();  // it may have pressed a key
    }
    follow_menus(seconds);
    if (content_.watched.poll(seconds)) open(content_.user_level->request, Opening::reload);
    watch_campaign(seconds);

    Window::begin_frame(seconds);
    const Box screen = draw_panels();
    apply_edits();
    follow_timeline();
    follow_reach();

    const double played = held_by_menus() ? 0 : seconds;
    if (lesson_) {
        run_lesson(played);
    } else {
        clock_.add(played);
        while (clock_.next_tick()) tick();
    }

    draw(screen, seconds);
    window_.end_frame();
    if (log_) log_->frame(column_.tuning_panel(), content_.session, history_.timeline());
}

void App::take_events() {
    const bool typing = ImGui::GetIO().WantTextInput || column_.tuning_panel().asking_to_quit();
    input_.set_keyboard_captured(typing);
    for (SDL_Event event; Window::poll(event);) {
        // Ctrl+Z is the panel's undo, and must not jump as well.
        if (event.type == SDL_KEYDOWN &&
            (typing || (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI))))
            continue;
        if (offer_to_menus(event)) {
            // The hero must still hear of a stick that has moved.
            if (event.type == SDL_CONTROLLERAXISMOTION) input_.handle(event);
            continue;
        }
        if (is_any_key(event)) take_over();
        // What the player has bound is the hero's, and no longer a shortcut.
        if (const auto action = shortcut_for(event); action && !applied_.controls.uses(event)) {
            act(*action);
        } else if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> path{event.drop.file, SDL_free};
            open({reinterpret_cast<const char8_t*>(path.get())}, Opening::fresh);
        } else if (event.type == SDL_QUIT) {
            interrupted_ = true;
        }
        take_mouse(event);
        input_.handle(event);
    }
}

Box App::draw_panels() {
    const std::size_t place = settings_.place;
    if (menus_.fills_window()) {
        column_.tuning_panel().draw_hidden();
        return {{}, hangtime::to_vec2(ImGui::GetIO().DisplaySize)};
    }
    const Box screen = column_.draw(settings_, clock_, game_);
    if (settings_.place != place) enter(std::exchange(settings_.place, place));
    if (const auto name = std::exchange(settings_.picked_level, {})) pick_level(*name);
    for (const Action& action : std::exchange(settings_.actions, {})) act(action);

    const bool strip_wanted = !lesson_ && (settings_.show_timeline || !history_.timeline().live());
    return settings_.show_column && strip_wanted ? draw_timeline_strip(timeline_panel_, screen)
                                                 : screen;
}

void App::apply_edits() {
    const Timed timed{Work::simulation};
    const std::uint64_t revision = content_.session.revision();
    if (revision == applied_revision_ && settings_.switches == game_.switches()) return;
    applied_revision_ = revision;
    const hangtime::Result<> retuned = game_.retune(content_.tuning, settings_.switches);
    if (retuned) history_.timeline().retune();
    settings_.switches = game_.switches();
    report(retuned);
}

void App::follow_timeline() {
    const bool live = history_.timeline().live();
    // The timeline has a pause of its own, and the clock's would hold up its loop.
    if (std::exchange(was_live_, live) != live) clock_.set_paused(false);
    const bool playing = live && !clock_.paused() && !held_by_menus();
    if (!std::exchange(was_playing_, playing) && playing) input_.latch().drop_taps();
}

void App::tick() {
    const Timed timed{Work::simulation};
    hangtime::Input input = input_.take();
    if (menus_.is_open()) input = {};
    if (hangtime::Timeline& timeline = history_.timeline(); !timeline.live()) {
        timeline.advance();
        if (timeline.mode() == hangtime::Timeline::Mode::looping) column_.record(game_);
        return;
    }
    if (script_running()) input = script_[static_cast<std::size_t>(game_.state().stage.tick)];
    const TickReport outcome = history_.step(input);

    hangtime::Rumble rumble = scene_.react(outcome, game_, clock_, settings_.view);
    if (rumble.seconds <= 0) rumble = rumble_of(outcome.hero, preferences_.accessibility.rumble);
    if (rumble.seconds > 0 && game_.switches().on(Effect::rumble) && input_.pad_count() > 0) {
        input_.rumble(rumble);
        if (log_) EventLog::note("rumble", {rumble.low, rumble.high}, game_);
    }
    play_sounds(outcome, speaker_);
    column_.record(game_);
    if (log_) log_->tick(outcome, game_);
    if (!outcome.hero.has(hangtime::Event::goal)) return;
    if (history_.fair_track()) report(best_runs_.offer(*history_.fair_track()));
    if (game_.place().number > 0) results_in_ = 1;
}

void App::draw(const Box& screen, double seconds) {
    if (!menus_.fills_window()) {
        if (lesson_)
            lesson_->draw(screen, lesson_clock_.alpha());
        else
            draw_game(screen);
    }
    if (menus_.is_open()) menu_view_.draw(menus_, screen, seconds);
    if (menus_.is_open() || lesson_) draw_notice(screen, notice_);
    curtain_.draw({{}, hangtime::to_vec2(ImGui::GetIO().DisplaySize)});
}

void App::draw_game(const Box& screen) {
    const Timed timed{Work::drawing};
    const Box view =
        draw_key_help(screen, game_.rules().enabled() - game_.stage().locked_at_start(),
                      applied_.controls, history_.timeline().live());
    scene_.draw({game_, history_.timeline(), best_runs_.best(), reach_.survey(), !reach_.current()},
                clock_, view, settings_.view);
    draw_scoreboard(view, game_, best_runs_.best());
    if (menus_.is_open()) return;
    // A passing notice takes the place of the keys, and so hides less of the game.
    draw_notice(notice_.bad ? view : screen, notice_);
    const bool reach_shown = settings_.view.show_reach || route_wanted_;
    draw_banner(reach_shown ? draw_reach_status(screen, reach_.status()) : screen, banner());
}

bool App::running() {
    return !interrupted_ && !column_.tuning_panel().should_quit();
}

bool App::script_running() const {
    return game_.state().stage.tick < std::ssize(script_);
}

std::string App::banner() const {
    if (!history_.timeline().live()) return "";
    if (clock_.paused()) return fmt::format("Paused on tick {}", game_.state().stage.tick);
    if (watching()) return "The route. Any key takes over";
    if (game_.state().goal_tick == 0) return settings_.switches.master ? "" : "Effects off";

    const double seconds = 1.0 * game_.state().goal_tick / clock_.tick_rate();
    std::string standing = "a best";
    if (const hangtime::Ghost* best = best_runs_.best(); !best || !history_.fair_track())
        standing = "not counted";
    else if (best->seconds() < seconds)
        standing = fmt::format("best {:.2f}", best->seconds());
    return fmt::format("Goal in {:.2f} s ({}). {} to go again", seconds, standing,
                       key_label(SDL_SCANCODE_R));
}

}  // namespace demo
