#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/search/keys.hpp"

namespace hangtime::detail::search {

/// Buttons to hold, and for how long.
struct Choice {
    /// All but the first go on through states that were seen before, so that merging cannot lose
    /// the longest jump or the longest run-up.
    enum class Until : std::uint8_t { new_key, landing, top_speed, move_ends };

    Buttons held{};
    Buttons pressed{};  ///< Those of them that must be let go first, if they are held already.
    Until until = Until::new_key;
    Detail detail = Detail::usual;
    /// Set if the result hangs on the place alone, so that it need be tried once only there.
    std::optional<Button> launch{};
};

/// Lists what is worth trying in a state: what any enabled move would answer to there.
class Chooser {
public:
    Chooser(const Stage& stage, const Keys& keys, Buttons more);

    const std::vector<Choice>& choices_at(const Situation& now);
    /// Whether the body is in flight, with a move left that could carry it further.
    bool can_extend(const Character& hero) const;

private:
    void add_steering(const Situation& now, int way);
    void add_jump(const Situation& now, int way);
    void add_holds(const Situation& now);
    void add_dashes(const Situation& now);
    bool can(const Character& hero, Move move) const;

    const Stage& stage_;
    const Rules& rules_;
    const Keys& keys_;
    bool ladders_;
    bool air_moves_;  ///< Whether there is anything to do in the air but steer.
    std::vector<Button> custom_buttons_;
    std::vector<Choice> choices_;
};

}  // namespace hangtime::detail::search
