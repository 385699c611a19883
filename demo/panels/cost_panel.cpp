#include "panels/cost_panel.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "view/canvas.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

constexpr std::array work_colors{palette::gold, palette::hero, palette::rubber, palette::grass,
                                 palette::steel};

/// The whole bar is a frame at 60 frames/s, or this frame if that took longer.
void draw_cost_bar(const WorkTimes& means, double total) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, 12});
    const Box bar{hangtime::to_vec2(ImGui::GetItemRectMin()),
                  hangtime::to_vec2(ImGui::GetItemRectMax())};
    const auto fill = [&](double left, double width, const Color& color) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            hangtime::from_vec2<ImVec2>({left, bar.min.y}),
            hangtime::from_vec2<ImVec2>({left + width, bar.max.y}), packed(color));
    };
    fill(bar.min.x, bar.size().x, palette::rock);
    double left = bar.min.x;
    for (std::size_t work = 0; work < means.size(); ++work) {
        const double width = bar.size().x * means[work] / std::max(total, 1.0 / 60);
        fill(left, width, work_colors[work]);
        left += width;
    }
}

}  // namespace

void CostPanel::count_frame(double seconds) {
    ++frames_;
    seconds_ += seconds;
    if (seconds_ < 0.5) return;
    for (std::size_t work = 0; work < means_.size(); ++work)
        means_[work] = (work_so_far()[work] - at_start_[work]) / frames_;
    at_start_ = work_so_far();
    frames_ = 0;
    seconds_ = 0;
}

void CostPanel::draw() const {
    const double total = std::accumulate(means_.begin(), means_.end(), 0.0);
    draw_cost_bar(means_, total);
    if (!ImGui::BeginTable("costs", 2)) return;
    const auto figure = [](const char* name, double seconds) {
        const std::string text = fmt::format("{:.3f} ms", 1000 * seconds);
        ImGui::TextUnformatted(name);
        ImGui::SameLine(0, 0);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                             ImGui::CalcTextSize(text.c_str()).x);
        ImGui::TextUnformatted(text.c_str());
    };
    for (std::size_t work = 0; work < means_.size(); ++work) {
        ImGui::TableNextColumn();
        ImGui::Dummy({10, ImGui::GetTextLineHeight()});
        const ImVec2 corner = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {corner.x, corner.y + 3}, {corner.x + 10, corner.y + 13}, packed(work_colors[work]));
        ImGui::SameLine(0, 5);
        figure(work_names[work], means_[work]);
    }
    ImGui::TableNextColumn();
    figure("In all", total);
    ImGui::EndTable();
}

std::string costs_so_far() {
    std::string text;
    for (const double seconds : work_so_far()) text += fmt::format("{:.3f} ", 1000 * seconds);
    return text + std::to_string(peak_memory_kib());
}

}  // namespace demo
