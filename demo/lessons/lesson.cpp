#include "lessons/lesson.hpp"

namespace demo {

std::unique_ptr<Lesson> make_lesson(std::string_view, const HeroAnimator&, const Flipbook&) {
    return nullptr;
}

}  // namespace demo
