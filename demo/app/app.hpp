#pragma once

#include <optional>

#include <hangtime/sdl/input_mapper.hpp>

#include "app/best_runs.hpp"
#include "app/content.hpp"
#include "app/event_log.hpp"
#include "app/reach.hpp"
#include "panels/column.hpp"
#include "panels/hud.hpp"
#include "platform/window.hpp"
#include "sim/history.hpp"
#include "view/scene.hpp"

namespace demo {

/// Ties input, simulation, presentation and panels together, a frame at a time.
class App {
public:
    App(Window& window, Content& content, const Options& options);

    /// Runs in real time until the player quits.
    void play();
    /// Runs frames of 1/60 s as fast as it can: that many, or else until the scripts end.
    void run_off_screen(std::optional<int> frames);

    /// True if the system ended the run, which left no chance to ask about unsaved edits.
    bool interrupted() const { return interrupted_; }
    /// Writes the present run.
    hangtime::Result<> save_recording(const std::filesystem::path& file) const;

private:
    // app.cpp: the frame.
    void frame(double seconds);
    void take_events();
    /// Returns the part of the window that is left for the game.
    Box draw_panels();
    void apply_edits();
    void follow_timeline();
    void tick();
    void draw_game(const Box& screen);
    bool running();
    bool script_running() const;
    std::string banner() const;

    // app_actions.cpp: what keys, buttons and action scripts ask for.
    void act(const Action& action);
    hangtime::Result<> try_act(const Action& action);
    hangtime::Result<> pause();
    hangtime::Result<> step(hangtime::Ticks ticks);
    hangtime::Result<> save_new_recording();
    /// Shows the problem, if there is one, and prints it.
    void report(const hangtime::Result<>& outcome);

    // app_levels.cpp: starting runs, and opening the user's levels.
    void begin_run();
    void open_best_run();
    void enter(std::size_t place);
    /// A reload leaves the hero where it is. If the file is refused, nothing changes but the
    /// notice.
    enum class Opening { fresh, reload };
    void open(const LevelRequest& request, Opening opening);
    hangtime::Result<> try_open(const LevelRequest& request, Opening opening);
    void watch_campaign(double seconds);
    hangtime::Result<> reload_campaign_level(std::size_t place);
    void pick_level(const std::string& name);
    void pick_next_level(int direction);
    bool in_user_level() const;

    // app_prop.cpp: what goes to a room's prop.
    void take_mouse(const SDL_Event& event);
    hangtime::Result<> act_on_prop(const Action& action);

    // app_route.cpp: the reach overlay, and watching the route.
    void follow_reach();
    hangtime::Result<> play_route();
    /// Stops playing the route, or waiting for it.
    void take_over();
    bool watching() const;

    Window& window_;
    Content& content_;
    std::span<const hangtime::Input> script_;  ///< By tick, so that it goes on after a rewind.
    std::span<const Cue> cues_;                ///< Those still to come.
    std::int64_t frames_ = 0;
    Settings settings_;
    hangtime::sdl::InputMapper input_;
    hangtime::FixedStep clock_;
    Game game_;
    History history_{game_};
    BestRuns best_runs_;
    Reach reach_;
    std::vector<hangtime::Input> route_;  ///< What `script_` views, while that is the route.
    bool route_wanted_ = false;           ///< It plays as soon as it is found.
    Scene scene_;
    hangtime::TimelinePanel timeline_panel_{history_.timeline()};
    Column column_;
    std::optional<EventLog> log_;
    Notice notice_;
    std::uint64_t applied_revision_;
    bool was_live_ = true;
    bool was_playing_ = true;
    bool pointing_ = false;  ///< The mouse button went down over the game, and is still down.
    bool interrupted_ = false;
};

}  // namespace demo
