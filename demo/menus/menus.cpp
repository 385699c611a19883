#include "menus/menus.hpp"

#include <algorithm>
#include <cmath>

namespace demo {

void Menus::open(Screen screen) {
    if (screen == Screen::title || screen == Screen::ending) close();
    stack_.push_back({screen, screen == Screen::levels ? standing.here.value_or(0) : 0});
    binding_.reset();
    keys_.release();
    age_ = 0;
}

void Menus::close() {
    stack_.clear();
    binding_.reset();
}

MenuPage Menus::page() {
    switch (screen()) {
        case Screen::title: return title_page();
        case Screen::levels: return levels_page();
        case Screen::pause: return pause_page();
        case Screen::settings: return settings_page();
        case Screen::controls: return controls_page();
        case Screen::results: return results_page();
        case Screen::ending: break;
    }
    return ending_page();
}

bool Menus::take(const SDL_Event& event) {
    const std::optional<MenuKey> key = keys_.take(event);
    if (!is_open()) return false;
    if (binding_) return take_binding(event, key);
    if (key) press(*key);
    return key.has_value();
}

bool Menus::take_binding(const SDL_Event& event, std::optional<MenuKey> key) {
    keys_.release();
    if (event.type == SDL_KEYDOWN && event.key.repeat) return true;
    const bool bound = binding_ && preferences_.controls.bind(*binding_, event);
    if (bound) sound = Sound::menu_pick;
    if (bound || key == MenuKey::back) binding_.reset();
    return event.type == SDL_KEYDOWN || event.type == SDL_CONTROLLERBUTTONDOWN;
}

void Menus::point(hangtime::Vec2 at, Mouse mouse) {
    if (!is_open()) return;
    if (mouse == Mouse::press) binding_.reset();
    if (binding_) return;
    const MenuPage shown = page();
    const auto under = std::find_if(shown.items.begin(), shown.items.end(),
                                    [&](const MenuItem& item) { return item.box.contains(at); });
    if (mouse != Mouse::drag) {
        if (under == shown.items.end()) return;
        const auto index = static_cast<std::size_t>(under - shown.items.begin());
        if (std::exchange(stack_.back().focus, index) != index) sound = Sound::menu_move;
    }
    const MenuItem& item = shown.items[focus()];
    if (item.value && mouse != Mouse::move && item.track().grown(20).contains(at)) {
        const double share = (at.x - item.track().min.x) / item.track().size().x;
        slide(item, std::lerp(item.range.min, item.range.max, share));
    } else if (mouse == Mouse::press) {
        press(MenuKey::pick);
    }
}

void Menus::advance(double seconds) {
    age_ += seconds;
    binding_seconds_ -= seconds;
    if (binding_seconds_ <= 0) binding_.reset();
    if (const std::optional<MenuKey> key = keys_.repeat(seconds); key && is_open()) press(*key);
}

void Menus::press(MenuKey key) {
    // The card comes up by itself, and must not take a jump for an answer.
    if (screen() == Screen::results && age_ < 0.3) return;
    if (key == MenuKey::back) return back();
    const MenuPage shown = page();
    const MenuItem& item = shown.items[focus()];
    if (key == MenuKey::pick) {
        if (!item.pick) return;
        sound = Sound::menu_pick;
        return item.pick();
    }
    constexpr std::array<hangtime::Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, 1}, {0, -1}}};
    const hangtime::Vec2 way = ways.at(static_cast<std::size_t>(key));
    if (item.value && way.x != 0) return slide(item, *item.value + 0.05 * way.x);
    const std::size_t next = neighbour(shown, focus(), way);
    if (std::exchange(stack_.back().focus, next) != next) sound = Sound::menu_move;
}

void Menus::back() {
    sound = Sound::menu_move;
    if (screen() == Screen::ending) return open(Screen::title);
    if (screen() == Screen::title) {
        // Quit is the last item. One press too many must not end the game.
        stack_.back().focus = page().items.size() - 1;
        return;
    }
    stack_.pop_back();
    age_ = 0;
}

void Menus::slide(const MenuItem& item, double to) {
    const double value = std::clamp(std::round(to * 20) / 20, item.range.min, item.range.max);
    if (std::exchange(*item.value, value) != value) sound = Sound::menu_move;
}

}  // namespace demo
