"""Flags of the commands that serve other tools."""

from nixbench.cli.flags import Commands, add_selection, path

SCHEMAS = ("result", "run", "study", "plan", "score", "cases", "agent")


def register(commands: Commands) -> None:
    formats = commands.group("export", "write the tasks in another tool's format")
    harbor = formats.add("harbor", "tools:harbor", "write the tasks as Harbor tasks")
    harbor.add_argument("out", type=path, metavar="OUT", help="a folder, in which each task gets its own")
    add_selection(harbor)

    schema = commands.add("schema", "tools:schema", "print the JSON Schema of a stored file")
    schema.add_argument("name", choices=SCHEMAS)

    completion = commands.add("completion", "completion:script", "print a shell's completion script")
    completion.add_argument("shell", choices=("bash", "zsh", "fish"))
