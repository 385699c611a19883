#include "analysis/difficulty/gains.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <hangtime/things/adventure.hpp>

namespace hangtime::difficulty {
namespace {

using Kind = Gain::Kind;

/// On foot, gains are looked for this often, and wherever the controls change.
constexpr double look_seconds = 0.25;
/// A lever that is still touched sets its field again, so the field is kept back for this long.
constexpr double withheld_seconds = 0.5;
/// Tiles.
constexpr double crate_tolerance = 0.05;
/// A field that has changed this often without mattering is a score or the like.
constexpr int most_idle_changes = 4;

// A game shows these as constant, but they are parts of `state`.
StageState* stage_in(const AnyGame& game, AnyState& state) {
    return const_cast<StageState*>(game->stage_state(state.get()));
}
AdventureState* stock_in(const AnyGame& game, AnyState& state) {
    return const_cast<AdventureState*>(game->adventure_state(state.get()));
}
Character& hero_in(const AnyGame& game, AnyState& state) {
    return const_cast<Character&>(game->hero(state.get(), 0));
}

std::optional<std::uint64_t> bits_of(const std::vector<FieldValue>& values, std::uint64_t id) {
    const auto found = std::find_if(values.begin(), values.end(),
                                    [&](const FieldValue& value) { return value.id == id; });
    return found == values.end() ? std::nullopt : std::optional{found->bits};
}

void add_stock_gains(const AdventureState& before, const AdventureState& after,
                     std::vector<Gain>& gains) {
    for (const FlagId flag : after.flags.lasting) {
        if (!before.flags.has(flag))
            gains.push_back({Kind::flag, static_cast<std::uint64_t>(flag)});
    }
    for (const TimedFlag& timed : after.flags.timed) {
        const TimedFlag* was = before.flags.timer(timed.flag);
        if (was == nullptr || was->left < timed.left)
            gains.push_back({Kind::timed_flag, static_cast<std::uint64_t>(timed.flag)});
    }
    if (const Moves moves = after.unlocked - before.unlocked; moves.any())
        gains.push_back({Kind::move, moves.bits()});
}

void add_pushed_crates(const AdventureState& before, const AdventureState& after,
                       std::vector<Gain>& gains) {
    for (std::size_t i = 0; before.room == after.room && i < after.crates.size(); ++i) {
        const Crate& crate = after.crates[i];
        const double moved = crate.body.position.x - before.crates[i].body.position.x;
        if (std::abs(moved) <= crate_tolerance || crate.body.carried != Vec2{} ||
            !crate.bounds().grown(2).touches(after.hero().body.bounds()))
            continue;
        gains.push_back({.kind = Kind::crate,
                         .id = i,
                         .way = std::copysign(1, moved),
                         .x = crate.body.position.x});
    }
}

/// The fields of the game's own that differ, with their bits in `after`.
std::vector<FieldValue> own_changes(const AnyGame& game, AnyState before, const AnyState& after) {
    if (AdventureState* stock = stock_in(game, before))
        *stock = *game->adventure_state(after.get());
    if (StageState* stage = stage_in(game, before)) *stage = *game->stage_state(after.get());
    hero_in(game, before) = game->hero(after.get(), 0);
    std::vector<FieldValue> changed;
    game.table().compare(before.get(), after.get(), changed);
    return changed;
}

void withhold(const AnyGame& game, const Gain& gain, AnyState& state) {
    if (gain.kind == Kind::flag || gain.kind == Kind::timed_flag) {
        stock_in(game, state)->flags.clear(static_cast<FlagId>(gain.id));
    } else if (gain.kind == Kind::move) {
        Moves& unlocked = stock_in(game, state)->unlocked;
        unlocked = unlocked - Moves::from_bits(gain.id);
        hero_in(game, state).locked = hero_in(game, state).locked | Moves::from_bits(gain.id);
    } else if (gain.kind == Kind::pickup) {
        stage_in(game, state)->taken.remove(static_cast<std::size_t>(gain.id));
    } else {
        const FieldValue old{gain.id, gain.before};
        // A mix of old and new fields may be no state that the game can play.
        if (AnyState changed = state; game.assign(changed.get(), {&old, 1})) state = changed;
    }
}

/// Finds the gains between successive moments of a route.
class GainFinder {
public:
    GainFinder(const Playthrough& play, std::span<const Gain> wanted)
        : play_{play}, game_{play.game}, wanted_{wanted}, before_{play.at(0)} {}

    /// Since the last call. `now` is the state at `tick`.
    std::vector<Gain> gains_at(Ticks tick, const PlayState& now, bool on_foot) {
        std::vector<Gain> gains;
        if (!now.whole || now.player.finished) return gains;
        const AdventureState* was = game_->adventure_state(before_.whole->get());
        const AdventureState* is = game_->adventure_state(now.whole->get());
        if (is != nullptr) add_stock_gains(*was, *is, gains);
        if (!detail::is_stock(game_)) add_own_gains(now, gains);
        std::erase_if(gains, [&](const Gain& gain) {
            const bool needed = is_needed(gain, tick, now);
            if (!needed && gain.kind >= Kind::field) ++idle_changes_[gain.id];
            return !needed;
        });
        if (is != nullptr && on_foot) add_pushed_crates(*was, *is, gains);
        before_ = now;
        return gains;
    }

private:
    void add_own_gains(const PlayState& now, std::vector<Gain>& gains) {
        const StageState* was = game_->stage_state(before_.whole->get());
        const StageState* is = game_->stage_state(now.whole->get());
        if (is != nullptr && now.room == before_.room && is->taken != was->taken) {
            for (std::size_t i = 0; i < Level::max_pickups; ++i) {
                if (is->taken.has(i) && !was->taken.has(i)) gains.push_back({Kind::pickup, i});
            }
        }
        const std::vector<FieldValue> changed = own_changes(game_, *before_.whole, *now.whole);
        if (changed.empty()) return;
        // What changes while the hero stands idle is the game's clockwork, and no gain.
        PlayState idle = before_;
        while (idle.tick < now.tick) idle.step(game_, {});
        const std::vector<FieldValue> clockwork = own_changes(game_, *before_.whole, *idle.whole);
        PlayState next = now;
        next.step(game_, {});
        const std::vector<FieldValue> running = own_changes(game_, *now.whole, *next.whole);
        const std::vector<FieldValue> old = game_.table().values(before_.whole->get());
        for (const auto [id, bits] : changed) {
            const std::optional<std::uint64_t> old_bits = bits_of(old, id);
            if (!old_bits || bits_of(clockwork, id) || idle_changes_[id] >= most_idle_changes)
                continue;
            gains.push_back(
                {bits_of(running, id) ? Kind::running_field : Kind::field, id, *old_bits, bits});
        }
    }

    bool is_needed(const Gain& gain, Ticks from, PlayState without) const {
        const auto same = [&](const Gain& other) {
            return other.kind == gain.kind && other.id == gain.id;
        };
        if (std::any_of(wanted_.begin(), wanted_.end(), same)) return true;
        const Ticks until = gain.kind >= Kind::field ? from + game_.rules().ticks(withheld_seconds)
                                                     : play_.length();
        const std::size_t room = without.room;
        for (Ticks tick = from; tick < play_.length(); ++tick) {
            if (tick < until && (gain.kind != Kind::pickup || without.room == room))
                withhold(game_, gain, *without.whole);
            without.step(game_, play_.controls[static_cast<std::size_t>(tick)]);
            if (without.feet() != play_.path[static_cast<std::size_t>(tick) + 1]) return true;
        }
        return without.player.finished != play_.finished;
    }

    const Playthrough& play_;
    const AnyGame& game_;
    std::span<const Gain> wanted_;
    PlayState before_;
    std::map<std::uint64_t, int> idle_changes_;  ///< By field.
};

}  // namespace

bool Gain::held_in(const AnyGame& game, const void* state) const {
    const AdventureState* stock = game->adventure_state(state);
    switch (kind) {
        case Kind::flag:
        case Kind::timed_flag: return stock->flags.has(static_cast<FlagId>(id));
        case Kind::move: return !(Moves::from_bits(id) - stock->unlocked).any();
        case Kind::crate:
            return id < stock->crates.size() &&
                   (stock->crates[static_cast<std::size_t>(id)].body.position.x - x) * way >=
                       -crate_tolerance;
        case Kind::pickup: return game->stage_state(state)->taken.has(static_cast<std::size_t>(id));
        case Kind::field: return bits_of(game.table().values(state), id) == after;
        case Kind::running_field: break;
    }
    return bits_of(game.table().values(state), id) != before;
}

std::vector<Flight> legs_of(const Playthrough& play, std::span<const Gain> wanted) {
    std::vector<Flight> legs;
    GainFinder finder{play, wanted};
    PlayState now = play.at(0);
    const Ticks interval = std::max(play.game.rules().ticks(look_seconds), 1);
    auto flight = play.flights.begin();
    for (Ticks tick = 1; tick <= play.length(); ++tick) {
        const auto index = static_cast<std::size_t>(tick);
        const std::optional<std::uint32_t> platform = platform_under(now.body());
        now.step(play.game, play.controls[index - 1]);
        const bool more = flight != play.flights.end();
        if (more && tick >= flight->first) {
            if (tick < flight->last) continue;
            legs.push_back(*flight++);
            legs.back().gains = finder.gains_at(tick, now, false);
            continue;
        }
        const bool steps_over = platform != platform_under(now.body());
        const bool looks = steps_over || tick % interval == 0 || tick == play.length() ||
                           play.controls[index] != play.controls[index - 1] ||
                           (more && tick + 1 == flight->first);
        if (!looks || !now.body().grounded) continue;
        Flight stop{.first = tick, .last = tick, .from = play.path[index - 1]};
        stop.gains = finder.gains_at(tick, now, true);
        stop.end_at(now);
        if (steps_over || !stop.gains.empty()) legs.push_back(std::move(stop));
    }
    return legs;
}

}  // namespace hangtime::difficulty
