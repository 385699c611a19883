#include <cmath>

#include <hangtime/character/step.hpp>
#include <hangtime/character/tick.hpp>

#include "base/inlining.hpp"
#include "character/inside.hpp"
#include "character/jumping.hpp"

namespace hangtime {

Tick::Tick(Character& of, const Rules& by, const Input& with, const World& in, Events& into)
    : hero{of},
      rules{by},
      input{with},
      world{in},
      events{into},
      lift{of.body.carried},
      steering{detail::Inside::steering(by, of.body.grounded)} {}

HANGTIME_APART void Tick::emit(Event type, double strength, std::uint32_t id) const {
    events.push({type, 0, hero.tick, hero.body.position, strength, id});
}

void Tick::take_control() const {
    hero.active = (hero.active - hero.control) | move;
    if (hero.control != move) hero.grip = {};
    hero.control = move;
}

void Tick::grip(bool gives_footing) const {
    hero.grip = {{0}, move, gives_footing, hero.grip.gap};
}

bool Tick::gripped() const {
    return hero.grip.move == move && hero.grip.coyote.open(rules.coyote_ticks());
}

void Tick::end() const {
    hero.active.set(move, false);
    hero.control.set(move, false);
}

void Tick::launch(Vec2 velocity) {
    hero.launch(velocity);
    steering.run = detail::Inside::steering(rules, false).run;
    steering.control = 1;
    footing = false;
    launched = true;
}

double Tick::speed_to_rise(double height) const {
    return hangtime::speed_to_rise(rules.jump().gravity, height);
}

void Tick::hold_velocity(Vec2 velocity, Vec2 after) {
    hero.body.velocity = velocity;
    hero.jump = {};
    steering.coast_seconds = rules.tick_seconds();
    steering.after_coast = after;
}

QueryFilter Tick::solids() const {
    return {hero.body.mask, false, rules.tick_seconds()};
}

std::optional<Hit> Tick::find_wall(int side, double reach) const {
    const std::optional<Hit> hit =
        box_cast(world, hero.body.bounds(), {side * (reach + 1e-6), 0}, solids());
    if (!hit) return std::nullopt;
    const Vec2 normal = hit->contact.normal;
    return std::abs(normal.x) > std::abs(normal.y) * rules.mover().max_gradient ? hit
                                                                                : std::nullopt;
}

}  // namespace hangtime
