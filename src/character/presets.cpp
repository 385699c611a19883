#include <array>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/character/presets.hpp>

namespace hangtime {
namespace {

constexpr std::array preset_list{Preset{"default", "Run and jump, responsive and forgiving."}};

}  // namespace

std::span<const Preset> presets() {
    return preset_list;
}

Result<> apply_preset(Tuning& tuning, std::string_view name) {
    if (lower_case(name) != "default") {
        return Problem{"there is no preset '" + std::string{name} + "'; use default"};
    }
    tuning = Tuning{.moves = tuning.moves};
    return {};
}

}  // namespace hangtime
