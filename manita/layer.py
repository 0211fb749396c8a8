"""The channel layer of a single process."""

import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 10


class LocalChannelLayer(InMemoryChannelLayer):
    """The stock layer scans every channel on each message. This one does so now and then."""

    swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self.swept_at > SWEEP_SECONDS:
            self.swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
