// The paper room in play: strokes from the slash and the mouse, and the pieces that fall.
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include <hangtime/box2d/debris.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/paper/paper_world.hpp>
#include <hangtime/paper/stroke.hpp>

#include "rooms/topiary.hpp"
#include "sim/game.hpp"
#include "view/palette.hpp"
#include "view/paper_print.hpp"

namespace demo {
namespace {

class PaperProp final : public Prop {
public:
    void restart(const Game& game, GameState& /*state*/) override {
        sheets_ = make_paper_sheets();
        prints_.clear();
        for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet)
            prints_.push_back(print_of(sheet, sheets_[sheet].regions()));
        falling_.clear();
        debris_.reset();
        physics_ = hangtime::box2d::PhysicsLevel::from(game.place().level, game.rules().tick_rate())
                       .value();
        debris_.emplace(physics_->adapter());
        strokes_ = {};
        slash_landed_ = false;
        topiary_.restart(sheets_[hedge], params_);
    }

    hangtime::Events step_hero(const hangtime::Stage& stage, hangtime::StageState& state,
                               const hangtime::Input& input) override {
        const hangtime::LevelView level = stage.world_at(state.tick + 1);
        return stage.step(state, {&input, 1}, hangtime::paper::PaperWorld{level, sheets_});
    }

    void step(const Game& game, GameState& state, PropCues& cues) override {
        hero_bounds_ = game.hero().body.bounds();
        const double old_total = topiary_.total();
        if (std::exchange(scored_power_, params_.keep_power) != params_.keep_power)
            topiary_.rescore(sheets_[hedge], params_);
        slash(game, cues);
        for (auto batch = strokes_.take(); !batch.empty(); batch = strokes_.take()) {
            if (cut(batch, {}, cues) && state.stage.tick % game.rules().ticks(0.1) == 0)
                cues.push_back({"paper_cut", batch.back()});
        }
        if (std::exchange(loaded_, false) || topiary_.total() != old_total)
            cues.push_back({"score", {static_cast<double>(topiary_.cuts()), topiary_.total()}});

        physics_->step_scenery(state.stage.tick);
        debris_->advance(1.0 / game.rules().tick_rate());
        const auto pieces = debris_->pieces();
        std::erase_if(falling_, [&](const auto& entry) {
            return std::none_of(pieces.begin(), pieces.end(),
                                [&](const auto& piece) { return piece.id == entry.first; });
        });
    }

    void draw(const Canvas& world, const Game& game, double alpha) override {
        for (const PaperPrint& print : prints_) print.draw(world);
        const double lag = (1 - alpha) / game.rules().tick_rate();
        for (const auto& piece : debris_->pieces()) {
            const double seconds_left = debris_->params().lifetime - piece.age;
            falling_.at(piece.id).draw(world.moved(piece.velocity * -lag), piece.transform,
                                       loose_opacity * std::min(seconds_left, 1.0));
        }
        topiary_.draw(world);
        for (const hangtime::paper::Sheet& sheet : sheets_) {
            for (const Box& anchor : sheet.anchors()) {
                world.rounded_box(anchor, 0.06, palette::wood);
                world.disc(anchor.center(), 0.08, palette::gold);
            }
        }
    }

    void point(const Pointer& pointer) override {
        if (pointer.phase != Pointer::Phase::move) strokes_.lift();
        if (pointer.phase == Pointer::Phase::down) topiary_.begin_cut();
        if (pointer.phase != Pointer::Phase::up) strokes_.add(pointer.at);
    }

    const char* title() const override { return "Paper"; }
    hangtime::ParamTable params() override { return hangtime::params_of(params_); }
    std::string_view draw_panel(const Game& /*game*/) override { return topiary_.draw_panel(); }

    hangtime::Result<> command(std::string_view name,
                               const std::filesystem::path& user_folder) override {
        if (name == "save") return topiary_.save(sheets_[hedge], user_folder);
        if (name != "load") return Prop::command(name, user_folder);
        if (hero_bounds_.overlaps(sheets_[hedge].texture().grown(-0.01)))
            return hangtime::Problem{"Step out of the hedge first, or it would close round you."};
        const auto saved = topiary_.load(sheets_[hedge], user_folder);
        if (!saved) return saved.error();
        sheets_[hedge] = *saved;
        prints_[hedge] = print_of(hedge, saved->regions());
        topiary_.restart(*saved, params_);
        loaded_ = true;
        return {};
    }

private:
    static constexpr std::size_t hedge = 0;
    static constexpr double loose_opacity = 0.55;  ///< So that it is not taken for solid paper.
    static constexpr std::array colors{Color::from_hex(0x2f7d4f), palette::rubber, palette::water};

    PaperPrint print_of(std::size_t sheet, std::span<const hangtime::paper::Region> regions) const {
        return {regions, sheets_[sheet].texture(), colors.at(sheet)};
    }

    /// A strike cuts on each of its active ticks, so it goes deeper as the hero moves.
    void slash(const Game& game, PropCues& cues) {
        const std::optional<Box> blade = hit_box(game.hero(), game.rules());
        if (!blade || !game.hero_alive()) {
            slash_landed_ = false;
            return;
        }
        const Vec2 aim{1.0 * game.hero().strike.aim_x, 1.0 * game.hero().strike.aim_y};
        if (!slash_landed_) topiary_.begin_cut();
        // A piece of a wall is tossed back over the hero, or it would stand in the opening.
        const Vec2 toss = aim.y == 0 ? Vec2{-5 * aim.x, 7} : Vec2{};
        if (cut(slash_stroke(hero_bounds_, *blade, aim, params_.ribbon_width), toss, cues) &&
            !std::exchange(slash_landed_, true))
            cues.push_back({"paper_hit", blade->center(), 0.4, aim});
    }

    /// True if any sheet was touched. `push` is the speed of what falls.
    bool cut(std::span<const Vec2> stroke, Vec2 push, PropCues& cues) {
        bool touched = false;
        for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
            const hangtime::paper::Cut made = sheets_[sheet].cut(stroke, params_);
            if (!made.touched()) continue;
            touched = true;
            prints_[sheet] = print_of(sheet, sheets_[sheet].regions());
            if (sheet == hedge) topiary_.note_cut(sheets_[hedge], params_);

            std::vector<hangtime::paper::Ring> outlines(made.fallen.size());
            std::transform(made.fallen.begin(), made.fallen.end(), outlines.begin(),
                           [](const auto& piece) { return piece.outline; });
            std::uint64_t id = debris_->add(outlines, push);
            for (const hangtime::paper::Region& piece : made.fallen) {
                falling_.emplace(id++, print_of(sheet, {&piece, 1}));
                cues.push_back({.name = "paper_falls",
                                .at = piece.bounds().center(),
                                .scraps = 3,
                                .color = colors.at(sheet)});
            }
        }
        return touched;
    }

    hangtime::paper::PaperParams params_;
    std::vector<hangtime::paper::Sheet> sheets_;
    std::vector<PaperPrint> prints_;  ///< One for each sheet.
    hangtime::paper::StrokeQueue strokes_;
    std::optional<hangtime::box2d::PhysicsLevel> physics_;
    std::optional<hangtime::box2d::Debris> debris_;
    std::map<std::uint64_t, PaperPrint> falling_;  ///< By the id of its piece of debris.
    Topiary topiary_;
    Box hero_bounds_;
    double scored_power_ = 0;
    bool slash_landed_ = false;
    bool loaded_ = false;  ///< Since the last tick.
};

}  // namespace

std::unique_ptr<Prop> make_paper_prop() {
    return std::make_unique<PaperProp>();
}

}  // namespace demo
