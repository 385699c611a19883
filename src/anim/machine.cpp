#include <algorithm>
#include <cmath>
#include <type_traits>

#include "anim/ready_graph.hpp"

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<AnimState>);
using Playing = AnimState::Playing;

BlendWeights weights_in(const detail::ReadyGraph::Node& node, const AnimState& state) {
    return blend_weights(node.points, {node.x ? state.parameters[*node.x] : 0,
                                       node.y ? state.parameters[*node.y] : 0});
}

/// One layer of one actor, for one step.
struct LayerStep {
    const detail::ReadyGraph& ready;
    std::size_t index;
    AnimState& state;
    AnimStep& step;
    const AnimLayer& written = ready.graph.layers[index];
    const detail::ReadyGraph::Layer& layer = ready.layers[index];
    FixedList<Playing, AnimState::max_fading>& playing = state.layers[index].playing;

    Playing& present() const { return playing[playing.size() - 1]; }

    bool at_end(const Playing& one) const {
        const std::vector<std::size_t>& clips = layer.nodes[one.node].clips;
        if (clips.empty()) return true;
        const ClipTiming& lead = ready.clips[clips[0]];
        return lead.repeats > 0 ? one.playhead.finished(lead) : one.playhead.cycles >= 1 - 1e-9;
    }

    bool applies(std::size_t number, std::span<const EventRecord> events) const {
        const AnimTransition& transition = written.transitions[number];
        const auto& [from, to, parameters] = layer.transitions[number];
        if (from ? *from != present().node : to == present().node && !transition.on) return false;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const double value = state.parameters[parameters[i]];
            const auto& [name, is, limit] = transition.when[i];
            const std::array holds{value > limit, limit > value, value == limit};
            if (!holds[static_cast<std::size_t>(is)]) return false;
        }
        const auto heard = [&](const EventRecord& event) { return event.type == transition.on; };
        return (!transition.on || std::any_of(events.begin(), events.end(), heard)) &&
               (!transition.at_end || at_end(present()));
    }

    /// What was fading out goes on doing so, which is why an interruption makes no pop. With no
    /// room for one more, the transition waits for the fade under way to end.
    void choose(std::span<const EventRecord> events) const {
        AnimState::Layer& own = state.layers[index];
        for (std::size_t i = 0; i < layer.transitions.size(); ++i) {
            if (!applies(i, events)) continue;
            own.waiting = static_cast<std::uint16_t>(i + 1);
            break;
        }
        if (own.waiting == 0) return;
        const std::size_t number = own.waiting - 1U;
        const double fade = written.transitions[number].fade;
        if (fade == 0) playing.clear();
        const auto node = static_cast<std::uint16_t>(layer.transitions[number].to);
        if (playing.full()) return;
        playing.push({node, {}, fade == 0 ? 1.0 : 0.0});
        own.fade_seconds = fade;
        own.waiting = 0;
    }

    void fade(double seconds) const {
        if (playing.size() == 1 || !(seconds > 0)) return;
        Playing now = present();
        const double before = now.weight;
        now.weight += seconds / state.layers[index].fade_seconds;
        if (now.weight >= 1 - 1e-9) {
            playing.clear();
            playing.push({now.node, now.playhead, 1});
            return;
        }
        for (Playing& one : playing) one.weight *= (1 - now.weight) / (1 - before);
        present() = now;
    }

    /// The clips of a blend share one playhead, which moves at the pace of their blended length.
    void play(Playing& one, double seconds) const {
        const detail::ReadyGraph::Node& node = layer.nodes[one.node];
        const bool is_present = &one == &present();
        if (node.clips.empty()) return;
        const BlendWeights weights = weights_in(node, state);
        double length = 0;
        for (std::size_t i = 0; i < node.clips.size(); ++i)
            length += weights.of[i] * ready.clips[node.clips[i]].seconds;
        const double speed = written.nodes[one.node].speed *
                             (node.speed ? std::abs(state.parameters[*node.speed]) : 1);
        const double by = length > 0 ? seconds * speed / length : 1;

        Playhead before = one.playhead;
        const double from = before.cycles;
        one.playhead.advance_cycles(ready.clips[node.clips[0]], by);
        for (std::size_t i = 0; index == 0 && i < node.clips.size(); ++i)
            step.travel.push(
                {node.clips[i], from, one.playhead.cycles, one.weight * weights.of[i]});
        if (!is_present) return;
        const auto most =
            std::max_element(weights.of.begin(), weights.of.end()) - weights.of.begin();
        step.events[index] = before.advance_cycles(
            ready.clips[node.clips[static_cast<std::size_t>(most)]], one.playhead.cycles - from);
        if (weights.outside) step.out_of_range = written.nodes[one.node].name;
    }
};

}  // namespace

AnimState AnimMachine::start() const {
    AnimState state;
    AnimState::Layer first;
    first.playing.push({});
    while (state.layers.size() < ready_->layers.size()) state.layers.push(first);
    return state;
}

AnimStep AnimMachine::advance(AnimState& state, double seconds,
                              std::span<const EventRecord> events) const {
    AnimStep step;
    for (std::size_t i = 0; i < state.layers.size(); ++i) {
        const LayerStep layer{*ready_, i, state, step};
        step.events.push({});
        layer.choose(events);
        layer.fade(seconds);
        for (Playing& one : layer.playing) layer.play(one, seconds);
    }
    return step;
}

ClipShares AnimMachine::shares(const AnimState& state, std::size_t layer) const {
    ClipShares shares;
    const auto& playing = state.layers[layer].playing;
    for (const Playing& one : playing) {
        const detail::ReadyGraph::Node& node = ready_->layers[layer].nodes[one.node];
        const BlendWeights weights = weights_in(node, state);
        for (std::size_t i = 0; i < node.clips.size(); ++i) {
            const double weight = one.weight * weights.of[i];
            if (weight > 0)
                shares.push({node.clips[i], one.playhead.phase(ready_->clips[node.clips[0]]),
                             weight, &one + 1 != playing.end()});
        }
    }
    return shares;
}

const std::string& AnimMachine::state_name(const AnimState& state, std::size_t layer) const {
    const auto& playing = state.layers[layer].playing;
    return ready_->graph.layers[layer].nodes[playing[playing.size() - 1].node].name;
}

}  // namespace hangtime
