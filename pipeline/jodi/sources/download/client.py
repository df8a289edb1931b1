"""The only code that touches the network. With JODI_MIRROR set, it touches only the mirror."""

import json
import os
import re
import shutil
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import httpx2
import socksio
import stamina
from pydantic import Field
from rich import progress
from rich.console import Console

from jodi.config.settings import Settings
from jodi.sources.download.hub import hub_request, is_on_hub
from jodi_formats.errors import JodiError

_Result = TypeVar("_Result")
_LONGEST_WAIT = 600  # seconds; the hub counts requests in windows of five minutes
_console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
# Or stamina would log each retry in a form that is meant for programs.
stamina.instrumentation.set_on_retry_hooks(
    [lambda retry: _console.print(f"  {retry.caused_by}; trying again in {retry.wait_for:.0f} s")]
)


class DownloadSettings(Settings):
    """The `downloads` section: how Jodi waits for a server, and how often it tries again."""

    timeout: float = Field(
        30, gt=0, description="The seconds of silence after which an attempt fails."
    )
    attempts: int = Field(5, ge=1, le=20, description="How many times Jodi tries each file.")
    wait: float = Field(
        1,
        ge=0,
        description="The seconds before the first retry. The wait then doubles each time, unless "
        "the server asks for another pause.",
    )
    user_agent: str = Field(
        f"jodi/{version('jodi')}",
        description="The name that Jodi gives to servers. manythings.org refuses some names.",
    )


class DownloadError(JodiError):
    """A request failed. `status` is the HTTP status, if the server gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def is_refusal(self) -> bool:
        """Whether the site has turned this client away, and may still serve a browser."""
        return self.status in (401, 403, 406)


class _TransientError(Exception):
    """Worth another attempt, after `wait` seconds if the server has asked for that."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


_PASSING_FAULTS = (httpx2.TransportError, socksio.SOCKSError, _TransientError)


class Client:
    """Fetches addresses, or their copies on the mirror: a folder or another server."""

    def __init__(self, settings: DownloadSettings) -> None:
        self.settings = settings
        self.mirror = os.environ.get("JODI_MIRROR", "")
        self._folder = None  # the mirror, if it is a folder
        if self.mirror and not re.match("https?://", self.mirror, re.IGNORECASE):
            self._folder = Path(self.mirror.removeprefix("file://")).expanduser()

    def json(self, url: str) -> Any:
        """Return an API's answer, parsed."""

        def read(http: httpx2.Client, address: str) -> bytes:
            return _checked(http.get(address)).content

        body = self._in_folder(url).read_bytes() if self._folder else self._retrying(url, read)
        try:
            return json.loads(body)
        except ValueError:
            raise DownloadError(f"{url} did not answer with JSON.") from None

    def download(self, url: str, partial: Path, versioned: bool) -> None:
        """Complete `partial`, keeping the bytes it has if they are surely of the same file."""
        _console.print(f"Fetching {url}" + (" from the mirror" if self.mirror else ""))
        if self._folder:
            shutil.copyfile(self._in_folder(url), partial)
        else:
            self._retrying(url, lambda http, address: _stream(http, address, partial, versioned))

    def _in_folder(self, url: str) -> Path:
        assert self._folder
        if not self._folder.is_dir():
            raise DownloadError(f"JODI_MIRROR is {self.mirror}, which is not a folder or a URL.")
        parsed = httpx2.URL(url)
        path = self._folder / parsed.netloc.decode() / parsed.path.lstrip("/")
        if not path.is_file():
            raise DownloadError(f"The mirror has no {path} for {url}.", status=404)
        return path

    def _retrying(self, url: str, request: Callable[[httpx2.Client, str], _Result]) -> _Result:
        """Call `request` with a connection and the address to use, until it works or cannot."""
        settings = self.settings
        headers = {"User-Agent": settings.user_agent, "Accept-Encoding": "identity"}
        if self.mirror:
            url = f"{self.mirror.rstrip('/')}/{url.partition('://')[2]}"
        elif is_on_hub(url):
            url, authorisation = hub_request(url)
            headers |= authorisation  # httpx2 drops it when a redirect leaves the host
        retry = stamina.retry(
            on=_retry_or_wait,
            attempts=settings.attempts,
            timeout=None,
            wait_initial=settings.wait,
            wait_jitter=settings.wait,
            wait_max=30,
        )
        try:
            with self._connect(headers) as http:
                return retry(request)(http, url)
        except _PASSING_FAULTS as error:
            raise DownloadError(
                f"{url} failed after {settings.attempts} attempts ({str(error) or 'no answer'}). "
                "Check the connection, and the proxy if you use one, and run again."
            ) from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise DownloadError(f"{url} cannot be fetched ({error}).") from None

    def _connect(self, headers: dict[str, str]) -> httpx2.Client:
        """Open a client that goes through the proxy that the environment names, if any."""
        try:
            return httpx2.Client(
                headers=headers,
                timeout=self.settings.timeout,
                follow_redirects=True,
                event_hooks={"request": [self._stay_on_mirror]},
            )
        except UnicodeError:
            raise DownloadError(
                "The hub's token or `user_agent` has a character that is not ASCII. Set it again."
            ) from None
        except (ValueError, httpx2.InvalidURL) as error:
            raise DownloadError(
                f"The proxy cannot be used ({error}). Write ALL_PROXY, HTTPS_PROXY and HTTP_PROXY "
                "as socks5://host:port or http://host:port."
            ) from None

    def _stay_on_mirror(self, request: httpx2.Request) -> None:
        if self.mirror and request.url.netloc != httpx2.URL(self.mirror).netloc:
            raise DownloadError(f"The mirror redirects to {request.url}, which is outside it.")


def _retry_or_wait(error: BaseException) -> bool | float:
    """Tell stamina whether to try again, or else after how many seconds to do so."""
    if isinstance(error, _TransientError) and error.wait:
        return error.wait
    return isinstance(error, _PASSING_FAULTS)


def _checked(response: httpx2.Response) -> httpx2.Response:
    """Return a successful response. For any other, raise an error that says whether to retry."""
    status = response.status_code
    if status >= 500 or status in (408, 429):
        wait = seconds_asked(response.headers)
        if wait > _LONGEST_WAIT:
            raise DownloadError(
                f"{response.url} answered HTTP {status}, and asks for a pause of "
                f"{wait / 60:,.0f} minutes. Run again after that."
            )
        raise _TransientError(f"HTTP {status}", wait)
    if not response.is_success:
        raise DownloadError(f"{response.url} answered HTTP {status}.", status)
    return response


def seconds_asked(headers: httpx2.Headers) -> float:
    """Return how long a busy server asks its clients to wait, or 0.

    That is the longer of `Retry-After` and the time until a used-up `RateLimit` is reset.
    """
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


def _stream(http: httpx2.Client, url: str, partial: Path, versioned: bool) -> None:
    """Make one attempt to complete `partial`, asking only for the bytes that it lacks."""
    stamp = partial.with_suffix(".stamp")  # the server's name for the version that `partial` is of
    validator = stamp.read_text() if stamp.exists() else ""
    can_resume = partial.exists() and (validator or versioned)
    have = partial.stat().st_size if can_resume else 0
    headers = {"Range": f"bytes={have}-"} if have else {}
    if have and validator:
        headers["If-Range"] = validator
    with http.stream("GET", url, headers=headers) as response:
        status = response.status_code
        span = response.headers.get("Content-Range", "")  # as in "bytes 100-999/1000"
        if status == 416 or (status == 206 and not span.startswith(f"bytes {have}-")):
            partial.unlink(missing_ok=True)
            raise _TransientError("the server cannot resume here")
        _checked(response)
        if status != 206:  # the server is sending the whole file
            have = 0
        length = response.headers.get("Content-Length")
        bar = progress.Progress(
            progress.BarColumn(),
            progress.DownloadColumn(),
            progress.TransferSpeedColumn(),
            progress.TimeRemainingColumn(),
            console=_console,
        )
        with bar, partial.open("ab" if have else "wb") as file:
            if not have:
                etag = response.headers.get("ETag", "W/")  # a weak tag cannot vouch for bytes
                modified = response.headers.get("Last-Modified", "")
                stamp.write_text(modified if etag.startswith("W/") else etag)
            task = bar.add_task("", completed=have, total=have + int(length) if length else None)
            for chunk in response.iter_bytes():
                bar.advance(task, file.write(chunk))
    total = span.rpartition("/")[2]
    if total.isdigit() and partial.stat().st_size < int(total):
        raise _TransientError("the server sent only a part")
    stamp.unlink(missing_ok=True)
