// Reads a test or an answer, and says where it goes wrong.
#pragma once

// GCC 12 wrongly warns of an overlap when strings are joined, and SIO2 treats warnings as errors.
#if __GNUC__ == 12
#pragma GCC diagnostic ignored "-Wrestrict"
#endif

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

// A fault is the jury's, or the caller's.
enum class Verdict { accepted, wrong, malformed, fault };

// Whatever finds a flaw throws one of these.
struct Outcome {
    Verdict verdict;
    std::string message;
};

// The start of someone's text, in printable ASCII.
inline std::string shown(const std::string& text) {
    std::string safe;
    for (unsigned char byte : text.substr(0, 40)) {
        const char* digits = "0123456789abcdef";
        if (byte >= ' ' && byte <= '~') safe += char(byte);
        else safe += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    }
    return "`" + safe + (text.size() > 40 ? "...`" : "`");
}

class Reader {
  public:
    // An exact reader wants every space and line break where the statement has it. A loose one takes any blanks.
    enum Layout { exact, loose };

    // A number of the test, with the limits that it was held to.
    struct Variable {
        std::string name;
        long long value, least, most;
    };
    std::vector<Variable> variables;

    Reader(std::FILE* file, Layout layout) : is_exact(layout == exact) {
        char buffer[1 << 16];
        while (std::size_t count = std::fread(buffer, 1, sizeof buffer, file)) {
            text.append(buffer, count);
            if (text.size() > most_bytes) throw Outcome{Verdict::malformed, "the file is far too long"};
        }
        if (std::ferror(file)) throw Outcome{Verdict::fault, "a file cannot be read"};
        if (!is_exact && text.compare(0, 3, "\xEF\xBB\xBF") == 0) place = 3;
    }

    // The next word, which is empty at the end.
    std::string peek() {
        while (!is_exact && place < text.size() && is_blank(text[place])) place++;
        std::size_t end = place;
        while (end < text.size() && !is_blank(text[end])) end++;
        return text.substr(place, end - place);
    }

    // A word of `least` to `most` characters from the alphabet.
    std::string word(const char* what, const std::string& alphabet, std::size_t least, std::size_t most) {
        std::string next = peek();
        std::size_t length = std::min({next.find_first_not_of(alphabet), next.size(), most});
        if (length < least || length < next.size()) {
            if (is_exact) place += length;
            unexpected(what);
        }
        place += length;
        return next;
    }

    // An integer in its one plain spelling: not 02, +2 or -0.
    long long integer(const char* what) {
        std::string next = peek();
        long long value = std::strtoll(next.c_str(), nullptr, 10);
        if (next != std::to_string(value)) unexpected(what);
        place += next.size();
        return value;
    }

    int variable(const char* name, int least, int most) {
        long long value = integer(name);
        if (value < least || value > most) {
            place -= std::to_string(value).size();
            unexpected(name + (" from " + std::to_string(least)) + " to " + std::to_string(most));
        }
        variables.push_back({name, value, least, most});
        return int(value);
    }

    void space() { layout(' ', "a space"); }
    void line_end() { layout('\n', "a line break"); }

    void finish() {
        if (!peek().empty() || place < text.size()) unexpected("the end of the file");
    }

    [[noreturn]] void fail(const std::string& cause) const {
        std::string before = text.substr(0, place);
        auto line = std::count(before.begin(), before.end(), '\n') + 1;
        std::size_t column = place - (before.rfind('\n') + 1) + 1;
        throw Outcome{Verdict::malformed,
                      "line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + cause};
    }

  private:
    // The longest right answer has 7 MB.
    static constexpr std::size_t most_bytes = 32 << 20;
    std::string text;
    std::size_t place = 0;
    bool is_exact;

    static bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }

    void layout(char byte, const char* what) {
        if (!is_exact) return;
        if (place == text.size() || text[place] != byte) unexpected(what);
        place++;
    }

    [[noreturn]] void unexpected(const std::string& what) {
        std::string next = peek();
        std::string found = !next.empty()          ? shown(next)
                            : place == text.size() ? "the end of the file"
                            : text[place] == '\n'  ? "a line break"
                            : text[place] == '\r'  ? "a carriage return (CRLF line endings)"
                            : text[place] == ' '   ? "a space"
                                                   : "a tab";
        fail("expected " + what + ", found " + found);
    }
};
