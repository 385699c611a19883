#include "panels/match_panel.hpp"

#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include "platform/host.hpp"
#include "platform/screen.hpp"
#include "view/figures.hpp"

namespace demo {
namespace {

using hangtime::net::Phase;

constexpr float name_column = 8.3F;  // font heights

void draw_figure_row(const char* name, const std::string& value,
                     const Color& color = palette::paper) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(name_column * ImGui::GetFontSize());
    draw_wrapped(value, color);
}

void draw_invitation(const MatchStatus& status, hangtime::imgui::ControlRects& controls) {
    draw_figure_row("Code", status.code, palette::gold);
    draw_figure_row("Wrong codes", std::to_string(status.stats.wrong_codes));
    if (controls.button("Copy the code")) static_cast<void>(host::copy_text(status.code));
}

void draw_line_figures(const MatchStatus& status) {
    const hangtime::net::MatchStats& stats = status.stats;
    draw_figure_row("Ping", fmt::format("{:.0f} ms", 1000 * stats.ping.count()));
    draw_figure_row("Rollbacks", fmt::format("{}, the longest {} ticks", stats.rollbacks,
                                             stats.longest_rollback));
    draw_figure_row("Ticks waited", std::to_string(stats.stalls));
    if (!status.desync) {
        draw_figure_row("First difference",
                        fmt::format("None up to tick {}", status.confirmed_tick),
                        palette::grass_lit);
        return;
    }
    draw_figure_row("First difference", fmt::format("On tick {}", *status.desync),
                    palette::danger_lit);
    draw_wrapped(status.differing_field.value_or("Looking for the field..."), palette::danger_lit);
}

}  // namespace

std::string match_headline(const MatchStatus& status) {
    if (status.outcome) {
        std::string text = status.outcome->message;
        if (!text.empty())
            text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
        return by_touch() ? text : text + "\nEsc opens the menu";
    }
    if (status.stalled) return "Waiting for the other player";
    if (status.phase != Phase::waiting) return "";
    if (!status.hosting) return "Looking for the host at\n" + status.address;
    return fmt::format("Waiting for player 2 on port {}\nThe code is {}", status.address,
                       status.code);
}

Box MatchPanel::draw(const MatchStatus& status, const Game& game, const hangtime::FixedStep& clock,
                     Column& column, Settings& settings, hangtime::imgui::ControlRects& controls) {
    column.follow(settings, game);
    column.tuning_panel().enable_shortcuts(status.hosting);
    if (!settings.show_column || !status.hosting) column.tuning_panel().draw_hidden();
    if (!settings.show_column) return settings.area;

    const Box screen = begin_column("Match", settings);
    draw_wrapped(
        (status.hosting ? "Player 1, hosting on port " : "Player 2; the host is ") + status.address,
        player_color(status.hosting ? 0 : 1));
    if (status.tick > 0)
        draw_line_figures(status);
    else if (status.hosting && status.phase == Phase::waiting)
        draw_invitation(status, controls);
    draw_line_sliders(controls);
    if (controls.button(with_key("Save the match", SDL_SCANCODE_F5).c_str(),
                        status.confirmed_tick > 0))
        settings.actions.push_back({Verb::save_recording});
    ImGui::SameLine();
    if (controls.button("Leave")) settings.actions.push_back({Verb::leave_match});
    ImGui::Separator();
    if (status.hosting) {
        ImGui::TextDisabled("Your sliders tune both players.");
        column.draw_presets(game.course());
        column.draw_tuning(0, clock);
    } else {
        if (status.tick > 0) ImGui::TextDisabled("The host's tuning. Your own is kept for later.");
        draw_locked_tuning(game);
    }
    ImGui::End();
    return screen;
}

void MatchPanel::draw_line_sliders(hangtime::imgui::ControlRects& controls) {
    const auto slider = [&](const char* name, int& value, int most, const char* format) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine(name_column * ImGui::GetFontSize());
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        ImGui::PushID(name);
        ImGui::SliderInt("", &value, 0, most, format, ImGuiSliderFlags_AlwaysClamp);
        ImGui::PopID();
        controls.mark(name);
        hover_help("Makes the line worse, in each direction, so that you can feel a bad one.");
    };
    slider("Added delay", delay_ms_, 300, "%d ms");
    slider("Added loss", loss_percent_, 50, "%d%%");
}

void MatchPanel::draw_locked_tuning(const Game& game) {
    if (std::exchange(mirror_.rules, game.rules().identity()) != game.rules().identity()) {
        hangtime::Tuning played = game.tuning();
        played.moves = {};
        static_cast<void>(mirror_.session.set_all(params_of(played).values()));
    }
    ImGui::BeginChild("Locked");
    ImGui::BeginDisabled();
    mirror_.panel.draw(game.rules().tick_rate());
    ImGui::EndDisabled();
    ImGui::EndChild();
}

}  // namespace demo
