"""Tables that come a piece at a time, since the whole may not fit in memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import polars as pl

# Each call starts again from the first frame.
Frames = Callable[[], Iterator[pl.DataFrame]]

_LARGE_FRAME = 7 * 2**20  # bytes


def no_frames() -> Iterator[pl.DataFrame]:
    """Yield nothing. It is the `Frames` of a table that has no later pieces."""
    return iter(())


def first_and_later(read: Frames) -> tuple[pl.DataFrame, Frames]:
    """Read the first frame now, and return it with a way to read the others later.

    `read` must give at least one frame. No file stays open: it is read again for the later ones.
    """
    frames = read()
    first = next(frames)
    # A large frame is seldom the last, and looking would cost as much as it could save.
    has_more = first.estimated_size() > _LARGE_FRAME or next(frames, None) is not None
    if not has_more:
        return first, no_frames
    return first, lambda: islice(read(), 1, None)


def in_pieces(frames: Iterable[pl.DataFrame], height: int) -> Iterator[pl.DataFrame]:
    """Yield the same rows, `height` at a time but for the last piece.

    If the frames have no rows, there is one empty piece.
    """
    held = None  # the rows that do not yet fill a piece
    is_first = True
    for frame in frames:
        held = frame if held is None else pl.concat([held, frame])
        while held.height >= height:
            yield held[:height]
            held = held[height:]
            is_first = False
    if held is not None and (held.height or is_first):
        yield held


def prefetched(frames: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Yield the frames, making the next in a thread while the caller works on this one."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, frames, None)
        while (frame := coming.result()) is not None:
            coming = thread.submit(next, frames, None)
            yield frame


def compact_copy(rows: pl.DataFrame) -> pl.DataFrame:
    """Copy rows into fresh memory. A few filtered rows would keep all their table's text alive.

    The text then lies in the order of the rows, which also makes it quicker to read.
    """
    # Arrow's older form of text has no views, so the text is copied end to end.
    return rows.with_columns(
        pl.Series(column.name, column.to_arrow(compat_level=pl.CompatLevel.oldest()), column.dtype)
        for column in rows
        if column.dtype in (pl.String, pl.List(pl.String))
    )


def even_sample(rows: pl.DataFrame, count: int) -> pl.DataFrame:
    """Take about `count` rows from all over the frame."""
    step = rows.height // count
    if step % 2 == 0:
        step += 1  # an odd step meets both of two kinds of row that take turns
    return rows.gather_every(step)
