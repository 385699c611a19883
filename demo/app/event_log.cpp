#include "app/event_log.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

namespace demo {

void EventLog::note(std::string_view name, hangtime::Vec2 numbers, const Game& game) {
    fmt::print("{} {} {:.4f} {:.4f}\n", name, game.state().stage.tick, numbers.x, numbers.y);
    std::fflush(stdout);
}

void EventLog::tick(const TickReport& report, const Game& game) {
    using hangtime::Event;
    const auto print = [&](std::string_view name, hangtime::Vec2 numbers) {
        note(name, numbers, game);
    };
    const hangtime::Character& hero = game.hero();
    highest_ = std::max(highest_, hero.body.position.y);
    for (const hangtime::EventRecord& event : report.hero) {
        print(event_name(event.type), event.position);
        if (event.type == Event::jump) {
            take_off_ = hero.previous_position;
            highest_ = hero.body.position.y;
        }
        if (event.type == Event::land && take_off_) {
            print("flight", hangtime::Vec2{event.position.x, highest_} - *take_off_);
        }
        if (event.type == Event::land || event.type == Event::die) take_off_.reset();
    }
    if (report.hit) print("hit", *report.hit);
    if (report.pogo) print("pogo", hero.body.position);
    if (report.hurt) print("hurt", hero.body.position);
    for (const hangtime::EventRecord& event : report.dummy) {
        print(fmt::format("dummy_{}", event_name(event.type)), event.position);
    }
}

void EventLog::frame(const hangtime::TuningPanel& panel, const hangtime::TuningSession& session) {
    const auto rect = panel.rect_of("jump.height");
    if (!rect) return;
    const std::string line =
        fmt::format("height_slider {} {} {} {} {}\n", session.table().find("jump.height")->get(),
                    rect->left, rect->top, rect->right, rect->bottom);
    if (line == slider_line_) return;
    slider_line_ = line;
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
}

}  // namespace demo
