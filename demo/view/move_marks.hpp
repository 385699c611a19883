#pragma once

#include <array>

#include "view/figures.hpp"

namespace demo {

/// The fading copies that a dash leaves behind.
class Trail {
public:
    void add(const Box& body);
    void advance(double seconds);
    void draw(const Canvas& world) const;

private:
    struct Ghost {
        Box body{};
        double life = 0;  ///< From 1 to 0.
    };

    std::array<Ghost, 16> ghosts_{};
    std::size_t next_ = 0;
};

/// A bar over the head; `share` is from 0 to 1.
void draw_stamina(const Canvas& world, const Pose& pose, double share);
void draw_glider(const Canvas& world, const Pose& pose);
/// The arc of a strike that covers `reach` and points along an axis, at `progress` from 0 to 1.
void draw_swipe(const Canvas& world, const Box& reach, Vec2 aim, double progress,
                const Color& color);

}  // namespace demo
