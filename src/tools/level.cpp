// `hangtime level`: what was read from a level file, and what was guessed.
#include <cstdio>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/mapping_file.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

using Json = nlohmann::ordered_json;

Json point_json(Vec2 point) {
    return Json::array({point.x, point.y});
}

Json properties_json(const Properties& properties) {
    std::map<std::string, std::string> unique;  // Adding keys one by one would be quadratic.
    for (const Property& property : properties) unique.emplace(property.name, property.value);
    return Json::object_t(unique.begin(), unique.end());
}

Json layer_json(const LayerReport& layer) {
    Json findings = Json::array();
    for (const Finding& finding : layer.findings) {
        findings.push_back({{"meaning", meaning_name(finding.meaning)},
                            {"count", finding.count},
                            {"why", finding.why},
                            {"doubtful", finding.doubtful}});
    }
    return {{"name", layer.name}, {"type", layer.type}, {"findings", std::move(findings)}};
}

Json decision_json(const Decision& decision) {
    return {{"name", decision.name},
            {"layer", decision.layer},
            {"meaning", meaning_name(decision.meaning)},
            {"count", decision.count},
            {"why", decision.why},
            {"doubtful", decision.doubtful},
            {"key", to_string(decision.key)}};
}

Json object_json(const LevelObject& object) {
    const Box box = object.shape.bounds();
    return {{"name", object.name},
            {"kind", object.kind},
            {"meaning", object.meaning},
            {"layer", object.layer},
            {"position", point_json(box.min)},
            {"size", point_json(box.size())},
            {"properties", properties_json(object.properties)}};
}

void add_rooms_json(Json& json, const WorldFile& world) {
    const std::span<const RoomInfo> rooms = world.atlas.rooms();
    json["world"] = world.is_world;
    json["start"] = rooms[world.atlas.start()].name;
    Json& listed = json["rooms"] = Json::array();
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        Json touches = Json::array();
        for (const std::size_t other : world.atlas.neighbours(room))
            touches.push_back(rooms[other].name);
        listed.push_back({{"name", rooms[room].name},
                          {"position", point_json(rooms[room].position)},
                          {"size", point_json(rooms[room].size)},
                          {"plane", rooms[room].plane},
                          {"touches", std::move(touches)}});
    }
    Json& links = json["links"] = Json::array();
    for (const RoomLink& link : world.links) {
        links.push_back({{"kind", link.kind == RoomLink::Kind::portal ? "portal" : "flag"},
                         {"from_room", rooms[link.from_room].name},
                         {"from", point_json(link.from)},
                         {"to_room", rooms[link.to_room].name},
                         {"to", point_json(link.to)}});
    }
}

void print_level_json(const std::string& path, const LevelFile& file, const WorldFile& world) {
    const Level& level = file.level;
    Json json{{"version", 1},
              {"file", path},
              {"format", file.format},
              {"level", file.name},
              {"levels", file.names},
              {"tile_size", file.tile_size},
              {"size", point_json(level.size)},
              {"spawn", point_json(level.spawn)},
              {"properties", properties_json(level.properties)},
              {"warnings", Json::array()},
              {"layers", Json::array()},
              {"decisions", Json::array()},
              {"objects", Json::array()}};
    for (const Problem& warning : level.warnings) json["warnings"].push_back(to_string(warning));
    for (const LayerReport& layer : file.layers) json["layers"].push_back(layer_json(layer));
    for (const LevelObject& object : level.objects) json["objects"].push_back(object_json(object));
    for (const Decision& each : file.decisions) json["decisions"].push_back(decision_json(each));
    add_rooms_json(json, world);
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

std::string shown_name(std::string_view name) {
    return name.empty() ? "(no name)" : printable(name, 120);
}

void print_properties(const Properties& properties, std::string_view indent) {
    for (const Property& property : properties)
        fmt::print("{}{} = {}\n", indent, shown_name(property.name),
                   printable(property.value, 120));
}

void print_layers(const std::vector<LayerReport>& layers) {
    if (!layers.empty()) fmt::print("\nLayers, from the back to the front\n");
    for (const LayerReport& layer : layers) {
        fmt::print("  {} ({}){}\n", shown_name(layer.name), layer.type,
                   layer.findings.empty() ? ": nothing to play" : "");
        for (const Finding& finding : layer.findings) {
            fmt::print("  {:>8} {:<15} {}{}\n", finding.count, meaning_name(finding.meaning),
                       printable(finding.why), finding.doubtful ? " (doubtful)" : "");
        }
    }
}

void print_objects(const std::vector<LevelObject>& objects) {
    constexpr std::size_t max_listed = 200;
    if (!objects.empty()) fmt::print("\nObjects that a game can read\n");
    std::size_t listed = 0;
    for (const LevelObject& object : objects) {
        if (object.name.empty() && object.kind.empty() && object.properties.empty()) continue;
        if (listed == max_listed) break;
        ++listed;
        const bool both =
            !object.name.empty() && !object.kind.empty() && object.name != object.kind;
        const Vec2 corner = object.shape.bounds().min;
        fmt::print("  {}{} at {:g}, {:g}{}\n",
                   shown_name(object.name.empty() ? object.kind : object.name),
                   both ? " (" + shown_name(object.kind) + ')' : "", corner.x, corner.y,
                   object.layer.empty() ? "" : " on " + shown_name(object.layer));
        print_properties(object.properties, "      ");
    }
    if (objects.size() > listed)
        fmt::print("  {} not listed here; --json gives them all\n", objects.size() - listed);
}

void print_rooms(const WorldFile& world) {
    const std::span<const RoomInfo> rooms = world.atlas.rooms();
    const auto name_of = [&](std::size_t room) { return shown_name(rooms[room].name); };
    fmt::print("\nA world of {} rooms; --level NAME describes one alone\n", rooms.size());
    if (world.self_contained) {
        fmt::print(
            "Each has its own spawn and goal, so your game may play them one by one. 'check' "
            "does; other play crosses their edges unless you give --level\n");
    }
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        const RoomInfo& info = rooms[room];
        std::string touches;
        for (const std::size_t other : world.atlas.neighbours(room))
            touches += (touches.empty() ? "; touches " : ", ") + name_of(other);
        fmt::print("  {}: {:g} by {:g} at {:g}, {:g}{}\n", name_of(room), info.size.x, info.size.y,
                   info.position.x, info.position.y, touches);
    }
    if (!world.links.empty()) fmt::print("\nLinks between rooms\n");
    for (const RoomLink& link : world.links) {
        fmt::print("  {:<6} {:g}, {:g} in {} to {:g}, {:g} in {}\n",
                   link.kind == RoomLink::Kind::portal ? "portal" : "flag", link.from.x,
                   link.from.y, name_of(link.from_room), link.to.x, link.to.y,
                   name_of(link.to_room));
    }
    fmt::print("\nThe rest is of the starting room, {}\n", name_of(world.atlas.start()));
}

void print_level_text(const std::string& path, const LevelFile& file, const WorldFile& world) {
    const Level& level = file.level;
    fmt::print("{}\n  format  {}\n  size    {:g} by {:g} tiles{}\n  spawn   {:g}, {:g}\n",
               printable(path), file.format, level.size.x, level.size.y,
               file.tile_size > 0 ? fmt::format(" of {:g} pixels", file.tile_size) : "",
               level.spawn.x, level.spawn.y);
    if (!file.name.empty()) fmt::print("  level   {}\n", printable(file.name));
    if (world.is_world) {
        print_rooms(world);
    } else if (file.names.size() > 1) {
        fmt::print("\nLevels in the project, for --level\n");
        for (const std::string& name : file.names) fmt::print("  {}\n", printable(name));
    }
    if (!level.properties.empty()) fmt::print("\nProperties\n");
    print_properties(level.properties, "  ");
    print_layers(file.layers);
    print_objects(level.objects);
    if (file.format != "text")
        fmt::print("\nTo change a meaning, start a mapping file with --write-mapping\n");
}

/// As the tool's game has it. A lone level that the game refuses is drawn as it was read, and a
/// world as the stock game has it.
Result<std::string> draw_level(const ToolOptions& tool, const Atlas& atlas,
                               const std::string& title) {
    Result<AnyGame> game = make_game(tool, atlas, tool.tuning, Setup{}.tick_rate);
    if (atlas.rooms().size() == 1 && (!game || game->facts().adventure == nullptr))
        return to_svg(*atlas.level(0).value(), {.title = title});
    if (!game) game = make_game({}, atlas, tool.tuning, Setup{}.tick_rate);
    const Result<WorldLayout> layout = game ? WorldLayout::of(*game) : game.error();
    if (!layout) return layout.error();
    return to_svg(*layout, {.title = title});
}

/// It may replace the level's own mapping, though that was read, if that is an unedited starter.
Result<> write_starter(const DescribeOptions& options) {
    const std::filesystem::path in_force = options.reading.mapping.empty()
                                               ? mapping_path(to_path(options.level))
                                               : options.reading.mapping;
    const std::filesystem::path file =
        options.write_mapping->empty() ? in_force : to_path(*options.write_mapping);
    OutputFiles outputs;
    outputs.protect(to_path(options.level));
    if (Result<> free =
            claim_output(outputs, "--write-mapping", to_utf8(file), OutputKind::mapping);
        !free)
        return free;
    const Result<std::string> text = starter_mapping(to_path(options.level), options.reading, file);
    if (!text) return text.error();
    if (Result<> written = outputs.write(file, OutputKind::mapping, *text); !written)
        return written;
    fmt::print(stderr, "wrote {}\n", printable(to_utf8(file)));
    return {};
}

}  // namespace

Result<Exit> run_level(const DescribeOptions& options) {
    OutputFiles outputs;
    const Result<WorldFile> world =
        read_rooms(*options.tool, options.level, options.reading, outputs);
    if (!world) return world.error();
    Result<LevelFile> file = world->room(world->atlas.start());
    if (!file) return file.error();
    file->level.warnings = world->warnings;
    if (world->atlas.rooms().size() > 1 && file->names.empty()) {
        for (const RoomInfo& room : world->atlas.rooms()) file->names.push_back(room.name);
    }
    if (const Result<> free = claim_output(outputs, "--svg", options.svg, OutputKind::svg); !free)
        return free.error();
    if (const Result<> written = options.write_mapping ? write_starter(options) : Result<>{};
        !written)
        return written.error();
    if (!options.svg.empty()) {
        std::string title = to_utf8(to_path(options.level).filename());
        if (!world->is_world && !file->name.empty()) title += ": " + file->name;
        const Result<std::string> picture = draw_level(*options.tool, played_rooms(*world), title);
        if (!picture) return picture.error();
        if (const Result<> written = outputs.write(to_path(options.svg), OutputKind::svg, *picture);
            !written)
            return written.error();
    }
    (options.json ? print_level_json : print_level_text)(options.level, *file, *world);
    // Flush first, so that on a terminal the warnings come last, where a long report cannot hide
    // them.
    if (std::fflush(stdout) != 0) return Problem{"cannot write the output"};
    warn(file->level.warnings);
    return Exit::fine;
}

}  // namespace hangtime::cli
