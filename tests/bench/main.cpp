#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/distant.hpp"

namespace {

/// Google Benchmark 1.8 replaced `error_occurred` with `skipped`.
template <class Run>
bool gave_up(const Run& run) {
    if constexpr (requires { run.skipped; }) {
        return static_cast<bool>(run.skipped);
    } else {
        return run.error_occurred;
    }
}

/// Reports as the command line asks, and keeps the rates for the ratios.
class RatioReporter final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override { return display_->ReportContext(context); }
    void Finalize() override { display_->Finalize(); }

    void ReportRuns(const std::vector<Run>& runs) override {
        display_->ReportRuns(runs);
        for (const Run& run : runs) {
            failed_ = failed_ || gave_up(run);
            // With repetitions, the median comes last.
            const bool counts = run.run_type == Run::RT_Iteration || run.aggregate_name == "median";
            const auto rate = run.counters.find("items_per_second");
            if (counts && rate != run.counters.end()) rates_[run.run_name.str()] = rate->second;
        }
    }

    /// Prints how many times as much one costs as the other, if both were run.
    void print_ratio(const std::string& one, const std::string& other, const char* target) const {
        if (!rates_.contains(one) || !rates_.contains(other)) return;
        std::fprintf(stderr, "%-33s %7.1f ns = %5.2f x %-25s %7.1f ns  %s\n", one.c_str(),
                     1e9 / rates_.at(one), rates_.at(other) / rates_.at(one), other.c_str(),
                     1e9 / rates_.at(other), target);
    }

    bool failed() const { return failed_; }

private:
    benchmark::BenchmarkReporter* display_ = benchmark::CreateDefaultDisplayReporter();
    std::map<std::string, double> rates_;
    bool failed_ = false;
};

void print_ratios(const RatioReporter& reporter) {
    const auto for_each_crowd = [&](const std::string& one, const std::string& other,
                                    const char* target) {
        for (const char* size : {"/1", "/100", "/1000"})
            reporter.print_ratio("character/" + one + size, "character/" + other + size, target);
    };
    std::fputs("\nProcessor time per character and tick, edit, cell, room, tween or sample:\n",
               stderr);
    for_each_crowd("box2d_dynamic", "hangtime", "(at least 20; aim 30)");
    for_each_crowd("box2d_dynamic", "hangtime_every_move", "(at least 12; aim 25)");
    for_each_crowd("box2d_dynamic", "hangtime_stage", "(at least 15; aim 25)");
    for_each_crowd("box2d_dynamic", "hangtime_precise", "");
    for_each_crowd("hangtime", "bare_grid", "(aim 4 or less)");
    for_each_crowd("hangtime_on_box2d", "hangtime", "");
    for (const std::string tick : {"c_api/character/", "c_api/stock_game/"})
        reporter.print_ratio(tick + "c", tick + "cpp", "(under 1.2)");
    reporter.print_ratio("things/none", "things/stage", "");
    reporter.print_ratio("things/many", "things/stage", "(under 150)");
    reporter.print_ratio("rooms/1000", "rooms/1", "(at most 1.2)");
    reporter.print_ratio("progress/rooms/270", "progress/rooms/27", "(about 10)");
    reporter.print_ratio("progress/edited/27", "progress/rooms/27", "(the less the better)");
    reporter.print_ratio("rooms/1000_open", "rooms/1", "");
    for (const std::string curve : {"curve/fixed/", "curve/moving/"}) {
        for (const int sides : {64, 128, 256}) {
            reporter.print_ratio(curve + std::to_string(sides), curve + std::to_string(sides / 2),
                                 "(about 2, on twice the sides)");
        }
    }
    reporter.print_ratio("broad_phase/10", "broad_phase/1", "(at most 1.3)");
    reporter.print_ratio("tile_edit/huge", "tile_edit/small", "(about 1, in 256 times the cells)");
    for (const std::string form : {"csv", "elements", "json", "ldtk", "off_grid"}) {
        reporter.print_ratio("load_level/" + form + "/4096", "load_level/" + form + "/512",
                             "(about 1, in 8 times the cells)");
    }
    for (const std::string form : {"ldtk", "tiled"}) {
        reporter.print_ratio("load_world/" + form + "/1000", "load_world/" + form + "/100",
                             "(about 1, in 10 times the rooms)");
    }
    for (const std::string play : {"route", "random"})
        reporter.print_ratio("rewind/demo_" + play, "rewind/minute", "(under 8)");
    reporter.print_ratio("skin_mesh/1000", "fill_palette/1000", "(no GPU is timed)");
    reporter.print_ratio("paper_cut/lace", "paper_cut/nicks", "");
    for (const std::string curve : {"cubic", "sine", "expo", "elastic"}) {
        for (const char* peer : {"tween/tweeny_", "tween/glm_loop_"})
            reporter.print_ratio(peer + curve, "tween/hangtime_" + curve, "");
    }
    for (const std::string peer : {"hangtime_1d", "glm_2d", "stb_3d", "libnoise_3d"})
        reporter.print_ratio("noise/" + peer, "noise/hangtime_2d", "");
}

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    const auto distant = hangtime::bench::register_distant_rigs();
    RatioReporter reporter;
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    if (matched == 0) return 2;
    print_ratios(reporter);
    for (const auto& [rig, bare] : distant) reporter.print_ratio(rig, bare, "(under 1.5)");
    return reporter.failed() ? 1 : 0;
}
