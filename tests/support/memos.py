"""The object behind the `memos` fixture."""

import base64
import copy
from contextlib import ExitStack
from datetime import UTC, datetime

import httpx
import pytest

from .instances import FEATURES
from .loopback import serving
from .wire import FAULTS, Trigger, Wire, is_write

KNOWN_FEATURES = set().union(*FEATURES.values())


def id_of(resource):
    """`abc` from `memos/abc`, or from JSON with that name."""
    return (resource["name"] if isinstance(resource, dict) else resource).rpartition("/")[2]


def _moment(value):
    value = datetime.fromisoformat(value) if isinstance(value, str) else value
    return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def _stamp(value):
    return _moment(value).isoformat().replace("+00:00", "Z")


def _wire_fields(fields):
    """Our keyword arguments as {mask path: JSON value}."""
    wire = {}
    for key, value in fields.items():
        match key:
            case "archived":
                wire["state"] = "ARCHIVED" if value else "NORMAL"
            case "created" | "updated":
                wire[f"{key[:-1]}_time"] = value and _stamp(value)
            case "visibility":
                wire[key] = value and value.upper()
            case "space":
                wire[key] = value and f"spaces/{id_of(value)}"
            case "location" if isinstance(value, str):
                wire[key] = {"placeholder": value, "latitude": 48.85, "longitude": 2.35}
            case "attachments":
                wire[key] = [{"name": f"attachments/{id_of(each)}"} for each in value]
            case _:
                wire[key] = value
    return wire


def _body(wire_fields):
    return {key.replace("_time", "Time"): value for key, value in wire_fields.items() if value is not None}


class Memos:
    """One user's account, driven by raw REST and so independent of our client.

    `url`, `token` and `user` (the user name) are for the product. `release` is "0.30", "0.31", "26.11",
    or "dev" for a real source build; prefer `has` to comparing it. `real` says if this is a real server,
    and `sandbox` is None if so. `router` is the respx router, for routes to made-up hosts.

    Ids are bare (`abc`). A time is a datetime or an ISO string, and is UTC unless it says otherwise.
    The helpers are synchronous. They are not recorded, faulted or rate-limited: only the product is.
    """

    def __init__(self, wire):
        self.router, self._instance = wire, wire.instance
        self.url, self.real, self.sandbox = wire.instance.url, wire.instance.real, wire.instance.sandbox
        self._clean_up = ExitStack()
        self._sign_up(admin=False)

    @classmethod
    def on(cls, instance):
        """Use as a context manager: inside it, httpx calls to the instance go through the checked wire."""
        return cls(Wire(instance))

    def __enter__(self):
        self._clean_up.enter_context(self.router)
        return self

    def __exit__(self, *_):
        self._clean_up.close()
        if violations := dict.fromkeys(self.router.violations):
            pytest.fail("Exchanges broke the spec:\n" + "\n".join(violations), pytrace=False)

    def _sign_up(self, *, admin):
        self.is_admin = admin
        self.user, self.token = self._instance.add_user(admin=admin)
        if self.real:
            self._clean_up.callback(self._leave)
        return self

    def _leave(self):
        if self.has("spaces"):
            for space in self.json("GET", "/spaces")["spaces"]:
                self.request("DELETE", f"/{space['name']}")
        self._instance.remove_user(self.user)

    def other_user(self):
        """A new ordinary user of the same instance."""
        return copy.copy(self)._sign_up(admin=False)

    def admin(self):
        """A new admin of the same instance."""
        return copy.copy(self)._sign_up(admin=True)

    # The release

    @property
    def release(self):
        return self._instance.release

    def has(self, feature):
        """One of `instances.FEATURES`. On 26.11 only an admin has `zip_export`."""
        assert feature in KNOWN_FEATURES, f"{feature!r} is not one of {sorted(KNOWN_FEATURES)}"
        if feature == "zip_export" and self.release == "26.11":
            return self.is_admin
        return feature in FEATURES[self.release]

    def need(self, feature):
        if not self.has(feature):
            pytest.skip(f"Memos {self.release} has no {feature}")

    # Raw REST

    def request(self, method, path, body=None, *, token=None, **query):
        """The response, whatever its status. `path` is under the API's prefix unless it starts `/file/`."""
        prefix = "" if path.startswith("/file/") else "/api" if self.release == "26.11" else "/api/v1"
        token = self.token if token is None else token
        request = httpx.Request(
            method,
            self.url + prefix + path,
            params={key: value for key, value in query.items() if value is not None},
            headers={"Authorization": f"Bearer {token}"} if token else {},
            json=body,
        )
        return self.router.exchange(request, by_product=False)

    def json(self, method, path, body=None, **query):
        response = self.request(method, path, body, **query)
        assert response.status_code == 200, f"{method} {path}: {response.status_code} {response.text}"
        return response.json()

    def _every(self, path, key, **query):
        found, token = [], None
        while token != "":
            page = self.json("GET", path, pageSize=1000, pageToken=token, **query)
            found, token = found + page[key], page["nextPageToken"]
        return found

    # Memos

    def add(self, content, *, id=None, pinned=False, archived=False, **fields):
        """Create a memo. Also takes `visibility`, `created`, `updated`, `space` and `location`.

        `updated` defaults to `created`. `location` is a place's name or the JSON object.
        """
        fields["updated"] = fields.get("updated") or fields.get("created")
        memo = id_of(
            self.json("POST", "/memos", _body(_wire_fields(fields)) | {"content": content}, memoId=id)
        )
        if pinned or archived:
            self.patch(memo, pinned=pinned, archived=archived)
        return memo

    def add_many(self, memos, **shared):
        """Each item is a text or a dict of `add`'s arguments; `shared` goes to all. Returns the ids."""
        ids = []
        for item in memos:
            fields = shared | (item if isinstance(item, dict) else {"content": item})
            if self.sandbox and set(fields) <= {"content", "id", "created"}:
                created = fields.get("created") and _moment(fields["created"])
                ids.append(
                    self.sandbox.add_memo(
                        self.user, fields["content"], memo_id=fields.get("id"), created=created
                    )
                )
            else:
                ids.append(self.add(**fields))
        return ids

    def get(self, memo):
        """The raw JSON of a memo or comment, or None if there is none."""
        response = self.request("GET", f"/memos/{id_of(memo)}")
        assert response.status_code in (200, 404), response.text
        return response.json() if response.status_code == 200 else None

    def content(self, memo):
        return self.json("GET", f"/memos/{id_of(memo)}")["content"]

    def patch(self, memo, **fields):
        """A web app edit, with `add`'s arguments or `attachments`. New text moves the update time."""
        wire = _wire_fields(({"updated": None} if "content" in fields else {}) | fields)
        return self.json("PATCH", f"/memos/{id_of(memo)}", _body(wire), updateMask=",".join(wire))

    def delete(self, memo):
        self.json("DELETE", f"/memos/{id_of(memo)}")

    def all(self):
        """The raw JSON of the user's own memos, without comments: active ones newest first, then archived."""
        mine = f'creator == "users/{self.user}"' + (
            "" if self.has("comment_routes") else " && parent == null"
        )
        states = ("NORMAL", "ARCHIVED")
        return [memo for state in states for memo in self._every("/memos", "memos", filter=mine, state=state)]

    # Comments, links, shares and reactions

    def comment(self, memo, text, *, id=None, **fields):
        """Returns the comment's id. It has its parent's visibility and Space unless told otherwise."""
        parent = self.json("GET", f"/memos/{id_of(memo)}")
        inherited = {"visibility": parent["visibility"], "space": parent.get("space")}
        fields["updated"] = fields.get("updated") or fields.get("created")
        body = _body(_wire_fields(inherited | fields)) | {"content": text}
        if self.has("comment_routes"):
            return id_of(self.json("POST", f"/{parent['name']}/comments", body, commentId=id))
        return id_of(self.json("POST", "/memos", body | {"parent": parent["name"]}, memoId=id))

    def comments(self, memo):
        """The raw JSON of a memo's direct comments, oldest first."""
        if self.has("comment_routes"):
            return self._every(f"/memos/{id_of(memo)}/comments", "memos")[::-1]
        return self._every("/memos", "memos", filter=f'parent == "memos/{id_of(memo)}"')[::-1]

    def link(self, memo, *targets):
        """Add references from `memo`, leaving its update time alone."""
        names = [f"memos/{id_of(each)}" for each in (*self.links(memo), *targets)]
        self.patch(memo, relations=[{"relatedMemo": {"name": name}, "type": "REFERENCE"} for name in names])

    def links(self, memo):
        """The ids that `memo` refers to, sorted."""
        return _references(self.json("GET", f"/memos/{id_of(memo)}"))

    def share(self, memo, *, expires=None):
        """Returns the share's token."""
        return id_of(
            self.json(
                "POST", f"/memos/{id_of(memo)}/shares", _body({"expireTime": expires and _stamp(expires)})
            )
        )

    def shares(self, memo):
        return self.json("GET", f"/memos/{id_of(memo)}/shares")["memoShares"]

    def react(self, memo, reaction="👍"):
        body = {"reaction": {"reactionType": reaction, "contentId": f"memos/{id_of(memo)}"}}
        return self.json("POST", f"/memos/{id_of(memo)}/reactions", body)

    # Files

    def attach(self, memo, filename, data, *, type=None, id=None):
        """Upload bytes or text to `memo`, or to no memo if that is None. Returns the attachment's id."""
        content = base64.b64encode(data.encode() if isinstance(data, str) else data).decode()
        body = {
            "filename": filename,
            "type": type,
            "content": content,
            "memo": memo and f"memos/{id_of(memo)}",
        }
        return id_of(self.json("POST", "/attachments", _body(body), attachmentId=id))

    def file(self, attachment):
        """An attachment's bytes, or None if there is no such attachment."""
        response = self.request("GET", f"/file/attachments/{id_of(attachment)}/file")
        assert response.status_code in (200, 404), response.text
        return response.content if response.status_code == 200 else None

    def files(self):
        """The raw JSON of the user's own attachments."""
        mine = f'creator == "users/{self.user}"' if self.release == "26.11" else None
        return self._every("/attachments", "attachments", filter=mine)

    # The account

    def add_space(self, title, *, id=None, members=()):
        """Returns its id, or skips the test on a release without Spaces. `members` are other users."""
        self.need("spaces")
        space = id_of(self.json("POST", "/spaces", {"title": title}, spaceId=id))
        for member in members:
            self.json(
                "POST", f"/spaces/{space}/invitations", {"invitee": f"users/{member.user}", "role": "USER"}
            )
            member.json("POST", f"/spaces/{space}/invitations/{member.user}:accept", {})
        return space

    def add_view(self, title, filter):
        path = f"/users/{self.user}/{'views' if self.has('views') else 'shortcuts'}"
        return id_of(self.json("POST", path, {"title": title, "filter": filter}))

    def set_preference(self, visibility=None, **others):
        """The user's default visibility for new memos, or `locale` or `theme`."""
        general = _body({"memoVisibility": visibility and visibility.upper()} | others)
        mask = ",".join(general).replace("memoVisibility", "memo_visibility")
        self.json(
            "PATCH", f"/users/{self.user}/settings/GENERAL", {"generalSetting": general}, updateMask=mask
        )

    def snapshot(self, *, update_times=True):
        """All the user's memos, their comments, links and files, as `{name: {field: value}}` to compare."""
        kept = [
            "content",
            "creator",
            "visibility",
            "state",
            "pinned",
            "createTime",
            "space",
            "location",
            "parent",
        ]
        kept += ["updateTime"] * update_times
        state, pending = {}, self.all()
        while pending:
            memo = pending.pop()
            state[memo["name"]] = {key: memo.get(key) for key in kept} | {
                "links": _references(memo),
                "attachments": sorted(map(id_of, memo["attachments"])),
            }
            if memo.get("commentCount") or any(each["type"] == "COMMENT" for each in memo["relations"]):
                pending += self.comments(memo)
        for file in self.files():
            state[file["name"]] = {key: file.get(key) for key in ("filename", "type", "memo")}
            state[file["name"]]["bytes"] = self.file(file)
        return state

    # The product's wire

    @property
    def requests(self):
        """Every `httpx.Request` that the product sent, faulted ones too. `.clear()` starts afresh."""
        return self.router.requests

    @property
    def writes(self):
        return [request for request in self.requests if is_write(request)]

    def inject(self, kind, *, at=1, when=None, times=1):
        """Fail the product's requests, and return a `Trigger` (`.fired`, `.cancel()`).

        `kind` is a key of `wire.FAULTS`; or an `httpx.Response`, or a function from request to response,
        which then answers in place of Memos. Counting from now the requests that satisfy `when(request)`,
        the fault hits number `at` (1 is the next) and those after it, `times` in all; None is for ever.
        """
        if isinstance(kind, httpx.Response):
            action = (
                False,
                lambda request: httpx.Response(kind.status_code, headers=kind.headers, content=kind.content),
            )
        else:
            action = (False, kind) if callable(kind) else FAULTS[kind]
        self.router.faults.append(Trigger(action, when or bool, at, times))
        return self.router.faults[-1]

    def before(self, callback, *, at=1, when=None, times=1):
        """Call `callback(request)`, which may be async, just before the requests that `inject` would pick."""
        self.router.hooks.append(Trigger(callback, when or bool, at, times))
        return self.router.hooks[-1]

    def heal(self):
        """Drop every fault and hook."""
        self.router.faults.clear()
        self.router.hooks.clear()

    def serve(self, tls=None, *, relay=False):
        """A URL on loopback that a subprocess can reach. `tls` is a server-side `ssl.SSLContext`.

        A real server gives its own URL, where nothing is recorded or faulted, unless `tls` or `relay` is set.
        """
        if self.real and not (tls or relay):
            return self.url
        served = self._clean_up.enter_context(serving(self.router.carry, origin=self.url, tls=tls))
        return served + httpx.URL(self.url).path.rstrip("/")


def _references(memo):
    outgoing = [each for each in memo["relations"] if each["memo"]["name"] == memo["name"]]
    return sorted(id_of(each["relatedMemo"]) for each in outgoing if each["type"] == "REFERENCE")
