#pragma once

#include <cstdint>
#include <optional>

#include <SDL_events.h>

namespace demo {

enum class MenuKey : std::uint8_t { left, right, up, down, pick, back };

/// The keys and the pad's controls that work the menus. They cannot be rebound.
class MenuKeys {
public:
    /// Give it every event, so that it knows where the stick is.
    std::optional<MenuKey> take(const SDL_Event& event);
    /// Call it every frame. A direction that is held on the pad repeats, as keys do.
    std::optional<MenuKey> repeat(double seconds);
    void release() { held_.reset(); }

private:
    std::optional<MenuKey> take_stick(const SDL_ControllerAxisEvent& motion);

    std::optional<MenuKey> held_;
    std::optional<MenuKey> tilted_;
    double until_repeat_ = 0;
};

}  // namespace demo
