#pragma once

// The stock game: a stage with things in it. The tool and the demo play it, and a game may build on
// it.

#include <memory>
#include <span>

#include <hangtime/stage/stage.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

/// All that changes while an `Adventure` is played. A snapshot is an assignment.
struct AdventureState {
    StageState stage{};

    Character& hero() { return stage.hero(); }
    const Character& hero() const { return stage.hero(); }
};

HANGTIME_API void describe(StateTable& table, AdventureState& state);

namespace detail {
struct Room;
}  // namespace detail

/// The level and its things as a body meets them, in one state. It costs nothing to make, and the
/// game and the state must outlive it.
class HANGTIME_API AdventureView final : public World {
public:
    /// The surfaces and sensors of things have these ids plus their index.
    static constexpr std::uint32_t first_door_id = 0x4800'0000;
    static constexpr std::uint32_t first_crumble_id = 0x5000'0000;
    static constexpr std::uint32_t first_mover_id = 0x5800'0000;
    static constexpr std::uint32_t first_crate_id = 0x6000'0000;
    static constexpr std::uint32_t first_actor_id = 0x6800'0000;
    static constexpr std::uint32_t first_player_id = 0x7000'0000;

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    friend class Adventure;

    explicit AdventureView(LevelView level) : level_{std::move(level)} {}

    LevelView level_;
};

/// It never changes, and its copies share the level.
class HANGTIME_API Adventure {
public:
    using State = AdventureState;
    static constexpr const char* name = "hangtime";

    /// With the things that the stage's level holds, and the stage's tuning and locks.
    static Result<Adventure> from(const Stage& bare);
    static Result<Adventure> from(const Stage& bare, Things things);
    /// A failure changes nothing.
    Result<> retune(const Tuning& tuning, int tick_rate);

    State start(std::size_t players = 1) const;
    /// Takes one tick, with an input for each player in order. Never allocates.
    Events step(State& state, std::span<const Input> inputs) const;
    Events step(State& state, const Input& input) const { return step(state, {&input, 1}); }

    AdventureView world(const State& state) const;
    const Things& things() const;
    /// Its level has the pickups, zones and platforms that the things add.
    const Stage& stage() const { return stage_; }
    const Rules& rules() const { return stage_.rules(); }
    /// The level that it was made from.
    std::shared_ptr<const Level> source() const;

private:
    Adventure(Stage stage, std::shared_ptr<const detail::Room> room)
        : stage_{std::move(stage)}, room_{std::move(room)} {}

    Stage stage_;
    std::shared_ptr<const detail::Room> room_;
};

}  // namespace hangtime
