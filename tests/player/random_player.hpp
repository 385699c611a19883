#pragma once

// A player that knows nothing of the route search: it only presses buttons and watches.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include <hangtime/stage/game.hpp>

#include "player/random_room.hpp"

namespace hangtime::test {

/// Whether the script wins the game from its start, with no death on the way.
bool finishes_alive(const AnyGame& game, const Script& script);

/// Plays random scripts, and mutations of those that led where it has seldom been.
class RandomPlayer {
public:
    /// `game` is that of `room`.
    RandomPlayer(const AnyGame& game, const TextRoom& room, Random random);

    /// Makes attempts until it has played that many ticks.
    void play(std::size_t ticks);

    /// The number of attempts in which the body overlapped the cell.
    int visits(RoomCell cell) const { return cells_[index_of(cell)].visits; }
    /// From the start of the game until the first such overlap. Empty if there was none.
    Script script_to(RoomCell cell) const;

private:
    struct Moment;
    /// A script that is played from a saved moment, or from the start.
    struct Attempt {
        std::shared_ptr<const Moment> from{};
        Script script{};
    };
    struct Moment {
        Attempt reached_by;
        AnyState state;
        Buttons held;
    };
    /// Somewhere that attempts have been, and a moment at which one was there.
    struct Sighting {
        std::shared_ptr<const Moment> moment{};
        int visits = 0;
        int last_attempt = -1;
    };

    Attempt next_attempt();
    void mutate(Script& script);
    Hold random_hold(Buttons before);
    void run(const Attempt& attempt);
    void look(const Attempt& attempt, Ticks played, Buttons held);
    std::uint64_t situation() const;
    std::size_t index_of(RoomCell cell) const;

    AnyGame game_;
    Random random_;
    int width_;
    int height_;
    std::vector<Button> extra_buttons_{Button::up, Button::down};
    std::shared_ptr<const Moment> start_;
    AnyState state_;
    std::vector<Sighting> cells_;
    std::map<std::uint64_t, Sighting> situations_;
    std::vector<const Sighting*> seen_;  ///< Those of both kinds that have a moment.
    int attempts_ = 0;
    std::size_t ticks_ = 0;
};

}  // namespace hangtime::test
