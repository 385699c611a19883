#include "workbench/measure_tool.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/imgui/level_handles.hpp>
#include <hangtime/imgui/measure_panels.hpp>

#include "panels/column.hpp"
#include "panels/tabs.hpp"
#include "platform/screen.hpp"
#include "rooms/gym.hpp"

namespace demo {
namespace {

using hangtime::imgui::JumpHandles;

/// Where a jump starts, in the world's coordinates.
struct ArcAnchor {
    Vec2 feet{};
    Vec2 axes{1, 1};
};

/// That of the stretch's first jump as it was played, which no slider moves.
std::optional<ArcAnchor> rewound_take_off(const hangtime::Timeline& timeline,
                                          const hangtime::Atlas& atlas) {
    const auto feet_at = [&](hangtime::Ticks tick) {
        const hangtime::Moment& moment = timeline.played(tick);
        return atlas.rooms()[moment.room].position + moment.feet;
    };
    const auto [first, last] = timeline.stretch();
    for (hangtime::Ticks tick = first + 1; tick <= last; ++tick) {
        if (!timeline.played(tick).has(hangtime::Event::jump)) continue;
        const Vec2 from = feet_at(tick - 1);
        return ArcAnchor{from,
                         {feet_at(std::min(tick + 10, last)).x - from.x, feet_at(tick).y - from.y}};
    }
    return std::nullopt;
}

void draw_gym_mark(const Canvas& level, const GymObstacle& obstacle, bool cleared) {
    const Color color = cleared ? palette::grass_lit : palette::danger_lit;
    const double point = 1 / level.points_per_unit();
    const bool gap = obstacle.span.x > 0;
    const Vec2 from = obstacle.from + (gap ? Vec2{0, -0.5} : Vec2{0.25, 0});
    level.line(from, from + obstacle.span, 5 * point, palette::ink);
    level.line(from, from + obstacle.span, 2.5 * point, color);
    const Vec2 middle = gap ? from + obstacle.span / 2 : obstacle.from - Vec2{1, 0.9};
    // Zoomed out, the badges shrink so as not to cover each other.
    const Canvas badge = level.moved(middle).scaled(Vec2{1, 1} * std::min(point, 0.11));
    const std::string text = fmt::format("{:g}", gap ? obstacle.span.x : obstacle.span.y);
    const double half = Canvas::text_width(text, 20) / 2 + 16;
    badge.rounded_box({{-half - 1.5, -13.5}, {half + 1.5, 13.5}}, 7, palette::ink);
    badge.rounded_box({{-half, -12}, {half, 12}}, 6, color);
    badge.text({-half + 7, 0}, text, 20, palette::ink, Align::left);
    const Canvas sign = badge.moved({half - 11, 0});
    sign.line(cleared ? Vec2{-5, 0} : Vec2{-4, 4}, cleared ? Vec2{-1, -5} : Vec2{4, -4}, 2.2,
              palette::ink);
    sign.line(cleared ? Vec2{-2, -5} : Vec2{-4, -4}, cleared ? Vec2{5, 5} : Vec2{4, 4}, 2.2,
              palette::ink);
}

class MeasureTool final : public Tool {
public:
    explicit MeasureTool(Bench& bench) : bench_{bench} {}

    const char* name() const override { return "Measure"; }
    const char* help() const override {
        return "Drag the jump or the run into shape, and measure what they clear.";
    }
    std::vector<Shortcut> shortcuts() const override {
        return {{"F7", "Show hit boxes"}, {"Drag, in Measure", "Shape the arc, or lay the ruler"}};
    }
    bool holds_hero() const override {
        return parts_ && parts_->handles.held() != JumpHandles::Handle::none;
    }

    void update(bool /*in_front*/) override {
        if (!parts_) parts_.emplace(bench_);
        bench_.view().tool_has_arc = std::exchange(drew_arc_, false);
        const Game& game = bench_.game();
        if (place_ != game.place().name) {
            place_ = game.place().name;
            ruler_.clear();
            gym_rules_.reset();
            anchor_.reset();
        }
        follow_hero();
        if (in_gym() && gym_rules_ != game.rules().identity()) try_gym();
    }

    void draw_panel() override {
        draw_wrapped(hint());
        constexpr float gap = 2;
        const float width = (ImGui::GetContentRegionAvail().x + gap) / 3 - gap;
        for (const bool graph : {false, true}) {
            const char* label = graph ? "Run speed" : "Move sheet";
            if (tab_button(label, show_graph_ == graph, width)) show_graph_ = graph;
            bench_.controls().mark(label);
            ImGui::SameLine(0, gap);
        }
        if (bench_.controls().button("Go to gym", true, width)) bench_.enter(gym_name);
        hover_help("A room of numbered gaps and ledges. Those that the jump clears are green.");
        if (show_graph_)
            parts_->graph.draw();
        else
            parts_->sheet.draw(bench_.game().rules().tick_rate());
    }

    void draw_view_items() override {
        ViewSettings& view = bench_.view();
        if (menu_item(bench_, "Hit boxes", "F7", view.show_hit_boxes))
            view.show_hit_boxes = !view.show_hit_boxes;
        if (menu_item(bench_, "Camera zones", {}, view.show_camera_zones))
            view.show_camera_zones = !view.show_camera_zones;
    }

    void draw_marks(const Canvas& level, const Box& /*screen*/, bool in_front) override {
        const Game& game = bench_.game();
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        const auto to_screen = [&](Vec2 point) {
            return hangtime::from_vec2<ImVec2>(level.to_screen(point - game.origin()));
        };
        for (std::size_t index = 0; in_gym() && index < gym_cleared_.size(); ++index)
            draw_gym_mark(level, gym_obstacles()[index], gym_cleared_[index]);
        JumpHandles& handles = parts_->handles;
        follow_hero();
        if (tunes_play() && in_front) {
            handles.draw(list, to_screen, &parts_->sheet.sheet(game.rules().tick_rate()));
            drew_arc_ = true;
        } else if (tunes_play() && bench_.view().show_arc) {
            drew_arc_ = handles.draw_slots(list, to_screen);
        }
        if (!in_front) return;
        ruler_.draw(
            list, [&](Vec2 point) { return to_screen(ruler_origin_ + point); }, game.rules());
    }

    bool point(const ToolPointer& pointer, bool in_front) override {
        using Phase = ToolPointer::Phase;
        if (!parts_ || (!in_front && pointer.phase != Phase::up)) return false;
        JumpHandles& handles = parts_->handles;
        const Vec2 at = bench_.game().origin() + pointer.at;
        const double reach = 14 / pointer.points_per_tile;
        switch (pointer.phase) {
            case Phase::hover: handles.hover(at, reach); break;
            case Phase::down:
                if (tunes_play() && handles.press(at, reach)) break;
                ruler_origin_ = bench_.game().origin();
                ruler_.press(pointer.at);
                break;
            case Phase::drag:
                holds_hero() ? handles.drag(at) : ruler_.drag(at - ruler_origin_);
                break;
            case Phase::up:
                log_drag();
                handles.release();
                break;
        }
        return true;
    }

    bool key(const SDL_KeyboardEvent& event, bool /*in_front*/) override {
        if (event.keysym.scancode != SDL_SCANCODE_F7) return false;
        if (event.repeat == 0) bench_.view().show_hit_boxes = !bench_.view().show_hit_boxes;
        return true;
    }

    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view control) const override {
        if (!parts_) return std::nullopt;
        return show_graph_ ? parts_->graph.rect_of(control) : parts_->sheet.rect_of(control);
    }

private:
    struct Parts {
        explicit Parts(Bench& bench)
            : handles{bench.session(), bench.tuning()},
              sheet{bench.session(), bench.tuning()},
              graph{bench.session(), bench.tuning()} {}

        JumpHandles handles;
        hangtime::imgui::MoveSheetPanel sheet;
        hangtime::imgui::RunGraph graph;
    };

    bool in_gym() const { return !bench_.user_level() && bench_.game().place().name == gym_name; }
    /// A replay has a tuning of its own.
    bool tunes_play() const { return bench_.history().replay() == nullptr; }

    /// In the air the arc stays at the take-off, for the hero to be seen against it.
    void follow_hero() {
        const Game& game = bench_.game();
        const hangtime::Timeline& timeline = bench_.history().timeline();
        const hangtime::Character& hero = game.hero();
        const auto rewound =
            timeline.live() ? std::nullopt : rewound_take_off(timeline, game.atlas());
        if (rewound) {
            anchor_ = rewound;
        } else if (hero.body.grounded || !anchor_) {
            anchor_ = {game.origin() + hero.body.feet(),
                       {1.0 * hero.facing, hero.body.flipped ? -1.0 : 1.0}};
        }
        parts_->handles.place(anchor_->feet, anchor_->axes);
    }

    const char* hint() const {
        const Switches& switches = bench_.game().switches();
        if (!tunes_play())
            return "Drag in the level to measure it. The figures are of your tuning.";
        if (!switches.on(Effect::coyote_time) || !switches.on(Effect::fast_fall))
            return "Effects that shape the jump are off, so play differs from the arc and the "
                   "sheet.";
        if (by_touch())
            return "Drag a gold dot to shape the running jump, or elsewhere for a ruler.";
        return "Drag a gold dot to shape the running jump, or anywhere else for a ruler. The wheel "
               "zooms.";
    }

    void try_gym() {
        std::string cleared;
        gym_rules_ = bench_.game().rules().identity();
        gym_cleared_.clear();
        for (const GymObstacle& obstacle : gym_obstacles()) {
            gym_cleared_.push_back(jump_clears(bench_.game().rules(), obstacle.span));
            if (!gym_cleared_.back()) continue;
            cleared += fmt::format(" {}:{:g}", obstacle.span.x > 0 ? "gap" : "ledge",
                                   length(obstacle.span));
        }
        bench_.log("gym" + cleared);
    }

    void log_drag() {
        const Game& game = bench_.game();
        if (holds_hero()) {
            const hangtime::JumpParams& jump = bench_.tuning().jump;
            bench_.log(
                fmt::format("arc {} {} {}", jump.height, jump.time_to_apex, jump.fall_multiplier));
        } else if (ruler_.span() != Vec2{}) {
            bench_.log(fmt::format("ruler {} {} {}", ruler_.span().x, ruler_.span().y,
                                   ruler_.cleared(game.rules()) ? "cleared" : "missed"));
        }
    }

    Bench& bench_;
    std::optional<Parts> parts_;  ///< Made in the first `update`.
    std::optional<ArcAnchor> anchor_;
    hangtime::imgui::Ruler ruler_;
    Vec2 ruler_origin_;  ///< Of the room whose tiles it snaps to.
    std::string place_;
    std::shared_ptr<const void> gym_rules_;  ///< The identity of those that it was tried under.
    std::vector<bool> gym_cleared_;
    bool show_graph_ = false;
    bool drew_arc_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_measure_tool(Bench& bench) {
    return std::make_unique<MeasureTool>(bench);
}

}  // namespace demo
