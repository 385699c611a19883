// `hangtime anim`: the clips and events of an animation file.
#include <cmath>
#include <cstdio>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/animation_file.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

const char* direction_word(SpriteDirection direction) {
    switch (direction) {
        case SpriteDirection::forward: return "forward";
        case SpriteDirection::reverse: return "reverse";
        case SpriteDirection::ping_pong: return "pingpong";
        case SpriteDirection::ping_pong_reverse: return "pingpong_reverse";
    }
    return "";
}

/// Removes the rounding error of summing frame times: 0.3, not 0.30000000000000004.
double tidy_seconds(double seconds) {
    return std::round(seconds * 1e12) / 1e12;
}

nlohmann::ordered_json clip_json(const ClipTiming& clip, double repeats) {
    auto events = nlohmann::ordered_json::array();
    for (const ClipEvent& event : clip.events)
        events.push_back({{"name", event.name}, {"time", tidy_seconds(event.time)}});
    return {{"name", clip.name},
            {"seconds", tidy_seconds(clip.seconds)},
            {"repeats", std::llround(repeats)},
            {"events", std::move(events)}};
}

void print_anim_json(const std::string& path, const AnimationFile& file) {
    const auto none = nlohmann::ordered_json::array();
    nlohmann::ordered_json json{{"version", 1},  {"file", path},   {"format", file.format},
                                {"clips", none}, {"slices", none}, {"warnings", none}};
    if (const std::optional<Sprite>& sprite = file.sprite) {
        for (std::size_t i = 0; i < sprite->clips().size(); ++i) {
            const SpriteTag& tag = sprite->sheet().tags[i];
            auto& clip = json["clips"].emplace_back(clip_json(sprite->clips()[i], tag.repeats));
            clip["direction"] = direction_word(tag.direction);
            clip["frames"] = std::vector(sprite->cycle(i).begin(), sprite->cycle(i).end());
        }
        for (const SpriteSlice& slice : sprite->sheet().slices)
            json["slices"].push_back(slice.name);
    }
    for (const Rig& rig : file.rigs) {
        for (const BoneClip& clip : rig.clips) {
            json["clips"].emplace_back(clip_json(clip.timing, clip.timing.repeats))["armature"] =
                rig.skeleton.name;
        }
    }
    for (const Problem& warning : file.warnings) json["warnings"].push_back(to_string(warning));
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

std::string count_of(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

void print_clip(const ClipTiming& clip, double repeats, const std::string& more) {
    std::string plays = repeats == 1 ? "once" : fmt::format("{:g} times", repeats);
    if (repeats == 0) plays = "loops";
    fmt::print("  {:<20} {:>7.3f} s  {}\n", printable(clip.name, 120), clip.seconds,
               more.empty() ? plays : fmt::format("{:<8} {}", plays, more));
    for (const ClipEvent& event : clip.events)
        fmt::print("      at {:.3f} s  {}\n", event.time, printable(event.name, 120));
}

void print_sprite(const Sprite& sprite) {
    const SpriteSheet& sheet = sprite.sheet();
    fmt::print("\nSprite: {}, {}\n", count_of(sheet.frames.size(), "frame"),
               count_of(sheet.tags.size(), "clip"));
    for (std::size_t i = 0; i < sheet.tags.size(); ++i) {
        const SpriteTag& tag = sheet.tags[i];
        print_clip(sprite.clips()[i], tag.repeats,
                   tag.from == tag.to ? fmt::format("frame {}", tag.from)
                                      : fmt::format("frames {} to {}, {}", tag.from, tag.to,
                                                    direction_word(tag.direction)));
    }
    if (!sheet.slices.empty()) fmt::print("\nSlices\n");
    for (const SpriteSlice& slice : sheet.slices)
        fmt::print("  {:<20} {}\n", printable(slice.name, 120), count_of(slice.keys.size(), "key"));
}

void print_anim_text(const std::string& path, const AnimationFile& file) {
    fmt::print("{}\n  format  {}\n", printable(path), file.format);
    if (file.sprite) print_sprite(*file.sprite);
    for (const Rig& rig : file.rigs) {
        fmt::print("\nArmature {}: {}, {}\n", printable(rig.skeleton.name, 120),
                   count_of(rig.skeleton.bones.size(), "bone"), count_of(rig.clips.size(), "clip"));
        for (const BoneClip& clip : rig.clips) print_clip(clip.timing, clip.timing.repeats, "");
    }
}

}  // namespace

Result<Exit> run_anim(const AnimOptions& options) {
    const Result<AnimationFile> file = load_animation(to_path(options.file));
    if (!file) return file.error();
    (options.json ? print_anim_json : print_anim_text)(options.file, *file);
    if (std::fflush(stdout) != 0) return Problem{"cannot write the output"};
    warn(file->warnings);
    return Exit::fine;
}

}  // namespace hangtime::cli
