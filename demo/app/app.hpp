#pragma once

#include <optional>

#include <hangtime/sdl/input_mapper.hpp>

#include "app/actions.hpp"
#include "app/content.hpp"
#include "app/event_log.hpp"
#include "app/front_end.hpp"
#include "app/level_session.hpp"
#include "app/reach.hpp"
#include "app/saved_runs.hpp"
#include "app/touch_screen.hpp"
#include "app/virtual_input.hpp"
#include "lessons/lesson.hpp"
#include "panels/column.hpp"
#include "panels/hud.hpp"
#include "panels/inspector.hpp"
#include "panels/match_panel.hpp"
#include "platform/window.hpp"
#include "sim/history.hpp"
#include "sound/sound.hpp"
#include "view/scene.hpp"
#include "workbench/navigator.hpp"
#include "workbench/workbench.hpp"

namespace demo {

/// Ties input, simulation, presentation and panels together, a frame at a time.
class App final : private Bench {
public:
    App(Window& window, Content& content, const Options& options);

    /// Hosts or joins, if the options say so. Call it before the first frame.
    hangtime::Result<> begin_match(const Options& options);
    /// Runs in real time until the player quits.
    void run_on_screen();
    /// One frame of that, for a host that has its own loop. False once the player has quit.
    bool run_frame(double seconds);
    FrameRate frame_rate() const { return settings_.frame_rate; }
    /// Runs frames of 1/60 s as fast as it can, unless `in_real_time` or in a match: that many, or
    /// else until the scripts end.
    void run_off_screen(std::optional<int> frames, bool in_real_time);

    /// True if the system ended the run, which left no chance to ask about unsaved edits.
    bool interrupted() const { return interrupted_; }
    /// For the process: not 0 if a match went wrong, which has then been printed.
    int exit_status() const;
    /// Writes the present run for `--record`.
    hangtime::Result<> save_last_run() const { return recordings_.save_last(recording()); }
    /// True if `--record` could not save a run before the last.
    bool lost_a_run() const { return recordings_.lost_a_run(); }
    /// For when there was no chance to ask. Returns the paths of the copies.
    hangtime::Result<std::vector<std::filesystem::path>> keep_unsaved_work() {
        return workbench_.keep_unsaved_work();
    }
    /// For a host that may end at any time. Saves the player's progress, and writes the tools'
    /// unsaved work to new files, which it returns. That work still counts as unsaved.
    hangtime::Result<std::vector<std::filesystem::path>> write_drafts() {
        levels_.save_progress();
        return workbench_.write_drafts();
    }
    /// Call it between frames.
    void perform(const Action& action) { act(action); }
    Mixer& mixer() { return mixer_; }

private:
    using Opening = LevelSession::Opening;

    // The bench.
    Game& game() override { return game_; }
    History& history() override { return history_; }
    hangtime::TuningSession& session() override { return content_.session; }
    hangtime::imgui::TuningPanel& tuning_panel() override { return column_.tuning_panel(); }
    const hangtime::Tuning& tuning() const override { return content_.tuning; }
    ViewSettings& view() override { return settings_.view; }
    const UserLevel* user_level() const override {
        return levels_.in_user_level() ? &*content_.user_level : nullptr;
    }
    Box screen() const override { return view_; }
    const std::filesystem::path& user_folder() const override {
        return levels_.best_runs().folder();
    }
    const hangtime::OutputFiles& outputs() const override { return content_.outputs; }
    bool real_time() const override { return window_.on_screen(); }
    hangtime::imgui::ControlRects& controls() override { return controls_; }
    void open(const std::filesystem::path& file) override;
    hangtime::Result<> play(UserLevel level) override {
        return levels_.take(std::move(level), Opening::fresh);
    }
    hangtime::Result<> replace(UserLevel level) override {
        return levels_.take(std::move(level), Opening::edit);
    }
    hangtime::Result<> visit(UserLevel level) override { return levels_.visit(std::move(level)); }
    void go_home() override { levels_.go_home(); }
    const Place* own_place(std::string_view name) const override {
        return content_.own_place(name);
    }
    void note_recent(const std::filesystem::path& file) override { workbench_.note_recent(file); }
    void enter(std::string_view place) override;
    void drop_hero(Vec2 feet) override;
    hangtime::Result<> begin_test(TestPlay test) override;
    void end_test() override;
    void choose_file(FileRequest request) override { workbench_.choose_file(std::move(request)); }
    void show(const Tool& tool) override { report(workbench_.show(tool.name())); }
    void say(std::string text) override { notice_ = Notice::passing(std::move(text)); }
    void report(const hangtime::Result<>& outcome) override;
    void log(std::string_view line) override;

    // A frame, in order.
    void frame(double seconds);
    void take_script();
    void take_events();
    /// Of an event that no menu has taken.
    void take_event(const SDL_Event& event);
    /// After any press: ends a route and the inspector's look; and if `for_hero`, a free view.
    void return_to_hero(bool for_hero);
    /// Returns the part of the window that is left for the game.
    Box draw_panels();
    void apply_edits();
    void follow_timeline();
    /// The game, or what stands in its place or over it.
    void draw(const Box& screen, double seconds);
    void draw_game(const Box& screen, double seconds);
    /// Whether a route search is wanted, for the reach overlay or for the jumps' colours.
    bool surveying() const;
    PlayMode play_mode() const;
    bool running();
    bool script_running() const;
    hangtime::Result<hangtime::Recording> recording() const {
        return remote_ ? remote_->recording() : history_.recording();
    }

    // A tick, in ticks.cpp.
    void tick();
    /// Empty at the end of the replay, where it pauses.
    std::optional<TickReport> step_replay();
    /// With effects, sounds and the log. A hit holds up that clock.
    void react(const TickReport& outcome, hangtime::FixedStep& clock);
    void rumble(const hangtime::Rumble& felt, std::size_t player);
    void announce_abilities(const hangtime::Events& events);
    /// Saves what was gained, and at the goal brings up its card.
    void follow_progress(const hangtime::Events& events);
    std::string banner() const;
    std::string goal_banner() const;

    // A second player, in company.cpp.
    void go(const Destination& next);
    Company company() const;
    /// The one whom this machine's controls drive, or the first of two.
    std::size_t own_player() const { return company() == Company::join ? 1 : 0; }
    void follow_seats();
    /// What a player has bound is the hero's, and no longer a shortcut.
    bool is_for_hero(const SDL_Event& event) const;
    hangtime::Result<> begin_match(RemoteOptions options);
    /// A place must be entered next.
    void end_match();
    void leave_match();
    hangtime::Result<> check_allowed_in_match(Verb verb) const;
    Box draw_match_panels();
    void run_match(double seconds);
    void tick_match(hangtime::Input local);
    /// Says what has changed since the last call.
    void tell_of_match();

    // What keys, buttons and action scripts ask for.
    void act(const Action& action);
    hangtime::Result<> try_act(const Action& action);
    hangtime::Result<> pause();
    hangtime::Result<> step(hangtime::Ticks ticks);
    hangtime::Result<> save_new_recording();
    hangtime::Result<> act_on_control(const Action& action);
    hangtime::Result<> enter_room(const std::string& name);
    void open_link(const std::string& text);
    void begin_run(bool new_place);
    /// Has `--record` and a tester's file given each run that ends.
    void follow_run_ends();
    void end_play();

    // The front end.
    void open_menu(Screen screen);
    void follow_front_end(double seconds);
    hangtime::Result<> act_on_menus(const Action& action);
    const Menus& menus() const { return front_end_.menus(); }
    const Preferences& preferences() const { return front_end_.preferences(); }

    // A lesson, in place of the game.
    void enter_lesson(std::size_t index);
    hangtime::Result<> enter_lesson(std::string_view name);
    void leave_lesson();
    void run_lesson(double seconds);

    // The mouse, and the room's prop.
    void take_mouse(const SDL_Event& event);
    hangtime::Result<> point(const Action& action);
    hangtime::Result<> act_on_prop(const Action& action);

    // The inspector.
    void follow_inspector();
    hangtime::Result<> act_on_inspector(const Action& action);
    hangtime::Result<> change_meaning(const Action& action);

    // The reach overlay and its route.
    void follow_reach();
    hangtime::Result<> play_route();
    /// Stops playing the route, or waiting for it.
    void take_over();
    bool watching() const;

    Window& window_;
    Content& content_;
    RecordingFiles recordings_;
    std::optional<TestPlay> test_;
    std::span<const hangtime::Input> script_;  ///< By tick, so that it goes on after a rewind.
    std::span<const hangtime::Input> second_script_;
    std::span<const TimedAction> script_actions_;  ///< Those still to come.
    std::int64_t frames_ = 0;
    Settings settings_;
    hangtime::sdl::InputMapper input_;
    hangtime::FixedStep clock_;
    Game game_;
    History history_{game_};
    LevelSession levels_;
    Reach reach_;
    std::vector<hangtime::Input> route_;  ///< What `script_` views, while that is the route.
    bool route_wanted_ = false;           ///< It plays as soon as it is found.
    Scene scene_;
    Box screen_;  ///< The part of the window that the panels last left for the game.
    Box view_;    ///< The same, without the key help.
    hangtime::imgui::TimelinePanel timeline_panel_{history_.timeline()};
    Column column_;
    hangtime::imgui::ControlRects controls_;
    Workbench workbench_{*this, column_, settings_};
    Navigator navigator_;
    Inspector inspector_{game_};
    std::optional<EventLog> log_;
    Notice notice_;
    Notice gained_;  ///< The move that an ability has just given, for the banner.
    RoomTitle room_title_;
    Mixer mixer_;
    FrontEnd front_end_;
    TouchScreen touch_{input_,
                       front_end_,
                       game_,
                       settings_,
                       {.act = [this](const Action& action) { act(action); },
                        .hero_moved = [this] { return_to_hero(true); }}};
    std::optional<Seats> seats_;          ///< While two play on this machine.
    std::unique_ptr<RemotePlay> remote_;  ///< From waiting for a match until it is left.
    std::optional<MatchPanel> match_panel_;
    MatchStatus told_;
    bool match_is_the_run_ = false;  ///< Frames count from its first tick, and stop with its last.
    VirtualInput virtual_input_;
    Vec2 pointed_;                    ///< Where the mouse last was in the level.
    std::unique_ptr<Lesson> lesson_;  ///< Null while the game is in view.
    std::size_t lesson_index_ = 0;
    hangtime::FixedStep lesson_clock_{Lesson::tick_rate};
    std::optional<std::uint64_t> applied_revision_;
    std::filesystem::path tuning_file_ = content_.session.path();
    bool was_live_ = true;
    bool was_playing_ = true;
    bool pointing_ = false;  ///< The mouse button went down over the game, and is still down.
    bool interrupted_ = false;
};

}  // namespace demo
