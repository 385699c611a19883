// A thousand foxes, skinned on the GPU and drawn with one instanced call.
// With --screenshot NEW.bmp it saves one frame and quits.

#define SDL_MAIN_HANDLED
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <string_view>
#include <vector>

#include <SDL.h>

#include <hangtime/anim/ik.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/io/dragonbones.hpp>

#include "crowd_renderer.hpp"

using namespace hangtime;

namespace {

constexpr int window_width = 1280;
constexpr int window_height = 720;
constexpr Vec2 view_tiles{32, 18};
constexpr double lap_tiles = 34;  ///< A fox that leaves the view comes back on the other side.
constexpr Color meadow = Color::from_hex(0x9fc7ba);
constexpr std::size_t fox_count = 1000;
constexpr int row_count = 20;

struct Fox {
    const BoneClip* clip;
    Vec2 start;  ///< Tiles, from the middle of the view.
    int facing;
    double size;
    double speed;  ///< Tiles/s.
    double phase;
    Color tint;
};

/// In rows from the back, where they are small, dim and many.
std::vector<Fox> make_foxes(const Rig& rig) {
    Random random{1};
    std::vector<Fox> foxes;
    for (std::size_t i = 0; i < fox_count; ++i) {
        const double crowd_behind = static_cast<double>(i) / fox_count;
        const int row = static_cast<int>(row_count * std::pow(crowd_behind, 1.7));
        const double nearness = 1.0 * row / (row_count - 1);
        const double size = 0.4 + 1.1 * nearness * nearness;
        const bool runs = row % 3 != 0;
        // Steps of the golden ratio spread any number of them evenly.
        const double x = lap_tiles * std::numbers::phi * static_cast<double>(i);
        foxes.push_back({.clip = rig.find_clip(runs ? "run" : "walk"),
                         .start = {x, 8.3 - nearness * (9 + 8 * nearness)},
                         .facing = row % 2 == 0 ? 1 : -1,
                         .size = size,
                         .speed = size * (runs ? 4 : 1.5),
                         .phase = random.real(),
                         .tint = lerp(meadow, {1, 1, 1}, std::sqrt(nearness))});
    }
    return foxes;
}

/// The processor's whole work in a frame: it poses each fox, and touches no vertex.
void pose_foxes(const Rig& rig, const std::vector<Fox>& foxes, double seconds,
                BonePalette& palette) {
    Pose pose{rig.skeleton};
    palette.clear({0, 0});
    for (const Fox& fox : foxes) {
        fox.clip->sample(std::fmod(fox.phase + seconds / fox.clip->timing.seconds, 1), pose);
        place_bones(rig.skeleton, pose);
        apply_constraints(rig.skeleton, pose);
        const double x = std::remainder(fox.start.x + fox.facing * fox.speed * seconds, lap_tiles);
        if (!palette.add(pose, placement({x, fox.start.y}, fox.facing, fox.size), fox.tint)) break;
    }
}

/// The fox is flat meshes in their slots' tints, so its atlas is one white texel.
void bind_white_atlas() {
    const std::array<GLubyte, 4> white{255, 255, 255, 255};
    glActiveTexture(GL_TEXTURE0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, white.data());
}

/// It refuses to replace a file.
bool save_screenshot(const char* file) {
    if (std::filesystem::exists(file)) return SDL_SetError("%s exists already", file) == 0;
    SDL_Surface* picture =
        SDL_CreateRGBSurfaceWithFormat(0, window_width, window_height, 32, SDL_PIXELFORMAT_RGBA32);
    if (picture == nullptr) return false;
    auto* row = static_cast<Uint8*>(picture->pixels);
    for (int y = window_height - 1; y >= 0; --y, row += picture->pitch)
        glReadPixels(0, y, window_width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    const bool saved = SDL_SaveBMP(picture, file) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

SDL_Window* open_window() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return nullptr;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    SDL_Window* window = SDL_CreateWindow("Crowd", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          window_width, window_height, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) return nullptr;
    SDL_GL_SetSwapInterval(1);
    return window;
}

int fail(const char* why) {
    std::fprintf(stderr, "crowd: %s\n", why);
    return EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
    const bool screenshot = argc == 3 && std::string_view{argv[1]} == "--screenshot";
    if (argc > 1 && !screenshot) return fail("the only option is --screenshot NEW.bmp");
    SDL_Window* window = open_window();
    if (window == nullptr) return fail(SDL_GetError());

    const Rig rig = load_dragonbones(FOX_FILE, {.pixels_per_tile = 100}).value().rigs.front();
    const std::vector<Fox> foxes = make_foxes(rig);
    const GpuSkin mesh = GpuSkin::from(rig.skeleton).value();
    BonePalette palette = BonePalette::from(rig.skeleton, foxes.size()).value();

    const GLuint program = compile_skin_shaders(SHADER_FOLDER).value();
    glLinkProgram(program);
    const CrowdRenderer renderer{program, mesh, palette};
    bind_white_atlas();
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glClearColor(static_cast<float>(meadow.r), static_cast<float>(meadow.g),
                 static_cast<float>(meadow.b), 1);

    for (bool running = true; running;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) running &= event.type != SDL_QUIT;
        pose_foxes(rig, foxes, screenshot ? 0 : SDL_GetTicks() / 1000.0, palette);
        glClear(GL_COLOR_BUFFER_BIT);
        renderer.update(palette, view_tiles);
        renderer.draw(palette);
        if (glGetError() != GL_NO_ERROR) return fail("OpenGL could not draw the crowd");
        if (screenshot) break;
        SDL_GL_SwapWindow(window);
    }
    if (screenshot && !save_screenshot(argv[2])) return fail(SDL_GetError());
    std::printf("%d foxes of %zu vertices in one call\n", palette.actors(), mesh.vertices.size());
    SDL_Quit();
}
