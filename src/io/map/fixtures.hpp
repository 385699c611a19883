#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_set>

#include <hangtime/stage/level.hpp>

#include "io/map/map.hpp"
#include "io/map/marking.hpp"

namespace hangtime::map {

/// Puts into a level all that is not terrain, and reads the properties that the library knows.
class Fixtures {
public:
    Fixtures(Level& level, const Map& map);

    /// Takes an object of any meaning but terrain.
    void add(LevelObject object, const Reading& reading);
    /// Lists an object at either end of a reference in `Level::objects`, whatever else it is.
    void list_if_linked(const LevelObject& object);
    /// Each message is given once.
    void warn(std::string message, bool unread = false);
    /// `grip`, `bounce` and `conveyor`, over those of `base`.
    Material material(const LevelObject& object, Material base = {});

    /// Where the best spawn's feet are. The other spawns become plain objects.
    std::optional<Vec2> take_spawn();
    std::size_t count() const { return count_; }

private:
    struct Range {
        double min;
        double max;
    };

    double number(const LevelObject& object, std::string_view name, double otherwise, Range range);
    void add_platform(LevelObject object);
    bool is_linked(const LevelObject& object) const;
    void list_unless_linked(LevelObject object);

    Level& level_;
    std::unordered_set<std::string> referred_to_;
    std::optional<LevelObject> spawn_;
    int spawn_rank_ = 0;
    std::size_t equal_spawns_ = 0;
    std::size_t count_ = 0;
};

/// The bounds of a shape; for a point, a box of this size that stands on it.
Box extent_of(const Shape& shape, Vec2 size = {1, 1});

}  // namespace hangtime::map
