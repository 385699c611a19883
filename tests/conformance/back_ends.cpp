// A new back end passes the whole suite by adding a class and two lines here.
#include <hangtime/box2d/physics_level.hpp>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

class CoreBackEnd final : public BackEnd {
public:
    explicit CoreBackEnd(const Stage& stage) : stage_{stage}, view_{stage.world_at(0)} {}

    Events step(StageState& state, const Input& input) override {
        view_ = stage_.world_at(state.tick + 1);
        return stage_.step(state, input);
    }
    const World& world() const override { return view_; }

private:
    const Stage& stage_;
    LevelView view_;
};

class Box2dBackEnd final : public BackEnd {
public:
    explicit Box2dBackEnd(const Stage& stage)
        : stage_{stage},
          level_{box2d::PhysicsLevel::from(std::make_shared<Level>(stage.level()),
                                           stage.rules().tick_rate())
                     .value()} {}

    Events step(StageState& state, const Input& input) override {
        return level_.step(stage_, state, {&input, 1});
    }
    const World& world() const override { return level_.world(); }

private:
    const Stage& stage_;
    box2d::PhysicsLevel level_;
};

template <class Kind>
std::unique_ptr<BackEnd> make(const Stage& stage) {
    return std::make_unique<Kind>(stage);
}

const std::vector<Variant> variants{
    {"core", make<CoreBackEnd>, 1e6},
    {"core_mirrored", make<CoreBackEnd>, 1e6, true},
    {"box2d", make<Box2dBackEnd>, 1000},
    {"box2d_mirrored", make<Box2dBackEnd>, 1000, true},
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(, Conformance, testing::ValuesIn(variants),
                         testing::PrintToStringParamName());

}  // namespace hangtime::test
