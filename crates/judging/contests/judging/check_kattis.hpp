// The ICPC protocol: checker IN ANS FEEDBACK_DIR < OUT. It exits with 42 to accept and 43 to reject.
#pragma once

#include "judge.hpp"

int main(int count, char** words) {
    Outcome outcome{Verdict::fault, "this checker takes IN ANS FEEDBACK_DIR < OUT"};
    if (count >= 4) {
        outcome = judge(words[1], "-", words[2]);
        if (!write_file(words[3] + std::string("/judgemessage.txt"), outcome.message + "\n"))
            outcome = {Verdict::fault, "cannot write in " + shown(words[3])};
    }
    if (outcome.verdict != Verdict::fault) return outcome.verdict == Verdict::accepted ? 42 : 43;
    std::fprintf(stderr, "error: %s\n", outcome.message.c_str());
    return 2;
}
