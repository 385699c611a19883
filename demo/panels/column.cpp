#include "panels/column.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/base/params.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_hints.hpp>
#include <hangtime/imgui/anim_panel.hpp>

#include "menus/preferences.hpp"
#include "panels/dimming.hpp"
#include "platform/screen.hpp"
#include "rooms/rooms.hpp"
#include "view/canvas.hpp"

namespace demo {
namespace {

/// In lower case, with a blank at each end and for all but letters.
std::string as_plain_words(std::string_view text) {
    std::string words = hangtime::lower_case(text);
    std::replace_if(
        words.begin(), words.end(), [](unsigned char c) { return std::isalpha(c) == 0; }, ' ');
    return ' ' + words + ' ';
}

/// The keys that a place's signs name, as "Try Jump coyote time" names `jump.coyote_time`.
std::vector<std::string> featured_keys(const Course& course, const hangtime::ParamTable& table) {
    constexpr std::size_t most = 3;
    std::vector<std::string> keys;
    for (const Sign& sign : course.signs) {
        const std::string words = as_plain_words(sign.how);
        for (const hangtime::Param& param : table.params()) {
            const bool named = words.find(as_plain_words(param.key)) != std::string::npos;
            if (named && keys.size() < most && std::ranges::count(keys, param.key) == 0)
                keys.push_back(param.key);
        }
    }
    return keys;
}

/// A preset is still itself once a save has rounded it to six digits.
bool nearly_same(const hangtime::ParamValues& a, const hangtime::ParamValues& b) {
    return std::ranges::equal(
        a, b, [](double x, double y) { return std::abs(x - y) <= 1e-5 * std::abs(x); });
}

struct TabInfo {
    const char* label;
    const char* help;
};

constexpr std::array tab_infos{
    TabInfo{"", "What this room has of its own."},
    TabInfo{"Effects", "Switch each effect or jump assist off, to feel what it does."},
    TabInfo{"Jumps", "Why did I not jump? A verdict on each press."},
    TabInfo{"Motion", "Speed, height and the animation's weights."},
    TabInfo{"Time", "Frame rate, slow motion, and where a frame's time goes."},
    TabInfo{"View", "Accessibility, the camera and the reach overlay."},
};

void draw_reach_row(Settings& settings) {
    ImGui::Checkbox(with_key("Show reach", SDL_SCANCODE_B).c_str(), &settings.view.show_reach);
    ImGui::SameLine();
    if (ImGui::Button(with_key("Watch the route", SDL_SCANCODE_U).c_str()))
        settings.actions.push_back({Verb::watch});
}

void draw_jumps_tab(hangtime::imgui::TimelinePanel& timeline_panel, std::vector<Action>& actions) {
    draw_run_panel(actions);
    ImGui::BeginChild("Verdicts");
    timeline_panel.draw_verdicts();
    ImGui::EndChild();
}

void draw_motion_tab(const Plot& speed, const Plot& height, const Game& game) {
    const float width = ImGui::GetContentRegionAvail().x * 0.46F;
    ImGui::BeginGroup();
    speed.draw(width);
    height.draw(width);
    ImGui::EndGroup();
    ImGui::SameLine();
    ImGui::BeginChild("Weights");
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 2});
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, packed(palette::hero_shade));
    hangtime::imgui::draw_anim_panel(game.animator().machine(), game.anim().now);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
}

}  // namespace

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.WindowBorderSize = 0;
    style.FramePadding = for_fingers() ? ImVec2{8, 11} : ImVec2{6, 3};
    style.ItemSpacing = for_fingers() ? ImVec2{8, 6} : ImVec2{8, 4};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 4;
    style.ScrollbarSize = 11;

    const auto paint = [&](const Color& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(color));
        }
    };
    paint(palette::paper, {ImGuiCol_Text});
    paint(lerp(palette::rock, palette::paper, 0.58), {ImGuiCol_TextDisabled});
    paint(palette::ink, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(palette::rock, {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Tab, ImGuiCol_Separator,
                          ImGuiCol_MenuBarBg});
    paint(palette::rock_fleck,
          {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered,
           ImGuiCol_HeaderActive, ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TitleBgActive});
    paint(palette::hero_shade, {ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_TabActive});
    paint(palette::hero, {ImGuiCol_SliderGrab, ImGuiCol_CheckMark, ImGuiCol_ButtonActive});
    paint(palette::gold, {ImGuiCol_SliderGrabActive});
    // There a slider's label is on its track, and must be read over the handle.
    if (for_fingers()) paint(palette::hero_shade, {ImGuiCol_SliderGrab});
    paint(palette::grass_lit, {ImGuiCol_PlotLines});
    paint(palette::ink.with_alpha(0.6), {ImGuiCol_ModalWindowDimBg});
}

PresetChooser::PresetChooser(hangtime::TuningSession& session) : session_{session} {
    for (const auto& [name, summary] : hangtime::presets()) {
        hangtime::Tuning tuning = base_tuning();
        if (apply_demo_preset(tuning, name)) {
            presets_.push_back(
                {std::string{name}, std::string{summary}, params_of(tuning).values()});
        }
    }
}

hangtime::ParamValues PresetChooser::values_for(const Preset& preset, const Course& course) const {
    const hangtime::ParamTable& table = session_.table();
    hangtime::ParamValues values = preset.values;
    for (const std::string& key : course.needs) {
        values[static_cast<std::size_t>(table.find(key) - table.params().data())] = 1;
    }
    return values;
}

void PresetChooser::draw(const Course& course, hangtime::imgui::ControlRects& controls) {
    const hangtime::ParamValues values = session_.table().values();
    const auto present = std::find_if(presets_.begin(), presets_.end(), [&](const Preset& preset) {
        return nearly_same(values_for(preset, course), values);
    });
    const std::string shown = "Preset: " + (present == presets_.end() ? "custom" : present->name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    controls.mark("Preset",
                  {corner.x, corner.y, corner.x + width, corner.y + ImGui::GetFrameHeight()});
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo("##preset", shown.c_str(), ImGuiComboFlags_HeightLargest)) {
        hover_help("Replaces the whole tuning, even in mid-air. Ctrl+Z brings yours back.");
        return;
    }
    const float wrap = 17 * ImGui::GetFontSize();
    for (const Preset& preset : presets_) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const char* summary = preset.summary.c_str();
        const float line = ImGui::GetTextLineHeight();
        const ImVec2 size{wrap, line + ImGui::CalcTextSize(summary, nullptr, false, wrap).y + 3};
        const bool chosen = present != presets_.end() && &*present == &preset;
        if (ImGui::Selectable(preset.name.c_str(), chosen, 0, size))
            (void)session_.set_all(values_for(preset, course));
        controls.mark(preset.name);
        ImGui::GetWindowDrawList()->AddText(
            ImGui::GetFont(), ImGui::GetFontSize(), {at.x, at.y + line},
            ImGui::GetColorU32(ImGuiCol_TextDisabled), summary, nullptr, wrap);
    }
    ImGui::EndCombo();
}

std::string switch_slot(hangtime::TuningSession& session) {
    using TuningSlot = hangtime::TuningSession::Slot;
    constexpr int most_named = 2;
    const bool to_b = session.slot() == TuningSlot::a;
    const hangtime::ParamValues before = session.table().values();
    session.switch_to(to_b ? TuningSlot::b : TuningSlot::a);
    std::string text = to_b ? "Tuning B" : "Tuning A";
    int count = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const hangtime::Param& param = session.table().params()[index];
        if (param.get() == before[index] || ++count > most_named) continue;
        const auto shown = [&](double value) {
            const std::string exact = param.format(value);
            const bool is_long = param.kind == hangtime::ParamKind::real && exact.size() > 8;
            return is_long ? fmt::format("{:.5g}", value) : exact;
        };
        text += fmt::format("{} {} {} → {}", count == 1 ? ':' : ',', param.key,
                            shown(before[index]), shown(param.get()));
    }
    if (count == 0) return text + " is the same so far. Move a slider, and F6 compares them.";
    return count > most_named
               ? fmt::format("{}, and {} more under A vs B", text, count - most_named)
               : text;
}

void Drawer::enter(const char* room_tab, bool window_is_tall) {
    room_tab_ = room_tab;
    const bool stale = !std::exchange(entered_, true) || open_ == Tab::room;
    if (room_tab)
        open_ = Tab::room;
    else if (stale)
        open_ = window_is_tall ? std::optional{Tab::effects} : std::nullopt;
}

void Drawer::next() {
    if (open_ == Tab::view)
        open_.reset();
    else
        open_ = open_ ? static_cast<Tab>(static_cast<int>(*open_) + 1) : first();
}

float Drawer::height(float column_height) const {
    const float tabs = ImGui::GetFrameHeight();
    if (!open_) return tabs;
    constexpr float least = 140;
    if (open_ == Tab::effects) return tabs + least;
    const float share = open_ == Tab::room ? 0.3F : 0.25F;
    return tabs + std::clamp(share * column_height, least, 320.0F);
}

void Drawer::draw_tabs(hangtime::imgui::ControlRects& controls) {
    constexpr float gap = 2;
    const auto from = static_cast<std::size_t>(first());
    const auto count = static_cast<float>(tab_infos.size() - from);
    const float width = (ImGui::GetContentRegionAvail().x + gap) / count - gap;
    for (std::size_t index = from; index < tab_infos.size(); ++index) {
        const auto tab = static_cast<Tab>(index);
        const bool is_open = open_ == tab;
        if (index > from) ImGui::SameLine(0, gap);
        const char* label = tab == Tab::room ? room_tab_ : tab_infos[index].label;
        if (tab_button(label, is_open, width)) open_ = is_open ? std::nullopt : std::optional{tab};
        controls.mark(std::string{label} + " tab");
        hover_help(is_open ? "Click to fold it away. F3 goes to the next." : tab_infos[index].help);
    }
}

Box begin_column(const char* title, const Settings& settings, ImGuiWindowFlags flags) {
    constexpr double least_width = 320;
    constexpr double least_game_width = 320;
    Box game = settings.area;
    Box column = settings.area;
    const Vec2 size = settings.area.size();
    if (phone_sized() && window_size().y > window_size().x) {
        game.max.y = column.min.y = std::round(0.44 * size.y);
    } else {
        const double width = std::min<double>(settings.column_width, size.x - least_game_width);
        game.max.x = column.min.x = size.x - std::max(width, std::min(least_width, size.x / 2));
    }
    ImGui::SetNextWindowPos(hangtime::from_vec2<ImVec2>(column.min));
    ImGui::SetNextWindowSize(hangtime::from_vec2<ImVec2>(column.size()));
    if (!phone_sized()) flags |= ImGuiWindowFlags_NoScrollWithMouse;
    ImGui::Begin(title, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    return game;
}

float part_height(float otherwise) {
    return phone_sized() ? ImGui::GetWindowHeight() - 2 * ImGui::GetFrameHeight() : otherwise;
}

bool tab_button(const char* label, bool open, float width) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(open ? ImGuiCol_TabActive : ImGuiCol_Tab));
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    return pressed;
}

Column::Column(hangtime::TuningSession& session, hangtime::imgui::TimelinePanel& timeline_panel,
               const std::vector<Place>& places, const std::optional<UserLevel>& user_level,
               int tick_rate)
    : session_{session},
      timeline_panel_{timeline_panel},
      places_{places},
      user_level_{user_level},
      tuning_panel_{session, {.basic = hangtime::basic_keys()}},
      presets_{session},
      speed_{"Speed", "tiles/s", palette::grass_lit, 8, tick_rate},
      height_{"Height", "tiles", palette::gold, 3, tick_rate} {}

void Column::record(const Game& game) {
    speed_.add(std::abs(game.hero().body.velocity.x));
    const double start_y =
        game.atlas().rooms()[game.atlas().start()].position.y + game.place().level->spawn.y;
    height_.add(game.origin().y + game.hero().body.position.y - start_y);
}

void Column::draw_presets(const Course& course) {
    presets_.draw(course, controls_);
}

void Column::draw_tuning(float room_below, const hangtime::FixedStep& clock) {
    // On a phone its three rows of buttons scroll out of the way.
    const float buttons = phone_sized() ? 3 * ImGui::GetFrameHeightWithSpacing() : 0;
    ImGui::BeginChild("Tuning",
                      {0, part_height(-room_below - ImGui::GetStyle().ItemSpacing.y) + buttons});
    tuning_panel_.draw(clock.tick_rate());
    ImGui::EndChild();
    ImGui::Separator();
}

void Column::draw_with_drawer(Settings& settings, hangtime::FixedStep& clock, Game& game) {
    draw_tuning(drawer_.height(ImGui::GetWindowHeight()) + 2 * ImGui::GetStyle().ItemSpacing.y,
                clock);
    drawer_.draw_tabs(controls_);
    if (const std::optional<Tab> tab = drawer_.open()) {
        // Each keeps its own scroll.
        ImGui::PushID(static_cast<int>(*tab));
        ImGui::BeginChild("Tab", {0, part_height()});
        draw_tab(*tab, settings, clock, game);
        ImGui::EndChild();
        ImGui::PopID();
    }
}

std::optional<hangtime::imgui::ScreenRect> Column::rect_of(std::string_view name) const {
    if (const auto rect = controls_.find(name)) return rect;
    if (const auto rect = tuning_panel_.rect_of(name)) return rect;
    return timeline_panel_.rect_of(name);
}

void Column::follow(const Settings& settings, const Game& game) {
    controls_.clear();
    costs_.count_frame(ImGui::GetIO().DeltaTime);
    const bool tall = ImGui::GetIO().DisplaySize.y >= 640;
    if (std::exchange(level_, game.place().level) != game.place().level)
        tuning_panel_.feature(featured_keys(game.course(), session_.table()));
    tuning_panel_.dim([&game](std::string_view key) { return why_unused_here(game, key); });
    if (std::exchange(place_, settings.place) == settings.place) return;
    const char* prop_tab = game.prop() ? game.prop()->title() : nullptr;
    drawer_.enter(in_user_level(settings) ? "Level" : prop_tab, tall);
}

void Column::draw_tab(Tab tab, Settings& settings, hangtime::FixedStep& clock, Game& game) {
    switch (tab) {
        case Tab::room:
            if (in_user_level(settings)) {
                const auto room = user_level_->reading(game.room_index());
                settings.picked_level = draw_level_panel(*user_level_, room.get(), settings.view);
                if (room && room->file.index) draw_inspect_button(room->file, settings.actions);
            }
            if (const Prop* prop = game.prop()) {
                draw_prop_section(*prop, settings.actions);
                tuning_panel_.draw_group(prop->group());
            }
            break;
        case Tab::effects: draw_switches_panel(settings.switches); break;
        case Tab::jumps: draw_jumps_tab(timeline_panel_, settings.actions); break;
        case Tab::motion: draw_motion_tab(speed_, height_, game); break;
        case Tab::time:
            costs_.draw();
            draw_clock_panel(clock, settings.frame_rate);
            break;
        case Tab::view:
            draw_reach_row(settings);
            draw_player_panel(settings.view);
            break;
    }
}

bool Column::in_user_level(const Settings& settings) const {
    return user_level_ && settings.place + 1 == places_.size();
}

}  // namespace demo
