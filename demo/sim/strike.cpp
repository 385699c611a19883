#include "sim/strike.hpp"

namespace demo {

void Strike::step(const hangtime::Character& hero, const hangtime::Rules& rules, bool pressed) {
    hangtime::count_down(swing_left);
    hangtime::count_down(cooldown_left);
    wanted = wanted || pressed;
    if (!wanted || cooldown_left > 0) return;
    *this = {rules.ticks(swing_seconds), rules.ticks(cooldown_seconds), hero.facing};
}

hangtime::Box Strike::reach(const hangtime::Box& body) const {
    const hangtime::Vec2 tip{facing * (body.size().x / 2 + 1.2), 0.7};
    return hangtime::Box::around(body.center() - hangtime::Vec2{0, 0.6}, body.center() + tip);
}

}  // namespace demo
