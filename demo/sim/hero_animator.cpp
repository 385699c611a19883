#include "sim/hero_animator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <hangtime/world/queries.hpp>

#include "platform/frame_cost.hpp"
#include "sim/hero_graph.hpp"

namespace demo {
namespace {

Act act_of(const hangtime::Character& hero) {
    using hangtime::Move;
    constexpr std::array acts{
        std::pair{Move::knockback, Act::hurt},  std::pair{Move::dash, Act::dash},
        std::pair{Move::ledge_grab, Act::hang}, std::pair{Move::ladder, Act::ladder},
        std::pair{Move::climb, Act::climb},     std::pair{Move::wall_slide, Act::wall_slide},
        std::pair{Move::crouch, Act::crouch}};
    for (const auto& [move, act] : acts) {
        if (hero.active.has(move)) return act;
    }
    if (hero.body.grounded) return Act::move;
    return hero.body.velocity.y > 0 ? Act::jump : Act::fall;
}

Swing swing_of(const hangtime::StrikeState& strike) {
    if (strike.aim_y != 0) return strike.aim_y > 0 ? Swing::up : Swing::down;
    return strike.combo % 2 == 0 ? Swing::backhand : Swing::forward;
}

/// The time in a strike's clip that goes with a tick of the strike. Each phase is stretched to the
/// tuning, so the hit frames are the ticks that have a hit box, whatever the sliders say.
double time_in_swing(const hangtime::ClipTiming& clip, hangtime::Ticks tick,
                     const hangtime::Rules& rules) {
    const auto time_of = [&](std::string_view name) {
        return std::ranges::find(clip.events, name, &hangtime::ClipEvent::name)->time;
    };
    const hangtime::StrikeParams& strike = rules.tuning().strike;
    const std::array marks{0.0, time_of("slash"), time_of("slash_end"), clip.seconds};
    const std::array lengths{strike.wind_up, strike.active, strike.recovery};
    for (std::size_t phase = 0; phase < lengths.size(); ++phase) {
        const hangtime::Ticks ticks = rules.ticks(lengths[phase]);
        if (tick < ticks) return std::lerp(marks[phase], marks[phase + 1], 1.0 * tick / ticks);
        tick -= ticks;
    }
    return clip.seconds;
}

/// How far the ground is below the middle of the feet. Over a ledge that is no distance.
double gap_on_slope(const hangtime::Body& body, const hangtime::World& world) {
    if (!body.grounded) return 0;
    const double lift = 0.01;
    const double depth = body.size.x;
    const auto hit = ray_cast(world, body.position + hangtime::Vec2{0, lift}, {0, -depth - lift});
    if (!hit || (hit->contact.normal.x == 0 && body.ground.normal.x == 0)) return 0;
    return body.position.y - hit->contact.point.y;
}

}  // namespace

HeroAnim HeroAnimator::start(const hangtime::Character& hero) const {
    return {.now = machine_.start(), .before = machine_.start(), .clock = hero.presses.now};
}

HeroCues HeroAnimator::step(HeroAnim& anim, const hangtime::Character& hero,
                            const hangtime::Rules& rules, const hangtime::World& world,
                            const hangtime::Events& events) const {
    const Timed timed{Work::animation};
    if (events.has(hangtime::Event::respawn)) anim = start(hero);
    anim.before = anim.now;
    if (std::exchange(anim.clock, hero.presses.now) == hero.presses.now) return {};

    const double seconds = 1.0 / rules.tick_rate();
    const auto ease = [&](double& value, double to, double rate) {
        value += std::clamp(to - value, -rate * seconds, rate * seconds);
    };
    ease(anim.planted, hero.body.grounded ? 1 : 0, 15);
    ease(anim.sink, gap_on_slope(hero.body, world), hero.body.grounded ? 12 : 4);

    const bool swing_begins = events.has(hangtime::Event::wind_up);
    if (swing_begins) anim.slashing = false;
    set_gait(anim.now, hero, rules.tuning().body.height);
    set_swing(anim.now, hero, rules, swing_begins);
    const hangtime::AnimStep played =
        machine_.advance(anim.now, seconds, {events.begin(), events.size()});

    HeroCues cues;
    for (const hangtime::ClipEvent& event : played.events[body_layer])
        cues.footstep = cues.footstep || event.name == "footstep";
    for (const hangtime::ClipEvent& event : played.events[sword_layer]) {
        if (event.name == "slash") anim.slashing = cues.slash = true;
        if (event.name == "slash_end") anim.slashing = false;
    }
    return cues;
}

void HeroAnimator::set_gait(hangtime::AnimState& state, const hangtime::Character& hero,
                            double height) const {
    const Act act = act_of(hero);
    const double speed = std::abs(hero.body.velocity.x) / height;
    const double fastest = act == Act::crouch ? drawn_crawl_speed : drawn_run_speed;
    double pace = 1;
    if (act == Act::move || act == Act::crouch) pace = std::max(speed / fastest, 1.0);
    if (act == Act::climb || act == Act::ladder)
        pace = std::abs(hero.body.velocity.y) / height / drawn_climb_speed;
    if (act == Act::move && speed > 0 && speed < drawn_walk_speed) {
        // Idle shortens the stride. Its long cycle must not slow the steps too, or they slide.
        const double walk = rig_.find_clip("walk")->timing.seconds;
        const double idle = rig_.find_clip("idle")->timing.seconds;
        if (walk > 0) pace = std::lerp(idle / walk, 1.0, speed / drawn_walk_speed);
    }
    constexpr double fastest_readable_pace = 6;
    state.parameters[hero_parameter::act] = static_cast<double>(act);
    state.parameters[hero_parameter::speed] = std::min(speed, fastest);
    state.parameters[hero_parameter::pace] = std::min(pace, fastest_readable_pace);
}

void HeroAnimator::set_swing(hangtime::AnimState& state, const hangtime::Character& hero,
                             const hangtime::Rules& rules, bool begins) const {
    state.parameters[hero_parameter::swing_pace] = 1;
    if (!hero.active.has(hangtime::Move::strike)) return;
    const auto swing = static_cast<std::size_t>(swing_of(hero.strike));
    // The swings follow the sheathed state, in order.
    const hangtime::ClipTiming& clip =
        rig_.find_clip(machine_.graph().layers[sword_layer].nodes[swing + 1].name)->timing;
    const auto& playing = state.layers[sword_layer].playing;
    const double played = begins ? 0 : playing[playing.size() - 1].playhead.cycles * clip.seconds;
    constexpr double past_rounding = 1e-6;
    const double due = time_in_swing(clip, hero.strike.ticks, rules) + past_rounding - played;
    state.parameters[hero_parameter::swing] = static_cast<double>(swing);
    state.parameters[hero_parameter::swing_pace] = std::max(due, 0.0) * rules.tick_rate();
}

}  // namespace demo
