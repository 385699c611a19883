#include <hangtime/base/math.hpp>
#include <hangtime/props/ball.hpp>

#include "course.hpp"
#include "sections.hpp"

namespace hangtime::portability {

void spinning_balls(Log& log) {
    constexpr int tick_rate = 60;
    const std::shared_ptr<const Level> level = course();
    const BallParams params;
    Random random{7};
    Balls balls;
    for (Ticks tick = 1; tick <= 6000; ++tick, log.end_step()) {
        if (tick % 1000 == 1) {
            balls.clear();
            while (balls.size() < 6)
                balls.push({.center = {random.real(3.5, 38), random.real(3, 11.5)}});
        }
        if (random.chance(0.02)) {
            Ball& ball = balls[static_cast<std::size_t>(random.integer(0, 5))];
            const BallShot shot{
                {random.real(-1, 1), random.real(0, 1)}, random.real(-1, 1), random.real(0.2, 3)};
            strike(ball, shot, params);
        }
        const BallEvents events =
            step(balls, params, tick_rate, LevelView{*level, tick, tick_rate});
        log.add(balls, events);
        for (const BallEvent& event : events) {
            log.count("wall", event.type == BallEvent::Type::wall);
            log.count("ball", event.type == BallEvent::Type::ball);
        }
        const Ball& first = balls[0];
        log.count("rest", first.at_rest());
        log.count("slide", first.supported && first.roll != first.velocity.x);
    }
}

}  // namespace hangtime::portability
