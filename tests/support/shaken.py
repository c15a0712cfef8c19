"""Studies under load, suspension and a flaky provider. The agent and its model are scripted."""

import json
import random
import signal
import subprocess
import time
import uuid

from tests.support.asking import RATES, asking
from tests.support.bench import COMPARE, Bench
from tests.support.disturbed import ONE_PROCESSOR, burn, busy
from tests.support.model_server import Fault, ModelServer

LIMIT_SECONDS = 2
FAULTS = (429, 500, 503, 529, 403, 409, "cut", "short", "stream_error", "early_error")


class Shaken:
    """One study on one processor, of a task that the agent solves and one that it fails."""

    def __init__(self, root, trials, server):
        self.bench, self.server = Bench(root), server
        self.bench.task("solved", f"{burn(0.3)}\n{COMPARE}", timeout_seconds=LIMIT_SECONDS)
        self.bench.task("spoilt", f"{burn(0.3)}\nexit 1\n", timeout_seconds=LIMIT_SECONDS)
        self.words = (
            *asking(self.bench, server, requests=2),
            "--trials",
            trials,
            "--agent-timeout-seconds",
            LIMIT_SECONDS,
        )

    def start(self):
        argv = [*ONE_PROCESSOR, *self.bench.argv(*self.words)]
        quiet = subprocess.DEVNULL
        return subprocess.Popen(argv, stdout=quiet, stderr=quiet, cwd=self.bench.root, env=self.bench.env)

    def load(self, harness, chance):
        with busy(chance.randint(8, 16)):
            time.sleep(chance.uniform(1, 2) * LIMIT_SECONDS)

    def suspension(self, harness, chance):
        harness.send_signal(signal.SIGSTOP)
        time.sleep(chance.uniform(0.6, 1.6) * LIMIT_SECONDS)
        harness.send_signal(signal.SIGCONT)

    def provider(self, harness, chance):
        after = len(self.server.requests) + chance.randrange(2)
        self.server.faults.append(Fault(chance.choice(FAULTS), times=chance.randint(1, 2), after=after))

    def finish(self, harness):
        """The verdicts; the recorded cost; and the server's bill."""
        code = harness.wait()
        for _ in range(10):
            if code == 1:
                break
            code = self.bench.cli("resume", self.bench.study_id(), "--backoff-seconds", 0.01).code
        results = [json.loads(path.read_text()) for path in self.bench.finished()]
        (row,) = self.bench.cli("report", "--json").json["boards"][0]["rows"]
        verdicts = [(r["task_id"], r["outcome"], r["score"], r["diff_sha256"]) for r in results]
        return verdicts, row["spent_usd"], self.server.billed_usd(**RATES)


def shaken(root, times, trials, kinds):
    """Yields each study's ending. When one ends before all the disturbances are spent, another begins.

    `kinds` is a Counter, which is told how many there were of each.
    """
    chance = random.Random(0)
    while True:
        with ModelServer() as server:
            study = Shaken(root / uuid.uuid4().hex, trials, server)
            harness = study.start()
            while kinds.total() < times:
                time.sleep(chance.uniform(0.2, 1.5))
                if harness.poll() is not None:
                    break
                disturb = chance.choice([study.load, study.suspension, study.provider])
                disturb(harness, chance)
                kinds[disturb.__name__] += 1
            yield study.finish(harness)
        if kinds.total() >= times:
            return
