#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include <gmock/gmock.h>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime::test {

/// A file as version 1.0 stored it.
inline std::filesystem::path frozen(const char* name) {
    return std::filesystem::path{HANGTIME_SOURCE_DIR} / "tests/compat/1.0/files" / name;
}

/// The same for version 1.1.
inline std::filesystem::path frozen_1_1(const std::string& name) {
    return std::filesystem::path{HANGTIME_SOURCE_DIR} / "tests/compat/1.1/files" / name;
}

inline std::string bytes_1_1(const std::string& name) {
    return read_file(frozen_1_1(name), 1 << 20).value();
}

/// Loads a file that has so many keys, and compares the table with a plain reading of its lines.
inline void expect_loads_as_written(const ParamTable& table, const std::filesystem::path& path,
                                    int keys) {
    EXPECT_THAT(load_params(table, path).value(), testing::IsEmpty());
    std::ifstream file{path};
    std::string group;
    for (std::string line; std::getline(file, line);) {
        std::erase(line, '"');
        if (line.starts_with('[')) group = line.substr(1, line.size() - 2) + '.';
        const std::size_t equals = line.find(" = ");
        if (line.starts_with('#') || line.starts_with("version") || equals == std::string::npos)
            continue;
        if (group == "require.") continue;
        const Param* param = table.find(group + line.substr(0, equals));
        ASSERT_NE(param, nullptr) << group << line;
        EXPECT_EQ(param->format(param->get()), line.substr(equals + 3)) << param->key;
        --keys;
    }
    EXPECT_EQ(keys, 0);
}

}  // namespace hangtime::test
