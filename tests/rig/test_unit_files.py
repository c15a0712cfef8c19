"""The core suite reads unit files without systemd. Here the real one gets the same seeded lines."""

import json
import random

import pytest

from nixbench.kit import Unmet
from nixbench.kit.systemd import Unit, environment_file, expanded_words

CASES = 200
PIECES = [
    *("a", "b c", " ", " ", "\t", "é", "#", "=", "-n", "*", "`", ":", "}"),
    *("'", '"', "''", "'q r'", '"s t"', '"it\'s"', r'"u\"v"'),
    *(r"\\", r"\n", r"\s", r"\x41", r"\101", r"\u00e9", r"\q", r"\$", r"\ ", r"\'", r"\;"),
    *(
        "%%",
        "%H",
        "%n",
        "% ",
        "$",
        "$$",
        "$ONE",
        " $ONE ",
        " $TWO ",
        "${ONE}",
        "${TWO}",
        "${NONE}",
        "${ONE:-x}",
    ),
]
SHOW = """#!/usr/rig/bash
exec /usr/rig/jq -n '{arguments: $ARGS.positional, variables: env}' --args -- "$@" >/run/seen/$CASE
"""
SET = "Environment=\"ONE=x 'y z' \\\\\\\\w\" TWO=\n"


def text(seeded, more=()):
    # A line that ends in a backslash goes on in the next.
    return "".join(seeded.choices([*PIECES, *more], k=seeded.randint(1, 6))) + seeded.choice(["", "z"]) + " "


def case(number):
    seeded = random.Random(number)
    variables = " ".join(seeded.choice(["V{}={}", '"V{}={}"']).format(n, text(seeded)) for n in range(3))
    unit = (
        f"[Service]\nType=oneshot\nEnvironment=CASE={number}\n{SET}Environment={variables} V9=last\n"
        f"EnvironmentFile=/run/cases/{number}.env\nExecStart=/run/cases/show {text(seeded)} end\n"
    )
    starts = ["F{}=", " F{} = ", "#F{}=", "F-{}="]
    lines = [seeded.choice(starts).format(n) + text(seeded, ["\n", "\\\n"]) for n in range(3)]
    return unit, "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def seen(shared_rig):
    """What each case's program got. One that systemd refuses is absent."""
    host = shared_rig.booted("host { }", "reader")
    files = {}
    for number in range(CASES):
        unit, variables = case(number)
        files |= {f"/run/systemd/system/case-{number}.service": unit, f"/run/cases/{number}.env": variables}
    host.write("/run/cases/show", SHOW, mode=0o755)
    write = "import json, sys; [open(p, 'w').write(t) for p, t in json.load(sys.stdin).items()]"
    host.succeed("mkdir -p /run/seen /run/systemd/system", f'python3 -c "{write}"', stdin=json.dumps(files))
    wanted = "".join(f"Wants=case-{number}.service\n" for number in range(CASES))
    host.write("/run/systemd/system/cases.target", f"[Unit]\n{wanted}")
    host.succeed("systemctl daemon-reload", "systemctl start cases.target")
    host.wait_for_jobs()
    found = host.succeed("cd /run/seen; jq -n '[inputs | {(input_filename): .}] | add' *")
    return {int(number): got for number, got in json.loads(found).items()}


def test_arguments_and_variables_are_those_that_systemd_gives(seen):
    refused = 0
    for number in range(CASES):
        written, file = case(number)
        unit, specifiers = Unit(written), {"H": "reader", "n": f"case-{number}.service"}
        variables = unit.environment(specifiers) | environment_file(file)
        try:
            arguments = expanded_words(unit.last("Service", "ExecStart"), specifiers, variables)[1:]
        except Unmet:
            assert number not in seen, written
            refused += 1
            continue
        assert arguments == seen[number]["arguments"], written
        real = {name: value for name, value in seen[number]["variables"].items() if name[1:].isdigit()}
        assert {name: variables[name] for name in variables if name[1:].isdigit()} == real, (written, file)
    assert 0 < refused < CASES / 3
