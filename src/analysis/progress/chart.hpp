#pragma once

// The surveys of a stock world, joined into ledges and the links among them. It grows as a planner
// asks. Each room has a sheet for each state of what matters there, so a key that opens a door
// elsewhere costs it nothing.

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/progress/survey_cache.hpp"

namespace hangtime::detail::progress {

using LedgeId = std::uint32_t;

/// A spot that counts from its room.
struct Place {
    std::size_t room = 0;
    Spot spot{};
    std::vector<Vec2> crates{};  ///< As in `SurveyRequest`.
};

struct ChartLink {
    enum class Kind : std::uint8_t { hop, goal, death };

    Kind kind = Kind::hop;
    Vec2 take_off{};                        ///< In the room that it leaves.
    std::span<const Stopover> stopovers{};  ///< Likewise.
    Place to{};
    Gains gains{};
    std::optional<LedgeId> ledge{};  ///< If it stays on its sheet.
    bool unplayable = false;         ///< The true game did not bear it out.
};

struct Ledge {
    std::uint32_t sheet = 0;
    std::vector<Spot> spots{};
    std::deque<ChartLink> links{};
    /// With less than `full`, some of its links may be missing.
    Look look = Look::none;
    /// Where the hero is put back, if it can touch a checkpoint from here.
    std::optional<Spot> checkpoint{};
};

struct Sheet {
    std::size_t room = 0;
    Gains gains{};  ///< Only those that matter in the room, and likewise those that are denied.
    Gains denied{};
    std::vector<Vec2> crates{};
    std::unordered_map<std::uint64_t, LedgeId> ledges{};  ///< By the key of each of their spots.
    std::vector<std::uint64_t> tiles{};  ///< In order, those that are of firm ground.
};

class Chart {
public:
    /// The game must be the stock one. All three must outlive it.
    Chart(Work& work, const AnyGame& game, const WorldLayout& world);

    const Adventure& adventure() const { return *game_.facts().adventure; }
    const WorldLayout& world() const { return world_; }
    Place start() const;
    const Ledge& ledge(LedgeId id) const { return ledges_[id]; }
    const Sheet& sheet_of(LedgeId id) const { return sheets_[ledges_[id].sheet]; }
    const std::vector<const Sheet*>& sheets_in(std::size_t room) const {
        return sheets_in_room_[room];
    }
    bool respawns_at_entrance(std::size_t room) const { return respawns_at_entrance_[room]; }
    /// Of a room that has a ledge.
    const Cutout& cutout(std::size_t room) const { return *cutouts_[room]; }

    /// The ledge at a place, if that has been surveyed.
    std::optional<LedgeId> find(const Place& place, const Gains& gains, const Gains& denied) const;
    /// The same, after any survey that it takes. Empty if the chart has no room for it.
    Task<std::optional<LedgeId>> locate(const Place& place, const Gains& gains,
                                        const Gains& denied);
    /// Finds the links of ledges on one sheet.
    Task<> look_closer(const std::vector<LedgeId>& ledges, Look look);
    /// Finds all that they lead to, for much less. A link from one may hide the same from another,
    /// so none counts as having had that look. `request` says only how closely to look.
    Task<> look_together(const std::vector<LedgeId>& ledges, SurveyRequest request);
    void set_unplayable(LedgeId ledge, std::size_t link) {
        ledges_[ledge].links[link].unplayable = true;
    }

    /// Whether what play does in one room can matter in another, besides its gains. Then the chart
    /// may lack a way, and proves nothing by that.
    bool rooms_interact() const { return rooms_interact_; }
    /// Of the gains, those that shut a door.
    const Gains& harmful() const { return harmful_; }
    /// False once a budget has cut a survey short.
    bool is_whole() const { return !cut_short_in_; }
    /// The room in which that first happened.
    std::optional<std::size_t> cut_short_in() const { return cut_short_in_; }
    /// It grows with every ledge and link.
    std::size_t size() const { return size_; }
    std::size_t ticks() const { return surveys_.ticks(); }
    /// By `WorldLayout::pickup`: whether a survey with nothing denied took it.
    const std::vector<bool>& taken() const { return taken_; }

private:
    Sheet blank_sheet(const Place& place, const Gains& gains, const Gains& denied) const;
    static std::uint64_t key_of(const Sheet& sheet);
    Task<> sketch(std::uint32_t sheet, Spot spot);
    void complete(SurveyRequest& request, const Sheet& on) const;
    Task<> survey(std::uint32_t sheet, const SurveyRequest& request);
    void cut_short(std::size_t room, SearchLimit limit);
    void outgrow(const RoomLimit& limit);
    void merge(std::uint32_t sheet, const Survey& survey, std::size_t starts);
    LedgeId merge_ledge(std::uint32_t sheet, const std::vector<Spot>& spots, bool firm);
    ChartLink link_to(std::uint32_t sheet, const Outlet& outlet) const;
    void add_link(LedgeId from, ChartLink link);
    std::optional<Spot> checkpoint_at(std::size_t room, const Spot& spot) const;

    Work& work_;
    const AnyGame& game_;
    const WorldLayout& world_;
    SurveyCache surveys_;
    std::vector<std::optional<Cutout>> cutouts_;
    std::deque<Sheet> sheets_;
    std::unordered_map<std::uint64_t, std::uint32_t> sheet_by_key_;
    std::vector<std::vector<const Sheet*>> sheets_in_room_;
    std::vector<std::size_t> crate_states_;  ///< By room, of the surveys with a crate moved.
    std::vector<bool> respawns_at_entrance_;
    std::deque<Ledge> ledges_;
    std::vector<bool> taken_;
    Gains harmful_;
    bool rooms_interact_ = false;
    std::optional<std::size_t> cut_short_in_;
    std::size_t size_ = 0;
};

}  // namespace hangtime::detail::progress
