#include "view/particles.hpp"

#include <hangtime/base/math.hpp>

#include "view/palette.hpp"

namespace demo {

void Particles::dust(Vec2 at, int count, double speed) {
    for (int puff = 0; puff < count; ++puff) {
        const Vec2 travel{random_.real(-speed, speed), random_.real(0.05, 0.4)};
        add({at + Vec2{0, 0.08}, travel, palette::paper, random_.real(0.1, 0.2),
             random_.real(0.3, 0.55)});
    }
}

void Particles::scraps(Vec2 at, int count, const Color& color) {
    for (int scrap = 0; scrap < count; ++scrap) {
        const Vec2 travel =
            hangtime::rotated({random_.real(0.8, 2.4), 0}, random_.real(0, 2 * hangtime::math::pi));
        add({at, travel, scrap % 3 ? color : palette::paper, random_.real(0.12, 0.24),
             random_.real(0.4, 0.8), 0, Kind::scrap});
    }
}

void Particles::sparks(Vec2 at, int count, const Color& color) {
    for (int spark = 0; spark < count; ++spark) {
        const double turns = (spark + random_.real(0, 0.6)) / count;
        add({at, hangtime::rotated({random_.real(0.8, 1.4), 0}, 2 * hangtime::math::pi * turns),
             spark % 2 ? color : palette::paper, 0.08, random_.real(0.25, 0.4), 0, Kind::spark});
    }
}

void Particles::advance(double seconds) {
    for (Particle& particle : pool_) particle.age += seconds;
}

void Particles::draw(const Canvas& world) const {
    for (const Particle& particle : pool_) {
        if (particle.age >= particle.life) continue;
        const double spent = particle.age / particle.life;
        const double left = 1 - spent;
        const Vec2 at = particle.start + particle.travel * (1 - left * left * left);
        const double size = particle.size * (1 - spent * spent);
        if (particle.kind == Kind::spark) {
            const Vec2 along = particle.travel * (0.3 * left);
            const Vec2 side = normalized(Vec2{-particle.travel.y, particle.travel.x}) * size;
            world.polygon({at - along, at - side, at + along, at + side}, particle.color);
            continue;
        }
        if (particle.kind == Kind::puff) {
            world.disc(at, size, particle.color);
            continue;
        }
        world.moved(at - Vec2{0, spent * spent})
            .turned(particle.travel.x * (200 + 300 * spent))
            .polygon({{-size, -size / 2}, {size, 0}, {0, size * 0.7}}, particle.color);
    }
}

void Particles::add(const Particle& particle) {
    pool_[next_] = particle;
    next_ = (next_ + 1) % pool_.size();
}

}  // namespace demo
