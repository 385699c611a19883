#pragma once

#include <span>
#include <string_view>

#include <hangtime/base/result.hpp>
#include <hangtime/character/tuning.hpp>

namespace hangtime {

struct Preset {
    std::string_view name;
    std::string_view summary;
};

std::span<const Preset> presets();

/// Sets every built-in parameter to the preset's value; a game's own moves stay as they are. The
/// name may be in any letter case.
Result<> apply_preset(Tuning& tuning, std::string_view name);

}  // namespace hangtime
