"""The sign-in, assembled. Whatever is wrong with its settings stops start-up here."""

from starlette.routing import Route

from memos_mcp.errors import SetupError
from memos_mcp.server.http.callers import SignIn
from memos_mcp.server.http.site import Site, is_loopback
from memos_mcp.server.oauth import endpoints, metadata
from memos_mcp.server.oauth.consent import Consent
from memos_mcp.server.oauth.key import Key
from memos_mcp.server.oauth.provider import Provider
from memos_mcp.state.clients import Clients
from memos_mcp.tasks.toolkit import Toolkit


async def open_sign_in(toolkit: Toolkit, site: Site) -> tuple[SignIn, list[Route]]:
    base = site.public
    if not base:
        raise SetupError("--oauth needs --public-url: this server's address as clients and browsers see it.")
    if not (base.origin.startswith("https:") or is_loopback(base.host)):
        raise SetupError(
            "--oauth needs a --public-url that starts with https://, since people type their tokens there. "
            "Put a proxy with TLS in front; http:// will do on loopback only."
        )
    key = await _key(toolkit)
    provider = Provider(toolkit, base, key)
    routes = metadata.routes(base) + endpoints.routes(toolkit, provider, Consent(toolkit, provider, key))
    return SignIn(resolve=provider.resolve, challenge=metadata.challenge(base)), routes


async def _key(toolkit: Toolkit) -> Key:
    file, folder = toolkit.config.secret_file, toolkit.config.state_folder
    if not file:
        raise SetupError("--oauth needs --secret-file. Make one with: memos-mcp secret FILE")
    key = Key(file, state_folder=folder)
    if not key.fits(await Clients(toolkit.database, toolkit.clock).key_proof(key.seal("proof", ""))):
        raise SetupError(
            f"--secret-file: {file} is not the key of the sign-ins in {folder}. Give the key that was used "
            f"before. If it is lost, end them all with: memos-mcp grants --revoke all --state-dir {folder}"
        )
    return key
