#pragma once

#include <map>
#include <string>

#include <hangtime/base/result.hpp>

#include "log.hpp"

namespace hangtime::portability {

/// As text: `simulation_version N`, and then a line of section, steps and hash for each hash.
struct HashFile {
    std::uint32_t simulation_version = 0;
    std::map<std::string, Hashes> sections{};
};

Result<HashFile> read_hashes(const std::string& path);
Result<> write_hashes(const std::string& path, const HashFile& file);

}  // namespace hangtime::portability
