#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include <hangtime/anim/sprite.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

struct AsepriteFile {
    SpriteSheet sheet{};  ///< `Sprite::from` takes it as it is.
    Warnings warnings{};
};

/// Reads the JSON that Aseprite exports beside a sprite sheet, as an array or as a hash. A line
/// "event:NAME" in a cel's user data puts that event on its frame.
HANGTIME_API Result<AsepriteFile> load_aseprite(const std::filesystem::path& path);

/// The same from memory, in any encoding that `decode_text` takes. Problems name `file`.
HANGTIME_API Result<AsepriteFile> parse_aseprite(std::string_view text, std::string_view file = {});

}  // namespace hangtime
