"""Trials on a Dask cluster. Only this process writes results, so a trial that ran twice still counts once."""

import asyncio
import ipaddress
import logging
import os
import queue
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from distributed import Client, KilledWorker, Security
from distributed.client import ClosedClientError

from nixbench.agents.gateway.budget import LocalAccount
from nixbench.corpus.digest import problem_digest
from nixbench.corpus.task import Task
from nixbench.errors import HostError, Incomplete, InputError, NixbenchError
from nixbench.files import read_text
from nixbench.results.identity import differences
from nixbench.results.records import TrialResult
from nixbench.results.spending import Charge
from nixbench.results.store import Draft, decode
from nixbench.sandbox.hiding import hidden_paths
from nixbench.sandbox.job import Stop
from nixbench.study import remote_account, worker
from nixbench.study.parcel import pack, pack_entries, unpack
from nixbench.study.plan import Slot, Study, identity
from nixbench.study.purse import Purse
from nixbench.study.readiness import attempt_each, require_all
from nixbench.study.remote_account import Notice
from nixbench.study.schedule import Executor
from nixbench.study.settings import Cluster
from nixbench.trial.agent_files import read_agent_files
from nixbench.trial.check import Stopped, Verdict
from nixbench.trial.edit import Agent, Edit, Trouble
from nixbench.trial.record import GradedOn, record
from nixbench.trial.workshop import WorkshopSettings

CONNECT_SECONDS = 15
POLL_SECONDS = 0.2


def _security(cluster: Cluster) -> Security | None:
    """Whoever reaches a cluster can run code on it and read its tasks, so off loopback it must use TLS."""
    if not cluster.url.startswith("tls://"):
        _require_loopback(cluster.url, "--cluster")
        return None
    given = {"--tls-ca-file": cluster.ca_file, "--tls-cert": cluster.cert, "--tls-key": cluster.key}
    for flag, path in given.items():
        if not path or not path.is_file():
            raise InputError(f"--cluster {cluster.url} needs {flag}, naming a PEM file")
    files = {"tls_ca_file": cluster.ca_file, "tls_client_cert": cluster.cert, "tls_client_key": cluster.key}
    return Security(require_encryption=True, **{name: str(path) for name, path in files.items()})  # type: ignore[no-untyped-call]


def _require_loopback(url: str, what: str) -> None:
    with suppress(ValueError):
        host = urlsplit(url if "://" in url else f"tcp://{url}").hostname or ""
        if host == "localhost" or ipaddress.ip_address(host).is_loopback:
            return
    raise InputError(f"{what} {url}: is not on loopback and has no TLS; start Dask with TLS and use tls://")


def _is_news(entry: logging.LogRecord) -> bool:
    """A client that is closed while it looks for its lost scheduler logs a traceback."""
    return not (entry.exc_info and isinstance(entry.exc_info[1], asyncio.CancelledError))


@contextmanager
def join_cluster(
    cluster: Cluster,
    settings: WorkshopSettings,
    agents: Sequence[Agent],
    tasks: Sequence[Task],
    names: Sequence[str],
) -> Iterator["ClusterWorkers"]:
    """`names` has what messages call each agent."""
    security = _security(cluster)
    try:
        client: Any = Client(cluster.url, security=security, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise HostError(f"--cluster {cluster.url}: can't connect ({error}); check `dask scheduler`") from None
    logging.getLogger("distributed.client").addFilter(_is_news)
    with client:
        workers = ClusterWorkers(client, settings, agents, tasks, names)
        try:
            try:
                workers.get_ready()
            except (CancelledError, ClosedClientError, OSError) as error:
                raise HostError(
                    f"--cluster {cluster.url}: was lost ({error}); check `dask scheduler`"
                ) from None
            yield workers
        finally:
            workers.dismiss()


class ClusterWorkers:
    def __init__(
        self,
        client: Any,
        settings: WorkshopSettings,
        agents: Sequence[Agent],
        tasks: Sequence[Task],
        names: Sequence[str],
    ) -> None:
        self._client, self.agents, self._names = client, agents, names
        self._tasks = {task.id: task for task in tasks}
        self.digests = {task.id: settings.sources.digest(task) for task in tasks}
        # Only the scripted agents need an answer.
        private = () if any(a.config.harness in ("reference", "replay") for a in agents) else ("answers",)
        self._orders = worker.Orders(
            id=os.urandom(8).hex(),
            nixbench_version=version("nixbench"),
            isolation=settings.isolation,
            allow_unpinned=settings.sources.allow_unpinned,
            agents=require_all(names, attempt_each(partial(_sent, settings), agents)),
            tasks={self.digests[task.id]: pack_entries(task.entries(private)) for task in tasks},
        )
        self.capacity: int | None = None
        self._sent: Any = None
        self._workers: list[str] = []
        self._study: Study | None = None
        self._purse: Purse | None = None

    def get_ready(self) -> None:
        """Every worker proves that it can run the study, and that it would run the same agents."""
        threads: dict[str, int] = self._client.nthreads()
        if not threads:
            raise HostError("the cluster has no workers; start one with `dask worker ADDRESS`")
        for name in threads:
            if not name.startswith("tls://"):
                _require_loopback(name, "the worker")
        # As a task's result, and not scattered, the orders outlive the worker that holds them.
        self._sent = self._client.submit(bytes, msgspec.msgpack.encode(self._orders), pure=False)
        self._workers = list(threads)
        answers = self._ask_every_worker(worker.get_ready, len(self.agents))
        self.agents = require_all(self._names, map(_agreed, self.agents, answers))
        self.capacity = sum(threads.values())

    def check_providers(self, places: Sequence[int]) -> Sequence[NixbenchError | None]:
        return list(
            map(_objection, self._ask_every_worker(worker.check_providers, len(places), list(places)))
        )

    def _ask_every_worker(
        self, question: Callable[..., object], agents: int, *more: object
    ) -> list[dict[str, bytes | str]]:
        """For each of that many agents, the workers' answers. Text is a problem."""
        asked = {
            n: self._client.submit(question, self._sent, *more, workers=[n], pure=False)
            for n in self._workers
        }
        answers = {name: _answer(future) for name, future in asked.items()}
        return [
            {name: said if isinstance(said, str) else said[place] for name, said in answers.items()}
            for place in range(agents)
        ]

    def executor(self, study: Study) -> Executor:
        self._study, self._purse = study, Purse(study)
        return self

    def execute(self, slot: Slot, draft: Draft, stop: Stop) -> TrialResult:
        assert self._study
        assert self._purse
        plan = self._study.plan_of[slot.run_id]
        order = worker.TrialOrder(
            list(map(identity, self.agents)).index(identity(plan.agent)),
            self.digests[slot.task_id],
            str(draft.folder),
            draft.attempt,
            plan.keep_workdir,
            f"nixbench-{os.urandom(8).hex()}",
            pack(draft.kept, ("workdir",)) if draft.kept else None,
        )
        account = self._purse.account(slot, draft)
        try:
            returned = self._run(order, account, stop)
            for charge in msgspec.json.decode(returned[2], type=list[Charge]) if returned else ():
                account.settle(charge)
        except (KilledWorker, CancelledError, ClosedClientError, OSError, HostError, InputError) as error:
            return self._lost(slot, plan.agent, draft, f"{type(error).__name__}: {error}")
        finally:
            account.write_off()
        if returned is None:
            return self._lost(slot, plan.agent, draft, "it was shut down")
        unpack(returned[1], draft.evidence)
        return msgspec.json.decode(returned[0], type=TrialResult)

    def _run(
        self, order: worker.TrialOrder, account: LocalAccount, stop: Stop
    ) -> tuple[bytes, bytes, bytes] | None:
        """Keeps the trial's account until its result is here."""
        self._require_scheduler()
        events: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._client.subscribe_topic(order.topic, lambda event: events.put(event[1]))
        future = self._client.submit(worker.run_one, self._sent, msgspec.msgpack.encode(order), pure=False)
        future.add_done_callback(lambda _: events.put(""))
        execution = None
        try:
            while not (stop.is_set() and events.empty()):
                with suppress(queue.Empty):
                    if event := events.get(timeout=POLL_SECONDS):
                        notice = msgspec.json.decode(event, type=Notice)
                        if execution != notice.execution:
                            account.write_off()
                        execution = notice.execution
                        self._enter(notice, account, stop)
                        continue
                self._require_scheduler()
                if future.done():
                    # A result that is lost with its worker is made again, and waited for again.
                    with suppress(TimeoutError):
                        returned: tuple[bytes, bytes, bytes] | None = future.result(timeout=1)
                        return returned
            raise Stopped
        finally:
            future.release()
            if self._client.status == "running":
                self._client.unsubscribe_topic(order.topic)

    def _enter(self, notice: Notice, account: LocalAccount, stop: Stop) -> None:
        if notice.charge.ended:
            account.settle(notice.charge)
        elif not stop.is_set():
            permit = msgspec.json.encode(account.open(notice.charge))
            # A worker that has gone meanwhile needs no answer.
            with suppress(OSError):
                self._client.run(
                    remote_account.answer,
                    notice.charge.id,
                    permit,
                    workers=[notice.worker],
                    on_error="ignore",
                )

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError("it doesn't answer")

    def _lost(self, slot: Slot, agent: Agent, draft: Draft, why: str) -> TrialResult:
        if self._client.status != "running":
            raise Incomplete(
                "the cluster's scheduler was lost; start it again, and resume with its --cluster address"
            )
        trouble = Trouble("worker", f"the worker was lost ({why[:300]})")
        if draft.kept:
            # The agent's work stays as it was kept, and still needs only its grading.
            for name in ("check.log", "score.json"):
                shutil.copyfile(draft.kept / name, draft.evidence / name)
            return decode(draft.kept / "result.json", TrialResult)
        task = self._tasks[slot.task_id]
        on = GradedOn(task, self.digests[task.id], problem_digest(task))
        return record(
            on,
            agent,
            draft,
            Edit(trouble=trouble),
            Verdict("error", trouble.reason, error_kind=trouble.kind),
            None,
        )

    def dismiss(self) -> None:
        with suppress(OSError, CancelledError):
            if self._client.status == "running":
                self._client.run(worker.stand_down, self._orders.id, on_error="ignore")


def _sent(settings: WorkshopSettings, agent: Agent) -> worker.SentAgent:
    prices = read_text(Path(agent.prices)).encode() if agent.prices else None
    hidden = hidden_paths(settings.tasks_dirs, settings.results_dirs)
    return worker.SentAgent(agent, prices, read_agent_files(agent.files, hidden))


def _objection(answers: Mapping[str, bytes | str]) -> HostError | None:
    problems = [f"worker {name}: {said}" for name, said in answers.items() if isinstance(said, str)]
    return HostError("\n".join(["not every worker can run this study:", *problems])) if problems else None


def _agreed(agent: Agent, answers: Mapping[str, bytes | str]) -> Agent | HostError:
    """The agent as every worker would run it."""
    if objection := _objection(answers):
        return objection
    configs = [msgspec.json.decode(said, type=Agent).config for said in answers.values()]
    if unlike := differences(configs):
        return HostError(f"the workers' agents differ in {', '.join(unlike)}; install the same one on each")
    return msgspec.structs.replace(agent, config=configs[0])


def _answer(future: Any) -> list[bytes | str] | str:
    try:
        answer: list[bytes | str] | str = future.result()
    except (KilledWorker, CancelledError, ImportError, OSError) as error:
        return f"{type(error).__name__}: {error}; check that it has nixbench installed"
    return answer
