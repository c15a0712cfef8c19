"""OpenAI's Chat Completions API, which most other servers imitate."""

from collections.abc import Iterator

from nixbench.agents.gateway.wire.base import Asked, Dialect, Json, Reply, all_output, extend, is_link
from nixbench.agents.gateway.wire.responses import WEB_TOOLS, web_model
from nixbench.agents.trajectory import Said, clip
from nixbench.results.usage import Usage


def asked(body: Json, _path: str) -> Asked:
    return Asked(
        model=body["model"].name,
        effort=body["reasoning_effort"].name or body["reasoning"]["effort"].name or None,
        stream=bool(body["stream"]),
        has_tools=bool(body["tools"]),
        max_output=body["max_completion_tokens"].count or body["max_tokens"].count,
        candidates=body["n"].count or 1,
    )


def web_tool(body: Json) -> str | None:
    for tool in body["tools"]:
        if tool["type"].text.startswith(WEB_TOOLS):
            return tool["type"].name
    for message in body["messages"]:
        for part in message["content"]:
            if any(map(is_link, (part["image_url"], part["image_url"]["url"], part["file"]["file_data"]))):
                return "an attachment by URL"
    return web_model(body)


def said(body: Json) -> Iterator[Said]:
    for message in body["messages"]:
        role = message["role"].text
        if role == "tool":
            yield Said("tool", message["content"].prose(), message["tool_call_id"].name)
        elif role != "assistant":
            yield Said("user" if role == "user" else "system", message["content"].prose())


class ChatReply(Reply):
    def read(self, event: Json) -> None:
        self.finished |= bool(event["done"])
        for choice in event["choices"]:
            self.finished |= bool(choice["finish_reason"])
            if choice["index"].count:
                continue
            part = choice["delta"] or choice["message"]
            self.end_with(Json("refusal") if part["refusal"] else choice["finish_reason"])
            if choice["error"]:
                self.error = clip(choice["error"].dump())
            self.say(part["content"].prose(), part["reasoning_content"].text or part["reasoning"].text)
            for position, piece in enumerate(part["tool_calls"]):
                index = piece["index"].count
                call = self.call(position if index is None else index)
                call.id = piece["id"].name or call.id
                call.name = piece["function"]["name"].name or call.name
                call.arguments = extend(call.arguments, piece["function"]["arguments"].dump())
        if usage := event["usage"]:
            cached = usage["prompt_tokens_details"]["cached_tokens"].count
            prompt = usage["prompt_tokens"].count
            reasoning = (
                usage["reasoning_tokens"].count
                or usage["completion_tokens_details"]["reasoning_tokens"].count
            )
            self.usage = Usage(
                input_tokens=prompt,
                cached_tokens=usage["prompt_cache_hit_tokens"].count if cached is None else cached,
                cache_write_tokens=usage["prompt_tokens_details"]["cache_write_tokens"].count,
                output_tokens=all_output(usage, prompt, usage["completion_tokens"].count, reasoning),
                reasoning_tokens=reasoning,
            )


CHAT = Dialect(name="chat", asked=asked, web_tool=web_tool, said=said, reply=ChatReply)
