#include "analysis/playthrough.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/things/adventure.hpp>

namespace hangtime::difficulty {
namespace {

/// Tiles: how far from the end of a flight a body may stand and still count as there.
constexpr Vec2 landing_tolerance{0.4, 0.5};
/// A flight that has not landed this long after its last input has failed.
constexpr double max_fall_seconds = 4;

}  // namespace

ControlList to_control_list(const Script& script) {
    ControlList list;
    for (const Hold& hold : script)
        list.insert(list.end(), static_cast<std::size_t>(std::max(hold.ticks, 0)), hold.controls);
    return list;
}

Script to_script(const ControlList& list) {
    Script script;
    for (const Controls& controls : list) {
        if (script.empty() || script.back().controls != controls) script.push_back({0, controls});
        ++script.back().ticks;
    }
    return script;
}

Controls steering(double direction) {
    return direction == 0 ? Controls{} : Controls{direction < 0 ? Button::left : Button::right};
}

bool is_platform(std::uint32_t ground) {
    constexpr std::uint32_t room_bits = 63U << 20;  // As in `AdventureView`.
    ground &= ~room_bits;
    return (ground >= LevelView::first_platform_id && ground < AdventureView::first_door_id) ||
           (ground >= AdventureView::first_mover_id && ground < AdventureView::first_crate_id);
}

bool Flight::ended_at(const Body& body, std::size_t in_room, Vec2 origin) const {
    if (goal || !body.grounded) return false;
    if (platform) return in_room == room && body.ground.id == *platform;
    const Vec2 off = origin + body.position - to;
    return std::abs(off.x) <= landing_tolerance.x && std::abs(off.y) <= landing_tolerance.y;
}

Playthrough::Playthrough(const AnyGame& game, const Script& route)
    : controls{to_control_list(route)}, states{PlayState::at_start(game)} {
    if (const Result<> can = game.can_be("rated"); !can) abort_with(can.error());
    std::optional<Flight> flight;
    for (const Controls& now : controls) {
        PlayState current = states.back();
        if (current.over()) break;
        const Vec2 from = current.feet();
        const bool pressed = now.held.has(Button::jump) && !current.held.has(Button::jump);
        current.step(game, now);
        states.push_back(current);
        const Body& body = current.body();
        if (!flight && (pressed || !body.grounded || current.player.finished))
            flight = {.first = current.tick, .from = from};
        if (pressed) flight->presses.push_back(current.tick);
        const bool will_jump =
            current.player.character.presses.has(Button::jump, game.rules().buffer_ticks());
        if (!flight || !(current.player.finished || (body.grounded && !will_jump))) continue;
        flight->last = current.tick;
        flight->to = current.feet();
        flight->room = current.room;
        flight->goal = current.player.finished;
        if (is_platform(body.ground.id)) flight->platform = body.ground.id;
        flights.push_back(*std::exchange(flight, {}));
    }
}

std::optional<ControlList> walk_to(const AnyGame& game, PlayState current, const Flight& flight) {
    const double speed = std::max(game.rules().tuning().run.max_speed, 0.1);
    const double across = flight.to.x - current.feet().x;
    const Ticks limit = game.rules().ticks(std::min(3 + 2 * std::abs(across) / speed, 60.0));
    current.drop_distant_actors(game, flight.to);
    ControlList taken;
    for (int stalls = 0; !current.player.finished && !flight.ended_at(current);) {
        const Vec2 before = current.feet();
        taken.push_back(steering(flight.to.x - before.x));
        current.step(game, taken.back());
        const Body& body = current.body();
        const Vec2 feet = current.feet();
        stalls = feet == before ? stalls + 1 : 0;
        const bool fell_short =
            !body.grounded && (flight.to.y - feet.y) * body.up() > landing_tolerance.y;
        const bool passed = body.grounded && (flight.to.x - feet.x) * across < -0.5;
        if (current.player.finished) break;
        if (!current.player.alive() || stalls > 2 || fell_short || passed ||
            static_cast<Ticks>(taken.size()) > limit)
            return std::nullopt;
    }
    return taken;
}

std::optional<Ticks> play_flight(const AnyGame& game, PlayState current,
                                 std::span<const Controls> moves, Ticks last_press,
                                 const Flight& flight) {
    const Rules& rules = game.rules();
    HANGTIME_ASSERT(!moves.empty());
    current.drop_distant_actors(game, flight.to);
    const auto count = static_cast<Ticks>(moves.size());
    for (Ticks taken = 1; taken <= count + rules.ticks(max_fall_seconds); ++taken) {
        current.step(game, moves[static_cast<std::size_t>(std::min(taken, count) - 1)]);
        if (current.over()) return current.player.finished ? std::optional{taken} : std::nullopt;
        const Character& hero = current.player.character;
        const bool waits =
            taken <= last_press || hero.presses.has(Button::jump, rules.buffer_ticks());
        if (!hero.body.grounded || waits || hero.control.any()) continue;
        return walk_to(game, current, flight) ? std::optional{taken} : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace hangtime::difficulty
