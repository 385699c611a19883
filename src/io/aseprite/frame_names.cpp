#include "io/aseprite/frame_names.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <hangtime/base/text.hpp>

namespace hangtime::aseprite {
namespace {

/// "hero 12.aseprite" is "hero" and 12.
struct FrameName {
    std::string_view stem;
    int number = 0;
};

FrameName split_frame_name(std::string_view name) {
    for (const std::string_view extension : {".aseprite", ".ase", ".png", ".gif"})
        if (name.ends_with(extension)) name.remove_suffix(extension.size());
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    FrameName parts{name.substr(0, digits)};
    std::from_chars(name.data() + digits, name.data() + name.size(), parts.number);
    parts.stem = parts.stem.substr(0, parts.stem.find_last_not_of(" :_-/#") + 1);
    return parts;
}

bool names_bear_out(const SpriteTag& tag, std::span<const FrameName> names) {
    const auto bears = [&](std::size_t frame) {
        return frame < names.size() && names[frame].stem.ends_with(tag.name);
    };
    return bears(tag.from) && bears(tag.to);
}

}  // namespace

std::string doubt_about_tags(std::span<const SpriteTag> tags,
                             std::span<const std::string_view> names) {
    std::vector<FrameName> parts(names.size());
    std::ranges::transform(names, parts.begin(), split_frame_name);
    if (parts.empty() ||
        std::ranges::all_of(tags, [&](const SpriteTag& tag) { return names_bear_out(tag, parts); }))
        return {};

    const auto quote = [&](std::size_t i) { return "'" + printable(names[i], 60) + "'"; };
    for (std::size_t i = 1; i < parts.size(); ++i) {
        if (parts[i].stem == parts[i - 1].stem || parts[i].number > parts[i - 1].number) continue;
        return "the sheet seems to hold more than one sprite or layer (" + quote(i - 1) +
               ", then " + quote(i) +
               "), so tags may show the wrong frames. Export each sprite by itself";
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].number - 1 <= (i > 0 ? parts[i - 1].number : 0)) continue;
        return "frames seem to be missing before " + quote(i) +
               ", so tags may show the wrong frames. Export all frames, with the empty ones";
    }
    return {};
}

}  // namespace hangtime::aseprite
