// A test of Paint.
#pragma once

#include "../judging/reader.hpp"

const int most_side = 2000;
const std::string colors = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct Test {
    int rows, columns;
    std::vector<std::string> picture;
};

inline Test read_test(Reader& input) {
    Test test;
    test.rows = input.variable("n", 1, most_side);
    input.space();
    test.columns = input.variable("m", 1, most_side);
    input.line_end();
    for (int row = 0; row < test.rows; row++) {
        test.picture.emplace_back(input.word("m letters from A to Z", colors, test.columns, test.columns));
        input.line_end();
    }
    input.finish();
    return test;
}
