#include "view/scene.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/imgui/timeline_panel.hpp>

#include "examples/glide.hpp"
#include "platform/screen.hpp"
#include "view/backdrop.hpp"
#include "view/canvas.hpp"
#include "view/figures.hpp"
#include "view/hit_boxes.hpp"
#include "view/overlays.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

void draw_move_marks(const Canvas& world, const Pose& pose, const Game& game) {
    const hangtime::Character& hero = game.hero(pose.player);
    const hangtime::Tuning& tuning = game.tuning();
    const double stamina = stamina_left(hero.climb, tuning.climb, game.rules().tick_rate());
    const Canvas over_head = hero.body.flipped ? turned_over(world, pose, -1) : world;
    if (!hero.body.grounded && stamina < tuning.climb.stamina) {
        draw_stamina(over_head, pose, stamina / tuning.climb.stamina);
    }
    // A replay may have been made without the glide.
    if (!tuning.moves.empty() && tuning.moves.state_of<Glide>(hero).ticks > 0)
        draw_glider(over_head, pose);
    if (const auto blade = hit_box(hero, game.rules()); blade && game.anim(pose.player).slashing) {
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

/// In tiles. Where there is room, the board is above the arc of a jump.
double signpost_height(const Sign& sign, const hangtime::Level& level) {
    for (const double x : {-3, -1, 1, 3}) {
        for (const double y : {4.5, 5.5}) {
            if (level.tiles.solid_at(sign.at + Vec2{x, y}, hangtime::all_layers)) return 2.5;
        }
    }
    return 3.7;
}

/// In the room in play, unless it is on another plane.
void draw_best_run(const Canvas& world, const Game& game, const hangtime::GhostPose& pose) {
    const hangtime::Atlas& atlas = game.atlas();
    const std::optional<std::size_t> room = atlas.find(pose.room);
    if (room && game.in_hero_plane(*room))
        draw_ghost(world.moved(atlas.offset(game.room_index(), *room)), pose);
}

/// Fills the view to the left and right of a level of that width.
void draw_side_walls(const Canvas& world, double width, const Color& color) {
    constexpr double overlap = 0.3;
    const Box view = world.visible().grown(1);
    if (view.min.x < 0) world.box({view.min, {overlap, view.max.y}}, color);
    if (view.max.x > width) world.box({{width - overlap, view.min.y}, view.max}, color);
}

/// From 1 for two heroes in one spot, to 0 for two that are side by side, or for one alone.
double overlap_of_heroes(const Game& game, double alpha) {
    if (game.players() < 2 || !game.hero_alive(0) || !game.hero_alive(1)) return 0;
    const double gap = length(game.hero(0).position_at(alpha) - game.hero(1).position_at(alpha));
    return std::max(1 - gap / game.hero().body.size.x, 0.0);
}

}  // namespace

void Scene::restart() {
    feedback_ = {};
    camera_ = {};
    pair_camera_ = {};
    things_.clear();
    scenery_ = {};
    for (Fall& fall : falls_) fall.ragdoll.clear();
    seconds_ = 0;
}

void Scene::follow_room(const Game& game) {
    const Vec2 shift = std::exchange(origin_, game.origin()) - game.origin();
    feedback_.particles.shift(shift);
    feedback_.trail.shift(shift);
}

Rumbles Scene::react(const TickReport& report, const Game& game, hangtime::FixedStep& clock,
                     const ViewSettings& settings) {
    if (report.hero.has(hangtime::Event::respawn) || report.hero.has(hangtime::Event::portal))
        camera_.cut();
    follow_room(game);
    things_[game.room_index()].react(report, game, feedback_.particles);
    for (std::size_t player = 0; player < game.players(); ++player) {
        Fall& fall = falls_[player];
        const hangtime::Character& hero = game.hero(player);
        if (const auto* death = find_own(report.hero, hangtime::Event::die, player)) {
            // Thrown up, or it would only lie down among the spikes.
            const Vec2 thrown{fall.living_velocity.x / 4, std::max(fall.living_velocity.y, 11.0)};
            fall.origin = origin_;
            fall.ragdoll.drop(
                game.stage().shared_level(), game.animator().rig().skeleton,
                hero_.last_pose(game.anim(player)),
                hangtime::placement(death->position, hero.facing, game.tuning().body.height),
                thrown);
        }
        if (game.hero_alive(player)) fall.living_velocity = hero.body.total_velocity();
    }
    return feedback_.react(report, game, clock,
                           hangtime::FeedbackParams::from(game.tuning(), settings.accessibility));
}

void Scene::draw(const SceneInput& subject, hangtime::FixedStep& clock, const Box& screen,
                 const ViewSettings& settings) {
    const Game& game = subject.game;
    const hangtime::Timeline& timeline = subject.timeline;
    const auto params = hangtime::FeedbackParams::from(game.tuning(), settings.accessibility);
    // The clock runs on while the timeline is paused, and its blend would make the picture shiver.
    const bool still = timeline.mode() == hangtime::Timeline::Mode::paused;
    const double alpha = still ? 1 : clock.alpha();
    if (!still) seconds_ += clock.game_seconds();
    if (timeline.live()) {
        feedback_.advance(game, clock, params);
        for (Fall& fall : falls_) fall.ragdoll.advance(clock.game_seconds());
    } else {
        feedback_ = {};
        for (Fall& fall : falls_) fall.ragdoll.clear();
    }
    follow_room(game);
    scenery_.advance(game.look(game.room_index()).theme, clock.real_seconds());
    const std::vector<Pane> panes = aim(subject, {alpha, clock}, screen, settings);
    last_world_ = panes[0].frame.world;
    const std::size_t shown = settings.look_at ? settings.look_at->room : game.room_index();
    std::set<std::size_t> in_view;
    for (const Pane& pane : panes) {
        // A sign or a mover may reach into view from a room that is not.
        const std::vector<RoomView> rooms =
            game.rooms_in(pane.frame.world.visible().grown(6), shown);
        for (const RoomView& room : rooms) {
            if (in_view.insert(room.index).second)
                things_[room.index].advance(room, clock.game_seconds(), timeline.live());
        }
        draw_pane(pane, rooms, subject, clock.tick_seconds(), settings);
    }
    std::erase_if(things_, [&](const auto& entry) { return !in_view.contains(entry.first); });
    if (panes.size() > 1) draw_seam(screen);
}

std::vector<Pane> Scene::aim(const SceneInput& subject, FrameTime time, const Box& screen,
                             const ViewSettings& settings) {
    const Game& game = subject.game;
    std::vector<Pane> panes;
    if (game.players() > 1 && !settings.look_at) {
        panes = pair_camera_.aim(game, time, feedback_.impacts, screen);
    } else {
        panes.push_back({screen, camera_.aim(game, subject.timeline, time, feedback_.impacts,
                                             screen, settings.pixel_art, settings.look_at)});
    }
    if (!settings.free_view || settings.look_at) return panes;
    return {{screen, frame_of(*settings.free_view, game, time.alpha, screen)}};
}

void Scene::draw_pane(const Pane& pane, std::span<const RoomView> rooms, const SceneInput& subject,
                      double tick_seconds, const ViewSettings& settings) {
    const Game& game = subject.game;
    const auto& [screen, frame] = pane;
    const Canvas& world = frame.world;
    const auto params = hangtime::FeedbackParams::from(game.tuning(), settings.accessibility);
    const bool with_hero = game.in_hero_plane(rooms.front().index);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    const double lag = (1 - frame.alpha) * tick_seconds;
    const double played = game.state().tick() * tick_seconds;
    draw_background(frame, rooms, settings.show_art);
    // Box2D cannot be run ahead and put back, so the arc would go through its bodies. A prop
    // has marks of its own, which the dots would muddle. It goes under the signs, to leave them
    // legible.
    if (settings.show_arc && !settings.tool_has_arc && with_hero && !game.physics() &&
        !game.prop() && game.state().balls.empty() && game.players() == 1 &&
        subject.timeline.live())
        draw_jump_arc(world, game, frame.alpha);
    draw_level(frame, rooms, std::max(played - lag, 0.0), settings);
    if (game.physics() != nullptr) draw_bodies(world, *game.physics(), lag);
    prop_.draw(world, game, lag);
    if (with_hero) draw_traces(world, subject, played - lag, settings);
    for (const RoomView& room : rooms)
        draw_enemies(frame.in(room), game, params.shown_flash().strength);
    const RoomView here = game.here();
    if (with_hero) draw_actors(frame.in(here), params.shown_flash());
    for (const RoomView& room : rooms)
        things_.at(room.index).draw_water(frame.in(room), rooms, seconds_);
    if (settings.show_hit_boxes) {
        for (const RoomView& room : rooms) draw_hit_boxes(frame.in(room));
    }
    if (settings.show_camera_zones && game.players() == 1)
        draw_camera_zones(world.moved(-origin_), camera_.zones());
    list.PopClipRect();
}

void Scene::draw_traces(const Canvas& world, const SceneInput& subject, double played_seconds,
                        const ViewSettings& settings) const {
    const auto& [game, timeline, best, survey, survey_outdated] = subject;
    if (survey && (settings.show_reach || (settings.free_view && settings.show_tightness))) {
        const Vec2 corner = room_origin(hangtime::AnyGame{game.adventure()}, game.room_index());
        if (settings.show_reach) draw_survey(world.moved(-corner), *survey, survey_outdated);
        draw_jump_tightness(world.moved(-corner), *survey, survey_outdated);
    }
    hangtime::imgui::draw_paths(
        *ImGui::GetBackgroundDrawList(), timeline,
        [&](Vec2 point) { return hangtime::from_vec2<ImVec2>(world.to_screen(point - origin_)); },
        &game.atlas());
    if (best && settings.show_ghost) draw_best_run(world, game, best->at(played_seconds));
    if (game.switches().on(Effect::particles)) feedback_.particles.draw(world);
}

void Scene::draw_background(const FrameView& frame, std::span<const RoomView> rooms,
                            bool show_art) const {
    const auto color_of = [&](const RoomView& room) {
        return show_art && room.look.art ? room.look.art->layout.background : std::nullopt;
    };
    const Canvas flat = frame.world.seamless();
    if (const auto color = color_of(rooms.front()))
        flat.box(flat.visible().grown(1), Color::from_hex(*color));
    else
        scenery_.draw_backdrop(frame.screen, frame.eye, seconds_);
    for (const RoomView& room : rooms.subspan(1)) {
        if (const auto color = color_of(room); color && color != color_of(rooms.front()))
            flat.box({room.offset, room.offset + room.level.size}, Color::from_hex(*color));
    }
    for (const RoomView& room : rooms) {
        if (show_art && room.look.art) draw_art(frame.in(room).world, *room.look.art);
    }
}

void Scene::draw_level(const FrameView& frame, std::span<const RoomView> rooms,
                       double level_seconds, const ViewSettings& settings) const {
    const Game& game = *frame.game;
    const auto art_of = [&](const RoomView& room) {
        return settings.show_art ? room.look.art.get() : nullptr;
    };
    Terrain terrain{.scenery = scenery_.scenery()};
    for (const RoomView& room : rooms) {
        const FrameView there = frame.in(room);
        draw_platforms(there.world, terrain.scenery, room.level, level_seconds,
                       [&](const hangtime::Platform& platform) { return there.place(platform); });
        ThingsView::draw_behind(there, terrain.scenery, seconds_);
        if (!art_of(room)) terrain.pieces.push_back({&room.level, origin_ + room.offset});
    }
    for (const RoomView& room : rooms) draw_course(frame.in(room));
    terrain.endless = game.place().world && terrain.pieces.size() == rooms.size();
    draw_terrain(frame.world.moved(-origin_), terrain, seconds_);
    if (controls_over_game() && !game.place().world && !settings.free_view)
        draw_side_walls(frame.world, game.stage().level().size.x, terrain.scenery.rock);
    for (const RoomView& room : rooms) {
        const FrameView there = frame.in(room);
        const Art* art = art_of(room);
        things_.at(room.index).draw_fixtures(there, seconds_);
        // A missing image may be the one that shows the ground.
        if (settings.show_collision || (art && !art->complete)) {
            draw_collision(there.world, room.level);
            draw_objects(there.world, room.level);
            continue;
        }
        for (const hangtime::SensorArea& area : room.level.shapes.areas()) {
            if (art && area.kind == hangtime::SensorKind::goal)
                draw_sensor(there.world, area, seconds_);
        }
    }
}

void Scene::draw_course(const FrameView& frame) const {
    const Game& game = *frame.game;
    const RoomView& room = *frame.room;
    const Canvas& world = frame.world;
    const hangtime::Level& level = room.level;
    const hangtime::StageState& state = room.state->stage;
    const Box view = world.visible().grown(2);
    const double stretch = std::max(1 + feedback_.spring_stretch.value, 0.3);
    for (const hangtime::Springboard& spring : level.springs) {
        if (view.touches(spring.bounds)) draw_spring(world, spring.bounds, stretch);
    }
    for (const Box& area : level.checkpoints) {
        if (view.touches(area)) draw_checkpoint(world, area, room.is_current(area), seconds_);
    }
    const bool campaign = !game.place().title.empty();
    const Box sign_view = view.grown(10);  // a board is wide
    for (const Sign& sign : room.look.signs) {
        // Their words keep their size, and would cover a level that is zoomed out.
        if (!sign_view.contains(sign.at) || world.points_per_unit() < 16) continue;
        campaign ? draw_signpost(world, sign, signpost_height(sign, level))
                 : draw_sign(world, sign);
    }
    if (!game.stock_only()) {
        for (const Box& burr : game.course().burrs) {
            if (view.touches(burr)) draw_burr(world, burr);
        }
    }
    for (std::size_t index = 0; index < level.pickups.size(); ++index) {
        const Box& area = level.pickups[index].bounds;
        if (state.taken.has(index) || !view.touches(area) || !room.is_gem(index)) continue;
        const double beat = seconds_ + 0.2 * area.min.x;
        if (campaign)
            draw_gem(world.moved(area.center() + Vec2{0, 0.08 * std::sin(3 * beat)}), 0.3 * beat);
        else
            draw_pickup(world, gem_, area, seconds_);
    }
}

void Scene::draw_actors(const FrameView& frame, const hangtime::FlashParams& flash) {
    const Game& game = *frame.game;
    if (const auto& dummy = game.state().dummy) {
        Pose pose = pose_of(dummy->character, feedback_.dummy, game, frame.alpha, flash);
        pose.feet = frame.place(pose.feet, pose.size);
        draw_dummy(frame.world, pose);
    }
    for (std::size_t player = 0; player < game.players(); ++player) {
        Fall& fall = falls_[player];
        const double white =
            game.hero_alive(player) ? 0 : feedback_.heroes[player].flash.amount(flash);
        fall.ragdoll.draw(frame.world.moved(fall.origin - origin_), hero_.renderer(),
                          {.flash = white, .second = player > 0});
    }
    feedback_.trail.draw(frame.world);
    for (std::size_t player = game.players(); player-- > 0;) {
        if (game.hero_alive(player)) draw_hero(frame, player, flash);
    }
}

void Scene::draw_hero(const FrameView& frame, std::size_t player,
                      const hangtime::FlashParams& flash) {
    const Game& game = *frame.game;
    const hangtime::Character& hero = game.hero(player);
    Pose pose = pose_of(hero, feedback_.heroes[player], game, frame.alpha, flash);
    pose.player = player;
    if (player == 0) pose.feet = frame.hero;
    if (hero.invulnerable()) pose.flash = std::max(pose.flash, 0.4 * flash.strength);
    // Two who share a spot, as at the spawn, are drawn a little apart.
    const Vec2 aside{player == 0 ? -1.0 : 1.0, 0};
    const Canvas world = frame.world.moved(aside * (0.3 * overlap_of_heroes(game, frame.alpha)));
    draw_move_marks(world, pose, game);
    hero_.draw(world, game, pose, frame.alpha);
    if (game.players() == 1) return;
    // That of the lower one would be hidden by one who stands on it.
    const Vec2 other = game.hero(1 - player).position_at(frame.alpha) - pose.feet;
    const double covered =
        std::clamp(1.5 - length(other - Vec2{0, 1.2 * pose.size.y}) / 0.7, 0.0, 1.0);
    draw_player_number(world.faded(1 - covered), pose);
}

}  // namespace demo
