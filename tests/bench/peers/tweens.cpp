// A `Tween` beside Tweeny's, and beside the loop that one would write over glm's easing functions.
#define GLM_ENABLE_EXPERIMENTAL
#include <cmath>
#include <vector>

#include <benchmark/benchmark.h>
#include <glm/gtx/easing.hpp>
#include <tweeny/tweeny.h>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/tween.hpp>

namespace hangtime::bench {
namespace {

// Each rig goes from 0 to `tween_end` again and again. Tweeny counts in whole milliseconds.
constexpr double tween_end = 10;
constexpr int frame_milliseconds = 16;
constexpr double frame_seconds = frame_milliseconds / 1000.0;

struct OwnTween {
    Tween<double> tween;

    OwnTween(int length_ms, Ease curve)
        : tween{Tween{0.0, tween_end, length_ms / 1000.0, curve}.looped()} {}
    double next() {
        tween.advance(frame_seconds);
        return tween.value();
    }
};

struct TweenyTween {
    tweeny::tween<double> tween;

    TweenyTween(int length_ms, Ease curve)
        : tween{tweeny::from(0.0).to(tween_end).during(length_ms)} {
        switch (curve) {
            case Ease::cubic_out: tween.via(tweeny::easing::cubicOut); break;
            case Ease::sine_out: tween.via(tweeny::easing::sinusoidalOut); break;
            case Ease::expo_out: tween.via(tweeny::easing::exponentialOut); break;
            default: tween.via(tweeny::easing::elasticOut);
        }
    }
    double next() { return tween.progress() < 1 ? tween.step(frame_milliseconds) : tween.seek(0); }
};

/// Its curve is fixed when it is compiled.
template <double (*Curve)(const double&)>
struct GlmLoop {
    double seconds;
    double time = 0;

    GlmLoop(int length_ms, Ease /*curve*/) : seconds{length_ms / 1000.0} {}
    double next() {
        time += frame_seconds;
        if (time >= seconds) time -= seconds;
        return tween_end * Curve(time / seconds);
    }
};

/// Over its second of play, and again soon after. glm's elastic has a period of 4/13 for 0.3.
template <class Rig>
bool follows_the_curve_and_loops(Ease curve) {
    Rig rig{1000, curve};
    for (int time = frame_milliseconds; time < 1000; time += frame_milliseconds) {
        if (std::abs(rig.next() / tween_end - ease(curve, time / 1000.0)) > 0.03) return false;
    }
    return rig.next() < tween_end / 2 || rig.next() < tween_end / 2;
}

template <class Rig, Ease Curve>
void play_tweens(benchmark::State& state) {
    if (!follows_the_curve_and_loops<Rig>(Curve)) return state.SkipWithError("it left its curve");
    constexpr int count = 1000;
    Random random{1};
    std::vector<Rig> rigs;
    rigs.reserve(count);
    for (int i = 0; i < count; ++i) rigs.emplace_back(random.integer(200, 1000), Curve);
    while (state.KeepRunning()) {
        for (Rig& rig : rigs) benchmark::DoNotOptimize(rig.next());
    }
    state.SetItemsProcessed(count * state.iterations());
}

using GlmCubic = GlmLoop<glm::cubicEaseOut<double>>;
using GlmElastic = GlmLoop<glm::elasticEaseOut<double>>;
BENCHMARK(play_tweens<OwnTween, Ease::cubic_out>)->Name("tween/hangtime_cubic");
BENCHMARK(play_tweens<TweenyTween, Ease::cubic_out>)->Name("tween/tweeny_cubic");
BENCHMARK(play_tweens<GlmCubic, Ease::cubic_out>)->Name("tween/glm_loop_cubic");
BENCHMARK(play_tweens<OwnTween, Ease::sine_out>)->Name("tween/hangtime_sine");
BENCHMARK(play_tweens<TweenyTween, Ease::sine_out>)->Name("tween/tweeny_sine");
BENCHMARK(play_tweens<OwnTween, Ease::expo_out>)->Name("tween/hangtime_expo");
BENCHMARK(play_tweens<TweenyTween, Ease::expo_out>)->Name("tween/tweeny_expo");
BENCHMARK(play_tweens<OwnTween, Ease::elastic_out>)->Name("tween/hangtime_elastic");
BENCHMARK(play_tweens<TweenyTween, Ease::elastic_out>)->Name("tween/tweeny_elastic");
BENCHMARK(play_tweens<GlmElastic, Ease::elastic_out>)->Name("tween/glm_loop_elastic");

}  // namespace
}  // namespace hangtime::bench
