"""OpenAI's Responses API."""

from collections.abc import Iterator

from nixbench.agents.gateway.wire.base import Asked, Dialect, Json, Reply, all_output, is_link
from nixbench.agents.trajectory import Said, clip
from nixbench.results.usage import Usage

WEB_TOOLS = ("web_search", "web_fetch", "x_search", "browser_search", "mcp", "openrouter:web")


def asked(body: Json, _path: str) -> Asked:
    return Asked(
        model=body["model"].name,
        effort=body["reasoning"]["effort"].name or None,
        stream=bool(body["stream"]),
        has_tools=any(_tools(body)),
        max_output=body["max_output_tokens"].count,
        continues=bool(body["previous_response_id"] or body["conversation"]),
    )


def _tools(body: Json) -> Iterator[Json]:
    """Tools can also be declared among the input, and be grouped in namespaces."""
    pending = [body, *body["input"]]
    while pending:
        tools = list(pending.pop()["tools"])
        pending += tools
        yield from tools


def web_model(body: Json) -> str | None:
    """Models and switches that search without being given a tool."""
    model = body["model"].name
    if model.endswith(":online") or "-search-" in model or "deep-research" in model:
        return model
    if any(plugin["id"].text == "web" for plugin in body["plugins"]):
        return "plugins.web"
    switches = ("web_search_options", "search_parameters")
    return next((name for name in switches if body[name].value is not None), None)


def web_tool(body: Json) -> str | None:
    for tool in _tools(body):
        policy = tool["environment"]["network_policy"] or tool["container"]["network_policy"]
        if tool["type"].text.startswith(WEB_TOOLS) or (policy and policy["type"].text != "disabled"):
            return tool["type"].name or "network_policy"
    for item in body["input"]:
        for part in (*item["content"], *item["output"]):
            if is_link(part["file_url"]) or is_link(part["image_url"]):
                return "an attachment by URL"
    return web_model(body)


def said(body: Json) -> Iterator[Said]:
    yield Said("system", body["instructions"].prose())
    for item in body["input"]:
        if item.text or item["role"].text == "user":
            yield Said("user", item.text or item["content"].prose())
        elif item["role"].text in ("system", "developer"):
            yield Said("system", item["content"].prose())
        elif item["type"].text.endswith("_call_output"):
            output = item["output"]
            yield Said("tool", output.prose() or output.dump(), item["call_id"].name)


class ResponsesReply(Reply):
    def read(self, event: Json) -> None:
        kind = event["type"].text
        if kind == "response.output_text.delta":
            self.say(event["delta"].text)
        elif kind in ("response.reasoning_summary_text.delta", "response.reasoning_text.delta"):
            self.say(reasoning=event["delta"].text)
        elif kind == "response.output_item.done":
            self._item(event["item"])
        elif kind == "response.output_item.added":
            self.thinking = event["item"]["type"].text == "reasoning"
        elif kind.endswith(".delta"):
            self.wrote(event["delta"].text)
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._whole(event["response"])
            if kind == "response.failed":
                self.error = clip(event["response"]["error"].dump()) or kind
        elif not kind:
            self._whole(event)

    def _whole(self, response: Json) -> None:
        self.finished = self.finished or not response["done"]
        self.model = response["model"].name or self.model
        if response["output"]:
            self.text = self.reasoning = ""
            for item in response["output"]:
                self._item(item)
        self.end_with(response["incomplete_details"]["reason"] or response["status"])
        if usage := response["usage"]:
            prompt = usage["input_tokens"].count
            reasoning = usage["output_tokens_details"]["reasoning_tokens"].count
            self.usage = Usage(
                input_tokens=prompt,
                cached_tokens=usage["input_tokens_details"]["cached_tokens"].count,
                cache_write_tokens=usage["input_tokens_details"]["cache_write_tokens"].count,
                output_tokens=all_output(usage, prompt, usage["output_tokens"].count, reasoning),
                reasoning_tokens=reasoning,
            )

    def _item(self, item: Json) -> None:
        kind = item["type"].name
        if any(part["type"].text == "refusal" for part in item["content"]):
            self.end_with(Json("refusal"))
        # An item repeats its deltas, so it counts only where there were none.
        if kind == "message" and (self.finished or not self.text):
            self.say(item["content"].prose())
        elif kind == "reasoning" and (self.finished or not self.reasoning):
            self.say(reasoning=item["summary"].prose() or item["content"].prose())
        elif kind.endswith("_call"):
            call = self.call(item["call_id"].name)
            call.id, call.name = item["call_id"].name, item["name"].name or kind
            call.arguments = clip((item["arguments"] or item["input"] or item["action"]).dump())


RESPONSES = Dialect(name="responses", asked=asked, web_tool=web_tool, said=said, reply=ResponsesReply)
