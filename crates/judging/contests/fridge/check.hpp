// The switches may be listed in any order.
#pragma once

#include "replay.hpp"

inline std::string check(const Test& test, Reader& answer) {
    return std::to_string(replay(test, answer).size()) + " switches, the fewest possible";
}
