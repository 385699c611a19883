#include <cmath>
#include <optional>

#include "analysis/course.hpp"
#include "analysis/measurements.hpp"

namespace hangtime {
namespace {

/// The state at some instant of a trial.
struct Instant {
    Character hero;
    double seconds = 0;
};

class TrialRun {
public:
    TrialRun(const Rules& rules, const Trial& trial, MoveSheet& sheet)
        : rules_{rules},
          trial_{trial},
          sheet_{sheet},
          inputs_{to_inputs(trial.script)},
          hero_{course_.place(rules, {}, trial.running)} {}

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
            add("time", end.seconds, Unit::seconds);
            add("distance", length(end.hero.body.position), Unit::tiles);
            if (velocity != Vec2{}) add("speed", length(velocity), Unit::speed);
            return;
        }
    }

private:
    bool script_done() const { return static_cast<std::size_t>(hero_.tick) >= inputs_.size(); }
    Instant now() const { return {hero_, hero_.tick * rules_.tick_seconds}; }

    bool next_tick() {
        if (script_done())
            input_.pressed = input_.released = {};
        else
            input_ = inputs_[static_cast<std::size_t>(hero_.tick)];
        arc_.push_back(hero_.body.position);
        before_ = hero_;
        landed_ = step(hero_, rules_, input_, course_).has(Event::land);
        return hero_.tick <= Course::patience(rules_);
    }

    /// The last instant of the last tick at which `holds` was true, found by taking part of it.
    template <class Holds>
    Instant last_instant(Holds holds) {
        const auto after = [&](double seconds) {
            Character hero = before_;
            shortened_.tick_seconds = seconds;
            step(hero, shortened_, input_, course_);
            return hero;
        };
        const double whole = rules_.tick_seconds;
        const double seconds =
            holds(after(whole * 1e-6))
                ? bisect(whole * 1e-6, whole, [&](double part) { return holds(after(part)); })
                : 0;
        return {seconds > 0 ? after(seconds) : before_, before_.tick * whole + seconds};
    }

    void add(const std::string& name, double value, Unit unit) {
        const double frames =
            unit == Unit::seconds ? std::ceil(value * rules_.tick_rate - 1e-4) : 0;
        sheet_.figures.push_back(
            {trial_.name + '.' + name, value, unit, static_cast<Ticks>(frames)});
    }

    const Rules& rules_;
    const Trial& trial_;
    MoveSheet& sheet_;
    Rules shortened_ = rules_;
    Course course_{Course::floor};
    std::vector<Input> inputs_;
    Input input_;
    Character hero_;
    Character before_;
    bool landed_ = false;
    std::optional<std::pair<Character, Input>> changed_;
    std::vector<Vec2> arc_;
};

}  // namespace

void measure_trial(const Rules& rules, const Trial& trial, MoveSheet& sheet) {
    TrialRun run{rules, trial, sheet};
    switch (trial.until) {
        case Trial::Until::landing: return run.until_landing();
        case Trial::Until::steady_speed: return run.until_steady_speed();
    }
}

}  // namespace hangtime
