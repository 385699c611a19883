#pragma once

// Enemies: helpers for any character's brain, and the stock walker, hopper and thorny.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/stage/stage.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

struct Crates;

// These look `distance` tiles beyond the side of the body that the character faces. A slope of up
// to 45 degrees is no wall and no ledge, if `distance` is at most 0.3.

/// Whether there is no floor there, down to 0.95 tiles below the feet.
HANGTIME_API bool ledge_ahead(const Character& character, const World& world,
                              double distance = 0.1);
/// Whether there is a solid there, from 0.3 tiles above the feet to the head.
HANGTIME_API bool wall_ahead(const Character& character, const World& world, double distance = 0.1);
/// Whether there is a hazard there, from the floor to the head.
HANGTIME_API bool hazard_ahead(const Character& character, const World& world,
                               double distance = 0.1);

/// The input that walks a character to and fro. It turns `facing` at a wall, a ledge or a hazard,
/// early enough to stop, and stands still if both ways are barred.
HANGTIME_API Input patrol(Character& character, const Rules& rules, const World& world);

/// Whether the hero's feet came down on the other from above its middle, at any point of the tick
/// that both have just taken.
HANGTIME_API bool comes_down_on(const Character& hero, const Character& other);

/// Bounces the hero as the tuning's `stomp` says, and emits `stomp` with the id `target`.
HANGTIME_API void stomp(Character& hero, const Rules& rules, bool jump_held, std::uint32_t target,
                        Events& events, std::uint8_t player = 0);

/// All that changes about a stock enemy. `step` moves it as a `Character`, of which it keeps only
/// the fields that it uses.
struct HANGTIME_API Actor {
    enum class Phase : std::uint8_t {
        active,     ///< The only phase in which it hurts.
        stunned,    ///< By a strike.
        flattened,  ///< By a stomp.
        gone,
    };

    Body body{};
    Vec2 previous_position{};
    KnockbackState knockback{};  ///< Its `seconds` is 0 unless it is being knocked back.
    double safe_run = 0;         ///< Tiles ahead of its middle that its patrol has found safe.
    /// Ticks since it was stunned or flattened; while it is active, since it landed.
    Ticks ticks = 0;
    ActorKind kind = ActorKind::walker;
    Phase phase = Phase::active;
    std::uint8_t health = 1;     ///< Strikes that it can still take. 0 once it is beaten or lost.
    std::uint8_t struck_by = 0;  ///< A bit for each player whose latest strike hit it.
    std::int8_t facing = -1;
    bool jumping = false;    ///< It holds the jump button.
    bool advancing = false;  ///< Its hop goes forward, and not straight up.

    bool alive() const { return health > 0; }
    /// Where `body.position` is, `alpha` of the way through the last tick.
    Vec2 position_at(double alpha) const;
};

/// A search tells actors apart by their health alone.
HANGTIME_API void describe(StateTable& table, Actor& actor);

HANGTIME_API const ActorParams& actor_params(const Tuning& tuning, ActorKind kind);

/// A level's stock enemies and their rules. Their state is a list of `Actor`, in the order of the
/// spots. It never changes, and its copies share their data.
class HANGTIME_API Actors {
public:
    /// `hit` and `hurt` give an actor this id plus its index.
    static constexpr std::uint32_t first_id = 0x6800'0000;

    /// None at all.
    Actors() = default;
    /// It keeps no reference to the things or the level.
    static Result<Actors> from(const Things& things, const Level& level, const Rules& rules);
    /// The same under other rules. With no actors it costs nothing.
    Result<Actors> retuned(const Rules& rules) const;

    /// Each at its spot. A player who starts on one is made invulnerable, as if after a hit.
    std::vector<Actor> start(std::span<Player> players, const World& world) const;

    /// Takes one tick, after the players have taken theirs and given `events`: moves the actors,
    /// and then settles strikes, stomps and touches, in that order. A `respawn` puts every actor
    /// back, unless another player is still in play. Never allocates.
    ///
    /// `unchanged` is an area in which `world` holds only the level, the things that were given to
    /// `from`, and `crates`, which may be null. Actors cost less there, with the same result.
    void step(std::span<Actor> actors, std::span<Player> players, std::span<const Input> inputs,
              const World& world, Ticks tick, Events& events, const Box& unchanged = {},
              const Crates* crates = nullptr) const {
        if (!actors.empty())
            step_all(actors, players, inputs, world, tick, events, unchanged, crates);
    }

    /// Removes one at once, as a hazard does, and emits `defeat`. One that is gone is left alone.
    static void defeat(std::span<Actor> actors, std::uint32_t index, Ticks tick, Events& events);

private:
    struct Layout;
    struct Tuned;

    void step_all(std::span<Actor> actors, std::span<Player> players, std::span<const Input> inputs,
                  const World& world, Ticks tick, Events& events, const Box& unchanged,
                  const Crates* crates) const;
    void place(std::span<Actor> actors, const World& world) const;

    std::shared_ptr<const Layout> layout_;
    std::shared_ptr<const Tuned> tuned_;
};

}  // namespace hangtime
