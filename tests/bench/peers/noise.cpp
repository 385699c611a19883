// One octave of gradient noise, beside glm's, stb's and libnoise's.
#include <cmath>
#include <vector>

#include <benchmark/benchmark.h>
#include <glm/gtc/noise.hpp>
#include <libnoise/noisegen.h>
#include <stb_perlin.h>

#include <hangtime/base/math.hpp>

// Outside `hangtime`, whose `noise` would hide libnoise's namespace.
namespace {

using hangtime::Vec2;

double own_noise_1d(Vec2 point) {
    return hangtime::noise(point.x);
}

double own_noise_2d(Vec2 point) {
    return hangtime::noise(point);
}

double glm_noise(Vec2 point) {
    return glm::perlin(glm::vec2{point.x, point.y});
}

double stb_noise(Vec2 point) {
    return stb_perlin_noise3(static_cast<float>(point.x), static_cast<float>(point.y), 0, 0, 0, 0);
}

double libnoise_noise(Vec2 point) {
    return noise::GradientCoherentNoise3D(point.x, point.y, 0, 0, noise::QUALITY_BEST);
}

template <double (*Sample)(Vec2)>
void sample_noise(benchmark::State& state) {
    // Along x, these are the steps of a 25 Hz shake at 60 frames/s.
    constexpr int count = 4096;
    std::vector<Vec2> points;
    double squares = 0;
    double roughness = 0;
    for (int i = 0; i < count; ++i) {
        const Vec2 point = points.emplace_back(Vec2{i * 25.0 / 60, i * 0.173});
        squares += Sample(point) * Sample(point);
        roughness = std::fmax(roughness, std::abs(Sample(point + Vec2{0.01, 0}) - Sample(point)));
    }
    if (std::sqrt(squares / count) < 0.1 || roughness > 0.1)
        return state.SkipWithError("it is flat, or not smooth");

    while (state.KeepRunning()) {
        for (const Vec2 point : points) benchmark::DoNotOptimize(Sample(point));
    }
    state.SetItemsProcessed(count * state.iterations());
}

BENCHMARK(sample_noise<own_noise_1d>)->Name("noise/hangtime_1d");
BENCHMARK(sample_noise<own_noise_2d>)->Name("noise/hangtime_2d");
BENCHMARK(sample_noise<glm_noise>)->Name("noise/glm_2d");
BENCHMARK(sample_noise<stb_noise>)->Name("noise/stb_3d");
BENCHMARK(sample_noise<libnoise_noise>)->Name("noise/libnoise_3d");

}  // namespace
