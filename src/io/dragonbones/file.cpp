#include <algorithm>
#include <memory>
#include <utility>

#include <hangtime/config/file.hpp>
#include <hangtime/io/dragonbones.hpp>

#include "io/dragonbones/reading.hpp"
#include "io/lines.hpp"

namespace hangtime {
namespace dragonbones {
namespace {

void check_header(Reading& reading, Node root) {
    if (!root["armature"].is_list() || root["armature"].size() == 0) {
        reading.fail(
            root["SubTexture"]
                ? "this is a texture atlas; the skeleton is in the file that ends in _ske.json"
                : "this is no DragonBones skeleton: it lists no 'armature'");
    }
    const std::string version = root["version"].to_text().substr(0, 20);
    if (version.starts_with("2.") || version.starts_with("3.") ||
        flag_of(root["isGlobal"], false)) {
        reading.fail(
            "versions before 4 and 'isGlobal' transforms are not supported; export as 5.5");
    } else if (!version.empty() && version != "5" && !version.starts_with("5.0") &&
               !version.starts_with("5.5")) {
        reading.warn("version " + in_quotes(version) + " is read as if it were 5.5");
    }
    reading.expect_only(root, {"version", "compatibleVersion", "frameRate", "isGlobal", "armature",
                               "textureAtlas"});
}

/// Exporters write 0 for a rate that is not set.
double frame_rate_of(Reading& reading, Node node, double fallback) {
    const double rate = node["frameRate"].number();
    if (rate >= 1 && rate <= 1000) return rate;
    if (rate != 0) reading.fail("'frameRate' must be from 1 to 1000");
    return fallback;
}

std::vector<Rig> read_rigs(Reading& reading, Node root) {
    check_header(reading, root);
    const double file_rate = frame_rate_of(reading, root, 24);
    std::vector<Rig> rigs;
    for (const Node node : reading.limited(root["armature"])) {
        reading.enter("armature number " + std::to_string(rigs.size() + 1));
        reading.enter("armature " + in_quotes(node.need("name").name()));
        const double rate = frame_rate_of(reading, node, file_rate);
        Armature armature = read_armature(reading, node);
        armature.frame_rate = rate;
        read_skin(reading, node["skin"], armature);
        std::vector<BoneClip> clips = read_clips(reading, node["animation"], armature);
        rigs.push_back({std::move(armature.skeleton), std::move(clips)});
    }
    reading.enter({});
    for (const DragonBonesOptions::RootMotion& wanted : reading.options().root_motion) {
        const auto has_it = [&](const Rig& rig) { return rig.find_clip(wanted.clip) != nullptr; };
        if (std::none_of(rigs.begin(), rigs.end(), has_it))
            reading.fail("there is no animation " + in_quotes(wanted.clip) +
                         " to take root motion from");
    }
    return rigs;
}

}  // namespace
}  // namespace dragonbones

Result<DragonBonesFile> parse_dragonbones(std::string_view text, const DragonBonesOptions& options,
                                          std::string_view file_name) try {
    const std::string file{file_name};
    if (!(options.pixels_per_tile >= 1 && options.pixels_per_tile <= 1e6))
        return Problem{"must be from 1 to 1000000", file, 0, "pixels_per_tile"};
    if (text.size() > max_dragonbones_file_bytes)
        return Problem{"the file is larger than the limit of 32 MiB", file};
    if (text.starts_with("DBDT"))
        return Problem{"binary DragonBones files (.dbbin) are not supported; export as JSON", file};
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return Problem{decoded.error().message, file, decoded.error().line};
    const std::size_t start = decoded->find_first_not_of(" \t\n");
    if (start == std::string::npos) return Problem{"the file is empty", file};
    if ((*decoded)[start] != '{')
        return Problem{"this is no DragonBones skeleton: it must be JSON that starts with {", file};

    const auto parsed = json_file::Document::parse(*decoded, file);
    if (!parsed) return parsed.error();
    json_file::Document& document = **parsed;
    dragonbones::Reading reading{document, options};
    std::vector<Rig> rigs = dragonbones::read_rigs(reading, document.root());
    if (const std::optional<Problem>& problem = document.problem()) return *problem;
    return DragonBonesFile{std::move(rigs), std::move(reading.warnings)};
} catch (const std::bad_alloc&) {
    return out_of_memory(file_name);
}

Result<DragonBonesFile> load_dragonbones(const std::filesystem::path& path,
                                         const DragonBonesOptions& options) try {
    const Result<std::string> bytes = read_file(path, max_dragonbones_file_bytes);
    if (!bytes) return bytes.error();
    return parse_dragonbones(*bytes, options, path.string());
} catch (const std::bad_alloc&) {
    return out_of_memory(path.string());
}

}  // namespace hangtime
