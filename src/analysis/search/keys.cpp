
#include <algorithm>
#include <cmath>
#include <cstring>

#include <hangtime/base/math.hpp>

#include "analysis/search/search.hpp"
#include "character/inside.hpp"

namespace hangtime::detail::search {
namespace {

SearchResolution resolution_for(const Rules& rules, int fineness) {
    const Tuning& tuning = rules.tuning();
    const double share = 1.0 / std::clamp(fineness, 1, 8);
    const double cell = std::clamp(tuning.body.width / 1.5, 0.05, 0.5 + tuning.body.width / 3);
    const double top_speed = std::max(tuning.run.max_speed, 0.1);
    // A body that gathers speed slowly needs many bins, or its run-up is lost in the first.
    const double speed_bin = std::clamp(tuning.run.acceleration / 20, top_speed / 8, top_speed / 2);
    return {.ground_cell = cell / 4 * share,
            .air_cell = Vec2{cell, std::clamp(tuning.jump.height / 4, cell / 4, cell)} * share,
            .speed_bin = Vec2{speed_bin, std::max(rules.jump().launch_speed / 3.75, 0.25)} * share,
            .ground_hold = rules.ticks(share / 30),
            .air_hold = rules.ticks(share / 15)};
}

/// Where a body must be to get to `track` without touching the ground.
Box within_one_flight(const Box& track, const Tuning& tuning) {
    const double jumps = 1 + std::min(tuning.jump.air_jumps, 3);
    const double dash = tuning.dash.enabled ? tuning.dash.distance : 0;
    const double across =
        tuning.body.width + dash + jumps * 2 * tuning.jump.time_to_apex * tuning.run.max_speed;
    const double up = tuning.body.height + dash + jumps * tuning.jump.height;
    return {track.min - Vec2{across, up}, track.max + Vec2{across, 2 * up}};
}

}  // namespace

class Keys::Hasher {
public:
    void add(std::int64_t word) {
        value = (value ^ static_cast<std::uint64_t>(word)) * 0x9E3779B97F4A7C15;
        value ^= value >> 29;
    }
    /// Bins are centred on zero, so that a level and its mirror image are searched alike.
    void add(double number, double bin) {
        add(static_cast<std::int64_t>(number / bin + (number < 0 ? -0.5 : 0.5)));
    }

    std::uint64_t value = 0x243F6A8885A308D3;
};

bool has_custom_moves(const Rules& rules) {
    constexpr unsigned custom_move_bits = 0xFF;
    return (rules.enabled().bits() & custom_move_bits) != 0;
}

Keys::Keys(const Stage& stage, int fineness, bool long_waits)
    : rules_{stage.rules()},
      resolution_{resolution_for(rules_, fineness)},
      custom_moves_{has_custom_moves(rules_)},
      long_waits_{long_waits} {
    for (const Platform& platform : stage.level().platforms) {
        const PlatformPath& path = platform.path();
        const auto add_cycle = [&](double tiles, double seconds, bool once) {
            const double ticks = seconds * rules_.tick_rate();
            const double steps =
                std::min(tiles / resolution_.air_cell.x, ticks / resolution_.air_hold) / 2;
            const Box track = swept_bounds(platform);
            cycles_.push_back({within_one_flight(track, rules_.tuning()),
                               track.grown(rules_.tuning().body.height), ticks,
                               2 * std::ceil(steps / 2), once});
        };
        const double trip = length(path.offset) * (path.returns ? 2 : 1);
        if (trip > 0 && path.speed > 0) add_cycle(trip, trip / path.speed, !path.returns);
        const double rim = math::pi * length(platform.shape().bounds().size());
        if (path.spin != 0) add_cycle(rim, 360 / std::abs(path.spin), false);
    }
}

bool Keys::jump_is_held(const Character& hero, Buttons held) const {
    if (!held.has(Button::jump) || hero.body.grounded) return false;
    return custom_moves_ || (hero.jump.phase == Jump::Phase::held &&
                             hero.body.velocity.y > -rules_.tuning().jump.hang_speed);
}

/// Time is part of the key wherever the body could wait for a platform, but in flight only right
/// beside one: full jumps are followed unmerged, and they keep their timing.
void Keys::add_time(Hasher& hasher, const Character& hero, Ticks tick) const {
    const bool can_wait = hero.body.grounded || hero.control.any() || hero.body.wall != 0 ||
                          hero.coyote.open(rules_.coyote_ticks());
    const auto close = [&](const Cycle& cycle) {
        return (can_wait ? cycle.near : cycle.beside).contains(hero.body.position);
    };
    for (const Cycle& cycle : cycles_) {
        // The next platform along counts too, so that the body can wait until the two meet.
        const auto neighbour = [&](const Cycle& other) {
            return close(other) && other.near.overlaps(cycle.near);
        };
        if (!close(cycle) &&
            !(long_waits_ && can_wait && std::any_of(cycles_.begin(), cycles_.end(), neighbour)))
            continue;
        const double turns = tick / cycle.ticks;
        const double phase = cycle.once ? std::min(turns, 1.0) : turns - std::floor(turns);
        hasher.add(static_cast<std::int64_t>(phase * cycle.steps));
    }
}

void Keys::add_place(Hasher& hasher, const Character& hero, Ticks tick, Detail detail) const {
    const Vec2 feet = hero.body.position;
    const Vec2 cell = resolution_.air_cell;
    if (hero.body.grounded) {
        const double usual = hero.control.any() ? cell.x : resolution_.ground_cell;
        hasher.add(feet.x, detail == Detail::place ? usual / 4 : usual);
        hasher.add(feet.y, cell.y / 2);
    } else {
        hasher.add(feet.x, detail == Detail::place ? resolution_.ground_cell : cell.x);
        hasher.add(feet.y, detail == Detail::usual ? cell.y : cell.y / 4);
    }
    hasher.add(static_cast<int>(detail));
    if (!cycles_.empty()) add_time(hasher, hero, tick);
}

Key Keys::with_resources(Hasher hasher, const Character& hero) const {
    const Tuning& tuning = rules_.tuning();
    const bool cooling = hero.dash.cooldown > 0 && hero.dash.charges_used < tuning.dash.charges;
    std::int64_t spent =
        hero.air_jumps_used * 4096 + hero.dash.charges_used * 2 + (cooling ? 1 : 0);
    if (hero.climb.climb_ticks + hero.climb.hold_ticks + hero.climb.jumps > 0) {
        const double left = stamina_left(hero.climb, tuning.climb, rules_.tick_rate());
        spent = spent * 4 + (left <= 0 ? 3 : (left < tuning.climb.stamina / 2 ? 2 : 1));
    } else {
        spent *= 4;
    }
    const std::uint64_t fresh = hasher.value;
    if (spent != 0) hasher.add(spent);
    return {hasher.value, fresh};
}

Key Keys::of(const Character& hero, Ticks tick, Buttons held, Detail detail) const {
    const Body& body = hero.body;
    const bool coyote = !body.grounded && hero.coyote.open(rules_.coyote_ticks());
    Hasher hasher;
    add_place(hasher, hero, tick, coyote ? Detail::place : detail);
    const Vec2 bin = resolution_.speed_bin;
    const bool edge = coyote || (body.grounded && detail == Detail::place);
    const double air_bin = std::max(bin.x, rules_.tuning().run.max_speed / 4);
    hasher.add(body.velocity.x, edge ? bin.x / 2 : (body.grounded ? bin.x : air_bin));
    hasher.add(body.velocity.y, bin.y);
    hasher.add(body.carried.x, air_bin);
    hasher.add(coyote ? hero.coyote.ticks_away * 60 / rules_.tick_rate() + 1 : 0);

    const bool walls =
        ((rules_.enabled() - hero.locked) & Moves{Move::wall_jump, Move::climb}).any();
    auto flags = static_cast<std::int64_t>(hero.active.bits());
    for (const bool flag :
         {body.grounded, body.dropping, jump_is_held(hero, held), hero.jump.sustain > 0,
          coyote && hero.coyote.ticks_away == rules_.coyote_ticks(), walls && body.wall != 0,
          hero.jump.phase == Jump::Phase::released && body.velocity.y > 0 &&
              !detail::Inside::plain_jump(rules_),
          hero.ledge_grab.pulling_up, hero.momentum.lift_ticks != 0,
          edge && std::abs(body.velocity.x) >= rules_.tuning().run.max_speed})
        flags = flags * 2 + (flag ? 1 : 0);
    hasher.add(flags);
    if (coyote && hero.coyote.ticks_away == rules_.coyote_ticks())
        hasher.add(body.position.x, resolution_.ground_cell / 8);
    if (hero.active.has(Move::dash)) hasher.add(hero.dash.ticks / resolution_.ground_hold);
    if (!custom_moves_) return with_resources(hasher, hero);

    // A custom move's state is opaque, and a timer in it would never repeat, so the key holds only
    // which of its words are zero.
    std::int64_t set = held.bits() >> 5;
    for (std::size_t i = 0; i < hero.custom_state.size(); i += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &hero.custom_state[i], sizeof word);
        set = set * 2 + (word != 0 ? 1 : 0);
    }
    hasher.add(set);
    return with_resources(hasher, hero);
}

std::uint64_t Keys::of_launch(const SearchState& now, Button button, Detail detail) const {
    const Character& hero = now.player.character;
    Hasher hasher;
    hasher.add(-1 - 2 * static_cast<std::int64_t>(button) - (hero.body.grounded ? 1 : 0));
    add_place(hasher, hero, now.tick, detail);
    return with_resources(hasher, hero).exact;
}

Ticks Keys::longest_wait(Vec2 feet) const {
    double ticks = 0;
    for (const Cycle& cycle : cycles_) {
        if (cycle.near.contains(feet)) ticks = std::max(ticks, cycle.ticks / cycle.steps + 1);
    }
    return static_cast<Ticks>(std::min(ticks, 60.0 * rules_.tick_rate()));
}

bool Keys::has_uneven_platforms() const {
    return std::any_of(cycles_.begin(), cycles_.end(), [&](const Cycle& one) {
        return std::any_of(cycles_.begin(), cycles_.end(), [&](const Cycle& other) {
            return one.near.overlaps(other.near) && one.ticks != other.ticks;
        });
    });
}

}  // namespace hangtime::detail::search
