"""What every request must pass before it reaches a route, and the headers that every answer carries."""

import re
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gourdian_cli.server.address import Address

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address may hold the secret
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """A foreign Host is another site's name pointed at this machine. A foreign Origin is its script."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if "ETag" in headers else "no-store"
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        answer = self._app if refusal is None else PlainTextResponse(refusal, 403)
        await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers, root = Headers(scope=scope), self._address.root
        host = headers.get("host", "").lower()
        if re.sub(r":\d+$", "", host) not in self._address.hosts:
            return "The Host header is not this server's. Use the address that `gourdian serve` printed."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The Origin header is another site's, and only Gourdian's own page may ask."
        if headers.get("sec-fetch-site") == "cross-site" and headers.get("sec-fetch-dest") != "document":
            return "Another site may link to this page, but not load it."
        if not compare_digest(f"{scope['path']}/"[: len(root)].encode(), root.encode()):
            return "The address lacks its secret. Scan the QR code that `gourdian serve --lan` printed."
        return None
