#include <hangtime/base/math.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/follow.hpp>
#include <hangtime/juice/kick.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/squash.hpp>
#include <hangtime/juice/tween.hpp>

#include "sections.hpp"

namespace hangtime::portability {

void random_numbers(Log& log) {
    Random random{42};
    for (int i = 0; i < 1000; ++i, log.end_step()) log.add(random.integer(1, 10));
    for (int i = 0; i < 1000; ++i, log.end_step()) log.add(random.real());
    for (int i = 0; i < 1000; ++i, log.end_step()) log.add(random.real(-0.3, 7.7));
}

void functions(Log& log) {
    Random random{42};
    for (int i = 0; i < 2000; ++i, log.end_step()) {
        const Vec2 v{random.real(-50, 50), random.real(-50, 50)};
        const double size = length(v);
        log.add(math::sin(v.x), math::cos(v.x), math::atan2(v.y, v.x), math::exp(v.x));
        log.add(math::log(size), math::pow(size, v.y), noise(v.x, 42), noise(v, 42));
        log.add(normalized(v), rotated(v, size), math::lerp(v.x, v.y, random.real()));
    }
}

void easings(Log& log) {
    for (int i = 0; i < 1000; ++i, log.end_step()) {
        const double progress = i / 999.0;
        for (std::size_t curve = 0; curve < ease_names().size(); ++curve)
            log.add(ease(static_cast<Ease>(curve), progress));
        log.add(ease(CubicBezier{0.3, -0.4, 0.6, 1.7}, progress));
    }
}

void effects(Log& log) {
    Random random{42};
    Shake shake{42};
    Kick kick;
    Squash squash;
    Flash flash;
    Camera camera;
    std::array<Spring<Vec2>, 3> springs{};
    auto tween = Tween<Vec2>{{0.1, 0.2}, {4.3, 1.9}, 0.7, Ease::elastic_out}
                     .then({-2.2, 0.3}, 0.45, Ease::sine_in_out)
                     .ping_pong()
                     .looped();
    Vec2 target;
    Vec2 follower;
    for (int frame = 0; frame < 3000; ++frame, log.end_step()) {
        const double seconds = random.real(0.004, 0.03);
        if (frame % 100 == 0) {
            target = {random.real(-9, 9), random.real(-9, 9)};
            shake.add(0.9);
            kick.add(target / 11);
            squash.land(random.real(1, 20), 15);
            flash.start();
        }
        shake.advance(seconds);
        kick.advance(seconds);
        squash.advance(seconds);
        flash.advance(seconds);
        tween.advance(seconds);
        springs[0].advance(target, seconds, {.frequency = 3.1, .damping = 0.3});
        springs[1].advance(target, seconds, {.frequency = 1.7, .damping = 2.2});
        springs[2].smooth_damp(target, 0.23, seconds);
        follower = follow(follower, target, rate_from_half_life(0.13), seconds);
        camera.advance({follower}, {}, seconds, {.dead_zone_width = 1.3, .look_ahead_time = 0.3});

        log.add(shake.offset(), shake.angle(), kick.offset(), squash.scale(target.y, 15));
        log.add(flash.amount(), tween.value(), springs, follower, camera.center());
        log.count("shake", shake.angle() != 0);
    }
}

}  // namespace hangtime::portability
