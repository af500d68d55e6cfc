"""MCP prompts. Each only tells the model which tools to call, so none needs the network."""

from collections.abc import Collection, Mapping

import mcp_types as types
from attrs import frozen
from mcp.shared.exceptions import MCPError

from memos_mcp.text.quoting import quote


@frozen(kw_only=True)
class Prompt:
    name: str
    description: str
    # Offered only while these tools are.
    needs: tuple[str, ...]
    text: str
    argument: str | None = None
    # The first is the default.
    suggestions: tuple[str, ...] = ()


PROMPTS = (
    Prompt(
        name="daily-review",
        description="Look back on a day: what was noted, what got done, what is still open",
        needs=("get_overview", "search_memos"),
        argument="date",
        suggestions=("today", "yesterday"),
        text="Review my day. Call get_overview with period={value}, then search_memos with the same period "
        "and full_content, following any cursor. Tell me briefly what I noted, what I finished and what is "
        "still open, with memo links. Say only what the notes show, and change nothing.",
    ),
    Prompt(
        name="weekly-report",
        description="Draft a report of a week from its memos and tasks",
        needs=("get_overview", "search_memos"),
        argument="week",
        suggestions=("this week", "last week"),
        text="Draft my weekly report. Call get_overview with period={value}, then search_memos with the same "
        "period and full_content, following any cursor. Group by theme: done, decided, still open, next. "
        "Link the memos you draw on and add nothing to them. Show me the draft; save it only if I ask.",
    ),
    Prompt(
        name="tidy-tags",
        description="Find duplicate or stray tags and propose merges",
        needs=("list_tags", "rename_tag"),
        text="Help me tidy my tags. Call list_tags and look for misspellings, case and plural variants, "
        "synonyms, and tags that belong under a parent. Leave #todo and #wiki tags alone: they hold my lists "
        "and pages. Preview each merge with rename_tag, show me the counts, and apply only those I approve.",
    ),
    Prompt(
        name="plan-day",
        description="Plan a day from the tasks that are due, scheduled or overdue",
        needs=("get_overview", "list_todos"),
        argument="date",
        suggestions=("today", "tomorrow"),
        text="Help me plan the day {value}. Call get_overview for the local time, and list_todos with "
        "layout=agenda; read my profile pages if you can. Show what is overdue, due and already scheduled, "
        "and any slots that clash. Propose an order for the rest. Keep deadlines apart from work slots, "
        "invent no times, and change a task only after I agree.",
    ),
)


def listing(tools: Collection[str]) -> types.ListPromptsResult:
    def arguments(prompt: Prompt) -> list[types.PromptArgument]:
        if not prompt.argument:
            return []
        description = f"In words or figures; {prompt.suggestions[0]} by default"
        return [types.PromptArgument(name=prompt.argument, description=description, required=False)]

    return types.ListPromptsResult(
        prompts=[
            types.Prompt(name=prompt.name, description=prompt.description, arguments=arguments(prompt))
            for prompt in _offered(tools).values()
        ]
    )


def fill(tools: Collection[str], name: str, arguments: Mapping[str, str]) -> types.GetPromptResult:
    offered = _offered(tools)
    if name not in offered:
        raise MCPError(
            types.INVALID_PARAMS, f"No prompt is called {quote(name)}. Valid: {', '.join(offered)}."
        )
    prompt = offered[name]
    if unknown := arguments.keys() - {prompt.argument}:
        message = f"Unknown argument {quote(min(unknown))}. Valid: {prompt.argument or 'none'}."
        raise MCPError(types.INVALID_PARAMS, message)
    text = prompt.text
    if prompt.argument:
        text = text.format(value=quote(arguments.get(prompt.argument) or prompt.suggestions[0]))
    message_ = types.PromptMessage(role="user", content=types.TextContent(text=text))
    return types.GetPromptResult(description=prompt.description, messages=[message_])


def complete(params: types.CompleteRequestParams) -> types.CompleteResult:
    name = params.ref.name if isinstance(params.ref, types.PromptReference) else None
    values = [
        suggestion
        for prompt in PROMPTS
        if (prompt.name, prompt.argument) == (name, params.argument.name)
        for suggestion in prompt.suggestions
        if suggestion.startswith(params.argument.value.casefold())
    ]
    return types.CompleteResult(completion=types.Completion(values=values))


def _offered(tools: Collection[str]) -> dict[str, Prompt]:
    return {prompt.name: prompt for prompt in PROMPTS if all(tool in tools for tool in prompt.needs)}
