#include "workbench/shortcuts.hpp"

#include <array>

#include <imgui.h>

#include "menus/preferences.hpp"
#include "panels/tabs.hpp"

namespace demo {
namespace {

enum class Topic : std::uint8_t { play, rewind, view, tune, unlisted };

/// By place, as the hero's keys are, so that no layout puts a shortcut on one of those.
struct KeyBinding {
    SDL_Scancode key;
    Verb verb;
    Topic topic;
    const char* help;
    const char* argument = "";
    hangtime::Ticks ticks = 0;
};

constexpr std::array key_bindings{
    KeyBinding{SDL_SCANCODE_R, Verb::restart, Topic::play, "Restart"},
    KeyBinding{SDL_SCANCODE_ESCAPE, Verb::menu, Topic::play, "Menu", "pause"},
    KeyBinding{SDL_SCANCODE_TAB, Verb::menu, Topic::play, "Map of the world", "map"},
    KeyBinding{SDL_SCANCODE_E, Verb::effects, Topic::play, "All effects on or off"},
    KeyBinding{SDL_SCANCODE_U, Verb::watch, Topic::play, "Watch a route to the goal"},
    KeyBinding{SDL_SCANCODE_M, Verb::next_room, Topic::play, "Next of the demo's rooms"},
    KeyBinding{SDL_SCANCODE_PAGEDOWN, Verb::next_level, Topic::play, "Next level of a project"},
    KeyBinding{SDL_SCANCODE_PAGEUP, Verb::previous_level, Topic::play, "Previous level"},
    KeyBinding{SDL_SCANCODE_F5, Verb::save_recording, Topic::play, "Save this run"},

    KeyBinding{SDL_SCANCODE_Q, Verb::retry, Topic::rewind, "Loop the last jump; again, an earlier"},
    KeyBinding{SDL_SCANCODE_P, Verb::pause, Topic::rewind, "Freeze, or loop"},
    KeyBinding{SDL_SCANCODE_COMMA, Verb::step, Topic::rewind, "A tick back; Shift for 10", "", -1},
    KeyBinding{SDL_SCANCODE_PERIOD, Verb::step, Topic::rewind, "A tick forward", "", 1},
    KeyBinding{SDL_SCANCODE_N, Verb::step, Topic::unlisted, "", "", 1},
    KeyBinding{SDL_SCANCODE_K, Verb::loop, Topic::rewind, "Loop the chosen stretch"},
    KeyBinding{SDL_SCANCODE_RETURN, Verb::resume, Topic::rewind, "Play on from here"},
    KeyBinding{SDL_SCANCODE_KP_ENTER, Verb::resume, Topic::unlisted, ""},

    KeyBinding{SDL_SCANCODE_F6, Verb::switch_slot, Topic::tune, "Flip between tunings A and B"},

    KeyBinding{SDL_SCANCODE_0, Verb::overview, Topic::view, "The whole level, or back to the hero"},
    KeyBinding{SDL_SCANCODE_B, Verb::reach, Topic::view, "What can be reached"},
    KeyBinding{SDL_SCANCODE_T, Verb::arc, Topic::view, "Jump arc"},
    KeyBinding{SDL_SCANCODE_H, Verb::ghost, Topic::view, "Best run's ghost"},
    KeyBinding{SDL_SCANCODE_G, Verb::pixel_art, Topic::view, "Pixel-art camera"},
    KeyBinding{SDL_SCANCODE_O, Verb::collision, Topic::view, "Collision over the art"},
    KeyBinding{SDL_SCANCODE_I, Verb::inspect, Topic::view, "Inspect your level"},
    KeyBinding{SDL_SCANCODE_F4, Verb::next_doubt, Topic::view, "Next doubtful name"},
    KeyBinding{SDL_SCANCODE_F1, Verb::panels, Topic::view, "Panels"},
    KeyBinding{SDL_SCANCODE_F2, Verb::timeline, Topic::view, "Timeline"},
    KeyBinding{SDL_SCANCODE_F3, Verb::next_tab, Topic::view, "Next tab under the sliders"},
};

std::vector<Shortcut> listed(Topic topic, std::vector<Shortcut> list = {}) {
    for (const KeyBinding& binding : key_bindings) {
        if (binding.topic == topic) list.push_back({key_label(binding.key), binding.help});
    }
    return list;
}

void draw_shortcut_group(const char* title, const std::vector<Shortcut>& shortcuts) {
    if (shortcuts.empty()) return;
    draw_wrapped(title, palette::gold);
    for (const auto& [keys, action] : shortcuts) {
        ImGui::TextUnformatted(keys.c_str());
        ImGui::SameLine(
            std::max(8 * ImGui::GetFontSize(), ImGui::GetItemRectSize().x + ImGui::GetFontSize()));
        draw_wrapped(action, lerp(palette::rock, palette::paper, 0.75));
    }
    ImGui::Spacing();
}

}  // namespace

std::optional<Action> key_shortcut(const SDL_KeyboardEvent& event) {
    for (const KeyBinding& binding : key_bindings) {
        // Only steps repeat, so that holding one scrubs.
        if (binding.key != event.keysym.scancode || (event.repeat && binding.verb != Verb::step))
            continue;
        const hangtime::Ticks stride = (event.keysym.mod & KMOD_SHIFT) ? 10 : 1;
        return Action{binding.verb, binding.ticks * stride, binding.argument};
    }
    return std::nullopt;
}

void draw_shortcuts(std::span<const std::unique_ptr<Tool>> tools) {
    if (!ImGui::BeginTable("Shortcuts", 2)) return;
    ImGui::TableNextColumn();
    draw_shortcut_group("Play", listed(Topic::play, {{"Ctrl+click", "Drop the hero there"}}));
    draw_shortcut_group("Rewind", listed(Topic::rewind));
    draw_shortcut_group("View", listed(Topic::view, {{"Wheel", "Zoom"}, {"Right drag", "Pan"}}));
    ImGui::TableNextColumn();
    draw_shortcut_group("Tune", listed(Topic::tune, {{"Ctrl+O", "Open a file"},
                                                     {"Ctrl+S", "Save"},
                                                     {"Ctrl+Z, Ctrl+Y", "Undo, redo"}}));
    for (const auto& tool : tools) draw_shortcut_group(tool->name(), tool->shortcuts());
    ImGui::EndTable();
}

}  // namespace demo
