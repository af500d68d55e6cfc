"""Reading the results of the task tools."""

import re


def ids(text):
    """The task ids in a result, each once and in order."""
    return list(dict.fromkeys(re.findall(r"[A-Za-z0-9-]+#[0-9a-f]{6}\b", text)))


def statuses(text):
    return re.findall(r"^- (done|unchanged|refused|failed|not attempted|unknown): ", text, re.MULTILINE)


def titles(text):
    """Of the rows of list_todos."""
    return re.findall(r'^ *(?:\d+\.|-) (?:\[.\] )?"((?:[^"\\]|\\.)*)" \S+#', text, re.MULTILINE)


async def ids_in(agent, memo):
    return ids(await agent.call("list_todos", memo=memo, status="all"))


def writing(memo):
    """Picks the requests that change one memo, for `memos.inject`."""
    return lambda request: request.method == "PATCH" and request.url.path.endswith(memo)
