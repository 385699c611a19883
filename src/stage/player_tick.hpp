#pragma once

#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// One player's share of a stage's tick: zones, the character, then what it has run into.
struct PlayerTick {
    Player& player;
    std::uint8_t actor;
    Ticks tick;
    const Level& level;
    const Rules& rules;
    std::span<const std::optional<Rules>> zone_rules;
    const World& world;
    TakenPickups& taken;
    UnreportedPickups& unreported;
    Events& events;

    void run(const Input& input) const;

private:
    const Rules& feel_zones(SensorList& zones) const;
    bool may_meet_anything() const;
    void meet_sensors(const Rules& local, const SensorList& zones) const;
    void meet_springs(const Rules& local, const Box& box) const;
    void meet_marks(const Box& box) const;
    void take(std::uint32_t pickup) const;
    void report_pickups() const;
    bool has_room_for_pickup() const;
    void die() const;
    void wait_to_respawn() const;
    void emit(Event type, double strength = 0, std::uint32_t id = 0) const;
};

}  // namespace hangtime
