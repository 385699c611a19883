#pragma once

// A level that is being blocked out. `to_tiled`, in io, makes its map, and that is what is played.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// A property that the stock game reads from a class of object.
struct DraftField {
    std::string_view name{};
    PropertyType type = PropertyType::text;
    std::string_view fallback{};  ///< What holds if it is not set.
    Range range{};                ///< Of a number.
    std::string_view first{};     ///< What a new object has, if not `fallback`.
};

/// A class of object that can be placed.
struct DraftClass {
    std::string_view meaning{};  ///< As a mapping file spells it.
    Vec2 size{1, 1};             ///< Of a new one, in tiles.
    bool resizes = true;
    std::vector<DraftField> fields{};
};

HANGTIME_API std::span<const DraftClass> draft_classes();
/// The one for a meaning, or else that of scenery.
HANGTIME_API const DraftClass& draft_class(std::string_view meaning);

struct HANGTIME_API DraftObject {
    int id = 0;  ///< From 1. A reference is a property of type `object` with this as its value.
    std::string meaning{};
    std::string kind{};
    std::string name{};
    std::string layer{};
    Shape shape{};  ///< Only its outline. The material is in `properties`.
    Properties properties{};
    /// Where a platform or a hazard goes, as offsets from its start, which is not listed.
    std::vector<Vec2> path{};
    bool by_offset = false;  ///< A path of one point is saved as `dx` and `dy`, and not as a line.
    /// What the other rooms of its world know it by, and where it leads among them.
    std::string source_id{};
    ObjectLinks links{};

    /// A point has the size of its class.
    Box bounds() const;
    /// Whether it can have a path.
    bool can_move() const { return meaning == "moving_platform" || meaning == "hazard"; }
    /// The property that sets a field, in any spelling, or null.
    const Property* field(std::string_view field_name) const;
};

struct DraftCell {
    int x = 0;
    int y = 0;

    friend bool operator==(const DraftCell&, const DraftCell&) = default;
};

struct DraftSelection {
    std::vector<int> objects{};  ///< By id.
    std::vector<DraftCell> cells{};

    bool empty() const { return objects.empty() && cells.empty(); }
};

/// From a key or a switch to what it works, or else from an object to one that it refers to.
struct DraftLink {
    int from = 0;
    int to = 0;
    bool by_flag = false;  ///< They name the same flag, and neither refers to the other.
};

/// Tiles and objects. Its coordinates are those of the level that it was made from, and stay so
/// as it grows, so `bounds().min` may be negative. An edit that fails changes nothing.
class HANGTIME_API Draft {
public:
    static constexpr int max_side = 4096;
    static constexpr int max_cells = 1 << 20;
    static constexpr std::size_t max_objects = 16384;
    /// The id that stands for the map, where a property is set.
    static constexpr int map_id = 0;

    /// A floor, a spawn and a goal.
    static Draft blank();
    /// All of the level that decides play. What no map can hold is named in `left_out`. A room of
    /// a world keeps its size.
    static Result<Draft> from(const Level& level);

    /// In whole tiles.
    Box bounds() const;
    /// False for a room of a world.
    bool grows() const { return !is_room_; }
    Tile at(DraftCell cell) const;
    const TileType& type(Tile tile) const { return types_->type(tile); }
    std::span<const DraftObject> objects() const { return objects_; }
    const DraftObject* find(int id) const;
    const Properties& properties() const { return properties_; }
    const Warnings& left_out() const { return left_out_; }
    std::vector<DraftLink> links() const;
    /// The tiles that touch this one, and it. Empty if there are more than `limit`.
    std::vector<DraftCell> island(DraftCell cell, std::size_t limit) const;

    /// Fills the rectangle between two cells. The level grows to hold it, unless it is emptied.
    Result<> fill(DraftCell first, DraftCell last, Tile tile);
    /// Returns the id. There is one spawn, so placing that moves it.
    Result<int> place(std::string_view meaning, const Box& box);
    /// Cells go by whole tiles, and replace those that they land on.
    Result<> move(const DraftSelection& selection, Vec2 by);
    /// Returns the copies. Links among them are copied too. The spawn is left out.
    Result<DraftSelection> duplicate(const DraftSelection& selection, Vec2 by);
    /// Also removes the references to them. The spawn stays.
    void erase(const DraftSelection& selection);
    /// Stretches its outline to the box.
    Result<> resize(int id, const Box& box);
    Result<> set_path(int id, std::vector<Vec2> offsets);
    /// Joins a key or a switch and a door or a mover, in either order, or leads a portal to any
    /// object. If a reference joins them already, it parts them.
    Result<> link(int from, int to);
    Result<> rename(int id, std::string name);
    /// The value of a field must suit it. Any other takes its type from its text.
    Result<> set_property(int id, std::string_view name, std::string_view value);
    void remove_property(int id, std::string_view name);

    /// Whether an edit lies between them.
    bool differs_from(const Draft& other) const;

private:
    class Importer;

    Draft() = default;
    DraftObject* object(int id);
    Properties* properties_of(int id);
    Tile& cell_at(DraftCell cell);
    /// Grows until it holds the area. A room stays as it is.
    Result<> hold(const Box& area);
    /// Sets the cells that the selection's would land on, and clears those if `lift`.
    Result<> carry(const DraftSelection& selection, Vec2 by, bool lift);

    DraftCell corner_;
    int width_ = 0;
    int height_ = 0;
    bool is_room_ = false;
    std::vector<Tile> cells_;               ///< Row by row from the bottom.
    std::shared_ptr<const TileMap> types_;  ///< It has no cells.
    std::vector<DraftObject> objects_;
    Properties properties_;
    Warnings left_out_;
    int next_id_ = 1;
};

/// A draft with undo and redo. Edits join one stroke, which is one step, until `end_stroke`.
class HANGTIME_API DraftHistory {
public:
    /// The oldest steps are forgotten past either.
    static constexpr std::size_t max_steps = 1000;
    static constexpr std::size_t max_bytes = std::size_t{128} << 20;

    using Edit = std::function<Result<>(Draft& draft)>;

    /// It starts out as saved.
    explicit DraftHistory(Draft draft);

    const Draft& draft() const { return *now_; }
    /// It is another pointer after each change, and the same again after an undo.
    const std::shared_ptr<const Draft>& snapshot() const { return now_; }

    /// A failure changes nothing.
    Result<> edit(const Edit& change);
    /// The same, in place of the stroke so far, as a drag needs.
    Result<> revise(const Edit& change);
    void end_stroke();

    bool can_undo() const { return !undo_.empty() || now_ != start_; }
    bool can_redo() const { return !redo_.empty() && now_ == start_; }
    void undo();
    void redo();

    bool unsaved() const { return now_ != saved_; }
    void mark_saved() { saved_ = now_; }

private:
    Result<> apply(Draft draft, const Edit& change);

    std::shared_ptr<const Draft> now_;
    std::shared_ptr<const Draft> start_;  ///< Of the stroke.
    std::shared_ptr<const Draft> saved_;
    std::deque<std::shared_ptr<const Draft>> undo_;
    std::vector<std::shared_ptr<const Draft>> redo_;
};

/// An edited room of a world.
struct DraftRoom {
    std::size_t room = 0;
    std::shared_ptr<const Draft> draft{};  ///< Made from that room.
    std::shared_ptr<const Level> level{};  ///< What its map loads as.
};

/// The world with those rooms in place of its own, and its links and doors joined again. It loads
/// every room.
HANGTIME_API Result<Atlas> swap_rooms(const Atlas& world, std::span<const DraftRoom> edited);

}  // namespace hangtime
