// The desktop's side of host.hpp.
#include "platform/host.hpp"

#include <memory>
#include <utility>

#include <SDL.h>

namespace demo::host {
namespace {

struct Given {
    std::string site;
    std::optional<std::string> link;
};

Given& given() {
    static Given only;
    return only;
}

}  // namespace

void start(const std::string& site, const std::string& link) {
    given().site = site;
    if (!link.empty()) given().link = link;
}

std::string site() {
    return given().site.substr(0, given().site.find('#'));
}

std::optional<std::string> take_link() {
    return std::exchange(given().link, std::nullopt);
}

hangtime::Result<> paste_link() {
    const std::unique_ptr<char, decltype(&SDL_free)> text{SDL_GetClipboardText(), SDL_free};
    if (!text || *text == '\0')
        return hangtime::Problem{"The clipboard is empty. Copy a link first."};
    given().link = text.get();
    return {};
}

hangtime::Result<> copy_text(const std::string& text) {
    if (SDL_SetClipboardText(text.c_str()) == 0) return {};
    return hangtime::Problem{std::string{"The clipboard refused it: "} + SDL_GetError()};
}

}  // namespace demo::host
