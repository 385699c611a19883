#include <algorithm>
#include <cmath>

#include <hangtime/character/combat.hpp>

namespace hangtime {
namespace {

/// Seconds that a knockback with little or no height still lasts.
constexpr double shortest_knockback = 0.15;

double time_to_drop(const Gravity& gravity, double height) {
    const double cap = std::max(gravity.max_fall_speed, 1e-3);
    const double before_cap = std::min(height, cap * cap / (2 * gravity.falling));
    return std::sqrt(2 * before_cap / gravity.falling) + (height - before_cap) / cap;
}

}  // namespace

std::optional<Box> hit_box(const Character& hero, const Rules& rules) {
    const StrikeState& strike = hero.strike;
    if (!hero.active.has(Move::strike) || strike.phase != StrikeState::Phase::active)
        return std::nullopt;
    const StrikeParams& params = rules.tuning().strike;
    const Vec2 middle = hero.body.bounds().center();
    const Vec2 tip{strike.aim_x * (hero.body.size.x / 2 + params.reach),
                   strike.aim_y * (hero.body.size.y / 2 + params.reach)};
    const Vec2 across = (strike.aim_y == 0 ? Vec2{0, 0.5} : Vec2{0.5, 0}) * params.breadth;
    return Box::around(middle - across, middle + tip + across);
}

bool hit_target(Character& hero, const Rules& rules, std::uint32_t target, const Box& hurt_box) {
    const std::optional<Box> blade = hit_box(hero, rules);
    StrikeState& strike = hero.strike;
    if (!blade || !blade->overlaps(hurt_box)) return false;
    if (std::count(strike.hit.begin(), strike.hit.begin() + strike.hit_count, target) > 0)
        return false;
    if (strike.hit_count < strike.hit.size()) {
        strike.hit[strike.hit_count++] = target;
        if (strike.hit_count == strike.hit.size()) strike.filled_at = hero.tick;
    } else if (hero.tick == strike.filled_at) {
        strike.hit.back() = target;  // for a target with several boxes
    } else {
        return false;
    }
    if (strike.aim_y < 0 && rules.tuning().strike.pogo_height > 0)
        spring(hero, rules, rules.tuning().strike.pogo_height);
    return true;
}

Box hurt_box(const Character& hero, const Rules& rules) {
    const Vec2 size = hero.body.size;
    const double inset = std::min({rules.tuning().hurt.inset, size.x * 0.4, size.y * 0.8});
    return Box::standing_at(hero.body.position, size - Vec2{2 * inset, inset});
}

bool take_hit(Character& hero, const Rules& rules, Vec2 source) {
    if (hero.invulnerable()) return false;
    const HurtParams& hurt = rules.tuning().hurt;
    const double gap = hero.body.position.x - source.x;
    const double away = gap != 0 ? std::copysign(1, gap) : -hero.facing;
    hero.invulnerable_until = hero.presses.now + rules.ticks(hurt.invulnerable_time);
    knock_back(hero, rules, hurt.knockback_height, hurt.knockback_distance * away);
    return true;
}

void knock_back(Character& hero, const Rules& rules, double height, double distance) {
    const Gravity& gravity = rules.jump().gravity;
    height = std::max(height, 0.0);
    const double rise = speed_to_rise(gravity, height);
    const double seconds =
        std::max(time_to_apex(gravity, rise) + time_to_drop(gravity, height), shortest_knockback);
    const bool slides = hero.body.grounded && height == 0;
    hero.launch({distance / seconds, rise});
    hero.body.grounded = slides;
    hero.knockback = {distance / seconds, seconds};
    hero.active = (hero.active - Move::strike) | Move::knockback;
    hero.control = Move::knockback;
}

void spring(Character& hero, const Rules& rules, double height) {
    hero.launch({hero.body.velocity.x, speed_to_rise(rules.jump().gravity, std::max(height, 0.0))});
    hero.refill();
    // Or a press from just before would spend the new air jump in place of the bounce.
    hero.presses.unused.set(Button::jump, false);
}

}  // namespace hangtime
