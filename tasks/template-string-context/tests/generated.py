"""Seeded templates, each with the text and the dependencies that README.md gives it.

As in observe.nix, `<tool>` in a string stands for an interpolation, and `{"thing": "tool"}` for the value itself.
"""

import re
from random import Random

PLAIN = {
    "zero": 0,
    "below-zero": -12,
    "empty": "",
    "none": [],
    "padded": " \t it's $0 \\1 café \r\n",
    "lines": "a \n\n\n  b\t\n",
    "comment": "## {{ zero }}",
    "tag": "{{? off }}x",
    "words": ["a b", "", 7, " c\n"],
}
STORED = {name: {"thing": name} for name in ("tool", "dev", "doc", "other", "motd", "rules")}
STORED["outputs"] = [STORED["dev"], STORED["motd"], STORED["dev"]]
MENTIONING = {
    "flags": " -I<dev>\n -L<tool> ",
    "plan": "<recipe>\n",
    "mixed": ["<note> x", 3, STORED["other"]],
}
SWITCHES = {"on": True, "off": False, "unset": None}
VALUES = PLAIN | STORED | MENTIONING | SWITCHES | {"broken": {"thing": "broken"}}
LABELS = {"<tool>": "tool-1.0", "<dev>": "tool-1.0-dev", "<doc>": "tool-1.0-doc", "<other>": "other-2.0"}
LABELS |= {"<motd>": "motd.txt", "<rules>": "rules"}
FILTERS = {
    "trim": lambda text: text.strip(" \t\r\n"),
    "oneline": lambda text: re.sub(r" *\n *", " ", text),
    "quote": lambda text: (
        text if re.fullmatch(r"[\w,.+:@%/<>-]+", text, re.ASCII) else "'" + text.replace("'", "'\\''") + "'"
    ),
    "label": LABELS.__getitem__,
}
WORDS = ["x", " ", " ## ", "# a", "${HOME} ", " { print } ", "a | trim", "é"]


def inserted(value, filters):
    if isinstance(value, list):
        return " ".join(inserted(item, filters) for item in value)
    text = f"<{value['thing']}>" if isinstance(value, dict) else str(value)
    for name in filters:
        text = FILTERS[name](text)
    return text


def piece(random, names, words):
    """Some of a line, as it is written and as it is rendered."""
    if random.random() < 0.4:
        return (random.choice(words),) * 2
    name, gap = random.choice(names), random.choice(["", " ", "  "])
    filters = ["label"] * (name in STORED and random.random() < 0.4)
    filters += random.choices(["trim", "oneline", "quote"], k=random.randrange(3))
    return "{{" + gap + f"{gap}|{gap}".join([name, *filters]) + gap + "}}", inserted(VALUES[name], filters)


def case(random, names, words):
    # README.md leaves open what becomes of empty lines at the very start.
    written, kept = ["top"], ["top"]
    for _ in range(random.randint(2, 6)):
        pieces = [piece(random, names, words) for _ in range(random.randrange(4))]
        line, text = ("".join(each[side] for each in pieces) for side in (0, 1))
        kind = random.choice(["plain", "plain", "tested", "tested", "comment"])
        tested = random.choice([*SWITCHES, *SWITCHES, *names])
        if kind == "comment":
            written.append("##" + line + "{{ broken }}")
        elif kind == "tested" and (VALUES[tested] is False or VALUES[tested] is None):
            written.append("{{? " + tested + " }}" + line + "{{ broken }}")
        else:
            written.append(("{{? " + tested + " }}") * (kind == "tested") + line)
            kept.append(text)
    template, text = "\n".join(written), re.sub(r"\n{3,}", "\n\n", "\n".join(kept))
    return {"template": template, "text": text, "needs": "".join(re.findall(r"<\w+>", template))}


def cases(*, with_dependencies):
    random = Random(1)
    names = [*PLAIN, *STORED, *STORED, *MENTIONING] if with_dependencies else list(PLAIN)
    words = WORDS + ["<tool>", "<dev>", "<doc>", "<recipe>", "<note>"] * with_dependencies
    return [case(random, names, words) for _ in range(25)]
