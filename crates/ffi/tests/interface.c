/* What the header says of NULL, and of the calls that `query` has no like of. */
#include <assert.h>
#include <string.h>

#include "slidebase_ffi.h"

static void null_pointers(sb_solver *s, sb_puzzle *p) {
    char text[64];
    const sb_status refused[] = {
        sb_read(NULL, "123456780", NULL, NULL, p), sb_read(s, NULL, NULL, NULL, p),
        sb_from_tiles(NULL, p->board, NULL, 3, 3, p), sb_from_tiles(s, NULL, NULL, 3, 3, p),
        sb_random(NULL, NULL, NULL, 1, 1, p), sb_play(NULL, p, "l"), sb_play(s, NULL, "l"), sb_play(s, p, NULL),
        sb_legal_moves(s, NULL, text, 5), sb_solvable(NULL, p), sb_solvable(s, NULL), sb_solve(s, NULL, text, 64),
        sb_solve_fast(s, NULL, 1, text, 64, NULL), sb_distance(s, NULL, NULL), sb_hint(s, NULL, NULL, text, 5),
        sb_grade(s, NULL, "l", NULL, 0, NULL), sb_grade(s, p, NULL, NULL, 0, NULL), sb_last_search(NULL, NULL),
        sb_add_table(s, NULL, (size_t)-1), sb_set_order(s, NULL), sb_set_metric(s, NULL), sb_set_timeout(NULL, 1),
        sb_set_threads(NULL, 1), sb_set_stop(NULL, NULL, NULL),
    };
    const sb_status allowed[] = {
        sb_read(s, "123456780", NULL, NULL, NULL), sb_from_tiles(s, p->board, NULL, 3, 3, NULL),
        sb_random(s, NULL, NULL, 1, 1, NULL), sb_solve_fast(s, p, 1, text, 64, NULL), sb_distance(s, p, NULL),
        sb_hint(s, p, NULL, text, 5), sb_grade(s, p, "l", NULL, 0, NULL), sb_last_search(s, NULL),
        sb_set_stop(s, NULL, NULL),
    };
    const sb_status roomless[] = {
        sb_solve(s, p, NULL, 64), sb_solve_fast(s, p, 1, NULL, 64, NULL), sb_hint(s, p, NULL, NULL, 5),
        sb_legal_moves(s, p, NULL, 5),
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) assert(refused[i] == SB_BAD_INPUT);
    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++) assert(allowed[i] == SB_OK);
    for (size_t i = 0; i < sizeof roomless / sizeof *roomless; i++) assert(roomless[i] == SB_NO_ROOM);
    assert(*sb_message(NULL) && !*sb_best(NULL));
    sb_free(NULL);
}

int main(void) {
    char text[64];
    sb_puzzle puzzle;
    sb_search search;
    sb_solver *solver = sb_new(NULL);
    assert(sb_read(solver, "130425786", NULL, NULL, &puzzle) == SB_OK);
    null_pointers(solver, &puzzle);

    assert(sb_legal_moves(solver, &puzzle, text, 5) == SB_OK && !strcmp(text, "dl"));
    assert(sb_play(solver, &puzzle, "ldrr") == SB_BAD_INPUT && strstr(sb_message(solver), "move 4"));
    assert(sb_play(solver, &puzzle, "ldrd") == SB_OK && !memcmp(puzzle.board, puzzle.goal, 9));
    assert(sb_read(solver, "213456780", NULL, NULL, &puzzle) == SB_OK && sb_solvable(solver, &puzzle) == SB_UNSOLVABLE);

    assert(sb_read(solver, "0 7 7/5 9 4", "7 7 ?/? ? ?", NULL, &puzzle) == SB_OK && puzzle.goal[2] == SB_ANY);
    assert(sb_set_metric(solver, "multi") == SB_OK);
    assert(sb_hint(solver, &puzzle, NULL, text, sizeof text) == SB_OK && !strcmp(text, "rr"));

    assert(sb_random(solver, NULL, NULL, -2, 1, &puzzle) == SB_BAD_INPUT);
    assert(sb_random(solver, NULL, "16x16", -1, 1, &puzzle) == SB_OK && sb_solvable(solver, &puzzle) == SB_OK);
    assert(sb_read(solver, "0 255/7 7", "255 ?/? ?", NULL, &puzzle) == SB_BAD_INPUT);

    assert(sb_random(solver, NULL, "7x7", -1, 1, &puzzle) == SB_OK && sb_set_timeout(solver, 0.05) == SB_OK);
    assert(sb_distance(solver, &puzzle, NULL) == SB_TIMEOUT && sb_last_search(solver, &search) == SB_OK);
    assert(0 < search.estimate && search.estimate <= search.lower_bound && search.lower_bound < search.upper_bound);
    assert(sb_play(solver, &puzzle, sb_best(solver)) == SB_OK && !memcmp(puzzle.board, puzzle.goal, 49));
    sb_free(solver);
    return 0;
}
