#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/box2d/debris.hpp>
#include <hangtime/paper/score.hpp>
#include <hangtime/paper/stroke.hpp>

#include "sim/game.hpp"

namespace demo {

/// The challenge of cutting the hedge to a target: its score and its saved shape.
class Topiary {
public:
    Topiary();

    /// Empties the plot.
    void restart(const hangtime::paper::Sheet& hedge, const hangtime::paper::PaperParams& params);
    /// The next change to the hedge gets a new point in the plot.
    void begin_cut() { new_cut_ = true; }
    void note_cut(const hangtime::paper::Sheet& hedge, const hangtime::paper::PaperParams& params);
    /// For a change of `params`.
    void rescore(const hangtime::paper::Sheet& hedge, const hangtime::paper::PaperParams& params);

    double total() const { return score_.total; }
    std::size_t cuts() const { return percents_.size() - 1; }

    hangtime::Result<> save(const hangtime::paper::Sheet& hedge,
                            const std::filesystem::path& folder);
    /// Refuses a shape that was cut from another sheet than `hedge` was.
    hangtime::Result<hangtime::paper::Sheet> load(const hangtime::paper::Sheet& hedge,
                                                  const std::filesystem::path& folder);

    const hangtime::paper::Region& target() const { return target_.front(); }
    const hangtime::paper::Score& score() const { return score_; }
    /// The score at the start, and after each cut.
    std::span<const float> percents() const { return percents_; }
    /// What came of the last save or load.
    const std::string& status() const { return status_; }

private:
    std::vector<hangtime::paper::Region> target_;
    hangtime::paper::Score score_;
    std::vector<float> percents_{0};
    bool new_cut_ = true;
    std::string status_;
};

/// A sheet as it is now, or a piece that fell from one. A cut makes a new one, so a view can cache
/// by its address.
struct PaperShape {
    std::vector<hangtime::paper::Region> regions;
    hangtime::Box texture;
    hangtime::Color color;
};

/// The paper room's prop: a hedge, a wall and a floor, cut by strikes and by the mouse.
class PaperProp final : public Prop {
public:
    using ShapePtr = std::shared_ptr<const PaperShape>;

    void restart(const Game& game, GameState& state) override;
    void step(const Game& game, GameState& state, PropEvents& events) override;
    std::span<const hangtime::paper::Sheet> solid_sheets() const override { return sheets_; }
    void point(const Pointer& pointer) override;
    hangtime::Result<> command(std::string_view name,
                               const std::filesystem::path& user_folder) override;
    const char* title() const override { return "Paper"; }
    std::string group() const override { return "props.paper"; }

    /// One for each sheet.
    std::span<const ShapePtr> shapes() const { return shapes_; }
    const hangtime::box2d::Debris& debris() const { return *debris_; }
    const ShapePtr& debris_shape(std::uint64_t id) const { return falling_.at(id); }
    const Topiary& topiary() const { return topiary_; }

private:
    ShapePtr shape_of(std::size_t sheet, std::span<const hangtime::paper::Region> regions) const;
    /// A strike cuts on each of its active ticks, so it goes deeper as the hero moves.
    void slash(const Game& game, PropEvents& events);
    /// True if any sheet was touched. `push` is the velocity of what falls, in tiles/s.
    bool cut(std::span<const hangtime::Vec2> stroke, hangtime::Vec2 push, PropEvents& events);

    hangtime::paper::PaperParams params_;
    std::vector<hangtime::paper::Sheet> sheets_;
    std::vector<ShapePtr> shapes_;
    hangtime::paper::StrokeQueue strokes_;
    std::optional<hangtime::box2d::PhysicsLevel> physics_;
    std::optional<hangtime::box2d::Debris> debris_;
    std::map<std::uint64_t, ShapePtr> falling_;  ///< By the id of its piece of debris.
    Topiary topiary_;
    hangtime::Box hero_bounds_;
    double scored_power_ = 0;
    bool slash_landed_ = false;
    bool loaded_ = false;  ///< Since the last tick.
};

}  // namespace demo
