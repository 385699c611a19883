#include "view/rock_edges.hpp"

namespace demo {

void draw_cliff(const Canvas& cell, const Scenery& scenery, hangtime::Random& dice) {
    const Vec2 outer{-dice.real(0.01, 0.07), dice.real(0.25, 0.75)};
    const Vec2 inner{dice.real(0.14, 0.3), dice.real(0.25, 0.75)};
    cell.polygon({{0, 0}, {0.1, 0}, inner, {0.1, 1}, {0, 1}, outer}, scenery.fleck);
}

void draw_underside(const Canvas& cell, const Scenery& scenery, hangtime::Random& dice) {
    const double split = dice.real(0.35, 0.65);
    for (const Vec2 span : {Vec2{0, split}, Vec2{split, 1}}) {
        const double depth = dice.real(0.05, 0.14);
        cell.polygon({{span.x, 0.08},
                      {span.x, 0},
                      {span.x + 0.12, -depth},
                      {span.y - 0.12, -0.7 * depth},
                      {span.y, 0},
                      {span.y, 0.08}},
                     scenery.fleck);
    }
}

void draw_turf_end(const Canvas& cell, const Scenery& scenery) {
    cell.polygon({{0.25, 1}, {-0.04, 1}, {-0.11, 0.9}, {-0.09, 0.62}, {0.02, 0.42}, {0.25, 0.78}},
                 scenery.turf);
    cell.polygon({{0.25, 1}, {-0.04, 1}, {-0.1, 0.92}, {0.25, 0.92}}, scenery.turf_lit);
}

}  // namespace demo
