// Crates. The mover takes each through the world and over the tops of what is below it. What is
// beside it is moved first, shoved if need be, and then acts as a wall. `CrateTick::run` gives the
// order.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>

#include <hangtime/things/crates.hpp>
#include <hangtime/world/queries.hpp>

#include "base/state_fields.hpp"
#include "world/collision.hpp"

namespace hangtime {
namespace {

/// Tiles of gap or overlap that count as touching.
constexpr double crate_contact = 1e-6;
/// Tiles within which a character may be holding on to a crate, or be carried into it.
constexpr double crate_vicinity = 0.5;
/// Bounds the recursion along a row or up a stack. It exceeds any `CrateParams::max_row`.
constexpr int max_crate_depth = 300;
/// The ground id of a crate on a character's head is this plus the character's index.
constexpr std::uint32_t first_head_id = Crates::first_id + 0x0400'0000;

Box previous_bounds(const Crate& crate) {
    return Box::standing_at(crate.previous_position, crate.body.size);
}

bool sinks_into(const Box& a, const Box& b) {
    return a.grown(-crate_contact).overlaps(b);
}

bool rests_on(const Box& upper, const Box& lower) {
    return std::abs(upper.min.y - lower.max.y) <= crate_contact &&
           upper.min.x < lower.max.x - crate_contact && lower.min.x < upper.max.x - crate_contact;
}

/// Tiles from `from` on to `to`, going to that side. Negative if `to` is not wholly beyond it.
double gap_towards(const Box& from, const Box& to, int side) {
    return side > 0 ? to.min.x - from.max.x : from.min.x - to.max.x;
}

/// Calls `visit(index)` for each crate that is there, and touches the area or did in this tick.
template <class Visit>
void each_crate(const Crates& crates, const Box& area, const Visit& visit) {
    const auto x_of = [&](std::uint32_t index) { return crates.all[index].previous_position.x; };
    const double left = area.min.x - crates.reach;
    auto at = std::partition_point(crates.by_x.begin(), crates.by_x.end(),
                                   [&](std::uint32_t index) { return x_of(index) < left; });
    for (; at != crates.by_x.end() && x_of(*at) <= area.max.x + crates.reach; ++at) {
        const Crate& crate = crates.all[*at];
        if (!crate.broken && previous_bounds(crate).joined(crate.bounds()).touches(area))
            visit(*at);
    }
}

void extend_reach(Crates& crates, const Crate& crate) {
    const double moved = std::abs(crate.body.position.x - crate.previous_position.x);
    crates.reach = std::max(crates.reach, crate.body.size.x / 2 + moved + crate_contact);
}

void sort_crates(Crates& crates) {
    const auto sort_by = [&](std::vector<std::uint32_t>& order, double Vec2::*first,
                             double Vec2::*second) {
        const auto before = [&](std::uint32_t a, std::uint32_t b) {
            const Vec2 one = crates.all[a].previous_position;
            const Vec2 other = crates.all[b].previous_position;
            return std::tie(one.*first, one.*second, a) < std::tie(other.*first, other.*second, b);
        };
        if (!std::is_sorted(order.begin(), order.end(), before))
            std::sort(order.begin(), order.end(), before);
    };
    sort_by(crates.by_x, &Vec2::x, &Vec2::y);
    sort_by(crates.by_y, &Vec2::y, &Vec2::x);
    crates.reach = 0;
    for (const Crate& crate : crates.all) extend_reach(crates, crate);
}

/// The world as one box meets it: with the tops of the crates that began the tick below it, and
/// any other surfaces that it is given.
class Underfoot final : public World {
public:
    Underfoot(const World& world, const Crates& crates, double feet)
        : world_{world}, crates_{crates}, feet_{feet} {}

    void add_head(const Box& box, Vec2 velocity, std::uint32_t id) {
        heads_.push(top_of(box, velocity, id));
    }
    void set_wall(const Surface& wall) { wall_ = wall; }

    void gather(const Box& area, SurfaceList& surfaces) const override {
        world_.gather(area, surfaces);
        each_crate(crates_, area, [&](std::uint32_t index) {
            const Crate& crate = crates_[index];
            if (previous_bounds(crate).max.y <= feet_ + crate_contact)
                surfaces.add(top_of(crate.bounds(), crate.velocity, Crates::first_id + index));
        });
        for (const Surface& head : heads_) surfaces.add(head);
        if (wall_) surfaces.add(*wall_);
    }
    bool solid_at(Vec2 point, Layers mask) const override { return world_.solid_at(point, mask); }

private:
    static Surface top_of(const Box& box, Vec2 velocity, std::uint32_t id) {
        return {{box.min.x, box.max.y}, box.max, id, 1, true, false, 0, {}, {velocity}};
    }

    const World& world_;
    const Crates& crates_;
    double feet_;
    FixedList<Surface, 16> heads_;
    std::optional<Surface> wall_;
};

/// Shortens a walk so that it ends over the first gap that the body fits into. The mover would
/// cross one that is no wider than the body and a tick's travel.
double stop_over_gap(const Body& body, double distance, const MoverRules& rules,
                     const World& world) {
    const double belt = body.ground.material.conveyor * rules.tick_seconds;
    const double total = distance + belt;
    if (total == 0) return distance;
    const double side = total > 0 ? 1 : -1;
    const double front = body.position.x + side * body.size.x / 2;
    const Box ahead = Box::around({front, body.position.y - rules.step_height},
                                  {front + total, body.position.y + rules.step_height});
    NearbySurfaces nearby{world, body.mask, rules.tick_seconds};
    FixedList<double, 16> edges;
    nearby.for_each(ahead, [&](const Surface& surface) {
        for (const Vec2 end : {surface.a, surface.b}) {
            if (ahead.contains(end)) edges.push(end.x - front);
        }
    });
    double nearest = total;
    for (const double edge : edges) {
        const Hull over{body.position + Vec2{edge, 0}, body.size};
        if (std::abs(edge) < std::abs(nearest) &&
            !nearby.support(over, 0, {rules.step_height, rules.step_height}))
            nearest = edge;
    }
    return nearest == total ? distance : nearest - belt;
}

class CrateTick {
public:
    CrateTick(Crates& crates, const CrateRules& rules, const World& world, const Pushers& pushers)
        : crates_{crates}, rules_{rules}, world_{world}, pushers_{pushers} {}

    void run(const BoxIndex* changing);

private:
    void begin();
    bool try_respawn(Crate& crate);
    void take_push(const Pusher& pusher);
    void yield_to_ride(const Body& body);
    void advance(std::uint32_t index);
    void advance_ground(const Body& body);
    void shove(std::uint32_t index, double distance, int row);
    void travel(std::uint32_t index, Vec2 motion, const MoverRules& mover, int row);
    void add_heads(const Crate& crate, Vec2 motion, Underfoot& view);
    double clear_way(std::uint32_t index, const Box& end, int row);
    bool has_head_room(const Box& box, double rise, int depth) const;
    Box after_ride(const Body& body);
    void wake_above(const Crate& crate);
    bool must_break(std::uint32_t index) const;
    bool traps(const Crate& crate, const Body& under) const;
    void note_characters(Crate& crate) const;
    void finish(std::uint32_t index, const BoxIndex* changing);

    template <class Visit>
    void each_body(const Visit& visit) const {
        for (std::size_t i = 0; i < count_; ++i) {
            if (const Body* body = pushers_[i].body) visit(*body, static_cast<std::uint32_t>(i));
        }
    }
    bool on_head(const Body& body) const { return body.ground.id - first_head_id < count_; }
    double seconds() const { return rules_.mover.tick_seconds; }

    Crates& crates_;
    const CrateRules& rules_;
    const World& world_;
    const Pushers& pushers_;
    std::size_t count_ = pushers_.size();
    bool any_awake_ = false;
    int depth_ = 0;
};

void CrateTick::run(const BoxIndex* changing) {
    begin();
    for (std::size_t i = 0; i < count_; ++i) take_push(pushers_[i]);
    if (!any_awake_) return;
    each_body([&](const Body& body, std::uint32_t) { yield_to_ride(body); });
    // From the bottom up, so that a crate finds its ground already moved.
    for (const std::uint32_t index : crates_.by_y) advance(index);
    for (const std::uint32_t index : crates_.by_y) {
        if (crates_[index].scratch.stepped) finish(index, changing);
    }
    for (Crate& crate : crates_.all) crate.scratch = {};
}

void CrateTick::begin() {
    bool moved = false;
    for (Crate& crate : crates_.all) {
        if (crate.broken && try_respawn(crate)) sort_crates(crates_);
        if (crate.previous_position != crate.body.position) moved = true, crate.asleep = false;
        if (crate.asleep) continue;
        any_awake_ = any_awake_ || !crate.broken;
        crate.previous_position = crate.body.position;
        crate.velocity = {};
        crate.pushed = 0;
        crate.ridden = crate.overtook = false;
    }
    if (moved) sort_crates(crates_);
}

bool CrateTick::try_respawn(Crate& crate) {
    if (crate.respawn_ticks > 0) --crate.respawn_ticks;
    if (crate.respawn_ticks > 0 || rules_.respawn_ticks == 0) return false;
    const Box place = Box::standing_at(crate.home, crate.body.size);
    bool taken = crates_.any_overlaps(place) || overlaps(world_, place) ||
                 overlaps(world_, place, {.rewind = seconds()});
    each_body([&](const Body& body, std::uint32_t) {
        taken = taken || sinks_into(place, body.bounds());
    });
    if (taken) return false;
    crate = {{.position = crate.home, .size = crate.body.size}, crate.home, {}, crate.home};
    return true;
}

/// A character on foot pushes each crate that its next step along the ground would meet.
void CrateTick::take_push(const Pusher& pusher) {
    if (pusher.speed == 0 || pusher.body == nullptr) return;
    Body& body = *pusher.body;
    const int side = pusher.speed > 0 ? 1 : -1;
    const double speed = std::min(std::abs(pusher.speed), rules_.params.push_speed);
    if (!body.grounded || body.velocity.x * side < 0 || speed == 0 || (body.mask & 1) == 0) return;

    const Box box = body.bounds();
    const double run = side * (speed * seconds() + 4 * crate_contact);
    const auto next_along = [&](Vec2 normal) {
        return box.moved({run, normal.y == 0 ? 0 : -run * normal.x / normal.y});
    };
    const bool level = body.ground.normal.x == 0;
    const double least_top = box.min.y + (level ? rules_.pusher_step : 0) + crate_contact;
    each_crate(crates_, box.grown(std::abs(run)), [&](std::uint32_t index) {
        Crate& crate = crates_.all[index];
        // At the foot of a slope, only the crate's ground shows which way the step goes.
        const bool meets = sinks_into(next_along(body.ground.normal), crate.bounds()) ||
                           sinks_into(next_along(crate.body.ground.normal), crate.bounds());
        if (!meets || !crate.body.grounded || crate.bounds().max.y <= least_top ||
            on_head(crate.body) || (crate.body.position.x - body.position.x) * side <= 0)
            return;
        double& push = side > 0 ? crate.scratch.right : crate.scratch.left;
        push = std::max(push, speed);
        crate.asleep = false;
        any_awake_ = true;
        body.velocity.x = side * std::max(body.velocity.x * side, speed);
    });
}

/// A crate gives way to a character that a platform moves into it, which it would otherwise crush.
void CrateTick::yield_to_ride(const Body& body) {
    const Box box = body.bounds();
    std::optional<Box> end;
    each_crate(crates_, box.grown(crate_vicinity), [&](std::uint32_t index) {
        Crate& crate = crates_.all[index];
        if (crate.asleep) return;
        crate.scratch.near_character = true;
        const int side = crate.body.position.x > body.position.x ? 1 : -1;
        if (gap_towards(box, previous_bounds(crate), side) < -crate_contact) return;
        if (!end) end = after_ride(body);
        if (!sinks_into(*end, crate.bounds())) return;
        advance(index);
        if (sinks_into(*end, crate.bounds()))
            shove(index, -side * gap_towards(*end, crate.bounds(), side), 1);
    });
}

/// Where platforms and crates will take a character in this tick, if it does nothing itself.
Box CrateTick::after_ride(const Body& body) {
    advance_ground(body);
    Body ridden = body;
    move_body(ridden, std::span<const Vec2>{}, rules_.mover,
              Underfoot{world_, crates_, body.position.y});
    return ridden.bounds();
}

void CrateTick::advance_ground(const Body& body) {
    const std::uint32_t ground = body.ground.id - Crates::first_id;
    if (body.grounded && ground < crates_.size()) advance(ground);
}

/// A crate's own tick, which it takes once.
void CrateTick::advance(std::uint32_t index) {
    Crate& crate = crates_.all[index];
    if (crate.asleep || crate.broken || crate.scratch.stepped || depth_ >= max_crate_depth) return;
    crate.scratch.stepped = crate.scratch.busy = true;
    ++depth_;
    advance_ground(crate.body);
    Vec2 motion;
    if (!crate.body.grounded) {
        const CrateParams& params = rules_.params;
        const Travel drop = fall({params.gravity, params.gravity, params.max_fall_speed},
                                 crate.body.velocity.y, seconds());
        crate.body.velocity.y = drop.velocity;
        motion.y = drop.distance;
    } else if (crate.scratch.left == 0 || crate.scratch.right == 0) {
        motion.x = (crate.scratch.right - crate.scratch.left) * seconds();
        crate.pushed = static_cast<std::int8_t>((motion.x > 0) - (motion.x < 0));
    }
    travel(index, motion, rules_.mover, 1);
    --depth_;
}

/// Moves a crate that has taken its tick further along the ground, as number `row` of a row.
void CrateTick::shove(std::uint32_t index, double distance, int row) {
    const Crate& crate = crates_[index];
    const bool opposed = (distance > 0 ? crate.scratch.left : crate.scratch.right) > 0;
    if (!crate.scratch.stepped || crate.scratch.busy || !crate.body.grounded || opposed ||
        row > rules_.params.max_row || depth_ >= max_crate_depth)
        return;
    MoverRules frozen = rules_.mover;
    frozen.tick_seconds = 0;
    ++depth_;
    travel(index, {distance, 0}, frozen, row);
    --depth_;
}

void CrateTick::travel(std::uint32_t index, Vec2 motion, const MoverRules& mover, int row) {
    Crate& crate = crates_.all[index];
    crate.scratch.busy = true;
    Underfoot view{world_, crates_, crate.previous_position.y};
    add_heads(crate, motion, view);
    const auto moved_by = [&](Vec2 own) {
        Body body = crate.body;
        if (body.grounded) own.x = stop_over_gap(body, own.x, mover, view);
        move_body(body, own, mover, view);
        return body;
    };

    Body end = moved_by(motion);
    if (const double run = end.position.x - crate.body.position.x; run != 0) {
        const double rise = end.position.y - crate.body.position.y;
        const bool climbs = rise > crate_contact && end.carried.y == 0;
        const double room = climbs && !has_head_room(crate.bounds(), rise, 0)
                                ? 0
                                : clear_way(index, end.bounds(), row);
        if (room < std::abs(run) - exact_contact_tolerance / 4) {
            const Box span = crate.bounds().joined(end.bounds()).grown(1);
            const double x =
                crate.body.position.x + std::copysign(crate.body.size.x / 2 + room, run);
            view.set_wall({{x, span.min.y}, {x, span.max.y}, Crates::first_id + index});
            end = moved_by(motion);
        }
    }
    // It keeps no sideways speed, so that it lands straight below where it left the ground.
    end.velocity.x = 0;
    if (!end.grounded) end.carried = {};
    crate.body = end;
    crate.velocity = (end.position - crate.previous_position) / seconds();
    crate.scratch.busy = false;
    if (crate.velocity == Vec2{}) return;
    extend_reach(crates_, crate);
    wake_above(crate);
}

void CrateTick::add_heads(const Crate& crate, Vec2 motion, Underfoot& view) {
    // The crate below may have started to move in this very tick.
    const std::uint32_t below = crate.body.ground.id - Crates::first_id;
    const Vec2 carried = crate.body.grounded && below < crates_.size() ? crates_[below].velocity
                                                                       : crate.body.carried;
    if (motion == Vec2{} && carried == Vec2{} && !crate.scratch.near_character) return;
    const Box path = crate.bounds().swept(motion + carried * seconds()).grown(crate_vicinity);
    each_body([&](const Body& body, std::uint32_t which) {
        const Box box = body.bounds();
        if (!box.touches(path) || box.max.y > crate.previous_position.y + crate_contact) return;
        const Box end = after_ride(body);
        view.add_head(end, (end.min - box.min) / seconds(), first_head_id + which);
    });
}

/// Moves the crates between this one and `end` out of its way, as far as they go. Returns how many
/// tiles across it can then travel.
double CrateTick::clear_way(std::uint32_t index, const Box& end, int row) {
    const Crate& crate = crates_[index];
    const Box start = crate.bounds();
    const int side = end.min.x > start.min.x ? 1 : -1;
    const double run = std::abs(end.min.x - start.min.x);
    const Box lane = end.swept({-side * run, 0});
    const auto in_lane = [&](const Box& box) {
        return box.min.y < lane.max.y - crate_contact && box.max.y > lane.min.y + crate_contact;
    };
    const auto was_ahead = [&](const Box& box) {
        return gap_towards(previous_bounds(crate), box, side) >= -crate_contact;
    };

    double room = run;
    const Box near = lane.joined(start).grown(crate_contact);
    each_crate(crates_, near, [&](std::uint32_t other_index) {
        Crate& other = crates_.all[other_index];
        if (other_index == index || !was_ahead(previous_bounds(other))) return;
        if (other.asleep && !in_lane(other.bounds())) return;
        other.asleep = false;
        advance(other_index);
        if (!in_lane(other.bounds())) return;
        const double overlap = run - gap_towards(start, other.bounds(), side);
        const bool head_on = other.body.carried.x * side < 0 && crate.body.carried.x * side > 0;
        if (overlap > exact_contact_tolerance / 4 && !head_on)
            shove(other_index, side * overlap, row + 1);
        room = std::min(room, gap_towards(start, other.bounds(), side));
    });
    each_body([&](const Body& body, std::uint32_t) {
        if (!body.bounds().touches(near) || !was_ahead(body.bounds())) return;
        const Box box = after_ride(body);
        if (in_lane(box)) room = std::min(room, gap_towards(start, box, side));
    });
    return std::max(room, 0.0);
}

/// Whether all that is stacked on the box can rise so many tiles.
bool CrateTick::has_head_room(const Box& box, double rise, int depth) const {
    const auto fits = [&](const Box& rider) { return !box_cast(world_, rider, {0, rise}); };
    bool room = true;
    each_crate(crates_, box.grown(crate_contact), [&](std::uint32_t index) {
        const Box rider = crates_[index].bounds();
        if (!room || !rests_on(rider, box)) return;
        // One that has had its tick, as it does early for a character on it, would be left behind.
        const bool has_moved = crates_[index].scratch.stepped && !crates_[index].scratch.busy;
        // Only a rider whose middle is on it is followed, or a brick pattern would be walked twice.
        const bool follows = depth < max_crate_depth && rider.center().x >= box.min.x &&
                             rider.center().x < box.max.x;
        room = !has_moved && fits(rider) && (!follows || has_head_room(rider, rise, depth + 1));
    });
    each_body([&](const Body& body, std::uint32_t) {
        room = room && (!rests_on(body.bounds(), box) || fits(body.bounds()));
    });
    return room;
}

void CrateTick::wake_above(const Crate& crate) {
    const Box path = previous_bounds(crate).joined(crate.bounds()).grown(crate_contact);
    each_crate(crates_, path, [&](std::uint32_t index) {
        Crate& other = crates_.all[index];
        if (other.body.position.y > crate.previous_position.y) other.asleep = false;
    });
}

bool CrateTick::must_break(std::uint32_t index) const {
    const Crate& crate = crates_[index];
    const Body& body = crate.body;
    if (body.crushed || body.stuck || body.position.y < -rules_.fall_depth) return true;
    const std::uint32_t head = body.ground.id - first_head_id;
    if (body.grounded && head < count_ && pushers_[head].body != nullptr &&
        traps(crate, *pushers_[head].body))
        return true;
    // Of two that a platform has forced together, the upper gives way.
    bool squeezed = false;
    each_crate(crates_, crate.bounds(), [&](std::uint32_t other) {
        squeezed =
            squeezed || (other != index && crates_[other].body.position.y <= body.position.y &&
                         sinks_into(crate.bounds(), crates_[other].bounds()));
    });
    return squeezed;
}

/// Whether the character that the crate rests on can step out from under it on neither side.
bool CrateTick::traps(const Crate& crate, const Body& under) const {
    const CrateWorld all{world_, crates_};
    const auto blocked = [&](int side) {
        const double run = -gap_towards(previous_bounds(crate), under.bounds(), side);
        const std::optional<Hit> hit =
            box_cast(all, under.bounds(), {side * run, 0}, {under.mask, false, seconds()});
        return hit.has_value();
    };
    return blocked(-1) && blocked(1);
}

void CrateTick::note_characters(Crate& crate) const {
    const Box start = previous_bounds(crate);
    each_body([&](const Body& body, std::uint32_t) {
        const Box box = body.bounds();
        const bool pushes = crate.pushed != 0 &&
                            (start.center().x - body.position.x) * crate.pushed > 0 &&
                            box.min.y < start.max.y - crate_contact;
        crate.ridden = crate.ridden || (!pushes && box.touches(start.grown(crate_contact)));
        crate.overtook =
            crate.overtook || box.grown(-exact_contact_tolerance / 2).overlaps(crate.bounds());
    });
}

void CrateTick::finish(std::uint32_t index, const BoxIndex* changing) {
    Crate& crate = crates_.all[index];
    if (must_break(index)) {
        wake_above(crate);
        const Body body{.position = crate.body.position, .size = crate.body.size};
        crate = {body, crate.previous_position, {}, crate.home, true, rules_.respawn_ticks};
        return;
    }
    if (crate.velocity != Vec2{}) return note_characters(crate);
    const Body& body = crate.body;
    if (changing == nullptr || !body.grounded || body.carried != Vec2{} || crate.pushed != 0 ||
        on_head(body))
        return;
    const std::uint32_t ground = body.ground.id - Crates::first_id;
    crate.asleep = ground >= crates_.size() || crates_[ground].asleep;
    changing->each(crate.bounds().grown(crate_contact), [&](std::size_t) { crate.asleep = false; });
}

class PusherSpan final : public Pushers {
public:
    explicit PusherSpan(std::span<const Pusher> pushers) : pushers_{pushers} {}

    std::size_t size() const override { return pushers_.size(); }
    Pusher operator[](std::size_t index) const override { return pushers_[index]; }

private:
    std::span<const Pusher> pushers_;
};

/// Keeps a pusher from stepping up on the crate, as it could downhill, and tells the mover that
/// this face retreats, so that the pusher keeps its speed. Rewound, it lies on the crate's side.
Surface pushed_face(const Crate& crate, std::uint32_t id) {
    const Box box = crate.bounds();
    const double side = crate.body.position.x -
                        crate.pushed * (crate.body.size.x / 2 + exact_contact_tolerance / 8);
    const double x = side + (crate.body.position.x - crate.previous_position.x);
    return {.a = {x, box.min.y},
            .b = {x, box.max.y + 2 * loose_overlap},
            .id = id,
            .loose = true,
            .motion = {{crate.velocity.x, 0}}};
}

}  // namespace

CrateRules CrateRules::from(const Rules& rules) {
    const Tuning& tuning = rules.tuning();
    const CrateParams& params = tuning.crate;
    return {
        params,
        MoverRules::from({.max_slope = tuning.body.max_slope, .step_height = params.step_height},
                         {0, 0}, rules.tick_rate()),
        params.respawn_delay > 0 ? std::max(rules.ticks(params.respawn_delay), 1) : 0,
        tuning.respawn.fall_depth, tuning.body.step_height};
}

Vec2 Crate::position_at(double alpha) const {
    return lerp(previous_position, body.position, alpha);
}

Crates Crates::from(std::span<const Box> boxes, const CrateRules& rules, const World& world) {
    Crates crates;
    for (const Box& box : boxes) {
        const Vec2 size{std::clamp(box.size().x, 0.01, 1000.0),
                        std::clamp(box.size().y, 0.01, 1000.0)};
        crates.all.push_back(
            {{.position = box.feet(), .size = size}, box.feet(), {}, box.feet(), true});
    }
    crates.by_x.resize(boxes.size());
    std::iota(crates.by_x.begin(), crates.by_x.end(), 0U);
    crates.by_y = crates.by_x;
    sort_crates(crates);
    // Each is settled among those below it. The rest count as broken until their turn.
    for (const std::uint32_t index : std::vector{crates.by_y}) {
        Crate& crate = crates.all[index];
        settle(crate.body, rules.mover, CrateWorld{world, crates});
        crate.broken = crate.body.stuck;
        crate.previous_position = crate.home = crate.body.position;
        if (crate.home.x != boxes[index].feet().x) sort_crates(crates);
    }
    sort_crates(crates);
    return crates;
}

Result<> Crates::validate(std::size_t count) const {
    if (all.size() != count) {
        return Problem{"the state has " + std::to_string(all.size()) + " crates, and the level " +
                       std::to_string(count)};
    }
    std::vector<std::uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0U);
    for (std::vector<std::uint32_t> order : {by_x, by_y}) {
        std::sort(order.begin(), order.end());
        if (order != indices) return Problem{"the state's order of crates does not list each once"};
    }
    return {};
}

bool Crates::any_touches(const Box& area) const {
    bool found = false;
    each_crate(*this, area,
               [&](std::uint32_t index) { found = found || all[index].bounds().touches(area); });
    return found;
}

bool Crates::any_overlaps(const Box& area) const {
    return any_touches(area.grown(-crate_contact));
}

// A character moves against the world as it was at the start of the tick. So a crate that moved is
// shown as moving only to carry someone. Otherwise it stands still where it has arrived, and nobody
// can step into its way and be crushed.
void Crates::gather(const Box& area, SurfaceList& surfaces) const {
    each_crate(*this, area, [&](std::uint32_t index) {
        const Crate& crate = all[index];
        const Box box = crate.bounds();
        Surface like{.id = first_id + index};
        if (crate.ridden || crate.overtook) {
            if (!crate.overtook && crate.velocity.y < 0)
                surfaces.add({box.min, {box.max.x, box.min.y}, like.id});
            like.motion.velocity = crate.velocity;
        } else if (crate.pushed != 0) {
            surfaces.add(pushed_face(crate, like.id));
        }
        surfaces.add_box(box, like);
    });
}

bool Crates::solid_at(Vec2 point, Layers mask) const {
    bool found = false;
    each_crate(*this, {point, point}, [&](std::uint32_t index) {
        const Box box = all[index].bounds();
        found = found || (box.contains(point) && point.x < box.max.x && point.y < box.max.y);
    });
    return found && (mask & 1) != 0;
}

void describe(StateTable& table, Crate& crate) {
    table.add("body", crate.body);
    table.add("previous_position", crate.previous_position, field::real);
    table.add("velocity", crate.velocity, field::any);
    table.add("home", crate.home, field::real);
    table.add("broken", crate.broken);
    table.add("respawn_ticks", crate.respawn_ticks, {InSearch::rough, 0, field::count.legal});
    table.add("pushed", crate.pushed, field::side);
    table.add("asleep", crate.asleep, field::any);
    table.add("ridden", crate.ridden, field::any);
    table.add("overtook", crate.overtook, field::any);
    table.skip(crate.scratch);
}

void describe(StateTable& table, Crates& crates) {
    table.add("all", crates.all);
    table.add("by_x", crates.by_x, field::any);
    table.add("by_y", crates.by_y, field::any);
    table.add("reach", crates.reach, field::real);
}

void CrateWorld::gather(const Box& area, SurfaceList& surfaces) const {
    world_.gather(area, surfaces);
    crates_.gather(area, surfaces);
}

bool CrateWorld::solid_at(Vec2 point, Layers mask) const {
    return world_.solid_at(point, mask) || crates_.solid_at(point, mask);
}

bool CrateWorld::surely_empty(const Box& area) const {
    return world_.surely_empty(area) && !crates_.any_near(area);
}

void CrateWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    world_.sense(area, mask, sensors);
}

bool Crates::any_near(const Box& area) const {
    bool found = false;
    each_crate(*this, area, [&](std::uint32_t) { found = true; });
    return found;
}

Pusher Pusher::from(Character& hero, const Rules& rules, const Input& input) {
    const bool free = !hero.control.any() && hero.frozen_ticks == 0;
    return {&hero.body, free ? input.x() * rules.tuning().run.max_speed : 0};
}

void step_crates(Crates& crates, const CrateRules& rules, const World& world,
                 const Pushers& pushers, const BoxIndex* changing) {
    if (!crates.empty()) CrateTick{crates, rules, world, pushers}.run(changing);
}

void step_crates(Crates& crates, const CrateRules& rules, const World& world,
                 std::span<const Pusher> pushers, const BoxIndex* changing) {
    step_crates(crates, rules, world, PusherSpan{pushers}, changing);
}

}  // namespace hangtime
