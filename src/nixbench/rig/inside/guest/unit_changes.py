"""Which units a switch stops, starts, restarts and reloads.

This is the rig's one model of a program. It follows NixOS's switch-to-configuration, which is compiled and in no
other distribution.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

Settings = dict[tuple[str, str], list[str]]
"""By section and key."""

WITHOUT_EFFECT = {
    ("Unit", key)
    for key in """
        Description Documentation OnFailure OnSuccess OnFailureJobMode IgnoreOnIsolate StopWhenUnneeded
        RefuseManualStart RefuseManualStop AllowIsolate CollectMode SourcePath
    """.split()  # noqa: SIM905
}
RELOADING = {("Unit", "X-Reload-Triggers"), ("Service", "ExecReload")}
MOUNT_OPTIONS = ("Mount", "Options")
NEVER_RESTARTED = re.compile(r"(sysinit|basic|multi-user|graphical)\.target|.*\.(path|slice|socket)")
SLEEP_TARGETS = ("suspend.target", "hibernate.target", "hybrid-sleep.target")
ALWAYS_MOUNTED = ("-.mount", "nix.mount")


@dataclass(frozen=True)
class LoadedUnit:
    state: str
    fragment: str


@dataclass
class UnitChanges:
    new_folder: Path
    loaded: Mapping[str, LoadedUnit]
    """Those that are not inactive."""
    stop: set[str] = field(default_factory=set)
    start: set[str] = field(default_factory=set)
    restart: set[str] = field(default_factory=set)
    reload: set[str] = field(default_factory=set)
    skip: set[str] = field(default_factory=set)

    def compare_with(self, old_folder: Path, installed: str) -> None:
        """`installed` is the folder in which systemd found the units that are NixOS's to manage."""
        for name, unit in sorted(self.loaded.items()):
            if unit.state in ("active", "activating") and unit.fragment.startswith(installed):
                self._compare(name, old_folder)

    def _compare(self, name: str, old_folder: Path) -> None:
        own_file = any((folder / name).exists() for folder in (old_folder, self.new_folder))
        base = name if own_file else template_of(name)
        if not (old_folder / base).exists():
            return
        old = read_unit(old_folder, name, base)
        # An instance that NixOS declares is a drop-in beside its template.
        undeclared = base != name and _drop_ins(old_folder, name) and not _drop_ins(self.new_folder, name)
        if undeclared or not _is_present(self.new_folder / base):
            if flag(old, "Unit", "X-StopOnRemoval", default=True):
                self.stop.add(name)
            return
        new = read_unit(self.new_folder, name, base)
        if name.endswith(".target"):
            if name not in SLEEP_TARGETS and not _any_flag(new, "RefuseManualStart", "X-OnlyManualStart"):
                self.start.add(name)
            if _any_flag(new, "X-StopOnReconfiguration"):
                self.stop.add(name)
            return
        changed = {key for key in {*old, *new} - WITHOUT_EFFECT if old.get(key) != new.get(key)}
        reloading = RELOADING | ({MOUNT_OPTIONS} if MOUNT_OPTIONS in old and MOUNT_OPTIONS in new else set())
        if changed - reloading:
            self._renew(name, base, new, stopping=self.stop, starting=self.start)
        elif changed & set(new):
            self.reload.add(name)

    def restart_for_activation(self, name: str) -> None:
        """The activation script asked for it. The time to stop units is past by then."""
        base = name if (self.new_folder / name).exists() else template_of(name)
        if name in self.loaded:
            new = read_unit(self.new_folder, name, base)
            self._renew(name, base, new, stopping=self.restart, starting=self.restart)
        else:
            self.start.add(name)

    def _renew(self, name: str, base: str, new: Settings, *, stopping: set[str], starting: set[str]) -> None:
        if NEVER_RESTARTED.fullmatch(name):
            return
        if name.endswith(".mount"):
            (self.reload if name in ALWAYS_MOUNTED else self.restart).add(name)
        elif flag(new, "Service", "X-ReloadIfChanged") and name not in self.restart | stopping:
            self.reload.add(name)
        elif not flag(new, "Service", "X-RestartIfChanged", default=True) or _any_flag(
            new, "RefuseManualStop", "X-OnlyManualStart"
        ):
            self.skip.add(name)
        elif not (name.endswith(".service") and flag(new, "Service", "X-StopIfChanged", default=True)):
            self.reload.discard(name)
            self.restart.add(name)
        else:
            self.reload.discard(name)
            stopping.add(name)
            named = " ".join(new.get(("Service", "Sockets"), [])).split()
            sockets = named or [base.rpartition(".")[0].removesuffix("@") + ".socket"]
            kept = {socket for socket in sockets if (self.new_folder / socket).exists()}
            stopping.update(set(sockets) & set(self.loaded))
            starting.update(kept & set(self.loaded))
            if not kept or flag(new, "Service", "X-NotSocketActivated"):
                starting.add(name)

    def compare_mount(self, name: str, old: list[str], new: list[str] | None) -> None:
        """`old` and `new` are its device, type and options in fstab."""
        if new is None:
            self.stop.add(
                name.removesuffix("mount") + "automount" if "x-systemd.automount" in old[2] else name
            )
        elif old[:2] != new[:2] and name not in ALWAYS_MOUNTED:
            self.restart.add(name)
        elif old[2] != new[2]:
            self.reload.add(name)


def template_of(name: str) -> str:
    return re.sub(r"@[^.]*(?=\.)", "@", name, count=1)


def read_unit(folder: Path, name: str, base: str) -> Settings:
    settings: Settings = {}
    for path in (folder / base, *_drop_ins(folder, base), *(_drop_ins(folder, name) if name != base else ())):
        section = ""
        for line in map(str.strip, path.read_text(errors="replace").replace("\\\n", " ").splitlines()):
            key, is_setting, value = map(str.strip, line.partition("="))
            if line.startswith("["):
                section = line.strip("[]")
            elif is_setting and not line.startswith(("#", ";")) and section != "Install":
                settings[section, key] = [*settings.get((section, key), []), value] if value else []
    return settings


def flag(settings: Settings, section: str, key: str, *, default: bool = False) -> bool:
    values = settings.get((section, key))
    return values[-1] in ("1", "yes", "true", "on") if values else default


def _any_flag(settings: Settings, *keys: str) -> bool:
    return any(flag(settings, "Unit", key) for key in keys)


def _drop_ins(folder: Path, name: str) -> list[Path]:
    return sorted(filter(_is_present, (folder / f"{name}.d").glob("*.conf")))


def _is_present(path: Path) -> bool:
    """Not missing, and not masked by a link to /dev/null."""
    return path.is_file()
