// The menus' screens for two players, and typing in their fields.
#include <algorithm>
#include <memory>

#include <SDL_clipboard.h>

#include <hangtime/sdl/input_mapper.hpp>

#include "menus/menus.hpp"

namespace demo {
namespace {

constexpr std::size_t max_field_bytes = 64;

void type_into(std::string& text, std::string_view typed) {
    for (const char letter : typed) {
        if (letter > ' ' && letter <= '~' && text.size() < max_field_bytes) text += letter;
    }
}

bool asks_to_paste(const SDL_Event& press) {
    const SDL_Keysym key = hangtime::sdl::by_letter(press).key.keysym;
    if (key.scancode == SDL_SCANCODE_INSERT) return (key.mod & KMOD_SHIFT) != 0;
    return key.scancode == SDL_SCANCODE_V && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
}

void paste_into(std::string& text) {
    const std::unique_ptr<char, decltype(&SDL_free)> copied{SDL_GetClipboardText(), SDL_free};
    if (copied) type_into(text, copied.get());
}

}  // namespace

Company Menus::company() const {
    Company chosen = status.company == Company::alone ? Company::alone : Company::pair;
    for (const Layer& layer : stack_) {
        if (layer.screen == Screen::title || layer.screen == Screen::part_two)
            chosen = Company::alone;
        if (layer.screen == Screen::two_players) chosen = Company::pair;
        if (layer.screen == Screen::host) chosen = Company::host;
        if (layer.screen == Screen::join) chosen = Company::join;
    }
    return chosen;
}

MenuPage Menus::two_players_page() {
    std::vector<MenuEntry> entries{{"On this machine", opener(Screen::levels)}};
    if (has_network)
        entries.insert(entries.end(), {{"Host a match", opener(Screen::host)},
                                       {"Join a match", opener(Screen::join)}});
    entries.emplace_back("Back", [this] { back(); });
    const double top = 76 + 26 * static_cast<double>(entries.size());
    MenuPage page{.sheet = {{-270, 14 - top}, {270, top}},
                  .heading = "Two players",
                  .captions = {{{0, top - 56}, "Stand on each other, and both reach the goal.", 20},
                               {{0, top - 86}, "Share a keyboard, or take a gamepad."}},
                  .hint = usual_hint};
    add_buttons(page, {0, top - 136}, entries);
    return page;
}

MenuPage Menus::meeting_page() {
    const bool hosting = screen() == Screen::host;
    Meeting& meeting = hosting ? to_host : to_join;
    MenuPage page{.sheet = {{-310, -170}, {310, 180}},
                  .heading = hosting ? "Host a match" : "Join a match",
                  .captions = {{{0, 124},
                                hosting ? "Tell the other player your address, port and code."
                                        : "Ask the host for its address, port and code.",
                                20},
                               {{0, -52},
                                status.refusal.empty() ? "You both need the same level and tuning."
                                                       : "That did not work:"},
                               {{0, -76},
                                status.refusal.empty() ? "Nothing that is sent is encrypted."
                                                       : status.refusal}},
                  .hint = "Type or paste in a field      Enter goes on      Esc goes back"};
    const auto add_field = [&](double y, const char* label, std::string& text,
                               const char* example) {
        page.items.push_back({.box = {{-275, y - 21}, {275, y + 21}},
                              .label = label,
                              .pick = [this] { ++stack_.back().focus; },
                              .detail = example,
                              .text = &text});
    };
    if (hosting)
        add_field(66, "UDP port", meeting.host_at, "such as 7777");
    else
        add_field(66, "Address", meeting.join_at, "such as 192.168.1.20:7777");
    add_field(12, "Code", meeting.code,
              hosting ? "random, unless you type one" : "the host sees it");
    add_buttons(page, {-140, -124}, {{"Choose the level", opener(Screen::levels)}});
    add_buttons(page, {140, -124}, {{"Back", [this] { back(); }}});
    return page;
}

MenuPage Menus::match_page() {
    using Kind = MenuRequest::Kind;
    std::vector<MenuEntry> entries{{"Resume", [this] { close(); }},
                                   {"Save the match", asker(Kind::save_match)},
                                   {"Settings", opener(Screen::settings)},
                                   {"Leave the match", asker(Kind::leave_match)},
                                   {"Quit", asker(Kind::quit)}};
    if (status.company == Company::host)
        entries.insert(entries.begin() + 1, {"Restart", asker(Kind::restart)});
    const double top = 40 + 26 * static_cast<double>(entries.size());
    MenuPage page{.size = {460, 540},
                  .sheet = {{-175, -top}, {175, top}},
                  .heading = "Match",
                  .captions = {{{0, top - 50}, "A match does not pause"}}};
    add_buttons(page, {0, top - 92}, entries);
    return page;
}

std::string* Menus::field() {
    if (!is_open() || (screen() != Screen::host && screen() != Screen::join)) return nullptr;
    const MenuPage shown = page();
    return shown.items[focus()].text;
}

bool Menus::take_typing(const SDL_Event& event) {
    std::string* text =
        event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT ? field() : nullptr;
    if (text == nullptr) return false;
    if (event.type == SDL_TEXTINPUT) {
        type_into(*text, event.text.text);
        return true;
    }
    if (asks_to_paste(event)) paste_into(*text);
    const SDL_Scancode key = event.key.keysym.scancode;
    if (key == SDL_SCANCODE_BACKSPACE && !text->empty()) text->pop_back();
    if (key == SDL_SCANCODE_TAB) ++stack_.back().focus;
    // Elsewhere some of these work the menus.
    return (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z) || key == SDL_SCANCODE_SPACE;
}

}  // namespace demo
