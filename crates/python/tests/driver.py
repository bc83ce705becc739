"""The package, speaking the protocol of crates/ffi/examples/solve.c."""

import sys

import slidebase

question, goal, order, metric = sys.argv[1:]
rules = {"goal": goal, "metric": metric}


def hint(board):
    found = slidebase.hint(board, **rules, order=order)
    return found and f"{found.distance} {''.join(found.next)}"


questions = {
    "solve": lambda board: slidebase.solve(board, **rules, order=order),
    "fast": lambda board: slidebase.solve(board, **rules, order=order, effort=1),
    "timeout": lambda board: slidebase.solve(board, **rules, timeout=0.05),
    "distance": lambda board: slidebase.distance(board, **rules),
    "grade": lambda board, reply: slidebase.grade(board, reply, **rules).verdict,
    "hint": hint,
}
for line in sys.stdin:
    try:
        answer = questions[question](*line.rstrip("\n").split("\t"))
        print("unsolvable" if answer is None else answer)
    except TimeoutError:
        print("timeout")
    except ValueError:
        print("invalid")
