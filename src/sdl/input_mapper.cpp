// From SDL's keyboard and gamepad events, through bindings, to each player's latch.

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <memory>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/sdl/input_mapper.hpp>

namespace hangtime::sdl {
namespace {

constexpr double max_uint16 = 65535;

Uint16 rounded_to_16_bits(double value) {
    return static_cast<Uint16>(value > 0 ? std::lround(std::min(value, max_uint16)) : 0);
}

}  // namespace

Bindings Bindings::standard() {
    Bindings bindings;
    const auto add = [&](Button button, auto... sources) { (bindings.bind(sources, button), ...); };
    add(Button::left, SDL_SCANCODE_LEFT, SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_DPAD_LEFT,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTX, -1});
    add(Button::right, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTX, 1});
    add(Button::up, SDL_SCANCODE_UP, SDL_SCANCODE_W, SDL_CONTROLLER_BUTTON_DPAD_UP,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTY, -1});
    add(Button::down, SDL_SCANCODE_DOWN, SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        HalfAxis{SDL_CONTROLLER_AXIS_LEFTY, 1});
    add(Button::jump, SDL_SCANCODE_SPACE, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_A);
    add(Button::dash, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B,
        HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERRIGHT});
    add(Button::attack, SDL_SCANCODE_X, SDL_SCANCODE_J, SDL_CONTROLLER_BUTTON_X);
    add(Button::grab, SDL_SCANCODE_V, SDL_SCANCODE_L, SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
        HalfAxis{SDL_CONTROLLER_AXIS_TRIGGERLEFT});
    return bindings;
}

void Bindings::bind(const Source& source, Button button) {
    std::erase_if(buttons, [&](const Binding& binding) { return binding.source == source; });
    buttons.push_back({source, button});
}

void Bindings::unbind(Button button) {
    std::erase_if(buttons, [&](const Binding& binding) { return binding.button == button; });
}

/// An open game controller, and its state according to its events.
class InputMapper::Pad {
public:
    /// Takes ownership of the handle.
    Pad(SDL_GameController* handle, int player);

    SDL_JoystickID id() const { return id_; }
    int player() const { return player_; }

    /// Ignores all but this pad's own buttons and axes.
    void handle(const SDL_Event& event, const Bindings& bindings);
    void release_all() { state_ = {}; }

    bool holds(const Source& source) const;
    /// After the dead zone, with y up.
    Vec2 stick(const Bindings& bindings) const;
    bool rumble(const Rumble& rumble);

private:
    struct Axis {
        double tilt = 0;
        int held_sign = 0;
    };
    struct State {
        std::bitset<SDL_CONTROLLER_BUTTON_MAX> buttons;
        std::array<Axis, SDL_CONTROLLER_AXIS_MAX> axes;
    };

    Axis axis(SDL_GameControllerAxis which) const;

    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> handle_;
    SDL_JoystickID id_;
    int player_;
    State state_{};
};

InputMapper::Pad::Pad(SDL_GameController* handle, int player)
    : handle_{handle, SDL_GameControllerClose},
      id_{SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(handle))},
      player_{player} {}

void InputMapper::Pad::handle(const SDL_Event& event, const Bindings& bindings) {
    if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
        if (event.cbutton.which != id_ || event.cbutton.button >= state_.buttons.size()) return;
        state_.buttons[event.cbutton.button] = event.type == SDL_CONTROLLERBUTTONDOWN;
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        if (event.caxis.which != id_ || event.caxis.axis >= state_.axes.size()) return;
        Axis& moved = state_.axes[event.caxis.axis];
        moved.tilt = std::max(event.caxis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
        if (moved.tilt * moved.held_sign < bindings.release_tilt) moved.held_sign = 0;
        if (std::abs(moved.tilt) >= bindings.press_tilt) moved.held_sign = moved.tilt < 0 ? -1 : 1;
    }
}

bool InputMapper::Pad::holds(const Source& source) const {
    if (const auto* half = std::get_if<HalfAxis>(&source)) {
        return axis(half->axis).held_sign * half->sign > 0;
    }
    const auto* button = std::get_if<SDL_GameControllerButton>(&source);
    return button && *button >= 0 && *button < SDL_CONTROLLER_BUTTON_MAX &&
           state_.buttons[static_cast<std::size_t>(*button)];
}

Vec2 InputMapper::Pad::stick(const Bindings& bindings) const {
    return bindings.dead_zone.apply({axis(bindings.stick_x).tilt, -axis(bindings.stick_y).tilt});
}

bool InputMapper::Pad::rumble(const Rumble& rumble) {
    // To SDL a duration of 0 means for ever.
    const Uint16 milliseconds = rounded_to_16_bits(rumble.seconds * 1000);
    const double full = milliseconds > 0 ? max_uint16 : 0;
    return SDL_GameControllerRumble(handle_.get(), rounded_to_16_bits(rumble.low * full),
                                    rounded_to_16_bits(rumble.high * full), milliseconds) == 0;
}

InputMapper::Pad::Axis InputMapper::Pad::axis(SDL_GameControllerAxis which) const {
    const auto index = static_cast<std::size_t>(which);
    return index < state_.axes.size() ? state_.axes[index] : Axis{};
}

InputMapper::InputMapper(Bindings bindings, int players)
    : bindings_{std::move(bindings)},
      latches_(static_cast<std::size_t>(std::max(players, 1))),
      touches_(latches_.size()) {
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

void InputMapper::set_touch(const Controls& touch, int player) {
    InputLatch& fed = latch(player);
    touches_[static_cast<std::size_t>(player)] = touch;
    fed.feed(controls(player));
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
    bool rumbled = false;
    for (Pad& pad : pads_) {
        if (pad.player() == player && pad.rumble(rumble)) rumbled = true;
    }
    return rumbled;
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
    std::fill(touches_.begin(), touches_.end(), Controls{});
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
    Controls now = touches_[static_cast<std::size_t>(player)];
    Buttons digital = now.stick == Vec2{} ? now.held : Buttons{};
    for (const auto& [source, button] : bindings_.buttons) {
        if (!is_down(source)) continue;
        now.held.set(button);
        if (!std::holds_alternative<HalfAxis>(source)) digital.set(button);
    }
    for (const Pad& pad : pads_) {
        const Vec2 stick = pad.stick(bindings_);
        if (pad.player() == player && length(stick) > length(now.stick)) now.stick = stick;
    }
    // A key or the D-pad overrides a worn stick that rests outside its dead zone.
    if (digital.has(Button::left) || digital.has(Button::right)) now.stick.x = 0;
    if (digital.has(Button::down) || digital.has(Button::up)) now.stick.y = 0;
    return now;
}

void InputMapper::feed_latches() {
    for (int player = 0; player < std::ssize(latches_); ++player) {
        latch(player).feed(controls(player));
    }
}

SDL_Event by_letter(SDL_Event event) {
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return event;
    SDL_Keysym& key = event.key.keysym;
    const bool at_a_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    if (key.sym >= SDLK_a && key.sym <= SDLK_z)
        key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
    else if (at_a_letter && key.sym > SDLK_SPACE && key.sym < SDLK_DELETE)
        key.scancode = SDL_SCANCODE_UNKNOWN;  // punctuation, such as Dvorak's semicolon at Z
    return event;
}

}  // namespace hangtime::sdl
