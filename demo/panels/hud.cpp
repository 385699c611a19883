#include "panels/hud.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include <fmt/format.h>

#include <hangtime/config/paths.hpp>

#include "panels/touch_view.hpp"
#include "platform/font.hpp"
#include "platform/screen.hpp"
#include "view/canvas.hpp"
#include "view/figures.hpp"
#include "view/gates.hpp"
#include "view/objects.hpp"
#include "view/overlays.hpp"

namespace demo {
namespace {

using hangtime::from_vec2;

struct KeyHelp {
    std::string key;
    std::string action;
    bool in_use = true;
    std::optional<Color> color{};
};

constexpr float key_row_height = 26;

std::vector<KeyHelp> hero_keys(const Game& game, std::size_t player,
                               const std::function<std::string(hangtime::Button)>& key) {
    using hangtime::Button;
    const hangtime::Moves usable = game.rules().enabled() - game.hero(player).locked;
    return {{key(Button::left) + "  " + key(Button::right), "run"},
            {key(Button::jump), "jump"},
            {key(Button::attack), "strike", usable.has(hangtime::Move::strike)},
            {key(Button::dash), "dash", usable.has(hangtime::Move::dash)},
            {key(Button::grab), "grab", usable.has(hangtime::Move::climb)},
            {key(Button::down), "crouch", usable.has(hangtime::Move::crouch)}};
}

std::vector<KeyHelp> with_shortcuts(std::vector<KeyHelp> keys, const Game& game, PlayMode mode) {
    keys.insert(keys.end(), {{"Tab", "map", game.place().world != nullptr},
                             {"Esc", "menu"},
                             {key_label(SDL_SCANCODE_Q), "last jump", mode == PlayMode::live},
                             {key_label(SDL_SCANCODE_E), "effects", mode == PlayMode::live},
                             {key_label(SDL_SCANCODE_R), "restart", mode != PlayMode::joined},
                             {"F1", "panel"}});
    return keys;
}

std::vector<KeyHelp> rewind_keys() {
    return {{"Enter", "play from here"},
            {key_label(SDL_SCANCODE_COMMA) + "  " + key_label(SDL_SCANCODE_PERIOD), "step"},
            {key_label(SDL_SCANCODE_P), "pause or loop"},
            {key_label(SDL_SCANCODE_Q), "earlier jump"},
            {"F5", "save run"},
            {key_label(SDL_SCANCODE_R), "restart"}};
}

/// From `pen`, as far as they fit. An entry with no key is a remark.
void draw_key_row(ImVec2 pen, double right, const std::vector<KeyHelp>& keys) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const auto& [key, action, in_use, color] : keys) {
        if (!in_use) continue;
        const float cap = key.empty() ? 0 : ImGui::CalcTextSize(key.c_str()).x + 14;
        const float width = cap + 6 + ImGui::CalcTextSize(action.c_str()).x;
        if (pen.x + width > right) break;
        if (cap > 0)
            list.AddRectFilled(pen, {pen.x + cap, pen.y + 20},
                               packed(color.value_or(palette::rock_fleck)), 4);
        list.AddText({pen.x + 7, pen.y + 2}, packed(color ? palette::ink : palette::paper),
                     key.c_str());
        list.AddText({pen.x + cap + 6, pen.y + 2}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                     action.c_str());
        pen.x += width + (action.empty() ? 4.0F : 14.0F);
    }
}

Box draw_key_rows(const Box& screen, const std::vector<std::vector<KeyHelp>>& rows) {
    if (by_touch()) return screen;
    const float top =
        static_cast<float>(screen.max.y) - 6 - key_row_height * static_cast<float>(rows.size());
    const auto left = static_cast<float>(screen.min.x);
    ImGui::GetBackgroundDrawList()->AddRectFilled({left, top}, from_vec2<ImVec2>(screen.max),
                                                  packed(palette::ink));
    for (float y = top + 6; const std::vector<KeyHelp>& row : rows) {
        draw_key_row({left + 14, y}, screen.max.x, row);
        y += key_row_height;
    }
    return {screen.min, {screen.max.x, top}};
}

KeyHelp player_badge(std::size_t player, const char* name) {
    return {name, "", true, player_color(player)};
}

std::string stopwatch_text(double seconds) {
    const long long hundredths = std::llround(100 * seconds);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
}

/// Hangs from the origin, between those two.
void draw_score_tab(const Canvas& canvas, double left, double right, double height) {
    canvas.rounded_box({{left, -height}, {right, 0}}, 0.5, palette::ink.with_alpha(0.85));
}

/// Returns their width.
double draw_title_and_gems(const Canvas& corner, const Game& game, double room) {
    const int number = game.place().number;
    const std::string& name = game.look(game.room_index()).title;
    const std::string title = number > 0 ? fmt::format("{}  {}", number, name) : name;
    const double size = std::min(1.0, (room - 1.2) / Canvas::text_width(title, 1));
    const double title_width = title.empty() ? 0 : Canvas::text_width(title, size) + 1.2;
    if (!title.empty()) draw_score_tab(corner, 0, title_width, 1.6);
    corner.text({0.6, -0.8}, title, size, palette::paper, Align::left);
    const int taken = game.gems_taken();
    const int all = game.gems_in_all();
    if (all == 0) return title_width;

    const std::string gems = fmt::format("{} / {}", taken, all);
    const Canvas below = corner.moved({0, title.empty() ? 0 : -1.85});
    const double gems_width = Canvas::text_width(gems, 0.9) + 2.2;
    draw_score_tab(below, 0, gems_width, 1.45);
    draw_gem(below.moved({0.9, -0.7}).scaled({1.2, 1.2}), 0.08);
    below.text({1.65, -0.72}, gems, 0.9, taken == all ? palette::gold : palette::paper,
               Align::left);
    return std::max(title_width, gems_width);
}

/// In a row that stands on the origin, as far as they fit.
void draw_held_keys(const Canvas& corner, const Game& game, double width) {
    constexpr double pitch = 2.1;
    double x = 0;
    for (const auto& [index, prize] : game.finds()) {
        if (prize.kind != hangtime::PrizeKind::key || x + pitch >= width) continue;
        const RoomView room = game.room(index).value();
        draw_score_tab(corner.moved({0, 1.7}), x, x + pitch - 0.2, 1.7);
        draw_key(corner.moved({x + 0.95, 0.85}).turned(25).scaled({1.35, 1.35}),
                 badge_of(room, room.things.keys[prize.index].flag));
        x += pitch;
    }
}

/// Returns its width.
double draw_stopwatch(const Canvas& corner, const Game& game, const hangtime::Ghost* best) {
    constexpr double size = 1.35;
    const GameState& state = game.state();
    const double seconds =
        1.0 * (state.goal_tick > 0 ? state.goal_tick : state.tick()) / game.rules().tick_rate();
    const std::string time = stopwatch_text(seconds);
    // Each digit has a cell of its own, or the figures would jostle as they run.
    const auto cell = [](char figure) { return figure == ':' || figure == '.' ? 0.36 : 0.72; };
    double width = 1.2;
    for (const char figure : time) width += cell(figure);
    draw_score_tab(corner, -width, 0, best ? 2.75 : 1.9);
    double x = 0.6 - width;
    for (const char figure : time) {
        corner.text({x + cell(figure) / 2, -0.95}, {&figure, 1}, size, palette::paper);
        x += cell(figure);
    }
    if (best) {
        corner.text({-width / 2, -2.1}, "best " + stopwatch_text(best->seconds()), 0.75,
                    seconds <= best->seconds() ? palette::grass_lit : palette::danger_lit);
    }
    return width;
}

}  // namespace

std::string ability_line(const std::string& move, const ControlMap* controls) {
    using hangtime::Button;
    struct Use {
        const char* move;
        const char* before;
        Button button;
        const char* after;
    };
    constexpr std::array uses{Use{"dash", "Press ", Button::dash, ""},
                              Use{"strike", "Press ", Button::attack, ""},
                              Use{"air_jump", "Press ", Button::jump, " in the air"},
                              Use{"wall", "Press ", Button::jump, " at a wall"},
                              Use{"glide", "Hold ", Button::jump, " as you fall"},
                              Use{"climb", "Hold ", Button::grab, " at a wall"},
                              Use{"ledge_grab", "Jump at a ledge, then press ", Button::up, ""},
                              Use{"ladder", "Hold ", Button::up, " at a ladder"},
                              Use{"rope", "Hold ", Button::grab, " at a rope"},
                              Use{"swim", "Press ", Button::jump, " in water"},
                              Use{"crouch", "Hold ", Button::down, ""},
                              Use{"fast_fall", "Hold ", Button::down, " in the air"}};
    std::string line = "New move: " + move;
    std::ranges::replace(line, '_', ' ');
    for (const Use& use : uses) {
        if (move != use.move || controls == nullptr) continue;
        line += fmt::format(". {}{}{}", use.before,
                            by_touch() ? touch_label(use.button)
                                       : controls->label({static_cast<std::size_t>(use.button)}),
                            use.after);
    }
    return line;
}

Notice Notice::opened(const UserLevel& level) {
    std::string text = "Opened " + level.request.path.filename().string();
    if (!level.name.empty()) text += ", " + level.name;
    if (level.warnings.empty()) return {text, false, 2};
    const hangtime::Problem& first = level.warnings.front();
    if (!first.file.empty() && hangtime::to_path(first.file) != level.request.path)
        text += ". " + hangtime::to_path(first.file).filename().string();
    text += ": " + first.message;
    if (const std::size_t more = level.warnings.size() - 1; more > 0)
        text += fmt::format(" ({} more in the Level panel)", more);
    return {text, false, 6};
}

Notice Notice::refused(const hangtime::Problem& problem) {
    return {to_string(problem) + "\nThe last good level is still in play.", true};
}

void draw_notice(const Box& screen, const Notice& notice) {
    if (!notice.bad && notice.seconds_left <= 0) return;
    const Vec2 margin{14, 8};
    const auto wrap = static_cast<float>(screen.size().x - 2 * margin.x);
    const char* text = notice.text.c_str();
    const double height = ImGui::CalcTextSize(text, nullptr, false, wrap).y + 2 * margin.y;
    const Vec2 corner{screen.min.x, std::max(screen.max.y - height, screen.center().y)};
    const ImVec4 clip{0, 0, static_cast<float>(screen.max.x), static_cast<float>(screen.max.y)};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(from_vec2<ImVec2>(corner), from_vec2<ImVec2>(screen.max),
                       packed(notice.bad ? palette::danger : palette::rock_fleck));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), from_vec2<ImVec2>(corner + margin),
                 packed(palette::paper), text, nullptr, wrap, &clip);
}

Box draw_key_help(const Box& screen, const Game& game, const ControlMap& controls, PlayMode mode) {
    if (mode == PlayMode::rewound) return draw_key_rows(screen, {rewind_keys()});
    const std::size_t player = mode == PlayMode::joined ? 1 : 0;
    std::vector<KeyHelp> keys = hero_keys(game, player, [&](hangtime::Button button) {
        return controls.label({static_cast<std::size_t>(button)});
    });
    if (mode == PlayMode::hosting || mode == PlayMode::joined)
        keys.insert(keys.begin(), player_badge(player, player == 0 ? "You are 1" : "You are 2"));
    return draw_key_rows(screen, {with_shortcuts(std::move(keys), game, mode)});
}

Box draw_key_help(const Box& screen, const Game& game, const Seats& seats) {
    std::vector<std::vector<KeyHelp>> rows;
    for (std::size_t player = 0; player < max_heroes; ++player) {
        std::vector<KeyHelp>& row = rows.emplace_back(hero_keys(
            game, player, [&](hangtime::Button button) { return seats.label(player, button); }));
        row.insert(row.begin(), player_badge(player, player == 0 ? "Player 1" : "Player 2"));
        const std::string remark = seats.alternative(player);
        row.push_back({"", remark, !remark.empty()});
    }
    rows[0] = with_shortcuts(rows[0], game, PlayMode::live);
    return draw_key_rows(screen, rows);
}

void draw_reach_status(const Box& screen, const std::string& status, bool with_legend) {
    const Vec2 margin{10, 5};
    const auto wrap = static_cast<float>(screen.size().x - 2 * margin.x);
    const auto size_of = [&](const char* text) {
        return hangtime::to_vec2(ImGui::CalcTextSize(text, nullptr, false, wrap));
    };
    std::vector<std::pair<const char*, Color>> legend;
    if (with_legend) {
        legend.emplace_back("Time to press:", palette::paper);
        for (const Tightness& each : tightnesses) legend.emplace_back(each.label, each.color);
    }
    constexpr double gap = 12;
    Vec2 row{-gap, 0};
    for (const auto& [text, color] : legend) row = {row.x + size_of(text).x + gap, size_of(text).y};
    const Vec2 first = size_of(status.c_str());
    Vec2 pen = screen.max - margin - Vec2{std::max(first.x, row.x), first.y + row.y};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(from_vec2<ImVec2>(pen - margin), from_vec2<ImVec2>(screen.max),
                       packed(palette::ink));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), from_vec2<ImVec2>(pen),
                 packed(palette::paper), status.c_str(), nullptr, wrap);
    pen.y += first.y;
    for (const auto& [text, color] : legend) {
        list.AddText(from_vec2<ImVec2>(pen), packed(color), text);
        pen.x += size_of(text).x + gap;
    }
}

void draw_banner(const Box& screen, const Box& gap, const std::string& text) {
    if (text.empty()) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    ImGui::PushFont(heading_font());
    const auto wrap = static_cast<float>(screen.size().x - 48);
    const Vec2 size = hangtime::to_vec2(ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap));
    Vec2 corner{screen.center().x - size.x / 2,
                screen.min.y + (by_touch() ? toolbar_size.y + 18 : 24)};
    const Vec2 margin{16, 8};
    if (corner.x - margin.x < gap.min.x || corner.x + size.x + margin.x > gap.max.x)
        corner.y = std::max(corner.y, gap.max.y + margin.y + 4);
    list.AddRectFilled(from_vec2<ImVec2>(corner - margin),
                       from_vec2<ImVec2>(corner + size + margin), packed(palette::ink), 8);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), from_vec2<ImVec2>(corner),
                 packed(palette::paper), text.c_str(), nullptr, wrap);
    ImGui::PopFont();
}

void RoomTitle::show(const Game& game) {
    const RoomLook& look = game.look(game.room_index());
    title_ = look.title.empty() ? game.atlas().rooms()[game.room_index()].name : look.title;
    secret_ = look.secret;
    age_ = 0;
}

void RoomTitle::follow(const Game& game, bool discovered) {
    if (discovered) unnamed_.insert(game.room_index());
    const hangtime::CameraTarget hero = game.hero().camera_target(1);
    if ((hero.grounded || hero.holding) && unnamed_.erase(game.room_index()) > 0) show(game);
}

void RoomTitle::draw(const Box& screen, double seconds) {
    constexpr double shown_seconds = 2.8;
    age_ += seconds;
    if (title_.empty() || age_ >= shown_seconds) return;
    const double there = std::min({age_ / 0.3, (shown_seconds - age_) / 0.5, 1.0});
    const double unit = std::max(std::min(screen.size().x / 42, screen.size().y / 28), 15.0);
    const Canvas all{*ImGui::GetBackgroundDrawList(), screen, unit};
    const Canvas card =
        all.moved({0, all.visible().max.y - 4.6 - there * (2 - there)}).faded(there);
    const double size = std::min(1.7, (all.visible().size().x - 6) / Canvas::text_width(title_, 1));
    const double half = Canvas::text_width(title_, size) / 2 + 1;
    for (const Canvas& sheet : {card.shadow().moved({0.1, -0.1}), card}) {
        sheet.polygon({{-half - 0.7, 0},
                       {-half, -1.3},
                       {half, -1.3},
                       {half + 0.7, 0},
                       {half, 1.3},
                       {-half, 1.3}},
                      secret_ ? palette::gold : palette::paper);
    }
    card.text({0, secret_ ? -0.3 : 0}, title_, size, palette::rock);
    if (secret_) card.text({0, 0.85}, "A secret!", 0.7, palette::rock);
}

Box draw_scoreboard(const Box& screen, const Game& game, const hangtime::Ghost* best) {
    const double unit = std::max(std::min(screen.size().x / 42, screen.size().y / 28), 15.0);
    const Canvas canvas{*ImGui::GetBackgroundDrawList(), screen, unit};
    Box inside = canvas.visible().grown(-0.6);
    const double past_stick = controls_over_game() ? 150 / unit : 0;
    draw_held_keys(canvas.moved(inside.min + Vec2{past_stick, 0}), game,
                   inside.size().x - past_stick);
    if (by_touch()) inside.max.x -= toolbar_size.x / unit;
    if (game.place().title.empty() && !game.place().scored)
        return {screen.min, {screen.max.x, screen.min.y}};
    const double taken = draw_stopwatch(canvas.moved(inside.max), game, best);
    const double at_left = draw_title_and_gems(canvas.moved({inside.min.x, inside.max.y}), game,
                                               inside.size().x - taken - 0.5);
    constexpr double depth = 3.3;  // of the title with the gems under it
    return {{canvas.to_screen({inside.min.x + at_left, 0}).x, screen.min.y},
            canvas.to_screen(inside.max - Vec2{taken, depth})};
}

hangtime::Box draw_timeline_strip(hangtime::imgui::TimelinePanel& panel,
                                  const hangtime::Box& screen) {
    using hangtime::from_vec2;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
    const double height =
        hangtime::imgui::TimelinePanel::strip_height() + 2 * ImGui::GetStyle().WindowPadding.y;
    const double top = screen.max.y - height;
    ImGui::SetNextWindowPos(from_vec2<ImVec2>({screen.min.x, top}));
    ImGui::SetNextWindowSize(from_vec2<ImVec2>({screen.size().x, height}));
    ImGui::Begin("Timeline", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    panel.draw_strip();
    ImGui::End();
    return {screen.min, {screen.max.x, top}};
}

}  // namespace demo
