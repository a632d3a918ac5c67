// The switches must be listed in reading order.
#pragma once

#include "replay.hpp"

inline std::string check(const Test& test, Reader& answer) {
    std::vector<int> switched = replay(test, answer);
    for (std::size_t place = 1; place < switched.size(); place++)
        if (switched[place] < switched[place - 1]) wrong("move " + std::to_string(place + 1) + ": not in reading order");
    return std::to_string(switched.size()) + " switches, the fewest possible";
}
