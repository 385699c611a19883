#include "workbench/playtest_tool.hpp"

#include <system_error>
#include <utility>

#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/playtest_link.hpp>

#include "panels/tabs.hpp"
#include "workbench/links.hpp"
#include "workbench/playtest_review.hpp"
#include "workbench/playtest_sitting.hpp"

namespace demo {
namespace {

class PlaytestTool final : public Tool {
public:
    explicit PlaytestTool(Bench& bench) : bench_{bench} {}

    const char* name() const override { return "Playtest"; }
    const char* help() const override {
        return "Send this level to testers as a link or a file, and see where their runs die.";
    }

    void update(bool /*in_front*/) override {
        // Files that are dropped together come one by one, within a frame.
        if (const auto files = std::exchange(offered_, {}); files.size() > 1)
            bench_.report(open_runs(files));
        if (sitting_) sitting_->update();
        if (review_) review_->update();
    }

    void draw_panel() override {
        if (testing()) return sitting_->draw_panel();
        if (!review_) return draw_start();
        if (!review_->draw_panel()) review_.reset();
    }

    void draw_file_items() override {
        if (menu_item(bench_, "Pack a playtest...")) choose_pack_file(false);
        if (menu_item(bench_, "Pack A and B, blind...", {}, false, slots_differ()))
            choose_pack_file(true);
    }

    void draw_marks(const Canvas& level, const Box& /*screen*/, bool /*in_front*/) override {
        if (review_) review_->draw_marks(level);
    }

    std::optional<hangtime::Result<>> open(const std::filesystem::path& file) override {
        const std::string extension = hangtime::lower_case(file.extension().string());
        if (!is_playtest(file) && extension != ".replay") return std::nullopt;
        offered_.push_back(file);
        if (offered_.size() > 1) return hangtime::Result<>{};
        if (!is_playtest(file)) return std::nullopt;
        if (extension != ".playtest") return open_runs({file});
        auto playtest = hangtime::load_playtest(file);
        if (!playtest) return playtest.error();
        return playtest->attempts.empty() ? begin_sitting(file, std::move(*playtest))
                                          : open_runs({file});
    }

    std::optional<hangtime::Result<>> act(const Action& action) override {
        switch (action.verb) {
            case Verb::link: return open_link(action.key);
            case Verb::share: return testing() ? sitting_->send_link() : copy_share_link();
            case Verb::share_file:
                if (testing()) return sitting_->send_file();
                choose_pack_file(false);
                break;
            case Verb::leave_link: bench_.go_home(); break;
            default: return std::nullopt;
        }
        return hangtime::Result<>{};
    }

    std::optional<UnsavedWork> unsaved() override {
        return sitting_ ? sitting_->unsaved() : std::nullopt;
    }

    hangtime::Result<std::vector<std::filesystem::path>> write_drafts() override {
        if (!sitting_ || !sitting_->has_unsent()) return Tool::write_drafts();
        const auto file = sitting_->write_unsent();
        if (!file) return file.error();
        return std::vector{*file};
    }

    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view control) const override {
        if (testing()) return sitting_->rect_of(control);
        return review_ ? review_->panel().rect_of(control) : std::nullopt;
    }

private:
    using Slot = hangtime::TuningSession::Slot;

    bool testing() const { return sitting_ && !sitting_->over(); }

    hangtime::Result<> open_link(std::string_view text) {
        auto playtest = hangtime::decode_link(text);
        if (!playtest) return playtest.error();
        if (playtest->attempts.empty()) {
            hangtime::Result<> began = begin_sitting({}, std::move(*playtest));
            if (began)
                bench_.log("link opened");
            else
                bench_.go_home();  // from any link before it, whose test has ended
            return began;
        }
        auto loaded = runs_of(std::move(*playtest), "Link");
        if (!loaded) return loaded.error();
        bench_.go_home();
        hangtime::Result<> shown = review("Shared run", std::move(*loaded));
        if (shown && review_) review_->watch_last();
        return shown;
    }

    hangtime::Result<> copy_share_link() {
        if (!bench_.game().rewinds()) return unrecordable();
        const auto tuning = brief_tuning(masked(bench_.tuning(), bench_.game().switches()));
        if (!tuning) return tuning.error();
        hangtime::Result<> copied =
            copy_link(bench_, {.level = linked_level(bench_),
                               .tunings = {*tuning},
                               .tick_rate = bench_.game().rules().tick_rate(),
                               .note = note_.data()});
        if (!copied) choose_pack_file(false, "No link was copied. Pack a file to send");
        return copied;
    }

    static hangtime::Problem unrecordable() {
        return {"This room cannot be recorded, so not tested."};
    }

    hangtime::Result<> begin_sitting(const std::filesystem::path& file,
                                     hangtime::PlaytestFile playtest) {
        bench_.end_test();
        if (const auto work = unsaved()) {
            const auto copy = work->keep_copy();
            if (!copy) return hangtime::Problem{"The attempts of the last playtest are not saved."};
            bench_.note_recent(*copy);
        }
        review_.reset();
        const hangtime::Result<> began =
            sitting_.emplace(bench_, *this, file, std::move(playtest)).begin();
        if (!began) return hangtime::Problem{began.error().message, file.string()};
        return {};
    }

    hangtime::Result<> open_runs(const std::vector<std::filesystem::path>& paths) {
        bench_.end_test();
        auto loaded = hangtime::load_runs(paths);
        if (!loaded) return loaded.error();
        return review(paths[0], std::move(*loaded));
    }

    hangtime::Result<> review(const std::filesystem::path& source, hangtime::LoadedRuns loaded) {
        bench_.end_test();
        bench_.show(*this);
        return review_.emplace(bench_, source, std::move(loaded)).show_level();
    }

    void draw_start() {
        const Color dim = lerp(palette::rock, palette::paper, 0.7);
        if (sitting_ && !sitting_->saved_as().empty()) {
            std::error_code ignored;
            draw_wrapped("Thank you. Send this file back:", palette::gold);
            draw_wrapped(hangtime::printable(absolute(sitting_->saved_as(), ignored).string()));
            ImGui::Separator();
        }
        if (sitting_ && sitting_->by_link() && sitting_->has_attempts()) {
            draw_wrapped("Your runs in the shared level:", palette::gold);
            sitting_->draw_send_buttons();
            ImGui::Separator();
        }
        hangtime::imgui::ControlRects& controls = bench_.controls();
        const float width = ImGui::GetContentRegionAvail().x;
        draw_wrapped("Share copies a link. Or pack a file, with the art.", dim);
        ImGui::SetNextItemWidth(width);
        ImGui::InputTextWithHint("##note", "A note for the tester", note_.data(), note_.size());
        controls.mark("Note");
        const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
        if (controls.button("Pack...", true, half)) choose_pack_file(false);
        ImGui::SameLine();
        if (controls.button("Pack A and B...", true, half)) choose_pack_file(true);
        hover_help("The tester tries both tunings, blind, and says which feels better.");
        ImGui::Separator();
        draw_wrapped("See where players die: open what came back, or a folder of runs.", dim);
        if (!controls.button("Open runs...", true, width)) return;
        bench_.choose_file({.title = "Open a playtest, or a folder of runs",
                            .kind = FileRequest::Kind::open_or_folder,
                            .extensions = {".playtest", ".replay"},
                            .chosen = [this](const auto& path) { return open_runs({path}); }});
    }

    bool slots_differ() const {
        return bench_.session().values_in(Slot::a) != bench_.session().values_in(Slot::b);
    }

    /// The file of the level in play; empty if it has none, or has been edited since.
    LevelRequest level_file() const {
        const UserLevel* user = bench_.user_level();
        if (user == nullptr) return {bench_.game().place().file};
        return user->text || user->recording || user->sources.empty() ? LevelRequest{}
                                                                      : user->request;
    }

    void choose_pack_file(bool blind, const char* title = "Pack a playtest") {
        if (!bench_.game().rewinds()) return bench_.report(unrecordable());
        if (blind && !slots_differ())
            return bench_.say("A and B are the same. Press F6 for B, and move a slider.");
        const UserLevel* user = bench_.user_level();
        std::filesystem::path suggestion = hangtime::to_path(bench_.game().place().name);
        if (user != nullptr && user->request.path.has_stem()) suggestion = user->request.path;
        bench_.choose_file(
            {.title = blind ? "Pack A and B for a blind test" : title,
             .kind = FileRequest::Kind::save,
             .extensions = {".playtest"},
             .suggestion = suggestion.replace_extension(".playtest"),
             .chosen = [this, blind](const auto& path) { return pack(path, blind); }});
    }

    std::string tuning_text(Slot slot) const {
        hangtime::Tuning tuning = bench_.tuning();
        const hangtime::ParamTable table = params_of(tuning);
        const hangtime::ParamValues values = bench_.session().values_in(slot);
        for (std::size_t index = 0;
             const hangtime::Param& own : bench_.session().table().params()) {
            if (const hangtime::Param* param = table.find(own.key)) param->store(values[index]);
            ++index;
        }
        tuning = masked(tuning, bench_.game().switches());
        return format_params(params_of(tuning));
    }

    hangtime::PackedLevel packed_level(hangtime::Warnings& warnings) const {
        const Place& place = bench_.game().place();
        if (const LevelRequest request = level_file(); !request.path.empty()) {
            auto files = pack_level(request.path, request.options, warnings);
            const auto opened = files ? UserLevel::unpack({}, *files) : files.error();
            if (opened && same_level(atlas_of(opened->place), atlas_of(place)))
                return std::move(*files);
            warnings.assign(1,
                            {"it is packed without its art, as its file is not what is in play"});
        }
        return built_level(place);
    }

    hangtime::Result<> pack(const std::filesystem::path& path, bool blind) {
        hangtime::Warnings warnings;
        hangtime::PlaytestFile playtest{
            .level = packed_level(warnings),
            .tunings = {tuning_text(blind ? Slot::a : bench_.session().slot())},
            .tick_rate = bench_.game().rules().tick_rate(),
            .note = note_.data()};
        if (blind) playtest.tunings.push_back(tuning_text(Slot::b));
        if (hangtime::Result<> saved = save_playtest(path, playtest); !saved) return saved;
        bench_.say("Packed " + path.filename().string() +
                   (warnings.empty() ? ". A tester drops it on this window."
                                     : ". " + to_string(warnings[0])));
        bench_.log("playtest packed " + std::to_string(playtest.level.files.size()));
        return {};
    }

    Bench& bench_;
    NoteBuffer note_{};
    std::vector<std::filesystem::path> offered_;  ///< Since the last update.
    std::optional<Sitting> sitting_;
    std::optional<Review> review_;
};

}  // namespace

std::unique_ptr<Tool> make_playtest_tool(Bench& bench) {
    return std::make_unique<PlaytestTool>(bench);
}

}  // namespace demo
