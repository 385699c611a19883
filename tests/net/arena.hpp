#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <random>

#include <hangtime/things/adventure.hpp>

namespace hangtime::test {

inline Level arena_level() {
    return Level::from_rows({"#..............#",  //
                             "#......###.....#",  //
                             "#..P...........#",  //
                             "################"})
        .value();
}

inline Adventure arena(const Tuning& tuning = {}, Level level = arena_level(), int tick_rate = 60) {
    const Atlas atlas = Atlas::of(std::make_shared<const Level>(std::move(level)));
    return Adventure::from(atlas, tuning, tick_rate).value();
}

/// Jumps twice a second or so, with a stick that is on the move half of the time.
class RestlessPlayer {
public:
    explicit RestlessPlayer(std::uint32_t seed) : dice_{seed} {}

    Input next() {
        const Buttons before = controls_.held;
        if (dice_() % 15 == 0) controls_.held.set(Button::jump, !before.has(Button::jump));
        if (dice_() % 20 == 0) aim_ = static_cast<double>(dice_() % 3) - 1;
        controls_.stick.x += (aim_ - controls_.stick.x) * 0.3;
        return Input::from(controls_, before);
    }

private:
    std::mt19937 dice_;
    Controls controls_;
    double aim_ = 0;
};

/// A slider that is somewhere else in each frame.
inline Tuning dragged(std::int64_t frame) {
    Tuning tuning;
    tuning.jump.height = 3 + std::sin(static_cast<double>(frame) / 20);
    return tuning;
}

}  // namespace hangtime::test
