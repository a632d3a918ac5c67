// The ICPC protocol: validator < IN. It exits with 42 for a valid test and 43 for any other.
#pragma once

#include "reader.hpp"

int main() {
    try {
        Reader input(stdin, Reader::exact);
        validate(input);
        return 42;
    } catch (const Outcome& breach) {
        std::fprintf(stderr, "invalid: %s\n", breach.message.c_str());
        return 43;
    }
}
