#pragma once

// The demo's rules as a game of the library's seam, which its tools record, rewind and search.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/props/ball.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

#include "sim/cue.hpp"
#include "sim/dummy.hpp"
#include "sim/hero_animator.hpp"
#include "sim/place.hpp"
#include "sim/two_players.hpp"

namespace demo {

/// Those of one tick, for each player in order. There is at least one.
using Inputs = std::span<const hangtime::Input>;

/// What takes part in a run.
enum class Cast : std::uint8_t {
    everything,
    stock_only,  ///< As a route search or two players have it: no dummy, props, burrs or pogo
                 ///< spikes.
};

/// All that changes in play. A snapshot is an assignment.
struct GameState {
    hangtime::AdventureState adventure;
    Cast cast = Cast::everything;
    std::optional<Dummy> dummy{};
    hangtime::Balls balls{};
    Cue cue{};
    hangtime::Ticks goal_tick = 0;  ///< 0 until every player has reached the goal.
    int deaths = 0;

    // Settings that decide play and are no part of the tuning. A recording holds their changes.
    hangtime::BallParams ball_params{};
    bool knockback = true;

    // Only for drawing, so they are rewound but not recorded.
    hangtime::Input input{};  ///< The first player's, in the last tick.
    std::array<HeroAnim, max_heroes> anims{};
    hangtime::Vec2 corner{};  ///< `Place::corner`, from which its positions count.

    hangtime::Ticks tick() const { return adventure.stage.tick; }
    bool hero_alive(std::size_t player = 0) const {
        return adventure.stage.players[player].alive();
    }
    bool stock_only() const { return cast == Cast::stock_only; }
    /// The part of a tick's input that the stock game is to get.
    hangtime::Input for_hero(const hangtime::Input& whole) const {
        return balls.empty() ? whole : without_cue(whole);
    }
};

void describe(hangtime::StateTable& table, GameState& state);

/// What happened in a tick, for the presentation to react to.
struct TickReport {
    hangtime::Events hero;  ///< With those of the things.
    hangtime::Events dummy;
    std::optional<hangtime::Vec2> hit;  ///< Where a strike landed on the dummy or an enemy.
    std::size_t striker = 0;            ///< Whose it was.
    bool pogo = false;                  ///< A strike bounced off spikes.
    bool discovery = false;             ///< The hero came into a room for the first time.
    std::array<ClipEvents, max_heroes> clips{};
    PropEvents prop;
};

/// The stock game with a course in it. Play never changes it.
struct Simulation {
    using State = GameState;
    static constexpr const char* name = "hangtime-demo";

    Simulation(hangtime::Adventure stock, Course played_course);

    hangtime::Adventure adventure;
    Course course;
    /// Is told what each `step` did, which is more than its events say. It may be empty.
    std::function<void(TickReport)> listener;

    State start(Cast cast = Cast::everything, std::size_t players = 1) const;
    /// One tick: the stock game's, the dummy, burrs and spikes, the balls.
    hangtime::Events step(State& state, std::span<const hangtime::Input> inputs) const;
    /// Only the stock game's part of that.
    hangtime::Events step_stock(State& state, Inputs inputs) const;
    /// The rest of a tick in which the stock game has taken its step, in any world, with these
    /// events.
    TickReport finish_tick(State& state, const hangtime::Input& input,
                           const hangtime::Events& events) const;
    hangtime::Result<> retune(const hangtime::Tuning& tuning, int tick_rate);
    /// Refuses a state from a file that does not fit the course.
    hangtime::Result<> validate(const State& state) const;

    const hangtime::Rules& rules() const { return adventure.rules(); }

private:
    void strike_dummy(State& state, TickReport& report) const;
    bool pogo_off_spikes(State& state) const;
    void apply_course(State& state, TickReport& report) const;

    hangtime::Rules dummy_rules_;
};

/// The defaults, with the demo's own moves added, and the strike on for the dummy.
hangtime::Tuning base_tuning();

}  // namespace demo
