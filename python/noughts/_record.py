"""What all results share: they are read from the core's JSON, shown briefly, and made plain."""

import inspect
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NewType, Self, dataclass_transform, get_args, get_origin

from _noughts.core import Position

Cell = NewType("Cell", int)
"""Counted from 0. The JSON counts from 1."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True, repr=False)
class Record:
    _kinds: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, repr=False)(cls)
        cls._kinds = inspect.get_annotations(cls)

    def to_dict(self) -> dict[str, Any]:
        """Its fields as plain data, ready for JSON or pandas."""
        return {name: plain(getattr(self, name)) for name in self._kinds if name != "report"}

    def __repr__(self) -> str:
        shown = ((one.name, getattr(self, one.name)) for one in fields(self) if one.repr)
        parts = (f"{name}={brief(value)}" for name, value in shown if value is not None)
        return f"{type(self).__name__}({', '.join(parts)})"

    @classmethod
    def _read(cls, found: dict[str, Any], board: str) -> Self:
        return cls(*(read(kind, found.get(name), board) for name, kind in cls._kinds.items()))


def read(kind: Any, value: Any, board: str) -> Any:
    """A piece of JSON as the type that its field declares."""
    if value is None or kind in (int, float, bool, str):
        return value
    if kind is Cell:
        return int(value) - 1
    if kind is Position:
        return value if isinstance(value, Position) else Position._read(value, board)
    container, parts = get_origin(kind), get_args(kind)
    if container is None:
        return kind._read(value, board)
    if container is list:
        return [read(parts[0], item, board) for item in value]
    if container is dict:
        return {read(parts[0], key, board): item for key, item in value.items()}
    return read(parts[0], value, board) if type(None) in parts else value


def plain(value: Any) -> Any:
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, Record):
        return value.to_dict()
    return str(value) if isinstance(value, Position) else value


def brief(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else repr(value)
