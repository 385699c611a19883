#pragma once

#include <hangtime/imgui/timeline_panel.hpp>
#include <hangtime/imgui/tuning_panel.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "panels/action.hpp"
#include "panels/cost_panel.hpp"
#include "panels/drawer.hpp"
#include "panels/plot.hpp"
#include "panels/preset_chooser.hpp"
#include "platform/frame_limiter.hpp"
#include "rooms/user_level.hpp"
#include "view/scene.hpp"

namespace demo {

/// What the panels and the keys set, apart from the tuning and the clock.
struct Settings {
    Switches switches{};
    std::size_t place = 0;                      ///< Which is being played.
    std::optional<std::string> picked_level{};  ///< Of an LDtk project, until it is opened.
    std::vector<Action> actions{};              ///< Asked for by buttons, until they are taken.
    ViewSettings view{};
    FrameRate frame_rate = FrameRate::vsync;
    bool show_column = true;
    bool show_timeline = true;  ///< In live play; it always shows while rewound.
};

/// The panels, down the right of the window: the tuning, over a drawer of tabs. The game is drawn
/// beside them, never under them.
class Column {
public:
    Column(hangtime::TuningSession& session, hangtime::imgui::TimelinePanel& timeline_panel,
           const std::vector<Place>& places, const std::optional<UserLevel>& user_level,
           int tick_rate);

    /// Call it after each tick.
    void record(const Game& game);
    /// Returns the part of the window that is left for the game.
    Box draw(Settings& settings, hangtime::FixedStep& clock, const Game& game);

    hangtime::imgui::TuningPanel& tuning_panel() { return tuning_panel_; }
    void next_tab() { drawer_.next(); }

private:
    /// Picks the sliders and the tab that suit the place, when it or the window's height changes.
    void follow_place(const Settings& settings, const Game& game);
    void draw_tab(Tab tab, Settings& settings, hangtime::FixedStep& clock, const Game& game);
    bool in_user_level(const Settings& settings) const;

    hangtime::TuningSession& session_;
    hangtime::imgui::TimelinePanel& timeline_panel_;
    const std::vector<Place>& places_;
    const std::optional<UserLevel>& user_level_;
    hangtime::imgui::TuningPanel tuning_panel_;
    PresetChooser presets_;
    Plot speed_;
    Plot height_;
    Drawer drawer_;
    CostPanel costs_;
    std::shared_ptr<const hangtime::Level> level_;  ///< The one that it last followed.
    std::optional<std::size_t> place_;
    bool tall_ = false;
};

}  // namespace demo
