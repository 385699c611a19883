#pragma once

// Handles that are drawn over a game's level. The game passes on its pointer in tiles, and a
// function from tiles to ImGui's coordinates. A `reach` is how many tiles from a handle the pointer
// may be: about 12 points' worth.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <imgui.h>

#include <hangtime/analysis/motion_fit.hpp>
#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/config/tuning_session.hpp>

namespace hangtime::imgui {

using ToScreen = std::function<ImVec2(Vec2)>;

/// The arc of the running jump, with handles on its apex and its landing. A drag edits the session,
/// as one undo step.
class HANGTIME_API JumpHandles {
public:
    enum class Handle : std::uint8_t { none, apex, landing };

    /// `tuning` is what the session's table points at, under the usual keys. Both must outlive it.
    JumpHandles(TuningSession& session, const Tuning& tuning);

    /// Where the jump takes off. `axes` is {1, 1}, with -1 for a jump to the left or upside down.
    /// It is ignored during a drag.
    void place(Vec2 feet, Vec2 axes = {1, 1});

    /// Does `draw_slots` too. With a `sheet`, the landing's label also gives the widest gap.
    void draw(ImDrawList& list, const ToScreen& to_screen, const MoveSheet* sheet = nullptr);
    /// While slots A and B differ, draws the arc of each with its letter, and returns true.
    bool draw_slots(ImDrawList& list, const ToScreen& to_screen);

    /// Lights the handle at that point.
    void hover(Vec2 at, double reach);
    /// Returns whether that took hold of a handle.
    bool press(Vec2 at, double reach);
    void drag(Vec2 at);
    void release();

    Handle held() const { return held_; }
    /// In the level. Nothing for `none`, or if the jump never lands.
    std::optional<Vec2> position(Handle handle) const;

private:
    Vec2 to_level(Vec2 point) const;
    Vec2 from_level(Vec2 point) const;
    void draw_arc(ImDrawList& list, const ToScreen& to_screen, const RunningJump& jump,
                  bool in_use) const;

    TuningSession* session_;
    const Tuning* tuning_;
    Vec2 feet_{};
    Vec2 axes_{1, 1};
    Handle lit_ = Handle::none;
    Handle held_ = Handle::none;
    Tuning before_drag_;
    Vec2 grip_{};  ///< From the pointer to the handle.
    double tolerance_ = 0;
    bool out_of_reach_ = false;
    ParamValues other_values_;
    std::optional<RunningJump> other_jump_;
};

/// Measures from a press to the pointer, and says whether a jump gets from one to the other. It
/// snaps to the corners of tiles, and to halves between them.
class HANGTIME_API Ruler {
public:
    void press(Vec2 at);
    void drag(Vec2 at);
    void clear() { from_ = to_; }

    /// From its start to its end, in tiles. A ruler of no length is not drawn.
    Vec2 span() const { return to_ - from_; }
    /// `jump_clears` for its span, played again only when that or the rules change.
    bool cleared(const Rules& rules);
    /// As in "4 across, 3 up, 5 tiles".
    std::string reading() const;
    void draw(ImDrawList& list, const ToScreen& to_screen, const Rules& rules);

private:
    Vec2 from_{};
    Vec2 to_{};
    Vec2 tried_span_{};
    std::shared_ptr<const void> tried_rules_;
    bool cleared_ = false;
};

}  // namespace hangtime::imgui
