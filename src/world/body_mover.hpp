#pragma once

#include <hangtime/world/mover.hpp>

#include "world/surroundings.hpp"

namespace hangtime {

inline int sign_of(double value) {
    return (value > 0) - (value < 0);
}

/// One body's move through one tick. It makes its own way while the world is still as it was when
/// the tick began; then whatever moved catches up, carrying and pushing it.
class BodyMover {
public:
    BodyMover(Body& body, const MoverRules& rules, const World& world, MoveResult& result)
        : body_{body},
          rules_{rules},
          result_{result},
          around_{world, body.mask, rules.tick_seconds} {}

    // mover.cpp
    void move(std::span<const Vec2> legs);
    void settle();

private:
    Hull hull() const { return {body_.position, body_.size}; }
    bool is_floor(Vec2 normal) const {
        return normal.y > 0 && std::abs(normal.x) <= normal.y * rules_.max_gradient;
    }
    bool is_floor(const Tread& tread) const {
        return std::abs(tread.gradient) <= rules_.max_gradient;
    }

    // mover.cpp
    void move_among_surfaces(std::span<const Vec2> legs);
    bool find_room();
    void slip_through();
    Contact contact(const Surface& surface, Vec2 normal) const;
    void meet_wall(const Surface& surface, Vec2 normal);

    // shortcuts.cpp
    bool move_unhindered(Vec2 total, const Box& path, int wall_before);
    const Surface* pressed_wall(int side, const Box& path) const;
    bool fly_unhindered(Vec2 total, double peak);
    bool walk_unhindered(double distance);

    // walk.cpp
    void walk(double distance, bool solid_only = false);
    std::optional<Collision> cast_on_foot(Vec2 motion, bool solid_only, bool wedged);
    std::optional<Support> way_on(int direction, Reach reach);
    bool rests_on_steep_solid();
    void end_walk(const Collision& obstacle, double left, bool head_met, bool solid_only);
    bool climb_onto(const Support& support);
    void stand(Reach reach);
    bool is_step(const Support& support);
    std::optional<double> end_of_bevel(Hull at, int direction, bool downhill, const Surface& bevel);
    bool is_wedged(const Support& support);

    // fly.cpp
    void fly(Vec2 motion);
    bool land(Vec2 motion, const Collision& floor);
    std::optional<Collision> cast_in_air(const Hull& from, Vec2 motion);
    Vec2 deflect(Vec2 motion, const Collision& collision);

    // nudge.cpp
    bool nudge(Vec2& motion, Vec2 normal);
    bool lift_onto_ledge(double run);
    std::optional<double> clearance(Vec2 onward, Vec2 side, double limit);

    // ride.cpp
    void ride();
    bool take_push(Vec2 start, const Surface* carrier);
    void shove(Vec2 motion, bool forced);

    Body& body_;
    const MoverRules& rules_;
    MoveResult& result_;
    Vec2 travel_;  ///< All the legs together.
    FixedList<Surface, 1>
        moving_ground_;  ///< Not an optional, which g++ would clear on every tick.
    Surroundings around_;
};

/// `move_body`, into a result that is as yet untouched.
void move_body(Body& body, std::span<const Vec2> legs, const MoverRules& rules, const World& world,
               MoveResult& result);

/// Makes the move, if the body is in the air and the world is sure that nothing is near.
bool fly_in_the_open(Body& body, std::span<const Vec2> legs, const MoverRules& rules,
                     const World& world);

/// The shortest displacement, up to `limit` tiles, that gives the box room.
std::optional<Vec2> way_out(Surroundings& around, const Hull& hull, double limit);
/// The same, of those that leave the box on its own side of all fixed ground.
std::optional<Vec2> way_out_on_own_side(Surroundings& around, const Hull& hull, double limit);

}  // namespace hangtime
