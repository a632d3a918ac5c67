// What the statement promises beyond the layout.
#pragma once

#include "test.hpp"

inline void validate(Reader& input) {
    Test test = read_test(input);
    if (test.start.chips != test.target.chips || test.start.ones != test.target.ones)
        input.fail("the tables hold different chips");
}
