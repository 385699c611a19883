#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "io/map/evidence.hpp"
#include "io/map/layers.hpp"
#include "io/map/map.hpp"
#include "io/map/mapping.hpp"
#include "io/map/slopes.hpp"

namespace hangtime::map {

/// Decides what each tile and object of a map means. The first of these that speaks decides:
///
/// 1. The mapping, for the thing itself.
/// 2. The thing's own properties, class, tags and name, or else its image's (evidence.hpp).
/// 3. Its layer (layers.hpp), and the other things in that.
/// 4. What the level would lack otherwise: ground, or a goal.
///
/// The map and mapping must outlive it. For `guess_ground` and `least_goal_rank`, see `RoomBuild`.
class Interpreter {
public:
    Interpreter(const Map& map, const LevelMapping& mapping, bool guess_ground = true,
                int least_goal_rank = 0, bool is_room = false);

    /// For a tile that the layer uses.
    const Classification& of_tile(std::size_t layer, std::uint32_t tile) const;
    /// For an object of that layer.
    const Classification& of_object(std::size_t layer, const Object& object) const;
    bool has(Meaning meaning) const;
    /// Whether something is solid without a fallback.
    bool marks_ground() const { return marks_ground_; }
    /// Of its surest goal; 0 if it has none.
    int goal_rank() const { return goal_rank_; }
    /// Whether it should have an end of its own, and has none.
    bool lacks_goal() const { return lacks_goal_; }
    /// Whether the whole layer is a backdrop or decoration.
    bool is_scenery(std::size_t layer) const { return roles_[layer].topic == Topic::backdrop; }

    /// The key of a mapping file for this tile or this object alone.
    MappingKey own_key(std::size_t layer, const TileInfo& tile) const;
    MappingKey own_key(const Object& object) const;

    /// The fallback that was used, and the mapping's keys that match nothing.
    const Warnings& warnings() const { return warnings_; }

private:
    struct UsedTile {
        std::size_t count = 0;
        Classification is{};
        bool by_layer = false;  ///< It says nothing itself.
    };
    struct UsedObject {
        Classification is{};
        bool by_layer = false;
    };
    struct Contents {
        std::map<std::uint32_t, UsedTile> tiles{};
        std::vector<UsedObject> objects{};
    };

    /// What the level's labels have settled about its ground.
    struct Marked {
        std::size_t front = 0;     ///< The frontmost layer with tiles.
        bool ground = false;       ///< Something is solid.
        bool footing = false;      ///< Something can be stood on.
        bool collision = false;    ///< Its collision is kept apart from its pictures.
        bool by_property = false;  ///< A layer is solid by a property.
    };
    /// That something unmarked is the ground, from the most to the least.
    enum Likeliness : std::uint8_t { shaped_tile, any_tile, plain_object, backdrop, never };

    std::optional<Classification> mapped(const Labels& labels) const;
    std::optional<Classification> mapped_tile(std::size_t layer, const TileInfo& tile) const;
    std::optional<Classification> mapped_object(std::size_t layer, const Object& object) const;
    Evidence evidence_in(std::size_t layer, const Labels& labels, const TileInfo* tile) const;
    void decide_tile(std::size_t layer, const TileInfo& tile, UsedTile& used) const;
    UsedObject decide_object(std::size_t layer, const Object& object) const;
    UsedObject fit_to_outline(std::size_t layer, const Object& object, UsedObject used,
                              bool labelled) const;
    Meaning bare_meaning(std::size_t layer, const Object& object) const;

    void compare_tiles(std::size_t layer);
    void compare_values(std::size_t layer);
    void compare_objects(std::size_t layer);
    void find_enemy_walls();
    void find_item_blocks();
    Marked find_marked();
    Likeliness likeliness(const Marked& marked, std::size_t layer, const TileInfo* tile,
                          const Object* object) const;
    static void settle_unmarked(Classification& is, const Role& role, const Marked& marked,
                                Likeliness own, Likeliness best);
    void find_ground(bool guess);
    void find_slopes();
    void choose_goal(int least_rank);
    void find_end_layer();
    void doubt_leftovers();
    void doubt_plain_walls();
    /// Calls `visit(layer, classification, by_layer, tile, object)`, with one of the two null.
    template <class Visit>
    void for_all(const Visit& visit);

    const Map& map_;
    const LevelMapping& mapping_;
    Vocabulary words_;
    SlopeReader slopes_;
    std::vector<Role> roles_;
    std::vector<Contents> layers_;
    Warnings warnings_;
    bool marks_ground_ = false;
    int goal_rank_ = 0;
    bool lacks_goal_ = false;
};

}  // namespace hangtime::map
