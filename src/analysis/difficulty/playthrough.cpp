#include "analysis/difficulty/playthrough.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace hangtime::difficulty {

Ticked to_ticked(const Script& script) {
    Ticked ticked;
    for (const Hold& hold : script)
        ticked.insert(ticked.end(), static_cast<std::size_t>(std::max(hold.ticks, 0)),
                      hold.controls);
    return ticked;
}

Script to_script(const Ticked& ticked) {
    Script script;
    for (const Controls& controls : ticked) {
        if (script.empty() || script.back().controls != controls) script.push_back({0, controls});
        ++script.back().ticks;
    }
    return script;
}

Controls steering(double way) {
    return way == 0 ? Controls{} : Controls{way < 0 ? Button::left : Button::right};
}

StageState Runner::state() const {
    StageState state;
    state.tick = tick;
    state.players.push(player);
    return state;
}

void Runner::take(const Stage& stage, const Controls& controls) {
    StageState now = state();
    stage.step(now, Input::from(controls, held));
    player = now.players[0];
    tick = now.tick;
    held = controls.held;
}

bool Flight::ended_at(const Body& body) const {
    if (goal || !body.grounded) return false;
    if (platform) return body.ground.id == *platform;
    const Vec2 off = body.position - to;
    return std::abs(off.x) <= 0.4 && std::abs(off.y) <= 0.5;
}

Playthrough::Playthrough(const Stage& stage, const Script& route)
    : controls{to_ticked(route)}, states{Runner::at_start(stage)} {
    std::optional<Flight> flight;
    for (const Controls& now : controls) {
        Runner runner = states.back();
        if (runner.over()) break;
        const Vec2 from = runner.body().position;
        const bool pressed = now.held.has(Button::jump) && !runner.held.has(Button::jump);
        runner.take(stage, now);
        states.push_back(runner);
        const Body& body = runner.body();
        if (!flight && (pressed || !body.grounded || runner.player.finished))
            flight = {.first = runner.tick, .from = from};
        if (pressed) flight->presses.push_back(runner.tick);
        const bool will_jump =
            runner.player.character.presses.has(Button::jump, stage.rules().buffer_ticks());
        if (!flight || !(runner.player.finished || (body.grounded && !will_jump))) continue;
        flight->last = runner.tick;
        flight->to = body.position;
        flight->goal = runner.player.finished;
        if (body.ground.id >= LevelView::first_platform_id) flight->platform = body.ground.id;
        flights.push_back(*std::exchange(flight, {}));
    }
}

std::optional<Ticked> walk_to(const Stage& stage, Runner runner, const Flight& flight) {
    const double speed = std::max(stage.rules().tuning().run.max_speed, 0.1);
    const double way = flight.to.x - runner.body().position.x;
    const Ticks limit = stage.rules().ticks(std::min(3 + 2 * std::abs(way) / speed, 60.0));
    Ticked taken;
    for (int stalls = 0; !runner.player.finished && !flight.ended_at(runner.body());) {
        const Vec2 before = runner.body().position;
        taken.push_back(steering(flight.to.x - before.x));
        runner.take(stage, taken.back());
        const Body& body = runner.body();
        stalls = body.position == before ? stalls + 1 : 0;
        const bool fell_short = !body.grounded && body.position.y < flight.to.y - 0.5;
        const bool passed = body.grounded && (flight.to.x - body.position.x) * way < -0.5;
        if (runner.player.finished) break;
        if (!runner.player.alive() || stalls > 2 || fell_short || passed ||
            static_cast<Ticks>(taken.size()) > limit)
            return std::nullopt;
    }
    return taken;
}

std::optional<Ticks> fly(const Stage& stage, Runner runner, std::span<const Controls> moves,
                         Ticks last_press, const Flight& flight) {
    const Rules& rules = stage.rules();
    const auto count = static_cast<Ticks>(moves.size());
    for (Ticks taken = 1; taken <= count + rules.ticks(4); ++taken) {
        runner.take(stage, moves[static_cast<std::size_t>(std::min(taken, count) - 1)]);
        if (runner.over()) return runner.player.finished ? std::optional{taken} : std::nullopt;
        const Character& hero = runner.player.character;
        const bool waits =
            taken <= last_press || hero.presses.has(Button::jump, rules.buffer_ticks());
        if (!hero.body.grounded || waits || hero.control.any()) continue;
        return walk_to(stage, runner, flight) ? std::optional{taken} : std::nullopt;
    }
    return std::nullopt;
}

Result<Stage> retuned(const Stage& stage, const Tuning& tuning) {
    const std::shared_ptr<const Level> borrowed{std::shared_ptr<void>{}, &stage.level()};
    return Stage::from(borrowed, tuning, stage.rules().tick_rate(), stage.locked_at_start());
}

}  // namespace hangtime::difficulty
