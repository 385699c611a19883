#include <vector>

#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/stage/stage.hpp>

#include "bench/arena.hpp"
#include "bench/rigs.hpp"

namespace hangtime::bench {
namespace {

void count(Tally& tally, const Character& hero, const Events& events) {
    tally.grounded += hero.body.grounded;
    for (const EventRecord& event : events) {
        tally.jumps += event.type == Event::jump;
        tally.dashes += event.type == Event::dash;
        tally.grabs += event.type == Event::grab;
    }
}

class CharacterRig final : public Rig {
public:
    CharacterRig(const World& world, const Tuning& tuning, std::span<const Vec2> spawns,
                 int copies = 1)
        : world_{world}, rules_{Rules::from(tuning, tick_rate).value()}, copies_{copies} {
        for (const Vec2 spawn : spawns) heroes_.emplace_back(spawn + origin(heroes_.size()));
    }

    void tick(std::span<const Input> inputs, Tally& tally) override {
        for (std::size_t i = 0; i < heroes_.size(); ++i)
            count(tally, heroes_[i], step(heroes_[i], rules_, inputs[i], world_));
    }
    Vec2 position(std::size_t character) const override {
        return heroes_[character].body.position - origin(character);
    }
    std::size_t bytes_per_character() const override { return sizeof(Character); }

private:
    Vec2 origin(std::size_t character) const {
        return arena_origin(static_cast<int>(character) % copies_);
    }

    const World& world_;
    Rules rules_;
    int copies_;
    std::vector<Character> heroes_;
};

/// A run of the same stage for each character.
class StageRig final : public Rig {
public:
    explicit StageRig(std::span<const Vec2> spawns) {
        for (const Vec2 spawn : spawns) states_.push_back(stage_.start_at(spawn));
    }

    void tick(std::span<const Input> inputs, Tally& tally) override {
        for (std::size_t i = 0; i < states_.size(); ++i)
            count(tally, states_[i].hero(), stage_.step(states_[i], inputs[i]));
    }
    Vec2 position(std::size_t character) const override {
        return states_[character].hero().body.position;
    }
    std::size_t bytes_per_character() const override { return sizeof(StageState); }

private:
    Stage stage_ = Stage::from(arena(), {}, tick_rate).value();
    std::vector<StageState> states_;
};

}  // namespace

RigMaker on_stage() {
    return [](std::span<const Vec2> spawns) { return std::make_unique<StageRig>(spawns); };
}

RigMaker on_tiles(const Tuning& tuning) {
    return [tuning](std::span<const Vec2> spawns) {
        return std::make_unique<CharacterRig>(arena()->tiles, tuning, spawns);
    };
}

RigMaker on_box2d() {
    return
        [level = std::make_shared<box2d::PhysicsLevel>(
             box2d::PhysicsLevel::from(arena(), tick_rate).value())](std::span<const Vec2> spawns) {
            return std::make_unique<CharacterRig>(level->world(), Tuning{}, spawns);
        };
}

RigMaker on_polygons(int copies) {
    return [copies, world = polygon_arenas(copies)](std::span<const Vec2> spawns) {
        return std::make_unique<CharacterRig>(world, Tuning{}, spawns, copies);
    };
}

}  // namespace hangtime::bench
