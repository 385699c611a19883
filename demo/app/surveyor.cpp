#include "app/surveyor.hpp"

#include <new>
#include <utility>

#include <SDL_thread.h>

namespace demo {

Surveyor::Surveyor(Priority priority) : worker_{[this, priority] { work(priority); }} {}

Surveyor::~Surveyor() {
    cancel();
    wait();
    hand_to_worker(std::nullopt);
    worker_.join();
}

bool Surveyor::try_start(const hangtime::Stage& stage) {
    if (busy_) return false;
    hand_to_worker(stage);
    return true;
}

std::optional<Survey> Surveyor::take() {
    if (busy_ || cancelled_) return std::nullopt;
    return std::exchange(answer_, {});
}

void Surveyor::hand_to_worker(std::optional<hangtime::Stage> question) {
    question_ = std::move(question);
    cancelled_ = false;
    busy_ = true;
    busy_.notify_all();
}

void Surveyor::work(Priority priority) {
    for (busy_.wait(false); question_; busy_.wait(false)) {
        if (priority == Priority::low) SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
        try {
            answer_ = take_survey(*question_, [this] { return !cancelled_; });
        } catch (const std::bad_alloc&) {
            // Undecided is better than the end of a session with unsaved edits.
            answer_ = Survey{.has_goal = true};
        }
        busy_ = false;
        busy_.notify_all();
    }
}

}  // namespace demo
