#include <filesystem>

#include <gtest/gtest.h>

#include <hangtime/config/file.hpp>

#include "targets.hpp"

namespace hangtime::fuzz {
namespace {

// A seed that is refused would leave the fuzzer outside the code that matters.
TEST(FuzzTargets, EachHasADictionaryAndAcceptsAllItsSeeds) {
    const std::filesystem::path folder = HANGTIME_SOURCE_DIR "/tests/fuzz";
    for (const Target& target : targets()) {
        EXPECT_TRUE(exists((folder / "dictionaries" / target.name) += ".dict")) << target.name;
        for (const auto& seed :
             std::filesystem::directory_iterator{folder / "seeds" / target.name}) {
            const Result<> result = target.run(read_file(seed.path(), 1 << 16).value());
            EXPECT_TRUE(result.ok()) << seed.path() << ": " << to_string(result.error());
        }
    }
}

}  // namespace
}  // namespace hangtime::fuzz
