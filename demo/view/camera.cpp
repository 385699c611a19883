#include "view/camera.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "platform/screen.hpp"

namespace demo {
namespace {

constexpr Vec2 least_room_view{17, 13};
/// The campaign is run through, so it shows more of what is coming.
constexpr Vec2 least_game_view{23, 14};
constexpr double least_upright_width = 15;
constexpr double art_pixels_per_tile = 16;
/// In tiles. A scrub or a loop that moves the hero further than this in a frame is a cut.
constexpr double longest_pan = 2;
/// The fox's ears stand above its body, and are kept in view too.
constexpr double figure_reach = 2.2;

/// What the view keeps within, in and around the room in play: a level's camera rooms, or else in a
/// world the whole of it.
std::vector<Box> camera_rooms(const Game& game) {
    if (!game.place().world) return game.stage().level().camera_rooms;
    const hangtime::Atlas& atlas = game.atlas();
    std::vector<Box> rooms;
    const auto add = [&](std::size_t index) {
        const hangtime::RoomInfo& info = atlas.rooms()[index];
        const auto level = atlas.level(index);
        if (!level || (*level)->camera_rooms.empty()) return rooms.push_back(info.bounds());
        for (const Box& room : (*level)->camera_rooms) rooms.push_back(room.moved(info.position));
    };
    add(game.room_index());
    for (const std::size_t index : atlas.neighbours(game.room_index())) add(index);
    return rooms;
}

/// The stretch as it was played, up to any death.
struct StretchPath {
    Box feet;
    Box rooms;  ///< Around all that it goes through.
    bool crosses = false;
};

StretchPath path_of_stretch(const hangtime::Timeline& timeline, const hangtime::Atlas& atlas) {
    const auto [first, last] = timeline.stretch();
    const hangtime::Moment start = timeline.played(first);
    const hangtime::RoomInfo& home = atlas.rooms()[start.room];
    StretchPath path{{home.position + start.feet, home.position + start.feet}, home.bounds()};
    for (hangtime::Ticks tick = first + 1; tick <= last; ++tick) {
        const hangtime::Moment& moment = timeline.played(tick);
        if (moment.has(hangtime::Event::die)) break;
        const hangtime::RoomInfo& room = atlas.rooms()[moment.room];
        const Vec2 feet = room.position + moment.feet;
        path = {path.feet.joined({feet, feet}), path.rooms.joined(room.bounds()),
                path.crosses || moment.room != start.room};
    }
    return path;
}

/// The middle of a stretch's path, if it fits in the view. It gives way only to keep the hero in
/// sight. The old path does not move with a slider, so neither does the view.
std::optional<Vec2> middle_of_stretch(const Box& path, Vec2 feet, Vec2 view) {
    const Vec2 reach = view / 2 - Vec2{1.5, 1.5};
    if (path.size().x > 2 * reach.x || path.size().y > 2 * reach.y) return std::nullopt;
    const Vec2 chest = feet + Vec2{0, 0.5};
    const Vec2 middle = path.center() + Vec2{0, 1};
    return Vec2{std::clamp(middle.x, chest.x - reach.x, chest.x + reach.x),
                std::clamp(middle.y, chest.y - reach.y, chest.y + reach.y)};
}

Vec2 top_left(const Box& box) {
    return {box.min.x, box.max.y};
}

/// A platform's bounds, blended between ticks as its riders are: its true path would part from them
/// at a turn.
Box blended_bounds(const hangtime::Platform& platform, const Game& game, double alpha) {
    const auto at = [&](hangtime::Ticks when) {
        return platform.motion(std::max(when, 0), game.rules().tick_rate()).pivot;
    };
    const hangtime::Ticks tick = game.state().tick();
    const Box bounds = platform.shape().bounds();
    return bounds.moved(lerp(at(tick - 1), at(tick), alpha) - bounds.center());
}

/// The top left corner of the platform that a body stands on or holds, if any.
std::optional<Vec2> carrier_of(const Box& body, const hangtime::Level& level, const Game& game,
                               double alpha) {
    const Box reach = body.grown(0.01);
    for (const hangtime::Platform& platform : level.platforms) {
        const Box bounds = blended_bounds(platform, game, alpha);
        if (reach.touches(bounds)) return top_left(bounds);
    }
    return std::nullopt;
}

}  // namespace

hangtime::CameraParams camera_params(const Game& game) {
    hangtime::CameraParams params = game.tuning().camera;
    if (!game.switches().on(Effect::camera_lag)) {
        params.leash = 0;
        params.room_time = 0;
    }
    return params;
}

Box level_bounds(const hangtime::Level& level) {
    return Box{{}, {level.size.x, std::numeric_limits<float>::max()}}.grown(-0.5);
}

double zoom_for(Vec2 screen, bool campaign, bool pixel_art) {
    const Vec2 least_view = campaign ? least_game_view : least_room_view;
    double zoom = std::min(screen.x / least_view.x, screen.y / least_view.y);
    // On an upright phone that would be mostly sky.
    if (screen.y > 1.3 * screen.x && phone_sized()) zoom = screen.x / least_upright_width;
    if (!pixel_art) return zoom;
    return art_pixels_per_tile * std::max(std::floor(zoom / art_pixels_per_tile), 1.);
}

FrameView FrameView::in(const RoomView& other) const {
    FrameView frame = *this;
    frame.world = world.moved(other.offset);
    frame.room = &other;
    return frame;
}

Vec2 FrameView::place(Vec2 feet, Vec2 size) const {
    if (!whole_pixels) return feet;
    const Vec2 carrier =
        carrier_of(Box::standing_at(feet, size), room->level, *game, alpha).value_or(feet);
    return hangtime::PixelView{art_pixels_per_tile}.to_view(feet, carrier) / art_pixels_per_tile;
}

Vec2 FrameView::place(const hangtime::Platform& platform) const {
    const Box bounds = blended_bounds(platform, *game, alpha);
    if (!whole_pixels) return bounds.center();
    // Its top left corner goes on the grid, so that feet on its top do too.
    const Vec2 corner = top_left(bounds);
    return bounds.center() - corner +
           hangtime::PixelView{art_pixels_per_tile}.to_view(corner) / art_pixels_per_tile;
}

FrameView frame_of(const FreeView& view, const Game& game, double alpha, const Box& screen) {
    const Canvas canvas{*ImGui::GetBackgroundDrawList(), screen, view.points_per_tile};
    // The backdrop is made for the game's own zoom.
    const double zoom =
        std::min(screen.size().x / least_game_view.x, screen.size().y / least_game_view.y);
    return {Canvas{*ImGui::GetBackgroundDrawList(), screen, zoom},
            canvas.moved(game.origin() - view.center),
            {view.center.x - game.atlas().rooms()[game.atlas().start()].position.x,
             least_game_view.y / 2},
            false,
            &game,
            alpha,
            game.hero().position_at(alpha)};
}

void GameCamera::cut() {
    for (hangtime::Camera* camera : {&camera_, &unbounded_, &unled_}) camera->cut();
}

void GameCamera::follow(const hangtime::CameraTarget& target, const hangtime::CameraScene& scene,
                        const hangtime::FixedStep& clock, hangtime::CameraParams params) {
    camera_.advance(target, scene, clock, params);
    unbounded_.advance(target, {scene.view_size}, clock, params);
    params.look_ahead_time = 0;
    unled_.advance(target, {scene.view_size}, clock, params);

    const bool level = target.grounded && params.recenter_on_landing;
    const Vec2 dead = Vec2{params.dead_zone_width, level ? 0 : params.dead_zone_height} / 2;
    const Vec2 leash = camera_.view().size * params.leash / 2;
    zones_.view = camera_.view();
    zones_.target = target.position;
    zones_.dead_zone = {unled_.center() - dead, unled_.center() + dead};
    zones_.leash = {unbounded_.center() - leash, unbounded_.center() + leash};
    zones_.rooms.assign(scene.rooms.begin(), scene.rooms.end());
}

FrameView GameCamera::aim(const Game& game, const hangtime::Timeline& timeline, FrameTime time,
                          const hangtime::Feedback& feedback, const Box& screen, bool pixel_art,
                          std::optional<RoomPoint> look_at) {
    const bool campaign = !game.place().title.empty();
    const double zoom = zoom_for(screen.size(), campaign, pixel_art);

    const hangtime::CameraParams params = camera_params(game);
    const Vec2 origin = game.origin();
    const Vec2 feet = origin + game.hero().position_at(time.alpha);
    const hangtime::RoomInfo& shown =
        game.atlas().rooms()[look_at ? look_at->room : game.room_index()];
    const hangtime::Level& level = game.stage().level();
    Box bounds = game.place().world ? shown.bounds() : level_bounds(level);
    std::vector<Box> rooms = look_at ? std::vector<Box>{} : camera_rooms(game);
    // A pan between the planes, or over a whole world, would show nothing.
    const std::optional<std::size_t> looked = look_at ? std::optional{look_at->room} : std::nullopt;
    if (std::exchange(looked_at_, looked) != looked && game.place().world) cut();
    std::optional<Vec2> held;
    if (!timeline.live()) {
        // A camera room frames a stretch that stays in it, but would change on each turn of a loop
        // that crosses.
        const StretchPath path = path_of_stretch(timeline, game.atlas());
        if (!look_at && (rooms.empty() || path.crosses))
            held = middle_of_stretch(path.feet, feet, screen.size() / zoom);
        if (held && path.crosses) {
            rooms.clear();
            bounds = path.rooms.joined(bounds);
        }
        if (held || length(feet - last_feet_) > longest_pan) cut();
    }
    if (look_at) held = shown.position + look_at->at;
    last_feet_ = feet;
    // In a drop the view leads downward, to show the landing. A jump on the level leaves it still.
    const hangtime::Body& body = game.hero().body;
    if (body.grounded || body.flipped || !game.hero_alive()) ground_height_ = feet.y;
    const double drop = std::min(1.5 * (ground_height_ - feet.y), -0.25 * body.velocity.y);
    const double lead = campaign && game.hero_alive() ? std::clamp(drop, 0.0, 5.0) : 0;
    // The target picks the room and is kept in view, so with rooms it must be the hero itself.
    hangtime::CameraTarget target = game.hero().camera_target(time.alpha, origin);
    target.size.y *= figure_reach;
    if (rooms.empty()) target = {held.value_or(feet + Vec2{0, 1 - lead}), body.grounded || look_at};
    // The camera frames what is between the thumbs, so that the hero is never under one.
    const double thumb = controls_over_game() ? std::min(140.0, screen.size().x / 4) : 0;
    follow(target, {(screen.size() - Vec2{2 * thumb, 0}) / zoom, bounds, rooms}, time.clock,
           params);
    hangtime::CameraView view = shaken(camera_.view(), feedback.offset(), feedback.angle(), params);
    Vec2 hero = feet;
    if (pixel_art) {
        auto carrier =
            carrier_of(Box::standing_at(feet - origin, body.size), level, game, time.alpha);
        if (carrier) *carrier += origin;
        const hangtime::PixelView pixels =
            pixel_camera_.snap(view, feet, art_pixels_per_tile, carrier);
        hero = (pixels.corner + pixels.sprite) / art_pixels_per_tile;
        view.center -= pixels.remainder / art_pixels_per_tile;
        view.angle = 0;
    }
    const Canvas canvas{*ImGui::GetBackgroundDrawList(), screen, zoom};
    return {canvas,
            canvas.turned(view.angle).moved(origin - view.center),
            view.center - game.atlas().rooms()[game.atlas().start()].position,
            pixel_art,
            &game,
            time.alpha,
            hero - origin};
}

}  // namespace demo
