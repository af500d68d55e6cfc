import copy
import importlib
import pickle
from datetime import UTC, datetime, timedelta, timezone

import attrs
import pytest

from memos_client.errors import InvalidInput
from memos_client.model import Model
from memos_client.types import UNSET

SECRETS = {
    *["token", "access_token", "password", "smtp_password", "api_key", "code", "code_verifier"],
    *["client_secret", "signing_secret", "access_key_secret"],
}


@pytest.fixture(params=["v0_31", "v26_11"])
def models(request):
    return importlib.import_module(f"memos_client.{request.param}.models")


def test_nulls_count_as_absent(models):
    memo = models.Memo.from_dict({"createTime": None, "attachments": [{"name": "a", "motionMedia": None}]})
    assert memo.create_time is UNSET
    assert memo.to_dict() == {"attachments": [{"name": "a"}]}


def test_new_fields_and_enum_values_survive_a_round_trip(models):
    source = {"visibility": "FRIENDS", "mood": {"a": [1, None]}, "location": {"latitude": 3, "floor": 2}}
    memo = models.Memo.from_dict(source)
    assert isinstance(memo.visibility, models.MemoVisibility)
    assert (memo.visibility, memo.additional_properties) == ("FRIENDS", {"mood": {"a": [1, None]}})
    assert memo.to_dict() == source


def test_empty_values_are_sent_and_unset_ones_are_not(models):
    assert models.Memo(content="", pinned=False, attachments=[]).to_dict() == {
        "content": "",
        "pinned": False,
        "attachments": [],
    }


def test_times_are_read_with_nanoseconds_and_sent_in_utc(models):
    memo = models.Memo.from_dict({"createTime": "2026-01-02T03:04:05.123456789Z"})
    assert memo.create_time == datetime(2026, 1, 2, 3, 4, 5, 123456, UTC)
    local = datetime(2026, 1, 2, 3, tzinfo=timezone(timedelta(hours=8)))
    assert models.Memo(create_time=local).to_dict() == {"createTime": "2026-01-01T19:00:00Z"}
    with pytest.raises(InvalidInput, match="no time zone"):
        models.Memo(create_time=local.replace(tzinfo=None)).to_dict()


def test_a_map_holds_typed_values(models):
    setting = models.UserSettingTagsSetting.from_dict({"tags": {"work": {"blurContent": True}}})
    assert setting.tags.additional_properties["work"].blur_content is True


def test_copies_stay_equal(models):
    memo = models.Memo.from_dict({"content": "x", "state": "NORMAL", "visibility": "FRIENDS"})
    assert copy.deepcopy(memo) == pickle.loads(pickle.dumps(memo)) == memo


def test_no_secret_is_in_a_repr(models):
    kinds = [kind for name in models.__all__ if issubclass(kind := getattr(models, name), Model)]
    holders = [
        kind(**{field.name: "s3cr3t"})
        for kind in kinds
        for field in attrs.fields(kind)
        if field.name in SECRETS and field.type.startswith("str")
    ]
    holders += [models.MemoShare(name="memos/a/shares/s3cr3t"), models.User.from_dict({"newKey": "s3cr3t"})]
    assert len(holders) > len(SECRETS)
    assert [holder for holder in holders if "s3cr3t" in repr(holder)] == []


def test_a_misspelt_model_is_an_attribute_error(models):
    assert not hasattr(models, "Memmo")
    assert "Memo" in dir(models)
