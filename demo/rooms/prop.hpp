#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/stage/stage.hpp>

namespace demo {

class Canvas;
class Game;
struct GameState;

/// Something that a prop did in a tick. `--log` prints it as `NAME TICK X Y`.
struct PropCue {
    std::string name;
    hangtime::Vec2 at{};
    double impact = 0;  ///< Above 0 it plays a light hit that strong: hit stop, shake and rumble.
    hangtime::Vec2 direction{0, -1};  ///< Of the shake.
    int dust = 0;
    int scraps = 0;
    hangtime::Color color{};  ///< Of the scraps.
};
using PropCues = std::vector<PropCue>;

/// The left mouse button over the game, or an action script's stand-in for it.
struct Pointer {
    enum class Phase : std::uint8_t { down, move, up };

    Phase phase{};
    hangtime::Vec2 at{};  ///< In the level. It means nothing for `up`.
};

/// What a room brings of its own for the hero to play with, in place of the dummy. It is made when
/// the room is entered, and lives through restarts.
class Prop {
public:
    virtual ~Prop() = default;

    /// Called before the first tick too. Sliders keep their values.
    virtual void restart(const Game& game, GameState& state) = 0;
    /// Takes the hero's tick. Override it to put more than the level in the hero's way.
    virtual hangtime::Events step_hero(const hangtime::Stage& stage, hangtime::StageState& state,
                                       const hangtime::Input& input) {
        return stage.step(state, input);
    }
    /// Follows the hero's tick, so `hit_box` and `hit_target` see the strike. `state` is the
    /// game's.
    virtual void step(const Game& game, GameState& state, PropCues& cues) = 0;
    /// Behind the hero. `alpha` goes from the last tick but one to the last.
    virtual void draw(const Canvas& world, const Game& game, double alpha) = 0;

    /// True if all that it changes is in `GameState`, and the hero meets only the level. Otherwise
    /// the room cannot be rewound or recorded.
    virtual bool rewinds() const { return false; }
    /// Gets every motion from `down` to `up`, in order, between ticks.
    virtual void point(const Pointer& /*pointer*/) {}

    /// Of its section in the panels.
    virtual const char* title() const = 0;
    /// Its sliders, which an action script moves with `prop_set KEY VALUE`.
    virtual hangtime::ParamTable params() = 0;
    /// Dear ImGui widgets above the sliders. Returns the command of a pressed button, if any.
    virtual std::string_view draw_panel(const Game& /*game*/) { return {}; }
    /// For those buttons, and for `prop NAME` in an action script.
    virtual hangtime::Result<> command(std::string_view name,
                                       const std::filesystem::path& /*user_folder*/) {
        return hangtime::Problem{"This room has no command '" + std::string{name} + "'."};
    }
};

using MakeProp = std::unique_ptr<Prop> (*)();

}  // namespace demo
