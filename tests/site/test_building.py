import json
import shutil
import signal
import subprocess

import httpx
import pytest

from nixbench.errors import InputError
from nixbench.site.build import build_site
from nixbench.site.output import MANIFEST, open_output
from nixbench.site.server import listen
from nixbench.site.settings import SiteSettings
from tests.support.bench import write
from tests.support.stored_runs import store_run


def build(bench, name="site"):
    return build_site(bench.root / name, SiteSettings(results=bench.results, tasks=bench.tasks))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_rebuild_gives_the_same_site_as_a_fresh_build(bench):
    kept, gone, edited, _ = (store_run(bench.results, name, "PfP") for name in "abcd")
    build(bench)
    assert build(bench).written == 0
    store_run(bench.results, "d", "PPP")
    shutil.rmtree(gone)
    write(edited / "task-00", {"agent.log": "a later log"})
    (bench.root / "site/trials" / kept.name / "task-01.html").unlink()
    build(bench)
    build(bench, "fresh")
    assert contents(bench.root / "site") == contents(bench.root / "fresh")


def test_building_keeps_every_file_that_it_did_not_write(bench):
    run, site = store_run(bench.results, "a", "P"), bench.root / "site"
    own = dict.fromkeys(("CNAME", ".nojekyll", "assets/own.css", f"trials/{run.name}/own.html"), "mine")
    write(site, own)
    build(bench)
    shutil.rmtree(run)
    build(bench)
    assert {name: (site / name).read_text() for name in own} == own
    assert not (site / "agents").exists()


@pytest.mark.parametrize("name", ["index.html", "data/results.csv", "data"])
def test_a_file_of_someone_else_is_not_overwritten(bench, name):
    write(bench.root / "site", {name: "mine"})
    with pytest.raises(InputError, match="move it"):
        build(bench)
    assert (bench.root / "site" / name).read_text() == "mine"


def test_a_ledger_cannot_lead_to_files_outside_the_site(bench):
    names = ("../outside", str(bench.root / "outside"), "link/outside")
    write(
        bench.root, {"outside": "mine", f"site/{MANIFEST}": json.dumps({"files": dict.fromkeys(names, "x")})}
    )
    (bench.root / "site/link").symlink_to(bench.root)
    build(bench)
    assert (bench.root / "outside").read_text() == "mine"


def test_an_interrupted_build_is_cleared_up_by_the_next(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path) as output:
        output.write("half/done.html", "x")
        raise KeyboardInterrupt
    with open_output(tmp_path):
        assert (tmp_path / "half/done.html").exists()
    assert not (tmp_path / "half").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("tasks/site", "inside the tasks"), (".", "holds the tasks"), ("results", "holds the results")],
)
def test_a_site_is_kept_apart_from_tasks_and_results(bench, name, cause):
    with pytest.raises(InputError, match=cause):
        build(bench, name)


def test_a_port_that_is_taken_gets_a_clear_error():
    with listen("127.0.0.1", 0) as taken, pytest.raises(InputError, match="another --port"):
        listen(*taken.getsockname())


def test_serve_picks_up_new_results_and_leaves_nothing_behind(bench):
    with subprocess.Popen(
        bench.argv("serve", "--port", 0), stdout=subprocess.PIPE, env=bench.env, cwd=bench.root, text=True
    ) as server:
        try:
            url = next(
                word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:")
            )
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                assert "nixbench demo" in client.get("/").text
                store_run(bench.results / "from elsewhere", "newcomer", "Pf")
                assert "newcomer" in client.get("/").text
                assert client.get(f"/{MANIFEST}").status_code == 404
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 130
    assert list(bench.tmp.iterdir()) == []
