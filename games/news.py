"""Telling a table's sockets that something happened. News may be lost; the pulse repairs that."""

from channels.layers import get_channel_layer

from . import background


def group(table_id: int) -> str:
    return f"table.{table_id}"


def tell(table_id: int, kind: str, **details: object) -> None:
    """Send without waiting, so that a slow or failed send never holds up a move."""
    layer = get_channel_layer()
    assert layer
    message = {"type": f"table.{kind}", **details}
    background.soon(lambda: layer.group_send(group(table_id), message))
