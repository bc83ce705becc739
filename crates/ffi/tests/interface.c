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
        sb_set_threads(NULL, 1), sb_set_stop(NULL, NULL, NULL), sb_set_notation(s, NULL), sb_set_split(NULL, NULL),
        sb_random_walk(NULL, NULL, NULL, 1, 1, p), sb_follow(s, p, NULL, 1, NULL), sb_follower_play(s, NULL, "l"),
        sb_follower_improve(s, NULL), sb_follower_prove(s, NULL), sb_follower_hint(s, NULL, text, 64),
        sb_follower_moves(s, NULL, text, 64), sb_follower_length(s, NULL, NULL, NULL), sb_follower_puzzle(s, NULL, p),
    };
    const sb_status allowed[] = {
        sb_read(s, "123456780", NULL, NULL, NULL), sb_from_tiles(s, p->board, NULL, 3, 3, NULL),
        sb_random(s, NULL, NULL, 1, 1, NULL), sb_solve_fast(s, p, 1, text, 64, NULL), sb_distance(s, p, NULL),
        sb_hint(s, p, NULL, text, 5), sb_grade(s, p, "l", NULL, 0, NULL), sb_last_search(s, NULL),
        sb_set_stop(s, NULL, NULL), sb_set_split(s, NULL), sb_random_walk(s, NULL, NULL, 1, 1, NULL),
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
    sb_follower_free(NULL);
}

static void notations(void) {
    char text[64];
    sb_puzzle p;
    sb_grading grading;
    sb_solver *s = sb_new(NULL);
    assert(sb_read(s, "130425786", NULL, NULL, &p) == SB_OK && sb_set_notation(s, "tiles") == SB_BAD_INPUT);
    assert(sb_set_notation(s, "tile") == SB_OK && sb_solve(s, &p, text, 64) == SB_OK && !strcmp(text, "RULU"));
    assert(sb_grade(s, &p, text, NULL, 0, &grading) == SB_OK && !strcmp(grading.verdict, "optimal"));
    assert(sb_set_notation(s, "numbers") == SB_OK && sb_legal_moves(s, &p, text, 64) == SB_OK && !strcmp(text, "5,3"));
    assert(sb_play(s, &p, "3 2 5 6") == SB_OK && !memcmp(p.board, p.goal, 9));
    sb_free(s);
}

static void splits_and_walks(void) {
    sb_puzzle train, test;
    uint32_t distance;
    sb_solver *s = sb_new(NULL);
    for (uint64_t seed = 0; seed < 20; seed++) {
        assert(sb_set_split(s, "train") == SB_OK && sb_random(s, NULL, NULL, -1, seed, &train) == SB_OK);
        assert(sb_set_split(s, "test") == SB_OK && sb_random(s, NULL, NULL, -1, seed, &test) == SB_OK);
        assert(memcmp(train.board, test.board, 9));
    }
    assert(sb_set_split(s, "dev") == SB_BAD_INPUT && sb_set_split(s, NULL) == SB_OK);
    assert(sb_random_walk(s, NULL, "9x9", 5, 1, &test) == SB_OK);
    assert(sb_distance(s, &test, &distance) == SB_OK && distance == 5);
    sb_free(s);
}

static void following(void) {
    char text[64];
    sb_puzzle p;
    sb_follower *f;
    uint32_t before, length, bound;
    sb_solver *s = sb_new(NULL);
    assert(sb_read(s, "213456780", NULL, NULL, &p) == SB_OK && sb_follow(s, &p, NULL, 1, &f) == SB_UNSOLVABLE && !f);

    assert(sb_read(s, "1 2/0 3", NULL, NULL, &p) == SB_OK && sb_follow(s, &p, "u", 1, &f) == SB_BAD_INPUT && !f);
    assert(sb_follow(s, &p, "urdlurdlurd", 1, &f) == SB_OK && sb_follower_play(s, f, "uu") == SB_BAD_INPUT);
    assert(sb_follower_length(s, f, &length, &bound) == SB_OK && length == 11 && bound == 1);
    assert(sb_follower_prove(s, f) == SB_OK && sb_follower_moves(s, f, text, 64) == SB_OK && !strcmp(text, "r"));
    sb_follower_free(f);

    assert(sb_random(s, NULL, "6x6", -1, 1, &p) == SB_OK && sb_follow(s, &p, NULL, 1, &f) == SB_OK);
    assert(sb_follower_length(s, f, &before, NULL) == SB_OK && sb_set_metric(s, "multi") == SB_OK);
    assert(sb_legal_moves(s, &p, text, 5) == SB_OK && sb_follower_play(s, f, text + strlen(text) - 1) == SB_OK);
    assert(sb_follower_length(s, f, &length, NULL) == SB_OK && length <= before + 1);
    while (length--) assert(sb_follower_hint(s, f, text, 64) == SB_OK && *text && sb_follower_play(s, f, text) == SB_OK);
    assert(sb_follower_hint(s, f, text, 64) == SB_OK && !*text);
    assert(sb_follower_puzzle(s, f, &p) == SB_OK && !memcmp(p.board, p.goal, 36));
    sb_follower_free(f);
    sb_free(s);
}

int main(void) {
    char text[64];
    sb_puzzle puzzle;
    sb_search search;
    sb_solver *solver = sb_new(NULL);
    assert(sb_read(solver, "130425786", NULL, NULL, &puzzle) == SB_OK);
    null_pointers(solver, &puzzle);
    notations();
    splits_and_walks();
    following();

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
