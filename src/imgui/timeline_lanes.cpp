#include "imgui/timeline_lanes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>

#include <hangtime/imgui/timeline_panel.hpp>

namespace hangtime::detail {
namespace {

enum class Lane { move, other, jump, ground, events };
constexpr std::array<const char*, lane_count> lane_names{"move", "other", "jump", "ground",
                                                         "events"};

Buttons buttons_down(const Moment& moment) {
    return moment.input.held | moment.input.pressed;
}

/// The colour of the most important event, or 0 if there was none.
ImU32 event_color(const Moment& moment) {
    if (moment.has(Event::goal) || moment.has(Event::pickup)) return tint::coyote;
    if (moment.has(Event::jump) || moment.has(Event::air_jump) || moment.has(Event::wall_jump))
        return tint::jump;
    if (moment.has(Event::land)) return tint::ground;
    return moment.events != 0 ? tint::right : 0;
}

void draw_event_mark(ImVec2 at, ImU32 color) {
    const float radius = row_height() * 0.3F;
    ImGui::GetWindowDrawList()->AddQuadFilled({at.x, at.y - radius}, {at.x + radius, at.y},
                                              {at.x, at.y + radius}, {at.x - radius, at.y}, color);
}

void draw_death_mark(ImVec2 at, ImU32 color) {
    const float reach = row_height() * 0.3F;
    for (const float lean : {-reach, reach}) {
        ImGui::GetWindowDrawList()->AddLine({at.x - reach, at.y - lean},
                                            {at.x + reach, at.y + lean}, color, 2.5F);
    }
}

void draw_miss_mark(ImVec2 at, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(at, row_height() * 0.45F, ImGui::GetColorU32(ImGuiCol_Text), 12);
    list.AddCircleFilled(at, row_height() * 0.35F, color, 12);
}

void draw_bar_mark(ImVec2 at, ImU32 color) {
    const float reach = row_height() * 0.28F;
    ImGui::GetWindowDrawList()->AddRectFilled({at.x - reach, at.y - reach},
                                              {at.x + reach, at.y + reach}, color);
}

class LanePainter {
public:
    LanePainter(const Timeline& timeline, const TickScale& scale, float top)
        : timeline_{timeline},
          scale_{scale},
          top_{top},
          first_{std::max(timeline.kept().first, static_cast<Ticks>(std::floor(scale.first)))},
          last_{std::min(timeline.kept().last,
                         static_cast<Ticks>(std::ceil(scale.first + scale.span)))} {}

    void labels() const {
        for (std::size_t index = 0; index < lane_names.size(); ++index) {
            const float y = y_of(static_cast<Lane>(index), 0);
            list_.AddText({scale_.left - lane_label_width(), y},
                          ImGui::GetColorU32(ImGuiCol_TextDisabled), lane_names[index]);
            list_.AddRectFilled({scale_.left, y + 1}, {scale_.right, y + row_ - 1},
                                ImGui::GetColorU32(ImGuiCol_FrameBg, 0.55F), 2);
        }
    }

    void ruler() const {
        const int rate = timeline_.tick_rate();
        const double room = static_cast<double>(ImGui::GetFontSize()) * 5 / cell_width();
        // Ticks are counted when they are wide enough to tell apart, and seconds otherwise.
        const bool seconds = room > rate / 3.0;
        const Ticks unit = seconds ? rate : 1;
        Ticks step = unit;
        for (int turn = 0; step < room; ++turn) step = turn % 3 == 1 ? step * 5 / 2 : step * 2;
        for (Ticks tick = first_ - first_ % step; tick <= scale_.first + scale_.span;
             tick += step) {
            const std::string text = std::to_string(tick / unit) + (seconds ? " s" : "");
            list_.AddText({x_of(tick) + 4, top_}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                          text.c_str());
            vertical_line(x_of(tick), top_ + 3, 1, ImGui::GetColorU32(ImGuiCol_Text, 0.14F));
        }
    }

    /// Fills part of a lane's height wherever `test` holds.
    template <class Test>
    void bars(Lane lane, float from, float to, ImU32 color, Test test) const {
        const float gap = cell_width() >= 6 ? 1 : 0;  // so that ticks can be counted
        float painted = scale_.left - 2;
        for (Ticks tick = first_; tick <= last_; ++tick) {
            if (!test(timeline_.moment(tick))) continue;
            const float left = std::max(x_of(tick - 1), scale_.left);
            while (gap == 0 && tick < last_ && test(timeline_.moment(tick + 1))) ++tick;
            const float right = std::max(std::min(x_of(tick) - gap, scale_.right), left + 1);
            if (right <= painted) continue;
            list_.AddRectFilled({left, y_of(lane, from)}, {right, y_of(lane, to)}, color);
            painted = right;
        }
    }

    void events() const {
        const float y = y_of(Lane::events, 0.5F);
        float painted = scale_.left - row_;
        for (Ticks tick = first_; tick <= last_; ++tick) {
            const ImU32 color = event_color(timeline_.moment(tick));
            const float x = x_of(tick - 0.5);
            if (timeline_.moment(tick).has(Event::die)) {
                draw_death_mark({x, y}, ImGui::GetColorU32(ImGuiCol_Text));
            } else if (color != 0 && x >= painted + 2) {
                draw_event_mark({x, y}, color);
            } else {
                continue;
            }
            painted = x;
        }
    }

    void misses() const {
        float painted = scale_.left - row_;
        for (Ticks tick = first_; tick <= last_; ++tick) {
            const auto& verdict = timeline_.moment(tick).verdict;
            const ImVec2 at{x_of(tick - 0.5), y_of(Lane::jump, 0.5F)};
            if (!verdict || verdict->worked() || at.x < painted + 2) continue;
            draw_miss_mark(at, tint::miss);
            painted = at.x;
        }
    }

    void stretch() const {
        const ImU32 accent = ImGui::GetColorU32(ImGuiCol_SliderGrab);
        const float left = x_of(timeline_.stretch().first);
        const float right = x_of(timeline_.stretch().last);
        list_.AddRectFilled({left, top_}, {right, top_ + row_}, tint::faded(accent, 70));
        const ImU32 dimming = ImGui::GetColorU32(ImGuiCol_WindowBg, 0.4F);
        list_.AddRectFilled({std::min(scale_.left, left), top_ + row_}, {left, bottom()}, dimming);
        list_.AddRectFilled({right, top_ + row_}, {std::max(scale_.right, right), bottom()},
                            dimming);
        for (const float x : {left, right}) {
            vertical_line(x, top_, 1, accent);
            list_.AddRectFilled({x - 3, top_}, {x + 4, top_ + row_}, accent, 2);
        }
    }

    void playhead() const {
        const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
        const float x = x_of(timeline_.playhead());
        const float y = top_ + row_;
        vertical_line(x - 1, y, 2, color);
        list_.AddTriangleFilled({x - 5, y - 6}, {x + 5, y - 6}, {x, y + 1}, color);
    }

    float bottom() const { return y_of(Lane::events, 1); }

private:
    double cell_width() const {
        return static_cast<double>(scale_.right - scale_.left) / scale_.span;
    }
    float x_of(double tick) const { return std::round(scale_.x_of(tick)); }
    float y_of(Lane lane, float down) const {
        return std::round(top_ + row_ * (1 + static_cast<float>(lane) + down));
    }
    void vertical_line(float x, float from, float width, ImU32 color) const {
        list_.AddRectFilled({x, from}, {x + width, bottom()}, color);
    }

    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    const Timeline& timeline_;
    const TickScale& scale_;
    float top_;
    float row_ = row_height();
    Ticks first_;
    Ticks last_;
};

}  // namespace

float row_height() {
    return std::round(ImGui::GetFontSize());
}

float lane_label_width() {
    return std::round(ImGui::CalcTextSize("ground").x + ImGui::GetFontSize() * 0.8F);
}

void paint_lanes(const Timeline& timeline, const TickScale& scale, float top) {
    const LanePainter paint{timeline, scale, top};
    paint.labels();
    ImGui::PushClipRect({scale.left - 3, top}, {scale.right + 4, paint.bottom()}, true);
    paint.ruler();
    paint.bars(Lane::move, 0.2F, 0.5F, tint::right,
               [](const Moment& moment) { return moment.input.stick_x > 0; });
    paint.bars(Lane::move, 0.5F, 0.8F, tint::left,
               [](const Moment& moment) { return moment.input.stick_x < 0; });
    paint.bars(Lane::other, 0.2F, 0.8F, tint::button, [](const Moment& moment) {
        return (buttons_down(moment) - Buttons{Button::left, Button::right, Button::jump}).any();
    });
    paint.bars(Lane::jump, 0.2F, 0.8F, tint::jump,
               [](const Moment& moment) { return buttons_down(moment).has(Button::jump); });
    paint.bars(Lane::jump, 0.5F, 0.95F, tint::buffer,
               [](const Moment& moment) { return moment.buffered; });
    paint.bars(Lane::ground, 0.2F, 0.8F, tint::ground,
               [](const Moment& moment) { return moment.grounded; });
    paint.bars(Lane::ground, 0.2F, 0.8F, tint::coyote,
               [](const Moment& moment) { return moment.coyote; });
    paint.misses();
    paint.events();
    if (!timeline.live()) paint.stretch();
    paint.playhead();
    ImGui::PopClipRect();
}

void draw_lane_legend(const TickScale& scale, float top) {
    struct Entry {
        const char* name;
        void (*draw)(ImVec2 at, ImU32 color);
        ImU32 color;
    };
    const float size = row_height();
    float x = scale.left - lane_label_width();
    // The first are those that a narrow strip keeps.
    for (const auto& [name, draw, color] :
         {Entry{"death", draw_death_mark, ImGui::GetColorU32(ImGuiCol_Text)},
          {"missed press", draw_miss_mark, tint::miss},
          {"coyote time", draw_bar_mark, tint::coyote},
          {"buffer", draw_bar_mark, tint::buffer},
          {"jump", draw_event_mark, tint::jump},
          {"landing", draw_event_mark, tint::ground},
          {"pickup or goal", draw_event_mark, tint::coyote},
          {"other event", draw_event_mark, tint::right}}) {
        const float end = x + 1.2F * size + ImGui::CalcTextSize(name).x;
        if (end > scale.right) return;
        draw({x + size / 2, top + size / 2}, color);
        ImGui::GetWindowDrawList()->AddText({x + 1.2F * size, top},
                                            ImGui::GetColorU32(ImGuiCol_TextDisabled), name);
        x = end + 0.7F * size;
    }
}

std::string describe_tick(const Timeline& timeline, Ticks tick) {
    const Moment& moment = timeline.moment(tick);
    std::string text = "Tick " + std::to_string(tick);
    text += moment.grounded ? ", on the ground" : ", in the air";
    if (moment.verdict) text += "\nJump: " + to_string(*moment.verdict);
    if (moment.coyote) text += "\nCoyote time is open";
    if (moment.buffered) text += "\nA jump waits in the buffer";
    const auto list = [&](const char* lead, std::uint64_t bits, auto name_of) {
        for (; bits != 0; bits &= bits - 1, lead = ", ")
            text.append(lead).append(name_of(std::countr_zero(bits)));
    };
    list("\nButtons: ", buttons_down(moment).bits(),
         [](int bit) { return button_name(static_cast<Button>(bit)); });
    list("\nEvents: ", moment.events, [](int bit) { return event_name(static_cast<Event>(bit)); });
    return text;
}

}  // namespace hangtime::detail

namespace hangtime::imgui {
namespace {

/// Keeps both paths well inside the 65,536 vertices that ImGui's default indices reach.
constexpr Ticks max_path_marks = 600;

struct PathStyle {
    const Moment& (Timeline::*source)(Ticks) const;
    ImU32 color;
    float radius;
};

void draw_path(ImDrawList& list, const Timeline& timeline,
               const std::function<ImVec2(const Moment&)>& to_screen, const PathStyle& style) {
    const auto [first, last] = timeline.stretch();
    const Ticks stride = std::max((last - first + max_path_marks - 1) / max_path_marks, 1);
    // A dark outline makes the marks visible on any background.
    const ImU32 outline = IM_COL32(16, 18, 28, 170);
    ImVec2 before;
    bool joined = false;
    for (Ticks tick = first; tick <= last; ++tick) {
        const Moment& moment = (timeline.*style.source)(tick);
        if (moment.has(Event::respawn)) joined = false;
        if ((tick - first) % stride != 0 && tick != last) continue;
        const ImVec2 at = to_screen(moment);
        if (joined && at.x == before.x && at.y == before.y) continue;
        if (joined) list.AddLine(before, at, detail::tint::faded(style.color, 130));
        list.AddCircleFilled(at, style.radius + 1, outline, 6);
        list.AddCircleFilled(at, style.radius, style.color, 6);
        before = at;
        joined = true;
    }
    const ImVec2 now = to_screen((timeline.*style.source)(timeline.playhead()));
    list.AddCircle(now, style.radius + 4, style.color, 16, 2);
}

}  // namespace

void draw_paths(ImDrawList& list, const Timeline& timeline,
                const std::function<ImVec2(Vec2)>& to_screen, const Atlas* atlas) {
    if (timeline.live()) return;
    const auto place = [&](const Moment& moment) {
        const bool known = atlas != nullptr && moment.room < atlas->rooms().size();
        return to_screen(known ? atlas->rooms()[moment.room].position + moment.feet : moment.feet);
    };
    constexpr ImU32 as_played = IM_COL32(236, 240, 250, 255);
    draw_path(list, timeline, place, {&Timeline::played, as_played, 2});
    if (timeline.retuned())
        draw_path(list, timeline, place, {&Timeline::moment, detail::tint::coyote, 2.6F});
}

}  // namespace hangtime::imgui
