// Replays the strokes, which must make the picture and number at most n + m.
#pragma once

#include "../judging/plan.hpp"
#include "test.hpp"

inline std::string check(const Test& test, Reader& answer) {
    // Only the last stroke of a line shows, and a cell shows the later of its two lines.
    struct Stroke {
        int time = 0;
        char color = 0;
    };
    std::vector<Stroke> rows(test.rows), columns(test.columns);
    int time = 0;
    long long count = read_plan(answer, test.rows + test.columns, [&] {
        bool is_row = answer.word("`R` or `K`", "RK", 1, 1) == "R";
        long long number = answer.integer("a row or column");
        Stroke& last = is_row ? rows[index_from(number, "row", test.rows)]
                              : columns[index_from(number, "column", test.columns)];
        last = {++time, answer.word("a colour from A to Z", colors, 1, 1)[0]};
    });
    for (int row = 0; row < test.rows; row++) {
        for (int column = 0; column < test.columns; column++) {
            char color = (rows[row].time > columns[column].time ? rows[row] : columns[column]).color;
            char wanted = test.picture[row][column];
            if (color != wanted)
                wrong("cell " + Cell{row, column}.name() + " ends " + (color ? std::string("as ") + color : "blank") +
                      ", but " + wanted + " is wanted");
        }
    }
    return std::to_string(count) + " strokes";
}
