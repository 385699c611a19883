#include <algorithm>
#include <cctype>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <imgui.h>

#include <hangtime/analysis/tuning_diff.hpp>
#include <hangtime/imgui/measure_panels.hpp>

#include "imgui/measuring.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::imgui {

/// A sheet, and what it was measured for.
struct KeptSheet {
    ParamValues values;
    int tick_rate = 0;
    MoveSheet sheet;
};

struct SheetRow {
    std::string key;
    std::string title;
    std::string value;
    std::string was;  ///< Empty unless it changed.
    std::string help;
};

namespace {

/// "Running jump distance" for "running_jump.distance".
std::string sheet_title(std::string key) {
    if (key.starts_with("reach.")) key.erase(0, key.find('.') + 1);
    if (key.starts_with("window.")) key = key.substr(key.find('.') + 1) + " window";
    std::replace_if(
        key.begin(), key.end(), [](char c) { return c == '.' || c == '_'; }, ' ');
    key[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(key[0])));
    return key;
}

bool is_time_unit(Unit unit) {
    return unit == Unit::seconds || unit == Unit::window;
}

std::string sheet_number(const std::string& key, double value, Unit unit) {
    if (key.starts_with("reach.")) return detail::reach_text(value);
    return detail::format_rounded(value, is_time_unit(unit) ? 1000 : 100);
}

/// What a level is built to comes first.
int sheet_rank(const SheetRow& row) {
    if (row.key == "reach.widest_gap") return 0;
    if (row.key.starts_with("reach.")) return 1;
    return row.key.starts_with("running_jump.") ? 2 : 3;
}

SheetRow sheet_row(const Figure& figure) {
    const std::string unit = ' ' + std::string{unit_name(figure.unit)};
    std::string help = figure.key + " = " + detail::format_rounded(figure.value, 1e4) + unit;
    if (is_time_unit(figure.unit))
        help += ", " + std::to_string(figure.frames) + (figure.frames == 1 ? " tick" : " ticks");
    if (figure.key == "reach.widest_gap")
        help += "\nA running jump, with the body's width, coyote time and the ledge nudge.";
    return {figure.key, sheet_title(figure.key),
            sheet_number(figure.key, figure.value, figure.unit) + unit, "", help};
}

}  // namespace

class MoveSheetPanel::View {
public:
    View(TuningSession& session, const Tuning& tuning) : session_{session}, tuning_{tuning} {}

    const MoveSheet& sheet(int tick_rate) {
        return refresh(present_, session_.table().values(), tick_rate);
    }

    void draw(int tick_rate) {
        controls.clear();
        sheet(tick_rate);
        const ParamValues idle = session_.values_in(detail::idle_slot(session_));
        const bool slots_differ = idle != present_.values;
        refresh(baseline_, slots_differ ? idle : saved_with_pins(), tick_rate);
        if (std::exchange(rows_stale_, false)) make_rows();
        draw_rows(slots_differ
                      ? std::string{"Slot "} + detail::slot_letter(detail::idle_slot(session_))
                      : "Saved");
    }

    ControlRects controls;

private:
    const MoveSheet& refresh(KeptSheet& kept, const ParamValues& values, int tick_rate) {
        if (kept.values == values && kept.tick_rate == tick_rate) return kept.sheet;
        const auto rules = Rules::from(detail::tuning_with(session_, tuning_, values), tick_rate);
        kept = {values, tick_rate, rules ? measure(*rules) : MoveSheet{}};
        rows_stale_ = true;
        return kept.sheet;
    }

    /// A pinned value is no edit.
    ParamValues saved_with_pins() const {
        ParamValues values = session_.saved();
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (session_.pinned(index)) values[index] = present_.values[index];
        }
        return values;
    }

    void make_rows() {
        rows_.clear();
        for (const Figure& figure : present_.sheet.figures) rows_.push_back(sheet_row(figure));
        if (!baseline_.sheet.figures.empty()) {
            for (const FigureChange& change : changed_figures(baseline_.sheet, present_.sheet)) {
                if (!change.after)
                    rows_.push_back({change.key, sheet_title(change.key), "none", "", change.key});
                const auto has_key = [&](const SheetRow& row) { return row.key == change.key; };
                std::find_if(rows_.begin(), rows_.end(), has_key)->was =
                    change.before ? sheet_number(change.key, *change.before, change.unit) : "none";
            }
        }
        std::stable_sort(rows_.begin(), rows_.end(), [](const SheetRow& a, const SheetRow& b) {
            return sheet_rank(a) < sheet_rank(b);
        });
    }

    void draw_rows(const std::string& baseline_name) {
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {3, 1});
        const ImVec2 size{0, std::max(ImGui::GetContentRegionAvail().y, 5 * ImGui::GetFontSize())};
        if (ImGui::BeginTable("Move sheet", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg,
                              size)) {
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
            for (const char* widest : {"00.00 tiles/s", "Slot B "}) {
                ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed,
                                        ImGui::CalcTextSize(widest).x);
            }
            ImGui::TableSetupScrollFreeze(0, 1);
            const bool marked = std::any_of(rows_.begin(), rows_.end(),
                                            [](const SheetRow& row) { return !row.was.empty(); });
            for (const char* heading : {"Measured", "Now", marked ? baseline_name.c_str() : ""}) {
                ImGui::TableNextColumn();
                ImGui::TextDisabled("%s", heading);
            }
            for (const SheetRow& row : rows_) draw_row(row);
            ImGui::EndTable();
        }
        ImGui::PopStyleVar();
    }

    void draw_row(const SheetRow& row) {
        if (ImGui::TableNextColumn()) {
            ImGui::TextUnformatted(row.title.c_str());
            controls.mark(row.key);
            detail::tooltip(row.help);
        }
        ImGui::TableNextColumn();
        const auto level = row.was.empty() ? Notice::Level::info : Notice::Level::warning;
        ImGui::TextColored(detail::color_of(level), "%s", row.value.c_str());
        detail::tooltip(row.help);
        ImGui::TableNextColumn();
        if (row.was.empty()) return;
        ImGui::TextDisabled("%s", row.was.c_str());
        controls.mark(row.key + "/was");
    }

    TuningSession& session_;
    const Tuning& tuning_;
    KeptSheet present_;
    KeptSheet baseline_;
    std::vector<SheetRow> rows_;
    bool rows_stale_ = true;
};

MoveSheetPanel::MoveSheetPanel(TuningSession& session, const Tuning& tuning)
    : view_{std::make_unique<View>(session, tuning)} {}
MoveSheetPanel::MoveSheetPanel(MoveSheetPanel&& other) noexcept = default;
MoveSheetPanel& MoveSheetPanel::operator=(MoveSheetPanel&& other) noexcept = default;
MoveSheetPanel::~MoveSheetPanel() = default;

void MoveSheetPanel::draw(int tick_rate) {
    view_->draw(tick_rate);
}

const MoveSheet& MoveSheetPanel::sheet(int tick_rate) {
    return view_->sheet(tick_rate);
}

std::optional<ScreenRect> MoveSheetPanel::rect_of(std::string_view name) const {
    return view_->controls.find(name);
}

}  // namespace hangtime::imgui
