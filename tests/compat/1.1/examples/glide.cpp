// A move of a game's own gets keys, validation and a place in the move sheet.
#include "glide.hpp"

#include <cstdio>

int main() {
    hangtime::Tuning tuning;
    tuning.moves.add<Glide>("glide");
    params_of(tuning).set("glide.fall_speed", 1.5).value();
    std::fputs(to_string(measure(hangtime::Rules::from(tuning, 60).value())).c_str(), stdout);
}
