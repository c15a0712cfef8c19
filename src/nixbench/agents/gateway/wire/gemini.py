"""Google's Gemini API."""

import re
from collections.abc import Iterator

from nixbench.agents.gateway.wire.base import Asked, Dialect, Json, Reply, is_link
from nixbench.agents.trajectory import Said, clip
from nixbench.results.usage import Usage

WEB_TOOLS = re.compile(r"(?i)google_?(search|maps)|url_?context|web_?search|ai_?search|mcp|retrieval")


def _either(value: Json, name: str) -> Json:
    """Requests may spell each field in camel case or in snake case."""
    return value[name] or value[re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)]


def asked(body: Json, path: str) -> Asked:
    model, _, action = path.removeprefix("models/").partition(":")
    config = _either(body, "generationConfig")
    thinking = _either(config, "thinkingConfig")
    budget = _either(thinking, "thinkingBudget").count
    level = _either(thinking, "thinkingLevel").name.lower()
    return Asked(
        model=model,
        effort=level or (f"{budget} thinking tokens" if budget else None),
        stream=action == "streamGenerateContent",
        has_tools=bool(body["tools"]),
        max_output=_either(config, "maxOutputTokens").count,
        candidates=_either(config, "candidateCount").count or 1,
        continues=bool(_either(body, "cachedContent")),
    )


def web_tool(body: Json) -> str | None:
    for content in body["contents"]:
        for part in content["parts"]:
            if is_link(_either(_either(part, "fileData"), "fileUri")):
                return "an attachment by URL"
    return next((name for tool in body["tools"] for name in tool.fields if WEB_TOOLS.search(name)), None)


def said(body: Json) -> Iterator[Said]:
    yield Said("system", _either(body, "systemInstruction")["parts"].prose())
    for content in body["contents"]:
        for part in content["parts"] if content["role"].text != "model" else ():
            if result := _either(part, "functionResponse"):
                output = result["response"]["output"].text or result["response"].dump()
                yield Said("tool", output, result["id"].name, result["name"].name)
            else:
                yield Said("user", part["text"].text)


class GeminiReply(Reply):
    def read(self, event: Json) -> None:
        self.model = event["modelVersion"].name or self.model
        if event["promptFeedback"]["blockReason"]:
            self.finished, self.ending = True, "refusal"
        for candidate in event["candidates"]:
            self.finished |= bool(candidate["finishReason"])
            self.end_with(candidate["finishReason"])
            for part in candidate["content"]["parts"] if not candidate["index"].count else ():
                if made := part["functionCall"]:
                    call = self.call(len(self.calls))
                    call.id, call.name = made["id"].name, made["name"].name
                    call.arguments = clip(made["args"].dump())
                elif part["thought"]:
                    self.say(reasoning=part["text"].text)
                else:
                    self.say(part["text"].text)
        usage = event["usageMetadata"]
        if (prompt := usage["promptTokenCount"].count) is not None:
            # Gemini leaves out a count that is zero, so here a missing one is not unknown.
            thoughts = usage["thoughtsTokenCount"].count or 0
            self.usage = Usage(
                input_tokens=prompt + (usage["toolUsePromptTokenCount"].count or 0),
                cached_tokens=usage["cachedContentTokenCount"].count or 0,
                output_tokens=(usage["candidatesTokenCount"].count or 0) + thoughts,
                reasoning_tokens=thoughts,
            )


GEMINI = Dialect(name="gemini", asked=asked, web_tool=web_tool, said=said, reply=GeminiReply)
