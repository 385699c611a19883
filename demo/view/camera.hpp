#pragma once

#include <hangtime/base/box.hpp>

namespace demo {

/// Follows a point and keeps the view inside the level.
class Camera {
public:
    /// How many tiles are in view, top to bottom and side to side, at the least.
    static constexpr hangtime::Vec2 least_view{17, 13};

    /// The next `follow` goes straight to its target.
    void cut() { cut_ = true; }
    void follow(hangtime::Vec2 target, hangtime::Vec2 view_size, const hangtime::Box& level,
                double rate, double seconds);

    hangtime::Vec2 center() const { return center_; }

private:
    hangtime::Vec2 center_{};
    bool cut_ = true;
};

}  // namespace demo
