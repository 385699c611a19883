#pragma once

#include <array>
#include <string_view>

#include "log.hpp"

/// To cover another part, write a function that logs its values step by step, list it here, and
/// run `./dev portability rewrite`. It is also compiled with contraction on, so its own code must
/// not multiply and then add. Draw random numbers in separate statements or inside braces:
/// compilers differ in the order in which they evaluate a call's arguments.
namespace hangtime::portability {

void play_at_60(Log& log);
void play_at_144(Log& log);
void play_among_things(Log& log);
void play_across_rooms(Log& log);
void random_numbers(Log& log);
void functions(Log& log);
void easings(Log& log);
void effects(Log& log);
void spinning_balls(Log& log);
void animated_skeleton(Log& log);

struct Section {
    std::string_view name;
    void (*run)(Log&);
};

inline constexpr std::array sections{
    Section{"play", play_at_60},          Section{"play_144", play_at_144},
    Section{"random", random_numbers},    Section{"functions", functions},
    Section{"easing", easings},           Section{"effects", effects},
    Section{"balls", spinning_balls},     Section{"animation", animated_skeleton},
    Section{"things", play_among_things}, Section{"world", play_across_rooms},
};

}  // namespace hangtime::portability
