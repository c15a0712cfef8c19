"""The one table of what providers say when they don't answer.

It follows the error pages of OpenAI and Anthropic, the types in their SDKs and in Google's, and what Codex, pi and
LiteLLM look for in the errors of other servers. Whatever is not listed is the provider's trouble, never the agent's.
"""

import re
import time
from collections.abc import Mapping

from nixbench.agents.gateway.record import Fault

# Providers share statuses between causes (Gemini's bad key is a 400, an empty account often a 429, and Groq's rate
# limit a 413), so the error object's codes and set phrases come first. The first row that matches holds.
SIGNS: tuple[tuple[Fault, str], ...] = (
    # OpenAI, and Codex's subscriptions
    ("quota", r"insufficient_quota|credit_balance_exhausted|_(spend|usage)_limit_exceeded"),
    ("quota", r"billing_(hard_limit|not_active)|usage_limit_reached|usage_not_included"),
    # Anthropic
    ("quota", r"billing_error|credit balance is too low|enforced_spend_limit_reached"),
    ("quota", r"reached your (specified )?(workspace )?api usage limits"),
    # Gemini
    ("quota", r"monthly spending cap|prepayment credits are depleted|\"quotaId\": ?\"[^\"]*PerDay"),
    # DeepSeek, OpenRouter, LiteLLM and their like
    ("quota", r"insufficient[ _](balance|credits)|budget_exceeded"),
    ("bad_key", r"invalid_api_key|API_KEY_INVALID|api key (not valid|expired)|authentication_error"),
    # The logins of ChatGPT and Claude
    ("bad_key", r"token_(expired|invalidated|revoked)|oauth token (has )?(been )?(expired|revoked)"),
    # A limit on tokens per minute is often worded like a full context.
    ("rate_limit", r"rate[ _]limit|RESOURCE_EXHAUSTED|slow_down|throttl|tokens per min"),
    # OpenAI
    ("safety_stop", r"(cyber|bio|misalignment)_policy|invalid_prompt|content_policy_violation"),
    # Azure, Anthropic, OpenRouter and Alibaba
    ("safety_stop", r"\"content_filter\"|ResponsibleAIPolicyViolation|content filtering policy"),
    ("safety_stop", r"requires moderation|data_?inspection_?failed"),
    # OpenAI, vLLM, Mistral and LiteLLM
    (
        "context_overflow",
        r"context[ _](length|window)[ _]exceeded|maximum context length|string_above_max_length",
    ),
    ("context_overflow", r"exceeds? (the )?(available )?context|exceed_context_size"),
    # Anthropic, Ollama and Bedrock
    ("context_overflow", r"(prompt|input)[ _](is )?too[ _]long|request_too_large"),
    # Gemini
    ("context_overflow", r"input token count.{0,40}exceeds"),
    # xAI, Groq, Together, LM Studio, Kimi, MiniMax and Alibaba
    (
        "context_overflow",
        r"maximum prompt length|reduce the length of the messages|than the (model's )?context length",
    ),
    ("context_overflow", r"exceeded model token limit|context window exceeds|range of input length"),
    ("bad_attachment", r"invalid_(base64_)?image|image_(too_|parse_error|file_too_large)|unsupported_image"),
    ("bad_attachment", r"(could not|unable to) process (input )?image|not represent a valid image"),
    ("unknown_model", r"model_not_found|not a valid model|invalid model name"),
    ("unknown_model", r"model is not supported when using codex"),
)
STATUSES: dict[int, Fault] = {
    400: "rejected",
    401: "bad_key",
    402: "quota",
    403: "forbidden",
    404: "unknown_model",
    405: "rejected",
    422: "rejected",
    429: "rate_limit",
}
# Why a reply that began well ended, in lower case. After a usual ending, a reply must hold something.
USUAL_ENDINGS = frozenset(
    {"stop", "tool_calls", "function_call", "completed", "end_turn", "tool_use", "stop_sequence"}
    | {"eos", "eos_token", "complete", "tool_call"}
)
OTHER_ENDINGS: dict[Fault | None, frozenset[str]] = {
    # The model's own doing, of which the agent is told.
    None: frozenset(
        {
            "length",
            "max_tokens",
            "max_output_tokens",
            "model_length",
            "pause_turn",
            "compaction",
            "continuation",
        }
        | {"malformed_function_call", "unexpected_tool_call", "too_many_tool_calls"}
    ),
    "safety_stop": frozenset(
        {"refusal", "content_filter", "content_filtered", "sensitive", "guardrail_intervened"}
        | {"safety", "recitation", "language", "blocklist", "prohibited_content", "spii", "model_armor"}
    ),
    "context_overflow": frozenset({"model_context_window_exceeded"}),
}


def classify(status: int, error: str) -> Fault:
    """Name the error that an API sent, with that status or inside a reply that began well."""
    for fault, sign in SIGNS:
        # Whatever its words, a 429 is about the account's limits and never about the request.
        if re.search(sign, error, re.IGNORECASE) and (status != 429 or fault == "quota"):
            return fault
    if status < 300:
        return "rejected" if "invalid_request" in error else "stream_error"
    return STATUSES.get(status, "rejected" if status < 400 else "server_error")


def spent_allowance(status: int, headers: Mapping[str, str]) -> str | None:
    """In words, if a Claude subscription is at its limit. Only the headers tell that from a passing rate limit."""
    prefix = "anthropic-ratelimit-unified"
    if status != 429 or headers.get(f"{prefix}-status") != "rejected":
        return None
    said = f"the {headers.get(f'{prefix}-representative-claim', 'usage').replace('_', ' ')} limit is reached"
    if re.fullmatch(r"[0-9]{1,10}", reset := headers.get(f"{prefix}-reset", "")):
        said += time.strftime(" until %Y-%m-%d %H:%M UTC", time.gmtime(int(reset)))
    return said


def classify_ending(ending: str, *, empty: bool) -> Fault | None:
    """Of a reply that came to its end. `ending` is blank if it named none."""
    if not ending or ending.lower() in USUAL_ENDINGS:
        return "empty_reply" if empty else None
    return next((fault for fault, names in OTHER_ENDINGS.items() if ending.lower() in names), "stream_error")
