#include <hangtime/tools/tool.hpp>

int main(int argc, char** argv) {
    return hangtime::run_tool(argc, argv);
}
