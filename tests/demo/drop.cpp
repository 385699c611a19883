#include "drop.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "support/process.hpp"

// Last, as its macros take common names.
#include <X11/Xlib.h>

namespace hangtime::test {

bool drop_file(const std::string& display, unsigned long window, const std::string& uri) {
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> connection{
        XOpenDisplay(display.c_str()), XCloseDisplay};
    Display* server = connection.get();
    if (server == nullptr) return false;
    const auto atom = [&](const char* name) { return XInternAtom(server, name, False); };
    const Window source =
        XCreateSimpleWindow(server, DefaultRootWindow(server), 0, 0, 1, 1, 0, 0, 0);
    const auto send = [&](const char* message, std::array<unsigned long, 5> fields) {
        XEvent event{.xclient = {ClientMessage, 0, True, server, window, atom(message), 32, {}}};
        std::copy(fields.begin(), fields.end(), event.xclient.data.l);
        XSendEvent(server, window, False, NoEventMask, &event);
    };
    constexpr unsigned long version = 5;
    XSetSelectionOwner(server, atom("XdndSelection"), source, CurrentTime);
    send("XdndEnter", {source, version << 24, atom("text/uri-list")});
    send("XdndPosition", {source, 0, 0, CurrentTime, atom("XdndActionCopy")});
    send("XdndDrop", {source});

    return eventually([&] {
        if (XPending(server) == 0) return false;
        XEvent event{};
        XNextEvent(server, &event);
        if (event.type != SelectionRequest)
            return event.type == ClientMessage &&
                   event.xclient.message_type == atom("XdndFinished");
        const XSelectionRequestEvent& asked = event.xselectionrequest;
        const std::string list = uri + "\r\n";
        XChangeProperty(server, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(list.data()),
                        static_cast<int>(list.size()));
        XEvent reply{.xselection = {SelectionNotify, 0, True, server, asked.requestor,
                                    asked.selection, asked.target, asked.property, asked.time}};
        XSendEvent(server, asked.requestor, False, NoEventMask, &reply);
        return false;
    });
}

}  // namespace hangtime::test
