#include "conformance/trip.hpp"

#include <cmath>

namespace hangtime::test {

Tuning plain_tuning() {
    Tuning tuning;
    tuning.run = {
        .acceleration = 1e6, .deceleration = 1e6, .turn_acceleration = 1e6, .air_control = 1};
    tuning.jump = {.height = 4, .fall_multiplier = 1, .max_fall_speed = 30, .buffer_time = 0.1};
    tuning.assist = {.corner_nudge = 0, .ledge_nudge = 0};
    tuning.respawn.fall_depth = 1e6;
    return tuning;
}

Trip::Trip(const Variant& variant, const Scene& scene, const Tuning& tuning, int tick_rate)
    : frame_{scene, variant.mirrored},
      stage_{Stage::from(frame_.build(scene), tuning, tick_rate).value()},
      back_end_{variant.make(stage_)},
      state_{stage_.start()} {}

Trip& Trip::start(Vec2 feet, Vec2 velocity, Layers mask) {
    Character hero{frame_.to_level(feet)};
    hero.body.velocity = frame_.flip(velocity);
    hero.body.mask = mask;
    settle(hero, stage_.rules(), back_end_->world());
    state_.players[0] = {hero};
    held_ = {};
    path = {position()};
    events.clear();
    ticks_in_air = ticks_at_wall = 0;
    return *this;
}

Trip& Trip::hold(Ticks ticks, const Controls& controls) {
    for (; ticks > 0; --ticks) {
        Input input = Input::from(controls, held_);
        input.stick_x = static_cast<std::int8_t>(frame_.flip({1.0 * input.stick_x, 0}).x);
        held_ = controls.held;
        for (EventRecord event : back_end_->step(state_, input)) {
            event.position = frame_.to_scene(event.position);
            event.tick = static_cast<Ticks>(path.size());
            events.push_back(event);
        }
        state_.players[0].dead_ticks = 0;  // to see what becomes of a crushed body
        record();
    }
    return *this;
}

Trip& Trip::until(Event event, const Controls& controls) {
    const int before = count(event);
    for (Ticks ticks = stage_.rules().ticks(10); ticks > 0; --ticks) {
        if (hold(1, controls).count(event) > before) return *this;
    }
    ADD_FAILURE() << "no " << event_name(event);
    return *this;
}

MoveResult Trip::request(Vec2 displacement) {
    Body& moved = state_.hero().body;
    const Vec2 motion = frame_.flip(displacement);
    moved.velocity = motion * stage_.rules().tick_rate();
    const MoveResult result = move_body(moved, motion, stage_.rules().mover(), back_end_->world());
    record();
    return result;
}

void Trip::record() {
    const Body& now = body();
    path.push_back(position());
    ticks_in_air += !now.grounded;
    ticks_at_wall += now.wall != 0;
    const bool sound =
        std::isfinite(now.position.x + now.position.y + now.velocity.x + now.velocity.y) &&
        (now.crushed || now.stuck ||
         !hangtime::overlaps(stage_.world_at(state_.tick), now.bounds().grown(-hair), {now.mask}));
    if (sound || faulted_) return;
    faulted_ = true;
    ADD_FAILURE() << "in a solid at " << testing::PrintToString(position()) << " on tick "
                  << path.size() - 1;
}

EventRecord Trip::first(Event event) const {
    for (const EventRecord& record : events) {
        if (record.type == event) return record;
    }
    ADD_FAILURE() << "no " << event_name(event);
    return {};
}

std::optional<Hit> Trip::to_scene(std::optional<Hit> hit) const {
    if (!hit) return hit;
    hit->contact.point = frame_.to_scene(hit->contact.point);
    hit->contact.normal = frame_.flip(hit->contact.normal);
    hit->velocity = frame_.flip(hit->velocity);
    return hit;
}

std::optional<Hit> Trip::ray_cast(Vec2 from, Vec2 motion, const QueryFilter& filter) const {
    return to_scene(
        hangtime::ray_cast(back_end_->world(), frame_.to_level(from), frame_.flip(motion), filter));
}

std::optional<Hit> Trip::box_cast(const Box& box, Vec2 motion, const QueryFilter& filter) const {
    return to_scene(
        hangtime::box_cast(back_end_->world(), frame_.to_level(box), frame_.flip(motion), filter));
}

bool Trip::overlaps(const Box& box, const QueryFilter& filter) const {
    return hangtime::overlaps(back_end_->world(), frame_.to_level(box), filter);
}

}  // namespace hangtime::test
