#include "sim/hero_animator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include <hangtime/character/flip.hpp>
#include <hangtime/character/ropes_and_water.hpp>
#include <hangtime/io/dragonbones.hpp>
#include <hangtime/world/queries.hpp>

namespace demo {
namespace {

/// What the hero is doing, as the graph's `act` parameter has it.
enum class Act : std::uint8_t {
    move,
    jump,
    fall,
    wall_slide,
    climb,
    ladder,
    hang,
    crouch,
    dash,
    hurt,
    rope,
    swim
};
/// The same for `swing`.
enum class Swing : std::uint8_t { forward, backhand, up, down };

/// Indices in `AnimState::parameters`.
namespace hero_parameter {
enum : std::uint8_t { act, speed, pace, swing, swing_pace };
}

/// The speeds, in body heights a second, at which these clips' feet keep still on the ground.
constexpr double drawn_walk_speed = 2;
constexpr double drawn_run_speed = 8;
constexpr double drawn_crawl_speed = 2.1;
constexpr double drawn_climb_speed = 2;

template <class Choice>
hangtime::AnimCondition chosen(const char* parameter, Choice choice) {
    return {parameter, hangtime::AnimCondition::Is::equal, static_cast<double>(choice)};
}

hangtime::AnimLayer body_states() {
    hangtime::AnimLayer layer{.name = "body"};
    layer.nodes = {{.name = "move",
                    .clips = {{"idle", {0, 0}},
                              {"walk", {drawn_walk_speed, 0}},
                              {"run", {drawn_run_speed, 0}}},
                    .x = "speed",
                    .speed_parameter = "pace"},
                   {.name = "land", .clips = {{"land"}}}};
    const auto add = [&](Act act, hangtime::AnimNode node, double fade) {
        if (node.clips.empty()) node.clips = {{node.name}};
        node.speed_parameter = "pace";
        layer.transitions.push_back({.to = node.name, .when = {chosen("act", act)}, .fade = fade});
        layer.transitions.push_back(
            {.from = node.name, .to = "move", .when = {chosen("act", Act::move)}, .fade = 0.1});
        layer.nodes.push_back(std::move(node));
    };
    // A landing gives way to the first step, so it never holds up a run.
    const hangtime::AnimCondition on_foot = chosen("act", Act::move);
    using Is = hangtime::AnimCondition::Is;
    layer.transitions = {
        {.to = "land",
         .when = {on_foot, {"speed", Is::below, 1}},
         .on = hangtime::Event::land,
         .fade = 0.03},
        {.from = "land", .to = "move", .when = {on_foot, {"speed", Is::above, 1}}, .fade = 0.1},
        {.from = "land", .to = "move", .when = {on_foot}, .at_end = true}};
    add(Act::jump, {.name = "jump"}, 0.06);
    add(Act::fall, {.name = "fall"}, 0.2);
    add(Act::wall_slide, {.name = "wall_slide"}, 0.08);
    add(Act::climb, {.name = "climb"}, 0.08);
    add(Act::ladder, {.name = "ladder"}, 0.1);
    add(Act::hang, {.name = "hang"}, 0.08);
    add(Act::crouch,
        {.name = "crouch",
         .clips = {{"crouch", {0, 0}}, {"crawl", {drawn_crawl_speed, 0}}},
         .x = "speed"},
        0.06);
    add(Act::dash, {.name = "dash"}, 0.03);
    add(Act::hurt, {.name = "hurt"}, 0.03);
    add(Act::rope, {.name = "rope", .clips = {{"ladder"}}}, 0.08);
    add(Act::swim, {.name = "swim", .clips = {{"ladder"}}}, 0.15);
    return layer;
}

hangtime::AnimLayer sword_states(hangtime::BoneMask mask) {
    hangtime::AnimLayer layer{
        .name = "sword", .nodes = {{.name = "sheathed"}}, .mask = std::move(mask)};
    const auto add = [&](Swing swing, const char* name) {
        layer.nodes.push_back({.name = name, .clips = {{name}}, .speed_parameter = "swing_pace"});
        layer.transitions.push_back({.to = name,
                                     .when = {chosen("swing", swing)},
                                     .on = hangtime::Event::wind_up,
                                     .fade = 0.03});
        layer.transitions.push_back({.from = name, .to = "sheathed", .at_end = true, .fade = 0.1});
    };
    add(Swing::forward, "attack");
    add(Swing::backhand, "attack_back");
    add(Swing::up, "attack_up");
    add(Swing::down, "attack_down");
    // A follow-up comes on the tick that ends the last strike, and must win.
    std::stable_partition(layer.transitions.begin(), layer.transitions.end(),
                          [](const auto& transition) { return !transition.at_end; });
    return layer;
}

/// The hero's states. Strikes play over the rest, on the bones of `upper_body`.
hangtime::AnimGraph hero_graph(hangtime::BoneMask upper_body) {
    return {.parameters = {"act", "speed", "pace", "swing", "swing_pace"},
            .layers = {body_states(), sword_states(std::move(upper_body))}};
}

hangtime::Result<> check_hero_bones(const hangtime::Skeleton& skeleton) {
    for (const std::string name :
         {"hips", "chest", "eyes", "scarf_1", "shin_near", "shin_far", "paw_near", "paw_far"}) {
        if (!skeleton.find_bone(name)) return hangtime::Problem{"it needs a bone named " + name};
    }
    return {};
}

hangtime::Result<> check_hero_strikes(const hangtime::Rig& rig, const hangtime::AnimLayer& sword) {
    for (const hangtime::AnimNode& node : sword.nodes) {
        if (node.clips.empty()) continue;
        const hangtime::ClipTiming& clip = rig.find_clip(node.name)->timing;
        const auto find = [&](std::string_view name) {
            return std::ranges::find(clip.events, name, &hangtime::ClipEvent::name);
        };
        if (find("slash") >= find("slash_end") || find("slash_end") == clip.events.end() ||
            clip.repeats != 1) {
            return hangtime::Problem{
                "the clip " + clip.name +
                " must play once, with an event named slash and then one named slash_end"};
        }
    }
    return {};
}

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
    if (held_rope(hero)) return Act::rope;
    if (hero.active.has(Move::swim)) return Act::swim;
    return hero.body.velocity.y > 0 ? Act::jump : Act::fall;
}

/// Degrees, counter-clockwise.
double tilt_of(const hangtime::Character& hero, const hangtime::Rules& rules) {
    const Act act = act_of(hero);
    if (const auto held = held_rope(hero); held && act == Act::rope) {
        const hangtime::Vec2 line = held->hands - held->anchor;
        return hangtime::math::degrees(std::atan2(line.x, std::abs(line.y)));
    }
    if (act != Act::swim) return 0;
    constexpr double prone = 70;
    return -prone * std::clamp(hero.body.velocity.x / rules.tuning().swim.speed, -1.0, 1.0);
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

hangtime::Result<HeroAnimator> HeroAnimator::load(const std::filesystem::path& file,
                                                  hangtime::Warnings& warnings) {
    const auto refusal = [&](hangtime::Problem problem) {
        problem.message = "cannot load the hero: " + problem.message;
        problem.file = file.string();
        return problem;
    };
    auto loaded = hangtime::load_dragonbones(file, {.pixels_per_tile = 100});
    if (!loaded) return refusal(loaded.error());
    hangtime::Rig& rig = loaded->rigs.front();
    const hangtime::Skeleton& skeleton = rig.skeleton;
    if (const auto checked = check_hero_bones(skeleton); !checked) return refusal(checked.error());
    const auto bone = [&](const char* name) { return skeleton.find_bone(name).value_or(0); };

    // The scarf hangs from the chest, but it streams with the run and not with the strike.
    hangtime::BoneMask upper_body = mask_below(skeleton, bone("chest"));
    const hangtime::BoneMask scarf = mask_below(skeleton, bone("scarf_1"));
    for (std::size_t index = 0; index < scarf.size(); ++index)
        upper_body[index] *= 1 - scarf[index];
    const auto machine = hangtime::AnimMachine::from(hero_graph(upper_body), rig.timings());
    if (!machine) return refusal(machine.error());
    if (const auto checked = check_hero_strikes(rig, machine->graph().layers[sword_layer]);
        !checked)
        return refusal(checked.error());

    hangtime::Stance stance{.hips = bone("hips")};
    stance.legs.push({bone("shin_near"), bone("paw_near")});
    stance.legs.push({bone("shin_far"), bone("paw_far")});
    warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
    return HeroAnimator{std::move(rig), *machine, stance};
}

HeroAnim HeroAnimator::start(const hangtime::Character& hero) const {
    const HeroTurn turn{.up = hero.body.up()};
    return {.now = machine_.start(),
            .before = machine_.start(),
            .clock = hero.presses.now,
            .turn = turn,
            .before_turn = turn};
}

ClipEvents HeroAnimator::step(HeroAnim& anim, const hangtime::Character& character,
                              const hangtime::Rules& rules, const hangtime::World& world,
                              const hangtime::Events& events) const {
    if (events.has(hangtime::Event::respawn)) anim = start(character);
    const hangtime::Character hero = upright(character);
    anim.before = anim.now;
    anim.before_turn = anim.turn;
    if (std::exchange(anim.clock, hero.presses.now) == hero.presses.now) return {};

    const double seconds = 1.0 / rules.tick_rate();
    const auto ease = [&](double& value, double to, double rate) {
        value += std::clamp(to - value, -rate * seconds, rate * seconds);
    };
    ease(anim.planted, hero.body.grounded ? 1 : 0, 15);
    const double gap = character.body.flipped
                           ? gap_on_slope(hero.body, hangtime::MirroredWorld{world})
                           : gap_on_slope(hero.body, world);
    ease(anim.sink, gap, hero.body.grounded ? 12 : 4);
    ease(anim.turn.up, character.body.up(), 12);
    ease(anim.turn.tilt, tilt_of(hero, rules), 400);

    const bool swing_begins = events.has(hangtime::Event::wind_up);
    if (swing_begins) anim.slashing = false;
    set_gait(anim.now, hero, rules.tuning().body.height);
    set_swing(anim.now, hero, rules, swing_begins);
    const hangtime::AnimStep played =
        machine_.advance(anim.now, seconds, {events.begin(), events.size()});

    ClipEvents cues;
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
    if (act == Act::rope) pace = std::abs(hero.rope.climb_speed) / height / drawn_climb_speed;
    if (act == Act::swim) pace = 0.4 + length(hero.body.velocity) / height / 4;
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
