#include "app/event_log.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

namespace demo {
namespace {

void print_if_new(const std::string& line, std::string& last) {
    if (line == last) return;
    last = line;
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
}

std::string describe_stretch(const hangtime::Timeline& timeline) {
    if (timeline.live()) return "";
    const auto [first, last] = timeline.stretch();
    const hangtime::Vec2 end = timeline.moment(last).feet;
    return fmt::format("stretch {} {} {:.4f} {:.4f}\n", first, last, end.x, end.y);
}

}  // namespace

void print_message(std::string_view text) {
    fmt::print(stderr, "hangtime-demo: {}\n", text);
    std::fflush(stderr);  // Windows buffers it in a file or a pipe.
}

void EventLog::note(std::string_view name, hangtime::Vec2 numbers, const Game& game) {
    fmt::print("{} {} {:.4f} {:.4f}\n", name, game.state().tick(), numbers.x, numbers.y);
    std::fflush(stdout);
}

void EventLog::survey(const Survey& survey) {
    fmt::print("reach {} {} {} {}\n", survey.has_goal ? verdict_name(survey.verdict) : "no_goal",
               survey.route.size(), survey.traps.size(), survey.missed_pickups.size());
    std::fflush(stdout);
}

void EventLog::tick(const TickReport& report, const Game& game, std::size_t player) {
    using hangtime::Event;
    const auto print = [&](std::string_view name, hangtime::Vec2 numbers) {
        note(name, numbers, game);
    };
    const hangtime::Character& hero = game.hero(player);
    const hangtime::Vec2 origin = game.origin();
    highest_ = std::max(highest_, origin.y + hero.body.position.y);
    for (const hangtime::EventRecord& event : report.hero) {
        print(fmt::format("{}{}", event.actor != player ? "other_" : "", event_name(event.type)),
              event.type == Event::hit ? report.hit.value_or(event.position) : event.position);
        if (event.actor != player) continue;
        if (event.type == Event::jump) {
            take_off_ = origin + hero.previous_position;
            highest_ = origin.y + hero.body.position.y;
        }
        if (event.type == Event::land && take_off_) {
            print("flight", hangtime::Vec2{origin.x + event.position.x, highest_} - *take_off_);
        }
        if (event.type == Event::land || event.type == Event::die) take_off_.reset();
    }
    for (std::size_t layer = 0; layer < anim_states_.size(); ++layer) {
        const std::string& name =
            game.animator().machine().state_name(game.anim(player).now, layer);
        if (std::exchange(anim_states_[layer], name) != name)
            print(name + "_pose", hero.body.position);
    }
    if (report.clips[player].footstep) print("footstep", hero.body.position);
    if (report.clips[player].slash) print("slash", hero.body.position);
    for (const PropEvent& cue : report.prop) print(cue.name, cue.at);
    if (report.pogo) print("pogo", hero.body.position);
    for (const hangtime::EventRecord& event : report.dummy) {
        print(fmt::format("dummy_{}", event_name(event.type)), event.position);
    }
}

void EventLog::menu(Menus& menus) {
    if (!menus.is_open()) return print_if_new("menu closed\n", menu_line_);
    const MenuPage page = menus.page();
    const MenuItem& item = page.items[menus.focus()];
    std::string shown = item.value ? fmt::format("{}", *item.value) : item.detail;
    if (item.text) shown = *item.text;
    print_if_new(
        fmt::format("menu {}: {}{}\n", screen_names.at(static_cast<std::size_t>(menus.screen())),
                    item.label, shown.empty() ? "" : ", " + shown),
        menu_line_);
}

void EventLog::controls(
    const std::function<std::optional<hangtime::imgui::ScreenRect>(std::string_view)>& rect_of) {
    for (auto& [name, line] : control_lines_) {
        const auto rect = rect_of(name).value_or(hangtime::imgui::ScreenRect{});
        print_if_new(fmt::format("control {} {} {} {} {}\n", name, rect.left, rect.top, rect.right,
                                 rect.bottom),
                     line);
    }
}

void EventLog::frame(const hangtime::imgui::TuningPanel& panel,
                     const hangtime::TuningSession& session, const hangtime::Timeline& timeline) {
    print_if_new(describe_stretch(timeline), stretch_line_);
    const auto rect = panel.rect_of("jump.height");
    if (!rect) return;
    print_if_new(
        fmt::format("height_slider {} {} {} {} {}\n", session.table().find("jump.height")->get(),
                    rect->left, rect->top, rect->right, rect->bottom),
        slider_line_);
}

}  // namespace demo
