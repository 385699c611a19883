#include <hangtime/imgui/timeline_panel.hpp>

#include "imgui/timeline_strip.hpp"
#include "imgui/verdict_list.hpp"

namespace hangtime::imgui {

class TimelinePanel::View {
public:
    explicit View(Timeline& shown) : timeline{shown} {}

    Timeline& timeline;
    detail::TimelineStrip strip;
    detail::Landmarks strip_marks;
    detail::Landmarks verdict_marks;
};

TimelinePanel::TimelinePanel(Timeline& timeline) : view_{std::make_unique<View>(timeline)} {}
TimelinePanel::TimelinePanel(TimelinePanel&& other) noexcept = default;
TimelinePanel& TimelinePanel::operator=(TimelinePanel&& other) noexcept = default;
TimelinePanel::~TimelinePanel() = default;

void TimelinePanel::draw_strip() {
    view_->strip_marks.clear();
    ImGui::PushID(view_.get());
    view_->strip.draw(view_->timeline, view_->strip_marks);
    ImGui::PopID();
}

float TimelinePanel::strip_height() {
    return ImGui::GetFrameHeightWithSpacing() + detail::row_height() * (1 + detail::lane_count);
}

void TimelinePanel::draw_verdicts() {
    view_->verdict_marks.clear();
    ImGui::PushID(view_.get());
    detail::draw_verdict_list(view_->timeline, view_->verdict_marks);
    ImGui::PopID();
}

std::optional<ScreenRect> TimelinePanel::rect_of(std::string_view name) const {
    const auto rect = view_->strip_marks.find(name);
    return rect ? rect : view_->verdict_marks.find(name);
}

}  // namespace hangtime::imgui
