"""Every tool, declared once."""

from typing import Any, get_args

from memos_mcp.config import Config
from memos_mcp.errors import SetupError
from memos_mcp.render import common
from memos_mcp.render import files as show_files
from memos_mcp.render import notes as show_notes
from memos_mcp.render import overview as show_overview
from memos_mcp.render import reading as show_reading
from memos_mcp.render import search as show_search
from memos_mcp.render import tags as show_tags
from memos_mcp.render import todos as show_todos
from memos_mcp.render import undo as show_undo
from memos_mcp.render import wiki as show_wiki
from memos_mcp.server.tool import Effect, Tool, Toolset
from memos_mcp.tasks.files import attachments, export, viewing
from memos_mcp.tasks.finding import search
from memos_mcp.tasks.notes import creating, editing, overview, reading, tags, upkeep
from memos_mcp.tasks.planner import task_lists, task_writes, ticking, todos
from memos_mcp.tasks.undoing import undo
from memos_mcp.tasks.wiki import wiki_reads, wiki_writes

TOOLS: tuple[Tool[Any], ...] = (
    # notes
    Tool(overview.get_overview, show_overview.overview, "notes", Effect.READ),
    Tool(search.search_memos, show_search.found, "notes", Effect.READ),
    Tool(reading.get_memo, show_reading.memo, "notes", Effect.READ),
    Tool(tags.list_tags, show_tags.tag_list, "notes", Effect.READ),
    Tool(creating.create_memo, show_notes.created, "notes", Effect.ADD),
    Tool(editing.update_memo, show_notes.updated, "notes", Effect.CHANGE, idempotent=True),
    Tool(editing.edit_memo_content, show_notes.edited, "notes", Effect.CHANGE),
    Tool(editing.organize_memos, common.outcomes, "notes", Effect.CHANGE, idempotent=True),
    Tool(creating.add_comment, show_notes.commented, "notes", Effect.ADD),
    Tool(upkeep.link_memos, show_notes.linked, "notes", Effect.CHANGE, idempotent=True),
    Tool(upkeep.share_memo, show_notes.shared, "notes", Effect.CHANGE),
    Tool(tags.rename_tag, show_tags.renamed, "notes", Effect.CHANGE, idempotent=True),
    Tool(upkeep.delete_memo, show_notes.deleted, "notes", Effect.CHANGE, idempotent=True),
    Tool(undo.undo_change, show_undo.undone, "notes", Effect.CHANGE, idempotent=True),
    # files
    Tool(attachments.list_attachments, show_files.listed, "files", Effect.READ),
    Tool(viewing.read_attachment, show_files.viewed, "files", Effect.READ),
    Tool(attachments.upload_attachment, show_files.uploaded, "files", Effect.ADD),
    Tool(attachments.download_attachment, show_files.saved, "files", Effect.SAVE, idempotent=True),
    Tool(attachments.delete_attachment, show_files.removed, "files", Effect.CHANGE, idempotent=True),
    Tool(export.export_memos, show_files.exported, "files", Effect.SAVE, idempotent=True),
    # tasks
    Tool(todos.list_todos, show_todos.listing, "tasks", Effect.READ),
    Tool(ticking.set_task_status, common.outcomes, "tasks", Effect.ADD, idempotent=True),
    Tool(task_writes.create_tasks, common.outcomes, "tasks", Effect.ADD, idempotent=True),
    Tool(task_writes.update_tasks, common.outcomes, "tasks", Effect.CHANGE),
    Tool(task_writes.delete_tasks, common.outcomes, "tasks", Effect.CHANGE),
    Tool(task_lists.write_task_lists, common.outcomes, "tasks", Effect.CHANGE),
    # wiki
    Tool(wiki_reads.list_wiki_pages, show_wiki.listing, "wiki", Effect.READ),
    Tool(wiki_reads.read_wiki_page, show_wiki.pages, "wiki", Effect.READ),
    Tool(wiki_writes.write_wiki_pages, common.outcomes, "wiki", Effect.CHANGE),
)


def offered(config: Config, *, read_only: bool = False) -> dict[str, Tool[Any]]:
    """The tools that exist under these settings, by name. A misspelt tool or toolset is an error."""
    _check_names("tool", "--disable-tools", config.disabled_tools, [tool.name for tool in TOOLS])
    _check_names("toolset", "--toolsets", config.toolsets, list(get_args(Toolset)))
    return {
        tool.name: tool
        for tool in TOOLS
        if tool.name not in config.disabled_tools
        and (not config.toolsets or tool.toolset in config.toolsets)
        and not (tool.writes and (read_only or config.read_only))
        and (config.local_files or tool.effect is not Effect.SAVE)
    }


def _check_names(noun: str, flag: str, given: frozenset[str], known: list[str]) -> None:
    if unknown := sorted(given.difference(known)):
        raise SetupError(f"{flag}: no {noun} is called {', '.join(unknown)}. Valid: {', '.join(known)}.")
