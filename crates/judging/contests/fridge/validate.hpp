// What the statement promises beyond the layout.
#pragma once

#include "test.hpp"

inline void validate(Reader& input) {
    if (read_test(input) == Test(side, std::string(side, '-'))) input.fail("no handle is closed");
}
