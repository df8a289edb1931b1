"""Tables that come a piece at a time, since the whole may not fit in memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import polars as pl

# Each call starts again from the first frame.
Frames = Callable[[], Iterator[pl.DataFrame]]

_LARGE_FRAME = 7 * 2**20  # bytes


def no_frames() -> Iterator[pl.DataFrame]:
    return iter(())


def first_and_later(read: Frames) -> tuple[pl.DataFrame, Frames]:
    """`read` gives at least one frame. The later ones are read again when they are wanted."""
    frames = read()
    first = next(frames)
    # A large frame is seldom the last, and looking would cost as much as it could save.
    has_more = first.estimated_size() > _LARGE_FRAME or next(frames, None) is not None
    return first, (lambda: islice(read(), 1, None)) if has_more else no_frames


def in_pieces(frames: Iterable[pl.DataFrame], height: int) -> Iterator[pl.DataFrame]:
    """The same rows, `height` at a time but for the last piece. No rows make one empty piece."""
    held, is_first = None, True
    for frame in frames:
        held = frame if held is None else pl.concat([held, frame])
        while held.height >= height:
            yield held[:height]
            held, is_first = held[height:], False
    if held is not None and (held.height or is_first):
        yield held


def prefetched(frames: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Make the next frame while the caller works on this one."""
    with ThreadPoolExecutor(1) as beside:
        coming = beside.submit(next, frames, None)
        while (frame := coming.result()) is not None:
            coming = beside.submit(next, frames, None)
            yield frame


def compact_copy(rows: pl.DataFrame) -> pl.DataFrame:
    """A few filtered rows would otherwise keep all of their table's text in memory."""
    return pl.read_ipc_stream(rows.write_ipc_stream(None).getvalue())


def even_sample(rows: pl.DataFrame, count: int) -> pl.DataFrame:
    """About `count` rows from all over. An odd step meets both of two kinds that alternate."""
    return rows.gather_every(rows.height // count | 1)
