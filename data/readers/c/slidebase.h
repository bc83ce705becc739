/* Reads Slidebase's full and compact tables: shortest solutions of sliding-tile puzzles of up to
 * 12 cells.
 * C99 or C++. No allocation and no global state. MIT OR Apache-2.0.
 *
 *     slidebase_table table;
 *     const uint8_t board[] = {2, 3, 4, 1, 5, 0, 7, 6, 8};
 *     char moves[SLIDEBASE_MOVES_SIZE];
 *     if (slidebase_open(&table, bytes, length) == 0 &&
 *         slidebase_solve(&table, board, sizeof board, moves, sizeof moves) >= 0)
 *         puts(moves);
 *
 * A board is its tiles in reading order, with 0 for the blank. A move is the way the blank goes:
 * 'u', 'd', 'l' or 'r'. A negative result is one of the codes below. */
#ifndef SLIDEBASE_H
#define SLIDEBASE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SLIDEBASE_MAX_CELLS 12
/* Room for any solution and its terminator. */
#define SLIDEBASE_MOVES_SIZE 128

enum {
    SLIDEBASE_UNSOLVABLE = -1,    /* An answer: the board cannot reach the goal. */
    SLIDEBASE_BAD_BOARD = -2,     /* Not each of the table's tiles once. */
    SLIDEBASE_BAD_FILE = -3,      /* Not a whole full or compact table. */
    SLIDEBASE_NEWER_VERSION = -4, /* The file needs a later reader. */
    SLIDEBASE_DAMAGED = -5,       /* The entries are wrong. */
    SLIDEBASE_NO_ROOM = -6,       /* The caller's buffer is too small. */
    SLIDEBASE_NO_BOARD = -7       /* No board is at that distance. */
};

/* It points into the caller's bytes, which must outlive it and must not change. */
typedef struct {
    const uint8_t *entries;
    uint32_t count;
    int rows, cols, cells, greatest_distance;
    uint8_t goal[SLIDEBASE_MAX_CELLS];
    int is_compact;
    /* Each block's checksum, or NULL where none is left to check. A block has 2^shift bytes. */
    const uint8_t *checksums;
    uint32_t length;
    int shift;
} slidebase_table;

/* Names that end in an underscore are private. */

static inline uint32_t slidebase_number_(const uint8_t *bytes, int width) {
    uint32_t number = 0;
    while (width--) number = number << 8 | bytes[width];
    return number;
}

static inline uint32_t slidebase_crc_(const uint8_t *bytes, size_t length) {
    /* What each half of its low byte adds to a CRC-32. One table for whole bytes would take 1 KiB. */
    static const uint32_t low[16] = {
        0x00000000u, 0x77073096u, 0xEE0E612Cu, 0x990951BAu,
        0x076DC419u, 0x706AF48Fu, 0xE963A535u, 0x9E6495A3u,
        0x0EDB8832u, 0x79DCB8A4u, 0xE0D5E91Eu, 0x97D2D988u,
        0x09B64C2Bu, 0x7EB17CBDu, 0xE7B82D07u, 0x90BF1D91u};
    static const uint32_t high[16] = {
        0x00000000u, 0x1DB71064u, 0x3B6E20C8u, 0x26D930ACu,
        0x76DC4190u, 0x6B6B51F4u, 0x4DB26158u, 0x5005713Cu,
        0xEDB88320u, 0xF00F9344u, 0xD6D6A3E8u, 0xCB61B38Cu,
        0x9B64C2B0u, 0x86D3D2D4u, 0xA00AE278u, 0xBDBDF21Cu};
    uint32_t crc = 0xFFFFFFFFu;
    for (size_t i = 0; i < length; i++) {
        crc ^= bytes[i];
        crc = crc >> 8 ^ low[crc & 15] ^ high[crc >> 4 & 15];
    }
    return ~crc;
}

static inline uint32_t slidebase_blocks_(const slidebase_table *table) {
    return ((table->length - 1) >> table->shift) + 1;
}

static inline int slidebase_block_holds_(const slidebase_table *table, uint32_t block) {
    uint32_t start = block << table->shift, size = (uint32_t)1 << table->shift;
    if (size > table->length - start) size = table->length - start;
    return slidebase_crc_(table->entries + start, size) ==
           slidebase_number_(table->checksums + 4 * block, 4);
}

/* A byte of the entries, or SLIDEBASE_DAMAGED. Its block is checked each time, since there is no
 * memory in which to note the blocks that have held. */
static inline int slidebase_byte_(const slidebase_table *table, uint32_t index) {
    if (table->checksums && !slidebase_block_holds_(table, index >> table->shift))
        return SLIDEBASE_DAMAGED;
    return table->entries[index];
}

static inline int slidebase_is_board_(const uint8_t *board, int cells) {
    unsigned seen = 0;
    for (int i = 0; i < cells; i++)
        if (board[i] < cells) seen |= 1u << board[i];
    return seen == (1u << cells) - 1;
}

static inline int slidebase_blank_(const uint8_t *board) {
    int cell = 0;
    while (board[cell]) cell++;
    return cell;
}

/* The colour of the blank's cell on a chessboard. */
static inline int slidebase_colour_(const slidebase_table *table, const uint8_t *board) {
    int blank = slidebase_blank_(board);
    return (blank / table->cols + blank % table->cols) % 2;
}

/* No move changes this. */
static inline int slidebase_parity_(const slidebase_table *table, const uint8_t *board) {
    int sum = slidebase_colour_(table, board);
    for (int i = 0; i < table->cells; i++)
        for (int j = 0; j < i; j++) sum += board[j] > board[i];
    return sum % 2;
}

/* A board's entry in a full table, or SLIDEBASE_DAMAGED. */
static inline int slidebase_entry_(const slidebase_table *table, const uint8_t *board) {
    uint32_t rank = 0;
    for (int i = 0; i < table->cells; i++) {
        rank *= (uint32_t)(table->cells - i);
        for (int j = i + 1; j < table->cells; j++) rank += board[j] < board[i];
    }
    return slidebase_byte_(table, rank);
}

static inline void slidebase_unrank_(uint32_t rank, uint8_t *board, int cells) {
    for (int i = cells - 1; i >= 0; i--) {
        board[i] = (uint8_t)(rank % (uint32_t)(cells - i));
        rank /= (uint32_t)(cells - i);
        for (int j = i + 1; j < cells; j++)
            if (board[j] >= board[i]) board[j]++;
    }
}

/* The distance that a solvable board's entry claims, or SLIDEBASE_DAMAGED. */
static inline int slidebase_claim_(const slidebase_table *table, const uint8_t *board, int entry) {
    int distance = entry / 4;
    if (entry < 0 || distance == 63) return SLIDEBASE_DAMAGED;
    if ((distance + slidebase_colour_(table, board) + slidebase_colour_(table, table->goal)) % 2)
        distance += 63;
    if (distance > table->greatest_distance) return SLIDEBASE_DAMAGED;
    if (distance == 0 && memcmp(board, table->goal, (size_t)table->cells)) return SLIDEBASE_DAMAGED;
    return distance;
}

/* Makes the move, and returns 0 where it would leave the board. */
static inline int slidebase_slide_(const slidebase_table *table, uint8_t *board, int move) {
    int blank = slidebase_blank_(board);
    int row = blank / table->cols + (move == 1) - (move == 0);
    int col = blank % table->cols + (move == 3) - (move == 2);
    if (row < 0 || row >= table->rows || col < 0 || col >= table->cols) return 0;
    board[blank] = board[row * table->cols + col];
    board[row * table->cols + col] = 0;
    return 1;
}

/* A solvable board's distance modulo 4, from a compact table, or SLIDEBASE_DAMAGED. */
static inline int slidebase_modulo_(const slidebase_table *table, const uint8_t *board) {
    uint32_t index = (uint32_t)slidebase_blank_(board), radix = (uint32_t)table->cells;
    int byte;
    for (int i = 0; i < table->cells; i++) {
        if (board[i]) index *= --radix;
        for (int j = i + 1; j < table->cells; j++) index += board[j] && board[j] < board[i];
    }
    index /= 2;
    byte = slidebase_byte_(table, index / 8);
    if (byte < 0) return byte;
    return (byte >> index % 8 & 1) * 2 +
           (slidebase_colour_(table, board) + slidebase_colour_(table, table->goal)) % 2;
}

/* Each of these two walks a solvable board to the goal, and returns the number of moves that it has
 * written to `path`, or SLIDEBASE_DAMAGED. */
static inline int slidebase_walk_(const slidebase_table *table, uint8_t *tiles, char *path) {
    int entry = slidebase_entry_(table, tiles), distance = slidebase_claim_(table, tiles, entry);
    for (int made = 0; made < distance; made++) {
        if (!slidebase_slide_(table, tiles, entry & 3)) return SLIDEBASE_DAMAGED;
        path[made] = "udlr"[entry & 3];
        entry = slidebase_entry_(table, tiles);
        if (slidebase_claim_(table, tiles, entry) != distance - made - 1) return SLIDEBASE_DAMAGED;
    }
    return distance;
}

static inline int slidebase_walk_compact_(const slidebase_table *table, uint8_t *tiles, char *path) {
    int made = 0, modulo = slidebase_modulo_(table, tiles);
    if (modulo < 0) return modulo;
    while (memcmp(tiles, table->goal, (size_t)table->cells)) {
        int move = 0, found;
        modulo = (modulo + 3) % 4;
        for (; move < 4; move++) {
            if (!slidebase_slide_(table, tiles, move)) continue;
            found = slidebase_modulo_(table, tiles);
            if (found < 0) return found;
            if (found == modulo) break;
            slidebase_slide_(table, tiles, move ^ 1);
        }
        if (move == 4 || made == table->greatest_distance || made == SLIDEBASE_MOVES_SIZE - 1)
            return SLIDEBASE_DAMAGED;
        path[made++] = "udlr"[move];
    }
    return modulo == 0 ? made : SLIDEBASE_DAMAGED;
}

/* Opens entries that have no trailer, such as the array of `gen --format c`, full or compact; `goal`
 * has rows * cols tiles. There is no checksum to check. Returns 0 or SLIDEBASE_BAD_FILE. */
static inline int slidebase_open_entries(slidebase_table *table, const void *entries, size_t length,
                                         int rows, int cols, const uint8_t *goal) {
    uint32_t count = 1;
    memset(table, 0, sizeof *table);
    if (rows < 2 || cols < 2 || rows > SLIDEBASE_MAX_CELLS / cols) return SLIDEBASE_BAD_FILE;
    for (int n = 2; n <= rows * cols; n++) count *= (uint32_t)n;
    if (length != count && length != (count + 15) / 16) return SLIDEBASE_BAD_FILE;
    if (!slidebase_is_board_(goal, rows * cols)) return SLIDEBASE_BAD_FILE;
    table->is_compact = length != count;
    table->entries = (const uint8_t *)entries;
    table->length = (uint32_t)length;
    table->count = count;
    table->rows = rows;
    table->cols = cols;
    table->cells = rows * cols;
    /* Only 12 cells ever pass 62 moves, and knowing that spares slidebase_random some work. */
    table->greatest_distance = table->cells < 12 ? 62 : SLIDEBASE_MOVES_SIZE - 1;
    memcpy(table->goal, goal, (size_t)table->cells);
    return 0;
}

/* Opens the bytes of a .sbt file. A file of format version 1 is checked whole, now. In version 4,
 * each question checks the blocks that it reads. Returns 0, SLIDEBASE_BAD_FILE,
 * SLIDEBASE_NEWER_VERSION or SLIDEBASE_DAMAGED. After a failure, the table refuses every question. */
static inline int slidebase_open(slidebase_table *table, const void *file, size_t length) {
    const uint8_t *bytes = (const uint8_t *)file;
    uint8_t trailer[66];
    uint32_t version, count;
    size_t size, start;
    slidebase_table opened;
    memset(table, 0, sizeof *table);
    if (length < 12 || memcmp(bytes + length - 8, "SLIDETBL", 8)) return SLIDEBASE_BAD_FILE;
    version = slidebase_number_(bytes + length - 10, 2);
    if (version > 4) return SLIDEBASE_NEWER_VERSION;
    /* Versions 2 and 3 hold only other kinds of table. */
    if (version != 1 && version != 4) return SLIDEBASE_BAD_FILE;
    size = version == 4 ? 66 : 64;
    if (length < size || slidebase_number_(bytes + length - 12, 2) != size) return SLIDEBASE_BAD_FILE;
    start = length - size;
    memcpy(trailer, bytes + start, size);
    memset(trailer + size - 16, 0, 4);
    count = slidebase_number_(trailer + 8, 4);
    if (slidebase_crc_(trailer, size) != slidebase_number_(bytes + length - 16, 4) ||
        count > start || slidebase_number_(trailer + 12, 4) ||
        slidebase_open_entries(&opened, bytes, count, trailer[1], trailer[2], trailer + 16) ||
        trailer[0] != (opened.is_compact ? 3 : 1))
        return SLIDEBASE_BAD_FILE;
    for (int i = 16 + opened.cells; i < 48; i++)
        if (trailer[i]) return SLIDEBASE_BAD_FILE;
    if (version == 4) {
        if (trailer[48] != 1 || trailer[49] > 30) return SLIDEBASE_BAD_FILE;
        opened.shift = trailer[49];
        opened.checksums = bytes + count;
        if (start - count != 4 * slidebase_blocks_(&opened)) return SLIDEBASE_BAD_FILE;
    } else {
        if (start != count) return SLIDEBASE_BAD_FILE;
        if (slidebase_crc_(bytes, count) != slidebase_number_(trailer + 4, 4)) return SLIDEBASE_DAMAGED;
    }
    opened.greatest_distance = trailer[3];
    *table = opened;
    return 0;
}

/* Checks every block now, so that later questions check none and are much quicker. Returns 0,
 * SLIDEBASE_BAD_FILE or SLIDEBASE_DAMAGED. */
static inline int slidebase_check_blocks(slidebase_table *table) {
    if (!table->entries) return SLIDEBASE_BAD_FILE;
    if (!table->checksums) return 0;
    for (uint32_t block = 0; block < slidebase_blocks_(table); block++)
        if (!slidebase_block_holds_(table, block)) return SLIDEBASE_DAMAGED;
    table->checksums = NULL;
    return 0;
}

/* Writes a shortest solution as a string, and returns its length. Otherwise returns
 * SLIDEBASE_UNSOLVABLE, SLIDEBASE_BAD_BOARD, SLIDEBASE_BAD_FILE, SLIDEBASE_DAMAGED or
 * SLIDEBASE_NO_ROOM, and leaves an empty string. */
static inline int slidebase_solve(const slidebase_table *table, const uint8_t *board, size_t cells,
                                  char *moves, size_t room) {
    uint8_t tiles[SLIDEBASE_MAX_CELLS] = {0};
    char path[SLIDEBASE_MOVES_SIZE];
    int distance;
    if (room) moves[0] = '\0';
    if (!table->entries) return SLIDEBASE_BAD_FILE;
    if (cells != (size_t)table->cells || !slidebase_is_board_(board, table->cells))
        return SLIDEBASE_BAD_BOARD;
    if (slidebase_parity_(table, board) != slidebase_parity_(table, table->goal))
        return SLIDEBASE_UNSOLVABLE;
    memcpy(tiles, board, cells);
    distance = (table->is_compact ? slidebase_walk_compact_ : slidebase_walk_)(table, tiles, path);
    if (distance < 0) return distance;
    if (room <= (size_t)distance) return SLIDEBASE_NO_ROOM;
    memcpy(moves, path, (size_t)distance);
    moves[distance] = '\0';
    return distance;
}

/* The moves left, or a failure of slidebase_solve. */
static inline int slidebase_distance(const slidebase_table *table, const uint8_t *board,
                                     size_t cells) {
    char moves[SLIDEBASE_MOVES_SIZE];
    return slidebase_solve(table, board, cells, moves, sizeof moves);
}

/* The solution's first letter, 0 at the goal, or a failure of slidebase_solve. */
static inline int slidebase_next_move(const slidebase_table *table, const uint8_t *board,
                                      size_t cells) {
    char moves[SLIDEBASE_MOVES_SIZE];
    int result = slidebase_solve(table, board, cells, moves, sizeof moves);
    return result < 0 ? result : moves[0];
}

/* Only for a table whose blocks have all been checked. */
static inline int slidebase_is_at_(const slidebase_table *table, uint32_t rank, int distance) {
    uint8_t board[SLIDEBASE_MAX_CELLS] = {0};
    if (table->is_compact) {
        slidebase_unrank_(rank, board, table->cells);
        return slidebase_parity_(table, board) == slidebase_parity_(table, table->goal) &&
               slidebase_modulo_(table, board) == distance % 4 &&
               slidebase_distance(table, board, (size_t)table->cells) == distance;
    }
    if (table->entries[rank] >> 2 != distance % 63) return 0;
    if (distance % 63 + 63 > table->greatest_distance) return 1;
    slidebase_unrank_(rank, board, table->cells);
    return slidebase_claim_(table, board, table->entries[rank]) == distance;
}

/* Writes one of the boards at `distance`: a uniform one, if `random` is a uniform number. It checks
 * and scans the table, and in a compact one solves a quarter of the boards twice. Returns 0,
 * SLIDEBASE_NO_BOARD, SLIDEBASE_NO_ROOM or SLIDEBASE_DAMAGED. */
static inline int slidebase_random(const slidebase_table *table, int distance, uint64_t random,
                                   uint8_t *board, size_t room) {
    slidebase_table checked = *table;
    uint32_t boards = 0, rank;
    if (room < (size_t)table->cells) return SLIDEBASE_NO_ROOM;
    if (distance < 0 || distance > table->greatest_distance) return SLIDEBASE_NO_BOARD;
    if (slidebase_check_blocks(&checked) == SLIDEBASE_DAMAGED) return SLIDEBASE_DAMAGED;
    for (rank = 0; rank < table->count; rank++)
        if (slidebase_is_at_(&checked, rank, distance)) boards++;
    if (!boards) return SLIDEBASE_NO_BOARD;
    random %= boards;
    for (rank = 0; rank < table->count - 1; rank++)
        if (slidebase_is_at_(&checked, rank, distance) && random-- == 0) break;
    slidebase_unrank_(rank, board, table->cells);
    return slidebase_distance(&checked, board, (size_t)table->cells) == distance ? 0 : SLIDEBASE_DAMAGED;
}

#endif
