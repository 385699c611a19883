// Recordings: a state as numbered fields, validation, the recorder and playback.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/stage/recording.hpp>

namespace hangtime {
namespace {

constexpr double max_real = 1e7;
constexpr std::int64_t max_count = 1 << 29;

template <class T, class Visit>
void walk(T& value, std::uint64_t path, Visit& visit) {
    using Plain = std::remove_const_t<T>;
    std::uint64_t next = path << 8;
    const auto each = [&](auto&... parts) { (walk(parts, ++next, visit), ...); };
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || requires { value.bits(); }) {
        visit(path, value);
    } else if constexpr (requires { value.begin(); }) {
        for (auto& item : value) each(item);
    } else if constexpr (std::is_same_v<Plain, StageState>) {
        auto& [tick, players, taken, unreported] = value;
        each(players, taken, unreported);
    } else if constexpr (std::is_same_v<Plain, Character>) {
        // Taking it apart by name makes a field that is added but not recorded a compile error.
        auto& [body, previous_position, tick, frozen_ticks, facing, settled, active, control,
               locked, presses, coyote, jump, air_jumps_used, invulnerable_until, push, wall, climb,
               ledge_grab, dash, strike, knockback, momentum, custom_state, grip, touching,
               least_rise, interrupted, resets] = value;
        each(body, previous_position, tick, frozen_ticks, facing, settled, active, control, locked,
             presses, coyote, jump, air_jumps_used, invulnerable_until, push, wall, climb,
             ledge_grab, dash, strike, knockback, momentum, custom_state, grip, touching,
             least_rise, interrupted, resets);
    } else {
        std::apply(each, detail::tie_fields(value));
    }
}

/// Emscripten 3.1 has no `std::bit_cast`.
template <class To, class From>
To same_bits(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to{};
    std::memcpy(&to, &from, sizeof to);
    return to;
}

template <class T>
std::uint64_t bits_of(T field) {
    if constexpr (std::is_floating_point_v<T>)
        return same_bits<std::uint64_t>(field);
    else if constexpr (std::is_class_v<T>)
        return field.bits();
    else
        return static_cast<std::uint64_t>(field);
}

template <class T>
T field_from(std::uint64_t bits) {
    if constexpr (std::is_floating_point_v<T>)
        return same_bits<T>(bits);
    else if constexpr (std::is_class_v<T>)
        return T::from_bits(static_cast<std::uint32_t>(bits));
    else
        return static_cast<T>(bits);
}

template <class T>
bool fits_type(T field) {
    if constexpr (std::is_floating_point_v<T>)
        return std::abs(field) <= max_real;
    else if constexpr (std::is_same_v<T, std::int8_t>)  // each is a side or a direction
        return field >= -1 && field <= 1;
    else if constexpr (std::is_signed_v<T>)
        return field >= -max_count && field <= max_count;
    else
        return true;
}

/// The few fields that allow less than their types do.
bool is_in_range(const Character& hero) {
    const auto is_size = [](double side) { return side > 0 && side <= 1000; };
    return is_size(hero.body.size.x) && is_size(hero.body.size.y) &&
           hero.strike.hit_count <= hero.strike.hit.size() &&
           hero.strike.phase <= StrikeState::Phase::recovery &&
           hero.jump.phase <= Jump::Phase::released && hero.least_rise >= 0;
}

}  // namespace

void list_fields(const StageState& state, std::vector<StateChange>& fields) {
    fields.clear();
    auto add = [&](std::uint64_t id, auto field) { fields.push_back({0, id, bits_of(field)}); };
    walk(state, 0, add);
}

SetField set_field(StageState& state, const StateChange& change) {
    SetField result = SetField::unknown;
    auto set = [&]<class T>(std::uint64_t id, T& field) {
        if (id != change.field) return;
        const T old = field;
        field = field_from<T>(change.bits);
        bool legal = bits_of(field) == change.bits && fits_type(field);
        for (const Player& player : state.players) legal = legal && is_in_range(player.character);
        if (!legal) field = old;
        result = legal ? SetField::done : SetField::illegal;
    };
    walk(state, 0, set);
    return result;
}

namespace {

/// The next of `Recording::hashes`; the first follows 0.
std::uint64_t running_hash(std::uint64_t previous, const StageState& state) {
    // The last round brings the high bits down to the low bytes, which are the ones a file keeps.
    return Hasher{}.add(previous, state_hash(state), 0).value();
}

/// The state without what simulation version 1 lacked, so that it has the hash which that gave.
StageState as_in_version_1(StageState state) {
    for (std::size_t i = 0; i < state.taken.words.size(); ++i)
        state.taken.words[i] &= ~state.unreported.pickups.words[i];
    state.unreported = {};
    for (Player& player : state.players) {
        Character& hero = player.character;
        hero.grip = {};
        hero.touching = {};
        hero.least_rise = 0;
        hero.interrupted = {};
    }
    return state;
}

/// Whether `hash` is the recording's at that index, as far as that was stored.
bool matches(const Recording& recording, std::size_t index, std::uint64_t hash) {
    return (hash ^ recording.hashes[index]) << (64 - 8 * recording.bytes_of_hash(index)) == 0;
}

}  // namespace
namespace {

constexpr Ticks max_start_tick = 1 << 29;

template <class Change>
bool in_order(const std::vector<Change>& changes, Ticks first, Ticks last) {
    return std::all_of(changes.begin(), changes.end(), [&](const Change& change) {
        return std::exchange(first, change.tick) <= change.tick && change.tick <= last;
    });
}

bool is_valid(const Input& input) {
    return (input.held | input.pressed | input.released).bits() >> button_count == 0 &&
           std::abs(input.stick_x) <= Input::stick_steps &&
           std::abs(input.stick_y) <= Input::stick_steps;
}

Result<> validate_states(const Recording& recording) {
    std::vector<StateChange> start;
    list_fields(recording.start, start);
    StageState state = recording.start;
    const auto illegal = [&](const StateChange& change) {
        return set_field(state, change) == SetField::illegal;
    };
    if (std::any_of(start.begin(), start.end(), illegal))
        return Problem{"the starting state has a value that is out of range"};
    for (const StateChange& change : recording.state_changes) {
        if (!illegal(change)) continue;
        return Problem{"the state was given a value that is out of range before tick " +
                       std::to_string(change.tick)};
    }
    return {};
}

}  // namespace

int Recording::bytes_of_hash(std::size_t index) const {
    return (index + 1) % whole_hash_period == 0 || index + 1 == hashes.size() ? 8 : hash_bytes;
}

std::span<const Input> Recording::inputs_at(Ticks tick) const {
    HANGTIME_ASSERT(tick > start.tick && tick <= last_tick());
    const std::size_t players = start.players.size();
    return std::span{inputs}.subspan(static_cast<std::size_t>(tick - start.tick - 1) * players,
                                     players);
}

Result<> validate(const Recording& recording) {
    const StageState& start = recording.start;
    if (!recording.level || start.players.empty())
        return Problem{"a recording needs a level and a player"};
    if (recording.tick_rate < min_tick_rate || recording.tick_rate > max_tick_rate)
        return Problem{"the tick rate is out of range"};
    if (start.tick < 0 || start.tick > max_start_tick ||
        recording.hashes.size() > Recording::max_ticks) {
        return Problem{"a recording must start by tick " + std::to_string(max_start_tick) +
                       " and last at most " + std::to_string(Recording::max_ticks) + " ticks"};
    }
    if (recording.inputs.size() != recording.hashes.size() * start.players.size() ||
        recording.hash_bytes < 1 || recording.hash_bytes > 8)
        return Problem{"each tick needs a hash, and an input for each player"};
    if (!std::all_of(recording.inputs.begin(), recording.inputs.end(), is_valid))
        return Problem{"an input has an unknown button, or a stick value outside -1 to 1"};
    const Ticks last = recording.last_tick();
    if (!in_order(recording.tuning, start.tick, last) ||
        !in_order(recording.state_changes, start.tick + 1, last) ||
        !in_order(recording.tile_edits, start.tick + 1, last))
        return Problem{"a change is out of order, or outside the recorded ticks"};
    return validate_states(recording);
}

namespace {

std::vector<TuningChange> every_key(Tuning tuning, Ticks tick) {
    const ParamTable table = params_of(tuning);
    std::vector<TuningChange> keys;
    for (const Param& param : table.params()) keys.push_back({tick, param.key, param.get()});
    return keys;
}

/// Returns whether there were any.
template <class Change>
bool drop_after(std::vector<Change>& changes, Ticks tick) {
    const std::size_t size = changes.size();
    while (!changes.empty() && changes.back().tick > tick) changes.pop_back();
    return changes.size() != size;
}

}  // namespace

Recorder::Recorder(const Stage& stage, const StageState& state)
    : recording_{.tick_rate = stage.rules().tick_rate(),
                 .level = std::make_shared<const Level>(stage.level()),
                 .start = state,
                 .moves = stage.rules().tuning().moves.names(),
                 .tuning = every_key(stage.rules().tuning(), state.tick)},
      rules_seen_{stage.rules().identity()},
      tuning_{recording_.tuning} {
    list_fields(state, left_);
}

Events Recorder::step(const Stage& stage, StageState& state, std::span<const Input> inputs) {
    const StageState before = state;
    const Events events = stage.step(state, inputs);
    add(stage, before, inputs, state);
    return events;
}

void Recorder::add(const Stage& stage, const StageState& before, std::span<const Input> inputs,
                   const StageState& after) {
    const StageState& start = recording_.start;
    stopped_ = before.tick < start.tick || before.tick > recording_.last_tick() ||
               before.tick - start.tick == Recording::max_ticks || after.tick != before.tick + 1 ||
               before.players.size() != start.players.size() ||
               stage.rules().tick_rate() != recording_.tick_rate;
    if (stopped_) return;
    truncate(before.tick);
    stopped_ = !note_tuning(stage.rules(), after.tick);
    if (stopped_) return;
    note_state(before);
    const bool edited = note_edits(after.tick);
    for (std::size_t player = 0; player < start.players.size(); ++player)
        recording_.inputs.push_back(player < inputs.size() ? inputs[player] : Input{});
    std::vector<std::uint64_t>& hashes = recording_.hashes;
    hashes.push_back(running_hash(hashes.empty() ? 0 : hashes.back(), after));
    list_fields(after, left_);

    stopped_ = !edited || !plays_back(stage, before, after);
    if (stopped_) truncate(before.tick);
}

/// Takes the last tick again with only what the recording holds.
bool Recorder::plays_back(const Stage& stage, StageState state, const StageState& after) {
    if (!playback_) {
        Result<Stage> made = Stage::from(edited_ ? edited_ : recording_.level,
                                         stage.rules().tuning(), recording_.tick_rate);
        if (!made) return false;
        playback_.emplace(std::move(made).value());
    }
    playback_->step(state, recording_.inputs_at(after.tick));
    return state_hash(state) == state_hash(after);
}

/// Copies of a recorder share it until one of them changes it.
Level& Recorder::edited_level() {
    if (!edited_ || edited_.use_count() > (playback_ ? 2 : 1)) {
        edited_ = std::make_shared<Level>(edited_ ? *edited_ : *recording_.level);
        playback_.reset();
    }
    return *edited_;
}

/// Returns false if an edit names a cell or a tile that the recorded level lacks.
bool Recorder::note_edits(Ticks tick) {
    bool legal = true;
    for (const TileEdit& edit : std::exchange(coming_edits_, {})) {
        if (edit.tick > tick) continue;  // a rewind undid it
        recording_.tile_edits.push_back({tick, edit.x, edit.y, edit.tile});
        legal = edited_level().tiles.set(edit.x, edit.y, edit.tile) && legal;
    }
    return legal;
}

void Recorder::add(const TileEdit& edit) {
    coming_edits_.push_back(edit);
}

void Recorder::cut_back(Ticks tick) {
    drop_after(coming_edits_, tick);
    truncate(std::max(tick, recording_.start.tick));
}

void Recorder::truncate(Ticks tick) {
    if (tick >= recording_.last_tick()) return;
    const auto ticks = static_cast<std::size_t>(tick - recording_.start.tick);
    recording_.hashes.resize(ticks);
    recording_.inputs.resize(ticks * recording_.start.players.size());
    drop_after(recording_.state_changes, tick);
    std::vector<TileEdit>& edits = recording_.tile_edits;
    while (!edits.empty() && edits.back().tick > tick) {
        const TileEdit undone = edits.back();
        edits.pop_back();
        const auto earlier = std::find_if(edits.rbegin(), edits.rend(), [&](const TileEdit& edit) {
            return edit.x == undone.x && edit.y == undone.y;
        });
        const Tile first = recording_.level->tiles.at(undone.x, undone.y);
        edited_level().tiles.set(undone.x, undone.y,
                                 earlier == edits.rend() ? first : earlier->tile);
    }
    left_.clear();
    if (ticks == 0) list_fields(recording_.start, left_);

    if (!drop_after(recording_.tuning, tick)) return;
    rules_seen_.reset();
    for (TuningChange& latest : tuning_) {
        latest = *std::find_if(recording_.tuning.rbegin(), recording_.tuning.rend(),
                               [&](const TuningChange& old) { return old.key == latest.key; });
    }
}

/// Returns false if these rules have other moves.
bool Recorder::note_tuning(const Rules& rules, Ticks tick) {
    if (rules.identity() == rules_seen_) return true;
    std::vector<TuningChange> now = every_key(rules.tuning(), tick);
    if (now.size() != tuning_.size() || rules.tuning().moves.names() != recording_.moves)
        return false;
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (now[i].value != tuning_[i].value) recording_.tuning.push_back(now[i]);
    }
    tuning_ = std::move(now);
    rules_seen_ = rules.identity();
    playback_.reset();
    return true;
}

void Recorder::note_state(const StageState& before) {
    // After a cut only the hash of the last state is known. If that is not this one's, it is not
    // known which fields differ, so all are stored.
    if (left_.empty()) {
        const std::vector<std::uint64_t>& hashes = recording_.hashes;
        const std::uint64_t previous = hashes.size() > 1 ? hashes[hashes.size() - 2] : 0;
        if (running_hash(previous, before) == hashes.back()) return;
    }
    list_fields(before, given_);
    for (std::size_t i = 0; i < given_.size(); ++i) {
        if (i >= left_.size() || given_[i] != left_[i])
            recording_.state_changes.push_back({before.tick + 1, given_[i].field, given_[i].bits});
    }
}

namespace {

template <class Change>
std::span<const Change> changes_at(const std::vector<Change>& changes, Ticks tick) {
    const auto first = std::partition_point(changes.begin(), changes.end(),
                                            [&](const Change& old) { return old.tick < tick; });
    const auto last =
        std::find_if(first, changes.end(), [&](const Change& later) { return later.tick > tick; });
    return {changes.data() + (first - changes.begin()), static_cast<std::size_t>(last - first)};
}

Problem lacking_move(const std::string& name) {
    return {"the recording uses the move '" + name +
            "', which this program lacks; play it in the program that made it"};
}

/// A move's index decides its id and where its state is kept, so the order must be the same.
Result<> check_moves(const Recording& recording, const MoveList& list, Warnings& warnings) {
    const std::vector<std::string> moves = list.names();
    auto own = moves.begin();
    for (const std::string& name : recording.moves) {
        const auto found = std::find(moves.begin(), moves.end(), name);
        if (found == moves.end()) return lacking_move(name);
        if (found != own++)
            return Problem{"the move '" + name + "' must be added in the order it was recorded in"};
    }
    for (; own != moves.end(); ++own)
        warnings.push_back({"it was made without the move '" + *own + "', so it may differ"});
    return {};
}

Result<> check_keys(const Recording& recording, Tuning& tuning, Warnings& warnings) {
    constexpr std::string_view enabled = ".enabled";
    const ParamTable table = params_of(tuning);
    const TuningChange* unknown = nullptr;
    for (const TuningChange& change : recording.tuning) {
        if (table.find(change.key) != nullptr) continue;
        if (change.key.ends_with(enabled) && change.value != 0)
            return lacking_move(change.key.substr(0, change.key.size() - enabled.size()));
        if (unknown == nullptr) unknown = &change;
    }
    if (unknown != nullptr) {
        warnings.push_back({"it sets keys that this program lacks, such as '" + unknown->key +
                            "', so it may differ"});
    }
    return {};
}

Result<Stage> retuned(Tuning tuning, const Recording& recording, Ticks tick,
                      const EditedLevel& level) {
    const ParamTable table = params_of(tuning);
    for (const TuningChange& change : changes_at(recording.tuning, tick)) {
        const Param* param = table.find(change.key);
        if (param == nullptr) continue;
        if (const Result<> set = param->set(change.value); !set) return set.error();
    }
    return Stage::from(level.level(), tuning, recording.tick_rate);
}

}  // namespace

Result<Playback> Playback::from(Recording recording, const MoveList& moves) {
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    Warnings warnings;
    if (recording.simulation != simulation_version) {
        warnings.push_back({"it was made with simulation version " +
                            std::to_string(recording.simulation) + " and this is version " +
                            std::to_string(simulation_version) + ", so it may differ"});
    }
    Tuning tuning{.moves = moves};
    if (const Result<> same = check_moves(recording, moves, warnings); !same) return same.error();
    if (const Result<> known = check_keys(recording, tuning, warnings); !known)
        return known.error();
    EditedLevel level{*recording.level};
    Result<Stage> stage = retuned(tuning, recording, recording.start.tick, level);
    if (!stage) return stage.error();
    return Playback{std::move(recording), std::move(level), std::move(*stage), std::move(warnings)};
}

Playback::Playback(Recording recording, EditedLevel level, Stage stage, Warnings warnings)
    : recording_{std::move(recording)},
      level_{std::move(level)},
      stage_{std::move(stage)},
      warnings_{std::move(warnings)},
      before_{recording_.start},
      state_{recording_.start} {}

Result<> Playback::step() {
    if (done()) return Problem{"the recording has ended"};
    const Ticks tick = state_.tick + 1;
    const auto at_tick = [&](Problem problem) {
        problem.message += " (at tick " + std::to_string(tick) + ")";
        return problem;
    };
    if (!changes_at(recording_.tuning, tick).empty()) {
        Result<Stage> stage = retuned(stage_.rules().tuning(), recording_, tick, level_);
        if (!stage) return at_tick(stage.error());
        stage_ = std::move(*stage);
    }
    for (const TileEdit& edit : changes_at(recording_.tile_edits, tick)) {
        if (!level_.apply(edit))
            return at_tick({"an edit names a cell or tile that the map lacks"});
    }
    // A field from a later version is skipped; the hashes then say whether it mattered.
    for (const StateChange& change : changes_at(recording_.state_changes, tick))
        set_field(state_, change);

    before_ = state_;
    events_ = stage_.step(state_, recording_.inputs_at(tick));
    hash_ = recording_.simulation == 1 ? running_hash(hash_, as_in_version_1(state_))
                                       : running_hash(hash_, state_);
    const auto index = static_cast<std::size_t>(before_.tick - recording_.start.tick);
    if (!first_difference_ && !matches(recording_, index, hash_)) first_difference_ = tick;
    return {};
}

std::span<const Input> Playback::inputs() const {
    if (state_.tick == recording_.start.tick) return {};
    return recording_.inputs_at(state_.tick);
}

}  // namespace hangtime
