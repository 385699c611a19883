// The mover: sweeps an upright box through a world, with every rule about slopes, steps, one-way
// platforms and moving surfaces. `BodyMover::move` is the place to start.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include <hangtime/world/mover.hpp>

#include "world/collision.hpp"
#include "world/shortcuts.hpp"

namespace hangtime {

namespace {

// Limits on iteration. Each is far above what a real level needs, and only bounds the work.
constexpr int max_walk_passes = 4096;
constexpr int max_bevel_sides = 16;
constexpr int max_slides = 16;
constexpr int max_nudge_passes = 8;
constexpr int max_pushes = 4;

/// Tiles of error that following a rotation in straight lines can leave.
constexpr double rotation_error = 0.1;
/// How many contact tolerances a body is slid down a steep face, to see whether it is held.
constexpr double wedge_probe = 16;
int sign_of(double value) {
    return (value > 0) - (value < 0);
}

Vec2 normal_of(const GroundSegment& ground) {
    return ground.gradient == 0 ? Vec2{0, 1} : normalized({-ground.gradient, 1});
}

/// The highest step, in tiles, allowing for the surface's own error.
double step_limit(const MoverRules& rules, const Surface& surface) {
    return rules.step_height + 2 * contact_tolerance(surface);
}

struct Stride {
    double run;       ///< Tiles across.
    double gradient;  ///< Rise per tile of that.
    double cost;      ///< How much of the walk each tile across uses up.
};

/// With no ground ahead, the body goes straight: off the ledge, or against the steep face.
Stride next_stride(const Support* ground, double left, int direction, bool along_slope) {
    if (ground == nullptr) return {left, 0, 1};
    const double gradient = ground->gradient * direction;
    const double cost = along_slope ? std::sqrt(1 + gradient * gradient) : 1;
    return {std::min(left / cost, ground->length), gradient, cost};
}

/// `motion` without its part that goes into the face.
Vec2 along_face(Vec2 motion, Vec2 normal) {
    return motion - normal * std::min(dot(motion, normal), 0.0);
}

/// Tiles that must be clear beyond a nudge for it to be worth making.
constexpr double nudge_clearance = 1.0 / 16;

/// One body's move through one tick. First it moves against the world as that was at the start of
/// the tick. Then the surfaces that moved carry and push it.
class BodyMover {
public:
    BodyMover(Body& body, const MoverRules& rules, NearbySurfaces& nearby, MoveResult& result)
        : body_{body}, rules_{rules}, result_{result}, nearby_{nearby} {}

    void move(std::span<const Vec2> segments);
    void settle();
    void hit_wall(const Surface& surface, Vec2 normal);

private:
    Hull hull() const { return {body_.position, body_.size}; }
    bool is_floor(Vec2 normal) const {
        return normal.y > 0 && std::abs(normal.x) <= normal.y * rules_.max_gradient;
    }
    bool is_floor(const GroundSegment& ground) const {
        return std::abs(ground.gradient) <= rules_.max_gradient;
    }

    /// A one-way ramp is found only from the height of its foot, so a step up to that is kept.
    bool is_ramp_on_step(const Collision& met, double lifted) const {
        return met.surface.one_way && is_floor(met.normal) &&
               lifted > contact_tolerance(met.surface);
    }

    bool depenetrate();
    void start_drop();
    /// Sets `contact` to where the body now touches the surface.
    void touch(Contact& contact, const Surface& surface, Vec2 normal) const;

    // On the ground.
    void walk(double distance, bool solid_only = false);
    std::optional<Collision> cast_on_foot(Vec2 motion, bool solid_only, bool wedged);
    std::optional<Support> next_ground(int direction, const SupportRange& reach);
    std::optional<Support> ground_behind(int direction, SupportRange reach);
    bool rests_on_steep_solid();
    void end_walk(const Collision& obstacle, double left, bool head_met, bool solid_only);
    bool climb_onto(const Support& support);
    void stand(const SupportRange& reach);
    bool is_step(const Support& support);
    std::optional<double> end_of_bevel(Hull at, int direction, bool downhill, const Surface& bevel);
    bool is_wedged(const Support& support);

    // In the air.
    void move_in_air(Vec2 motion);
    bool land(Vec2 motion, const Collision& floor);
    std::optional<Collision> cast_in_air(const Hull& from, Vec2 motion);
    Vec2 deflect(Vec2 motion, const Collision& collision);

    // Corner correction.
    bool nudge(Vec2& motion, Vec2 normal);
    bool lift_onto_ledge(double run);
    std::optional<double> clearance(Vec2 onward, Vec2 side, double limit);

    // Moving surfaces.
    void follow_moving_surfaces();
    bool apply_push(Vec2 start, const Surface* carrier);
    void displace(Vec2 motion, bool forced);

    Body& body_;
    const MoverRules& rules_;
    MoveResult& result_;
    Vec2 travel_;  ///< All the segments together.
    /// Not an optional, which g++ would clear on every tick.
    FixedList<Surface, 1> moving_ground_;
    NearbySurfaces& nearby_;
};

HANGTIME_NOINLINE void BodyMover::move(std::span<const Vec2> segments) {
    for (const Vec2 segment : segments) travel_ += segment;
    body_.wall = 0;
    if (!depenetrate()) return;

    if (rules_.drop_through) start_drop();
    if (body_.dropping)
        body_.dropping = !body_.grounded && nearby_.drop_through(hull(), body_.ground.point);

    const bool was_grounded = body_.grounded;
    double belt = was_grounded ? body_.ground.material.conveyor * rules_.tick_seconds : 0;
    for (const Vec2 segment : segments) {
        if (body_.grounded)
            walk(segment.x + std::exchange(belt, 0));
        else
            move_in_air(segment);
    }
    if (was_grounded || result_.landed) {
        stand({.down = rules_.step_height});
    } else if (body_.velocity.y <= 0 &&
               (segments.empty() || segments.back().y <= 0 || result_.ceiling)) {
        stand({});
    }
    result_.landed = result_.landed || (body_.grounded && !was_grounded);
    if (nearby_.any_moving()) follow_moving_surfaces();
}

/// A one-way platform that the feet are already in no longer holds them.
void BodyMover::start_drop() {
    const Vec2 slip{0, -NearbySurfaces::margin};
    const std::optional<Collision> solid = nearby_.cast(
        hull(), slip, [](const Surface& surface, const Impact&) { return !surface.one_way; });
    body_.position += slip * (solid ? solid->fraction : 1);
    body_.grounded = false;
    body_.dropping = true;
}

void BodyMover::settle() {
    body_.grounded = false;
    if (depenetrate() && body_.velocity.y <= 0) stand({});
}

/// Moves the body out of solids; returns false if it has to stay in one.
bool BodyMover::depenetrate() {
    if (!nearby_.is_clear(hull())) {
        // Depenetrating a crushed body could take it through the floor.
        const std::optional<Vec2> exit =
            body_.crushed ? std::nullopt : find_safe_depenetration(nearby_, hull(), max_separation);
        if (!exit) {
            body_.stuck = !body_.crushed;
            body_.velocity = {};
            return false;
        }
        body_.position += *exit;
    }
    body_.crushed = body_.stuck = false;
    return true;
}

void BodyMover::touch(Contact& contact, const Surface& surface, Vec2 normal) const {
    set_contact(contact, surface, contact_point(hull(), surface, normal), normal);
}

/// Removes the velocity into a wall, except what its lean or its retreat allows.
HANGTIME_NOINLINE HANGTIME_FLATTEN void BodyMover::hit_wall(const Surface& surface, Vec2 normal) {
    HANGTIME_ASSERT(normal.x != 0);
    const int side = -sign_of(normal.x);
    body_.wall = static_cast<std::int8_t>(side);
    touch(result_.obstacle, surface, normal);
    if (!body_.grounded && body_.carried.x * side > 0)
        body_.velocity.x += std::exchange(body_.carried.x, 0);

    const double retreat = surface.motion.velocity_at(result_.obstacle.point).x - body_.carried.x;
    const double lean = body_.velocity.y * normal.y / std::abs(normal.x);
    const double allowed = std::max(retreat * side, 0.0) + std::max(lean, 0.0);
    if (body_.velocity.x * side > allowed) body_.velocity.x = allowed * side + 0.0;
}

// On the ground the body follows the outline segment by segment, rather than moving and then
// snapping down. So it holds the ground at any speed, and a crest cannot launch it.

void BodyMover::walk(double distance, bool solid_only) {
    const int direction = sign_of(distance);

    double left = std::abs(distance);
    std::optional<Collision> obstacle;
    bool head_met = false;
    for (int pass = 0; pass < max_walk_passes && left > 0; ++pass) {
        const SupportRange reach{obstacle ? rules_.step_height : 0, rules_.step_height, solid_only};
        const std::optional<Support> support = next_ground(direction, reach);
        const double height_before = body_.position.y;
        const bool stepped_on = support && climb_onto(*support);
        if (!stepped_on && obstacle) break;

        const auto [run, gradient, cost] =
            next_stride(support ? &*support : nullptr, left, direction, rules_.speed_along_slope);
        const Vec2 motion{run * direction, run * gradient};

        const bool wedged = !support && rests_on_steep_solid();
        const std::optional<Collision> collision = cast_on_foot(motion, solid_only, wedged);
        const double fraction = collision ? collision->fraction : 1;
        head_met = collision && collision->normal.y < 0;
        const bool stalled = collision && run * fraction <= contact_tolerance(collision->surface) &&
                             !is_ramp_on_step(*collision, body_.position.y - height_before);
        if (stalled) body_.position.y = height_before;
        if (stalled && obstacle) {
            // Blocked twice in one place, so the obstacle is neither a step nor a slope.
            if (std::abs(collision->normal.x) > std::abs(obstacle->normal.x)) obstacle = collision;
            break;
        }
        body_.position += motion * fraction;
        left = !collision && run == left / cost ? 0 : left - run * fraction * cost;
        obstacle = collision;
    }
    if (obstacle && left > 0) end_walk(*obstacle, left * direction, head_met, solid_only);
}

/// The floor or step that a walk goes on along, if there is one.
std::optional<Support> BodyMover::next_ground(int direction, const SupportRange& reach) {
    std::optional<Support> support = nearby_.support(hull(), direction, reach);
    if (support && !is_floor(*support) && !is_step(*support))
        support = support->surface.one_way ? ground_behind(direction, reach) : std::nullopt;
    return support;
}

/// A steep one-way is walked through, so it must not hide ground that rises behind it.
std::optional<Support> BodyMover::ground_behind(int direction, SupportRange reach) {
    reach.steepest_one_way = rules_.max_gradient;
    const std::optional<Support> behind = next_ground(direction, reach);
    return behind && behind->gradient * direction > 0 ? behind : std::nullopt;
}

/// A steep one-way does not block: it can be walked through from behind, and would then be a trap.
/// One that wedges the body on a steep solid does, as beyond it there is no climbing back.
std::optional<Collision> BodyMover::cast_on_foot(Vec2 motion, bool solid_only, bool wedged) {
    return nearby_.cast(hull(), motion, [&](const Surface& surface, const Impact& impact) {
        return !surface.one_way || (!solid_only && (wedged || is_floor(impact.normal)));
    });
}

bool BodyMover::rests_on_steep_solid() {
    if (is_floor(body_.ground.normal)) return false;
    const std::optional<Support> solid = nearby_.support(hull(), 0, {.solid_only = true});
    return solid && !is_floor(*solid);
}

void BodyMover::end_walk(const Collision& obstacle, double left, bool head_met, bool solid_only) {
    const int direction = sign_of(left);
    // A one-way ramp with no head room would be a trap, so the floor under it is taken instead.
    if (!solid_only && (head_met || obstacle.normal.y < 0) &&
        nearby_.support(hull(), direction, {.solid_only = true})) {
        return walk(left, true);
    }
    body_.velocity.y = 0;
    // A ceiling that stops a climb acts as a wall.
    const bool faces_walk = obstacle.normal.x * direction < 0;
    hit_wall(obstacle.surface, faces_walk ? obstacle.normal : Vec2{-1.0 * direction, 0});
}

/// Puts the feet at the support's height, if there is head room.
bool BodyMover::climb_onto(const Support& support) {
    const Vec2 lift{0, support.height};
    if (lift.y > contact_tolerance(support.surface) && nearby_.cast(hull(), lift)) return false;
    const bool level = support.gradient == 0;
    body_.position.y = level ? support.surface.bounds().max.y : body_.position.y + lift.y;
    return true;
}

/// Decides whether the body is grounded, and if so rests it exactly on the ground.
void BodyMover::stand(const SupportRange& reach) {
    const std::optional<Support> support = nearby_.support(hull(), 0, reach);
    body_.grounded = support && (is_floor(*support) || is_wedged(*support) || is_step(*support)) &&
                     climb_onto(*support);
    moving_ground_.clear();
    if (!body_.grounded) return;

    const Surface& surface = support->surface;
    touch(body_.ground, surface, normal_of(*support));
    body_.velocity.y = 0;
    body_.carried = {surface.material.conveyor, 0};
    if (!surface.motion.moving()) return;
    body_.carried += surface.motion.velocity_at(body_.ground.point);
    moving_ground_.push(surface);
}

/// Whether a steep support is only the bevel of a step: floor above it, floor or a crevice below,
/// and no more than the step height between them.
bool BodyMover::is_step(const Support& support) {
    if (rules_.step_height <= 0) return false;
    const Hull on = hull().moved({0, support.height});
    HANGTIME_ASSERT(!is_floor(support));
    const int uphill = sign_of(support.gradient);
    const std::optional<double> top = end_of_bevel(on, uphill, false, support.surface);
    const std::optional<double> foot =
        top ? end_of_bevel(on, -uphill, true, support.surface) : std::nullopt;
    return foot && std::abs(*top - *foot) <= step_limit(rules_, support.surface);
}

/// The height at which a run of steep ground segments ends, if that is within a step of the feet. A
/// walk goes through a steep one-way, so that cannot end a solid bevel.
std::optional<double> BodyMover::end_of_bevel(Hull at, int direction, bool downhill,
                                              const Surface& bevel) {
    const double limit = step_limit(rules_, bevel);
    SupportRange reach{limit, limit};
    if (!bevel.one_way) reach.steepest_one_way = rules_.max_gradient;
    const double start = at.feet.y;
    for (int pass = 0; pass < max_bevel_sides && std::abs(at.feet.y - start) <= limit; ++pass) {
        const std::optional<Support> next = nearby_.support(at, direction, reach);
        if (!next) break;
        if (is_floor(*next)) return at.feet.y + next->height;
        const bool descends = next->gradient * direction < 0;
        if (descends != downhill) return downhill ? std::optional{at.feet.y} : std::nullopt;

        at = at.moved({0, next->height});
        const double run = std::min(next->length, 2 * limit / std::abs(next->gradient)) * direction;
        const Vec2 motion{run, run * next->gradient};
        // Going up, it stops at whatever juts out of the face, as the top of that may be the floor.
        const std::optional<Collision> collision =
            nearby_.cast(at, motion, [&](const Surface& surface, const Impact& impact) {
                return !surface.one_way || (descends && (bevel.one_way || is_floor(impact.normal)));
            });
        at = at.moved(motion * (collision ? collision->fraction : 1));
        if (collision && descends) return at.feet.y;
    }
    return std::nullopt;
}

/// Whether something on the other side stops the body from sliding down a steep support.
bool BodyMover::is_wedged(const Support& support) {
    const Vec2 normal = normal_of(support);
    const Vec2 downhill{normal.y * sign_of(normal.x), -std::abs(normal.x)};
    const double distance = wedge_probe * contact_tolerance(support.surface) / normal.y;
    const auto holds = [&](const Surface& other, const Impact& impact) {
        const double gap = -dot(downhill, impact.normal) * distance * impact.fraction;
        return gap <= contact_tolerance(support.surface) + contact_tolerance(other) &&
               (is_floor(impact.normal) || impact.normal.x * normal.x < 0);
    };
    return nearby_.cast(hull().moved({0, support.height}), downhill * distance, holds).has_value();
}

void BodyMover::move_in_air(Vec2 motion) {
    Vec2 last_normal;
    for (int pass = 0; pass < max_slides && motion != Vec2{}; ++pass) {
        std::optional<Collision> collision = cast_in_air(hull(), motion);
        if (!collision) {
            body_.position += motion;
            return;
        }
        const bool at_once =
            length(motion) * collision->fraction <= contact_tolerance(collision->surface);
        body_.position += motion * collision->fraction;
        motion = motion * (1 - collision->fraction);

        if (is_floor(collision->normal)) {
            if (land(motion, *collision)) return;
            collision->normal = {-1.0 * sign_of(motion.x), 0};
        } else if (nudge(motion, collision->normal)) {
            continue;
        }

        const Vec2 deflected = deflect(motion, *collision);
        const bool creased = at_once && dot(deflected, last_normal) < -parallel_tolerance;
        last_normal = collision->normal;
        if (!creased) {
            motion = deflected;
        } else if (motion.y > 0) {
            result_.ceiling = true;
            body_.velocity.y = std::min(body_.velocity.y, 0.0);
            return;
        } else {
            // Between two faces. If they hold the body it is ground; if not, it can still drop.
            motion.x = 0;
        }
    }
}

/// Returns false, changing nothing, if the feet met only the very corner and can get no further on.
bool BodyMover::land(Vec2 motion, const Collision& floor) {
    const Body before = body_;
    body_.grounded = true;
    touch(body_.ground, floor.surface, floor.normal);
    body_.velocity.y = 0;
    walk(motion.x);
    const bool blocked = body_.wall != 0 && std::abs(body_.position.x - before.position.x) <=
                                                contact_tolerance(floor.surface);
    const std::optional<GroundSegment> ground = ground_segment_under(hull(), floor.surface, 0);
    if (blocked && motion.x != 0 && !(ground && is_floor(*ground))) {
        body_ = before;
        return false;
    }
    result_.landed = true;
    result_.fall_left = std::max(-motion.y, 0.0);
    return true;
}

/// A surface that retreats faster than the body follows has gone by the time the body gets there.
std::optional<Collision> BodyMover::cast_in_air(const Hull& from, Vec2 motion) {
    return nearby_.cast(from, motion, [&](const Surface& surface, const Impact& impact) {
        if (!surface.motion.moving() || surface.loose) return true;
        const Vec2 point =
            contact_point(from.moved(motion * impact.fraction), surface, impact.normal);
        const double retreat = -dot(surface.motion.velocity_at(point), impact.normal);
        return retreat <= 0 || retreat * rules_.tick_seconds < -dot(travel_, impact.normal);
    });
}

/// What is left of the motion, and of the velocity, after meeting something that is not a floor.
Vec2 BodyMover::deflect(Vec2 motion, const Collision& collision) {
    const Vec2 normal = collision.normal;
    if (is_floor(-normal)) {
        if (motion.y > 0) result_.ceiling = true;
        if (body_.wall == 0) touch(result_.obstacle, collision.surface, normal);
        body_.velocity = along_face({body_.velocity.x, std::min(body_.velocity.y, 0.0)}, normal);
        return along_face({motion.x, std::min(motion.y, 0.0)}, normal);
    }
    // Pushing into a steep face must neither climb it nor hold the body up on it.
    hit_wall(collision.surface, normal);
    if (motion.y * normal.y >= 0) return {-motion.y * normal.y / normal.x, motion.y};
    return along_face({motion.x * normal.x < 0 ? 0 : motion.x, motion.y}, normal);
}

// Corner correction. Several surfaces meet at a corner, so
// nothing here depends on which of them the sweep happened to report.

/// Returns whether the body was shifted. `motion` loses the part that would undo the shift.
bool BodyMover::nudge(Vec2& motion, Vec2 normal) {
    const double direction = sign_of(motion.x);
    if (is_floor(-normal)) {
        if (motion.y <= 0) return false;
        // Never against the way that the body is going.
        const auto shift_to = [&](double side) {
            return direction == -side
                       ? std::nullopt
                       : clearance({0, nudge_clearance}, {side, 0}, rules_.corner_nudge);
        };
        const std::optional<double> left = shift_to(-1);
        const std::optional<double> right = shift_to(1);
        if (left && right ? std::abs(*left - *right) < exact_contact_tolerance : !left && !right)
            return false;
        body_.position.x += !left || (right && *right < *left) ? *right : -*left;
        return true;
    }
    if (direction * normal.x >= 0) return false;
    if (lift_onto_ledge(motion.x)) {
        if (motion.y > 0) return true;
        result_.landed = body_.grounded = true;
        result_.fall_left = -motion.y;
        walk(std::exchange(motion, {}).x);
        return true;
    }
    const std::optional<double> duck =
        clearance({direction * nudge_clearance, 0}, {0, -1}, rules_.duck_nudge);
    if (!duck) return false;
    body_.position.y -= *duck;
    motion.y = std::min(motion.y, 0.0);
    return true;
}

bool BodyMover::lift_onto_ledge(double run) {
    if (rules_.ledge_nudge <= 0) return false;
    const SupportRange reach{.up = rules_.ledge_nudge, .solid_only = true};
    std::optional<Support> ledge = nearby_.support(hull(), sign_of(run), reach);
    double needed = std::min(std::abs(run), NearbySurfaces::margin);
    if (ledge && !is_floor(*ledge)) {
        // The top of a leaning face is further on. Short of it, a lift would only make a body
        // hover.
        needed = std::min(std::abs(run), body_.size.x);
        ledge = nearby_.support(hull().moved({std::copysign(needed, run), 0}), 0, reach);
    }
    if (!ledge || !is_floor(*ledge)) return false;
    const Vec2 lift{0, ledge->height};
    if (nearby_.cast(hull(), lift)) return false;

    // A trial walk shows whether there is room, and that this is the top rather than a joint.
    const Body before = body_;
    body_.position += lift;
    body_.wall = 0;
    walk(std::copysign(needed, run));
    const double climbed = body_.position.y - (before.position.y + lift.y);
    const bool room = body_.wall == 0 &&
                      climbed <= needed * rules_.max_gradient + contact_tolerance(ledge->surface);
    body_ = before;
    if (!room) return false;
    body_.position += lift;
    result_.lifted += lift.y;
    return true;
}

/// How far along `side` the body must shift to be able to go `onward`, if that is within `limit`.
std::optional<double> BodyMover::clearance(Vec2 onward, Vec2 side, double limit) {
    if (limit <= 0) return std::nullopt;
    const Box box = Box::standing_at({}, body_.size);
    const double trailing = std::min(dot(box.min, side), dot(box.max, side));
    double shift = 0;
    for (int pass = 0; pass < max_nudge_passes; ++pass) {
        const Hull shifted = hull().moved(side * shift);
        const double before = shift;
        bool too_far = false;
        nearby_.for_each(shifted.bounds().swept(onward), [&](const Surface& surface) {
            if (surface.one_way || !sweep(shifted, onward, surface)) return;
            const double needed = std::max(dot(surface.a - body_.position, side),
                                           dot(surface.b - body_.position, side)) -
                                  trailing;
            too_far = too_far || needed > limit + contact_tolerance(surface);
            shift = std::max(shift, needed);
        });
        if (too_far) break;
        if (shift != before) continue;
        if (shift == 0 || nearby_.cast(hull(), side * shift)) break;
        return shift;
    }
    return std::nullopt;
}

// The second half of a move: what moved during the tick now carries and pushes the body.

void BodyMover::follow_moving_surfaces() {
    const double leeway = std::min({rotation_error, body_.size.x / 2, body_.size.y / 2});
    const Vec2 start = body_.position;
    const std::optional<Surface> carrier =
        moving_ground_.empty() ? std::nullopt : std::optional{moving_ground_[0]};
    const bool was_grounded = body_.grounded;
    nearby_.catch_up();

    if (carrier) {
        const Vec2 point = body_.ground.point;
        Vec2 carry = carrier->motion.after(point, rules_.tick_seconds) - point;
        // A body that has only just landed has spent this tick's sideways travel in the air.
        const Vec2 normal = body_.ground.normal;
        if (result_.landed) carry = {0, dot(carry, normal) / normal.y};
        displace(carry, false);
    }
    for (int pass = 0; pass < max_pushes && apply_push(start, carrier ? &*carrier : nullptr);
         ++pass) {
    }

    const double displaced = std::abs(body_.position.x - start.x) * rules_.max_gradient;
    const SupportRange reach{carrier ? leeway : 0, leeway + displaced};
    if (body_.grounded) stand(reach);
    if (!nearby_.is_clear(hull())) {
        const std::optional<Vec2> exit = find_depenetration(nearby_, hull(), leeway);
        body_.crushed = !exit;
        body_.position += exit.value_or(Vec2{});
        if (exit && (body_.grounded || was_grounded)) stand(reach);
    }
    result_.landed = result_.landed || (body_.grounded && !was_grounded);
}

/// Lets the first moving surface that runs into the body push it; returns whether one did.
bool BodyMover::apply_push(Vec2 start, const Surface* carrier) {
    const double seconds = rules_.tick_seconds;
    const Hull from{start, body_.size};
    std::optional<Collision> first;
    Vec2 closing;
    const Box path = from.bounds().joined(hull().bounds());
    nearby_.for_each(path, [&](const Surface& now) {
        if (!now.motion.moving() || (carrier != nullptr && now.id == carrier->id)) return;
        Surface before = now;
        before.a = now.motion.before(now.a, seconds);
        before.b = now.motion.before(now.b, seconds);
        // A turn is taken as a straight line below, which must not make a hit of a near miss.
        if (!before.bounds().joined(now.bounds()).touches(path)) return;
        // The body's motion as that surface sees it.
        const Vec2 point = contact_point(from, before, {});
        const Vec2 motion = body_.position - start - (now.motion.after(point, seconds) - point);
        const std::optional<Impact> impact = sweep(from, motion, before);
        if (!impact || (first && first->rank <= impact->rank)) return;
        if ((now.one_way || now.loose) && !is_floor(impact->normal)) return;
        first = Collision{*impact, now};
        closing = motion;
    });
    if (!first) return false;

    const Vec2 normal = first->normal;
    const double depth = -dot(closing, normal) * (1 - first->fraction);
    const bool level = is_floor(normal) || is_floor(-normal);
    const bool forced = !first->surface.one_way && !first->surface.loose;
    displace(level ? Vec2{0, depth / normal.y} : normal * depth, forced);

    const double rise = first->surface.motion.velocity_at(body_.position).y;
    if (is_floor(normal) && body_.velocity.y <= std::max(rise, 0.0)) body_.grounded = true;
    if (is_floor(-normal)) body_.velocity.y = std::min(body_.velocity.y, 0.0);
    return true;
}

/// Displaces the body without changing its velocity. Only what stands still can stop that; other
/// moving surfaces act through `apply_push`.
void BodyMover::displace(Vec2 motion, bool forced) {
    const auto blocks = [&](const Surface& surface, const Impact&) {
        return !surface.motion.moving() && !(forced && surface.loose);
    };
    for (int pass = 0; pass < max_pushes && motion != Vec2{}; ++pass) {
        const std::optional<Collision> collision = nearby_.cast(hull(), motion, blocks);
        const double fraction = collision ? collision->fraction : 1;
        body_.position += motion * fraction;
        if (!collision) return;
        motion = motion * (1 - fraction);
        const Vec2 normal = collision->normal;
        if (is_floor(normal) || is_floor(-normal))
            motion.y = -motion.x * normal.x / normal.y;
        else
            motion.x = -motion.y * normal.y / normal.x;
    }
}

/// Decides whether the move is on the ground, and gathers what lies around `path`, which is
/// relative to the feet and grows by what a walk may climb. Returns false if it is too long to
/// gather at once.
bool gather_around(Body& body, Box& path, const MoverRules& rules, NearbySurfaces& nearby) {
    if (body.grounded && path.max.y <= 0) {
        path.max.y = climb_in(path.size().x, rules);
        path.min.y = -path.max.y;
    } else {
        body.grounded = false;
    }
    const Box box = body.bounds();
    if (path.size().x + path.size().y <= NearbySurfaces::piece) [[likely]] {
        nearby.gather(Box{box.min + path.min, box.max + path.max}.grown(NearbySurfaces::margin));
        return true;
    }
    nearby.gather(box.grown(NearbySurfaces::margin));
    return false;
}

void move_along(Body& body, std::span<const Vec2> segments, const MoverRules& rules,
                const World& world, MoveResult& result) {
    Vec2 end;
    Box path;
    for (const Vec2 segment : segments) {
        end += segment;
        path = path.joined({end, end});
    }
    NearbySurfaces nearby{world, body.mask, rules.tick_seconds};
    gather_around(body, path, rules, nearby);
    BodyMover{body, rules, nearby, result}.move(segments);
}

HANGTIME_NOINLINE MoveResult move_flipped(Body& body, std::span<const Vec2> segments,
                                          const MoverRules& rules, const World& world) {
    std::array<Vec2, 16> path;
    HANGTIME_ASSERT(segments.size() <= path.size());
    const std::size_t count = std::min(segments.size(), path.size());
    for (std::size_t i = 0; i < count; ++i) path[i] = mirrored(segments[i]);
    Body image = mirrored(body);
    MoveResult result = move_body(image, {path.data(), count}, rules, MirroredWorld{world});
    body = mirrored(image);
    result.obstacle.point = mirrored(result.obstacle.point);
    result.obstacle.normal = mirrored(result.obstacle.normal);
    return result;
}

}  // namespace

HANGTIME_NOINLINE HANGTIME_FLATTEN void move_among_surfaces(Body& body, Vec2 motion,
                                                            const MoverRules& rules,
                                                            const World& world,
                                                            MoveResult& result) {
    NearbySurfaces nearby{world, body.mask, rules.tick_seconds};
    Box path = Box::around({}, motion);
    if (gather_around(body, path, rules, nearby) && !nearby.any_moving() && nearby.gathered_all() &&
        !rules.drop_through) [[likely]] {
        const std::int8_t side = body.wall;
        const Surface* wall = nullptr;
        if (side != 0 && motion.x * side > 0) [[unlikely]]
            wall = pressed_wall(body, side, path, rules, nearby);
        if (move_unhindered(body, {wall != nullptr ? 0 : motion.x, motion.y}, rules, nearby))
            [[likely]] {
            if (wall != nullptr)
                BodyMover{body, rules, nearby, result}.hit_wall(*wall, {-1.0 * side, 0});
            return;
        }
    }
    const std::array segments{motion};
    BodyMover{body, rules, nearby, result}.move(segments);
}

HANGTIME_NOINLINE MoveResult move_body(Body& body, std::span<const Vec2> segments,
                                       const MoverRules& rules, const World& world) {
    HANGTIME_ASSERT(body.size.x > 0 && body.size.y > 0);
    HANGTIME_ASSERT(std::isfinite(body.position.x + body.position.y));
    HANGTIME_ASSERT(rules.tick_seconds >= 0);
    if (body.flipped) return move_flipped(body, segments, rules, world);
    MoveResult result;
    if (move_in_the_open(body, segments, rules, world)) return result;
    if (segments.size() == 1)
        move_among_surfaces(body, segments[0], rules, world, result);
    else
        move_along(body, segments, rules, world, result);
    return result;
}

MoveResult move_body(Body& body, Vec2 displacement, const MoverRules& rules, const World& world) {
    return move_body(body, std::span{&displacement, 1}, rules, world);
}

void settle(Body& body, const MoverRules& rules, const World& world) {
    MoveResult unused;
    NearbySurfaces nearby{world, body.mask, rules.tick_seconds};
    if (!body.flipped) return BodyMover{body, rules, nearby, unused}.settle();
    Body image = mirrored(body);
    settle(image, rules, MirroredWorld{world});
    body = mirrored(image);
}

}  // namespace hangtime
