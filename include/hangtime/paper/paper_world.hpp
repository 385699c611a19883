#pragma once

#include <cstdint>
#include <span>

#include <hangtime/paper/sheet.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime::paper {

/// A world with sheets in it, as they are now: a body stands on them, and goes where they were cut.
/// It costs nothing to make, and what it is given must outlive it.
class HANGTIME_API PaperWorld final : public World {
public:
    /// A sheet's surfaces have this id plus its index in `sheets`.
    static constexpr std::uint32_t first_sheet_id = 1U << 29;

    PaperWorld(const World& rest, std::span<const Sheet> sheets) : rest_{&rest}, sheets_{sheets} {}

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    const World* rest_;
    std::span<const Sheet> sheets_;
};

}  // namespace hangtime::paper
