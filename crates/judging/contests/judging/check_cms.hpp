// CMS's protocol: checker IN ANS OUT. It prints the score.
#pragma once

#include "judge.hpp"

int main(int count, char** words) {
    Outcome outcome{Verdict::fault, "this checker takes IN ANS OUT"};
    if (count == 4) outcome = judge(words[1], words[3], words[2]);
    if (outcome.verdict == Verdict::fault) {
        std::fprintf(stderr, "error: %s\n", outcome.message.c_str());
        return 2;
    }
    // The contestant reads the first line of standard error, and the message may give the answer away.
    bool is_accepted = outcome.verdict == Verdict::accepted;
    std::fprintf(stderr, "translate:%s\nADMIN_MESSAGE: %s\n", is_accepted ? "success" : "wrong",
                 outcome.message.c_str());
    std::puts(is_accepted ? "1.0" : "0.0");
}
