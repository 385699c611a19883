#pragma once

/// The release that these headers belong to, for `#if` around what a later one adds.
#define HANGTIME_VERSION_MAJOR 1
#define HANGTIME_VERSION_MINOR 1
#define HANGTIME_VERSION_PATCH 0

/// Marks what a shared library exports. A game needs no counterpart: the API has no variables, and
/// functions are imported without being told.
#if !defined(HANGTIME_EXPORTING)
#define HANGTIME_API
#elif defined(_WIN32)
#define HANGTIME_API __declspec(dllexport)
#else
#define HANGTIME_API __attribute__((visibility("default")))
#endif
