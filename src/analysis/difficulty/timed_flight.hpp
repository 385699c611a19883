#pragma once

// One flight, played with its presses early or late.

#include <optional>
#include <span>
#include <vector>

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime::difficulty {

/// So small a risk for each press is not worth improving on.
inline constexpr double easy_risk = 0.001;

/// The ticks by which a press can come early or late.
struct Slack {
    Ticks early = 0;
    Ticks late = 0;
};

/// The chance that the usual `Bot` presses outside that slack.
double miss_chance(const Rules& rules, Slack slack);

/// It leaves out the stock enemies that are far away. The game and the flight must outlive it.
class TimedFlight {
public:
    struct Press {
        Ticks index = 0;  ///< In the controls.
        Buttons buttons{};
    };

    /// `controls` make `flight` from `start`. The first `lead` of them only lead up to it.
    TimedFlight(const AnyGame& game, PlayState start, ControlList controls, Ticks lead,
                const Flight& flight);
    /// A flight of a route, with room for its first press to come `lead` ticks early.
    static TimedFlight of(const Playthrough& play, const Flight& flight, Ticks lead);

    const ControlList& controls() const { return controls_; }
    const std::vector<Press>& presses() const { return presses_; }

    /// The result of `work`, which plays only this flight and depends on nothing but it and `more`.
    template <class Work>
    auto cached(PlayCache& cache, Digest more, const Work& work) const {
        HANGTIME_ASSERT(states_.size() == 1);  // or the cache would not see those ticks played
        return cache.answer(game_, states_[0], more.add(untimed(flight_), controls_, lead_), work);
    }

    /// Whether it is made with each press, and all that follows it, delayed by its shift.
    bool works(std::span<const Ticks> shifts) const;
    /// The same for one press, under another tuning. With `keep_held` the last is not released.
    bool works_under(const AnyGame& other, std::size_t press, Ticks shift, bool keep_held) const;
    /// Tries each shift up to `most`.
    Slack slack(std::size_t press, Ticks most) const;

    /// Leaves out the presses that it can do without.
    void drop_presses();
    /// Moves each press to the middle of its window. Returns the sum of their `miss_chance`s.
    double center();
    /// That sum, as it stands.
    double risk() const;

private:
    struct Variant {
        ControlList controls{};
        Ticks first = 0;      ///< The index at which the flight begins.
        Ticks committed = 0;  ///< As for `play_flight`.
    };

    Variant shifted(std::span<const Ticks> shifts) const;
    Variant shifted(std::size_t press, Ticks shift) const;
    /// Starts no later than index `latest`. Returns the number of controls that it takes.
    std::optional<Ticks> play(const AnyGame& game, const Variant& variant, Ticks latest) const;
    /// Takes the variant, if it works.
    bool adopt(Variant variant);
    void find_presses();
    bool works(std::size_t press, Ticks shift) const;
    /// An estimate, as far as the usual bot errs.
    Slack usual_slack(std::size_t press) const;

    const AnyGame& game_;
    const Flight& flight_;
    ControlList controls_;
    Ticks lead_;
    std::vector<Press> presses_;
    mutable std::vector<PlayState> states_;  ///< Before each of the controls, as far as needed.
};

}  // namespace hangtime::difficulty
