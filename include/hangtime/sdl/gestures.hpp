#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <hangtime/base/geometry.hpp>
#include <hangtime/sdl/touch.hpp>

/// What a finger means. Positions are in points, from the window's top left, and so y is down.
namespace hangtime::sdl {

/// Follows one finger from `down` to `up`, and tells a tap from a drag.
class HANGTIME_API Gesture {
public:
    /// A drag is named for the way that it set off, and keeps that name.
    enum class Kind : std::uint8_t { tap, horizontal, vertical };
    /// How far a tap may stray, in points.
    static constexpr double slop = 8;

    /// Returns false for any other finger than the one that it follows.
    bool handle(const Touch& touch);
    void cancel() { finger_.reset(); }

    bool active() const { return finger_.has_value(); }
    /// These four stay as they are once the finger has lifted.
    Kind kind() const { return kind_; }
    Vec2 start() const { return start_; }
    Vec2 at() const { return at_; }
    /// How far the last event moved it. The one that makes it a drag counts from the start.
    Vec2 step() const { return step_; }

private:
    std::optional<SDL_FingerID> finger_;
    Kind kind_ = Kind::tap;
    Vec2 start_;
    Vec2 at_;
    Vec2 step_;
};

/// Aims a shot in three ways, so that the finger need not hide the target.
///
/// - A drag from a ball points at that ball, and the point then moves as the finger does.
/// - A drag on empty space turns the aim about the cue ball, by the angle that the finger turns.
/// - A tap aims at that point, or at the centre of the ball that is there.
class HANGTIME_API TouchAim {
public:
    /// Returns the new direction, of length 1, if the touch changes `direction`. A small ball is as
    /// easy to take as one of a fingertip's size.
    std::optional<Vec2> handle(const Touch& touch, Vec2 direction, const Circle& cue_ball,
                               std::span<const Circle> other_balls);
    void cancel() { gesture_.cancel(); }
    bool active() const { return gesture_.active(); }

private:
    Gesture gesture_;
    std::optional<Vec2> ball_;  ///< The centre of the one that the finger came down on.
    Vec2 direction_;            ///< Kept here during a drag, as the game may round its own.
};

/// Picks where a ball is struck. It is small until it is tapped, and a touch elsewhere shrinks it.
class HANGTIME_API SpinDial {
public:
    static constexpr double small_radius = 24;
    static constexpr double large_radius = 64;

    /// Where the ball is struck: in radii from its centre, y down, and at most 1 long.
    Vec2 spin;

    /// Call it each frame. The dial is in the top left corner of `area`, or the nearest place along
    /// its top or left side that is clear of the cue ball. It stays still under a finger.
    void place(const Box& area, const Circle& cue_ball);
    /// Returns true if the finger is the dial's, as is the one that shrinks it.
    bool handle(const Touch& touch);
    /// Shrinks it, and forgets the finger.
    void cancel();

    const Circle& circle() const { return circle_; }
    bool enlarged() const { return enlarged_; }

private:
    Gesture gesture_;
    Circle circle_;
    bool enlarged_ = false;
    bool setting_ = false;  ///< The finger came down on the large dial.
};

}  // namespace hangtime::sdl
