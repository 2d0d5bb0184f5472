// Prints the most Life cells a second that one core could update if it ran nothing but the circuit's gates: first with
// gates whose other inputs never change, which is the CPU's peak, and then with gates fed by other gates, as in a circuit.
//   gate_limit avx512    8 three-input gates for 512 cells
//   gate_limit avx2      17 two-input gates for 256 cells
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <utility>

template <bool ternary, int target, int first, int second> __attribute__((always_inline)) inline void gate() {
    if (ternary) asm volatile("vpternlogq $0x96, %%zmm%c0, %%zmm%c1, %%zmm%c2" ::"i"(second), "i"(first), "i"(target));
    else asm volatile("vpxor %%ymm%c0, %%ymm%c1, %%ymm%c2" ::"i"(second), "i"(first), "i"(target));
}

// A round writes each register in turn, and reads only the oldest results, so no gate waits for another.
template <bool ternary, bool fed, int... at> static double gates_a_second(std::integer_sequence<int, at...>) {
    constexpr int gates = sizeof...(at), rounds = 500000;
    double best = 1e9;
    for (int attempt = 0; attempt < 50; attempt++) {
        auto start = std::chrono::steady_clock::now();
        for (int round = 0; round < rounds; round++) {
            (gate<ternary, at, fed ? (at + 1) % gates : ternary ? gates + 1 : at, fed ? (at + 2) % gates : gates>(), ...);
        }
        asm volatile("vzeroupper");
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return gates * rounds / best;
}

template <bool ternary> static void report(double cells_for_each_gate) {
    const auto registers = std::make_integer_sequence<int, ternary ? 24 : 15>();
    printf("%.0f ", cells_for_each_gate * gates_a_second<ternary, false>(registers));
    printf("%.0f\n", cells_for_each_gate * gates_a_second<ternary, true>(registers));
}

int main(int argc, char** argv) {
    if (argc > 1 && std::string(argv[1]) == "avx512") report<true>(512.0 / 8);
    else report<false>(256.0 / 17);
}
