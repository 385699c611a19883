#include "sim/cue.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace demo {
namespace {

constexpr auto aim_button = hangtime::Button::custom1;
constexpr auto stroke_button = hangtime::Button::custom2;
constexpr int least_power = 4;

int in_64ths(double share) {
    return static_cast<int>(std::lround(std::clamp(share, -1.0, 1.0) * Cue::full));
}

}  // namespace

hangtime::BallShot Cue::shot(int facing) const {
    return {.direction = {1.0 * (aimed() ? aim_x : facing), 1.0 * aim_y},
            .height = 1.0 * height / full,
            .power = 1.0 * power / full};
}

void Cue::set_aim(hangtime::Vec2 direction) {
    const double longer = std::max(std::abs(direction.x), std::abs(direction.y));
    if (!(longer > 0)) return;
    aim_x = in_64ths(direction.x / longer);
    aim_y = in_64ths(direction.y / longer);
}

void Cue::set_height(double to) {
    constexpr double notches = 8;  // so that a finger can find the very centre
    height = in_64ths(std::round(to * notches) / notches);
}

void Cue::set_power(double to) {
    power = std::max(in_64ths(to), least_power);
}

void Cue::take(const hangtime::Input& input) {
    if (input.held.has(aim_button)) {
        aim_x = in_64ths(input.x());
        aim_y = in_64ths(input.y());
    } else if (input.held.has(stroke_button)) {
        set_power(input.x());
        height = in_64ths(input.y());
    }
}

void describe(hangtime::StateTable& table, Cue& cue) {
    constexpr hangtime::Range either_way{-Cue::full, Cue::full};
    table.add("aim_x", cue.aim_x, {.legal = either_way});
    table.add("aim_y", cue.aim_y, {.legal = either_way});
    table.add("height", cue.height, {.legal = either_way});
    table.add("power", cue.power, {.legal = hangtime::Range{least_power, Cue::full}});
}

hangtime::Input with_cue(hangtime::Input input, const Cue& from, const Cue& to) {
    const bool turns = from.aim_x != to.aim_x || from.aim_y != to.aim_y;
    input.held.set(turns ? aim_button : stroke_button);
    input.stick_x = static_cast<std::int8_t>(turns ? to.aim_x : to.power);
    input.stick_y = static_cast<std::int8_t>(turns ? to.aim_y : to.height);
    return input;
}

hangtime::Input without_cue(hangtime::Input input) {
    if (!input.held.has(aim_button) && !input.held.has(stroke_button)) return input;
    const hangtime::Input by_buttons = hangtime::Input::from({input.held});
    input.stick_x = by_buttons.stick_x;
    input.stick_y = by_buttons.stick_y;
    return input;
}

}  // namespace demo
