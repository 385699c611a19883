#include "platform/window.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <string_view>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/sdl/input_mapper.hpp>

#include "platform/font.hpp"
#include "platform/page.hpp"

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace demo {
namespace {

/// SDL's choice, unless that is emulated OpenGL on X11, where pixels can be shown without it.
/// Elsewhere SDL's software renderer would halve the resolution of a high-DPI screen.
/// A browser with no GPU gets none, for the same reason.
SDL_Renderer* create_renderer(SDL_Window* window) {
    if constexpr (in_browser)
        return page::has_gpu() ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : nullptr;
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, 0);
    if (!renderer || !on_emulated_opengl() ||
        std::string_view{SDL_GetCurrentVideoDriver()} != "x11")
        return renderer;
    SDL_DestroyRenderer(renderer);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
}

/// How many of SDL's units make a point. X11 and Windows count a dense screen in pixels, so there a
/// window of twice 1280 by 700 or more is magnified. There is one window, as there is one context.
int magnification = 1;

#if IMGUI_VERSION_NUM < 18700
/// This Dear ImGui sees a key only if it is down as a frame begins. So it is told of a release
/// after that frame, and of the modifiers that went with a press.
std::vector<SDL_Event> late_releases;
int press_modifiers = KMOD_NONE;
#endif

int magnification_for(int width, int height) {
    return std::clamp(std::min(width / 1280, height / 700), 1, 4);
}

/// While SDL takes text, an input method such as a Japanese one keeps the game's letter keys.
void follow_typing(bool in_field) {
    const bool typing = in_field || ImGui::GetIO().WantTextInput;
    if (typing == (SDL_IsTextInputActive() == SDL_TRUE)) return;
    typing ? SDL_StartTextInput() : SDL_StopTextInput();
}

}  // namespace

double FrameLimiter::wait(FrameRate rate, int refresh_rate, bool in_background) {
    using Seconds = std::chrono::duration<double>;
    constexpr double background_period = 0.1;
    const Seconds length{in_background ? background_period : period(rate, refresh_rate)};
    // Counted from when the last frame was due, so that oversleeping does not lower the rate.
    due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(length), Clock::now());
    std::this_thread::sleep_until(due_);
    const auto now = Clock::now();
    return Seconds{now - std::exchange(last_, now)}.count();
}

std::optional<double> FrameLimiter::offer(FrameRate rate, double seconds) {
    waited_ += seconds;
    owed_ -= seconds;
    if (rate != FrameRate::vsync && owed_ > seconds / 2) return std::nullopt;
    owed_ = rate == FrameRate::vsync ? 0 : std::max(owed_ + period(rate, 0), 0.0);
    return std::exchange(waited_, 0);
}

double FrameLimiter::period(FrameRate rate, int refresh_rate) {
    switch (rate) {
        case FrameRate::fps30: return 1.0 / 30;
        case FrameRate::fps60: return 1.0 / 60;
        case FrameRate::fps144: return 1.0 / 144;
        case FrameRate::uneven: return random_.real(0.004, 0.05);
        case FrameRate::vsync: break;
    }
    // Just faster than the display: it only matters where the driver ignores vsync.
    return 0.95 / refresh_rate;
}

void FrameTimes::end_frame() {
    const std::clock_t now = std::clock();
    milliseconds_.push_back(1000 * static_cast<double>(now - std::exchange(last_, now)) /
                            CLOCKS_PER_SEC);
}

std::string FrameTimes::summary() const {
    // The first frame pays for starting up.
    if (milliseconds_.size() < 2) return "too few frames to time";
    std::vector sorted(milliseconds_.begin() + 1, milliseconds_.end());
    std::sort(sorted.begin(), sorted.end());
    return fmt::format("{} frames: median {:.2f} ms, 99% under {:.2f} ms, worst {:.2f} ms",
                       sorted.size(), sorted[sorted.size() / 2], sorted[sorted.size() * 99 / 100],
                       sorted.back());
}

bool display_available() {
#ifdef __linux__
    // With none of these there is nothing to find, and Wayland's library would print an error.
    constexpr std::array clues{"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"};
    if (std::none_of(clues.begin(), clues.end(), SDL_getenv)) return false;
#endif
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // or a dense screen shows a stretched picture
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return false;
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool visible = driver != "offscreen" && driver != "dummy" && driver != "evdev";
    if (!visible) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return visible;
}

hangtime::Result<std::unique_ptr<Window>> Window::open(Mode mode, int width, int height) {
    const auto failure = [] {
        return hangtime::Problem{std::string{"cannot open a window: "} + SDL_GetError()};
    };
    const bool on_screen = mode == Mode::on_screen;
    if (!on_screen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
        SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    }
    // SDL_QUIT then means a signal or a log-out, which cannot wait for an answer.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    std::unique_ptr<Window> self{new Window};
    self->on_screen_ = on_screen;
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure();
    SDL_EventState(SDL_DROPTEXT, SDL_DISABLE);  // or its text would be ours to free
#ifdef SIGHUP
    // SDL handles only SIGINT and SIGTERM; a closed terminal should also quit cleanly.
    if (on_screen) std::signal(SIGHUP, [](int /*number*/) { std::raise(SIGTERM); });
#endif
    // The keyboard is enough, so a machine where this fails can still play.
    if (on_screen) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    SDL_Rect room{};
    if (on_screen && SDL_GetDisplayUsableBounds(0, &room) == 0) {
        width = std::min(width, room.w);
        height = std::min(height, room.h);
    }
    self->window_ =
        SDL_CreateWindow("Hangtime", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!self->window_) return failure();
    if (!in_browser) SDL_SetWindowMinimumSize(self->window_, min_width, min_height);
    self->sdl_renderer_ = create_renderer(self->window_);
    if (!self->sdl_renderer_ && !in_browser) return failure();
    self->start_imgui();
    return self;
}

void Window::start_imgui() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // A crowded level has more corners in view than one run of 16-bit indices can reach.
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if __has_include(<imgui_impl_sdl2.h>)
    ImGui_ImplSDL2_InitForSDLRenderer(window_, sdl_renderer_);
#else
    ImGui_ImplSDL2_InitForSDLRenderer(window_);
#endif
    if constexpr (in_browser) page::share_clipboard();
    follow_density();
}

SDL_Point Window::size_in_pixels() const {
    SDL_Point size{1, 1};
    if (sdl_renderer_)
        SDL_GetRendererOutputSize(sdl_renderer_, &size.x, &size.y);
    else
        SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return size;
}

void Window::follow_density() {
    const int pixels = size_in_pixels().x;
    int points = 1;
    int height = 1;
    SDL_GetWindowSize(window_, &points, &height);
    magnification = pixels > points ? 1 : magnification_for(points, height);
    points /= magnification;
    const float density =
        static_cast<float>(std::max(pixels, 1)) / static_cast<float>(std::max(points, 1));
    // While a window is resized the two sizes can be out of step, which is no change of display.
    float steady = std::clamp(std::round(4 * density) / 4, 1.0F, 4.0F);
    // Phones and a browser's zoom give any ratio at all.
    if constexpr (in_browser)
        steady = static_cast<float>(std::clamp(magnification * page::pixels_per_point(), 0.5, 5.0));
    if (std::exchange(pixels_per_point_, steady) == steady) return;
    ImGui::GetIO().Fonts->Clear();
    load_fonts(steady);
    renderer_ = std::make_unique<Renderer>(sdl_renderer_);
    // A screenshot is smoothed by being drawn larger, and soft edges would only blur it.
    ImGuiStyle& style = ImGui::GetStyle();
    style.AntiAliasedFill = style.AntiAliasedLines = on_screen_;
}

Window::~Window() {
    if (renderer_) {
        renderer_.reset();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }
    if (sdl_renderer_) SDL_DestroyRenderer(sdl_renderer_);
    if (window_) SDL_DestroyWindow(window_);
    SDL_Quit();
}

bool Window::poll(SDL_Event& event) {
    if (!SDL_PollEvent(&event)) return false;
    const auto to_points = [](auto& mouse) {
        mouse.x /= magnification;
        mouse.y /= magnification;
    };
    if (event.type == SDL_MOUSEMOTION) to_points(event.motion);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
        to_points(event.button);
    const SDL_Event lettered = hangtime::sdl::by_letter(event);
#if IMGUI_VERSION_NUM < 18700
    if (event.type == SDL_KEYDOWN) {
        press_modifiers |= event.key.keysym.mod;
        std::erase_if(late_releases, [&](const SDL_Event& release) {
            return release.key.keysym.scancode == lettered.key.keysym.scancode;
        });
    }
    if (event.type == SDL_KEYUP) {
        late_releases.push_back(lettered);
        return true;
    }
#endif
    ImGui_ImplSDL2_ProcessEvent(&lettered);
    return true;
}

void Window::begin_frame(double seconds, std::optional<ScriptedMouse> mouse) {
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const auto scale = static_cast<float>(magnification);
    io.DisplaySize = {io.DisplaySize.x / scale, io.DisplaySize.y / scale};
    io.DisplayFramebufferScale.x *= scale;
    io.DisplayFramebufferScale.y *= scale;
#if IMGUI_VERSION_NUM < 18700
    // This back end asks SDL where the mouse is, and ignores the events.
    if (ImGui::IsMousePosValid()) io.MousePos = {io.MousePos.x / scale, io.MousePos.y / scale};
    // A page is built once for all systems, so there a Mac's Command stands for Ctrl.
    constexpr int ctrl = in_browser ? KMOD_CTRL | KMOD_GUI : KMOD_CTRL;
    if constexpr (in_browser) io.KeySuper = false;
    io.KeyCtrl = ((SDL_GetModState() | press_modifiers) & ctrl) != 0;
    io.KeyShift = ((SDL_GetModState() | press_modifiers) & KMOD_SHIFT) != 0;
#endif
    if (mouse) {
        const auto at = hangtime::from_vec2<ImVec2>(mouse->at);
#if IMGUI_VERSION_NUM >= 18700
        io.AddMousePosEvent(at.x, at.y);
        io.AddMouseButtonEvent(0, mouse->down);
#else
        io.MousePos = at;
        io.MouseDown[0] = mouse->down;
#endif
    }
    io.DeltaTime = static_cast<float>(std::max(seconds, 1e-6));
    ImGui::NewFrame();
}

void Window::end_frame(bool in_field) {
    ImGui::Render();
#if IMGUI_VERSION_NUM < 18700
    press_modifiers = KMOD_NONE;
    for (const SDL_Event& release : std::exchange(late_releases, {}))
        ImGui_ImplSDL2_ProcessEvent(&release);
#endif
    if (on_screen_ && !in_browser) follow_typing(in_field);
    // Nobody would see it, and a screenshot draws the frame for itself.
    if (!on_screen_ && !times_) return;
    present(*ImGui::GetDrawData());
    follow_density();
    if (times_) times_->end_frame();
}

void Window::present(const ImDrawData& frame) {
    if (sdl_renderer_) {
        renderer_->draw(frame);
        SDL_RenderPresent(sdl_renderer_);
    } else if constexpr (in_browser) {
        const SDL_Point size = size_in_pixels();
        page::show_pixels(renderer_->rasterise(frame, size), size.x);
    }
}

void Window::time_frames() {
    times_.emplace();
    ImGui::GetStyle().AntiAliasedFill = ImGui::GetStyle().AntiAliasedLines = true;
}

hangtime::Result<> Window::save_screenshot(const hangtime::OutputFiles& outputs,
                                           const std::filesystem::path& file) {
    const ImDrawData* frame = ImGui::GetDrawData();
    if (!frame) return hangtime::Problem{"no frame has been drawn", file.string()};
    return write_screenshot(*frame, magnification, outputs, file);
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

void Window::set_vsync(bool on) {
    if (on != vsync_ && !in_browser) SDL_RenderSetVSync(sdl_renderer_, on);
    vsync_ = on;
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

bool Window::in_background() const {
    const Uint32 flags = SDL_GetWindowFlags(window_);
    return (flags & SDL_WINDOW_MINIMIZED) ||
           !(flags & (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS));
}

}  // namespace demo
