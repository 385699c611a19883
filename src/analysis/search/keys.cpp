#include "analysis/search/keys.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>
#include <numeric>
#include <optional>

#include <hangtime/base/math.hpp>
#include <hangtime/character/flip.hpp>

#include "character/inside.hpp"
#include "character/move_schedule.hpp"

namespace hangtime::detail::search {
namespace {

/// A hero with a dash or an air jump flies in many more ways, and can make up for a rough start.
constexpr Moves flight_moves{Move::dash, Move::air_jump};
/// Cells of the full resolution to one coarse cell for such a hero, and the most tiles to that.
constexpr double flight_cells = 3;
constexpr double max_flight_cell = 1.6;

SearchResolution resolution_of_pass(const Question& question, const Pass& pass) {
    const AnyGame& game = question.site.game;
    const SearchResolution full = resolution_for(game.rules(), question.options.fineness);
    if (pass.attention.fine) return full;
    if (question.scope.sketch) {
        return {8 * full.ground_cell, full.air_cell * 4, full.speed_bin * 2, 3 * full.ground_hold,
                full.air_hold * 9 / 4};
    }
    const Moves locked = game->hero(question.starts[0].state.get(), 0).locked;
    const bool flies = ((game.rules().enabled() & flight_moves) - locked - pass.avoided).any();
    const double cells =
        flies ? std::max(std::min<double>(max_flight_cell / full.air_cell.x, flight_cells), 2.0)
              : 2;
    return {.ground_cell = 4 * full.ground_cell,
            .air_cell = full.air_cell * cells,
            .speed_bin = full.speed_bin * 2,
            .ground_hold = 2 * full.ground_hold,
            .air_hold = full.air_hold + full.air_hold / 2};
}

/// The most phases of one platform that a sketch tells apart.
constexpr double sketch_phases = 4;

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

Box within_one_flight(const Box& track, const Tuning& tuning) {
    const double jumps = 1 + std::min(tuning.jump.air_jumps, 3);
    const double dash = tuning.dash.enabled ? tuning.dash.distance : 0;
    const double across =
        tuning.body.width + dash + jumps * 2 * tuning.jump.time_to_apex * tuning.run.max_speed;
    const double up = tuning.body.height + dash + jumps * tuning.jump.height;
    return {track.min - Vec2{across, up}, track.max + Vec2{across, 2 * up}};
}

Keys::Keys(const Question& question, const Pass& pass)
    : game_{question.site.game},
      world_{question.site.world},
      rules_{game_.rules()},
      resolution_{resolution_of_pass(question, pass)},
      air_speed_bin_{std::max(resolution_.speed_bin.x,
                              rules_.tuning().run.max_speed / (pass.attention.fine ? 4 : 2))},
      attention_{pass.attention},
      avoided_{pass.avoided},
      keeps_spent_{question.scope.keeps_spent},
      merges_gaps_{question.scope.merges_gaps},
      grid_footholds_{question.scope.grid_footholds},
      sketch_{question.scope.sketch},
      cycles_(world_.rooms().size()) {
    for (const auto& move : Inside::schedule(rules_).moves()) {
        built_in_.set(move->id, !is_custom(move->id));
        const AnyMove::KeyHook hook = move->key_hook();
        if (hook != nullptr && !avoided_.has(move->id)) hooks_.emplace_back(move.get(), hook);
    }
    const Ticks wall_coyote = rules_.ticks(rules_.tuning().wall.coyote_time);
    if (!sketch_ && !pass.has_route && wall_coyote > 0 &&
        (rules_.enabled() - avoided_).has(Move::wall_jump))
        late_wall_ticks_ = wall_coyote;
    has_game_code_ = !is_stock(game_) || built_in_ != rules_.enabled();
    const Adventure* adventure = game_.facts().adventure;
    if (adventure == nullptr || game_->adventure_state(question.starts[0].state.get()) == nullptr)
        return;
    things_.emplace(*adventure, world_, resolution_, attention_);
}

void Keys::enter(const PlayState& now) {
    std::optional<std::vector<Cycle>>& cycles = cycles_[now.room];
    if (cycles) return;
    add_cycles(cycles.emplace(), now.room, {});
    // The hero may wait in one room for a platform in the next.
    const WorldLayout::Room& own = world_.rooms()[now.room];
    for (const std::size_t other : own.neighbours)
        add_cycles(*cycles, other, world_.rooms()[other].origin() - own.origin());
    if (!things_ || !now.whole) return;
    things_->enter(*game_->adventure_state(now.whole->get()));
    has_actors_ = has_actors_ || !own.things->actors.empty();
}

const std::vector<Keys::Cycle>& Keys::cycles_in(std::size_t room) const {
    static const std::vector<Cycle> none;
    return cycles_[room] ? *cycles_[room] : none;
}

void Keys::add_cycles(std::vector<Cycle>& cycles, std::size_t room, Vec2 offset) const {
    const auto add_platform = [&](const Platform& platform, std::optional<std::size_t> clock) {
        const PlatformPath& path = platform.path();
        const Box reach = platform.reach().moved(offset);
        const auto add = [&](double tiles, double seconds, bool once) {
            const double ticks = seconds * rules_.tick_rate();
            double steps =
                std::min(tiles / resolution_.air_cell.x, ticks / resolution_.air_hold) / 2;
            if (sketch_) steps = std::min(steps, sketch_phases);
            cycles.push_back({within_one_flight(reach, rules_.tuning()),
                              reach.grown(rules_.tuning().body.height), reach, ticks,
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
    const Adventure& stock = *game_.facts().adventure;
    for (std::size_t i = 0; i < movers.size(); ++i) {
        if (!stock.mover_on_stage(i, room))
            add_platform({movers[i].shape, movers[i].path}, stock.mover_clock(i, room));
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
    if (is_last_wall_chance(hero)) key.add(1);
    // Level with a ceiling, an air move passes through the lowest gaps.
    if (key.extends_flight && hero.touching.ceiling) key.add(2);
    survey.added = key.added;
    survey.spent = key.spent;
    survey.acts_in_air = key.acts_in_air;
    survey.extends_flight = !hero.body.grounded && (key.extends_flight || hero.body.wall != 0);
    survey.busy = key.busy || hero.frozen_ticks > 0;
    survey.waiting = key.waiting;
    if (has_game_code_) read_description(at, survey.game);
    survey.resources = survey.game.resources;
    if (things_) {
        const AdventureState& state = *game_->adventure_state(at.state().get());
        survey.things = things_->survey(state, at.hero(), survey.resources);
        if (keeps_spent_) things_->add_losses(state, merges_gaps_, survey.things);
        survey.waiting = survey.waiting || survey.things.longest_wait > 0;
        for (std::size_t i = survey.game.resources.size(); sketch_ && i < survey.resources.size();
             ++i) {
            // The logarithm, so that a timer has about four values whatever its length.
            survey.resources[i] = std::ilogb(1 + survey.resources[i] * rules_.tick_seconds());
        }
    }
    survey.phases = {};
    if (const auto& cycles = cycles_in(at.room()); !cycles.empty()) add_phases(at, cycles, survey);
    survey.situation = situation_of(at, survey);
}

Situation Keys::situation_of(const Playhead& at, const Survey& survey) const {
    KeyHasher hasher = survey.things.progress;
    if (const StageState* stage =
            attention_.deaths ? game_->stage_state(at.state().get()) : nullptr) {
        hasher.add(stage->players[0].checkpoint.x, 1);
        hasher.add(stage->players[0].checkpoint.y, 1);
    }
    const std::uint64_t progress = hasher.value;
    hasher.add(static_cast<std::int64_t>(survey.game.rounded));
    hasher.join(survey.things.layout);
    return {progress, survey.game.rounded, hasher.value, survey.things.gains};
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
    game_.table().search_key(at.state().get(), skipped,
                             {&hero.custom_state, sizeof hero.custom_state}, key);
    // One real alone is a timer or a charge, and as much a part of the situation as any field.
    if (key.apart.size() == 1) {
        key.rounded += key.apart[0];
        key.apart.clear();
    }

    // A game may open a door by changing the mask, and may play on past the stage's goal.
    KeyHasher more;
    more.add(hero.body.mask);
    key.exact += more.value;
    more.add(stage != nullptr && stage->players[0].finished ? 1 : 0);
    for (std::size_t i = 0; keeps_spent_ && i < key.resources.size(); ++i)
        more.add(key.resources[i], 0.25);
    key.rounded += more.value;
}

/// Time is part of the key wherever the body could wait for a platform, but in flight only right
/// beside one: full jumps are followed unmerged, and they keep their timing. At first only
/// the nearest platform counts, since the phases of several would multiply.
void Keys::add_phases(const Playhead& at, const std::vector<Cycle>& cycles, Survey& survey) const {
    const Character& hero = at.hero();
    const bool can_wait = hero.body.grounded || hero.control.any() || hero.body.wall != 0 ||
                          hero.coyote.open(rules_.coyote_ticks());
    const auto close = [&](const Cycle& cycle) {
        return (can_wait ? cycle.near : cycle.beside).contains(hero.body.position);
    };
    const AdventureState* state = things_ ? game_->adventure_state(at.state().get()) : nullptr;
    std::pair<double, std::int64_t> nearest{std::numeric_limits<double>::max(), 0};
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
        if (attention_.long_waits) {
            if (close(cycle) || (can_wait && std::any_of(cycles.begin(), cycles.end(), neighbour)))
                survey.phases.add(step());
        } else if (close(cycle)) {
            nearest = std::min(nearest, {gap_between(cycle.path, hero.body.bounds()), step()});
        }
    }
    survey.phases.add(nearest.second);
}

void Keys::add_place(KeyHasher& hasher, const Character& hero, std::size_t room, Ticks tick,
                     Detail detail) const {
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
    hasher.add(static_cast<std::int64_t>(room));
    if (attention_.clock) hasher.add(clock_bin(tick * rules_.tick_seconds()));
}

Key Keys::with_resources(KeyHasher hasher, const Survey& survey) {
    hasher.join(survey.phases);
    hasher.add(static_cast<std::int64_t>(survey.situation.progress + survey.situation.game));
    const std::uint64_t hero = hasher.value;
    hasher.join(survey.things.layout);
    KeyHasher resources;
    for (const double amount : survey.game.resources) {
        std::int64_t bits = 0;
        std::memcpy(&bits, &amount, sizeof bits);
        resources.add(bits);
    }
    return {std::accumulate(survey.game.apart.begin(), survey.game.apart.end(), hasher.value),
            survey.spent, resources.value, hero};
}

void Keys::add_motion(KeyHasher& hasher, const Character& hero, Buttons held, Detail detail) const {
    const Body& body = hero.body;
    const bool coyote = !body.grounded && hero.coyote.open(rules_.coyote_ticks());
    const bool last_chance = coyote && hero.coyote.ticks_away == rules_.coyote_ticks();
    const bool edge = coyote || (body.grounded && detail == Detail::place);
    const Vec2 bin = resolution_.speed_bin;
    hasher.add(body.velocity.x, edge ? bin.x / 2 : (body.grounded ? bin.x : air_speed_bin_));
    hasher.add(body.velocity.y, bin.y);
    if (attention_.fine && coyote) hasher.add(hero.coyote.ticks_away * 60 / rules_.tick_rate());
    if (attention_.fine && last_chance) hasher.add(body.position.x, resolution_.ground_cell / 8);
    hasher.add_flags({coyote, last_chance, jump_is_held(hero, held), hero.jump.sustain > 0,
                      hero.jump.phase == Jump::Phase::released && body.velocity.y * body.up() > 0 &&
                          !detail::Inside::plain_jump(rules_),
                      edge && std::abs(body.velocity.x) >= rules_.tuning().run.max_speed});
}

/// A coarse map tells flights apart only by which way they go. Within one way, a faster flight
/// covers a slower, and a higher a lower. Returns two bytes by which it falls short, as if spent.
std::uint64_t Keys::add_heading(KeyHasher& hasher, const Character& hero, Buttons held) const {
    const auto shortfall = [](double bins) {
        return static_cast<std::uint64_t>(std::clamp(64.5 - bins, 0.0, 127.0));
    };
    const Vec2 velocity{hero.body.velocity.x, hero.body.velocity.y * hero.body.up()};
    const double across = velocity.x / air_speed_bin_;
    hasher.add_flags({across > 0.5, across<-0.5, velocity.y> 0});
    const double rise = velocity.y / resolution_.speed_bin.y + (jump_is_held(hero, held) ? 1 : 0);
    return shortfall(std::abs(across)) << 8 | shortfall(rise);
}

Key Keys::of(const Playhead& at, const Survey& survey, Buttons held, Buttons probed,
             Detail detail) const {
    const Character& hero = at.hero();
    const Body& body = hero.body;
    const bool coyote = !body.grounded && hero.coyote.open(rules_.coyote_ticks());
    KeyHasher hasher;
    add_place(hasher, hero, at.room(), at.tick(),
              coyote && attention_.fine ? Detail::place : detail);
    std::uint64_t spent = survey.spent;
    if (attention_.fine || body.grounded || coyote || hero.control.any()) {
        add_motion(hasher, hero, held, detail);
    } else {
        hasher.add(static_cast<std::int64_t>(spent >> 48));
        spent = spent << 16 | add_heading(hasher, hero, held);
    }
    hasher.add(body.carried.x, air_speed_bin_);
    hasher.add(static_cast<std::int64_t>(hero.active.bits()));
    hasher.add(static_cast<std::int64_t>(survey.added));
    hasher.add(std::int64_t{probed.bits()});
    hasher.add_flags({body.grounded, body.dropping});
    Key key = with_resources(hasher, survey);
    key.spent = spent;
    if (!body.grounded) return key;

    // States that count as one must be on one foothold.
    KeyHasher foothold{survey.situation.whole};
    foothold.add(static_cast<std::int64_t>(at.room()) * 2 + (body.flipped ? 1 : 0));
    foothold.add(grid_footholds_ ? std::floor(body.position.x)
                                 : body.position.x + resolution_.ground_cell / 2,
                 1);
    foothold.add(body.position.y, grid_footholds_ ? 0.5 : 1);
    key.foothold = foothold.value | 1;
    key.state += key.foothold;
    return key;
}

Key Keys::of_launch(const SearchState& now, const Survey& survey, Button button,
                    Detail detail) const {
    const Character& hero = now.player.character;
    KeyHasher hasher;
    hasher.add(-1 - 2 * static_cast<std::int64_t>(button) - (hero.body.grounded ? 1 : 0));
    add_place(hasher, hero, now.room, now.tick, detail);
    // A launch with more time left is worth trying again.
    for (std::size_t i = survey.game.resources.size(); i < survey.resources.size(); ++i)
        hasher.add(survey.resources[i], 1);
    Key key = with_resources(hasher, survey);
    key.state += key.resources;
    return key;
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

bool Keys::has_platforms_together() const {
    const auto together = [](const std::vector<Cycle>& cycles) {
        return std::any_of(cycles.begin(), cycles.end(), [&](const Cycle& one) {
            return std::any_of(cycles.begin(), cycles.end(), [&](const Cycle& other) {
                return &one != &other && one.near.overlaps(other.near);
            });
        });
    };
    return std::any_of(cycles_.begin(), cycles_.end(),
                       [&](const auto& cycles) { return cycles && together(*cycles); });
}

}  // namespace hangtime::detail::search
