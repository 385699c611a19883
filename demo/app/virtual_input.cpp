#include "app/virtual_input.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "platform/screen.hpp"

namespace demo {
namespace {

SDL_Event key_event(SDL_EventType type, SDL_Scancode key, SDL_Keymod modifiers) {
    SDL_Event event{};
    event.key.type = type;
    event.key.keysym.scancode = key;
    event.key.keysym.sym = SDL_GetKeyFromScancode(key);
    event.key.keysym.mod = modifiers;
    return event;
}

void push_finger(SDL_EventType type, int finger, hangtime::Vec2 at) {
    SDL_Event event{};
    event.tfinger.type = type;
    event.tfinger.fingerId = finger;
    event.tfinger.x = static_cast<float>(at.x / window_size().x);
    event.tfinger.y = static_cast<float>(at.y / window_size().y);
    SDL_PushEvent(&event);
}

}  // namespace

hangtime::Result<> VirtualInput::tap(const hangtime::sdl::Source& source) {
    if (const auto* code = std::get_if<SDL_Scancode>(&source)) {
        for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event = key_event(type, *code, KMOD_NONE);
            SDL_PushEvent(&event);
        }
        return {};
    }
    if (hangtime::Result<> plugged = plug_in(); !plugged) return plugged;
    for (const bool down : {true, false}) {
        if (const auto* button = std::get_if<SDL_GameControllerButton>(&source))
            SDL_JoystickSetVirtualButton(pad_, *button, down ? SDL_PRESSED : SDL_RELEASED);
        if (const auto* trigger = std::get_if<hangtime::sdl::HalfAxis>(&source))
            SDL_JoystickSetVirtualAxis(pad_, trigger->axis, down ? INT16_MAX : INT16_MIN);
        SDL_JoystickUpdate();
    }
    return {};
}

hangtime::Result<> VirtualInput::plug_in() {
    if (pad_) return {};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
        const int index =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        pad_ = SDL_GameControllerGetJoystick(SDL_GameControllerOpen(index));
    }
    if (!pad_)
        return hangtime::Problem{std::string{"cannot make a virtual pad: "} + SDL_GetError()};
    for (const int trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
        SDL_JoystickSetVirtualAxis(pad_, trigger, INT16_MIN);
    SDL_JoystickUpdate();
    return {};
}

hangtime::Result<> VirtualInput::touch(int finger, hangtime::Vec2 at) {
    const hangtime::Vec2 size = window_size();
    if (size.x <= 0) return hangtime::Problem{"There is nothing to touch until frame 2."};
    // As on a screen, a finger that slides past the edge stays on it.
    at = {std::clamp(at.x, 0.0, size.x), std::clamp(at.y, 0.0, size.y)};
    const bool fresh = fingers_.insert_or_assign(finger, at).second;
    push_finger(fresh ? SDL_FINGERDOWN : SDL_FINGERMOTION, finger, at);
    return {};
}

hangtime::Result<> VirtualInput::lift(int finger) {
    const auto lifted = fingers_.extract(finger);
    if (!lifted) return hangtime::Problem{"Finger " + std::to_string(finger) + " is not down."};
    push_finger(SDL_FINGERUP, finger, lifted.mapped());
    return {};
}

void VirtualInput::drag(hangtime::Vec2 from, hangtime::Vec2 to) {
    for (const ScriptedMouse mouse : {ScriptedMouse{from}, {from, true}, {to, true}, {to}, {to}})
        frames_.push_back({mouse});
    frames_.emplace_back();  // so that the next action finds what this one opened
}

void VirtualInput::chord(SDL_Keymod modifiers, SDL_Scancode key) {
    frames_.push_back({{}, {key_event(SDL_KEYDOWN, key, modifiers)}, modifiers});
    frames_.push_back({{}, {key_event(SDL_KEYUP, key, KMOD_NONE)}, KMOD_NONE});
    frames_.emplace_back();  // in which it is up
}

void VirtualInput::type(std::string_view text) {
    chord(KMOD_LCTRL, SDL_SCANCODE_A);
    Frame typed;
    while (!text.empty()) {
        SDL_Event& event = typed.events.emplace_back();
        event.text.type = SDL_TEXTINPUT;
        text.remove_prefix(
            SDL_utf8strlcpy(event.text.text, std::string{text}.c_str(), sizeof event.text.text));
    }
    frames_.push_back(std::move(typed));
    chord(KMOD_NONE, SDL_SCANCODE_RETURN);
}

std::optional<ScriptedMouse> VirtualInput::next_frame() {
    if (frames_.empty()) return std::nullopt;
    Frame frame = std::move(frames_.front());
    frames_.pop_front();
    if (frame.modifiers) SDL_SetModState(*frame.modifiers);
    for (SDL_Event& event : frame.events) SDL_PushEvent(&event);
    return frame.mouse;
}

}  // namespace demo
