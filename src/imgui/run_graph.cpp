#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <imgui.h>

#include <hangtime/analysis/motion_fit.hpp>
#include <hangtime/imgui/measure_panels.hpp>

#include "imgui/measuring.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::imgui {
namespace {

struct RunPlot {
    RunPhase phase;
    const char* title;
    const char* help;
};

constexpr std::array run_plots{
    RunPlot{RunPhase::start, "To top speed",
            "From rest. Drag sideways for the acceleration, and up or down for the top speed."},
    RunPlot{RunPhase::stop, "To stop", "From top speed, with nothing held. Sets the deceleration."},
    RunPlot{RunPhase::turn, "To turn",
            "From top speed to rest, with the other way held; it then speeds up again. Sets the "
            "turn acceleration."}};

constexpr double longest_run_seconds = 60;

/// The least of 1, 2, 3, 5, 10, 20... times `least` that is at least `value`.
double axis_end(double value, double least) {
    for (double decade = least;; decade *= 10) {
        for (const double times : {1, 2, 3, 5}) {
            if (!(times * decade < value)) return times * decade;
        }
    }
}

}  // namespace

class RunGraph::View {
public:
    View(TuningSession& session, const Tuning& tuning) : session_{session}, tuning_{tuning} {}

    void draw() {
        controls.clear();
        if (drag_ && !ImGui::IsAnyItemActive()) end_drag();
        if (!drag_) choose_axes();
        const float gap = ImGui::GetStyle().ItemSpacing.x;
        const ImVec2 room = ImGui::GetContentRegionAvail();
        const float line = ImGui::GetTextLineHeightWithSpacing();
        const float others = 2 * line + ImGui::GetFrameHeightWithSpacing();
        const ImVec2 size{std::max((room.x - 2 * gap) / 3, 2 * line),
                          std::clamp(room.y - others, 3 * line, 9 * line)};
        for (const RunPlot& plot : run_plots) {
            if (plot.phase != RunPhase::start) ImGui::SameLine();
            ImGui::PushID(plot.title);
            ImGui::BeginGroup();
            draw_plot(plot, size);
            ImGui::TextUnformatted(plot.title);
            draw_time(plot, size.x);
            ImGui::EndGroup();
            ImGui::PopID();
        }
        if (refused_at_ == session_.revision()) {
            detail::wrapped_text("Type a time from 0 to 60 s.",
                                 detail::color_of(Notice::Level::error));
        } else {
            ImGui::TextDisabled("Top speed %s tiles/s. Each plot is %s s wide.",
                                detail::format_rounded(tuning_.run.max_speed).c_str(),
                                detail::format_rounded(axes_.x).c_str());
        }
    }

    ControlRects controls;

private:
    struct Drag {
        Tuning before;
        Vec2 point;  ///< Seconds and tiles/s.
        Vec2 mouse;
    };

    /// They stay as they are during a drag, and leave room for one.
    void choose_axes() {
        double longest = 0;
        for (const RunPlot& plot : run_plots) {
            const double seconds = run_time(tuning_, plot.phase);
            if (seconds <= longest_run_seconds) longest = std::max(longest, seconds);
        }
        axes_ = {std::max(axis_end(1.3 * longest, 0.1), 0.3),
                 axis_end(1.15 * tuning_.run.max_speed, 5)};
    }

    void draw_plot(const RunPlot& plot, ImVec2 size) {
        const float radius = 0.36F * ImGui::GetFontSize();
        const Vec2 corner = to_vec2(ImGui::GetCursorScreenPos());
        const Box frame{corner, corner + to_vec2(size)};
        const Box inner = frame.grown(-radius - 2);
        const Vec2 per_unit{inner.size().x / axes_.x, inner.size().y / axes_.y};
        const auto to_screen = [&](double seconds, double speed) {
            return from_vec2<ImVec2>({inner.min.x + std::min(seconds, axes_.x) * per_unit.x,
                                      inner.max.y - std::min(speed, axes_.y) * per_unit.y});
        };
        const auto on_curve = [&](double seconds) {
            seconds = std::min(seconds, axes_.x);
            return to_screen(seconds, std::abs(run_speed(tuning_, plot.phase, seconds)));
        };

        // A press anywhere in the plot takes its one point, which then moves as the mouse does.
        ImGui::InvisibleButton("plot", size);
        const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
        detail::tooltip(plot.help);
        follow_mouse(plot.phase, per_unit);

        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(from_vec2<ImVec2>(frame.min), from_vec2<ImVec2>(frame.max),
                           ImGui::GetColorU32(ImGuiCol_FrameBg), ImGui::GetStyle().FrameRounding);
        for (const double speed : {0.0, tuning_.run.max_speed}) {
            list.AddLine(to_screen(0, speed), to_screen(axes_.x, speed),
                         ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.35F));
        }
        // The speed is straight between these times. After a turn it is dim, as it is the other
        // way.
        const double seconds = run_time(tuning_, plot.phase);
        const bool turns = plot.phase == RunPhase::turn;
        const double settled = seconds + (turns ? run_time(tuning_, RunPhase::start) : 0);
        const ImU32 after = ImGui::GetColorU32(ImGuiCol_PlotLines, turns ? 0.4F : 1);
        const ImVec2 point = on_curve(seconds);
        list.AddLine(on_curve(0), point, ImGui::GetColorU32(ImGuiCol_PlotLines), 2);
        list.AddLine(point, on_curve(settled), after, 2);
        list.AddLine(on_curve(settled), on_curve(axes_.x), after, 2);
        list.AddCircleFilled(
            point, radius,
            ImGui::GetColorU32(lit ? ImGuiCol_SliderGrabActive : ImGuiCol_SliderGrab));
        if (ImGui::IsItemVisible()) {
            controls.mark(plot.title,
                          {point.x - radius, point.y - radius, point.x + radius, point.y + radius});
        }
    }

    /// For the last item, a plot with that many pixels to a second and to a tile/s.
    void follow_mouse(RunPhase phase, Vec2 per_unit) {
        const Vec2 mouse = to_vec2(ImGui::GetIO().MousePos);
        if (ImGui::IsItemActivated()) {
            session_.end_drag();
            drag_ = Drag{tuning_,
                         {std::min(run_time(tuning_, phase), axes_.x), tuning_.run.max_speed},
                         mouse};
        }
        if (!drag_ || !ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
        const Vec2 moved = mouse - drag_->mouse;
        const Vec2 point = drag_->point + Vec2{moved.x / per_unit.x, -moved.y / per_unit.y};
        const Vec2 pixel{1 / per_unit.x, 1 / per_unit.y};
        if (moved == Vec2{})
            apply(drag_->before.run, TuningSession::Edit::drag);
        else if (phase == RunPhase::start)
            apply(fit_top_speed(drag_->before, point, pixel), TuningSession::Edit::drag);
        else
            apply(fit_run_time(drag_->before, phase, point.x, pixel.x), TuningSession::Edit::drag);
    }

    void end_drag() {
        drag_.reset();
        session_.end_drag();
    }

    void draw_time(const RunPlot& plot, float width) {
        double seconds = std::round(run_time(tuning_, plot.phase) * 1000) / 1000;
        ImGui::SetNextItemWidth(width);
        if (ImGui::InputDouble("##time", &seconds, 0, 0, "%g s")) typed_ = seconds;
        controls.mark(std::string{plot.title} + "/value");
        const bool done = ImGui::IsItemDeactivated();
        detail::tooltip("Type the seconds, and press Enter. 0 is at once.");
        if (!done || !typed_) return;
        seconds = *std::exchange(typed_, std::nullopt);
        if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) return;
        refused_at_.reset();
        if (seconds >= 0 && seconds <= longest_run_seconds)
            apply(fit_run_time(tuning_, plot.phase, seconds), TuningSession::Edit::step);
        else
            refused_at_ = session_.revision();
    }

    /// A refusal leaves a notice in the session.
    void apply(const RunParams& run, TuningSession::Edit edit) {
        (void)session_.set_all({{"run.max_speed", run.max_speed},
                                {"run.acceleration", run.acceleration},
                                {"run.deceleration", run.deceleration},
                                {"run.turn_acceleration", run.turn_acceleration}},
                               edit);
    }

    TuningSession& session_;
    const Tuning& tuning_;
    Vec2 axes_{1, 1};  ///< The seconds across a plot, and the tiles/s up it.
    std::optional<Drag> drag_;
    std::optional<double> typed_;
    std::optional<std::uint64_t> refused_at_;  ///< The session's revision at a bad time.
};

RunGraph::RunGraph(TuningSession& session, const Tuning& tuning)
    : view_{std::make_unique<View>(session, tuning)} {}
RunGraph::RunGraph(RunGraph&& other) noexcept = default;
RunGraph& RunGraph::operator=(RunGraph&& other) noexcept = default;
RunGraph::~RunGraph() = default;

void RunGraph::draw() {
    view_->draw();
}

std::optional<ScreenRect> RunGraph::rect_of(std::string_view name) const {
    return view_->controls.find(name);
}

}  // namespace hangtime::imgui
