#pragma once

#include <cstdint>
#include <cstring>

#include <imgui.h>

#include "platform/image.hpp"

namespace demo {

// An `ImTextureID` holds the image's address. It is a pointer in Dear ImGui 1.86, and a number in
// 1.92.
static_assert(sizeof(ImTextureID) >= sizeof(std::uintptr_t));

inline ImTextureID texture_id_of(const Image& image) {
    ImTextureID id{};
    const Image* address = &image;
    std::memcpy(&id, &address, sizeof(std::uintptr_t));
    return id;
}

inline const Image& image_of(const ImDrawCmd& command) {
    ImTextureID id = command.GetTexID();
    const Image* address = nullptr;
    std::memcpy(&address, &id, sizeof(std::uintptr_t));
    return *address;
}

}  // namespace demo
