// Replays the switches, which must open every handle and be the fewest.
#pragma once

#include <climits>

#include "../judging/plan.hpp"
#include "test.hpp"

inline std::string check(const Test& test, Reader& answer) {
    Test handles = test;
    int switches[side][side] = {};
    long long count = read_plan(answer, LLONG_MAX, [&] {
        Cell cell = read_cell(answer, side, side);
        switches[cell.row][cell.column]++;
        for (int row = 0; row < side; row++)
            for (int column = 0; column < side; column++)
                if (row == cell.row || column == cell.column) handles[row][column] ^= '+' ^ '-';
    });
    // With an even side only one set of switches opens the door, so the fewest is that set without its repeats.
    int fewest = 0;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            if (handles[row][column] == '+') wrong("handle " + Cell{row, column}.name() + " ends closed");
            fewest += switches[row][column] % 2;
        }
    }
    if (count > fewest) wrong(std::to_string(count) + " switches, but the fewest is " + std::to_string(fewest));
    return std::to_string(count) + " switches, the fewest possible";
}
