#pragma once

#include <string>
#include <vector>

#include "view/canvas.hpp"

namespace demo {

/// The last few seconds of one number, a sample a tick.
class Plot {
public:
    /// The vertical axis covers at least `least_span`, so that a still hero plots flat.
    Plot(std::string name, std::string unit, const Color& color, double least_span, int tick_rate);

    void add(double value);
    /// As an item of the present ImGui window.
    void draw(float width) const;

private:
    std::string name_;
    std::string unit_;
    Color color_;
    double least_span_;
    std::size_t capacity_;
    std::vector<double> samples_;  ///< Oldest first.
};

}  // namespace demo
