// hangtime-demo-tool: the commands of `hangtime`, on the demo's game with its enemies.
#include <hangtime/tools/tool.hpp>

#include "sim/simulation.hpp"

int main(int argc, char** argv) {
    return hangtime::run_tool(argc, argv,
                              {.name = "hangtime-demo-tool",
                               .tuning = demo::base_tuning(),
                               .make_game = demo::make_demo_game});
}
