// Checks a graph, and looks up its names.
#include "anim/ready_graph.hpp"

#include <algorithm>
#include <utility>

namespace hangtime {
namespace {

using detail::ReadyGraph;

/// Keeps the first problem, so that the checks read straight through.
class GraphChecker {
public:
    explicit GraphChecker(const ReadyGraph& ready) : ready_{ready} {}

    ReadyGraph::Layer layer(const AnimLayer& layer) {
        ReadyGraph::Layer made;
        require(
            !layer.nodes.empty() && std::max(layer.nodes.size(), layer.transitions.size()) < 0xFFFF,
            "layer '" + layer.name + "' needs from 1 to 65,534 states and no more transitions");
        for (const AnimNode& one : layer.nodes) made.nodes.push_back(node(one));
        for (const AnimTransition& one : layer.transitions) {
            ReadyGraph::Transition& transition = made.transitions.emplace_back();
            if (!one.from.empty()) transition.from = find(layer.nodes, one.from, "state");
            transition.to = find(layer.nodes, one.to, "state");
            for (const AnimCondition& condition : one.when)
                transition.parameters.push_back(
                    find(ready_.graph.parameters, condition.parameter, "parameter"));
            require(one.fade >= 0 && one.fade <= 60,
                    "the fade to '" + one.to + "' must take from 0 to 60 s");
        }
        return made;
    }

    void require(bool holds, const std::string& message) {
        if (!holds && !problem) problem = Problem{message};
    }

    std::optional<Problem> problem;

private:
    ReadyGraph::Node node(const AnimNode& node) {
        ReadyGraph::Node made{.x = parameter(node.x),
                              .y = parameter(node.y),
                              .speed = parameter(node.speed_parameter)};
        const std::string called = "state '" + node.name + "' ";
        for (const BlendPoint& point : node.clips) {
            made.clips.push_back(find(ready_.clips, point.clip, "clip"));
            const Vec2 at{made.x ? point.at.x : 0, made.y ? point.at.y : 0};
            require(std::find(made.points.begin(), made.points.end(), at) == made.points.end(),
                    called +
                        "has two clips at one place; give it an x parameter, and each clip its own "
                        "place");
            made.points.push_back(at);
        }
        require(node.clips.size() <= max_blend_points,
                called + "has more clips than the limit of " + std::to_string(max_blend_points));
        require(node.speed >= 0, called + "has a speed below 0");
        return made;
    }

    std::optional<std::size_t> parameter(const std::string& name) {
        if (name.empty()) return std::nullopt;
        return find(ready_.graph.parameters, name, "parameter");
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

    const ReadyGraph& ready_;
};

}  // namespace

Result<AnimMachine> AnimMachine::from(AnimGraph graph, std::vector<ClipTiming> clips) {
    const auto ready = std::make_shared<ReadyGraph>(ReadyGraph{std::move(graph), std::move(clips)});
    const std::vector<AnimLayer>& layers = ready->graph.layers;
    GraphChecker checker{*ready};
    checker.require(!layers.empty() && layers.size() <= AnimState::max_layers,
                    "a graph needs from 1 to " + std::to_string(AnimState::max_layers) + " layers");
    checker.require(
        ready->graph.parameters.size() <= AnimState::max_parameters,
        "a graph has at most " + std::to_string(AnimState::max_parameters) + " parameters");
    for (const AnimLayer& layer : layers) ready->layers.push_back(checker.layer(layer));
    if (checker.problem) return *checker.problem;
    return AnimMachine{ready};
}

const AnimGraph& AnimMachine::graph() const {
    return ready_->graph;
}

const std::vector<ClipTiming>& AnimMachine::clips() const {
    return ready_->clips;
}

std::optional<std::size_t> AnimMachine::find_parameter(std::string_view name) const {
    const std::vector<std::string>& names = ready_->graph.parameters;
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace hangtime
