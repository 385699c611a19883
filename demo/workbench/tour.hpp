#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "panels/action.hpp"
#include "workbench/tool.hpp"

namespace demo {

/// A minute's walk through the workbench: a card above the game, and a ring around a control.
class Tour {
public:
    using RectOf = std::function<std::optional<hangtime::imgui::ScreenRect>(std::string_view)>;

    /// Both must outlive it. It asks for lessons, rooms and tabs through `actions`.
    Tour(Bench& bench, std::vector<Action>& actions) : bench_{bench}, actions_{actions} {}

    void begin() { go_to(0); }
    bool running() const { return step_.has_value(); }
    /// Call it once a frame, after the panels. It takes the top of `screen`, and returns the rest.
    Box draw(const Box& screen, const RectOf& rect_of);

private:
    void go_to(std::size_t step);
    /// Whether the designer has done what the card asks.
    bool task_done();

    Bench& bench_;
    std::vector<Action>& actions_;
    std::optional<std::size_t> step_;
    std::uint64_t revision_ = 0;  ///< Of the tuning, when the step began.
};

}  // namespace demo
