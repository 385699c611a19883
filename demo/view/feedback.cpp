#include "view/feedback.hpp"

#include <algorithm>
#include <cmath>

#include "view/palette.hpp"

namespace demo {

using hangtime::Event;

double Feedback::react(const TickReport& report, const Game& game) {
    for (const auto& event : report.hero) react(event, hero, palette::hero, game);
    for (const auto& event : report.dummy) react(event, dummy, palette::straw, game);

    const hangtime::Body& body = game.hero().body;
    const bool footfall = game.state().stage.tick % game.rules().ticks(0.1) == 0;
    if (footfall && body.grounded && std::abs(body.velocity.x) > 3) {
        particles.dust(body.position, 1, 0.2);
    }

    double trauma = report.hero.has(Event::die) ? 0.7 : 0;
    if (const auto* landing = report.hero.find(Event::land)) {
        trauma += 0.25 * std::clamp((landing->strength - 12) / 8, 0.0, 1.5);
    }
    if (report.hit) {
        trauma += 0.55;
        dummy.flash.start(game.tuning().flash);
        dummy.squash.flatten(game.tuning().squash.flatten / 2);
        if (game.switches().on(Effect::knockback)) {
            dummy.lean = {-12.0 * game.state().strike.facing, -350.0 * game.state().strike.facing};
        }
        particles.scraps(*report.hit, 14, palette::gold);
    }
    shake.add(trauma);
    return std::min(trauma, 1.0);
}

void Feedback::react(const hangtime::EventRecord& event, Looks& looks, const Color& color,
                     const Game& game) {
    const Vec2 chest = event.position + Vec2{0, 0.5};
    switch (event.type) {
        case Event::jump: particles.dust(event.position, 4, 0.6); break;
        case Event::land:
            looks.squash.land(event.strength, game.rules().jump.launch_speed, game.tuning().squash);
            particles.dust(event.position, 7, std::min(event.strength / 16, 1.5));
            break;
        case Event::die: particles.scraps(chest, 24, color); break;
        case Event::respawn:
            looks = {};
            looks.flash.start(game.tuning().flash);
            particles.dust(chest, 8, 0.8);
            break;
        case Event::goal:
            for (const Color& confetti : {palette::gold, palette::hero, palette::danger_lit}) {
                particles.scraps(chest + Vec2{0.5, 1.5}, 20, confetti);
            }
            break;
        default: break;
    }
}

void Feedback::advance(const hangtime::FixedStep& clock, const Game& game) {
    // Bodies hold their pose through a hit stop, while shake and scraps carry on.
    const double seconds = clock.game_seconds();
    const bool stopped = clock.in_hit_stop() && !clock.paused();
    const double through_stop = stopped ? clock.real_seconds() : seconds;
    shake.advance(through_stop, game.tuning().shake, stopped);
    particles.advance(through_stop);

    for (Looks* looks : {&hero, &dummy}) {
        looks->squash.advance(seconds, game.tuning().squash);
        looks->flash.advance(seconds);
    }
    const double pace = std::clamp(game.hero().body.velocity.x / 8, -1.0, 1.0);
    hero.lean.advance(game.switches().on(Effect::squash) ? -6 * pace : 0, seconds, {4, 0.6});
    dummy.lean.advance(0, seconds, {2.2, 0.22});
}

}  // namespace demo
