#include <cmath>
#include <optional>

#include "analysis/course.hpp"
#include "analysis/measurements.hpp"
#include "character/inside.hpp"

namespace hangtime {
namespace {

/// The state at some instant of a trial.
struct Instant {
    Character hero;
    double seconds = 0;
};

/// The feet start at the origin.
Course course_for(Trial::From from, const BodyParams& body) {
    using From = Trial::From;
    const Box wall{{body.width / 2, -Course::far},
                   {Course::far, from == From::ledge ? body.height : Course::far}};
    if (from == From::mid_air) return {};
    if (from == From::high_wall || from == From::ledge) return {wall};
    if (from == From::low_wall) return {wall, Course::floor.moved({0, -1e-7})};
    Course course{Course::floor};
    if (from == From::ladder) course.ladder = {{-0.5, 0}, {0.5, Course::far}};
    return course;
}

class TrialRun {
public:
    TrialRun(const Rules& rules, const Trial& trial, MoveSheet& sheet)
        : rules_{rules},
          trial_{trial},
          sheet_{sheet},
          inputs_{to_inputs(trial.script)},
          hero_{course_.place(rules, {}, trial.from == Trial::From::running)} {
        if (trial.setup) trial.setup(hero_, rules);
    }

    void until_landing() {
        Instant apex{hero_};
        while (next_tick()) {
            const auto rising = [](const Character& hero) { return hero.body.velocity.y > 0; };
            const Instant top = rising(hero_) ? now() : last_instant(rising);
            if (top.hero.body.position.y > apex.hero.body.position.y) apex = top;
            if (!landed_ || !script_done()) continue;

            const Instant end =
                last_instant([](const Character& hero) { return !hero.body.grounded; });
            add("height", apex.hero.body.position.y, Unit::tiles);
            add("time_to_apex", apex.seconds, Unit::seconds);
            add("air_time", end.seconds, Unit::seconds);
            if (hero_.body.position.x != 0)
                add("distance", std::abs(end.hero.body.position.x), Unit::tiles);
            arc_.push_back(end.hero.body.position);
            sheet_.arcs.push_back({trial_.name, arc_});
            return;
        }
    }

    void until_steady_speed() {
        Instant end{hero_};
        while (next_tick()) {
            const Vec2 velocity = hero_.body.velocity;
            if (velocity != before_.body.velocity) {
                changed_ = {before_, input_};
                continue;
            }
            if (!script_done()) continue;
            if (changed_) {
                std::tie(before_, input_) = *changed_;
                end = last_instant(
                    [&](const Character& hero) { return hero.body.velocity != velocity; });
            }
            if (end.seconds > 0) add_extent(end);
            if (velocity != Vec2{}) add("speed", length(velocity), Unit::speed);
            return;
        }
    }

    void until_move_ends() {
        const auto busy = [](const Character& hero) { return hero.active.any(); };
        while (next_tick()) {
            // A move that is over within its first tick has only left an event behind.
            const bool ended = !busy(hero_) && (busy(before_) || eventful_);
            const bool taken_over = before_.control.any() && !hero_.control.any();
            if (!ended && !taken_over) continue;
            const Moves watched = before_.control.any() ? before_.control : rules_.enabled();
            const Instant end =
                last_instant([&](const Character& hero) { return (hero.active & watched).any(); });
            add_extent(end);
            arc_.push_back(end.hero.body.position);
            if (end.hero.body.position.x != 0) sheet_.arcs.push_back({trial_.name, arc_});
            return;
        }
    }

private:
    bool script_done() const { return static_cast<std::size_t>(hero_.tick) >= inputs_.size(); }
    Instant now() const { return {hero_, hero_.tick * rules_.tick_seconds()}; }

    bool next_tick() {
        if (script_done())
            input_.pressed = input_.released = {};
        else
            input_ = inputs_[static_cast<std::size_t>(hero_.tick)];
        arc_.push_back(hero_.body.position);
        before_ = hero_;
        const Events events = step(hero_, rules_, input_, course_);
        landed_ = events.has(Event::land);
        eventful_ = events.size() > (events.has(Event::bump) ? 1 : 0);
        return hero_.tick <= Course::patience(rules_);
    }

    /// The last instant of the last tick at which `holds` was true, found by taking part of it.
    template <class Holds>
    Instant last_instant(Holds holds) {
        const auto after = [&](double seconds) {
            Character hero = before_;
            detail::Inside::shorten_tick(shortened_, seconds);
            step(hero, shortened_, input_, course_);
            return hero;
        };
        const double whole = rules_.tick_seconds();
        const double seconds =
            holds(after(whole * 1e-6))
                ? bisect(whole * 1e-6, whole, [&](double part) { return holds(after(part)); })
                : 0;
        return {seconds > 0 ? after(seconds) : before_, before_.tick * whole + seconds};
    }

    void add_extent(const Instant& end) {
        add("time", end.seconds, Unit::seconds);
        if (end.hero.body.position != Vec2{})
            add("distance", length(end.hero.body.position), Unit::tiles);
    }

    void add(const std::string& name, double value, Unit unit) {
        const double frames =
            unit == Unit::seconds ? std::ceil(value * rules_.tick_rate() - 1e-4) : 0;
        sheet_.figures.push_back(
            {trial_.name + '.' + name, value, unit, static_cast<Ticks>(frames)});
    }

    const Rules& rules_;
    const Trial& trial_;
    MoveSheet& sheet_;
    Rules shortened_ = rules_;
    Course course_ = course_for(trial_.from, rules_.tuning().body);
    std::vector<Input> inputs_;
    Input input_;
    Character hero_;
    Character before_;
    bool landed_ = false;
    bool eventful_ = false;
    std::optional<std::pair<Character, Input>> changed_;
    std::vector<Vec2> arc_;
};

}  // namespace

void measure_trial(const Rules& rules, const Trial& trial, MoveSheet& sheet) {
    TrialRun run{rules, trial, sheet};
    switch (trial.until) {
        case Trial::Until::landing: return run.until_landing();
        case Trial::Until::move_ends: return run.until_move_ends();
        case Trial::Until::steady_speed: return run.until_steady_speed();
    }
}

}  // namespace hangtime
