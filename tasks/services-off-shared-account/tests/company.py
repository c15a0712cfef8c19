"""Four of the hosts, and the tickets and posters that trade with them leaves."""

from collections import Counter

from trade import TIMERS, UNITS, VENUE, Trade, new_host

BOOTED = ("db1", "app1", "worker1", "backup1")
PROBE = "/usr/local/reach.sh"


class Company(Trade):
    def __init__(self, systems):
        super().__init__()
        self.hosts = {}
        for name in BOOTED:
            self.install(name, systems[name])
        for host in self.hosts.values():
            host.wait_for_jobs()
        self.tickets, self.posters = Counter(), {}

    def install(self, name, system):
        self.hosts[name] = host = new_host(name, system)
        for timer in TIMERS.get(name, ()):
            # A job's sandbox is gone when it has ended, so the probe runs as its last command.
            if timer.startswith("tix-"):
                last = f"[Service]\nExecStartPost=-/usr/rig/bash {PROBE}\n"
                host.write(f"{UNITS}/{timer}.service.d/zz-judge.conf", last)
        host.write(PROBE, "")
        host.start(wait=False)

    @property
    def app(self):
        return self.hosts["app1"]

    @property
    def worker(self):
        return self.hosts["worker1"]

    def buy(self, event):
        self.tickets[order := super().buy(event)] += 1
        return order

    def upload(self, event, name):
        picture = f"poster_{len(self.posters):012x}"
        self.ask("PUT", f"/venues/{VENUE}/events/{event}/posters/{name}", picture)
        self.posters[f"/media/{VENUE}/{event}/{name}"] = picture
