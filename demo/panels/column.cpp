#include "panels/column.hpp"

#include <cmath>
#include <utility>

#include <hangtime/imgui/anim_panel.hpp>

#include "menus/controls.hpp"
#include "panels/clock_panel.hpp"
#include "panels/featured.hpp"
#include "panels/level_panel.hpp"
#include "panels/player_panel.hpp"
#include "panels/prop_panel.hpp"
#include "panels/run_panel.hpp"
#include "panels/switches_panel.hpp"
#include "panels/theme.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

constexpr float column_width = 368;

void draw_room_chooser(std::span<const Place> places, std::size_t& chosen) {
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 12);
    if (!ImGui::BeginCombo("##room", places[chosen].name.c_str())) {
        hover_help(("The room. " + key_label(SDL_SCANCODE_M) + " goes to the next.").c_str());
        return;
    }
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (ImGui::Selectable(places[index].name.c_str(), index == chosen)) chosen = index;
    }
    ImGui::EndCombo();
}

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
    hangtime::imgui::draw_anim_panel(game.animator().machine(), game.state().anim.now);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
}

}  // namespace

Column::Column(hangtime::TuningSession& session, hangtime::imgui::TimelinePanel& timeline_panel,
               const std::vector<Place>& places, const std::optional<UserLevel>& user_level,
               int tick_rate)
    : session_{session},
      timeline_panel_{timeline_panel},
      places_{places},
      user_level_{user_level},
      tuning_panel_{session, {.featured_on_top = true}},
      presets_{session},
      speed_{"Speed", "tiles/s", palette::grass_lit, 8, tick_rate},
      height_{"Height", "tiles", palette::gold, 3, tick_rate} {}

void Column::record(const Game& game) {
    speed_.add(std::abs(game.hero().body.velocity.x));
    height_.add(game.hero().body.position.y - game.stage().level().spawn.y);
}

Box Column::draw(Settings& settings, hangtime::FixedStep& clock, const Game& game) {
    const Timed timed{Work::panels};
    costs_.count_frame(ImGui::GetIO().DeltaTime);
    follow_place(settings, game);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    if (!settings.show_column) {
        tuning_panel_.draw_hidden();
        return {{}, hangtime::to_vec2(window)};
    }
    ImGui::SetNextWindowPos({window.x - column_width, 0});
    ImGui::SetNextWindowSize({column_width, window.y});
    ImGui::Begin("Panels", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(ImGui::GetFontSize() * 7.2F);
    draw_room_chooser(places_, settings.place);
    ImGui::SameLine();
    presets_.draw(places_[settings.place].course);
    ImGui::PopItemWidth();

    const float drawer = drawer_.height(window.y) + 2 * ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("Tuning", {0, -drawer - ImGui::GetStyle().ItemSpacing.y});
    tuning_panel_.draw(clock.tick_rate());
    ImGui::EndChild();
    ImGui::Separator();
    drawer_.draw_tabs();
    if (const std::optional<Tab> tab = drawer_.open()) {
        // Each keeps its own scroll.
        ImGui::PushID(static_cast<int>(*tab));
        ImGui::BeginChild("Tab");
        draw_tab(*tab, settings, clock, game);
        ImGui::EndChild();
        ImGui::PopID();
    }
    ImGui::End();
    return {{}, {window.x - column_width, window.y}};
}

void Column::follow_place(const Settings& settings, const Game& game) {
    const bool tall = ImGui::GetIO().DisplaySize.y >= 640;
    if (level_ != game.place().level || tall != tall_)
        tuning_panel_.feature(featured_keys(game.course(), session_.table(), tall ? 4 : 3));
    level_ = game.place().level;
    tall_ = tall;
    if (std::exchange(place_, settings.place) == settings.place) return;
    const char* prop_tab = game.prop() ? game.prop()->title() : nullptr;
    drawer_.enter(in_user_level(settings) ? "Level" : prop_tab, tall);
}

void Column::draw_tab(Tab tab, Settings& settings, hangtime::FixedStep& clock, const Game& game) {
    switch (tab) {
        case Tab::room:
            if (in_user_level(settings))
                settings.picked_level = draw_level_panel(*user_level_, settings.view);
            draw_prop_section(game, settings.actions);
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
