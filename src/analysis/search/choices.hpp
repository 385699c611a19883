#pragma once

// The inputs that a search tries in a state.

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/search/keys.hpp"

namespace hangtime::detail::search {

struct Choice : SearchChoice {
    Buttons probed{};  ///< Those of `held` that the game or a move of its own answers.
};

/// Finds the buttons that a game's step or its own moves answer in a state, by taking a tick with
/// them and one without.
class Prober {
public:
    /// Buttons to hold besides left or right.
    struct Answered {
        Buttons held{};
        Buttons pressed{};
    };
    /// Buttons whose effect on the body is the built-in moves' business.
    struct Covered {
        Buttons to_press{};
        Buttons to_keep{};
    };

    Prober(const AnyGame& game, const AnyState& start, const Keys& keys);

    /// While `steer` is held.
    const std::vector<Answered>& answered_at(const SearchState& now, Buttons steer,
                                             const Covered& covered);
    /// Whether a choice's press makes a difference within its `answered_within`.
    bool is_answered(const SearchState& now, const SearchChoice& choice);
    /// Whether any answer so far may have changed a flight.
    bool found_air_move() const { return found_air_move_; }
    /// Whether a few ticks from there go otherwise at a later time. Each call tries another delay.
    bool heeds_clock(const SearchState& now);
    std::size_t ticks_played() const { return head_.ticks_played(); }

private:
    struct Outcome {
        struct Game {
            std::uint64_t exact = 0;
            Moves active{};
            friend bool operator==(const Game&, const Game&) = default;
        };
        /// What a built-in move can change too.
        struct Motion {
            Vec2 position{};
            Vec2 velocity{};
            Vec2 size{};
            bool won = false;
            bool dead = false;
            friend bool operator==(const Motion&, const Motion&) = default;
        };
        Game game{};
        Motion motion{};
    };
    /// What is held in every probe of a series, and what comes of that alone.
    struct Baseline {
        const SearchState& now;
        Buttons held{};
        Buttons covered{};
        Outcome outcome{};
    };

    Outcome outcome();
    Outcome probe(const SearchState& now, Buttons held, Buttons pressed);
    bool differs(const Baseline& base, const Outcome& outcome, Buttons tried);
    bool answers(const Baseline& base, Buttons pressed);
    void discover(const Baseline& base, Buttons group);
    void remember(Buttons chord);
    void add_presses(const Baseline& base);

    const AnyGame& game_;
    const Keys& keys_;
    Playhead head_;
    Survey survey_;
    std::vector<Buttons> chords_;  ///< Those that were ever answered, or are in a move's trials.
    Buttons singles_;              ///< The chords of one button.
    std::vector<Answered> answered_;
    bool found_air_move_ = false;
    std::size_t clock_probes_ = 0;
    Random random_;
};

/// Lists what is worth trying in a state: steering, what the moves ask for, and what the game
/// answers.
class Chooser {
public:
    Chooser(const AnyGame& game, const AnyState& start, const Keys& keys, Buttons more);

    const std::vector<Choice>& choices_at(const SearchState& now, const Survey& survey);
    bool found_air_move() const { return keys_.has_game_code() && prober_->found_air_move(); }
    bool heeds_clock(const SearchState& now) {
        return keys_.has_game_code() && prober_->heeds_clock(now);
    }
    std::size_t ticks_played() const { return prober_ ? prober_->ticks_played() : 0; }

private:
    class List;
    void add_steering(List& list, const SearchState& now, int way) const;
    void add_probed(const SearchState& now, Buttons useless);

    const AnyGame& game_;
    const Keys& keys_;
    Buttons more_;
    std::vector<std::pair<const AnyMove*, AnyMove::ChoiceHook>> hooks_;
    std::optional<Prober> prober_;
    std::map<SensorKind, bool> level_has_;  ///< Of a bare stage, as far as it has been asked.
    std::vector<Choice> choices_;
    std::vector<int> ranks_;  ///< Of the first of `choices_`, which are in this order.
};

/// Calls `visit` with each of the buttons.
template <class Visit>
void for_each_button(Buttons buttons, const Visit& visit) {
    for (int i = 0; buttons.any() && i < button_count; ++i) {
        if (buttons.has(static_cast<Button>(i))) visit(static_cast<Button>(i));
    }
}

inline constexpr Buttons sideways{Button::left, Button::right};

}  // namespace hangtime::detail::search
