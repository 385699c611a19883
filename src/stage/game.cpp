#include <utility>
#include <vector>

#include <hangtime/stage/game.hpp>

#include "world/collision.hpp"

namespace hangtime {
namespace {

/// Tiles around the hero's start in which a game with no stage and no bounds is taken to play.
constexpr double unknown_bounds_radius = 256;

std::shared_ptr<const StateTable> table_of(const GameInterface& game) {
    return std::make_shared<const StateTable>(game.describe_state());
}

/// Most stages have no moves of a game's own, and share one table.
std::shared_ptr<const StateTable> table_of(const Stage& stage) {
    static const auto plain = std::make_shared<const StateTable>(StateTable::of<StageState>());
    const MoveList& moves = stage.rules().tuning().moves;
    return moves.empty() ? plain
                         : std::make_shared<const StateTable>(StateTable::of<StageState>(&moves));
}

/// Each surface as a line, and each sensor as a box.
Result<ShapeWorld> outline_of(const World& world, const Box& area) {
    std::vector<Shape> lines;
    NearbySurfaces{world, all_layers, 0}.for_each(area, [&](const Surface& surface) {
        lines.push_back({{surface.a, surface.b}, false, surface.one_way, surface.material});
    });
    std::vector<SensorArea> areas;
    for (const Sensor& sensor : sensors_in(world, area))
        areas.push_back({Shape::box(sensor.bounds), sensor.kind});
    return ShapeWorld::from(std::move(lines), std::move(areas));
}

}  // namespace

AnyState::AnyState(std::shared_ptr<const GameInterface> game, const void* from)
    : game_{std::move(game)}, state_{game_ ? game_->new_state(from) : nullptr} {}

AnyState::AnyState(AnyState&& other) noexcept
    : game_{std::move(other.game_)}, state_{std::exchange(other.state_, nullptr)} {}

AnyState& AnyState::operator=(const AnyState& other) {
    if (state_ == nullptr || other.state_ == nullptr)
        *this = AnyState{other};
    else if (this != &other)
        game_->copy_state(state_, other.state_);
    return *this;
}

AnyState& AnyState::operator=(AnyState&& other) noexcept {
    std::swap(game_, other.game_);
    std::swap(state_, other.state_);
    return *this;
}

AnyState::~AnyState() {
    if (state_ != nullptr) game_->delete_state(state_);
}

AnyGame::AnyGame(const Stage& stage)
    : AnyGame{std::make_shared<const detail::GameModel<Stage>>(stage), table_of(stage)} {}

AnyGame::AnyGame(std::shared_ptr<const GameInterface> game)
    : game_{std::move(game)}, facts_{game_->facts()}, table_{table_of(*game_)} {
    HANGTIME_ASSERT(facts_.rules != nullptr);
}

AnyGame::AnyGame(std::shared_ptr<const GameInterface> game, std::shared_ptr<const StateTable> table)
    : game_{std::move(game)}, facts_{game_->facts()}, table_{std::move(table)} {}

Result<AnyGame> AnyGame::retuned(const Tuning& tuning, int tick_rate) const {
    HANGTIME_ASSERT(tuning.moves.names() == rules().tuning().moves.names());
    Result<std::shared_ptr<const GameInterface>> made = game_->retuned(tuning, tick_rate);
    if (!made) return made.error();
    return AnyGame{std::move(made).value(), table_};
}

Result<> AnyGame::can_be(std::string_view purpose) const {
    if (facts_.refusal.empty()) return {};
    return Problem{"the game cannot be " + std::string{purpose} + ": " + facts_.refusal};
}

Result<> AnyGame::assign(void* state, std::span<const FieldValue> values) const {
    const Result<> assigned = table_->assign(state, values);
    return assigned ? game_->validate(state) : assigned;
}

std::shared_ptr<const Level> AnyGame::level() const {
    if (facts_.stage != nullptr) return {game_, &facts_.stage->level()};

    const AnyState state = start();
    const auto level = std::make_shared<Level>();
    level->spawn = game_->hero(state.get(), 0).body.position;
    const Box area =
        facts_.bounds.value_or(Box{level->spawn, level->spawn}.grown(unknown_bounds_radius));
    game_->with_world(state.get(), [&](const World& world) {
        if (Result<ShapeWorld> outline = outline_of(world, area)) level->shapes = *outline;
    });
    // The room gives the level its extent, which may reach left of the origin and below it.
    if (facts_.bounds || level->shapes.shapes().empty()) level->camera_rooms.push_back(area);
    return level;
}

}  // namespace hangtime
