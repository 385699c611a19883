// The part of `App` that shows a lesson in place of the game.
#include <cstdio>

#include "app/app.hpp"

namespace demo {

void App::enter_lesson(std::size_t index) {
    leave_lesson();
    menus_.close();
    results_in_.reset();
    lesson_ = make_lesson(lesson_infos.at(index).name, content_.hero.value(), content_.gem.value());
    lesson_index_ = index;
    lesson_clock_ = hangtime::FixedStep{Lesson::tick_rate};
}

void App::leave_lesson() {
    if (lesson_ && log_) std::fputs(lesson_->findings().c_str(), stdout);
    lesson_.reset();
}

void App::run_lesson(double seconds) {
    lesson_clock_.set_game_speed(preferences_.accessibility.game_speed);
    lesson_clock_.add(seconds);
    while (lesson_clock_.next_tick()) {
        const hangtime::Input pressed = input_.take();
        const auto tick = static_cast<std::size_t>(lesson_clock_.ticks() - 1);
        lesson_->tick(tick < script_.size() ? script_[tick] : pressed, content_.tuning);
    }
}

}  // namespace demo
