#include <algorithm>
#include <string>
#include <utility>

#include <hangtime/stage/recording.hpp>

#include "stage/state_fields.hpp"

namespace hangtime {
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

/// A move's place settles its id and where its state is kept, so the order must be the same.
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
        detail::set_field(state_, change);

    before_ = state_;
    events_ = stage_.step(state_, recording_.inputs_at(tick));
    hash_ = recording_.simulation == 1
                ? detail::running_hash(hash_, detail::as_in_version_1(state_))
                : detail::running_hash(hash_, state_);
    const auto index = static_cast<std::size_t>(before_.tick - recording_.start.tick);
    if (!first_difference_ && !detail::matches(recording_, index, hash_)) first_difference_ = tick;
    return {};
}

std::span<const Input> Playback::inputs() const {
    if (state_.tick == recording_.start.tick) return {};
    return recording_.inputs_at(state_.tick);
}

}  // namespace hangtime
