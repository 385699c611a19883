#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/paper/sheet_file.hpp>

#include "paper/geometry.hpp"

namespace hangtime::paper {
namespace {

/// Version 2 adds dye and curl. A sheet with neither is still written as version 1.
constexpr int sheet_file_version = 2;

constexpr std::size_t max_sheet_file_bytes = std::size_t{16} << 20;

using Json = nlohmann::json;
constexpr double area_tolerance = 1e-9;  ///< Square tiles.
constexpr std::string_view sheet_format = "hangtime-paper";

/// A list with one item to a line.
template <class Item, class Write>
std::string list_text(const std::vector<Item>& items, Write write) {
    std::string text = "[";
    for (const Item& item : items) text += (text.size() > 1 ? ",\n  " : "\n  ") + write(item);
    return text + ']';
}

std::string numbers_text(const std::vector<double>& numbers) {
    std::string text;
    for (const double number : numbers) text += (text.empty() ? "[" : ",") + format_number(number);
    return text + ']';
}

std::string ring_text(const Ring& ring) {
    std::vector<double> numbers;
    for (const Vec2 point : ring) numbers.insert(numbers.end(), {point.x, point.y});
    return numbers_text(numbers);
}

std::string box_text(const Box& box) {
    return ring_text({box.min, box.max});
}

std::string region_text(const Region& region) {
    return R"({"outline":)" + ring_text(region.outline) + R"(,"holes":)" +
           list_text(region.holes, ring_text) + '}';
}

std::string dye_text(const Dye& dye) {
    const auto layer_text = [](const Dye::Layer& layer) {
        return R"({"color":)" + numbers_text({layer.color.r, layer.color.g, layer.color.b}) +
               R"(,"concentration":)" + numbers_text(layer.concentration) + '}';
    };
    return R"({"bounds":)" + box_text(dye.bounds()) + R"(,"columns":)" +
           std::to_string(dye.columns()) + R"(,"rows":)" + std::to_string(dye.rows()) +
           R"(,"layers":)" + list_text(dye.layers(), layer_text) + '}';
}

/// The member, or null.
const Json& member(const Json& object, const char* key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

template <class Item, class Read>
bool read_list(const Json& list, std::vector<Item>& items, Read read) {
    return list.is_array() && std::all_of(list.begin(), list.end(), [&](const Json& item) {
               return read(item, items.emplace_back());
           });
}

bool read_number(const Json& item, double& number) {
    number = item.is_number() ? item.get<double>() : 0;
    return item.is_number();
}

bool read_points(const Json& list, Ring& points) {
    std::vector<double> numbers;
    if (!read_list(list, numbers, read_number) || numbers.size() % 2 != 0) return false;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        points.push_back({numbers[i], numbers[i + 1]});
    return true;
}

bool read_ring(const Json& list, Ring& ring) {
    const auto on_grid = [](Vec2 point) {
        return std::fmod(point.x, Sheet::grid) == 0 && std::fmod(point.y, Sheet::grid) == 0;
    };
    return read_points(list, ring) && ring.size() >= 3 &&
           std::all_of(ring.begin(), ring.end(), on_grid);
}

bool read_region(const Json& object, Region& region) {
    const auto clockwise = [](const Ring& ring) { return signed_area(ring) <= 0; };
    return read_ring(member(object, "outline"), region.outline) &&
           read_list(member(object, "holes"), region.holes, read_ring) &&
           signed_area(region.outline) >= 0 &&
           std::all_of(region.holes.begin(), region.holes.end(), clockwise);
}

bool read_box(const Json& list, Box& box) {
    Ring corners;
    if (!read_points(list, corners) || corners.size() != 2) return false;
    box = {corners[0], corners[1]};
    return true;
}

bool read_dye_layer(const Json& object, Dye::Layer& layer) {
    std::vector<double> rgb;
    if (!read_list(member(object, "color"), rgb, read_number) || rgb.size() != 3) return false;
    layer.color = {rgb[0], rgb[1], rgb[2]};
    return read_list(member(object, "concentration"), layer.concentration, read_number);
}

Result<Dye> read_dye(const Json& object) {
    const auto cells = [&](const char* key) -> std::size_t {
        double count = 0;
        const bool valid = read_number(member(object, key), count) && count >= 1 &&
                           count <= Dye::max_cells && count == std::floor(count);
        return valid ? static_cast<std::size_t>(count) : 0;
    };
    Box bounds;
    std::vector<Dye::Layer> layers;
    if (!read_box(member(object, "bounds"), bounds) ||
        !read_list(member(object, "layers"), layers, read_dye_layer))
        return Problem{"'dye' needs 'bounds', and 'layers' with a 'color' and a 'concentration'"};
    return Dye::from(bounds, cells("columns"), cells("rows"), std::move(layers));
}

Problem damaged(const std::string& why) {
    return Problem{"it is damaged: " + why};
}

Result<> parse_json(std::string_view text, Json& file) {
    try {
        file = Json::parse(text);
        return {};
    } catch (const Json::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte - 1);
        return Problem{.message = "it is damaged or cut off: it is not valid JSON",
                       .line = 1 + static_cast<int>(std::ranges::count(before, '\n'))};
    } catch (const Json::out_of_range&) {
        return Problem{"it is damaged: a number is too large"};
    }
}

Result<> check_version(const Json& file) {
    if (member(file, "format") != sheet_format) return Problem{"it is not a saved sheet of paper"};
    const Json& version = member(file, "version");
    if (version.is_null() || version == 1 || version == sheet_file_version) return {};
    if (!version.is_number_integer() || version < 1)
        return Problem{"it is damaged: its version is not a whole number from 1"};
    return Problem{"it is version " + version.dump() + ", and this program reads up to version " +
                   std::to_string(sheet_file_version) + "; use a newer Hangtime"};
}

Result<Sheet> shape_alone(Result<DecoratedSheet> paper) {
    if (!paper) return paper.error();
    return std::move(paper->sheet);
}

bool may_replace_backup(const std::filesystem::path& backup) {
    std::error_code ignored;
    if (!std::filesystem::exists(backup, ignored)) return true;
    const Result<std::string> bytes = read_file(backup, max_sheet_file_bytes);
    return bytes && (bytes->empty() || bytes->find("\"hangtime-paper\"") != std::string::npos);
}

}  // namespace

struct SheetFile {
    static Result<DecoratedSheet> read(std::string_view text) {
        Json file;
        if (const Result<> parsed = parse_json(text, file); !parsed) return parsed.error();
        if (const Result<> known = check_version(file); !known) return known.error();
        Result<Sheet> sheet = read_shape(file);
        if (!sheet) return sheet.error();
        if (member(file, "version") != sheet_file_version) return DecoratedSheet{std::move(*sheet)};

        const Json& name = member(file, "curl");
        const auto curl = find_curl(name.is_string() ? name.get<std::string>() : "");
        if (!curl) return damaged("'curl' is not the name of a curl, such as \"flat\"");
        Result<Dye> dye = read_dye(member(file, "dye"));
        if (!dye) return damaged(dye.error().message);
        return DecoratedSheet{std::move(*sheet), std::move(*dye), *curl};
    }

    static Result<Sheet> read_shape(const Json& file) {
        Sheet sheet;
        if (!read_list(member(file, "anchors"), sheet.anchors_, read_box))
            return damaged("'anchors' is not a list of boxes");
        for (const auto& [key, regions] :
             {std::pair{"first", &sheet.first_}, {"regions", &sheet.regions_}}) {
            if (!read_list(member(file, key), *regions, read_region))
                return damaged(std::string{key} +
                               " is not a list of outlines and holes on the grid");
            if (const Result<> fits = check_limits(*regions); !fits) return fits.error();
        }
        const Json& stated = member(file, "area");
        if (!stated.is_number()) return damaged("'area' is not a number");
        if (std::abs(stated.get<double>() - area(sheet.regions_) - area(sheet.first_)) >
            area_tolerance)
            return damaged("its shapes do not have the area that was saved with them");
        if (const Result<Sheet> uncut = Sheet::from(sheet.first_, sheet.anchors_); !uncut)
            return damaged(uncut.error().message);
        return sheet;
    }
};

std::string format_decorated_sheet(const DecoratedSheet& paper) {
    const Sheet& sheet = paper.sheet;
    const bool plain = paper.curl == Curl::flat && paper.dye == Dye{sheet.texture()};
    std::string text = R"({"format":")" + std::string{sheet_format} + R"(","version":)" +
                       std::to_string(plain ? 1 : sheet_file_version) + R"(,"area":)" +
                       format_number(area(sheet.regions()) + area(sheet.first_shape())) +
                       ",\n\"anchors\":" + list_text(sheet.anchors(), box_text) +
                       ",\n\"first\":" + list_text(sheet.first_shape(), region_text) +
                       ",\n\"regions\":" + list_text(sheet.regions(), region_text);
    if (!plain) {
        text += ",\n\"curl\":\"" + std::string{curl_name(paper.curl)} +
                "\",\n\"dye\":" + dye_text(paper.dye);
    }
    return text + "}\n";
}

Result<DecoratedSheet> parse_decorated_sheet(std::string_view text, std::string_view file) {
    const Result<std::string> decoded = decode_text(text);
    Result<DecoratedSheet> paper = decoded ? SheetFile::read(*decoded) : decoded.error();
    if (paper) return paper;
    return Problem{paper.error().message, std::string{file}, paper.error().line};
}

Result<DecoratedSheet> load_decorated_sheet(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path, max_sheet_file_bytes);
    return bytes ? parse_decorated_sheet(*bytes, to_utf8(path)) : bytes.error();
}

Result<> save_decorated_sheet(const std::filesystem::path& path, const DecoratedSheet& paper) {
    // A sheet that could not be loaded again must not replace a good file.
    const Dye& dye = paper.dye;
    if (const Result<> fits = check_limits(paper.sheet.regions()); !fits)
        return Problem{"not saved: " + fits.error().message, to_utf8(path)};
    if (const auto valid = Dye::from(dye.bounds(), dye.columns(), dye.rows(), dye.layers()); !valid)
        return Problem{"not saved: " + valid.error().message, to_utf8(path)};
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) {
        const Result<std::string> old = read_file(path, max_sheet_file_bytes);
        const Result<Sheet> valid = old ? parse_sheet(*old) : old.error();
        if (!valid)
            return Problem{
                "not saved over, because " + valid.error().message + "; move it away first",
                to_utf8(path)};
        if (!may_replace_backup(backup_path(path))) {
            return Problem{
                "not saved: its backup would replace this file, which is not a sheet; move it away "
                "first",
                to_utf8(backup_path(path))};
        }
        if (Result<> kept = write_file(backup_path(path), *old); !kept) return kept;
    }
    return write_file(path, format_decorated_sheet(paper));
}

std::string format_sheet(const Sheet& sheet) {
    return format_decorated_sheet({sheet});
}

Result<Sheet> parse_sheet(std::string_view text, std::string_view file) {
    return shape_alone(parse_decorated_sheet(text, file));
}

Result<Sheet> load_sheet(const std::filesystem::path& path) {
    return shape_alone(load_decorated_sheet(path));
}

Result<> save_sheet(const std::filesystem::path& path, const Sheet& sheet) {
    // If the old file cannot be read, the save says why.
    const Result<DecoratedSheet> old = load_decorated_sheet(path);
    if (old && old->sheet.first_shape() == sheet.first_shape())
        return save_decorated_sheet(path, {sheet, old->dye, old->curl});
    return save_decorated_sheet(path, {sheet});
}

std::filesystem::path backup_path(const std::filesystem::path& path) {
    return std::filesystem::path{path} += ".bak";
}

}  // namespace hangtime::paper
