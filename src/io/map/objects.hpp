#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hangtime/base/params.hpp>
#include <hangtime/stage/level.hpp>

#include "io/map/evidence.hpp"
#include "io/map/map.hpp"

namespace hangtime::map {

/// Collects what `terrain_property` reads.
class PropertyCollector {
public:
    using Grid = detail::TerrainProperties::Grid;
    /// An index in `TerrainProperties::sets`; nothing for a thing without properties.
    using Set = std::optional<std::uint32_t>;

    /// Each tag becomes a property that is true.
    Set add(Properties properties, std::span<const std::string> tags = {}) {
        for (const std::string& tag : tags)
            properties.push_back({tag, "true", PropertyType::boolean});
        if (properties.empty()) return std::nullopt;
        all_.sets.push_back(std::move(properties));
        return static_cast<std::uint32_t>(all_.sets.size() - 1);
    }

    Set of_tile(const Map& map, const Layer& layer, std::uint32_t index) {
        const auto [known, added] = tiles_.try_emplace(index);
        if (!added) return known->second;
        const TileInfo& tile = map.tiles[index];
        Properties properties = tile.properties;
        if (layer.type == LayerType::values && !tile.kind.empty())
            properties.push_back({"identifier", tile.kind});
        return known->second = add(std::move(properties), tile.tags);
    }

    void attach(Set set, std::uint32_t surface_id) {
        if (set) all_.by_id.emplace_back(surface_id, *set);
    }

    void add_grid(Grid grid) {
        if (grid.cells.empty()) return;
        const auto before = [](const auto& a, const auto& b) {
            return std::pair{a.row, a.column} < std::pair{b.row, b.column};
        };
        if (!std::is_sorted(grid.cells.begin(), grid.cells.end(), before))
            std::stable_sort(grid.cells.begin(), grid.cells.end(), before);
        all_.grids.push_back(std::move(grid));
    }

    std::shared_ptr<const detail::TerrainProperties> finish() && {
        if (all_.grids.empty() && all_.by_id.empty()) return nullptr;
        std::sort(all_.by_id.begin(), all_.by_id.end());
        return std::make_shared<detail::TerrainProperties>(std::move(all_));
    }

private:
    detail::TerrainProperties all_;
    std::map<std::uint32_t, Set> tiles_;
};

/// The bounds of a shape; for a point, a box of this size that stands on it.
Box extent_of(const Shape& shape, Vec2 size = {1, 1});

/// Adds everything but terrain to a level, and reads the properties that the library knows.
class ObjectBuilder {
public:
    ObjectBuilder(Level& level, PropertyCollector& collector)
        : level_{level}, collector_{collector} {}

    /// `is` says what it is to a bare `Stage`. Terrain must already be built.
    void add(LevelObject object, const Classification& is);
    /// Skips a message that was already given.
    void warn(std::string message, bool unread = false);
    /// `grip`, `bounce` and `conveyor`, over those of `base`.
    Material material(const LevelObject& object, Material base = {});

    /// Fills in `Level::objects`, and returns the bounds of the best spawn. A room also lists
    /// what a link from another room may lead to.
    std::optional<Box> finish(bool is_room = false);
    int spawn_rank() const { return spawn_ ? std::max(spawn_rank_, 1) : 0; }
    std::size_t count() const { return objects_.size(); }

private:
    struct Entry {
        LevelObject object;
        bool listed;        ///< It is left to the game, or a game may be reading it itself.
        std::size_t order;  ///< Among those listed.
    };

    double number(const LevelObject& object, std::string_view name, double fallback, Range range);
    void add_platform(const LevelObject& object);
    /// Returns whether it is the best so far.
    bool add_spawn(int rank);
    void list_objects(bool is_room);

    Level& level_;
    PropertyCollector& collector_;
    std::vector<Entry> objects_;
    Vocabulary words_;
    std::optional<std::size_t> spawn_;  ///< An index in `objects_`.
    int spawn_rank_ = 0;
    std::size_t equal_spawns_ = 0;
};

}  // namespace hangtime::map
