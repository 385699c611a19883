// `PhysicsLevel`: a level copied into a Box2D world of its own.

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/box2d/physics_level.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d {
namespace {

Shape shifted(Shape shape, Vec2 by) {
    for (Vec2& point : shape.points) point += by;
    return shape;
}

/// Tiles that any point of any platform can move in a tick.
double farthest_travel(const Level& level, int tick_rate) {
    double fastest = 0;
    for (const Platform& platform : level.platforms)
        fastest = std::max(fastest, platform.top_speed());
    return fastest / tick_rate;
}

/// Only the top of a ladder can be stood on.
bool is_inner_rung(const TileMap& tiles, int x, int y, const Shape& shape) {
    return shape.one_way && shape.bounds().min.y == 1 &&
           tiles.type(tiles.at(x, y)).sensor == SensorKind::ladder &&
           tiles.type(tiles.at(x, y + 1)).sensor == SensorKind::ladder;
}

void add_tiles(PhysicsWorld& world, BodyHandle ground, const TileMap& tiles) {
    for (int y = 0; y < tiles.height(); ++y) {
        for (int x = 0; x < tiles.width(); ++x) {
            const Vec2 cell{static_cast<double>(x), static_cast<double>(y)};
            for (const Shape& shape : tiles.type(tiles.at(x, y)).shapes) {
                if (!is_inner_rung(tiles, x, y, shape))
                    add_fixtures(world, ground, shifted(shape, cell),
                                 engine::level_fixture_def(shape));
            }
        }
    }
}

}  // namespace

class PhysicsLevel::Impl final : public World {
    /// It comes first, so that the world outlives the presences.
    struct Owner {
        WorldHandle world;
        ~Owner() { engine::destroy_world(world); }
    } owner_;

public:
    Impl(WorldHandle physics, std::shared_ptr<const Level> source, int rate)
        : owner_{physics},
          level{std::move(source)},
          tick_rate{rate},
          adapter{physics,
                  {.reach = std::max(farthest_travel(*level, rate), WorldOptions{}.reach)}},
          listener{engine::apply_marks_to_bodies(adapter)} {
        BodyHandle ground = engine::create_body(physics, b2_staticBody);
        add_tiles(adapter, ground, level->tiles);
        for (const Shape& shape : level->shapes.shapes())
            add_fixtures(adapter, ground, shape, engine::level_fixture_def(shape));

        for (const Platform& platform : level->platforms) {
            const Shape& shape = platform.shape();
            platforms.push_back(engine::create_body(physics, b2_kinematicBody));
            add_fixtures(adapter, platforms.back(), shifted(shape, -shape.bounds().center()),
                         engine::level_fixture_def(shape));
        }
        pose_platforms(0, 0);
        while (presences.size() < StageState::max_players) presences.emplace_back(adapter);
        engine::step(physics, 0);  // Pairs the new fixtures now, rather than in the first tick.
    }

    /// Puts each platform where it is after the tick `at`, with the velocity of the tick `moving`.
    void pose_platforms(Ticks at, Ticks moving) {
        for (std::size_t i = 0; i < platforms.size(); ++i) {
            const Platform& platform = level->platforms[i];
            const double degrees = std::remainder(platform.path().spin * at / tick_rate, 360.0);
            engine::set_pose(platforms[i], adapter.to_units(platform.motion(at, tick_rate).pivot),
                             math::radians(degrees));
            const Motion motion = platform.motion(moving, tick_rate);
            engine::set_velocity(platforms[i], adapter.to_units(motion.velocity),
                                 static_cast<float>(motion.angular_velocity));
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
    PhysicsWorld adapter;
    std::shared_ptr<void> listener;
    std::vector<BodyHandle> platforms;
    std::deque<Presence> presences;
};

Result<PhysicsLevel> PhysicsLevel::from(std::shared_ptr<const Level> level, int tick_rate) {
    if (!level) return Problem{"there is no level to copy into Box2D"};
    if (const Result<Rules> rules = Rules::from({}, tick_rate); !rules) return rules.error();
    const auto physics = engine::create_world(from_vec2<b2Vec2>({0, -gravity}));
    if (!physics) return Problem{"Box2D's limit on worlds is reached; destroy one first"};
    return PhysicsLevel{std::make_unique<Impl>(*physics, std::move(level), tick_rate)};
}

PhysicsLevel::PhysicsLevel(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
PhysicsLevel::PhysicsLevel(PhysicsLevel&& other) noexcept = default;
PhysicsLevel& PhysicsLevel::operator=(PhysicsLevel&& other) noexcept = default;
PhysicsLevel::~PhysicsLevel() = default;

Events PhysicsLevel::step(const Stage& stage, StageState& state, std::span<const Input> inputs) {
    const int tick_rate = impl_->tick_rate;
    HANGTIME_ASSERT(stage.rules().tick_rate() == tick_rate);
    HANGTIME_ASSERT(state.tick == impl_->tick || can_rewind());
    step_scenery(state.tick + 1);

    const Events events = stage.step(state, inputs, *impl_);
    for (std::size_t i = 0; i < StageState::max_players; ++i) {
        if (i < state.players.size() && state.players[i].alive()) {
            presence(i).follow(state.players[i].character.body,
                               stage.rules().tuning().run.max_speed, tick_rate);
        } else {
            presence(i).withdraw();
        }
    }
    return events;
}

void PhysicsLevel::step_scenery(Ticks tick) {
    impl_->tick = tick;
    impl_->pose_platforms(tick > 0 ? tick - 1 : 0, tick);
    engine::step(physics(), 1.0F / static_cast<float>(impl_->tick_rate));
    // Box2D rounds to float and caps speeds, either of which would take a platform off its path.
    impl_->pose_platforms(tick, tick);
}

bool PhysicsLevel::can_rewind() const {
    return !engine::has_dynamic_body(physics());
}

const World& PhysicsLevel::world() const {
    return *impl_;
}

WorldHandle PhysicsLevel::physics() const {
    return impl_->adapter.physics();
}

PhysicsWorld& PhysicsLevel::adapter() {
    return impl_->adapter;
}

Presence& PhysicsLevel::presence(std::size_t player) {
    HANGTIME_ASSERT(player < StageState::max_players);
    return impl_->presences[player];
}

}  // namespace hangtime::box2d
