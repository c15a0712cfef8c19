from kit import criterion, equal


def greeting(candidate, **arguments):
    return candidate.run([candidate.build("greeter", arguments) / "bin/greet"]).ok()


@criterion("keeps-its-name")
def keeps_its_name(candidate):
    equal(candidate.value("name"), "greet", "the package's name")


@criterion("greets-by-default")
def greets_by_default(candidate):
    equal(greeting(candidate), "Hello, world\n", "the greeting")


@criterion("greets-any-name")
def greets_any_name(candidate):
    who = 'it\'s  "$HOME" *'
    equal(greeting(candidate, who=who), f"Hello, {who}\n", "the greeting")
