// The tiles are in assets/rooms/ball.txt. The gaps are made for the default `BallParams`.
#include "rooms/ball_room.hpp"

#include <array>

#include <hangtime/io/level_file.hpp>

#include "platform/assets.hpp"
#include "view/balls.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

constexpr Color ivory = Color::from_hex(0xfffff8);

/// In pairs: one to strike, and one to pot.
constexpr std::array<BallSpot, 8> ball_spots{{
    {{5, 3}, ivory},
    {{6.6, 3}, palette::gold},
    {{17.5, 3}, ivory},
    {{21.6, 3}, palette::danger_lit},
    {{27.5, 3}, ivory},
    {{46, 3}, palette::water},
    {{57.5, 3}, ivory},
    {{54, 3}, palette::rubber},
}};

class BallProp final : public Prop {
public:
    void restart(const Game& /*game*/, GameState& state) override { billiards_.rack(state.balls); }
    void step(const Game& game, GameState& state, PropCues& cues) override {
        billiards_.step(game, state, cues);
    }
    void draw(const Canvas& world, const Game& game, double alpha) override {
        draw_balls(world, billiards_, game.state().balls, (1 - alpha) / game.rules().tick_rate());
        draw_aim(world, billiards_, game);
    }
    bool rewinds() const override { return true; }
    const char* title() const override { return "Balls"; }
    hangtime::ParamTable params() override { return params_of(billiards_.params); }

private:
    Billiards billiards_{ball_spots};
};

hangtime::Result<hangtime::Level> make_ball_level() {
    auto level = hangtime::load_level(asset("rooms/ball.txt"));
    if (!level) return level;
    for (const double x : {15.5, 25.5, 52.0})
        level->checkpoints.push_back(Box::standing_at({x, 3}, {1, 2}));
    return level;
}

Course make_ball_course() {
    return {
        .signs = {
            {{6, 6.5}, "Pot the yellow ball", "Strike. Hold up to hit high, or down to hit low"},
            {{19.5, 6.5}, "Draw", "Hit low, or the white ball follows it in"},
            {{29, 6.5}, "Follow", "Only top spin carries as far as the blue ball"},
            {{56.5, 6.5}, "Bank", "Off the wall, and back to the purple ball"},
        }};
}

}  // namespace

Room ball_room() {
    return {.name = "ball",
            .make_level = make_ball_level,
            .make_course = make_ball_course,
            .make_prop = []() -> std::unique_ptr<Prop> { return std::make_unique<BallProp>(); }};
}

}  // namespace demo
