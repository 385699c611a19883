#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <hangtime/imgui/controls.hpp>
#include <hangtime/sdl/input_mapper.hpp>

#include "app/front_end.hpp"
#include "app/touch_cue.hpp"
#include "lessons/lesson.hpp"
#include "panels/column.hpp"
#include "panels/hud.hpp"
#include "panels/panel_finger.hpp"
#include "panels/touch_view.hpp"

namespace demo {

/// Gives each finger to what it came down on, and to nothing else until it lifts: a panel, a menu,
/// the toolbar, the stick and buttons, the cue or the level. It shows the controls after a touch.
class TouchScreen {
public:
    struct Hooks {
        std::function<void(const Action&)> act;
        std::function<void()> hero_moved;  ///< A finger came down on the stick or a button.
    };

    /// All must outlive it.
    TouchScreen(hangtime::sdl::InputMapper& input, FrontEnd& front_end, const Game& game,
                Settings& settings, Hooks hooks);

    // A frame, in order.

    /// Returns true if nothing else is to see the event.
    bool take(const SDL_Event& event);
    /// What Dear ImGui is told in place of the real mouse, if anything.
    std::optional<ScriptedMouse> mouse(double seconds);
    /// Fits the panels to the screen, and leaves them and the game `Settings::area`. `lesson` may
    /// be null.
    void make_room(PlayMode mode, const Lesson* lesson);
    /// The input of the next tick, with the cue's part.
    hangtime::Input add_cue(const hangtime::Input& input) {
        return cue_.add_to(input, game_.state().cue);
    }
    /// Over `screen`, where the game is. `level` is empty in a lesson. It names its controls.
    void draw(const Box& screen, const std::optional<Canvas>& level,
              hangtime::imgui::ControlRects& names);

private:
    struct ToolbarButton {
        const char* name;
        Icon icon;
        Action action;
        Box box{};
    };

    void route(const hangtime::sdl::Touch& touch);
    bool take_toolbar(const hangtime::sdl::Touch& touch);
    void take_level(const hangtime::sdl::Touch& touch);
    void cancel();
    void lay_out_toolbar();
    void mark(hangtime::imgui::ControlRects& names) const;

    hangtime::sdl::InputMapper& input_;
    FrontEnd& front_end_;
    const Game& game_;
    Settings& settings_;
    Hooks hooks_;

    PanelFinger panels_;
    hangtime::sdl::TouchControls controls_;
    TouchCue cue_;
    std::vector<ToolbarButton> toolbar_;
    hangtime::sdl::Gesture toolbar_finger_;
    hangtime::sdl::Gesture level_finger_;

    PlayMode mode_ = PlayMode::live;
    bool playing_ = false;  ///< There is a hero for the stick and the buttons to move.
    Box screen_;
    std::optional<Box> deck_;
    std::optional<Canvas> level_;
    bool was_phone_sized_ = false;
    bool was_for_fingers_ = false;
};

}  // namespace demo
