#include "view/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace demo {
namespace {

constexpr Vec2 least_view{17, 13};
constexpr double art_pixels_per_tile = 16;

hangtime::CameraParams camera_params(const Game& game) {
    hangtime::CameraParams params = game.tuning().camera;
    if (!game.switches().on(Effect::camera_lag)) {
        params.leash = 0;
        params.room_time = 0;
    }
    return params;
}

/// The sky is open, and the margin keeps a shake from showing what is outside the level.
Box level_bounds(const hangtime::Level& level) {
    return Box{{}, {level.size.x, std::numeric_limits<float>::max()}}.grown(-0.5);
}

}  // namespace

Vec2 Shot::place(Vec2 feet) const {
    if (!whole_pixels) return feet;
    return hangtime::PixelView{art_pixels_per_tile}.to_screen(feet) / art_pixels_per_tile;
}

Shot Viewpoint::aim(const Game& game, const hangtime::FixedStep& clock,
                    const hangtime::Feedback& feedback, const Box& screen, bool pixel_art) {
    double zoom = std::min(screen.size().x / least_view.x, screen.size().y / least_view.y);
    if (pixel_art)
        zoom = art_pixels_per_tile * std::max(std::floor(zoom / art_pixels_per_tile), 1.);

    const hangtime::CameraParams params = camera_params(game);
    const Vec2 feet = game.hero().position_at(clock.alpha());
    camera_.advance({feet + Vec2{0, 1}, game.hero().body.grounded},
                    {screen.size() / zoom, level_bounds(game.stage().level()),
                     game.stage().level().camera_rooms},
                    clock.game_seconds(), params);
    hangtime::CameraView view = shaken(camera_.view(), feedback.offset(), feedback.angle(), params);
    if (pixel_art) {
        view.center -=
            pixel_camera_.snap(view, feet, art_pixels_per_tile).remainder / art_pixels_per_tile;
        view.angle = 0;
    }
    const Canvas canvas{*ImGui::GetBackgroundDrawList(), screen, zoom};
    return {canvas, canvas.turned(view.angle).moved(-view.center), view.center, pixel_art};
}

}  // namespace demo
