#include "imgui/editor/looks.hpp"

#include <algorithm>
#include <array>

#include <hangtime/base/text.hpp>

namespace hangtime::detail {
namespace {

constexpr std::uint32_t rock_ink = 0xaab4d8;
constexpr std::uint32_t wood_ink = 0xd9a06c;
constexpr std::uint32_t danger_ink = 0xff5c7f;
constexpr std::uint32_t gold_ink = 0xffc233;
constexpr std::uint32_t green_ink = 0x8fd872;
constexpr std::uint32_t teal_ink = 0x7fe8e0;
constexpr std::uint32_t violet_ink = 0xc792f0;
constexpr std::uint32_t blue_ink = 0x62aef0;
constexpr std::uint32_t white_ink = 0xfffaf0;
constexpr std::optional<Tile> no_tile;

// clang-format off
constexpr std::array<PaletteEntry, 32> entries{{
    {"Erase", Tile::empty, "", white_ink, "01108778 70811807",
     "Drag over tiles to erase them, or click a thing."},
    {"Solid", Tile::solid, "", rock_ink, "00808808", "Ground, walls and ceilings."},
    {"One-way", Tile::one_way, "", wood_ink, "00808303", "A floor that is jumped through from below."},
    {"Ladder", Tile::ladder, "", wood_ink, "10202818 60707868 21616222 24646525 27676828",
     "It is climbed, and its top is stood on."},
    {"Slope up", Tile::slope_up, "", rock_ink, "808808", "A floor that rises to the right."},
    {"Slope down", Tile::slope_down, "", rock_ink, "008808", "A floor that falls to the right."},
    {"Spikes", Tile::hazard, "", danger_ink, "214808 618848", "They kill."},
    {"Spawn", no_tile, "spawn", 0xf9783a, "305062533322 24647818",
     "Where the hero starts. A level has one."},
    {"Goal", no_tile, "goal", gold_ink, "10202818 208224", "The end of the level."},
    {"Checkpoint", no_tile, "checkpoint", green_ink, "10202818 20707424",
     "The hero comes back here after a death."},
    {"Gem", no_tile, "pickup", teal_ink, "40744814", "A pickup, taken once."},
    {"Key", no_tile, "key", gold_ink, "122233352616 03121605 33838434 64848666",
     "Once taken, it opens what it is linked to."},
    {"Switch", no_tile, "switch", gold_ink, "06868808 23636626",
     "The hero or a crate presses it, and it works what it is linked to."},
    {"Door", no_tile, "door", gold_ink, "10707111 12323818 52727858",
     "Solid until a key or a switch opens it. Join them with Link."},
    {"Portal", no_tile, "portal", teal_ink, "3050727658381612",
     "Takes the hero elsewhere. Use Link to say where."},
    {"Platform", no_tile, "moving_platform", blue_ink, "01818303 242806 648668",
     "It moves along a path. Drag the path's round handle."},
    {"Saw", no_tile, "hazard", danger_ink, "11717717 40844804",
     "A hazard that moves along a path. Drag the path's round handle."},
    {"Spring", no_tile, "spring", green_ink, "407414 06868808", "Throws the hero up."},
    {"Crumble", no_tile, "crumble", wood_ink, "00403303 50808444 04343808 55858848",
     "A block that falls away once it is stood on."},
    {"Walker", no_tile, "walker", violet_ink, "22628606 16363818 56767858",
     "An enemy that patrols. Stomp or strike it."},
    {"Hopper", no_tile, "hopper", violet_ink, "30507414 253508 556588",
     "An enemy that hops at the hero."},
    {"Thorny", no_tile, "thorny", violet_ink, "04848808 103404 406424 708454",
     "A slow enemy that hurts to land on."},
    {"Crate", no_tile, "crate", wood_ink, "00808101 07878808 01111707 71818777 61722716",
     "It falls, is pushed, and presses switches."},
    {"Ability", no_tile, "ability", green_ink, "605414 347428", "Unlocks a move, such as the dash."},
    {"Rope", no_tile, "rope", wood_ink, "10707111 41515646 36666838", "Hangs from its top, to swing on."},
    {"Water", no_tile, "water", blue_ink, "04848808 224404 628444", "A pool to swim in."},
    {"Flip", no_tile, "gravity_flip", violet_ink, "204404 14343818 448468 50707454",
     "A region in which down is up."},
    {"Zone", no_tile, "zone", teal_ink, "01616202 23838424 05555606",
     "Wind, or other tuning: add a property such as jump.height, with the value x2."},
    {"Block", no_tile, "solid", rock_ink, "02828606",
     "A solid of any size, which can be icy, bouncy or a conveyor."},
    {"Plank", no_tile, "one_way", wood_ink, "03838505", "A one-way floor of any size and material."},
    {"Camera", no_tile, "camera_room", white_ink, "02626707 648287",
     "The view stays inside it while the hero is there."},
    {"Marker", no_tile, "scenery", white_ink, "3050624822",
     "A place with no effect: where a portal leads, or something for your own game."},
}};
// clang-format on

}  // namespace

std::span<const PaletteEntry> palette_entries() {
    return entries;
}

const PaletteEntry& entry_for(Tile tile) {
    return *std::find_if(entries.begin(), entries.end() - 1,
                         [&](const PaletteEntry& entry) { return entry.tile == tile; });
}

const PaletteEntry& entry_for(std::string_view meaning) {
    if (meaning == "ladder") return entry_for(Tile::ladder);
    return *std::ranges::find(entries.begin(), entries.end() - 1, meaning, &PaletteEntry::meaning);
}

std::string title_of(const DraftObject& object) {
    constexpr std::size_t most = 24;
    std::string title = entry_for(object.meaning).label;
    if (object.meaning == "hazard" && object.path.empty()) title = "Hazard";
    if (object.meaning == "scenery" && !object.kind.empty() && object.kind != "marker")
        title = printable(object.kind, most);
    return object.name.empty() ? title : title + ' ' + quote(object.name, most);
}

bool is_area(std::string_view meaning) {
    return meaning == "water" || meaning == "gravity_flip" || meaning == "zone" ||
           meaning == "camera_room";
}

ImU32 editor_color(std::uint32_t rgb, float alpha) {
    return IM_COL32(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, static_cast<ImU32>(255 * alpha));
}

void draw_picture(ImDrawList& list, const PaletteEntry& entry, ImVec2 top_left, float size) {
    const auto along = [&](char digit) { return static_cast<float>(digit - '0') * size / 8; };
    for (std::string_view rest = entry.picture; !rest.empty();) {
        const std::string_view polygon = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(polygon.size() + 1, rest.size()));
        for (std::size_t at = 0; at + 1 < polygon.size(); at += 2)
            list.PathLineTo({top_left.x + along(polygon[at]), top_left.y + along(polygon[at + 1])});
        list.PathFillConvex(editor_color(entry.color));
    }
}

}  // namespace hangtime::detail
