#pragma once

#include <optional>

#include <hangtime/sdl/input_mapper.hpp>

#include "app/content.hpp"
#include "app/event_log.hpp"
#include "panels/column.hpp"
#include "panels/hud.hpp"
#include "platform/window.hpp"
#include "view/scene.hpp"

namespace demo {

/// Ties input, simulation, presentation and panels together, a frame at a time.
class App {
public:
    App(Window& window, Content& content, const Options& options);

    /// Runs in real time until the player quits.
    void play();
    /// Runs frames of 1/60 s as fast as it can: that many, or else until the script ends.
    void run_off_screen(std::optional<int> frames);

    /// True if the system ended the run, which left no chance to ask about unsaved edits.
    bool interrupted() const { return interrupted_; }

private:
    void frame(double seconds);
    void take_events();
    void take_shortcut(SDL_Keycode key);
    void apply_edits();
    void tick();
    void restart();
    void enter(std::size_t place);
    /// A reload leaves the hero where it is. If the file is refused, nothing changes but the
    /// notice.
    enum class Opening { fresh, reload };
    void open(const LevelRequest& request, Opening opening);
    hangtime::Result<> try_open(const LevelRequest& request, Opening opening);
    void pick_level(const std::string& name);
    void pick_next_level(int direction);
    bool in_user_level() const;
    bool script_running() const { return !script_.empty(); }
    std::string banner() const;

    Window& window_;
    Content& content_;
    std::span<const hangtime::Input> script_;  ///< What is left of it.
    Settings settings_;
    hangtime::sdl::InputMapper input_;
    hangtime::FixedStep clock_;
    Game game_;
    Scene scene_;
    Column column_;
    std::optional<EventLog> log_;
    Notice notice_;
    std::uint64_t applied_revision_;
    bool was_paused_ = false;
    bool interrupted_ = false;
};

}  // namespace demo
