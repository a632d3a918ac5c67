// SIO2's protocol: checker IN OUT ANS. It prints OK or WRONG, and then the message.
#pragma once

#include "judge.hpp"

int main(int count, char** words) {
    Outcome outcome{Verdict::fault, "this checker takes IN OUT ANS"};
    if (count == 4) outcome = judge(words[1], words[2], words[3]);
    if (outcome.verdict == Verdict::fault) {
        std::fprintf(stderr, "error: %s\n", outcome.message.c_str());
        return 3;
    }
    std::printf("%s\n%s\n", outcome.verdict == Verdict::accepted ? "OK" : "WRONG", outcome.message.c_str());
}
