#include "view/feedback.hpp"

#include <algorithm>
#include <cmath>

namespace demo {

using hangtime::Event;

void Particles::dust(Vec2 at, int count, double speed) {
    for (int puff = 0; puff < count; ++puff) {
        const Vec2 travel{random_.real(-speed, speed), random_.real(0.05, 0.4)};
        add({at + Vec2{0, 0.08}, travel, palette::paper, random_.real(0.1, 0.2),
             random_.real(0.3, 0.55)});
    }
}

void Particles::scraps(Vec2 at, int count, const Color& color) {
    for (int scrap = 0; scrap < count; ++scrap) {
        const Vec2 travel =
            hangtime::rotated({random_.real(0.8, 2.4), 0}, random_.real(0, 2 * hangtime::math::pi));
        add({at, travel, scrap % 3 ? color : palette::paper, random_.real(0.12, 0.24),
             random_.real(0.4, 0.8), 0, Kind::scrap});
    }
}

void Particles::sparks(Vec2 at, int count, const Color& color) {
    for (int spark = 0; spark < count; ++spark) {
        const double turns = (spark + random_.real(0, 0.6)) / count;
        add({at, hangtime::rotated({random_.real(0.8, 1.4), 0}, 2 * hangtime::math::pi * turns),
             spark % 2 ? color : palette::paper, 0.08, random_.real(0.25, 0.4), 0, Kind::spark});
    }
}

void Particles::drops(Vec2 at, int count, double height) {
    for (int drop = 0; drop < count; ++drop) {
        const double side = random_.real(-1, 1);
        const Vec2 travel{1.3 * side, height * random_.real(0.4, 1) * (1.2 - side * side)};
        add({at + Vec2{0.3 * side, 0}, travel, drop % 2 ? palette::water : palette::paper,
             random_.real(0.07, 0.14), 0.2 + 0.35 * std::sqrt(travel.y), 0, Kind::drop});
    }
}

void Particles::bubble(Vec2 at, double height) {
    add({at,
         {random_.real(-0.3, 0.3), height},
         palette::paper,
         random_.real(0.07, 0.13),
         height / 1.8,
         0,
         Kind::bubble});
}

void Particles::shift(Vec2 offset) {
    for (Particle& particle : pool_) particle.start += offset;
}

void Particles::advance(double seconds) {
    for (Particle& particle : pool_) particle.age += seconds;
}

void Particles::draw(const Canvas& world) const {
    for (const Particle& particle : pool_) {
        if (particle.age >= particle.life) continue;
        const double spent = particle.age / particle.life;
        const double left = 1 - spent;
        const Vec2 at = particle.start + particle.travel * (1 - left * left * left);
        const double size = particle.size * (1 - spent * spent);
        if (particle.kind == Kind::spark) {
            const Vec2 along = particle.travel * (0.3 * left);
            const Vec2 side = normalized(Vec2{-particle.travel.y, particle.travel.x}) * size;
            world.polygon({at - along, at - side, at + along, at + side}, particle.color);
            continue;
        }
        if (particle.kind == Kind::drop) {
            const Vec2 arc{particle.travel.x * spent, particle.travel.y * 4 * spent * left};
            world.disc(particle.start + arc, particle.size * (1 - spent / 2), particle.color);
            continue;
        }
        if (particle.kind == Kind::bubble) {
            const Vec2 wobble{0.06 * std::sin(12 * particle.age), 0};
            world.disc(particle.start + particle.travel * spent + wobble, particle.size,
                       particle.color);
            continue;
        }
        if (particle.kind == Kind::puff) {
            world.disc(at, size, particle.color);
            continue;
        }
        world.moved(at - Vec2{0, spent * spent})
            .turned(particle.travel.x * (200 + 300 * spent))
            .polygon({{-size, -size / 2}, {size, 0}, {0, size * 0.7}}, particle.color);
    }
}

void Particles::add(const Particle& particle) {
    pool_[next_] = particle;
    next_ = (next_ + 1) % pool_.size();
}

void Feedback::follow_moves(const Game& game, std::size_t player, const ClipEvents& clip) {
    const hangtime::Character& hero = game.hero(player);
    const hangtime::Body& body = hero.body;
    if (clip.footstep && body.grounded) {
        const double pace = std::min(std::abs(body.velocity.x) / 8, 1.0);
        particles.dust(body.feet() - Vec2{0, body.up() * game.anim(player).sink},
                       pace > 0.5 ? 2 : 1, 0.3 * pace);
    }
    const bool scrape_due = game.state().tick() % game.rules().ticks(0.1) == 0;
    if (scrape_due && hero.active.has(hangtime::Move::wall_slide)) {
        particles.dust(body.position + Vec2{body.wall * body.size.x / 2, body.size.y}, 2, 0.15);
    }
    const bool ghost_due = game.state().tick() % game.rules().ticks(1.0 / 30) == 0;
    if (ghost_due && hero.dash.direction != Vec2{}) {
        trail.add(Box::standing_at(hero.previous_position, body.size));
    }
}

Rumbles Feedback::react(const TickReport& report, const Game& game, hangtime::FixedStep& clock,
                        const hangtime::FeedbackParams& params) {
    for (const auto& event : report.hero) {
        if (event.actor < game.players())
            react(event, heroes[event.actor], player_color(event.actor), game);
    }
    for (const auto& event : report.dummy) react(event, dummy, palette::straw, game);
    for (std::size_t player = 0; player < game.players(); ++player)
        follow_moves(game, player, report.clips[player]);

    const hangtime::Impacts& named = game.tuning().impact;
    Rumbles rumbles{};
    BodyEffects unseen;  // props and enemies draw themselves
    const auto play = [&](std::size_t player, const hangtime::ImpactParams& impact,
                          BodyEffects& effects, Vec2 direction, double strength) {
        rumbles[player] = impacts.play(
            impact, {direction, strength, &effects.flash, &effects.squash}, clock, params);
    };
    for (std::size_t player = 0; player < game.players(); ++player) {
        if (const auto* landing = find_own(report.hero, Event::land, player);
            landing && landing->strength > 16) {
            play(player, named.hard_landing, heroes[player], {0, -1},
                 std::min((landing->strength - 16) / 4, 1.5));
        }
    }
    if (report.hit) {
        const hangtime::StrikeState& strike = game.hero(report.striker).strike;
        const double side = strike.aim_x;
        play(report.striker, strike.combo > 1 ? named.heavy_hit : named.light_hit, dummy,
             {side, 1.0 * strike.aim_y}, 1);
        if (game.switches().on(Effect::knockback)) dummy.lean = {-12 * side, -350 * side};
        particles.scraps(*report.hit, 8, palette::gold);
        particles.sparks(*report.hit, 8, palette::gold);
    }
    if (report.pogo) {
        play(0, named.light_hit, heroes[0], {0, -1}, 0.6);
        particles.scraps(game.hero().body.position - Vec2{0, 0.8}, 8, palette::danger_lit);
    }
    for (const PropEvent& cue : report.prop) {
        if (cue.impact > 0) play(0, named.light_hit, unseen, cue.direction, cue.impact);
        particles.dust(cue.at, cue.dust, 0.6);
        particles.scraps(cue.at, cue.scraps, cue.color);
    }
    for (std::size_t player = 0; player < game.players(); ++player) {
        const hangtime::Body& body = game.hero(player).body;
        if (find_own(report.hero, Event::stomp, player))
            play(player, named.light_hit, unseen, {0, -body.up()}, 0.8);
        if (find_own(report.hero, Event::hurt, player))
            play(player, named.heavy_hit, heroes[player], body.velocity, 0.8);
        if (find_own(report.hero, Event::die, player))
            play(player, named.heavy_hit, heroes[player], {0, -1}, 1);
    }
    return rumbles;
}

void Feedback::react(const hangtime::EventRecord& event, BodyEffects& effects, const Color& color,
                     const Game& game) {
    const Vec2 chest = event.position + Vec2{0, 0.5};
    switch (event.type) {
        case Event::spring: spring_stretch.velocity = 45; break;
        case Event::air_jump:
        case Event::wall_jump:
        case Event::dash:
        case Event::jump: particles.dust(event.position, 4, 0.6); break;
        case Event::land:
            effects.squash.land(event.strength, game.rules().jump().launch_speed,
                                game.tuning().squash);
            particles.dust(event.position, 7, std::min(event.strength / 16, 1.5));
            break;
        case Event::pickup: particles.sparks(chest, 10, palette::gold); break;
        case Event::checkpoint: particles.scraps(chest, 14, palette::water); break;
        case Event::die: particles.scraps(chest, 12, color); break;
        case Event::respawn:
            effects = {};
            effects.flash.start(game.tuning().flash);
            particles.dust(chest, 8, 0.8);
            break;
        case Event::goal:
            for (const Color& confetti : {palette::gold, palette::hero, palette::danger_lit}) {
                particles.scraps(chest + Vec2{0.5, 1.5}, 20, confetti);
            }
            break;
        case Event::stomp:
        case Event::defeat: {
            const RoomView room = game.room_of(event);
            const hangtime::Actor& enemy = room.state->actors[event.id];
            const Vec2 middle = room.offset + enemy.body.bounds().center();
            particles.scraps(middle, event.type == Event::stomp ? 6 : 18, enemy_color(enemy.kind));
            if (event.type == Event::defeat) particles.dust(middle, 5, 0.6);
            break;
        }
        default: break;
    }
}

void Feedback::advance(const Game& game, hangtime::FixedStep& clock,
                       const hangtime::FeedbackParams& params) {
    // Bodies hold their pose through a hit stop, while shake and scraps carry on.
    const double seconds = clock.game_seconds();
    const bool stopped = clock.in_hit_stop() && !clock.paused();
    clock.set_game_speed(params.player.game_speed);
    impacts.advance(clock, params);
    trail.advance(seconds);
    spring_stretch.advance(0, seconds, {4, 0.3});
    particles.advance(stopped ? clock.real_seconds() : seconds);

    const auto advance_body = [&](BodyEffects& effects) {
        effects.squash.advance(seconds, game.tuning().squash);
        effects.flash.advance(seconds);
    };
    for (std::size_t player = 0; player < game.players(); ++player) {
        advance_body(heroes[player]);
        const double pace = std::clamp(game.hero(player).body.velocity.x / 8, -1.0, 1.0);
        heroes[player].lean.advance(game.switches().on(Effect::squash) ? -6 * pace : 0, seconds,
                                    {4, 0.6});
    }
    advance_body(dummy);
    dummy.lean.advance(0, seconds, {2.2, 0.22});
}

}  // namespace demo
