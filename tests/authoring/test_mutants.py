import pytest

from nixbench.authoring.mutants import mutants
from nixbench.authoring.nix_parser import nix_parses


def of(before, after, path="a.nix"):
    return mutants({path: before.encode()}, {path: after.encode()})


def contents(before, after, operator=None):
    found = [each for each in of(before, after) if operator in (None, each.operator)]
    return {" ".join(each.content.decode().split()) for each in found}


def test_only_the_code_that_the_reference_changed_is_mutated():
    found = of("{ s = {\na = true;\n}; }", "{ s = {\na = true;\nb = true;\n}; }")
    assert [(each.operator, each.line, each.description) for each in found] == [
        ("drop-binding", 3, "s: b = true; -> (nothing)"),
        ("flip-boolean", 3, "s.b: true -> false"),
    ]


@pytest.mark.parametrize(
    ("before", "after", "operator", "expected"),
    [
        ("[ 1 ]", "[ 1 2 3 ]", "drop-item", {"[ 1 3 ]", "[ 1 2 ]"}),
        ("x: { inherit (x) a; }", "x: { inherit (x) a b; }", "drop-binding", {"x: { inherit (x) a ; }"}),
        ("x: { }", "x: { inherit x; }", "drop-binding", {"x: { }"}),
        ("1", "false", "flip-boolean", {"true"}),
        ("1", "80", "change-literal", {"81"}),
        ("1", '"web"', "change-literal", {'"xeb"'}),
        ("1", '""', "change-literal", {'"x"'}),
        ("1", "./a.nix", "change-literal", {"./b.nix"}),
        ("x: 1", 'x: "\\${a}${x}"', "change-literal", {'x: "\\${b}${x}"'}),
        ("''\n a\n''", "''\n a\n # why\n run\n''", "change-literal", {"'' a # why sun ''"}),
        ("l: 1", "l: l.mkForce 1", "drop-priority", {"l: 1"}),
        ("l: [ 1 ]", "l: l.mkOrder 5 [ 1 ]", "drop-priority", {"l: [ 1 ]"}),
        ("l: l.mkOverride 9 1", "l: l.mkOverride 5 1", "drop-priority", {"l: 1"}),
        ("l: l.mkForce 1", "l: l.mkForce 2", "drop-priority", set()),
        ("x: [\nx.a\n0\nx.b\n]", "x: [\n0\n]", "undo-hunk", {"x: [ x.a 0 ]", "x: [ 0 x.b ]"}),
    ],
)
def test_each_operator_makes_exactly_its_mutants(before, after, operator, expected):
    assert contents(before, after, operator) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{ a = 1; }", "# why\n{\n  a = /* one */ 1;\n}\n"),
        ("''\n  a\n    ${toString 1}\n''", "''\n      a\n        ${toString 1}\n    ''"),
        ("{ }", '{ description = "a"; meta.longDescription = "b"; }'),
        ("l: l.mkOption { }", 'l: l.mkOption { example = { a = [ 1 ]; }; defaultText = "b"; }'),
        ('l: l.mkEnableOption "a"', 'l: l.mkEnableOption "b"'),
        ('{ message = "a"; }', '{ message = "b ${toString 1}"; }'),
        ('throw ("a" + "b")', 'throw ("c" + "d")'),
        ('l: l.warnIf true "a" 1', 'l: l.warnIf true "b" 1'),
    ],
)
def test_layout_and_documentation_are_left_alone(before, after):
    assert of(before, after) == []


@pytest.mark.parametrize(
    "template",
    [
        "{ hosts = { example = { root = VALUE; }; }; }",
        "l: { description = l.mkOption { default = VALUE; }; }",
        'l: l.warn "why" VALUE',
        'l: { warnings = l.optional (l.mode == VALUE) "why"; }',
    ],
)
def test_code_that_only_resembles_documentation_is_mutated(template):
    before, after, mutated = (template.replace("VALUE", value) for value in ('"0"', '"a"', '"b"'))
    assert mutated in contents(before, after)


def test_new_deleted_and_binary_files_are_one_hunk_each_and_markdown_is_none():
    found = mutants(
        {"gone.nix": b"1", "logo": b"\0a\nb\nc", "README.md": b"a", "same.nix": b"1"},
        {"new.txt": b"a", "logo": b"\0x\nb\ny", "README.md": b"b", "same.nix": b"1"},
    )
    assert {each.path: each.content for each in found} == {
        "gone.nix": b"1",
        "logo": b"\0a\nb\nc",
        "new.txt": None,
    }


def test_hunks_of_other_files_are_undone_unless_they_are_comments_or_would_not_parse():
    assert [each.content for each in of("# a\nx\nold", "# b\nx\nnew\n", "run.sh")] == [b"# b\nx\nold"]
    assert [each.content for each in of("a\nb", "a", "list.txt")] == [b"a\nb"]
    assert of('{"a": 1,}', '{"a": 1}', "a.json") == []


def test_no_mutant_has_bad_syntax_an_undefined_variable_or_a_twice_defined_name():
    assert contents("{ a = 1 }", "{ a = 1; }", "undo-hunk") == set()
    assert contents("0", "let a = 1; in a", "drop-binding") == set()
    assert contents("{\na = 1;\nb = 2;\nc = 3;\n}", "{\nb = 2;\nc = 3;\na = 1;\n}") == {
        "{ b = 2; c = 3; }",
        "{ b = 2; c = 3; a = 2; }",
    }


def test_nix_gives_each_of_many_texts_its_own_verdict():
    texts = {
        "let inherit a; in a": False,
        "{ a = 1; b = a; }": False,
        "''\n  several\n  lines\n''": True,
        '{ "a\nb" = ~/c; }': True,
        "{ a = 1; a.b = 2; }": False,
        'throw "never evaluated"': True,
        "x: with x; y": True,
        "# nothing": False,
    }
    assert nix_parses([text.encode() for text in texts]) == list(texts.values())


def test_a_file_that_gets_its_names_from_elsewhere_is_still_mutated():
    assert contents("given 0", "given 1", "change-literal") == {"given 2"}


def test_a_trailing_comma_in_the_arguments_hides_nothing():
    assert contents("{ a, }: 1", '{ a, }: "b, }"', "change-literal") == {'{ a, }: "c, }"'}


def test_equal_results_count_once_and_like_edits_get_their_own_ids():
    assert len(of("[ ]", "[ true true ]")) == 4  # one drop, two flips, one hunk
    found = of("[ ]", "[ 1 2 1 ]")
    assert len({each.id for each in found}) == len({each.content for each in found}) == 7


def test_ids_survive_comments_layout_and_unrelated_edits():
    before = "{\na = 1;\nkeep = 0;\n}"
    first = of(before, "{\na = [ true ];\nkeep = 0;\n}")
    second = of(before, "# why\n\n{\n  # and why\n  a = [   true ];\n  keep = 0;\n  z = [ true ];\n}")
    assert {each.operator for each in first} == {"drop-binding", "drop-item", "flip-boolean", "undo-hunk"}
    assert {each.id for each in first} < {each.id for each in second}


def test_text_beyond_ascii_is_kept_byte_for_byte():
    (mutant,) = mutants({"a.nix": b'# \xff\n["\xc3\xa9" 1]'}, {"a.nix": b'# \xff\n["\xc3\xa9" 0]'})[:1]
    assert (mutant.line, mutant.content) == (2, b'# \xff\n["\xc3\xa9" 1]')
