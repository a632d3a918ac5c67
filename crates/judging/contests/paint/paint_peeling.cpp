// Right. The last stroke left a line of one colour, so such lines are peeled off and painted in reverse.

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

struct Line {
    int number;
    // Its cells of each colour.
    std::array<int, 26> counts;
};

int main() {
    std::ios::sync_with_stdio(false);
    int sizes[2];
    std::cin >> sizes[0] >> sizes[1];
    // The rows, and the columns, that still stand.
    std::vector<Line> lines[2];
    for (int side : {0, 1})
        for (int number = 1; number <= sizes[side]; number++) lines[side].push_back({number, {}});
    for (Line& row : lines[0]) {
        std::string cells;
        std::cin >> cells;
        for (Line& column : lines[1]) {
            row.counts[cells[column.number - 1] - 'A']++;
            column.counts[cells[column.number - 1] - 'A']++;
        }
    }

    std::vector<std::string> strokes;
    for (int side = 0; !lines[0].empty() && !lines[1].empty(); side = 1 - side) {
        auto peel = [&](const Line& line) {
            int length = int(lines[1 - side].size());
            auto color = std::find(line.counts.begin(), line.counts.end(), length) - line.counts.begin();
            if (color == 26) return false;
            strokes.push_back((side == 0 ? "R " : "K ") + std::to_string(line.number) + ' ' + char('A' + color));
            for (Line& crossing : lines[1 - side]) crossing.counts[color]--;
            return true;
        };
        lines[side].erase(std::remove_if(lines[side].begin(), lines[side].end(), peel), lines[side].end());
    }
    std::cout << strokes.size() << '\n';
    for (auto stroke = strokes.rbegin(); stroke != strokes.rend(); ++stroke) std::cout << *stroke << '\n';
}
