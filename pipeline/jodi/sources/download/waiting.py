"""How long a busy server asks its clients to wait."""

import time
from email.utils import mktime_tz, parsedate_tz

import httpx2


def seconds_asked(headers: httpx2.Headers) -> float:
    """The longer of `Retry-After` and the time until a used-up `RateLimit` is reset, or 0."""
    from huggingface_hub.utils import parse_ratelimit_headers  # type: ignore[attr-defined]

    waits = [0.0]
    retry_after = headers.get("Retry-After", "")
    if retry_after.isdecimal():
        waits.append(float(retry_after))
    elif until := _timestamp(retry_after):
        # By the server's own clock, since this machine's may be wrong.
        waits.append(until - (_timestamp(headers.get("Date", "")) or time.time()))
    limit = parse_ratelimit_headers(headers)
    if limit and not limit.remaining:
        waits.append(limit.reset_in_seconds)
    return max(waits)


def _timestamp(date: str) -> float | None:
    try:
        parsed = parsedate_tz(date)
        return mktime_tz(parsed) if parsed else None
    except (ValueError, OverflowError):
        return None
