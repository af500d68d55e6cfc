"""The notes that are seeded: the same on every run, and the truth against which each job is checked."""

import random
import string
from datetime import UTC, datetime, timedelta

from attrs import define, field

WORD = "lighthouse"
MONTH = datetime(2024, 3, 1, tzinfo=UTC), datetime(2024, 4, 1, tzinfo=UTC)
HITS = 14
TAG = "work"
TYPO, MENDED = "recieve", "receive"

# Of every 1,000 notes.
_OPEN_TASKS = 256
_TAGGED = 280

_FIRST_DAY = datetime(2023, 1, 1, tzinfo=UTC)
_SPAN = timedelta(days=3 * 365)
_OTHER_TAGS = """idea diary travel health garden family money music
reading/novels reading/papers 读书 生活 学习/英语"""
_ENGLISH = """after again before between budget call coffee draft early evening finally friend garden idea
kitchen late letter market meeting morning notes plan project quiet rain read review river slowly station
story talked team the the the thought train walked week window with wrote and and a to of for"""
_CHINESE = """今天 早上 晚上 我们 朋友 会议 计划 项目 咖啡 散步 下雨 车站 读完 想到 整理 笔记 预算 周末 厨房
花园 讨论 已经 还是 终于 慢慢 故事 市场 安静 的 了 和 在"""
_CHORES = """Call the plumber,Send the report,Book a room,Renew the passport,Water the plants,Pay the invoice,
Review the draft,预约牙医,整理书架,回复邮件,购买车票,提交报销单"""


@define(kw_only=True)
class Task:
    title: str
    due: str
    open: bool = False

    @property
    def line(self) -> str:
        return f"- [{' ' if self.open else 'x'}] {self.title}{self.due and f' 📅 {self.due}'}"


@define(kw_only=True)
class Note:
    id: str
    created: datetime
    text: str
    tasks: list[Task] = field(factory=list)
    tags: list[str] = field(factory=list)

    @property
    def content(self) -> str:
        tasks = "\n".join(task.line for task in self.tasks)
        return "\n\n".join(filter(None, [self.text, tasks, " ".join(f"#{tag}" for tag in self.tags)]))

    @property
    def in_month(self) -> bool:
        return MONTH[0] <= self.created < MONTH[1]


def notes(size: int) -> list[Note]:
    """Oldest first. The last is the 6 KB memo, which holds TYPO once."""
    chance = random.Random(size)
    made = [_note(chance, number, size) for number in range(size - 1)]
    tasks = [task for note in made for task in note.tasks]
    for task in chance.sample(tasks, size * _OPEN_TASKS // 1000):
        task.open = True
    for note in chance.sample(made, size * _TAGGED // 1000):
        note.tags.append(TAG)
    inside, outside = [n for n in made if n.in_month], [n for n in made if not n.in_month]
    for note in chance.sample(inside, HITS) + chance.sample(outside, size // 50):
        note.text += f" We saw the {WORD}."
    paragraphs = [_prose(chance, 270) for _ in range(20)]
    paragraphs.insert(10, f"I hope to {TYPO} an answer soon.")
    return [*made, Note(id=_id(chance), created=_FIRST_DAY + _SPAN, text="\n\n".join(paragraphs))]


def _note(chance: random.Random, number: int, size: int) -> Note:
    created = (_FIRST_DAY + _SPAN * (number + chance.random()) / size).replace(microsecond=0)
    note = Note(id=_id(chance), created=created, text="")
    note.tags = chance.sample(_OTHER_TAGS.split(), chance.randrange(3))
    if number % 6:
        note.text = _prose(chance, chance.randint(150, 380))
        return note
    note.text = f"## Plan {created:%Y-%m-%d}\n\n{_prose(chance, 130)}"
    for chore in chance.sample(_CHORES.split(","), 3):
        due = f"{created + timedelta(days=7):%Y-%m-%d}" if chance.random() < 0.25 else ""
        note.tasks.append(Task(title=f"{chore.strip()} {number}", due=due))
    return note


def _prose(chance: random.Random, length: int) -> str:
    words, space, stop = chance.choice([(_ENGLISH.split(), " ", ". "), (_CHINESE.split(), "", "。")])
    text = ""
    while len(text.encode()) < length:
        text += space.join(chance.choices(words, k=chance.randint(5, 11))).capitalize() + stop
    return text.strip()


def _id(chance: random.Random) -> str:
    """As long as those that Memos makes, since ids are much of a compact answer."""
    return "".join(chance.choices(string.ascii_letters + string.digits, k=22))
