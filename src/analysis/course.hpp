#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <hangtime/character/step.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime {

/// A few solid boxes to try a move on.
class Course final : public World {
public:
    /// Further than any trial can go.
    static constexpr double far = 1e7;
    static constexpr Box floor{{-far, -far}, {far, 0}};
    /// A floor that ends at x = 0.
    static constexpr Box cliff{{-far, -far}, {0, 0}};

    Course(std::initializer_list<Box> boxes) : boxes_{boxes} {
        for (const Box& box : boxes) {
            for (const Surface& side : Shape::box(box).surfaces()) surfaces_.push_back(side);
        }
    }

    void gather(const Box& /*area*/, SurfaceList& surfaces) const override {
        for (const Surface& surface : surfaces_) surfaces.add(surface);
    }
    bool solid_at(Vec2 point, Layers /*mask*/) const override {
        return std::any_of(boxes_.begin(), boxes_.end(),
                           [&](const Box& box) { return box.contains(point); });
    }

    void sense(const Box& area, Layers /*mask*/, SensorList& sensors) const override {
        if (ladder && ladder->overlaps(area)) sensors.push({1, SensorKind::ladder, *ladder});
    }

    std::optional<Box> ladder;

    /// A character on the course, at rest or at top speed to the right.
    Character place(const Rules& rules, Vec2 feet, bool running) const {
        Character hero{feet};
        settle(hero, rules, *this);
        if (running) hero.body.velocity.x = rules.tuning().run.max_speed;
        return hero;
    }

    /// Ticks after which a trial is given up.
    static Ticks patience(const Rules& rules) { return rules.ticks(300); }

private:
    std::vector<Box> boxes_;
    std::vector<Surface> surfaces_;
};

}  // namespace hangtime
