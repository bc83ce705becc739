/* Answers each line of stdin, which is a board, and for `grade` a tab and a reply.
 *
 *     solve QUESTION GOAL ORDER [METRIC]     where QUESTION is solve, fast, distance, hint, grade or timeout */
#include <stdio.h>
#include <string.h>

#include "slidebase_ffi.h"

static sb_status answer(sb_solver *solver, const char *question, const sb_puzzle *puzzle, const char *reply) {
    char moves[8192] = "";
    uint32_t distance = 0;
    sb_grading grading;
    sb_status status;
    if (!strcmp(question, "fast")) {
        status = sb_solve_fast(solver, puzzle, 1, moves, sizeof moves, NULL);
    } else if (!strcmp(question, "distance")) {
        if ((status = sb_distance(solver, puzzle, &distance)) == SB_OK) printf("%u", distance);
    } else if (!strcmp(question, "hint")) {
        if ((status = sb_hint(solver, puzzle, &distance, moves, 5)) == SB_OK) printf("%u ", distance);
    } else if (!strcmp(question, "grade")) {
        if ((status = sb_grade(solver, puzzle, reply, NULL, 0, &grading)) == SB_OK) printf("%s", grading.verdict);
    } else {
        status = sb_solve(solver, puzzle, moves, sizeof moves);
        /* One byte too few is refused. */
        if (status == SB_OK && puzzle->rows == 3 && sb_solve(solver, puzzle, moves, strlen(moves)) != SB_NO_ROOM)
            return SB_INTERNAL;
    }
    printf("%s", moves);
    return status;
}

int main(int argc, char **argv) {
    char line[4096];
    sb_puzzle read, puzzle;
    sb_solver *solver = sb_new(NULL);
    if (argc < 4 || sb_set_order(solver, argv[3]) != SB_OK) return 2;
    if (argc > 4 && sb_set_metric(solver, argv[4]) != SB_OK) return 2;
    if (!strcmp(argv[1], "timeout")) sb_set_timeout(solver, 0.05);
    while (fgets(line, sizeof line, stdin)) {
        char *reply = strchr(line, '\t');
        if (reply) *reply++ = '\0';
        sb_status status = sb_read(solver, line, argv[2], NULL, &read);
        /* A program that has arrays starts here. */
        if (status == SB_OK) status = sb_from_tiles(solver, read.board, read.goal, read.rows, read.cols, &puzzle);
        if (status == SB_OK) status = answer(solver, argv[1], &puzzle, reply);
        switch (status) {
        case SB_OK: puts(""); break;
        case SB_UNSOLVABLE: puts("unsolvable"); break;
        case SB_BAD_INPUT: puts("invalid"); break;
        case SB_TIMEOUT: puts("timeout"); break;
        default: puts(sb_message(solver));
        }
    }
    sb_free(solver);
    return 0;
}
