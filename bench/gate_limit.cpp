// Prints the most Life cells a second that one core could update if it ran nothing but the circuit's gates.
//   gate_limit avx512    8 three-input gates for 512 cells
//   gate_limit avx2      17 two-input gates for 256 cells
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>

// Twelve independent chains hide the latency of a gate.
#define CHAINS(GATE) GATE(0) GATE(1) GATE(2) GATE(3) GATE(4) GATE(5) GATE(6) GATE(7) GATE(8) GATE(9) GATE(10) GATE(11)
#define TERNARY(n) "vpternlogq $0x96, %zmm14, %zmm15, %zmm" #n "\n"
#define BINARY(n) "vpxor %ymm15, %ymm" #n ", %ymm" #n "\n"

__attribute__((noinline)) static void run_gates(bool ternary, long rounds) {
    if (ternary) {
        for (long round = 0; round < rounds; round++) asm volatile(CHAINS(TERNARY));
    } else {
        for (long round = 0; round < rounds; round++) asm volatile(CHAINS(BINARY));
    }
    asm volatile("vzeroupper");
}

int main(int argc, char** argv) {
    const bool ternary = argc > 1 && std::string(argv[1]) == "avx512";
    const long rounds = 5000000;
    double best = 1e9;
    for (int attempt = 0; attempt < 10; attempt++) {
        auto start = std::chrono::steady_clock::now();
        run_gates(ternary, rounds);
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    printf("%.0f\n", 12 * rounds / best * (ternary ? 512.0 / 8 : 256.0 / 17));
}
