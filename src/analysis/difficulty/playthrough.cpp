#include "analysis/difficulty/playthrough.hpp"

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
/// Tiles: a body that moves further in one tick has gone through a portal.
constexpr double longest_stride = 3;
/// Tiles around a flight's ends, beyond which no platform is of use to it.
constexpr double flight_margin = 10;
constexpr Ticks keyframe_interval = 16;

bool has_landed(const AnyGame& game, const PlayState& now) {
    const Character& hero = now.player.character;
    return hero.body.grounded && now.player.alive() && !hero.control.any() &&
           !hero.presses.has(Button::jump, game.rules().buffer_ticks());
}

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

Buttons timed_presses(Buttons now, Buttons before) {
    return now - before - Buttons{Button::left, Button::right, Button::up, Button::down};
}

bool is_teleport(Vec2 from, Vec2 to) {
    return length(to - from) > longest_stride;
}

std::optional<std::uint32_t> platform_under(const Body& body) {
    constexpr std::uint32_t room_bits = 63U << 20;  // As in `AdventureView`.
    const std::uint32_t id = body.ground.id & ~room_bits;
    const bool moves = (id >= LevelView::first_platform_id && id < AdventureView::first_door_id) ||
                       (id >= AdventureView::first_mover_id && id < AdventureView::first_crate_id);
    return body.grounded && moves ? std::optional{body.ground.id} : std::nullopt;
}

void Flight::end_at(const PlayState& now) {
    to = now.feet();
    room = now.room;
    goal = now.player.finished;
    platform = platform_under(now.body());
}

bool Flight::ended_at(const Body& body, std::size_t in_room, Vec2 origin) const {
    if (goal || !body.grounded) return false;
    if (platform) return in_room == room && body.ground.id == *platform;
    const Vec2 off = origin + body.position - to;
    return std::abs(off.x) <= landing_tolerance.x && std::abs(off.y) <= landing_tolerance.y;
}

bool Flight::has_gains(const AnyGame& game, const void* state) const {
    return std::all_of(gains.begin(), gains.end(),
                       [&](const Gain& gain) { return gain.held_in(game, state); });
}

bool Flight::is_made(const AnyGame& game, const PlayState& now) const {
    return now.player.finished ||
           (now.player.alive() && ended_at(now.body(), now.room, now.origin) &&
            (!now.whole || has_gains(game, now.whole->get())));
}

Flight untimed(Flight flight) {
    for (Ticks& press : flight.presses) press -= flight.first;
    flight.last -= std::exchange(flight.first, 0);
    return flight;
}

PlayState untimed(const AnyGame& game, PlayState state, const Flight& flight) {
    if (!state.whole) return state;
    const Box area = Box::around(flight.from, flight.to).joined({state.feet(), state.feet()});
    detail::progress::forget_past(game, *state.whole, area.grown(flight_margin));
    state.player.character = game->hero(state.whole->get(), 0);
    return state;
}

Playthrough::Playthrough(const AnyGame& played, const Script& route)
    : Playthrough{played, PlayState::at_start(played), to_control_list(route)} {}

Playthrough::Playthrough(const AnyGame& played, PlayState start, ControlList route)
    : game{played}, controls{std::move(route)}, path{start.feet()}, keyframes_{start} {
    if (const Result<> can = game.can_be("rated"); !can) abort_with(can.error());
    PlayState current = std::move(start);
    std::optional<Flight> flight;
    Ticks tick = 0;
    while (tick < length() && !current.player.finished) {
        const Controls& now = controls[static_cast<std::size_t>(tick++)];
        const Vec2 from = current.feet();
        const double speed = current.body().velocity.x;
        const Buttons pressed = timed_presses(now.held, current.held);
        current.step(game, now);
        path.push_back(current.feet());
        if (tick % keyframe_interval == 0) keyframes_.push_back(current);
        const bool leaves =
            !current.body().grounded || current.over() || is_teleport(from, current.feet());
        if (!flight && (pressed.any() || leaves)) {
            flight = {
                .first = tick, .from = from, .heading = speed == 0 ? 0 : std::copysign(1, speed)};
        }
        if (!flight) continue;
        if (pressed.any()) flight->presses.push_back(tick);
        flight->jumps = flight->jumps || pressed.has(Button::jump);
        flight->dies = flight->dies || !current.player.alive();
        // A button that is still held may be charging a move.
        const bool charging = timed_presses(now.held, Button::jump).any() && current.feet() == from;
        if (!current.player.finished && (!has_landed(game, current) || charging)) continue;
        flight->last = tick;
        flight->end_at(current);
        flights.push_back(*std::exchange(flight, {}));
    }
    controls.resize(static_cast<std::size_t>(tick));
    finished = current.player.finished;
}

PlayState Playthrough::at(Ticks tick) const {
    HANGTIME_ASSERT(tick >= 0 && tick <= length());
    PlayState state = keyframes_[static_cast<std::size_t>(tick / keyframe_interval)];
    for (Ticks done = tick - tick % keyframe_interval; done < tick; ++done)
        state.step(game, controls[static_cast<std::size_t>(done)]);
    return state;
}

std::optional<ControlList> walk_to(const AnyGame& game, PlayState current, const Flight& flight) {
    const double speed = std::max(game.rules().tuning().run.max_speed, 0.1);
    const double across = flight.to.x - current.feet().x;
    const Ticks limit = game.rules().ticks(std::min(3 + 2 * std::abs(across) / speed, 60.0));
    ControlList taken;
    bool passed = false;
    for (int stalls = 0; !flight.is_made(game, current);) {
        if (!current.player.alive() || stalls > 2 || passed ||
            static_cast<Ticks>(taken.size()) > limit)
            return std::nullopt;
        const Vec2 before = current.feet();
        taken.push_back(steering(flight.to.x - before.x));
        current.step(game, taken.back());
        const Body& body = current.body();
        const Vec2 left = flight.to - current.feet();
        stalls = current.feet() == before ? stalls + 1 : 0;
        passed = body.grounded ? left.x * std::copysign(1, across) < -landing_tolerance.x / 4
                               : left.y * body.up() > landing_tolerance.y;
    }
    return taken;
}

std::optional<Ticks> play_flight(const AnyGame& game, PlayState current,
                                 std::span<const Controls> moves, Ticks committed,
                                 const Flight& flight) {
    HANGTIME_ASSERT(!moves.empty());
    const auto count = static_cast<Ticks>(moves.size());
    for (Ticks taken = 1; taken <= count + game.rules().ticks(max_fall_seconds); ++taken) {
        current.step(game, moves[static_cast<std::size_t>(std::min(taken, count) - 1)]);
        if (current.player.finished) return taken;
        if (!current.player.alive() && !flight.dies) return std::nullopt;
        if (taken <= committed || !has_landed(game, current)) continue;
        return walk_to(game, std::move(current), flight) ? std::optional{taken} : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace hangtime::difficulty
