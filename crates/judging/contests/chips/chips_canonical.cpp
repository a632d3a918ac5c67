// Right. Both tables are taken to one canonical state, at two moves a chip at most.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

struct Move {
    int from_row, from_column, to_row, to_column;
};

// Reads a table, and gives moves that leave all ones in cell (1, 1) and all zeros in cell (2, 1).
std::vector<Move> gather(int rows, int columns, bool takes_from_back) {
    std::vector<Move> moves, homeward;
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            std::string chips;
            std::cin >> chips;
            if (takes_from_back) std::reverse(chips.begin(), chips.end());
            for (char chip : chips) {
                int home = chip == '1' ? 1 : 2;
                int stop = row != home ? column : column == 1 ? 2 : 1;
                moves.push_back({row, column, home, stop});
                if (stop != 1) homeward.push_back({home, stop, home, 1});
            }
        }
    }
    moves.insert(moves.end(), homeward.begin(), homeward.end());
    return moves;
}

int main() {
    std::ios::sync_with_stdio(false);
    int rows, columns;
    std::cin >> rows >> columns;
    std::vector<Move> moves = gather(rows, columns, true);
    // The way from the target, where chips are taken from the front, is played backwards.
    std::vector<Move> back = gather(rows, columns, false);
    for (auto move = back.rbegin(); move != back.rend(); ++move)
        moves.push_back({move->to_row, move->to_column, move->from_row, move->from_column});

    std::cout << moves.size() << '\n';
    for (const Move& move : moves)
        std::cout << move.from_row << ' ' << move.from_column << ' ' << move.to_row << ' ' << move.to_column << '\n';
}
