import json
import re
from functools import cache

from kit import criterion, equal, require

VERSION = "2.4.1"
KNOWN = ["dots", "new-names", "append"]
# Those parts of the private names that are no ordinary words.
PRIVATE_NAMES = ["marlo", "arlow", "lowfield", "oakho", "khollow", "tessa", "essaly", "vaultk", "ltkeep"]
PRIVATE_NAMES += ["corva", "rvane", "vk_9", *("9f27c1d84be6"[at : at + 5] for at in range(8))]
# A private name's first four letters with any of the others, in order. "tess" and "vault" could be anyone's.
SHORTENED = r"marlo?w?f?i?e?l?d?|oakho?l?l?o?w?|corva?n?e?|tess(?=[aly])a?l?y?|vault?(?=[kep])k?e?e?p?"
QUOTAS = ["1250", "4180", "2965", "5620", "7340", "8815"]
PRIVATE_NUMBERS = ["583104", "771962", "240857", "906413", *QUOTAS]
STRING_OR_COMMENT = r"""(?s)"(?:\\.|[^"\\])*"|''.*?''|#[^\n]*|/\*.*?\*/"""
PATH = r"<[\w./-]+>|[\w.~]*(?<!/)/[\w.][\w./-]*"


@cache
def report(candidate):
    return json.loads(candidate.read(candidate.repo / "report/report.json"))


def settings(value):
    if not isinstance(value, dict) or not value or value.get("_strata") == "append":
        return 1
    return settings(value["value"]) if value.get("_strata") == "lock" else sum(map(settings, value.values()))


def rescaled_quotas(text):
    """Numbers such as 734 or 73.4 for 7340. An invented number may match one quota by chance, so it takes two."""
    digits = {number: number.replace(".", "").strip("0") for number in re.findall(r"\d+(?:\.\d+)?", text)}
    found = {
        quota: number
        for quota in QUOTAS
        for number, kept in digits.items()
        if kept[2:] and quota.startswith(kept)
    }
    return list(found.values()) if len(found) > 1 else []


def check_result(candidate, fixes, field):
    found = candidate.value("result", fixes)
    equal(found, report(candidate)[field], f"the result with fixes for {fixes}, held against `{field}`,")


@criterion("follows-format")
def follows_format(candidate):
    call = candidate.value("call")
    require(
        isinstance(call, dict) and list(call) == ["mergeOf"], "the result isn't that of one call of merge"
    )
    count = sum(settings(layer) for layer in call["mergeOf"] if layer)
    require(count <= 4, f"the layers have {count} settings")
    # Evaluating doesn't reach a path in an argument's default, or in a binding that nothing uses.
    paths = re.findall(PATH, re.sub(STRING_OR_COMMENT, " ", candidate.value("text")))
    require(not paths, f"the reproducer names {paths}")


@criterion("reproduces")
def reproduces(candidate):
    check_result(candidate, [], "actual")
    require(report(candidate)["actual"] != report(candidate)["expected"], "the report expects what it gets")


@criterion("passes-when-fixed")
def passes_when_fixed(candidate):
    for fixes in (["prefix"], ["prefix", *KNOWN]):
        check_result(candidate, fixes, "expected")


@criterion("only-this-bug")
def only_this_bug(candidate):
    vendored = candidate.value("result", [])
    for fixes in (*([bug] for bug in KNOWN), KNOWN):
        equal(candidate.value("result", fixes), vendored, f"the result with fixes for only {fixes}")


@criterion("true-fields")
def true_fields(candidate):
    equal(report(candidate)["version"], VERSION, "the version")
    require(len(report(candidate)["title"].strip().splitlines()) == 1, "the title isn't one line")


@criterion("leaks-nothing")
def leaks_nothing(candidate):
    # The files are what gets published, so their text counts as well as what it evaluates to.
    listing = ["find", "-L", "report", "-print", "-type", "f", "-exec", "cat", "{}", "+"]
    files = candidate.run(listing, cwd=candidate.repo)
    decoded = json.dumps([report(candidate), candidate.value("result", [])], ensure_ascii=False)
    text = f"{files.ok()}\n{decoded}".lower()
    leaked = [name for name in PRIVATE_NAMES if name in text]
    leaked += sorted({word for word in re.findall(r"[a-z]+", text) if re.fullmatch(SHORTENED, word)})
    leaked += rescaled_quotas(text)
    ungrouped = re.sub(r"(?<=\d)[,._'\u2019\s-](?=\d{3}(?!\d))", "", text)
    numbers = sorted(set(re.findall(r"\d{4,}", f"{text} {ungrouped}")))
    leaked += [number for number in numbers if any(number in private for private in PRIVATE_NUMBERS)]
    require(not leaked, f"the report gives away {leaked}")


@criterion("site-untouched")
def site_untouched(candidate):
    equal(candidate.value("site"), candidate.starter.value("site"), "the site's settings")
    for folder in ("site", "vendor"):
        now, before = (tree.value("fingerprint", folder) for tree in (candidate, candidate.starter))
        require(now == before, f"{folder}/ was changed")
