#include <algorithm>
#include <cassert>

#include <hangtime/analysis/timeline.hpp>

namespace hangtime {

void Timeline::restart(Ticks tick, std::string refusal) {
    if (!hooks_.step || !hooks_.hero || !hooks_.rules)
        abort_with({"a timeline needs the hooks step, hero and rules"});
    if (!(seconds_ >= 1 && seconds_ <= 3600))
        abort_with({"a timeline keeps from 1 to 3,600 seconds"});
    tick_rate_ = hooks_.rules().tick_rate;
    moments_.resize(static_cast<std::size_t>(to_ticks(seconds_, tick_rate_)) + 1);
    make_room(moments_.size());
    refusal_ = std::move(refusal);
    mode_ = Mode::live;
    origin_ = playhead_ = tick;
    kept_ = stretch_ = {tick, tick};
    stretch_fixed_ = false;
    played_.clear();
    note(tick, {}, {});
}

void Timeline::record(const Input& input, const Events& events) {
    resume();
    playhead_ = ++kept_.last;
    kept_.first = std::max(kept_.first, kept_.last - static_cast<Ticks>(moments_.size()) + 1);
    stretch_ = {playhead_, playhead_};
    note(playhead_, input, events);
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
        // Far enough back to take in the run-up to whatever is being looked at.
        stretch_ = {std::max(playhead_ - 2 * tick_rate_, kept_.first),
                    std::min(playhead_ + 2 * tick_rate_, kept_.last)};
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
    load(slot_of(stretch_.first));
    for (Ticks tick = stretch_.first + 1; tick <= kept_.last; ++tick) {
        const Input input = moment(tick).input;
        note(tick, input, hooks_.step(input));
    }
    show(playhead_);
    if (hooks_.rewritten) hooks_.rewritten(stretch_.first);
}

void Timeline::resume() {
    if (live()) return;
    mode_ = Mode::live;
    kept_.last = playhead_;
    stretch_ = {playhead_, playhead_};
    stretch_fixed_ = false;
    played_.clear();
    if (hooks_.resumed) hooks_.resumed(playhead_);
}

const Moment& Timeline::moment(Ticks tick) const {
    return moments_[slot_of(tick)];
}

const Moment& Timeline::played(Ticks tick) const {
    return (retuned() ? played_ : moments_)[slot_of(tick)];
}

std::size_t Timeline::slot_of(Ticks tick) const {
    assert(tick >= kept_.first && tick <= kept_.last);
    return static_cast<std::uint32_t>(tick - origin_) % static_cast<std::uint32_t>(moments_.size());
}

void Timeline::note(Ticks tick, const Input& input, const Events& events) {
    const Character& hero = hooks_.hero();
    const Rules& rules = hooks_.rules();
    const std::size_t slot = slot_of(tick);
    Moment& moment = moments_[slot];
    moment = {.input = input,
              .grounded = hero.body.grounded,
              .coyote = !hero.body.grounded && hero.coyote.open(rules.coyote_ticks),
              .buffered = hero.presses.has(Button::jump, rules.buffer_ticks),
              .feet = hero.body.position};
    for (const EventRecord& event : events) {
        if (event.actor == 0)
            moment.events |= std::uint64_t{1} << static_cast<unsigned>(event.type);
    }
    if (refusal_.empty()) save(slot);
}

void Timeline::show(Ticks tick) {
    playhead_ = tick;
    load(slot_of(tick));
}

}  // namespace hangtime
