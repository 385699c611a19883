#include <algorithm>
#include <array>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/juice/easing.hpp>

namespace hangtime {
namespace {

// clang-format off
constexpr std::array<std::string_view, static_cast<std::size_t>(Ease::bounce_in_out) + 1> curve_names{
    "linear", "smoothstep",
    "sine_in", "sine_out", "sine_in_out",
    "quad_in", "quad_out", "quad_in_out",
    "cubic_in", "cubic_out", "cubic_in_out",
    "quart_in", "quart_out", "quart_in_out",
    "quint_in", "quint_out", "quint_in_out",
    "expo_in", "expo_out", "expo_in_out",
    "circ_in", "circ_out", "circ_in_out",
    "back_in", "back_out", "back_in_out",
    "elastic_in", "elastic_out", "elastic_in_out",
    "bounce_in", "bounce_out", "bounce_in_out",
};
// clang-format on

/// Both "back_out" and "easeOutBack" become "backout".
std::string plain_curve_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '.'; });
    if (plain.starts_with("ease")) plain.erase(0, 4);
    for (const std::string_view form : {"inout", "in", "out"}) {
        if (plain.starts_with(form)) return plain.substr(form.size()).append(form);
    }
    return plain;
}

}  // namespace

std::span<const std::string_view> ease_names() {
    return curve_names;
}

std::string_view ease_name(Ease curve) {
    return curve_names[static_cast<std::size_t>(curve)];
}

Result<Ease> find_ease(std::string_view name) {
    const std::string typed{name.substr(0, 64)};
    const std::string wanted = plain_curve_name(typed);
    std::array<int, curve_names.size()> distances{};
    std::transform(
        curve_names.begin(), curve_names.end(), distances.begin(),
        [&](std::string_view known) { return edit_distance(wanted, plain_curve_name(known)); });
    const auto* least = std::min_element(distances.data(), distances.data() + distances.size());
    const auto nearest = static_cast<Ease>(least - distances.data());
    if (*least == 0) return nearest;
    return Problem{.message = "unknown easing curve \"" + typed + "\"; the nearest is " +
                              std::string{ease_name(nearest)}};
}

}  // namespace hangtime
