#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/animation_file.hpp>
#include <hangtime/io/aseprite.hpp>

#include "io/json.hpp"
#include "io/reading.hpp"

namespace hangtime {
namespace {

/// Each format has its own limit as well.
constexpr std::size_t max_animation_file_bytes = std::size_t{32} << 20;

enum class AnimationFormat { aseprite, dragonbones };

Result<AnimationFormat> animation_format(std::string_view bytes, const std::string& file) {
    const auto refuse = [&](const std::string& cause) { return Problem{cause, file}; };
    if (is_aseprite_source(bytes))
        return AnimationFormat::aseprite;  // Its reader gives the error message.
    if (bytes.starts_with("DBDT") || file.ends_with(".dbbin"))
        return refuse("DragonBones' binary .dbbin is not supported; export JSON instead");
    const Result<std::string> text = decode_text(bytes);
    if (!text) return refuse(text.error().message);

    const std::string wanted = "give the JSON that Aseprite or DragonBones exports";
    const std::size_t first = text->find_first_not_of(" \t\n");
    if (first == std::string::npos) return refuse("the file is empty; " + wanted);
    if ((*text)[first] != '{') return refuse("this is not a JSON object; " + wanted);
    const auto document = json::Document::parse(with_user_data_escaped(*text), to_path(file));
    if (!document) return document.error();
    const json::Node root = (*document)->root();
    if (root["armature"]) return AnimationFormat::dragonbones;
    if (root["frames"]) return AnimationFormat::aseprite;
    if (root["SubTexture"])
        return refuse("this is a DragonBones texture atlas; give the _ske.json beside it");
    return refuse("it has neither 'frames' nor 'armature'; " + wanted);
}

}  // namespace

Result<AnimationFile> load_animation(const std::filesystem::path& path,
                                     const DragonBonesOptions& options) try {
    const Result<std::string> bytes = read_file(path, max_animation_file_bytes);
    if (!bytes) return bytes.error();
    const Result<AnimationFormat> format = animation_format(*bytes, to_utf8(path));
    if (!format) return format.error();

    if (*format == AnimationFormat::dragonbones) {
        Result<DragonBonesFile> file = parse_dragonbones(*bytes, options, to_utf8(path));
        if (!file) return file.error();
        return AnimationFile{"dragonbones", {}, std::move(file->rigs), std::move(file->warnings)};
    }
    Result<AsepriteFile> file = parse_aseprite(*bytes, to_utf8(path));
    if (!file) return file.error();
    return AnimationFile{
        "aseprite", Sprite::from(std::move(file->sheet)).value(), {}, std::move(file->warnings)};
} catch (const std::bad_alloc&) {
    return out_of_memory(to_utf8(path));
}

}  // namespace hangtime
