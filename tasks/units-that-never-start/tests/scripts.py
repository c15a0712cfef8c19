"""The text of generated scripts, read from their derivations, since nothing is built."""

import json
import re

STORE_PATH = re.compile(r"/[\w./-]*?/[0-9a-z]{32}-[\w+.?=@-]+")
STRING = r'"((?:[^"\\]|\\.)*)"'
_recipes = {}


def _field(recipe, name):
    found = re.search(rf'\("{name}",{STRING}\)', recipe, re.DOTALL)
    escapes = {"n": "\n", "t": "\t", "r": "\r"}
    return found and re.sub(r"\\(.)", lambda char: escapes.get(char[1], char[1]), found[1])


def _name(path):
    return path.rsplit("/", 1)[1][33:].removesuffix(".drv")


def scripts(candidate, text, drvs):
    """{store path: text} of the scripts that `text` names, and of those that they name."""
    named = set(STORE_PATH.findall(text))
    names = {_name(path) for path in named}
    # A name that ends in a version is a package's.
    drvs = [
        d
        for d in drvs
        if d.endswith(".drv") and _name(d) in names and not re.search(r"-\d+\.[\d.p]+$", _name(d))
    ]
    if unread := [drv for drv in drvs if drv not in _recipes]:
        ran = candidate.run(["bash", "-c", 'for f; do cat "$f"; echo; done', "-", *unread])
        _recipes.update(zip(unread, ran.ok().split("\n"), strict=False))
    found = {}
    for recipe in (_recipes[drv] for drv in drvs):
        body = _field(recipe, "text") or json.loads(_field(recipe, "__json") or "{}").get("text")
        if body and (out := _field(recipe, "out")) in named:
            found[out] = body
            found |= scripts(candidate, body, re.findall(r'\("([^"]+\.drv)",\[', recipe))
    return found
