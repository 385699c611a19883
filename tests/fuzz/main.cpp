// hangtime-fuzz --target=NAME [libFuzzer's arguments]

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>

#include "targets.hpp"

namespace {

const hangtime::fuzz::Target* chosen = nullptr;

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
