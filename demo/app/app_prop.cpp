// The part of `App` that hands the mouse, sliders and commands to a room's prop.
#include "app/app.hpp"

namespace demo {

void App::take_mouse(const SDL_Event& event) {
    if (game_.prop() == nullptr || lesson_) {
        pointing_ = false;
        return;
    }
    const auto point = [&](Verb verb, double x, double y) {
        act({.verb = verb, .at = scene_.to_level({x, y})});
    };
    if (event.type == SDL_MOUSEMOTION && pointing_) {
        point(Verb::mouse_move, event.motion.x, event.motion.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
        pointing_ = !ImGui::GetIO().WantCaptureMouse;
        if (pointing_) point(Verb::mouse_down, event.button.x, event.button.y);
    } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) {
        if (std::exchange(pointing_, false)) act({Verb::mouse_up});
    }
}

hangtime::Result<> App::act_on_prop(const Action& action) {
    Prop* prop = game_.prop();
    if (!prop) return hangtime::Problem{"There is no prop in play here."};
    if (action.verb == Verb::prop) return prop->command(action.key, best_runs_.folder());
    if (action.verb == Verb::prop_set) {
        hangtime::Result<> set = prop->params().set(action.key, action.value);
        if (set) history_.timeline().retune();
        return set;
    }
    using Phase = Pointer::Phase;
    const Phase held = action.verb == Verb::mouse_down ? Phase::down : Phase::move;
    prop->point({action.verb == Verb::mouse_up ? Phase::up : held, action.at});
    return {};
}

}  // namespace demo
