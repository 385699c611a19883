#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/sdl/gestures.hpp>
#include <hangtime/sdl/input_mapper.hpp>
#include <hangtime/sdl/touch.hpp>

namespace hangtime::sdl {
namespace {

using Phase = Touch::Phase;

constexpr std::array four_buttons{Button::jump, Button::attack, Button::dash, Button::grab};

struct SdlTouch : testing::Test {
    static constexpr Vec2 window{844, 390};
    TouchControls touch;
    InputMapper mapper;

    SdlTouch() { touch.set_layout(TouchLayout::standard(window, {{}, window}, four_buttons)); }

    bool send(const SDL_Event& event) {
        const bool taken = touch.handle(event);
        mapper.set_touch(touch.controls());
        mapper.handle(event);
        return taken;
    }
    bool finger(SDL_EventType type, SDL_FingerID id, Vec2 at = {}, SDL_TouchID device = 1) {
        SDL_Event event{};
        event.tfinger.type = type;
        event.tfinger.touchId = device;
        event.tfinger.fingerId = id;
        event.tfinger.x = static_cast<float>(at.x / window.x);
        event.tfinger.y = static_cast<float>(at.y / window.y);
        return send(event);
    }
    Vec2 stick(double x, double y = 0) const {
        const Circle base = touch.layout().stick.value();
        return base.center + Vec2{x, y} * base.radius;
    }
    Vec2 button(std::size_t index) const { return touch.layout().buttons[index].circle.center; }
};

SDL_Event key_event(SDL_EventType type, SDL_Scancode code) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym.scancode = code;
    return event;
}

TEST_F(SdlTouch, OneFingerRunsWhileAnotherJumpsWithTheInputsOfTheKeyboard) {
    InputMapper keyboard;
    const std::vector<Input> scripted = to_inputs(
        {{20, {Button::right}}, {10, {{Button::right, Button::jump}}}, {30, {Button::right}}, {5}});
    for (std::size_t tick = 0; tick < scripted.size(); ++tick) {
        const bool down = tick == 0 || tick == 20;
        const bool runs = tick == 0 || tick == 60;
        if (runs || tick == 20 || tick == 30) {
            finger(down ? SDL_FINGERDOWN : SDL_FINGERUP, runs ? 7 : 8,
                   runs ? stick(0.5, 0.1) : button(0));
            keyboard.handle(key_event(down ? SDL_KEYDOWN : SDL_KEYUP,
                                      runs ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_SPACE));
        }
        EXPECT_EQ(keyboard.take(), scripted[tick]) << tick;
        EXPECT_EQ(mapper.take(), scripted[tick]) << tick;
    }
}

TEST_F(SdlTouch, ASlideFromRightToLeftSwapsThemInOneTick) {
    finger(SDL_FINGERDOWN, 1, stick(0.8));
    mapper.take();
    for (const double x : {0.3, 0.0, -0.6}) finger(SDL_FINGERMOTION, 1, stick(x));
    EXPECT_EQ(mapper.take(), (Input{Button::left, Button::left, Button::right, -64}));
}

TEST_F(SdlTouch, LosingFocusLetsGoByTheNextTickForGood) {
    finger(SDL_FINGERDOWN, 1, stick(0.8));
    finger(SDL_FINGERDOWN, 2, button(0));
    mapper.take();
    SDL_Event lost{};
    lost.type = SDL_WINDOWEVENT;
    lost.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
    send(lost);
    EXPECT_FALSE(finger(SDL_FINGERMOTION, 1, stick(0.9)));
    EXPECT_EQ(mapper.take(), (Input{{}, {}, {Button::right, Button::jump}}));
}

TEST_F(SdlTouch, EachOfTwoTapsBetweenTicksIsSeen) {
    for (int tap = 0; tap < 2; ++tap) {
        finger(SDL_FINGERDOWN, 1, button(0));
        finger(SDL_FINGERUP, 1);
    }
    for (int tap = 0; tap < 2; ++tap)
        EXPECT_EQ(mapper.take(), (Input{{}, Button::jump, Button::jump}));
    EXPECT_EQ(mapper.take(), Input{});
}

TEST_F(SdlTouch, AButtonIsHeldWhileAFingerOrAKeyHoldsIt) {
    finger(SDL_FINGERDOWN, 1, button(0));
    send(key_event(SDL_KEYDOWN, SDL_SCANCODE_SPACE));
    finger(SDL_FINGERUP, 1);
    EXPECT_EQ(mapper.take(), (Input{Button::jump, Button::jump}));
}

TEST_F(SdlTouch, AFingerHoldsOnAsItDriftsAndChangesButtonAsItSlides) {
    finger(SDL_FINGERDOWN, 1, button(0));
    finger(SDL_FINGERMOTION, 1, stick(1));
    EXPECT_EQ(touch.controls().held, Button::jump);
    finger(SDL_FINGERMOTION, 1, button(2));
    EXPECT_EQ(touch.controls().held, Button::dash);
    touch.set_layout(TouchLayout::standard(window, {{}, window}, {four_buttons.data(), 2}));
    EXPECT_EQ(touch.controls().held, Buttons{});
}

TEST_F(SdlTouch, AFingerThatBeganElsewhereOrIsTheMouseIsLeftAlone) {
    EXPECT_FALSE(finger(SDL_FINGERDOWN, 1, window / 2));
    EXPECT_FALSE(finger(SDL_FINGERMOTION, 1, button(0)));
    EXPECT_FALSE(finger(SDL_FINGERDOWN, 2, button(0), SDL_MOUSE_TOUCHID));
    EXPECT_EQ(mapper.take(), Input{});
}

TEST_F(SdlTouch, AnAnalogStickGivesItsTiltWithYUp) {
    touch.analog = DeadZone{0, 1};
    finger(SDL_FINGERDOWN, 1, stick(0.5, -0.25));
    const Input input = mapper.take();
    EXPECT_EQ(input.x(), 0.5);
    EXPECT_EQ(input.y(), 0.25);
}

TEST(TouchLayouts, StayInsideAnyAreaWithoutOverlapping) {
    const std::vector<Button> eight(8, Button::jump);
    for (const Vec2 size : {Vec2{390, 844}, {844, 390}, {320, 166}, {200, 90}, {2560, 1440}}) {
        for (std::size_t count = 0; count <= eight.size(); ++count) {
            const Box area = Box{{}, size}.moved({10, 20});
            const TouchLayout layout = TouchLayout::standard(area.max, area, {eight.data(), count});
            std::vector<Circle> placed{layout.stick.value()};
            for (const TouchButton& one : layout.buttons) {
                for (const Circle& other : placed)
                    EXPECT_GT(length(other.center - one.circle.center),
                              other.radius + one.circle.radius);
                if (size.x >= 320 && count <= 4) {
                    EXPECT_GE(one.circle.radius, 22);
                }
                placed.push_back(one.circle);
            }
            for (const Circle& circle : placed)
                EXPECT_TRUE(area.grown(-circle.radius).contains(circle.center));
        }
    }
}

struct Aiming : testing::Test {
    static constexpr Circle cue_ball{{100, 100}, 10};
    static constexpr std::array<Circle, 1> target{{{{300, 100}, 10}}};
    TouchAim aim;
    Vec2 direction{0, 1};

    /// Returns the aim's angle in degrees.
    double touch(Phase phase, Vec2 at) {
        direction = aim.handle({phase, 1, at}, direction, cue_ball, target).value_or(direction);
        return std::atan2(direction.y, direction.x) * 180 / std::numbers::pi;
    }
};

TEST_F(Aiming, ATapAimsAtThatPointOrAtTheCentreOfTheBallThere) {
    EXPECT_NEAR(touch(Phase::down, {200, 0}), 90, 1e-9);
    EXPECT_NEAR(touch(Phase::up, {200, 0}), -45, 1e-9);
    touch(Phase::down, {300, 115});
    EXPECT_NEAR(touch(Phase::up, {301, 116}), 0, 1e-9);
}

TEST_F(Aiming, ADragFromABallPointsAtItAndThenFollows) {
    touch(Phase::down, {300, 115});
    EXPECT_NEAR(touch(Phase::move, {320, 115}), 0, 1e-9);
    EXPECT_NEAR(touch(Phase::move, {300, 315}), 45, 1e-9);
}

TEST_F(Aiming, ADragOnEmptySpaceTurnsTheAimByTheFingersAngle) {
    touch(Phase::down, {0, 100});
    EXPECT_NEAR(touch(Phase::move, {0, 0}), 90 + 45, 1e-9);
    EXPECT_NEAR(touch(Phase::up, {0, 200}), 90 - 45, 1e-9);
}

TEST(SpinDials, EnlargeOnATapThatSetsNothingAndShrinkOnATouchElsewhere) {
    const Box area{{}, {390, 600}};
    const Circle ball{{200, 500}, 10};
    SpinDial dial;
    dial.place(area, ball);
    EXPECT_FALSE(dial.handle({Phase::down, 1, {300, 300}}));
    for (const Phase phase : {Phase::down, Phase::up})
        EXPECT_TRUE(dial.handle({phase, 2, {10, 10}}));
    dial.place(area, ball);
    EXPECT_EQ(dial.circle().radius, SpinDial::large_radius);
    EXPECT_EQ(dial.spin, Vec2{});

    dial.handle({Phase::down, 2, dial.circle().center + Vec2{SpinDial::large_radius / 2, 0}});
    EXPECT_EQ(dial.spin, (Vec2{0.5, 0}));
    dial.handle({Phase::up, 2, dial.circle().center + Vec2{0, 400}});
    EXPECT_EQ(dial.spin, (Vec2{0, 1}));
    EXPECT_TRUE(dial.handle({Phase::down, 3, {300, 300}}));
    EXPECT_FALSE(dial.enlarged());
}

TEST(SpinDials, KeepClearOfTheCueBallAndInsideTheirArea) {
    const Box area{{14, 14}, {376, 284}};
    SpinDial dial;
    for (int size = 0; size < 2; ++size) {
        for (int x = 0; x < 390; x += 13) {
            for (int y = 0; y < 300; y += 13) {
                const Circle ball{{1.0 * x, 1.0 * y}, 12};
                dial.place(area, ball);
                const auto [center, radius] = dial.circle();
                EXPECT_GT(length(center - ball.center), radius + ball.radius);
                EXPECT_TRUE(area.grown(1e-9 - radius).contains(center)) << x << ' ' << y;
            }
        }
        dial.handle({Phase::down, 1, dial.circle().center});
    }
}

}  // namespace
}  // namespace hangtime::sdl
