#pragma once

// Plays any game's first player, and keeps its states. A bare stage's are kept as one `Player`.

#include <optional>

#include <hangtime/stage/game.hpp>

namespace hangtime::detail {

/// Whether it is a bare `Stage` or a plain `Adventure`, whose steps the tools know.
bool is_stock(const AnyGame& game);

/// A state of a game, and the buttons held in its last tick.
struct PlayState {
    /// Outside a bare stage, a summary of `whole`: its hero, and whether it has won or died.
    Player player{};
    Ticks tick = 0;
    Buttons held{};
    std::optional<AnyState> whole{};  ///< Empty for a bare stage.

    static PlayState at_start(const AnyGame& game);
    AnyState state(const AnyGame& game) const;
    void step(const AnyGame& game, const Controls& controls);
    /// For a short trial between here and `to`: takes out the stock game's enemies that are far
    /// from both, which are most of what its tick costs.
    void drop_distant_actors(const AnyGame& game, Vec2 to);

    const Body& body() const { return player.character.body; }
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
        if (bare_ == nullptr) return step_game(input);
        game_.facts().stage->step(*bare_, input);
        const Player& player = *bare_->players.begin();
        won_ = player.finished;
        dead_ = !player.alive();
    }
    /// Until the next `load`.
    void lock(Moves moves);
    /// Puts the counts of ticks that a search ignores forward, until the next `load`.
    void shift_clock(Ticks ticks);

    const AnyState& state() const { return state_; }
    const Character& hero() const { return *hero_; }
    Ticks tick() const { return tick_; }
    bool won() const { return won_; }
    bool dead() const { return dead_; }
    /// The pickups that were taken in any state that it has stepped to.
    const TakenPickups& ever_taken() const { return bare_ != nullptr ? bare_->taken : taken_; }

private:
    void step_game(const Input& input);
    void read_game(bool died);

    const AnyGame& game_;
    AnyState state_;
    StageState* bare_;  ///< `state_`, if the game is a bare stage.
    const Character* hero_ = nullptr;
    Ticks tick_ = 0;
    bool won_ = false;
    bool dead_ = false;
    TakenPickups taken_;
};

}  // namespace hangtime::detail
