#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/draft.hpp>
#include <hangtime/imgui/controls.hpp>

struct ImDrawList;

namespace hangtime::imgui {

/// Edits a draft with the mouse: a panel, marks over the level, and what a drag does. Points are in
/// the draft's tiles. Play the draft again whenever its history's `snapshot` has changed.
class HANGTIME_API LevelEditor {
public:
    /// `abilities` are the moves that an ability may give.
    explicit LevelEditor(std::vector<std::string> abilities);

    /// Call it before all else. The history must last until the next call.
    void open(DraftHistory& history);

    /// Fills the current window. `warnings` are those of the level as it is played.
    void draw_panel(std::span<const Problem> warnings);
    /// Draws the grid, the objects, their links and the handles within the list's clip rectangle.
    /// `screen` takes the draft's tiles to ImGui's coordinates.
    void draw_marks(ImDrawList& list, const PixelSpace& screen) const;

    /// The mouse moved over the level, with or without its button down. `reach` is the distance in
    /// tiles from which a handle is taken.
    void point(Vec2 at, double reach);
    /// The mouse is no longer over the level.
    void leave() { hovering_ = false; }
    /// The button went down where the mouse is. With `shift`, a drag in Select always selects.
    void press(bool shift = false);
    void release();

    /// Picks a tool or an entry of the palette by its label, such as "Select" or "Door".
    bool choose(std::string_view label);
    void undo();
    void redo();
    /// Removes the selection, or the point of its path that was last held.
    void remove();
    void duplicate();
    /// Takes back a drag, or else drops the selection. False if there was neither.
    bool cancel();
    /// Ends any drag or typing, so that the draft can be saved.
    void finish();

    const DraftSelection& selection() const { return selection_; }
    /// Why the last edit was refused, or empty.
    const std::string& refusal() const { return refusal_; }
    /// Where a control was in the last frame, by its label. A property's is "Property NAME".
    std::optional<ScreenRect> rect_of(std::string_view name) const { return controls_.find(name); }

private:
    enum class Mode : std::uint8_t { select, link, brush, rectangle, place };
    enum class Drag : std::uint8_t {
        none,
        brush,
        rectangle,
        place,
        move,
        corner,
        path,
        band,
        link
    };
    struct Handle {
        Drag drag = Drag::none;
        std::size_t index = 0;  ///< Of the corner, or of the point in the path.
        Vec2 at{};
    };
    /// Text that is being typed, and takes effect when its box is left.
    struct Typed {
        int id = 0;
        std::string name;  ///< Empty for the object's own name.
        std::string text;
    };
    class Marks;

    const Draft& draft() const { return history_->draft(); }
    /// Null unless the selection is one object.
    const DraftObject* selected() const;
    std::vector<Handle> handles() const;
    /// The smallest object under the mouse. Water and the like count only with `areas`.
    const DraftObject* pointed(bool areas) const;
    Vec2 snapped(Vec2 offset) const;
    /// Of the palette's class, if it were placed at that point.
    Box new_box(Vec2 at) const;
    Box placed_box() const;

    bool take(const Result<>& outcome);
    /// A whole stroke.
    bool commit(const DraftHistory::Edit& change);
    void commit_typing();
    bool press_handle();
    void press_to_select(bool shift);
    void follow_drag(Vec2 before);
    void drag_corner();
    void select_band();
    void end_link();
    void add_path_point();
    void forget_missing();

    void draw_commands();
    void draw_palette();
    std::string hint() const;
    void draw_selection();
    void draw_object(const DraftObject& object);
    void draw_links(const DraftObject& object);
    void draw_properties(int id, const Properties& properties);
    void draw_value(int id, const std::string& name, const std::string& value, PropertyType type);

    DraftHistory* history_ = nullptr;
    std::vector<std::string> abilities_;
    Mode mode_ = Mode::brush;
    Tile tile_ = Tile::solid;
    std::string_view meaning_ = "key";  ///< What `Mode::place` places.
    double snap_ = 1;                   ///< Tiles; 0 is none.
    bool grid_ = true;

    DraftSelection selection_;
    std::optional<std::size_t> path_point_;  ///< The one that was last held.
    int link_from_ = 0;
    Vec2 at_;
    double reach_ = 0.25;
    bool hovering_ = false;
    Drag drag_ = Drag::none;
    Vec2 pressed_at_;
    Handle held_;
    Box held_box_;  ///< As it was when the drag began.
    Vec2 moved_;    ///< By which the selection has been dragged.

    std::optional<Typed> typed_;
    bool typing_ = false;  ///< Its box was active in this frame.
    std::array<char, 128> new_name_{};
    std::string refusal_;
    ControlRects controls_;
};

}  // namespace hangtime::imgui
