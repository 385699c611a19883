#include "app/touch_screen.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

#include "platform/screen.hpp"

namespace demo {
namespace {

using hangtime::sdl::Touch;

constexpr double deck_height = 166;

/// Those that the hero's moves need now.
std::vector<hangtime::Button> buttons_for(const Game& game) {
    using hangtime::Button, hangtime::Move;
    const hangtime::Moves usable = game.rules().enabled() - game.hero().locked;
    std::vector<Button> buttons{Button::jump};
    if (usable.has(Move::strike)) buttons.push_back(Button::attack);
    if (usable.has(Move::dash)) buttons.push_back(Button::dash);
    if (usable.has(Move::climb) || (usable.has(Move::rope) && !game.things().ropes.empty()))
        buttons.push_back(Button::grab);
    return buttons;
}

}  // namespace

TouchScreen::TouchScreen(hangtime::sdl::InputMapper& input, FrontEnd& front_end, const Game& game,
                         Settings& settings, Hooks hooks)
    : input_{input},
      front_end_{front_end},
      game_{game},
      settings_{settings},
      hooks_{std::move(hooks)} {
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
}

bool TouchScreen::take(const SDL_Event& event) {
    if (hangtime::sdl::is_touch_mouse(event)) return true;
    if (hangtime::sdl::cancels_touches(event)) cancel();
    // Keys that type may be those of a keyboard on the screen.
    const bool other_device =
        (is_any_key(event) && !ImGui::GetIO().WantTextInput) || event.type == SDL_MOUSEBUTTONDOWN;
    if (other_device && by_touch()) {
        cancel();
        set_by_touch(false);
    }
    const std::optional<Touch> touch = hangtime::sdl::to_touch(event, window_size());
    if (!touch) return false;
    if (touch->phase == Touch::Phase::down) set_by_touch(true);
    route(*touch);
    input_.set_touch(controls_.controls());
    return true;
}

void TouchScreen::route(const Touch& touch) {
    // Each part knows its own fingers, so only a new one needs to be placed.
    const bool down = touch.phase == Touch::Phase::down;
    if (down && PanelFinger::wants(touch.at)) {
        panels_.handle(touch);
        return;
    }
    if (!down && panels_.handle(touch)) return;
    if (front_end_.take_finger(touch) || take_toolbar(touch)) return;
    if (controls_.handle(touch)) {
        if (down) hooks_.hero_moved();
    } else if ((!down || screen_.contains(touch.at)) && !cue_.handle(touch)) {
        take_level(touch);
    }
}

bool TouchScreen::take_toolbar(const Touch& touch) {
    const auto under = std::ranges::find_if(
        toolbar_, [&](const ToolbarButton& button) { return button.box.contains(touch.at); });
    const bool on_one = under != toolbar_.end();
    if ((touch.phase == Touch::Phase::down && !on_one) || !toolbar_finger_.handle(touch))
        return false;
    if (touch.phase == Touch::Phase::up && on_one && under->box.contains(toolbar_finger_.start()))
        hooks_.act(under->action);
    return true;
}

void TouchScreen::take_level(const Touch& touch) {
    const bool down = touch.phase == Touch::Phase::down;
    // With the panels shut, a thumb that misses its button must not open the inspector.
    if (down && !settings_.show_column && !game_.prop()) return;
    if (!level_ || !level_finger_.handle(touch)) return;
    hooks_.act(
        {.verb = down ? Verb::mouse_down : Verb::mouse_move, .at = level_->from_screen(touch.at)});
    if (touch.phase == Touch::Phase::up) hooks_.act({Verb::mouse_up});
}

void TouchScreen::cancel() {
    panels_.cancel();
    front_end_.cancel_finger();
    toolbar_finger_.cancel();
    controls_.release_all();
    input_.set_touch({});
    cue_.put_away();
    if (level_finger_.active()) hooks_.act({Verb::mouse_up});
    level_finger_.cancel();
}

std::optional<ScriptedMouse> TouchScreen::mouse(double seconds) {
    if (!by_touch()) return std::nullopt;
    return panels_.next_frame(seconds).value_or(ScriptedMouse{{-FLT_MAX, -FLT_MAX}});
}

void TouchScreen::make_room(PlayMode mode, const Lesson* lesson) {
    mode_ = mode;
    playing_ = !front_end_.menus().is_open() &&
               (lesson ? lesson->takes_input() : mode != PlayMode::rewound);
    if (!std::exchange(was_phone_sized_, phone_sized()) && phone_sized())
        settings_.show_column = settings_.show_timeline = false;
    if (std::exchange(was_for_fingers_, for_fingers()) != for_fingers()) apply_theme();

    const Vec2 window = window_size();
    settings_.area = {{}, window};
    deck_.reset();
    if (window.y <= window.x || !playing_) return;
    deck_ = {{0, window.y - deck_height}, window};
    if (by_touch()) settings_.area.max.y = deck_->min.y;
}

void TouchScreen::lay_out_toolbar() {
    toolbar_ = {{"Pause", Icon::pause, {.verb = Verb::menu, .key = "pause"}},
                {"Panels", Icon::sliders, {Verb::panels}}};
    if ((mode_ != PlayMode::live && mode_ != PlayMode::rewound) || !level_ || !game_.rewinds() ||
        (mode_ == PlayMode::live && game_.state().goal_tick > 0))
        toolbar_.push_back({"Restart", Icon::restart, {Verb::restart}});
    else if (mode_ == PlayMode::rewound)
        toolbar_.push_back({"Play", Icon::play, {Verb::resume}});
    else
        toolbar_.push_back({"Rewind", Icon::rewind, {Verb::retry}});

    constexpr double side = toolbar_size.y;
    Vec2 corner{screen_.max.x, screen_.min.y};
    for (ToolbarButton& button : toolbar_) {
        corner.x -= side;
        button.box = {corner, corner + Vec2{side, side}};
    }
}

void TouchScreen::draw(const Box& screen, const std::optional<Canvas>& level,
                       hangtime::imgui::ControlRects& names) {
    // All is laid out even while it is hidden, so that the first touch finds its control.
    screen_ = screen;
    level_ = level;
    toolbar_.clear();
    if (!front_end_.menus().is_open()) lay_out_toolbar();
    controls_.set_layout(playing_ ? hangtime::sdl::TouchLayout::standard(
                                        window_size(), deck_.value_or(screen), buttons_for(game_))
                                  : hangtime::sdl::TouchLayout{});
    input_.set_touch(controls_.controls());
    if (playing_ && level)
        cue_.follow(game_, *level, screen);
    else
        cue_.put_away();
    mark(names);
    if (!by_touch()) return;

    if (deck_) draw_deck(*deck_);
    draw_touch_controls(controls_, cue_.ready());
    cue_.draw();
    for (const ToolbarButton& button : toolbar_) {
        const bool held = toolbar_finger_.active() && button.box.contains(toolbar_finger_.at());
        draw_icon_button(button.box, button.icon,
                         held || (button.icon == Icon::sliders && settings_.show_column));
    }
}

void TouchScreen::mark(hangtime::imgui::ControlRects& names) const {
    const auto name = [&](std::string text, const Box& box) {
        const auto min = hangtime::from_vec2<ImVec2>(box.min);
        const auto max = hangtime::from_vec2<ImVec2>(box.max);
        names.mark(std::move(text), {min.x, min.y, max.x, max.y});
    };
    const auto about = [](Vec2 point, double radius) { return Box{point, point}.grown(radius); };
    for (const ToolbarButton& button : toolbar_)
        name(std::string{button.name} + " button", button.box);
    for (const auto& [button, circle] : controls_.layout().buttons)
        name(std::string{touch_label(button)} + " button", about(circle.center, circle.radius));
    if (const auto& stick = controls_.layout().stick) {
        for (const auto& [way, to] : {std::pair{"left", Vec2{-1, 0}},
                                      {"right", {1, 0}},
                                      {"up", {0, -1}},
                                      {"down", {0, 1}}}) {
            name(std::string{"Stick "} + way,
                 about(stick->center + to * (0.7 * stick->radius), 0.3 * stick->radius));
        }
    }
    cue_.mark(name);
    for (const auto& [label, box] : front_end_.menu_items()) name(label + " item", box);
}

}  // namespace demo
