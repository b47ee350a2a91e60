"""Compressed files in `.cache/`. Each has a checksum, so one that is damaged or half written counts as missing."""

from contextlib import suppress
from pathlib import Path

import zstandard

_PACKER, _UNPACKER = zstandard.ZstdCompressor(write_checksum=True), zstandard.ZstdDecompressor()


def read_packed(file: Path) -> bytes | None:
    with suppress(FileNotFoundError, zstandard.ZstdError):
        # As a stream, since a damaged header may claim any size.
        unpacker = _UNPACKER.decompressobj()
        data = unpacker.decompress(file.read_bytes())
        return data if unpacker.eof else None
    return None


def write_packed(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)  # to overwrite would make ext4 wait for the disk
    file.write_bytes(_PACKER.compress(data))
