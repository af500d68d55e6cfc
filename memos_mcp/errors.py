"""What can go wrong on our side. What Memos or the network report is in `memos_client.errors`."""

from memos_client.errors import MemosError


class Refused(MemosError):
    """The request cannot be carried out as given. The message says why, and what to send instead."""


class Unsupported(Refused):
    """This Memos release is not supported, or lacks the feature."""


class SetupError(MemosError):
    """A setting, a local file or the state folder is wrong: the person who runs us must mend it."""


class OutcomeUnknown(MemosError):
    """A write was sent and no trustworthy answer came back, so it may or may not have been applied."""


class Upgraded(MemosError):
    """Memos changed release under us, and did not run the request. The next connection detects it anew."""
