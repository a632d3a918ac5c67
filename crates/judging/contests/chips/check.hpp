// Replays the moves, which must be legal, reach the target, and number at most four a chip.
#pragma once

#include "../judging/plan.hpp"
#include "test.hpp"

inline std::string check(const Test& test, Reader& answer) {
    // A cell lists every chip that it has held, from its back to its front. The first few are gone.
    std::vector<std::string> held;
    for (const std::string& cell : test.start.cells) held.emplace_back(cell.rbegin(), cell.rend());
    std::vector<std::size_t> gone(held.size());

    long long count = read_plan(answer, 4LL * test.start.chips, [&] {
        Cell from = read_cell(answer, test.rows, test.columns), to = read_cell(answer, test.rows, test.columns);
        int giver = from.row * test.columns + from.column, taker = to.row * test.columns + to.column;
        if (giver == taker) wrong("cell " + from.name() + " cannot give a chip to itself");
        if (from.row != to.row && from.column != to.column)
            wrong("cells " + from.name() + " and " + to.name() + " share no row or column");
        if (gone[giver] == held[giver].size()) wrong("cell " + from.name() + " is empty");
        held[taker] += held[giver][gone[giver]++];
    });
    for (int index = 0; index < test.rows * test.columns; index++) {
        std::string left(held[index].rbegin(), held[index].rend() - gone[index]);
        if (left != test.target.cells[index])
            wrong("cell " + Cell{index / test.columns, index % test.columns}.name() + " ends as " + shown(left) +
                  ", but " + shown(test.target.cells[index]) + " is wanted");
    }
    return std::to_string(count) + " moves";
}
