#pragma once

// Plays any game's first player, and keeps its states. A bare stage's are kept as one `Player`.

#include <optional>
#include <utility>
#include <vector>

#include <hangtime/stage/game.hpp>
#include <hangtime/things/actors.hpp>

namespace hangtime::detail {

/// Whether it is a bare `Stage` or a plain `Adventure`, whose steps the tools know.
bool is_stock(const AnyGame& game);

/// Whether it is a lone stock level with enemies, and with no other thing that a bare stage lacks.
bool actors_can_rest(const AnyGame& game);

/// Adds to `all` those of `more`.
void unite(TakenPickups& all, const TakenPickups& more);

/// A state of a game, and the buttons held in its last tick.
struct PlayState {
    /// Outside a bare stage, a summary of `whole`: its hero, and whether it has won or died.
    Player player{};
    Ticks tick = 0;
    Buttons held{};
    std::optional<AnyState> whole{};  ///< Empty for a bare stage.
    std::size_t room = 0;
    Vec2 origin{};  ///< Of the room, in world coordinates. A `Playhead` leaves it as it is.

    static PlayState at_start(const AnyGame& game);
    AnyState state(const AnyGame& game) const;
    void step(const AnyGame& game, const Controls& controls);
    /// For a short trial between here and `to`, in world coordinates: takes out the stock game's
    /// enemies that are far from both, which are most of what its tick costs.
    void drop_distant_actors(const AnyGame& game, Vec2 to);

    const Body& body() const { return player.character.body; }
    /// In world coordinates.
    Vec2 feet() const { return origin + body().position; }
    bool over() const { return player.finished || !player.alive(); }
};

/// One state that is stepped in place, and loaded and saved often. The game must outlive it.
class Playhead {
public:
    Playhead(const AnyGame& game, AnyState start);
    Playhead(const Playhead&) = delete;
    Playhead& operator=(const Playhead&) = delete;

    void load(const PlayState& from);
    /// Leaves `held` as it is.
    void save(PlayState& to) const;
    void step(const Input& input) {
        ++tick_;
        ++ticks_played_;
        if (bare_ == nullptr) return step_game(input);
        game_.facts().stage->step(*bare_, input);
        const Player& player = *bare_->players.begin();
        won_ = player.finished;
        dead_ = !player.alive();
    }
    /// From now on an enemy stands still unless it is near the hero, which halves a tick's cost.
    /// What is played so is no longer a script of the real game. See `actors_can_rest`.
    void rest_actors() { rests_actors_ = true; }
    /// Until the next `load`.
    void lock(Moves moves);
    /// Puts the counts of ticks that a search ignores forward, until the next `load`.
    void shift_clock(Ticks ticks);

    const AnyState& state() const { return state_; }
    const Character& hero() const { return *hero_; }
    std::size_t room() const { return room_; }
    Ticks tick() const { return tick_; }
    /// In all, whatever was loaded.
    std::size_t ticks_played() const { return ticks_played_; }
    bool won() const { return won_; }
    bool dead() const { return dead_; }
    /// A room's pickups that were taken in any state that it has stepped to.
    TakenPickups ever_taken(std::size_t room) const;

private:
    void step_game(const Input& input);
    void step_with_near_actors(const Input& input);
    void read_game(bool died);
    void note_taken(std::size_t room, const TakenPickups& taken);

    const AnyGame& game_;
    AnyState state_;
    StageState* bare_;  ///< `state_`, if the game is a bare stage.
    const Character* hero_ = nullptr;
    std::size_t room_ = 0;
    Ticks tick_ = 0;
    std::size_t ticks_played_ = 0;
    bool rests_actors_ = false;
    std::vector<std::pair<Actor*, Actor::Phase>> resting_;
    bool won_ = false;
    bool dead_ = false;
    std::vector<TakenPickups> taken_;  ///< By room.
};

}  // namespace hangtime::detail
