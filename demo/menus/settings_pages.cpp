// The pages of `Menus` that edit the preferences.
#include <cmath>

#include <fmt/format.h>

#include "menus/menus.hpp"

namespace demo {

MenuPage Menus::settings_page() {
    MenuPage page{.sheet = {{-290, -222}, {290, 216}},
                  .heading = "Settings",
                  .hint = "Left and right move a slider      Esc or B goes back"};
    double top = 172;
    const auto add_slider = [&](const char* label, double& value, double least = 0) {
        page.items.push_back({.box = {{-255, top - 42}, {255, top}},
                              .label = label,
                              .value = &value,
                              .range = {least, 1}});
        top -= 52;
    };
    hangtime::Accessibility& scales = preferences_.accessibility;
    add_slider("Volume", preferences_.volume);
    add_slider("Screen shake", scales.shake);
    add_slider("Flashes", scales.flash);
    add_slider("Hit stop", scales.hit_stop);
    add_slider("Rumble", scales.rumble);
    add_slider("Game speed", scales.game_speed, 0.25);
    page.items.push_back({{{-255, -192}, {-6, -150}}, "Controls", opener(Screen::controls)});
    page.items.push_back({{{6, -192}, {255, -150}}, "Back", [this] { back(); }});
    return page;
}

MenuPage Menus::controls_page() {
    constexpr std::array<const char*, ControlMap::rows> buttons{"Left", "Right", "Up",     "Down",
                                                                "Jump", "Dash",  "Strike", "Grab"};
    constexpr std::array headings{"Key", "Other key", "Gamepad"};
    MenuPage page{.sheet = {{-370, -228}, {370, 222}},
                  .heading = "Controls",
                  .hint = binding_ ? "Esc or Start keeps the old one"
                                   : "Enter or A rebinds      Esc or B goes back"};
    for (std::size_t row = 0; row < buttons.size(); ++row) {
        const double y = 139 - 39 * static_cast<double>(row);
        page.captions.push_back({{-295, y}, buttons[row]});
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const double x = -140 + 192 * static_cast<double>(column);
            const ControlMap::Slot slot{row, column};
            if (row == 0) page.captions.push_back({{x, 172}, headings[column]});
            page.items.push_back({{{x - 90, y - 16}, {x + 90, y + 16}},
                                  binding_ == slot
                                      ? fmt::format("Press one ({})", std::ceil(binding_seconds_))
                                      : preferences_.controls.label(slot),
                                  [this, slot] {
                                      binding_ = slot;
                                      binding_seconds_ = 5;
                                  }});
        }
    }
    page.items.push_back(
        {{{-230, -206}, {46, -166}}, "Reset controls", [this] { preferences_.controls = {}; }});
    page.items.push_back({{{58, -206}, {334, -166}}, "Back", [this] { back(); }});
    return page;
}

}  // namespace demo
