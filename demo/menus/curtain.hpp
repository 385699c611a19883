#pragma once

#include <optional>

#include "menus/menus.hpp"

namespace demo {

/// A sheet that sweeps across the window and names the next place. The change happens behind it.
class Curtain {
public:
    void close_for(const Destination& next);
    /// Hands the destination over, once, when the window is covered.
    std::optional<Destination> advance(double seconds);
    /// Until then, nothing else should happen.
    bool closing() const { return closing_; }
    void draw(const hangtime::Box& screen) const;

private:
    static constexpr double sweep = 0.25;  ///< Seconds to cover the window, or to leave it.
    static constexpr double hold = 0.35;

    Destination next_;
    double seconds_ = 2 * sweep + hold;
    bool closing_ = false;
};

}  // namespace demo
