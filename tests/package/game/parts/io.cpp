#include <hangtime/io/level_file.hpp>

int main() {
    hangtime::LevelOptions options;
    options.read = [](const std::filesystem::path& path) -> hangtime::Result<std::string> {
        if (path != "map.txt") return hangtime::Problem{"there is no such file"};
        return std::string{"P...G\n#####\n"};
    };
    return load_level("map.txt", options).value().tiles.width() == 5 ? 0 : 1;
}
