#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/box2d/debris.hpp>
#include <hangtime/paper/score.hpp>
#include <hangtime/paper/sheet_file.hpp>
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

    hangtime::Result<> save(const hangtime::paper::DecoratedSheet& hedge,
                            const std::filesystem::path& folder);
    /// Refuses a shape that was cut from another sheet than `hedge` was.
    hangtime::Result<hangtime::paper::DecoratedSheet> load(const hangtime::paper::Sheet& hedge,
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

/// One of the things in the rack under the hedge.
struct PaperTool {
    enum class Kind : std::uint8_t { blade, brush, curler };

    Kind kind{};
    const char* command = "";
    const char* label = "";
    hangtime::Color dye{};
    hangtime::Box button{};  ///< In the level.
};

/// In the rack's order. The first is the blade.
std::span<const PaperTool> paper_tools();

/// A change makes a new one, so a piece that fell keeps the one that it had.
struct PaperLook {
    hangtime::Color color;
    hangtime::paper::Dye dye;
    hangtime::paper::Curl curl = hangtime::paper::Curl::flat;
};

/// A sheet as it is now, or a piece that fell from one. A change makes a new one, so a view can
/// cache by its address.
struct PaperShape {
    std::vector<hangtime::paper::Region> regions;
    hangtime::Box texture;
    std::shared_ptr<const PaperLook> look;
};

/// The paper room's prop: a hedge, a wall and a floor, to cut, dye and curl.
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
    const PaperTool& tool() const { return *tool_; }

private:
    ShapePtr shape_of(std::size_t sheet, std::span<const hangtime::paper::Region> regions) const;
    void set_look(std::size_t sheet, PaperLook look);
    void take(const PaperTool& tool);
    void press(hangtime::Vec2 at);
    void dye(hangtime::Vec2 start, hangtime::Vec2 end, double seconds, double radius);
    void curl(std::size_t sheet, hangtime::Vec2 at);
    /// So that a pad has the tools too: a strike takes one from the rack, or uses the one in hand.
    void strike_with_tool(const hangtime::Box& blade, hangtime::Vec2 aim);
    /// A strike cuts on each of its active ticks, so it goes deeper as the hero moves.
    void slash(const Game& game, PropEvents& events);
    /// True if any sheet was touched. `push` is the velocity of what falls, in tiles/s.
    bool cut(std::span<const hangtime::Vec2> stroke, hangtime::Vec2 push, PropEvents& events);

    hangtime::paper::PaperParams params_;
    std::vector<hangtime::paper::Sheet> sheets_;
    std::vector<ShapePtr> shapes_;
    const PaperTool* tool_ = &paper_tools().front();
    std::optional<hangtime::Vec2> held_at_;  ///< Where the tool is, during a drag.
    PropEvents waiting_events_;              ///< For the next tick to report.
    hangtime::paper::StrokeQueue strokes_;
    std::optional<hangtime::box2d::PhysicsLevel> physics_;
    std::optional<hangtime::box2d::Debris> debris_;
    std::map<std::uint64_t, ShapePtr> falling_;  ///< By the id of its piece of debris.
    Topiary topiary_;
    hangtime::Box hero_bounds_;
    double scored_power_ = 0;
    bool slashing_ = false;
    bool slash_landed_ = false;
    bool loaded_ = false;  ///< Since the last tick.
};

}  // namespace demo
