#include <cmath>

#include <hangtime/character/animation.hpp>

namespace hangtime {

double animation_seconds(const Character& hero, const Rules& rules) {
    return hero.frozen_ticks > 0 ? 0 : rules.tick_seconds();
}

MoveResult apply_root_motion(Character& hero, const Rules& rules, Vec2 motion, const World& world) {
    if (motion == Vec2{} || !std::isfinite(motion.x + motion.y)) return {};
    // Platforms and conveyors have had their turn in `step`, so no more time passes for them.
    MoverRules mover = rules.mover();
    mover.tick_seconds = 0;
    return move_body(hero.body, Vec2{motion.x * hero.facing, motion.y}, mover, world);
}

}  // namespace hangtime
