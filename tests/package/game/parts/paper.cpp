#include <array>

#include <hangtime/paper/sheet.hpp>

int main() {
    using namespace hangtime;
    const std::array square{paper::Region{{{0, 0}, {4, 0}, {4, 4}, {0, 4}}}};
    auto sheet = paper::Sheet::from(square, {Box::around({0, 0}, {4, 1})}).value();
    const std::array across{Vec2{-1, 2}, Vec2{5, 2}};
    return sheet.cut(across).fallen.size() == 1 ? 0 : 1;
}
