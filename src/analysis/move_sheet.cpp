// Measures a tuning by playing each move with the real tick, on a few solid boxes.
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include <hangtime/analysis/motion_fit.hpp>
#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/character/flip.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/world/shapes.hpp>

#include "analysis/move_figures.hpp"
#include "character/inside.hpp"

namespace hangtime {
namespace {

/// Tiles: a gap or an overlap too small to show in a figure.
constexpr double trial_epsilon = 1e-7;
/// The shortest part of a tick that is tried, as a fraction of it.
constexpr double min_tick_fraction = 1e-6;
/// Ticks: a time this little over a whole number of ticks counts as that number.
constexpr double frame_tolerance = 1e-4;

/// A few solid boxes to try a move on.
class TrialWorld final : public World {
public:
    /// Tiles: further than any trial can go.
    static constexpr double far = 1e7;
    static constexpr Box floor{{-far, -far}, {far, 0}};
    /// A floor that ends at x = 0.
    static constexpr Box cliff{{-far, -far}, {0, 0}};

    TrialWorld(std::initializer_list<Box> boxes) : boxes_{boxes} {
        for (const Box& box : boxes) {
            for (const Surface& side : Shape::box(box).surfaces()) surfaces_.push_back(side);
        }
    }

    void gather(const Box& /*area*/, SurfaceList& surfaces) const override {
        for (const Surface& surface : surfaces_) surfaces.add(surface);
    }
    bool solid_at(Vec2 point, Layers /*mask*/) const override {
        return std::any_of(boxes_.begin(), boxes_.end(),
                           [&](const Box& box) { return box.contains(point); });
    }

    void sense(const Box& area, Layers /*mask*/, SensorList& sensors) const override {
        if (ladder && ladder->overlaps(area)) sensors.push({1, SensorKind::ladder, *ladder});
    }

    std::optional<Box> ladder;

    /// A settled character, at rest or at top speed to the right.
    Character place(const Rules& rules, Vec2 feet, bool running) const {
        Character hero{feet};
        settle(hero, rules, *this);
        if (running) hero.body.velocity.x = rules.tuning().run.max_speed;
        return hero;
    }

    /// A trial is abandoned after this many ticks.
    static Ticks max_ticks(const Rules& rules) { return rules.ticks(300); }

private:
    std::vector<Box> boxes_;
    std::vector<Surface> surfaces_;
};

/// The largest value from `low` to `high` for which `holds` is true. It must be true of `low`.
template <class Holds>
double bisect(double low, double high, Holds holds) {
    for (int halving = 0; halving < 48; ++halving) {
        const double middle = (low + high) / 2;
        (holds(middle) ? low : high) = middle;
    }
    return low;
}

/// The state at some instant of a trial.
struct Instant {
    Character hero;
    double seconds = 0;
};

/// The feet start at the origin.
TrialWorld world_for(Trial::From from, const BodyParams& body) {
    using From = Trial::From;
    const Box wall{{body.width / 2, -TrialWorld::far},
                   {TrialWorld::far, from == From::ledge ? body.height : TrialWorld::far}};
    if (from == From::mid_air) return {};
    if (from == From::high_wall || from == From::ledge) return {wall};
    if (from == From::low_wall) return {wall, TrialWorld::floor.moved({0, -trial_epsilon})};
    TrialWorld world{TrialWorld::floor};
    if (from == From::ladder) world.ladder = {{-0.5, 0}, {0.5, TrialWorld::far}};
    return world;
}

/// Plays one trial, and adds its figures and its arc to the sheet.
class TrialRun {
public:
    TrialRun(const Rules& rules, const Trial& trial, MoveSheet& sheet)
        : rules_{rules},
          trial_{trial},
          sheet_{sheet},
          inputs_{to_inputs(trial.script)},
          hero_{world_.place(rules, {}, trial.from == Trial::From::running)} {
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

    void until_apex() {
        const auto rising = [](const Character& hero) { return hero.body.velocity.y > 0; };
        while (next_tick()) {
            if (rising(hero_) || !script_done()) continue;
            if (!rising(before_)) return;
            const Instant top = last_instant(rising);
            const Vec2 feet = top.hero.body.position;
            add("height", feet.y, Unit::tiles);
            add("time_to_apex", top.seconds, Unit::seconds);
            if (feet.x != 0) add("distance", std::abs(feet.x), Unit::tiles);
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
            const bool ended = !busy(hero_) && (busy(before_) || had_event_);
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
        const Events events = step(hero_, rules_, input_, world_);
        landed_ = events.has(Event::land);
        had_event_ = events.size() > (events.has(Event::bump) ? 1 : 0);
        return hero_.tick <= TrialWorld::max_ticks(rules_);
    }

    /// The last instant of the last tick at which `holds` was true, found by stepping part of the
    /// tick.
    template <class Holds>
    Instant last_instant(Holds holds) {
        const auto after = [&](double seconds) {
            Character hero = before_;
            detail::Inside::shorten_tick(shortened_, seconds);
            step(hero, shortened_, input_, world_);
            return hero;
        };
        const double whole = rules_.tick_seconds();
        const double least = whole * min_tick_fraction;
        const double seconds =
            holds(after(least))
                ? bisect(least, whole, [&](double part) { return holds(after(part)); })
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
            unit == Unit::seconds ? std::ceil(value * rules_.tick_rate() - frame_tolerance) : 0;
        sheet_.figures.push_back(
            {trial_.name + '.' + name, value, unit, static_cast<Ticks>(frames)});
    }

    const Rules& rules_;
    const Trial& trial_;
    MoveSheet& sheet_;
    Rules shortened_ = rules_;
    TrialWorld world_ = world_for(trial_.from, rules_.tuning().body);
    std::vector<Input> inputs_;
    Input input_;
    Character hero_;
    Character before_;
    bool landed_ = false;
    bool had_event_ = false;
    std::optional<std::pair<Character, Input>> changed_;
    std::vector<Vec2> arc_;
};

void measure_trial(const Rules& rules, const Trial& trial, MoveSheet& sheet) {
    TrialRun run{rules, trial, sheet};
    switch (trial.until) {
        case Trial::Until::landing: return run.until_landing();
        case Trial::Until::apex: return run.until_apex();
        case Trial::Until::move_ends: return run.until_move_ends();
        case Trial::Until::steady_speed: return run.until_steady_speed();
    }
}

/// Gravity turns over at the top falling speed. The height is how far the body goes on.
void measure_flip(const Rules& rules, MoveSheet& sheet) {
    const auto turn_over = [](Character& hero, const Rules& by) {
        hero.body.flipped = true;
        hero.launch({0, by.jump().gravity.max_fall_speed});
        flip_gravity(hero, by);
    };
    const std::size_t arcs = sheet.arcs.size();
    measure_trial(rules, {.name = "flip", .script = {{1}}, .setup = turn_over}, sheet);
    sheet.arcs.resize(arcs);  // It would dwarf the jumps.
}

const Controls run_right{Button::right};
const Controls leap_right{{Button::right, Button::jump}};

/// A character with the plain jump alone, so that no other move can take a press.
Character jumper(const TrialWorld& world, const Rules& rules, Vec2 feet, bool running) {
    Character hero = world.place(rules, feet, running);
    hero.locked = rules.enabled() - Move::jump;
    return hero;
}

bool jumps_now(Character hero, const Rules& rules, const Input& input, const TrialWorld& world) {
    return step(hero, rules, input, world).has(Event::jump);
}

/// The states from which a running character can jump: on the very edge of the cliff, and after
/// each tick of coyote time. Empty if it cannot run.
std::vector<Character> takeoff_states(const Rules& rules) {
    const TrialWorld world{TrialWorld::cliff};
    std::vector<Character> all;
    Character hero = jumper(world, rules, {rules.tuning().body.width / 2 - trial_epsilon, 0}, true);
    while (jumps_now(hero, rules, Input::from(leap_right), world) &&
           hero.tick < TrialWorld::max_ticks(rules)) {
        all.push_back(hero);
        step(hero, rules, Input::from(run_right), world);
        if (hero.body.grounded) return {};
    }
    return all;
}

/// Presses jump in the air, and lands later and later until the press has expired.
Ticks buffer_window(const Rules& rules) {
    const TrialWorld world{TrialWorld::floor};
    Character waiting = jumper(world, rules, {0, TrialWorld::far}, false);
    for (Ticks window = 0; window < TrialWorld::max_ticks(rules); ++window) {
        const Input input = Input::from({Button::jump}, window == 0 ? Buttons{} : Button::jump);
        Character hero = waiting;
        hero.body.position.y = trial_epsilon;
        hero.body.velocity.y = -1;
        step(hero, rules, input, world);
        if (!jumps_now(hero, rules, {}, world)) return window;
        step(waiting, rules, input, world);
    }
    return 0;
}

/// Whether a held jump to the right lands on a floor at `height`.
bool lands_at(Character hero, const Rules& rules, const TrialWorld& world, double height) {
    for (Input input = Input::from(leap_right); hero.tick < TrialWorld::max_ticks(rules);
         input.pressed = {}) {
        step(hero, rules, input, world);
        const Body& body = hero.body;
        if (body.grounded) return body.position.y == height;
        if (body.stuck) break;
        if (body.velocity.y < 0 && body.position.y < height - rules.mover().ledge_nudge) break;
    }
    return false;
}

/// The largest distance for which `works` is true. Nothing if it is true of none, or of all.
template <class Works>
std::optional<double> largest(Works works) {
    double enough = 1;
    while (works(enough)) {
        if ((enough *= 2) > TrialWorld::far / 4) return std::nullopt;
    }
    const double found = bisect(0, enough, works);
    return found > 0 ? std::optional{found} : std::nullopt;
}

std::optional<double> highest_ledge(const Rules& rules) {
    return largest([&](double height) {
        const TrialWorld world{TrialWorld::floor, {{0, 0}, {TrialWorld::far, height}}};
        return lands_at(jumper(world, rules, {-rules.tuning().body.width / 2, 0}, false), rules,
                        world, height);
    });
}

std::optional<double> widest_gap(const Rules& rules, const std::vector<Character>& takeoffs) {
    // With a long coyote time the last take-off is too low to be the best.
    std::vector<Character> runners;
    const std::size_t stride = takeoffs.size() / 32 + 1;
    for (std::size_t back = 0; back < takeoffs.size(); back += stride)
        runners.push_back(takeoffs[takeoffs.size() - 1 - back]);
    return largest([&](double gap) {
        const TrialWorld world{TrialWorld::cliff, {{gap, -TrialWorld::far}, {TrialWorld::far, 0}}};
        const auto falls_short = [&](const Character& hero) {
            return !lands_at(hero, rules, world, 0);
        };
        if (gap <= runners[0].body.bounds().max.x)
            return !std::all_of(runners.begin(), runners.end(), falls_short);
        // Only wider gaps follow one that is cleared, so those who fell short are out.
        std::vector<Character> left = runners;
        std::erase_if(left, falls_short);
        if (left.empty()) return false;
        runners = std::move(left);
        return true;
    });
}

/// Whether a figure, or any of a group such as "jump.", is to be measured.
using WantedFigures = std::function<bool(std::string_view prefix)>;

/// Adds the coyote and buffer windows, the highest ledge and the widest gap.
void measure_limits(const Rules& rules, const WantedFigures& wanted, MoveSheet& sheet) {
    const auto add_window = [&](const char* key, Ticks ticks) {
        sheet.figures.push_back({key, ticks * rules.tick_seconds(), Unit::window, ticks});
    };
    const auto add_reach = [&](const char* key, std::optional<double> tiles) {
        if (tiles) sheet.figures.push_back({key, *tiles, Unit::tiles});
    };

    std::vector<Character> runners;
    if (wanted("window.coyote") || wanted("reach.widest_gap")) runners = takeoff_states(rules);
    const bool leaves = !runners.empty();
    if (leaves) add_window("window.coyote", static_cast<Ticks>(runners.size()) - 1);
    if (wanted("window.buffer")) add_window("window.buffer", buffer_window(rules));
    if (wanted("reach.highest_ledge")) add_reach("reach.highest_ledge", highest_ledge(rules));
    if (leaves && wanted("reach.widest_gap"))
        add_reach("reach.widest_gap", widest_gap(rules, runners));
}

std::vector<Trial> run_and_move_trials(const Rules& rules) {
    constexpr auto steady = Trial::Until::steady_speed;
    std::vector<Trial> all{{"run_start", {{1, {Button::right}}}, steady},
                           {"run_stop", {{1}}, steady, Trial::From::running},
                           {"run_turn", {{1, {Button::left}}}, steady, Trial::From::running}};
    const std::vector<Trial> of_moves = rules.trials();
    all.insert(all.end(), of_moves.begin(), of_moves.end());
    return all;
}

MoveSheet measure_wanted(const Rules& rules, const WantedFigures& wanted) {
    MoveSheet sheet{rules.tick_rate()};
    for (const Trial& trial : run_and_move_trials(rules)) {
        if (wanted(trial.name + '.')) measure_trial(rules, trial, sheet);
    }
    if (wanted("flip.")) measure_flip(rules, sheet);
    measure_limits(rules, wanted, sheet);
    // Digits past the sixth decimal are noise from the bisection.
    for (Figure& figure : sheet.figures) figure.value = std::round(figure.value * 1e6) / 1e6;
    return sheet;
}

std::string padded_to(std::string text, std::size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

}  // namespace

const Figure* MoveSheet::find(std::string_view key) const {
    const auto found = std::find_if(figures.begin(), figures.end(),
                                    [&](const Figure& figure) { return figure.key == key; });
    return found == figures.end() ? nullptr : &*found;
}

MoveSheet measure(const Rules& rules) {
    return measure_wanted(rules, [](std::string_view /*prefix*/) { return true; });
}

MoveSheet detail::measure_figures(const Rules& rules, std::span<const std::string> keys) {
    return measure_wanted(rules, [&](std::string_view prefix) {
        return std::any_of(keys.begin(), keys.end(),
                           [&](const std::string& key) { return key.starts_with(prefix); });
    });
}

std::vector<std::string> detail::figure_keys(const Rules& rules) {
    using Until = Trial::Until;
    std::vector<std::string> keys{"reach.widest_gap", "reach.highest_ledge", "window.coyote",
                                  "window.buffer"};
    std::vector<Trial> trials = run_and_move_trials(rules);
    trials.push_back({"flip"});
    for (const Trial& trial : trials) {
        const bool flies = trial.until == Until::landing || trial.until == Until::apex;
        if (flies) keys.push_back(trial.name + ".height");
        keys.push_back(trial.name + (flies ? ".time_to_apex" : ".time"));
        keys.push_back(trial.name + ".distance");
        if (trial.until == Until::landing) keys.push_back(trial.name + ".air_time");
        if (trial.until == Until::steady_speed) keys.push_back(trial.name + ".speed");
    }
    return keys;
}

std::string to_string(const MoveSheet& sheet) {
    std::string text = "Move sheet at " + std::to_string(sheet.tick_rate) + " ticks/s\n";
    std::string group;
    for (const Figure& figure : sheet.figures) {
        const std::size_t dot = figure.key.rfind('.');
        if (figure.key.substr(0, dot) != group) {
            group = figure.key.substr(0, dot);
            text += '\n' + group + '\n';
        }
        const std::string value = format_number(std::round(figure.value * 1e4) / 1e4) + ' ' +
                                  std::string{unit_name(figure.unit)};
        text += "  " + padded_to(figure.key.substr(dot + 1), 16);
        if (figure.unit != Unit::seconds && figure.unit != Unit::window) {
            text += value + '\n';
            continue;
        }
        text += padded_to(value, 14) + std::to_string(figure.frames) +
                (figure.frames == 1 ? " tick\n" : " ticks\n");
    }
    return text;
}

bool jump_clears(const Rules& rules, Vec2 ledge) {
    ledge.x = std::abs(ledge.x);
    if (!(ledge.x + std::abs(ledge.y) < TrialWorld::far / 4)) return false;
    const TrialWorld world{TrialWorld::cliff,
                           {{ledge.x, -TrialWorld::far}, {TrialWorld::far, ledge.y}}};
    const double against_wall = ledge.x - rules.tuning().body.width / 2;
    const auto clears_from = [&](const Character& hero) {
        const bool in_wall = ledge.y > 0 && hero.body.position.x > against_wall;
        return !in_wall && lands_at(hero, rules, world, ledge.y);
    };
    const std::vector<Character> runners = takeoff_states(rules);
    const std::size_t stride = runners.size() / 32 + 1;
    for (std::size_t back = 0; back < runners.size(); back += stride) {
        if (clears_from(runners[runners.size() - 1 - back])) return true;
    }
    const std::optional<RunningJump> jump = running_jump(rules.tuning());
    if (ledge.y <= 0 || !jump) return false;
    // A ledge that is high and close takes an earlier take-off, which meets it at the apex.
    const double early = std::min(against_wall - jump->apex.x, 0.0);
    return clears_from(jumper(world, rules, {early, 0}, true));
}

std::vector<Vec2> predict_jump(const Stage& stage, StageState state, double direction,
                               double max_seconds) {
    const Controls controls{Button::jump, {direction, 0}};
    Input input = Input::from(controls, state.hero().body.grounded ? Buttons{} : controls.held);
    std::vector<Vec2> path{state.hero().body.position};
    for (Ticks left = stage.rules().ticks(max_seconds); left > 0 && state.players[0].alive();
         --left) {
        const Events events = stage.step(state, input);
        input.pressed = {};
        path.push_back(state.hero().body.position);
        if (events.has(Event::land) || events.has(Event::goal)) break;
    }
    return path;
}

}  // namespace hangtime
