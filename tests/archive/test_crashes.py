import json
import os
import subprocess
import sys

import pytest

from tests.support.fiction import abstracts, dump
from tests.support.home import ROOT, DigestHome, files_of

SHARDS, POINTS = 4, 100


def prepare(home):
    """One day published, and two waiting."""
    home.write("inbox/2026-01-05.txt", dump(abstracts(3, subject="coral reefs")))
    home.run()
    home.write("inbox/2026-01-06.txt", dump(abstracts(3, 2, "coral reefs")))
    home.write("inbox/2026-01-07.txt", dump(abstracts(2, subject="robot grasping")))


def decisions(home):
    """The archive, but for when and how often the job ran."""
    commits = sorted(home.archive.glob("editions/*/*"))
    return [[json.loads(line) for line in commit.read_text().splitlines()[1:]] for commit in commits]


def pages(public):
    return {
        name: data if name.endswith(".html") and "status" not in name else None
        for name, data in files_of(public).items()
    }


@pytest.mark.slow
@pytest.mark.parametrize("shard", range(SHARDS))
def test_sigkill_at_any_point_loses_nothing_and_leaves_a_whole_site(home, tmp_path, shard):
    prepare(home)
    work = tmp_path / "work"
    subprocess.run(
        [sys.executable, "-m", "tests.support.crash", *map(str, (home.root, work, shard, SHARDS, POINTS))],
        cwd=ROOT,
        check=True,
    )
    unbroken, killed = DigestHome(work / "unbroken"), [DigestHome(path) for path in work.glob("point-*")]
    assert len(killed) >= POINTS / SHARDS
    old, new = pages(home.public), pages(unbroken.public)
    for each in killed:
        assert pages(each.root / "public-when-killed") in (old, new), each.root.name
        assert (decisions(each), pages(each.public)) == (decisions(unbroken), new), each.root.name


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own, and a function that changes its options."""
    folder = tmp_path / "disk"
    folder.mkdir()
    if (
        sys.platform != "linux"
        or subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], capture_output=True).returncode
    ):
        pytest.skip("needs the right to mount a tmpfs")
    yield folder, lambda options: subprocess.run(["mount", "-o", f"remount,{options}", folder], check=True)
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("room", ["read-only", 0, 8, 40, 100, 200, 300])
def test_a_full_or_read_only_disk_loses_nothing(disk, home, room):
    folder, remount = disk
    cramped = DigestHome(folder / "home")
    for each in (home, cramped):
        prepare(each)
    home.run()
    site, usage = files_of(cramped.public), os.statvfs(folder)
    remount("ro" if room == "read-only" else f"size={(usage.f_blocks - usage.f_bfree) * usage.f_frsize + room * 1024}")
    error = cramped.call("run", status=1).stderr
    assert ("permissions" if room == "read-only" else "Free some space") in error
    assert files_of(cramped.public) == site
    remount("rw,size=50m")
    cramped.run()
    assert (decisions(cramped), pages(cramped.public)) == (decisions(home), pages(home.public))
