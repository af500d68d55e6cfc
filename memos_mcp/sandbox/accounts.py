"""The instance's profile and settings, and a user's own settings, usage and saved views."""

import uuid

from . import access, shapes
from .filters import memo_filter
from .store import MIB, VISIBILITIES, Json, User
from .wire import Call, Code, Refusal, Routes, camel_keys

route = Routes()
LATER = ("0.31", "26.11")
PREFERENCES = {"locale": "en", "memoVisibility": "PRIVATE", "theme": ""}
GENERAL_FLAGS = ("UserRegistration", "PasswordAuth", "ChangeUsername", "ChangeNickname")


def _access_mode(call: Call) -> Json:
    return {"accessMode": "INSTANCE_ACCESS_MODE_" + ("PUBLIC" if call.store.settings.public else "PRIVATE")}


@route("GET /instance/profile", access="open")
def get_profile(call: Call) -> Json:
    store = call.store
    admin = next((user for user in store.users.values() if user.admin), None)
    profile: Json = {
        "version": store.version,
        "demo": False,
        "instanceUrl": store.url if store.settings.public else "",
        "commit": "",
        "needsSetup": not store.users,
    }
    if admin and (call.caller or not store.v26):
        profile["admin"] = shapes.user(call, admin)
    return {"admin": None} | profile if store.v0_30 else profile | _access_mode(call)


@route("GET /instance/settings/{}", access="open")
def get_instance_setting(call: Call, key: str) -> Json:
    store, value = call.store, dict[str, object]()
    if key == "GENERAL":
        value = {f"disallow{flag}": False for flag in GENERAL_FLAGS}
        value |= {
            "additionalScript": "",
            "additionalStyle": "",
            "weekStartDayOffset": store.settings.week_start,
        }
        value |= {"customProfile": None} if store.v0_30 else {}
    elif key == "MEMO_RELATED" and not store.v26:
        value = {"contentLengthLimit": store.settings.content_bytes, "enableDoubleClickEdit": False}
        value |= {"reactions": ["👍", "❤️", "🎉"]}
    elif key == "ACCESS" and not store.v0_30:
        value = _access_mode(call)
    elif key == "STORAGE":
        if not call.user.admin:
            raise access.denied(call)
        value = {"storageType": "LOCAL", "filepathTemplate": "assets/{filename}"}
        value |= {} if store.v26 else {"uploadSizeLimitMb": str(store.upload_limit // MIB)}
        value |= {"s3Config": None} if store.v0_30 else {}
    else:
        raise Refusal(Code.INVALID, f"unsupported instance setting key: {key}")
    return {"name": f"instance/settings/{key}"} | camel_keys([(f"{key.lower()}_setting", value)])


@route("GET /auth/me")
def get_current_user(call: Call) -> Json:
    return {"user": shapes.user(call, call.user)}


@route("GET /users/{}", access="public")
def get_user(call: Call, username: str) -> Json:
    return shapes.user(call, access.any_user(call, username))


@route("GET /users/{}/usage", on=("26.11",))
def get_usage(call: Call, username: str) -> Json:
    store, user = call.store, access.any_user(call, username)
    access.require_owner(call, user)
    limits = {
        "memoCount": store.settings.memo_quota,
        "memoContentBytes": store.settings.content_bytes,
        "storageBytes": store.settings.storage_quota,
        "uploadBytes": store.upload_limit,
    }
    return {
        "name": f"{user.name}/usage",
        "memoCount": str(store.memo_count(user)),
        "storageBytes": str(store.stored_bytes(user)),
        "limits": {key: str(limit) for key, limit in limits.items() if limit},
        "limitIndex": 0,
    }


@route("GET /users/{}/settings/GENERAL")
def get_preferences(call: Call, username: str) -> Json:
    user = access.oneself(call, username)
    general = user.preferences or PREFERENCES
    extra = {} if call.store.v0_30 else {"saveMediaMetadata": False}
    return {"name": f"{user.name}/settings/GENERAL", "generalSetting": general | extra}


@route("PATCH /users/{}/settings/GENERAL")
def set_preferences(call: Call, username: str) -> Json:
    user, given = access.oneself(call, username), call.body.get("generalSetting", {})
    # On 0.30 the first save starts from blanks, which is how memoVisibility comes to be "".
    saved = user.preferences or (dict.fromkeys(PREFERENCES, "") if call.store.v0_30 else PREFERENCES)
    masked = camel_keys([(path, True) for path in call.mask()])
    user.preferences = saved | {key: given.get(key, "") for key in saved if key in masked}
    if user.preferences["memoVisibility"] not in ("", *VISIBILITIES[:3]):
        user.preferences["memoVisibility"] = "PRIVATE"
    return {"name": f"{user.name}/settings/GENERAL", "generalSetting": user.preferences}


def _view(call: Call, user: User, view_id: str) -> Json:
    if view_id not in user.views:
        raise Refusal(Code.NOT_FOUND, "view not found")
    return {"name": f"{user.name}/{'shortcuts' if call.store.v0_30 else 'views'}/{view_id}"} | user.views[
        view_id
    ]


@route("GET /users/{}/shortcuts", on=("0.30",))
@route("GET /users/{}/views", on=LATER)
def list_views(call: Call, username: str) -> Json:
    user = access.oneself(call, username)
    return {
        "shortcuts" if call.store.v0_30 else "memoViews": [_view(call, user, each) for each in user.views]
    }


@route("GET /users/{}/shortcuts/{}", on=("0.30",))
@route("GET /users/{}/views/{}", on=LATER)
def get_view(call: Call, username: str, view_id: str) -> Json:
    return _view(call, access.oneself(call, username), view_id)


@route("POST /users/{}/shortcuts", on=("0.30",))
@route("POST /users/{}/views", on=LATER, budget="write_user")
def create_view(call: Call, username: str) -> Json:
    user, view_id = access.oneself(call, username), str(uuid.uuid4())
    view = {key: call.body.get(key, "") for key in ("title", "filter")}
    if not all(view.values()):
        raise Refusal(Code.INVALID, "a title and a filter are required")
    memo_filter(call, view["filter"])
    user.views[view_id] = view
    return _view(call, user, view_id)
