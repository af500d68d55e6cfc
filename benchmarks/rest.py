"""The floors: each job in the fewest REST calls, on one kept connection, doing nothing but read JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from benchmarks.corpus import MONTH, WORD, Note

Json = dict[str, Any]

HAS_WORD = f'content.contains("{WORD}")'
IN_MONTH = f'created_ts >= timestamp("{MONTH[0]:%FT%TZ}") && created_ts < timestamp("{MONTH[1]:%FT%TZ}")'


def id_of(memo: Json) -> str:
    return str(memo["name"]).removeprefix("memos/")


class Rest:
    def __init__(self, url: str, user: str, token: str) -> None:
        self.url, self.user, self.token = url, user, token
        self.http = httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=120, trust_env=False
        )

    def close(self) -> None:
        self.http.close()

    def call(self, method: str, path: str, body: Json | None = None, **query: str | int) -> Json:
        answer: Json = (
            self.http.request(method, f"/api/v1{path}", json=body, params=query).raise_for_status().json()
        )
        return answer

    def create(self, note: Note) -> None:
        time = f"{note.created:%FT%TZ}"
        body = {"content": note.content, "visibility": "PRIVATE", "createTime": time, "updateTime": time}
        self.call("POST", "/memos", body, memoId=note.id)

    def content(self, memo: str) -> str:
        return str(self.call("GET", f"/memos/{memo}")["content"])

    def write(self, memo: str, content: str) -> None:
        self.call("PATCH", f"/memos/{memo}", {"content": content}, updateMask="content,update_time")

    def append(self, memo: str, text: str) -> None:
        self.write(memo, f"{self.content(memo)}\n\n{text}")

    def search(self, clause: str) -> list[Json]:
        return list(self.call("GET", "/memos", filter=self._own(clause), pageSize=20)["memos"])

    def scan(self, clause: str = "") -> Iterator[Json]:
        """Keyset paging, oldest first, which Memos serves faster. No two seeded notes share a second."""
        bound = ""
        while True:
            page = self.call(
                "GET", "/memos", filter=self._own(bound, clause), pageSize=1000, orderBy="create_time asc"
            )
            yield from page["memos"]
            if not page["nextPageToken"]:
                return
            bound = f'created_ts > timestamp("{page["memos"][-1]["createTime"]}")'

    def export(self, folder: Path) -> None:
        for memo in self.scan():
            (folder / f"{id_of(memo)}.md").write_bytes(memo["content"].encode())

    def _own(self, *clauses: str) -> str:
        return " && ".join(filter(None, [f'creator == "users/{self.user}"', *clauses]))
