#pragma once

#include <array>

#include <hangtime/base/math.hpp>

#include "view/canvas.hpp"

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

    void advance(double seconds);
    void draw(const Canvas& world) const;

private:
    enum class Kind { puff, scrap, spark };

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

}  // namespace demo
