// What one more cut costs in a sheet that has had 200.
#include <benchmark/benchmark.h>

#include "paper/sheets.hpp"

namespace hangtime::bench {
namespace {

/// Nicks leave a sheet full of slits, and slashes one with a ragged edge. Lace is the worst case:
/// scribbles that let nearly nothing fall, so that one outline gathers thousands of corners.
void paper_cut(benchmark::State& state, double stride, int most_points, double most_fallen) {
    Random random{1};
    paper::Sheet worn = test::plain_sheet();
    for (int cuts = 0; cuts < 200;) {
        paper::Sheet tried = worn;
        const paper::Cut cut = tried.cut(test::random_stroke(random, stride, most_points));
        // Only cuts that touch it count, and none that leaves too little to go on with.
        if (!cut.touched() || area(cut.fallen) > most_fallen) continue;
        worn = tried;
        ++cuts;
    }
    std::vector<std::vector<Vec2>> strokes;
    while (strokes.size() < 100) {
        strokes.push_back(test::random_stroke(random, stride, most_points));
        if (!paper::Sheet{worn}.cut(strokes.back()).touched()) strokes.pop_back();
    }
    for (std::size_t i = 0; state.KeepRunning(); ++i) {
        paper::Sheet sheet = worn;
        benchmark::DoNotOptimize(sheet.cut(strokes[i % strokes.size()]));
    }
    state.SetItemsProcessed(state.iterations());
    std::size_t corners = 0;
    for (const paper::Region& region : worn.regions()) {
        corners += region.outline.size();
        for (const paper::Ring& hole : region.holes) corners += hole.size();
    }
    state.counters["corners"] = static_cast<double>(corners);
}
BENCHMARK_CAPTURE(paper_cut, nicks, 0.3, 4, 4.0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paper_cut, slashes, 1.5, 3, 4.0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paper_cut, lace, 1.0, 6, 0.2)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace hangtime::bench
