"""Writing a PNG of 256 colours, which flat artwork fits at a fraction of the weight."""

import struct
import zlib

import numpy as np


def indexed_png(rgba: bytes, width: int) -> bytes:
    """Encode opaque pixels, given as four bytes each, row by row."""
    packed = np.frombuffer(rgba, "<u4")
    distinct, which, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colours = distinct.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int64)

    # Keep adding the colour that is worst served so far: the inks come first, then their blends.
    palette = bytearray()
    error = np.full(len(colours), 1 << 20)
    nearest = np.zeros(len(colours), np.uint8)
    for entry in range(256):
        chosen = colours[np.argmax(error * counts)]
        palette.extend(chosen.tolist())
        distance = ((colours - chosen) ** 2).sum(axis=1)
        nearest[distance < error] = entry
        error = np.minimum(error, distance)

    rows = nearest[which].reshape(-1, width)
    unfiltered = b"".join(b"\0" + row.tobytes() for row in rows)
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">2I5B", width, len(rows), 8, 3, 0, 0, 0))
        + _chunk(b"PLTE", bytes(palette))
        + _chunk(b"IDAT", zlib.compress(unfiltered, 9))
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
