"""Anthropic's Messages API."""

from collections.abc import Iterator

from nixbench.agents.gateway.wire.base import Asked, Dialect, Json, Reply, extend
from nixbench.agents.trajectory import Said, clip
from nixbench.results.usage import Usage

WEB_TOOLS = ("web_search", "web_fetch", "mcp")
COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")


def asked(body: Json, _path: str) -> Asked:
    budget = body["thinking"]["budget_tokens"].count
    # A message may set the effort from there on, in place of the request's.
    efforts = [part["output_config"]["effort"].name for part in (body, *body["messages"])]
    return Asked(
        model=body["model"].name,
        effort=next(filter(None, reversed(efforts)), f"{budget} thinking tokens" if budget else None),
        stream=bool(body["stream"]),
        has_tools=bool(body["tools"]),
        max_output=body["max_tokens"].count,
    )


def web_tool(body: Json) -> str | None:
    for tool in body["tools"]:
        if tool["type"].text.startswith(WEB_TOOLS):
            return tool["type"].name
    for message in body["messages"]:
        for block in message["content"]:
            if any(part["source"]["type"].text == "url" for part in (block, *block["content"])):
                return "an attachment by URL"
    return "mcp_servers" if body["mcp_servers"] else None


def said(body: Json) -> Iterator[Said]:
    for block in body["system"]:
        yield Said("system", block.prose())
    for message in body["messages"]:
        role = message["role"].text
        for block in message["content"] if role != "assistant" else ():
            if block["type"].text == "tool_result":
                yield Said("tool", block["content"].prose(), block["tool_use_id"].name)
            else:
                yield Said("user" if role == "user" else "system", block.prose())


class MessagesReply(Reply):
    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}

    def read(self, event: Json) -> None:
        kind, index = event["type"].text, event["index"].count
        if kind == "content_block_delta":
            delta = event["delta"]
            self.say(delta["text"].text, delta["thinking"].text)
            self.wrote(delta["partial_json"].text)
            if call := self.calls.get(index):
                call.arguments = extend(call.arguments, delta["partial_json"].text)
        elif kind == "content_block_start":
            self._block(index, event["content_block"])
            self.thinking = event["content_block"]["type"].text == "thinking"
        elif kind == "message_stop":
            self.finished = True
        else:
            for position, block in enumerate(event["content"]):
                self._block(position, block)
            self.model = event["message"]["model"].name or self.model
            self.end_with(event["stop_reason"] or event["delta"]["stop_reason"])
            self._count(event["usage"] or event["message"]["usage"])

    def _block(self, index: int | None, block: Json) -> None:
        self.say(block["text"].text, block["thinking"].text)
        if block["type"].text == "fallback":
            # The provider has handed the request to another model.
            self.model = block["to"]["model"].name or self.model
        elif block["type"].text == "tool_use":
            call = self.call(index)
            call.id, call.name = block["id"].name, block["name"].name
            call.arguments = clip(block["input"].dump()) if block["input"] else ""

    def _count(self, usage: Json) -> None:
        """Counts are running totals, and each event may carry any of them."""
        if not usage:
            return
        for name in COUNTS:
            if (count := usage[name].count) is not None:
                self._counts[name] = count or self._counts.get(name, 0)
        fresh, cached, written, output = map(self._counts.get, COUNTS)
        long_lived = usage["cache_creation"]["ephemeral_1h_input_tokens"].count
        self.cache_write_1h_tokens = long_lived or self.cache_write_1h_tokens
        self.usage = Usage(
            input_tokens=None if fresh is None else fresh + (cached or 0) + (written or 0),
            cached_tokens=cached,
            cache_write_tokens=written,
            output_tokens=output,
            reasoning_tokens=usage["output_tokens_details"]["thinking_tokens"].count,
        )


MESSAGES = Dialect(name="messages", asked=asked, web_tool=web_tool, said=said, reply=MessagesReply)
