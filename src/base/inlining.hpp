#pragma once

// The usual tick is short, so calls are a large part of its cost. Its sources are compiled as one
// file, a HOT function takes in all that it calls, and what is seldom needed is kept APART.
#if defined(__GNUC__)
#define HANGTIME_HOT [[gnu::flatten]]
#define HANGTIME_APART [[gnu::noinline]]
#else
#define HANGTIME_HOT
#define HANGTIME_APART
#endif
