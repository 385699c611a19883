#include "sim/hero_graph.hpp"

#include <algorithm>
#include <utility>

namespace demo {
namespace {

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

}  // namespace

hangtime::AnimGraph hero_graph(hangtime::BoneMask upper_body) {
    return {.parameters = {"act", "speed", "pace", "swing", "swing_pace"},
            .layers = {body_states(), sword_states(std::move(upper_body))}};
}

}  // namespace demo
