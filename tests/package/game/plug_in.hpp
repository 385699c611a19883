#pragma once

#include <hangtime/character/tuning.hpp>

struct Idle {};

struct TickCounter {
    struct State {
        int ticks;
    };
    static void react(hangtime::Tick& /*tick*/, State& state) { ++state.ticks; }
};

/// Adds both moves. Each side of this call has its own copy of whatever the headers define.
#ifdef __GNUC__
[[gnu::visibility("default")]]
#endif
void add_moves(hangtime::Tuning& tuning);
