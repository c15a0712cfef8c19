"""What runs on a cluster's workers. Only bytes and plain values come in and go out."""

import threading
import time
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec
from distributed import get_worker

from nixbench.corpus.task import load_task
from nixbench.errors import HostError, NixbenchError
from nixbench.files import write_whole
from nixbench.results.store import Draft
from nixbench.sandbox.job import Isolation, Stop
from nixbench.sandbox.scratch import new_folder, scratch_folder
from nixbench.study.parcel import pack, unpack
from nixbench.study.readiness import attempt_each
from nixbench.study.remote_account import RemoteAccount
from nixbench.trial.agent_files import GivenFile
from nixbench.trial.check import Stopped
from nixbench.trial.edit import Agent, Assignment, Editor
from nixbench.trial.editors import make_editor
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.provider_check import check_provider
from nixbench.trial.sources import Sources
from nixbench.trial.trial import run_trial
from nixbench.trial.workshop import WorkshopSettings, open_workshop

WATCH_SECONDS = 0.2


class SentAgent(msgspec.Struct, frozen=True):
    """With what lies on the machine that started the study."""

    agent: Agent
    prices: bytes | None
    files: dict[str, GivenFile]


class Orders(msgspec.Struct, frozen=True, kw_only=True):
    """What a worker needs for one study."""

    id: str
    nixbench_version: str
    isolation: Isolation
    allow_unpinned: bool
    agents: list[SentAgent]
    tasks: dict[str, bytes]
    """Each task's folder, by its digest."""


class TrialOrder(msgspec.Struct, frozen=True):
    agent: int
    """Its place among the study's."""
    digest: str
    folder: str
    """Where the trial will be published, on the machine that started the study."""
    attempt: int
    keep_workdir: bool
    topic: str
    """Of the events in which its requests to the model are announced."""
    kept: bytes | None
    """The files of an attempt that needs only its grading."""


class HostedStudy:
    """One study's workshop on this worker."""

    def __init__(self, orders: Orders) -> None:
        if version("nixbench") != orders.nixbench_version:
            raise HostError(f"has nixbench {version('nixbench')}; install {orders.nixbench_version}")
        self.stop, self.busy = Stop(), 0
        settings = WorkshopSettings(isolation=orders.isolation, sources=Sources(orders.allow_unpinned))
        with ExitStack() as stack:
            self.workshop = stack.enter_context(open_workshop(settings))
            self.editors = attempt_each(self._editor, orders.agents)
            self.tasks = {digest: self._receive(digest, parcel) for digest, parcel in orders.tasks.items()}
            self.close = stack.pop_all().close

    def _editor(self, sent: SentAgent) -> Editor:
        agent = sent.agent
        if sent.prices is not None:
            write_whole(table := new_folder(self.workshop.scratch) / "prices.toml", sent.prices)
            agent = msgspec.structs.replace(agent, prices=str(table))
        return make_editor(self.workshop, agent, files=sent.files)

    def _receive(self, digest: str, parcel: bytes) -> PreparedTask:
        unpack(parcel, folder := self.workshop.scratch / "received" / digest)
        prepared = self.workshop.prepare(load_task(folder))
        if prepared.digest != digest:
            raise HostError(
                f"would grade {prepared.task.id} with another kit or other sources; install the same ones"
            )
        return prepared


_studies: dict[str, HostedStudy] = {}
_lock = threading.Lock()


def _hosted(orders: bytes) -> HostedStudy:
    read = msgspec.msgpack.decode(orders, type=Orders)
    with _lock:
        if read.id not in _studies:
            _studies[read.id] = HostedStudy(read)
        return _studies[read.id]


def get_ready(orders: bytes) -> list[bytes | str] | str:
    """Each agent as this worker would run it, or why it can't; or why it can run none."""
    try:
        editors = _hosted(orders).editors
    except NixbenchError as error:
        return str(error)
    return [
        str(each) if isinstance(each, NixbenchError) else msgspec.json.encode(each.agent) for each in editors
    ]


def check_providers(orders: bytes, places: list[int]) -> list[bytes | str]:
    """For the agents at those places: what is wrong, or empty bytes."""
    editors = [_hosted(orders).editors[place] for place in places]
    found = attempt_each(
        lambda each: each if isinstance(each, NixbenchError) else check_provider(each.agent), editors
    )
    return [str(problem) if problem else b"" for problem in found]


def run_one(orders: bytes, trial: bytes) -> tuple[bytes, bytes, bytes] | None:
    """The result, the evidence and the charges; None if it was cancelled."""
    worker, study = get_worker(), _hosted(orders)
    order = msgspec.msgpack.decode(trial, type=TrialOrder)
    if isinstance(editor := study.editors[order.agent], NixbenchError):
        raise editor
    key, stop, ended = worker.get_current_task(), Stop(study.stop), threading.Event()

    def watch() -> None:
        # Dask only forgets a cancelled task, as it does a dead client's. Its thread would run on.
        while not ended.wait(WATCH_SECONDS):
            task = worker.state.tasks.get(key)
            if task is None or task.state == "cancelled" or worker.status.name.startswith("clos"):
                stop.set()

    threading.Thread(target=watch, daemon=True).start()
    with _lock:
        study.busy += 1
    try:
        with scratch_folder(study.workshop.scratch) as folder:
            (evidence := folder / "evidence").mkdir()
            if order.kept:
                unpack(order.kept, folder / "kept")
            limited = bool(editor.agent.max_cost_usd)
            account = RemoteAccount(
                worker.address, partial(worker.log_event, order.topic), stop, limited=limited
            )
            draft = Draft(
                evidence, Path(order.folder), order.attempt, folder / "kept" if order.kept else None
            )
            assignment = Assignment(study.tasks[order.digest], draft, stop, order.keep_workdir, account)
            result = run_trial(study.workshop, editor, assignment)
            return msgspec.json.encode(result), pack(evidence), msgspec.json.encode(account.settled)
    except Stopped:
        return None
    finally:
        ended.set()
        stop.set()
        with _lock:
            study.busy -= 1


def stand_down(orders_id: str) -> None:
    """Stop the study's agents, wait until they are gone, and remove its files."""
    with _lock:
        study = _studies.pop(orders_id, None)
    if study:
        study.stop.set()
        while study.busy:
            time.sleep(0.05)
        study.close()
