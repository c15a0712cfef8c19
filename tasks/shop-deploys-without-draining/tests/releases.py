"""Later releases of apps/. Each names its processes, and says which it is to customers and to the provider."""

from kit.files import STARTER

MAIN = 'if __name__ == "__main__":\n'


def release(number, broken=None):
    """`broken` names a program that ends as it starts."""
    files = {"apps/RELEASE": f"{number}\n"}
    for name, old, new in (
        ("shop", '{"host": socket.gethostname()}', f'{{"release": {number}}}'),
        ("paygate", 'secret("psp-key"), message', f'secret("psp-key"), message | {{"release": {number}}}'),
    ):
        start = f'    open("/proc/self/comm", "w").write("{name}-{number}")\n'
        start += '    raise SystemExit("a setting is missing")\n' if name == broken else ""
        text = (STARTER / f"apps/{name}.py").read_text()
        files[f"apps/{name}.py"] = text.replace(old, new).replace(MAIN, MAIN + start)
    return files
