#include "sim/paper_prop.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/character/combat.hpp>

namespace demo {
namespace {

using hangtime::Box;
using hangtime::Color;
using hangtime::Vec2;

constexpr std::size_t hedge_index = 0;
constexpr std::array sheet_colors{Color::from_hex(0x2f7d4f), Color::from_hex(0x9b5fc7),
                                  Color::from_hex(0x3f8fd6)};

constexpr double brush_radius = 0.55;  ///< Tiles.
constexpr double splash_radius = 2;    ///< Tiles.
constexpr double splash_seconds = 1;   ///< A strike dyes as much as a brush held this long.

/// They are set in the ground, near enough to its top for a strike down to reach.
constexpr Box rack_button(int index) {
    return Box::standing_at({5.9 + 1.3 * index, 3.15}, {1.3, 1.5});
}

using ToolKind = PaperTool::Kind;
constexpr std::array rack_tools{
    PaperTool{ToolKind::blade, "cut", "Cut", {}, rack_button(0)},
    PaperTool{ToolKind::brush, "red", "Red", Color::from_hex(0xe5304f), rack_button(1)},
    PaperTool{ToolKind::brush, "yellow", "Yellow", Color::from_hex(0xffd83d), rack_button(2)},
    PaperTool{ToolKind::brush, "blue", "Blue", Color::from_hex(0x2456d9), rack_button(3)},
    PaperTool{ToolKind::curler, "curl", "Curl", {}, rack_button(4)}};

const PaperTool* rack_tool_at(Vec2 point) {
    for (const PaperTool& tool : rack_tools) {
        if (tool.button.contains(point)) return &tool;
    }
    return nullptr;
}

hangtime::paper::Sheet pinned_sheet(const hangtime::Box& box, std::vector<hangtime::Box> anchors) {
    const std::vector<hangtime::paper::Region> shape{{hangtime::Shape::box(box).points}};
    return hangtime::paper::Sheet::from(shape, std::move(anchors)).value();
}

/// Uncut: the hedge, the wall and the floor.
std::vector<hangtime::paper::Sheet> make_paper_sheets() {
    return {
        pinned_sheet({{6, 7.5}, {11, 12.5}}, {{{8, 7.2}, {9, 7.6}}}),
        pinned_sheet({{15, 5}, {18, 10}}, {{{15, 9.8}, {18, 10}}}),
        pinned_sheet({{22, 4.4}, {27, 5}}, {{{21.9, 4.4}, {22.1, 5}}, {{26.9, 4.4}, {27.1, 5}}})};
}

/// What the hedge should become.
hangtime::paper::Region topiary_target() {
    // A fir: its right half from the foot up, and then the mirror image.
    hangtime::paper::Ring ring{{9, 7.5},     {9, 8.25},    {10.5, 8.25},
                               {9.25, 10.0}, {10.0, 10.0}, {8.5, 12.25}};
    for (std::size_t corner = ring.size() - 1; corner-- > 0;)
        ring.push_back({17 - ring[corner].x, ring[corner].y});
    return {ring};
}

/// A closed curve round the strike's `blade`, with room inside for `body` to follow. A forward
/// one is flat below, so that its ribbon leaves a level floor.
std::vector<hangtime::Vec2> slash_stroke(const hangtime::Box& body, const hangtime::Box& blade,
                                         hangtime::Vec2 aim, double ribbon_width) {
    constexpr double clearance = 0.4;
    constexpr int arc_sides = 12;
    const bool forward = aim.y == 0;
    const Vec2 across = forward ? Vec2{0, 1} : Vec2{1, 0};
    const double reach = std::abs(dot(blade.size(), aim));
    const double breadth = std::max(dot(blade.size(), across), dot(body.size(), across));

    // A quarter of an ellipse that stands on the floor, or a half that lies about the body's
    // middle.
    const Vec2 center = forward ? body.feet() + Vec2{0, ribbon_width / 2} : body.center();
    const Vec2 side = across * ((forward ? breadth : breadth / 2) + clearance);
    const double first = forward ? 0 : -std::numbers::pi / 2;
    std::vector<Vec2> stroke;
    for (int corner = 0; corner <= arc_sides; ++corner) {
        const double angle =
            hangtime::math::lerp(first, std::numbers::pi / 2, 1.0 * corner / arc_sides);
        stroke.push_back(center + aim * (reach * std::cos(angle)) + side * std::sin(angle));
    }
    const Vec2 back = aim * -std::abs(dot(body.size(), aim) / 2);
    stroke.push_back(center + side + back);
    stroke.push_back((forward ? center : center - side) + back);
    stroke.push_back(stroke.front());
    return stroke;
}

hangtime::Result<std::filesystem::path> topiary_file(const std::filesystem::path& folder) {
    if (folder.empty())
        return hangtime::Problem{"There is no folder for the hedge. Name one with --user-folder."};
    std::error_code ignored;
    create_directories(folder, ignored);
    return folder / "topiary.json";
}

}  // namespace

std::span<const PaperTool> paper_tools() {
    return rack_tools;
}

Topiary::Topiary() : target_{topiary_target()} {}

void Topiary::restart(const hangtime::paper::Sheet& hedge,
                      const hangtime::paper::PaperParams& params) {
    percents_ = {0};
    new_cut_ = true;
    rescore(hedge, params);
}

void Topiary::note_cut(const hangtime::paper::Sheet& hedge,
                       const hangtime::paper::PaperParams& params) {
    if (std::exchange(new_cut_, false)) percents_.push_back(0);
    status_.clear();
    rescore(hedge, params);
}

void Topiary::rescore(const hangtime::paper::Sheet& hedge,
                      const hangtime::paper::PaperParams& params) {
    score_ = hangtime::paper::score(hedge.first_shape(), hedge.regions(), target_, params);
    percents_.back() = static_cast<float>(100 * score_.total);
}

hangtime::Result<> Topiary::save(const hangtime::paper::DecoratedSheet& hedge,
                                 const std::filesystem::path& folder) {
    const auto file = topiary_file(folder);
    hangtime::Result<> saved = file ? save_decorated_sheet(*file, hedge) : file.error();
    status_ = saved ? "Saved" : "Not saved";
    return saved;
}

hangtime::Result<hangtime::paper::DecoratedSheet> Topiary::load(
    const hangtime::paper::Sheet& hedge, const std::filesystem::path& folder) {
    const auto file = topiary_file(folder);
    auto loaded = file ? hangtime::paper::load_decorated_sheet(*file) : file.error();
    if (loaded && (loaded->sheet.first_shape() != hedge.first_shape() ||
                   loaded->sheet.anchors() != hedge.anchors()))
        loaded = hangtime::Problem{"it was cut from another sheet than this hedge", file->string()};
    status_ = loaded ? "Loaded" : "Not loaded";
    return loaded;
}

void PaperProp::restart(const Game& game, GameState& /*state*/) {
    params_ = game.tuning().props.paper;
    sheets_ = make_paper_sheets();
    shapes_.resize(sheets_.size());
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet)
        set_look(sheet, {sheet_colors.at(sheet), hangtime::paper::Dye{sheets_[sheet].texture()}});
    falling_.clear();
    debris_.reset();
    physics_ =
        hangtime::box2d::PhysicsLevel::from(game.place().level, game.rules().tick_rate()).value();
    debris_.emplace(physics_->adapter());
    strokes_ = {};
    waiting_events_.clear();
    slashing_ = slash_landed_ = false;
    topiary_.restart(sheets_[hedge_index], params_);
}

void PaperProp::step(const Game& game, GameState& state, PropEvents& events) {
    params_ = game.tuning().props.paper;
    hero_bounds_ = game.hero().body.bounds();
    const double old_total = topiary_.total();
    if (std::exchange(scored_power_, params_.keep_power) != params_.keep_power)
        topiary_.rescore(sheets_[hedge_index], params_);
    if (held_at_ && tool_->kind == ToolKind::brush)
        dye(*held_at_, *held_at_, 1.0 / game.rules().tick_rate(), brush_radius);
    slash(game, events);
    for (PropEvent& event : std::exchange(waiting_events_, {})) events.push_back(std::move(event));
    for (auto batch = strokes_.take(); !batch.empty(); batch = strokes_.take()) {
        if (cut(batch, {}, events) && state.tick() % game.rules().ticks(0.1) == 0)
            events.push_back({"paper_cut", batch.back()});
    }
    if (std::exchange(loaded_, false) || topiary_.total() != old_total)
        events.push_back({"score", {static_cast<double>(topiary_.cuts()), topiary_.total()}});

    physics_->step_scenery(state.tick());
    debris_->advance(1.0 / game.rules().tick_rate());
    const auto pieces = debris_->pieces();
    std::erase_if(falling_, [&](const auto& entry) {
        return std::none_of(pieces.begin(), pieces.end(),
                            [&](const auto& piece) { return piece.id == entry.first; });
    });
}

void PaperProp::point(const Pointer& pointer) {
    if (pointer.phase != Pointer::Phase::move) {
        strokes_.lift();
        held_at_.reset();
    }
    if (pointer.phase == Pointer::Phase::down) press(pointer.at);
    if (!held_at_) return;
    // Dye comes by distance here and by time in `step`, so neither depends on the frame rate.
    if (tool_->kind == ToolKind::brush) dye(*held_at_, pointer.at, 0, brush_radius);
    if (tool_->kind == ToolKind::blade) strokes_.add(pointer.at);
    held_at_ = pointer.at;
}

void PaperProp::press(Vec2 at) {
    if (const PaperTool* picked = rack_tool_at(at)) return take(*picked);
    held_at_ = at;
    if (tool_->kind == ToolKind::blade) topiary_.begin_cut();
    if (tool_->kind != ToolKind::curler) return;
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        const auto& regions = sheets_[sheet].regions();
        if (std::any_of(regions.begin(), regions.end(),
                        [&](const auto& region) { return region.contains(at); }))
            curl(sheet, at);
    }
}

void PaperProp::take(const PaperTool& tool) {
    tool_ = &tool;
    held_at_.reset();
    waiting_events_.push_back({"paper_tool", tool.button.center()});
}

void PaperProp::dye(Vec2 start, Vec2 end, double seconds, double radius) {
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        if (!Box::around(start, end).grown(radius).touches(sheets_[sheet].texture())) continue;
        PaperLook look = *shapes_[sheet]->look;
        const hangtime::Result<> dyed = look.dye.stroke({tool_->dye, radius}, start, end, seconds);
        if (dyed) set_look(sheet, std::move(look));
    }
}

void PaperProp::curl(std::size_t sheet, Vec2 at) {
    PaperLook look = *shapes_[sheet]->look;
    look.curl = next_curl(look.curl);
    set_look(sheet, std::move(look));
    waiting_events_.push_back({"paper_curl", at});
}

void PaperProp::strike_with_tool(const Box& blade, Vec2 aim) {
    if (const PaperTool* struck = rack_tool_at(blade.feet()); struck && aim.y < 0) {
        if (struck != tool_) take(*struck);
        return;
    }
    if (slashing_) return;
    if (tool_->kind == ToolKind::brush)
        dye(blade.center(), blade.center(), splash_seconds, splash_radius);
    if (tool_->kind != ToolKind::curler) return;
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        if (sheets_[sheet].texture().overlaps(blade)) curl(sheet, blade.center());
    }
}

hangtime::Result<> PaperProp::command(std::string_view name,
                                      const std::filesystem::path& user_folder) {
    for (const PaperTool& tool : rack_tools) {
        if (name != tool.command) continue;
        take(tool);
        return {};
    }
    const PaperLook& look = *shapes_[hedge_index]->look;
    if (name == "save")
        return topiary_.save({sheets_[hedge_index], look.dye, look.curl}, user_folder);
    if (name != "load") return Prop::command(name, user_folder);
    if (hero_bounds_.overlaps(sheets_[hedge_index].texture().grown(-0.01)))
        return hangtime::Problem{"Step out of the hedge first, or it would close round you."};
    const auto saved = topiary_.load(sheets_[hedge_index], user_folder);
    if (!saved) return saved.error();
    sheets_[hedge_index] = saved->sheet;
    set_look(hedge_index, {look.color, saved->dye, saved->curl});
    topiary_.restart(saved->sheet, params_);
    loaded_ = true;
    return {};
}

PaperProp::ShapePtr PaperProp::shape_of(std::size_t sheet,
                                        std::span<const hangtime::paper::Region> regions) const {
    return std::make_shared<const PaperShape>(PaperShape{
        {regions.begin(), regions.end()}, sheets_[sheet].texture(), shapes_[sheet]->look});
}

void PaperProp::set_look(std::size_t sheet, PaperLook look) {
    shapes_[sheet] = std::make_shared<const PaperShape>(
        PaperShape{sheets_[sheet].regions(), sheets_[sheet].texture(),
                   std::make_shared<const PaperLook>(std::move(look))});
}

void PaperProp::slash(const Game& game, PropEvents& events) {
    const std::optional<Box> blade = hit_box(game.hero(), game.rules());
    if (!blade || !game.hero_alive()) {
        slashing_ = slash_landed_ = false;
        return;
    }
    const Vec2 aim{1.0 * game.hero().strike.aim_x, 1.0 * game.hero().strike.aim_y};
    strike_with_tool(*blade, aim);
    slashing_ = true;
    if (!slash_landed_) topiary_.begin_cut();
    // A piece of a wall is tossed back over the hero, or it would stand in the opening.
    const Vec2 toss = aim.y == 0 ? Vec2{-5 * aim.x, 7} : Vec2{};
    if (cut(slash_stroke(hero_bounds_, *blade, aim, params_.ribbon_width), toss, events) &&
        !std::exchange(slash_landed_, true))
        events.push_back({"paper_hit", blade->center(), 0.4, aim});
}

bool PaperProp::cut(std::span<const Vec2> stroke, Vec2 push, PropEvents& events) {
    bool touched = false;
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        const hangtime::paper::Cut made = sheets_[sheet].cut(stroke, params_);
        if (!made.touched()) continue;
        touched = true;
        shapes_[sheet] = shape_of(sheet, sheets_[sheet].regions());
        if (sheet == hedge_index) topiary_.note_cut(sheets_[hedge_index], params_);

        std::vector<hangtime::paper::Ring> outlines(made.fallen.size());
        std::transform(made.fallen.begin(), made.fallen.end(), outlines.begin(),
                       [](const auto& piece) { return piece.outline; });
        std::uint64_t id = debris_->add(outlines, push);
        for (const hangtime::paper::Region& piece : made.fallen) {
            falling_.emplace(id++, shape_of(sheet, {&piece, 1}));
            events.push_back({.name = "paper_falls",
                              .at = piece.bounds().center(),
                              .scraps = 3,
                              .color = sheet_colors.at(sheet)});
        }
    }
    return touched;
}

}  // namespace demo
