"""Run stage 1 units against a mock btrfs pool, with only the programs that the initrd has."""

import re
import shlex

from kit import require
from kit.derivations import STORE_PATH
from kit.systemd import command_words
from kit.written import scripts

COREUTILS = (
    "basename cat chmod cp cut date dirname echo env false head ln ls mkdir mktemp mv printf readlink realpath"
    " rm rmdir seq sleep sort stat sync tac tail tee test touch tr true wc"
)
MOUNTS = "mount umount mountpoint"
PACKAGES = {
    "coreutils": COREUTILS,
    "bash": "bash sh",
    "gnugrep": "grep",
    "gnused": "sed",
    "gawk": "awk",
    "findutils": "find xargs",
    "util-linux": MOUNTS,
    "btrfs-progs": "btrfs",
    "systemd": "udevadm",
    "busybox": f"{COREUTILS} {MOUNTS} sh grep sed awk find xargs",
}
MOCKS = {
    "udevadm": "exit 0",
    "mountpoint": 'test -L "${@: -1}"',
    "umount": 'at=${@: -1}; test -L "${at%/}" && rm "${at%/}" && mkdir "$at"',
    "mount": """
        paths=() options=
        while (($#)); do
          case $1 in
            -t) [[ $2 == btrfs ]] || exit 32; shift ;;
            -o) options+=,$2; shift ;;
            -m | --mkdir) make=1 ;;
            -*) ;;
            *) paths+=("$1") ;;
          esac
          shift
        done
        [[ $options, =~ ,(ro,|subvol=/?@) ]] && exit 32
        at=${paths[1]%/}
        [[ $make ]] && mkdir -p "$at"
        echo "${paths[0]}" >> "$box/mounted"
        rmdir "$at" && ln -s "$box/disk" "$at"
    """,
    "btrfs": """
        [[ $1 == sub* ]] || exit 0
        verb=$2 paths=() recursive=
        for word in "${@:3}"; do
          case $word in
            -R | --recursive) recursive=1 ;;
            -r) exit 1 ;;
            -*) ;;
            *) paths+=("$word") ;;
          esac
        done
        test -d "${paths[0]}" || [[ $verb == create ]] || exit 1
        case $verb in
          del*)
            for path in "${paths[@]}"; do
              [[ -d $path/nested && ! $recursive ]] && exit 1
              rm -r "$path" || exit 1
            done ;;
          snap*) cp -r "${paths[0]}" "${paths[1]}" ;;
          create) mkdir "${paths[0]}" ;;
          list)
            if [[ -d ${paths[0]}/nested ]]; then echo "ID 300 gen 9 top level 256 path ${paths[0]##*/}/nested"; fi ;;
        esac
    """,
}
NOT_MOUNT_POINTS = {"bin", "sbin", "usr", "dev", "nix", "proc", "sys", "tmp"}


def tools_of(path):
    name = path.rsplit("/", 1)[1][33:]
    return next((tools.split() for prefix, tools in PACKAGES.items() if name.startswith(prefix)), [])


def commands(unit):
    keys = ("ExecCondition", "ExecStartPre", "ExecStart", "ExecStartPost")
    return [(key, line) for key in keys for line in unit.all("Service", key)]


def allowed(unit, cmdline):
    for condition in unit.all("Unit", "ConditionKernelCommandLine"):
        word = condition.lstrip("|!")
        if (word in cmdline.split()) == ("!" in condition):
            return False
    return True


def boot(candidate, units, drvs, programs, disk, cmdline):
    """Gives whether the units succeeded, the pool's files afterwards, the devices mounted, and the errors."""
    units = [unit for unit in units if allowed(unit, cmdline)]
    lines = "\n".join(line for unit in units for _, line in commands(unit))
    texts = scripts(candidate, lines, drvs)
    linked = [*programs["bin"], *programs["extra"].values()]
    for item in linked:
        if not any(tools_of(path) for path in re.findall(STORE_PATH, item["text"])):
            texts |= scripts(candidate, item["text"], item["drvs"])
    present = set(re.findall(STORE_PATH, " ".join([*programs["copied"], *(item["text"] for item in linked)])))
    everything = "\n".join([lines, *texts.values()])
    tops = re.findall(r"""(?:mkdir(?: +-\S+)* +|\w=|mount .* )["']?/([\w.-]+)""", everything)
    tops = set(tops) - NOT_MOUNT_POINTS

    box = candidate.folder({"cmdline": cmdline + "\n", "mounted": ""} | {f"disk/{name}": "" for name in disk})

    def moved(text):
        text = re.sub(r"(?<![\w}./-])(?:/usr)?/s?bin\b", "@BOX@/bin", text)
        text = re.sub(STORE_PATH, lambda path: "@BOX@/store/" + path[0].rsplit("/", 1)[1], text)
        for top in tops:
            text = re.sub(
                rf"(?<![\w}}./@-])(?<!subvol=)/{re.escape(top)}(?![\w.-])", f"@BOX@/top/{top}", text
            )
        return text.replace("/proc/cmdline", "@BOX@/cmdline").replace("@BOX@", str(box))

    setup = [f"cd {box}", "mkdir -p bin top/run mocks", "bash=$(type -P bash)"]

    def write(path, text):
        setup.append(
            f'mkdir -p "$(dirname {path})"; printf "#!%s\\n%s\\n" "$bash" {shlex.quote(text)} > {path}'
        )
        setup.append(f"chmod +x {path}")

    def provide(folder, tools):
        real = " ".join(tool for tool in tools if tool not in MOCKS)
        setup.append(
            f"mkdir -p {folder}; ln -sf -t {folder} $(type -P bash {real} | tail -n +2) "
            + " ".join(f"{box}/mocks/{tool}" for tool in tools if tool in MOCKS)
        )

    for name, text in MOCKS.items():
        write(f"mocks/{name}", f"PATH=$HOST_PATH box={box}\n{text}")
    for path in present & set(
        re.findall(STORE_PATH, everything + " ".join(str(unit.environment()) for unit in units))
    ):
        if path not in texts and tools_of(path):
            provide(moved(path) + "/bin", tools_of(path))
    for item in programs["bin"]:
        if tools := tools_of(item["text"]):
            provide("bin", tools)
        elif item["text"] in texts:
            write("bin/" + item["text"].rsplit("/", 1)[1][33:], moved(texts[item["text"]]))
    for name, item in programs["extra"].items():
        if (path := next(iter(re.findall(STORE_PATH, item["text"])), None)) in texts:
            write(f"bin/{name}", moved(texts[path]))
        elif path and name in tools_of(path):
            provide("bin", [name])
    for path, text in texts.items():
        for use in set(re.findall(re.escape(path) + r"[\w./@-]*", everything)):
            require(path in present, f"{use} isn't copied into the initrd")
            write(moved(use), moved(text))

    run = []
    for unit in units:
        variables = {"PATH": "/bin"} | unit.environment()
        env = shlex.join(f"{name}={moved(value)}" for name, value in variables.items())
        steps = []
        for key, line in commands(unit):
            words = command_words(line.lstrip("-+!:"))
            words = [
                re.sub(r"<\$(\w+)>", lambda m, known=variables: known.get(m[1], ""), word) for word in words
            ]
            words[0] = words[0] if "/" in words[0] else "/bin/" + words[0]
            failed = "exit 0" if key == "ExecCondition" else "true" if line.startswith("-") else "exit 1"
            steps.append(f'env -i HOST_PATH="$PATH" {env} {shlex.join(map(moved, words))} || {failed}')
        run.append("(" + "\n".join(steps) + ") || exit 1")
    ran = candidate.run(["bash", "-c", "\n".join([*setup, *run])])
    after = candidate.run(
        ["bash", "-c", "cat mounted; echo ==; cd disk; find . -type f -printf '%P\\n'"], cwd=box
    )
    mounted, files = after.ok().split("==\n")
    return ran.code == 0, sorted(files.split()), mounted.split(), ran.stderr[-300:]
