#pragma once

// Plays branches of a search in the real game, and lists what is new in them. Several pilots work
// at once: each only reads what the search knows, and the search merges their findings afterwards.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "analysis/search/choices.hpp"
#include "analysis/search/play_map.hpp"

namespace hangtime::detail::search {

/// What a pass knows so far. It changes only between batches.
struct Knowledge {
    const Question& question;
    Pass pass;
    Keys keys;
    ReachMap reach;
    Box bounds;  ///< Outside these a body is lost.
    Visited visited{};
    MapBuilder map{};               ///< Only for a whole map.
    std::vector<Buttons> chords{};  ///< Those of the choices so far that do more than run and jump.
    /// The rough reals of a game's moves, such as a rope's length, angle and spin, have too many
    /// mixes to try. After so many more, a state is new only if one of them alone makes it so.
    std::size_t mixes_left = 8'000;
};

/// A state that seemed new, or an exit.
struct Finding {
    std::unique_ptr<SearchState> state{};  ///< Its `node` is the one that the steps start from.
    std::size_t first_step = 0;            ///< In `Findings::steps`.
    std::size_t steps = 0;
    std::vector<double> resources{};
    Situation situation{};
    std::vector<std::uint64_t> reals{};  ///< As in `SearchKey::apart`.
    std::optional<Exit::Kind> exit{};
    std::optional<std::size_t> target{};  ///< If it is the best attempt at one. See refiner.hpp.
    double gap = 0;                       ///< Tiles by which it missed that.
};

struct Findings {
    std::vector<Finding> states;
    std::vector<Step> steps;
    std::vector<Key> launches;
    std::vector<Link> links;
    std::vector<Vec2> reached;  ///< For the `ReachMap`.
    std::vector<Buttons> chords;
};

/// Signs that a pass which attends to more could find more.
struct Hints {
    bool air_move = false;  ///< The game answered a button in flight.
    bool clock = false;     ///< A sample of states has shown it to read the tick.
    bool timers = false;    ///< `Attention::timers` would have changed a key.
    bool death = false;
    bool slips =
        false;  ///< The body got so small, or lost such layers, that walls may not stop it.
};

class Pilot {
public:
    explicit Pilot(const Knowledge& known);

    /// Follows each choice in a state.
    void expand(const SearchState& from);

    // For a branch that is steered from outside.

    /// Goes to `now`, which `lead_in` reaches from the node `now.node`.
    void resume(const SearchState& now, std::span<const Buttons> lead_in);
    /// Takes a tick. Returns false if that ended the branch.
    bool play(Buttons held);
    /// Lists the present state, if it is new.
    void offer();
    /// Lists the present state, new or not.
    Finding& insist();
    void save(SearchState& to) const;

    const Playhead& head() const { return head_; }
    /// In world coordinates.
    Box body() const { return head_.hero().body.bounds().moved(site_.origin_of(head_.room())); }
    const Knowledge& known() const { return known_; }

    // Between batches.

    Findings& findings() { return findings_; }
    void clear_findings();
    /// Takes a state that is no longer needed, to use its memory again.
    void recycle(std::unique_ptr<SearchState> state) { spare_states_.push_back(std::move(state)); }
    /// Less those that it has freed, which another may have allocated.
    std::ptrdiff_t states_allocated() const { return states_allocated_; }
    Hints hints() const;
    std::size_t ticks_played() const { return head_.ticks_played() + chooser_.ticks_played(); }

private:
    enum class Progress : std::uint8_t { steady, changed, over };

    void note_chord(Buttons held);
    bool claim_launch(const SearchState& from, const Choice& choice);
    /// What `try_timed_inputs` keeps during one hold.
    struct Timing {
        std::uint64_t exact = 0;  ///< This and `rounded` are of the game's state in the last tick.
        std::uint64_t rounded = 0;
        PlayState state{};
    };

    void follow(const SearchState& from, const Choice& choice);
    Progress hold_once(const SearchState& from, const Choice& choice, bool may_time);
    void try_timed_inputs(Buttons probed);
    Ticks next_hold(const Choice& choice) const;
    bool keeps_holding(const Choice& choice, bool left_ground) const;
    bool is_carried_on(const SearchState& from) const;
    Progress take_tick(const SearchState& from, const Choice& choice);
    void offer_edge(const SearchState& from, const Choice& choice);

    void step(Buttons held);
    bool goes_on();
    bool respawn();
    bool is_lost();
    void leave(Exit::Kind kind);
    void mark_reached(Vec2 center);
    /// `survey_` must be that of the present state. Returns the state, if it was new.
    SearchState* offer(const Key& key, Buttons probed, Detail detail);
    Finding& list(const Key& key);
    void link_to(std::uint64_t key);

    const Knowledge& known_;
    const Site& site_;
    const Keys& keys_;
    const Rules& rules_;
    Chooser chooser_;
    Playhead head_;

    // The branch that is being played.
    NodeId root_ = 0;
    Ticks root_cost_ = 0;
    std::vector<Step> steps_;  ///< From `root_`.
    std::uint64_t foothold_ = 0;
    Input input_;           ///< Of the last tick.
    bool strayed_ = false;  ///< Whether it has started a move that is avoided.
    Timing timing_;
    Survey survey_;

    Survey from_survey_;                           ///< Of the state that is being expanded.
    std::array<std::optional<Key>, 3> from_keys_;  ///< The same state's, in each `Detail`.

    Findings findings_;
    Visited listed_;  ///< The keys in `findings_`.
    Hints hints_;
    std::vector<std::unique_ptr<SearchState>> spare_states_;
    std::ptrdiff_t states_allocated_ = 0;
};

}  // namespace hangtime::detail::search
