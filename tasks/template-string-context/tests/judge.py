from generated import VALUES, cases

from kit import criterion, equal, require
from kit.derivations import read

TOOL, OTHER, DEV, MOTD, RULES, BROKEN = (
    {"thing": name} for name in ("tool", "other", "dev", "motd", "rules", "broken")
)


def renders(candidate, values, template, like):
    """The result must be what interpolation gives, in text and in dependencies."""
    # `split` keeps context where it finds nothing to split at, so each is also tried below a run of empty lines.
    for given, expected in ((template, like), (f"top\n\n\n\n{template}", f"top\n\n{like}")):
        found, wanted = candidate.value("rendered", values, given), candidate.value("interpolated", expected)
        equal(found["text"], wanted["text"], f"the text of {given!r}")
        equal(found["context"], wanted["context"], f"what {given!r} depends on")


def renders_generated(candidate, generated):
    for case, (found, wanted) in zip(
        generated, candidate.value("renderedAndWanted", VALUES, generated), strict=True
    ):
        equal(found["text"], wanted["text"], f"the text of {case['template']!r}")
        equal(found["context"], wanted["context"], f"what {case['template']!r} depends on")


@criterion("scripts-run")
def scripts_run(candidate):
    inputs = [
        path for script in read(candidate, candidate.refers("scripts")[1]) for path, _ in script.fields[1]
    ]
    spare = [path for path in inputs if "-postgresql-" in path or "-rsync-" in path]
    require(not spare, f"the scripts depend on {spare}, which they never use")
    report, scrub = str(candidate.build("scripts")).split()
    said = candidate.run([f"{report}/bin/usage-report"], stdin="a 3\nb 4\n").ok()
    require(said.startswith("Volumes of postgresql-"), f"the report starts with {said[:40]!r}")
    equal(said.splitlines()[1:], ["7 GiB in use"], "the report's total")
    equal(
        candidate.run([f"{scrub}/bin/scrub-log"], stdin="a token=x b\n").ok(), "a token=hidden b\n", "the log"
    )


@criterion("text-unchanged")
def text_unchanged(candidate):
    values = {"n": 3, "l": [" a b ", 4], "raw": "{{ n }}", "gap": "x\n\n\n\ny", "on": True, "off": None}
    template = "## gone\n{{n}} {{ l | trim | quote }} {{ raw }}\n\n{{? off }}no\n\n{{? on }}{{ gap }}\n"
    renders(candidate, values, template, "3 'a b' 4 {{ n }}\n\nx\n\ny\n")
    renders(candidate, {"v": "a  b \n  c\n"}, "[{{ v | oneline }}]", "[a  b c ]")
    renders(candidate, {"s": "", "n": 0, "l": []}, "{{? s }}a\n{{? n }}b\n{{? l }}c", "a\nb\nc")
    # A label loses the store's folder and the hash, and keeps all that follows them.
    inside = {"v": ["<tool>/bin/x", "<rules>/deny.txt", "<dev>/a-b.c/", "<other>/bin/y -e 's/a/b/'\n  -n"]}
    labels = "tool-1.0/bin/x rules/deny.txt tool-1.0-dev/a-b.c/ other-2.0/bin/y -e 's/a/b/'\n  -n"
    equal(candidate.value("rendered", inside, "{{ v | label }}")["text"], labels, "the labels of inner paths")
    candidate.error("rendered", values, "{{ missing }}")
    candidate.error("rendered", values, "{{ n | shout }}")
    candidate.error("rendered", values, "{{? missing }}x")
    renders(
        candidate,
        values,
        "{{? on }}## kept\n ## kept\n \n \n \nx\n\n\n\n",
        "## kept\n ## kept\n \n \n \nx\n\n",
    )
    renders_generated(candidate, cases(with_dependencies=False))


@criterion("values-kept")
def values_kept(candidate):
    renders(candidate, {"v": TOOL}, "{{ v }}/bin/x", "<tool>/bin/x")
    renders(candidate, {"v": " <dev>/include\n"}, "{{ v | trim }}", "<dev>/include")
    renders(candidate, {"v": "<doc>\n  <note>"}, "{{ v | oneline }}", "<doc> <note>")
    renders(candidate, {"v": " <recipe> x "}, "{{ v | trim | oneline | quote }}", "'<recipe> x'")
    values = {"on": True, "v": [DEV, OTHER], "w": "<doc>"}
    renders(candidate, values, "{{? on }}{{ v | trim }} {{ w }}", "<dev> <other> <doc>")


@criterion("files-copied")
def files_copied(candidate):
    renders(candidate, {"v": MOTD}, "cat {{ v }}", "cat <motd>")
    renders(candidate, {"v": [RULES, 7, MOTD]}, "{{ v | trim }}", "<rules> 7 <motd>")


@criterion("template-kept")
def template_kept(candidate):
    renders(candidate, {}, "<tool>/bin/x\n<note>", "<tool>/bin/x\n<note>")
    renders(candidate, {"v": DEV, "on": True}, "{{? on }}<doc> {{ v | trim }}", "<doc> <dev>")
    renders(candidate, {"v": TOOL}, "<tool> {{ v | label }}", "<tool> tool-1.0")
    found = candidate.value("rendered", {}, "## <other>")["context"]
    equal(
        found,
        candidate.value("interpolated", "<other>")["context"],
        "what a template of one comment depends on",
    )


@criterion("nothing-extra")
def nothing_extra(candidate):
    renders(candidate, {"v": DEV, "w": TOOL, "x": OTHER}, "{{ v }} w x", "<dev> w x")
    renders(candidate, {"v": OTHER}, "{{? v }}yes", "yes")
    renders(candidate, {"v": OTHER, "off": False}, "a\n{{? off }}{{ v }}\n## {{ v }}\nb", "a\nb")
    values = {"v": [OTHER, MOTD], "w": TOOL}
    renders(
        candidate,
        values,
        "{{ v | trim | label | trim }} {{ w | label }} {{ w }}",
        "other-2.0 motd.txt tool-1.0 <tool>",
    )
    renders(candidate, {"v": BROKEN, "w": BROKEN, "off": None}, "a\n{{? off }}{{ v }}\n## {{ v }}", "a")
    renders_generated(candidate, cases(with_dependencies=True))
