// A tick goes from impact to impact. Between them every ball moves in a straight line that has been
// swept, so none can pass through anything.
#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "props/ball_motion.hpp"
#include "props/circle.hpp"
#include "world/collision.hpp"

namespace hangtime {
namespace props {
namespace {

/// Tiles. A gap this small is a touch.
constexpr double touching = 1e-6;
/// After so many impacts in one tick, each ball goes on alone as far as its next.
constexpr int max_impacts = 64;
/// The share of its radius by which a ball can be squeezed before it is crushed.
constexpr double crush_depth = 0.25;

/// How close two things may come in one move, when they touch at `contact` and are now at
/// `distance`. Those that already touch have a little play, and are parted again afterwards.
double reach_of(double contact, double distance) {
    return distance > contact + touching ? contact : std::min(0.99 * contact, 0.9999 * distance);
}

/// In a full list, it takes the place of the touch that is most like another, so that no number of
/// floors can hide a wall.
void add_touch(Touches& touches, const Touch& touch) {
    if (touches.push(touch)) return;
    const auto likeness = [](const Touch& a, const Touch& b) {
        return dot(a.normal, b.normal) - length(a.velocity - b.velocity);
    };
    double most = likeness(touches[0], touch);
    for (const Touch& kept : touches) most = std::max(most, likeness(kept, touch));
    Touch* spare = nullptr;
    for (std::size_t i = 1; i < touches.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (likeness(touches[i], touches[j]) <= most) continue;
            most = likeness(touches[i], touches[j]);
            spare = &touches[i];
        }
    }
    if (spare != nullptr) *spare = touch;
}

class BallTick {
public:
    BallTick(Balls& balls, const BallParams& params, int tick_rate, const World& world)
        : balls_{balls},
          params_{params},
          world_{world},
          left_{1.0 / tick_rate},
          jam_ticks_{to_ticks(0.5, tick_rate)},
          around_{world, all_layers, 0} {}

    BallEvents run() && {
        for (int impact = 0; impact < max_impacts && left_ > 0; ++impact) {
            for_each_ball([&](std::size_t i) { part_from_others(i); });
            for_each_ball([&](std::size_t i) { touch_world(i); });
            // A push can go down a row of balls and come back off a wall.
            for (int pass = 0; pass < 16 && turn_back(); ++pass) {
            }
            for_each_ball([&](std::size_t i) { lean_on_others(i); });
            move();
        }
        if (left_ > 0) for_each_ball([&](std::size_t i) { move_alone(i); });
        left_ = 0;
        for_each_ball([&](std::size_t i) {
            Ball& ball = balls_[i];
            ball.angle -= 2 * math::pi * std::floor(ball.angle / (2 * math::pi));
            watch_for_jam(i);
            if (ball.center.y >= -params_.pit_depth && !is_crushed(i)) return;
            report(BallEvent::Type::lost, i, 0, ball.center, length(ball.velocity));
            ball = {.center = ball.center, .angle = ball.angle, .lost = true};
        });
        return events_;
    }

private:
    template <class Visit>
    void for_each_ball(Visit visit, std::size_t first = 0) {
        for (std::size_t i = first; i < balls_.size(); ++i) {
            if (!balls_[i].lost) visit(i);
        }
    }

    /// Visits the surfaces near a ball's way as they are now, measured from its centre.
    template <class Visit>
    void for_each_surface(const Ball& ball, Vec2 motion, Visit visit) {
        const Box area = Box{ball.center, ball.center}.grown(params_.radius + 0.01).swept(motion);
        around_.for_each(area, [&](const Surface& surface) {
            const Motion& moves = surface.motion;
            const Vec2 a =
                (moves.moving() ? moves.before(surface.a, left_) : surface.a) - ball.center;
            const Vec2 b =
                (moves.moving() ? moves.before(surface.b, left_) : surface.b) - ball.center;
            const Vec2 nearest = nearest_on_segment(a, b, {});
            const double gap = length(nearest) - params_.radius;
            const bool above = cross(b - a, -a) * (b.x - a.x) > 0;
            if (surface.one_way && (!above || gap < -params_.radius / 8)) return;
            visit(surface, a, b, nearest, gap);
        });
    }

    Vec2 velocity_of(const Surface& surface, Vec2 point) const {
        const Motion& moves = surface.motion;
        return moves.angular_velocity == 0 ? moves.velocity
                                           : moves.velocity_at(moves.after(point, left_));
    }

    void part_from_others(std::size_t i) {
        Ball& ball = balls_[i];
        for_each_ball([&](std::size_t j) {
            const Vec2 apart = ball.center - balls_[j].center;
            const double overlap = 2 * params_.radius - length(apart);
            if (i == j || overlap <= touching || (is_jammed(ball) && overlap < params_.radius / 40))
                return;
            const Vec2 way_out = (apart == Vec2{} ? Vec2{0, 1} : normalized(apart)) *
                                 (i < j ? overlap / 2 : overlap);
            double share = clear_share(ball, way_out);
            for_each_ball([&](std::size_t k) {
                if (k != i) share = std::min(share, share_before(i, k, way_out));
            });
            ball.center += way_out * share;
        });
    }

    void touch_world(std::size_t i) {
        Ball& ball = balls_[i];
        touches_[i].clear();
        Vec2 way_out;
        for_each_surface(
            ball, {}, [&](const Surface& surface, Vec2, Vec2, Vec2 nearest, double gap) {
                if (gap > touching) return;
                const Touch touch{normalized(-nearest), velocity_of(surface, ball.center + nearest),
                                  surface.material.grip, surface.material.conveyor};
                if (surface.one_way && gap < -touching &&
                    dot(ball.velocity - touch.velocity, touch.normal) > 0.1)
                    return;
                add_touch(touches_[i], touch);
                // It was put there, or has grown, or the surface turns.
                if (gap < -touching && -gap > length(way_out)) way_out = touch.normal * -gap;
            });
        ball.center += way_out * (way_out == Vec2{} ? 0 : clear_share(ball, way_out));
    }

    bool are_touching(std::size_t i, std::size_t j) const {
        return length(balls_[j].center - balls_[i].center) <= 2 * params_.radius + touching;
    }

    bool rebound_from(std::size_t i, const Touch& touch) {
        Ball& ball = balls_[i];
        const double speed = rebound(ball, touch, params_);
        if (speed >= params_.min_bounce_speed)
            report(BallEvent::Type::wall, i, 0, ball.center - touch.normal * params_.radius, speed);
        return speed > 0;
    }

    bool turn_back() {
        bool any = false;
        for_each_ball([&](std::size_t i) {
            Ball& ball = balls_[i];
            for (const Touch& touch : touches_[i]) any = rebound_from(i, touch) || any;
            for_each_ball(
                [&](std::size_t j) {
                    const double speed = are_touching(i, j) ? rebound(ball, balls_[j], params_) : 0;
                    any = any || speed > 0;
                    if (speed > 0.01)
                        report(BallEvent::Type::ball, i, j, (ball.center + balls_[j].center) / 2,
                               speed);
                },
                i + 1);
        });
        return any;
    }

    /// Another ball holds one up, or holds it back, as a surface would.
    void lean_on_others(std::size_t i) {
        for_each_ball([&](std::size_t j) {
            if (i == j || !are_touching(i, j)) return;
            const Vec2 normal = normalized(balls_[i].center - balls_[j].center);
            const Ball& other = balls_[j];
            if (other.supported && length(other.velocity) < 0.01 && normal != Vec2{})
                add_touch(touches_[i], {normal});
        });
    }

    /// The share of a motion that takes the ball up to the first surface that it is not yet
    /// touching.
    double clear_share(const Ball& ball, Vec2 motion, double seconds = 0) {
        double share = 1;
        for_each_surface(
            ball, motion, [&](const Surface& surface, Vec2 a, Vec2 b, Vec2 nearest, double gap) {
                const Vec2 relative =
                    motion - velocity_of(surface, ball.center + nearest) * seconds;
                const double radius = reach_of(params_.radius, length(nearest));
                if (surface.one_way && gap <= touching) return;
                share = std::min(share, sweep_circle(radius, relative, a, b).value_or(1));
            });
        return share;
    }

    /// The same for a ball that moves by `motion` as another ball sees it.
    double share_before(std::size_t i, std::size_t other, Vec2 motion) const {
        const Vec2 apart = balls_[other].center - balls_[i].center;
        return sweep_circle(reach_of(2 * params_.radius, length(apart)), motion, apart).value_or(1);
    }

    void move() {
        std::array<Vec2, Balls::capacity> motions{};
        double share = 1;
        for_each_ball([&](std::size_t i) {
            motions[i] = ball_after(i, left_).center - balls_[i].center;
            share = std::min(share, clear_share(balls_[i], motions[i], left_));
        });
        for_each_ball([&](std::size_t i) {
            for_each_ball(
                [&](std::size_t j) {
                    share = std::min(share, share_before(i, j, motions[i] - motions[j]));
                },
                i + 1);
        });
        for_each_ball([&](std::size_t i) {
            const Vec2 center = balls_[i].center + motions[i] * share;
            balls_[i] = ball_after(i, left_ * share);
            balls_[i].center = center;
        });
        left_ *= 1 - share;
    }

    /// Takes the rest of the tick for one ball, so that a pile-up holds back no ball outside it.
    void move_alone(std::size_t i) {
        touch_world(i);
        for (const Touch& touch : touches_[i]) rebound_from(i, touch);
        lean_on_others(i);
        const Vec2 motion = ball_after(i, left_).center - balls_[i].center;
        double share = clear_share(balls_[i], motion, left_);
        for_each_ball([&](std::size_t j) {
            if (j != i) share = std::min(share, share_before(i, j, motion));
        });
        const Vec2 center = balls_[i].center + motion * share;
        balls_[i] = ball_after(i, left_ * share);
        balls_[i].center = center;
        events_.cut_short = events_.cut_short || share < 1;
    }

    /// Whether something that moves is deep in the ball, which has no room to give way.
    bool is_crushed(std::size_t i) {
        const auto squeezed = [&] {
            bool found = false;
            for_each_surface(
                balls_[i], {}, [&](const Surface& surface, Vec2, Vec2, Vec2, double gap) {
                    found = found || (surface.motion.moving() && !surface.one_way &&
                                      !surface.loose && gap < -crush_depth * params_.radius);
                });
            return found;
        };
        // A fast platform can pass right over a ball that cannot move.
        if (events_.cut_short && world_.solid_at(balls_[i].center, all_layers)) return true;
        if (!squeezed()) return false;
        touch_world(i);
        return squeezed();
    }

    bool is_jammed(const Ball& ball) const {
        return ball.jam.ticks >= jam_ticks_ && length(ball.velocity) < params_.min_bounce_speed / 4;
    }

    void watch_for_jam(std::size_t i) {
        Ball& ball = balls_[i];
        int balls_near = 0;
        for_each_ball([&](std::size_t j) {
            balls_near +=
                i != j && length(balls_[j].center - ball.center) < 2.1 * params_.radius ? 1 : 0;
        });
        int touches = balls_near;
        bool carried = false;
        for_each_surface(ball, {}, [&](const Surface& surface, Vec2, Vec2, Vec2, double gap) {
            if (gap > 0.005) return;
            ++touches;
            carried = carried || surface.motion.moving() || surface.material.conveyor != 0;
        });
        const bool let_go = ball.jam.ticks >= jam_ticks_ && touches < ball.jam.touches;
        const bool lively = length(ball.velocity) + std::abs(ball.roll) > params_.min_bounce_speed;
        if (balls_near == 0 || carried || let_go || lively ||
            length(ball.center - ball.jam.place) > params_.radius / 16) {
            ball.jam = {ball.center};
            return;
        }
        ball.jam = {ball.jam.place, std::min(ball.jam.ticks + 1, jam_ticks_), touches};
        if (is_jammed(ball))
            ball = {.center = ball.center, .angle = ball.angle, .supported = true, .jam = ball.jam};
    }

    Ball ball_after(std::size_t i, double seconds) const {
        return is_jammed(balls_[i]) ? balls_[i]
                                    : moved_on(balls_[i], touches_[i], params_, seconds);
    }

    void report(BallEvent::Type type, std::size_t ball, std::size_t other, Vec2 point,
                double speed) {
        if (type != BallEvent::Type::lost && events_.size() >= BallEvents::max_impacts) {
            events_.add_dropped(1);
            return;
        }
        events_.push({type, static_cast<std::uint8_t>(ball), static_cast<std::uint8_t>(other),
                      point, speed});
    }

    Balls& balls_;
    const BallParams& params_;
    const World& world_;
    double left_;  ///< Seconds of the tick.
    Ticks jam_ticks_;
    NearbySurfaces around_;
    std::array<Touches, Balls::capacity> touches_;
    BallEvents events_;
};

}  // namespace
}  // namespace props

BallEvents step(Balls& balls, const BallParams& params, int tick_rate, const World& world) {
    return props::BallTick{balls, params, tick_rate, world}.run();
}

}  // namespace hangtime
