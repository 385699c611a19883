// Enemies: what a brain looks at, how an actor moves, and what happens when a player meets one.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include <hangtime/character/combat.hpp>
#include <hangtime/character/flip.hpp>
#include <hangtime/things/actors.hpp>
#include <hangtime/things/crates.hpp>
#include <hangtime/world/box_index.hpp>

#include "base/inlining.hpp"
#include "base/state_fields.hpp"
#include "things/clearing.hpp"
#include "things/touch.hpp"
#include "world/collision.hpp"
#include "world/shortcuts.hpp"

namespace hangtime {
namespace detail {

/// Boxes that actors do not walk or hop into.
struct KeepOut {
    std::vector<Box> boxes;
    BoxIndex index;

    /// One that is already inside may walk out.
    bool bars(const Box& strip, double from_x, int side) const {
        bool barred = false;
        index.each(strip, [&](std::uint32_t box) {
            barred = barred ||
                     (boxes[box].overlaps(strip) && (boxes[box].center().x - from_x) * side > 0);
        });
        return barred;
    }
};

/// The constants of one kind of actor.
struct ActorRules {
    Rules rules;
    ActorParams params;
    Ticks stun_ticks = 0;
    Ticks flattened_ticks = 0;
    Ticks rest_ticks = 0;
    double sight = 0;              ///< Tiles.
    int hop_probes = 0;            ///< As many as cover the length of a hop.
    double stopping_distance = 0;  ///< Tiles, on plain ground.
    RunParams air_run = airborne(rules.tuning().run);
    Gravity hop_gravity = Jump{Jump::Phase::held}.gravity(rules.jump());
};

}  // namespace detail
namespace {

using detail::ActorRules;
using detail::Clearing;
using detail::KeepOut;

static_assert(std::is_trivially_copyable_v<Actor>);

// Lengths are in tiles.
constexpr double knee_height = 0.3;
/// Under a tile, but more than a 45-degree slope falls across a body.
constexpr double deepest_step = 0.95;
constexpr double probe_width = 0.02;
constexpr double least_look_ahead = 0.1;
constexpr double most_look_ahead = 4;
/// Of level ground that a patrol checks at once, so that most ticks need no look ahead.
constexpr double survey_length = 1;
/// Between the places at which a hopper checks the ground under its hop.
constexpr double hop_probe_spacing = 0.5;
/// Actors keep this far from a checkpoint, so that a player comes back safely.
constexpr double checkpoint_clearance = 1.5;
/// By which an actor is bigger to hit or stomp, and smaller to be hurt by, than its body.
constexpr double hit_margin = 0.1;
constexpr double flattened_seconds = 0.25;

// Looking ahead.

bool touches_hazard(const World& world, const Box& area, Layers mask) {
    const SensorList sensors = sensors_in(world, area, mask);
    return std::any_of(sensors.begin(), sensors.end(),
                       [](const Sensor& sensor) { return sensor.kind == SensorKind::hazard; });
}

/// What is in a thin upright strip ahead of a body.
struct GroundProbe {
    Box strip;  ///< From the floor, or else the knee, to the head.
    bool wall = false;
    bool floor = false;
};

/// One query of the world finds both the wall and the floor. `slope` is the tiles by which the
/// ground may rise or fall beyond the usual.
GroundProbe probe_upright(const Body& body, int side, double distance, const World& world,
                          double slope) {
    const double knee_up = std::min(knee_height, body.size.y / 2) + slope;
    const Vec2 knee = body.position + Vec2{side * (body.size.x / 2 + distance), knee_up};
    const Vec2 down{0, -knee_up - deepest_step - slope};
    const Hull nose{knee, {probe_width, body.size.y + slope - knee_up}};
    const Box area = nose.bounds().swept(down);

    bool wall = false;
    std::optional<double> nearest;
    NearbySurfaces nearby{world, body.mask, 0};
    nearby.gather(area.grown(NearbySurfaces::margin));
    nearby.for_each(area, [&](const Surface& surface) {
        wall = wall || (!surface.one_way && penetrates(nose, surface));
        const std::optional<double> fraction = crossing(knee, down, surface);
        if (fraction && (!nearest || *fraction < *nearest)) nearest = fraction;
    });
    wall = wall || nearby.is_embedded(nose);
    return {nose.bounds().swept(down * nearest.value_or(0)), wall, nearest || wall};
}

GroundProbe probe_ahead(const Body& body, int side, double distance, const World& world,
                        double slope = 0) {
    if (!body.flipped) return probe_upright(body, side, distance, world, slope);
    GroundProbe probe = probe_upright(mirrored(body), side, distance, MirroredWorld{world}, slope);
    probe.strip = mirrored(probe.strip);
    return probe;
}

/// Tiles from an upright body's middle, up to `limit`, over which level terrain goes on with
/// nothing above it. Platforms and a level's things are no terrain, as they may go.
double level_run(const Body& body, int side, double limit, const World& world) {
    const Vec2 feet = body.position;
    const Box lane = Box::around(feet, feet + Vec2{side * limit, body.size.y});
    NearbySurfaces nearby{world, body.mask, 0};
    nearby.gather(lane.grown(NearbySurfaces::margin));
    if (!nearby.gathered_all()) return 0;
    double floor = 0;
    for (double before = -1; before < floor && floor < limit;) {
        before = floor;
        for (const Surface& surface : nearby.gathered()) {
            const double one = (surface.a.x - feet.x) * side;
            const double other = (surface.b.x - feet.x) * side;
            if (std::max(one, other) <= 0) continue;
            const Box bounds = surface.bounds().moved(-feet);
            if (bounds.max.y > touch_margin) {
                limit = std::min({limit, one, other});
            } else if (bounds.min.y > -touch_margin &&
                       std::min(one, other) <= floor + touch_margin &&
                       surface.id < LevelView::first_platform_id && !surface.motion.moving()) {
                floor = std::max({floor, one, other});
            }
        }
    }
    return std::clamp(limit, 0.0, floor);
}

/// What a brain can sense around it.
struct Senses {
    const World& world;
    const KeepOut* keep_out = nullptr;
    const Clearing* clearing = nullptr;
    const Crates* crates = nullptr;  ///< All that may have come into the clearing.

    bool is_safe(const Body& body, int side, double distance, double slope = 0) const {
        const GroundProbe probe = probe_ahead(body, side, distance, world, slope);
        return !probe.wall && probe.floor && allows(probe.strip, body, side);
    }

    /// Tiles from the body's middle, up to `limit`, that are surely safe.
    double safe_run(const Body& body, int side, double limit) const {
        const double run = body.flipped
                               ? level_run(mirrored(body), side, limit, MirroredWorld{world})
                               : level_run(body, side, limit, world);
        const Box lane = Box::around(body.position, body.position + Vec2{side * run, body.size.y});
        return run > 0 && allows(lane, body, side) ? run : 0;
    }

    bool allows(const Box& area, const Body& body, int side) const {
        return !touches_hazard(world, area, body.mask) &&
               (keep_out == nullptr || !keep_out->bars(area, body.position.x, side));
    }
};

/// Tiles that it covers in one more tick and then in braking.
double stopping_distance(const Body& body, const Rules& rules) {
    const Tuning& tuning = rules.tuning();
    const double grip = body.ground.material.grip * tuning.material.grip;
    const double brake = std::max(tuning.run.deceleration * std::min(grip, 1.0), 1e-3);
    const double speed = tuning.run.max_speed;
    return std::clamp(speed * rules.tick_seconds() + speed * speed / (2 * brake), least_look_ahead,
                      most_look_ahead);
}

/// What a brain asks for. Unlike an `Input` it fits in registers, and most ticks need no more.
struct Intent {
    int side = 0;  ///< The way to walk: -1, 0 or 1.
    bool holds_jump = false;
    bool presses_jump = false;

    Input input() const {
        Input made;
        made.stick_x = static_cast<decltype(made.stick_x)>(side * Input::stick_steps);
        made.held.set(Button::jump, holds_jump);
        made.pressed.set(Button::jump, presses_jump);
        return made;
    }
};

Intent patrol_with(const Body& body, std::int8_t& facing, double distance, const Senses& senses) {
    if (!body.grounded) return {};
    const double slope = distance - least_look_ahead;
    if (body.wall != facing && senses.is_safe(body, facing, distance, slope)) return {facing};
    if (senses.is_safe(body, -facing, distance, slope)) facing = static_cast<std::int8_t>(-facing);
    return {};
}

// Contact between two bodies that have both just moved.

/// The share of the tick at which `box`, which has just moved by `motion`, first overlapped
/// `target`. A box that only left it does not count.
std::optional<double> contact_time(const Box& box, Vec2 motion, const Box& target) {
    const Box start = box.moved(-motion);
    if (!start.joined(box).overlaps(target)) return std::nullopt;
    if (start.overlaps(target)) return box.overlaps(target) ? std::optional{0.0} : std::nullopt;
    return first_overlap(start, motion, target);
}

template <class Other>
Vec2 relative_motion(const Character& hero, const Other& other) {
    return (hero.body.position - hero.previous_position) -
           (other.body.position - other.previous_position);
}

template <class Other>
std::optional<double> stomp_time(const Character& hero, const Other& other) {
    const Vec2 motion = relative_motion(hero, other);
    const double up = hero.body.up();
    const Box target = other.body.bounds();
    const double above = (hero.body.feet().y - motion.y - target.center().y) * up;
    // Less is rounding, as when both ride one lift.
    constexpr double least_descent = 1e-9;
    if (motion.y * up > -least_descent || above <= 0) return std::nullopt;
    return contact_time(hero.body.bounds(), motion, target.grown(hit_margin));
}

// One actor's tick.

Result<ActorRules> make_actor_rules(const Rules& players, ActorKind kind) {
    const ActorParams& params = actor_params(players.tuning(), kind);
    // Those that never hop still fall, and as a default hopper does.
    const HopperParams hop = kind == ActorKind::hopper ? players.tuning().hopper : HopperParams{};
    Tuning tuning;
    tuning.body.width = params.width;
    tuning.body.height = params.height;
    tuning.run.max_speed = params.speed;
    tuning.jump.height = hop.hop_height;
    tuning.jump.time_to_apex = hop.time_to_apex;
    tuning.ladder.enabled = false;
    Result<Rules> rules = Rules::from(tuning, players.tick_rate());
    if (!rules) return rules.error();

    Character flight;
    knock_back(flight, *rules, hop.hop_height, 0);
    const double hop_length = flight.knockback.seconds * params.speed;
    const double stopping = stopping_distance(Body{}, *rules);
    return ActorRules{std::move(*rules),
                      params,
                      players.ticks(params.stun_time),
                      players.ticks(flattened_seconds),
                      players.ticks(hop.rest_time),
                      hop.sight,
                      static_cast<int>(std::ceil(hop_length / hop_probe_spacing)),
                      stopping};
}

Character character_of(const Actor& actor) {
    Character character;
    character.body = actor.body;
    character.previous_position = actor.previous_position;
    character.facing = actor.facing;
    character.settled = true;
    if (actor.jumping) character.jump.phase = Jump::Phase::held;
    if (actor.knockback.seconds > 0) {
        character.knockback = actor.knockback;
        character.active = character.control = Move::knockback;
    }
    return character;
}

void store(const Character& character, Actor& actor) {
    actor.body = character.body;
    actor.previous_position = character.previous_position;
    actor.facing = character.facing;
    actor.jumping = character.jump.phase == Jump::Phase::held;
    actor.knockback =
        character.active.has(Move::knockback) ? character.knockback : KnockbackState{};
}

void enter_phase(Actor& actor, Actor::Phase phase) {
    actor.phase = phase;
    actor.safe_run = 0;
    actor.ticks = 0;
}

/// From the feet to the nearest player, and to a living one if there is any.
Vec2 gap_to_nearest(Vec2 feet, std::span<const Player> players) {
    if (players.size() == 1) return players[0].character.body.position - feet;
    std::optional<std::tuple<bool, double, double, double>> best;
    for (const Player& player : players) {
        const Vec2 gap = player.character.body.position - feet;
        const std::tuple rank{!player.alive(), dot(gap, gap), gap.x, gap.y};
        if (!best || rank < *best) best = rank;
    }
    return best ? Vec2{std::get<2>(*best), std::get<3>(*best)} : Vec2{};
}

/// It rests, and then hops at a player in sight if all of the way is safe, or else on the spot.
Intent hopper_intent(Actor& actor, const ActorRules& kind_rules, std::span<const Player> players,
                     const Senses& senses) {
    if (actor.body.grounded) {
        const Vec2 gap = gap_to_nearest(actor.body.position, players);
        actor.facing = gap.x > 0 ? 1 : -1;
        actor.advancing = false;
        if (actor.ticks < kind_rules.rest_ticks) return {};
        actor.advancing = !players.empty() && length(gap) <= kind_rules.sight;
        for (int probe = 1; probe <= kind_rules.hop_probes && actor.advancing; ++probe)
            actor.advancing = senses.is_safe(actor.body, actor.facing, probe * hop_probe_spacing);
    }
    return {.side = actor.advancing ? actor.facing : 0,
            .holds_jump = true,
            .presses_jump = actor.body.grounded};
}

/// As `patrol`, but on ground that it has already found safe it does not look again.
Intent walker_intent(Actor& actor, const ActorRules& kind_rules, const Senses& senses) {
    const Body& body = actor.body;
    const double distance = body.ground.material.grip == 1
                                ? kind_rules.stopping_distance
                                : stopping_distance(body, kind_rules.rules);
    const double needed = body.size.x / 2 + distance + probe_width;
    const bool on_level_terrain = body.grounded && body.ground.normal.x == 0 &&
                                  body.ground.id < LevelView::first_platform_id &&
                                  body.carried == Vec2{};
    if (!on_level_terrain || body.wall != 0 || body.velocity.x * actor.facing < 0)
        actor.safe_run = 0;
    else if (actor.safe_run < needed)
        actor.safe_run = senses.safe_run(body, actor.facing, needed + survey_length);
    if (actor.safe_run >= needed) return {actor.facing};
    actor.safe_run = 0;
    return patrol_with(body, actor.facing, distance, senses);
}

/// A shortcut for a tick of walking, resting or hopping in which it meets nothing new. It gives
/// just what `step` would. Returns false, with nothing changed, for any other tick.
bool move_in_clearing(Actor& actor, const ActorRules& kind_rules, Intent intent,
                      const Clearing& clearing, const Crates* crates) {
    Body& body = actor.body;
    const bool plain = actor.phase == Actor::Phase::active && actor.knockback.seconds == 0 &&
                       !intent.presses_jump && actor.jumping != body.grounded && body.wall == 0 &&
                       !body.dropping && !body.crushed && !body.stuck && !body.flipped &&
                       body.mask == all_layers && body.carried == Vec2{} &&
                       body.size == Vec2{kind_rules.params.width, kind_rules.params.height};
    if (!plain) return false;

    const double seconds = kind_rules.rules.tick_seconds();
    const Box& air = clearing.air;
    const Vec2 start = body.position;
    Travel up;
    if (body.grounded) {
        if (start.y != air.min.y || body.velocity.y != 0 || body.ground.material.grip != 1 ||
            body.ground.material.conveyor != 0)
            return false;
    } else {
        up = fall(kind_rules.hop_gravity, body.velocity.y, seconds);
        const bool passes_apex = body.velocity.y * up.velocity < 0;
        const bool lands = start.y + up.distance < air.min.y + NearbySurfaces::margin;
        if (passes_apex || lands || start.y < air.min.y || !intent.holds_jump) return false;
    }
    const RunParams& params = body.grounded ? kind_rules.rules.tuning().run : kind_rules.air_run;
    const double wanted = intent.side * params.max_speed;
    const Travel across = body.velocity.x == wanted
                              ? Travel{wanted * seconds, body.velocity.x}
                              : run(params, body.velocity.x, intent.side, 1, seconds);
    const Vec2 end = start + Vec2{across.distance, up.distance};
    const double reach = body.size.x / 2 + std::abs(across.distance);
    if (end.x - reach < air.min.x || end.x + reach > air.max.x ||
        std::max(start.y, end.y) + body.size.y > air.max.y)
        return false;
    if (crates != nullptr) {
        // All that the mover would gather.
        const double climb = climb_in(std::abs(across.distance), kind_rules.rules.mover());
        const Box path = body.bounds().swept(end - start);
        if (crates->any_near(path.grown(climb + 2 * NearbySurfaces::margin))) return false;
    }

    actor.previous_position = start;
    body.position = end;
    body.velocity = {across.velocity, up.velocity};
    if (body.grounded) {
        body.ground = clearing.floor;
        body.ground.point = end;
    }
    return true;
}

/// Returns false if that killed it.
HANGTIME_NOINLINE bool move_in_world(Actor& actor, const ActorRules& kind_rules, Intent intent,
                                     const World& world, const FlipZones& flips) {
    Character character = character_of(actor);
    step(character, kind_rules.rules, intent.input(), world);
    if (!flips.empty()) flips.update(character, kind_rules.rules);
    store(character, actor);
    return !actor.body.crushed && !touches_hazard(world, actor.body.bounds(), actor.body.mask);
}

/// Thinks and moves. Returns false if that killed it.
bool move_actor(Actor& actor, const ActorRules& kind_rules, std::span<const Player> players,
                const Senses& senses, const FlipZones& flips) {
    Intent intent;
    if (actor.phase == Actor::Phase::active) {
        intent = actor.kind == ActorKind::hopper ? hopper_intent(actor, kind_rules, players, senses)
                                                 : walker_intent(actor, kind_rules, senses);
    }
    const bool survived =
        (senses.clearing != nullptr &&
         move_in_clearing(actor, kind_rules, intent, *senses.clearing, senses.crates)) ||
        move_in_world(actor, kind_rules, intent, senses.world, flips);
    const double moved = std::abs(actor.body.position.x - actor.previous_position.x);
    actor.safe_run = std::max(actor.safe_run - moved, 0.0);
    return survived;
}

/// Returns false once a beaten actor's time is up.
bool advance_phase(Actor& actor, const ActorRules& kind_rules) {
    ++actor.ticks;
    if (actor.phase == Actor::Phase::active) {
        actor.ticks = actor.body.grounded ? std::min(actor.ticks, kind_rules.rest_ticks) : 0;
        return true;
    }
    if (actor.phase == Actor::Phase::flattened) return actor.ticks < kind_rules.flattened_ticks;
    if (actor.ticks < kind_rules.stun_ticks) return true;
    enter_phase(actor, Actor::Phase::active);
    return actor.alive();
}

// A player against the actors. No outcome depends on the order of the actors or of the players.

/// Whether it entered this phase during the present tick.
bool just_became(const Actor& actor, Actor::Phase phase) {
    return actor.phase == phase && actor.ticks == 0;
}

Box harmful_part(const Body& body) {
    return body.bounds().grown(-std::min({hit_margin, body.size.x / 4, body.size.y / 4}));
}

struct Encounter {
    Character& hero;
    std::uint8_t player;
    const Rules& rules;
    std::span<Actor> actors;
    std::span<const ActorRules> kinds;
    const World& world;
    Events& events;

    /// The first touch of an actor that hurts.
    struct Touch {
        double time;
        std::uint32_t actor;
    };

    const ActorRules& rules_for(const Actor& actor) const {
        return kinds[static_cast<std::size_t>(actor.kind)];
    }

    /// A shortcut for the usual tick.
    bool is_near_any() const {
        const Box path = hero.body.bounds()
                             .swept(hero.previous_position - hero.body.position)
                             .grown(2 * hit_margin);
        return std::any_of(actors.begin(), actors.end(), [&](const Actor& actor) {
            const Body& body = actor.body;
            const Vec2 moved = body.position - actor.previous_position;
            const Vec2 reach{body.size.x + std::abs(moved.x), 2 * body.size.y + std::abs(moved.y)};
            return path.overlaps({body.position - reach, body.position + reach});
        });
    }

    /// To where it was at that share of the tick. It stays if that is in a solid, as when its path
    /// went round a corner or a platform has come there since.
    void move_back(double time) const {
        const Vec2 feet = hero.position_at(time);
        if (!overlaps(world, hero.body.bounds().moved(feet - hero.body.position),
                      {.mask = hero.body.mask}))
            hero.body.position = feet;
    }

    void strike() const {
        if (!hit_box(hero, rules)) return;
        StrikeState& attack = hero.strike;
        const auto bit = static_cast<std::uint8_t>(1U << player);
        const bool is_new = attack.hit_count == 0;
        for (std::uint32_t index = 0; index < actors.size(); ++index) {
            Actor& actor = actors[index];
            if (is_new) actor.struck_by &= static_cast<std::uint8_t>(~bit);
            if ((actor.struck_by & bit) != 0) continue;
            if (!actor.alive() && !just_became(actor, Actor::Phase::stunned)) continue;
            // A strike remembers few targets, so each actor remembers it, and a crowd is hit whole.
            if (attack.hit_count == attack.hit.size()) --attack.hit_count;
            if (!hit_target(hero, rules, Actors::first_id + index,
                            actor.body.bounds().grown(hit_margin), events, player))
                continue;
            actor.struck_by |= bit;
            wound(actor);
        }
    }

    void wound(Actor& actor) const {
        if (actor.alive()) --actor.health;
        enter_phase(actor, Actor::Phase::stunned);
        if (hero.strike.aim_y * hero.body.up() < 0) return;
        // In tiles. One that lives stays in reach of the follow-up.
        const Vec2 flight = actor.alive() ? Vec2{0.7, 0.4} : Vec2{4, 1.4};
        Character character = character_of(actor);
        knock_back(character, rules_for(actor).rules, flight.y, hero.strike.aim_x * flight.x);
        store(character, actor);
    }

    /// One that another player has just flattened still counts.
    std::optional<double> time_of_stomp(const Actor& actor) const {
        const bool stands =
            actor.phase == Actor::Phase::active || just_became(actor, Actor::Phase::flattened);
        if (!stands || !rules_for(actor).params.stompable) return std::nullopt;
        return stomp_time(hero, actor);
    }

    std::optional<Touch> first_touch() const {
        if (hero.invulnerable()) return std::nullopt;
        const Box hurt = hurt_box(hero, rules);
        const auto rank = [&](const Touch& touch) {
            const double gap = actors[touch.actor].body.position.x - hero.body.position.x;
            return std::tuple{touch.time, std::abs(gap), gap};
        };
        std::optional<Touch> first;
        for (std::uint32_t index = 0; index < actors.size(); ++index) {
            const Actor& actor = actors[index];
            if (actor.phase != Actor::Phase::active) continue;
            const std::optional<double> time =
                contact_time(hurt, relative_motion(hero, actor), harmful_part(actor.body));
            if (!time || time_of_stomp(actor)) continue;
            if (!first || rank({*time, index}) < rank(*first)) first = Touch{*time, index};
        }
        return first;
    }

    /// Stomps every actor that the feet come down on, unless something hurts first.
    bool stomp_all(bool jump_held) const {
        std::optional<double> first;
        for (const Actor& actor : actors) {
            const std::optional<double> time = time_of_stomp(actor);
            if (time && (!first || *time < *first)) first = time;
        }
        if (!first) return false;
        const std::optional<Touch> touch = first_touch();
        if (touch && touch->time < *first) return false;

        // The bounce starts from the contact if the rest of the tick went too far: past the middle
        // of what was stomped, or in among others that would hurt on the way back up.
        bool overshot = false;
        const Box reached = hero.body.bounds().grown(hit_margin);
        for (std::uint32_t index = 0; index < actors.size(); ++index) {
            Actor& actor = actors[index];
            const std::optional<double> time = time_of_stomp(actor);
            const double fall = std::abs(relative_motion(hero, actor).y);
            if (!time || (*time - *first) * fall > actor.body.size.y / 2) {
                overshot = overshot || (actor.alive() && reached.overlaps(actor.body.bounds()));
                continue;
            }
            overshot = overshot || (1 - *time) * fall > actor.body.size.y / 2 + hit_margin;
            actor.health = 0;
            actor.body.velocity = {};
            enter_phase(actor, Actor::Phase::flattened);
            stomp(hero, rules, jump_held, index, events, player);
        }
        if (overshot || touch) move_back(*first);
        return true;
    }

    void touch() const {
        const std::optional<Touch> first = first_touch();
        if (!first) return;
        const Actor& actor = actors[first->actor];
        // One that passed right through is thrown back from the side on which it came.
        const bool passed = !hurt_box(hero, rules).overlaps(harmful_part(actor.body));
        if (passed) move_back(first->time);
        const Vec2 source = passed ? actor.position_at(first->time) : actor.body.position;
        take_hit(hero, rules, source, Actors::first_id + first->actor, events, player);
    }
};

bool is_in_play(const Player& player) {
    return player.alive() && !player.finished;
}

void meet_actors(std::span<Actor> actors, std::span<Player> players, std::span<const Input> inputs,
                 const Rules& rules, std::span<const ActorRules> kinds, const World& world,
                 Events& events) {
    const auto for_each_player = [&](const auto& act) {
        for (std::size_t index = 0; index < players.size(); ++index) {
            if (!is_in_play(players[index])) continue;
            act(Encounter{players[index].character, static_cast<std::uint8_t>(index), rules, actors,
                          kinds, world, events});
        }
    };
    for_each_player([](const Encounter& encounter) { encounter.strike(); });
    std::array<bool, StageState::max_players> exposed{};
    for_each_player([&](const Encounter& encounter) {
        const std::size_t player = encounter.player;
        const bool jump_held = player < inputs.size() && inputs[player].held.has(Button::jump);
        exposed[player] = encounter.is_near_any() && !encounter.stomp_all(jump_held);
    });
    for_each_player([&](const Encounter& encounter) {
        if (exposed[encounter.player]) encounter.touch();
    });
}

/// Gives a player who was just placed on an actor the time to get away.
void shield_if_on_actor(Character& hero, const Rules& rules, std::span<const Actor> actors) {
    const auto is_under = [&](const Actor& actor) {
        return actor.alive() && actor.body.bounds().overlaps(hero.body.bounds());
    };
    if (std::any_of(actors.begin(), actors.end(), is_under))
        hero.invulnerable_until =
            hero.presses.now + rules.ticks(rules.tuning().hurt.invulnerable_time);
}

}  // namespace

bool ledge_ahead(const Character& character, const World& world, double distance) {
    return !probe_ahead(character.body, character.facing, distance, world).floor;
}

bool wall_ahead(const Character& character, const World& world, double distance) {
    return probe_ahead(character.body, character.facing, distance, world).wall;
}

bool hazard_ahead(const Character& character, const World& world, double distance) {
    const GroundProbe probe = probe_ahead(character.body, character.facing, distance, world);
    return touches_hazard(world, probe.strip, character.body.mask);
}

Input patrol(Character& character, const Rules& rules, const World& world) {
    const double distance = stopping_distance(character.body, rules);
    return patrol_with(character.body, character.facing, distance, {world}).input();
}

bool comes_down_on(const Character& hero, const Character& other) {
    return stomp_time(hero, other).has_value();
}

void stomp(Character& hero, const Rules& rules, bool jump_held, std::uint32_t target,
           Events& events, std::uint8_t player) {
    const Tuning& tuning = rules.tuning();
    spring(hero, rules,
           tuning.jump.height * (jump_held ? tuning.stomp.held_bounce : tuning.stomp.bounce));
    events.push({Event::stomp, player, hero.tick, hero.body.feet(), std::abs(hero.body.velocity.y),
                 target});
}

Vec2 Actor::position_at(double alpha) const {
    return lerp(previous_position, body.position, alpha);
}

void describe(StateTable& table, Actor& actor) {
    table.add("body", actor.body, field::any);
    table.add("previous_position", actor.previous_position, field::real);
    table.add("knockback", actor.knockback, field::any);
    table.add("safe_run", actor.safe_run, field::real);
    table.add("ticks", actor.ticks, field::count);
    table.add("kind", actor.kind, field::up_to(ActorKind::thorny));
    table.add("phase", actor.phase, field::up_to(Actor::Phase::gone));
    table.add("health", actor.health);
    table.add("struck_by", actor.struck_by, field::any);
    table.add("facing", actor.facing, field::side);
    table.add("jumping", actor.jumping, field::any);
    table.add("advancing", actor.advancing, field::any);
}

const ActorParams& actor_params(const Tuning& tuning, ActorKind kind) {
    if (kind == ActorKind::hopper) return tuning.hopper.actor;
    return kind == ActorKind::thorny ? tuning.thorny : tuning.walker;
}

struct Actors::Layout {
    std::vector<ActorSpawn> spots;
    KeepOut checkpoints;
    FlipZones flips;
    double level_height = 0;  ///< Tiles.
    std::vector<Clearing> clearings;
};

struct Actors::Tuned {
    Rules players;
    std::vector<ActorRules> kinds;  ///< In the order of `ActorKind`.
};

Result<Actors> Actors::from(const Things& things, const Level& level, const Rules& rules) {
    Actors actors;
    if (things.actors.empty()) return actors;
    for (const ActorSpawn& spot : things.actors) {
        if (!(length(spot.feet) < field::real_range.max) || spot.kind > ActorKind::thorny)
            return Problem{"an actor has an unknown kind, or is 10 million tiles or more away"};
    }
    std::vector<Box> boxes;
    boxes.reserve(level.checkpoints.size());
    for (const Box& checkpoint : level.checkpoints)
        boxes.push_back(checkpoint.grown(checkpoint_clearance));
    // They outlast a retune, so they leave room for an actor to grow.
    constexpr double headroom = 0.2;
    const Tuning& tuning = rules.tuning();
    const std::array heights{tuning.walker.height + headroom,
                             tuning.hopper.actor.height + tuning.hopper.hop_height + headroom,
                             tuning.thorny.height + headroom};
    actors.layout_ =
        std::make_shared<const Layout>(Layout{things.actors,
                                              {boxes, BoxIndex{boxes}},
                                              FlipZones{things.flips},
                                              std::max<double>(level.size.y, level.tiles.height()),
                                              detail::find_clearings(things, level, heights)});
    return actors.retuned(rules);
}

Result<Actors> Actors::retuned(const Rules& rules) const {
    Actors actors = *this;
    if (!layout_) return actors;
    Tuned tuned{rules, {}};
    for (const ActorKind kind : {ActorKind::walker, ActorKind::hopper, ActorKind::thorny}) {
        Result<ActorRules> kind_rules = make_actor_rules(rules, kind);
        if (!kind_rules) return kind_rules.error();
        tuned.kinds.push_back(std::move(*kind_rules));
    }
    actors.tuned_ = std::make_shared<const Tuned>(std::move(tuned));
    return actors;
}

std::vector<Actor> Actors::start(std::span<Player> players, const World& world) const {
    if (!layout_) return {};
    std::vector<Actor> actors(layout_->spots.size());
    place(actors, world);
    for (Player& player : players) shield_if_on_actor(player.character, tuned_->players, actors);
    return actors;
}

void Actors::defeat(std::span<Actor> actors, std::uint32_t index, Ticks tick, Events& events) {
    HANGTIME_ASSERT(index < actors.size());
    Actor& actor = actors[index];
    if (actor.phase == Actor::Phase::gone) return;
    enter_phase(actor, Actor::Phase::gone);
    actor.health = 0;
    events.push({Event::defeat, 0, tick, actor.body.feet(), 0, index});
}

void Actors::place(std::span<Actor> actors, const World& world) const {
    for (std::size_t index = 0; index < actors.size(); ++index) {
        const ActorSpawn& spot = layout_->spots[index];
        const ActorRules& kind_rules = tuned_->kinds[static_cast<std::size_t>(spot.kind)];
        Character character{spot.feet};
        character.facing = -1;
        character.body.flipped =
            layout_->flips.contains(spot.feet + Vec2{0, kind_rules.params.height / 2});
        settle(character, kind_rules.rules, world);
        actors[index] = {.kind = spot.kind,
                         .health = static_cast<std::uint8_t>(kind_rules.params.hits)};
        store(character, actors[index]);
    }
}

void Actors::step_all(std::span<Actor> actors, std::span<Player> players,
                      std::span<const Input> inputs, const World& world, Ticks tick, Events& events,
                      const Box& unchanged, const Crates* crates) const {
    HANGTIME_ASSERT(layout_ && actors.size() == layout_->spots.size());
    HANGTIME_ASSERT(players.size() <= StageState::max_players);
    const Rules& rules = tuned_->players;
    std::array<bool, StageState::max_players> respawned{};
    for (const EventRecord& event : events) {
        if (event.type == Event::respawn && event.actor < players.size())
            respawned[event.actor] = true;
    }
    bool play_goes_on = false;
    for (std::size_t player = 0; player < players.size(); ++player) {
        play_goes_on = play_goes_on || (is_in_play(players[player]) && !respawned[player]);
    }
    if (!play_goes_on && events.has(Event::respawn)) place(actors, world);

    const double depth = rules.tuning().respawn.fall_depth;
    for (std::uint32_t index = 0; index < actors.size(); ++index) {
        Actor& actor = actors[index];
        if (actor.phase == Actor::Phase::gone) continue;
        const ActorRules& kind_rules = tuned_->kinds[static_cast<std::size_t>(actor.kind)];
        const Clearing& clearing = layout_->clearings[index];
        const bool clear = unchanged.contains(clearing.air);
        const Senses senses{world, &layout_->checkpoints, clear ? &clearing : nullptr, crates};
        const bool survived = move_actor(actor, kind_rules, players, senses, layout_->flips);
        const double y = actor.body.feet().y;
        const bool fell_out = (actor.body.flipped ? y - layout_->level_height : -y) > depth;
        if (!survived || fell_out || !advance_phase(actor, kind_rules))
            defeat(actors, index, tick, events);
    }

    for (std::size_t player = 0; player < players.size(); ++player) {
        if (respawned[player]) shield_if_on_actor(players[player].character, rules, actors);
    }
    meet_actors(actors, players, inputs, rules, tuned_->kinds, world, events);
}

}  // namespace hangtime
