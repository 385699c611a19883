#include <algorithm>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/sdl/input_mapper.hpp>

#include "sdl/pad.hpp"

namespace hangtime::sdl {

InputMapper::InputMapper(Bindings bindings, int players)
    : bindings_{std::move(bindings)}, latches_(static_cast<std::size_t>(std::max(players, 1))) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) plug_in(index);
}

InputMapper::InputMapper(InputMapper&& other) noexcept = default;
InputMapper& InputMapper::operator=(InputMapper&& other) noexcept = default;
InputMapper::~InputMapper() = default;

void InputMapper::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: handle_key(event.key); break;
        case SDL_WINDOWEVENT: handle_window(event.window); break;
        case SDL_CONTROLLERDEVICEADDED: plug_in(event.cdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(pads_, [&](const Pad& pad) { return pad.id() == event.cdevice.which; });
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
        case SDL_CONTROLLERAXISMOTION:
            if (!focused_) return;
            for (Pad& pad : pads_) pad.handle(event, bindings_);
            break;
        default: return;
    }
    feed_latches();
}

InputLatch& InputMapper::latch(int player) {
    HANGTIME_ASSERT(static_cast<std::size_t>(player) < latches_.size());
    return latches_[static_cast<std::size_t>(player)];
}

void InputMapper::set_keyboard_captured(bool captured) {
    keyboard_captured_ = captured;
    if (!captured) return;
    keys_.reset();
    feed_latches();
}

void InputMapper::set_bindings(Bindings bindings) {
    bindings_ = std::move(bindings);
    feed_latches();
}

int InputMapper::pad_count(int player) const {
    return static_cast<int>(std::count_if(pads_.begin(), pads_.end(),
                                          [&](const Pad& pad) { return pad.player() == player; }));
}

bool InputMapper::rumble(const Rumble& rumble, int player) {
    bool felt = false;
    for (Pad& pad : pads_) {
        if (pad.player() == player && pad.rumble(rumble)) felt = true;
    }
    return felt;
}

void InputMapper::handle_key(const SDL_KeyboardEvent& key) {
    const auto code = static_cast<std::size_t>(key.keysym.scancode);
    if (key.repeat || keyboard_captured_ || code >= keys_.size()) return;
    keys_[code] = key.type == SDL_KEYDOWN;
}

void InputMapper::handle_window(const SDL_WindowEvent& window) {
    if (window.event == SDL_WINDOWEVENT_FOCUS_GAINED) focused_ = true;
    if (window.event != SDL_WINDOWEVENT_FOCUS_LOST) return;
    focused_ = false;
    keys_.reset();
    for (Pad& pad : pads_) pad.release_all();
}

void InputMapper::plug_in(int device_index) {
    // SDL also announces the pads that the constructor has opened.
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
    if (std::any_of(pads_.begin(), pads_.end(), [&](const Pad& pad) { return pad.id() == id; })) {
        return;
    }
    SDL_GameController* handle = SDL_GameControllerOpen(device_index);
    if (!handle) return;
    int owner = 0;
    for (int player = 1; player < std::ssize(latches_); ++player) {
        if (pad_count(player) < pad_count(owner)) owner = player;
    }
    pads_.emplace_back(handle, owner);
}

Controls InputMapper::controls(int player) const {
    const auto is_down = [&](const Source& source) {
        if (const auto* key = std::get_if<SDL_Scancode>(&source)) {
            const auto code = static_cast<std::size_t>(*key);
            return player == 0 && code < keys_.size() && keys_[code];
        }
        return std::any_of(pads_.begin(), pads_.end(), [&](const Pad& pad) {
            return pad.player() == player && pad.holds(source);
        });
    };
    Controls now;
    Buttons digital;
    for (const auto& [source, button] : bindings_.buttons) {
        if (!is_down(source)) continue;
        now.held.set(button);
        if (!std::holds_alternative<HalfAxis>(source)) digital.set(button);
    }
    for (const Pad& pad : pads_) {
        const Vec2 stick = pad.stick(bindings_);
        if (pad.player() == player && length(stick) > length(now.stick)) now.stick = stick;
    }
    // A key or the D-pad outranks a worn stick that rests outside its dead zone.
    if (digital.has(Button::left) || digital.has(Button::right)) now.stick.x = 0;
    if (digital.has(Button::down) || digital.has(Button::up)) now.stick.y = 0;
    return now;
}

void InputMapper::feed_latches() {
    for (int player = 0; player < std::ssize(latches_); ++player) {
        latch(player).feed(controls(player));
    }
}

}  // namespace hangtime::sdl
