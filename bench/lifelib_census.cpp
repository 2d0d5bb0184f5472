// A census by lifelib (PyPI: python-lifelib), with its own soups, tile engine and classifier. Prints "APGCODE COUNT" lines.
//   lifelib_census SYMMETRY ROOT SOUPS
#include "pattern2.h"
#include "upattern.h"
#include "classifier.h"
#include "soup/hashsoup.h"

// The usual periods divide this.
const int STEP = 60;
const int STEPS_WITHOUT_CHANGE = 5;
const int MOST_STEPS = 500;

int main(int, char** argv) {
    apg::lifetree<uint32_t, 1> tree(500);
    apg::classifier classifier(&tree, "b3s23");
    std::map<std::string, int64_t> counts;
    for (int soup = 0; soup < std::stoi(argv[3]); soup++) {
        apg::upattern<apg::VTile28, 28> universe;
        std::vector<apg::bitworld> cells = apg::hashsoup(argv[2] + std::to_string(soup), argv[1]);
        universe.insertPattern(cells);
        int64_t population = -1;
        for (int unchanged = 0, steps = 0; unchanged < STEPS_WITHOUT_CHANGE && steps < MOST_STEPS; steps++) {
            universe.advance(0, 0, STEP);
            int64_t next = universe.totalPopulation();
            unchanged = next == population ? unchanged + 1 : 0;
            population = next;
        }
        // The classifier tells objects apart by the cells that have been alive of late.
        universe.clearHistory();
        universe.decache();
        universe.advance(0, 1, STEP / 2);
        std::vector<apg::bitworld> layers(2);
        universe.extractPattern(layers);
        classifier.census(counts, layers, nullptr, true);
    }
    for (auto& row : counts) printf("%s %ld\n", row.first.c_str(), row.second);
}
