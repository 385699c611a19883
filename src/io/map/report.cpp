// The account of how a level was read: by layer, by name, and at a point.
#include "io/map/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <tuple>

#include <hangtime/base/text.hpp>
#include <hangtime/io/mapping_file.hpp>

namespace hangtime {
namespace map {
namespace {

constexpr std::size_t max_findings = 64;

void add_finding(LayerReport& report, const Classification& is, std::size_t count) {
    std::vector<Finding>& all = report.findings;
    const bool doubtful = is.doubt != Doubt::none;
    for (const std::string& why : {is.why, std::string{"other reasons"}}) {
        const auto same = std::find_if(all.begin(), all.end(), [&](const Finding& known) {
            return known.meaning == is.meaning && known.why == why;
        });
        if (same != all.end()) {
            same->count += count;
            same->doubtful = same->doubtful || doubtful;
            return;
        }
        if (all.size() < max_findings) return all.push_back({is.meaning, count, why, doubtful});
    }
    all.push_back({is.meaning, count, "other reasons", doubtful});
}

class Reporter {
public:
    Reporter(LevelFile& file, const Map& map, const Interpreter& interpreter, const Scale& scale)
        : file_{file}, map_{map}, interpreter_{interpreter}, scale_{scale} {}

    void add_layer(std::size_t number, std::span<const PlacedObject> objects, bool with_index) {
        const Layer& layer = map_.layers[number];
        LayerReport& report = file_.layers.emplace_back();
        for (const std::string& group : layer.groups) report.name += group + " > ";
        report.name += layer.name;
        report.type =
            std::array{"tiles", "values", "objects", "image"}[static_cast<std::size_t>(layer.type)];
        known_.clear();
        detail::LevelIndex::Layer placed{
            scale_(layer.offset), Vec2{layer.cell_size.x, -layer.cell_size.y} / scale_.tile_size};
        std::map<std::uint32_t, std::size_t> counts;
        for (const Cell& cell : layer.cells) ++counts[cell.tile];
        for (const auto& [id, count] : counts) {
            const TileInfo& tile = map_.tiles[id];
            const std::size_t decision =
                add(layer, labels_of(map_, tile), interpreter_.of_tile(number, id), count);
            if (!with_index) continue;
            placed.tiles[id] = {footprint_of(tile, {}, layer.cell_size).cells,
                                index_.entries.size()};
            index_.entries.push_back({decision, interpreter_.own_key(number, tile)});
        }
        for (const PlacedObject& each : objects) {
            const std::size_t decision = add(layer, labels_of(map_, *each.source), each.is, 1);
            if (!with_index) continue;
            placed.objects.push_back({each.object.shape, index_.entries.size()});
            index_.entries.push_back({decision, interpreter_.own_key(*each.source)});
        }
        if (!with_index || layer.parallax != Vec2{1, 1}) return;
        placed.cells = layer.cells;
        index_.layers.push_back(std::move(placed));
    }

    std::vector<Decision> doubts() const {
        std::vector<Decision> all;
        all.reserve(warned_.size());
        for (const std::size_t number : warned_) all.push_back(file_.decisions[number]);
        return all;
    }

    detail::LevelIndex index() && { return std::move(index_); }

private:
    std::size_t add(const Layer& layer, const Labels& labels, const Classification& is,
                    std::size_t count) {
        add_finding(file_.layers.back(), is, count);
        const std::vector<Label> list = list_labels(labels);
        MappingKey key = is.key;
        // A name is the handier key, unless the doubt is about something else.
        const bool by_name =
            key.table.empty() || key.table == "layers" || (!is.mapped && is.doubt == Doubt::none);
        if (by_name && !list.empty()) key = {"names", std::string{list[0].text}};
        if (key.table.empty()) key = {"layers", layer.name};
        const auto [known, added] = known_.try_emplace(
            {key.table + '.' + key.name, is.meaning, is.why}, file_.decisions.size());
        if (added) {
            std::string name = key.table == "layers" ? "" : key.name;
            file_.decisions.push_back({std::move(name), layer.name, is.meaning, is.why,
                                       is.doubt != Doubt::none, std::move(key)});
            if (is.doubt == Doubt::warned) warned_.push_back(known->second);
        }
        file_.decisions[known->second].count += count;
        return known->second;
    }

    LevelFile& file_;
    const Map& map_;
    const Interpreter& interpreter_;
    const Scale& scale_;
    detail::LevelIndex index_;
    /// The decisions of the present layer.
    std::map<std::tuple<std::string, Meaning, std::string>, std::size_t> known_;
    std::vector<std::size_t> warned_;  ///< Indices in `LevelFile::decisions`.
};

/// The tile of a cell, with its bounds in the level.
detail::LevelIndex::PlacedTile placed_at(const detail::LevelIndex::Layer& layer, const Cell& cell) {
    const auto corner = [&](Vec2 at) {
        return layer.origin + Vec2{at.x * layer.step.x, at.y * layer.step.y};
    };
    const auto& [cells, entry] = layer.tiles.at(cell.tile);
    const Box covered = cells.moved({1.0 * cell.x, 1.0 * cell.y});
    return {Box::around(corner(covered.min), corner(covered.max)), entry};
}

/// Inside an outline, or near enough to a line or a point to have been aimed at it.
bool is_under(const Shape& shape, Vec2 point) {
    const std::vector<Vec2>& corners = shape.points;
    const bool area = shape.closed && corners.size() > 2;
    if (corners.size() == 1) return Box::standing_at(corners[0], {1, 1}).grown(0.2).contains(point);
    for (std::size_t i = area ? 0 : 1; i < corners.size(); ++i) {
        const Vec2 from = corners[(i + corners.size() - 1) % corners.size()];
        const Vec2 side = corners[i] - from;
        const double along =
            std::clamp(dot(point - from, side) / std::max(dot(side, side), 1e-12), 0.0, 1.0);
        if (length(from + side * along - point) <= (area ? 0 : 0.25)) return true;
    }
    return area && shape.contains(point);
}

}  // namespace

std::vector<Decision> write_report(LevelFile& file, const Map& map, const Interpreter& interpreter,
                                   std::span<const PlacedObject> objects, const Scale& scale,
                                   bool with_index) {
    Reporter reporter{file, map, interpreter, scale};
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        reporter.add_layer(i, objects.first(map.layers[i].objects.size()), with_index);
        objects = objects.subspan(map.layers[i].objects.size());
    }
    std::vector<Decision> doubts = reporter.doubts();
    if (with_index) file.index = std::make_shared<detail::LevelIndex>(std::move(reporter).index());
    return doubts;
}

}  // namespace map

std::vector<Inspected> inspect(const LevelFile& file, Vec2 point) {
    std::vector<Inspected> found;
    if (!file.index) return found;
    const auto add = [&](std::size_t number, const Box& bounds) {
        const detail::LevelIndex::Entry& entry = file.index->entries[number];
        found.push_back({file.decisions.at(entry.decision), bounds, entry.own_key});
    };
    for (const detail::LevelIndex::Layer& layer : file.index->layers) {
        for (const map::Cell& cell : layer.cells) {
            const auto [box, entry] = map::placed_at(layer, cell);
            if (box.contains(point) && point.x < box.max.x && point.y < box.max.y) add(entry, box);
        }
        for (const auto& [shape, entry] : layer.objects) {
            if (map::is_under(shape, point)) add(entry, shape.bounds());
        }
    }
    std::reverse(found.begin(), found.end());
    return found;
}

std::vector<Located> locate_all(const LevelFile& file) {
    std::vector<Located> all;
    if (!file.index) return all;
    for (const detail::LevelIndex::Layer& layer : file.index->layers) {
        for (const map::Cell& cell : layer.cells) {
            const auto [box, entry] = map::placed_at(layer, cell);
            all.push_back({file.index->entries[entry].decision, box, false});
        }
        for (const auto& [shape, entry] : layer.objects)
            all.push_back({file.index->entries[entry].decision, shape.bounds(), true});
    }
    return all;
}

}  // namespace hangtime
