#pragma once

#include <optional>
#include <tuple>

#include "support/runner.hpp"

namespace hangtime::test {

/// Runs a test at several tick rates and to both sides. Its x is measured from the middle of a
/// floor whose top is at y = 1, and is positive ahead.
class Arena : public ::testing::TestWithParam<std::tuple<int, int>> {
protected:
    static constexpr int middle = 64;
    static constexpr double exact = 1e-6;
    static constexpr double half_width = 0.375;
    /// Of the default jump, in tiles/s².
    static constexpr double rise_gravity = 2 * 3 / (0.4 * 0.4);
    static constexpr double fall_gravity = rise_gravity * 1.8;

    Arena() {
        EXPECT_TRUE(map.assign(2 * middle, 80));
        fill({-middle, 0}, {middle, 1});
    }

    void fill(Vec2 from, Vec2 to, Tile tile = Tile::solid) {
        for (int y = static_cast<int>(from.y); y < to.y; ++y) {
            for (int x = static_cast<int>(from.x); x < to.x; ++x)
                map.set(side > 0 ? middle + x : middle - 1 - x, y, tile);
        }
    }
    /// Places the character, facing ahead, with the tuning as it now is.
    void start(Vec2 feet = {0, 1}) {
        runner.emplace(map, place(feet), tuning, rate);
        hero().facing = static_cast<std::int8_t>(side);
    }
    /// Starts in the air, touching a tall wall at x = 1.
    void start_at_wall(double height = 30) {
        fill({1, 1}, {3, 70});
        start({1 - half_width, height});
    }

    void hold(Ticks count, Buttons buttons = {}) { runner->hold(count, {buttons}); }
    void until(Event event, Buttons buttons = {}) { runner->until(event, {buttons}); }
    Ticks ticks(double seconds) const { return to_ticks(seconds, rate); }
    int count(Event event) const { return runner->count(event); }
    int jumps() const {
        return count(Event::jump) + count(Event::air_jump) + count(Event::wall_jump);
    }

    Vec2 place(Vec2 point) const { return {middle + side * point.x, point.y}; }
    Character& hero() { return runner->hero; }
    const Rules& rules() const { return runner->rules; }
    bool doing(Move move) const { return runner->hero.active.has(move); }
    bool grounded() const { return runner->grounded(); }
    double x() const { return (runner->position().x - middle) * side; }
    double y() const { return runner->position().y; }
    double vx() const { return runner->velocity().x * side; }
    double vy() const { return runner->velocity().y; }
    double highest() const { return runner->highest; }
    /// How far below an apex the nearest tick can be.
    double apex_slack() const { return fall_gravity * dt * dt / 2; }

    int rate = std::get<0>(GetParam());
    int side = std::get<1>(GetParam());
    double dt = 1.0 / rate;
    Button ahead = side > 0 ? Button::right : Button::left;
    Button back = side > 0 ? Button::left : Button::right;
    Tuning tuning;
    TileMap map;
    std::optional<Runner> runner;
};

inline auto rates_and_sides() {
    return ::testing::Combine(::testing::Values(30, 60, 144, 1000), ::testing::Values(1, -1));
}

}  // namespace hangtime::test
