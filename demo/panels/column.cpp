#include "panels/column.hpp"

#include <cmath>

#include <hangtime/imgui/anim_panel.hpp>

#include "panels/clock_panel.hpp"
#include "panels/level_panel.hpp"
#include "panels/player_panel.hpp"
#include "panels/prop_panel.hpp"
#include "panels/run_panel.hpp"
#include "panels/switches_panel.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

constexpr float column_width = 368;

void draw_room_chooser(std::span<const Place> places, std::size_t& chosen) {
    if (!ImGui::BeginCombo("Room (M)", places[chosen].name.c_str())) return;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (ImGui::Selectable(places[index].name.c_str(), index == chosen)) chosen = index;
    }
    ImGui::EndCombo();
}

void draw_reach_row(Settings& settings) {
    ImGui::Checkbox("Show reach (B)", &settings.view.show_reach);
    ImGui::SameLine();
    if (ImGui::Button("Watch the route (U)")) settings.actions.push_back({Verb::watch});
}

void draw_animation_section(const Game& game) {
    const hangtime::AnimMachine& machine = game.animator().machine();
    const hangtime::AnimState& state = game.state().anim.now;
    const std::string title = "Animation: " + machine.state_name(state) + "###Animation";
    if (!ImGui::CollapsingHeader(title.c_str())) return;
    // Of a fixed height, or each fade would move the sliders below.
    ImGui::BeginChild("Weights", {0, 8 * ImGui::GetFrameHeightWithSpacing()});
    draw_anim_panel(machine, state);
    ImGui::EndChild();
}

void draw_sections(Settings& settings, hangtime::FixedStep& clock, const UserLevel* level,
                   hangtime::TimelinePanel& timeline_panel, bool has_prop) {
    if (level && ImGui::CollapsingHeader("Level", ImGuiTreeNodeFlags_DefaultOpen))
        settings.picked_level = draw_level_panel(*level, settings.view);
    // In a low window, or under a level's or a prop's panel, the sliders get the room.
    const ImGuiTreeNodeFlags flags =
        ImGui::GetWindowHeight() >= 640 && !level && !has_prop ? ImGuiTreeNodeFlags_DefaultOpen : 0;
    if (ImGui::CollapsingHeader("Effects", flags)) {
        draw_switches_panel(settings.switches);
    }
    if (ImGui::CollapsingHeader("Why did I not jump?", flags)) {
        // Of a fixed height, or each press would move the sliders below.
        ImGui::BeginChild("Verdicts", {0, 4 * ImGui::GetTextLineHeightWithSpacing()});
        timeline_panel.draw_verdicts();
        ImGui::EndChild();
        draw_run_panel(settings.actions);
    }
    if (ImGui::CollapsingHeader("Frame rate and time")) {
        draw_clock_panel(clock, settings.frame_rate);
    }
    if (ImGui::CollapsingHeader("Accessibility and view")) draw_player_panel(settings.view);
}

}  // namespace

Column::Column(hangtime::TuningSession& session, hangtime::TimelinePanel& timeline_panel,
               const std::vector<Place>& places, const std::optional<UserLevel>& user_level,
               int tick_rate)
    : timeline_panel_{timeline_panel},
      places_{places},
      user_level_{user_level},
      tuning_panel_{
          session,
          {.featured = {"jump.height", "jump.time_to_apex", "run.max_speed", "hit_stop.duration"}}},
      presets_{session},
      speed_{"Speed", "tiles/s", palette::grass_lit, 8, tick_rate},
      height_{"Height", "tiles", palette::gold, 3, tick_rate} {}

void Column::record(const Game& game) {
    speed_.add(std::abs(game.hero().body.velocity.x));
    height_.add(game.hero().body.position.y - game.stage().level().spawn.y);
}

Box Column::draw(Settings& settings, hangtime::FixedStep& clock, const Game& game) {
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
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    speed_.draw(half);
    ImGui::SameLine();
    height_.draw(half);
    const bool in_user_level = user_level_ && settings.place + 1 == places_.size();
    draw_prop_section(game, settings.actions);
    draw_sections(settings, clock, in_user_level ? &*user_level_ : nullptr, timeline_panel_,
                  game.prop() != nullptr);
    draw_animation_section(game);
    draw_reach_row(settings);
    ImGui::Separator();
    ImGui::Spacing();
    tuning_panel_.draw(clock.tick_rate());
    ImGui::End();
    return {{}, {window.x - column_width, window.y}};
}

}  // namespace demo
