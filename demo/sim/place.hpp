#pragma once

// A level that is ready to play, with what the demo adds to it: signs, balls and a prop.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/paper/sheet.hpp>
#include <hangtime/stage/atlas.hpp>
#include <hangtime/stage/stage.hpp>

namespace demo {

struct Sign {
    hangtime::Vec2 at;  ///< The middle of its bottom edge.
    std::string title;
    std::string how;
    std::string how_by_touch{};  ///< In place of a `how` that names keys.
};

/// Where a ball starts, and comes back to.
struct BallSpot {
    hangtime::Vec2 ground;
    hangtime::Color color;
};

/// The demo's own content in a level, which an `Adventure` does not play.
struct Course {
    std::vector<std::string> needs{};  ///< The `enabled` keys of the moves that it takes.
    bool pogo_spikes = false;          ///< A downward strike bounces off them.
    std::vector<Sign> signs{};
    std::vector<hangtime::Box> burrs{};  ///< They hurt, but do not kill.
    std::vector<BallSpot> balls{};
    /// Whether one stands by the spawn, if there is no prop or ball, and the level has no object of
    /// class `dummy` to say where.
    bool dummy = true;
};

class Game;
struct GameState;

/// Something that a prop did in a tick. `--log` prints it as `NAME TICK X Y`.
struct PropEvent {
    std::string name;
    hangtime::Vec2 at{};
    double impact = 0;  ///< Above 0 it plays a light hit that strong: hit stop, shake and rumble.
    hangtime::Vec2 direction{0, -1};  ///< Of the shake.
    int dust = 0;
    int scraps = 0;
    hangtime::Color color{};  ///< Of the scraps.
};
using PropEvents = std::vector<PropEvent>;

/// The left mouse button over the game, or an action script's mouse.
struct Pointer {
    enum class Phase : std::uint8_t { down, move, up };

    Phase phase{};
    hangtime::Vec2 at{};  ///< In the level. It means nothing for `up`.
};

/// What a room adds outside the `Simulation`: sliders, or something that cannot be restored. It is
/// made when the room is entered, and lives through restarts. `PropView` draws it, and
/// `draw_prop_section` shows its panel.
class Prop {
public:
    virtual ~Prop() = default;

    /// Called before the first tick too.
    virtual void restart(const Game& game, GameState& state) = 0;
    /// Copies its part of the tuning to the state, before each tick.
    virtual void configure(const hangtime::Tuning& /*tuning*/, GameState& /*state*/) const {}
    /// Follows the hero's step, so `hit_box` and `hit_target` see the strike.
    virtual void step(const Game& /*game*/, GameState& /*state*/, PropEvents& /*events*/) {}
    /// Paper that the hero collides with, besides the level.
    virtual std::span<const hangtime::paper::Sheet> solid_sheets() const { return {}; }
    /// True if it has no `step` and no solid sheets. Otherwise the room cannot be rewound or
    /// recorded.
    virtual bool rewinds() const { return false; }

    /// Gets every motion from `down` to `up`, in order, between ticks.
    virtual void point(const Pointer& /*pointer*/) {}
    /// For the buttons of its panel, and for `prop NAME` in an action script.
    virtual hangtime::Result<> command(std::string_view name,
                                       const std::filesystem::path& /*user_folder*/) {
        return hangtime::Problem{"This room has no command '" + std::string{name} + "'."};
    }
    virtual const char* title() const = 0;
    /// The group of the tuning that it reads, in which `prop_set KEY VALUE` finds its key.
    virtual std::string group() const = 0;
};

using MakeProp = std::unique_ptr<Prop> (*)();

struct Art;

/// Adds bodies and joints to a level's copy in Box2D.
using AddBodies = void (*)(hangtime::box2d::PhysicsLevel& level);

/// The landscape and the light that a place is drawn in.
enum class Theme : std::uint8_t { meadow, dusk, hills, cave, night };

/// How one room is shown.
struct RoomLook {
    std::string title{};  ///< Empty unless the room was made for the game.
    Theme theme = Theme::meadow;
    bool secret = false;  ///< The map gives no hint of it until it is found.
    std::vector<Sign> signs{};
    std::shared_ptr<const Art> art{};  ///< Null unless it has pictures of its own.
};

/// The rooms of a world, and how each is shown. Use it from one thread.
class WorldRooms {
public:
    using ArtLoader = std::function<std::shared_ptr<const Art>(std::size_t room)>;

    /// `load_art` is called at most once for each room, and may be empty.
    WorldRooms(hangtime::Atlas atlas, ArtLoader load_art)
        : atlas_{std::move(atlas)}, load_art_{std::move(load_art)} {}

    const hangtime::Atlas& atlas() const { return atlas_; }
    /// Loads the room on first use.
    const RoomLook& look(std::size_t room) const;

private:
    hangtime::Atlas atlas_;
    ArtLoader load_art_;
    mutable std::map<std::size_t, RoomLook> looks_;
};

/// A level or a world that is ready to play. Of a world, the level and its look are the start's.
struct Place {
    std::string name;  ///< For `--room`, and for its best run.
    std::shared_ptr<const hangtime::Level> level{};
    AddBodies add_bodies = nullptr;  ///< With one, the level is played in Box2D.
    Course course{};
    std::shared_ptr<const Art> art{};  ///< Null unless it has pictures of its own.
    MakeProp make_prop = nullptr;
    std::string title{};  ///< For the player. Empty unless the level was made for the game.
    Theme theme = Theme::meadow;
    int number = 0;                ///< In the campaign, from 1. It is 0 for any other place.
    std::filesystem::path file{};  ///< Of a level in the campaign.
    bool bare = false;  ///< It has no things, as it comes from a replay of a bare `Stage`.
    std::shared_ptr<const WorldRooms> world{};  ///< Null for a lone level.
    /// Of an edited level: where its bottom left is, from that of the level that it was made from.
    std::optional<hangtime::Vec2> corner{};
    bool scored = false;      ///< It shows the time and the pickups, though it has no title.
    std::size_t players = 1;  ///< See `for_two`.
};

/// Whether it was made for the game: its map has a `title` and a `theme`.
bool is_game_level(const hangtime::Level& level);
/// Makes a place of it, with its signs. Mistakes join the level's warnings.
Place make_place(std::string name, hangtime::Level level);

/// Fails if its first room cannot be loaded.
hangtime::Result<Place> make_world_place(std::string name, hangtime::Atlas atlas,
                                         WorldRooms::ArtLoader load_art = {});

/// The level with the course added as objects, so that a recording of it needs no other file.
hangtime::Level pack_course(hangtime::Level level, const Course& course);
/// The place of any level: one that `pack_course` gave, one made for the game, or a plain one.
Place unpack_place(std::string name, hangtime::Level level);

}  // namespace demo
