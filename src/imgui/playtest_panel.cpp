#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include <hangtime/base/text.hpp>
#include <hangtime/imgui/playtest_panel.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::imgui {
namespace {

using RoomToScreen = PlaytestPanel::RoomToScreen;

constexpr std::array playtest_tabs{"Jumps", "Deaths", "Runs", "Notes"};
constexpr std::size_t notes_tab = 3;

ImU32 color_of_outcome(FlightOutcome outcome, int alpha) {
    if (outcome == FlightOutcome::made) return IM_COL32(32, 168, 96, alpha);
    return outcome == FlightOutcome::died ? IM_COL32(214, 41, 86, alpha)
                                          : IM_COL32(232, 155, 28, alpha);
}

std::string with_decimals(double value, int decimals) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
    return text.data();
}

std::string tally_line(const RunTally& tally) {
    std::string line = std::to_string(tally.finished) + " of " +
                       detail::format_count(tally.runs, "run") + " finished, " +
                       detail::format_count(tally.deaths, "death");
    if (tally.median_seconds) line += ", median " + with_decimals(*tally.median_seconds, 1) + " s";
    return line;
}

std::string place_label(const Playtest& playtest, std::size_t room, Vec2 at) {
    const std::span<const RoomInfo> rooms = playtest.atlas().rooms();
    return (rooms.size() > 1 ? printable(rooms[room].name, 14) + ' ' : "at ") +
           with_decimals(at.x, 0) + ", " + with_decimals(at.y, 0);
}

struct PlaytestRow {
    std::string label;
    std::string figure;
};

PlaytestRow row_of(const Playtest& playtest, PlaytestPick::List list, std::size_t index) {
    const std::string number = std::to_string(index + 1) + ". ";
    if (list == PlaytestPick::List::deaths) {
        const DeathSite& site = playtest.deaths()[index];
        return {number + place_label(playtest, site.room, site.mark),
                detail::format_count(site.count, "death")};
    }
    if (list == PlaytestPick::List::jumps) {
        const JumpSite& site = playtest.jumps()[index];
        std::string figure = site.died > 0 ? std::to_string(site.died) + " died, " : "";
        figure += std::to_string(site.made) + " of " + std::to_string(site.attempts.size());
        if (site.made_now.value_or(site.made) == site.made)
            figure += " made";
        else
            figure += ", now " + std::to_string(site.made_now.value_or(0));
        return {number + place_label(playtest, site.room, site.position), figure};
    }
    const RunSummary& run = playtest.runs()[index];
    const std::string& name = run.run->name;
    std::string figure = detail::format_count(run.deaths, "death") + ", ";
    if (run.run->variant) figure.insert(0, run.run->variant == 0U ? "A, " : "B, ");
    return {printable(name.substr(name.find_last_of("/\\") + 1), 80),
            figure + (run.finished ? with_decimals(run.seconds, 1) + " s" : "no goal")};
}

/// The label gives way to the figure.
void draw_row_text(const PlaytestRow& row) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float inset = ImGui::GetStyle().ItemSpacing.x;
    const float right = ImGui::GetItemRectMax().x - inset;
    const float top = corner.y + ImGui::GetStyle().ItemSpacing.y / 2;
    const float figure_left = right - ImGui::CalcTextSize(row.figure.c_str()).x;
    const float room = figure_left - corner.x - 2 * inset;
    // A run's name ends in its number, so it is the start that goes.
    std::string_view shown = row.label;
    while (!shown.empty() && ImGui::CalcTextSize(shown.data()).x > room) detail::take_utf8(shown);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({corner.x + inset, top}, ImGui::GetColorU32(ImGuiCol_Text), shown.data());
    list.AddText({figure_left, top}, ImGui::GetColorU32(ImGuiCol_Text, 0.7F), row.figure.c_str());
}

/// Made, fell short and died, side by side.
void draw_outcome_bar(const JumpSite& site) {
    std::array<float, 3> counts{};
    for (const JumpAttempt& attempt : site.attempts)
        ++counts[static_cast<std::size_t>(
            (attempt.rerun ? *attempt.rerun : attempt.recorded).outcome)];
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() / 2};
    ImVec2 corner = ImGui::GetCursorScreenPos();
    for (std::size_t outcome = 0; outcome < counts.size(); ++outcome) {
        const float width = size.x * counts[outcome] / static_cast<float>(site.attempts.size());
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, {corner.x + width, corner.y + size.y},
            color_of_outcome(static_cast<FlightOutcome>(outcome), 255));
        corner.x += width;
    }
    ImGui::Dummy(size);
    detail::tooltip(
        "Green: made it. Amber: fell short. Red: died. Each attempt is run again with "
        "its own inputs and the present tuning, from just before its take-off.");
}

/// Strokes what is in view, with no two points closer than a few pixels.
class TrackPen {
public:
    TrackPen(ImDrawList& list, ImU32 color, float width)
        : list_{list}, color_{color}, width_{width} {}

    void add(std::optional<ImVec2> point) {
        if (!point) return lift();
        if (last_) {
            if (std::abs(point->x - last_->x) + std::abs(point->y - last_->y) < 3) return;
            if (in_view(*last_) || in_view(*point)) {
                if (points_.empty()) points_.push_back(*last_);
                points_.push_back(*point);
            } else {
                lift();
            }
        }
        last_ = point;
        if (points_.size() >= 1000) {
            lift();
            last_ = point;
        }
    }

    void lift() {
        list_.AddPolyline(points_.data(), static_cast<int>(points_.size()), color_, 0, width_);
        points_.clear();
        last_.reset();
    }

private:
    bool in_view(ImVec2 point) const {
        const ImVec2 low = list_.GetClipRectMin();
        const ImVec2 high = list_.GetClipRectMax();
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }

    ImDrawList& list_;
    ImU32 color_;
    float width_;
    std::optional<ImVec2> last_;
    std::vector<ImVec2> points_;
};

void draw_run_tracks(ImDrawList& list, const Playtest& playtest, const RoomToScreen& to_screen) {
    constexpr std::size_t most_samples = 40'000;
    const auto runs = static_cast<double>(playtest.runs().size());
    const auto alpha = static_cast<int>(std::clamp(220 / std::sqrt(runs + 1), 24.0, 140.0));
    TrackPen pen{list, IM_COL32(51, 60, 120, alpha), 1.5F};
    std::size_t drawn = 0;
    for (const RunSummary& run : playtest.runs()) {
        std::optional<std::size_t> room;
        const std::span<const GhostSample> samples = run.ghost.samples();
        for (const GhostSample& sample :
             samples.first(std::min(samples.size(), most_samples - drawn))) {
            if (sample.teleported) pen.lift();
            if (sample.teleported || !room) room = playtest.atlas().find(sample.pose.room);
            pen.add(room ? to_screen(*room, sample.pose.position) : std::nullopt);
            ++drawn;
        }
        pen.lift();
    }
}

void draw_site_arcs(ImDrawList& list, const JumpSite& site, const RoomToScreen& to_screen) {
    constexpr std::size_t most_arcs = 200;
    const auto draw = [&](const AttemptFlight& flight, int alpha, float width) {
        TrackPen pen{list, color_of_outcome(flight.outcome, alpha), width};
        for (const Vec2 point : flight.path) pen.add(to_screen(site.room, point));
        pen.lift();
        if (const auto end = to_screen(site.room, flight.path.back()))
            list.AddCircleFilled(*end, 1.5F * width, color_of_outcome(flight.outcome, alpha), 10);
    };
    const auto shown = std::span{site.attempts}.first(std::min(site.attempts.size(), most_arcs));
    for (const JumpAttempt& attempt : shown) {
        if (attempt.rerun && attempt.rerun->path != attempt.recorded.path)
            draw(attempt.recorded, 35, 1);
    }
    const int alpha = std::clamp(static_cast<int>(800 / std::sqrt(shown.size())), 70, 220);
    for (const JumpAttempt& attempt : shown)
        draw(attempt.rerun ? *attempt.rerun : attempt.recorded, alpha, 2);
}

void draw_death_marks(ImDrawList& list, const Playtest& playtest, const RoomToScreen& to_screen) {
    constexpr std::size_t most_marks = 300;
    const std::span<const DeathSite> sites = playtest.deaths();
    // Places that would overlap on the screen are shown as the largest of them, with their sum.
    std::vector<std::pair<ImVec2, std::size_t>> marks;
    std::size_t most = 1;
    for (const DeathSite& site : sites.first(std::min(sites.size(), most_marks))) {
        const std::optional<ImVec2> at = to_screen(site.room, site.mark);
        if (!at) continue;
        auto mark = std::find_if(marks.begin(), marks.end(), [&](const auto& known) {
            return std::hypot(known.first.x - at->x, known.first.y - at->y) <
                   2.2F * ImGui::GetFontSize();
        });
        if (mark == marks.end()) mark = marks.insert(mark, {*at, 0});
        most = std::max(most, mark->second += site.count);
    }
    for (const auto& [at, deaths] : marks) {
        const std::string count = std::to_string(deaths);
        const ImVec2 size = ImGui::CalcTextSize(count.c_str());
        const float share = static_cast<float>(deaths) / static_cast<float>(most);
        const float radius =
            std::max(ImGui::GetFontSize() * (0.5F + 0.5F * std::sqrt(share)), size.x / 2 + 3);
        list.AddCircleFilled(at, radius + 2, IM_COL32(255, 250, 240, 235));
        list.AddCircleFilled(at, radius, color_of_outcome(FlightOutcome::died, 255));
        list.AddText({at.x - size.x / 2, at.y - size.y / 2}, IM_COL32_WHITE, count.c_str());
    }
}

}  // namespace

std::optional<PlaytestPick> PlaytestPanel::draw(const Playtest& playtest,
                                                std::span<const std::string> notes) {
    controls_.clear();
    if (playtest.progress() < 1) {
        ImGui::ProgressBar(static_cast<float>(playtest.progress()), {-1, 0}, "Playing the runs");
        return std::nullopt;
    }
    draw_tally(playtest);
    draw_tabs(notes.size() + playtest.left_out().size());
    ImGui::BeginChild(playtest_tabs[tab_],
                      {0, std::max(ImGui::GetContentRegionAvail().y, 3 * ImGui::GetFontSize())});
    std::optional<PlaytestPick> pick;
    if (tab_ != notes_tab) {
        pick = draw_rows(playtest);
    } else {
        const ImVec4 plain = detail::color_of(Notice::Level::info);
        for (const std::string& note : notes) detail::wrapped_text(printable(note), plain);
        for (const Problem& problem : playtest.left_out()) {
            detail::wrapped_text("Left out: " + printable(to_string(problem)),
                                 detail::color_of(Notice::Level::warning));
        }
        if (notes.empty() && playtest.left_out().empty())
            ImGui::TextDisabled("No comments, and no run was left out.");
    }
    ImGui::EndChild();
    return pick;
}

void PlaytestPanel::draw_tally(const Playtest& playtest) const {
    const ImVec4 dim = ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    const ImVec4 warning = detail::color_of(Notice::Level::warning);
    const std::array variants{playtest.tally(0), playtest.tally(1)};
    if (variants[0].runs + variants[1].runs < playtest.runs().size() || playtest.runs().empty())
        detail::wrapped_text(tally_line(playtest.tally()), dim);
    if (variants[0].runs + variants[1].runs > 0) {
        detail::wrapped_text("A: " + tally_line(variants[0]), dim);
        detail::wrapped_text("B: " + tally_line(variants[1]), dim);
    }
    if (!playtest.retune_outcome())
        detail::wrapped_text(printable(to_string(playtest.retune_outcome().error())), warning);
    if (jump_ >= playtest.jumps().size()) return;
    const JumpSite& site = playtest.jumps()[jump_];
    detail::wrapped_text(to_string(site), detail::color_of(Notice::Level::info));
    draw_outcome_bar(site);
    if (site.unrepeatable > 0) {
        detail::wrapped_text(
            std::to_string(site.unrepeatable) + " cannot be re-run, and count as they were.",
            warning);
    }
}

void PlaytestPanel::draw_tabs(std::size_t notes) {
    constexpr float gap = 2;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / playtest_tabs.size() - gap;
    for (std::size_t tab = 0; tab < playtest_tabs.size(); ++tab) {
        std::string label = playtest_tabs[tab];
        if (tab == notes_tab && notes > 0) label += " (" + std::to_string(notes) + ')';
        if (tab > 0) ImGui::SameLine(0, gap);
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(tab == tab_ ? ImGuiCol_TabActive : ImGuiCol_Tab));
        if (ImGui::Button(label.c_str(), {width, 0})) tab_ = tab;
        ImGui::PopStyleColor();
        controls_.mark(playtest_tabs[tab]);
    }
}

std::optional<PlaytestPick> PlaytestPanel::draw_rows(const Playtest& playtest) {
    constexpr std::array nouns{"Jump ", "Death ", "Run "};
    constexpr std::array none{"Nobody jumped over anything.", "Nobody died.", "There is no run."};
    constexpr std::array help{"Goes there. Then move a slider to see who would make it.",
                              "Goes there.", "Opens this run on the timeline."};
    const auto list = static_cast<PlaytestPick::List>(tab_);
    const std::size_t count =
        std::array{playtest.jumps().size(), playtest.deaths().size(), playtest.runs().size()}[tab_];
    if (count == 0) ImGui::TextDisabled("%s", none[tab_]);
    std::optional<PlaytestPick> pick;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const auto index = static_cast<std::size_t>(row);
            ImGui::PushID(row);
            if (ImGui::Selectable("##row", list == PlaytestPick::List::jumps && index == jump_))
                pick = {list, index};
            ImGui::PopID();
            controls_.mark(nouns[tab_] + std::to_string(row + 1));
            draw_row_text(row_of(playtest, list, index));
            detail::tooltip(help[tab_]);
        }
    }
    if (pick && list == PlaytestPick::List::jumps) jump_ = pick->index;
    return pick;
}

void PlaytestPanel::draw_map(ImDrawList& list, const Playtest& playtest,
                             const RoomToScreen& to_screen) const {
    draw_run_tracks(list, playtest, to_screen);
    if (jump_ < playtest.jumps().size()) draw_site_arcs(list, playtest.jumps()[jump_], to_screen);
    draw_death_marks(list, playtest, to_screen);
}

}  // namespace hangtime::imgui
