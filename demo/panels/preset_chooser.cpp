#include "panels/preset_chooser.hpp"

#include <algorithm>

#include <imgui.h>

#include <hangtime/character/tuning.hpp>

#include "panels/theme.hpp"
#include "rooms/rooms.hpp"

namespace demo {

PresetChooser::PresetChooser(hangtime::TuningSession& session) : session_{session} {
    for (const auto& [name, summary] : hangtime::presets()) {
        hangtime::Tuning tuning = base_tuning();
        if (apply_demo_preset(tuning, name)) {
            presets_.push_back({std::string{name}, params_of(tuning).values()});
        }
    }
}

hangtime::ParamValues PresetChooser::values_for(const Preset& preset, const Course& course) const {
    const hangtime::ParamTable& table = session_.table();
    hangtime::ParamValues values = preset.values;
    for (const std::string& key : course.needs) {
        values[static_cast<std::size_t>(table.find(key) - table.params().data())] = 1;
    }
    return values;
}

void PresetChooser::draw(const Course& course) {
    const hangtime::ParamValues values = session_.table().values();
    const auto present = std::find_if(presets_.begin(), presets_.end(), [&](const Preset& preset) {
        return values_for(preset, course) == values;
    });
    if (!ImGui::BeginCombo("Preset",
                           present == presets_.end() ? "custom" : present->name.c_str())) {
        hover_help("Replaces the whole tuning, even in mid-air. Ctrl+Z brings yours back.");
        return;
    }
    for (const Preset& preset : presets_) {
        if (ImGui::Selectable(preset.name.c_str(), values_for(preset, course) == values)) {
            session_.table().restore(values_for(preset, course));
        }
    }
    ImGui::EndCombo();
}

}  // namespace demo
