#pragma once

#include <optional>

#include <hangtime/sdl/input_mapper.hpp>

#include "app/best_runs.hpp"
#include "app/content.hpp"
#include "app/event_log.hpp"
#include "app/reach.hpp"
#include "app/stand_in.hpp"
#include "lessons/lesson.hpp"
#include "menus/curtain.hpp"
#include "menus/menu_view.hpp"
#include "panels/column.hpp"
#include "panels/hud.hpp"
#include "platform/window.hpp"
#include "sim/history.hpp"
#include "sound/speaker.hpp"
#include "view/scene.hpp"

namespace demo {

/// Ties input, simulation, presentation and panels together, a frame at a time.
class App {
public:
    App(Window& window, Content& content, const Options& options);

    /// Runs in real time until the player quits.
    void play();
    /// Runs frames of 1/60 s as fast as it can, unless `in_real_time`: that many, or else until the
    /// scripts end.
    void run_off_screen(std::optional<int> frames, bool in_real_time);

    /// True if the system ended the run, which left no chance to ask about unsaved edits.
    bool interrupted() const { return interrupted_; }
    /// Writes the present run for `--record`. If that file is refused, it is kept under another
    /// name.
    hangtime::Result<> save_last_run() const;
    /// True if `--record` could not save a run before the last.
    bool lost_a_run() const { return lost_a_run_; }

private:
    // app.cpp: the frame.
    void frame(double seconds);
    void take_events();
    /// Returns the part of the window that is left for the game.
    Box draw_panels();
    void apply_edits();
    void follow_timeline();
    void tick();
    /// The game, or what stands in its place or over it.
    void draw(const Box& screen, double seconds);
    void draw_game(const Box& screen);
    bool running();
    bool script_running() const;
    std::string banner() const;

    // app_actions.cpp: what keys, buttons and action scripts ask for.
    void act(const Action& action);
    hangtime::Result<> try_act(const Action& action);
    hangtime::Result<> pause();
    hangtime::Result<> step(hangtime::Ticks ticks);
    hangtime::Result<> save_recording(const hangtime::Recording& run,
                                      const std::filesystem::path& file) const;
    /// As `STEM-1.replay`, or the next free number.
    hangtime::Result<std::filesystem::path> save_numbered(const hangtime::Recording& run,
                                                          const std::filesystem::path& stem) const;
    hangtime::Result<> save_new_recording();
    void save_earlier_run(const hangtime::Result<hangtime::Recording>& run);
    std::filesystem::path earlier_run_stem() const;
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

    // app_menus.cpp: the menus, and the player's preferences.
    void load_preferences();
    void follow_preferences();
    void open_menu(Screen screen);
    /// Returns true if the game should not see the event.
    bool offer_to_menus(const SDL_Event& event);
    void follow_menus(double seconds);
    hangtime::Result<> act_on_menus(const Action& action);
    /// Whether play stands still.
    bool held_by_menus() const;

    // app_lessons.cpp: a lesson, in place of the game.
    void enter_lesson(std::size_t index);
    void leave_lesson();
    void run_lesson(double seconds);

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
    std::filesystem::path record_;             ///< Of `--record`.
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
    hangtime::imgui::TimelinePanel timeline_panel_{history_.timeline()};
    Column column_;
    std::optional<EventLog> log_;
    Notice notice_;
    Preferences preferences_;
    PreferenceFile preference_file_;
    Preferences applied_;  ///< As the input and the view last had them.
    Menus menus_{preferences_};
    MenuView menu_view_;
    Curtain curtain_;
    std::optional<double> results_in_;  ///< Seconds until the card that follows a goal.
    Speaker speaker_;
    StandIn stand_in_;
    std::unique_ptr<Lesson> lesson_;  ///< Null while the game is in view.
    std::size_t lesson_index_ = 0;
    hangtime::FixedStep lesson_clock_{Lesson::tick_rate};
    std::uint64_t applied_revision_;
    bool was_live_ = true;
    bool was_playing_ = true;
    bool pointing_ = false;  ///< The mouse button went down over the game, and is still down.
    bool interrupted_ = false;
    bool lost_a_run_ = false;
};

}  // namespace demo
