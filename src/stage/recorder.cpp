#include <algorithm>
#include <utility>

#include <hangtime/stage/recording.hpp>

#include "stage/state_fields.hpp"

namespace hangtime {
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
    detail::list_fields(state, left_);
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
    hashes.push_back(detail::running_hash(hashes.empty() ? 0 : hashes.back(), after));
    detail::list_fields(after, left_);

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
    if (ticks == 0) detail::list_fields(recording_.start, left_);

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
    // After a cut only the hash of the last state is known. If that is not this one's, there is no
    // telling which fields differ, so all are stored.
    if (left_.empty()) {
        const std::vector<std::uint64_t>& hashes = recording_.hashes;
        const std::uint64_t previous = hashes.size() > 1 ? hashes[hashes.size() - 2] : 0;
        if (detail::running_hash(previous, before) == hashes.back()) return;
    }
    detail::list_fields(before, given_);
    for (std::size_t i = 0; i < given_.size(); ++i) {
        if (i >= left_.size() || given_[i] != left_[i])
            recording_.state_changes.push_back({before.tick + 1, given_[i].field, given_[i].bits});
    }
}

}  // namespace hangtime
