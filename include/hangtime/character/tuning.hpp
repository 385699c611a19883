#pragma once

#include <span>
#include <string_view>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/character/move_list.hpp>
#include <hangtime/character/moves.hpp>
#include <hangtime/character/prop_params.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/impact.hpp>
#include <hangtime/juice/kick.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/squash.hpp>
#include <hangtime/motion/jump.hpp>
#include <hangtime/motion/run.hpp>
#include <hangtime/time/fixed_step.hpp>
#include <hangtime/world/mover.hpp>

namespace hangtime {

struct RespawnParams {
    double delay = 0.25;  ///< Seconds from dying to being back.
    double fall_depth =
        8;  ///< Tiles below the level, or above it if flipped, that a fall kills at.
};

/// What happens when a character's gravity turns over.
struct FlipParams {
    /// Share of the vertical speed. At 1, a fall becomes a rise of the same height.
    double speed_kept = 1;
    bool refills = false;     ///< Gives back air jumps, dashes and stamina.
    double least_bob = 0.25;  ///< Tiles that it goes on past a zone's edge, however slowly it fell.
};

struct CrateParams {
    double push_speed = 3;       ///< Tiles/s. At 0 no character can push one.
    int max_row = 64;            ///< The most crates that are pushed at once.
    double gravity = 60;         ///< Tiles/s².
    double max_fall_speed = 20;  ///< Tiles/s.
    double step_height = 0.125;  ///< Tiles of a bump in the ground that it slides over.
    double respawn_delay = 1;    ///< Seconds from breaking to being back. 0 is never.
};

/// What every kind of stock enemy in things/actors.hpp has. The defaults are a walker's.
struct ActorParams {
    double width = 0.8;      ///< Tiles.
    double height = 0.7;     ///< Tiles.
    double speed = 2;        ///< Tiles/s.
    int hits = 1;            ///< Strikes that defeat it.
    double stun_time = 0.4;  ///< Seconds for which a strike leaves it harmless.
    bool stompable = true;   ///< If not, landing on it hurts.
};

HANGTIME_API void describe(ParamTable& table, ActorParams& actor);

struct HopperParams {
    ActorParams actor{.height = 0.75, .speed = 2.6};
    double hop_height = 2.25;    ///< Tiles.
    double time_to_apex = 0.42;  ///< Seconds.
    double rest_time = 0.9;      ///< Seconds on the ground between hops.
    double sight = 8;            ///< Tiles within which it hops at a player.
};

HANGTIME_API void describe(ParamTable& table, HopperParams& hopper);

/// The bounce off an actor, as shares of `jump.height`.
struct StompParams {
    double bounce = 0.6;
    double held_bounce = 1.15;  ///< With jump held.
};

HANGTIME_API void describe(ParamTable& table, StompParams& stomp);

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

    ActorParams walker{};
    HopperParams hopper{};
    ActorParams thorny{.height = 0.8, .speed = 1.1, .hits = 2, .stompable = false};
    StompParams stomp{};
    RopeParams rope{};
    SwimParams swim{};
    FlipParams flip{};
    CrateParams crate{};
    SpringboardParams springboard{};
    PropParams props{};
};

HANGTIME_API void describe(ParamTable& table, RespawnParams& respawn);
HANGTIME_API void describe(ParamTable& table, FlipParams& flip);
HANGTIME_API void describe(ParamTable& table, CrateParams& crate);
HANGTIME_API void describe(ParamTable& table, Tuning& tuning);

struct Preset {
    std::string_view name;
    std::string_view summary;
};

HANGTIME_API std::span<const Preset> presets();

/// Sets every built-in parameter to the preset's value; a game's own moves stay as they are. The
/// name may be in any letter case.
HANGTIME_API Result<> apply_preset(Tuning& tuning, std::string_view name);

}  // namespace hangtime
