#pragma once

#include <cstdint>
#include <optional>

namespace demo {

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
    void draw_tabs();

private:
    Tab first() const { return room_tab_ ? Tab::room : Tab::effects; }

    const char* room_tab_ = nullptr;
    std::optional<Tab> open_;
    bool entered_ = false;
};

}  // namespace demo
