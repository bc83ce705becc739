"""Arguments as text, which the library reads as it does any other spelling."""

import json
from collections.abc import Iterable
from typing import Any, TypeAlias

Board: TypeAlias = str | Iterable[Any]
Size: TypeAlias = str | int | tuple[int, int]


def _listed(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise ValueError(f"expected text, numbers or lists of them, not {type(value).__name__}")


def text(value: object) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return json.dumps(value, default=_listed)


def setting(goal: Board | None, size: Size | None) -> tuple[str | None, str | None]:
    return None if goal is None else text(goal), None if size is None else text(size).strip("[]")
