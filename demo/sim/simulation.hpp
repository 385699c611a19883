#pragma once

// The demo's rules as a game of the library's seam, which its tools record, rewind and search.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/props/ball.hpp>
#include <hangtime/stage/game.hpp>

#include "sim/enemy.hpp"
#include "sim/hero_animator.hpp"
#include "sim/place.hpp"

namespace demo {

/// Which actors a run has.
enum class Cast : std::uint8_t {
    everything,
    hero_alone,  ///< As a route search has it: no dummy, enemies, props, burrs or pogo spikes.
};

/// All that changes in play. A snapshot is an assignment.
struct GameState {
    hangtime::StageState stage;
    Cast cast = Cast::everything;
    std::optional<Dummy> dummy{};
    std::vector<Enemy> enemies{};
    hangtime::Balls balls{};
    hangtime::Ticks goal_tick = 0;  ///< 0 until the goal is reached.
    int deaths = 0;

    // Settings that decide play and are no part of the tuning. A recording holds their changes.
    hangtime::BallParams ball_params{};
    bool knockback = true;

    // Only for drawing, so they are rewound but not recorded.
    hangtime::Input input{};  ///< Of the last tick.
    HeroAnim anim{};

    bool hero_alive() const { return stage.players[0].alive(); }
    bool hero_alone() const { return cast == Cast::hero_alone; }
};

void describe(hangtime::StateTable& table, GameState& state);

/// What happened in a tick, for the presentation to react to.
struct TickReport {
    hangtime::Events hero;
    hangtime::Events dummy;
    std::optional<hangtime::Vec2> hit;  ///< Where a strike landed on the dummy or an enemy.
    bool pogo = false;                  ///< A strike bounced off spikes.
    bool hurt = false;
    bool stomp = false;   ///< The hero bounced off an enemy's head.
    bool popped = false;  ///< A beaten enemy burst into scraps.
    ClipEvents clip;
    PropEvents prop;  ///< Of the enemies too.
};

/// A stage with a course in it. Play never changes it.
struct Simulation {
    using State = GameState;
    static constexpr const char* name = "hangtime-demo";

    Simulation(hangtime::Stage played_stage, Course played_course);

    hangtime::Stage stage;
    Course course;
    /// Is told what each `step` did, which is more than its events say. It may be empty.
    std::function<void(TickReport)> listener;

    State start(Cast cast = Cast::everything) const;
    /// One tick: the hero, the dummy, strikes and hazards, the enemies, the balls.
    hangtime::Events step(State& state, std::span<const hangtime::Input> inputs) const;
    /// The rest of a tick in which the hero has taken its step, in any world, with these events.
    TickReport finish_tick(State& state, const hangtime::Input& input,
                           const hangtime::Events& events) const;
    hangtime::Result<> retune(const hangtime::Tuning& tuning, int tick_rate);
    /// Refuses a state from a file that does not fit the course.
    hangtime::Result<> validate(const State& state) const;

    const hangtime::Rules& rules() const { return stage.rules(); }

private:
    std::optional<hangtime::Vec2> strike_dummy(State& state) const;
    bool pogo_off_spikes(State& state) const;
    void apply_course(State& state, TickReport& report) const;
    const hangtime::Rules& rules_of(EnemyKind kind) const;
    void place_enemies(State& state) const;
    void step_enemies(State& state, TickReport& report) const;
    bool strike_enemy(State& state, Enemy& enemy, std::uint32_t id, TickReport& report) const;
    void touch_enemy(State& state, Enemy& enemy, TickReport& report) const;

    hangtime::Rules dummy_rules_;
    std::vector<hangtime::Rules> enemy_rules_;
};

/// The defaults, with the demo's own moves added, and the strike on for the dummy.
hangtime::Tuning base_tuning();

/// A problem if it has too many enemies.
hangtime::Result<> check_course(const Course& course);

/// The demo's game in that stage, with the course that its level holds, for the library's tools.
hangtime::Result<hangtime::AnyGame> make_demo_game(const hangtime::Stage& stage);

}  // namespace demo
