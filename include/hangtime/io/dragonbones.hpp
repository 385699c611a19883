#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/clip.hpp>
#include <hangtime/base/result.hpp>

/// Skeletons and their clips from DragonBones JSON, versions 5.0 and 5.5; see docs/animation.md.
namespace hangtime {

struct DragonBonesOptions {
    /// A clip whose travel comes out of the pose, to be given by `BoneClip::root_motion`.
    struct RootMotion {
        std::string clip{};
        std::string bone{};
    };

    double pixels_per_tile = 16;
    /// Clips that are not listed take theirs from a bone named `root_motion`, if there is one.
    std::vector<RootMotion> root_motion{};
};

struct DragonBonesFile {
    /// One for each armature, in the file's order; never none. They are in tiles and
    /// counter-clockwise radians with y up, and every index in them is in range.
    std::vector<Rig> rigs{};
    /// Names whatever the file uses that was left out.
    Warnings warnings{};
};

HANGTIME_API Result<DragonBonesFile> load_dragonbones(const std::filesystem::path& path,
                                                      const DragonBonesOptions& options = {});
/// The same from memory, in any encoding that `decode_text` takes. Problems name `file`.
HANGTIME_API Result<DragonBonesFile> parse_dragonbones(std::string_view text,
                                                       const DragonBonesOptions& options = {},
                                                       std::string_view file = {});

}  // namespace hangtime
