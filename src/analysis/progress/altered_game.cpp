#include "analysis/progress/altered_game.hpp"

#include <memory>
#include <utility>

namespace hangtime::detail::progress {
namespace {

class AlteredGame final : public GameInterface {
public:
    AlteredGame(AnyGame game, Alteration alter)
        : game_{std::move(game)}, alter_{std::move(alter)} {}

    Events step(void* state, std::span<const Input> inputs) const override {
        Events events = game_->step(state, inputs);
        alter_(state, events);
        return events;
    }
    Result<std::shared_ptr<const GameInterface>> retuned(const Tuning& tuning,
                                                         int tick_rate) const override {
        const Result<AnyGame> game = game_.retuned(tuning, tick_rate);
        if (!game) return game.error();
        return std::shared_ptr<const GameInterface>{std::make_shared<AlteredGame>(*game, alter_)};
    }

    GameFacts facts() const override { return game_.facts(); }
    StateTable describe_state() const override { return game_.table(); }
    void* new_state(const void* from) const override { return game_->new_state(from); }
    void copy_state(void* to, const void* from) const override { game_->copy_state(to, from); }
    void delete_state(void* state) const override { game_->delete_state(state); }
    const Character& hero(const void* state, int player) const override {
        return game_->hero(state, player);
    }
    bool won(const void* state) const override { return game_->won(state); }
    bool lost(const void* state) const override { return game_->lost(state); }
    std::size_t players(const void* state) const override { return game_->players(state); }
    std::optional<Ticks> tick(const void* state) const override { return game_->tick(state); }
    const StageState* stage_state(const void* state) const override {
        return game_->stage_state(state);
    }
    const AdventureState* adventure_state(const void* state) const override {
        return game_->adventure_state(state);
    }
    std::size_t room(const void* state) const override { return game_->room(state); }
    const Stage* stage_at(const void* state) const override { return game_->stage_at(state); }
    void with_world(const void* state,
                    const std::function<void(const World&)>& look) const override {
        game_->with_world(state, look);
    }
    Result<> validate(const void* state) const override { return game_->validate(state); }

private:
    AnyGame game_;
    Alteration alter_;
};

}  // namespace

AnyGame altered(const AnyGame& game, Alteration alter) {
    if (game.is_stage()) return game;
    return AnyGame{std::shared_ptr<const GameInterface>{
        std::make_shared<AlteredGame>(game, std::move(alter))}};
}

}  // namespace hangtime::detail::progress
