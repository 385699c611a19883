#include "analysis/playtest/flights.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime::playtest {
namespace {

/// Any longer, and another top speed would move the take-off by more than a player lets it.
constexpr double run_up_seconds = 0.1;
/// A shorter time in the air is a bump.
constexpr double least_air_seconds = 0.1;
constexpr double most_air_seconds = 20;
/// Tiles by which a floor may rise or fall in one step and still be the same floor.
constexpr double floor_tolerance = 0.6;
constexpr double longest_runway = 24;  // tiles

const EventRecord* own_event(const Events& events, Event type) {
    const auto* found = std::find_if(events.begin(), events.end(), [&](const EventRecord& event) {
        return event.type == type && event.actor == 0;
    });
    return found != events.end() ? found : nullptr;
}

/// `origin` is that of the room in `last`, and is brought up to date.
Sighting sight(const AnyGame& game, const void* state, const Events& events,
               const std::optional<Sighting>& last, Vec2& origin) {
    const Character& hero = game->hero(state, 0);
    const std::size_t room = game->room(state);
    if (!last || last->room != room) origin = room_origin(game, room);
    const EventRecord* death = own_event(events, Event::die);
    const bool holding = hero.control.has(Move::ladder) || hero.control.has(Move::climb) ||
                         hero.control.has(Move::ledge_grab) || hero.control.has(Move::rope) ||
                         hero.active.has(Move::swim);
    return {.room = room,
            .feet = origin + (death != nullptr ? death->position : hero.body.feet()),
            .alive = death == nullptr && !game->lost(state),
            .footing = hero.body.grounded || holding,
            .arrived = game->won(state) || own_event(events, Event::portal) != nullptr};
}

/// Adds a tick to a trace. A footing is left to the caller.
void extend(Trace& trace, const Sighting& now, const Events& events) {
    if (own_event(events, Event::portal) == nullptr) trace.path.push_back(now.feet);
    if (now.arrived) trace.end = Trace::End::arrival;
    if (!now.alive) trace.end = Trace::End::death;
}

/// A slice of the body, just too high for a floor to reach. `feet` count from the world's room.
Box slice_over(Vec2 feet, const Body& body) {
    const Vec2 half{0.45 * body.size.x, 0.05};
    const Vec2 above = feet + Vec2{0, body.up() * (floor_tolerance + half.y)};
    return {above - half, above + half};
}

/// Empty at a drop or a hazard.
std::optional<double> floor_under(const World& world, Vec2 feet, const Body& body) {
    const Box sole = slice_over(feet, body);
    const std::optional<Hit> hit = box_cast(world, sole, {0, -body.up() * 2 * floor_tolerance});
    if (!hit) return std::nullopt;
    const double drop = -body.up() * 2 * floor_tolerance * hit->fraction;
    for (const Sensor& sensor : sensors_in(world, sole.swept({0, drop}))) {
        if (sensor.kind == SensorKind::hazard) return std::nullopt;
    }
    return feet.y + body.up() * floor_tolerance + drop;
}

/// The way that it went before it fell below its take-off, where a player only flounders.
int heading_of(std::span<const Vec2> in_air, Vec2 take_off, const Character& hero) {
    constexpr double least = 0.01;  // tiles
    double reach = 0;
    for (const Vec2 point : in_air) {
        if (std::abs(point.x - take_off.x) > std::abs(reach)) reach = point.x - take_off.x;
        if (hero.body.up() * (take_off.y - point.y) > Runway::step) break;
    }
    if (std::abs(reach) < least) return hero.facing;
    return reach < 0 ? -1 : 1;
}

Runway walk_runway(const RecordedFlight& flight, const Launch& launch) {
    const AnyGame& game = *launch.game;
    const Character& hero = game->hero(launch.state.get(), 0);
    const std::span<const Vec2> path = flight.trace.path;
    const auto in_air = path.subspan(static_cast<std::size_t>(flight.first_in_air - launch.tick));
    Runway runway{.start = path.front(),
                  .direction = heading_of(in_air, flight.take_off, hero),
                  .up = hero.body.up()};
    double flown = 0;
    for (const Vec2 point : path)
        flown = std::clamp(runway.direction * (point.x - runway.start.x), flown, longest_runway);
    const bool left_floor =
        flight.trace.end == Trace::End::death ||
        std::abs(flight.trace.path.back().y - flight.take_off.y) > floor_tolerance;
    const Vec2 origin = room_origin(game, game->room(launch.state.get()));
    runway.heights.push_back(runway.start.y);
    game->with_world(launch.state.get(), [&](const World& world) {
        // A little past the flight, only to find a wall that stopped it.
        for (int steps = 1; (steps - 2) * Runway::step < flown; ++steps) {
            const Vec2 next = runway.last() + Vec2{runway.direction * Runway::step, 0} - origin;
            const bool wall = overlaps(world, slice_over(next, hero.body));
            const auto floor = wall ? std::nullopt : floor_under(world, next, hero.body);
            if (!floor) {
                runway.ends = wall || (steps + 1) * Runway::step < flown || left_floor;
                return;
            }
            runway.heights.push_back(origin.y + *floor);
        }
    });
    return runway;
}

std::size_t bytes_of_state(const AnyGame& game, const void* state) {
    const AdventureState* stock = game->adventure_state(state);
    if (stock == nullptr) return game.facts().state_bytes;
    return game.facts().state_bytes + stock->actors.size() * sizeof(Actor) +
           stock->crates.size() * sizeof(Crate) + stock->movers.size() * sizeof(MoverClock) +
           (stock->awake.size() + stock->kept.size()) * sizeof(RoomState);
}

}  // namespace

Vec2 Runway::last() const {
    return {start.x + direction * step * static_cast<double>(heights.size() - 1), heights.back()};
}

bool Runway::holds(Vec2 feet) const {
    const double steps = std::max(direction * (feet.x - start.x) / step, 0.0);
    const auto count = static_cast<double>(heights.size());
    if (ends && steps > count + 0.5) return false;
    const auto index = static_cast<std::size_t>(std::min(steps, count - 1));
    return std::abs(feet.y - heights[index]) < floor_tolerance;
}

Trace fly_again(const RecordedFlight& flight, const AnyGame& game, const Recording& recording) {
    const Launch& launch = *flight.launch;
    AnyState state = game.copy_of(launch.state.get());
    Vec2 origin;
    Sighting now = sight(game, state.get(), {}, std::nullopt, origin);
    Trace trace{.path = {now.feet}};
    std::vector<Input> inputs;
    const Ticks least_air = game.rules().ticks(least_air_seconds);
    const Ticks limit = flight.first_in_air + game.rules().ticks(most_air_seconds);
    Ticks in_air = 0;
    for (Ticks tick = launch.tick + 1; trace.end == Trace::End::none && tick <= limit; ++tick) {
        if (tick <= flight.last) {
            const std::span<const Input> recorded = recording.inputs_at(tick);
            inputs.assign(recorded.begin(), recorded.end());
        } else {
            for (Input& input : inputs) input.pressed = input.released = {};
        }
        const Events events = game->step(state.get(), inputs);
        now = sight(game, state.get(), events, now, origin);
        extend(trace, now, events);
        if (trace.end == Trace::End::none && now.footing &&
            (in_air >= least_air || tick >= flight.last))
            trace.end = Trace::End::footing;
        in_air = now.footing ? 0 : in_air + 1;
    }
    return trace;
}

RunReader::RunReader(std::shared_ptr<const PlaytestRun> run, Playback playback,
                     std::size_t launch_bytes)
    : summary{.run = std::move(run), .ghost = Ghost{playback.recording().tick_rate}},
      launch_bytes_left{launch_bytes},
      playback_{std::move(playback)},
      viewed_{!summary.run->recording.game.empty() && playback_.game().is_stage()} {
    const std::shared_ptr<const Level>& level = summary.run->recording.level;
    if (!viewed_ || !level) return;
    const Rules& rules = playback_.game().rules();
    const Result<Stage> stage =
        Stage::from(level, rules.tuning(), rules.tick_rate(), read_moves(*level).locked);
    Result<Adventure> stock = stage ? Adventure::from(*stage) : stage.error();
    if (!stock || stock->things().empty()) return;
    stand_in_ = std::move(stock).value();
    stand_in_state_ = stand_in_->start(playback_.recording().players);
}

/// A tick's outcome is read from the state that the next began with. That has what the game did
/// between the two, which in a view is all that it did.
Result<> RunReader::step() {
    if (Result<> followed = game_ ? Result<>{} : follow_game(); !followed) return followed;
    if (playback_.done()) {
        finish();
        return {};
    }
    if (Result<> stepped = playback_.step(); !stepped) return stepped;
    if (const std::optional<Ticks> tick = playback_.first_difference()) {
        const Warnings& causes = playback_.warnings();
        return Problem{"it does not play back as it was recorded, from tick " +
                       std::to_string(*tick) + (causes.empty() ? "" : "; " + causes[0].message)};
    }
    if (Result<> followed = follow_game(); !followed) return followed;
    if (stand_in_) return step_stand_in();
    observe(playback_.any_before(), playback_.tick() - 1);
    if (!viewed_) events_ = playback_.events();
    return {};
}

Result<> RunReader::follow_game() {
    const Rules& rules = playback_.game().rules();
    if (std::exchange(rules_, rules.identity()) == rules.identity()) return {};
    if (stand_in_) {
        if (Result<> tuned = stand_in_->retune(rules.tuning(), rules.tick_rate()); !tuned)
            return tuned;
    }
    game_ = std::make_shared<const AnyGame>(stand_in_ ? AnyGame{*stand_in_} : playback_.game());
    if (first_game) return {};
    first_game = game_;
    seen_ = game_->start();
    return {};
}

Result<> RunReader::step_stand_in() {
    stand_in_state_.stage = playback_.before();
    if (Result<> valid = stand_in_->validate(stand_in_state_); !valid) return valid;
    observe(&stand_in_state_, playback_.tick() - 1);
    const Events events = stand_in_->step(stand_in_state_, playback_.inputs());
    events_.clear();
    if (const EventRecord* portal = own_event(events, Event::portal)) events_.push(*portal);
    return {};
}

void RunReader::observe(const void* state, Ticks tick) {
    if (summary.finished) return;
    const AnyGame& game = *game_;
    const Sighting now = sight(game, state, events_, last_, origin_);
    game->copy_state(seen_.get(), state);
    summary.ghost.record(game, seen_);
    summary.seconds = 1.0 * (tick - playback_.recording().first_tick) / game.rules().tick_rate();
    summary.finished = game->won(state);
    if (last_ && last_->alive && !now.alive) {
        const bool fell_out = last_->room == now.room && bottom_ && now.feet.y < origin_.y;
        deaths.push_back({now.room, now.feet, fell_out ? *bottom_ : now.feet});
        ++summary.deaths;
    }

    if (now.footing || now.feet.y >= origin_.y)
        bottom_.reset();
    else if (!bottom_ && last_ && last_->feet.y >= origin_.y)
        bottom_ = last_->feet;

    if (!flight_ && !now.footing && run_up_ticks_ > 0) take_off(tick);
    if (flight_) {
        Trace& trace = flight_->trace;
        extend(trace, now, events_);
        if (trace.end == Trace::End::none && now.footing) trace.end = Trace::End::footing;
        if (trace.end != Trace::End::none)
            end_flight(tick);
        else if (tick - flight_->first_in_air >= game.rules().ticks(most_air_seconds))
            flight_.reset();
    }
    if (now.arrived || !now.alive) run_up_ticks_ = 0;
    last_ = now;
    if (now.footing && now.alive && !summary.finished) keep_footing(state, tick);
}

void RunReader::keep_footing(const void* state, Ticks tick) {
    const auto capacity = static_cast<std::size_t>(game_->rules().ticks(run_up_seconds));
    const std::size_t slot = run_up_ticks_++ % capacity;
    if (slot == run_up_.size()) run_up_.push_back({{game_, game_->start()}, {}});
    Footing& footing = run_up_[slot];
    footing.launch.game = game_;
    footing.launch.tick = tick;
    footing.feet = last_->feet;
    (*game_)->copy_state(footing.launch.state.get(), state);
}

void RunReader::take_off(Ticks tick) {
    const std::size_t kept = std::min(run_up_ticks_, run_up_.size());
    const auto footing = [&](std::size_t index) -> const Footing& {
        return run_up_[(run_up_ticks_ - kept + index) % run_up_.size()];
    };
    flight_ = {.room = last_->room,
               .take_off = last_->feet,
               .first_in_air = tick,
               .launch = footing(0).launch};
    for (std::size_t index = 0; index < kept; ++index)
        flight_->trace.path.push_back(footing(index).feet);
    run_up_ticks_ = 0;
}

void RunReader::end_flight(Ticks tick) {
    constexpr std::size_t game_bytes = 64 << 10;  // a guess: rules, and a stage for each room
    RecordedFlight flight = *std::exchange(flight_, std::nullopt);
    if (flight.trace.end == Trace::End::footing &&
        tick - flight.first_in_air < game_->rules().ticks(least_air_seconds))
        return;
    const Launch& launch = *flight.launch;
    flight.last = tick;
    for (Ticks at = launch.tick + 1; at <= tick; ++at) {
        const Input& input = playback_.recording().inputs_at(at)[0];
        flight.pressed = flight.pressed || (input.pressed | input.held).has(Button::jump);
    }
    flight.runway = walk_runway(flight, launch);
    const std::size_t bytes = bytes_of_state(*launch.game, launch.state.get()) +
                              (launch.game.get() != last_launched_ ? game_bytes : 0);
    if (bytes <= launch_bytes_left) {
        launch_bytes_left -= bytes;
        last_launched_ = launch.game.get();
    } else {
        flight.launch.reset();
    }
    flights.push_back(std::move(flight));
}

void RunReader::finish() {
    if (stand_in_ && !last_) stand_in_state_.stage = playback_.state();
    observe(stand_in_ ? &stand_in_state_ : playback_.any_state(), playback_.tick());
    done_ = true;
}

}  // namespace hangtime::playtest
