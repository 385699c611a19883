#include <cstdio>
#include <exception>
#include <new>

#include <hangtime/base/text.hpp>

#include "commands.hpp"

int main(int argc, char** argv) {
    using hangtime::cli::Exit;
    try {
        const hangtime::Result<Exit> result = hangtime::cli::dispatch(argc, argv);
        if (!result)
            std::fprintf(stderr, "error: %s\n",
                         hangtime::printable(to_string(result.error())).c_str());
        else if (std::fflush(stdout) != 0)
            std::perror("error: cannot write the output");
        else
            return static_cast<int>(*result);
    } catch (const std::bad_alloc&) {
        std::fputs("error: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return static_cast<int>(Exit::bad_input);
}
