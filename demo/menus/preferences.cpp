#include "menus/preferences.hpp"

#include <algorithm>
#include <utility>

#include <SDL_keyboard.h>
#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

#include "platform/files.hpp"

namespace demo {
namespace {

using hangtime::sdl::HalfAxis;
using hangtime::sdl::Source;

using Slot = ControlMap::Slot;

struct NamedSource {
    std::string name;
    Source source;
    std::string label;
};

std::string key_word(SDL_Scancode code) {
    constexpr std::string_view marks = "-=[]\\#;'`,./*+";
    constexpr std::array words{"minus",  "equals",    "left_bracket", "right_bracket", "backslash",
                               "hash",   "semicolon", "apostrophe",   "grave",         "comma",
                               "period", "slash",     "star",         "plus"};
    std::string word;
    for (const char letter : hangtime::lower_case(SDL_GetScancodeName(code))) {
        if (const std::size_t at = marks.find(letter); at != std::string_view::npos)
            word += words.at(at);
        else
            word += letter == ' ' ? '_' : letter;
    }
    return word;
}

const std::vector<NamedSource>& sources_for(std::size_t column) {
    static const std::vector<NamedSource> keys = [] {
        std::vector<NamedSource> all;
        const auto add = [&](int first, int last) {
            for (int number = first; number <= last; ++number) {
                const auto code = static_cast<SDL_Scancode>(number);
                all.push_back({key_word(code), code, SDL_GetScancodeName(code)});
            }
        };
        add(SDL_SCANCODE_A, SDL_SCANCODE_KP_PERIOD);
        add(SDL_SCANCODE_LCTRL, SDL_SCANCODE_RGUI);
        return all;
    }();
    static const std::vector<NamedSource> pad{
        {"a", SDL_CONTROLLER_BUTTON_A, "A"},
        {"b", SDL_CONTROLLER_BUTTON_B, "B"},
        {"x", SDL_CONTROLLER_BUTTON_X, "X"},
        {"y", SDL_CONTROLLER_BUTTON_Y, "Y"},
        {"left", SDL_CONTROLLER_BUTTON_DPAD_LEFT, "D-pad left"},
        {"right", SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "D-pad right"},
        {"up", SDL_CONTROLLER_BUTTON_DPAD_UP, "D-pad up"},
        {"down", SDL_CONTROLLER_BUTTON_DPAD_DOWN, "D-pad down"},
        {"left_shoulder", SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "Left shoulder"},
        {"right_shoulder", SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "Right shoulder"},
        {"left_trigger", HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERLEFT}, "Left trigger"},
        {"right_trigger", HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERRIGHT}, "Right trigger"},
        {"left_stick", SDL_CONTROLLER_BUTTON_LEFTSTICK, "Left stick click"},
        {"right_stick", SDL_CONTROLLER_BUTTON_RIGHTSTICK, "Right stick click"},
        {"back", SDL_CONTROLLER_BUTTON_BACK, "Back"},
        {"start", SDL_CONTROLLER_BUTTON_START, "Start"},
    };
    return column == ControlMap::pad_column ? pad : keys;
}

const NamedSource& named_in(const ControlMap& map, Slot slot) {
    return sources_for(slot.column).at(static_cast<std::size_t>(map.slots[slot.row][slot.column]));
}

constexpr auto all_slots = [] {
    std::array<Slot, ControlMap::rows * 3> all;
    for (std::size_t index = 0; index < all.size(); ++index) all[index] = {index / 3, index % 3};
    return all;
}();

std::string key_of_slot(Slot slot) {
    constexpr std::array columns{"key", "other_key", "pad"};
    return fmt::format("{}.{}", button_name(static_cast<hangtime::Button>(slot.row)),
                       columns.at(slot.column));
}

/// These open the menus and the panels, or begin a shortcut.
bool is_reserved(const Source& source) {
    const std::array<Source, 7> reserved{
        SDL_SCANCODE_ESCAPE, SDL_SCANCODE_F1,   SDL_SCANCODE_LCTRL,         SDL_SCANCODE_RCTRL,
        SDL_SCANCODE_LGUI,   SDL_SCANCODE_RGUI, SDL_CONTROLLER_BUTTON_START};
    return std::find(reserved.begin(), reserved.end(), source) != reserved.end();
}

std::optional<Source> pressed_by(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN) return event.key.keysym.scancode;
    if (event.type == SDL_CONTROLLERBUTTONDOWN)
        return static_cast<SDL_GameControllerButton>(event.cbutton.button);
    if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.value > SDL_JOYSTICK_AXIS_MAX / 2)
        return HalfAxis{static_cast<SDL_GameControllerAxis>(event.caxis.axis)};
    return std::nullopt;
}

std::optional<Slot> slot_with(const ControlMap& map, const Source& source) {
    for (const Slot slot : all_slots) {
        if (named_in(map, slot).source == source) return slot;
    }
    return std::nullopt;
}

std::vector<std::string_view> names_for(std::size_t column) {
    std::vector<std::string_view> names;
    for (const NamedSource& known : sources_for(column)) names.emplace_back(known.name);
    return names;
}

hangtime::Result<> check_slots(const ControlMap& map) {
    for (const Slot slot : all_slots) {
        const NamedSource& control = named_in(map, slot);
        const Slot first = slot_with(map, control.source).value_or(slot);
        if (first == slot && !is_reserved(control.source)) continue;
        return hangtime::Problem{
            fmt::format("'{}' is taken by {}; choose another", control.name,
                        first == slot ? "the demo itself" : key_of_slot(first)),
            "", 0, key_of_slot(slot)};
    }
    return {};
}

}  // namespace

std::optional<Source> find_key(std::string_view name) {
    for (const NamedSource& known : sources_for(0)) {
        if (known.name == name) return known.source;
    }
    return std::nullopt;
}

std::optional<Source> find_pad_control(std::string_view name) {
    for (const NamedSource& known : sources_for(ControlMap::pad_column)) {
        if (known.name == name) return known.source;
    }
    return std::nullopt;
}

std::string key_label(SDL_Scancode code) {
    const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(code));
    return printed.empty() ? SDL_GetScancodeName(code) : printed;
}

std::string short_key_label(SDL_Scancode code) {
    constexpr std::array arrows{"→", "←", "↓", "↑"};
    if (code >= SDL_SCANCODE_RIGHT && code <= SDL_SCANCODE_UP)
        return arrows.at(static_cast<std::size_t>(code - SDL_SCANCODE_RIGHT));
    return code == SDL_SCANCODE_RETURN ? "Enter" : key_label(code);
}

ControlMap::ControlMap() {
    constexpr std::array<std::array<std::string_view, 3>, rows> usual{{
        {"left", "a", "left"},
        {"right", "d", "right"},
        {"up", "w", "up"},
        {"down", "s", "down"},
        {"space", "z", "a"},
        {"left_shift", "c", "b"},
        {"x", "j", "x"},
        {"v", "l", "left_shoulder"},
    }};
    for (const auto [row, column] : all_slots) {
        const std::vector<std::string_view> names = names_for(column);
        slots[row][column] = static_cast<Control>(
            std::find(names.begin(), names.end(), usual[row][column]) - names.begin());
    }
}

bool ControlMap::bind(Slot slot, const SDL_Event& event) {
    const std::optional<Source> source = pressed_by(event);
    if (!source || is_reserved(*source)) return false;
    const std::vector<NamedSource>& known = sources_for(slot.column);
    const auto found = std::find_if(known.begin(), known.end(),
                                    [&](const NamedSource& one) { return one.source == *source; });
    if (found == known.end()) return false;
    Control& control = slots[slot.row][slot.column];
    if (const std::optional<Slot> other = slot_with(*this, *source))
        slots[other->row][other->column] = control;
    control = static_cast<Control>(found - known.begin());
    return true;
}

bool ControlMap::uses(const SDL_Event& event) const {
    const std::optional<Source> source = pressed_by(event);
    return source && slot_with(*this, *source);
}

std::string ControlMap::label(Slot slot) const {
    const NamedSource& control = named_in(*this, slot);
    const auto* code = std::get_if<SDL_Scancode>(&control.source);
    return code ? short_key_label(*code) : control.label;
}

hangtime::sdl::Bindings ControlMap::bindings() const {
    auto bindings = hangtime::sdl::Bindings::standard();
    std::erase_if(bindings.buttons, [](const hangtime::sdl::Binding& binding) {
        return !std::holds_alternative<HalfAxis>(binding.source);
    });
    for (const Slot slot : all_slots)
        bindings.bind(named_in(*this, slot).source, static_cast<hangtime::Button>(slot.row));
    return bindings;
}

void describe(hangtime::ParamTable& table, ControlMap& map) {
    for (const Slot slot : all_slots)
        table.add(key_of_slot(slot), map.slots[slot.row][slot.column], names_for(slot.column), "");
    table.require([&map] { return check_slots(map); });
}

void describe(hangtime::ParamTable& table, Preferences& preferences) {
    table.add("sound.volume", preferences.volume,
              {hangtime::Unit::factor, {0, 1}, {0, 1}, "How loud the sounds are."});
    table.group("accessibility", preferences.accessibility);
    table.group("controls", preferences.controls);
}

hangtime::Result<hangtime::Warnings> PreferenceFile::load(Preferences& preferences) {
    auto outcome = read(preferences);
    saved_ = preferences;
    return outcome;
}

hangtime::Result<> PreferenceFile::save(Preferences preferences) {
    if (preferences == std::exchange(saved_, preferences) || folder_.empty()) return {};
    Preferences scratch;
    const hangtime::ParamValues defaults = hangtime::params_of(scratch).values();
    const auto before = read(scratch);
    std::error_code ignored;
    if (!before && exists(file(), ignored)) return before.error();

    hangtime::Result<> saved;
    if (exists(file(), ignored)) {
        saved = save_params(hangtime::params_of(preferences), file(), defaults);
    } else {
        create_directories(folder_, ignored);
        const auto text = patch_params(hangtime::params_of(preferences), "version = 1\n", defaults);
        saved = text ? hangtime::write_file(file(), *text) : text.error();
    }
    return saved && !before ? before.error() : saved;
}

hangtime::Result<hangtime::Warnings> PreferenceFile::read(Preferences& preferences) const {
    std::error_code ignored;
    if (folder_.empty() || !exists(file(), ignored)) return hangtime::Warnings{};
    auto loaded = load_params(hangtime::params_of(preferences), file());
    return loaded ? loaded : set_aside(file(), loaded.error());
}

}  // namespace demo
