#include "analysis/difficulty/timed_flight.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <hangtime/analysis/level_check.hpp>

namespace hangtime::difficulty {
namespace {

/// The usual bot hardly ever errs by more.
constexpr double ample_slack_seconds = 4 * Bot{}.timing_error;
/// Centring one press moves the windows of the others, so it is done up to this often.
constexpr int centering_rounds = 3;
/// A flight with more, as up a long wall, is centred once, and its windows are found by bisection.
constexpr std::size_t few_presses = 2;

/// The normal distribution's upper tail, the same on every platform.
double normal_tail(double deviations) {
    constexpr std::array by_halves{0.5,     0.3085,  0.1587,   0.0668, 0.02275,
                                   0.00621, 0.00135, 0.000233, 0.00003};
    const double halves = 2 * deviations;
    const auto index = static_cast<std::size_t>(halves);
    if (index + 1 >= by_halves.size()) return by_halves.back();
    const double along = halves - static_cast<double>(index);
    return by_halves[index] + (by_halves[index + 1] - by_halves[index]) * along;
}

}  // namespace

double miss_chance(const Rules& rules, Slack slack) {
    const double deviation = Bot{}.timing_error * rules.tick_rate();
    return normal_tail((slack.early + 0.5) / deviation) +
           normal_tail((slack.late + 0.5) / deviation);
}

TimedFlight::TimedFlight(const AnyGame& game, PlayState start, ControlList controls, Ticks lead,
                         const Flight& flight)
    : game_{game}, flight_{flight}, controls_{std::move(controls)}, lead_{lead} {
    HANGTIME_ASSERT(lead >= 0 && static_cast<std::size_t>(lead) < controls_.size());
    start.drop_distant_actors(game, flight.to);
    states_.push_back(std::move(start));
    find_presses();
}

TimedFlight TimedFlight::of(const Playthrough& play, const Flight& flight, Ticks lead) {
    const Ticks first = flight.presses.empty() ? flight.first : flight.presses[0];
    const Ticks start = std::max(first - lead - 2, 0);
    return {play.game, untimed(play.game, play.at(start), flight), play.between(start, flight.last),
            first - 1 - start, flight};
}

void TimedFlight::find_presses() {
    presses_.clear();
    for (auto i = static_cast<std::size_t>(lead_); i < controls_.size(); ++i) {
        const Buttons before = i > 0 ? controls_[i - 1].held : states_[0].held;
        if (const Buttons pressed = timed_presses(controls_[i].held, before); pressed.any())
            presses_.push_back({static_cast<Ticks>(i), pressed});
    }
}

TimedFlight::Variant TimedFlight::shifted(std::span<const Ticks> shifts) const {
    HANGTIME_ASSERT(shifts.size() == presses_.size());
    Variant variant{.first = lead_, .committed = lead_};
    ControlList& moves = variant.controls;
    Ticks copied = 0;
    for (std::size_t i = 0; i < presses_.size(); ++i) {
        const auto [index, buttons] = presses_[i];
        // A button is released for a tick before it is pressed again.
        const Ticks least = i == 0 ? 0 : (presses_[i - 1].buttons & buttons).any() ? 2 : 1;
        const Ticks length = std::max(index - copied + shifts[i], least);
        variant.committed = static_cast<Ticks>(moves.size()) + length;
        moves.insert(moves.end(), controls_.begin() + copied, controls_.begin() + index);
        moves.resize(static_cast<std::size_t>(variant.committed),
                     moves.empty() ? Controls{} : moves.back());
        if (!moves.empty()) moves.back().held = moves.back().held - buttons;
        if (i == 0) variant.first = std::min(lead_, variant.committed);
        copied = index;
    }
    moves.insert(moves.end(), controls_.begin() + copied, controls_.end());
    return variant;
}

TimedFlight::Variant TimedFlight::shifted(std::size_t press, Ticks shift) const {
    std::vector<Ticks> shifts(presses_.size());
    shifts[press] = shift;
    return shifted(shifts);
}

std::optional<Ticks> TimedFlight::play(const AnyGame& game, const Variant& variant,
                                       Ticks latest) const {
    const ControlList& moves = variant.controls;
    const auto same = std::mismatch(moves.begin(), moves.end(), controls_.begin(), controls_.end());
    const Ticks start = std::min(static_cast<Ticks>(same.first - moves.begin()), latest);
    const auto skipped = static_cast<std::size_t>(start);
    while (states_.size() <= skipped) {
        PlayState next = states_.back();
        next.step(game_, controls_[states_.size() - 1]);
        states_.push_back(std::move(next));
    }
    const std::optional<Ticks> taken =
        play_flight(game, states_[skipped], std::span{moves}.subspan(skipped),
                    variant.committed - start, flight_);
    return taken ? std::optional{start + *taken} : std::nullopt;
}

bool TimedFlight::works(std::span<const Ticks> shifts) const {
    const Variant variant = shifted(shifts);
    return play(game_, variant, variant.committed).has_value();
}

bool TimedFlight::works_under(const AnyGame& other, std::size_t press, Ticks shift,
                              bool keep_held) const {
    Variant variant = shifted(press, shift);
    ControlList& moves = variant.controls;
    for (auto i = static_cast<std::size_t>(variant.committed); keep_held && i < moves.size(); ++i)
        moves[i].held = moves[i].held | presses_.back().buttons;
    return play(other, variant, std::max(variant.first - 1, 0)).has_value();
}

bool TimedFlight::works(std::size_t press, Ticks shift) const {
    const Ticks room = presses_[press].index - (press == 0 ? 0 : presses_[press - 1].index + 2);
    if (-shift > room) return false;
    const Variant variant = shifted(press, shift);
    return play(game_, variant, variant.committed).has_value();
}

Slack TimedFlight::slack(std::size_t press, Ticks most) const {
    Slack slack;
    while (slack.early < most && works(press, -slack.early - 1)) ++slack.early;
    while (slack.late < most && works(press, slack.late + 1)) ++slack.late;
    return slack;
}

Slack TimedFlight::usual_slack(std::size_t press) const {
    const Ticks most = game_.rules().ticks(ample_slack_seconds);
    if (presses_.size() <= few_presses) return slack(press, most);
    const auto bisect = [&](int way) {
        Ticks good = 0;
        Ticks bad = most + 1;
        for (Ticks tried = most / 2;
             tried > good && tried<bad; tried = bad> most ? most : (good + bad) / 2)
            (works(press, way * tried) ? good : bad) = tried;
        return good;
    };
    return {bisect(-1), bisect(1)};
}

bool TimedFlight::adopt(Variant variant) {
    const std::optional<Ticks> taken = play(game_, variant, variant.committed);
    if (!taken || *taken <= variant.committed) return false;
    variant.controls.resize(static_cast<std::size_t>(*taken), variant.controls.back());
    controls_ = std::move(variant.controls);
    lead_ = variant.first;
    states_.resize(1);
    find_presses();
    return true;
}

void TimedFlight::drop_presses() {
    for (std::size_t press = presses_.size(); press-- > 0;) {
        if (press >= presses_.size()) continue;
        const auto [index, buttons] = presses_[press];
        Variant without{controls_, lead_, presses_.back().index};
        for (auto now = without.controls.begin() + index;
             now != without.controls.end() && (now->held & buttons).any(); ++now)
            now->held = now->held - buttons;
        adopt(std::move(without));
    }
}

double TimedFlight::center() {
    const int rounds = presses_.size() > few_presses ? 1 : centering_rounds;
    double sum = 0;
    bool moved = true;
    for (int round = 0; round < rounds && moved; ++round) {
        sum = 0;
        moved = false;
        for (std::size_t press = 0; press < presses_.size(); ++press) {
            Slack room = usual_slack(press);
            const Ticks shift = (room.late - room.early) / 2;
            const bool safe = press > 0 && miss_chance(game_.rules(), room) <= easy_risk;
            if (shift != 0 && !safe && adopt(shifted(press, shift))) {
                room = {room.early + shift, room.late - shift};
                moved = true;
            }
            sum += miss_chance(game_.rules(), room);
        }
    }
    return sum;
}

double TimedFlight::risk() const {
    double sum = 0;
    for (std::size_t press = 0; press < presses_.size(); ++press)
        sum += miss_chance(game_.rules(), usual_slack(press));
    return sum;
}

}  // namespace hangtime::difficulty
