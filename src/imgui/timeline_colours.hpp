#pragma once

#include <imgui.h>

/// Middle tones, which show on a dark theme and on a light one.
namespace hangtime::detail::tint {

inline constexpr ImU32 right = IM_COL32(132, 148, 178, 255);
inline constexpr ImU32 left = IM_COL32(176, 140, 172, 255);
inline constexpr ImU32 button = IM_COL32(166, 134, 232, 255);
inline constexpr ImU32 jump = IM_COL32(240, 132, 96, 255);
inline constexpr ImU32 ground = IM_COL32(98, 178, 118, 255);
inline constexpr ImU32 coyote = IM_COL32(242, 190, 66, 255);
inline constexpr ImU32 buffer = IM_COL32(84, 176, 240, 255);
inline constexpr ImU32 miss = IM_COL32(244, 88, 100, 255);

constexpr ImU32 faded(ImU32 colour, unsigned alpha) {
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

}  // namespace hangtime::detail::tint
