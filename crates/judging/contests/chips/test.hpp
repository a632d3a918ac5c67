// A test of Chips.
#pragma once

#include "../judging/reader.hpp"

const int most_side = 300;
const std::size_t most_chips = 100000;

struct Table {
    // Row by row, each from its front to its back.
    std::vector<std::string> cells;
    std::size_t chips = 0, ones = 0;
};

struct Test {
    int rows, columns;
    Table start, target;
};

inline Test read_test(Reader& input) {
    Test test;
    test.rows = input.variable("n", 2, most_side);
    input.space();
    test.columns = input.variable("m", 2, most_side);
    input.line_end();
    for (Table* table : {&test.start, &test.target}) {
        for (int count = 1; count <= test.rows * test.columns; count++) {
            std::string cell = input.word("chips, 0 or 1", "01", 1, std::string::npos);
            table->cells.emplace_back(cell);
            table->chips += cell.size();
            table->ones += std::size_t(std::count(cell.begin(), cell.end(), '1'));
            if (table->chips > most_chips) input.fail("a table has over " + std::to_string(most_chips) + " chips");
            if (count % test.columns == 0) input.line_end();
            else input.space();
        }
    }
    input.finish();
    return test;
}
