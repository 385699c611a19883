#include "workbench/goals_tool.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/imgui/requirements_panel.hpp>
#include <hangtime/io/world_file.hpp>

#include "panels/tabs.hpp"
#include "platform/files.hpp"

namespace demo {
namespace {

using hangtime::JumpRequirement;
using hangtime::RequirementVerdict;
using hangtime::Result;

/// The rooms of a jump in a level that is not in play.
Result<hangtime::Atlas> load_rooms_of(const JumpRequirement& jump) {
    auto file = hangtime::load_world(hangtime::to_path(jump.level));
    if (file && !file->is_world && !jump.room.empty())
        file = hangtime::load_world(hangtime::to_path(jump.level), {jump.room});
    if (!file) return file.error();
    const hangtime::Atlas& atlas = file->atlas;
    return file->is_world ? atlas : hangtime::Atlas::of(atlas.level(atlas.start()).value());
}

/// A dashed arc with a ring at its start and an arrow at its end. Returns its top.
Vec2 draw_pinned_arc(const Canvas& level, Vec2 from, Vec2 to, const Color& color) {
    const double point = 1 / level.points_per_unit();
    const double bulge = 1 + length(to - from) / 8;
    const auto at = [&](double along) {
        return from + (to - from) * along + Vec2{0, 4 * bulge * along * (1 - along)};
    };
    constexpr int dashes = 12;
    for (const auto& [width, shade] : {std::pair{6 * point, palette::ink}, {3 * point, color}}) {
        for (int dash = 0; dash < dashes; ++dash)
            level.line(at(1.0 * dash / dashes), at((dash + 0.65) / dashes), width, shade);
        level.disc(from, 3 * point + width / 2, shade);
        const Vec2 way = (to - at(0.95)) / length(to - at(0.95));
        const Vec2 side = Vec2{-way.y, way.x} * (4 * point + width * 0.7);
        const Vec2 base = to - way * (11 * point + width / 2);
        level.polygon({to + way * (width - 3 * point), base + side, base - side}, shade);
    }
    return at(0.5);
}

class GoalsTool final : public Tool {
public:
    explicit GoalsTool(Bench& bench) : bench_{bench} {}

    const char* name() const override { return "Goals"; }
    const char* help() const override {
        return "Say what must stay true, such as the widest gap or a jump, and solve for it.";
    }
    std::vector<Shortcut> shortcuts() const override {
        return {{"F8", "Show the goals"}, {"Shift+drag", "In Goals, pin the other kind of jump"}};
    }

    void update(bool /*in_front*/) override {
        if (!panel_) {
            panel_.emplace(bench_.session(), bench_.tuning(), bench_.tuning_panel(),
                           hangtime::imgui::RequirementsPanelOptions{
                               bench_.game().rules().tick_rate(),
                               [this](const JumpRequirement& jump) { return game_of(jump); }});
        }
        follow_place();
        if (bench_.real_time())
            panel_->update();
        else
            panel_->update(std::numeric_limits<double>::infinity());
        announce();
    }

    void draw_panel() override {
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted("Drag to pin a jump:");
        hover_help("In the level, drag from the take-off to the landing.");
        for (const bool possible : {true, false}) {
            const char* label = possible ? "Must" : "Never";
            ImGui::SameLine();
            if (ImGui::RadioButton(label, possible_ == possible)) possible_ = possible;
            bench_.controls().mark(label);
            hover_help(possible ? "The next jump that you pin must stay possible."
                                : "The next jump that you pin must never be possible.");
        }
        panel_->draw();
    }

    void draw_marks(const Canvas& level, const Box& /*screen*/, bool in_front) override {
        for (std::size_t index = 0; index < panel_->requirements().size(); ++index) {
            const hangtime::RequirementStatus& status = panel_->statuses()[index];
            if (in_front || status.verdict == RequirementVerdict::broken)
                draw_pin(level, panel_->requirements()[index], status);
        }
        if (!in_front) return;
        if (drag_) {
            const Vec2 to = ground_at(pointer_).value_or(pointer_);
            if (length(to - *drag_) < least_drag) return;
            level.tag(draw_pinned_arc(level, *drag_, to, palette::paper) + Vec2{0, 0.3},
                      fmt::format("{:.1f} across, {:.1f} up", std::abs(to.x - drag_->x),
                                  to.y - drag_->y));
        }
    }

    bool point(const ToolPointer& pointer, bool in_front) override {
        using Phase = ToolPointer::Phase;
        if (pointer.phase != Phase::up) pointer_ = pointer.at;
        if (pointer.phase == Phase::down && in_front) {
            drag_ = ground_at(pointer.at);
            drag_room_ = bench_.game().room_index();
            if (!drag_) bench_.say("Start the drag on the ground that the jump leaves from.");
            return true;
        }
        if (pointer.phase == Phase::up && drag_)
            bench_.report(pin(*std::exchange(drag_, {}), possible_ != pointer.shift));
        return false;
    }

    bool key(const SDL_KeyboardEvent& event, bool /*in_front*/) override {
        if (event.keysym.sym == SDLK_ESCAPE && drag_) {
            drag_.reset();
            return true;
        }
        if (event.keysym.sym == SDLK_F8) bench_.show(*this);
        return event.keysym.sym == SDLK_F8;
    }

    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view control) const override {
        return panel_->rect_of(control);
    }

private:
    static constexpr double least_drag = 0.5;  // tiles

    /// Empty for a place that only the demo can make.
    std::filesystem::path file_in_play() const {
        if (const UserLevel* level = bench_.user_level())
            return level->recording ? std::filesystem::path{} : level->request.path;
        const Place& place = bench_.game().place();
        if (place.name == "playground") return asset("levels/playground.txt");
        return place.name == "things" ? asset("rooms/things.txt") : place.file;
    }

    void follow_place() {
        if (bench_.game().room_index() != drag_room_) drag_.reset();
        const Place& place = bench_.game().place();
        const std::filesystem::path file = file_in_play();
        follow_growth(file);
        if (place.level == level_ && place.world == world_ && file == given_file_) return;
        if (file != given_file_) other_levels_.clear();
        level_ = place.level;
        world_ = place.world;
        given_file_ = file;
        file_ = file.empty() ? "" : hangtime::resolved_path(file).generic_string();
        const UserLevel* user = bench_.user_level();
        lone_room_ = user != nullptr && user->names.size() > 1 ? user->name : "";
        panel_->reload_levels();
    }

    /// Pins count from the bottom left of the level's file. If the editor has grown the level left
    /// or down, they move with it once it is saved there.
    void follow_growth(const std::filesystem::path& file) {
        const std::optional<Vec2> corner = bench_.game().place().corner;
        if (file != given_file_ || !corner) file_corner_ = corner.value_or(Vec2{});
        growth_ = file_corner_ - corner.value_or(Vec2{});
        std::error_code ignored;
        const auto written = last_write_time(file, ignored);
        if (std::exchange(written_, written) == written || growth_ == Vec2{}) return;
        hangtime::Requirements all = bench_.session().requirements();
        for (hangtime::Requirement& requirement : all) {
            auto* jump = std::get_if<JumpRequirement>(&requirement.what);
            if (jump == nullptr || !is_in_play(*jump)) continue;
            jump->from += growth_;
            jump->to += growth_;
        }
        bench_.report(bench_.session().set_requirements(all));
        file_corner_ -= growth_;
        growth_ = {};
        other_levels_.clear();
        panel_->reload_levels();
    }

    bool is_in_play(const JumpRequirement& jump) const {
        return !file_.empty() && jump.level == file_ && (world_ || jump.room == lone_room_);
    }

    /// The level in play counts as it has been edited, unless its corner has moved.
    Result<hangtime::AnyGame> game_of(const JumpRequirement& jump) {
        const auto as_any =
            [](const Result<hangtime::Adventure>& made) -> Result<hangtime::AnyGame> {
            if (!made) return made.error();
            return hangtime::AnyGame{*made};
        };
        const int rate = bench_.game().rules().tick_rate();
        if (is_in_play(jump) && growth_ == Vec2{})
            return as_any(make_adventure(bench_.game().place(), bench_.tuning(), {}, rate));
        const std::pair place{jump.level, jump.room};
        if (!other_levels_.contains(place)) other_levels_.emplace(place, load_rooms_of(jump));
        const Result<hangtime::Atlas>& atlas = other_levels_.at(place);
        if (!atlas) return atlas.error();
        return as_any(hangtime::Adventure::from(*atlas, bench_.tuning(), rate));
    }

    /// The room that holds a point, or else the one in play.
    RoomView room_at(Vec2 point) const {
        const Game& game = bench_.game();
        for (const RoomView& room : game.rooms_in({point, point}, game.room_index())) {
            if (Box{room.offset, room.offset + room.level.size}.contains(point)) return room;
        }
        return game.here();
    }

    /// The floor under the pointer, or the one that it is just inside.
    std::optional<Vec2> ground_at(Vec2 point) const {
        const RoomView room = room_at(point);
        const hangtime::AdventureView world = room.adventure.world(*room.state);
        const Vec2 local = point - room.offset;
        const double x = std::round(local.x * 10) / 10;
        // A click at a ledge's corner means that ledge, and not what lies below it.
        for (const double aside : {0.0, -0.3, 0.3}) {
            const Vec2 above{x + aside, local.y + 0.5};
            if (world.solid_at(above, hangtime::all_layers)) continue;
            if (const auto hit = ray_cast(world, above, {0, -1}))
                return room.offset + hit->contact.point;
        }
        for (const double rise : {0.25, 1.1}) {
            const Vec2 above{x, local.y + rise};
            if (world.solid_at(above, hangtime::all_layers)) continue;
            const auto hit = ray_cast(world, above, {0, -4});
            return hit ? std::optional{room.offset + hit->contact.point} : std::nullopt;
        }
        return std::nullopt;
    }

    Result<> pin(Vec2 from, bool possible) {
        const Game& game = bench_.game();
        const std::optional<Vec2> to = ground_at(pointer_);
        if (length(to.value_or(pointer_) - from) < least_drag || !to) {
            bench_.say("Drag from the ground at the take-off to the ground at the landing.");
            return {};
        }
        if (std::error_code ignored;
            !std::filesystem::is_regular_file(hangtime::to_path(file_), ignored))
            return hangtime::Problem{"A pinned jump names its level's file, and this has none."};
        if (growth_ != Vec2{}) return hangtime::Problem{"The level has grown. Save it first."};
        const RoomView room = room_at(from + Vec2{0, 0.1});
        const auto local = [&](Vec2 point) {
            const Vec2 hundredths = (point - room.offset) * 100;
            return Vec2{std::round(hundredths.x) / 100, std::round(hundredths.y) / 100};
        };
        JumpRequirement jump{possible, local(from), local(*to), file_,
                             world_ ? game.atlas().rooms()[room.index].name : lone_room_};
        for (const Find& find : game.finds()) {
            if (find.prize.kind != hangtime::PrizeKind::ability) continue;
            jump.abilities.push_back(
                game.adventure().things_in(find.room)->abilities[find.prize.index].name);
        }
        hangtime::Requirements all = bench_.session().requirements();
        all.push_back({.what = std::move(jump)});
        return bench_.session().set_requirements(all);
    }

    void draw_pin(const Canvas& level, const hangtime::Requirement& requirement,
                  const hangtime::RequirementStatus& status) const {
        const JumpRequirement* jump = requirement.jump();
        if (jump == nullptr || !is_in_play(*jump)) return;
        const Game& game = bench_.game();
        const std::optional<std::size_t> room =
            world_ && !jump->room.empty() ? game.atlas().find(jump->room) : game.atlas().start();
        if (!room || !game.in_hero_plane(*room)) return;
        const Canvas there = level.moved(game.atlas().offset(game.room_index(), *room) + growth_);
        Color color = palette::danger_lit;
        if (status.verdict == RequirementVerdict::met) color = Color::from_hex(0x5ac878);
        if (status.verdict == RequirementVerdict::undecided) color = palette::gold;
        for (std::size_t tick = 0; tick < status.path.size(); tick += 2)
            there.disc(status.path[tick], 2 / there.points_per_unit(), color.with_alpha(0.8));
        there.tag(
            draw_pinned_arc(there, jump->from, jump->to, color) + Vec2{0, 0.3},
            hangtime::printable(requirement.name, 32) + (jump->possible ? ": must" : ": never"));
    }

    /// Says what has just broken, as the sliders and their alert may be out of sight.
    void announce() {
        std::map<std::string, RequirementVerdict> verdicts;
        bool broke = false;
        for (std::size_t index = 0; index < panel_->requirements().size(); ++index) {
            const std::string& goal = panel_->requirements()[index].name;
            const hangtime::RequirementStatus& status = panel_->statuses()[index];
            const auto before = verdicts_.find(goal);
            const bool known = before != verdicts_.end();
            verdicts[goal] = status.searching && known ? before->second : status.verdict;
            if (status.searching || (known && before->second == status.verdict)) continue;
            broke = broke || status.verdict != RequirementVerdict::met;
            bench_.log(hangtime::printable(
                fmt::format("goal {} {}: {}", goal, verdict_name(status.verdict), status.detail)));
        }
        verdicts_ = std::move(verdicts);
        if (broke) bench_.say("A goal is not met: " + panel_->alert());
        const bool all_met = std::ranges::all_of(
            verdicts_, [](const auto& goal) { return goal.second == RequirementVerdict::met; });
        if (all_met && complained_) bench_.say("No goal is broken now.");
        complained_ = !all_met && (complained_ || broke);
    }

    Bench& bench_;
    std::optional<hangtime::imgui::RequirementsPanel> panel_;
    std::map<std::string, RequirementVerdict> verdicts_;
    bool complained_ = false;

    // The place in play.
    std::shared_ptr<const hangtime::Level> level_;
    std::shared_ptr<const WorldRooms> world_;
    std::filesystem::path given_file_;
    std::filesystem::file_time_type written_;
    Vec2 file_corner_;       ///< `Place::corner` of the level as its file has it.
    Vec2 growth_;            ///< From a place in the file to the same in play.
    std::string file_;       ///< As a requirement has it.
    std::string lone_room_;  ///< Its name, if it was picked from a project.
    std::map<std::pair<std::string, std::string>, Result<hangtime::Atlas>> other_levels_;

    bool possible_ = true;
    std::optional<Vec2> drag_;  ///< The take-off.
    std::size_t drag_room_ = 0;
    Vec2 pointer_;
};

}  // namespace

std::unique_ptr<Tool> make_goals_tool(Bench& bench) {
    return std::make_unique<GoalsTool>(bench);
}

}  // namespace demo
