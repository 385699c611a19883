#include <hangtime/base/params.hpp>
#include <hangtime/juice/feedback.hpp>

namespace hangtime {

void describe(ParamTable& table, Accessibility& settings) {
    const auto share = [](std::string_view help) {
        return ParamInfo{Unit::factor, {0, 1}, {0, 1}, help};
    };
    table.add("shake", settings.shake, share("How much the screen shakes and jolts."));
    table.add("flash", settings.flash, share("How brightly things flash."));
    table.add("hit_stop", settings.hit_stop, share("How long hits freeze and slow the game."));
    table.add("rumble", settings.rumble, share("How strongly the gamepad rumbles."));
    table.add(
        "game_speed", settings.game_speed,
        {Unit::factor, {0.1, 2}, {0.25, 1}, "Slows the whole game. Every jump stays the same."});
}

}  // namespace hangtime
