#include "view/scene.hpp"

#include <algorithm>

#include "view/arc.hpp"
#include "view/backdrop.hpp"
#include "view/bodies.hpp"
#include "view/move_marks.hpp"
#include "view/palette.hpp"
#include "view/shapes.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

Pose pose_of(const hangtime::Character& character, const Looks& looks, const Game& game,
             double alpha, const hangtime::FlashParams& flash) {
    const hangtime::Body& body = character.body;
    return {
        character.position_at(alpha),
        body.size,
        looks.squash.scale(body.velocity.y, game.rules().jump.launch_speed, game.tuning().squash),
        body.velocity,
        character.facing,
        body.grounded,
        looks.lean.value,
        looks.flash.amount(flash)};
}

}  // namespace

hangtime::Rumble Scene::react(const TickReport& report, const Game& game,
                              hangtime::FixedStep& clock, const ViewSettings& settings) {
    if (report.hero.has(hangtime::Event::respawn)) viewpoint_.cut();
    return feedback_.react(report, game, clock,
                           hangtime::FeedbackParams::from(game.tuning(), settings.accessibility));
}

void Scene::draw(const Game& game, hangtime::FixedStep& clock, const Box& screen,
                 const ViewSettings& settings) {
    const auto params = hangtime::FeedbackParams::from(game.tuning(), settings.accessibility);
    seconds_ += clock.game_seconds();
    feedback_.advance(game, clock, params);
    const Shot shot = viewpoint_.aim(game, clock, feedback_.impacts, screen, settings.pixel_art);
    const Canvas& world = shot.world;

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    draw_backdrop(shot.screen, shot.eye, seconds_);
    const double lag = (1 - clock.alpha()) * clock.tick_seconds();
    const double played = game.state().stage.tick * clock.tick_seconds();
    draw_platforms(world, game.stage().level(), std::max(played - lag, 0.0));
    draw_terrain(world, game.stage().level(), seconds_);
    if (game.physics() != nullptr) draw_bodies(world, *game.physics(), lag);
    // Box2D cannot be run ahead and put back, so the arc would go through its bodies.
    if (settings.show_arc && game.physics() == nullptr) draw_jump_arc(world, game, clock.alpha());
    if (game.switches().on(Effect::particles)) feedback_.particles.draw(world);
    draw_actors(shot, game, clock.alpha(), params.shown_flash());
    list.PopClipRect();
}

void Scene::draw_actors(const Shot& shot, const Game& game, double alpha,
                        const hangtime::FlashParams& flash) const {
    const Canvas& world = shot.world;
    const auto placed = [&](const hangtime::Character& character, const Looks& looks) {
        Pose pose = pose_of(character, looks, game, alpha, flash);
        pose.feet = shot.place(pose.feet);
        return pose;
    };
    if (const auto& dummy = game.state().dummy) {
        draw_dummy(world, placed(dummy->character, feedback_.dummy));
    }
    if (!game.hero_alive()) return;
    const Pose hero = placed(game.hero(), feedback_.hero);
    draw_hero(world, hero, seconds_);
    if (const Strike& strike = game.state().strike; strike.swinging()) {
        const double left = 1.0 * strike.swing_left / game.rules().ticks(Strike::swing_seconds);
        draw_swipe(world, strike.reach(Box::standing_at(hero.feet, hero.size)),
                   {1.0 * strike.facing, 0}, 1 - left, palette::paper);
    }
}

}  // namespace demo
