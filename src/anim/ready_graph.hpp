#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <hangtime/anim/machine.hpp>

namespace hangtime {

/// A graph with its names looked up. Each list here runs beside the graph's own.
struct detail::ReadyGraph {
    struct Node {
        std::vector<std::size_t> clips{};
        std::vector<Vec2> points{};
        std::optional<std::size_t> x{};
        std::optional<std::size_t> y{};
        std::optional<std::size_t> speed{};
    };
    struct Transition {
        std::optional<std::size_t> from{};
        std::size_t to = 0;
        std::vector<std::size_t> parameters{};
    };
    struct Layer {
        std::vector<Node> nodes{};
        std::vector<Transition> transitions{};
    };

    AnimGraph graph;
    std::vector<ClipTiming> clips;
    std::vector<Layer> layers{};
};

}  // namespace hangtime
