#pragma once

#include <hangtime/anim/machine.hpp>

namespace hangtime::imgui {

/// Draws into the current ImGui window: each layer's state and blend weights, the parameters, and
/// the warning of `last_step`, which is what the machine's last `advance` gave.
HANGTIME_API void draw_anim_panel(const AnimMachine& machine, const AnimState& state,
                                  const AnimStep& last_step = {});

}  // namespace hangtime::imgui
