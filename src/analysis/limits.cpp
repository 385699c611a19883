// The figures that are found by trying until it no longer works.
#include <optional>

#include "analysis/course.hpp"
#include "analysis/measurements.hpp"

namespace hangtime {
namespace {

const Controls run_right{Button::right};
const Controls leap_right{{Button::right, Button::jump}};

/// A character with the plain jump alone, so that no other move can take a press.
Character jumper(const Course& course, const Rules& rules, Vec2 feet, bool running) {
    Character hero = course.place(rules, feet, running);
    hero.locked = rules.enabled() - Move::jump;
    return hero;
}

bool jumps_now(Character hero, const Rules& rules, const Input& input, const Course& course) {
    return step(hero, rules, input, course).has(Event::jump);
}

/// A runner on the very edge of the cliff, and then after each tick in which it can still jump.
/// None if it cannot run.
std::vector<Character> take_offs(const Rules& rules) {
    const Course course{Course::cliff};
    std::vector<Character> all;
    Character hero = jumper(course, rules, {rules.tuning().body.width / 2 - 1e-7, 0}, true);
    while (jumps_now(hero, rules, Input::from(leap_right), course) &&
           hero.tick < Course::patience(rules)) {
        all.push_back(hero);
        step(hero, rules, Input::from(run_right), course);
        if (hero.body.grounded) return {};
    }
    return all;
}

/// Presses in the air, and lands ever later until the press is forgotten.
Ticks buffer_window(const Rules& rules) {
    const Course course{Course::floor};
    Character waiting = jumper(course, rules, {0, Course::far}, false);
    for (Ticks window = 0; window < Course::patience(rules); ++window) {
        const Input input = Input::from({Button::jump}, window == 0 ? Buttons{} : Button::jump);
        Character hero = waiting;
        hero.body.position.y = 1e-7;
        hero.body.velocity.y = -1;
        step(hero, rules, input, course);
        if (!jumps_now(hero, rules, {}, course)) return window;
        step(waiting, rules, input, course);
    }
    return 0;
}

/// Whether a held jump to the right ends on the course's floor at `height`.
bool lands_at(Character hero, const Rules& rules, const Course& course, double height) {
    for (Input input = Input::from(leap_right); hero.tick < Course::patience(rules);
         input.pressed = {}) {
        step(hero, rules, input, course);
        const Body& body = hero.body;
        if (body.grounded) return body.position.y == height;
        if (body.velocity.y < 0 && body.position.y < height - rules.mover().ledge_nudge) break;
    }
    return false;
}

/// The most for which `works` is true, if it is true of some but not all.
template <class Works>
std::optional<double> most(Works works) {
    double enough = 1;
    while (works(enough)) {
        if ((enough *= 2) > Course::far / 4) return std::nullopt;
    }
    const double found = bisect(0, enough, works);
    return found > 0 ? std::optional{found} : std::nullopt;
}

}  // namespace

void measure_limits(const Rules& rules, MoveSheet& sheet) {
    const auto add_window = [&](const char* key, Ticks ticks) {
        sheet.figures.push_back({key, ticks * rules.tick_seconds(), Unit::window, ticks});
    };
    const auto add_reach = [&](const char* key, std::optional<double> tiles) {
        if (tiles) sheet.figures.push_back({key, *tiles, Unit::tiles});
    };

    const std::vector<Character> runners = take_offs(rules);
    const bool leaves = !runners.empty();
    if (leaves) add_window("window.coyote", static_cast<Ticks>(runners.size()) - 1);
    add_window("window.buffer", buffer_window(rules));

    add_reach("reach.highest_ledge", most([&](double height) {
                  const Course course{Course::floor, {{0, 0}, {Course::far, height}}};
                  return lands_at(jumper(course, rules, {-rules.tuning().body.width / 2, 0}, false),
                                  rules, course, height);
              }));
    if (!leaves) return;
    add_reach("reach.widest_gap", most([&](double gap) {
                  const Course course{Course::cliff, {{gap, -Course::far}, {Course::far, 0}}};
                  // With a long coyote time the last take-off is too low to be the best.
                  const std::size_t stride = runners.size() / 32 + 1;
                  for (std::size_t back = 0; back < runners.size(); back += stride) {
                      if (lands_at(runners[runners.size() - 1 - back], rules, course, 0))
                          return true;
                  }
                  return false;
              }));
}

}  // namespace hangtime
