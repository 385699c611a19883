// Playing a recording back, in its game or as a stage.
#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/stage/recording.hpp>

#include "stage/recording_parts.hpp"
#include "stage/version_1.hpp"

namespace hangtime {
namespace {

/// Whether `hash` is the recording's at that index, as far as that was stored.
bool matches(const Recording& recording, std::size_t index, std::uint64_t hash) {
    const int bytes = recording.bytes_of_hash(index);
    return bytes == 0 || (hash ^ recording.hashes[index]) << (64 - 8 * bytes) == 0;
}

Problem at_tick(Problem problem, Ticks tick) {
    problem.message += " (at tick " + std::to_string(tick) + ")";
    return problem;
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

/// A state names its room by index, so the rooms must be the same ones in the same order.
Result<> check_same_rooms(const Recording& recording, const Atlas* atlas) {
    const std::size_t has = atlas != nullptr ? atlas->rooms().size() : 1;
    const std::size_t had = recording.atlas ? recording.atlas->rooms().size() : 1;
    if (has != had) {
        return Problem{"the recording has " + std::to_string(had) + " rooms, and the game " +
                       std::to_string(has)};
    }
    for (std::size_t room = 0; had > 1 && room < had; ++room) {
        const std::string& name = recording.atlas->rooms()[room].name;
        if (atlas->rooms()[room].name == name) continue;
        return Problem{"the game has the room " + detail::quote(atlas->rooms()[room].name) +
                       " where the recording has " + detail::quote(name)};
    }
    return {};
}

Result<Tuning> tuning_at(Tuning tuning, const Recording& recording, Ticks tick) {
    const ParamTable table = params_of(tuning);
    for (const TuningChange& change : recorded::changes_at(recording.tuning, tick)) {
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
    std::unordered_map<std::uint32_t, std::uint32_t> prints;
    for (const std::uint32_t print : recording.fingerprints) {
        if (print == 0 && --periods == 0) break;
        prints[recorded::field_of(print)] = print;
    }
    // A field with no fingerprint has not changed since the start.
    std::vector<FieldValue> changed;
    table.compare(start, state, changed);
    for (const FieldValue& field : changed)
        prints.emplace(recorded::field_of(recorded::fingerprint(field)), 0);
    for (NamedField& field : table.fields(state)) {
        const auto found = prints.find(recorded::field_of(recorded::fingerprint(field)));
        if (found != prints.end() && found->second != recorded::fingerprint(field))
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
    const bool same =
        game.rules().tick_rate() == recording.tick_rate &&
        recorded::every_key(*tuning, 0) == recorded::every_key(game.rules().tuning(), 0);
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
    if (fit) fit = check_same_rooms(made, game.facts().atlas);
    if (fit) fit = check_moves(made, tuning.moves, playback.warnings_);
    if (fit) fit = check_keys(made, tuning, playback.warnings_);
    if (!fit) return fit.error();

    if (game.is_stage())
        *static_cast<StageState*>(playback.state_.get()) = recorded::blank_state(made);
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
    if (!recorded::changes_at(recording_.tuning, tick_ + 1).empty()) {
        if (Result<> tuned = retune(); !tuned) return tuned;
    }
    for (const TileEdit& edit : recorded::changes_at(recording_.tile_edits, tick_ + 1)) {
        if (!level_ || !level_->apply(edit))
            return Problem{"an edit names a cell or tile that the map lacks"};
    }
    const std::vector<FieldValue> values = recorded::values_at(recording_, tick_ + 1);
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
    hash_ = recorded::running_hash(hash_,
                                   recording_.format == 1 ? version_1::hash(state()) : state_hash_);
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
    const Stage* stage = game_->stage_at(state_.get());
    return HANGTIME_ASSERT(stage != nullptr), *stage;
}

namespace {

/// Without the game's own moves, unless a zone of the level names one.
Stage stock_stage(const Stage& stage) {
    Tuning tuning = stage.rules().tuning();
    tuning.moves = MoveList{};
    const Result<Stage> stock = stage.retuned(tuning, stage.rules().tick_rate());
    return stock ? *stock : stage;
}

Result<> step_alike(Playback& play) {
    if (Result<> stepped = play.step(); !stepped || !play.first_difference()) return stepped;
    return at_tick({"the game does not play its own recording back"}, play.tick());
}

Result<> play_to_end(Playback& play) {
    Result<> same;
    while (same && !play.done()) same = step_alike(play);
    return same;
}

}  // namespace

Result<Recording> with_stage_view(Recording recording, const AnyGame& game) {
    if (recording.game.empty()) return recording;
    if (game.facts().stage == nullptr) return Problem{"the game has no stage"};
    Result<Playback> play = Playback::from(recording, game);
    if (!play) return play.error();
    if (recording.atlas) {
        if (const Result<> same = play_to_end(*play); !same) return same.error();
        return recording;
    }
    // A game may leave out its stage's tick, as in a pause. The view cannot.
    const auto after_tick = [](StageState state, Ticks tick) { return state.tick = tick, state; };
    Stage stage = stock_stage(play->stage());
    Recorder view{stage, after_tick(play->state(), play->tick())};
    while (!play->done()) {
        if (const Result<> stepped = step_alike(*play); !stepped) return stepped.error();
        StageState state = after_tick(play->before(), play->tick() - 1);
        if (!recorded::changes_at(recording.tuning, play->tick()).empty())
            stage = stock_stage(play->stage());
        view.step(stage, state, play->inputs());
        if (view.stopped() || state.players.size() != recording.players)
            return at_tick({"the game has other players than its stage"}, play->tick());
    }
    Recording seen = view.recording();
    if (!game.facts().source) seen.level = recording.level;
    seen.fingerprints.clear();
    recording.stage_view = std::make_shared<const Recording>(std::move(seen));
    return recording;
}

}  // namespace hangtime
