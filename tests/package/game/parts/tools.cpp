#include <array>

#include <hangtime/tools/tool.hpp>

int main() {
    const std::array arguments{"game-tool", "measure"};
    return hangtime::run_tool(2, arguments.data(), {.name = "game-tool"});
}
