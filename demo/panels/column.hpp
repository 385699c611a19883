#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/timeline_panel.hpp>
#include <hangtime/imgui/tuning_panel.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "panels/action.hpp"
#include "panels/tabs.hpp"
#include "platform/window.hpp"
#include "rooms/level_files.hpp"
#include "sim/place.hpp"
#include "view/scene.hpp"

namespace demo {

/// Styles ImGui with the game's palette, and with controls as large as the screen needs.
void apply_theme();

/// A list of the presets. Choosing one is an edit of the tuning like any other, and can be undone.
class PresetChooser {
public:
    explicit PresetChooser(hangtime::TuningSession& session);

    /// A preset that is chosen leaves on the moves that the course needs.
    void draw(const Course& course, hangtime::imgui::ControlRects& controls);

private:
    struct Preset {
        std::string name;
        std::string summary;
        hangtime::ParamValues values;
    };

    hangtime::ParamValues values_for(const Preset& preset, const Course& course) const;

    hangtime::TuningSession& session_;
    std::vector<Preset> presets_;
};

/// Goes from slot A to B or back, and returns a line that says what that changed.
std::string switch_slot(hangtime::TuningSession& session);

enum class Tab : std::uint8_t {
    room,  ///< The user's level, or the room's prop. Most rooms have neither.
    effects,
    jumps,
    motion,
    time,
    view,
};

/// The row of tabs at the foot of the column, and which is open under it. A click on the open one
/// folds it away.
class Drawer {
public:
    /// Call it on entering a place. `room_tab` is the label of its own tab, or null.
    void enter(const char* room_tab, bool window_is_tall);
    /// Opens the next tab; after the last, none.
    void next();

    std::optional<Tab> open() const { return open_; }
    /// With its tabs, in a column that is `column_height` high.
    float height(float column_height) const;
    void draw_tabs(hangtime::imgui::ControlRects& controls);

private:
    Tab first() const { return room_tab_ ? Tab::room : Tab::effects; }

    const char* room_tab_ = nullptr;
    std::optional<Tab> open_;
    bool entered_ = false;
};

/// What the panels and the keys set, apart from the tuning and the clock.
struct Settings {
    Switches switches{};
    std::size_t place = 0;                      ///< Which is being played.
    std::optional<std::size_t> picked_place{};  ///< Until it is entered.
    std::optional<std::string> picked_level{};  ///< Of an LDtk project, until it is opened.
    std::vector<Action> actions{};              ///< Asked for by buttons, until they are taken.
    ViewSettings view{};
    FrameRate frame_rate = FrameRate::vsync;
    Box area{};                ///< The part of the window that the game and the panels share.
    float column_width = 368;  ///< In points. A small window may have room for less.
    bool show_column = true;
    bool show_timeline = true;  ///< In live play; except on a phone, it always shows while rewound.
};

/// Begins a window down the right of the screen, or under the game on an upright phone. Returns the
/// part of the screen that is left for the game.
Box begin_column(const char* title, const Settings& settings, ImGuiWindowFlags flags = 0);
/// The height for a part of the column. On a phone each is nearly as high as the column, which then
/// scrolls from one to the next.
float part_height(float otherwise = 0);
/// A button in a row of tabs.
bool tab_button(const char* label, bool open, float width);

/// The panels, down the right of the window: the tuning, over a drawer of tabs. The game is drawn
/// beside them, never under them.
class Column {
public:
    Column(hangtime::TuningSession& session, hangtime::imgui::TimelinePanel& timeline_panel,
           const std::vector<Place>& places, const std::optional<UserLevel>& user_level,
           int tick_rate);

    /// Call it after each tick.
    void record(const Game& game);
    /// Call it once a frame. It picks the sliders and the tab that suit the place, when that
    /// changes.
    void follow(const Settings& settings, const Game& game);

    // These draw into the current window.

    void draw_presets(const Course& course);
    /// Leaves `room_below` points at the bottom.
    void draw_tuning(float room_below, const hangtime::FixedStep& clock);
    void draw_with_drawer(Settings& settings, hangtime::FixedStep& clock, Game& game);

    /// Of a control of the tuning or the timeline, a tab of the drawer, or a preset.
    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view name) const;
    const std::vector<Place>& places() const { return places_; }
    hangtime::imgui::TuningPanel& tuning_panel() { return tuning_panel_; }
    void next_tab() { drawer_.next(); }

private:
    void draw_tab(Tab tab, Settings& settings, hangtime::FixedStep& clock, Game& game);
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
    hangtime::imgui::ControlRects controls_;
    std::shared_ptr<const hangtime::Level> level_;  ///< The one that it last followed.
    std::optional<std::size_t> place_;
};

}  // namespace demo
