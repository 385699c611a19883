#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>

int main() {
    hangtime::Tuning tuning;
    parse_params(params_of(tuning), "jump.height = 4.5").value();
    return tuning.jump.height == 4.5 ? 0 : 1;
}
