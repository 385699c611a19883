// A Tiled world: the maps that it lists, and those that its patterns match.
#include <algorithm>
#include <charconv>
#include <regex>
#include <system_error>
#include <unordered_map>
#include <unordered_set>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/json.hpp"
#include "io/reading.hpp"
#include "io/tiled/properties.hpp"
#include "io/world/layout.hpp"

namespace hangtime::map {
namespace {

constexpr std::size_t max_patterns = 64;
constexpr std::size_t max_pattern_bytes = 256;

// libstdc++ otherwise backtracks without a limit.
#ifdef __GLIBCXX__
constexpr auto pattern_syntax = std::regex::ECMAScript | std::regex_constants::__polynomial;
#else
constexpr auto pattern_syntax = std::regex::ECMAScript;
#endif

/// Tiled takes `(?<x>\d+)` and goes by the groups' order; `std::regex` knows no names.
std::string without_group_names(std::string_view pattern) {
    return std::regex_replace(std::string{pattern}, std::regex{R"(\(\?P?<\w+>)"}, "(");
}

/// In order of name. An editor's backups and a map's other files match most patterns too.
std::vector<std::filesystem::path> maps_in(const std::filesystem::path& folder,
                                           const FolderLister& list) {
    std::vector<std::filesystem::path> found;
    for (const std::filesystem::path& file : list(folder / ".")) {
        const std::string name = to_generic_utf8(file);
        if (has_map_extension(name) && !name.starts_with("._"))
            found.push_back((folder / file).lexically_normal());
    }
    std::sort(found.begin(), found.end());
    return found;
}

class WorldReader {
public:
    explicit WorldReader(json::Document& document)
        : document_{document}, folder_{document.path().parent_path()} {}

    Result<Layout> read(const FolderLister& list) && {
        const json::Node maps = document_.root()["maps"];
        for (std::size_t i = 0; i < maps.size(); ++i) {
            document_.enter("map " + std::to_string(i + 1));
            add_listed(maps.item(i));
        }
        document_.enter({});
        const json::Node patterns = document_.root()["patterns"];
        if (patterns.size() > max_patterns) fail_past(max_patterns, "patterns");
        if (patterns.size() > 0) on_disk_ = maps_in(folder_, list);
        for (std::size_t i = 0; i < patterns.size(); ++i) {
            document_.enter("pattern " + std::to_string(i + 1));
            add_matches(patterns.item(i));
        }
        document_.enter({});
        if (layout_.rooms.empty()) {
            document_.fail(patterns.size() > 0 ? "no map in its folder matches its patterns"
                                               : "the world has no maps");
        }
        if (const auto& problem = document_.problem()) return *problem;
        make_names_unique(layout_.rooms);
        return std::move(layout_);
    }

private:
    void fail_past(std::size_t limit, const std::string& what) {
        document_.fail("there are more " + what + " than the limit of " + std::to_string(limit));
    }
    void warn(std::string message) {
        layout_.warnings.push_back({std::move(message), to_utf8(document_.path())});
    }

    /// As in Tiled, a map has the first place that it is given.
    bool add(const std::filesystem::path& file, Vec2 origin) {
        Placement room = placement_of(file, folder_);
        room.origin = origin;
        if (!ids_.insert(room.id).second) return false;
        if (layout_.rooms.size() == max_rooms) fail_past(max_rooms, "maps");
        layout_.rooms.push_back(std::move(room));
        return true;
    }

    /// Its `width` and `height` are only Tiled's note of the map's, and may be stale.
    void add_listed(json::Node map) {
        const std::filesystem::path file = map.required("fileName").path(folder_);
        if (file.empty()) return document_.fail("'fileName' is empty");
        if (!add(file, {map["x"].number(), map["y"].number()}) && !std::exchange(repeats_, true))
            warn(quote(map["fileName"].name()) + " is listed twice; its first place is used");
    }

    double coordinate(const std::ssub_match& capture, double multiplier, double offset) {
        const std::string text = capture.str();
        const char* const end = text.data() + text.size();
        int cell = 0;  // As in Tiled, also for an empty capture: what `0*(\d*)` leaves of "000".
        const auto [stop, error] =
            std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, cell);
        const double pixels = cell * multiplier + offset;
        if (!text.empty() && (error != std::errc{} || stop != end))
            document_.fail("it captures " + quote(text) + ", which is not a whole number");
        if (std::abs(pixels) > max_pixels)
            document_.fail("a map lies past the limit of " + format_number(max_pixels) + " pixels");
        return pixels;
    }

    void add_matches(json::Node pattern) try {
        const std::string_view text = pattern.required("regexp").name();
        if (text.size() > max_pattern_bytes) return fail_past(max_pattern_bytes, "characters");
        const std::regex expression{without_group_names(text), pattern_syntax};
        if (expression.mark_count() != 2)
            return document_.fail("'regexp' must capture two numbers, x and y, in parentheses");
        const Vec2 step{pattern["multiplierX"].number(1), pattern["multiplierY"].number(1)};
        const Vec2 offset{pattern["offsetX"].number(), pattern["offsetY"].number()};
        if (step.x == 0 || step.y == 0) return document_.fail("a multiplier is 0");
        bool matched = false;
        for (const std::filesystem::path& file : on_disk_) {
            const std::string name = to_generic_utf8(file.filename());
            std::smatch match;
            if (document_.problem() || !std::regex_search(name, match, expression)) continue;
            matched = true;
            add(file,
                {coordinate(match[1], step.x, offset.x), coordinate(match[2], step.y, offset.y)});
        }
        if (!matched) warn("no map in its folder matches the pattern " + quote(text));
    } catch (const std::regex_error& error) {
        document_.fail(std::string{"'regexp' cannot be used: "} + error.what());
    }

    json::Document& document_;
    std::filesystem::path folder_;
    Layout layout_;
    std::vector<std::filesystem::path> on_disk_;
    std::unordered_set<std::string> ids_;
    bool repeats_ = false;
};

}  // namespace

bool has_map_extension(std::string_view file) {
    const std::string extension = lower_case(file.substr(std::min(file.rfind('.'), file.size())));
    return extension == ".tmx" || extension == ".tmj" || extension == ".json" ||
           extension == ".xml";
}

Placement placement_of(const std::filesystem::path& map, const std::filesystem::path& folder) {
    return {
        to_generic_utf8(map.stem()),
        to_generic_utf8(tiled::full_path(map).lexically_proximate(tiled::full_path(folder / "."))),
        map};
}

void make_names_unique(std::vector<Placement>& maps) {
    std::unordered_map<std::string, std::size_t> uses;
    for (const Placement& map : maps) ++uses[map.name];
    for (Placement& map : maps) {
        if (uses[map.name] > 1) map.name = map.id;
    }
}

Result<Layout> read_tiled_layout(std::string_view text, const std::filesystem::path& path,
                                 const FolderLister& list) {
    const Result<std::unique_ptr<json::Document>> document = json::Document::parse(text, path);
    if (!document) return document.error();
    return WorldReader{**document}.read(list);
}

}  // namespace hangtime::map
