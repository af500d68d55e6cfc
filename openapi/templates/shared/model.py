"""How generated models are read from JSON and written back."""

import datetime
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache
from typing import Any, Self

from attrs import define, field

from .errors import InvalidInput
from .types import UNSET

Reader = Callable[[Any], Any]
"""Turns a JSON value into a field's value. `str`, `int` and `bool` only check the type."""

_PLAIN = (str, int, bool)


class OpenEnum(StrEnum):
    """The base of all enums. A value from a newer Memos is kept, and can be sent back."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        member = str.__new__(cls, value)
        member._name_ = member._value_ = value
        return member


@define(kw_only=True)
class Model:
    """The base of all models. Fields that the spec does not know are kept in `additional_properties`."""

    # An unknown field may be a secret, so it stays out of the repr.
    additional_properties: dict[str, Any] = field(factory=dict, repr=False)

    @staticmethod
    def _describe() -> dict[str, tuple[str, Reader]]:
        """For each JSON key, the attribute that holds it and its reader."""
        return {}

    @staticmethod
    def _read_additional(value: Any) -> Any:
        return value

    @classmethod
    @cache
    def wire_fields(cls) -> Mapping[str, tuple[str, Reader]]:
        """The fields that the spec knows, by JSON key. The first call imports the models they refer to."""
        return cls._describe()

    @classmethod
    def from_dict(cls, source: Mapping[str, Any]) -> Self:
        """Read decoded JSON. A null counts as absent; a wrong type is a TypeError or ValueError."""
        if type(source) is not dict and not isinstance(source, Mapping):
            raise TypeError(f"expected an object for {cls.__name__}, got {type(source).__name__}")
        fields = cls.wire_fields()
        known, additional = {}, {}
        for key, value in source.items():
            if value is None:
                continue
            if key in fields:
                name, reader = fields[key]
                # Most fields are plain, and a long scan spends its time here: spare them the call.
                known[name] = value if type(value) is reader else read(reader, value)
            else:
                additional[key] = cls._read_additional(value)
        return cls(additional_properties=additional, **known)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, without the fields that are `UNSET`."""
        known = {key: getattr(self, name) for key, (name, _) in self.wire_fields().items()}
        return to_json_object(self.additional_properties) | to_json_object(known)


def read(reader: Reader, value: Any) -> Any:
    if type(value) is reader:
        return value
    if reader in _PLAIN:
        raise TypeError(f"expected {reader.__name__}, got {type(value).__name__}")
    return reader(value)


def list_of(reader: Reader) -> Reader:
    def read_list(values: Any) -> list[Any]:
        if type(values) is not list:
            raise TypeError(f"expected a list, got {type(values).__name__}")
        return [read(reader, value) for value in values] if values else []

    return read_list


def as_is(value: Any) -> Any:
    return value


def to_json_object(values: Mapping[str, Any]) -> dict[str, Any]:
    """A body or a query as it is sent: `UNSET` and None left out, models, times and enums spelled out."""
    return {key: _to_json(value) for key, value in values.items() if value is not UNSET and value is not None}


def _to_json(value: Any) -> Any:
    if isinstance(value, Model):
        return value.to_dict()
    if isinstance(value, list | tuple):
        return [_to_json(item) for item in value]
    if isinstance(value, datetime.datetime):
        if value.utcoffset() is None:
            raise InvalidInput(f"The time {value} has no time zone. Give it a tzinfo, such as datetime.UTC.")
        # RFC 3339 has no room for the odd seconds in some zones' early offsets.
        return value.astimezone(datetime.UTC).isoformat().replace("+00:00", "Z")
    return str(value) if isinstance(value, str) else value
