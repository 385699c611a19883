// The tuning's parameter table, and the presets.
#include <algorithm>
#include <array>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>

#include "character/inside.hpp"
#include "motion/limits.hpp"

namespace hangtime {

void describe(ParamTable& table, RespawnParams& respawn) {
    table.add(
        "delay", respawn.delay,
        {Unit::window, legal::duration, {0, 2}, "How long it takes to come back after dying."});
    table.add("fall_depth", respawn.fall_depth,
              {Unit::tiles, {0, 1e6}, {0, 30}, "A fall this far out of the level kills."});
}

void describe(ParamTable& table, ActorParams& actor) {
    table.add("width", actor.width, {Unit::tiles, {0.1, 100}, {0.25, 2}, "Width of its body."});
    table.add("height", actor.height, {Unit::tiles, {0.1, 100}, {0.25, 3}, "Height of its body."});
    table.add("speed", actor.speed, {Unit::speed, {0, 20}, {0, 8}, "How fast it goes sideways."});
    table.add("hits", actor.hits, {Unit::none, {1, 100}, {1, 5}, "Strikes that defeat it."});
    table.add("stun_time", actor.stun_time,
              {Unit::window, legal::duration, {0, 2}, "How long a strike leaves it harmless."});
    table.add("stompable", actor.stompable, "Landing on it defeats it, instead of hurting.");
}

void describe(ParamTable& table, HopperParams& hopper) {
    describe(table, hopper.actor);
    table.add("hop_height", hopper.hop_height,
              {Unit::tiles, {0.1, 100}, {0.5, 6}, "How high it hops."});
    table.add("time_to_apex", hopper.time_to_apex,
              {Unit::seconds, {0.05, 5}, {0.15, 1}, "How long a hop takes to reach its top."});
    table.add("rest_time", hopper.rest_time,
              {Unit::window, legal::duration, {0, 3}, "How long it rests between hops."});
    table.add("sight", hopper.sight,
              {Unit::tiles, legal::distance, {0, 20}, "It hops at a player who is this near."});
}

void describe(ParamTable& table, StompParams& stomp) {
    table.add("bounce", stomp.bounce,
              {Unit::factor,
               legal::factor,
               {0, 2},
               "Height of the bounce off an actor, against a jump's."});
    table.add("held_bounce", stomp.held_bounce,
              {Unit::factor, legal::factor, {0, 2}, "The same with jump held."});
}

void describe(ParamTable& table, CrateParams& crate) {
    table.add(
        "push_speed", crate.push_speed,
        {Unit::speed, legal::speed, {0, 10}, "How fast a crate is pushed. At 0 it cannot be."});
    table.add("max_row", crate.max_row,
              {Unit::none, {1, 128}, {1, 64}, "The most crates that are pushed at once."});
    table.add(
        "gravity", crate.gravity,
        {Unit::acceleration, legal::acceleration, {10, 150}, "How quickly a fall speeds up."});
    table.add("max_fall_speed", crate.max_fall_speed,
              {Unit::speed, legal::speed, {5, 40}, "The fastest that a crate falls."});
    table.add("step_height", crate.step_height,
              {Unit::tiles, {0, 10}, {0, 0.5}, "A crate slides over bumps this high."});
    table.add("respawn_delay", crate.respawn_delay,
              {Unit::window,
               legal::duration,
               {0, 5},
               "How long a crushed or lost crate takes to come back. At 0 it never does."});
}

void describe(ParamTable& table, Tuning& tuning) {
    table.group("run", tuning.run);
    table.group("jump", tuning.jump);
    table.group("body", tuning.body);
    table.group("assist", tuning.assist);
    table.group("material", tuning.material);
    table.group("platform", tuning.platform);
    table.group("fast_fall", tuning.fast_fall);
    table.group("wall", tuning.wall);
    table.group("climb", tuning.climb);
    table.group("ledge_grab", tuning.ledge_grab);
    table.group("ladder", tuning.ladder);
    table.group("crouch", tuning.crouch);
    table.group("dash", tuning.dash);
    table.group("strike", tuning.strike);
    table.group("hurt", tuning.hurt);
    table.group("respawn", tuning.respawn);
    // A game's own move keeps its keys if it has one of these names.
    const auto is_free = [names = tuning.moves.names()](std::string_view group) {
        return std::none_of(names.begin(), names.end(),
                            [&](const std::string& name) { return lower_case(name) == group; });
    };
    if (is_free("rope")) table.group("rope", tuning.rope);
    if (is_free("swim")) table.group("swim", tuning.swim);
    if (is_free("flip")) table.group("flip", tuning.flip);
    if (is_free("crate")) table.group("crate", tuning.crate);
    for (const auto& move : detail::Inside::moves(tuning.moves)) {
        table.group(move->name, *move);
        // The rule keeps the move alive for the table, should `tuning = Tuning{}` drop it.
        table.require([kept = move] { return Result<>{}; });
    }
    table.group("hit_stop", tuning.hit_stop);
    table.group("flash", tuning.flash);
    table.group("shake", tuning.shake);
    table.group("squash", tuning.squash);
    table.group("camera", tuning.camera);
    table.group("kick", tuning.kick);
    table.group("impact", tuning.impact);
    if (is_free("walker")) table.group("walker", tuning.walker);
    if (is_free("hopper")) table.group("hopper", tuning.hopper);
    if (is_free("thorny")) table.group("thorny", tuning.thorny);
    if (is_free("stomp")) table.group("stomp", tuning.stomp);
    if (is_free("springboard")) table.group("springboard", tuning.springboard);
    if (is_free("props")) table.group("props", tuning.props);
}

namespace {

// The presets' figures are published ones, in each game's own pixels. The manual lists them, and
// says which values were chosen instead.

/// Sets the height and time that a held jump has with this launch speed and gravity.
void set_arc(JumpParams& jump, double speed, double gravity) {
    const Gravity held{gravity, gravity, 0, jump.sustain_time, jump.hang_speed, jump.hang_gravity};
    jump.time_to_apex = time_to_apex(held, speed);
    jump.height = fall(held, speed, jump.time_to_apex).distance;
}

void make_precise(Tuning& tuning) {
    constexpr double px = 1.0 / 8;
    tuning.body = {.width = 8 * px, .height = 11 * px};
    tuning.run = {90 * px, 1000 * px, 1000 * px, 1000 * px, 0.65};
    tuning.run.overspeed_deceleration = 400 * px;
    tuning.run.wall_memory = 0.06;
    tuning.jump = {.fall_multiplier = 1,
                   .max_fall_speed = 160 * px,
                   .coyote_time = 0.1,
                   .buffer_time = 0.08,
                   .release = JumpRelease::sustain,
                   .sustain_time = 0.2,
                   .hang_speed = 40 * px,
                   .hang_gravity = 0.5,
                   .boost = 40 * px};
    set_arc(tuning.jump, 105 * px, 900 * px);
    tuning.assist.corner_nudge = 4 * px;
    tuning.platform = {.memory = 0.16, .max_side_speed = 250 * px, .max_up_speed = 130 * px};
    tuning.fast_fall = {
        .enabled = true, .gravity = 1, .max_speed = 240 * px, .acceleration = 300 * px};
    tuning.wall = {.enabled = true,
                   .slide_speed = 160 * px,
                   .slide_start_speed = 20 * px,
                   .slide_ramp_time = 1.2,
                   .jump_height = tuning.jump.height,
                   .jump_speed = 130 * px,
                   .reach = 3 * px,
                   .coyote_time = 0,
                   .buffer_time = 0.08,
                   .lock_time = 0.16};
    tuning.climb = {true, 45 * px, 80 * px, 110, 45, 10, 27.5};
    tuning.crouch = {.enabled = true, .height_multiplier = 6.0 / 11};
    tuning.dash = {.enabled = true,
                   .distance = 240 * px * 0.15,
                   .time = 0.15,
                   .exit_speed = 160 * px,
                   .freeze_time = 0.05,
                   .cooldown = 0.2,
                   .buffer_time = 0.08,
                   .corner_nudge = 4 * px,
                   .one_way_nudge = 6 * px,
                   .jump_multiplier = 260.0 / 240};
    tuning.camera.follow_rate = 4.605;
}

void make_classic(Tuning& tuning) {
    constexpr double px = 1.0 / 16;
    tuning.run = {150 * px, 200 * px, 200 * px, 400 * px, 1};
    tuning.run.air_brake = 0;
    tuning.jump = {.fall_multiplier = 3.5,
                   .max_fall_speed = 40,
                   .coyote_time = 0,
                   .release = JumpRelease::gravity,
                   .release_gravity = 3.5,
                   .run_bonus = 1};
    set_arc(tuning.jump, 240 * px, 450 * px);
}

void make_momentum(Tuning& tuning) {
    constexpr double px = 1.0 / 16;
    tuning.run = {360 * px, 169 * px, 169 * px, 1800 * px, 337.5 / 169};
    tuning.run.air_brake = 0;
    tuning.run.air_turn = 169.0 / 1800;
    tuning.run.overspeed_deceleration = 0;
    tuning.jump = {.fall_multiplier = 1,
                   .max_fall_speed = 50,
                   .release = JumpRelease::clamp,
                   .cut_speed = 240 * px};
    set_arc(tuning.jump, 390 * px, 787.5 * px);
}

void make_knight(Tuning& tuning) {
    constexpr double gravity = 50;
    tuning.run = {8.3, 1e6, 1e6, 1e6, 1};
    tuning.jump = {.fall_multiplier = 1,
                   .cut_multiplier = 0,
                   .max_fall_speed = 20,
                   .coyote_time = 0.04,
                   .buffer_time = 0.04,
                   .air_jumps = 1,
                   .sustain_time = 0.2};
    set_arc(tuning.jump, 16.65, gravity);
    tuning.wall = {.enabled = true, .slide_speed = 8, .jump_height = 4.5};
    tuning.dash = {.enabled = true,
                   .distance = 20 * 0.25,
                   .time = 0.25,
                   .directions = DashDirections::two,
                   .exit_speed = 8.3,
                   .cooldown = 0.6};
    tuning.strike = {.enabled = true, .pogo_height = 12 * 12 / (2 * gravity)};
}

constexpr std::array preset_list{
    Preset{"default", "Run and jump, responsive and forgiving."},
    Preset{"precise", "Tight and quick, with walls, climbing and an eight-way dash."},
    Preset{"classic", "Slow to start and stop, with a higher jump at a run."},
    Preset{"momentum", "Builds up great speed, and keeps it."},
    Preset{"knight", "Starts and stops at once, with an air jump, a dash and a sword."}};
constexpr std::array<void (*)(Tuning&), preset_list.size()> preset_makers{
    [](Tuning&) {}, make_precise, make_classic, make_momentum, make_knight};

}  // namespace

std::span<const Preset> presets() {
    return preset_list;
}

Result<> apply_preset(Tuning& tuning, std::string_view name) {
    std::string names;
    for (std::size_t i = 0; i < preset_list.size(); ++i) {
        names.append(i == 0 ? "" : ", ").append(preset_list[i].name);
        if (preset_list[i].name != lower_case(name)) continue;
        tuning = Tuning{.moves = tuning.moves};
        preset_makers[i](tuning);
        return {};
    }
    return Problem{"there is no preset '" + std::string{name} + "'; use one of " + names};
}

}  // namespace hangtime
