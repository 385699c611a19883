#include "hash_file.hpp"

#include <fstream>
#include <iomanip>
#include <sstream>

namespace hangtime::portability {

Result<HashFile> read_hashes(const std::string& path) {
    std::ifstream in{path};
    if (!in) return Problem{"cannot be read", path};
    HashFile file;
    std::string line;
    std::string word;
    if (!(in >> word >> file.simulation_version) || word != "simulation_version")
        return Problem{"expected 'simulation_version' and a number", path, 1};
    for (int number = 1; std::getline(in, line); ++number) {
        std::istringstream words{line};
        int steps = 0;
        if (!(words >> word)) continue;
        if (!(words >> steps) || !(words >> std::hex >> file.sections[word][steps]))
            return Problem{"expected a section, a number of steps and a hash", path, number};
    }
    return file;
}

Result<> write_hashes(const std::string& path, const HashFile& file) {
    std::ofstream out{path, std::ios::binary};
    out << "simulation_version " << file.simulation_version << '\n' << std::setfill('0');
    for (const auto& [name, hashes] : file.sections) {
        for (const auto& [steps, hash] : hashes)
            out << name << ' ' << std::dec << steps << ' ' << std::hex << std::setw(16) << hash
                << '\n';
    }
    if (!out.flush()) return Problem{"cannot be written", path};
    return {};
}

}  // namespace hangtime::portability
