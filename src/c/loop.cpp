// The fixed step, the latch and scripts.
#include <hangtime/input/latch.hpp>
#include <hangtime/io/script_file.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

struct LatchObject : Object {
    using Handle = ht_latch;
    static constexpr Kind kind = Kind::latch;

    InputLatch latch;
};

template <class Use>
std::int32_t with_clock(const char* function, ht_clock* clock, const Use& use) {
    return guarded(function, [&] { return use(get<ClockObject>(clock).clock); });
}

}  // namespace

extern "C" {

HT_API ht_clock* ht_clock_create(std::int32_t tick_rate) {
    return guarded(__func__, [&] {
        const auto object = std::make_shared<ClockObject>();
        object->clock = FixedStep{tick_rate_of(tick_rate)};
        return publish(object);
    });
}

HT_API std::int32_t ht_clock_add(ht_clock* clock, double seconds) {
    return with_clock(__func__, clock,
                      [&](FixedStep& step) { step.add(within(seconds, any_number, "seconds")); });
}

HT_API std::int32_t ht_clock_next_tick(ht_clock* clock) {
    return with_clock(__func__, clock, [](FixedStep& step) { return step.next_tick(); });
}

HT_API std::int32_t ht_clock_time(ht_clock* clock, ht_time* time) {
    return with_clock(__func__, clock, [&](const FixedStep& step) {
        give(time,
             {0, step.paused(), step.in_hit_stop(), step.alpha(), step.real_seconds(),
              step.game_seconds(), step.tick_seconds()},
             "time");
    });
}

HT_API std::int32_t ht_clock_set_time_scale(ht_clock* clock, double scale) {
    return with_clock(__func__, clock, [&](FixedStep& step) {
        step.set_time_scale(within(scale, {0, FixedStep::max_time_scale}, "scale"));
    });
}

HT_API std::int32_t ht_clock_set_paused(ht_clock* clock, std::int32_t paused) {
    return with_clock(__func__, clock, [&](FixedStep& step) { step.set_paused(paused != 0); });
}

HT_API std::int32_t ht_clock_hit_stop(ht_clock* clock, std::int32_t ticks) {
    return with_clock(__func__, clock, [&](FixedStep& step) {
        step.hit_stop(within(ticks, {0, 1e6}, "ticks"));
    });
}

HT_API std::int32_t ht_clock_snap_to_display(ht_clock* clock, double hertz) {
    return with_clock(__func__, clock, [&](FixedStep& step) {
        step.snap_to_display(within(hertz, {0, 1e4}, "hertz"));
    });
}

HT_API ht_latch* ht_latch_create() {
    return guarded(__func__, [] { return publish(std::make_shared<LatchObject>()); });
}

HT_API std::int32_t ht_latch_feed(ht_latch* latch, std::uint32_t held, double stick_x,
                                  double stick_y) {
    return guarded(__func__, [&] {
        InputLatch& object = get<LatchObject>(latch).latch;
        // A real stick may read a little past 1, which the latch clamps.
        object.feed({buttons_of(held), vec2_of({stick_x, stick_y}, any_number, "the stick")});
    });
}

HT_API std::int32_t ht_latch_take(ht_latch* latch, ht_input* input) {
    return guarded(__func__, [&] {
        InputLatch& object = get<LatchObject>(latch).latch;
        ht_input& taken = present(input, "input");
        taken = to_c(object.take());
    });
}

HT_API std::int32_t ht_latch_drop_taps(ht_latch* latch) {
    return guarded(__func__, [&] { get<LatchObject>(latch).latch.drop_taps(); });
}

HT_API std::int32_t ht_script_parse(const char* text, std::int32_t length, std::int32_t tick_rate,
                                    ht_input* inputs, std::int32_t capacity) {
    return guarded(__func__, [&] {
        const std::vector<Input> all =
            to_inputs(unwrap(parse_script(bytes_of(text, length), tick_rate_of(tick_rate))));
        if (fits(inputs, capacity, all.size()))
            std::transform(all.begin(), all.end(), inputs, [](Input one) { return to_c(one); });
        return all.size();
    });
}

}  // extern "C"

}  // namespace hangtime::c
