// What the statement promises beyond the layout.
#pragma once

#include <array>

#include "test.hpp"

// The last stroke left a line of one colour, so a picture can be made if such lines can be peeled off to the end.
inline void validate(Reader& input) {
    Test test = read_test(input);
    // For the rows, and for the columns: the cells of each colour in each line that still stands.
    using Counts = std::array<int, 26>;
    std::vector<Counts> lines[2] = {std::vector<Counts>(test.rows), std::vector<Counts>(test.columns)};
    for (int row = 0; row < test.rows; row++) {
        for (int column = 0; column < test.columns; column++) {
            lines[0][row][test.picture[row][column] - 'A']++;
            lines[1][column][test.picture[row][column] - 'A']++;
        }
    }
    for (int side = 0, idle_turns = 0; !lines[0].empty() && !lines[1].empty(); side = 1 - side) {
        auto peel = [&](const Counts& counts) {
            auto color = std::find(counts.begin(), counts.end(), int(lines[1 - side].size()));
            if (color == counts.end()) return false;
            for (Counts& crossing : lines[1 - side]) crossing[color - counts.begin()]--;
            return true;
        };
        auto kept = std::remove_if(lines[side].begin(), lines[side].end(), peel);
        idle_turns = kept == lines[side].end() ? idle_turns + 1 : 0;
        if (idle_turns == 2) input.fail("the picture cannot be painted");
        lines[side].erase(kept, lines[side].end());
    }
}
