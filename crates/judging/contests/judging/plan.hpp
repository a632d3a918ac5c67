// An answer to any of the problems is a count and then that many moves.
#pragma once

#include "reader.hpp"

[[noreturn]] inline void wrong(const std::string& message) { throw Outcome{Verdict::wrong, message}; }

// Turns a number that is counted from 1 into one counted from 0.
inline int index_from(long long number, const char* what, int count) {
    if (number < 1 || number > count)
        wrong("there is no " + (what + (" " + std::to_string(number))) + "; they run from 1 to " +
              std::to_string(count));
    return int(number - 1);
}

struct Cell {
    int row, column;

    std::string name() const { return "(" + std::to_string(row + 1) + ", " + std::to_string(column + 1) + ")"; }
};

inline Cell read_cell(Reader& answer, int rows, int columns) {
    long long row = answer.integer("a row"), column = answer.integer("a column");
    return {index_from(row, "row", rows), index_from(column, "column", columns)};
}

// Calls `play` to read and make each move, and returns their number. A flaw is named by its move.
template <class Play> long long read_plan(Reader& answer, long long most_moves, Play play) {
    if (answer.peek() == "impossible") wrong("not impossible: every test can be solved");
    long long count = answer.integer("the number of moves");
    if (count < 0) wrong("the count " + std::to_string(count) + " is negative");
    if (count > most_moves)
        wrong(std::to_string(count) + " moves, but at most " + std::to_string(most_moves) + " are allowed");
    for (long long number = 1; number <= count; number++) {
        try {
            play();
        } catch (const Outcome& flaw) {
            throw Outcome{flaw.verdict, "move " + std::to_string(number) + ": " + flaw.message};
        }
    }
    answer.finish();
    return count;
}
