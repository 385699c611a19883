#include <algorithm>

#include <hangtime/paper/paper_world.hpp>

namespace hangtime::paper {

void PaperWorld::gather(const Box& area, SurfaceList& surfaces) const {
    rest_->gather(area, surfaces);
    Surface like{.id = first_sheet_id};
    const auto offer = [&](const Ring& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 from = ring[i == 0 ? ring.size() - 1 : i - 1];
            if (Box::around(from, ring[i]).touches(area)) surfaces.add_still(from, ring[i], like);
        }
    };
    for (const Sheet& sheet : sheets_) {
        if (sheet.texture().touches(area)) {
            for (const Region& region : sheet.regions()) {
                offer(region.outline);
                std::for_each(region.holes.begin(), region.holes.end(), offer);
            }
        }
        ++like.id;
    }
}

bool PaperWorld::solid_at(Vec2 point, Layers mask) const {
    const auto covers = [&](const Sheet& sheet) {
        return std::any_of(sheet.regions().begin(), sheet.regions().end(),
                           [&](const Region& region) { return region.contains(point); });
    };
    return rest_->solid_at(point, mask) ||
           ((mask & Surface{}.layers) != 0 && std::any_of(sheets_.begin(), sheets_.end(), covers));
}

void PaperWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    rest_->sense(area, mask, sensors);
}

}  // namespace hangtime::paper
