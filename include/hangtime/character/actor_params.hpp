#pragma once

// The tuning of the stock enemies in things/actors.hpp.

#include <hangtime/base/params.hpp>

namespace hangtime {

/// What every kind of actor has. The defaults are a walker's.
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

}  // namespace hangtime
