"""The marker for a field that is not there."""

from typing import Final, Literal


class Unset:
    """The type of `UNSET`: a field that Memos left out or sent as null, or one that is not to be sent."""

    def __bool__(self) -> Literal[False]:
        return False

    def __repr__(self) -> str:
        return "UNSET"

    def __reduce__(self) -> str:
        # Copies and pickles of a model must keep the one instance, since it is compared by identity.
        return "UNSET"


UNSET: Final = Unset()
