"""The MCP server: protocol messages in, tool calls out."""

import base64
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from memos_mcp.render.common import Reply
from memos_mcp.server import guide, prompts, resources
from memos_mcp.server.catalog import offered
from memos_mcp.server.runner import call_tool
from memos_mcp.server.tool import Effect, Tool
from memos_mcp.tasks.toolkit import Caller, Toolkit

Context = ServerRequestContext[Any]


def build_server(toolkit: Toolkit, identify: Callable[[Context], Caller] | None = None) -> Server[Any]:
    """`identify` says who sent a request; by default, the person who started the process."""
    config = toolkit.config
    everything = offered(config)

    def caller(ctx: Context) -> Caller:
        return identify(ctx) if identify else toolkit.owner

    def available(ctx: Context) -> dict[str, Tool[Any]]:
        return offered(config, read_only=caller(ctx).read_only)

    def input_schema(name: str) -> dict[str, Any] | None:
        return everything[name].shape(local_files=config.local_files).schema() if name in everything else None

    async def list_tools(ctx: Context, _: object) -> types.ListToolsResult:
        tools = available(ctx).values()
        return types.ListToolsResult(tools=[definition(t, local_files=config.local_files) for t in tools])

    async def call(ctx: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        arguments, progress = params.arguments or {}, ctx.session.report_progress
        return _result(await call_tool(toolkit, caller(ctx), params.name, arguments, progress=progress))

    async def list_resources(ctx: Context, _: object) -> types.ListResourcesResult:
        return await resources.listing(toolkit, caller(ctx))

    async def list_templates(ctx: Context, _: object) -> types.ListResourceTemplatesResult:
        return resources.templates()

    async def read_resource(
        ctx: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        return await resources.read(toolkit, caller(ctx), params.uri)

    async def list_prompts(ctx: Context, _: object) -> types.ListPromptsResult:
        return prompts.listing(available(ctx))

    async def get_prompt(ctx: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        return prompts.fill(available(ctx), params.name, params.arguments or {})

    async def complete(ctx: Context, params: types.CompleteRequestParams) -> types.CompleteResult:
        return prompts.complete(params)

    return Server(
        "memos",
        version=version("memos-toolkit"),
        instructions=guide.instructions(),
        get_tool_input_schema=input_schema,
        on_list_tools=list_tools,
        on_call_tool=call,
        on_list_resources=list_resources,
        on_list_resource_templates=list_templates,
        on_read_resource=read_resource,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
        on_completion=complete,
    )


async def serve_stdio(toolkit: Toolkit) -> None:
    server = build_server(toolkit)
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def definition(tool: Tool[Any], *, local_files: bool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        title=tool.title,
        description=tool.description,
        input_schema=tool.shape(local_files=local_files).schema(),
        annotations=types.ToolAnnotations(
            read_only_hint=tool.effect is Effect.READ,
            destructive_hint=tool.effect in (Effect.CHANGE, Effect.SAVE),
            idempotent_hint=tool.idempotent or tool.effect is Effect.READ,
        ),
    )


def _result(reply: Reply) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=reply.text)]
    if reply.image:
        data = base64.b64encode(reply.image.data).decode("ascii")
        content.append(types.ImageContent(data=data, mime_type=reply.image.type))
    return types.CallToolResult(content=content, is_error=reply.failed)
