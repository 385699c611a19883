#include <algorithm>
#include <cmath>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>

namespace hangtime {

Color lerp(const Color& from, const Color& to, double fraction) {
    return {math::lerp(from.r, to.r, fraction), math::lerp(from.g, to.g, fraction),
            math::lerp(from.b, to.b, fraction), math::lerp(from.a, to.a, fraction)};
}

std::array<std::uint8_t, 4> to_bytes(const Color& color) {
    const auto byte = [](double channel) {
        return static_cast<std::uint8_t>(channel > 0 ? std::round(std::min(channel, 1.0) * 255)
                                                     : 0);
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

}  // namespace hangtime
