#include <algorithm>
#include <string>
#include <type_traits>

#include <hangtime/base/hash.hpp>
#include <hangtime/stage/stage.hpp>

#include "base/added_fields.hpp"
#include "stage/player_tick.hpp"

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<StageState>);

Result<Rules> rules_in_zone(const Zone& zone, Tuning tuning, int tick_rate) {
    const ParamTable table = params_of(tuning);
    for (const TuningOverride& change : zone.overrides) {
        const Param* param = table.find(change.key);
        double value = change.value;
        // A slider must never be able to make a level unplayable.
        if (param != nullptr && change.scales)
            value = std::clamp(value * param->get(), param->info.legal.min, param->info.legal.max);
        if (const Result<> set = table.set(change.key, value); !set) return set.error();
    }
    return Rules::from(tuning, tick_rate);
}

}  // namespace

std::uint64_t state_hash(const StageState& state) {
    Hasher hasher;
    hasher.add(state.tick, state.taken);
    for (const auto& [character, checkpoint, dead_ticks, finished, sensors] : state.players) {
        hasher.add(state_hash(character), checkpoint, dead_ticks, finished);
        detail::add_ids(hasher, sensors.inside);
    }
    detail::add_if_set(hasher, state.unreported);
    return hasher.value();
}

Result<Stage> Stage::from(std::shared_ptr<const Level> level, const Tuning& tuning, int tick_rate,
                          Moves locked) {
    Result<Rules> rules = Rules::from(tuning, tick_rate);
    if (!rules) return rules.error();
    if (level->pickups.size() > Level::max_pickups) {
        return Problem{"the level has more pickups than the limit of " +
                       std::to_string(Level::max_pickups)};
    }
    Stage stage{std::move(level), std::move(rules).value()};
    stage.locked_at_start_ = locked;
    for (const Zone& zone : stage.level().zones) {
        std::optional<Rules>& inside = stage.zone_rules_.emplace_back();
        if (zone.overrides.empty()) continue;
        Result<Rules> made = rules_in_zone(zone, tuning, tick_rate);
        if (!made) {
            return Problem{.message = made.error().message + " (in zone " +
                                      std::to_string(stage.zone_rules_.size()) + " of the level)",
                           .key = made.error().key};
        }
        inside.emplace(std::move(made).value());
    }
    return stage;
}

StageState Stage::start(std::size_t players) const {
    return start_at(level_->spawn, players);
}

StageState Stage::start_at(Vec2 feet, std::size_t players) const {
    if (players < 1 || players > StageState::max_players) {
        abort_with({"a stage holds from 1 to " + std::to_string(StageState::max_players) +
                    " players, not " + std::to_string(players)});
    }
    Player player{Character{feet}, feet};
    player.character.locked = locked_at_start_;
    settle(player.character, rules_, world_at(0));
    StageState state;
    while (state.players.size() < players) state.players.push(player);
    return state;
}

Events Stage::step(StageState& state, std::span<const Input> inputs) const {
    return step(state, inputs, world_at(state.tick + 1));
}

Events Stage::step(StageState& state, std::span<const Input> inputs, const World& world) const {
    Events events;
    ++state.tick;
    for (std::size_t actor = 0; actor < state.players.size(); ++actor) {
        PlayerTick{state.players[actor],
                   static_cast<std::uint8_t>(actor),
                   state.tick,
                   *level_,
                   rules_,
                   zone_rules_,
                   world,
                   state.taken,
                   state.unreported,
                   events}
            .run(actor < inputs.size() ? inputs[actor] : Input{});
    }
    return events;
}

}  // namespace hangtime
