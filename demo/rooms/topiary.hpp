#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/paper/score.hpp>

#include "rooms/paper_room.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The challenge of cutting the hedge to a target: its score, its panel and its saved shape.
class Topiary {
public:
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

    void draw(const Canvas& world) const;
    /// Returns the command of a pressed button, if any.
    std::string_view draw_panel() const;

private:
    std::vector<hangtime::paper::Region> target_{topiary_target()};
    hangtime::paper::Score score_;
    std::vector<float> percents_{0};  ///< The score at the start, and after each cut.
    bool new_cut_ = true;
    std::string status_;
};

}  // namespace demo
