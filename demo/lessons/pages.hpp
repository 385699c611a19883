#pragma once

#include "lessons/lesson.hpp"

namespace demo {

std::unique_ptr<Lesson> make_compare_page(const HeroAnimator& hero);
std::unique_ptr<Lesson> make_easing_page();
std::unique_ptr<Lesson> make_traps_page(const HeroAnimator& hero);

}  // namespace demo
