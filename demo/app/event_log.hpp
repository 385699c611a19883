#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "menus/menus.hpp"
#include "sim/game.hpp"
#include "sim/survey.hpp"

namespace demo {

/// Prints a line on standard error, after the name of the program.
void print_message(std::string_view text);

/// What `--log` prints, a line at a time, so that another program can follow a run and drive it.
class EventLog {
public:
    static void note(std::string_view name, hangtime::Vec2 numbers, const Game& game);
    static void survey(const Survey& survey);
    /// Of the other player it prints only the events.
    void tick(const TickReport& report, const Game& game, std::size_t player);
    void frame(const hangtime::imgui::TuningPanel& panel, const hangtime::TuningSession& session,
               const hangtime::Timeline& timeline);
    void menu(Menus& menus);
    /// From now on, `controls` prints where that control is whenever it moves.
    void locate(const std::string& name) { control_lines_[name]; }
    void controls(
        const std::function<std::optional<hangtime::imgui::ScreenRect>(std::string_view)>& rect_of);

private:
    std::optional<hangtime::Vec2> take_off_;
    double highest_ = 0;
    std::array<std::string, 2> anim_states_{"move", "sheathed"};  ///< For each layer.
    std::string menu_line_ = "menu closed\n";
    std::string slider_line_;
    std::string stretch_line_;
    std::map<std::string, std::string> control_lines_;
};

}  // namespace demo
