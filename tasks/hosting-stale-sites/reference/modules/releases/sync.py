"""Fetches from the other hosts whichever of each site's newest releases this one lacks. No host's word counts for more.

Says "done" on standard output, for whoever nudged us.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(os.environ["LIBRARY"])
from store import COUNTED, FOLDER, KEEP, locked, modified, prune, releases, stamp

PEERS = os.environ["PEERS"].split()
SERVES = bool(os.environ["SERVES"])
PASSWORD = Path(os.environ["PASSWORD_FILE"]).read_text().rstrip("\n")
LISTING = ["--include=/.filled", "--exclude=/.*", "--include=/*/*/release.json", "--exclude=/*/*/*", "--no-links", "--info=nonreg0"]


def fetch(peer, path, target, *options):
    command = ["rsync", "--contimeout=2", "--timeout=20", "--recursive", "--perms", "--times", *options]
    source = f"rsync://releases@{peer}/releases/{path}"
    return subprocess.Popen([*command, source, target], env={**os.environ, "RSYNC_PASSWORD": PASSWORD}, stdout=sys.stderr)


def take(site, offers, scratch):
    """Whether we now have all that is offered and new enough."""
    have = {release.made for release in releases(FOLDER / site)}
    newest = sorted(have | {release.made for _, release in offers})[-KEEP:]
    for peer, release in offers:
        if release.made in newest and release.made not in have:
            incoming = Path(tempfile.mkdtemp(dir=scratch), "release")
            # The peer may have been replaced since it was listed.
            failed = fetch(peer, f"{site}/{release.path.name}/", incoming).wait()
            if not failed and [each.made for each in releases(incoming.parent)] == [release.made]:
                with locked():
                    (FOLDER / site).mkdir(exist_ok=True)
                    target = FOLDER / site / str(release.serial)
                    # An earlier generation must not take a counted release of another host's for the newest.
                    if release.serial < COUNTED or target.exists():
                        target = target.with_name(f"{release.made:at-%Y%m%dT%H%M%S.%f}")
                    incoming.rename(target)
                have.add(release.made)
                print(f"{site}: fetched {target.name} from {peer}", file=sys.stderr)
    return have >= set(newest)


def make_live(site):
    if not (known := releases(site)):
        return
    newest, time = known[-1].path, modified(known)
    if (newest / "release.json").stat().st_mtime != time:
        stamp(newest, time)
    if (site / "current").resolve() != newest:
        (site / ".next").unlink(missing_ok=True)
        (site / ".next").symlink_to(newest.name)
        (site / ".next").rename(site / "current")
        print(f"{site.name}: {newest.name} is live", file=sys.stderr)


def sync(scratch):
    listings = {peer: fetch(peer, "", scratch / peer, *LISTING) for peer in PEERS}
    peers = [peer for peer, listing in listings.items() if listing.wait() == 0]
    offers = {}
    for peer in peers:
        for site in (scratch / peer).glob("[!.]*/"):
            offers.setdefault(site.name, []).extend((peer, release) for release in releases(site))
    complete = all([take(site, offered, scratch) for site, offered in offers.items()])

    with locked():
        for site in FOLDER.glob("[!.]*/"):
            if SERVES:
                make_live(site)
            prune(site)

    # Another web host that is as empty as this one is nothing to go by.
    if complete and any(peer == os.environ["SHELL_HOST"] or (scratch / peer / ".filled").exists() for peer in peers):
        if SERVES:
            (FOLDER / ".filled").touch()
        print("done")


with locked(".sync-lock"):
    for left_over in FOLDER.glob(".sync-*/"):
        shutil.rmtree(left_over)
    with tempfile.TemporaryDirectory(dir=FOLDER, prefix=".sync-") as folder:
        sync(Path(folder))
