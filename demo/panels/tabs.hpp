#pragma once

// What the column's tabs hold.

#include <optional>
#include <string>
#include <vector>

#include <SDL_scancode.h>

#include <hangtime/time/fixed_step.hpp>

#include "panels/action.hpp"
#include "platform/window.hpp"
#include "rooms/level_files.hpp"
#include "sim/game.hpp"
#include "sim/profiler.hpp"
#include "view/canvas.hpp"
#include "view/scene.hpp"

namespace demo {

void draw_wrapped(const std::string& text, const Color& color = palette::paper);

/// Shows the text while the mouse is over the last item.
void hover_help(const char* text);
/// "Last jump (Q)", or only the text where there may be no keyboard.
std::string with_key(std::string_view text, SDL_Scancode code);

/// A switch for all effects, and one for each.
void draw_switches_panel(Switches& switches);

/// Buttons for the run as a whole. Adds what is asked for to `actions`.
void draw_run_panel(std::vector<Action>& actions);

/// The last few seconds of one number, a sample a tick.
class Plot {
public:
    /// The vertical axis covers at least `least_span`, so that a still hero plots flat.
    Plot(std::string name, std::string unit, const Color& color, double least_span, int tick_rate);

    void add(double value);
    /// As an item of the present ImGui window.
    void draw(float width) const;

private:
    std::string name_;
    std::string unit_;
    Color color_;
    double least_span_;
    std::size_t capacity_;
    std::vector<double> samples_;  ///< Oldest first.
};

/// Where a frame's time goes, as means over half a second so that they can be read.
class CostPanel {
public:
    /// Call it once a frame, in sight or not.
    void count_frame(double seconds);
    void draw() const;

private:
    WorkTimes means_{};
    WorkTimes at_start_{};
    int frames_ = 0;
    double seconds_ = 0;
};

/// Milliseconds so far for each kind of work, then the peak memory in KiB.
std::string costs_so_far();

/// Frame rate, pause, single step and slow motion.
void draw_clock_panel(hangtime::FixedStep& clock, FrameRate& frame_rate);

/// What a game's options menu would offer: the accessibility scales and the pixel-art camera.
void draw_player_panel(ViewSettings& view);

/// The user's file: its other levels, its warnings, and what each layer of `room`, which may be
/// null, was taken to mean. Returns the name of any level that was clicked, empty for the world.
std::optional<std::string> draw_level_panel(const UserLevel& level, const Reading* room,
                                            ViewSettings& view);

/// The button that opens the inspector, with a count of the doubtful names.
void draw_inspect_button(const hangtime::LevelFile& file, std::vector<Action>& actions);

/// A prop's readouts and buttons. It changes nothing: edits go to `actions`.
void draw_prop_section(const Prop& prop, std::vector<Action>& actions);

}  // namespace demo
