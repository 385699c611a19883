#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <imgui.h>

#include <hangtime/analysis/playtest.hpp>
#include <hangtime/imgui/controls.hpp>

namespace hangtime::imgui {

/// What was clicked, for the game to go to: an index in one of the playtest's lists.
struct PlaytestPick {
    enum class List : std::uint8_t { jumps, deaths, runs };

    List list = List::jumps;
    std::size_t index = 0;
};

/// Shows a `Playtest`: the chosen jump's tally, and lists of the jumps, the deaths and the runs.
///
///     playtest.work(2000);
///     if (const auto pick = panel.draw(playtest)) go_to(*pick);
///     panel.draw_map(*ImGui::GetBackgroundDrawList(), playtest, to_screen);
class HANGTIME_API PlaytestPanel {
public:
    /// From a point in a room, in tiles, to the screen. Empty for a room that is not shown.
    using RoomToScreen = std::function<std::optional<ImVec2>(std::size_t room, Vec2 point)>;

    /// Fills the rest of the current window. `notes` are listed with the runs that were left out.
    std::optional<PlaytestPick> draw(const Playtest& playtest,
                                     std::span<const std::string> notes = {});
    /// The runs' paths, the deaths, and the chosen jump's arcs: faint as recorded, bold as re-run.
    void draw_map(ImDrawList& list, const Playtest& playtest, const RoomToScreen& to_screen) const;

    /// An index in `Playtest::jumps`. It starts at the deadliest.
    std::size_t jump() const { return jump_; }

    /// Where a control was in the last frame: a tab ("Jumps", "Deaths", "Runs", "Notes"), or a row
    /// such as "Jump 1", "Death 1" or "Run 1".
    std::optional<ScreenRect> rect_of(std::string_view name) const { return controls_.find(name); }

private:
    void draw_tally(const Playtest& playtest) const;
    void draw_tabs(std::size_t notes);
    std::optional<PlaytestPick> draw_rows(const Playtest& playtest);

    std::size_t jump_ = 0;
    std::size_t tab_ = 0;
    ControlRects controls_;
};

}  // namespace hangtime::imgui
