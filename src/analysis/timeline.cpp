#include <algorithm>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

Timeline::Timeline(TimelineHooks hooks, double seconds, int player, StepAll step_all,
                   std::function<std::string()> refusal)
    : hooks_{std::move(hooks)},
      step_all_{std::move(step_all)},
      game_refusal_{std::move(refusal)},
      seconds_{seconds},
      player_{static_cast<std::size_t>(player)} {
    HANGTIME_ASSERT(player_ < max_players);
}

void Timeline::use_keyframes(Ticks interval, Repeat repeat) {
    if (interval < 1 || interval > 1000 || (interval > 1 && !repeat))
        abort_with(
            {"keyframes are 1 to 1,000 ticks apart, and need a function that repeats a tick"});
    next_keyframing_ = {interval, std::move(repeat)};
}

void Timeline::restart(Ticks tick, std::string refusal) {
    if ((!hooks_.step && !step_all_) || !hooks_.hero || !hooks_.rules)
        abort_with({"a timeline needs the hooks step, hero and rules"});
    if (!(seconds_ >= 1 && seconds_ <= 3600))
        abort_with({"a timeline keeps from 1 to 3,600 seconds"});
    tick_rate_ = hooks_.rules().tick_rate();
    keyframing_ = next_keyframing_;
    most_ticks_ = to_ticks(seconds_, tick_rate_);
    // The first tick that is kept needs the keyframe before it, and the inputs since.
    const Ticks slots = most_ticks_ + keyframing_.interval;
    moments_.resize(static_cast<std::size_t>(slots));
    judge_states_.resize(moments_.size());
    judge_states_[0] = {};
    inputs_.resize(moments_.size());
    inputs_[0].clear();
    make_room(static_cast<std::size_t>((slots - 1) / keyframing_.interval) + 1);
    refusal_ = refusal.empty() && game_refusal_ ? game_refusal_() : std::move(refusal);
    mode_ = Mode::live;
    origin_ = playhead_ = tick;
    kept_ = stretch_ = {tick, tick};
    stretch_fixed_ = false;
    played_.clear();
    store(tick, {}, {});
    keep_state(tick);
}

void Timeline::record(std::span<const Input> inputs, const Events& events) {
    HANGTIME_ASSERT(inputs.size() <= max_players);
    const Input input = player_ < inputs.size() ? inputs[player_] : Input{};
    resume();
    playhead_ = ++kept_.last;
    kept_.first = std::max(kept_.first, kept_.last - most_ticks_);
    stretch_ = {playhead_, playhead_};
    auto& kept = inputs_[slot_of(playhead_)];
    kept.clear();
    for (const Input& each : inputs) kept.push(each);
    store(playhead_, input, events);
    judge(playhead_, input, events);
    keep_state(playhead_);
}

void Timeline::advance() {
    if (mode_ != Mode::looping) return;
    const bool inside = playhead_ >= stretch_.first && playhead_ < stretch_.last;
    show(inside ? playhead_ + 1 : stretch_.first);
}

Result<> Timeline::seek(Ticks tick) {
    if (!refusal_.empty()) return Problem{refusal_};
    mode_ = Mode::paused;
    show(std::clamp(tick, kept_.first, kept_.last));
    if (!stretch_fixed_) {
        // Wide enough to include the run-up to the tick that is shown.
        const Ticks margin = 2 * tick_rate_;
        stretch_ = {std::max(playhead_ - margin, kept_.first),
                    std::min(playhead_ + margin, kept_.last)};
    }
    return {};
}

Result<> Timeline::choose(Stretch stretch) {
    if (!refusal_.empty()) return Problem{refusal_};
    if (live()) mode_ = Mode::paused;
    const auto [first, last] = std::minmax(stretch.first, stretch.last);
    stretch_ = {std::clamp(first, kept_.first, kept_.last),
                std::clamp(last, kept_.first, kept_.last)};
    stretch_fixed_ = true;
    return {};
}

Result<> Timeline::loop() {
    if (auto stopped = seek(playhead_); !stopped) return stopped;
    mode_ = Mode::looping;
    return {};
}

void Timeline::retune() {
    if (live() || stretch_.first == kept_.last) return;
    if (!retuned()) played_ = moments_;
    stretch_fixed_ = true;
    restore(stretch_.first);
    reopen_verdict(stretch_.first);
    for (Ticks tick = stretch_.first + 1; tick <= kept_.last; ++tick) {
        const Input input = moment(tick).input;
        const Events events = step_all_ ? step_all_(inputs(tick)) : hooks_.step(input);
        store(tick, input, events);
        judge(tick, input, events);
        keep_state(tick);
    }
    show(playhead_);
    if (hooks_.rewritten) hooks_.rewritten(stretch_.first);
}

void Timeline::edit(const std::function<void()>& change) {
    HANGTIME_ASSERT(!live());
    const Ticks first = stretch_.first;
    restore(first);
    change();
    // The first tick becomes the origin, so that it has a keyframe.
    const auto rotate = [slot = static_cast<std::ptrdiff_t>(slot_of(first))](auto& slots) {
        if (!slots.empty()) std::rotate(slots.begin(), slots.begin() + slot, slots.end());
    };
    rotate(moments_);
    rotate(played_);
    rotate(inputs_);
    rotate(judge_states_);
    origin_ = kept_.first = first;
    playhead_ = std::max(playhead_, first);
    keep_state(first);
    retune();
}

void Timeline::resume() {
    if (live()) return;
    mode_ = Mode::live;
    kept_.last = playhead_;
    reopen_verdict(playhead_);
    stretch_ = {playhead_, playhead_};
    stretch_fixed_ = false;
    played_.clear();
    if (hooks_.resumed) hooks_.resumed(playhead_);
}

const Moment& Timeline::moment(Ticks tick) const {
    return moments_[slot_of(tick)];
}

std::span<const Input> Timeline::inputs(Ticks tick) const {
    const auto& kept = inputs_[slot_of(tick)];
    return {kept.begin(), kept.size()};
}

const Moment& Timeline::played(Ticks tick) const {
    return (retuned() ? played_ : moments_)[slot_of(tick)];
}

PressTally Timeline::tally() const {
    PressTally tally;
    for (Ticks tick = kept_.first; tick <= kept_.last; ++tick) {
        if (const auto& verdict = moment(tick).verdict) tally.add(*verdict);
    }
    return tally;
}

std::size_t Timeline::slot_of(Ticks tick) const {
    HANGTIME_ASSERT(tick > kept_.first - keyframing_.interval && tick <= kept_.last);
    return static_cast<std::uint32_t>(tick - origin_) % static_cast<std::uint32_t>(moments_.size());
}

void Timeline::store(Ticks tick, const Input& input, const Events& events) {
    const Character& hero = hooks_.hero();
    const Rules& rules = hooks_.rules();
    Moment& moment = moments_[slot_of(tick)];
    moment = {.input = input,
              .grounded = hero.body.grounded,
              .coyote = !hero.body.grounded && !hero.control.has(hero.grip.move) &&
                        hero.last_footing().open(rules.coyote_ticks()),
              .buffered = hero.presses.has(Button::jump, rules.buffer_ticks()),
              .feet = hero.body.position,
              .room = hooks_.room ? static_cast<std::uint32_t>(hooks_.room()) : 0};
    for (const EventRecord& event : events) {
        if (event.actor == player_)
            moment.events |= std::uint64_t{1} << static_cast<unsigned>(event.type);
    }
}

std::optional<Ticks> Timeline::keyframe_at(Ticks tick) const {
    if ((tick - origin_) % keyframing_.interval != 0) return std::nullopt;
    return (tick - origin_) / keyframing_.interval;
}

void Timeline::keep_state(Ticks tick) {
    if (const std::optional<Ticks> keyframe = keyframe_at(tick))
        save(*keyframe);
    else
        hold();
}

void Timeline::restore(Ticks tick) {
    const Ticks keyframe = (tick - origin_) / keyframing_.interval;
    load(keyframe);
    for (Ticks next = origin_ + keyframe * keyframing_.interval + 1; next <= tick; ++next)
        keyframing_.repeat(next, inputs(next));
    if (!keyframe_at(tick)) hold();
}

void Timeline::judge(Ticks tick, const Input& input, const Events& events) {
    JudgeState& judging = judge_states_[slot_of(tick)] = judge_states_[slot_of(tick - 1)];
    bool unjudged = input.pressed.has(Button::jump);
    // Verdicts come in the order of the presses, so a pending one is first.
    for (PressVerdict verdict : observe(judging.judge, keyframe_at(tick - 1), input, events)) {
        verdict.tick = std::exchange(judging.press, {}).value_or(tick);
        if (verdict.tick == tick) unjudged = false;
        if (verdict.tick >= kept_.first) moments_[slot_of(verdict.tick)].verdict = verdict;
    }
    if (unjudged) judging.press = tick;
}

// Clears the verdict of a press that was still pending at `tick`: it depended on later ticks.
void Timeline::reopen_verdict(Ticks tick) {
    const std::optional<Ticks> press = judge_states_[slot_of(tick)].press;
    if (press && *press >= kept_.first) moments_[slot_of(*press)].verdict.reset();
}

void Timeline::show(Ticks tick) {
    playhead_ = tick;
    restore(tick);
}

TimelineHooks detail::hooks_of(const AnyGame& game, const AnyState& state,
                               const TimelineOptions& options) {
    return {.hero = [&game, &state, player = options.player]() -> const Character& {
                return game->hero(state.get(), player);
            },
            .rules = [&game]() -> const Rules& { return game.rules(); },
            .rewritten = options.rewritten,
            .resumed = options.resumed,
            .room = [&game, &state] { return game->room(state.get()); }};
}

std::function<PressVerdicts(PressJudge&, const AnyState&, const Input&, const Events&)>
detail::judge_of(const AnyGame& game, const AnyState& state, int player) {
    return [&game, &state, player](PressJudge& judge, const AnyState& before, const Input& input,
                                   const Events& events) {
        const auto actor = static_cast<std::uint8_t>(player);
        const Stage* stage = game.facts().stage;
        const StageState* was = game->stage_state(before.get());
        if (stage != nullptr && is_out_of_play(was, actor))
            return judge.observe(*stage, *was, input, *game->stage_state(state.get()), events,
                                 actor);
        PressVerdicts verdicts;
        const bool crossed = game->room(before.get()) != game->room(state.get());
        game->with_world(crossed ? before.get() : state.get(), [&](const World& world) {
            verdicts = judge.observe({game->hero(before.get(), player), input,
                                      game->hero(state.get(), player), events, actor},
                                     game.rules(), world);
        });
        return verdicts;
    };
}

}  // namespace hangtime
