// The animation state machine: compiling a graph, blend spaces, stepping, and posing.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hangtime/anim/machine.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

/// A graph with its names resolved to indices. Each list is parallel to the graph's own.
struct detail::CompiledGraph {
    struct Node {
        std::vector<std::size_t> clips{};
        std::vector<Vec2> points{};
        std::optional<std::size_t> x{};
        std::optional<std::size_t> y{};
        std::optional<std::size_t> speed{};
        std::vector<std::size_t> exits{};  ///< The transitions that name it as their `from`.
    };
    struct Transition {
        std::optional<std::size_t> from{};
        std::size_t to = 0;
        std::vector<std::size_t> parameters{};
    };
    struct Layer {
        std::vector<Node> nodes{};
        std::vector<Transition> transitions{};
        std::vector<std::size_t> from_any{};  ///< The transitions that name no `from`.
    };

    AnimGraph graph;
    std::vector<ClipTiming> clips;
    std::vector<Layer> layers{};
};

namespace {

using detail::blend_weights;
using detail::BlendWeights;
using detail::CompiledGraph;

/// A layer has fewer states and transitions than this, so that an index fits in 16 bits.
constexpr std::size_t layer_item_limit = 0xFFFF;
constexpr double max_fade_seconds = 60;
/// A cross-fade whose weight is this close to 1 has ended.
constexpr double fade_tolerance = 1e-9;
/// A parameter this far outside a blend space gives no warning.
constexpr double blend_bounds_tolerance = 1e-9;

/// Checks a graph and resolves its names. It keeps the first problem, and carries on.
class GraphCompiler {
public:
    explicit GraphCompiler(const CompiledGraph& compiled) : compiled_{compiled} {}

    CompiledGraph::Layer layer(const AnimLayer& layer) {
        CompiledGraph::Layer result;
        require(!layer.nodes.empty() &&
                    std::max(layer.nodes.size(), layer.transitions.size()) < layer_item_limit,
                "layer '" + layer.name + "' needs from 1 to 65,534 states and no more transitions");
        for (const AnimNode& one : layer.nodes) result.nodes.push_back(node(one));
        for (const AnimTransition& one : layer.transitions) {
            CompiledGraph::Transition& transition = result.transitions.emplace_back();
            if (!one.from.empty()) transition.from = find(layer.nodes, one.from, "state");
            if (!problem) {
                (transition.from ? result.nodes[*transition.from].exits : result.from_any)
                    .push_back(result.transitions.size() - 1);
            }
            transition.to = find(layer.nodes, one.to, "state");
            for (const AnimCondition& condition : one.when)
                transition.parameters.push_back(
                    find(compiled_.graph.parameters, condition.parameter, "parameter"));
            require(one.fade >= 0 && one.fade <= max_fade_seconds,
                    "the fade to '" + one.to + "' must take from 0 to 60 s");
        }
        return result;
    }

    void require(bool holds, const std::string& message) {
        if (!holds && !problem) problem = Problem{message};
    }

    std::optional<Problem> problem;

private:
    CompiledGraph::Node node(const AnimNode& node) {
        CompiledGraph::Node result{.x = parameter(node.x),
                                   .y = parameter(node.y),
                                   .speed = parameter(node.speed_parameter)};
        const std::string subject = "state '" + node.name + "' ";
        for (const BlendPoint& point : node.clips) {
            result.clips.push_back(find(compiled_.clips, point.clip, "clip"));
            const Vec2 at{result.x ? point.at.x : 0, result.y ? point.at.y : 0};
            require(
                std::find(result.points.begin(), result.points.end(), at) == result.points.end(),
                subject +
                    "has two clips at the same position; give it an x parameter, and each clip its "
                    "own position");
            result.points.push_back(at);
        }
        require(
            node.clips.size() <= AnimNode::max_clips,
            subject + "has more clips than the limit of " + std::to_string(AnimNode::max_clips));
        require(node.speed >= 0, subject + "has a speed below 0");
        return result;
    }

    std::optional<std::size_t> parameter(const std::string& name) {
        if (name.empty()) return std::nullopt;
        return find(compiled_.graph.parameters, name, "parameter");
    }

    template <class Item>
    std::size_t find(const std::vector<Item>& items, const std::string& name,
                     const std::string& what) {
        std::string known;
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (name_of(items[i]) == name) return i;
            known += (i == 0 ? "; there are: " : ", ") + name_of(items[i]);
        }
        require(false, "there is no " + what + " '" + name + "'" + known);
        return 0;
    }
    static const std::string& name_of(const std::string& name) { return name; }
    template <class Item>
    static const std::string& name_of(const Item& item) {
        return item.name;
    }

    const CompiledGraph& compiled_;
};

}  // namespace

Result<AnimMachine> AnimMachine::from(AnimGraph graph, std::vector<ClipTiming> clips) {
    const auto compiled =
        std::make_shared<CompiledGraph>(CompiledGraph{std::move(graph), std::move(clips)});
    const std::vector<AnimLayer>& layers = compiled->graph.layers;
    GraphCompiler compiler{*compiled};
    compiler.require(
        !layers.empty() && layers.size() <= AnimState::max_layers,
        "a graph needs from 1 to " + std::to_string(AnimState::max_layers) + " layers");
    compiler.require(
        compiled->graph.parameters.size() <= AnimState::max_parameters,
        "a graph has at most " + std::to_string(AnimState::max_parameters) + " parameters");
    for (const AnimLayer& layer : layers) compiled->layers.push_back(compiler.layer(layer));
    if (compiler.problem) return *compiler.problem;
    return AnimMachine{compiled};
}

const AnimGraph& AnimMachine::graph() const {
    return compiled_->graph;
}

const std::vector<ClipTiming>& AnimMachine::clips() const {
    return compiled_->clips;
}

std::optional<std::size_t> AnimMachine::find_parameter(std::string_view name) const {
    const std::vector<std::string>& names = compiled_->graph.parameters;
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<std::size_t>(found - names.begin());
}

// Blend spaces and stepping

// Gradient bands: a point's weight falls to 0 on the way to each of the others, and the least of
// those weights is used. It needs no triangulation, and is continuous for any layout.
BlendWeights detail::blend_weights(std::span<const Vec2> points, Vec2 position) {
    BlendWeights weights;
    HANGTIME_ASSERT(points.size() <= AnimNode::max_clips);
    if (points.empty()) return weights;
    points = points.first(std::min(points.size(), AnimNode::max_clips));
    Box bounds{points[0], points[0]};
    for (const Vec2 point : points) bounds = bounds.joined({point, point});
    weights.outside = !bounds.grown(blend_bounds_tolerance).contains(position);
    if (points.size() == 1) {
        weights.of.push(1);
        return weights;
    }
    // In this order, NaN is clamped to the low corner.
    position = {std::min(bounds.max.x, std::max(bounds.min.x, position.x)),
                std::min(bounds.max.y, std::max(bounds.min.y, position.y))};
    // Normalised, so that axes in different units have equal effect.
    const Vec2 size = bounds.size();
    const auto to_unit = [&](Vec2 v) {
        return Vec2{size.x > 0 ? v.x / size.x : 0, size.y > 0 ? v.y / size.y : 0};
    };

    double total = 0;
    for (const Vec2 point : points) {
        double weight = 1;
        const Vec2 offset = to_unit(position - point);
        for (const Vec2 other : points) {
            if (other == point) continue;
            const Vec2 toward = to_unit(other - point);
            weight = std::min(weight, 1 - dot(offset, toward) / dot(toward, toward));
        }
        weights.of.push(std::max(weight, 0.0));
        total += std::max(weight, 0.0);
    }
    for (double& weight : weights.of) weight /= total;
    return weights;
}

namespace {

static_assert(std::is_trivially_copyable_v<AnimState>);
using Playing = AnimState::Playing;

BlendWeights weights_in(const CompiledGraph::Node& node, const AnimState& state) {
    return blend_weights(node.points, {node.x ? state.parameters[*node.x] : 0,
                                       node.y ? state.parameters[*node.y] : 0});
}

bool holds(const AnimCondition& condition, double value) {
    const auto& [name, is, limit] = condition;
    if (is == AnimCondition::Is::equal) return value == limit;
    return is == AnimCondition::Is::above ? value > limit : value < limit;
}

/// One layer of one actor, for one step.
struct LayerStep {
    const CompiledGraph& compiled;
    std::size_t index;
    AnimState& state;
    AnimStep& step;
    const AnimLayer& definition = compiled.graph.layers[index];
    const CompiledGraph::Layer& layer = compiled.layers[index];
    FixedList<Playing, AnimState::max_fading>& playing = state.layers[index].playing;

    Playing& current() const { return playing[playing.size() - 1]; }

    bool at_end(const Playing& one) const {
        const std::vector<std::size_t>& clips = layer.nodes[one.node].clips;
        if (clips.empty()) return true;
        const ClipTiming& lead = compiled.clips[clips[0]];
        return lead.repeats > 0 ? one.playhead.finished(lead)
                                : one.playhead.cycles >= 1 - Playhead::cycle_tolerance;
    }

    bool applies(std::size_t number, std::span<const EventRecord> events) const {
        const AnimTransition& transition = definition.transitions[number];
        const auto& [from, to, parameters] = layer.transitions[number];
        const auto matches = [&](const EventRecord& event) { return event.type == transition.on; };
        if (transition.on && std::none_of(events.begin(), events.end(), matches)) return false;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (!holds(transition.when[i], state.parameters[parameters[i]])) return false;
        }
        return (from || transition.on || to != current().node) &&
               (!transition.at_end || at_end(current()));
    }

    /// States that were fading out keep fading, so an interruption makes no pop. If `playing` is
    /// full, the transition waits for the current fade to end.
    void choose(std::span<const EventRecord> events) const {
        AnimState::Layer& own = state.layers[index];
        std::size_t first = layer.transitions.size();
        for (const auto* candidates : {&layer.nodes[current().node].exits, &layer.from_any}) {
            for (const std::size_t i : *candidates) {
                if (i < first && applies(i, events)) first = i;
            }
        }
        if (first < layer.transitions.size()) own.waiting = static_cast<std::uint16_t>(first + 1);
        if (own.waiting == 0) return;
        const std::size_t number = own.waiting - 1U;
        const double fade = definition.transitions[number].fade;
        if (fade == 0) playing.clear();
        const auto node = static_cast<std::uint16_t>(layer.transitions[number].to);
        if (playing.full()) return;
        playing.push({node, {}, fade == 0 ? 1.0 : 0.0});
        own.fade_seconds = fade;
        own.waiting = 0;
    }

    void fade(double seconds) const {
        if (playing.size() == 1 || !(seconds > 0)) return;
        Playing now = current();
        const double before = now.weight;
        now.weight += seconds / state.layers[index].fade_seconds;
        if (now.weight >= 1 - fade_tolerance) {
            playing.clear();
            playing.push({now.node, now.playhead, 1});
            return;
        }
        for (Playing& one : playing) one.weight *= (1 - now.weight) / (1 - before);
        current() = now;
    }

    /// The clips of a blend share one playhead, which moves at the pace of their blended length.
    void play(Playing& one, double seconds) const {
        const CompiledGraph::Node& node = layer.nodes[one.node];
        const bool is_current = &one == &current();
        if (node.clips.empty()) return;
        const BlendWeights weights = weights_in(node, state);
        double length = 0;
        for (std::size_t i = 0; i < node.clips.size(); ++i)
            length += weights.of[i] * compiled.clips[node.clips[i]].seconds;
        const double speed = definition.nodes[one.node].speed *
                             (node.speed ? std::abs(state.parameters[*node.speed]) : 1);
        const double by = length > 0 ? seconds * speed / length : 1;

        Playhead before = one.playhead;
        const double from = before.cycles;
        one.playhead.advance_cycles(compiled.clips[node.clips[0]], by);
        for (std::size_t i = 0; index == 0 && i < node.clips.size(); ++i)
            step.travel.push(
                {node.clips[i], from, one.playhead.cycles, one.weight * weights.of[i]});
        if (!is_current) return;
        const auto heaviest =
            std::max_element(weights.of.begin(), weights.of.end()) - weights.of.begin();
        step.events[index] =
            before.advance_cycles(compiled.clips[node.clips[static_cast<std::size_t>(heaviest)]],
                                  one.playhead.cycles - from);
        if (weights.outside) step.out_of_range = definition.nodes[one.node].name;
    }
};

}  // namespace

AnimState AnimMachine::start() const {
    AnimState state;
    AnimState::Layer first;
    first.playing.push({});
    while (state.layers.size() < compiled_->layers.size()) state.layers.push(first);
    return state;
}

AnimStep AnimMachine::advance(AnimState& state, double seconds,
                              std::span<const EventRecord> events) const {
    HANGTIME_ASSERT(state.layers.size() <= compiled_->layers.size());
    AnimStep step;
    for (std::size_t i = 0; i < state.layers.size(); ++i) {
        const LayerStep layer{*compiled_, i, state, step};
        step.events.push({});
        layer.choose(events);
        layer.fade(seconds);
        for (Playing& one : layer.playing) layer.play(one, seconds);
    }
    return step;
}

ClipShares AnimMachine::shares(const AnimState& state, std::size_t layer) const {
    HANGTIME_ASSERT(layer < state.layers.size());
    ClipShares shares;
    const auto& playing = state.layers[layer].playing;
    for (const Playing& one : playing) {
        const CompiledGraph::Node& node = compiled_->layers[layer].nodes[one.node];
        const BlendWeights weights = weights_in(node, state);
        for (std::size_t i = 0; i < node.clips.size(); ++i) {
            const double weight = one.weight * weights.of[i];
            if (weight > 0)
                shares.push({node.clips[i], one.playhead.phase(compiled_->clips[node.clips[0]]),
                             weight, &one + 1 != playing.end()});
        }
    }
    return shares;
}

const std::string& AnimMachine::state_name(const AnimState& state, std::size_t layer) const {
    HANGTIME_ASSERT(layer < state.layers.size());
    const auto& playing = state.layers[layer].playing;
    return compiled_->graph.layers[layer].nodes[playing[playing.size() - 1].node].name;
}

// Posing

void Poser::pose(const AnimMachine& machine, const AnimState& state, Pose& pose) {
    const Skeleton& skeleton = rig_->skeleton;
    HANGTIME_ASSERT(pose.local.size() >= skeleton.bones.size());
    for (BoneIndex i = 0; i < skeleton.bones.size(); ++i) pose.local[i] = skeleton.bones[i].setup;
    for (std::size_t i = 0; i < skeleton.slots.size(); ++i) pose.shown[i] = skeleton.slots[i].shown;
    for (std::size_t layer = 0; layer < state.layers.size(); ++layer) {
        double total = 0;
        for (const auto& [clip, phase, weight, fading_out] : machine.shares(state, layer)) {
            rig_->clips[clip].sample(phase, total == 0 ? layer_ : clip_);
            if (total > 0) blend(skeleton, layer_, clip_, weight / (total + weight));
            total += weight;
        }
        if (total > 0) blend(skeleton, pose, layer_, total, machine.graph().layers[layer].mask);
    }
    place_bones(skeleton, pose);
}

Vec2 root_motion(const Rig& rig, const AnimStep& step) {
    Vec2 motion;
    for (const auto& [clip, from, to, weight] : step.travel)
        motion += rig.clips[clip].root_motion(from, to) * weight;
    return motion;
}

int SampleRate::interval(double distance) const {
    int frames = 1;
    while (frames <= longest_interval / 2 && distance > full_within * frames) frames *= 2;
    return frames;
}

// Every interval divides the longest, so all of an actor's rates share the frames of its lowest.
bool SampleRate::due(double distance, std::uint64_t frame, std::uint64_t actor) const {
    return (frame + actor) % static_cast<std::uint64_t>(interval(distance)) == 0;
}

}  // namespace hangtime
