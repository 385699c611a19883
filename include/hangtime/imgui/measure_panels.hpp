#pragma once

// Panels that show what a tuning does. Each takes a session and the `Tuning` that the session's
// table points at, under the usual keys. Both must outlive it.

#include <memory>
#include <optional>
#include <string_view>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/controls.hpp>

namespace hangtime::imgui {

/// The move sheet, measured again only when the values change. It marks the figures that differ in
/// the other slot, or, while the slots are the same, in the saved tuning.
class HANGTIME_API MoveSheetPanel {
public:
    MoveSheetPanel(TuningSession& session, const Tuning& tuning);
    MoveSheetPanel(MoveSheetPanel&& other) noexcept;
    MoveSheetPanel& operator=(MoveSheetPanel&& other) noexcept;
    ~MoveSheetPanel();

    /// Fills the rest of the current ImGui window, and scrolls.
    void draw(int tick_rate);
    /// It has no figures if the tuning is invalid.
    const MoveSheet& sheet(int tick_rate);

    /// Where a figure's row ("jump.height") or its mark ("jump.height/was") was in the last frame.
    std::optional<ScreenRect> rect_of(std::string_view name) const;

private:
    class View;
    std::unique_ptr<View> view_;
};

/// The run's speed over time as it starts, stops and turns. Each has a point to drag and a time to
/// type, and either is one undo step.
class HANGTIME_API RunGraph {
public:
    RunGraph(TuningSession& session, const Tuning& tuning);
    RunGraph(RunGraph&& other) noexcept;
    RunGraph& operator=(RunGraph&& other) noexcept;
    ~RunGraph();

    /// Across the current ImGui window, 7 to 13 lines high.
    void draw();

    /// Where a point ("To top speed", "To stop", "To turn") or its box ("To stop/value") was in the
    /// last frame.
    std::optional<ScreenRect> rect_of(std::string_view name) const;

private:
    class View;
    std::unique_ptr<View> view_;
};

}  // namespace hangtime::imgui
