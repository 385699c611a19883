#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {
namespace {

/// Tiles or tiles/s. Interpolation between numbers within it cannot overflow.
constexpr double max_pose_magnitude = 1e12;

/// What is wrong with a sample, or null.
const char* sample_error(const GhostSample& sample) {
    const GhostPose& pose = sample.pose;
    if (sample.tick < 0) return "its tick is negative";
    for (const Vec2 pair : {pose.position, pose.velocity, pose.size}) {
        if (!(std::abs(pair.x) <= max_pose_magnitude && std::abs(pair.y) <= max_pose_magnitude))
            return "its numbers must be from -1e12 to 1e12";
    }
    if (pose.size.x < 0 || pose.size.y < 0) return "its size is negative";
    if (pose.facing != 1 && pose.facing != -1) return "its facing must be 1 or -1";
    return nullptr;
}

/// Whether a sample is kept when a later one is recorded.
bool keeps_sample(const GhostSample& sample, const GhostSample& before, int tick_rate) {
    const auto period = [&](Ticks tick) {
        return std::int64_t{tick} * Ghost::samples_per_second / tick_rate;
    };
    return period(sample.tick) != period(before.tick) || sample.teleported ||
           sample.pose.visible != before.pose.visible;
}

std::size_t count_before(std::span<const GhostSample> samples, Ticks tick) {
    const auto earlier = [&](const GhostSample& sample) { return sample.tick < tick; };
    return static_cast<std::size_t>(std::partition_point(samples.begin(), samples.end(), earlier) -
                                    samples.begin());
}

}  // namespace

GhostPose GhostPose::from(const Character& character) {
    return {.position = character.body.position,
            .velocity = character.body.velocity,
            .size = character.body.size,
            .facing = character.facing,
            .grounded = character.body.grounded,
            .active = character.active,
            .flipped = character.body.flipped};
}

Ghost::Ghost(int tick_rate) : tick_rate_{tick_rate} {
    HANGTIME_ASSERT(tick_rate >= min_tick_rate && tick_rate <= max_tick_rate);
}

Result<Ghost> Ghost::from(int tick_rate, std::vector<GhostSample> samples) {
    if (tick_rate < min_tick_rate || tick_rate > max_tick_rate) {
        return Problem{"the tick rate must be from " + std::to_string(min_tick_rate) + " to " +
                       std::to_string(max_tick_rate)};
    }
    if (samples.size() > max_samples)
        return Problem{"there are more samples than the limit of " + std::to_string(max_samples)};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const bool in_order = i == 0 || samples[i].tick > samples[i - 1].tick;
        if (const char* error = in_order ? sample_error(samples[i]) : "its tick is out of order")
            return Problem{"sample " + std::to_string(i + 1) + ": " + error};
    }
    Ghost ghost{tick_rate};
    ghost.samples_ = std::move(samples);
    return ghost;
}

bool Ghost::record(const GhostSample& sample) {
    std::size_t kept = count_before(samples_, sample.tick);
    if (kept >= 2 && !sample.teleported &&
        !keeps_sample(samples_[kept - 1], samples_[kept - 2], tick_rate_)) {
        --kept;
    }
    if (kept == max_samples || sample_error(sample) != nullptr) return false;
    const GhostSample last = sample;  // `sample` may refer to an element that is erased.
    samples_.resize(kept);
    samples_.push_back(last);
    return true;
}

bool Ghost::record(const StageState& state, std::size_t player) {
    HANGTIME_ASSERT(player < state.players.size());
    return record(state.tick, state.players[player].character, state.players[player].alive());
}

bool Ghost::record(const AnyGame& game, const AnyState& state, int player) {
    const Character& hero = game->hero(state.get(), player);
    const StageState* stage = game->stage_state(state.get());
    const auto index = static_cast<std::size_t>(player);
    const bool alive = player == 0 ? !game->lost(state.get())
                                   : stage == nullptr || index >= stage->players.size() ||
                                         stage->players[index].alive();
    const Atlas* atlas = game.facts().atlas;
    return record(game->tick(state.get()).value_or(hero.tick), hero, alive,
                  atlas != nullptr ? atlas->key(game->room(state.get())) : RoomKey::none);
}

bool Ghost::record(Ticks tick, const Character& character, bool alive, RoomKey room) {
    GhostSample sample{tick, GhostPose::from(character)};
    sample.pose.visible = alive;
    sample.pose.room = room;
    if (const std::size_t earlier = count_before(samples_, tick); earlier > 0) {
        const GhostSample& before = samples_[earlier - 1];
        // A crouch moves the bottom of a flipped box.
        const double shrunk = before.pose.flipped ? before.pose.size.y - sample.pose.size.y : 0;
        const bool moved = before.tick == tick - 1 &&
                           before.pose.position + Vec2{0, shrunk} != character.previous_position;
        sample.teleported =
            moved || room != before.pose.room || (sample.pose.visible && !before.pose.visible);
    }
    return record(sample);
}

GhostPose Ghost::at(double seconds) const {
    if (empty()) return {.visible = false};
    // Compared in seconds, as a tick divided by the rate and multiplied again may fall short.
    const auto time_of = [&](const GhostSample& sample) { return 1.0 * sample.tick / tick_rate_; };
    const auto next =
        std::partition_point(samples_.begin(), samples_.end(),
                             [&](const GhostSample& sample) { return time_of(sample) <= seconds; });
    if (next == samples_.begin()) return next->pose;
    const GhostSample& before = *(next - 1);
    if (next == samples_.end() || next->teleported) return before.pose;

    const double fraction = (seconds - time_of(before)) / (time_of(*next) - time_of(before));
    GhostPose pose = fraction < 0.5 ? before.pose : next->pose;
    pose.position = lerp(before.pose.position, next->pose.position, fraction);
    pose.velocity = lerp(before.pose.velocity, next->pose.velocity, fraction);
    pose.visible = before.pose.visible;
    return pose;
}

double Ghost::seconds() const {
    return empty() ? 0 : 1.0 * samples_.back().tick / tick_rate_;
}

}  // namespace hangtime
