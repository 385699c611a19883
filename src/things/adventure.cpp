// The stock game. `Adventure::step` gives the order of its tick.
#include <utility>

#include <hangtime/things/adventure.hpp>

#include "things/room.hpp"

namespace hangtime {

void describe(StateTable& table, AdventureState& state) {
    table.add("stage", state.stage);
}

void AdventureView::gather(const Box& area, SurfaceList& surfaces) const {
    level_.gather(area, surfaces);
}

bool AdventureView::solid_at(Vec2 point, Layers mask) const {
    return level_.solid_at(point, mask);
}

bool AdventureView::surely_empty(const Box& area) const {
    return level_.surely_empty(area);
}

void AdventureView::sense(const Box& area, Layers mask, SensorList& sensors) const {
    level_.sense(area, mask, sensors);
}

Result<Adventure> Adventure::from(const Stage& bare) {
    return from(bare, read_things(bare.level(), bare.rules().tuning().moves));
}

Result<Adventure> Adventure::from(const Stage& bare, Things things) {
    return Adventure{bare, std::make_shared<const detail::Room>(
                               detail::Room{bare.shared_level(), std::move(things)})};
}

Result<> Adventure::retune(const Tuning& tuning, int tick_rate) {
    Result<Stage> stage = stage_.retuned(tuning, tick_rate);
    if (!stage) return stage.error();
    stage_ = std::move(*stage);
    return {};
}

AdventureState Adventure::start(std::size_t players) const {
    return {stage_.start(players)};
}

Events Adventure::step(State& state, std::span<const Input> inputs) const {
    Events events;
    ++state.stage.tick;
    const AdventureView view = world(state);
    for (std::size_t player = 0; player < state.stage.players.size(); ++player) {
        stage_.step_player(state.stage, player, player < inputs.size() ? inputs[player] : Input{},
                           view, events);
    }
    return events;
}

AdventureView Adventure::world(const State& state) const {
    return AdventureView{stage_.world_at(state.stage.tick)};
}

const Things& Adventure::things() const {
    return room_->things;
}

std::shared_ptr<const Level> Adventure::source() const {
    return room_->source;
}

}  // namespace hangtime
