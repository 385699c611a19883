#include "analysis/requirements/jump_trial.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime::detail::requirements {
namespace {

// In tiles.
constexpr double outline_step = 0.25;
constexpr double ground_tolerance = 0.02;
/// How far from a pinned point its ground may be.
constexpr double pin_reach = 0.5;
/// Of each ledge that counts, beyond the pinned points and the run-up. A flight may go as far
/// again.
constexpr double spare_ledge = 8;
constexpr double longest_run_up = 100;
/// A goal that is touched this far above the landing counts as landing.
constexpr double goal_height = 3;
constexpr double edge_inset = 1e-3;

constexpr double longest_trial_seconds = 20;
/// Take-offs that are tried on every tick, counted back from the end of a run, and then in all.
constexpr std::size_t late_takeoffs = 3;
constexpr std::size_t spread_takeoffs = 16;

bool is_moving_ground(std::uint32_t id) {
    return (id >= LevelView::first_platform_id && id < Gates::first_door_id) ||
           (id >= Movers::first_id && id < Crates::first_id);
}

std::string pin_text(Vec2 point) {
    return format_number(point.x) + ',' + format_number(point.y);
}

/// Follows floors in a world.
class LedgeTracer {
public:
    LedgeTracer(const World& world, const MoverRules& mover) : world_{world}, mover_{mover} {}

    /// The floor within `reach` above or below the point.
    std::optional<Hit> floor_near(Vec2 point, double reach) const {
        const std::optional<Hit> hit = ray_cast(world_, point + Vec2{0, reach}, {0, -2 * reach});
        if (!hit) return std::nullopt;
        const Vec2 normal = hit->contact.normal;
        const Box above = Box::standing_at(hit->contact.point + Vec2{0, ground_tolerance},
                                           {edge_inset, outline_step});
        if (std::abs(normal.x) > (mover_.max_gradient + edge_inset) * normal.y ||
            world_.solid_at(above.feet(), all_layers))
            return std::nullopt;
        for (const Sensor& sensor : sensors_in(world_, above)) {
            if (sensor.kind == SensorKind::hazard) return std::nullopt;
        }
        return hit;
    }

    /// The points after `at`, as far as `end_x` or the floor's edge.
    std::vector<Vec2> follow(Vec2 at, double end_x) const {
        std::vector<Vec2> points;
        // Each refused step is halved, which closes in on the edge.
        for (double stride = end_x > at.x ? outline_step : -outline_step;
             std::abs(stride) > edge_inset / 16 && (end_x - at.x) * stride > 0;) {
            if (const std::optional<Vec2> next = step(at, stride)) {
                points.push_back(at = *next);
                stride = std::clamp(2 * stride, -outline_step, outline_step);
            } else {
                stride /= 2;
            }
        }
        return points;
    }

private:
    std::optional<Vec2> step(Vec2 at, double stride) const {
        const double rise =
            mover_.step_height + mover_.max_gradient * std::abs(stride) + edge_inset;
        if (ray_cast(world_, at + Vec2{0, rise}, {stride, 0}, {.one_way = false}))
            return std::nullopt;
        const std::optional<Hit> hit = floor_near(at + Vec2{stride, 0}, rise);
        if (!hit || is_moving_ground(hit->contact.id)) return std::nullopt;
        // Only a slope accounts for more than a step.
        const Vec2 next = hit->contact.point;
        const bool is_level = hit->contact.normal.x == 0 && std::abs(stride) > ground_tolerance;
        if (is_level && std::abs(next.y - at.y) > mover_.step_height + edge_inset)
            return std::nullopt;
        return next;
    }

    const World& world_;
    const MoverRules& mover_;
};

bool is_on_ledge(const Ledge& ledge, Vec2 feet, double half_width, double headroom) {
    const double reach = half_width + ground_tolerance;
    if (feet.x < ledge.left() - reach || feet.x > ledge.right() + reach) return false;
    const Range heights = ledge.heights(feet.x, half_width + outline_step);
    return feet.y >= heights.min - ground_tolerance &&
           feet.y <= heights.max + ground_tolerance + headroom;
}

Buttons toward(double way) {
    if (way == 0) return {};
    return way > 0 ? Button::right : Button::left;
}

}  // namespace

Range Ledge::heights(double x, double reach) const {
    auto point = std::partition_point(outline.begin(), outline.end() - 1,
                                      [&](Vec2 each) { return each.x < x - reach; });
    Range found{point->y, point->y};
    for (; point != outline.end() && point->x <= x + reach; ++point)
        found = {std::min(found.min, point->y), std::max(found.max, point->y)};
    return found;
}

Result<JumpTrial> JumpTrial::from(const AnyGame& game, const JumpRequirement& jump) {
    if (const Result<> can = game.can_be("searched"); !can) return can.error();
    const Tuning& tuning = game.rules().tuning();
    const Atlas* atlas = game.facts().atlas;
    std::optional<std::size_t> room = atlas != nullptr ? atlas->start() : 0;
    if (atlas != nullptr && atlas->rooms().size() > 1 && !jump.room.empty())
        room = atlas->find(jump.room);
    if (!room) return Problem{"there is no room " + quote(jump.room, 80)};
    Moves unlocked;
    for (const std::string& name : jump.abilities) {
        const Moves moves = ability_moves(name, tuning.moves);
        if (!moves.any()) return Problem{"there is no ability " + quote(name, 80)};
        unlocked = unlocked | moves;
    }

    JumpTrial trial{game, *room, unlocked};
    const RunParams& run = tuning.run;
    trial.from_ = jump.from;
    trial.to_ = jump.to;
    trial.run_up_ = std::min(
        1 + run.max_speed * run.max_speed / std::max(2 * run.acceleration, 1e-9), longest_run_up);
    const double margin = spare_ledge + trial.run_up_;
    trial.span_ = {std::min(jump.from.x, jump.to.x) - margin,
                   std::max(jump.from.x, jump.to.x) + margin};
    for (const auto& [point, ledge] :
         {std::pair{jump.from, &trial.takeoff_}, std::pair{jump.to, &trial.landing_}}) {
        Result<Ledge> found = trial.find_ledge(point);
        if (!found) return found.error();
        *ledge = std::move(*found);
    }
    std::optional<AnyState> start = trial.stand_at(jump.from.x);
    if (!start) return Problem{"there is no room to stand at " + pin_text(jump.from)};
    trial.start_ = std::move(*start);
    return trial;
}

Result<AnyState> JumpTrial::place_hero(Vec2 feet) const {
    // The seam only shows a state's parts, but this state is our own.
    AnyState state = game_.start();
    const GameFacts& facts = game_.facts();
    auto* stock = const_cast<AdventureState*>(game_->adventure_state(state.get()));
    auto* stage = const_cast<StageState*>(game_->stage_state(state.get()));
    if (stock != nullptr && facts.adventure != nullptr) {
        Result<AdventureState> placed = facts.adventure->start_in(room_, feet);
        if (!placed) return placed.error();
        *stock = std::move(*placed);
        stock->unlocked = unlocked_;
    } else if (stage != nullptr && facts.stage != nullptr) {
        stage->players[0].checkpoint = feet;
    }
    auto& hero = const_cast<Character&>(game_->hero(state.get(), 0));
    hero.locked = hero.locked - unlocked_;
    if (stock == nullptr) {
        hero.teleport(feet);
        game_->with_world(state.get(),
                          [&](const World& world) { settle(hero, game_.rules(), world); });
    }
    return state;
}

Result<Ledge> JumpTrial::find_ledge(Vec2 point) const {
    const Result<AnyState> there = place_hero(point);
    if (!there) return there.error();
    const Vec2 offset = offset_of(*there);
    Result<Ledge> found = Problem{"a jump needs a game that shows its world"};
    game_->with_world(there->get(), [&](const World& world) {
        const LedgeTracer tracer{world, game_.rules().mover()};
        // The feet's middle may overhang an edge.
        std::optional<Hit> floor;
        for (const double aside : {0.0, -0.25, 0.25, -0.5, 0.5, -1.0, 1.0}) {
            if (!floor)
                floor = tracer.floor_near(point - offset + Vec2{aside * pin_reach, 0}, pin_reach);
        }
        if (!floor || is_moving_ground(floor->contact.id)) {
            found = Problem{"there is no safe, fixed ground at " + pin_text(point)};
            return;
        }
        const Vec2 middle = floor->contact.point;
        std::vector<Vec2> outline = tracer.follow(middle, span_.min - offset.x);
        std::reverse(outline.begin(), outline.end());
        outline.push_back(middle);
        const std::vector<Vec2> right = tracer.follow(middle, span_.max - offset.x);
        outline.insert(outline.end(), right.begin(), right.end());
        for (Vec2& each : outline) each = each + offset;
        found = Ledge{std::move(outline)};
    });
    return found;
}

std::optional<AnyState> JumpTrial::stand_at(double x) const {
    const double half_width = game_.rules().tuning().body.width / 2;
    // Clear of any wall or hazard at the ends, if the ledge is long enough.
    const double inset =
        std::min(half_width + edge_inset, (takeoff_.right() - takeoff_.left()) / 2);
    x = std::min(std::max(x, takeoff_.left() + inset), takeoff_.right() - inset);
    Result<AnyState> state = place_hero({x, takeoff_.heights(x, half_width + outline_step).max});
    if (!state) return std::nullopt;
    // On a slope it starts a little above the ground.
    for (Ticks left = game_.rules().ticks(1); left > 0 && place_of(*state) == Place::air; --left) {
        const Input idle;
        game_->step(state->get(), {&idle, 1});
    }
    const Place place = place_of(*state);
    const Body& body = game_->hero(state->get(), 0).body;
    if (body.stuck || body.crushed || place == Place::air || place == Place::astray)
        return std::nullopt;
    return std::move(*state);
}

/// Of the room that the state counts from. One in another plane is far away.
Vec2 JumpTrial::offset_of(const AnyState& state) const {
    const Atlas* atlas = game_.facts().atlas;
    const std::size_t room = game_->room(state.get());
    if (atlas == nullptr || room == room_) return {};
    const bool same_plane = atlas->rooms()[room].plane == atlas->rooms()[room_].plane;
    return same_plane ? atlas->offset(room_, room) : Vec2{1e9, 1e9};
}

Vec2 JumpTrial::feet_of(const AnyState& state) const {
    return offset_of(state) + game_->hero(state.get(), 0).body.position;
}

JumpTrial::Place JumpTrial::place_of(const AnyState& state) const {
    if (game_->lost(state.get())) return Place::astray;
    const Character& hero = game_->hero(state.get(), 0);
    const Body& body = hero.body;
    const Vec2 feet = feet_of(state);
    const double half_width = body.size.x / 2;
    if (game_->won(state.get())) {
        return is_on_ledge(landing_, feet, half_width, body.grounded ? 0 : goal_height)
                   ? Place::landing
                   : Place::astray;
    }
    if (!body.grounded) {
        // A body can land on a corner and run off it within one tick, which renews its jump.
        const Vec2 touched = offset_of(state) + body.ground.point;
        if (hero.coyote.ticks_away == 1 && !is_on_ledge(takeoff_, touched, half_width, 0) &&
            !is_on_ledge(landing_, touched, half_width, 0))
            return Place::astray;
        return feet.x < span_.min - spare_ledge || feet.x > span_.max + spare_ledge ? Place::astray
                                                                                    : Place::air;
    }
    if (is_on_ledge(landing_, feet, half_width, 0)) return Place::landing;
    return is_on_ledge(takeoff_, feet, half_width, 0) ? Place::takeoff : Place::astray;
}

JumpTrial::Place JumpTrial::play(AnyState& state, Buttons held, Buttons before, Path& path) const {
    const Input input = Input::from({held}, before);
    const bool died = game_->step(state.get(), {&input, 1}).has(Event::die);
    path.push_back(feet_of(state));
    return died ? Place::astray : place_of(state);
}

JumpTrial::RunUp JumpTrial::run_from(double x) const {
    RunUp run;
    std::optional<AnyState> state = stand_at(x);
    if (!state) return run;
    const Rules& rules = game_.rules();
    const double way = to_.x >= from_.x ? 1 : -1;
    const double edge =
        (way > 0 ? takeoff_.right() : takeoff_.left()) + way * rules.tuning().body.width / 2;
    run.path.push_back(feet_of(*state));
    run.states.push_back(*state);
    Place place = Place::takeoff;
    for (Ticks tick = 0; tick < rules.ticks(longest_trial_seconds); ++tick) {
        const double before = run.path.back().x;
        const bool stood = place == Place::takeoff;
        place = play(*state, toward(way), tick == 0 ? Buttons{} : toward(way), run.path);
        run.lands = place == Place::landing;
        if (stood && place != Place::takeoff) run.spare = (edge - before) * way;
        if (run.lands || place == Place::astray || run.path.back().x == before) break;
        const bool can_jump = game_->hero(state->get(), 0).coyote.open(rules.coyote_ticks());
        if (can_jump) run.states.push_back(*state);
        if (place == Place::takeoff && (run.path.back().x - to_.x) * way > 0) break;
    }
    return run;
}

/// Jumps after that tick of the run, and steers for the landing. With `air_moves` it dashes and
/// jumps again whenever it sinks toward the landing's height.
std::optional<JumpTrial::Path> JumpTrial::leap(const RunUp& run, std::size_t tick,
                                               bool air_moves) const {
    const Rules& rules = game_.rules();
    const RunParams air = airborne(rules.tuning().run);
    AnyState state = run.states[tick];
    Path path{run.path.begin(), run.path.begin() + static_cast<std::ptrdiff_t>(tick) + 1};
    Buttons before = tick == 0 ? Buttons{} : toward(to_.x >= from_.x ? 1 : -1);
    int air_jumps = air_moves ? rules.tuning().jump.air_jumps : 0;
    bool dashes = air_moves && rules.enabled().has(Move::dash);
    for (Ticks left = rules.ticks(longest_trial_seconds); left > 0; --left) {
        const Character& hero = game_->hero(state.get(), 0);
        const Vec2 velocity = hero.body.velocity;
        const Vec2 feet = path.back();
        const double braking =
            velocity.x * std::abs(velocity.x) / std::max(2 * air.turn_acceleration, 1e-9);
        Buttons held = toward(to_.x - feet.x - braking) | Button::jump;
        const bool sinks = velocity.y < 0 && feet.y < to_.y + pin_reach && !hero.control.any() &&
                           before.has(Button::jump);
        if (sinks && std::exchange(dashes, false))
            held = held | Button::dash;
        else if (sinks && air_jumps-- > 0)
            held = held - Button::jump;
        else if (sinks && feet.y < std::min(to_.y, from_.y) - spare_ledge / 2)
            break;
        const Place place = play(state, held, std::exchange(before, held), path);
        if (place == Place::landing) return path;
        if (place != Place::air) break;
    }
    return std::nullopt;
}

std::optional<JumpTrial::Path> JumpTrial::try_run(const RunUp& run, bool only_late) const {
    if (run.lands) return run.path;
    const Moves usable = game_.rules().enabled() - game_->hero(start_.get(), 0).locked;
    const bool has_air_moves = usable.has(Move::dash) || usable.has(Move::air_jump);
    const std::size_t count = run.states.size();
    const std::size_t stride = count / spread_takeoffs + 1;
    for (std::size_t back = 0; back < count; back += back < late_takeoffs ? 1 : stride) {
        if (only_late && back >= late_takeoffs) break;
        if (std::optional<Path> path = leap(run, count - 1 - back, false)) return path;
    }
    return has_air_moves && count > 0 ? leap(run, count - 1, true) : std::nullopt;
}

std::optional<JumpTrial::Path> JumpTrial::try_plain_jumps() const {
    const double way = to_.x >= from_.x ? 1 : -1;
    const double x = std::clamp(from_.x - way * run_up_, takeoff_.left(), takeoff_.right());
    const RunUp run = run_from(x);
    if (std::optional<Path> path = try_run(run, false)) return path;
    if (run.spare <= edge_inset) return std::nullopt;
    // The same run, timed to leave from the very edge.
    return try_run(run_from(run.path[0].x + way * (run.spare - edge_inset)), true);
}

std::optional<JumpTrial::Path> JumpTrial::replay(const Script& script) const {
    AnyState state = start_;
    Path path{feet_of(state)};
    Buttons before;
    for (const Input& input : to_inputs(script)) {
        const Place place = play(state, input.held, std::exchange(before, input.held), path);
        if (place == Place::landing) return path;
        if (place == Place::astray) break;
    }
    return std::nullopt;
}

Result<std::unique_ptr<search::ScopedSearch>> JumpTrial::begin_search(
    std::size_t max_states) const {
    const Result<WorldLayout> world = WorldLayout::of(game_);
    if (!world) return world.error();
    const Vec2 origin = world->rooms()[room_].origin();
    constexpr double spare_height = 8 * spare_ledge;
    const Box area{{span_.min - spare_ledge, std::min(from_.y, to_.y) - spare_height},
                   {span_.max + spare_ledge, std::max(from_.y, to_.y) + spare_height}};
    search::Scope scope{
        .ends = [this](const AnyState& state) { return place_of(state) == Place::astray; },
        .area = area.moved(origin),
        .destination_only = true};
    const Destination destination{
        .place = origin + to_ + Vec2{0, game_.rules().tuning().body.height / 2},
        .arrived_in_game = [this](const AnyState& state) {
            return place_of(state) == Place::landing;
        }};
    return std::make_unique<search::ScopedSearch>(game_, *world, start_, std::move(scope),
                                                  SearchOptions{.max_states = max_states},
                                                  destination, search::Effort::verdict);
}

}  // namespace hangtime::detail::requirements
