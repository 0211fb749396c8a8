"""The channel layer of a single process."""

from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    """The stock layer scans every group on each message, and drops members that have grown old.

    Ours has one channel, which is always read and leaves its groups by itself.
    """

    def _clean_expired(self) -> None:
        pass
