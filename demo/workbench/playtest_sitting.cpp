#include "workbench/playtest_sitting.hpp"

#include <algorithm>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/replay_file.hpp>

#include "menus/preferences.hpp"
#include "panels/column.hpp"
#include "platform/files.hpp"
#include "sim/stock_run.hpp"
#include "workbench/links.hpp"

namespace demo {

using hangtime::Preference;
using hangtime::Result;

namespace {

std::size_t active_ticks(const Result<hangtime::Recording>& run) {
    const auto is_active = [](const hangtime::Input& input) { return input != hangtime::Input{}; };
    return run ? static_cast<std::size_t>(std::ranges::count_if(run->inputs, is_active)) : 0;
}

}  // namespace

Sitting::Sitting(Bench& bench, const Tool& host, std::filesystem::path source,
                 hangtime::PlaytestFile file)
    : bench_{bench}, host_{host}, source_{std::move(source)}, file_{std::move(file)} {
    file_.preference = Preference::unanswered;
    file_.comment.clear();
    // Most people like the second thing that they try, so neither tuning is always that.
    first_tuning_ = std::random_device{}() % file_.tunings.size();
}

Result<> Sitting::begin() {
    if (file_.tick_rate != bench_.game().rules().tick_rate())
        return hangtime::Problem{
            "it has another tick rate, so name it on the demo's command line instead"};
    auto level = by_link() ? open_linked_level(bench_, file_.level)
                           : UserLevel::unpack(source_, file_.level);
    if (!level) return hangtime::Problem{to_string(level.error())};
    for (const std::string& text : file_.tunings) {
        hangtime::Tuning& tuning = tunings_.emplace_back(base_tuning());
        const auto parsed = parse_params(params_of(tuning), text, "its tuning");
        if (!parsed) return hangtime::Problem{to_string(parsed.error())};
        if (!parsed->empty()) bench_.report(parsed->front());
        if (const auto game = make_adventure(level->place, tuning, {}, file_.tick_rate); !game)
            return game.error();
    }
    Result<> entered = by_link() ? bench_.visit(std::move(*level)) : bench_.play(std::move(*level));
    if (!entered) return entered;
    if (by_link() && tunings_.size() == 1) sliders_.emplace(tunings_[0]);
    if (Result<> played = play(0); !played) return played;
    over_ = false;
    // On a phone the panel, which has all of the note, starts hidden.
    if (by_link() && !file_.note.empty()) bench_.say(hangtime::printable(file_.note, 200));
    // A tester plays by feel, as a player would.
    ViewSettings& view = bench_.view();
    own_view_ = view;
    view.show_arc = view.show_reach = view.show_ghost = false;
    return {};
}

Result<> Sitting::play(std::size_t version) {
    const std::size_t tuning = (first_tuning_ + version) % tunings_.size();
    const auto ended = [this] {
        over_ = true;
        ViewSettings& view = bench_.view();
        view.show_arc = own_view_.show_arc;
        view.show_reach = own_view_.show_reach;
        view.show_ghost = own_view_.show_ghost;
        save();
    };
    Result<> began = bench_.begin_test({&host_, tunings_[tuning],
                                        [this, tuning](const auto& run) { keep(run, tuning); },
                                        ended, by_link()});
    if (began) version_ = version;
    return began;
}

void Sitting::update() {
    if (over_) return;
    bench_.history().disqualify();
    const bool at_goal = bench_.game().state().goal_tick > 0;
    if (!std::exchange(at_goal_, at_goal) && at_goal) save_with_run_in_play();
}

std::optional<hangtime::PackedAttempt> Sitting::pack(const Result<hangtime::Recording>& run,
                                                     std::size_t tuning) {
    if (run && active_ticks(run) == 0) return std::nullopt;
    const Result<std::string> bytes =
        run ? encode_replay(as_stock_run(*run).value_or(*run)) : run.error();
    if (bytes) return hangtime::PackedAttempt{tuning, *bytes};
    bench_.report(bytes.error());
    return std::nullopt;
}

void Sitting::keep(const Result<hangtime::Recording>& run, std::size_t tuning) {
    if (auto attempt = pack(run, tuning)) file_.attempts.push_back(std::move(*attempt));
    kept_ticks_ += active_ticks(run);
    // A full file is left as it is, and another is begun.
    if (!by_link() && file_.attempts.size() > 1 && !unsaved_ && !encode_playtest(file_)) {
        file_.attempts.erase(file_.attempts.begin(), file_.attempts.end() - 1);
        saved_as_.clear();
        bench_.say("That file is full. Send the next one back too.");
    }
    save();
}

/// The tester may send the file without ever ending the run.
void Sitting::save_with_run_in_play() {
    if (by_link()) return;
    auto attempt = pack(bench_.history().recording(), (first_tuning_ + version_) % tunings_.size());
    if (attempt) file_.attempts.push_back(*attempt);
    save();
    if (attempt) file_.attempts.pop_back();
}

void Sitting::save() {
    if (by_link() || file_.attempts.empty()) return;
    file_.comment = comment_.data();
    const Result<std::string> bytes = encode_playtest(file_);
    Result<> written = bytes ? write(*bytes, source_.parent_path()) : bytes.error();
    // It may have been opened straight from a mail or a disc.
    if (!written && bytes && !bench_.user_folder().empty()) {
        saved_as_.clear();
        written = write(*bytes, bench_.user_folder());
    }
    unsaved_ = !written;
    bench_.report(written);
    if (written) bench_.log(fmt::format("playtest kept {}", file_.attempts.size()));
}

/// To the file that it has, or else to a new one in that folder.
Result<> Sitting::write(const std::string& bytes, const std::filesystem::path& folder) {
    const std::filesystem::path path =
        saved_as_.empty() ? unused_path((folder / source_.stem()) += ".played", ".playtest")
                          : saved_as_;
    Result<> written = hangtime::write_file(path, bytes);
    if (written) saved_as_ = path;
    return written;
}

std::size_t Sitting::played_ticks() const {
    return kept_ticks_ + (over_ ? 0 : active_ticks(bench_.history().recording()));
}

Result<std::filesystem::path> Sitting::write_unsent() {
    const Result<hangtime::PlaytestFile> back = answer();
    if (!back) return back.error();
    std::error_code ignored;
    create_directories(bench_.user_folder(), ignored);
    const std::filesystem::path path = unused_path(bench_.user_folder() / "my-run", ".playtest");
    if (const Result<> saved = save_playtest(path, *back); !saved) return saved.error();
    return path;
}

std::optional<UnsavedWork> Sitting::unsaved() {
    if (has_unsent()) {
        return UnsavedWork{"Your play in the shared level", [this] {
                               Result<std::filesystem::path> path = write_unsent();
                               if (path) *sent_ticks_ = played_ticks();
                               return path;
                           }};
    }
    if (!unsaved_) return std::nullopt;
    return UnsavedWork{"Your playtest", [this]() -> Result<std::filesystem::path> {
                           saved_as_.clear();
                           const Result<std::string> bytes = encode_playtest(file_);
                           const Result<> written = bytes ? write(*bytes, {}) : bytes.error();
                           if (!written) return written.error();
                           unsaved_ = false;
                           return saved_as_;
                       }};
}

Result<hangtime::PlaytestFile> Sitting::answer() {
    hangtime::PlaytestFile back = file_;
    back.comment = comment_.data();
    const std::size_t tuning = (first_tuning_ + version_) % file_.tunings.size();
    if (auto attempt = over_ ? std::nullopt : pack(bench_.history().recording(), tuning))
        back.attempts.push_back(std::move(*attempt));
    if (back.attempts.empty()) return hangtime::Problem{"Play first: there is no run to send yet."};
    return back;
}

Result<> Sitting::send_link() {
    Result<hangtime::PlaytestFile> back = answer();
    if (!back) return back.error();
    back->note.clear();
    // The texts of A and B tell one blind test from another, so they stay as they came.
    if (!by_link() && tunings_.size() == 1) {
        if (const auto brief = brief_tuning(tunings_[0])) back->tunings = {*brief};
    }
    const Result<> copied = copy_link(bench_, *back);
    if (copied) {
        *sent_ticks_ = played_ticks();
        return {};
    }
    bench_.report(copied);
    return send_file("No link was copied. Save a file to send");
}

Result<> Sitting::send_file(std::string title) {
    Result<hangtime::PlaytestFile> back = answer();
    if (!back) return back.error();
    const auto write = [&bench = bench_, file = std::move(*back), sent = sent_ticks_,
                        played = played_ticks()](const std::filesystem::path& to) {
        Result<> saved = save_playtest(to, file);
        if (!saved) return saved;
        *sent = played;
        bench.say("Saved " + to.filename().string() + ". Send that file back.");
        return saved;
    };
    bench_.choose_file({.title = std::move(title),
                        .kind = FileRequest::Kind::save,
                        .extensions = {".playtest"},
                        .suggestion = unused_path("my-run", ".playtest"),
                        .chosen = write});
    return {};
}

void Sitting::draw_send_buttons() {
    const float width = ImGui::GetContentRegionAvail().x;
    if (share_button(bench_, "Send run back", width, 1.6F * ImGui::GetFrameHeight()))
        bench_.report(send_link());
    hover_help("Copies a link that holds every attempt.");
    if (by_link() && bench_.controls().button("Save run as a file", true, width))
        bench_.report(send_file());
}

void Sitting::draw_visit() {
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    draw_wrapped("Your own tuning, levels and progress stay as they are.",
                 lerp(palette::rock, palette::paper, 0.7));
    // A blind test's values stay hidden.
    if (bench_.controls().button("Keep a copy", sliders_.has_value(), half))
        bench_.report(keep_linked_copy(bench_, file_, tunings_[0]));
    hover_help("Saves this level and tuning as new files.");
    ImGui::SameLine();
    if (bench_.controls().button("Back to my own", true, half)) return bench_.go_home();
    if (!sliders_) return;
    if (sliders_->panel.draw_hidden()) {
        const Result<> retuned = bench_.game().retune(tunings_[0], {});
        if (retuned) bench_.history().retune();
        bench_.report(retuned);
    }
    const bool open = ImGui::CollapsingHeader("Try the sliders");
    bench_.controls().mark("Try the sliders");
    if (!open) return;
    for (const auto& [title, group] : {std::pair{"Jump", "jump"}, {"Run", "run"}}) {
        ImGui::TextDisabled("%s", title);
        sliders_->panel.draw_group(group);
    }
}

void Sitting::draw_panel() {
    draw_wrapped("Thank you for testing", palette::gold);
    for (std::string_view rest = file_.note; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        draw_wrapped(hangtime::printable(line));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    const Color dim = lerp(palette::rock, palette::paper, 0.7);
    draw_wrapped(
        fmt::format("Play as often as you like. {} starts again, and every attempt is kept.",
                    key_label(SDL_SCANCODE_R)),
        dim);
    ImGui::Separator();
    if (tunings_.size() == 2) {
        draw_versions();
        draw_preference();
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##comment", "Anything to tell the designer?", comment_.data(),
                             comment_.size());
    bench_.controls().mark("Comment");
    if (ImGui::IsItemDeactivatedAfterEdit()) save_with_run_in_play();
    draw_send_buttons();
    ImGui::Separator();
    if (by_link()) return draw_visit();
    if (bench_.controls().button("Finish", true, ImGui::GetContentRegionAvail().x))
        bench_.end_test();
    if (unsaved_)
        draw_wrapped("Your attempts could not be saved.", palette::danger_lit);
    else if (!saved_as_.empty())
        draw_wrapped("Saved so far in " + hangtime::printable(saved_as_.filename().string()), dim);
}

void Sitting::draw_versions() {
    draw_wrapped("It comes in two versions. Try both:");
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (const std::size_t version : {0U, 1U}) {
        const std::string label = fmt::format("Version {}", version + 1);
        if (version > 0) ImGui::SameLine();
        if (tab_button(label.c_str(), version == version_, width) && version != version_)
            bench_.report(play(version));
        bench_.controls().mark(label);
    }
}

void Sitting::draw_preference() {
    draw_wrapped("Which feels better?");
    const Preference first = first_tuning_ == 0 ? Preference::a : Preference::b;
    const Preference second = first_tuning_ == 0 ? Preference::b : Preference::a;
    for (const auto& [label, choice] :
         {std::pair{"1", first}, {"2", second}, {"No difference", Preference::neither}}) {
        if (choice != first) ImGui::SameLine(0, ImGui::GetFontSize());
        const bool chosen = ImGui::RadioButton(label, file_.preference == choice);
        bench_.controls().mark(std::string{"Prefer "} + label);
        if (!chosen) continue;
        file_.preference = choice;
        save_with_run_in_play();
    }
}

}  // namespace demo
