#include <algorithm>
#include <cassert>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/box2d/physics_level.hpp>

namespace hangtime::box2d {
namespace {

Shape shifted(Shape shape, Vec2 by) {
    for (Vec2& point : shape.points) point += by;
    return shape;
}

/// Tiles that any point of any platform can move in a tick.
double farthest_travel(const Level& level, int tick_rate) {
    double fastest = 0;
    for (const Platform& platform : level.platforms) {
        const PlatformPath& path = platform.path();
        const double radius = length(platform.shape().bounds().size()) / 2;
        fastest =
            std::max(fastest, std::abs(path.speed) + std::abs(math::radians(path.spin)) * radius);
    }
    return fastest / tick_rate;
}

/// Only the top of a ladder can be stood on.
bool is_inner_rung(const TileMap& tiles, int x, int y, const Shape& shape) {
    return shape.one_way && shape.bounds().min.y == 1 &&
           tiles.type(tiles.at(x, y)).sensor == SensorKind::ladder &&
           tiles.type(tiles.at(x, y + 1)).sensor == SensorKind::ladder;
}

void add_tiles(PhysicsWorld& world, b2Body& ground, const TileMap& tiles) {
    for (int y = 0; y < tiles.height(); ++y) {
        for (int x = 0; x < tiles.width(); ++x) {
            const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
            for (const Shape& shape : tiles.type(tiles.at(x, y)).shapes) {
                if (!is_inner_rung(tiles, x, y, shape))
                    add_fixtures(world, ground, shifted(shape, cell));
            }
        }
    }
}

}  // namespace

class PhysicsLevel::Copy final : public World {
public:
    Copy(std::shared_ptr<const Level> source, int rate)
        : level{std::move(source)},
          tick_rate{rate},
          adapter{physics, {.reach = farthest_travel(*level, rate)}} {
        b2BodyDef definition;
        b2Body& ground = *physics.CreateBody(&definition);
        add_tiles(adapter, ground, level->tiles);
        for (const Shape& shape : level->shapes.shapes()) add_fixtures(adapter, ground, shape);

        definition.type = b2_kinematicBody;
        definition.allowSleep = false;
        for (const Platform& platform : level->platforms) {
            const Shape& shape = platform.shape();
            platforms.push_back(physics.CreateBody(&definition));
            add_fixtures(adapter, *platforms.back(), shifted(shape, -shape.bounds().center()));
        }
        pose_platforms(0, 0);
        while (presences.size() < StageState::max_players) presences.emplace_back(adapter);
        physics.Step(0, 0, 0);  // Pairs the new fixtures now, rather than in the first tick.
    }

    /// Puts each platform where it is after the tick `at`, with the velocity of the tick `moving`.
    void pose_platforms(Ticks at, Ticks moving) {
        for (std::size_t i = 0; i < platforms.size(); ++i) {
            const Platform& platform = level->platforms[i];
            const double degrees = std::remainder(platform.path().spin * at / tick_rate, 360.0);
            platforms[i]->SetTransform(adapter.to_units(platform.motion(at, tick_rate).pivot),
                                       static_cast<float>(math::radians(degrees)));
            const Motion motion = platform.motion(moving, tick_rate);
            platforms[i]->SetLinearVelocity(adapter.to_units(motion.velocity));
            platforms[i]->SetAngularVelocity(static_cast<float>(motion.angular_velocity));
        }
    }

    void gather(const Box& area, SurfaceList& surfaces) const override {
        adapter.gather(area, surfaces);
    }
    bool solid_at(Vec2 point, Layers mask) const override { return adapter.solid_at(point, mask); }
    void sense(const Box& area, Layers mask, SensorList& sensors) const override {
        LevelView{*level, tick, tick_rate}.sense(area, mask, sensors);
        adapter.sense(area, mask, sensors);
    }

    std::shared_ptr<const Level> level;
    int tick_rate;
    Ticks tick = 0;
    b2World physics{{0, -gravity}};
    PhysicsWorld adapter;
    std::vector<b2Body*> platforms;
    std::deque<Presence> presences;
};

PhysicsLevel::PhysicsLevel(std::shared_ptr<const Level> level, int tick_rate)
    : copy_{std::make_unique<Copy>(std::move(level), tick_rate)} {}
PhysicsLevel::PhysicsLevel(PhysicsLevel&& other) noexcept = default;
PhysicsLevel& PhysicsLevel::operator=(PhysicsLevel&& other) noexcept = default;
PhysicsLevel::~PhysicsLevel() = default;

Events PhysicsLevel::step(const Stage& stage, StageState& state, std::span<const Input> inputs) {
    const int tick_rate = copy_->tick_rate;
    assert(stage.rules().tick_rate == tick_rate);
    assert(state.tick == copy_->tick || can_rewind());
    step_scenery(state.tick + 1);

    const Events events = stage.step(state, inputs, *copy_);
    for (std::size_t i = 0; i < StageState::max_players; ++i) {
        if (i < state.players.size() && state.players[i].alive()) {
            presence(i).follow(state.players[i].character.body, stage.rules().tuning.run.max_speed,
                               tick_rate);
        } else {
            presence(i).withdraw();
        }
    }
    return events;
}

void PhysicsLevel::step_scenery(Ticks tick) {
    copy_->tick = tick;
    copy_->pose_platforms(tick > 0 ? tick - 1 : 0, tick);
    copy_->physics.Step(1.0F / static_cast<float>(copy_->tick_rate), 8, 3);
    // Box2D rounds to float and caps speeds, either of which would take a platform off its path.
    copy_->pose_platforms(tick, tick);
}

bool PhysicsLevel::can_rewind() const {
    for (const b2Body* body = physics().GetBodyList(); body != nullptr; body = body->GetNext()) {
        if (body->GetType() == b2_dynamicBody) return false;
    }
    return true;
}

const World& PhysicsLevel::world() const {
    return *copy_;
}

b2World& PhysicsLevel::physics() {
    return copy_->physics;
}

const b2World& PhysicsLevel::physics() const {
    return copy_->physics;
}

PhysicsWorld& PhysicsLevel::adapter() {
    return copy_->adapter;
}

Presence& PhysicsLevel::presence(std::size_t player) {
    assert(player < StageState::max_players);
    return copy_->presences[player];
}

}  // namespace hangtime::box2d
