// Verdicts and their tally, in words.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

std::string counted(int count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

std::string frames_text(Ticks frames) {
    return counted(frames, "frame", "frames");
}

std::string fired_text(std::optional<Event> action) {
    if (action == Event::air_jump) return "fired, as an air jump";
    if (action == Event::wall_jump) return "fired, as a wall jump";
    return action == Event::drop ? "fired, as a drop through the platform" : "fired";
}

}  // namespace

std::string to_string(const PressVerdict& verdict) {
    const std::string frames = frames_text(verdict.frames);
    const std::string missed =
        "missed by " + frames_text(verdict.missed_by) + ": pressed " + frames;
    const std::string wall = verdict.wall ? "wall " : "";
    switch (verdict.outcome) {
        case PressOutcome::fired: return fired_text(verdict.action);
        case PressOutcome::saved_by_coyote:
            return "saved by " + wall + "coyote time, " + frames + " late";
        case PressOutcome::saved_by_buffer:
            return "saved by the " + wall + "buffer, " + frames + " early";
        case PressOutcome::too_late:
            return missed + " after leaving the " + (verdict.wall ? "wall" : "ground");
        case PressOutcome::too_early:
            return missed + " before " + (verdict.wall ? "reaching the wall" : "it could jump");
        case PressOutcome::in_the_air: return "missed: in the air, with nothing to jump off";
        case PressOutcome::locked: return "missed: the jump is locked";
        case PressOutcome::busy: return "missed: another move had the body";
        case PressOutcome::replaced: return "not used: another press or a bounce came first";
        case PressOutcome::dead: break;
    }
    return "missed: waiting to respawn";
}

void PressTally::add(const PressVerdict& verdict) {
    ++counts[static_cast<std::size_t>(verdict.outcome)];
    Windows& needed = verdict.wall ? wall : ground;
    if (verdict.outcome == PressOutcome::too_late)
        needed.coyote = std::max(needed.coyote, verdict.frames);
    if (verdict.outcome == PressOutcome::too_early)
        needed.buffer = std::max(needed.buffer, verdict.frames);
}

int PressTally::presses() const {
    return std::accumulate(counts.begin(), counts.end(), 0);
}

std::vector<std::string> summarize(const PressTally& tally, int tick_rate) {
    constexpr std::array<const char*, press_outcome_count> names{"fired with no help",
                                                                 "saved by coyote time",
                                                                 "saved by the buffer",
                                                                 "too late",
                                                                 "too early",
                                                                 "in the air",
                                                                 "while locked",
                                                                 "during another move",
                                                                 "replaced by a press or a bounce",
                                                                 "while dead"};
    std::vector<std::string> lines{counted(tally.presses(), "press", "presses") + " of jump"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool always_shown = static_cast<PressOutcome>(i) <= PressOutcome::too_early;
        if (always_shown || tally.counts[i] > 0)
            lines.push_back(std::to_string(tally.counts[i]) + ' ' + names[i]);
    }
    const auto advise = [&](const char* key, Ticks frames, const char* which) {
        if (frames == 0) return;
        // Four places are enough for the value to round back to these ticks at any rate.
        const double seconds = std::round(1e4 * frames / tick_rate) / 1e4;
        lines.push_back(std::string{key} + " = " + format_number(seconds) + " (" +
                        frames_text(frames) + ") would have caught the " + which + " presses");
    };
    advise("jump.coyote_time", tally.ground.coyote, "late");
    advise("jump.buffer_time", tally.ground.buffer, "early");
    advise("wall.coyote_time", tally.wall.coyote, "late wall");
    advise("wall.buffer_time", tally.wall.buffer, "early wall");
    return lines;
}

}  // namespace hangtime
