// testlib's protocol: validator < IN. It exits with 0 for a valid test and 3 for any other.
#pragma once

#include "reader.hpp"

// Polygon reads from this log whether the tests reach each limit.
inline void write_overview(const Reader& input, const std::string& path) {
    std::FILE* log = path == "stdout" ? stdout : path == "stderr" ? stderr : std::fopen(path.c_str(), "wb");
    if (!log) throw Outcome{Verdict::fault, "cannot write " + shown(path)};
    for (const Reader::Variable& variable : input.variables)
        std::fprintf(log, "\"%s\":%s%s\n", variable.name.c_str(), variable.value == variable.least ? " min-value-hit" : "",
                     variable.value == variable.most ? " max-value-hit" : "");
}

int main(int count, char** words) {
    try {
        Reader input(stdin, Reader::exact);
        validate(input);
        // testlib's other options are for tests that hold several cases, and these hold one.
        for (int index = 1; index + 1 < count; index++)
            if (words[index] == std::string("--testOverviewLogFileName")) write_overview(input, words[index + 1]);
    } catch (const Outcome& breach) {
        std::fprintf(stderr, "FAIL %s\n", breach.message.c_str());
        return 3;
    }
}
