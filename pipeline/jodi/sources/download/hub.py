"""Where the Hugging Face hub is, and who asks it, as the user has set them for its own tools."""

from huggingface_hub import constants

from jodi_formats.errors import JodiError

# Sources and manifests name this address on every machine, whatever HF_ENDPOINT says.
HUB = "https://huggingface.co"


def is_on_hub(url: str) -> bool:
    """Tell whether an address is on the hub, or on the server that stands in for it."""
    return url.startswith((f"{HUB}/", f"{_endpoint()}/"))


def hub_request(url: str) -> tuple[str, dict[str, str]]:
    """Return the address under HF_ENDPOINT, and a header with any token of `hf auth login`."""
    # Imported late, since most stages that read a source's settings never reach the hub.
    from huggingface_hub.errors import OIDCError
    from huggingface_hub.utils import get_token_to_send  # type: ignore[attr-defined]

    endpoint = _endpoint()
    if not endpoint.startswith(("http://", "https://")):
        raise JodiError(f"HF_ENDPOINT is {endpoint}, but it must start with https:// or http://.")
    if not url.startswith(f"{endpoint}/"):
        url = endpoint + url.removeprefix(HUB)
    # Not `build_hf_headers`, which also describes this machine and makes a request of its own.
    try:
        token = get_token_to_send(None)
    except OIDCError as error:
        raise JodiError(str(error)) from None
    return url, {"Authorization": f"Bearer {token}"} if token else {}


def _endpoint() -> str:
    return constants.ENDPOINT or HUB
