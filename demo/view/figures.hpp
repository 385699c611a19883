#pragma once

// Enemies, the dummy, the ghost, and the marks of the hero's moves.

#include <array>

#include <hangtime/stage/ghost.hpp>

#include "sim/game.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Where a character is drawn, and the effects on it.
struct Pose {
    Vec2 feet{};
    Vec2 size{1, 1};
    Vec2 squash{1, 1};
    int facing = 1;
    double lean = 0;     ///< Degrees, counter-clockwise.
    double flash = 0;    ///< From 0 to 1.
    bool spent = false;  ///< It has used up its dash.
    std::size_t player = 0;
};

inline Color player_color(std::size_t player) {
    return player == 0 ? palette::hero : palette::second_hero;
}
/// Over the head, which tells two heroes apart without their colours.
void draw_player_number(const Canvas& world, const Pose& pose);

/// The space in which a body is drawn turning over, like a card, about its middle. `up` goes from 1
/// for upright to -1 for upside down.
Canvas turned_over(const Canvas& world, const Pose& pose, double up);

void draw_dummy(const Canvas& world, const Pose& pose);

/// The colour of its body and its scraps.
Color enemy_color(hangtime::ActorKind kind);
/// Their poses follow from the game's state alone, so the past looks as it did. `flash` is how
/// white a fresh hit turns them, from 0 to 1.
void draw_enemies(const FrameView& frame, const Game& game, double flash);

/// The hero's translucent silhouette.
void draw_ghost(const Canvas& world, const hangtime::GhostPose& pose);

/// The fading copies that a dash leaves behind.
class Trail {
public:
    void add(const Box& body);
    void shift(Vec2 offset);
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
