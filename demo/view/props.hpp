#pragma once

// Balls, paper and Box2D bodies.

#include <map>
#include <memory>
#include <span>
#include <vector>

#include <box2d/box2d.h>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/paper/region.hpp>

#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

class PaperProp;
struct PaperShape;

/// The polygons of paper with a check pattern. The pattern follows from the texture coordinates, so
/// a piece keeps its part as it falls.
class PaperPrint {
public:
    explicit PaperPrint(const PaperShape& shape);

    void draw(const Canvas& world, const hangtime::Affine& place = {}, double opacity = 1) const;

private:
    Color color_;
    std::vector<std::vector<Vec2>> ground_;
    std::vector<std::vector<Vec2>> stripes_;
};

/// Draws the game's prop, if it has one.
class PropView {
public:
    /// `lag` is how many seconds the picture is behind the last tick.
    void draw(const Canvas& world, const Game& game, double lag);

private:
    void draw_paper(const Canvas& world, const PaperProp& paper, double lag);
    const PaperPrint& print_of(const std::shared_ptr<const PaperShape>& shape);

    std::map<std::weak_ptr<const PaperShape>, PaperPrint, std::owner_less<>> prints_;
};

/// Box2D's dynamic bodies and what they are hinged to, as they were `seconds_ago`.
void draw_bodies(const Canvas& world, const b2World& physics, double seconds_ago);

}  // namespace demo
