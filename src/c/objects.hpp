#pragma once

// What is behind the handles that more than one file uses.

#include <map>
#include <optional>
#include <set>

#include <hangtime/config/file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/juice/feedback.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/world/box_index.hpp>

#include "c/boundary.hpp"

namespace hangtime::c {

struct GameObject;
struct StateObject;

/// Terminated copies of texts, which stay where they are.
class Texts {
public:
    const char* keep(std::string_view text) { return kept_.emplace(text).first->c_str(); }

private:
    std::set<std::string> kept_;
};

/// The members of a struct of the host's.
class Fields {
public:
    static constexpr std::int32_t max_numbers = 4096;

    /// Refuses members that overlap, and any gap that padding does not explain.
    Fields(const ht_field* fields, std::int32_t count, std::int32_t bytes);

    std::size_t bytes() const { return bytes_; }
    /// `data` is within the table's sample, and aligned for any member.
    void describe(StateTable& table, const std::string& prefix, void* data) const;

private:
    struct Number {
        std::string name;
        ht_field_type type;
        std::size_t offset;
        FieldInfo info;
    };

    std::vector<Number> numbers_;
    std::size_t bytes_;
};

/// Letters, digits and `_`.
std::string name_of(const char* text, const char* what);

struct TuningObject : Object {
    using Handle = ht_tuning;
    static constexpr Kind kind = Kind::tuning;

    /// A watched file gives `loaded`, over `defaults`.
    struct Watch {
        FileWatcher watcher;
        ParamValues defaults;
        ParamValues loaded;
    };
    struct OwnMove {
        std::size_t offset;  ///< In `Character::custom_state`.
        std::size_t bytes;
    };

    TuningObject(const Tuning& tuning, int tick_rate);

    const Warnings* warnings() const override { return &latest_warnings; }
    /// Takes these values, as do its games, or else changes nothing.
    void adopt(const Tuning& tuning);
    /// After its list of moves has changed.
    void index();
    Moves moves_named(const char* name) const;

    Rules rules;
    Tuning values;
    ParamTable table;  ///< Of `values`.
    Accessibility accessibility;
    Warnings latest_warnings;
    std::optional<Watch> watch;
    std::vector<OwnMove> own_moves;
    std::map<std::string, Moves, std::less<>> move_names;
    std::vector<std::weak_ptr<GameObject>> games;
    std::atomic<bool> has_characters{false};  ///< Then its moves are fixed.
    Texts texts;
};

struct ClockObject : Object {
    using Handle = ht_clock;
    static constexpr Kind kind = Kind::clock;

    FixedStep clock;
};

/// An `ht_shape` that has been checked.
struct Piece {
    explicit Piece(const ht_shape& shape);

    void gather(SurfaceList& surfaces) const;
    bool solid_at(Vec2 point, Layers mask) const;
    void sense(const Box& area, Layers mask, SensorList& sensors) const;

    ht_shape_kind kind;
    Surface surface;  ///< Of a box, its ends are opposite corners.
};

/// `none` for a shape that blocks.
SensorKind sensor_of(ht_shape_kind kind);

struct WorldObject : Object {
    using Handle = ht_world;
    static constexpr Kind kind = Kind::world;

    bool only_tiles() const { return gather == nullptr && moving.empty() && fixed.empty(); }

    TileMap tiles;
    std::vector<Piece> fixed;
    BoxIndex fixed_index;
    std::vector<Piece> moving;
    std::vector<Piece> spare;  ///< The next `moving` while it is checked, kept for its storage.
    ht_gather_fn gather = nullptr;
    void* user = nullptr;
};

/// All the parts of a world together. `data` is passed to its callback.
class WholeWorld final : public World {
public:
    explicit WholeWorld(const WorldObject& world, const void* data = nullptr)
        : world_{world}, data_{data} {}

    /// Itself, or the tiles if they are all there is.
    const World& quickest() const {
        return world_.only_tiles() ? static_cast<const World&>(world_.tiles) : *this;
    }

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    const Surface* level_floor(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    bool only_tiles_in(const Box& area) const;
    template <class Visit>
    void each_piece(const Box& area, Visit visit) const;

    const WorldObject& world_;
    const void* data_;
};

/// The first sensor of that kind that the character is in.
std::optional<Sensor> sensed(const World& world, const Character& hero, SensorKind kind);

struct LevelData : Object {
    using Handle = ht_level;
    static constexpr Kind kind = Kind::level;

    LevelData(WorldFile loaded, bool with_art);

    const Warnings* warnings() const override { return &file.warnings; }

    WorldFile file;
    std::vector<Box> rooms;  ///< In world coordinates.
    bool has_art;
    std::map<std::size_t, LevelArt> art;  ///< Of the rooms that have been looked at.
    std::vector<ht_quad> quads;
    Texts texts;
};

/// A character where it lives: alone, or as a player in a state.
struct Hero {
    Character& character;
    const Rules& rules;
    const TuningObject& tuning;
    Events* events;  ///< Null if it is read-only.
    std::uint8_t index = 0;
    Vec2 origin{};                   ///< Of its positions, in world coordinates.
    const Player* player = nullptr;  ///< In the stock game.
};

struct CharacterObject : Object {
    using Handle = ht_character;
    static constexpr Kind kind = Kind::character;

    CharacterObject() = default;
    CharacterObject(StateObject& in, std::size_t index) : state{&in}, player{index} {}

    Hero read();
    Hero write();

    StateObject* state = nullptr;  ///< Null if it is alone, when the rest counts.
    std::size_t player = 0;
    std::shared_ptr<TuningObject> tuning;
    bool busy = false;
    Character character;
    Events events;
};

/// What `ht_state_look` found.
struct Drawing {
    std::vector<ht_thing> things;
    std::vector<ht_vec2> points;
    Texts texts;
};

/// A state of its own, or a window on one that a tool or a callback has.
struct StateObject : Object {
    using Handle = ht_state;
    static constexpr Kind kind = Kind::state;

    struct Window {
        void* state = nullptr;  ///< Null between the callbacks that it is for.
        /// The game as this state is tuned. Null is the game as it is tuned now.
        const GameInterface* play = nullptr;
        const GameFacts* facts = nullptr;
        const Events* events = nullptr;
        Events* new_events = nullptr;  ///< The same, unless it is read-only.
        bool busy = false;
    };

    explicit StateObject(GameObject& of) : game{of} {}

    const void* read() const;
    void* write() const;
    const GameInterface& play() const;
    const GameFacts& facts() const;
    /// Fails unless the game is the stock one or builds on it.
    const Adventure& adventure() const;
    const AdventureState& stock() const;
    /// Of its positions, in world coordinates.
    Vec2 origin() const;
    ht_character* character(std::size_t player);
    /// Makes it a read-only window on a tool's state.
    void show(const AnyGame& tuned, const void* state, const Events& events);

    GameObject& game;
    Window window;
    std::array<std::unique_ptr<Lent<CharacterObject>>, HT_MAX_PLAYERS> characters;
    Drawing drawing;

    // For a state of its own.
    std::shared_ptr<GameObject> owner;
    AnyState own;
    Events own_events;
};

/// Fails for a window outside its callback.
StateObject& live_state(const ht_state* handle);

struct GameObject : Object {
    using Handle = ht_game;
    static constexpr Kind kind = Kind::game;

    /// Where the host's data is in a state.
    struct Data {
        std::size_t offset = 0;
        std::size_t bytes = 0;
    };

    const AnyGame& any() const { return *tuned; }
    Vec2 origin_of(std::size_t room) const { return level ? level->rooms[room].min : Vec2{}; }

    std::shared_ptr<TuningObject> tuning;
    std::shared_ptr<const LevelData> level;  ///< Null in a world of the host's.
    std::size_t players = 1;
    std::optional<AnyGame> tuned;
    std::optional<Data> data;                     ///< Only a host's game has it.
    std::unique_ptr<Lent<StateObject>> callback;  ///< What a host's game passes to its callbacks.
};

/// With no `tuned` yet. Once it has one, `publish_game` makes it follow the tuning.
std::shared_ptr<GameObject> new_game(ht_level* level, ht_tuning* tuning, std::int32_t players);
AnyGame stock_game_of(const GameObject& game);
ht_game* publish_game(std::shared_ptr<GameObject> game);

/// One for each player.
class Inputs {
public:
    Inputs(const ht_input* inputs, std::int32_t count, std::size_t players) {
        if (count < 0 || static_cast<std::size_t>(count) != players) refuse(count, players);
        if (inputs == nullptr) refuse_null("inputs");
        for (std::size_t i = 0; i < players; ++i) list_.push(input_of(inputs[i]));
    }

    operator std::span<const Input>() const { return {list_.begin(), list_.size()}; }

private:
    [[noreturn]] static void refuse(std::int32_t count, std::size_t players);

    FixedList<Input, HT_MAX_PLAYERS> list_;
};

/// Has a tick build its events in place, since they are too large to copy on every tick.
template <class TakeTick>
std::size_t tick_into(Events& events, const TakeTick& take_tick) {
    return (::new (static_cast<void*>(&events)) Events(take_tick()))->size();
}

}  // namespace hangtime::c
