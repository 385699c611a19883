#include <algorithm>
#include <charconv>

#include <hangtime/anim/sprite.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/aseprite.hpp>

#include "io/aseprite/drawing.hpp"
#include "io/aseprite/frame_names.hpp"
#include "io/json/document.hpp"
#include "io/lines.hpp"

namespace hangtime {
namespace aseprite {
namespace {

/// Unlike a sorted map, it keeps "x 2" before "x 10".
using Value = json_file::Node;

constexpr std::size_t max_items = 65'535;  // Aseprite's own limit on frames and tags.
constexpr std::size_t max_event_bytes = 100;

std::string named(std::string_view kind, std::string_view name) {
    return std::string{kind} + " '" + printable(name, 60) + "'";
}

std::size_t read_index(const Value& value) {
    const int index = value.whole();
    if (index < 0) value.document().fail("'" + std::string{value.key()} + "' must be 0 or more");
    return static_cast<std::size_t>(std::max(index, 0));
}

int read_length(const Value& value) {
    return static_cast<int>(read_index(value));
}

SpriteRect read_rect(const Value& rect) {
    return {rect.need("x").whole(), rect.need("y").whole(), read_length(rect.need("w")),
            read_length(rect.need("h"))};
}

Vec2 read_point(const Value& point) {
    return {point.need("x").number(), point.need("y").number()};
}

SpriteFrame read_frame(const Value& entry) {
    SpriteFrame frame{read_rect(entry.need("frame")), entry.need("duration").number() / 1000};
    if (const Value size = entry["sourceSize"])
        frame.canvas = {1.0 * read_length(size.need("w")), 1.0 * read_length(size.need("h"))};
    if (const Value place = entry["spriteSourceSize"]) {
        frame.offset = read_point(place);
        // Inner padding widens `frame` on every side, but not the picture's place on the canvas.
        auto& [x, y, width, height] = frame.source;
        const int extra = width - place["w"].whole(width);
        if (extra > 0 && extra % 2 == 0 && extra == height - place["h"].whole(height))
            frame.source = {x + extra / 2, y + extra / 2, width - extra, height - extra};
    }
    if (entry["rotated"].flag(false))
        entry.document().fail("it is rotated in the sheet; pack the sheet without rotation");
    return frame;
}

SpriteDirection read_direction(const Value& value) {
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
int read_repeats(const Value& value) {
    const std::string text = value ? value.to_text() : "0";
    std::uint16_t repeats = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), repeats);
    if (error != std::errc{} || end != text.data() + text.size())
        value.document().fail(named("the repeat", text) + " is not a whole number from 0 to 65535");
    return repeats;
}

SpriteTag read_tag(const Value& entry) {
    const std::string_view name = entry.need("name").name();
    entry.document().enter(named("tag", name));
    return {std::string{name}, read_index(entry.need("from")), read_index(entry.need("to")),
            read_direction(entry["direction"]), read_repeats(entry["repeat"])};
}

SpriteSlice read_slice(const Value& entry) {
    SpriteSlice slice{std::string{entry.need("name").name()}};
    entry.document().enter(named("slice", slice.name));
    if (const Value data = entry["data"]) slice.data = data.to_text();
    const Value keys = entry["keys"];
    for (const Value item : keys) {
        SpriteSlice::Key key{read_index(item.need("frame")), read_rect(item.need("bounds"))};
        if (const Value pivot = item["pivot"]) key.pivot = read_point(pivot);
        if (const Value center = item["center"]) key.center = read_rect(center);
        slice.keys.push_back(key);
    }
    return slice;
}

/// Cels and slices count the frames of the drawing, of which the sheet may leave some out.
struct FrameNumbers {
    std::vector<std::size_t> drawn;  ///< For each frame of the sheet; empty if they are the same.

    /// The frame of the sheet that shows it, or the next after it.
    std::size_t in_sheet(std::size_t frame) const {
        if (drawn.empty()) return frame;
        return static_cast<std::size_t>(std::ranges::lower_bound(drawn, frame) - drawn.begin());
    }
    bool is_outside(std::size_t frame) const {
        return !drawn.empty() && (frame < drawn.front() || frame > drawn.back());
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
std::string read_cel_events(const Value& layer, const FrameNumbers& numbers,
                            std::vector<SpriteFrame>& frames) {
    layer.document().enter(named("layer", layer["name"].name()));
    std::string warning;
    const Value cels = layer["cels"];
    for (const Value cel : cels) {
        for (std::string& name : events_in(cel["data"].to_text())) {
            const std::size_t drawn = read_index(cel.need("frame"));
            const std::size_t frame = numbers.in_sheet(drawn);
            const auto missing = [&] {
                return named("the event", name) + " is on frame " + std::to_string(drawn) +
                       ", which the sheet does not have";
            };
            if (name.empty() || name.size() > max_event_bytes) {
                cel.document().fail("an event's name must have 1 to 100 bytes");
            } else if (numbers.is_outside(drawn)) {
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

void limit_items(const Value& list, std::size_t count) {
    if (count <= max_items) return;
    list.document().fail("'" + std::string{list.key()} + "' has more than the limit of " +
                         std::to_string(max_items));
}

/// Returns their names.
std::vector<std::string_view> read_frames(const Value& list, std::vector<SpriteFrame>& frames) {
    std::vector<std::string_view> names;
    const std::vector<Value> members = list.is_object() ? list.members() : std::vector<Value>{};
    const std::size_t count = list.is_object() ? members.size() : list.size();
    limit_items(list, count);
    std::vector<std::string_view> keys(members.size());
    std::ranges::transform(members, keys.begin(), &Value::key);
    const std::vector<std::size_t> order = playing_order(keys);
    for (std::size_t i = 0; i < count && !list.document().problem(); ++i) {
        list.document().enter("frame " + std::to_string(i));
        const Value entry = list.is_object() ? members[order[i]] : list.item(i);
        frames.push_back(read_frame(entry));
        const std::string_view name = list.is_object() ? entry.key() : entry["filename"].name();
        names.push_back(name.substr(0, json_file::max_name_bytes));
    }
    list.document().enter("meta");
    return names;
}

std::string find_frame_outside(const Value& size, const std::vector<SpriteFrame>& frames) {
    if (!size) return {};
    const double width = size.need("w").number();
    const double height = size.need("h").number();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto [x, y, w, h] = frames[i].source;
        if (x < 0 || y < 0 || x > width - w || y > height - h)
            return "frame " + std::to_string(i) + " reaches outside the image";
    }
    return {};
}

AsepriteFile read_sheet(const Value& root, std::string_view file) {
    AsepriteFile read;
    SpriteSheet& sheet = read.sheet;
    const auto note = [&](std::string message) {
        if (!message.empty()) read.warnings.push_back({std::move(message), std::string{file}});
    };
    const std::vector<std::string_view> names = read_frames(root.need("frames"), sheet.frames);
    const Value meta = root["meta"];
    sheet.image = meta["image"].name();
    note(find_frame_outside(meta["size"], sheet.frames));

    const Value tags = meta["frameTags"];
    const Value slices = meta["slices"];
    const Value layers = meta["layers"];
    for (const Value& list : {tags, slices, layers}) limit_items(list, list.size());
    for (const Value tag : tags) sheet.tags.push_back(read_tag(tag));
    for (const Value slice : slices) sheet.slices.push_back(read_slice(slice));
    const FrameNumbers numbers{drawn_frames(names)};
    for (SpriteSlice& slice : sheet.slices) {
        std::ranges::stable_sort(slice.keys, {}, &SpriteSlice::Key::frame);
        for (SpriteSlice::Key& key : slice.keys) key.frame = numbers.in_sheet(key.frame);
    }
    for (const Value layer : layers) note(read_cel_events(layer, numbers, sheet.frames));
    const bool has_marks =
        std::ranges::any_of(sheet.slices,
                            [](const SpriteSlice& slice) {
                                return !slice.keys.empty() && slice.keys.back().frame > 0;
                            }) ||
        std::ranges::any_of(sheet.frames,
                            [](const SpriteFrame& frame) { return !frame.events.empty(); });
    note(doubt_about_frames(sheet.tags, has_marks && numbers.drawn.empty(), names));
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
    if (is_aseprite_drawing(text)) {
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
    const auto parsed = json_file::Document::parse(with_user_data_escaped(*decoded), file);
    if (!parsed) return parsed.error();

    json_file::Document& document = **parsed;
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
    return parse_aseprite(*bytes, path.string());
} catch (const std::bad_alloc&) {
    return out_of_memory(path.string());
}

}  // namespace hangtime
