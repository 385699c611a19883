#pragma once

// The window, and the pacing and timing of its frames.

#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <SDL.h>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/config/output_files.hpp>

#include "platform/renderer.hpp"

namespace demo {

enum class FrameRate { vsync, fps30, fps60, fps144, uneven };
inline constexpr std::array frame_rate_names{"vsync", "30", "60", "144", "uneven"};

/// Paces the frames, to show that the feel does not depend on them.
class FrameLimiter {
public:
    /// Sleeps until the next frame is due, and returns the seconds since the last one.
    double wait(FrameRate rate, int refresh_rate, bool in_background);
    /// For a host that offers frames, `seconds` apart, and must not be kept waiting. Empty if this
    /// one is to be skipped.
    std::optional<double> offer(FrameRate rate, double seconds);

private:
    using Clock = std::chrono::steady_clock;

    double period(FrameRate rate, int refresh_rate);

    Clock::time_point last_ = Clock::now();
    Clock::time_point due_ = last_;
    double waited_ =
        0;  ///< These two are `offer`'s: seconds since the last frame, and to the next.
    double owed_ = 0;
    hangtime::Random random_;
};

/// The processor time of each frame, which other programs disturb less than they do the clock.
class FrameTimes {
public:
    void end_frame();
    /// The median, the 99th percentile and the worst, on one line.
    std::string summary() const;

private:
    std::clock_t last_ = std::clock();
    std::vector<double> milliseconds_;
};

/// Whether a window would be seen. Without a display SDL succeeds all the same, invisibly.
bool display_available();

/// What Dear ImGui is told in place of the real mouse.
struct ScriptedMouse {
    hangtime::Vec2 at;  ///< In points.
    bool down = false;
};

/// SDL, a resizable window and a Dear ImGui context. All drawing goes through ImGui's draw lists.
class Window {
public:
    enum class Mode { on_screen, off_screen };

    static constexpr int min_width = 320;
    static constexpr int min_height = 320;

    static hangtime::Result<std::unique_ptr<Window>> open(Mode mode, int width, int height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Takes the next event, if there is one, and shows it to ImGui.
    static bool poll(SDL_Event& event);
    static void begin_frame(double seconds, std::optional<ScriptedMouse> mouse = {});
    /// Text can be typed only if ImGui wants it, or the player is `in_field` of a menu.
    void end_frame(bool in_field = false);
    /// Writes the last frame as a PNG.
    static hangtime::Result<> save_screenshot(const hangtime::OutputFiles& outputs,
                                              const std::filesystem::path& file);

    /// From now on every frame is timed, and drawn in full even off screen.
    void time_frames();
    const std::optional<FrameTimes>& frame_times() const { return times_; }

    bool on_screen() const { return on_screen_; }
    void set_title(const std::string& title);
    void set_vsync(bool on);
    /// Of the display that the window is on, in hertz; 60 if it does not say.
    int refresh_rate() const;
    /// True while it is minimised, or has neither the keyboard nor the mouse.
    bool in_background() const;

private:
    Window() = default;
    void start_imgui();
    /// Loads the fonts afresh if a point is no longer as many pixels, as on another display.
    void follow_density();
    SDL_Point size_in_pixels() const;
    void present(const ImDrawData& frame);

    SDL_Window* window_ = nullptr;
    SDL_Renderer* sdl_renderer_ = nullptr;  ///< Null in a browser with no GPU.
    std::unique_ptr<Renderer> renderer_;
    std::optional<FrameTimes> times_;
    float pixels_per_point_ = 0;
    bool on_screen_ = false;
    bool vsync_ = false;
};

}  // namespace demo
