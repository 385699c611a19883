#include <hangtime/analysis/move_sheet.hpp>

namespace hangtime {

std::vector<Vec2> predict_jump(const Stage& stage, StageState state, double direction,
                               double max_seconds) {
    const Controls controls{Button::jump, {direction, 0}};
    Input input = Input::from(controls, state.hero().body.grounded ? Buttons{} : controls.held);
    std::vector<Vec2> path{state.hero().body.position};
    for (Ticks left = stage.rules().ticks(max_seconds); left > 0 && state.players[0].alive();
         --left) {
        const Events events = stage.step(state, input);
        input.pressed = {};
        path.push_back(state.hero().body.position);
        if (events.has(Event::land) || events.has(Event::goal)) break;
    }
    return path;
}

}  // namespace hangtime
