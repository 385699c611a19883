#include "workbench/navigator.hpp"

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

constexpr double least_points_per_tile = 0.25;
constexpr double most_points_per_tile = 160;
constexpr double zoom_per_notch = 1.25;

}  // namespace

void Navigator::take(const SDL_Event& event, const Canvas& level, const Box& screen,
                     const Game& game, ViewSettings& view) {
    const auto free_view = [&]() -> FreeView& {
        if (!view.free_view) {
            view.free_view = {game.origin() + level.from_screen(screen.center()),
                              level.points_per_unit()};
        }
        return *view.free_view;
    };
    const auto in_tiles = [&](Vec2 points) {
        return Vec2{points.x, -points.y} / free_view().points_per_tile;
    };
    const bool over_game = screen.contains(mouse_) && !ImGui::GetIO().WantCaptureMouse;
    if (event.type == SDL_MOUSEMOTION) {
        const Vec2 mouse{1.0 * event.motion.x, 1.0 * event.motion.y};
        if (panning_) free_view().center -= in_tiles(mouse - mouse_);
        mouse_ = mouse;
    } else if (event.type == SDL_MOUSEWHEEL && over_game) {
        // What is under the mouse stays there.
        FreeView& free = free_view();
        const Vec2 pointed = free.center + in_tiles(mouse_ - screen.center());
        free.points_per_tile =
            std::clamp(free.points_per_tile * std::pow(zoom_per_notch, event.wheel.y),
                       least_points_per_tile, most_points_per_tile);
        free.center = pointed - in_tiles(mouse_ - screen.center());
    } else if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
               event.button.button != SDL_BUTTON_LEFT) {
        panning_ = event.type == SDL_MOUSEBUTTONDOWN && over_game;
    }
}

FreeView view_of(const Box& area, Vec2 screen_size) {
    const Vec2 size = area.grown(1.5).size();
    return {area.center(), std::clamp(std::min(screen_size.x / size.x, screen_size.y / size.y),
                                      least_points_per_tile, most_points_per_tile)};
}

Box whole_level(const Game& game) {
    const std::span<const hangtime::RoomInfo> rooms = game.atlas().rooms();
    Box all = rooms[game.room_index()].bounds();
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (game.in_hero_plane(room)) all = all.joined(rooms[room].bounds());
    }
    return all;
}

void toggle_overview(const Game& game, Vec2 screen_size, ViewSettings& view) {
    if (view.free_view)
        view.free_view.reset();
    else
        view.free_view = view_of(whole_level(game), screen_size);
}

}  // namespace demo
