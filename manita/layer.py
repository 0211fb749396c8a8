"""The channel layer of a single process."""

from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    """The stock layer scans every group on each message, and drops members that have grown old.

    Ours has one channel, which is always read and leaves its groups by itself.
    """

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # The stock method starts a task for each member.
        for channel in self.groups.get(group, ()):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        pass
