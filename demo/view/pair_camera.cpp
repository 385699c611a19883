#include "view/pair_camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace demo {
namespace {

/// How much closer than the limit they must come, so that a jump does not flip the screen to and
/// fro.
constexpr double rejoin_share = 0.75;
/// In tiles. A target that moves further in a frame has respawned, or gone through a portal.
constexpr double longest_follow = 3;
constexpr double bounds_rate = 8;  // per second
/// Tiles beyond `camera.frame_margin`, for the ears and for the camera's lag.
constexpr double pair_margin = 1.5;

/// Around the rooms that the heroes are in.
Box bounds_around(const Game& game, std::span<const Vec2> heroes) {
    if (!game.place().world) return level_bounds(game.stage().level());
    const hangtime::Atlas& atlas = game.atlas();
    std::optional<Box> all;
    for (const Vec2 hero : heroes) {
        Box room = atlas.rooms()[game.room_index()].bounds();
        for (const std::size_t index : atlas.neighbours(game.room_index())) {
            if (atlas.rooms()[index].bounds().contains(hero)) room = atlas.rooms()[index].bounds();
        }
        all = room.joined(all.value_or(room));
    }
    return all.value_or(Box{});
}

/// Side by side, or on an upright screen one above the other.
std::array<Box, 2> halves_of(const Box& screen) {
    const Vec2 size = screen.size();
    const Vec2 step = size.x >= size.y ? Vec2{size.x / 2, 0} : Vec2{0, size.y / 2};
    return {Box{screen.min, screen.max - step}, Box{screen.min + step, screen.max}};
}

}  // namespace

hangtime::CameraView PairCamera::Lens::follow(const Game& game, std::span<const Vec2> heroes,
                                              Vec2 view_size, double zoom,
                                              const hangtime::FixedStep& clock) {
    const Vec2 middle = (heroes.front() + heroes.back()) / 2;
    if (length(middle - std::exchange(target, middle)) > longest_follow) {
        camera.cut();
        bounds.reset();
    }
    const Box wanted = bounds_around(game, heroes);
    const Box was = bounds.value_or(wanted);
    const double share = 1 - std::exp(-bounds_rate * clock.real_seconds());
    Box eased{lerp(was.min, wanted.min, share), lerp(was.max, wanted.max, share)};
    for (const Vec2 hero : heroes) {
        if (game.place().world) eased = eased.joined({hero, hero});
    }
    bounds = eased;

    // Look-ahead and dead zones would leave the other hero out.
    hangtime::CameraParams params = camera_params(game);
    params.look_ahead_time = params.dead_zone_width = params.dead_zone_height = 0;
    params.leash = std::min(params.leash, 0.15);
    camera.advance({.position = middle, .zoom = zoom}, {view_size, bounds}, clock, params);
    return camera.view();
}

std::vector<Pane> PairCamera::aim(const Game& game, FrameTime time,
                                  const hangtime::Feedback& feedback, const Box& screen) {
    std::array<Vec2, max_heroes> heroes;
    for (std::size_t player = 0; player < heroes.size(); ++player)
        heroes[player] = game.origin() + game.hero(player).position_at(time.alpha) + Vec2{0, 1};
    const double scale = zoom_for(screen.size(), !game.place().title.empty(), false);
    const hangtime::CameraParams limits = camera_params(game);
    hangtime::CameraParams framing = limits;
    framing.min_zoom = 0.001;
    framing.frame_margin += pair_margin;
    const double zoom = frame(heroes, screen.size() / scale, framing).zoom;

    // However near they are, the margins must fit.
    const double closest = frame(std::span{heroes}.first(1), screen.size() / scale, framing).zoom;
    const double least = std::min(limits.min_zoom, 0.7 * closest);
    const bool apart = zoom < (first_half_ ? least / rejoin_share : least);
    if (apart != first_half_.has_value()) {
        const Vec2 way = heroes[1] - heroes[0];
        const bool in_order = (screen.size().x >= screen.size().y ? way.x : -way.y) >= 0;
        first_half_ = apart ? std::optional<std::size_t>{in_order ? 0 : 1} : std::nullopt;
        lenses_ = {};
    }

    const auto pane = [&](const Box& part, Lens& lens, std::span<const Vec2> shown, double wanted) {
        const hangtime::CameraView view =
            shaken(lens.follow(game, shown, part.size() / scale, wanted, time.clock),
                   feedback.offset(), feedback.angle(), limits);
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        const Canvas world{list, part, scale * lens.camera.zoom()};
        const Vec2 start = game.atlas().rooms()[game.atlas().start()].position;
        // The backdrop is far away, so it keeps its size.
        const double eye_height = view.box().min.y + part.size().y / scale / 2;
        return Pane{
            part,
            {Canvas{list, part, scale}, world.turned(view.angle).moved(game.origin() - view.center),
             Vec2{view.center.x, eye_height} - start, false, &game, time.alpha,
             game.hero().position_at(time.alpha)}};
    };
    if (!first_half_) return {pane(screen, lenses_[0], heroes, zoom)};
    const std::array<Box, 2> halves = halves_of(screen);
    std::vector<Pane> panes;
    for (std::size_t player = 0; player < heroes.size(); ++player) {
        panes.push_back(pane(halves[player == first_half_ ? 0 : 1], lenses_[player],
                             std::span{heroes}.subspan(player, 1), (least + closest) / 2));
    }
    return panes;
}

void draw_seam(const Box& screen) {
    const auto [first, second] = halves_of(screen);
    ImGui::GetBackgroundDrawList()->AddLine(hangtime::from_vec2<ImVec2>(second.min),
                                            hangtime::from_vec2<ImVec2>(first.max),
                                            packed(palette::ink), 6);
}

}  // namespace demo
