// From controls to the input of a tick: button names, scripts, the latch and the dead zone.

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/input/latch.hpp>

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
    HANGTIME_ASSERT(static_cast<std::size_t>(button) < button_names.size());
    return button_names[static_cast<std::size_t>(button)];
}

std::optional<Button> find_button(std::string_view name) {
    const auto found = std::find(button_names.begin(), button_names.end(), lower_case(name));
    if (found == button_names.end()) return std::nullopt;
    return static_cast<Button>(found - button_names.begin());
}

Input Input::from(const Controls& now, Buttons before) {
    const Buttons held = now.held;
    return {held, held - before, before - held,
            quantized_axis(now.stick.x, held.has(Button::left), held.has(Button::right)),
            quantized_axis(now.stick.y, held.has(Button::down), held.has(Button::up))};
}

std::vector<Input> to_inputs(const Script& script) {
    std::vector<Input> inputs;
    Buttons before;
    for (const Hold& hold : script) {
        for (Ticks tick = 0; tick < hold.ticks; ++tick) {
            inputs.push_back(Input::from(hold.controls, before));
            before = hold.controls.held;
        }
    }
    return inputs;
}

void InputLatch::feed(const Controls& now) {
    for (std::size_t index = 0; index < pending_edges_.size(); ++index) {
        const auto button = static_cast<Button>(index);
        if (now.held.has(button) != latest_.held.has(button)) ++pending_edges_[index];
    }
    latest_ = now;
}

Input InputLatch::take() {
    Buttons held = delivered_;
    Buttons both_edges;
    for (std::size_t index = 0; index < pending_edges_.size(); ++index) {
        const auto button = static_cast<Button>(index);
        const auto edges = std::min<std::uint32_t>(pending_edges_[index], 2);
        pending_edges_[index] -= edges;
        if (edges == 1) held.set(button, !held.has(button));
        if (edges == 2) both_edges.set(button);
    }
    Input input = Input::from({held, latest_.stick}, delivered_);
    input.pressed = input.pressed | both_edges;
    input.released = input.released | both_edges;
    delivered_ = held;
    return input;
}

void InputLatch::drop_taps() {
    for (auto& edges : pending_edges_) edges %= 2;
}

std::uint64_t state_hash(const InputLatch& latch) {
    const auto& [latest, delivered, pending_edges] = latch;
    return Hasher{}.add(latest, delivered, pending_edges).value();
}

Vec2 DeadZone::apply(Vec2 stick) const {
    const double tilt = length(stick);
    if (!std::isfinite(tilt) || tilt <= inner) return {};
    return normalized(stick) * (tilt >= outer ? 1 : (tilt - inner) / (outer - inner));
}

void describe(ParamTable& table, DeadZone& zone) {
    table.add("inner", zone.inner, {Unit::none, {0, 1}, {0, 0.5}, "Tilt that still reads as 0."});
    table.add("outer", zone.outer, {Unit::none, {0, 1}, {0.5, 1}, "Tilt that reads as full."});
}

}  // namespace hangtime
