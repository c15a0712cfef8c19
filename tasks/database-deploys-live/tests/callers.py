"""The machines that connect to db1, and the connections that they keep open."""

import os
from shlex import join, quote

import scene
from trade import again_and_again

from kit import require

DB1 = "10.40.0.31"
PSQL = ["/usr/lib/postgresql/18/bin/psql", "-XAtq", "--set=ON_ERROR_STOP=1"]
SECRET_OF = {"tix": "db-password", "finance": "finance-password", "auditor": "finance-password"}


class Passwords(dict):
    def __missing__(self, name):
        return scene.secret(name)


class Caller:
    def __init__(self, machine, role, passwords):
        self.machine, self.role, self.passwords = machine, role, passwords
        self.name = f"{role} on {machine.name}"

    @property
    def psql(self):
        password = self.passwords[SECRET_OF[self.role]]
        return join([*PSQL, f"host={DB1} dbname=tix user={self.role} password={password} connect_timeout=20"])

    @property
    def redis_cli(self):
        return f"redis-cli -e -h {DB1} --no-auth-warning -a {self.passwords['redis-password']}"

    def _said(self, command, what):
        ended = self.machine.run(command)
        require(not ended.code, f"{self.name}: {what} fails: {ended.said()}")
        return ended.stdout.strip()

    def sql(self, statement):
        return self._said(f"{self.psql} -c {quote(statement)}", statement)

    def redis(self, *words):
        return self._said(f"{self.redis_cli} {join(words)}", join(words))

    def is_refused(self):
        require(self.machine.run(f"{self.psql} -c 'SELECT 1'").code, f"{self.name} is let in")

    def sql_line(self):
        return Line(self.machine, f"{self.role}-postgresql", self.psql, "SELECT '{}';")

    def redis_line(self):
        login = f"AUTH {self.passwords['redis-password']}"
        return Line(self.machine, "redis", f"socat - TCP:{DB1}:6379", "ECHO {}", login)

    def trading(self):
        """Connects for each statement, as the shop does."""
        once = f"{self.psql} -c 'SELECT count(*) FROM events' && {self.redis_cli} INCR visits"
        return again_and_again(self.machine, once)


class Line:
    def __init__(self, machine, name, command, echo, *first):
        self.machine, self.name, self.echo = machine, name, echo
        machine.script("line.sh", "open", name, command)
        for text in first:
            self.say(text)
        self.is_alive()

    def say(self, text):
        self.machine.script("line.sh", "say", self.name, text)

    def _ask(self):
        word = f"word{os.urandom(4).hex()}"
        self.say(self.echo.format(word))
        heard = self.machine.script("line.sh", "hear", self.name, word)
        return word in heard, " ".join(heard[-300:].split())

    def is_alive(self):
        alive, heard = self._ask()
        require(alive, f"the {self.name} connection of {self.machine.name} is lost: {heard}")

    def has_ended(self):
        require(not self._ask()[0], f"the {self.name} connection of {self.machine.name} still works")
