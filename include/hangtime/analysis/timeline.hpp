#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/base/events.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/character/character.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/stage/snapshot_ring.hpp>

namespace hangtime {

/// A summary of the hero after one tick.
struct Moment {
    Input input{};
    bool grounded = false;
    bool coyote = false;    ///< In the air, and a press on the next tick would still jump.
    bool buffered = false;  ///< A jump press is waiting, and would count on the next tick.
    Vec2 feet{};
    std::uint64_t events = 0;  ///< A bit for each `Event` that happened to the player.
    /// On a press of jump in this tick, once it is known. Its `tick` is the timeline's.
    std::optional<PressVerdict> verdict{};
    std::uint32_t room = 0;  ///< The room of a world that `feet` counts from.

    bool has(Event event) const { return (events >> static_cast<unsigned>(event) & 1) != 0; }
};

/// From the state after tick `first` to that after tick `last`.
struct Stretch {
    Ticks first = 0;
    Ticks last = 0;

    friend constexpr bool operator==(Stretch, Stretch) = default;
};

/// For a timeline of a game.
struct TimelineOptions {
    int player = 0;       ///< The one whom the moments and verdicts follow.
    double seconds = 60;  ///< Of play that are kept, from 1 to 3,600.
    /// As in `TimelineHooks`.
    std::function<void(Ticks)> rewritten{};
    std::function<void(Ticks)> resumed{};
};

/// What a timeline needs where there is no game to give it. The first three are required, and
/// concern its present state.
struct TimelineHooks {
    /// Steps one tick under the present rules, with no sound, dust or other side effect.
    std::function<Events(const Input&)> step{};
    std::function<const Character&()> hero{};
    std::function<const Rules&()> rules{};
    /// Called when every tick after this one was re-run under the present rules, with the inputs it
    /// had.
    std::function<void(Ticks)> rewritten{};
    /// Called when play resumes from the state after this tick. Later ticks are discarded.
    std::function<void(Ticks)> resumed{};
    /// For `Moment::room`.
    std::function<std::size_t()> room{};
};

/// The recent past of a game: to look at, to go back to, and to run again under other rules. The
/// game's state is always the one at the playhead, so the game draws it as it draws any other.
/// Make a `TimelineOf`; this part is all that a panel needs.
class HANGTIME_API Timeline {
public:
    enum class Mode : std::uint8_t { live, paused, looping };
    static constexpr std::size_t max_players = 8;

    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    virtual ~Timeline() = default;

    /// Forgets everything, and starts live from the present state, which is that after `tick`.
    /// Call it when the level or the tick rate changes, or the state changes outside a tick.
    /// A game that cannot be restored says why in `refusal`: it is then recorded, but not rewound.
    void restart(Ticks tick = 0, std::string refusal = {});
    /// How much play is kept, from the next `restart` on.
    void keep_seconds(double seconds) { seconds_ = seconds; }
    /// Steps the state through that tick again, with the rules and settings that it last had.
    using Repeat = std::function<void(Ticks, std::span<const Input>)>;
    /// From the next `restart` on, it keeps only one state in `interval` ticks, from 1 to 1,000,
    /// and makes the others again with `repeat`. That may be for up to `interval` ticks before
    /// `kept()`.
    void use_keyframes(Ticks interval, Repeat repeat);
    /// Call after each tick that the game takes. If it was not live, it resumes. Never allocates.
    void record(const Input& input, const Events& events) { record({&input, 1}, events); }
    /// The same with an input for each of up to `max_players` players.
    void record(std::span<const Input> inputs, const Events& events);
    /// Call in place of a tick while it is not live: a loop moves on by one, and a pause stays.
    void advance();

    // These three leave live play. They fail, and change nothing, if there is a refusal.

    /// Pauses on that tick, or on the nearest that is kept.
    Result<> seek(Ticks tick);
    /// Picks what to loop and re-run. Until then it is the seconds around the playhead.
    Result<> choose(Stretch stretch);
    /// Plays the stretch over and over.
    Result<> loop();

    /// Call when the rules have changed. Unless it is live, this re-runs the same inputs from the
    /// stretch's first state, on to the last tick so that the history stays one unbroken run.
    void retune();
    /// For an edit of the level while it is not live. `change` is called in the stretch's first
    /// state, and must swap the level and make that state fit it. The rest is then re-run. Earlier
    /// ticks are forgotten, as they belong to the old level.
    void edit(const std::function<void()>& change);
    /// Goes live from the playhead, and discards what came after it.
    void resume();

    Mode mode() const { return mode_; }
    bool live() const { return mode_ == Mode::live; }
    /// Empty if the game can be rewound.
    const std::string& refusal() const { return refusal_; }
    int tick_rate() const { return tick_rate_; }
    /// The ticks that `seek` can reach.
    Stretch kept() const { return kept_; }
    Stretch stretch() const { return stretch_; }
    Ticks playhead() const { return playhead_; }
    /// Whether `moment` and `played` may differ: there has been a re-run since play stopped.
    bool retuned() const { return !played_.empty(); }

    /// `tick` must be kept.
    const Moment& moment(Ticks tick) const;
    /// Every player's.
    std::span<const Input> inputs(Ticks tick) const;
    /// The same tick as it was when play stopped.
    const Moment& played(Ticks tick) const;
    /// Of the presses in the ticks that are kept.
    PressTally tally() const;

protected:
    using StepAll = std::function<Events(std::span<const Input>)>;

    /// `step_all` stands in for the hook `step`, and `refusal` for an empty one in `restart`.
    Timeline(TimelineHooks hooks, double seconds, int player = 0, StepAll step_all = {},
             std::function<std::string()> refusal = {});

private:
    /// The judge after a tick, and the tick of its pending press.
    struct JudgeState {
        PressJudge judge;
        std::optional<Ticks> press;
    };

    // Keyframes count from 0 at the restart. One more state is held, for the judge of the next
    // tick.
    virtual void make_room(std::size_t keyframes) = 0;
    virtual void save(Ticks keyframe) = 0;
    virtual void load(Ticks keyframe) = 0;
    virtual void hold() = 0;
    /// The state before the tick is that keyframe, or else the one that is held.
    virtual PressVerdicts observe(PressJudge& judge, std::optional<Ticks> keyframe,
                                  const Input& input, const Events& events) = 0;

    std::size_t slot_of(Ticks tick) const;
    std::optional<Ticks> keyframe_at(Ticks tick) const;
    void keep_state(Ticks tick);
    void restore(Ticks tick);
    void store(Ticks tick, const Input& input, const Events& events);
    void judge(Ticks tick, const Input& input, const Events& events);
    void reopen_verdict(Ticks tick);
    void show(Ticks tick);

    TimelineHooks hooks_;
    StepAll step_all_;
    std::function<std::string()> game_refusal_;
    double seconds_;
    std::size_t player_;
    struct Keyframing {
        Ticks interval = 1;
        Repeat repeat;
    };
    Keyframing keyframing_;
    Keyframing next_keyframing_;
    Ticks most_ticks_ = 0;  ///< From the first that is kept to the last.
    int tick_rate_ = 0;
    std::string refusal_;
    Mode mode_ = Mode::live;
    Ticks origin_ = 0;
    Ticks playhead_ = 0;
    Stretch kept_;
    Stretch stretch_;
    bool stretch_fixed_ = false;
    std::vector<Moment> moments_;
    std::vector<Moment> played_;
    std::vector<FixedList<Input, max_players>> inputs_;
    std::vector<JudgeState> judge_states_;
};

namespace detail {

inline bool is_out_of_play(const StageState* stage, std::size_t player) {
    return stage != nullptr && player < stage->players.size() &&
           (!stage->players[player].alive() || stage->players[player].finished);
}

/// There is no verdict in a game that shows no world.
template <class G, class State>
PressVerdicts judge_tick(PressJudge& judge, const G& game, const State& before, const Input& input,
                         const State& after, const Events& events, int player) {
    const auto actor = static_cast<std::uint8_t>(player);
    const Stage* stage = stage_of(game);
    const StageState* was = stage_state_of(before);
    if (stage != nullptr && is_out_of_play(was, actor))
        return judge.observe(*stage, *was, input, *stage_state_of(after), events, actor);
    PressVerdicts verdicts;
    // A press is judged from where the hero was, which after a crossing is in another room.
    look_at_world(
        game, room_of(before) == room_of(after) ? after : before, [&](const World& world) {
            verdicts = judge.observe(
                {hero_of(game, before, player), input, hero_of(game, after, player), events, actor},
                rules_of(game), world);
        });
    return verdicts;
}

HANGTIME_API TimelineHooks hooks_of(const AnyGame& game, const AnyState& state,
                                    const TimelineOptions& options);
HANGTIME_API std::function<PressVerdicts(PressJudge&, const AnyState&, const Input&, const Events&)>
judge_of(const AnyGame& game, const AnyState& state, int player);

}  // namespace detail

/// A timeline of a game and its state, which must both outlive it. It keeps a copy of the state for
/// each tick, unless it is told to `use_keyframes`.
///
///     TimelineOf timeline{game, state};
///     timeline.record(inputs, game.step(state, inputs));  // on each live tick
template <class State>
class TimelineOf final : public Timeline {
public:
    /// Passes the judge the tick that took `before` to the present state.
    using Judge =
        std::function<PressVerdicts(PressJudge&, const State& before, const Input&, const Events&)>;

    template <Playable G>
    TimelineOf(const G& game, State& state, const TimelineOptions& options = {})
        : Timeline{hooks_of(game, state, options), options.seconds, options.player,
                   [&](std::span<const Input> inputs) { return game.step(state, inputs); },
                   [&] { return detail::refusal_of(game); }},
          state_{state},
          judge_{[&game, &state, player = options.player](PressJudge& judge, const State& before,
                                                          const Input& input,
                                                          const Events& events) {
              return detail::judge_tick(judge, game, before, input, state, events, player);
          }} {
        restart(detail::tick_of(state).value_or(0));
    }
    template <Playable G>
    TimelineOf(const G&& game, State& state, const TimelineOptions& options = {}) = delete;

    /// For a game without its type. To retune, assign it the result of `retuned`.
    TimelineOf(const AnyGame& game, State& state,
               const TimelineOptions& options = {}) requires std::is_same_v<State, AnyState>
        : Timeline{detail::hooks_of(game, state, options), options.seconds, options.player,
                   [&](std::span<const Input> inputs) { return game->step(state.get(), inputs); },
                   [&] { return game.facts().refusal; }},
          state_{state},
          judge_{detail::judge_of(game, state, options.player)} {
        restart(game->tick(state.get()).value_or(0));
    }
    TimelineOf(const AnyGame&& game, State& state,
               const TimelineOptions& options = {}) requires std::is_same_v<State, AnyState>
    = delete;

    /// Without a game. `seconds` of play are kept, from 1 to 3,600.
    TimelineOf(State& state, TimelineHooks hooks, double seconds = 60)
        : Timeline{std::move(hooks), seconds}, state_{state} {
        restart();
    }

    /// Without a game or this, presses get no verdicts.
    void judge_with(Judge judge) { judge_ = std::move(judge); }

private:
    template <class G>
    static TimelineHooks hooks_of(const G& game, const State& state,
                                  const TimelineOptions& options) {
        return {.hero = [&game, &state, player = options.player]() -> const Character& {
                    return detail::hero_of(game, state, player);
                },
                .rules = [&game]() -> const Rules& { return detail::rules_of(game); },
                .rewritten = options.rewritten,
                .resumed = options.resumed,
                .room = [&state] { return detail::room_of(state); }};
    }

    void make_room(std::size_t keyframes) override {
        if (keyframes != states_.capacity()) states_ = SnapshotRing<State>{keyframes};
        states_.clear();
    }
    void save(Ticks keyframe) override { states_.save(keyframe, state_); }
    void load(Ticks keyframe) override { state_ = *states_.find(keyframe); }
    void hold() override { held_.save(0, state_); }
    PressVerdicts observe(PressJudge& judge, std::optional<Ticks> keyframe, const Input& input,
                          const Events& events) override {
        if (!judge_) return {};
        return judge_(judge, keyframe ? *states_.find(*keyframe) : *held_.find(0), input, events);
    }

    State& state_;
    SnapshotRing<State> states_{1};
    SnapshotRing<State> held_{1};
    Judge judge_;
};

}  // namespace hangtime
