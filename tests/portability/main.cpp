// Checks that this build gives the committed hashes. See docs/contributing.md.

#include <iostream>
#include <string>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/stage/recording.hpp>

#include "hash_file.hpp"
#include "sections.hpp"

namespace hangtime::portability {
namespace {

using Faults = std::vector<std::string>;

// In each canary the product's last bit is lost to rounding, unless the add is fused with it.
bool program_fuses() {
    const volatile float a = 1 + 0x1p-12F;
    const volatile float c = -(1 + 0x1p-11F);
    return a * a + c != 0;
}

bool library_fuses() {
    const volatile double a = 1 + 0x1p-27;
    const volatile double c = -(1 + 0x1p-26) / 4;
    return math::lerp(c, c + a, a / 4) != 0;
}

void check_canaries(Faults& faults) {
    if (library_fuses()) faults.emplace_back("the library fuses multiply and add");
#ifndef CARELESS
    if (program_fuses()) faults.emplace_back("the project's options let multiply and add fuse");
#endif
}

HashFile run_sections(bool show_tally, Faults& faults) {
    HashFile found{simulation_version};
    for (const Section& section : sections) {
        const std::string name{section.name};
        Log log;
        section.run(log);
        found.sections[name] = log.hashes();
        for (const auto& [what, times] : log.tally()) {
            if (show_tally) std::cout << name << ' ' << what << ' ' << times << '\n';
            if (times == 0) faults.push_back(std::string{name}.append(" never used ").append(what));
        }
    }
    return found;
}

std::string first_difference(const Hashes& found, const Hashes& committed) {
    int agreed = 0;
    for (const auto& [steps, hash] : found) {
        const auto other = committed.find(steps);
        if (other == committed.end() || other->second != hash)
            return " first differs in steps " + std::to_string(agreed + 1) + " to " +
                   std::to_string(steps);
        agreed = steps;
    }
    return " ends early, after step " + std::to_string(agreed);
}

/// Compares the sections that both have.
void compare(const HashFile& found, const HashFile& committed, Faults& faults) {
    for (const auto& [name, hashes] : found.sections) {
        const auto other = committed.sections.find(name);
        if (other != committed.sections.end() && other->second != hashes)
            faults.push_back(name + first_difference(hashes, other->second));
    }
}

void check(const HashFile& found, const HashFile& committed, Faults& faults) {
    if (committed.simulation_version != simulation_version)
        faults.emplace_back("the hashes are those of another simulation_version");
    for (const auto& [name, hashes] : found.sections) {
        if (!committed.sections.contains(name)) faults.push_back(name + " has no hashes");
    }
    for (const auto& [name, hashes] : committed.sections) {
        if (!found.sections.contains(name)) faults.push_back(name + " was not run");
    }
    compare(found, committed, faults);
}

/// Old recordings are trusted for as long as the version stays, so until then no hash may change.
void check_rewrite(const HashFile& found, const HashFile& committed, Faults& faults) {
    if (simulation_version > committed.simulation_version) return;
    const std::size_t before = faults.size();
    compare(found, committed, faults);
    if (faults.size() > before) {
        faults.emplace_back(
            "nothing was written: raise simulation_version in hangtime/stage/recording.hpp or, if "
            "only a section's own code changed, delete its lines");
    }
}

int run(const std::string& path, std::string_view option) {
    const Result<HashFile> committed = read_hashes(path);
    if (!committed) {
        std::cout << to_string(committed.error()) << '\n';
        return 2;
    }
    Faults faults;
    check_canaries(faults);
    const HashFile found = run_sections(option == "--tally", faults);
    const bool rewrite = option == "--rewrite";
    (rewrite ? check_rewrite : check)(found, *committed, faults);
    if (rewrite && faults.empty()) {
        if (const Result<> written = write_hashes(path, found); !written)
            faults.push_back(to_string(written.error()));
    }
    for (const std::string& fault : faults) std::cout << fault << '\n';
    if (!faults.empty()) return 1;
    std::cout << (rewrite ? "hashes written" : "same hashes")
              << (program_fuses() ? ", from a caller that fuses\n" : "\n");
    return 0;
}

}  // namespace
}  // namespace hangtime::portability

int main(int argc, char** argv) {
    const std::string_view option = argc == 3 ? argv[2] : "";
    if (argc == 2 || option == "--tally" || option == "--rewrite")
        return hangtime::portability::run(argv[1], option);
    std::cerr << "Usage: portability HASHES [--tally | --rewrite]\n";
    return 2;
}
