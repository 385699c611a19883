#pragma once

// What links need of the place where the demo runs: a desktop, or a web page.

#include <optional>
#include <string>

#include <hangtime/base/result.hpp>

namespace demo::host {

/// Takes the command line's `--site` and link, either of which may be empty. A page has its own.
void start(const std::string& site, const std::string& link);

/// The address of the page that links should open, with no fragment. With none, a link is its bare
/// fragment.
std::string site();

/// The link that the demo was opened with, or has been given since. Each is returned once, and is
/// unchecked. Call it in every frame.
std::optional<std::string> take_link();

/// Has `take_link` return the clipboard's text, which may be some frames later.
hangtime::Result<> paste_link();

hangtime::Result<> copy_text(const std::string& text);

}  // namespace demo::host
