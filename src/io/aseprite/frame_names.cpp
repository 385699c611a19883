#include "io/aseprite/frame_names.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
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

/// Aseprite's own "{title} {frame}.{extension}", which counts from 0.
bool has_default_form(std::string_view name) {
    return name.ends_with(".aseprite") || name.ends_with(".ase");
}

bool names_bear_out(const SpriteTag& tag, std::span<const FrameName> names) {
    const auto bears = [&](std::size_t frame) {
        return frame < names.size() && names[frame].stem.ends_with(tag.name);
    };
    return bears(tag.from) && bears(tag.to);
}

}  // namespace

std::vector<std::size_t> playing_order(std::span<const std::string_view> keys) {
    std::vector<std::size_t> order(keys.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::vector<FrameName> parts(keys.size());
    std::ranges::transform(keys, parts.begin(), split_frame_name);
    const auto same_sprite = [&](const FrameName& name) { return name.stem == parts[0].stem; };
    if (std::ranges::is_sorted(keys) && std::ranges::all_of(parts, same_sprite))
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return parts[i].number; });
    return order;
}

std::vector<std::size_t> drawn_frames(std::span<const std::string_view> names) {
    std::vector<std::size_t> numbers;
    for (const std::string_view name : names) {
        const FrameName parts = split_frame_name(name);
        const auto number = static_cast<std::size_t>(parts.number);
        if (parts.stem != split_frame_name(names[0]).stem ||
            (!numbers.empty() && number <= numbers.back()))
            return {};
        numbers.push_back(number);
    }
    if (numbers.empty() || (numbers[0] > 0 && !has_default_form(names[0]))) return {};
    // An unbroken run from 1 may be a whole sprite that is numbered from 1.
    if (numbers[0] <= 1 && numbers.back() - numbers[0] + 1 == numbers.size()) return {};
    return numbers;
}

std::string doubt_about_frames(std::span<const SpriteTag> tags, bool has_marks,
                               std::span<const std::string_view> names) {
    std::vector<FrameName> parts(names.size());
    std::ranges::transform(names, parts.begin(), split_frame_name);
    const auto borne_out = [&](const SpriteTag& tag) { return names_bear_out(tag, parts); };
    const bool tags_fit = std::ranges::all_of(tags, borne_out);
    if (parts.empty() || (tags_fit && (!has_marks || !tags.empty()))) return {};

    const std::string so = tags_fit ? "so events and slices may be on the wrong frames. "
                                    : "so tags may show the wrong frames. ";
    const auto quote = [&](std::size_t i) { return "'" + printable(names[i], 60) + "'"; };
    for (std::size_t i = 1; i < parts.size(); ++i) {
        if (parts[i].stem == parts[i - 1].stem || parts[i].number > parts[i - 1].number) continue;
        return "the sheet seems to hold more than one sprite or layer (" + quote(i - 1) +
               ", then " + quote(i) + "), " + so + "Export each sprite by itself";
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].number - 1 <= (i > 0 ? parts[i - 1].number : 0)) continue;
        return "frames seem to be missing before " + quote(i) + ", " + so +
               "Export all frames, with the empty ones";
    }
    if (has_marks && parts[0].number == 1 && has_default_form(names[0])) {
        return "the first frame is " + quote(0) +
               ", so if frame 0 was left out, events and slices are one frame late. Export all "
               "frames, numbered from 0";
    }
    return {};
}

}  // namespace hangtime::aseprite
