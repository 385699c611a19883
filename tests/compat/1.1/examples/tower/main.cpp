// A game with its own loop, level and move. Arrows run, Space jumps, and X pounds in the air.
// The panel saves to tower.toml in the working folder.
// With --script it climbs the tower by itself, as fast as it can draw.

#define SDL_MAIN_HANDLED
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <string_view>

#include <SDL.h>
#include <imgui.h>

#include <hangtime/imgui/tuning_panel.hpp>
#include <hangtime/sdl/input_mapper.hpp>

#include "gui.hpp"
#include "pound.hpp"
#include "script.hpp"
#include "tower.hpp"

using namespace hangtime;

namespace {

constexpr int tick_rate = 60;
constexpr int window_size = 480;
constexpr int panel_width = 340;

Tuning make_tuning() {
    Tuning tuning;
    tuning.jump.height = 96 / space.pixels_per_tile;
    tuning.shake.max_angle = 0;  // SDL fills only upright rectangles
    tuning.moves.add<Pound>("pound", {.rebound = 176 / space.pixels_per_tile});
    return tuning;
}

struct Game {
    Tuning tuning = make_tuning();
    Rules rules = Rules::from(tuning, tick_rate).value();
    FixedStep clock{tick_rate};
    Tower tower;
    Character hero{space.to_tiles(Tower::start)};
    Camera camera;
    Shake shake;
    double ground_y = Tower::start.y;
    double peak_y = Tower::start.y;
    bool won = false;

    void tick(const Input& input) {
        tower.advance(clock.tick_seconds());
        const Events events = step(hero, rules, input, tower);
        if (events.has(Pound::impact)) shake.add(0.7);

        const Vec2 feet = space.to_pixels(hero.body.position);
        peak_y = std::min(peak_y, feet.y);
        if (events.has(Event::land)) std::printf("rose %.0f px\n", ground_y - peak_y);
        if (hero.body.grounded || events.has(Event::land)) ground_y = peak_y = feet.y;
        if (!won && hero.body.grounded && feet.x > Tower::summit.x &&
            feet.y < Tower::summit.y + 1) {
            won = true;
            std::printf("at the top, %.0f px up\n", Tower::start.y - feet.y);
        }
    }

    /// Moves the camera on by a frame, and gives the pixel at the window's top left.
    Vec2 look() {
        const double tiles = window_size / space.pixels_per_tile;
        const CameraScene scene{.view_size = {tiles, tiles},
                                .bounds = space.box_to_tiles({{}, {tower_width, tower_height}})};
        camera.advance({hero.position_at(clock.alpha()), hero.body.grounded}, scene, clock,
                       tuning.camera);
        shake.advance(clock.real_seconds(), tuning.shake);
        const CameraView view = shaken(camera.view(), shake.offset(), shake.angle(), tuning.camera);
        return space.to_pixels(view.center) - Vec2{window_size, window_size} / 2;
    }
};

void draw(SDL_Renderer* renderer, const Game& game, Vec2 corner) {
    const auto fill = [&](Vec2 top_left, Vec2 size, SDL_Color color) {
        const auto whole = [](double pixels) { return static_cast<int>(std::lround(pixels)); };
        const SDL_Rect rect{whole(top_left.x - corner.x), whole(top_left.y - corner.y),
                            whole(size.x), whole(size.y)};
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(renderer, &rect);
    };
    SDL_SetRenderDrawColor(renderer, 24, 28, 44, 255);
    SDL_RenderClear(renderer);
    // The hero is drawn between the last two ticks, so the lift must be too.
    const double behind = (1 - game.clock.alpha()) * game.clock.tick_seconds();
    const Vec2 size = Vec2{game.tuning.body.width, game.tuning.body.height} * space.pixels_per_tile;
    Vec2 hero =
        space.to_pixels(game.hero.position_at(game.clock.alpha())) - Vec2{size.x / 2, size.y};
    for (const auto& [rect, one_way, velocity] : game.tower.blocks()) {
        const Box box = rect.box().moved(-velocity * behind);
        fill(box.min, box.size(),
             one_way ? SDL_Color{214, 140, 90, 255} : SDL_Color{96, 110, 140, 255});
        // Whole pixels from the lift, a rider is rounded as the lift is and does not flicker on it.
        if (velocity != Vec2{} && box.grown(0.5).touches({hero, hero + size}))
            hero = box.min + Vec2{std::round(hero.x - box.min.x), std::round(hero.y - box.min.y)};
    }
    fill(hero, size, game.won ? SDL_Color{110, 230, 130, 255} : SDL_Color{255, 220, 60, 255});
}

void play(SDL_Window* window, SDL_Renderer* renderer, bool scripted) {
    sdl::InputMapper player;
    auto bindings = player.bindings();
    bindings.bind(SDL_SCANCODE_X, Pound::button);
    bindings.bind(SDL_CONTROLLER_BUTTON_X, Pound::button);
    player.set_bindings(bindings);
    InputLatch script;

    Game game;
    TuningSession session{params_of(game.tuning)};
    // What goes wrong is shown in the panel too.
    if (const auto opened = session.open("tower.toml"); !opened)
        std::fprintf(stderr, "%s\n", to_string(opened.error()).c_str());
    imgui::TuningPanel panel{session, {.featured = {"jump.height", "pound.rebound"}}};
    const Gui gui{window, renderer};

    auto last = std::chrono::steady_clock::now();
    for (int frame = 0; scripted ? frame < script_frames : !panel.should_quit(); ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) panel.request_quit();
            player.handle(event);
            Gui::handle(event);
        }
        Gui::begin_frame();
        player.set_keyboard_captured(ImGui::GetIO().WantTextInput);
        ImGui::SetNextWindowPos({window_size, 0});
        ImGui::SetNextWindowSize({panel_width, window_size});
        if (panel.draw_window(tick_rate)) game.rules = Rules::from(game.tuning, tick_rate).value();

        if (scripted) {
            script.feed(scripted_controls(frame));
            game.clock.add(1.0 / 60);
        } else {
            SDL_Delay(1);  // in case there is no vsync
            const auto now = std::chrono::steady_clock::now();
            game.clock.add(now - last);
            last = now;
        }
        while (game.clock.next_tick()) game.tick(scripted ? script.take() : player.take());
        draw(renderer, game, game.look());
        gui.end_frame();
        SDL_RenderPresent(renderer);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const bool scripted = argc == 2 && std::string_view{argv[1]} == "--script";
    if (argc > 1 && !scripted) {
        std::fputs("usage: example_tower [--script]\n", stderr);
        return 2;
    }
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, scripted ? "0" : "1");
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        SDL_CreateWindowAndRenderer(window_size + panel_width, window_size, 0, &window,
                                    &renderer) != 0) {
        std::fprintf(stderr, "no window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Tower: arrows run, Space jumps, X pounds in the air");
    play(window, renderer, scripted);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
