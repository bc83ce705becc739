/* The C reader, speaking the protocol of xtask/src/readers/conformance.rs. */
#include <stdio.h>
#include <stdlib.h>

#include "../c/slidebase.h"

static void answer(const slidebase_table *table, const char *line) {
    uint8_t board[32];
    char moves[SLIDEBASE_MOVES_SIZE], spare[SLIDEBASE_MOVES_SIZE];
    size_t cells = 0;
    int number, used, result, next;
    if (sscanf(line, "random %d", &number) == 1) {
        result = slidebase_random(table, number, (uint64_t)rand(), board, sizeof board);
        for (int i = 0; result == 0 && i < table->cells; i++) printf(i ? " %d" : "%d", board[i]);
        puts(result == 0 ? "" : result == SLIDEBASE_NO_BOARD ? "invalid" : "damaged");
        return;
    }
    for (; cells < sizeof board && sscanf(line, "%d%n", &number, &used) == 1; line += used)
        board[cells++] = (uint8_t)number;
    result = slidebase_solve(table, board, cells, moves, sizeof moves);
    /* One byte too few must be refused. */
    if (result >= 0 && slidebase_solve(table, board, cells, spare, (size_t)result) != SLIDEBASE_NO_ROOM) abort();
    next = slidebase_next_move(table, board, cells);
    if (result >= 0)
        printf("%d,%.*s,%s\n", slidebase_distance(table, board, cells), next != 0, (char[]){(char)next}, moves);
    else
        puts(result == SLIDEBASE_UNSOLVABLE ? "unsolvable" : result == SLIDEBASE_BAD_BOARD ? "invalid" : "damaged");
}

int main(int argc, char **argv) {
    slidebase_table table;
    char line[256];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END)) return 1;
    /* Exactly the file's length, so that the sanitizer sees any read beyond it. */
    size_t length = (size_t)ftell(file);
    void *bytes = malloc(length);
    rewind(file);
    if (length && fread(bytes, 1, length, file) != length) return 1;
    fclose(file);
    if (slidebase_open(&table, bytes, length) != 0)
        puts("refused");
    else
        while (fgets(line, sizeof line, stdin)) answer(&table, line);
    free(bytes);
    return 0;
}
