// Recordings: their validation, the recorder and playback.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <utility>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/stage/recording.hpp>

#include "stage/version_1.hpp"

namespace hangtime {
namespace {

constexpr Ticks max_start_tick = 1 << 29;
/// 64 MiB. A recorder that has more drops them all, as a large state makes megabytes a second.
constexpr std::size_t max_fingerprints = 1 << 24;

/// The next of `Recording::hashes`; the first follows 0.
std::uint64_t running_hash(std::uint64_t previous, std::uint64_t of_state) {
    // The last round brings the high bits down to the low bytes, which are the ones a file keeps.
    return Hasher{}.add(previous, of_state, 0).value();
}

/// Whether `hash` is the recording's at that index, as far as that was stored.
bool matches(const Recording& recording, std::size_t index, std::uint64_t hash) {
    return (hash ^ recording.hashes[index]) << (64 - 8 * recording.bytes_of_hash(index)) == 0;
}

/// Never 0.
std::uint32_t fingerprint(const FieldValue& field) {
    const std::uint64_t id = field.id >> 32 | std::uint64_t{1} << 31;
    return static_cast<std::uint32_t>((id & 0xFFFFFF00) | Hasher{}.add(field.bits).value() >> 56);
}

std::uint32_t field_of(std::uint32_t print) {
    return print >> 8;
}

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

template <class Change>
std::span<const Change> changes_at(const std::vector<Change>& changes, Ticks tick) {
    const auto first = std::partition_point(changes.begin(), changes.end(),
                                            [&](const Change& old) { return old.tick < tick; });
    const auto last =
        std::find_if(first, changes.end(), [&](const Change& later) { return later.tick > tick; });
    return {changes.data() + (first - changes.begin()), static_cast<std::size_t>(last - first)};
}

std::vector<FieldValue> values_at(const Recording& recording, Ticks tick) {
    std::vector<FieldValue> values;
    for (const StateChange& change : changes_at(recording.state_changes, tick))
        values.push_back({change.field, change.bits});
    return values;
}

Problem at_tick(Problem problem, Ticks tick) {
    problem.message += " (at tick " + std::to_string(tick) + ")";
    return problem;
}

/// A `Stage`'s state, with the tick and the players that format 1 keeps apart from its fields.
StageState blank_state(const Recording& recording) {
    StageState state{.tick = recording.first_tick};
    state.players.resize(recording.players);
    return state;
}

/// The state of a game's own moves is checked by `Playback`, which has them.
Result<> validate_stage_states(const Recording& recording) {
    static const StateTable table = StateTable::of<StageState>();
    StageState state = blank_state(recording);
    const auto assign = [&](std::span<const FieldValue> values) {
        return recording.format == 1 ? version_1::assign(state, values)
                                     : table.assign(&state, values);
    };
    if (!assign(recording.start) || state.players.size() != recording.players)
        return Problem{"the starting state has a value that is out of range"};
    Ticks checked = recording.first_tick;
    for (const StateChange& change : recording.state_changes) {
        if (std::exchange(checked, change.tick) == change.tick) continue;
        if (assign(values_at(recording, change.tick))) continue;
        return Problem{"the state was given a value that is out of range before tick " +
                       std::to_string(change.tick)};
    }
    return {};
}

Result<> validate_sizes(const Recording& recording) {
    const bool of_stage = recording.game.empty();
    if (recording.players == 0 || (of_stage && !recording.level))
        return Problem{"a recording needs a level and a player"};
    if (recording.players > (of_stage ? StageState::max_players : Recording::max_players))
        return Problem{"there are too many players"};
    if (recording.format != Recording::present_format && (recording.format != 1 || !of_stage))
        return Problem{"the format is unknown"};
    if (recording.tick_rate < min_tick_rate || recording.tick_rate > max_tick_rate)
        return Problem{"the tick rate is out of range"};
    if (recording.first_tick < 0 || recording.first_tick > max_start_tick ||
        recording.hashes.size() > Recording::max_ticks) {
        return Problem{"a recording must start by tick " + std::to_string(max_start_tick) +
                       " and last at most " + std::to_string(Recording::max_ticks) + " ticks"};
    }
    if (recording.inputs.size() != recording.hashes.size() * recording.players ||
        recording.hash_bytes < 1 || recording.hash_bytes > 8)
        return Problem{"each tick needs a hash, and an input for each player"};
    if (recording.fingerprint_period < 1 || recording.fingerprint_period > Recording::max_ticks)
        return Problem{"the period of its fingerprints is out of range"};
    return {};
}

}  // namespace

int Recording::bytes_of_hash(std::size_t index) const {
    return (index + 1) % whole_hash_period == 0 || index + 1 == hashes.size() ? 8 : hash_bytes;
}

std::span<const Input> Recording::inputs_at(Ticks tick) const {
    HANGTIME_ASSERT(tick > first_tick && tick <= last_tick());
    return std::span{inputs}.subspan(static_cast<std::size_t>(tick - first_tick - 1) * players,
                                     players);
}

/// Each pass joins the periods in pairs, and keeps the later fingerprint of a field.
void Recording::thin_fingerprints(std::size_t most) {
    std::unordered_map<std::uint32_t, std::size_t> place;
    for (; fingerprints.size() > most && fingerprint_period < ticks(); fingerprint_period *= 2) {
        std::vector<std::uint32_t> joined;
        std::size_t periods = 0;
        std::size_t pair_start = 0;
        place.clear();
        for (const std::uint32_t print : fingerprints) {
            if (print == 0) {
                if (++periods % 2 != 0) continue;
                joined.push_back(0);
                pair_start = joined.size();
                continue;
            }
            std::size_t& end = place[field_of(print)];
            if (end <= pair_start) end = (joined.emplace_back(), joined.size());
            joined[end - 1] = print;
        }
        fingerprints = std::move(joined);
    }
}

Result<> validate(const Recording& recording) {
    if (Result<> sizes = validate_sizes(recording); !sizes) return sizes;
    if (!std::all_of(recording.inputs.begin(), recording.inputs.end(), is_valid))
        return Problem{"an input has an unknown button, or a stick value outside -1 to 1"};
    const Ticks first = recording.first_tick;
    const Ticks last = recording.last_tick();
    if (!in_order(recording.tuning, first, last) ||
        !in_order(recording.state_changes, first + 1, last) ||
        !in_order(recording.tile_edits, first + 1, last))
        return Problem{"a change is out of order, or outside the recorded ticks"};
    if (recording.game.empty()) return validate_stage_states(recording);
    const Recording* view = recording.stage_view.get();
    if (view == nullptr) return {};
    if (!view->game.empty() || view->first_tick != first || view->inputs != recording.inputs ||
        view->players != recording.players)
        return Problem{"its stage view is of other play"};
    return validate(*view);
}

namespace {

/// Without the game's own moves, unless a zone of the level names one.
Stage stock_stage(const Stage& stage) {
    Tuning tuning = stage.rules().tuning();
    tuning.moves = MoveList{};
    const Result<Stage> stock = stage.retuned(tuning, stage.rules().tick_rate());
    return stock ? *stock : stage;
}

}  // namespace

Result<Recording> with_stage_view(Recording recording, const AnyGame& game) {
    if (recording.game.empty()) return recording;
    if (game.facts().stage == nullptr) return Problem{"the game has no stage"};
    Result<Playback> play = Playback::from(recording, game);
    if (!play) return play.error();
    // A game may leave out its stage's tick, as in a pause. The view cannot.
    const auto after_tick = [](StageState state, Ticks tick) { return state.tick = tick, state; };
    Stage stage = stock_stage(play->stage());
    Recorder view{stage, after_tick(play->state(), play->tick())};
    while (!play->done()) {
        if (const Result<> stepped = play->step(); !stepped) return stepped.error();
        StageState state = after_tick(play->before(), play->tick() - 1);
        if (!changes_at(recording.tuning, play->tick()).empty()) stage = stock_stage(play->stage());
        view.step(stage, state, play->inputs());
        if (play->first_difference())
            return at_tick({"the game does not play its own recording back"}, play->tick());
        if (view.stopped() || state.players.size() != recording.players)
            return at_tick({"the game has other players than its stage"}, play->tick());
    }
    Recording seen = view.recording();
    if (!game.facts().source) seen.level = recording.level;
    seen.fingerprints.clear();
    recording.stage_view = std::make_shared<const Recording>(std::move(seen));
    return recording;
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

Recorder::Recorder(const AnyGame& game, const void* state)
    : game_{game},
      recording_{.game = game.facts().name,
                 .game_version = game.facts().version,
                 .tick_rate = game.rules().tick_rate(),
                 .first_tick = game->tick(state).value_or(0),
                 .players = game->players(state),
                 .moves = game.rules().tuning().moves.names(),
                 .tuning = every_key(game.rules().tuning(), game->tick(state).value_or(0))},
      start_{game.copy_of(state)},
      before_{start_},
      left_{start_},
      left_hash_{game.table().compare(nullptr, state, recording_.start)},
      follows_tick_{game->tick(state).has_value()},
      rules_seen_{game.rules().identity()},
      tuning_{recording_.tuning} {
    if (game.facts().source)
        recording_.level = std::make_shared<const Level>(*game.facts().source);
    else if (const Stage* stage = game.facts().stage)
        recording_.level = std::make_shared<const Level>(stage->level());
}

Events Recorder::step(const AnyGame& game, void* state, std::span<const Input> inputs) {
    HANGTIME_ASSERT(game.facts().state_bytes == game_.facts().state_bytes);
    game_->copy_state(before_.get(), state);
    const Events events = game->step(state, inputs);
    add_tick(game.rules(), before_.get(), inputs, state);
    return events;
}

void Recorder::add_tick(const Rules& rules, const void* before, std::span<const Input> inputs,
                        const void* after) {
    const std::optional<Ticks> place = place_of(before, after);
    stopped_ = !place || *place - recording_.first_tick == Recording::max_ticks ||
               rules.tick_rate() != recording_.tick_rate || !game_.facts().refusal.empty() ||
               !takes_players(before, inputs.size());
    if (stopped_) return;
    const Ticks tick = *place + 1;
    truncate(*place);
    stopped_ = !note_tuning(rules, tick);
    if (stopped_) return;
    const bool keeps_fingerprints = recording_.hashes.empty() || !recording_.fingerprints.empty();
    note_state(before, tick);
    const bool edited = note_edits(tick);
    for (std::size_t player = 0; player < recording_.players; ++player)
        recording_.inputs.push_back(player < inputs.size() ? inputs[player] : Input{});

    left_hash_ += game_.table().compare(before, after, changed_);
    note_fingerprints();
    std::vector<std::uint32_t>& prints = recording_.fingerprints;
    if (keeps_fingerprints && prints.size() < max_fingerprints)
        prints.push_back(0);
    else
        prints = std::vector<std::uint32_t>{};
    std::vector<std::uint64_t>& hashes = recording_.hashes;
    hashes.push_back(running_hash(hashes.empty() ? 0 : hashes.back(), left_hash_));
    game_->copy_state(left_.get(), after);

    stopped_ = !edited || (game_.is_stage() && !plays_back(rules, before, after));
    if (stopped_) truncate(*place);
}

/// The recorded tick that this one follows. Once a game's own count leaves the recording's, as in a
/// pause, every tick is appended, and a rewind is stored as a change of state.
std::optional<Ticks> Recorder::place_of(const void* before, const void* after) {
    if (follows_tick_) {
        const Ticks tick = game_->tick(before).value_or(-1);
        if (tick >= recording_.first_tick && tick <= recording_.last_tick() &&
            game_->tick(after) == tick + 1)
            return tick;
        if (game_.is_stage()) return std::nullopt;
        follows_tick_ = false;
    }
    return recording_.last_tick();
}

/// A game need not say how many players it has, so its first tick's inputs count too.
bool Recorder::takes_players(const void* before, std::size_t inputs) {
    if (game_.is_stage()) return game_->players(before) == recording_.players;
    if (recording_.hashes.empty() && inputs <= Recording::max_players)
        recording_.players = std::max(recording_.players, inputs);
    return inputs <= recording_.players;
}

/// A `Stage` cannot say which level or world its tick was taken in. So this takes the tick again,
/// with only what the recording holds.
bool Recorder::plays_back(const Rules& rules, const void* before, const void* after) {
    if (!playback_) {
        Result<Stage> made =
            Stage::from(edited_ ? edited_ : recording_.level, rules.tuning(), recording_.tick_rate);
        if (!made) return false;
        playback_.emplace(std::move(made).value());
    }
    if (before != before_.get()) game_->copy_state(before_.get(), before);
    playback_->step(*static_cast<StageState*>(before_.get()),
                    recording_.inputs_at(recording_.last_tick()));
    const bool same = game_.table().compare(before_.get(), after, changed_) == 0;
    changed_.clear();
    return same;
}

/// Copies of a recorder share it until one of them changes it.
Level& Recorder::edited_level() {
    if (!edited_ || edited_.use_count() > (playback_ ? 2 : 1)) {
        edited_ = std::make_shared<Level>(edited_ ? *edited_ : *recording_.level);
        playback_.reset();
    }
    return *edited_;
}

/// Returns false if an edit names a cell or a tile that the recorded level lacks. Another game
/// keeps its changed tiles in its state.
bool Recorder::note_edits(Ticks tick) {
    if (coming_edits_.empty()) return true;
    bool legal = true;
    for (const TileEdit& edit : std::exchange(coming_edits_, {})) {
        if (!game_.is_stage()) return false;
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
    truncate(std::max(tick, recording_.first_tick));
}

void Recorder::truncate(Ticks tick) {
    if (tick >= recording_.last_tick()) return;
    std::vector<std::uint32_t>& prints = recording_.fingerprints;
    for (Ticks cut = recording_.last_tick(); cut > tick && !prints.empty(); --cut) {
        prints.pop_back();
        while (!prints.empty() && prints.back() != 0) prints.pop_back();
    }
    const auto ticks = static_cast<std::size_t>(tick - recording_.first_tick);
    recording_.hashes.resize(ticks);
    recording_.inputs.resize(ticks * recording_.players);
    drop_after(recording_.state_changes, tick);
    undo_edits(tick);
    left_known_ = ticks == 0;
    if (left_known_) {
        left_ = start_;
        left_hash_ = game_.table().hash(start_.get());
    }

    if (!drop_after(recording_.tuning, tick)) return;
    rules_seen_.reset();
    for (TuningChange& latest : tuning_) {
        latest = *std::find_if(recording_.tuning.rbegin(), recording_.tuning.rend(),
                               [&](const TuningChange& old) { return old.key == latest.key; });
    }
}

void Recorder::undo_edits(Ticks tick) {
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

/// Stores what was changed between the last tick and this one.
void Recorder::note_state(const void* before, Ticks tick) {
    const StateTable& table = game_.table();
    if (std::exchange(left_known_, true)) {
        left_hash_ += table.compare(left_.get(), before, changed_);
    } else {
        // After a cut only the hash of the last state is known. If that is not this one's, it is
        // not known which fields differ, so all are stored.
        const std::vector<std::uint64_t>& hashes = recording_.hashes;
        const std::uint64_t previous = hashes.size() > 1 ? hashes[hashes.size() - 2] : 0;
        left_hash_ = table.hash(before);
        if (running_hash(previous, left_hash_) != hashes.back()) changed_ = table.values(before);
    }
    for (const FieldValue& field : changed_)
        recording_.state_changes.push_back({tick, field.id, field.bits});
    note_fingerprints();
}

void Recorder::note_fingerprints() {
    for (const FieldValue& field : changed_) recording_.fingerprints.push_back(fingerprint(field));
    changed_.clear();
}

namespace {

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

Result<> check_versions(const Recording& recording, const GameFacts& game, Warnings& warnings) {
    if (recording.game != game.name) {
        const std::string maker = recording.game.empty() ? "a Stage" : "'" + recording.game + "'";
        return Problem{"the recording is of " + maker + ", and not of '" + game.name + "'"};
    }
    const auto compare = [&](const std::string& what, std::int64_t made, std::int64_t present) {
        if (made == present) return;
        warnings.push_back({"it was made with " + what + " version " + std::to_string(made) +
                            " and this is version " + std::to_string(present) +
                            ", so it may differ"});
    };
    compare("simulation", recording.simulation, simulation_version);
    compare("the game's", recording.game_version, game.version);
    return {};
}

Result<Tuning> tuning_at(Tuning tuning, const Recording& recording, Ticks tick) {
    const ParamTable table = params_of(tuning);
    for (const TuningChange& change : changes_at(recording.tuning, tick)) {
        const Param* param = table.find(change.key);
        if (param == nullptr) continue;
        if (const Result<> set = param->set(change.value); !set) return set.error();
    }
    return tuning;
}

/// The first field of `state` that is not as the recording has it after so many periods.
std::optional<std::string> find_differing_field(const Recording& recording, std::size_t periods,
                                                const StateTable& table, const void* start,
                                                const void* state) {
    std::unordered_map<std::uint32_t, std::uint32_t> recorded;
    for (const std::uint32_t print : recording.fingerprints) {
        if (print == 0 && --periods == 0) break;
        recorded[field_of(print)] = print;
    }
    // A field with no fingerprint has not changed since the start.
    std::vector<FieldValue> changed;
    table.compare(start, state, changed);
    for (const FieldValue& field : changed) recorded.emplace(field_of(fingerprint(field)), 0);
    for (NamedField& field : table.fields(state)) {
        const auto found = recorded.find(field_of(fingerprint(field)));
        if (found != recorded.end() && found->second != fingerprint(field))
            return std::move(field.name);
    }
    return std::nullopt;
}

}  // namespace

Result<Playback> Playback::from(Recording recording, const MoveList& moves) {
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    if (!recording.game.empty()) {
        if (const Recording* view = recording.stage_view.get())
            return from(*view, view->moves.empty() ? MoveList{} : moves);
        return Problem{"the recording is of the game '" + recording.game +
                       "'; play it in the program that made it"};
    }
    EditedLevel level{*recording.level};
    const Result<Tuning> tuning = tuning_at({.moves = moves}, recording, recording.first_tick);
    if (!tuning) return tuning.error();
    const Result<Stage> stage = Stage::from(level.level(), *tuning, recording.tick_rate);
    if (!stage) return stage.error();
    return start(std::move(recording), *stage, std::move(level));
}

Result<Playback> Playback::from(Recording recording, const AnyGame& game) {
    const MoveList& moves = game.rules().tuning().moves;
    if (game.is_stage()) return from(std::move(recording), moves);
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    if (const Result<> can = game.can_be("played back"); !can) return can.error();
    const Result<Tuning> tuning = tuning_at({.moves = moves}, recording, recording.first_tick);
    if (!tuning) return tuning.error();
    // A game that cannot be retuned still plays what was recorded under its own tuning.
    const bool same = game.rules().tick_rate() == recording.tick_rate &&
                      every_key(*tuning, 0) == every_key(game.rules().tuning(), 0);
    const Result<AnyGame> tuned = same ? game : game.retuned(*tuning, recording.tick_rate);
    if (!tuned) return tuned.error();
    return start(std::move(recording), *tuned, std::nullopt);
}

Result<Playback> Playback::start(Recording recording, const AnyGame& game,
                                 std::optional<EditedLevel> level) {
    Playback playback{std::move(recording), game};
    playback.level_ = std::move(level);
    const Recording& made = playback.recording_;
    Tuning tuning = game.rules().tuning();
    Result<> fit = check_versions(made, game.facts(), playback.warnings_);
    if (fit) fit = check_moves(made, tuning.moves, playback.warnings_);
    if (fit) fit = check_keys(made, tuning, playback.warnings_);
    if (!fit) return fit.error();

    if (game.is_stage())
        *static_cast<StageState*>(playback.state_.get()) = blank_state(made);
    else
        game.table().clear(playback.state_.get());
    if (const Result<> set = playback.set_fields(made.start); !set)
        return at_tick(set.error(), made.first_tick);
    playback.start_ = playback.before_ = playback.state_;
    return playback;
}

Playback::Playback(Recording recording, const AnyGame& game)
    : recording_{std::move(recording)},
      game_{game},
      tick_{recording_.first_tick},
      start_{game.start()},
      before_{start_},
      state_{start_} {}

Result<> Playback::step() {
    if (done()) return Problem{"the recording has ended"};
    if (const Result<> applied = apply_changes(); !applied)
        return at_tick(applied.error(), tick_ + 1);
    before_ = state_;
    events_ = game_->step(state_.get(), recording_.inputs_at(++tick_));
    check_tick();
    return {};
}

/// Those for the coming tick.
Result<> Playback::apply_changes() {
    if (!changes_at(recording_.tuning, tick_ + 1).empty()) {
        if (Result<> tuned = retune(); !tuned) return tuned;
    }
    for (const TileEdit& edit : changes_at(recording_.tile_edits, tick_ + 1)) {
        if (!level_ || !level_->apply(edit))
            return Problem{"an edit names a cell or tile that the map lacks"};
    }
    const std::vector<FieldValue> values = values_at(recording_, tick_ + 1);
    return values.empty() ? Result<>{} : set_fields(values);
}

Result<> Playback::retune() {
    const Result<Tuning> tuning = tuning_at(game_.rules().tuning(), recording_, tick_ + 1);
    if (!tuning) return tuning.error();
    Result<AnyGame> game = game_.retuned(*tuning, recording_.tick_rate);
    if (!game) return game.error();
    game_ = std::move(game).value();
    return {};
}

/// A field that this build lacks is skipped; the hashes then say whether it mattered.
Result<> Playback::set_fields(std::span<const FieldValue> values) {
    AnyState changed = state_;
    Result<> set = recording_.format == 1
                       ? version_1::assign(*static_cast<StageState*>(changed.get()), values)
                       : game_.assign(changed.get(), values);
    if (!set) return set;
    if (game_.is_stage() && (game_->tick(changed.get()) != tick_ ||
                             game_->players(changed.get()) != recording_.players))
        return Problem{"the state was given another tick or number of players"};
    state_ = changed;
    state_hash_ = game_.table().hash(state_.get());
    return {};
}

void Playback::check_tick() {
    // Each fingerprint misses one difference in 256, so a few periods are tried.
    constexpr Ticks periods_tried = 3;
    const StateTable& table = game_.table();
    changed_.clear();
    state_hash_ += table.compare(before_.get(), state_.get(), changed_);
    hash_ = running_hash(hash_, recording_.format == 1 ? version_1::hash(state()) : state_hash_);
    const Ticks taken = tick_ - recording_.first_tick;
    if (!first_difference_ && !matches(recording_, static_cast<std::size_t>(taken - 1), hash_))
        first_difference_ = tick_;

    if (!first_difference_ || differing_field_ || recording_.fingerprints.empty()) return;
    const Ticks period = recording_.fingerprint_period;
    if ((taken % period != 0 && !done()) || tick_ - *first_difference_ >= periods_tried * period)
        return;
    const auto periods = static_cast<std::size_t>((taken + period - 1) / period);
    differing_field_ = find_differing_field(recording_, periods, table, start_.get(), state_.get());
}

std::span<const Input> Playback::inputs() const {
    if (tick_ == recording_.first_tick) return {};
    return recording_.inputs_at(tick_);
}

const StageState& Playback::before() const {
    const StageState* stage = game_->stage_state(before_.get());
    return HANGTIME_ASSERT(stage != nullptr), *stage;
}

const StageState& Playback::state() const {
    const StageState* stage = game_->stage_state(state_.get());
    return HANGTIME_ASSERT(stage != nullptr), *stage;
}

const Stage& Playback::stage() const {
    return HANGTIME_ASSERT(game_.facts().stage != nullptr), *game_.facts().stage;
}

}  // namespace hangtime
