// Which states a search counts as one.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <optional>

#include <hangtime/base/math.hpp>
#include <hangtime/character/flip.hpp>

#include "analysis/search/search.hpp"
#include "character/inside.hpp"
#include "character/move_schedule.hpp"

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

/// Quarters of a second at first, and then four bins to each doubling.
std::int64_t clock_bin(double seconds) {
    if (seconds < 2) return static_cast<std::int64_t>(4 * seconds);
    int exponent = 0;
    const double fraction = std::frexp(std::min(seconds, clock_horizon_seconds), &exponent);
    return static_cast<std::int64_t>(4 * exponent + 8 * fraction);
}

/// Null if its room is asleep, or if it goes by the tick.
const MoverClock* find_clock(const AdventureState* state, std::size_t room,
                             std::optional<std::size_t> clock) {
    if (!clock) return nullptr;
    if (room == state->room) return &state->movers[*clock];
    const RoomState* other = state->awake.find(room);
    return other != nullptr ? &other->movers[*clock] : nullptr;
}

}  // namespace

Box within_one_flight(const Box& track, const Tuning& tuning) {
    const double jumps = 1 + std::min(tuning.jump.air_jumps, 3);
    const double dash = tuning.dash.enabled ? tuning.dash.distance : 0;
    const double across =
        tuning.body.width + dash + jumps * 2 * tuning.jump.time_to_apex * tuning.run.max_speed;
    const double up = tuning.body.height + dash + jumps * tuning.jump.height;
    return {track.min - Vec2{across, up}, track.max + Vec2{across, 2 * up}};
}

Keys::Keys(const AnyGame& game, const WorldLayout& world, const AnyState& start, int fineness,
           const Attention& attention)
    : game_{game},
      world_{world},
      rules_{game.rules()},
      resolution_{resolution_for(rules_, fineness)},
      attention_{attention},
      cycles_(world.rooms().size()) {
    for (const auto& move : Inside::schedule(rules_).moves()) {
        built_in_.set(move->id, !is_custom(move->id));
        if (const AnyMove::KeyHook hook = move->key_hook()) hooks_.emplace_back(move.get(), hook);
    }
    has_game_code_ = !is_stock(game) || built_in_ != rules_.enabled();
    const Adventure* adventure = game.facts().adventure;
    if (adventure == nullptr || game->adventure_state(start.get()) == nullptr) return;
    things_.emplace(*adventure, world, resolution_, attention);
    for (const WorldLayout::Room& room : world.rooms())
        has_actors_ = has_actors_ || !room.things->actors.empty();
}

const std::vector<Keys::Cycle>& Keys::cycles_in(std::size_t room) const {
    std::optional<std::vector<Cycle>>& cycles = cycles_[room];
    if (cycles) return *cycles;
    add_cycles(cycles.emplace(), room, {});
    // The hero may wait in one room for a platform in the next.
    const WorldLayout::Room& own = world_.rooms()[room];
    for (const std::size_t other : own.neighbours)
        add_cycles(*cycles, other, world_.rooms()[other].origin() - own.origin());
    return *cycles;
}

void Keys::add_cycles(std::vector<Cycle>& cycles, std::size_t room, Vec2 offset) const {
    const auto add_platform = [&](const Platform& platform, std::optional<std::size_t> clock) {
        const PlatformPath& path = platform.path();
        const Box reach = platform.reach().moved(offset);
        const auto add = [&](double tiles, double seconds, bool once) {
            const double ticks = seconds * rules_.tick_rate();
            const double steps =
                std::min(tiles / resolution_.air_cell.x, ticks / resolution_.air_hold) / 2;
            cycles.push_back({within_one_flight(reach, rules_.tuning()),
                              reach.grown(rules_.tuning().body.height), ticks,
                              2 * std::ceil(steps / 2), once, clock, room});
        };
        const double period = platform.period();
        if (period > 0) add(path.speed * period, period, !platform.repeats());
        const double rim = math::pi * length(platform.shape().bounds().size());
        if (path.spin != 0) add(rim, 360 / std::abs(path.spin), false);
    };
    for (const Platform& platform : world_.rooms()[room].level->platforms)
        add_platform(platform, std::nullopt);
    if (!things_) return;
    const std::vector<Mover>& movers = world_.rooms()[room].things->movers;
    for (std::size_t i = 0, clock = 0; i < movers.size(); ++i) {
        if (!game_.facts().adventure->mover_on_stage(i, room))
            add_platform({movers[i].shape, movers[i].path}, clock++);
    }
}

bool Keys::jump_is_held(const Character& hero, Buttons held) const {
    if (!held.has(Button::jump) || hero.body.grounded) return false;
    return hero.jump.phase == Jump::Phase::held &&
           hero.body.velocity.y * hero.body.up() > -rules_.tuning().jump.hang_speed;
}

void Keys::survey(const Playhead& at, Survey& survey) const {
    std::optional<Character> image;
    const Character& hero = at.hero().body.flipped ? image.emplace(upright(at.hero())) : at.hero();
    MoveKey key{hero, rules_, resolution_.ground_hold};
    key.acts_in_air = key.extends_flight = attention_.air_moves;
    for (const auto& [move, hook] : hooks_) {
        if (!(hero.locked - hero.active).has(move->id)) hook(*move, hero, key);
    }
    survey.added = key.added;
    survey.spent = key.spent;
    survey.acts_in_air = key.acts_in_air;
    survey.extends_flight = !hero.body.grounded && (key.extends_flight || hero.body.wall != 0);
    survey.busy = key.busy || hero.frozen_ticks > 0;
    survey.waiting = key.waiting;
    if (has_game_code_) read_description(at, survey.game);
    survey.resources = survey.game.resources;
    if (things_) {
        survey.things =
            things_->survey(*game_->adventure_state(at.state().get()), at.hero(), survey.resources);
        survey.waiting = survey.waiting || survey.things.longest_wait > 0;
    }
    survey.phases = {};
    if (const auto& cycles = cycles_in(at.room()); !cycles.empty()) add_phases(at, cycles, survey);
}

/// All of the state but the hero's body and facing and the things, which the search quantises
/// itself.
void Keys::read_description(const Playhead& at, StateTable::SearchKey& key) const {
    const Character& hero = at.hero();
    const StageState* stage = game_->stage_state(at.state().get());
    std::array<StateTable::Bytes, 4> skipped{
        {{&hero.body, sizeof hero.body}, {&hero.facing, sizeof hero.facing}}};
    if (stage != nullptr && !attention_.pickups) skipped[2] = {&stage->taken, sizeof stage->taken};
    if (things_) {
        static_assert(offsetof(AdventureState, stage) == 0);
        skipped[3] = {&game_->adventure_state(at.state().get())->stage + 1,
                      sizeof(AdventureState) - sizeof(StageState)};
    }
    game_.table().search_key(at.state().get(), skipped, key);

    // A game may open a door by changing the mask, and may play on past the stage's goal.
    KeyHasher more;
    more.add(hero.body.mask);
    key.exact += more.value;
    more.add(stage != nullptr && stage->players[0].finished ? 1 : 0);
    key.rounded += more.value;
}

/// Time is part of the key wherever the body could wait for a platform, but in flight only right
/// beside one: full jumps are followed unmerged, and they keep their timing.
void Keys::add_phases(const Playhead& at, const std::vector<Cycle>& cycles, Survey& survey) const {
    const Character& hero = at.hero();
    const bool can_wait = hero.body.grounded || hero.control.any() || hero.body.wall != 0 ||
                          hero.coyote.open(rules_.coyote_ticks());
    const auto close = [&](const Cycle& cycle) {
        return (can_wait ? cycle.near : cycle.beside).contains(hero.body.position);
    };
    const AdventureState* state = things_ ? game_->adventure_state(at.state().get()) : nullptr;
    for (const Cycle& cycle : cycles) {
        const MoverClock* clock = find_clock(state, cycle.room, cycle.clock);
        if (cycle.clock && clock == nullptr) continue;
        const auto step = [&] {
            const double turns =
                (clock != nullptr ? clock->seconds * rules_.tick_rate() : at.tick()) / cycle.ticks;
            const double phase = cycle.once ? std::min(turns, 1.0) : turns - std::floor(turns);
            return static_cast<std::int64_t>(phase * cycle.steps);
        };
        // One that has stopped stays there, however far the hero goes.
        if (clock != nullptr) survey.things.layout.add(clock->running ? 0 : step());
        // The next platform along counts too, so that the body can wait until the two meet.
        const auto neighbour = [&](const Cycle& other) {
            return close(other) && other.near.overlaps(cycle.near);
        };
        if (!close(cycle) && !(attention_.long_waits && can_wait &&
                               std::any_of(cycles.begin(), cycles.end(), neighbour)))
            continue;
        survey.phases.add(step());
    }
}

void Keys::add_place(KeyHasher& hasher, const Character& hero, Ticks tick, Detail detail) const {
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
    hasher.add(hero.body.flipped ? -1 - static_cast<int>(detail) : static_cast<int>(detail));
    if (attention_.clock) hasher.add(clock_bin(tick * rules_.tick_seconds()));
}

Key Keys::with_resources(KeyHasher hasher, const Survey& survey) {
    hasher.join(survey.phases);
    hasher.add(static_cast<std::int64_t>(survey.game.rounded));
    hasher.join(survey.things.progress);
    const std::uint64_t hero = hasher.value;
    hasher.join(survey.things.layout);
    const std::uint64_t fresh = hasher.value;
    if (survey.spent != 0) hasher.add(static_cast<std::int64_t>(survey.spent));
    KeyHasher resources;
    for (const double amount : survey.game.resources) {
        std::int64_t bits = 0;
        std::memcpy(&bits, &amount, sizeof bits);
        resources.add(bits);
    }
    // The high half picks the slot in the graph's table, so one cache miss serves both keys.
    constexpr std::uint64_t low = 0xFFFFFFFF;
    return {(fresh & ~low) | (hasher.value & low), fresh, resources.value, hero};
}

Key Keys::of(const Playhead& at, const Survey& survey, Buttons held, Buttons probed,
             Detail detail) const {
    const Character& hero = at.hero();
    const Body& body = hero.body;
    const bool coyote = !body.grounded && hero.coyote.open(rules_.coyote_ticks());
    KeyHasher hasher;
    add_place(hasher, hero, at.tick(), coyote ? Detail::place : detail);
    const Vec2 bin = resolution_.speed_bin;
    const bool edge = coyote || (body.grounded && detail == Detail::place);
    const double air_bin = std::max(bin.x, rules_.tuning().run.max_speed / 4);
    hasher.add(body.velocity.x, edge ? bin.x / 2 : (body.grounded ? bin.x : air_bin));
    hasher.add(body.velocity.y, bin.y);
    hasher.add(body.carried.x, air_bin);
    hasher.add(coyote ? hero.coyote.ticks_away * 60 / rules_.tick_rate() + 1 : 0);

    hasher.add(static_cast<std::int64_t>(hero.active.bits()));
    hasher.add(static_cast<std::int64_t>(survey.added));
    auto flags = static_cast<std::int64_t>(probed.bits());
    for (const bool flag :
         {body.grounded, body.dropping, jump_is_held(hero, held), hero.jump.sustain > 0,
          coyote && hero.coyote.ticks_away == rules_.coyote_ticks(),
          hero.jump.phase == Jump::Phase::released && body.velocity.y * body.up() > 0 &&
              !detail::Inside::plain_jump(rules_),
          edge && std::abs(body.velocity.x) >= rules_.tuning().run.max_speed})
        flags = flags * 2 + (flag ? 1 : 0);
    hasher.add(flags);
    if (coyote && hero.coyote.ticks_away == rules_.coyote_ticks())
        hasher.add(body.position.x, resolution_.ground_cell / 8);
    return with_resources(hasher, survey);
}

std::uint64_t Keys::of_launch(const SearchState& now, const Survey& survey, Button button,
                              Detail detail) const {
    const Character& hero = now.player.character;
    KeyHasher hasher;
    hasher.add(-1 - 2 * static_cast<std::int64_t>(button) - (hero.body.grounded ? 1 : 0));
    add_place(hasher, hero, now.tick, detail);
    // A launch with more time left is worth trying again.
    for (std::size_t i = survey.game.resources.size(); i < survey.resources.size(); ++i)
        hasher.add(survey.resources[i], 1);
    const Key key = with_resources(hasher, survey);
    return key.exact + key.resources;
}

bool Keys::is_beside_platform(const PlayState& now) const {
    constexpr double travel = 2;  // tiles
    const std::vector<Cycle>& cycles = cycles_in(now.room);
    return std::any_of(cycles.begin(), cycles.end(), [&](const Cycle& cycle) {
        return cycle.beside.grown(travel).contains(now.body().position);
    });
}

Ticks Keys::longest_wait(const PlayState& now) const {
    const bool clock_runs = attention_.clock && now.tick < rules_.ticks(clock_horizon_seconds);
    double ticks = clock_runs ? (now.tick + rules_.tick_rate()) / 4.0 + 1 : 0;
    for (const Cycle& cycle : cycles_in(now.room)) {
        if (cycle.near.contains(now.body().position))
            ticks = std::max(ticks, cycle.ticks / cycle.steps + 1);
    }
    return static_cast<Ticks>(std::min(ticks, 60.0 * rules_.tick_rate()));
}

bool Keys::has_uneven_platforms() const {
    const auto uneven = [](const std::vector<Cycle>& cycles) {
        return std::any_of(cycles.begin(), cycles.end(), [&](const Cycle& one) {
            return std::any_of(cycles.begin(), cycles.end(), [&](const Cycle& other) {
                return one.near.overlaps(other.near) && one.ticks != other.ticks;
            });
        });
    };
    return std::any_of(cycles_.begin(), cycles_.end(),
                       [&](const auto& cycles) { return cycles && uneven(*cycles); });
}

}  // namespace hangtime::detail::search
