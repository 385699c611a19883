#include "workbench/playtest_review.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/config/paths.hpp>

#include "panels/tabs.hpp"
#include "view/figures.hpp"
#include "workbench/navigator.hpp"

namespace demo {
namespace {

using hangtime::Result;

std::vector<std::string> notes_of(const hangtime::LoadedRuns& loaded) {
    using hangtime::Preference, hangtime::TesterAnswer;
    const auto votes = [&](Preference preference) {
        return std::ranges::count(loaded.answers, preference, &TesterAnswer::preference);
    };
    std::vector<std::string> notes;
    notes.reserve(loaded.answers.size() + loaded.left_out.size() + 1);
    if (votes(Preference::unanswered) < std::ssize(loaded.answers)) {
        notes.push_back(fmt::format("Preferred: A by {}, B by {}, neither by {}.",
                                    votes(Preference::a), votes(Preference::b),
                                    votes(Preference::neither)));
    }
    for (const TesterAnswer& answer : loaded.answers) {
        if (!answer.comment.empty())
            notes.push_back(hangtime::to_path(answer.file).stem().string() + ": " + answer.comment);
    }
    for (const hangtime::Problem& problem : loaded.left_out)
        notes.push_back("Left out: " + to_string(problem));
    return notes;
}

}  // namespace

Review::Review(Bench& bench, std::filesystem::path source, hangtime::LoadedRuns loaded)
    : bench_{bench},
      source_{std::move(source)},
      packed_{std::move(loaded.level)},
      notes_{notes_of(loaded)},
      unread_{loaded.left_out.size()},
      playtest_{std::move(loaded.runs), play_alone} {}

bool Review::in_level() {
    const Game& game = bench_.game();
    if (std::exchange(compared_, game.place().level) != game.place().level)
        in_level_ = same_level(atlas_of(game.place()), playtest_.atlas());
    return in_level_;
}

Result<> Review::show_level() {
    const UserLevel* present = bench_.user_level();
    if (in_level() && !bench_.history().replay()) {
        if (present != nullptr) home_ = *present;
        return {};
    }
    if (!home_ && packed_) {
        auto level = UserLevel::unpack(source_, *packed_);
        if (level && same_level(atlas_of(level->place), playtest_.atlas()))
            home_ = std::move(*level);
    }
    if (!home_) {
        auto level = UserLevel::unpack(source_, {.built = playtest_.atlas()});
        if (!level) return level.error();
        home_ = std::move(*level);
    }
    framed_ = false;
    return bench_.play(*home_);
}

void Review::follow_tuning() {
    const std::uint64_t revision = bench_.session().revision();
    if (revision_ == revision && switches_ == bench_.game().switches()) return;
    revision_ = revision;
    switches_ = bench_.game().switches();
    playtest_.retune(
        [tuning = masked(bench_.tuning(), switches_)](const hangtime::Tuning&) { return tuning; },
        panel_.jump());
}

void Review::update() {
    using Clock = std::chrono::steady_clock;
    constexpr hangtime::Ticks slice = 200;
    follow_tuning();
    const bool reading = playtest_.progress() < 1;
    const auto deadline = Clock::now() + std::chrono::milliseconds{reading ? 10 : 5};
    while (!playtest_.work(slice) && (!bench_.real_time() || Clock::now() < deadline)) continue;

    if (const std::size_t lost = unread_ + playtest_.left_out().size();
        reading && playtest_.progress() == 1 && lost > 0)
        bench_.say(fmt::format("{} left out. Notes says which, and why.", lost));

    if (playtest_.progress() == 1 && std::exchange(watch_last_, false) && !playtest_.runs().empty())
        bench_.report(watch(*playtest_.runs().back().run));

    const Game& game = bench_.game();
    if (in_level() && !framed_ && bench_.screen().size().x > 0) {
        framed_ = true;
        bench_.view().free_view = view_of(whole_level(game), bench_.screen().size());
    }
    double longest = 0;
    for (const hangtime::RunSummary& run : playtest_.runs())
        longest = std::max(longest, run.seconds);
    seconds_ = seconds_ > longest + 1 ? 0 : seconds_ + ImGui::GetIO().DeltaTime;
    if (bench_.history().replay()) seconds_ = 1.0 * game.state().tick() / game.rules().tick_rate();
    log_changes();
}

void Review::log_changes() {
    const hangtime::RunTally all = playtest_.tally();
    std::string line = fmt::format("playtest runs {} {} {}", all.runs, all.finished, all.deaths);
    if (panel_.jump() < playtest_.jumps().size())
        line += ": " + to_string(playtest_.jumps()[panel_.jump()]);
    if (std::exchange(logged_, line) != line) bench_.log(line);
}

bool Review::draw_panel() {
    hangtime::imgui::ControlRects& controls = bench_.controls();
    const bool closed = controls.button("Close");
    hover_help("Puts the runs away.");
    ImGui::SameLine();
    if (!in_level() || bench_.history().replay()) {
        if (controls.button("Back to all the runs")) bench_.report(show_level());
    } else if (playtest_.tally(0).runs + playtest_.tally(1).runs > 0) {
        draw_tuning_button("Use tuning A", 0);
        ImGui::SameLine();
        draw_tuning_button("Use tuning B", 1);
    } else {
        draw_tuning_button("Use their tuning", std::nullopt);
    }
    if (const auto pick = panel_.draw(playtest_, notes_)) bench_.report(go_to(*pick));
    return !closed;
}

/// It is lit while the sliders differ from those of the first such run.
void Review::draw_tuning_button(const char* label, std::optional<std::size_t> variant) {
    constexpr std::size_t most_listed = 8;
    const std::span<const hangtime::RunSummary> runs = playtest_.runs();
    const auto first = std::ranges::find_if(
        runs, [&](const hangtime::RunSummary& run) { return run.run->variant == variant; });
    std::vector<hangtime::TuningSession::Setting> theirs;
    std::string help = "Sets the sliders to what was played. Ctrl+Z brings yours back.\n";
    for (std::size_t i = 0; first != runs.end() && i < first->run->recording.tuning.size(); ++i) {
        const hangtime::Recording& recording = first->run->recording;
        const auto& [tick, key, value] = recording.tuning[i];
        if (tick != recording.first_tick) break;
        const hangtime::Param* param = bench_.session().table().find(key);
        if (param == nullptr || param->get() == value) continue;
        theirs.push_back({key, value});
        if (theirs.size() <= most_listed)
            help += fmt::format("\n{}: {}, yours {}", key, param->format(value),
                                param->format(param->get()));
    }
    if (theirs.size() > most_listed) help += fmt::format("\n{} more", theirs.size() - most_listed);
    if (bench_.controls().button(label, !theirs.empty()))
        bench_.report(bench_.session().set_all(theirs));
    if (theirs.empty()) return;
    hover_help(help.c_str());
    if (variant) return;
    ImGui::SameLine();
    draw_wrapped(fmt::format("{} changed", theirs.size()), palette::gold);
    hover_help(help.c_str());
}

Result<> Review::go_to(const hangtime::imgui::PlaytestPick& pick) {
    using List = hangtime::imgui::PlaytestPick::List;
    if (pick.list == List::runs) return watch(*playtest_.runs()[pick.index].run);
    if (pick.list == List::deaths) {
        const hangtime::DeathSite& site = playtest_.deaths()[pick.index];
        return look_at(site.room, {site.mark - Vec2{9, 2}, site.mark + Vec2{9, 8}});
    }
    const hangtime::JumpSite& site = playtest_.jumps()[pick.index];
    Box area{site.position, site.position};
    for (const hangtime::JumpAttempt& attempt : site.attempts) {
        for (const Vec2 point : attempt.recorded.path) {
            const Vec2 shown{point.x, std::max(point.y, site.position.y - 6)};
            area = area.joined({shown, shown});
        }
    }
    const hangtime::JumpAttempt& first = site.attempts.front();
    const hangtime::Recording& run = playtest_.runs()[first.run].run->recording;
    seconds_ = std::max(1.0 * (first.tick - run.first_tick) / run.tick_rate - 1, 0.0);
    return look_at(site.room, area.grown(2.5));
}

Result<> Review::look_at(std::size_t room, const Box& area) {
    Game& game = bench_.game();
    if (!in_level() || bench_.history().replay()) {
        if (Result<> shown = show_level(); !shown) return shown;
    }
    // Only the hero's plane is drawn.
    if (!game.in_hero_plane(room)) {
        if (Result<> fresh = home_ ? bench_.play(*home_) : Result<>{}; !fresh) return fresh;
        if (!home_) return hangtime::Problem{"That room is beyond a portal from the hero."};
        const auto there = game.adventure().start_in(room, area.center());
        if (!there) return there.error();
        game.restorable_state().adventure = *there;
        bench_.history().restart();
        bench_.history().disqualify();
    }
    framed_ = true;
    bench_.view().free_view =
        view_of(area.moved(game.atlas().rooms()[room].position), bench_.screen().size());
    return {};
}

Result<> Review::watch(const hangtime::PlaytestRun& run) {
    auto level = UserLevel::of_replay({source_}, run.recording);
    if (!level) return level.error();
    level->sources.clear();
    if (in_level() && !level->place.world) level->place.art = bench_.game().place().art;
    if (Result<> played = bench_.play(std::move(*level)); !played) return played;
    bench_.say("Watching " + hangtime::to_path(run.name).filename().string());
    framed_ = true;  // the camera follows the hero
    return {};
}

void Review::draw_marks(const Canvas& level) const {
    const Game& game = bench_.game();
    if (!in_level_ || compared_ != game.place().level) return;
    const auto corner_of = [&](std::size_t room) -> std::optional<Vec2> {
        if (room >= game.atlas().rooms().size() || !game.in_hero_plane(room)) return std::nullopt;
        return game.atlas().offset(game.room_index(), room);
    };
    constexpr std::size_t most_ghosts = 200;
    const std::span<const hangtime::RunSummary> runs = playtest_.runs();
    for (const hangtime::RunSummary& run : runs.first(std::min(runs.size(), most_ghosts))) {
        if (seconds_ > run.seconds + 1) continue;
        const hangtime::GhostPose pose = run.ghost.at(run.ghost.seconds() - run.seconds + seconds_);
        const std::optional<std::size_t> room = playtest_.atlas().find(pose.room);
        if (const auto corner = room ? corner_of(*room) : std::nullopt)
            draw_ghost(level.moved(*corner).faded(0.7), pose);
    }
    panel_.draw_map(*ImGui::GetBackgroundDrawList(), playtest_,
                    [&](std::size_t room, Vec2 point) -> std::optional<ImVec2> {
                        const std::optional<Vec2> corner = corner_of(room);
                        if (!corner) return std::nullopt;
                        return hangtime::from_vec2<ImVec2>(level.to_screen(*corner + point));
                    });
}

}  // namespace demo
