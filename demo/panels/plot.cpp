#include "panels/plot.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "view/palette.hpp"

namespace demo {
namespace {

constexpr int plotted_seconds = 3;
constexpr float plot_height = 64;

}  // namespace

Plot::Plot(std::string name, std::string unit, const Color& color, double least_span, int tick_rate)
    : name_{std::move(name)},
      unit_{std::move(unit)},
      color_{color},
      least_span_{least_span},
      capacity_{static_cast<std::size_t>(plotted_seconds * tick_rate)} {}

void Plot::add(double value) {
    samples_.resize(capacity_, value);
    samples_.erase(samples_.begin());
    samples_.push_back(value);
}

void Plot::draw(float width) const {
    ImGui::Dummy({width, plot_height});
    if (samples_.empty()) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    list.AddRectFilled(min, max, packed(palette::rock), 4);
    list.AddText({min.x + 6, min.y + 3}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 fmt::format("{} {:.2f} {}", name_, samples_.back(), unit_).c_str());

    const auto [low, high] = std::minmax_element(samples_.begin(), samples_.end());
    const double span = std::max(*high - *low, least_span_);
    const Vec2 corner{min.x + 6, max.y - 6};
    const Vec2 scale{(width - 12) / static_cast<double>(capacity_ - 1), (plot_height - 28) / span};
    double x = corner.x;
    for (const double sample : samples_) {
        list.PathLineTo(hangtime::from_vec2<ImVec2>({x, corner.y - (sample - *low) * scale.y}));
        x += scale.x;
    }
    list.PathStroke(packed(color_), 0, 2.0F);
}

}  // namespace demo
