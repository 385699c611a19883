#include "lessons/lesson.hpp"

#include "lessons/pages.hpp"

namespace demo {

std::unique_ptr<Lesson> make_lesson(std::string_view name, const HeroAnimator& hero,
                                    const Flipbook& /*gem*/) {
    if (name == "compare") return make_compare_page(hero);
    if (name == "easing") return make_easing_page();
    if (name == "traps") return make_traps_page(hero);
    return nullptr;
}

}  // namespace demo
