#pragma once

#include <filesystem>

#include <hangtime/config/output_files.hpp>

struct ImDrawData;

namespace demo {

/// Writes the frame as a PNG, a pixel to a point. It is drawn again in software, larger, and then
/// shrunk, so its edges are smooth whatever the window's renderer is.
hangtime::Result<> write_screenshot(const ImDrawData& frame, const hangtime::OutputFiles& outputs,
                                    const std::filesystem::path& file);

}  // namespace demo
