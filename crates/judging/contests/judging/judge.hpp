// Judges the jury's answer and then the contestant's, with the problem's `read_test` and `check`.
#pragma once

#include <fstream>

#include "reader.hpp"

inline Reader open_file(const std::string& path) {
    std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
    if (!file) throw Outcome{Verdict::fault, "cannot open " + shown(path)};
    return Reader(file, Reader::loose);
}

// Most judges may give a test an empty answer, and always make an output file. testlib does neither.
enum class Missing { as_usual, as_in_testlib };

inline Outcome judge(const std::string& input_path, const std::string& output_path, const std::string& jury_path,
                     Missing missing = Missing::as_usual) {
    std::string blame = "the test is invalid: ";
    try {
        Reader input = open_file(input_path);
        Test test = read_test(input);
        blame = "the jury's answer is wrong: ";
        Reader jury = open_file(jury_path);
        if (missing == Missing::as_in_testlib || !jury.peek().empty()) check(test, jury);
        blame.clear();
        if (missing == Missing::as_in_testlib && !std::ifstream(output_path))
            return {Verdict::malformed, "the output file is missing"};
        Reader output = open_file(output_path);
        return {Verdict::accepted, check(test, output)};
    } catch (const Outcome& flaw) {
        return blame.empty() ? flaw : Outcome{Verdict::fault, blame + flaw.message};
    }
}

inline bool write_file(const std::string& path, const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    return file && std::fputs(text.c_str(), file) >= 0 && std::fclose(file) == 0;
}
