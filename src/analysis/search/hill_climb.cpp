#include "analysis/search/hill_climb.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace hangtime::detail::search {
namespace {

using TickScript = std::vector<Buttons>;

/// Changes scripts at random, mostly as a player would between two tries.
class Mutator {
public:
    Mutator(Random random, const Rules& rules, std::span<const Buttons> chords)
        : random_{random}, rules_{rules}, chords_{chords} {}

    /// Changes it at or before `last`, and returns the first tick that may differ.
    std::size_t mutate(TickScript& script, std::size_t last) {
        std::size_t first = last;
        do {
            first = std::min(first, change(script, below(std::min(last + 1, script.size()))));
        } while (random_.chance(more_changes));
        return first;
    }

    /// Replaces all from `tick` on with about a second of random play.
    void improvise(TickScript& script, std::size_t tick) {
        Buttons held = tick > 0 ? script[tick - 1] : Buttons{};
        script.resize(tick);
        for (const std::size_t end = tick + span(1.5); script.size() < end;) {
            const int roll = random_.integer(0, 5);
            held = held & (sideways | Button::jump);
            if (roll <= 3) held = (held - sideways) | steering();
            if (roll >= 2) held.set(Button::jump, !held.has(Button::jump));
            if (!chords_.empty() && random_.chance(0.25)) held = chord();
            script.insert(script.end(), span(0.7), held);
        }
    }

    /// Whether to go on from a trial with that gap. A slightly worse one may lead out of a dead
    /// end.
    bool accepts(double gap, double before) {
        return gap <= before * (1 + tolerance * random_.real() * random_.real());
    }
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(random_.next() % count);
    }

private:
    std::size_t change(TickScript& script, std::size_t tick) {
        switch (random_.integer(0, chords_.empty() ? 10 : 12)) {
            case 0: return shift_edge(script, tick, sideways);
            case 1: return shift_edge(script, tick, Button::jump);
            case 2:
            case 3: return stretch(script, tick);
            case 4:
            case 5: overwrite(script, tick, span(1), sideways, steering()); break;
            case 6: overwrite(script, tick, span(0.5), Button::jump, {}); break;
            case 7: press(script, tick, span(1), Button::jump, Button::jump); break;
            case 8: improvise(script, tick); break;
            case 9: return steer_between_jumps(script, tick);
            case 10: return falter(script, tick);
            case 11: return shift_edge(script, tick, all_buttons);
            default: press(script, tick, span(0.5), all_buttons, chord()); break;
        }
        return tick;
    }

    /// Makes the next change among those buttons a little earlier or later.
    std::size_t shift_edge(TickScript& script, std::size_t tick, Buttons among) {
        const std::size_t edge = next_edge(script, tick, among);
        if (edge == script.size()) return stretch(script, tick);
        const std::size_t by = span(0.2);
        if (random_.chance(0.5)) {
            overwrite(script, edge, by, among, script[edge - 1] & among);
            return edge;
        }
        const std::size_t first = edge - std::min(by, edge);
        overwrite(script, first, edge - first, among, script[edge] & among);
        return first;
    }

    /// Holds a tick's buttons for longer or shorter, which moves all that follows.
    std::size_t stretch(TickScript& script, std::size_t tick) {
        const auto at = script.begin() + static_cast<std::ptrdiff_t>(tick);
        if (random_.chance(0.5)) {
            const bool waits = random_.chance(0.2);
            script.insert(at, span(waits ? 1 : 0.25), waits ? Buttons{} : Buttons{*at});
        } else {
            const std::size_t count = std::min(span(0.25), script.size() - tick - 1);
            script.erase(at, at + static_cast<std::ptrdiff_t>(count));
        }
        return tick;
    }

    /// Lets go of the direction for a moment, and makes up for that with one more tick. So all that
    /// follows moves by part of a tick's run, which no change of whole ticks can do.
    std::size_t falter(TickScript& script, std::size_t tick) {
        script.insert(script.begin() + static_cast<std::ptrdiff_t>(tick), Buttons{script[tick]});
        overwrite(script, tick, 1 + below(3), sideways, {});
        return tick;
    }

    /// Holds one direction from a press or release of jump on.
    std::size_t steer_between_jumps(TickScript& script, std::size_t tick) {
        const std::size_t edge = next_edge(script, tick, Button::jump);
        const std::size_t first = edge < script.size() ? edge : tick;
        overwrite(script, first, script.size() - first, sideways, steering());
        return first;
    }

    /// The first tick after `tick` that differs from it in those buttons, or else the end.
    static std::size_t next_edge(const TickScript& script, std::size_t tick, Buttons among) {
        std::size_t edge = tick;
        while (edge < script.size() && (script[edge] & among) == (script[tick] & among)) ++edge;
        return edge;
    }

    static void overwrite(TickScript& script, std::size_t tick, std::size_t count, Buttons among,
                          Buttons held) {
        if (script.size() < tick + count) script.resize(tick + count, Buttons{script.back()});
        for (std::size_t i = tick; i < tick + count; ++i) script[i] = (script[i] - among) | held;
    }

    /// The same, after a tick in which they are released.
    static void press(TickScript& script, std::size_t tick, std::size_t count, Buttons among,
                      Buttons held) {
        script[tick] = script[tick] - (held - sideways);
        overwrite(script, tick + 1, count, among, held);
    }

    /// From one tick to `seconds`, and more often short than long.
    std::size_t span(double seconds) {
        const double share = random_.real();
        return 1 + static_cast<std::size_t>(share * share * seconds * rules_.tick_rate());
    }
    Buttons steering() { return MoveChoices::toward(random_.integer(-2, 2)); }
    Buttons chord() { return chords_[below(chords_.size())]; }

    static constexpr Buttons all_buttons = Buttons::from_bits(0xFFFF);
    /// The chance of each further change to a script.
    static constexpr double more_changes = 0.4;
    static constexpr double tolerance = 0.2;

    Random random_;
    const Rules& rules_;
    std::span<const Buttons> chords_;
};

class HillClimb {
public:
    HillClimb(Pilot& pilot, const Attempt& attempt, const Approach& approach)
        : pilot_{pilot},
          attempt_{attempt},
          rules_{pilot.known().question.site.game.rules()},
          stride_{static_cast<std::size_t>(pilot.known().keys.resolution().air_hold)},
          mutator_{attempt.random, rules_, pilot.known().chords},
          snapshots_{{approach.from}} {
        current_.script = approach.script;
        if (current_.script.empty()) current_.script.push_back(approach.from.held);
    }

    void run(std::size_t ticks) {
        const std::size_t end = pilot_.ticks_played() + ticks;
        Trial trial = current_;
        play(trial, 0);
        accept(trial, 0);
        Trial best = current_;
        while (pilot_.ticks_played() < end && best.score.gap > 0) {
            trial.script = current_.script;
            const std::size_t first = mutate(trial.script);
            play(trial, first);
            if (!attempt_.aim || !mutator_.accepts(trial.score.gap, current_.score.gap)) continue;
            accept(trial, first);
            if (current_.score.gap < best.score.gap) best = current_;
        }
        if (best.score.gap == 0 || best.score.gap < attempt_.record - least_gain) report(best);
    }

private:
    /// The nearest that a script has come, and after which of its ticks.
    struct Score {
        double gap = std::numeric_limits<double>::max();
        std::size_t tick = 0;
    };
    struct Trial {
        TickScript script{};
        Score score{};
        std::size_t snapshots = 0;  ///< How many its ticks would give.
    };
    struct Snapshot {
        SearchState state{};
        Score score{};
    };

    static constexpr double least_gain = 1e-3;  // tiles
    static constexpr double longest_seconds = 6;
    /// A script is cut this long after it came nearest.
    static constexpr double patience_seconds = 0.3;

    std::size_t mutate(TickScript& script) {
        const std::size_t played = std::min(script.size(), current_.snapshots * stride_);
        if (attempt_.aim) return mutator_.mutate(script, std::min(current_.score.tick, played - 1));
        const std::size_t first = mutator_.below(played);
        mutator_.improvise(script, first);
        return first;
    }

    /// From the last snapshot before `first`, until the script is over and has stopped closing in.
    void play(Trial& trial, std::size_t first) {
        TickScript& script = trial.script;
        const std::size_t start = first / stride_ * stride_;
        const Snapshot& from = snapshots_[start / stride_];
        pilot_.resume(from.state, std::span{script}.first(start));
        trial.score = from.score;
        trial.snapshots = start / stride_ + 1;
        const auto longest = static_cast<std::size_t>(rules_.ticks(longest_seconds));
        double last_gap = std::numeric_limits<double>::max();
        bool closing = true;
        for (std::size_t tick = start; tick < longest && (tick < script.size() || closing);
             ++tick) {
            if (tick == script.size()) script.push_back(Buttons{script.back()});
            const bool was_grounded = pilot_.head().hero().body.grounded;
            const bool goes_on = pilot_.play(script[tick]);
            const bool grounded = pilot_.head().hero().body.grounded;
            if (!goes_on) return;
            const double gap = attempt_.aim ? attempt_.aim->gap_from(pilot_.body(), grounded) : 1;
            closing = gap < std::exchange(last_gap, gap);
            if (gap < trial.score.gap) trial.score = {gap, tick};
            if (gap == 0) return;
            const bool on_stride = (tick + 1) % stride_ == 0;
            if (tick >= first && (on_stride || (grounded && !was_grounded))) pilot_.offer();
            if (on_stride) take_snapshot(trial);
        }
    }

    void take_snapshot(Trial& trial) {
        if (trial_snapshots_.size() <= trial.snapshots)
            trial_snapshots_.resize(trial.snapshots + 1);
        Snapshot& snapshot = trial_snapshots_[trial.snapshots++];
        pilot_.save(snapshot.state);
        snapshot.score = trial.score;
    }

    void accept(const Trial& trial, std::size_t first) {
        current_ = trial;
        if (snapshots_.size() < trial.snapshots) snapshots_.resize(trial.snapshots);
        for (std::size_t i = first / stride_ + 1; i < trial.snapshots; ++i)
            snapshots_[i] = trial_snapshots_[i];
        const std::size_t kept =
            trial.score.tick + 1 + static_cast<std::size_t>(rules_.ticks(patience_seconds));
        if (attempt_.aim && current_.script.size() > kept) current_.script.resize(kept);
    }

    /// Makes the nearest state a node, for the map and for later attempts to go on from.
    void report(const Trial& best) {
        if (!attempt_.aim || best.score.gap == Score{}.gap) return;
        pilot_.resume(snapshots_[0].state, {});
        for (std::size_t tick = 0; tick <= best.score.tick; ++tick) pilot_.play(best.script[tick]);
        Finding& found = pilot_.insist();
        found.target = attempt_.target;
        found.gap = best.score.gap;
    }

    Pilot& pilot_;
    const Attempt& attempt_;
    const Rules& rules_;
    std::size_t stride_;  ///< Ticks between snapshots.
    Mutator mutator_;
    Trial current_;
    std::vector<Snapshot> snapshots_;  ///< Of `current_`, from before its first tick.
    std::vector<Snapshot> trial_snapshots_;
};

}  // namespace

void hill_climb(Pilot& pilot, const Attempt& attempt, const Approach& approach, std::size_t ticks) {
    HillClimb{pilot, attempt, approach}.run(ticks);
}

}  // namespace hangtime::detail::search
