#include "view/scene.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/imgui/timeline_panel.hpp>

#include "examples/glide.hpp"
#include "view/backdrop.hpp"
#include "view/canvas.hpp"
#include "view/figures.hpp"
#include "view/overlays.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

void draw_move_marks(const Canvas& world, const Pose& pose, const Game& game) {
    const hangtime::Character& hero = game.hero();
    const hangtime::Tuning& tuning = game.tuning();
    const double stamina = stamina_left(hero.climb, tuning.climb, game.rules().tick_rate());
    const Canvas over_head = hero.body.flipped ? turned_over(world, pose, -1) : world;
    if (!hero.body.grounded && stamina < tuning.climb.stamina) {
        draw_stamina(over_head, pose, stamina / tuning.climb.stamina);
    }
    // A replay may have been made without the glide.
    if (!tuning.moves.empty() && tuning.moves.state_of<Glide>(hero).ticks > 0)
        draw_glider(over_head, pose);
    if (const auto blade = hit_box(hero, game.rules()); blade && game.state().anim.slashing) {
        const hangtime::StrikeState& strike = hero.strike;
        const double active = strike.ticks - game.rules().ticks(tuning.strike.wind_up);
        draw_swipe(world, blade->moved(pose.feet - hero.body.position),
                   {1.0 * strike.aim_x, 1.0 * strike.aim_y},
                   std::clamp(active / game.rules().ticks(tuning.strike.active), 0.0, 1.0),
                   strike.combo > 1 ? palette::gold : palette::paper);
    }
}

Pose pose_of(const hangtime::Character& character, const BodyEffects& effects, const Game& game,
             double alpha, const hangtime::FlashParams& flash) {
    const hangtime::Body& body = character.body;
    return {character.position_at(alpha),
            body.size,
            effects.squash.scale(body.velocity.y, game.rules().jump().launch_speed,
                                 game.tuning().squash),
            character.facing,
            effects.lean.value,
            effects.flash.amount(flash),
            character.dash.charges_used >= game.tuning().dash.charges &&
                character.dash.charges_used > 0};
}

void draw_background(const FrameView& frame, const Place& place, bool show_art, double seconds) {
    const Art* art = show_art ? place.art.get() : nullptr;
    if (!art || !art->layout.background)
        draw_backdrop(frame.screen, scenery_of(place.theme), frame.eye, seconds);
    if (art) draw_art(frame.world, *art);
}

}  // namespace

void Scene::restart() {
    feedback_ = {};
    camera_ = {};
    things_ = {};
    ragdoll_.clear();
    seconds_ = 0;
}

hangtime::Rumble Scene::react(const TickReport& report, const Game& game,
                              hangtime::FixedStep& clock, const ViewSettings& settings) {
    if (report.hero.has(hangtime::Event::respawn) || report.hero.has(hangtime::Event::portal))
        camera_.cut();
    things_.react(report, game, feedback_.particles);
    if (const auto* death = report.hero.find(hangtime::Event::die)) {
        // Thrown up, or it would only lie down among the spikes.
        const Vec2 thrown{living_velocity_.x / 4, std::max(living_velocity_.y, 11.0)};
        ragdoll_.drop(
            game.stage().shared_level(), game.animator().rig().skeleton,
            hero_.last_pose(game.state().anim),
            hangtime::placement(death->position, game.hero().facing, game.tuning().body.height),
            thrown);
    }
    if (game.hero_alive()) living_velocity_ = game.hero().body.total_velocity();
    return feedback_.react(report, game, clock,
                           hangtime::FeedbackParams::from(game.tuning(), settings.accessibility));
}

void Scene::draw(const SceneInput& subject, hangtime::FixedStep& clock, const Box& screen,
                 const ViewSettings& settings) {
    const auto& [game, timeline, best, survey, survey_outdated] = subject;
    const auto params = hangtime::FeedbackParams::from(game.tuning(), settings.accessibility);
    // The clock runs on while the timeline is paused, and its blend would make the picture shiver.
    const bool still = timeline.mode() == hangtime::Timeline::Mode::paused;
    const double alpha = still ? 1 : clock.alpha();
    if (!still) seconds_ += clock.game_seconds();
    if (timeline.live()) {
        feedback_.advance(game, clock, params);
        ragdoll_.advance(clock.game_seconds());
    } else {
        feedback_ = {};
        ragdoll_.clear();
    }
    things_.advance(game, clock.game_seconds(), timeline.live());
    const FrameView frame = camera_.aim(game, timeline, {alpha, clock}, feedback_.impacts, screen,
                                        settings.pixel_art, settings.look_at);
    const Canvas& world = frame.world;
    last_world_ = world;

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    const double lag = (1 - alpha) * clock.tick_seconds();
    const double played = game.state().tick() * clock.tick_seconds();
    draw_background(frame, game.place(), settings.show_art, seconds_);
    // Box2D cannot be run ahead and put back, so the arc would go through its bodies. A prop
    // has marks of its own, which the dots would muddle. It goes under the signs, to leave them
    // legible.
    if (settings.show_arc && !game.physics() && !game.prop() && game.state().balls.empty() &&
        timeline.live())
        draw_jump_arc(world, game, alpha);
    draw_level(frame, game, std::max(played - lag, 0.0), settings);
    if (game.physics() != nullptr) draw_bodies(world, *game.physics(), lag);
    prop_.draw(world, game, lag);
    if (survey && settings.show_reach) draw_survey(world, *survey, survey_outdated);
    hangtime::imgui::draw_paths(list, timeline, [&](Vec2 point) {
        return hangtime::from_vec2<ImVec2>(world.to_screen(point));
    });
    if (best && settings.show_ghost) draw_ghost(world, best->at(played - lag));
    if (game.switches().on(Effect::particles)) feedback_.particles.draw(world);
    draw_actors(frame, game, alpha, params.shown_flash());
    things_.draw_water(frame, seconds_);
    list.PopClipRect();
}

void Scene::draw_level(const FrameView& frame, const Game& game, double level_seconds,
                       const ViewSettings& settings) const {
    const Canvas& world = frame.world;
    const hangtime::Level& level = game.stage().level();
    const Art* art = settings.show_art ? game.place().art.get() : nullptr;
    const Scenery& scenery = scenery_of(game.place().theme);
    draw_platforms(world, scenery, level, level_seconds,
                   [&](const hangtime::Platform& platform) { return frame.place(platform); });
    ThingsView::draw_behind(frame, seconds_);
    draw_course(world, game);
    if (!art) draw_terrain(world, scenery, level, seconds_);
    things_.draw_fixtures(frame, seconds_);
    // A missing image may be the one that shows the ground.
    if (settings.show_collision || (art && !art->complete)) {
        draw_collision(world, level);
        draw_objects(world, level);
    } else if (art) {
        for (const hangtime::SensorArea& area : level.shapes.areas()) {
            if (area.kind == hangtime::SensorKind::goal) draw_sensor(world, area, seconds_);
        }
    }
}

void Scene::draw_course(const Canvas& world, const Game& game) const {
    const hangtime::Level& level = game.stage().level();
    const hangtime::StageState& state = game.state().adventure.stage;
    const Box view = world.visible().grown(2);
    const double stretch = std::max(1 + feedback_.spring_stretch.value, 0.3);
    for (const hangtime::Springboard& spring : level.springs) {
        if (view.touches(spring.bounds)) draw_spring(world, spring.bounds, stretch);
    }
    for (const Box& area : level.checkpoints) {
        if (view.touches(area))
            draw_checkpoint(world, area, area.feet() == state.players[0].checkpoint, seconds_);
    }
    const bool campaign = !game.place().title.empty();
    for (const Sign& sign : game.course().signs)
        (campaign ? draw_signpost : draw_sign)(world, sign);
    if (!game.stock_only()) {
        for (const Box& burr : game.course().burrs) draw_burr(world, burr);
    }
    for (std::size_t index = 0; index < level.pickups.size(); ++index) {
        const Box& area = level.pickups[index].bounds;
        if (state.taken.has(index) || !view.touches(area) || !game.is_gem(index)) continue;
        const double beat = seconds_ + 0.2 * area.min.x;
        if (campaign)
            draw_gem(world.moved(area.center() + Vec2{0, 0.08 * std::sin(3 * beat)}), 0.3 * beat);
        else
            draw_pickup(world, gem_, area, seconds_);
    }
}

void Scene::draw_actors(const FrameView& frame, const Game& game, double alpha,
                        const hangtime::FlashParams& flash) {
    const Canvas& world = frame.world;
    const auto placed = [&](const hangtime::Character& character, const BodyEffects& effects) {
        Pose pose = pose_of(character, effects, game, alpha, flash);
        pose.feet = &character == &game.hero() ? frame.hero : frame.place(pose.feet, pose.size);
        return pose;
    };
    if (const auto& dummy = game.state().dummy) {
        draw_dummy(world, placed(dummy->character, feedback_.dummy));
    }
    draw_enemies(frame, game, flash.strength);
    ragdoll_.draw(world, hero_.renderer(),
                  game.hero_alive() ? 0 : feedback_.hero.flash.amount(flash));
    if (!game.hero_alive()) return;
    Pose hero = placed(game.hero(), feedback_.hero);
    if (game.hero().invulnerable()) hero.flash = std::max(hero.flash, 0.4 * flash.strength);
    feedback_.trail.draw(world);
    draw_move_marks(world, hero, game);
    hero_.draw(world, game, hero, alpha);
}

}  // namespace demo
