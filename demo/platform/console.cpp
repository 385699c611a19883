#include "platform/console.hpp"

#ifdef _WIN32
#include <cstdio>

#include <SDL.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace demo {

#ifdef _WIN32

namespace {

bool errors_are_seen = true;

bool leads_somewhere(std::FILE* stream) {
    return _fileno(stream) >= 0 && _get_osfhandle(_fileno(stream)) > 0;
}

}  // namespace

void attach_console() {
    const bool has_terminal = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    errors_are_seen = has_terminal || leads_somewhere(stderr);
    for (std::FILE* stream : {stdout, stderr}) {
        // Printing to a stream that leads nowhere would throw.
        if (leads_somewhere(stream))
            _setmode(_fileno(stream), _O_BINARY);
        else
            std::freopen(has_terminal ? "CONOUT$" : "NUL", "w", stream);
    }
}

void show_unseen_error(const std::string& message) {
    if (errors_are_seen) return;
    const std::string text = "The demo has to stop: " + message;
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Hangtime", text.c_str(), nullptr);
}

#else

void attach_console() {}

void show_unseen_error(const std::string& /*message*/) {}

#endif

}  // namespace demo
