"""Seeded inputs must give the same result, or the same kind of failure, on the stand-ins and the real trees."""

import gzip
import json
import random
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

GRAMMAR = Path(__file__).parent / "grammar"
CASES_PER_FUNCTION = 16
CASES_PER_FEATURE = {"modules": 60, "packages": 12, "nixos": 2, "home-manager": 2, "nix-darwin": 2}
KINDS_OF_FAILURE = ["infinite recursion", "has conflicting definition", "is read-only", "is already declared"]


def grammar(name):
    return tomllib.loads((GRAMMAR / f"{name}.toml").read_text())


def generate(name, template, kinds, count):
    rng = random.Random(name)

    def choose(match):
        repeats = rng.randint(0, 4) if match[2] else 1
        return " ".join(expand(rng.choice(kinds[match[1]])) for _ in range(repeats))

    def expand(text):
        return re.sub(r"@([a-zA-Z]+2?)(\*?)", choose, text)

    return [(name, expression) for expression in dict.fromkeys(expand(template) for _ in range(count))]


def template_for(function, calls):
    template = calls.get(function, calls.get(function.rpartition(".")[2]))
    if template is None:
        return None
    reference = "lib." + ".".join(f'"{part}"' for part in function.split("."))
    whole = template if re.search(r"\bF\b", template) else f"F {template}"
    return re.sub(r"\bF\b", reference, whole)


def comparable(outcome, same_hashes):
    if "error" in outcome:
        return ["fails", *(kind for kind in KINDS_OF_FAILURE if kind in outcome["error"])]
    text = json.dumps(outcome["value"], sort_keys=True)
    return text if same_hashes else re.sub(r"/[0-9a-z]{32}-", "/HASH-", text)


@pytest.fixture(scope="module")
def calls():
    return {name: template for names, template in grammar("lib").items() for name in names.split()}


@pytest.fixture(scope="module")
def functions(evaluate, stand_ins):
    return evaluate(stand_ins, ["exported"])[0]["value"]


@pytest.fixture
def agree(evaluate, stand_ins, record_property):
    def check(real, cases, same_hashes):
        expressions = [expression for _, expression in cases]
        with ThreadPoolExecutor() as pool:
            ours, theirs = pool.map(lambda trees: evaluate(trees, expressions), [stand_ins, real])
        differences = {}
        for (name, expression), a, b in zip(cases, ours, theirs, strict=True):
            if comparable(a, same_hashes) != comparable(b, same_hashes):
                differences.setdefault(name, f"{name}: {expression}\n  stand-in: {a}\n  real:     {b}")
        succeeded = {name for (name, _), outcome in zip(cases, theirs, strict=True) if "value" in outcome}
        barren = {name: b for (name, _), b in zip(cases, theirs, strict=True) if name not in succeeded}
        record_property("subjects", len(succeeded))
        record_property("cases", len(cases))
        record_property("cases_that_fail_in_both", sum("error" in outcome for outcome in theirs))
        assert not differences, "\n".join(differences.values())
        assert not barren, "these generators give no input that the real tree accepts"

    return check


def test_every_exported_function_has_a_generator(functions, calls):
    assert len(functions) > 500
    assert [function for function in functions if template_for(function, calls) is None] == []


def test_every_lib_function_agrees_with_the_real_one(real_trees, agree, functions, calls):
    kinds = grammar("values")
    cases = [
        case
        for function in functions
        for case in generate(function, template_for(function, calls), kinds, CASES_PER_FUNCTION)
    ]
    agree(real_trees("nixpkgs"), cases, same_hashes=True)


@pytest.mark.parametrize("area", CASES_PER_FEATURE)
def test_every_feature_agrees_with_the_real_one(area, real_trees, agree):
    real = real_trees("nixpkgs", *([area] if area in ("home-manager", "nix-darwin") else []))
    features = grammar("features")
    kinds = grammar("values") | features["kinds"]
    cases = [
        case
        for name, template in features[area].items()
        for case in generate(name, template, kinds, CASES_PER_FEATURE[area])
    ]
    agree(real, cases, same_hashes=area == "modules")


def test_lib_has_the_real_names_and_constants(real_trees, agree):
    namespaces = "trivial attrsets lists strings fixedPoints customisation meta options modules types fileset"
    expressions = [
        "attrNames lib",
        *(f"attrNames lib.{name}" for name in namespaces.split()),
        "[ trivial.release fakeHash fakeSha256 fakeSha512 lowerChars upperChars systems.flakeExposed ]",
        "map (p: sort lessThan p) (with platforms; [ all linux darwin unix x86_64 aarch64 windows ])",
        'map (pick [ "spdxId" "free" "redistributable" ]) (with licenses; [ mit asl20 gpl3Plus unfree bsl11 ])',
        'map (pick [ "spdxId" "free" ]) (with licenses; [ lgpl2 lgpl2Only lgpl2Plus lgpl21 lgpl3 bsdOriginal x11 ])',
    ]
    agree(real_trees("nixpkgs"), [(e, e) for e in expressions], same_hashes=True)


def test_the_gaps_that_the_stand_ins_list_are_those_of_the_real_trees(real_trees, evaluate, stand_ins):
    def trees(paths):
        return (
            "{ " + "".join(f"{name} = /. + {json.dumps(str(path))}; " for name, path in paths.items()) + "}"
        )

    def flat(options):
        return {f"{parent}.{name}" for parent, names in options.items() for name in names}

    sides = f"{{ ours = {trees(stand_ins)}; theirs = {trees(real_trees(*stand_ins))}; }}"
    folders = ["nixpkgs/nixos", "home-manager", "nix-darwin"]
    lists = [f"import <{folder}/modules/lacking.nix>" for folder in folders]
    real, *options = evaluate(stand_ins, [f"import {GRAMMAR.parent}/gaps.nix {sides}", *lists])
    index = gzip.decompress((stand_ins["nixpkgs"] / "lacking.txt.gz").read_bytes()).decode().split()
    pairs = [(set(real["value"]["names"]), {name for name in index if "/" not in name})]
    for folder, listed in zip(folders, options, strict=True):
        pairs.append((flat(real["value"]["options"][folder]), flat(listed["value"])))
    for wanted, listed in pairs:
        # A tree from the days around the pin may differ from it in a few names.
        assert len(wanted ^ listed) <= len(wanted) / 200, sorted(wanted ^ listed)
