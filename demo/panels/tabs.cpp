#include "panels/tabs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/config/paths.hpp>

#include "menus/preferences.hpp"
#include "panels/column.hpp"
#include "platform/screen.hpp"
#include "sim/paper_prop.hpp"

namespace demo {
namespace {

constexpr int plotted_seconds = 3;
constexpr float plot_height = 64;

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

// A name is never a widget's label, where "##" would hide the rest of it, nor a format.
std::optional<std::string> draw_level_list(const UserLevel& level, const std::string& in_play) {
    const float rows = std::min(static_cast<float>(level.names.size()), 4.5F) + 0.25F;
    if (!ImGui::BeginListBox("##levels", {-1, rows * ImGui::GetTextLineHeightWithSpacing()}))
        return std::nullopt;
    std::optional<std::string> clicked;
    for (const std::string& name : level.names) {
        ImGui::PushID(&name);
        const ImVec2 start = ImGui::GetCursorPos();
        if (ImGui::Selectable("##level", name == level.name)) clicked = name;
        ImGui::SetCursorPos(start);
        ImGui::PushStyleColor(ImGuiCol_Text,
                              packed(name == in_play ? palette::hero : palette::paper));
        ImGui::TextUnformatted(name.c_str());
        ImGui::PopStyleColor();
        ImGui::PopID();
    }
    ImGui::EndListBox();
    return clicked;
}

void draw_findings(const hangtime::LayerReport& layer) {
    draw_wrapped(fmt::format("{} ({})", layer.name, layer.type), palette::straw);
    ImGui::Indent();
    for (const hangtime::Finding& each : layer.findings)
        draw_wrapped(fmt::format("{} {}: {}", each.count, meaning_name(each.meaning), each.why));
    ImGui::Unindent();
}

/// The figure stands beside the track, where the handle cannot cover it.
bool percent_slider(const char* label, double& share, const hangtime::Range& range) {
    ImGui::BeginGroup();
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(
        std::max(ImGui::GetContentRegionAvail().x - 9.5F * ImGui::GetFontSize(), 40.0F));
    const bool moved =
        ImGui::SliderScalar("##percent", ImGuiDataType_Double, &share, &range.min, &range.max, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (moved) share = std::round(share * 100) / 100;
    ImGui::SameLine();
    ImGui::Text("%s %.0f%%", label, share * 100);
    ImGui::PopID();
    ImGui::EndGroup();
    return moved;
}

void draw_paper_tools(const PaperTool& in_hand, std::vector<Action>& actions) {
    for (const PaperTool& tool : paper_tools()) {
        if (tool.kind != PaperTool::Kind::blade) ImGui::SameLine();
        if (ImGui::RadioButton(tool.label, &tool == &in_hand))
            actions.push_back({.verb = Verb::prop, .key = tool.command});
    }
}

void draw_topiary_panel(const Topiary& topiary, std::vector<Action>& actions) {
    const hangtime::paper::Score& score = topiary.score();
    ImGui::Text("Score %.0f%%  accuracy %.0f%%  likeness %.0f%%", 100 * score.total,
                100 * score.accuracy, 100 * score.likeness);
    const std::span<const float> percents = topiary.percents();
    ImGui::PlotLines("##Score by cut", percents.data(), static_cast<int>(percents.size()), 0,
                     fmt::format("Score by cut ({})", topiary.cuts()).c_str(), 0, 100,
                     {ImGui::GetContentRegionAvail().x, 56});
    for (const auto& [label, command] : {std::pair{"Save shape", "save"}, {"Load shape", "load"}}) {
        if (ImGui::Button(label)) actions.push_back({.verb = Verb::prop, .key = command});
        ImGui::SameLine();
    }
    ImGui::TextUnformatted(topiary.status().c_str());
}

}  // namespace

void draw_wrapped(const std::string& text, const Color& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

std::string with_key(std::string_view text, SDL_Scancode code) {
    return for_fingers() ? std::string{text} : fmt::format("{} ({})", text, key_label(code));
}

void hover_help(const char* text) {
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", text);
}

void draw_switches_panel(Switches& switches) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, for_fingers() ? 9.0F : 1.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {2, 1});
    ImGui::Checkbox(with_key("All effects and assists", SDL_SCANCODE_E).c_str(), &switches.master);
    hover_help("Turn it off, then run, jump and strike the dummy. The tuning is left as it is.");
    ImGui::BeginDisabled(!switches.master);
    for (const bool assists : {false, true}) {
        if (assists) ImGui::TextDisabled("Jump assists, which change the play");
        if (!ImGui::BeginTable(assists ? "assists" : "effects", for_fingers() ? 2 : 3)) continue;
        for (const auto& [effect, name, help] : effect_infos) {
            const Effects of_jumps{Effect::coyote_time, Effect::jump_buffer, Effect::jump_cut,
                                   Effect::fast_fall};
            if (of_jumps.has(effect) != assists) continue;
            ImGui::TableNextColumn();
            bool on = switches.on(effect);
            if (ImGui::Checkbox(name, &on)) switches.off.set(effect, !on);
            hover_help(help);
        }
        ImGui::EndTable();
    }
    ImGui::EndDisabled();
    ImGui::PopStyleVar(2);
}

void draw_run_panel(std::vector<Action>& actions) {
    const auto button = [&](const char* label, Verb verb, const char* help) {
        if (ImGui::Button(label)) actions.push_back({verb});
        if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", help);
    };
    button(with_key("Last jump", SDL_SCANCODE_Q).c_str(), Verb::retry,
           "Loops your last jump or death. Then drag a slider.");
    ImGui::SameLine();
    button(with_key("Save run", SDL_SCANCODE_F5).c_str(), Verb::save_recording,
           "Writes a recording for hangtime replay.");
    ImGui::SameLine();
    if (ImGui::Button("Forget best")) ImGui::OpenPopup("forget");
    if (!ImGui::BeginPopup("forget")) return;
    if (ImGui::Selectable("Delete this level's ghost")) actions.push_back({Verb::forget_best});
    ImGui::EndPopup();
}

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

void draw_clock_panel(hangtime::FixedStep& clock, FrameRate& frame_rate) {
    for (std::size_t index = 0; index < frame_rate_names.size(); ++index) {
        const auto rate = static_cast<FrameRate>(index);
        if (index > 0) ImGui::SameLine();
        if (ImGui::RadioButton(frame_rate_names[index], rate == frame_rate)) frame_rate = rate;
    }

    if (ImGui::Button(clock.paused() ? "Resume" : "Pause", {70, 0})) {
        clock.set_paused(!clock.paused());
    }
    ImGui::SameLine();
    if (ImGui::Button("Step")) clock.step_once();
    ImGui::SameLine();
    double scale = clock.time_scale();
    if (percent_slider("Speed", scale, {0.05, 1})) clock.set_time_scale(scale);

    ImGui::TextDisabled("%.0f frames/s, %d ticks/s, %.2f s dropped", ImGui::GetIO().Framerate,
                        clock.tick_rate(), clock.dropped_seconds());
}

void draw_player_panel(ViewSettings& view) {
    const hangtime::ParamTable table = params_of(view.accessibility);
    for (const hangtime::Param& param : table.params()) {
        std::string label = param.key;
        std::replace(label.begin(), label.end(), '_', ' ');
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
        double scale = param.get();
        if (percent_slider(label.c_str(), scale, param.info.slider)) param.store(scale);
        hover_help(std::string{param.info.help}.c_str());
    }
    ImGui::Checkbox(with_key("Pixel-art camera", SDL_SCANCODE_G).c_str(), &view.pixel_art);
    hover_help("The view and the figures move by whole pixels, 16 to a tile, and never vibrate.");
}

std::optional<std::string> draw_level_panel(const UserLevel& level, const Reading* room,
                                            ViewSettings& view) {
    draw_wrapped(level.request.path.filename().string());
    std::optional<std::string> clicked;
    if (level.names.size() > 1) clicked = draw_level_list(level, room ? room->file.name : "");
    if (level.request.from_world && ImGui::Button("Back to the whole world")) clicked = "";
    if (level.place.art) {
        ImGui::Checkbox("Its own art", &view.show_art);
        ImGui::SameLine();
        ImGui::Checkbox(with_key("Collision over it", SDL_SCANCODE_O).c_str(),
                        &view.show_collision);
    }
    if (!level.warnings.empty() &&
        ImGui::TreeNode("warnings", "Warnings and guesses (%zu)", level.warnings.size())) {
        for (hangtime::Problem warning : level.warnings) {
            warning.file = hangtime::to_path(warning.file).filename().string();
            draw_wrapped(to_string(warning), palette::gold);
        }
        ImGui::TreePop();
    }
    if (room && !room->file.layers.empty() && ImGui::TreeNode("What each layer means")) {
        for (const hangtime::LayerReport& layer : room->file.layers) draw_findings(layer);
        ImGui::TreePop();
    }
    return clicked;
}

void draw_inspect_button(const hangtime::LevelFile& file, std::vector<Action>& actions) {
    if (ImGui::Button(with_key("Inspect", SDL_SCANCODE_I).c_str()))
        actions.push_back({Verb::inspect});
    hover_help("See what each tile and object was taken for, and change it. Or just click one.");
    const auto doubts = std::count_if(file.decisions.begin(), file.decisions.end(),
                                      [](const hangtime::Decision& each) { return each.doubtful; });
    if (doubts == 0) return;
    ImGui::SameLine();
    draw_wrapped(fmt::format("{} doubtful name{}", doubts, doubts == 1 ? "" : "s"), palette::gold);
}

void draw_prop_section(const Prop& prop, std::vector<Action>& actions) {
    if (const auto* paper = dynamic_cast<const PaperProp*>(&prop)) {
        draw_paper_tools(paper->tool(), actions);
        draw_topiary_panel(paper->topiary(), actions);
    }
}

}  // namespace demo
