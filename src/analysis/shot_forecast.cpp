#include <algorithm>

#include <hangtime/analysis/shot_forecast.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {
namespace {

/// `step_balls(n)` steps the nth tick from now. With `may_wake`, a ball at rest may be moved again.
template <class StepBalls>
ShotForecast run_shot(Balls& balls, std::size_t struck, Ticks max_ticks, bool may_wake,
                      StepBalls step_balls) {
    std::vector<BallPath> paths;
    for (const Ball& ball : balls) paths.push_back({paths.size(), {ball.center}});
    std::optional<std::size_t> hit;
    const auto done = [](const Ball& ball) { return ball.at_rest() || ball.lost; };
    for (Ticks tick = 1; tick <= max_ticks; ++tick) {
        for (const BallEvent& event : step_balls(tick)) {
            if (hit || event.type != BallEvent::Type::ball) continue;
            if (event.ball == struck) hit = event.other;
            if (event.other == struck) hit = event.ball;
        }
        for (BallPath& path : paths) path.centers.push_back(balls[path.ball].center);
        if (!may_wake && std::all_of(balls.begin(), balls.end(), done)) break;
    }
    for (BallPath& path : paths) {
        path.end = balls[path.ball];
        while (path.centers.size() > 1 && path.centers.end()[-2] == path.centers.back())
            path.centers.pop_back();
    }
    const bool has_target = std::any_of(paths.begin(), paths.end(), [&](const BallPath& path) {
        return path.ball != struck && !path.end.lost;
    });
    return {paths[struck], hit ? std::optional{paths[*hit]} : std::nullopt,
            !hit && has_target && balls[struck].at_rest(), balls[struck].lost};
}

}  // namespace

ShotForecast forecast_shot(Balls balls, std::size_t ball, const BallShot& shot,
                           const BallParams& params, int tick_rate, const World& world,
                           double max_seconds) {
    HANGTIME_ASSERT(ball < balls.size());
    strike(balls[ball], shot, params);
    return run_shot(balls, ball, to_ticks(max_seconds, tick_rate), false,
                    [&](Ticks /*tick*/) { return step(balls, params, tick_rate, world); });
}

ShotForecast forecast_shot(Balls balls, std::size_t ball, const BallShot& shot,
                           const BallParams& params, const Stage& stage, Ticks now,
                           double max_seconds) {
    HANGTIME_ASSERT(ball < balls.size());
    strike(balls[ball], shot, params);
    const Rules& rules = stage.rules();
    return run_shot(balls, ball, rules.ticks(max_seconds), !stage.level().platforms.empty(),
                    [&](Ticks tick) {
                        return step(balls, params, rules.tick_rate(), stage.world_at(now + tick));
                    });
}

}  // namespace hangtime
