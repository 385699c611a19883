// hangtime-fuzz --target=NAME [libFuzzer's arguments]

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

#include "targets.hpp"

namespace {

const hangtime::fuzz::Target* chosen = nullptr;

constexpr std::array awkward_numbers{"0",        "1",         "-1",         "2",         "3",
                                     "16",       "-17",       "90",         "0.5",       "1e-9",
                                     "1e-300",   "255",       "4096",       "32769",     "999999",
                                     "99999999", "-99999999", "2147483649", "4294967295"};

}  // namespace

// libFuzzer leaves alone the arguments that start with two dashes.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    std::string names;
    for (const hangtime::fuzz::Target& target : hangtime::fuzz::targets()) {
        names.append(" ").append(target.name);
        for (const char* argument : std::span{*arguments, static_cast<std::size_t>(*count)}) {
            if (argument == "--target=" + std::string{target.name}) chosen = &target;
        }
    }
    if (chosen != nullptr) return 0;
    std::cerr << "hangtime-fuzz: give --target=NAME, with one of" << names << '\n';
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static_cast<void>(chosen->run({reinterpret_cast<const char*>(data), size}));
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

// Most changes to bytes only break the syntax. So half of the time a number is swapped for
// another, which gets past the parser to the code behind it.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
    std::minstd_rand random{seed};
    std::string text{data, data + size};
    const std::size_t digit = text.find_first_of("0123456789", random() % (size + 1));
    if (random() % 2 == 0 || digit == std::string::npos)
        return LLVMFuzzerMutate(data, size, max_size);
    constexpr const char* numeric = "0123456789.-";
    const std::size_t start = text.find_last_not_of(numeric, digit) + 1;
    text.replace(start, text.find_first_not_of(numeric, digit) - start,
                 awkward_numbers[random() % awkward_numbers.size()]);
    text.resize(std::min(text.size(), max_size));
    std::copy(text.begin(), text.end(), data);
    return text.size();
}
