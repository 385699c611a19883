// Aseprite's sprite sheet JSON: frames, tags, slices and events.
#include <algorithm>
#include <charconv>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/sprite.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/aseprite.hpp>

#include "io/json.hpp"
#include "io/reading.hpp"

namespace hangtime {

constexpr std::size_t max_aseprite_file_bytes = std::size_t{16} << 20;

namespace aseprite {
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

bool names_confirm(const SpriteTag& tag, std::span<const FrameName> names) {
    const auto confirms = [&](std::size_t frame) {
        return frame < names.size() && names[frame].stem.ends_with(tag.name);
    };
    return confirms(tag.from) && confirms(tag.to);
}

/// The indices of a hash's frames in playing order. That is the file's, unless a formatter has
/// sorted the keys of one sprite, which puts "x 10" before "x 2".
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

/// The frame of the .aseprite file that each frame of the sheet shows, if the names make it certain
/// that some were left out; otherwise empty.
std::vector<std::size_t> source_frames(std::span<const std::string_view> names) {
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

/// Tags count the frames of the .aseprite file, which need not be those of the sheet. The
/// frames' names are the only sign of that. Returns a warning, or nothing if all looks well.
/// `has_frame_data` says that there are events or slices that could not be placed by
/// `source_frames`.
std::string frame_numbering_warning(std::span<const SpriteTag> tags, bool has_frame_data,
                                    std::span<const std::string_view> names) {
    std::vector<FrameName> parts(names.size());
    std::ranges::transform(names, parts.begin(), split_frame_name);
    const auto confirmed = [&](const SpriteTag& tag) { return names_confirm(tag, parts); };
    const bool tags_fit = std::ranges::all_of(tags, confirmed);
    if (parts.empty() || (tags_fit && (!has_frame_data || !tags.empty()))) return {};

    const std::string effect = tags_fit ? "so events and slices may be on the wrong frames. "
                                        : "so tags may show the wrong frames. ";
    for (std::size_t i = 1; i < parts.size(); ++i) {
        if (parts[i].stem == parts[i - 1].stem || parts[i].number > parts[i - 1].number) continue;
        return "the sheet seems to hold more than one sprite or layer (" + quote(names[i - 1]) +
               ", then " + quote(names[i]) + "), " + effect + "Export each sprite by itself";
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].number - 1 <= (i > 0 ? parts[i - 1].number : 0)) continue;
        return "frames seem to be missing before " + quote(names[i]) + ", " + effect +
               "Export all frames, with the empty ones";
    }
    if (has_frame_data && parts[0].number == 1 && has_default_form(names[0])) {
        return "the first frame is " + quote(names[0]) +
               ", so if frame 0 was left out, events and slices are one frame late. Export all "
               "frames, numbered from 0";
    }
    return {};
}

using json::Node;

constexpr std::size_t max_items = 65'535;  // Aseprite's own limit on frames and tags.
constexpr double milliseconds_per_second = 1000;
constexpr std::size_t max_event_bytes = 100;

std::string named(std::string_view kind, std::string_view name) {
    return std::string{kind} + ' ' + quote(name);
}

std::size_t read_index(const Node& value) {
    const int index = value.integer();
    if (index < 0) value.document().fail("'" + std::string{value.key()} + "' must be 0 or more");
    return static_cast<std::size_t>(std::max(index, 0));
}

int read_length(const Node& value) {
    return static_cast<int>(read_index(value));
}

SpriteRect read_rect(const Node& rect) {
    return {rect.required("x").integer(), rect.required("y").integer(),
            read_length(rect.required("w")), read_length(rect.required("h"))};
}

Vec2 read_point(const Node& point) {
    return {point.required("x").number(), point.required("y").number()};
}

SpriteFrame read_frame(const Node& entry) {
    SpriteFrame frame{read_rect(entry.required("frame")),
                      entry.required("duration").number() / milliseconds_per_second};
    if (const Node size = entry["sourceSize"])
        frame.canvas = {1.0 * read_length(size.required("w")),
                        1.0 * read_length(size.required("h"))};
    if (const Node place = entry["spriteSourceSize"]) {
        frame.offset = read_point(place);
        // Inner padding widens `frame` on every side, but not the picture's place on the canvas.
        auto& [x, y, width, height] = frame.source;
        const int extra = width - place["w"].integer(width);
        if (extra > 0 && extra % 2 == 0 && extra == height - place["h"].integer(height))
            frame.source = {x + extra / 2, y + extra / 2, width - extra, height - extra};
    }
    if (entry["rotated"].flag(false))
        entry.document().fail("it is rotated in the sheet; pack the sheet without rotation");
    return frame;
}

SpriteDirection read_direction(const Node& value) {
    const std::string_view word = value ? value.name() : "forward";
    if (word == "reverse") return SpriteDirection::reverse;
    if (word == "pingpong") return SpriteDirection::ping_pong;
    if (word == "pingpong_reverse") return SpriteDirection::ping_pong_reverse;
    if (word != "forward") {
        value.document().fail(named("the direction", word) +
                              " is not forward, reverse, pingpong or pingpong_reverse");
    }
    return SpriteDirection::forward;
}

/// Aseprite writes it as text.
int read_repeats(const Node& value) {
    const std::string text = value ? value.to_text() : "0";
    std::uint16_t repeats = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), repeats);
    if (error != std::errc{} || end != text.data() + text.size())
        value.document().fail(named("the repeat", text) + " is not a whole number from 0 to 65535");
    return repeats;
}

SpriteTag read_tag(const Node& entry) {
    const std::string_view name = entry.required("name").name();
    entry.document().enter(named("tag", name));
    return {std::string{name}, read_index(entry.required("from")), read_index(entry.required("to")),
            read_direction(entry["direction"]), read_repeats(entry["repeat"])};
}

SpriteSlice read_slice(const Node& entry) {
    SpriteSlice slice{std::string{entry.required("name").name()}};
    entry.document().enter(named("slice", slice.name));
    if (const Node data = entry["data"]) slice.data = data.to_text();
    const Node keys = entry["keys"];
    for (const Node item : keys) {
        SpriteSlice::Key key{read_index(item.required("frame")),
                             read_rect(item.required("bounds"))};
        if (const Node pivot = item["pivot"]) key.pivot = read_point(pivot);
        if (const Node center = item["center"]) key.center = read_rect(center);
        slice.keys.push_back(key);
    }
    return slice;
}

/// Cels and slices count the frames of the .aseprite file, of which the sheet may leave some out.
struct FrameNumbers {
    std::vector<std::size_t> source;  ///< For each frame of the sheet; empty if they are the same.

    /// The frame of the sheet that shows it, or the next after it.
    std::size_t in_sheet(std::size_t frame) const {
        if (source.empty()) return frame;
        return static_cast<std::size_t>(std::ranges::lower_bound(source, frame) - source.begin());
    }
    bool is_outside(std::size_t frame) const {
        return !source.empty() && (frame < source.front() || frame > source.back());
    }
};

/// The names in the lines of user data that start with "event:".
std::vector<std::string> events_in(std::string_view data) {
    constexpr std::string_view mark = "event:";
    std::vector<std::string> names;
    while (!data.empty()) {
        const std::string_view line = trim_end(take_until(data, "\r\n"));
        if (line.starts_with(mark))
            names.emplace_back(
                line.substr(std::min(line.find_first_not_of(' ', mark.size()), line.size())));
    }
    return names;
}

/// Returns a warning if an event is left out.
std::string read_cel_events(const Node& layer, const FrameNumbers& numbers,
                            std::vector<SpriteFrame>& frames) {
    layer.document().enter(named("layer", layer["name"].name()));
    std::string warning;
    const Node cels = layer["cels"];
    for (const Node cel : cels) {
        for (std::string& name : events_in(cel["data"].to_text())) {
            const std::size_t source = read_index(cel.required("frame"));
            const std::size_t frame = numbers.in_sheet(source);
            const auto missing = [&] {
                return named("the event", name) + " is on frame " + std::to_string(source) +
                       ", which the sheet does not have";
            };
            if (name.empty() || name.size() > max_event_bytes) {
                cel.document().fail("an event's name must have 1 to 100 bytes");
            } else if (numbers.is_outside(source)) {
                warning = missing();
            } else if (frame >= frames.size()) {
                cel.document().fail(missing());
            } else {
                frames[frame].events.push_back(std::move(name));
            }
        }
    }
    return warning;
}

void limit_items(const Node& list, std::size_t count) {
    if (count <= max_items) return;
    list.document().fail("'" + std::string{list.key()} + "' has more than the limit of " +
                         std::to_string(max_items));
}

/// Returns their names.
std::vector<std::string_view> read_frames(const Node& list, std::vector<SpriteFrame>& frames) {
    std::vector<std::string_view> names;
    const std::vector<Node> members = list.is_object() ? list.members() : std::vector<Node>{};
    const std::size_t count = list.is_object() ? members.size() : list.size();
    limit_items(list, count);
    std::vector<std::string_view> keys(members.size());
    std::ranges::transform(members, keys.begin(), &Node::key);
    const std::vector<std::size_t> order = playing_order(keys);
    for (std::size_t i = 0; i < count && !list.document().problem(); ++i) {
        list.document().enter("frame " + std::to_string(i));
        const Node entry = list.is_object() ? members[order[i]] : list.item(i);
        frames.push_back(read_frame(entry));
        const std::string_view name = list.is_object() ? entry.key() : entry["filename"].name();
        names.push_back(name.substr(0, json::max_name_bytes));
    }
    list.document().enter("meta");
    return names;
}

std::string find_frame_outside(const Node& size, const std::vector<SpriteFrame>& frames) {
    if (!size) return {};
    const double width = size.required("w").number();
    const double height = size.required("h").number();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto [x, y, w, h] = frames[i].source;
        if (x < 0 || y < 0 || x > width - w || y > height - h)
            return "frame " + std::to_string(i) + " reaches outside the image";
    }
    return {};
}

AsepriteFile read_sheet(const Node& root, std::string_view file) {
    AsepriteFile read;
    SpriteSheet& sheet = read.sheet;
    const auto note = [&](std::string message) {
        if (!message.empty()) read.warnings.push_back({std::move(message), std::string{file}});
    };
    const std::vector<std::string_view> names = read_frames(root.required("frames"), sheet.frames);
    const Node meta = root["meta"];
    sheet.image = meta["image"].name();
    note(find_frame_outside(meta["size"], sheet.frames));

    const Node tags = meta["frameTags"];
    const Node slices = meta["slices"];
    const Node layers = meta["layers"];
    for (const Node& list : {tags, slices, layers}) limit_items(list, list.size());
    for (const Node tag : tags) sheet.tags.push_back(read_tag(tag));
    for (const Node slice : slices) sheet.slices.push_back(read_slice(slice));
    const FrameNumbers numbers{source_frames(names)};
    for (SpriteSlice& slice : sheet.slices) {
        std::ranges::stable_sort(slice.keys, {}, &SpriteSlice::Key::frame);
        for (SpriteSlice::Key& key : slice.keys) key.frame = numbers.in_sheet(key.frame);
    }
    for (const Node layer : layers) note(read_cel_events(layer, numbers, sheet.frames));
    const bool has_frame_data =
        std::ranges::any_of(sheet.slices,
                            [](const SpriteSlice& slice) {
                                return !slice.keys.empty() && slice.keys.back().frame > 0;
                            }) ||
        std::ranges::any_of(sheet.frames,
                            [](const SpriteFrame& frame) { return !frame.events.empty(); });
    note(frame_numbering_warning(sheet.tags, has_frame_data && numbers.source.empty(), names));
    return read;
}

}  // namespace
}  // namespace aseprite

std::string with_user_data_escaped(std::string_view json) {
    constexpr std::string_view opening = R"("data": ")";
    std::string escaped;
    for (auto at = json.find(opening); at != std::string_view::npos; at = json.find(opening)) {
        at += opening.size();
        escaped += json.substr(0, at);
        std::string breaks;
        for (; at < json.size() && json[at] != '"'; ++at) {
            if (json[at] == '\n') {
                escaped += "\\n";
                breaks += '\n';
            } else if (json[at] == '\t') {
                escaped += "\\t";
            } else {
                if (json[at] == '\\' && at + 1 < json.size()) escaped += json[at++];
                escaped += json[at];
            }
        }
        if (at == json.size()) return escaped;
        escaped += '"' + breaks;
        json.remove_prefix(at + 1);
    }
    return escaped += json;
}

Result<AsepriteFile> parse_aseprite(std::string_view text, std::string_view file) try {
    const auto refuse = [&](const std::string& cause) { return Problem{cause, std::string{file}}; };
    if (is_aseprite_source(text)) {
        return refuse(
            "this is Aseprite's own file; use File > Export Sprite Sheet, with JSON Data");
    }
    if (text.size() > max_aseprite_file_bytes)
        return refuse("the file is over the limit of 16 MiB");
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return refuse(decoded.error().message);
    const std::size_t first = decoded->find_first_not_of(" \t\n");
    if (first == std::string::npos || (*decoded)[first] != '{')
        return refuse("this is not the JSON that Aseprite exports beside a sprite sheet");
    const auto parsed = json::Document::parse(with_user_data_escaped(*decoded), to_path(file));
    if (!parsed) return parsed.error();

    json::Document& document = **parsed;
    AsepriteFile read = aseprite::read_sheet(document.root(), file);
    if (document.problem()) return *document.problem();
    const Result<Sprite> sprite = Sprite::from(std::move(read.sheet));
    if (!sprite) {
        return refuse(sprite.error().message +
                      (read.warnings.empty() ? "" : " (" + read.warnings.back().message + ")"));
    }
    read.sheet = sprite->sheet();
    return read;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

Result<AsepriteFile> load_aseprite(const std::filesystem::path& path) try {
    const Result<std::string> bytes = read_file(path, max_aseprite_file_bytes);
    if (!bytes) return bytes.error();
    return parse_aseprite(*bytes, to_utf8(path));
} catch (const std::bad_alloc&) {
    return out_of_memory(to_utf8(path));
}

}  // namespace hangtime
