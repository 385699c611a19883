// What the manual's code takes for granted. A name means the same on every page, unless a block
// declares its own. The code is compiled and never linked, so nothing here needs a definition.
#pragma once

#include <array>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include <SDL.h>
#include <imgui.h>

#include <hangtime/hangtime.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/sdl/input_mapper.hpp>
#include <hangtime/sdl/touch.hpp>

namespace manual {

using namespace hangtime;

// The library's.
extern Tuning tuning;
extern Rules rules;
extern Character hero;
extern Input input;
extern InputLatch latch;
extern sdl::InputMapper mapper;
extern const World& world;
extern Level level;
extern Stage stage;
extern StageState state;
extern Shape gate;
extern SensorTracker tracker;
extern FixedStep clock;
extern Camera camera;
extern CameraScene scene;
extern CameraView view;
extern PixelCamera pixel_camera;
extern Feedback feedback;
extern Accessibility accessibility;
extern Shake shake;

// The reader's game.
struct Enemy {
    std::uint32_t id;
    Box box;
    int health;
    Flash flash;
    Squash squash;
};
struct Picture {};

extern Enemy enemy;
extern std::vector<Enemy> enemies;
extern Picture lift, sprite, tree;
extern Interpolated<Vec2> lift_position;
extern Color color;
extern Buttons held_buttons;
extern Vec2 aim, center, feet, head, one, two, position, stick, target, tree_position, velocity;
extern double fall_speed, launch_speed, real_seconds, seconds, t;
extern int health;
extern bool grounded, hit, in_hit_stop, landed, respawned;

bool running();
bool window_closed();
double elapsed();
Buttons read_buttons();
void simulate();
void open_door();
void report(const Problem& problem);
template <class... Things>
void draw(const Things&... /*things*/) {}
void draw_scaled_about_feet(Vec2 scale);

}  // namespace manual
