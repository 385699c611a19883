#pragma once

#include <array>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/feedback.hpp>

#include "sim/game.hpp"
#include "view/canvas.hpp"
#include "view/figures.hpp"

namespace demo {

/// Dust, sparks and scraps of paper, from a fixed pool in which the oldest gives way.
class Particles {
public:
    /// Puffs that roll out along the ground.
    void dust(Vec2 at, int count, double speed);
    /// Scraps that fly out every way, and fall.
    void scraps(Vec2 at, int count, const Color& color);
    /// Quick streaks, straight out from a point.
    void sparks(Vec2 at, int count, const Color& color);
    /// Drops that are thrown up, and fall back.
    void drops(Vec2 at, int count, double height);
    /// One that rises by `height`, and bursts.
    void bubble(Vec2 at, double height);

    /// Moves them all, as a crossing moves the hero.
    void shift(Vec2 offset);
    void advance(double seconds);
    void draw(const Canvas& world) const;

private:
    enum class Kind { puff, scrap, spark, drop, bubble };

    /// Its whole flight follows from how it began, so it is the same at any frame rate.
    struct Particle {
        Vec2 start{};
        Vec2 travel{};
        Color color{};
        double size = 0;
        double life = 0;
        double age = 0;
        Kind kind = Kind::puff;
    };

    void add(const Particle& particle);

    std::array<Particle, 192> pool_{};
    std::size_t next_ = 0;
    hangtime::Random random_{1};
};

/// How one body looks beyond where it is.
struct BodyEffects {
    hangtime::Squash squash;
    hangtime::Flash flash;
    hangtime::Spring<double> lean;  ///< Degrees.
};

/// What each player's gamepad should feel.
using Rumbles = std::array<hangtime::Rumble, max_heroes>;

/// The effects that hang off events. The simulation never reads any of this.
struct Feedback {
    std::array<BodyEffects, max_heroes> heroes;
    BodyEffects dummy;
    hangtime::Feedback impacts;
    Particles particles;
    Trail trail;
    hangtime::Spring<double> spring_stretch;

    /// Call it after each tick.
    Rumbles react(const TickReport& report, const Game& game, hangtime::FixedStep& clock,
                  const hangtime::FeedbackParams& params);
    /// Call it once a frame, after the ticks.
    void advance(const Game& game, hangtime::FixedStep& clock,
                 const hangtime::FeedbackParams& params);

private:
    /// The dust and the trail of what has no event.
    void follow_moves(const Game& game, std::size_t player, const ClipEvents& clip);
    void react(const hangtime::EventRecord& event, BodyEffects& effects, const Color& color,
               const Game& game);
};

}  // namespace demo
