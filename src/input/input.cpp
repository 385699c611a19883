#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/input/input.hpp>

namespace hangtime {
namespace {

constexpr std::array<std::string_view, button_count> button_names{
    "left",    "right",   "up",      "down",    "jump",    "dash",    "attack",  "grab",
    "custom1", "custom2", "custom3", "custom4", "custom5", "custom6", "custom7", "custom8"};

std::int8_t quantized_axis(double stick, bool negative, bool positive) {
    const double tilt = std::isnan(stick) ? 0 : std::clamp(stick, -1.0, 1.0);
    const double steps = std::round(tilt * Input::stick_steps);
    return static_cast<std::int8_t>(steps != 0 ? steps
                                               : (positive - negative) * Input::stick_steps);
}

}  // namespace

std::string_view button_name(Button button) {
    return button_names[static_cast<std::size_t>(button)];
}

std::optional<Button> find_button(std::string_view name) {
    const auto* found = std::find(button_names.begin(), button_names.end(), lower_case(name));
    if (found == button_names.end()) return std::nullopt;
    return static_cast<Button>(found - button_names.begin());
}

Input Input::from(const Controls& now, Buttons before) {
    const Buttons held = now.held;
    return {held, held - before, before - held,
            quantized_axis(now.stick.x, held.has(Button::left), held.has(Button::right)),
            quantized_axis(now.stick.y, held.has(Button::down), held.has(Button::up))};
}

}  // namespace hangtime
