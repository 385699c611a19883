#include "view/scene.hpp"

#include <algorithm>
#include <limits>

#include "view/arc.hpp"
#include "view/backdrop.hpp"
#include "view/bodies.hpp"
#include "view/figures.hpp"
#include "view/shapes.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

Pose pose_of(const hangtime::Character& character, const Looks& looks, const Game& game,
             double alpha) {
    const hangtime::Body& body = character.body;
    return {
        character.position_at(alpha),
        body.size,
        looks.squash.scale(body.velocity.y, game.rules().jump.launch_speed, game.tuning().squash),
        body.velocity,
        character.facing,
        body.grounded,
        looks.lean.value,
        looks.flash.amount(game.tuning().flash)};
}

}  // namespace

double Scene::react(const TickReport& report, const Game& game) {
    if (report.hero.has(hangtime::Event::respawn)) camera_.cut();
    return feedback_.react(report, game);
}

void Scene::draw(const Game& game, const hangtime::FixedStep& clock, const Box& screen,
                 bool with_arc) {
    seconds_ += clock.game_seconds();
    feedback_.advance(clock, game);

    const double zoom =
        std::min(screen.size().x / Camera::least_view.x, screen.size().y / Camera::least_view.y);
    const double rate = game.switches().on(Effect::camera_lag)
                            ? game.tuning().camera.follow_rate
                            : std::numeric_limits<double>::infinity();
    // The margin keeps a shake from showing what is outside the level.
    const Box bounds = Box{{}, game.stage().level().size}.grown(-0.5);
    camera_.follow(game.hero().position_at(clock.alpha()) + Vec2{0, 1}, screen.size() / zoom,
                   bounds, rate, clock.game_seconds());

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    const Canvas view{list, screen, zoom};
    const Vec2 eye = camera_.center() + feedback_.shake.offset();
    const Canvas world = view.turned(feedback_.shake.angle()).moved(-eye);
    draw_backdrop(view, eye, seconds_);
    const double lag = (1 - clock.alpha()) * clock.tick_seconds();
    const double played = game.state().stage.tick * clock.tick_seconds();
    draw_platforms(world, game.stage().level(), std::max(played - lag, 0.0));
    draw_terrain(world, game.stage().level(), seconds_);
    if (game.physics() != nullptr) draw_bodies(world, *game.physics(), lag);
    // Box2D cannot be run ahead and put back, so the arc would go through its bodies.
    if (with_arc && game.physics() == nullptr) draw_jump_arc(world, game, clock.alpha());
    if (game.switches().on(Effect::particles)) feedback_.particles.draw(world);
    draw_actors(world, game, clock.alpha());
    list.PopClipRect();
}

void Scene::draw_actors(const Canvas& world, const Game& game, double alpha) const {
    if (const auto& dummy = game.state().dummy) {
        draw_dummy(world, pose_of(dummy->character, feedback_.dummy, game, alpha));
    }
    if (!game.hero_alive()) return;
    const Pose hero = pose_of(game.hero(), feedback_.hero, game, alpha);
    draw_hero(world, hero, seconds_);
    if (const Strike& strike = game.state().strike; strike.swinging()) {
        const double left = 1.0 * strike.swing_left / game.rules().ticks(Strike::swing_seconds);
        draw_swipe(world, strike.reach(Box::standing_at(hero.feet, hero.size)), strike.facing,
                   1 - left);
    }
}

}  // namespace demo
