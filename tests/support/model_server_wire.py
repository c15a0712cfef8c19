"""A scripted turn, written in each of the four protocols as one body and as events."""

import json
from dataclasses import dataclass

# Every reply reports these counts, each protocol in its own form. Input includes cached, output reasoning.
INPUT, CACHED, OUTPUT, REASONING = 1000, 900, 50, 20


@dataclass(frozen=True)
class Turn:
    id: str
    model: str
    text: str
    tool: str | None = None
    arguments: dict | str | None = None
    """Text is the input of a free-form tool."""
    namespace: str | None = None
    """The tool's, in Responses."""
    ending: str | None = None
    """The stop reason, in place of the usual one."""
    output: int = OUTPUT
    usage: dict | None = None
    """In place of the usual one, in OpenAI's protocols."""


def event(data, named=False):
    return ((f"event: {data['type']}\n" if named else "") + f"data: {json.dumps(data)}\n\n").encode()


def halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def responses(turn):
    part = {"type": "output_text", "text": turn.text, "annotations": []}
    message = {"type": "message", "id": f"msg_{turn.id}", "role": "assistant", "status": "completed"}
    output = [message | {"content": [part]}]
    call = {"id": f"fc_{turn.id}", "call_id": f"call_{turn.id}", "name": turn.tool, "status": "completed"}
    call |= {"namespace": turn.namespace} if turn.namespace else {}
    if isinstance(turn.arguments, str):
        output.append(call | {"type": "custom_tool_call", "input": turn.arguments})
    elif turn.tool:
        output.append(call | {"type": "function_call", "arguments": json.dumps(turn.arguments)})
    head = {"id": f"resp_{turn.id}", "object": "response", "created_at": 1, "model": turn.model}
    usage = {
        "input_tokens": INPUT,
        "input_tokens_details": {"cached_tokens": CACHED},
        "output_tokens": turn.output,
        "output_tokens_details": {"reasoning_tokens": min(REASONING, turn.output)},
        "total_tokens": INPUT + turn.output,
    }
    body = head | {
        "status": "completed",
        "output": output,
        "usage": usage if turn.usage is None else turn.usage,
    }
    if turn.ending:
        body |= {"status": "incomplete", "incomplete_details": {"reason": turn.ending}}
    events = [("created", {"response": head | {"status": "in_progress", "output": []}})]
    for index, item in enumerate(output):
        at = {"output_index": index, "item_id": item["id"]}
        empty = {key: type(item[key])() for key in ("content", "arguments", "input") if key in item}
        events.append(("output_item.added", at | {"item": item | empty}))
        if item["type"] == "message":
            at["content_index"] = 0
            events.append(("content_part.added", at | {"part": part | {"text": ""}}))
            events += [("output_text.delta", at | {"delta": half}) for half in halves(turn.text)]
        elif item["type"] == "function_call":
            events.append(("function_call_arguments.delta", at | {"delta": item["arguments"]}))
        events.append(("output_item.done", at | {"item": item}))
    events.append((body["status"], {"response": body}))
    return body, [
        event({"type": f"response.{kind}", "sequence_number": number} | data, named=True)
        for number, (kind, data) in enumerate(events)
    ]


def chat(turn):
    head = {"id": f"chatcmpl-{turn.id}", "created": 1, "model": turn.model}
    message = {"role": "assistant", "content": turn.text}
    deltas = [{"role": "assistant", "content": half} for half in halves(turn.text)]
    if turn.tool:
        call = {"id": f"call_{turn.id}", "type": "function"}
        arguments = json.dumps(turn.arguments)
        first, second = halves(arguments)
        message["tool_calls"] = [call | {"function": {"name": turn.tool, "arguments": arguments}}]
        deltas += [
            {"tool_calls": [call | {"index": 0, "function": {"name": turn.tool, "arguments": first}}]},
            {"tool_calls": [{"index": 0, "function": {"arguments": second}}]},
        ]
    usage = {
        "prompt_tokens": INPUT,
        "prompt_tokens_details": {"cached_tokens": CACHED},
        "completion_tokens": turn.output,
        "completion_tokens_details": {"reasoning_tokens": min(REASONING, turn.output)},
        "total_tokens": INPUT + turn.output,
    }
    usage = usage if turn.usage is None else turn.usage
    end = {"index": 0, "finish_reason": turn.ending or ("tool_calls" if turn.tool else "stop")}
    body = head | {"object": "chat.completion", "choices": [end | {"message": message}], "usage": usage}
    chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
    chunks += [{"choices": [end | {"delta": {}}]}, {"choices": [], "usage": usage}]
    events = [event(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks]
    return body, [*events, b"data: [DONE]\n\n"]


def messages(turn):
    head = {"id": f"msg_{turn.id}", "type": "message", "role": "assistant", "model": turn.model}
    usage = {
        "input_tokens": INPUT - CACHED,
        "cache_read_input_tokens": CACHED,
        "cache_creation_input_tokens": 0,
        "output_tokens": turn.output,
    }
    content = [{"type": "text", "text": turn.text}]
    if turn.tool:
        content.append(
            {"type": "tool_use", "id": f"call_{turn.id}", "name": turn.tool, "input": turn.arguments}
        )
    end = {"stop_reason": turn.ending or ("tool_use" if turn.tool else "end_turn"), "stop_sequence": None}
    if turn.ending == "refusal":
        end["stop_details"] = {"type": "refusal", "category": "cyber", "explanation": None}
    opening = head | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    events = [{"type": "message_start", "message": opening}]
    for index, block in enumerate(content):
        if block["type"] == "text":
            empty, deltas = {"text": ""}, [{"type": "text_delta", "text": h} for h in halves(turn.text)]
        else:
            pieces = halves(json.dumps(turn.arguments))
            empty, deltas = {"input": {}}, [{"type": "input_json_delta", "partial_json": p} for p in pieces]
        events.append({"type": "content_block_start", "index": index, "content_block": block | empty})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    events += [
        {"type": "message_delta", "delta": end, "usage": {"output_tokens": turn.output}},
        {"type": "message_stop"},
    ]
    return head | end | {"content": content, "usage": usage}, [event(each, named=True) for each in events]


def gemini(turn):
    def chunk(parts, **more):
        candidate = {"index": 0, "content": {"role": "model", "parts": parts}} | more
        return {"candidates": [candidate], "modelVersion": turn.model, "responseId": turn.id}

    usage = {
        "usageMetadata": {
            "promptTokenCount": INPUT,
            "cachedContentTokenCount": CACHED,
            "candidatesTokenCount": max(0, turn.output - REASONING),
            "thoughtsTokenCount": min(REASONING, turn.output),
            "totalTokenCount": INPUT + turn.output,
        }
    }
    calls = [{"functionCall": {"name": turn.tool, "args": turn.arguments}}] if turn.tool else []
    first, second = halves(turn.text)
    body = chunk([{"text": turn.text}, *calls], finishReason=turn.ending or "STOP") | usage
    last = chunk([{"text": second}, *calls], finishReason=turn.ending or "STOP") | usage
    return body, [event(chunk([{"text": first}])), event(last)]


WRITERS = {"responses": responses, "chat": chat, "messages": messages, "gemini": gemini}

# For each kind of error: the status and error object that OpenAI, Anthropic and Gemini send.
ERRORS = {
    "bad_key": (
        (401, {"type": "invalid_request_error", "code": "invalid_api_key", "message": "Wrong key: KEY"}),
        (401, {"type": "authentication_error", "message": "invalid x-api-key KEY"}),
        (400, {"code": 400, "status": "INVALID_ARGUMENT", "message": "API key not valid: KEY"}),
    ),
    "quota": (
        (429, {"type": "insufficient_quota", "code": "insufficient_quota", "message": "No quota is left."}),
        (400, {"type": "invalid_request_error", "message": "Your credit balance is too low."}),
        (
            429,
            {"code": 429, "message": "No quota.", "details": [{"violations": [{"quotaId": "CallsPerDay"}]}]},
        ),
    ),
    "overflow": (
        (400, {"type": "invalid_request_error", "code": "context_length_exceeded", "message": "Too long."}),
        (400, {"type": "invalid_request_error", "message": "prompt is too long: 300000 tokens > 200000"}),
        (400, {"code": 400, "message": "The input token count (9) exceeds the maximum number allowed (8)."}),
    ),
}
ERROR_TYPES = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error"}


def error(protocol, kind, key):
    """`kind` is a status or a key of ERRORS. Like some real APIs, a 401 repeats the key that it got."""
    if kind in ERRORS:
        status, details = ERRORS[kind][{"messages": 1, "gemini": 2}.get(protocol, 0)]
    else:
        message = f"Scripted {kind}" + (" for KEY" if kind == 401 else "")
        status, details = kind, {"type": ERROR_TYPES.get(kind, "api_error"), "code": kind, "message": message}
    return status, {"type": "error", "error": details | {"message": details["message"].replace("KEY", key)}}


def error_event(protocol, details=None):
    if protocol == "responses":
        failed = {
            "status": "failed",
            "error": details or {"code": "server_error", "message": "Scripted failure"},
        }
        return event({"type": "response.failed", "response": failed}, named=True)
    details = details or {"type": "overloaded_error", "code": 503, "message": "Scripted failure"}
    return event({"type": "error", "error": details}, named=protocol == "messages")
