#include <hangtime/stage/level_view.hpp>
#include <hangtime/world/mover.hpp>

#include "support/printers.hpp"

namespace hangtime::test {
namespace {

TEST(Mover, ARetreatingWallBlocksByHowFarTheBodyGoesNotByItsFinalVelocity) {
    const Shape wall{.points = {{1, 0}, {1, 5}}, .closed = false};
    const Level level{.platforms = {{wall, {.offset = {9, 0}, .speed = 1}}}};
    Body body{.position = {0.625, 1}};
    move_body(body, {0.3, 0}, MoverRules::from({}, {}, 60), LevelView{level, 1, 60});
    EXPECT_THAT(body.position, near({0.625, 1}));
    EXPECT_FALSE(body.crushed);
}

}  // namespace
}  // namespace hangtime::test
