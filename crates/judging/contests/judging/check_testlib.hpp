// testlib's protocol: checker IN OUT ANS [REPORT [-appes]]. The exit code and the message's start give the verdict.
#pragma once

#include "judge.hpp"

inline std::string as_xml(const char* result, const std::string& message) {
    std::string xml = R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = ")";
    xml += result + std::string("\">");
    for (char byte : message)
        xml += byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : std::string(1, byte);
    return xml + "</result>";
}

int main(int count, char** words) {
    const char* prefixes[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    const char* results[] = {"accepted", "wrong-answer", "presentation-error", "fail"};
    std::vector<std::string> files;
    for (int index = 1; index < count; index++) {
        std::string word = words[index];
        if (word == "--testset" || word == "--group") index++;
        else files.push_back(word);
    }
    bool is_xml = files.size() == 5 && (files[4] == "-appes" || files[4] == "-APPES");
    Outcome outcome{Verdict::fault, "this checker takes IN OUT ANS [REPORT [-appes]]"};
    if (files.size() == 3 || files.size() == 4 || is_xml) {
        outcome = judge(files[0], files[1], files[2], Missing::as_in_testlib);
        std::string report = is_xml ? as_xml(results[int(outcome.verdict)], outcome.message) : outcome.message;
        if (files.size() > 3 && !write_file(files[3], report + "\n"))
            outcome = {Verdict::fault, "cannot write " + shown(files[3])};
    }
    std::fprintf(stderr, "%s %s\n", prefixes[int(outcome.verdict)], outcome.message.c_str());
    return int(outcome.verdict);
}
