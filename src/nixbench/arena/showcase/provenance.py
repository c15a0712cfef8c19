"""A run's note, in both languages, saying only what the harness itself saw."""
# ruff: noqa: RUF001

from collections.abc import Mapping

from nixbench.arena.showcase.format import Bilingual


def note(facts: Mapping[str, object], language: str) -> Bilingual:
    who = " ".join(str(facts[name]) for name in ("harness", "version") if facts[name])
    tongue = {"en": ("英文", "English"), "zh": ("中文", "Chinese")}[language]
    day, earlier = str(facts["created_at"])[:10], facts["earlier_attempts"]
    sentences = [
        (
            f"{day} 由 nixbench 运行（{who}）：{tongue[0]}提示词原样给出，仅一次尝试，无追问，未经修改。",
            f"Run by nixbench on {day} ({who}): the {tongue[1]} prompt verbatim, one attempt, no follow-up, no edits.",
        )
    ]
    if facts["isolation"] == "none":
        sentences.append(("未使用沙箱。", "It had no sandbox."))
    elif facts["network"] == "enabled" or facts["allowed_hosts"]:
        sentences.append(("在沙箱中运行，可访问网络。", "It ran in a sandbox, with network access."))
    else:
        sentences.append(
            ("在沙箱中运行，除模型外无网络。", "It ran in a sandbox, with no network but the model's.")
        )
    if facts["taken_from"] == "reply":
        sentences.append(("作品取自其最后一条回复。", "The artifact is taken from its last reply."))
    if earlier:
        sentences.append((f"此前另有 {earlier} 次尝试。", f"Earlier attempts at this case: {earlier}."))
    if facts["scripted"]:
        sentences.append(("这是脚本，不是模型。", "This agent is a script, not a model."))
    return Bilingual("".join(zh for zh, _ in sentences), " ".join(en for _, en in sentences))
