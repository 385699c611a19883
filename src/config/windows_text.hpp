#pragma once

// Text to and from the UTF-16 that Windows speaks. What cannot be converted is replaced.

#ifdef _WIN32

#include <string>
#include <string_view>

#include <windows.h>

namespace hangtime::detail {

inline std::wstring widened(std::string_view bytes, UINT code_page) {
    const auto convert = [&](wchar_t* out, std::size_t room) {
        return static_cast<std::size_t>(MultiByteToWideChar(code_page, 0, bytes.data(),
                                                            static_cast<int>(bytes.size()), out,
                                                            static_cast<int>(room)));
    };
    std::wstring wide(convert(nullptr, 0), L'\0');
    convert(wide.data(), wide.size());
    return wide;
}

/// As UTF-8.
inline std::string narrowed(std::wstring_view wide) {
    const auto convert = [&](char* out, std::size_t room) {
        return static_cast<std::size_t>(
            WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), out,
                                static_cast<int>(room), nullptr, nullptr));
    };
    std::string utf8(convert(nullptr, 0), '\0');
    convert(utf8.data(), utf8.size());
    return utf8;
}

}  // namespace hangtime::detail

#endif
