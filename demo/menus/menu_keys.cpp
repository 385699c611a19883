#include "menus/menu_keys.hpp"

#include <cstdlib>

namespace demo {
namespace {

std::optional<MenuKey> menu_key_of(SDL_Scancode code) {
    switch (code) {
        case SDL_SCANCODE_LEFT:
        case SDL_SCANCODE_A: return MenuKey::left;
        case SDL_SCANCODE_RIGHT:
        case SDL_SCANCODE_D: return MenuKey::right;
        case SDL_SCANCODE_UP:
        case SDL_SCANCODE_W: return MenuKey::up;
        case SDL_SCANCODE_DOWN:
        case SDL_SCANCODE_S: return MenuKey::down;
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER:
        case SDL_SCANCODE_SPACE:
        case SDL_SCANCODE_Z: return MenuKey::pick;
        case SDL_SCANCODE_ESCAPE: return MenuKey::back;
        default: return std::nullopt;
    }
}

std::optional<MenuKey> menu_key_of(const SDL_ControllerButtonEvent& event) {
    switch (event.button) {
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return MenuKey::left;
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return MenuKey::right;
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return MenuKey::up;
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return MenuKey::down;
        case SDL_CONTROLLER_BUTTON_A: return MenuKey::pick;
        case SDL_CONTROLLER_BUTTON_B:
        case SDL_CONTROLLER_BUTTON_START: return MenuKey::back;
        default: return std::nullopt;
    }
}

}  // namespace

std::optional<MenuKey> MenuKeys::take(const SDL_Event& event) {
    std::optional<MenuKey> key;
    if (event.type == SDL_KEYDOWN) {
        key = menu_key_of(event.key.keysym.scancode);
        return event.key.repeat && key >= MenuKey::pick ? std::nullopt : key;
    }
    if (event.type == SDL_CONTROLLERBUTTONUP || event.type == SDL_CONTROLLERDEVICEREMOVED)
        release();
    if (event.type == SDL_CONTROLLERBUTTONDOWN) key = menu_key_of(event.cbutton);
    if (event.type == SDL_CONTROLLERAXISMOTION) key = take_stick(event.caxis);
    if (key && key < MenuKey::pick) {
        held_ = key;
        until_repeat_ = 0.4;
    }
    return key;
}

std::optional<MenuKey> MenuKeys::repeat(double seconds) {
    until_repeat_ -= seconds;
    if (until_repeat_ > 0) return std::nullopt;
    until_repeat_ = 0.1;
    return held_;
}

std::optional<MenuKey> MenuKeys::take_stick(const SDL_ControllerAxisEvent& motion) {
    const bool sideways = motion.axis == SDL_CONTROLLER_AXIS_LEFTX;
    if (!sideways && motion.axis != SDL_CONTROLLER_AXIS_LEFTY) return std::nullopt;
    const MenuKey less = sideways ? MenuKey::left : MenuKey::up;
    const MenuKey more = sideways ? MenuKey::right : MenuKey::down;
    const double tilt = 1.0 * motion.value / SDL_JOYSTICK_AXIS_MAX;
    if ((tilted_ == less && tilt > -0.35) || (tilted_ == more && tilt < 0.35)) {
        tilted_.reset();
        release();
    }
    if (tilted_ || std::abs(tilt) < 0.6) return std::nullopt;
    tilted_ = tilt < 0 ? less : more;
    return tilted_;
}

}  // namespace demo
