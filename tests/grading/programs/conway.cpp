// A student's solver for Conway's coordinate cases. -DBUG=n gives it one of the faults below.
#include <cassert>
#include <climits>
#include <iostream>
#include <vector>

enum { NONE, USE_AFTER_FREE, LEAK, OVERFLOW, ASSERT, THROW, NULL_POINTER, DOUBLE_FREE };

struct Cell {
    bool *alive;
    Cell() : alive(new bool(false)) {}
    int count() const { return *alive; }
    void drop() { delete alive; }
};

void misbehave(std::vector<Cell> &cells, int rows) {
    Cell spare;
    if (BUG == NULL_POINTER)
        spare.alive = nullptr;
    if (BUG == USE_AFTER_FREE || BUG == DOUBLE_FREE)
        spare.drop();
    if (BUG != DOUBLE_FREE)
        std::cerr << spare.count() << '\n';
    if (BUG != LEAK)
        spare.drop();
    if (BUG == OVERFLOW)
        std::cerr << INT_MAX + rows << '\n';
    assert(BUG != ASSERT && rows);
    if (BUG == THROW)
        cells.at(cells.size());
}

int main() {
    int cases, rows, columns, pairs, generations, frequency;
    std::cin >> cases;
    for (int number = 0; number < cases; number++) {
        std::cin >> rows >> columns >> pairs;
        int width = columns + 2;
        std::vector<Cell> cells((rows + 2) * width);
        for (int y, x; pairs-- && std::cin >> y >> x;)
            *cells[(y + 1) * width + x + 1].alive = true;
        std::cin >> generations >> frequency;
        if (rows == 1)
            misbehave(cells, rows);
        std::cout << (number ? "\n" : "") << "*** Life<ConwayCell> " << rows << 'x' << columns << " ***\n";
        for (int generation = 0; generation <= generations; generation++) {
            std::string grid;
            std::vector<bool> next(cells.size());
            int population = 0;
            for (int y = 1; y <= rows; y++, grid += '\n')
                for (int at = y * width + 1; at <= y * width + columns; at++) {
                    int block = 0;
                    for (int row : {at - width, at, at + width})
                        block += cells[row - 1].count() + cells[row].count() + cells[row + 1].count();
                    next[at] = block == 3 || (block == 4 && cells[at].count());
                    grid += cells[at].count() ? '*' : '.';
                    population += cells[at].count();
                }
            if (generation % frequency == 0)
                std::cout << "\nGeneration = " << generation << ", Population = " << population << ".\n" << grid;
            for (size_t at = 0; at < cells.size(); at++)
                *cells[at].alive = next[at];
        }
        std::cout.flush();
        for (Cell &cell : cells)
            cell.drop();
    }
}
