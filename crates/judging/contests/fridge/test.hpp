// A test of Fridge.
#pragma once

#include "../judging/reader.hpp"

const int side = 4;

// The rows of handles.
using Test = std::vector<std::string>;

inline Test read_test(Reader& input) {
    Test handles;
    for (int row = 0; row < side; row++) {
        handles.emplace_back(input.word("four of `+` and `-`", "+-", side, side));
        input.line_end();
    }
    input.finish();
    return handles;
}
