// The browser's side of page.hpp and host.hpp. `Module.page` is a `Page` of page/program.js.
#include "platform/page.hpp"

#include <cstdlib>
#include <memory>

#include <emscripten.h>
#include <emscripten/html5.h>
#include <imgui.h>

#include "platform/host.hpp"

namespace demo {
namespace {

#pragma clang diagnostic ignored "-Wdollar-in-identifier-extension"
// The last two are for SDL, which does not ask for them itself.
EM_JS_DEPS(page, "$stringToNewUTF8,$UTF8ToString,$autoResumeAudioContext,$dynCall")

/// Takes over a text that the page has allocated.
std::optional<std::string> adopt_text(void* text) {
    const std::unique_ptr<char, decltype(&std::free)> owned{static_cast<char*>(text), std::free};
    if (!owned) return std::nullopt;
    return owned.get();
}

std::string pasted_text() {
    return adopt_text(EM_ASM_PTR(return stringToNewUTF8(Module.page.pastedText()))).value_or("");
}

}  // namespace

bool page::has_gpu() {
    return EM_ASM_INT(return Module.page.hasGpu()) != 0;
}

void page::show_pixels(std::span<std::uint32_t> pixels, int width) {
    if (pixels.empty()) return;
    for (std::uint32_t& pixel : pixels)
        pixel = 0xff000000 | (pixel & 0xff) << 16 | (pixel & 0xff00) | pixel >> 16;
    EM_ASM(Module.page.showPixels(new Uint8ClampedArray(HEAPU8.buffer, $0, $1), $2), pixels.data(),
           pixels.size_bytes(), width);
}

double page::pixels_per_point() {
    return emscripten_get_device_pixel_ratio();
}

void page::show_files() {
    EM_ASM(Module.page.showFiles());
}

void page::share_clipboard() {
    ImGuiIO& io = ImGui::GetIO();
    io.SetClipboardTextFn = [](void* /*user*/, const char* text) { (void)host::copy_text(text); };
    io.GetClipboardTextFn = [](void* /*user*/) {
        static std::string pasted;
        pasted = pasted_text();
        return pasted.c_str();
    };
}

void host::start(const std::string& /*site*/, const std::string& /*link*/) {}

std::string host::site() {
    return adopt_text(EM_ASM_PTR(return stringToNewUTF8(Module.page.site()))).value_or("");
}

std::optional<std::string> host::take_link() {
    return adopt_text(EM_ASM_PTR({
        const link = Module.page.takeLink();
        return link ? stringToNewUTF8(link) : 0;
    }));
}

hangtime::Result<> host::paste_link() {
    EM_ASM(Module.page.askForLink());
    return {};
}

hangtime::Result<> host::copy_text(const std::string& text) {
    EM_ASM(Module.page.copyText(UTF8ToString($0)), text.c_str());
    return {};
}

}  // namespace demo
