// One tick of a level in play: for each player, zones, the character, and then what it has run
// into.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

#include <hangtime/character/combat.hpp>
#include <hangtime/character/ropes_and_water.hpp>
#include <hangtime/stage/stage.hpp>
#include <hangtime/world/queries.hpp>

#include "base/inlining.hpp"
#include "base/state_fields.hpp"
#include "stage/list_index.hpp"
#include "stage/vicinity.hpp"

namespace hangtime {
namespace {

/// Tiles within which a body touches a spring, as one that stands on it does.
constexpr double spring_contact = 1e-6;
/// Tiles by which the quick test along a tick's path is widened. It exceeds `spring_contact`.
constexpr double path_margin = 1e-5;
/// Tiles of path, across plus up, beyond which the quick test would cost more than it saves.
constexpr double longest_quick_path = 16;
/// Bounds the work of a tiny body at an extreme speed.
constexpr double max_sensor_samples = 4096;
constexpr Input no_input;

/// The speed, in tiles/s, that the zones add to a body over its next tick. It is their whole push,
/// unless that would blow the body over an edge which it then comes straight back across. Then it
/// is the share that holds the body at the edge, as ever shorter ticks would.
template <class PushAt>
Vec2 zone_push(const PushAt& push_at, const Body& body, double tick_seconds) {
    const Vec2 middle = body.bounds().center();
    const Vec2 here = push_at(middle);
    if (here == Vec2{}) return {};

    const auto speed_with = [&](Vec2 push) {
        return body.velocity + body.carried + Vec2{push.x, body.grounded ? 0 : push.y};
    };
    const auto next_push = [&](Vec2 push) {
        return push_at(middle + speed_with(push) * tick_seconds);
    };
    const Vec2 beyond = next_push(here);
    // The body is held on the stronger side, so that a zone is always entered before it holds.
    const bool comes_back = dot(speed_with(beyond), here - beyond) < 0 &&
                            dot(beyond, beyond) <= dot(here, here) && next_push(beyond) == here;
    if (!comes_back) return here;

    constexpr int bisections = 24;
    double share = 0;
    double step = 0.5;
    for (int pass = 0; pass < bisections; ++pass, step /= 2) {
        if (next_push(lerp(beyond, here, share + step)) == here) share += step;
    }
    // A little short of the edge, or rounding in the mover could cross it.
    return lerp(beyond, here, share - 16 * step);
}

/// Whether it has fallen out of the bottom of the level, or if flipped out of the top.
bool has_fallen_out(const Body& body, const Level& level, double depth) {
    if (!body.flipped) return body.position.y < -depth;
    return body.feet().y > std::max<double>(level.size.y, level.tiles.height()) + depth;
}

/// Where a body stands in a box.
Vec2 footing_in(const Box& box, bool flipped) {
    return {box.center().x, flipped ? box.max.y : box.min.y};
}

/// Flips a new character, keeping its feet where they are.
void hang(Character& hero) {
    hero.body.flipped = true;
    hero.body.position.y -= hero.body.size.y;
}

void start_dying(Player& player, const Rules& rules) {
    player.dead_ticks = std::max(rules.ticks(rules.tuning().respawn.delay), 1);
    player.character.body.velocity = player.character.body.carried = {};
    release_rope(player.character);
}

}  // namespace

namespace detail {

/// What a stage works out from its level once, whatever the tuning.
struct StageIndex {
    explicit StageIndex(const Level& level);

    ListIndex platforms, zones, springs, pickups, checkpoints;
    /// For each zone that has overrides, the place of its rules in `Stage::zone_rules_`.
    std::vector<std::optional<std::uint32_t>> rules_of_zone;
    std::vector<std::uint32_t> zone_of_rules;  ///< The first that has them.
};

StageIndex::StageIndex(const Level& level)
    : platforms{level.platforms, &Platform::reach},
      zones{level.zones, [](const Zone& zone) { return zone.shape.bounds().grown(path_margin); }},
      springs{level.springs, &Springboard::bounds},
      pickups{level.pickups, &Pickup::bounds},
      checkpoints{level.checkpoints, std::identity{}},
      rules_of_zone(level.zones.size()) {
    using Overrides = std::vector<std::tuple<std::string_view, std::uint64_t, bool>>;
    std::map<Overrides, std::uint32_t> known;
    for (std::uint32_t zone = 0; zone < level.zones.size(); ++zone) {
        Overrides overrides;
        for (const auto& [key, value, scales] : level.zones[zone].overrides) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            overrides.emplace_back(key, bits, scales);
        }
        if (overrides.empty()) continue;
        const auto [entry, is_new] =
            known.emplace(std::move(overrides), static_cast<std::uint32_t>(known.size()));
        if (is_new) zone_of_rules.push_back(zone);
        rules_of_zone[zone] = entry->second;
    }
}

/// One player's share of a stage's tick: zones, the character, then what it has run into.
struct PlayerTick {
    Player& player;
    std::uint8_t actor;
    Ticks tick;
    const Stage& stage;
    const World& world;
    TakenPickups& taken;
    UnreportedPickups& unreported;
    Events& events;

    Vicinity* vicinity = nullptr;
    const PathEnd* path_end = nullptr;
    std::span<const Adjoining> others{};
    const Level& level = stage.level();
    const Rules& rules = stage.rules();

    void run(const Input& input);

private:
    /// Rare work is done by a copy, so that on the usual tick this one need not be in memory.
    PlayerTick copy() const { return *this; }

    template <class Visit>
    void each_stage(const Visit& visit) const {
        visit(Adjoining{&stage, &taken});
        for (const Adjoining& other : others) visit(other);
    }
    /// Calls `visit(index, zone)`, in order, for each of a stage's zones that holds the point.
    template <class Visit>
    static void each_zone_at(const Adjoining& in, Vec2 point, const Visit& visit) {
        const std::vector<Zone>& zones = in.stage->level().zones;
        const Vec2 there = point - in.offset;
        in.stage->index_->zones.each(zones, {there, there}, [&](std::uint32_t i) {
            if (zones[i].shape.contains(there)) visit(i, zones[i]);
        });
    }
    bool has_zones() const {
        const auto has_any = [](const Adjoining& other) {
            return !other.stage->level().zones.empty();
        };
        return !level.zones.empty() || std::any_of(others.begin(), others.end(), has_any);
    }
    void pass_on(const Events& own) const;
    bool has_fallen() const;
    const Rules& enter_zones(SensorList& zones) const;
    const Rules& apply_zones(SensorList& zones) const;
    static bool has_item_on(const Stage& in, const Box& path);
    bool others_have_item_on(const Box& path) const;
    bool is_near_anything(const Box& swept) const;
    void check_sensors(const Rules& local, const SensorList& zones) const;
    void check_springs(const Adjoining& in, const Rules& local, const Box& box) const;
    void check_pickups(const Adjoining& in, const Box& box) const;
    void check_checkpoints(const Box& box) const;
    bool report(std::uint32_t pickup) const;
    void report_pickups() const;
    bool has_room_for_pickup() const;
    void die() const;
    void wait_to_respawn() const;
    void emit(Event type, double strength = 0, std::uint32_t id = 0, std::uint16_t room = 0) const;
};

inline void PlayerTick::run(const Input& input) {
    Character& hero = player.character;
    if (!player.alive()) [[unlikely]]
        return copy().wait_to_respawn();
    SensorList zones;
    if (vicinity != nullptr) others = vicinity->stages_around(hero.body);
    const Rules& local = has_zones() ? enter_zones(zones) : rules;
    const Events own = step(hero, local, player.finished ? no_input : input, world);
    if (!own.empty()) [[unlikely]]
        copy().pass_on(own);
    if (unreported.count != 0) [[unlikely]]
        copy().report_pickups();
    if (path_end != nullptr) path_end->cut_path(hero);
    if (hero.body.crushed || has_fallen()) [[unlikely]]
        return copy().die();
    const Box swept = hero.body.bounds().swept(hero.previous_position - hero.body.position);
    if (vicinity != nullptr) others = vicinity->stages_near(swept);
    if (!player.finished && (!zones.empty() || is_near_anything(swept))) [[unlikely]]
        copy().check_sensors(local, zones);
}

/// Adds the character's events to the stage's.
HANGTIME_NOINLINE void PlayerTick::pass_on(const Events& own) const {
    for (EventRecord event : own) {
        event.actor = actor;
        event.tick = tick;
        events.push(event);
    }
    events.add_dropped(own.dropped());
}

inline bool PlayerTick::has_fallen() const {
    const Body& body = player.character.body;
    const double depth = rules.tuning().respawn.fall_depth;
    return has_fallen_out(body, level, depth) &&
           !(vicinity != nullptr && vicinity->holds(body, depth));
}

/// `apply_zones`, which on the usual tick finds none.
inline const Rules& PlayerTick::enter_zones(SensorList& zones) const {
    const Vec2 middle = player.character.body.bounds().center();
    if (!others.empty() || stage.index_->zones.may_touch(level.zones, {middle, middle}))
        return copy().apply_zones(zones);
    player.character.push = {};
    return rules;
}

/// Sets the push, lists the zones that the body is in, and returns the rules that hold there.
HANGTIME_NOINLINE const Rules& PlayerTick::apply_zones(SensorList& zones) const {
    Character& hero = player.character;
    const Rules* local = &rules;
    bool pushed = false;
    each_stage([&](const Adjoining& in) {
        const auto& rules_of_zone = in.stage->index_->rules_of_zone;
        each_zone_at(in, hero.body.bounds().center(), [&](std::uint32_t i, const Zone& zone) {
            if (i < rules_of_zone.size() && rules_of_zone[i])
                local = &in.stage->zone_rules_[rules_of_zone[i].value_or(0)];
            pushed = pushed || zone.push != Vec2{};
            zones.push({(Stage::first_zone_id + i) ^ in.id_tag});
        });
    });
    const auto push_at = [&](Vec2 point) {
        Vec2 total;
        each_stage([&](const Adjoining& in) {
            Vec2 sum;
            each_zone_at(in, point, [&](std::uint32_t, const Zone& zone) { sum += zone.push; });
            total += sum;
        });
        return total;
    };
    hero.push = pushed ? zone_push(push_at, hero.body, rules.tick_seconds()) : Vec2{};
    return *local;
}

/// Whether a spring, a pickup or a checkpoint of that stage is on the path.
inline bool PlayerTick::has_item_on(const Stage& in, const Box& path) {
    const auto on_path = [&](const ListIndex& index, const auto& list, const auto& bounds_of) {
        return !list.empty() && index.any_touches(list, path, bounds_of);
    };
    return on_path(in.index_->springs, in.level().springs, &Springboard::bounds) ||
           on_path(in.index_->pickups, in.level().pickups, &Pickup::bounds) ||
           on_path(in.index_->checkpoints, in.level().checkpoints, std::identity{});
}

HANGTIME_NOINLINE bool PlayerTick::others_have_item_on(const Box& path) const {
    return std::any_of(others.begin(), others.end(), [&](const Adjoining& other) {
        return has_item_on(*other.stage, path.moved(-other.offset));
    });
}

/// A shortcut for the usual tick, which is near nothing. `swept` is all that the body has covered.
inline bool PlayerTick::is_near_anything(const Box& swept) const {
    const Box path = swept.grown(path_margin);
    if (player.sensors.inside[0] != 0 || path.size().x + path.size().y > longest_quick_path ||
        has_item_on(stage, path) || (!others.empty() && copy().others_have_item_on(path)))
        return true;
    SensorList found;
    world.sense(path, player.character.body.mask, found);
    return !found.empty();
}

/// Looks all along the tick's path, so that nothing is jumped over at speed.
HANGTIME_NOINLINE void PlayerTick::check_sensors(const Rules& local,
                                                 const SensorList& zones) const {
    const Character& hero = player.character;
    const Box hurt = hurt_box(hero, local);
    const Vec2 path = hero.body.position - hero.previous_position;
    const double lengths =
        std::max(std::abs(path.x) / hurt.size().x, std::abs(path.y) / hurt.size().y);
    const int samples = static_cast<int>(std::min(lengths, max_sensor_samples)) + 1;
    for (int sample = 1; sample <= samples; ++sample) {
        const Vec2 back = path * (1.0 * sample / samples - 1);
        const Box box = hero.body.bounds().moved(back);
        const auto any = [](const SensorList& sensors, SensorKind kind) {
            return std::any_of(sensors.begin(), sensors.end(),
                               [&](const Sensor& sensor) { return sensor.kind == kind; });
        };
        const SensorList near = sensors_in(world, box, hero.body.mask);
        if (any(near, SensorKind::hazard) &&
            any(sensors_in(world, hurt.moved(back), hero.body.mask), SensorKind::hazard)) {
            player.character.body.position += back;
            return die();
        }

        SensorList tracked = zones;
        for (const Sensor& sensor : near) {
            if (sensor.kind == SensorKind::custom) tracked.push(sensor);
        }
        tracked.add_dropped(near.dropped());
        player.sensors.update(tracked, {{}, actor, tick, footing_in(box, hero.body.flipped)},
                              events);
        each_stage([&](const Adjoining& in) {
            check_springs(in, local, box);
            check_pickups(in, box);
        });
        check_checkpoints(box);
        player.finished = any(near, SensorKind::goal);
        if (player.finished) return emit(Event::goal);
    }
}

inline void PlayerTick::check_springs(const Adjoining& in, const Rules& local,
                                      const Box& box) const {
    Character& hero = player.character;
    const Body& body = hero.body;
    const std::vector<Springboard>& springs = in.stage->level().springs;
    const Box near = box.moved(-in.offset).grown(path_margin);
    in.stage->index_->springs.each(springs, near, [&](std::uint32_t i) {
        const Box pad = springs[i].bounds.moved(in.offset);
        if (body.velocity.y * body.up() > 0 || !pad.grown(spring_contact).overlaps(box)) return;
        const double top = body.flipped ? -pad.min.y : pad.max.y;
        const double height = springs[i].height * local.tuning().springboard.height_multiplier;
        spring(hero, local, top + height - body.feet().y * body.up());
        emit(Event::spring, body.velocity.y * body.up(), i, in.room);
    });
}

inline void PlayerTick::check_pickups(const Adjoining& in, const Box& box) const {
    const std::vector<Pickup>& pickups = in.stage->level().pickups;
    const Box there = box.moved(-in.offset);
    in.stage->index_->pickups.each(pickups, there, [&](std::uint32_t i) {
        if (in.taken->has(i) || !pickups[i].bounds.overlaps(there)) return;
        if (in.stage != &stage)
            emit(Event::pickup, 0, i, in.room);
        else if (!report(i))
            return;
        in.taken->add(i);
    });
}

/// While it touches its own it keeps that, so that two which are close do not take turns.
inline void PlayerTick::check_checkpoints(const Box& box) const {
    bool keeps = false;
    std::optional<std::uint32_t> touched;
    Adjoining owner;
    each_stage([&](const Adjoining& in) {
        const std::vector<Box>& all = in.stage->level().checkpoints;
        const Box there = box.moved(-in.offset);
        in.stage->index_->checkpoints.each(all, there, [&](std::uint32_t i) {
            if (!all[i].overlaps(there)) return;
            keeps = keeps ||
                    footing_in(all[i], player.checkpoint_flipped) + in.offset == player.checkpoint;
            touched = i;
            owner = in;
        });
    });
    if (keeps || !touched) return;
    player.checkpoint_flipped = player.character.body.flipped;
    player.checkpoint =
        footing_in(owner.stage->level().checkpoints[*touched], player.checkpoint_flipped) +
        owner.offset;
    emit(Event::checkpoint, 0, *touched, owner.room);
}

/// If there is no room for a pickup's event, that comes on a later tick. Returns false if it cannot
/// even be put off, and the pickup must stay where it is until then.
bool PlayerTick::report(std::uint32_t pickup) const {
    if (has_room_for_pickup() || (unreported.count > 0 && unreported.actor != actor)) {
        emit(Event::pickup, 0, pickup);
        return true;
    }
    const auto page = static_cast<std::uint8_t>(pickup / UnreportedPickups::page_size);
    if (unreported.count > 0 && unreported.page != page) return false;
    const std::uint32_t bit = pickup % UnreportedPickups::page_size;
    unreported.pickups[bit / 64] |= std::uint64_t{1} << bit % 64;
    unreported.page = page;
    unreported.actor = actor;
    ++unreported.count;
    return true;
}

HANGTIME_NOINLINE void PlayerTick::report_pickups() const {
    while (unreported.count != 0 && unreported.actor == actor && has_room_for_pickup()) {
        if (const std::optional<std::uint32_t> pickup = unreported.pop())
            emit(Event::pickup, 0, *pickup);
    }
}

bool PlayerTick::has_room_for_pickup() const {
    constexpr std::size_t kept_for_others = 8;
    return events.size() + kept_for_others <= Events::capacity;
}

HANGTIME_NOINLINE void PlayerTick::die() const {
    start_dying(player, rules);
    emit(Event::die);
}

HANGTIME_NOINLINE void PlayerTick::wait_to_respawn() const {
    report_pickups();
    Character& hero = player.character;
    hero.previous_position = hero.body.position;
    if (--player.dead_ticks > 0) return;
    hero.respawn(player.checkpoint);
    if (player.checkpoint_flipped) hang(hero);
    hero.tick = tick;
    settle(hero, rules, world);
    // Platforms have already taken this tick, and one of them may have come this way.
    move_body(hero.body, std::span<const Vec2>{}, rules.mover(), world);
    hero.previous_position = hero.body.position;
    emit(Event::respawn);
    if (hero.body.crushed) emit(Event::crush);
    if (hero.body.stuck) emit(Event::stuck);
}

void PlayerTick::emit(Event type, double strength, std::uint32_t id, std::uint16_t room) const {
    events.push({type, actor, tick, player.character.body.feet(), strength, id, {}, room});
}

void step_player(const Stage& stage, StageState& state, std::size_t player, const Input& input,
                 const World& world, Events& events, Vicinity* vicinity, const PathEnd* path_end) {
    PlayerTick{state.players[player],
               static_cast<std::uint8_t>(player),
               state.tick,
               stage,
               world,
               state.taken,
               state.unreported,
               events,
               vicinity,
               path_end}
        .run(input);
}

}  // namespace detail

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

void describe(StateTable& table, Player& player) {
    table.add("character", player.character);
    table.add("checkpoint", player.checkpoint, field::real);
    table.add("dead_ticks", player.dead_ticks, field::count);
    table.add("finished", player.finished, field::any);
    table.add("sensors", player.sensors.inside, field::any);
    table.add("checkpoint_flipped", player.checkpoint_flipped, field::any);
}

static void describe(StateTable& table, detail::UnreportedPickups& unreported) {
    table.add("pickups", unreported.pickups);
    table.add("count", unreported.count);
    table.add("actor", unreported.actor);
    constexpr std::size_t pages = Level::max_pickups / detail::UnreportedPickups::page_size;
    table.add("page", unreported.page, field::up_to(pages - 1));
}

void describe(StateTable& table, StageState& state) {
    table.add("tick", state.tick, field::up_to(field::count.legal->max));
    table.add("players", state.players, {.legal = Range{1, StageState::max_players}});
    table.add("taken", state.taken.words);
    table.add("more_taken", state.taken.more);
    table.add("unreported", state.unreported, field::any);
}

std::uint64_t state_hash(const StageState& state) {
    static const StateTable table = StateTable::of<StageState>();
    return table.hash(&state);
}

Result<Stage> Stage::from(std::shared_ptr<const Level> level, const Tuning& tuning, int tick_rate,
                          Moves locked) {
    HANGTIME_ASSERT(level != nullptr);
    if (level->pickups.size() > Level::max_pickups) {
        return Problem{"the level has more pickups than the limit of " +
                       std::to_string(Level::max_pickups)};
    }
    Result<Rules> rules = Rules::from(tuning, tick_rate);
    if (!rules) return rules.error();
    Stage stage{std::move(level), std::move(rules).value()};
    stage.locked_at_start_ = locked;
    stage.index_ = std::make_shared<const detail::StageIndex>(stage.level());
    if (stage.level().platforms.size() > detail::ListIndex::short_list)
        stage.platforms_ = {stage.index_, &stage.index_->platforms};
    for (const std::uint32_t zone : stage.index_->zone_of_rules) {
        Result<Rules> made = rules_in_zone(stage.level().zones[zone], tuning, tick_rate);
        if (!made) {
            return Problem{.message = made.error().message + " (in zone " +
                                      std::to_string(zone + 1) + " of the level)",
                           .key = made.error().key};
        }
        stage.zone_rules_.push_back(std::move(made).value());
    }
    return stage;
}

Result<Stage> Stage::retuned(const Tuning& tuning, int tick_rate) const {
    return from(level_, tuning, tick_rate, locked_at_start_);
}

StageState Stage::start(std::size_t players) const {
    return start_at(level_->spawn, players);
}

StageState Stage::start_at(Vec2 feet, std::size_t players) const {
    if (players < 1 || players > StageState::max_players) {
        abort_with({"a stage holds from 1 to " + std::to_string(StageState::max_players) +
                    " players, not " + std::to_string(players)});
    }
    const Player player = spawn(feet, false, world_at(0));
    StageState state;
    while (state.players.size() < players) state.players.push(player);
    return state;
}

Player Stage::spawn(Vec2 spot, bool flipped, const World& world) const {
    constexpr Vec2 probe{0, 0.125};  // tiles
    const bool in_cell = flipped && (!world.solid_at(spot + probe, all_layers) ||
                                     world.solid_at(spot - probe, all_layers));
    const Vec2 feet = in_cell ? spot + Vec2{0, 1} : spot;
    Player player{.character = Character{feet}, .checkpoint = feet, .checkpoint_flipped = flipped};
    player.character.locked = locked_at_start_;
    if (flipped) hang(player.character);
    settle(player.character, rules_, world);
    return player;
}

HANGTIME_FLATTEN Events Stage::step(StageState& state, std::span<const Input> inputs) const {
    if (level_->shapes.empty() && level_->platforms.empty())
        return step(state, inputs, level_->tiles);
    LevelView view{*level_, state.tick + 1, rules_.tick_rate()};
    // This view does not outlive the stage, so it need not count as an owner.
    view.platforms_ = {std::shared_ptr<void>{}, platforms_.get()};
    return step(state, inputs, view);
}

Events Stage::step(StageState& state, std::span<const Input> inputs, const World& world) const {
    HANGTIME_ASSERT(!state.players.empty());
    Events events;
    ++state.tick;
    for (std::size_t player = 0; player < state.players.size(); ++player)
        step_player(state, player, player < inputs.size() ? inputs[player] : no_input, world,
                    events);
    return events;
}

void Stage::step_player(StageState& state, std::size_t player, const Input& input,
                        const World& world, Events& events) const {
    detail::PlayerTick{state.players[player],
                       static_cast<std::uint8_t>(player),
                       state.tick,
                       *this,
                       world,
                       state.taken,
                       state.unreported,
                       events}
        .run(input);
}

bool Stage::kill(StageState& state, std::size_t player, Events& events) const {
    Player& victim = state.players[player];
    if (!victim.alive()) return false;
    start_dying(victim, rules_);
    events.push(
        {Event::die, static_cast<std::uint8_t>(player), state.tick, victim.character.body.feet()});
    return true;
}

}  // namespace hangtime
