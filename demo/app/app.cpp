#include "app/app.hpp"

#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "panels/theme.hpp"

namespace demo {

App::App(Window& window, Content& content, const Options& options)
    : window_{window},
      content_{content},
      script_{content.script},
      settings_{.switches = {.master = !options.no_effects},
                .place = content.first_place,
                .view = {.pixel_art = options.pixel_art, .show_collision = options.collision}},
      clock_{options.tick_rate},
      game_{content.places[content.first_place], content.tuning, settings_.switches,
            options.tick_rate},
      column_{content.session, content.places, content.user_level, options.tick_rate},
      applied_revision_{content.session.revision()} {
    apply_theme();
    column_.record(game_);
    if (options.log) log_.emplace();
    if (content.user_level) notice_ = Notice::opened(*content.user_level);
}

void App::play() {
    FrameLimiter limiter;
    while (!interrupted_ && !column_.tuning_panel().should_quit()) {
        const bool vsync = settings_.frame_rate == FrameRate::vsync;
        window_.set_vsync(vsync);
        window_.set_title(content_.session.unsaved() ? "Hangtime *" : "Hangtime");
        clock_.snap_to_display(vsync ? window_.refresh_rate() : 0);
        frame(limiter.wait(settings_.frame_rate, window_.refresh_rate(), window_.in_background()));
    }
}

void App::run_off_screen(std::optional<int> frames) {
    for (int done = 0; !interrupted_; ++done) {
        if (frames ? done == *frames : done > 0 && !script_running()) return;
        frame(1.0 / 60);
    }
}

void App::frame(double seconds) {
    take_events();
    if (content_.watched.poll(seconds)) open(content_.user_level->request, Opening::reload);
    notice_.seconds_left -= seconds;
    Window::begin_frame(seconds);
    const std::size_t place = settings_.place;
    const Box screen = column_.draw(settings_, clock_);
    if (settings_.place != place) enter(std::exchange(settings_.place, place));
    if (const auto name = std::exchange(settings_.picked_level, {})) pick_level(*name);
    apply_edits();

    clock_.add(seconds);
    while (clock_.next_tick()) tick();

    const Box view = draw_key_help(screen, game_.tuning());
    scene_.draw(game_, clock_, view, settings_.view);
    draw_notice(view, notice_);
    draw_banner(screen, banner());
    window_.end_frame();
    if (log_) log_->frame(column_.tuning_panel(), content_.session);
}

void App::take_events() {
    const bool typing = ImGui::GetIO().WantTextInput || column_.tuning_panel().asking_to_quit();
    input_.set_keyboard_captured(typing);
    for (SDL_Event event; Window::poll(event);) {
        if (event.type == SDL_KEYDOWN) {
            // Ctrl+Z is the panel's undo, and must not jump as well.
            if (typing || (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI))) continue;
            const SDL_Keycode key = event.key.keysym.sym;
            if (!event.key.repeat || key == SDLK_n) take_shortcut(key);
        } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
            if (event.cbutton.button == SDL_CONTROLLER_BUTTON_START) take_shortcut(SDLK_p);
            if (event.cbutton.button == SDL_CONTROLLER_BUTTON_BACK) take_shortcut(SDLK_r);
            if (event.cbutton.button == SDL_CONTROLLER_BUTTON_Y) take_shortcut(SDLK_e);
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
            take_shortcut(SDLK_ESCAPE);
        } else if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> path{event.drop.file, SDL_free};
            open({reinterpret_cast<const char8_t*>(path.get())}, Opening::fresh);
        } else if (event.type == SDL_QUIT) {
            interrupted_ = true;
        }
        input_.handle(event);
    }
}

void App::take_shortcut(SDL_Keycode key) {
    switch (key) {
        case SDLK_e: settings_.switches.master = !settings_.switches.master; break;
        case SDLK_r: restart(); break;
        case SDLK_m: enter((settings_.place + 1) % content_.places.size()); break;
        case SDLK_p: clock_.set_paused(!clock_.paused()); break;
        case SDLK_n: clock_.step_once(); break;
        case SDLK_t: settings_.view.show_arc = !settings_.view.show_arc; break;
        case SDLK_g: settings_.view.pixel_art = !settings_.view.pixel_art; break;
        case SDLK_o: settings_.view.show_collision = !settings_.view.show_collision; break;
        case SDLK_PAGEDOWN: pick_next_level(1); break;
        case SDLK_PAGEUP: pick_next_level(-1); break;
        case SDLK_F1: settings_.show_column = !settings_.show_column; break;
        case SDLK_ESCAPE: column_.tuning_panel().request_quit(); break;
        default: break;
    }
}

void App::apply_edits() {
    if (was_paused_ && !clock_.paused()) input_.latch().drop_taps();
    was_paused_ = clock_.paused();

    const std::uint64_t revision = content_.session.revision();
    if (revision == applied_revision_ && settings_.switches == game_.switches()) return;
    applied_revision_ = revision;
    if (const auto retuned = game_.retune(content_.tuning, settings_.switches); !retuned) {
        fmt::print(stderr, "hangtime-demo: {}\n", to_string(retuned.error()));
        settings_.switches = game_.switches();
    }
}

void App::tick() {
    hangtime::Input input = input_.take();
    if (script_running()) {
        input = script_.front();
        script_ = script_.subspan(1);
    }
    const TickReport report = game_.step(input);

    const hangtime::Rumble rumble = scene_.react(report, game_, clock_, settings_.view);
    if (rumble.seconds > 0 && game_.switches().on(Effect::rumble)) {
        input_.rumble(rumble);
    }
    column_.record(game_);
    if (log_) log_->tick(report, game_);
}

void App::restart() {
    script_ = {};
    notice_ = {};
    game_.restart();
    scene_ = {};
}

void App::enter(std::size_t place) {
    if (const auto entered = game_.enter(content_.places[place], content_.tuning); !entered) {
        fmt::print(stderr, "hangtime-demo: {}\n", to_string(entered.error()));
        return;
    }
    if (const auto pinned = content_.turn_on_moves(game_.course()); !pinned)
        fmt::print(stderr, "hangtime-demo: {}\n", to_string(pinned.error()));
    settings_.place = place;
    notice_ = {};
    script_ = {};
    scene_ = {};
}

std::string App::banner() const {
    if (clock_.paused()) return fmt::format("Paused on tick {}", game_.state().stage.tick);
    if (const hangtime::Ticks ticks = game_.state().goal_tick; ticks > 0) {
        return fmt::format("Goal in {:.2f} s. R to go again", ticks * clock_.tick_seconds());
    }
    return settings_.switches.master ? "" : "Effects off";
}

}  // namespace demo
