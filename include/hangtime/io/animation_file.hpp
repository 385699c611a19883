#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/anim/clip.hpp>
#include <hangtime/anim/sprite.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/io/dragonbones.hpp>

namespace hangtime {

struct AnimationFile {
    std::string format{};            ///< "aseprite" or "dragonbones".
    std::optional<Sprite> sprite{};  ///< From Aseprite.
    std::vector<Rig> rigs{};         ///< From DragonBones.
    Warnings warnings{};
};

/// Reads Aseprite's or DragonBones' JSON, whichever the content is.
HANGTIME_API Result<AnimationFile> load_animation(const std::filesystem::path& path,
                                                  const DragonBonesOptions& options = {});

}  // namespace hangtime
