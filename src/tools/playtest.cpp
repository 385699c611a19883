// `hangtime pack` makes a file for testers, and `hangtime playtest` sums up what they played.
#include "playtest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/playtest_file.hpp>

#include "html.hpp"

namespace hangtime::cli {
namespace {

bool changes_tuning(const TuningOptions& options) {
    return !options.preset.empty() || !options.file.empty() || !options.assignments.empty();
}

constexpr std::array variant_names{"A", "B"};
constexpr std::array preference_names{"unanswered", "A", "B", "neither"};

/// Cells of text, of which the first `word_columns` are set to the left.
struct TextTable {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows{};
    std::size_t word_columns = 1;

    std::string text() const {
        std::vector<std::size_t> widths;
        widths.reserve(headings.size());
        for (const std::string& heading : headings) widths.push_back(heading.size());
        for (const auto& row : rows) {
            for (std::size_t i = 0; i < row.size(); ++i)
                widths[i] = std::max(widths[i], std::min<std::size_t>(row[i].size(), 60));
        }
        const auto line = [&](const std::vector<std::string>& cells) {
            std::string joined;
            for (std::size_t i = 0; i < cells.size(); ++i) {
                joined += i < word_columns ? fmt::format("{:<{}}  ", printable(cells[i]), widths[i])
                                           : fmt::format("{:>{}}  ", cells[i], widths[i]);
            }
            return joined.substr(0, joined.find_last_not_of(' ') + 1) + '\n';
        };
        std::string all = rows.empty() ? "" : '\n' + line(headings);
        for (const auto& row : rows) all += line(row);
        return all;
    }

    Html section(const char* title) const {
        HtmlRows cells;
        cells.reserve(rows.size());
        for (const auto& row : rows) cells.emplace_back(row.begin(), row.end());
        if (cells.empty()) return {};
        return tag("section", tag("h2", title) + html_table({headings.begin(), headings.end()},
                                                            cells, word_columns));
    }
};

/// A finished playtest in words, as JSON and as a page.
class PlaytestSummary {
public:
    PlaytestSummary(const Playtest& playtest, const LoadedRuns& loaded, bool retuned)
        : playtest_{playtest}, loaded_{loaded}, retuned_{retuned} {}

    std::string headline() const {
        const RunTally all = playtest_.tally();
        std::string text =
            fmt::format("{} of {} run{} finished, with {} death{}", all.finished, all.runs,
                        all.runs == 1 ? "" : "s", all.deaths, all.deaths == 1 ? "" : "s");
        if (all.best_seconds)
            text += fmt::format(". Best {:.2f} s, median {:.2f} s", *all.best_seconds,
                                all.median_seconds.value_or(0));
        return text;
    }

    std::string text() const {
        std::string all = headline() + ".\n";
        if (!loaded_.left_out.empty())
            all += fmt::format("Left out: {}, named in the warnings.\n", loaded_.left_out.size());
        all += variant_table().text() + death_table().text() + jump_table().text() +
               answer_table().text();
        if (retuned_ && !playtest_.jumps().empty())
            all += "\nJump 1: " + to_string(playtest_.jumps()[0]) + ".\n";
        return all + repeat_note();
    }

    std::string json() const {
        const auto list = [](const auto& items, const auto& convert) {
            Json array = Json::array();
            for (const auto& item : items) array.push_back(convert(item));
            return array;
        };
        const RunTally all = playtest_.tally();
        Json whole{{"version", 1}, {"runs", all.runs}, {"finished", all.finished}};
        whole["best_seconds"] = or_null(all.best_seconds);
        whole["median_seconds"] = or_null(all.median_seconds);
        whole["deaths"] = list(playtest_.deaths(), [&](const DeathSite& site) {
            return Json{{"room", room_name(site.room)},
                        {"position", {site.position.x, site.position.y}},
                        {"count", site.count}};
        });
        whole["jumps"] = list(playtest_.jumps(), [&](const JumpSite& site) {
            return Json{{"room", room_name(site.room)},
                        {"position", {site.position.x, site.position.y}},
                        {"direction", site.direction},
                        {"attempts", site.attempts.size()},
                        {"made", site.made},
                        {"died", site.died},
                        {"made_now", or_null(site.made_now)},
                        {"unrepeatable", site.unrepeatable}};
        });
        whole["each_run"] = list(playtest_.runs(), [](const RunSummary& run) {
            const std::optional<std::size_t> variant = run.run->variant;
            return Json{{"name", run.run->name},
                        {"tuning", variant ? Json(variant_names.at(*variant)) : Json()},
                        {"finished", run.finished},
                        {"seconds", run.seconds},
                        {"deaths", run.deaths}};
        });
        whole["answers"] = list(loaded_.answers, [](const TesterAnswer& answer) {
            return Json{{"file", answer.file},
                        {"preference", name_of(answer.preference)},
                        {"comment", answer.comment}};
        });
        whole["left_out"] = list(loaded_.left_out, [](const Problem& problem) {
            return Json{{"file", problem.file}, {"cause", problem.message}};
        });
        return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
    }

    std::string page(const std::string& subtitle) const {
        TextTable left_out{{"file", "cause"}, {}, 2};
        for (const Problem& problem : loaded_.left_out)
            left_out.rows.push_back({problem.file, problem.message});
        const Html main = picture() + variant_table().section("A and B") +
                          jump_table().section("Jumps, the deadliest first") +
                          death_table().section("Deaths") + answer_table().section("Answers") +
                          left_out.section("Left out") + run_table().section("Runs");
        const std::string help =
            "Places are the feet, in tiles, and #1 is the take-off of jump 1. An attempt falls "
            "short if it comes down on the floor "
            "that it left, or below where others landed without passing over that. " +
            repeat_note();
        return html_page(headline(), tag("header", tag("h1", headline()) + tag("p", subtitle)) +
                                         tag("main", main) + tag("footer", help));
    }

private:
    using Json = nlohmann::ordered_json;

    template <class T>
    static Json or_null(const std::optional<T>& value) {
        return value ? Json(*value) : Json();
    }
    static const char* name_of(Preference preference) {
        return preference_names.at(static_cast<std::size_t>(preference));
    }
    static std::string seconds(std::optional<double> time) {
        return time ? fmt::format("{:.2f} s", *time) : "-";
    }

    const std::string& room_name(std::size_t room) const {
        return playtest_.atlas().rooms()[room].name;
    }
    std::string place(std::size_t room, Vec2 at) const {
        const bool named = playtest_.atlas().rooms().size() > 1;
        return fmt::format("{:.1f}, {:.1f}{}", at.x, at.y, named ? " in " + room_name(room) : "");
    }

    std::string repeat_note() const {
        std::size_t count = 0;
        for (const JumpSite& site : playtest_.jumps()) count += site.unrepeatable;
        if (!retuned_ || count == 0) return {};
        return fmt::format("Attempts that cannot be re-run, and so count as they were: {}.\n",
                           count);
    }

    TextTable death_table() const {
        TextTable table{{"died at", "deaths"}};
        for (const DeathSite& site : playtest_.deaths())
            table.rows.push_back({place(site.room, site.position), std::to_string(site.count)});
        return table;
    }

    TextTable jump_table() const {
        TextTable table{
            {"jump", "from", "to the", "attempts", "died", "fell short", "made"}, {}, 3};
        if (retuned_) table.headings.emplace_back("now make it");
        for (const JumpSite& site : playtest_.jumps()) {
            const std::size_t attempts = site.attempts.size();
            table.rows.push_back(
                {std::to_string(table.rows.size() + 1), place(site.room, site.position),
                 site.direction > 0 ? "right" : "left", std::to_string(attempts),
                 std::to_string(site.died), std::to_string(attempts - site.made - site.died),
                 std::to_string(site.made)});
            if (site.made_now) table.rows.back().push_back(std::to_string(*site.made_now));
        }
        return table;
    }

    TextTable variant_table() const {
        TextTable table{{"tuning", "runs", "finished", "deaths", "median", "preferred by"}};
        if (playtest_.tally(0).runs + playtest_.tally(1).runs == 0) return table;
        for (std::size_t variant = 0; variant < variant_names.size(); ++variant) {
            const RunTally tally = playtest_.tally(variant);
            const auto votes =
                std::ranges::count(loaded_.answers, variant == 0 ? Preference::a : Preference::b,
                                   &TesterAnswer::preference);
            table.rows.push_back({variant_names[variant], std::to_string(tally.runs),
                                  std::to_string(tally.finished), std::to_string(tally.deaths),
                                  seconds(tally.median_seconds), std::to_string(votes)});
        }
        return table;
    }

    TextTable answer_table() const {
        TextTable table{{"tester", "prefers", "says"}, {}, 3};
        for (const TesterAnswer& answer : loaded_.answers) {
            const bool chose = answer.preference != Preference::unanswered;
            table.rows.push_back(
                {answer.file, chose ? name_of(answer.preference) : "-", answer.comment});
        }
        return table;
    }

    TextTable run_table() const {
        TextTable table{{"run", "tuning", "finished", "time", "deaths"}, {}, 3};
        for (const RunSummary& run : playtest_.runs()) {
            const std::optional<std::size_t> variant = run.run->variant;
            table.rows.push_back({run.run->name, variant ? variant_names.at(*variant) : "",
                                  run.finished ? "yes" : "no", seconds(run.seconds),
                                  std::to_string(run.deaths)});
        }
        return table;
    }

    Html picture() const {
        const Result<WorldLayout> layout = WorldLayout::of(*playtest_.game());
        if (!layout) return tag(R"(p class="unsure")", "No map: " + to_string(layout.error()));
        LevelSvgOptions options;
        // A long level scrolls, as its labels would otherwise hide it.
        constexpr double pixels_per_tile = 16;
        Box extent;
        for (const WorldLayout::Room& room : layout->rooms()) extent = extent.joined(room.bounds);
        options.size = std::max(options.size, pixels_per_tile * extent.size().x);
        add_tracks(*layout, options);
        const auto origin = [&](std::size_t room) { return layout->rooms()[room].origin(); };
        constexpr std::size_t most_marks = 30;
        const std::span<const JumpSite> jumps = playtest_.jumps();
        for (std::size_t index = 0; index < std::min(jumps.size(), most_marks); ++index) {
            const JumpSite& site = jumps[index];
            const std::size_t made = site.made_now.value_or(site.made);
            if (site.made == site.attempts.size() && made == site.made) continue;
            add_reruns(site, origin(site.room), options);
            options.marks.push_back({origin(site.room) + site.position,
                                     fmt::format("#{}", index + 1), Color::from_hex(0x2b55c0)});
        }
        for (const DeathSite& site : playtest_.deaths()) {
            options.marks.push_back({origin(site.room) + site.mark,
                                     fmt::format("{} died", site.count),
                                     Color::from_hex(0xd62956)});
        }
        return tag("section",
                   tag("h2", "Where they went, and where they died") +
                       tag(R"(div class="scroll")", Html::trusted(to_svg(*layout, options))));
    }

    /// Of many or long runs, the first 100,000 points are drawn.
    void add_tracks(const WorldLayout& layout, LevelSvgOptions& options) const {
        std::size_t points_left = 100'000;
        const auto runs = static_cast<double>(playtest_.runs().size());
        const Color color = Color::from_hex(0x66739c, std::clamp(1 / std::sqrt(runs), 0.1, 0.8));
        for (const RunSummary& run : playtest_.runs()) {
            bool apart = true;
            for (const GhostSample& sample : run.ghost.samples()) {
                if (points_left-- == 0) return;
                if (apart || sample.teleported)
                    options.paths.push_back({{}, color, options.paths.empty() ? "runs" : ""});
                const std::size_t room = playtest_.atlas().find(sample.pose.room).value_or(0);
                options.paths.back().points.push_back(layout.rooms()[room].origin() +
                                                      sample.pose.position);
                apart = false;
            }
        }
    }

    static void add_reruns(const JumpSite& site, Vec2 origin, LevelSvgOptions& options) {
        constexpr std::size_t most_arcs = 50;
        for (std::size_t index = 0; index < std::min(site.attempts.size(), most_arcs); ++index) {
            const std::optional<AttemptFlight>& flight = site.attempts[index].rerun;
            if (!flight) continue;
            const bool made = flight->outcome == FlightOutcome::made;
            const char* legend = made ? "now made" : "still missed";
            const bool named = std::ranges::count(options.paths, legend, &OverlayPath::legend) > 0;
            options.paths.push_back({flight->path, Color::from_hex(made ? 0x3fb27f : 0xd62956, 0.5),
                                     named ? "" : legend});
            for (Vec2& point : options.paths.back().points) point += origin;
        }
    }

    const Playtest& playtest_;
    const LoadedRuns& loaded_;
    bool retuned_;
};

/// Has the playtest re-run its jumps with the options laid over each run's own tuning.
void retune_by_options(Playtest& playtest, const Setup& setup) {
    playtest.retune([&setup, warned = false](Tuning tuning) mutable -> Result<Tuning> {
        const MoveList& own = setup.tool->tuning.moves;
        if (tuning.moves.empty()) tuning.moves = own;  // so that their keys are known
        const Result<Warnings> loaded = load_tuning(tuning, setup.tuning);
        if (!loaded) return loaded.error();
        if (!std::exchange(warned, true)) warn(*loaded);
        return tuning;
    });
}

}  // namespace

Result<Exit> run_pack(const PackOptions& options) {
    const Setup& setup = options.setup;
    if (lower_case(to_utf8(to_path(options.output).extension())) != ".playtest")
        return Problem{.message = "the file's name must end in .playtest", .key = "--output"};
    OutputFiles outputs;
    Result<Tuning> tuning = read_tuning(setup, outputs, MisspeltKey::warn);
    if (!tuning) return tuning.error();
    const Result<WorldFile> rooms =
        read_rooms(*setup.tool, options.level, options.reading, outputs);
    if (!rooms) return rooms.error();
    Warnings warnings = rooms->warnings;
    Result<PackedLevel> level = pack_level(to_path(options.level), options.reading, warnings);
    if (!level) return level.error();
    PlaytestFile playtest{
        .level = std::move(*level), .tick_rate = setup.tick_rate, .note = options.note};
    const auto add_tuning = [&]() -> Result<> {
        const auto game = make_game(*setup.tool, played_rooms(*rooms), *tuning, setup.tick_rate);
        playtest.tunings.push_back(format_params(params_of(*tuning)));
        return game ? Result<>{} : game.error();
    };
    Result<> done = add_tuning();
    if (done && changes_tuning(options.second)) {
        const Result<Warnings> loaded = load_tuning(*tuning, options.second);
        if (!loaded) return loaded.error();
        warnings.insert(warnings.end(), loaded->begin(), loaded->end());
        done = add_tuning();
        if (playtest.tunings[0] == playtest.tunings[1])
            return Problem{"B is the same as A, so there is nothing to compare"};
    }
    warn(warnings);
    if (done) done = save_playtest(to_path(options.output), playtest);
    if (!done) return done.error();
    const std::size_t files = playtest.level.files.size();
    fmt::print("packed {} and {} in {}\n",
               files == 0 ? "the level" : fmt::format("{} file{}", files, files == 1 ? "" : "s"),
               playtest.tunings.size() == 1 ? "a tuning" : "two tunings, blind,",
               printable(options.output));
    return Exit::fine;
}

Result<Exit> run_playtest(const PlaytestOptions& options) {
    const Setup& setup = options.setup;
    std::vector<std::filesystem::path> paths(options.files.size());
    std::transform(options.files.begin(), options.files.end(), paths.begin(), to_path);
    Result<LoadedRuns> loaded = load_runs(paths);
    if (!loaded) return loaded.error();
    OutputFiles outputs;
    outputs.protect(setup.tuning.file);
    for (const std::filesystem::path& file : loaded->sources) outputs.protect(file);
    if (const auto claimed = claim_output(outputs, "--report", options.report, OutputKind::html);
        !claimed)
        return claimed.error();

    Playtest playtest{std::move(loaded->runs), [&](Recording recording) {
                          return start_playback(std::move(recording), *setup.tool);
                      }};
    const bool retuned = changes_tuning(setup.tuning);
    if (retuned) retune_by_options(playtest, setup);
    playtest.finish();
    Warnings& left_out = loaded->left_out;
    left_out.insert(left_out.end(), playtest.left_out().begin(), playtest.left_out().end());
    for (Problem problem : left_out) {
        problem.message = "left out: " + problem.message;
        warn({problem});
    }
    if (playtest.runs().empty()) return Problem{"none of the runs can be used"};
    if (!playtest.retune_outcome()) return playtest.retune_outcome().error();
    if (retuned && playtest.jumps().empty()) {
        // No re-run has read the options.
        Tuning tuning = playtest.game()->rules().tuning();
        if (const auto read = load_tuning(tuning, setup.tuning); !read) return read.error();
    }
    if (setup.tick_rate != 0 && setup.tick_rate != playtest.game()->rules().tick_rate())
        warn({{.message = "it is ignored: a run keeps the rate that it had", .key = "--rate"}});

    const PlaytestSummary summary{playtest, *loaded, retuned};
    fmt::print("{}", options.json ? summary.json() : summary.text());
    const auto make_page = [&] {
        std::string subtitle = setup.tool->name + " playtest";
        if (retuned) subtitle += " · re-run with";
        if (!setup.tuning.preset.empty()) subtitle += " preset " + setup.tuning.preset;
        if (!setup.tuning.file.empty()) subtitle += ' ' + to_utf8(setup.tuning.file);
        for (const std::string& assignment : setup.tuning.assignments) subtitle += ' ' + assignment;
        return summary.page(subtitle);
    };
    return save_output(outputs, options.report, OutputKind::html, make_page) ? Exit::fine
                                                                             : Exit::bad_input;
}

}  // namespace hangtime::cli
