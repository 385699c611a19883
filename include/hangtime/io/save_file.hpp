#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/game.hpp>

/// Saved games (`.save`): a game's described state as versioned text with a checksum. It reads back
/// exactly, on any platform, and in later builds of the game.
namespace hangtime {

inline constexpr std::size_t max_save_file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_save_fields = std::size_t{1} << 21;

/// Creates or replaces the file in one step. A state that would not load is refused.
HANGTIME_API Result<> save_state(const std::filesystem::path& path, const AnyGame& game,
                                 const AnyState& state);
/// A field that the save lacks takes its value from the game's start, and one that the game lacks
/// is ignored. A save that is damaged, newer or another game's is refused, and changes nothing.
HANGTIME_API Result<> load_state(const std::filesystem::path& path, const AnyGame& game,
                                 AnyState& state);

/// The same in memory. Problems name `file`.
HANGTIME_API Result<std::string> format_state(const AnyGame& game, const AnyState& state);
HANGTIME_API Result<> parse_state(std::string_view text, const AnyGame& game, AnyState& state,
                                  std::string_view file = {});

// The same for a game and a state of their own types.

template <Playable G>
Result<> save_state(const std::filesystem::path& path, const G& game,
                    const typename G::State& state) {
    const AnyGame any{game};
    return save_state(path, any, any.copy_of(&state));
}

template <Playable G>
Result<> load_state(const std::filesystem::path& path, const G& game, typename G::State& state) {
    const AnyGame any{game};
    AnyState loaded = any.start();
    Result<> result = load_state(path, any, loaded);
    if (result) any->copy_state(&state, loaded.get());
    return result;
}

template <Playable G>
Result<std::string> format_state(const G& game, const typename G::State& state) {
    const AnyGame any{game};
    return format_state(any, any.copy_of(&state));
}

template <Playable G>
Result<> parse_state(std::string_view text, const G& game, typename G::State& state,
                     std::string_view file = {}) {
    const AnyGame any{game};
    AnyState loaded = any.start();
    Result<> result = parse_state(text, any, loaded, file);
    if (result) any->copy_state(&state, loaded.get());
    return result;
}

}  // namespace hangtime
