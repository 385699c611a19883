#include <hangtime/character/rules.hpp>
#include <hangtime/character/tick.hpp>

#include "base/inlining.hpp"

namespace hangtime {

Tick::Tick(Character& of, const Rules& by, const Input& with, const World& in, Events& into)
    : hero{of}, rules{by}, input{with}, world{in}, events{into}, steering{by.steering} {}

HANGTIME_APART void Tick::emit(Event type, double strength, std::uint32_t id) const {
    events.push({type, 0, hero.tick, hero.body.position, strength, id});
}

void Tick::take_control() const {
    hero.active = (hero.active - hero.control) | move;
    hero.control = move;
}

void Tick::end() const {
    hero.active.set(move, false);
    hero.control.set(move, false);
}

void Tick::launch(Vec2 velocity) {
    hero.active = hero.active - hero.control;
    hero.control = {};
    hero.body.velocity = velocity;
    hero.body.carried.y = 0;
    hero.body.grounded = false;
    hero.coyote.spend();
    hero.jump = {};
    footing = false;
    launched = true;
}

void Tick::jump(double speed, Event type) {
    Vec2& velocity = hero.body.velocity;
    launch(velocity);
    velocity.y = hero.jump.launch(rules.jump, speed);
    if (!input.held.has(Button::jump)) velocity.y = hero.jump.release(rules.jump, velocity.y);
    emit(type, speed);
}

}  // namespace hangtime
