"""Filters as predicates. Memos runs them as SQL, so a test can be true, false or NULL (here None)."""

import operator
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from attrs import frozen

from . import access
from .cel import COMPARISONS, Node, bad_filter, parse
from .wire import Call, bare_id, moment, seconds

Test = Callable[[Any], bool | None]
MAX_LENGTH = 8192
COMPARE: dict[str, Callable[[Any, Any], bool]] = dict(
    zip(
        COMPARISONS,
        (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge),
        strict=True,
    )
)
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    ".contains": operator.contains,
    ".startsWith": str.startswith,
    ".endsWith": str.endswith,
}
TIME_PARTS: dict[str, Callable[[datetime], int]] = {
    ".getFullYear": lambda time: time.year,
    ".getMonth": lambda time: time.month - 1,
    ".getDate": lambda time: time.day,
    ".getDayOfMonth": lambda time: time.day - 1,
    ".getDayOfWeek": lambda time: time.isoweekday() % 7,
    ".getDayOfYear": lambda time: time.timetuple().tm_yday - 1,
    ".getHours": lambda time: time.hour,
    ".getMinutes": lambda time: time.minute,
    ".getSeconds": lambda time: time.second,
}
UNITS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
DURATION = r"(\d+(?:\.\d+)?)(ms|h|m|s)"


@frozen
class Field:
    kind: type
    get: Callable[[Any], Any]
    operators: tuple[str, ...] = ("==", "!=")
    searchable: bool = False
    nullable: bool = False


def _text(get: Callable[[Any], str]) -> Field:
    return Field(str, get, ("==", "!=", "in"), searchable=True)


def _time(get: Callable[[Any], int]) -> Field:
    return Field(datetime, lambda row: moment(get(row)), COMPARISONS)


def _name(get: Callable[[Any], Any], operators: tuple[str, ...], *, nullable: bool = False) -> Field:
    return Field(str, lambda row: (found := get(row)) and found.name, operators, nullable=nullable)


def memo_filter(call: Call, source: str) -> Test:
    fields = {
        "content": _text(lambda memo: memo.content),
        "created_ts": _time(lambda memo: memo.created),
        "updated_ts": _time(lambda memo: memo.updated),
        "creator": _name(lambda memo: memo.creator, ("==", "!=", "in")),
        "creator_id": Field(int, lambda memo: memo.creator.row, ("==", "!=", "in")),
        "visibility": Field(str, lambda memo: memo.visibility, ("==", "!=", "in")),
        "tags": Field(tuple, lambda memo: memo.reading.tags, ()),
        "pinned": Field(bool, lambda memo: memo.pinned),
        "has_link": Field(bool, lambda memo: memo.reading.has_link),
        "has_code": Field(bool, lambda memo: memo.reading.has_code),
        "has_incomplete_tasks": Field(bool, lambda memo: memo.reading.has_open_tasks),
        # Before 26.10 an unset flag is NULL here, so that `== false` matches nothing.
        "has_task_list": Field(bool, lambda memo: memo.reading.has_tasks or (False if v26 else None)),
    }
    v26 = call.store.v26
    if not call.store.v0_30:
        fields["has_location"] = Field(bool, lambda memo: memo.location is not None)
        fields["space"] = _name(lambda memo: memo.space, ("==", "!=") if v26 else ("==",), nullable=True)
    if v26:
        fields["parent"] = _name(lambda memo: memo.parent, ("==", "!="), nullable=True)
        fields["name"] = _name(lambda memo: memo, ("==", "in"))
        fields["has_attachments"] = Field(bool, lambda memo: bool(memo.files))
        fields["has_image"] = Field(bool, lambda memo: any(f.type.startswith("image/") for f in memo.files))
    return _Compiler(call, fields).compile(source)


def file_filter(call: Call, source: str) -> Test:
    fields = {
        "filename": _text(lambda file: file.filename),
        "mime_type": _text(lambda file: file.type),
        "create_time": _time(lambda file: file.created),
        "memo_id": Field(int, lambda file: file.memo and file.memo.row, nullable=True),
    }
    if not call.store.v0_30:
        fields["space"] = _name(lambda file: file.memo and file.memo.space, ("==",), nullable=True)
    if call.store.v26:
        fields["creator"] = _name(lambda file: (file.memo or file).creator, ("==",))
    return _Compiler(call, fields).compile(source)


def _joined(tests: list[Test], decisive: bool) -> Test:
    def run(row: Any) -> bool | None:
        outcome: bool | None = not decisive
        for test in tests:
            if (result := test(row)) is decisive:
                return decisive
            if result is None:
                outcome = None
        return outcome

    return run


@frozen
class _Compiler:
    call: Call
    fields: dict[str, Field]

    def compile(self, source: str) -> Test:
        if not source:
            return lambda row: True
        if len(source) > MAX_LENGTH and not self.call.store.v0_30:
            raise bad_filter(f"longer than {MAX_LENGTH} code points")
        return self.test(parse(source), negated=False)

    def test(self, node: Node, *, negated: bool) -> Test:
        match node:
            case Node("&&" | "||" as sign, parts):
                return _joined([self.test(part, negated=negated) for part in parts], sign == "||")
            case Node("!", (inner,)):
                test = self.test(inner, negated=True)
                return lambda row: None if (result := test(row)) is None else not result
            case Node("value", (bool(truth),)):
                return lambda row: truth
            case Node("name", _):
                flag = self.field(node, bool).get
                return lambda row: bool(flag(row))
            case Node("in", (Node("name", ("tag",)), wanted)) if "tags" in self.fields:
                tests = [self.has_tag("==", tag) for tag in self.constant(wanted, list)]
                if self.call.store.v0_30:
                    tests += [self.has_tag(".startsWith", tag + "/") for tag in self.constant(wanted, list)]
                return _joined(tests, True)
            case Node("in", (wanted, Node("name", ("tags",)))) if "tags" in self.fields:
                return self.has_tag("==", self.constant(wanted, str))
            case Node(".exists" | ".all" | ".exists_one" as how, (tags, Node("name", _) as item, body)):
                return self.each_tag(how, self.field(tags, tuple), item, body)
            case Node(how, (Node("name", ("sets",)), tags, wanted)):
                return self.tag_sets(how, self.field(tags, tuple), set(self.constant(wanted, list)))
            case Node(sign, (left, right)) if sign in (*COMPARISONS, "in"):
                if left.op in ("value", "timestamp()") and sign != "in":
                    sign, left, right = MIRRORED.get(sign, sign), right, left
                return self.comparison(sign, left, right, negated)
            case Node(how, (subject, wanted)) if how in (*TEXT_TESTS, ".matches"):
                return self.search(how, self.field(subject, str), self.constant(wanted, str))
        raise bad_filter(f"unsupported expression {node.op!r}")

    def field(self, node: Node, kind: type = object) -> Field:
        match node:
            case Node("name", (name,)) if name not in self.fields:
                raise bad_filter(f"undeclared reference to {name!r}")
            case Node("name", (name,)):
                found = self.fields[name]
            case Node("size()" | ".size", (inner,)) if (sized := self.field(inner)).kind in (str, tuple):
                found = Field(int, lambda row: len(sized.get(row)), COMPARISONS)
            case Node(part, (inner,)) if part in TIME_PARTS:
                time = self.field(inner, datetime).get
                found = Field(int, lambda row: TIME_PARTS[part](time(row)), COMPARISONS)
            case _:
                raise bad_filter("expected a field")
        if not issubclass(found.kind, kind):
            raise bad_filter("no matching overload")
        return found

    def constant(self, node: Node, kind: type = object) -> Any:
        try:
            value = self.evaluate(node)
        except (TypeError, OverflowError):
            raise bad_filter("no matching overload") from None
        if not isinstance(value, kind):
            raise bad_filter("no matching overload")
        return value

    def evaluate(self, node: Node) -> Any:
        match node:
            case Node("value", (value,)):
                return value
            case Node("list", items):
                return [self.evaluate(item) for item in items]
            case Node("name", ("now",)):
                return moment(self.call.store.now())
            case Node("timestamp()", (inner,)):
                value = self.evaluate(inner)
                return moment(seconds(value) if isinstance(value, str) else value)
            case Node("duration()", (Node("value", (str(text),)),)) if re.fullmatch(f"({DURATION})+", text):
                return timedelta(
                    seconds=sum(float(n) * UNITS[unit] for n, unit in re.findall(DURATION, text))
                )
            case Node(sign, (left, right)) if sign in ARITHMETIC:
                return ARITHMETIC[sign](self.evaluate(left), self.evaluate(right))
        raise bad_filter("expected a constant")

    def comparison(self, sign: str, left: Node, right: Node, negated: bool) -> Test:
        field = self.field(left)
        if sign not in field.operators:
            raise bad_filter(f"operator {sign} is not allowed for this field")
        if sign == "in":
            values = self.constant(right, list)
            return lambda row: field.get(row) in values
        value, compare = self.constant(right), COMPARE[sign]
        if left == Node("name", ("space",)):
            if negated and not self.call.store.v26:
                raise bad_filter("space cannot be negated")
            if isinstance(value, str):
                access.space(self.call, bare_id(value, "spaces"))
        if value is None and field.nullable:
            return lambda row: compare(field.get(row), None)
        if type(value) is not field.kind:
            raise bad_filter("no matching overload")
        return lambda row: None if (found := field.get(row)) is None else compare(found, value)

    def search(self, how: str, field: Field, wanted: str) -> Test:
        if not field.searchable:
            raise bad_filter(f"this field does not support {how[1:]}()")
        if how != ".matches":
            folded = wanted.casefold()
            return lambda row: TEXT_TESTS[how](field.get(row).casefold(), folded)
        try:
            if re.search(r"\(\?<?[=!]|\\[1-9]", wanted):
                raise re.error("RE2 has no look-around or back-references")
            pattern = re.compile(wanted, re.ASCII)
        except re.error as error:
            raise bad_filter(str(error)) from None
        return lambda row: bool(pattern.search(field.get(row)))

    def tag_matcher(self, how: str, wanted: str, *, like: bool = True) -> Callable[[str], bool]:
        if not isinstance(wanted, str):
            raise bad_filter("tags are strings")
        if not (like and self.call.store.v0_30):
            return lambda tag: tag == wanted if how == "==" else TEXT_TESTS[how](tag, wanted)
        # 0.30 hands the tag to SQL's LIKE as it is: ASCII case is ignored, and _ and % are wild.
        wild = re.escape(wanted).replace("_", ".").replace("%", ".*")
        shape = {"==": "{}", ".startsWith": "{}.*", ".endsWith": ".*{}", ".contains": ".*{}.*"}[how]
        pattern = re.compile(shape.format(wild), re.ASCII | re.IGNORECASE)
        return lambda tag: bool(pattern.fullmatch(tag))

    def has_tag(self, how: str, wanted: str) -> Test:
        matches = self.tag_matcher(how, wanted)
        untagged = None if self.call.store.v0_30 else False
        return lambda memo: any(map(matches, tags)) if (tags := memo.reading.tags) else untagged

    def each_tag(self, how: str, tags: Field, item: Node, body: Node) -> Test:
        if body.op not in ("==", *TEXT_TESTS) or len(body.args) != 2 or body.args[0] != item:
            raise bad_filter("a test on each tag must be one comparison")
        matches = self.tag_matcher(body.op, self.constant(body.args[1], str), like=how == ".exists")
        if how == ".exists":
            return lambda memo: any(map(matches, tags.get(memo)))
        if how == ".all":
            return lambda memo: bool(tags.get(memo)) and all(map(matches, tags.get(memo)))
        return lambda memo: sum(map(matches, tags.get(memo))) == 1

    def tag_sets(self, how: str, tags: Field, wanted: set[str]) -> Test:
        tests = [self.has_tag("==", tag) for tag in wanted]
        if how == ".equivalent":
            tests.append(lambda memo: len(tags.get(memo)) == len(wanted))
        elif how not in (".contains", ".intersects"):
            raise bad_filter(f"unsupported function sets{how}")
        return _joined(tests, how == ".intersects")
