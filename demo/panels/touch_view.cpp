#include "panels/touch_view.hpp"

#include "platform/screen.hpp"

namespace demo {
namespace {

using hangtime::Button;

constexpr Color control_fill = palette::ink.with_alpha(0.5);
constexpr Color control_rim = palette::paper.with_alpha(0.55);

/// In points about that place, with y up.
Canvas canvas_at(Vec2 point) {
    const Canvas window{*ImGui::GetBackgroundDrawList(), {{}, window_size()}, 1};
    return window.moved(window.from_screen(point));
}

void draw_rimmed_disc(const hangtime::sdl::Circle& circle, const Color& fill) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto center = hangtime::from_vec2<ImVec2>(circle.center);
    const auto radius = static_cast<float>(circle.radius);
    list.AddCircleFilled(center, radius, packed(fill), 48);
    list.AddCircle(center, radius, packed(control_rim), 48, 2);
}

void draw_stick(const hangtime::sdl::Circle& base, Vec2 knob, hangtime::Buttons held) {
    draw_rimmed_disc(base, control_fill);
    const Canvas stick = canvas_at(base.center).scaled({base.radius, base.radius});
    double degrees = 0;
    for (const Button way : {Button::right, Button::up, Button::left, Button::down}) {
        stick.turned(degrees).polygon({{0.68, -0.15}, {0.87, 0}, {0.68, 0.15}},
                                      held.has(way) ? palette::gold : control_rim);
        degrees += 90;
    }
    draw_rimmed_disc({base.center + knob * (0.55 * base.radius), 0.42 * base.radius},
                     knob == Vec2{} ? palette::steel.with_alpha(0.8) : palette::hero_shade);
}

/// It is about 20 points across.
void draw_icon(const Canvas& at, Icon icon) {
    const Color& ink = palette::paper;
    switch (icon) {
        case Icon::pause:
            for (const double x : {-7.0, 2.0}) at.box({{x, -8}, {x + 5, 8}}, ink);
            break;
        case Icon::rewind:
            for (const double x : {-11.0, -1.0})
                at.polygon({{x, 0}, {x + 10, -8}, {x + 10, 8}}, ink);
            break;
        case Icon::play: at.polygon({{-6, -9}, {9, 0}, {-6, 9}}, ink); break;
        case Icon::restart:
            for (int part = 0; part < 10; ++part)
                at.turned(-28.0 * part).line({-2.3, 7.5}, {2.3, 7.5}, 3, ink);
            at.polygon({{-8, 7.5}, {-1, 2.5}, {-1, 12.5}}, ink);
            break;
        case Icon::sliders:
            for (const Vec2 knob : {Vec2{-4, 7}, Vec2{5, 0}, Vec2{-1, -7}}) {
                at.line({-10, knob.y}, {10, knob.y}, 2, ink);
                at.disc(knob, 3, ink);
            }
            break;
    }
}

/// On a dark patch, about that point.
void draw_control_caption(Vec2 point, const std::string& text) {
    const Canvas at = canvas_at(point);
    const double half = Canvas::text_width(text, 15) / 2 + 6;
    at.rounded_box({{-half, -9}, {half, 9}}, 6, palette::ink.with_alpha(0.75));
    at.text({}, text, 15, palette::paper);
}

}  // namespace

void draw_deck(const Box& deck) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(hangtime::from_vec2<ImVec2>(deck.min),
                                                  hangtime::from_vec2<ImVec2>(deck.max),
                                                  packed(palette::rock));
}

void draw_touch_controls(const hangtime::sdl::TouchControls& controls, bool aiming) {
    const hangtime::Buttons held = controls.controls().held;
    if (const auto& stick = controls.layout().stick) draw_stick(*stick, controls.knob(), held);
    for (const auto& [button, circle] : controls.layout().buttons) {
        draw_rimmed_disc(circle, held.has(button) ? palette::hero_shade : control_fill);
        const bool shoots = aiming && button == Button::attack;
        canvas_at(circle.center)
            .text({}, shoots ? "Shoot" : touch_label(button), 0.6 * circle.radius,
                  shoots ? palette::gold : palette::paper);
    }
}

const char* touch_label(Button button) {
    switch (button) {
        case Button::jump: return "Jump";
        case Button::dash: return "Dash";
        case Button::attack: return "Strike";
        case Button::grab: return "Grab";
        default: return button_name(button).data();
    }
}

void draw_icon_button(const Box& box, Icon icon, bool lit) {
    const Canvas at = canvas_at(box.center());
    at.rounded_box(box.moved(-box.center()).grown(-3), 9,
                   lit ? palette::hero_shade : palette::ink.with_alpha(0.75));
    draw_icon(at, icon);
}

void draw_spin_dial(const hangtime::sdl::SpinDial& dial) {
    const auto& [center, radius] = dial.circle();
    const Canvas ball = canvas_at(center).scaled({radius, radius});
    ball.disc({}, 1 + 2.5 / radius, palette::ink);
    ball.disc({}, 1, palette::paper);
    ball.line({0, -0.8}, {0, 0.8}, 1.5 / radius, palette::shadow);
    ball.line({-0.3, 0}, {0.3, 0}, 1.5 / radius, palette::shadow);
    ball.disc({0, -0.76 * dial.spin.y}, 0.2, palette::danger);
    if (!dial.enlarged()) return draw_control_caption(center + Vec2{0, radius + 14}, "Spin");
    ball.text({0.48, 0.42}, "Top", 0.24, palette::rock);
    ball.text({0.48, -0.42}, "Back", 0.24, palette::rock);
}

void draw_power_bar(const Box& track, double power) {
    const double height = track.size().y;
    const Canvas foot = canvas_at({track.center().x, track.max.y});
    foot.rounded_box({{-8, -8}, {8, height + 8}}, 8, palette::ink.with_alpha(0.75));
    foot.rounded_box({{-4, -4}, {4, power * height + 4}}, 4, palette::hero);
    foot.disc({0, power * height}, 14, palette::ink);
    foot.disc({0, power * height}, 11, palette::gold);
    draw_control_caption({track.center().x - 4, track.max.y + 26}, "Power");
}

}  // namespace demo
