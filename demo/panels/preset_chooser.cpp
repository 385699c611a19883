#include "panels/preset_chooser.hpp"

#include <algorithm>

#include <imgui.h>

#include <hangtime/character/presets.hpp>

#include "panels/theme.hpp"
#include "rooms/rooms.hpp"

namespace demo {

PresetChooser::PresetChooser(hangtime::TuningSession& session) : session_{session} {
    for (const auto& [name, summary] : hangtime::presets()) {
        hangtime::Tuning tuning = base_tuning();
        if (apply_preset(tuning, name)) {
            presets_.push_back({std::string{name}, params_of(tuning).values()});
        }
    }
}

void PresetChooser::draw() {
    const hangtime::ParamValues values = session_.table().values();
    const auto present = std::find_if(presets_.begin(), presets_.end(), [&](const Preset& preset) {
        return preset.values == values;
    });
    if (!ImGui::BeginCombo("Preset",
                           present == presets_.end() ? "custom" : present->name.c_str())) {
        hover_help("Replaces the whole tuning, even in mid-air. Ctrl+Z brings yours back.");
        return;
    }
    for (const Preset& preset : presets_) {
        if (ImGui::Selectable(preset.name.c_str(), preset.values == values)) {
            session_.table().restore(preset.values);
        }
    }
    ImGui::EndCombo();
}

}  // namespace demo
