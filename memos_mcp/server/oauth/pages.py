"""The pages that people see. They run no script and load nothing."""

import secrets
from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def page(
    template: str, *, status: int = 200, headers: Mapping[str, str] | None = None, **values: object
) -> HTMLResponse:
    nonce = secrets.token_urlsafe(16)
    # No form-action: browsers hold every redirect after the form to it, the client's own onward ones too.
    policy = f"default-src 'none'; style-src 'nonce-{nonce}'; base-uri 'none'; frame-ancestors 'none'"
    protection = {
        "Content-Security-Policy": policy,
        "X-Frame-Options": "DENY",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        # With no-referrer, browsers would post our own form with `Origin: null`.
        "Referrer-Policy": "same-origin",
    }
    html = _TEMPLATES.get_template(template).render(nonce=nonce, **values)
    return HTMLResponse(html, status, {**protection, **(headers or {})})


def dead_end(reason: str, *, status: int = 400) -> HTMLResponse:
    return page("dead_end.html", status=status, reason=reason)
