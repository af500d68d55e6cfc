"""Models that turn text into vectors: one on this computer, or one behind an OpenAI-compatible endpoint."""

import math
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Protocol

import anyio
import anyio.to_thread
import httpx

from memos_mcp.api.pool import Pool
from memos_mcp.config import Config
from memos_mcp.errors import SetupError

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_POLL_SECONDS = 0.05


class Embedder(Protocol):
    """Failures are `SetupError`s, and hold neither the key nor any text that was sent."""

    # Tells this model's vectors from another's.
    name: str

    async def load(self) -> None: ...
    async def embed(self, texts: Sequence[str], *, query: bool = False) -> list[list[float]]:
        """A vector of length 1 for each text."""

    async def aclose(self) -> None: ...


def embedder(model: str, config: Config) -> Embedder:
    if config.embeddings_url:
        return _Endpoint(model, config.embeddings_url, config)
    return _Local(DEFAULT_MODEL if model.casefold() == "local" else model)


class _Local:
    def __init__(self, model: str) -> None:
        folder = Path(model).expanduser()
        self.name = str(folder.resolve()) if folder.is_dir() else model
        self._model: Any = None
        # The tokenizer serves one thread at a time.
        self._turn = anyio.CapacityLimiter(1)

    async def load(self) -> None:
        opened: Future[Any] = Future()

        def work() -> None:
            try:
                opened.set_result(self._open())
            except SetupError as error:
                opened.set_exception(error)

        # A download can take minutes, and Python would wait for a pool's thread before it exits.
        threading.Thread(target=work, daemon=True).start()
        while not opened.done():
            await anyio.sleep(_POLL_SECONDS)
        self._model = opened.result()

    def _open(self) -> Any:
        try:
            from sentence_transformers import SentenceTransformer

            # Some models are stored at half precision, which most CPUs run many times slower.
            return SentenceTransformer(self.name).float()
        except ImportError as error:
            raise SetupError(
                "A local model needs the extra: run `pip install '.[embeddings]'` in the clone, "
                "or name an endpoint with --embeddings-url."
            ) from error
        except Exception as error:
            raise SetupError(
                f"The model {self.name} did not load ({type(error).__name__}). Check that --embeddings names "
                "a sentence-transformers model or its folder, and that Hugging Face can be reached."
            ) from error

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> list[list[float]]:
        encode = self._model.encode_query if query else self._model.encode_document
        try:
            vectors = await anyio.to_thread.run_sync(
                lambda: encode(list(texts), show_progress_bar=False), limiter=self._turn
            )
            return [_unit(vector) for vector in vectors.tolist()]
        except Exception as error:
            raise SetupError(f"The model {self.name} failed ({type(error).__name__}).") from error

    async def aclose(self) -> None:
        self._model = None


class _Endpoint:
    def __init__(self, model: str, url: str, config: Config) -> None:
        self.name = f"{model} {url}"
        self._model, self._url, self._key = model, url, config.embeddings_key
        # A client of its own: nothing that is meant for Memos goes here.
        self._client = httpx.AsyncClient(
            transport=Pool(ca_file=config.ca_file), timeout=config.timeout_ms / 1000
        )

    async def load(self) -> None:
        pass

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> list[list[float]]:
        try:
            response = await self._client.post(
                _route(self._url),
                json={"model": self._model, "input": list(texts)},
                headers={"Authorization": f"Bearer {self._key}"} if self._key else None,
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise SetupError(
                f"The embeddings endpoint did not answer ({type(error).__name__}). "
                "Check --embeddings-url, and that the service runs."
            ) from None
        if not response.is_success:
            denied = response.status_code in (401, 403)
            check = (
                "MEMOS_EMBEDDINGS_KEY" if denied else "--embeddings, --embeddings-url and the service's log"
            )
            raise SetupError(f"The embeddings endpoint answered HTTP {response.status_code}. Check {check}.")
        try:
            items = sorted(response.json()["data"], key=lambda item: item.get("index", 0))
            return [_unit(item["embedding"]) for item, _ in zip(items, texts, strict=True)]
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise SetupError(
                "The embeddings endpoint did not answer with a vector for each text. "
                "Check that --embeddings-url is an OpenAI-compatible API, such as http://localhost:11434/v1."
            ) from None

    async def aclose(self) -> None:
        await self._client.aclose()


def _route(base: str) -> httpx.URL:
    url = httpx.URL(base)
    path = url.path.rstrip("/") or "/v1"
    return url.copy_with(path=path.removesuffix("/embeddings") + "/embeddings")


def _unit(vector: Sequence[float]) -> list[float]:
    length = math.hypot(*vector)
    if not (vector and math.isfinite(length)):
        raise ValueError("not a vector")
    return [value / (length or 1) for value in vector]
