"""Why a model's service gave no usable reply."""

import re

import httpx2

LONGEST_REASON = 400


class ModelError(Exception):
    """`kind` and `provider_type` are safe to log. `reason` is not: it can quote the request."""

    def __init__(
        self,
        kind: str,
        *,
        is_temporary: bool = True,
        wait: float | None = None,
        provider_type: str | None = None,
        reason: str = "",
    ) -> None:
        super().__init__(kind)
        self.kind = kind
        self.is_temporary = is_temporary  # Whether trying again may help.
        self.wait = wait
        self.provider_type = provider_type
        self.reason = reason


def from_response(response: httpx2.Response, *, key: str) -> ModelError:
    """An error status, with the provider's own words for it, less the API key."""
    status = response.status_code
    details = _details(response)
    message = details.get("message")
    reason = " ".join(message.split()) if isinstance(message, str) else ""
    if key:
        reason = reason.replace(key, "(the key)")
    return ModelError(
        f"http_{status}",
        is_temporary=status in (408, 409, 429) or status >= 500,
        wait=_seconds(response.headers.get("retry-after", "")),
        provider_type=_identifier(details.get("code")) or _identifier(details.get("type")),
        reason=reason[:LONGEST_REASON],
    )


def _details(response: httpx2.Response) -> dict[str, object]:
    """Most services put an object under "error". Some put a sentence there, or nest nothing."""
    try:
        body = response.json()
    except ValueError:
        return {}
    details = body.get("error", body) if isinstance(body, dict) else None
    return details if isinstance(details, dict) else {"message": details}


def _identifier(value: object) -> str | None:
    """Only a name such as `billing_error`, so that no other text can reach the log."""
    return value if isinstance(value, str) and re.fullmatch("[A-Za-z_]{1,60}", value) else None


def _seconds(retry_after: str) -> float | None:
    """The header may also be a date, which is ignored."""
    return float(retry_after) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after) else None
