#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/imgui/level_handles.hpp>

#include "imgui/measuring.hpp"

namespace hangtime::imgui {
namespace {

using detail::format_rounded;

// A level may be of any colour, so each mark has a dark edge.
constexpr ImU32 mark_edge = IM_COL32(33, 38, 60, 255);
constexpr ImU32 mark_patch = IM_COL32(33, 38, 60, 220);
constexpr ImU32 mark_plain = IM_COL32(255, 250, 240, 255);
constexpr ImU32 mark_lit = IM_COL32(255, 194, 51, 255);
constexpr ImU32 mark_idle = IM_COL32(127, 200, 255, 255);
constexpr ImU32 mark_cleared = IM_COL32(170, 230, 120, 255);
constexpr ImU32 mark_missed = IM_COL32(255, 140, 160, 255);

/// A thirteenth of a line of text, in ImGui's coordinates.
float mark_unit() {
    return std::max(ImGui::GetFontSize() / 13, 1.0F);
}

void edged_line(ImDrawList& list, const std::vector<ImVec2>& points, ImU32 color, float width) {
    const int count = static_cast<int>(points.size());
    list.AddPolyline(points.data(), count, mark_edge, 0, (width + 2) * mark_unit());
    list.AddPolyline(points.data(), count, color, 0, width * mark_unit());
}

void edged_disc(ImDrawList& list, ImVec2 center, float radius, ImU32 color) {
    list.AddCircleFilled(center, (radius + 1.5F) * mark_unit(), mark_edge);
    list.AddCircleFilled(center, radius * mark_unit(), color);
}

/// Text on a patch, beside `point` in the direction `side`, and moved to stay in view.
void patch_label(ImDrawList& list, ImVec2 point, Vec2 side, const std::string& text, ImU32 color) {
    const Vec2 margin = Vec2{4, 2} * mark_unit();
    const Vec2 half = to_vec2(ImGui::CalcTextSize(text.c_str())) / 2 + margin;
    const double gap = 11 * mark_unit();
    const Vec2 low = to_vec2(list.GetClipRectMin()) + half;
    const Vec2 high = to_vec2(list.GetClipRectMax()) - half;
    Vec2 center = to_vec2(point) + Vec2{side.x * (half.x + gap), side.y * (half.y + gap)};
    center = {std::max(low.x, std::min(center.x, high.x)),
              std::max(low.y, std::min(center.y, high.y))};
    const Vec2 corner{std::round(center.x - half.x), std::round(center.y - half.y)};
    list.AddRectFilled(from_vec2<ImVec2>(corner), from_vec2<ImVec2>(corner + half * 2), mark_patch,
                       4 * mark_unit());
    list.AddText(from_vec2<ImVec2>(corner + margin), color, text.c_str());
}

double snapped_to_tiles(double tiles) {
    constexpr double corner_pull = 0.35;
    const double corner = std::round(tiles);
    return std::abs(tiles - corner) <= corner_pull ? corner : std::floor(tiles) + 0.5;
}

}  // namespace

JumpHandles::JumpHandles(TuningSession& session, const Tuning& tuning)
    : session_{&session}, tuning_{&tuning} {}

void JumpHandles::place(Vec2 feet, Vec2 axes) {
    if (held_ != Handle::none) return;
    feet_ = feet;
    axes_ = {std::copysign(1.0, axes.x), std::copysign(1.0, axes.y)};
}

Vec2 JumpHandles::to_level(Vec2 point) const {
    return feet_ + Vec2{point.x * axes_.x, point.y * axes_.y};
}

Vec2 JumpHandles::from_level(Vec2 point) const {
    return {(point.x - feet_.x) * axes_.x, (point.y - feet_.y) * axes_.y};
}

std::optional<Vec2> JumpHandles::position(Handle handle) const {
    const std::optional<RunningJump> jump = running_jump(*tuning_);
    if (!jump || handle == Handle::none) return std::nullopt;
    return to_level(handle == Handle::apex ? jump->apex : jump->landing);
}

void JumpHandles::draw_arc(ImDrawList& list, const ToScreen& to_screen, const RunningJump& jump,
                           bool in_use) const {
    std::vector<ImVec2> points;
    points.reserve(jump.path.size());
    for (const Vec2 point : jump.path) points.push_back(to_screen(to_level(point)));
    edged_line(list, points, in_use ? mark_plain : mark_idle, in_use ? 2.5F : 1.5F);
}

void JumpHandles::draw(ImDrawList& list, const ToScreen& to_screen, const MoveSheet* sheet) {
    const bool drawn = draw_slots(list, to_screen);
    const std::optional<RunningJump> jump = running_jump(*tuning_);
    if (!jump) return;
    if (!drawn) draw_arc(list, to_screen, *jump, true);

    const JumpParams& params = tuning_->jump;
    std::string apex = format_rounded(jump->apex.y) + " tiles high in " +
                       format_rounded(params.time_to_apex, 1000) + " s";
    std::string landing = "Lands at " + format_rounded(jump->landing.x);
    if (const Figure* gap = sheet ? sheet->find("reach.widest_gap") : nullptr)
        landing += "\nWidest gap " + detail::reach_text(gap->value);
    if (held_ == Handle::landing) {
        landing += "\nFall multiplier " + format_rounded(params.fall_multiplier, 1000);
        if (out_of_reach_) landing += "\nTo go further, move the apex";
    }
    // Zoomed far out, the two labels would cover each other.
    const bool roomy = length(to_vec2(to_screen(to_level(jump->apex))) -
                              to_vec2(to_screen(to_level(jump->landing)))) > 25 * mark_unit();
    for (const Handle handle : {Handle::apex, Handle::landing}) {
        const bool is_apex = handle == Handle::apex;
        const ImVec2 point = to_screen(to_level(is_apex ? jump->apex : jump->landing));
        const bool lit = handle == (held_ == Handle::none ? lit_ : held_);
        if (roomy || lit) {
            patch_label(list, point, {is_apex ? 0 : axes_.x, -axes_.y}, is_apex ? apex : landing,
                        mark_plain);
        }
        edged_disc(list, point, lit ? 7.5F : 5.5F, mark_lit);
        if (lit) edged_disc(list, point, 1.5F, mark_plain);
    }
}

bool JumpHandles::draw_slots(ImDrawList& list, const ToScreen& to_screen) {
    const TuningSession::Slot idle = detail::idle_slot(*session_);
    ParamValues values = session_->values_in(idle);
    if (values == session_->table().values()) return false;
    if (values != other_values_) {
        other_jump_ = running_jump(detail::tuning_with(*session_, *tuning_, values));
        other_values_ = std::move(values);
    }
    const std::optional<RunningJump> jump = running_jump(*tuning_);
    const bool same = jump && other_jump_ && jump->path == other_jump_->path;
    // The letters are at different parts of the fall, so that close arcs do not pile them up.
    const auto letter = [&](const RunningJump& of, std::size_t sixteenths, const char* text,
                            ImU32 color) {
        const Vec2 point = of.path[of.path.size() * sixteenths / 16];
        patch_label(list, to_screen(to_level(point)), {}, text, color);
    };
    if (other_jump_ && !same) draw_arc(list, to_screen, *other_jump_, false);
    if (jump) draw_arc(list, to_screen, *jump, true);
    if (other_jump_ && !same) letter(*other_jump_, 12, detail::slot_letter(idle), mark_idle);
    if (jump) letter(*jump, 10, same ? "A, B" : detail::slot_letter(session_->slot()), mark_plain);
    return true;
}

void JumpHandles::hover(Vec2 at, double reach) {
    lit_ = Handle::none;
    for (const Handle handle : {Handle::landing, Handle::apex}) {
        const std::optional<Vec2> point = position(handle);
        if (!point || !(length(*point - at) <= reach)) continue;
        reach = length(*point - at);
        lit_ = handle;
    }
}

bool JumpHandles::press(Vec2 at, double reach) {
    release();
    hover(at, reach);
    const std::optional<Vec2> point = position(lit_);
    if (!point) return false;
    session_->end_drag();
    held_ = lit_;
    before_drag_ = *tuning_;
    grip_ = *point - at;
    tolerance_ = reach / 12;  // about a point
    return true;
}

void JumpHandles::drag(Vec2 at) {
    if (held_ == Handle::none) return;
    const Vec2 wanted = from_level(at + grip_);
    const JumpParams jump = held_ == Handle::apex
                                ? fit_apex(before_drag_, wanted, tolerance_)
                                : fit_landing(before_drag_, {wanted.x, 0}, tolerance_);
    // A refusal leaves a notice in the session.
    (void)session_->set_all({{"jump.height", jump.height},
                             {"jump.time_to_apex", jump.time_to_apex},
                             {"jump.fall_multiplier", jump.fall_multiplier}},
                            TuningSession::Edit::drag);
    const std::optional<Vec2> reached = position(held_);
    out_of_reach_ = reached && std::abs(from_level(*reached).x - wanted.x) > 3 * tolerance_;
}

void JumpHandles::release() {
    if (std::exchange(held_, Handle::none) != Handle::none) session_->end_drag();
    out_of_reach_ = false;
}

void Ruler::press(Vec2 at) {
    drag(at);
    from_ = to_;
}

void Ruler::drag(Vec2 at) {
    if (std::isfinite(at.x + at.y)) to_ = {snapped_to_tiles(at.x), snapped_to_tiles(at.y)};
}

bool Ruler::cleared(const Rules& rules) {
    if (tried_rules_ != rules.identity() || tried_span_ != span()) {
        tried_rules_ = rules.identity();
        tried_span_ = span();
        cleared_ = jump_clears(rules, span());
    }
    return cleared_;
}

std::string Ruler::reading() const {
    const auto [across, up] = span();
    const char* way = up > 0 ? " up" : " down";
    const std::string distance = format_rounded(length(span()));
    const std::string tiles = distance + (distance == "1" ? " tile" : " tiles");
    if (up == 0) return tiles + " across";
    if (across == 0) return tiles + way;
    return format_rounded(std::abs(across)) + " across, " + format_rounded(std::abs(up)) + way +
           ", " + tiles;
}

void Ruler::draw(ImDrawList& list, const ToScreen& to_screen, const Rules& rules) {
    if (from_ == to_) return;
    const bool clears = cleared(rules);
    const ImU32 color = clears ? mark_cleared : mark_missed;
    const ImVec2 from = to_screen(from_);
    const ImVec2 to = to_screen(to_);
    if (span().x != 0 && span().y != 0)
        edged_line(list, {from, to_screen({to_.x, from_.y}), to}, mark_plain, 1);
    edged_line(list, {from, to}, color, 2.5F);
    edged_disc(list, from, 2.5F, color);
    edged_disc(list, to, 4, color);
    patch_label(list, {(from.x + to.x) / 2, std::min(from.y, to.y)}, {0, -1},
                reading() + (clears ? "\nA jump clears it" : "\nA jump falls short"), color);
}

}  // namespace hangtime::imgui
