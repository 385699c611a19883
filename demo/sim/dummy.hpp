#pragma once

#include <optional>

#include <hangtime/base/state_table.hpp>
#include <hangtime/stage/stage.hpp>

namespace demo {

/// Something to hit: a character that is never given any input.
struct Dummy {
    hangtime::Character character;
    hangtime::Vec2 home;
    hangtime::Ticks idle_ticks = 0;

    static hangtime::Rules make_rules(int tick_rate);
    static Dummy at(hangtime::Vec2 feet, const hangtime::Rules& rules,
                    const hangtime::World& world);
    /// One on free ground a few tiles from the spawn, if there is any.
    static std::optional<Dummy> place(hangtime::Vec2 spawn, const hangtime::Rules& rules,
                                      const hangtime::World& world);

    /// It goes home, with a `respawn` event, once it is lost or has been left alone elsewhere.
    hangtime::Events step(const hangtime::Rules& rules, const hangtime::World& world);
    /// `direction` is -1 or 1.
    void knock_back(const hangtime::Rules& rules, int direction, bool heavy);
};

void describe(hangtime::StateTable& table, Dummy& dummy);

}  // namespace demo
