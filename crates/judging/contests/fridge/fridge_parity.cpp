// Right. Switching a handle's whole row and column flips that handle alone, so a handle is switched when its
// row and column hold an odd number of closed ones.

#include <iostream>
#include <vector>

int main() {
    char handles[16];
    for (char& handle : handles) std::cin >> handle;
    std::vector<int> switches;
    for (int handle = 0; handle < 16; handle++) {
        int closed = 0;
        for (int other = 0; other < 16; other++)
            closed += handles[other] == '+' && (other / 4 == handle / 4 || other % 4 == handle % 4);
        if (closed % 2 == 1) switches.push_back(handle);
    }
    std::cout << switches.size() << '\n';
    for (int handle : switches) std::cout << handle / 4 + 1 << ' ' << handle % 4 + 1 << '\n';
}
