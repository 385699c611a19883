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
struct PaperLook;
struct PaperShape;

/// The polygons of paper, with its dye, its check pattern and its curl's light. All three follow
/// from the texture coordinates, so a piece keeps its part as it falls.
class PaperPrint {
public:
    /// `dyed` is the whole sheet's picture, or null if it has no dye.
    PaperPrint(const PaperShape& shape, std::shared_ptr<const Image> dyed);

    void draw(const Canvas& world, const hangtime::Affine& place = {}, double opacity = 1) const;

private:
    struct Patch {
        std::vector<Vec2> corners;
        Color color;
    };

    /// Adds the part of the triangle where `dot(uv, axis)` is from `low` to `high`.
    void add_patch(const hangtime::paper::Triangle& triangle, Vec2 axis, double low, double high,
                   const Color& color);
    void add_stripes(const hangtime::paper::Triangle& triangle, Vec2 axis);

    Color color_;
    std::shared_ptr<const Image> dyed_;
    std::vector<hangtime::paper::Triangle> ground_;
    std::vector<Patch> patches_;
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
    std::map<std::weak_ptr<const PaperLook>, std::shared_ptr<const Image>, std::owner_less<>> dyed_;
};

/// Box2D's dynamic bodies and what they are hinged to, as they were `seconds_ago`.
void draw_bodies(const Canvas& world, const b2World& physics, double seconds_ago);

}  // namespace demo
