#include <optional>

#include <gtest/gtest.h>

#include <hangtime/sdl/input_mapper.hpp>

#include "sdl/virtual_pad.hpp"

namespace hangtime::sdl {
namespace {

using test::VirtualPad;

struct PadSubsystem {
    PadSubsystem() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        // Keeps the machine's real pads out of the test.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
        EXPECT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
    }
    ~PadSubsystem() { SDL_Quit(); }
};

struct SdlInput : testing::Test {
    PadSubsystem subsystem;
    InputMapper mapper{Bindings::standard(), 2};

    Input tick(int player = 0) {
        for (SDL_Event event; SDL_PollEvent(&event);) mapper.handle(event);
        return mapper.take(player);
    }
    void key(SDL_EventType type, SDL_Scancode code, bool repeat = false) {
        SDL_Event event{};
        event.type = type;
        event.key.keysym.scancode = code;
        event.key.repeat = repeat;
        mapper.handle(event);
    }
    void window(SDL_WindowEventID what) {
        SDL_Event event{};
        event.type = SDL_WINDOWEVENT;
        event.window.event = static_cast<Uint8>(what);
        mapper.handle(event);
    }
};

TEST_F(SdlInput, AKeyTappedBetweenTicksIsSeen) {
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    key(SDL_KEYUP, SDL_SCANCODE_SPACE);
    EXPECT_EQ(tick(), (Input{{}, Button::jump, Button::jump}));
    EXPECT_EQ(tick(1), Input{});
}

TEST_F(SdlInput, UnpluggingReleasesOnePadAndItWorksWhenBack) {
    std::optional<VirtualPad> first{std::in_place};
    VirtualPad second;
    tick();
    second.hold(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    tick(1);
    const Buttons both{Button::right, Button::jump};
    for (int round = 0; round < 3; ++round) {
        first->tilt(SDL_CONTROLLER_AXIS_LEFTX, 1);
        first->hold(SDL_CONTROLLER_BUTTON_A);
        EXPECT_EQ(tick(), (Input{both, both, {}, 64, 0}));
        first.reset();
        EXPECT_EQ(tick(), (Input{{}, {}, both}));
        EXPECT_EQ(mapper.pad_count(), 0);
        EXPECT_EQ(tick(1), (Input{Button::left, {}, {}, -64, 0}));
        first.emplace();
        EXPECT_EQ(tick(), Input{});
    }
}

TEST_F(SdlInput, ALonePlayerHasEveryPadEvenThosePluggedInEarlier) {
    const VirtualPad first;
    VirtualPad second;
    mapper = InputMapper{};
    tick();
    second.tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.6);
    EXPECT_EQ(tick(), (Input{Button::up, Button::up, {}, 0, 32}));
    EXPECT_EQ(mapper.pad_count(), 2);
}

TEST_F(SdlInput, TwoSourcesOfOneButtonGiveOnePressAndOneRelease) {
    VirtualPad pad;
    tick();
    pad.hold(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    for (int now = 0; now < 60; ++now) {
        if (now == 10) key(SDL_KEYDOWN, SDL_SCANCODE_LEFT);
        if (now == 20) key(SDL_KEYUP, SDL_SCANCODE_LEFT);
        pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, now % 2 ? 0.05 : -0.05);
        ASSERT_EQ(tick(), (Input{Button::left, now == 0 ? Button::left : Buttons{}, {}, -64, 0}));
    }
    pad.hold(SDL_CONTROLLER_BUTTON_DPAD_LEFT, false);
    EXPECT_EQ(tick(), (Input{{}, {}, Button::left}));
}

TEST_F(SdlInput, AStickHoveringAtTheThresholdPressesOnce) {
    VirtualPad pad;
    tick();
    int presses = 0;
    for (const double tilt : {0.6, 0.7, 0.9, 0.48, 0.52, 0.4, 0.52}) {
        pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, tilt);
        const Input input = tick();
        presses += input.pressed.has(Button::right);
        EXPECT_FALSE(input.released.any());
    }
    EXPECT_EQ(presses, 1);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 0);
    EXPECT_EQ(tick(), (Input{{}, {}, Button::right}));
}

TEST_F(SdlInput, AKeyOutranksADriftingStick) {
    VirtualPad pad;
    tick();
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.3);
    EXPECT_EQ(tick().x(), 0.125);
    key(SDL_KEYDOWN, SDL_SCANCODE_A);
    EXPECT_EQ(tick().x(), -1);
}

TEST_F(SdlInput, LosingFocusReleasesAllAndComingBackPressesNothing) {
    VirtualPad pad;
    tick();
    pad.hold(SDL_CONTROLLER_BUTTON_A);
    key(SDL_KEYDOWN, SDL_SCANCODE_RIGHT);
    tick();
    window(SDL_WINDOWEVENT_FOCUS_LOST);
    pad.hold(SDL_CONTROLLER_BUTTON_X);
    EXPECT_EQ(tick(), (Input{{}, {}, {Button::right, Button::jump}}));
    window(SDL_WINDOWEVENT_FOCUS_GAINED);
    key(SDL_KEYDOWN, SDL_SCANCODE_RIGHT, true);
    EXPECT_EQ(tick(), Input{});
    pad.hold(SDL_CONTROLLER_BUTTON_B);
    EXPECT_EQ(tick().pressed, Buttons{Button::dash});
}

TEST_F(SdlInput, AUiThatTakesTheKeyboardLeavesNoKeyStuck) {
    key(SDL_KEYDOWN, SDL_SCANCODE_RIGHT);
    tick();
    mapper.set_keyboard_captured(true);
    EXPECT_EQ(tick(), (Input{{}, {}, Button::right}));
    key(SDL_KEYUP, SDL_SCANCODE_RIGHT);
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    mapper.set_keyboard_captured(false);
    EXPECT_EQ(tick(), Input{});
}

TEST_F(SdlInput, RebindingAHeldKeyMovesItToItsNewButton) {
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    tick();
    Bindings bindings = mapper.bindings();
    bindings.bind(SDL_SCANCODE_SPACE, Button::custom1);
    bindings.unbind(Button::attack);
    mapper.set_bindings(bindings);
    key(SDL_KEYDOWN, SDL_SCANCODE_X);
    EXPECT_EQ(tick(), (Input{Button::custom1, Button::custom1, Button::jump}));
}

TEST_F(SdlInput, RumbleReachesOnlyThatPlayersPad) {
    EXPECT_FALSE(mapper.rumble({1, 1, 0.1}));
    const VirtualPad first;
    const VirtualPad second;
    tick();
    EXPECT_TRUE(mapper.rumble({2, 0.2, 10}, 1));
    EXPECT_EQ(second.low_motor, 65535);
    EXPECT_EQ(second.high_motor, 13107);
    EXPECT_EQ(first.low_motor, 0);
    mapper.rumble({1, 1, 0}, 1);
    EXPECT_EQ(second.low_motor, 0);
}

TEST(ByLetter, MovesALetterToItsPlaceOnAUsKeyboard) {
    const auto place_of = [](SDL_Scancode place, SDL_Keycode printed) {
        SDL_Event event{};
        event.key.type = SDL_KEYDOWN;
        event.key.keysym.scancode = place;
        event.key.keysym.sym = printed;
        return by_letter(event).key.keysym.scancode;
    };
    EXPECT_EQ(place_of(SDL_SCANCODE_Y, SDLK_z), SDL_SCANCODE_Z) << "QWERTZ";
    EXPECT_EQ(place_of(SDL_SCANCODE_W, SDLK_z), SDL_SCANCODE_Z) << "AZERTY";
    EXPECT_EQ(place_of(SDL_SCANCODE_Z, SDLK_SEMICOLON), SDL_SCANCODE_UNKNOWN) << "Dvorak";
    EXPECT_EQ(place_of(SDL_SCANCODE_Z, 0x44F), SDL_SCANCODE_Z) << "Cyrillic";
    EXPECT_EQ(place_of(SDL_SCANCODE_RETURN, SDLK_RETURN), SDL_SCANCODE_RETURN);
}

}  // namespace
}  // namespace hangtime::sdl
