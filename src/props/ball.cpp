// Balls that slide, roll and spin. A tick goes from impact to impact. Between impacts every ball
// moves in a straight line that has been swept, so none can tunnel.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/props/ball.hpp>

#include "motion/limits.hpp"
#include "world/collision.hpp"

namespace hangtime {
namespace props {
namespace {

// Tolerances and limits

/// Tiles. A gap this small is a contact.
constexpr double contact_tolerance = 1e-6;
/// Tiles around a ball in which surfaces are gathered.
constexpr double query_margin = 0.01;
/// Tiles/s. A smaller speed is a rounding error.
constexpr double speed_tolerance = 1e-9;
/// Tiles/s. A ball that is leaving a surface more slowly than this stays on it.
constexpr double separation_speed = 0.02;
/// Tiles/s. A ball that rises faster than this inside a one-way platform is passing through.
constexpr double pass_through_speed = 0.1;
/// Tiles/s. A slower ball can support another, and a slower impact between balls is no event.
constexpr double resting_speed = 0.01;
/// Faces whose normals have at least this dot product are a seam or a crest, and not a corner.
constexpr double seam_cosine = 0.999;
/// Radii. A ball that is deeper than this in a one-way platform ignores it.
constexpr double one_way_depth = 1.0 / 8;
/// Radii by which a ball can be squeezed before it is crushed.
constexpr double crush_depth = 0.25;
/// After this many substeps in one tick, each ball moves alone as far as its next impact.
constexpr int max_substeps = 64;
/// In each substep. An impulse can go down a row of balls and come back off a wall.
constexpr int max_impulse_passes = 16;

/// A slow ball that stays near others for this long is jammed, and is put to rest.
constexpr double jam_seconds = 0.5;
constexpr double jam_neighbour_distance = 2.1;  ///< Radii, between centres.
constexpr double jam_surface_gap = 0.005;       ///< Tiles within which a surface helps to hold it.
constexpr double jam_drift_divisor = 16;        ///< It may drift by its radius over this.
constexpr double jam_speed_fraction = 0.25;     ///< Of `min_bounce_speed`: it must be slower.
constexpr double jam_overlap_divisor = 40;      ///< It may overlap another by its radius over this.

// Swept circles

Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 along = b - a;
    const double fraction = a == b ? 0 : dot(point - a, along) / dot(along, along);
    return fraction <= 0 ? a : (fraction >= 1 ? b : a + along * fraction);
}

/// The fraction of `motion` after which a circle at the origin first touches the point. It must
/// start clear of it.
std::optional<double> sweep_circle(double radius, Vec2 motion, Vec2 point) {
    const double toward = dot(motion, point);
    const double aside = cross(motion, point);
    const double depth = dot(motion, motion) * radius * radius - aside * aside;
    if (toward <= 0 || depth <= 0) return std::nullopt;
    const double fraction = (toward - std::sqrt(depth)) / dot(motion, motion);
    return fraction <= 1 ? std::optional{std::max(fraction, 0.0)} : std::nullopt;
}

/// The same for a segment.
std::optional<double> sweep_circle(double radius, Vec2 motion, Vec2 a, Vec2 b) {
    const Vec2 along = normalized(b - a);
    const double side = std::copysign(1, cross(along, a));
    const double gap = cross(along, a) * side - radius;
    const double closing = cross(along, motion) * side;
    if (gap >= 0 && closing > 0 && gap <= closing) {
        const double reached = dot(motion * (gap / closing) - a, along);
        if (reached >= 0 && reached <= dot(b - a, along)) return gap / closing;
    }
    const std::optional<double> first = sweep_circle(radius, motion, a);
    const std::optional<double> second = sweep_circle(radius, motion, b);
    return first && second ? std::min(first, second) : (first ? first : second);
}

// Sliding and rolling on a surface

/// The direction along a surface in which a ball with positive `roll` rolls: right on a floor, up a
/// wall on its right, left under a ceiling.
constexpr Vec2 rolling_direction(Vec2 normal) {
    return {normal.y, -normal.x};
}

/// A ball's motion along its support, relative to that support.
struct Rolling {
    double speed = 0;
    double roll = 0;
    double distance = 0;
    double rim_distance = 0;  ///< The distance that its rim turned through.
};

/// Friction changes a solid ball's roll speed this many times as fast as its linear speed.
constexpr double spin_response = 2.5;

/// Advances for `seconds`, or until `gap` has closed at `closing`. Returns whether it did close.
bool accelerate(Rolling& now, Vec2 rates, double gap, double closing, double& seconds) {
    const bool closes = gap * closing < 0 && -gap / closing <= seconds;
    const double time = closes ? -gap / closing : seconds;
    now.distance += (now.speed + rates.x * time / 2) * time;
    now.rim_distance += (now.roll + rates.y * time / 2) * time;
    now.speed += rates.x * time;
    now.roll += rates.y * time;
    seconds -= time;
    return closes;
}

/// Tiles/s² at which friction removes the spin of a ball that cannot move.
double spin_friction(Vec2 normal, double grip, const BallParams& params) {
    return spin_response * params.friction * grip * params.gravity * normal.y;
}

/// Advances in closed form, in phases that end where sliding ends and where rolling stops.
Rolling advance_rolling(Rolling now, Vec2 normal, double grip, const BallParams& params,
                        double seconds) {
    const double downhill = params.gravity * normal.x;
    const double friction = spin_friction(normal, grip, params) / spin_response;
    const double resistance = params.rolling_resistance * normal.y;
    const bool can_roll = std::abs(downhill) <= (1 + spin_response) * friction;
    // Subtracting the support's speed and adding it back leaves a rounding error.
    if (std::abs(now.roll - now.speed) < speed_tolerance) now.roll = now.speed;

    constexpr int max_phases = 4;
    for (int phase = 0; phase < max_phases && seconds > 0; ++phase) {
        const double slip = now.roll - now.speed;
        if (slip != 0 || !can_roll) {
            const double pull = std::copysign(friction, slip != 0 ? slip : -downhill);
            const Vec2 rates{downhill + pull, -spin_response * pull};
            if (accelerate(now, rates, slip, rates.y - rates.x, seconds)) now.roll = now.speed;
            continue;
        }
        const double drive = downhill * spin_response / (1 + spin_response);
        if (now.speed == 0 && std::abs(drive) <= resistance) break;
        const double rate = drive - std::copysign(resistance, now.speed != 0 ? now.speed : drive);
        if (accelerate(now, {rate, rate}, now.speed, rate, seconds)) now.speed = now.roll = 0;
    }
    return now;
}

// One ball's motion between impacts, and its rebounds

/// Something that a ball is touching.
struct BallContact {
    Vec2 normal{};    ///< Towards the ball.
    Vec2 velocity{};  ///< The surface's, in tiles/s.
    double grip = 1;
    double conveyor = 0;
};
using BallContacts = FixedList<BallContact, 8>;

const BallContact* support_of(const Ball& ball, const BallContacts& contacts) {
    const BallContact* best = nullptr;
    for (const BallContact& contact : contacts) {
        if (contact.normal.y <= 0 ||
            dot(ball.velocity - contact.velocity, contact.normal) > separation_speed)
            continue;
        if (best == nullptr || contact.normal.y > best->normal.y) best = &contact;
    }
    return best;
}

Ball after_flight(Ball ball, const BallParams& params, double seconds) {
    const Vec2 gained{0, -params.gravity * seconds};
    ball.center += (ball.velocity + gained / 2) * seconds;
    ball.velocity += gained;
    const double roll = ball.roll * math::exp(-params.air_spin_decay * seconds);
    ball.angle -= (ball.roll + roll) / 2 * seconds / params.radius;
    ball.roll = std::abs(roll) < speed_tolerance ? 0 : roll;
    ball.supported = false;
    return ball;
}

Ball after_rolling(Ball ball, const BallContact& support, const BallParams& params,
                   double seconds) {
    const Vec2 along = rolling_direction(support.normal);
    const Vec2 belt = support.velocity + along * support.conveyor;
    const Rolling after = advance_rolling({dot(ball.velocity - belt, along), ball.roll},
                                          support.normal, support.grip, params, seconds);
    ball.center += along * after.distance + belt * seconds;
    ball.velocity = along * after.speed + belt;
    ball.roll = after.roll;
    ball.angle -= after.rim_distance / params.radius;
    ball.supported = true;
    return ball;
}

/// Held in a corner, where it can only spin.
Ball after_wedging(Ball ball, const BallContact& support, Vec2 velocity, const BallParams& params,
                   double seconds) {
    const double left =
        std::abs(ball.roll) - spin_friction(support.normal, support.grip, params) * seconds;
    ball.roll = left > 0 ? std::copysign(left, ball.roll) : 0;
    ball.angle -= ball.roll * seconds / params.radius;
    ball.center += velocity * seconds;
    ball.velocity = velocity;
    ball.supported = true;
    return ball;
}

/// The ball after `seconds`, if it makes no new contact.
Ball advanced(const Ball& ball, const BallContacts& contacts, const BallParams& params,
              double seconds) {
    const BallContact* support = support_of(ball, contacts);
    Ball next = support != nullptr ? after_rolling(ball, *support, params, seconds)
                                   : after_flight(ball, params, seconds);
    for (const BallContact& contact : contacts) {
        const double into =
            dot(next.center - ball.center - contact.velocity * seconds, contact.normal);
        if (&contact == support || into >= -speed_tolerance * seconds) continue;
        if (support != nullptr && dot(contact.normal, support->normal) < seam_cosine) {
            const Vec2 velocity = contact.velocity != Vec2{} ? contact.velocity : support->velocity;
            const bool slow = length(ball.velocity - velocity) <= params.min_bounce_speed;
            if (slow) return after_wedging(ball, *support, velocity, params, seconds);
        }
        next.center -= contact.normal * into;
    }
    return next;
}

/// Bounces a ball that is moving into a surface. Returns its approach speed, or 0 if it is not.
double rebound(Ball& ball, const BallContact& contact, const BallParams& params) {
    const double speed = -dot(ball.velocity - contact.velocity, contact.normal);
    if (speed <= speed_tolerance) return 0;
    ball.velocity += contact.normal * speed;
    if (speed < params.min_bounce_speed) return speed;
    const double turn =
        std::clamp(ball.roll * params.deflection, -params.max_deflection, params.max_deflection);
    ball.velocity += contact.normal * (speed * params.wall_restitution) +
                     rolling_direction(contact.normal) * turn;
    ball.roll *= params.spin_kept;
    return speed;
}

/// The same for two balls in contact. Their spin is unchanged.
double rebound(Ball& one, Ball& other, const BallParams& params) {
    const Vec2 normal = normalized(other.center - one.center);
    const double speed = dot(one.velocity - other.velocity, normal);
    if (speed <= speed_tolerance) return 0;
    // One that lies on another would otherwise bounce on it for ever.
    constexpr double min_stacked_normal_y = 0.25;
    const bool settles = speed * std::abs(normal.y) > speed * min_stacked_normal_y &&
                         speed < params.min_bounce_speed;
    const Vec2 impulse = normal * (speed * (1 + (settles ? 0 : params.ball_restitution)) / 2);
    one.velocity -= impulse;
    other.velocity += impulse;
    return speed;
}

// The tick

/// The radius to sweep between two things that touch at `contact_distance` tiles and are now at
/// `distance`. Those that already touch may overlap a little, and are depenetrated afterwards.
double sweep_radius(double contact_distance, double distance) {
    constexpr double fraction_of_contact = 0.99;
    constexpr double fraction_of_distance = 0.9999;
    if (distance > contact_distance + contact_tolerance) return contact_distance;
    return std::min(fraction_of_contact * contact_distance, fraction_of_distance * distance);
}

/// In a full list, it replaces the contact that is most similar to another, so that no number of
/// floors can hide a wall.
void add_contact(BallContacts& contacts, const BallContact& contact) {
    if (contacts.push(contact)) return;
    const auto similarity = [](const BallContact& a, const BallContact& b) {
        return dot(a.normal, b.normal) - length(a.velocity - b.velocity);
    };
    double highest = similarity(contacts[0], contact);
    for (const BallContact& kept : contacts) highest = std::max(highest, similarity(kept, contact));
    BallContact* redundant = nullptr;
    for (std::size_t i = 1; i < contacts.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (similarity(contacts[i], contacts[j]) <= highest) continue;
            highest = similarity(contacts[i], contacts[j]);
            redundant = &contacts[i];
        }
    }
    if (redundant != nullptr) *redundant = contact;
}

class BallTick {
public:
    BallTick(Balls& balls, const BallParams& params, int tick_rate, const World& world)
        : balls_{balls},
          params_{params},
          world_{world},
          left_{1.0 / tick_rate},
          jam_ticks_{to_ticks(jam_seconds, tick_rate)},
          around_{world, all_layers, 0} {}

    BallEvents run() && {
        for (int substep = 0; substep < max_substeps && left_ > 0; ++substep) {
            for_each_ball([&](std::size_t i) { separate_from_balls(i); });
            for_each_ball([&](std::size_t i) { find_world_contacts(i); });
            for (int pass = 0; pass < max_impulse_passes && resolve_impacts(); ++pass) {
            }
            for_each_ball([&](std::size_t i) { add_ball_contacts(i); });
            move();
        }
        if (left_ > 0) for_each_ball([&](std::size_t i) { move_alone(i); });
        left_ = 0;
        for_each_ball([&](std::size_t i) {
            Ball& ball = balls_[i];
            ball.angle -= 2 * math::pi * std::floor(ball.angle / (2 * math::pi));
            update_jam(i);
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

    /// Visits the surfaces near a ball's path at the current time, relative to its centre.
    template <class Visit>
    void for_each_surface(const Ball& ball, Vec2 motion, Visit visit) {
        const Box area =
            Box{ball.center, ball.center}.grown(params_.radius + query_margin).swept(motion);
        around_.for_each(area, [&](const Surface& surface) {
            const Motion& moves = surface.motion;
            const Vec2 a =
                (moves.moving() ? moves.before(surface.a, left_) : surface.a) - ball.center;
            const Vec2 b =
                (moves.moving() ? moves.before(surface.b, left_) : surface.b) - ball.center;
            const Vec2 nearest = nearest_on_segment(a, b, {});
            const double gap = length(nearest) - params_.radius;
            const bool above = cross(b - a, -a) * (b.x - a.x) > 0;
            if (surface.one_way && (!above || gap < -params_.radius * one_way_depth)) return;
            visit(surface, a, b, nearest, gap);
        });
    }

    Vec2 velocity_of(const Surface& surface, Vec2 point) const {
        const Motion& moves = surface.motion;
        return moves.angular_velocity == 0 ? moves.velocity
                                           : moves.velocity_at(moves.after(point, left_));
    }

    void separate_from_balls(std::size_t i) {
        Ball& ball = balls_[i];
        for_each_ball([&](std::size_t j) {
            const Vec2 apart = ball.center - balls_[j].center;
            const double overlap = 2 * params_.radius - length(apart);
            if (i == j || overlap <= contact_tolerance ||
                (is_jammed(ball) && overlap < params_.radius / jam_overlap_divisor))
                return;
            const Vec2 push_out = (apart == Vec2{} ? Vec2{0, 1} : normalized(apart)) *
                                  (i < j ? overlap / 2 : overlap);
            double fraction = free_fraction(ball, push_out);
            for_each_ball([&](std::size_t k) {
                if (k != i) fraction = std::min(fraction, fraction_before(i, k, push_out));
            });
            ball.center += push_out * fraction;
        });
    }

    void find_world_contacts(std::size_t i) {
        Ball& ball = balls_[i];
        contacts_[i].clear();
        Vec2 push_out;
        for_each_surface(
            ball, {}, [&](const Surface& surface, Vec2, Vec2, Vec2 nearest, double gap) {
                if (gap > contact_tolerance) return;
                const BallContact contact{normalized(-nearest),
                                          velocity_of(surface, ball.center + nearest),
                                          surface.material.grip, surface.material.conveyor};
                if (surface.one_way && gap < -contact_tolerance &&
                    dot(ball.velocity - contact.velocity, contact.normal) > pass_through_speed)
                    return;
                add_contact(contacts_[i], contact);
                // It overlaps if it was placed there, its radius has grown, or the surface rotates.
                if (gap < -contact_tolerance && -gap > length(push_out))
                    push_out = contact.normal * -gap;
            });
        ball.center += push_out * (push_out == Vec2{} ? 0 : free_fraction(ball, push_out));
    }

    bool are_touching(std::size_t i, std::size_t j) const {
        return length(balls_[j].center - balls_[i].center) <=
               2 * params_.radius + contact_tolerance;
    }

    bool rebound_from(std::size_t i, const BallContact& contact) {
        Ball& ball = balls_[i];
        const double speed = rebound(ball, contact, params_);
        if (speed >= params_.min_bounce_speed)
            report(BallEvent::Type::wall, i, 0, ball.center - contact.normal * params_.radius,
                   speed);
        return speed > 0;
    }

    bool resolve_impacts() {
        bool any = false;
        for_each_ball([&](std::size_t i) {
            Ball& ball = balls_[i];
            for (const BallContact& contact : contacts_[i]) any = rebound_from(i, contact) || any;
            for_each_ball(
                [&](std::size_t j) {
                    const double speed = are_touching(i, j) ? rebound(ball, balls_[j], params_) : 0;
                    any = any || speed > 0;
                    if (speed > resting_speed)
                        report(BallEvent::Type::ball, i, j, (ball.center + balls_[j].center) / 2,
                               speed);
                },
                i + 1);
        });
        return any;
    }

    /// A resting ball supports or blocks another, as a surface would.
    void add_ball_contacts(std::size_t i) {
        for_each_ball([&](std::size_t j) {
            if (i == j || !are_touching(i, j)) return;
            const Vec2 normal = normalized(balls_[i].center - balls_[j].center);
            const Ball& other = balls_[j];
            if (other.supported && length(other.velocity) < resting_speed && normal != Vec2{})
                add_contact(contacts_[i], {normal});
        });
    }

    /// The fraction of a motion before the ball hits a surface that it is not yet touching.
    double free_fraction(const Ball& ball, Vec2 motion, double seconds = 0) {
        double fraction = 1;
        for_each_surface(
            ball, motion, [&](const Surface& surface, Vec2 a, Vec2 b, Vec2 nearest, double gap) {
                const Vec2 relative =
                    motion - velocity_of(surface, ball.center + nearest) * seconds;
                const double radius = sweep_radius(params_.radius, length(nearest));
                if (surface.one_way && gap <= contact_tolerance) return;
                fraction = std::min(fraction, sweep_circle(radius, relative, a, b).value_or(1));
            });
        return fraction;
    }

    /// The same against another ball. `motion` is relative to that ball.
    double fraction_before(std::size_t i, std::size_t other, Vec2 motion) const {
        const Vec2 apart = balls_[other].center - balls_[i].center;
        return sweep_circle(sweep_radius(2 * params_.radius, length(apart)), motion, apart)
            .value_or(1);
    }

    void move() {
        std::array<Vec2, Balls::capacity> motions{};
        double fraction = 1;
        for_each_ball([&](std::size_t i) {
            motions[i] = ball_after(i, left_).center - balls_[i].center;
            fraction = std::min(fraction, free_fraction(balls_[i], motions[i], left_));
        });
        for_each_ball([&](std::size_t i) {
            for_each_ball(
                [&](std::size_t j) {
                    fraction = std::min(fraction, fraction_before(i, j, motions[i] - motions[j]));
                },
                i + 1);
        });
        for_each_ball([&](std::size_t i) {
            const Vec2 center = balls_[i].center + motions[i] * fraction;
            balls_[i] = ball_after(i, left_ * fraction);
            balls_[i].center = center;
        });
        HANGTIME_ASSERT(fraction >= 0 && fraction <= 1);
        left_ *= 1 - fraction;
    }

    /// Takes the rest of the tick for one ball, so that a pile-up delays no ball outside it.
    void move_alone(std::size_t i) {
        find_world_contacts(i);
        for (const BallContact& contact : contacts_[i]) rebound_from(i, contact);
        add_ball_contacts(i);
        const Vec2 motion = ball_after(i, left_).center - balls_[i].center;
        double fraction = free_fraction(balls_[i], motion, left_);
        for_each_ball([&](std::size_t j) {
            if (j != i) fraction = std::min(fraction, fraction_before(i, j, motion));
        });
        const Vec2 center = balls_[i].center + motion * fraction;
        balls_[i] = ball_after(i, left_ * fraction);
        balls_[i].center = center;
        events_.cut_short = events_.cut_short || fraction < 1;
    }

    /// Whether something that moves is deep in the ball, which cannot be pushed clear.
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
        find_world_contacts(i);
        return squeezed();
    }

    bool is_jammed(const Ball& ball) const {
        return ball.jam.ticks >= jam_ticks_ &&
               length(ball.velocity) < params_.min_bounce_speed * jam_speed_fraction;
    }

    /// Balls that hold each other in place would jitter for ever, so they are put to rest.
    void update_jam(std::size_t i) {
        Ball& ball = balls_[i];
        int balls_near = 0;
        for_each_ball([&](std::size_t j) {
            const double distance = length(balls_[j].center - ball.center);
            if (i != j && distance < jam_neighbour_distance * params_.radius) ++balls_near;
        });
        int contacts = balls_near;
        bool carried = false;
        for_each_surface(ball, {}, [&](const Surface& surface, Vec2, Vec2, Vec2, double gap) {
            if (gap > jam_surface_gap) return;
            ++contacts;
            carried = carried || surface.motion.moving() || surface.material.conveyor != 0;
        });
        const bool released = ball.jam.ticks >= jam_ticks_ && contacts < ball.jam.contacts;
        const bool fast = length(ball.velocity) + std::abs(ball.roll) > params_.min_bounce_speed;
        if (balls_near == 0 || carried || released || fast ||
            length(ball.center - ball.jam.anchor) > params_.radius / jam_drift_divisor) {
            ball.jam = {ball.center};
            return;
        }
        ball.jam = {ball.jam.anchor, std::min(ball.jam.ticks + 1, jam_ticks_), contacts};
        if (is_jammed(ball))
            ball = {.center = ball.center, .angle = ball.angle, .supported = true, .jam = ball.jam};
    }

    Ball ball_after(std::size_t i, double seconds) const {
        return is_jammed(balls_[i]) ? balls_[i]
                                    : advanced(balls_[i], contacts_[i], params_, seconds);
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
    double left_;  ///< Seconds of the tick that remain.
    Ticks jam_ticks_;
    NearbySurfaces around_;
    std::array<BallContacts, Balls::capacity> contacts_;
    BallEvents events_;
};

}  // namespace
}  // namespace props

void describe(StateTable& table, Ball& ball) {
    table.add("center", ball.center, {.step = 0.5});
    table.add("velocity", ball.velocity, {InSearch::rough});
    table.add("roll", ball.roll, {InSearch::rough});
    table.add("angle", ball.angle, {InSearch::ignored});
    table.add("supported", ball.supported, {InSearch::ignored});
    table.add("lost", ball.lost);
    table.add("jam_anchor", ball.jam.anchor, {InSearch::ignored});
    table.add("jam_ticks", ball.jam.ticks, {InSearch::ignored});
    table.add("jam_contacts", ball.jam.contacts, {InSearch::ignored});
}

void describe(StateTable& table, BallParams& ball) {
    const ParamTable params = params_of(ball);
    const auto add = [&](const char* key, double& value) {
        table.add(key, value, {.legal = params.find(key)->info.legal});
    };
    add("radius", ball.radius);
    add("gravity", ball.gravity);
    add("friction", ball.friction);
    add("rolling_resistance", ball.rolling_resistance);
    add("ball_restitution", ball.ball_restitution);
    add("wall_restitution", ball.wall_restitution);
    add("min_bounce_speed", ball.min_bounce_speed);
    add("deflection", ball.deflection);
    add("max_deflection", ball.max_deflection);
    add("spin_kept", ball.spin_kept);
    add("air_spin_decay", ball.air_spin_decay);
    add("strike_speed", ball.strike_speed);
    add("strike_spin", ball.strike_spin);
    add("pit_depth", ball.pit_depth);
}

void strike(Ball& ball, const BallShot& shot, const BallParams& params) {
    if (ball.lost) return;
    ball.jam = {};
    ball.velocity = normalized(shot.direction) * (params.strike_speed * shot.power);
    ball.roll = ball.velocity.x * std::clamp(shot.height, -1.0, 1.0) * params.strike_spin;
}

BallEvents step(Balls& balls, const BallParams& params, int tick_rate, const World& world) {
    HANGTIME_ASSERT(tick_rate > 0 && params.radius > 0);
    return props::BallTick{balls, params, tick_rate, world}.run();
}

}  // namespace hangtime
