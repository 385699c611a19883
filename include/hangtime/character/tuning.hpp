#pragma once

#include <hangtime/base/params.hpp>
#include <hangtime/character/move_list.hpp>
#include <hangtime/character/moves/climb.hpp>
#include <hangtime/character/moves/crouch.hpp>
#include <hangtime/character/moves/dash.hpp>
#include <hangtime/character/moves/fast_fall.hpp>
#include <hangtime/character/moves/knockback.hpp>
#include <hangtime/character/moves/ladder.hpp>
#include <hangtime/character/moves/ledge_grab.hpp>
#include <hangtime/character/moves/momentum.hpp>
#include <hangtime/character/moves/strike.hpp>
#include <hangtime/character/moves/wall.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/impact.hpp>
#include <hangtime/juice/kick.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/squash.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/motion/run.hpp>
#include <hangtime/time/hit_stop.hpp>
#include <hangtime/world/mover.hpp>

namespace hangtime {

struct RespawnParams {
    double delay = 0.25;    ///< Seconds from dying to being back.
    double fall_depth = 8;  ///< Tiles below the level at which a fall kills.
};

/// Every number that a designer tunes. Each member is a table of the tuning file.
struct Tuning {
    RunParams run{};
    JumpParams jump{};
    BodyParams body{};
    AssistParams assist{};
    MaterialParams material{};
    PlatformParams platform{};
    FastFallParams fast_fall{};
    WallParams wall{};
    ClimbParams climb{};
    LedgeGrabParams ledge_grab{};
    LadderParams ladder{};
    CrouchParams crouch{};
    DashParams dash{};
    StrikeParams strike{};
    HurtParams hurt{};
    RespawnParams respawn{};

    // Presentation: the simulation never reads these.
    HitStopParams hit_stop{};
    FlashParams flash{};
    ShakeParams shake{};
    SquashParams squash{};
    CameraParams camera{};
    KickParams kick{};
    Impacts impact{};

    MoveList moves{};  ///< The game's own.
};

void describe(ParamTable& table, RespawnParams& respawn);
void describe(ParamTable& table, Tuning& tuning);

}  // namespace hangtime
