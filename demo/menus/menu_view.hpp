#pragma once

#include <optional>

#include "menus/menus.hpp"
#include "view/hero_figure.hpp"

namespace demo {

/// The picture of the menus, on ImGui's background.
class MenuView {
public:
    /// The animator must outlive it.
    explicit MenuView(const HeroAnimator& hero) : animator_{hero}, figure_{hero} {}

    /// Draws the open menu into `screen`, `seconds` after the last time.
    void draw(Menus& menus, const Box& screen, double seconds);
    /// Where a point of the window was on the page, in the last frame.
    Vec2 to_page(Vec2 point) const { return last_ ? last_->from_screen(point) : point; }
    Vec2 to_window(Vec2 point) const { return last_ ? last_->to_screen(point) : point; }

private:
    /// `fox_x` is on the page.
    void draw_landscape(const Box& screen, const Canvas& page, double fox_x);

    const HeroAnimator& animator_;
    HeroFigure figure_;
    std::optional<Canvas> last_;
    double seconds_ = 0;
};

/// A sheet that sweeps across the window and names the next place. The change happens behind it.
class Transition {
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
