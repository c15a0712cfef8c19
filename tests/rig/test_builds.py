"""Packages are grafted, and all else is really built."""

import json
import tomllib

import pytest

from nixbench.kit import Unjudged, Unmet


def test_a_build_runs_the_real_programs_at_their_store_paths(rig):
    made = rig.make('''run "sum" { } "echo '[1, 2]' | ${package "jq"}/bin/jq add >$out"''')
    assert rig.client("reader").succeed(f"cat {made}") == "3\n"


def test_a_derivation_is_not_grafted_for_being_named_like_a_package(rig):
    made = rig.make('run "nginx-1.0" { } "echo mine >$out"')
    assert rig.client("reader").succeed(f"cat {made}") == "mine\n"


def test_an_empty_directory_is_no_download(rig):
    digest = "0sjjj9z1dhilhpc8pq4154czrb79z9cm044jvn75kxcjv6v5l2m5"
    hashed = f'{{ outputHashAlgo = "sha256"; outputHashMode = "recursive"; outputHash = "{digest}"; }}'
    # Nix kills a builder that has closed its output, as mkdir does before it exits.
    made = rig.make(f'run "empty-directory" {hashed} "mkdir $out; true"')
    assert rig.client("reader").succeed(f"ls -A {made}") == ""


def test_nginx_has_headers_more(rig):
    settings = "pid /tmp/pid; events {} http { access_log off; more_clear_headers Server; }"
    nginx = rig.make('run "path" { } "echo ${package "nginx"}/bin/nginx >$out"')
    reader = rig.client("reader")
    reader.write("/nginx.conf", settings)
    assert "test is successful" in reader.succeed(f"$(<{nginx}) -t -e stderr -c /nginx.conf 2>&1")


def test_json2x_writes_toml_with_the_same_values(rig):
    value = {"a.b": {"text": 'é "x"\n\x7f\\', "none": {}}, "rows": [{"n": 1}, {"n": 0.5}], "on": True}
    json2x = rig.make('run "path" { } "echo ${package "json2x"}/bin/json2x >$out"')
    convert = f"$(<{json2x}) toml --unwrap value <(cat) /out.toml && cat /out.toml"
    assert tomllib.loads(rig.client("reader").succeed(convert, stdin=json.dumps({"value": value}))) == value


def test_a_failed_build_is_the_candidates(rig):
    with pytest.raises(Unmet, match="doesn't build: broken"):
        rig.make('run "broken" { } "exit 3"')


@pytest.mark.parametrize(
    ("script", "named"),
    [
        # Were the filter to exit 0, the file would come out empty and nobody would know.
        ('echo text | ${package "formatter"}/bin/tidy >$out || true', "calls tidy"),
        ('PATH=${package "formatter"}/bin; formatter >$out', "calls formatter"),
        ('${package "jq"}/bin/jq-next >$out', "calls jq-next"),
        ('cp ${package "wallpapers"}/share/one.png $out', "built with wallpapers"),
        ('cp ${download "data.csv"} $out', "the download data.csv"),
    ],
)
def test_a_build_that_needs_what_the_rig_lacks_is_unjudged(rig, script, named):
    with pytest.raises(Unjudged, match=named):
        rig.make(f"run \"lacking\" {{ }} ''{script}''")


def test_a_packed_store_spares_a_new_rig_the_builds(rig, workshop):
    expression = 'run "random" { } "echo $SRANDOM >$out"'
    made = rig.make(expression)
    with type(rig)(workshop) as other:
        other.unpack_store(rig.pack_store())
        assert other.make(expression) == made
        assert other.client("reader").succeed(f"cat {made}") == rig.client("reader").succeed(f"cat {made}")
