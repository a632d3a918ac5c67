// Replays the switches, which must open every handle and be the fewest.
#pragma once

#include <climits>
#include <vector>

#include "../judging/plan.hpp"
#include "test.hpp"

// Returns the handles that were switched, each as its number in reading order.
inline std::vector<int> replay(const Test& test, Reader& answer) {
    std::vector<int> switched;
    Test handles = test;
    int switches[side][side] = {};
    long long count = read_plan(answer, LLONG_MAX, [&] {
        Cell cell = read_cell(answer, side, side);
        switches[cell.row][cell.column]++;
        switched.push_back(cell.row * side + cell.column);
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
    return switched;
}
