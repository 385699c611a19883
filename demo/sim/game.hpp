#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <hangtime/base/containers.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/stage/recording.hpp>

#include "sim/simulation.hpp"

namespace demo {

enum class Effect : std::uint8_t {
    hit_stop,
    shake,
    flash,
    knockback,
    squash,
    particles,
    camera_lag,
    rumble,
    coyote_time,
    jump_buffer,
    jump_cut,
    fast_fall,
};
using Effects = hangtime::Flags<Effect>;

struct EffectInfo {
    Effect effect;
    const char* name;
    const char* help;
};

inline constexpr std::array effect_infos{
    EffectInfo{Effect::hit_stop, "Hit stop", "A hit freezes the game for a few ticks."},
    EffectInfo{Effect::shake, "Shake", "Hits and hard landings shake the view."},
    EffectInfo{Effect::flash, "Flash", "Whoever is hit turns white for a moment."},
    EffectInfo{Effect::knockback, "Knockback", "A hit throws the dummy."},
    EffectInfo{Effect::squash, "Squash", "Bodies stretch in flight and flatten on landing."},
    EffectInfo{Effect::particles, "Dust", "Feet raise dust, and hits throw scraps."},
    EffectInfo{Effect::camera_lag, "Soft camera", "The view eases after the hero."},
    EffectInfo{Effect::rumble, "Rumble", "The gamepad feels hits and hard landings."},
    EffectInfo{Effect::coyote_time, "Coyote time", "A jump still works just after a ledge."},
    EffectInfo{Effect::jump_buffer, "Jump buffer", "A jump pressed just before landing works."},
    EffectInfo{Effect::jump_cut, "Short hop", "Letting go of jump cuts it short."},
    EffectInfo{Effect::fast_fall, "Fast fall", "Gravity is stronger on the way down."},
};

/// Which effects are on. The switches mask the tuning and never edit it, so nothing is lost by
/// trying them.
struct Switches {
    bool master = true;
    Effects off{};

    bool on(Effect effect) const { return master && !off.has(effect); }

    friend constexpr bool operator==(const Switches&, const Switches&) = default;
};

/// The tuning with the effects that are off taken out.
hangtime::Tuning masked(hangtime::Tuning tuning, const Switches& switches);

/// The stock game in that place, with the switches and the level's locks applied.
hangtime::Result<hangtime::Adventure> make_adventure(const Place& place,
                                                     const hangtime::Tuning& tuning,
                                                     const Switches& switches, int tick_rate);

/// A room as it stands. It lasts until the game's next tick.
struct RoomView {
    std::size_t index;
    hangtime::Vec2 offset;  ///< Of its bottom left corner, from that of the room in play.
    const hangtime::Adventure& adventure;
    /// The game's own for the room in play. For any other, it is what play would find there.
    std::shared_ptr<const hangtime::AdventureState> state;
    const hangtime::Things& things;
    const hangtime::Level& level;
    const RoomLook& look;

    /// Whether one of the level's pickups is neither a key nor an ability.
    bool is_gem(std::size_t pickup) const {
        return prize(pickup).kind == hangtime::PrizeKind::none;
    }
    hangtime::Prize prize(std::size_t pickup) const;
    /// Whether a hero comes back to this one of the level's checkpoints.
    bool is_current(const hangtime::Box& checkpoint) const;
};

/// A point that counts from the bottom left of a room.
struct RoomPoint {
    std::size_t room = 0;
    hangtime::Vec2 at{};
};

/// A pickup that the hero has taken.
struct Find {
    std::size_t room = 0;
    hangtime::Prize prize{};
};

/// What a run has come to, over all rooms.
struct Tally {
    double seconds = 0;
    int deaths = 0;
    int gems = 0;
    int all_gems = 0;
    int secrets = 0;
    int all_secrets = 0;
    int rooms = 0;
    int all_rooms = 0;
};

/// A `Simulation` in play: its state, the hero's animation, and whatever lives in Box2D. It draws
/// and plays nothing.
class Game {
public:
    /// `make_adventure` must accept these. The animator must outlive it.
    Game(const HeroAnimator& animator, Place place, const hangtime::Tuning& tuning,
         const Switches& switches, int tick_rate);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Takes effect on the next tick, even in mid-air. A failure changes nothing.
    hangtime::Result<> retune(const hangtime::Tuning& tuning, const Switches& switches);
    /// Two players always have `Cast::stock_only`.
    void restart(Cast cast = Cast::everything);
    /// Fails, and changes nothing, if a zone there would take the tuning past a limit.
    hangtime::Result<> enter(Place place, const hangtime::Tuning& tuning);
    /// Takes an edited copy of the place, with the hero where it stands. It fails as `enter` does.
    hangtime::Result<> replace(Place place, const hangtime::Tuning& tuning);
    /// Goes on from a state of this place as it was in `old_game`. The room's things go on too, if
    /// none has been edited or walled in; otherwise they start afresh.
    void take_up(const GameState& before, const hangtime::Adventure& old_game);
    /// Ends a run's finish, and kills the hero, who comes back at the checkpoint.
    void return_to_checkpoint();
    /// The run as text, in the library's format for saves.
    hangtime::Result<std::string> save() const;
    /// Takes a saved run up, a finished one from its checkpoint. A failure changes nothing.
    hangtime::Result<> load(std::string_view text);
    /// Copies the switches and the prop's sliders to the state, as each tick does first.
    void configure();
    /// One tick, through the recorder if there is one and the game `rewinds`.
    TickReport step(Inputs inputs, hangtime::Recorder* recorder = nullptr);
    TickReport step(const hangtime::Input& input) { return step({&input, 1}); }
    /// Takes a tick again, under that simulation's rules. It changes the state just as `step` or
    /// `show` did, but is not timed, recorded or reported.
    hangtime::Events repeat(const Simulation& simulation, Inputs inputs);
    /// Takes on the state and the tuning of a playback, at its start and then after each tick.
    /// It plays `simulation()`, the stock game or a bare stage.
    TickReport show(const hangtime::Playback& playback);
    /// Takes on a state that was stepped elsewhere, as in a match, and those of its events that are
    /// news. Unless it has `moved_on` by a tick, the heroes hold still.
    TickReport show(const hangtime::Adventure& stock, const hangtime::AdventureState& state,
                    std::span<const hangtime::EventRecord> news, bool moved_on);
    void teleport_hero(hangtime::Vec2 feet) { state_.adventure.hero().teleport(feet); }
    /// Puts each hero at rest there, or in the room of its plane that has that point, and makes it
    /// the checkpoint. It fails if there is no room for the body.
    hangtime::Result<> drop_hero(hangtime::Vec2 feet);
    /// The feet on each tick of a held jump from here, with the stick at `stick_x`. It steps a
    /// copy, with no enemies.
    std::vector<hangtime::Vec2> predict_jump(double stick_x) const;

    const GameState& state() const { return state_; }
    /// For a timeline to save and restore.
    GameState& restorable_state() { return state_; }
    /// How many heroes there are to show.
    std::size_t players() const {
        return std::min(state_.adventure.stage.players.size(), max_heroes);
    }
    const hangtime::Character& hero(std::size_t player = 0) const {
        return state_.adventure.stage.players[player].character;
    }
    bool hero_alive(std::size_t player = 0) const { return state_.hero_alive(player); }
    const HeroAnim& anim(std::size_t player = 0) const { return state_.anims[player]; }
    bool stock_only() const { return state_.stock_only(); }
    const hangtime::Atlas& atlas() const { return adventure().atlas(); }
    /// The index of the room in play, from whose bottom left all positions count.
    std::size_t room_index() const { return state_.adventure.room; }
    /// Where that corner is in the world.
    hangtime::Vec2 origin() const { return atlas().rooms()[room_index()].position; }
    RoomView here() const { return room(room_index()).value(); }
    /// The room in whose lists the id of an event of the last tick is an index.
    RoomView room_of(const hangtime::EventRecord& event) const { return room(event.room).value(); }
    /// Empty if it cannot be loaded.
    std::optional<RoomView> room(std::size_t index) const;
    /// That room, and then the others of its plane that touch `area`, which counts from the room in
    /// play.
    std::vector<RoomView> rooms_in(const hangtime::Box& area, std::size_t first) const;
    /// Whether a room is in the same plane as the hero.
    bool in_hero_plane(std::size_t index) const {
        return atlas().rooms()[index].plane == atlas().rooms()[room_index()].plane;
    }
    const RoomLook& look(std::size_t index) const;
    /// The rooms that the hero has been in during this run, in order.
    std::vector<std::size_t> visited() const;
    /// In the order of their rooms. It costs nothing for a room where nothing was taken.
    std::vector<Find> finds() const;
    int gems_taken() const;
    /// The first call in a place loads every room.
    int gems_in_all() const;
    /// It loads every room.
    Tally tally() const;
    /// The bounds of a crate that was pushed along in the last tick, if any.
    std::optional<hangtime::Box> pushed_crate() const;
    const hangtime::Adventure& adventure() const { return simulation_.adventure; }
    /// These two are of the room in play.
    const hangtime::Things& things() const { return adventure().things(state_.adventure); }
    const hangtime::Stage& stage() const { return adventure().stage(state_.adventure); }
    hangtime::AdventureView world() const { return adventure().world(state_.adventure); }
    /// Its listener is this game.
    const Simulation& simulation() const { return simulation_; }
    const hangtime::Rules& rules() const { return adventure().rules(); }
    /// With the effects that are switched off taken out.
    const hangtime::Tuning& tuning() const { return rules().tuning(); }
    const HeroAnimator& animator() const { return animator_; }
    const Switches& switches() const { return switches_; }
    const Place& place() const { return place_; }
    const Course& course() const { return place_.course; }
    /// Null unless the place is played in Box2D, whose bodies are no part of `state()`.
    const b2World* physics() const { return physics_ ? physics_->physics() : nullptr; }
    /// Null unless the room has one, and it takes part.
    const Prop* prop() const { return stock_only() ? nullptr : prop_.get(); }
    Prop* prop() { return stock_only() ? nullptr : prop_.get(); }
    /// False if something that the hero meets is no part of `state()`.
    bool rewinds() const { return !physics_ && (!prop() || prop()->rewinds()); }

private:
    /// A tick of a place that cannot be restored.
    void step_with_box2d(const hangtime::Input& input);
    /// Ends a tick, and returns its report.
    TickReport animate();
    void step_anims(const hangtime::Adventure& stock, TickReport& report);
    void restart_anims();
    /// Readies a player of the level as it was for the level as it is.
    void refit(std::size_t index);

    const HeroAnimator& animator_;
    Place place_;
    RoomLook lone_look_;
    Simulation simulation_;
    Switches switches_;
    GameState state_;
    mutable std::optional<int> gems_in_all_;
    std::size_t rooms_known_ = 0;  ///< How many had been visited before the present tick.
    TickReport report_;            ///< Of the tick that is being taken.
    std::optional<hangtime::box2d::PhysicsLevel> physics_;
    std::unique_ptr<Prop> prop_;
    std::shared_ptr<const void> shown_rules_;  ///< Of the playback that was last shown.
};

}  // namespace demo
