// The recorder.
#include <algorithm>
#include <utility>

#include <hangtime/stage/recording.hpp>

#include "stage/recording_parts.hpp"

namespace hangtime {
namespace {

/// 64 MiB. A recorder that has more drops them all, as a large state makes megabytes a second.
constexpr std::size_t max_fingerprints = 1 << 24;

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
      recording_{
          .game = game.facts().name,
          .game_version = game.facts().version,
          .tick_rate = game.rules().tick_rate(),
          .first_tick = game->tick(state).value_or(0),
          .players = game->players(state),
          .moves = game.rules().tuning().moves.names(),
          .tuning = recorded::every_key(game.rules().tuning(), game->tick(state).value_or(0))},
      start_{game.copy_of(state)},
      before_{start_},
      left_{start_},
      left_hash_{game.table().compare(nullptr, state, recording_.start)},
      follows_tick_{game->tick(state).has_value()},
      rules_seen_{game.rules().identity()},
      tuning_{recording_.tuning} {
    if (const Atlas* atlas = game.facts().atlas; atlas != nullptr && atlas->rooms().size() > 1)
        recording_.atlas = *atlas;
    if (game.facts().source)
        recording_.level = std::make_shared<const Level>(*game.facts().source);
    else if (const Stage* stage = game.facts().stage)
        recording_.level = std::make_shared<const Level>(stage->level());
    if (recording_.atlas && !recording_.level) {
        if (const auto start = recording_.atlas->level(recording_.atlas->start()))
            recording_.level = *start;
    }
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
    hashes.push_back(recorded::running_hash(hashes.empty() ? 0 : hashes.back(), left_hash_));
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
    std::vector<TuningChange> now = recorded::every_key(rules.tuning(), tick);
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
        if (recorded::running_hash(previous, left_hash_) != hashes.back())
            changed_ = table.values(before);
    }
    for (const FieldValue& field : changed_)
        recording_.state_changes.push_back({tick, field.id, field.bits});
    note_fingerprints();
}

void Recorder::note_fingerprints() {
    for (const FieldValue& field : changed_)
        recording_.fingerprints.push_back(recorded::fingerprint(field));
    changed_.clear();
}

}  // namespace hangtime
