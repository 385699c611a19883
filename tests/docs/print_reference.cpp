// Prints docs/parameters.md, for `./dev reference`.
#include <iostream>

#include "docs/reference.hpp"

int main() {
    return std::cout << hangtime::test::parameter_reference() << std::flush ? 0 : 1;
}
