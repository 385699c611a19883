#pragma once

#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <unistd.h>

#include <hangtime/hangtime.h>

namespace hangtime::test {

using testing::HasSubstr;

#define EXPECT_OK(call) EXPECT_GE(call, 0) << ht_error()
#define ASSERT_OK(call) ASSERT_GE(call, 0) << ht_error()

/// Whether the call failed with that code, and with those words in its message.
inline testing::AssertionResult refused(std::int32_t result, ht_failure code, const char* words) {
    if (result == code && ht_error_code() == code && std::strstr(ht_error(), words) != nullptr)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it gave " << result << ", and: " << ht_error();
}
inline testing::AssertionResult refused(const void* made, ht_failure code, const char* words) {
    return refused(made == nullptr ? ht_error_code() : 0, code, words);
}

template <class T>
T sized(T value = {}) {
    value.size = sizeof value;
    return value;
}

template <class Text>
std::int32_t length_of(const Text& text) {
    return static_cast<std::int32_t>(std::size(text));
}

/// What a call that fills a buffer gives.
template <class Fill>
std::string filled(const Fill& fill) {
    std::string text(static_cast<std::size_t>(std::max(fill(nullptr, 0), 0)), '?');
    EXPECT_EQ(fill(text.data(), length_of(text)), length_of(text)) << ht_error();
    return text;
}

inline std::vector<ht_input> script(const std::string& text) {
    const std::int32_t count = ht_script_parse(text.data(), length_of(text), 60, nullptr, 0);
    std::vector<ht_input> inputs(static_cast<std::size_t>(std::max(count, 0)));
    EXPECT_OK(ht_script_parse(text.data(), length_of(text), 60, inputs.data(), count));
    return inputs;
}

inline ht_level* level_of(const std::string& rows) {
    return ht_level_parse("level.txt", rows.data(), length_of(rows), nullptr);
}

inline ht_world* floor_world() {
    ht_world* world = ht_world_create();
    EXPECT_OK(ht_world_set_rows(world, "########################################\n"));
    return world;
}

inline ht_pose pose_of(ht_character* character) {
    auto pose = sized<ht_pose>();
    EXPECT_OK(ht_character_pose(character, 1, &pose));
    return pose;
}

inline ht_state_info status_of(ht_state* state) {
    auto info = sized<ht_state_info>();
    EXPECT_OK(ht_state_status(state, &info));
    return info;
}

inline std::uint64_t hash_of(ht_state* state) {
    std::uint64_t hash = 0;
    EXPECT_OK(ht_state_hash(state, &hash));
    return hash;
}

/// Each returns the highest that the feet were.
inline double play(ht_character* hero, ht_world* world, const std::string& text) {
    double highest = -1e9;
    for (const ht_input& input : script(text)) {
        EXPECT_OK(ht_character_step(hero, world, &input));
        highest = std::max(highest, pose_of(hero).position.y);
    }
    return highest;
}
inline double play(ht_state* state, const std::string& text) {
    double highest = -1e9;
    for (const ht_input& input : script(text)) {
        EXPECT_OK(ht_state_step(state, &input, 1));
        highest = std::max(highest, pose_of(ht_state_character(state, 0)).position.y);
    }
    return highest;
}

struct ScratchFile {
    std::string path = testing::TempDir() + "hangtime-c-" + std::to_string(getpid());

    ~ScratchFile() { std::filesystem::remove(path); }
};

}  // namespace hangtime::test
