"""The Python reader, speaking the protocol of xtask/src/readers/conformance.rs."""

import sys

from slidebase import Table, TableError


def answer(table, words):
    if words[:1] == ["random"]:
        return " ".join(map(str, table.random_board(int(words[1]))))
    board = [int(word) for word in words]
    moves = table.solve(board)
    if moves is None:
        return "unsolvable"
    return f"{table.distance(board)},{table.next_move(board)},{moves}"


try:
    table = Table(sys.argv[1])
except TableError:
    print("refused")
    sys.exit()
for line in sys.stdin:
    try:
        print(answer(table, line.split()))
    except ValueError:
        print("invalid")
    except TableError:
        print("damaged")
