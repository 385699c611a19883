#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/game.hpp>

namespace hangtime {

/// Enough to draw and animate a character.
struct HANGTIME_API GhostPose {
    Vec2 position{};  ///< The feet, in the level's tiles.
    Vec2 velocity{};  ///< Tiles/s, relative to any platform that carries it.
    Vec2 size{0.75, 1};
    std::int8_t facing = 1;  ///< 1 is right and -1 left.
    bool grounded = false;
    bool visible = true;  ///< False while it is dead.
    Moves active{};
    bool flipped = false;  ///< It is upside down, with its head at `position`.
    RoomKey room{};        ///< The room that `position` counts from. See `Atlas::find`.

    static GhostPose from(const Character& character);

    friend bool operator==(const GhostPose&, const GhostPose&) = default;
};

struct GhostSample {
    Ticks tick = 0;
    GhostPose pose{};
    bool teleported = false;  ///< Do not interpolate from the previous sample.

    friend bool operator==(const GhostSample&, const GhostSample&) = default;
};

/// The track of a run. It plays back with no simulation, so it outlives changes to the tuning.
///
///     run.record(state);  // at the start and after every tick
///     draw(best.at((state.tick - 1 + clock.alpha()) / 60));
class HANGTIME_API Ghost {
public:
    static constexpr int samples_per_second = 15;
    static constexpr std::size_t max_samples = 250'000;  ///< Over four hours.

    /// `tick_rate` is that of the run to record.
    explicit Ghost(int tick_rate = 60);

    /// From stored samples, which must be in order of tick and hold numbers from -1e12 to 1e12.
    static Result<Ghost> from(int tick_rate, std::vector<GhostSample> samples);

    /// Makes this the end of the track. It keeps 15 poses a second, the first and the last, and
    /// those at a death and on both sides of a teleport. To truncate it after a rewind, record the
    /// tick rewound to. Returns false, changing nothing, if it is full or the sample is not valid.
    bool record(const GhostSample& sample);
    /// The same for a player of a stage, whose respawns and teleports it detects.
    bool record(const StageState& state, std::size_t player = 0);
    /// The same for any game. Without a count of ticks in the state, the character's own is used.
    template <Playable G>
    bool record(const G& game, const typename G::State& state, int player = 0) {
        const Character& hero = detail::hero_of(game, state, player);
        const Atlas* atlas = detail::atlas_of(game);
        return record(detail::tick_of(state).value_or(hero.tick), hero,
                      detail::is_alive(game, state, player),
                      atlas != nullptr ? atlas->key(detail::room_of(state)) : RoomKey::none);
    }
    bool record(const AnyGame& game, const AnyState& state, int player = 0);

    /// The pose that long after tick 0. Outside the track it is exactly the first or the last; an
    /// empty track gives one that is not visible.
    GhostPose at(double seconds) const;

    /// When the track ends, counted from tick 0.
    double seconds() const;
    int tick_rate() const { return tick_rate_; }
    bool empty() const { return samples_.empty(); }
    std::span<const GhostSample> samples() const { return samples_; }

    friend bool operator==(const Ghost&, const Ghost&) = default;

private:
    bool record(Ticks tick, const Character& character, bool alive, RoomKey room = {});

    int tick_rate_;
    std::vector<GhostSample> samples_;
};

}  // namespace hangtime
