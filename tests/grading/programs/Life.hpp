// A student's solver for coordinate cases. It uses only C's library, which compiles quickly.
#include <stdio.h>
#include <string.h>

#ifndef MUTATES_AT
#define MUTATES_AT 2
#endif

struct Square { bool conway, alive; int age; };
static Square board[202][202], before[202][202];

static void print(int rows, int columns, int generation) {
    int population = 0;
    for (int y = 1; y <= rows; y++)
        for (int x = 1; x <= columns; x++)
            population += board[y][x].alive;
    printf("\nGeneration = %d, Population = %d.\n", generation, population);
    for (int y = 1; y <= rows; y++, putchar('\n'))
        for (int x = 1; x <= columns; x++) {
            Square s = board[y][x];
            putchar(s.conway ? ".*"[s.alive] : !s.alive ? '-' : s.age > 9 ? '+' : '0' + s.age);
        }
}

static void step(int rows, int columns, bool mutates) {
    memcpy(before, board, (rows + 2) * sizeof *board);
    for (int y = 1; y <= rows; y++)
        for (int x = 1; x <= columns; x++) {
            Square &s = board[y][x];
            int count = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++)
                    if ((dy || dx) && (s.conway || !dy || !dx))
                        count += before[y + dy][x + dx].alive;
            bool lives = s.conway ? count == 3 || (count == 2 && s.alive) : count % 2;
            if (!s.conway && s.alive && lives && ++s.age == MUTATES_AT && mutates)
                s.conway = true;
            s.alive = lives;
        }
}

static int solve(const char *kind) {
    int cases = 0, rows, columns, pairs, generations, frequency;
    scanf("%d", &cases);
    for (int number = 0; number < cases; number++) {
        scanf("%d %d %d", &rows, &columns, &pairs);
        for (int y = 0; y < rows + 2; y++)
            for (int x = 0; x < columns + 2; x++)
                board[y][x] = {!strcmp(kind, "ConwayCell"), false, 0};
        for (int y, x; pairs-- && scanf("%d %d", &y, &x);)
            board[y + 1][x + 1].alive = true;
        scanf("%d %d", &generations, &frequency);
        printf("%s*** Life<%s> %dx%d ***\n", number ? "\n" : "", kind, rows, columns);
        for (int generation = 0; generation <= generations; generation++) {
            if (generation % frequency == 0)
                print(rows, columns, generation);
            step(rows, columns, !strcmp(kind, "Cell"));
        }
    }
    return 0;
}
