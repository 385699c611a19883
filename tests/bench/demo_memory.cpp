// An hour of play in the real demo, off screen and unrasterised, to see that memory stays flat.
#ifdef HANGTIME_DEMO

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include <benchmark/benchmark.h>

#include <hangtime/base/math.hpp>

namespace {

constexpr int frames_a_minute = 3600;
constexpr int hour_of_frames = 60 * frames_a_minute;
constexpr double most_growth_mib = 1;
/// A run's recording and ghost are kept whole. This allows 128 bytes a tick for 20 minutes.
constexpr double long_run_mib = 128.0 * 20 * 60 * 60 / (1 << 20);

/// Mostly rightward, with jumps, dashes and strikes: it dies often.
void write_restless_player(std::ofstream script) {
    hangtime::Random dice{7};
    for (int tick = 0; tick < hour_of_frames; tick += 20) {
        script << (dice.chance(0.65) ? "20 right" : "20 left");
        for (const char* button : {" jump", " dash", " attack"}) {
            if (dice.chance(0.3)) script << button;
        }
        script << '\n';
    }
}

/// Half an hour of one run, then half an hour of rooms and restarts. The first restart ends the
/// player's script.
void write_restless_designer(std::ofstream script) {
    for (int frame = 600; frame <= hour_of_frames; frame += 600) {
        script << frame - 300 << " retry\n"
               << frame - 280 << " set jump.height " << (frame % 1200 == 0 ? 3 : 3.5) << '\n'
               << frame - 260 << " resume\n"
               << frame - 250 << " next_tab\n";
        if (frame % (10 * frames_a_minute) == 0) script << frame << " costs\n";
        if (frame >= hour_of_frames / 2)
            script << frame << (frame % 1200 == 0 ? " next_room\n" : " restart\n");
    }
}

struct HourOfPlay {
    std::map<int, double> peak_mib;  ///< By minute.
    int deaths = 0;
};

HourOfPlay read_hour(std::ifstream log) {
    HourOfPlay hour;
    for (std::string line; std::getline(log, line);) {
        if (line.starts_with("die ")) ++hour.deaths;
        if (line.starts_with("costs ")) {
            hour.peak_mib[std::stoi(line.substr(line.find(' '))) / frames_a_minute] =
                std::stod(line.substr(line.rfind(' '))) / 1024;
        }
    }
    return hour;
}

void demo_memory(benchmark::State& state) {
    std::string name = (std::filesystem::temp_directory_path() / "hangtime-XXXXXX").string();
    if (!mkdtemp(name.data())) return state.SkipWithError("cannot make a temporary folder");
    const std::filesystem::path folder = name;
    write_restless_player(std::ofstream{folder / "hour.input"});
    write_restless_designer(std::ofstream{folder / "hour.actions"});
    const std::string command = "cd '" + name +
                                "' && '" HANGTIME_DEMO
                                "' --room playground --preset default --input hour.input"
                                " --actions hour.actions --log >log 2>errors --frames " +
                                std::to_string(hour_of_frames);
    int status = 0;
    while (state.KeepRunning()) status = std::system(command.c_str());
    const HourOfPlay hour = read_hour(std::ifstream{folder / "log"});
    if (status != 0 || hour.peak_mib.size() != 6 || hour.deaths == 0)
        return state.SkipWithError(("the demo did not play the hour; see " + name).c_str());
    remove_all(folder);

    for (const auto& [minute, mib] : hour.peak_mib)
        state.counters["MiB_at_" + std::to_string(minute)] = mib;
    state.counters["deaths"] = hour.deaths;
    // Each half has ten minutes in which to fill its buffers and to see every room.
    const auto& peak = hour.peak_mib;
    const double in_one_run = peak.at(30) - peak.at(10);
    const double over_restarts = peak.at(60) - peak.at(40);
    const double growth = in_one_run + over_restarts;
    state.counters["growth_MiB"] = growth;
    if (in_one_run > long_run_mib || over_restarts > most_growth_mib)
        state.SkipWithError(("memory grew by " + std::to_string(growth) + " MiB").c_str());
}

BENCHMARK(demo_memory)->Iterations(1)->Repetitions(1)->UseRealTime()->Unit(benchmark::kSecond);

}  // namespace

#endif
