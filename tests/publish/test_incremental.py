"""An incremental build gives the site that a build from nothing does, and renders little to get there."""

import logging
import os
import shutil
from unittest.mock import Mock

import pytest

from digest.publish.incremental import targets
from digest.runtime import cores
from tests.support.fiction import abstract, abstracts
from tests.support.home import ROOT, DigestHome, files_of


def other_theme(home):
    first, *others = home.papers()
    return next(paper["theme"] for paper in others if paper["theme"] not in (None, first["theme"]))


def reword(home, template, old, new):
    home.write(f"templates/{template}", (ROOT / "templates" / template).read_text().replace(old, new))


CHANGES = {
    "a new day": lambda home: home.add(abstracts(9), "2026-02-02"),
    "an extended day": lambda home: home.add(abstracts(3), "2026-01-07"),
    "a backfill": lambda home: home.add(abstracts(9), "2025-12-30"),
    "a title": lambda home: home.add(
        [{"title": f"T{p['id']}", "abstract": p["abstract"]} for p in home.papers()], "2026-01-08"
    ),
    "a revision": lambda home: home.add([p["abstract"] + " Code is public." for p in home.papers()], "2026-01-08"),
    "a withdrawal": lambda home: home.call("withdraw", home.papers()[0]["id"], "--no-build"),
    "a move": lambda home: home.call("themes", "move", home.papers()[0]["id"], other_theme(home), "--no-build"),
    "a merge": lambda home: home.call("themes", "merge", home.papers()[0]["theme"], other_theme(home), "--no-build"),
    "a mute": lambda home: home.call("themes", "mute", "Coral reefs", "--no-build"),
    "a paper's template": lambda home: reword(home, "pages/_paper.html", "Permalink", "Link"),
    "an entry's template": lambda home: reword(home, "feeds/_summary.html", "<p>", "<p lang=en>"),
    "a feature": lambda home: home.call("feature", home.papers()[0]["id"], "--no-build"),
    "an edit": lambda home: home.call("edit", home.papers()[0]["id"], "--title", "T", "--no-build"),
    "a template": lambda home: home.write("templates/layout/footer.html", "<footer>Our own footer</footer>"),
    "the config": lambda home: home.configure('[site]\ntitle = "Other"\ncolor = "#123456"\nfull_days = 1'),
    "a theme's name": lambda home: home.call("themes", "rename", "Coral reefs", "Reefs", "--no-build"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_incremental_build_equals_one_from_nothing(demo, change):
    before = files_of(demo.public)
    CHANGES[change](demo)
    demo.call("build")
    assert before != files_of(demo.public) == demo.built_from_nothing()


def test_an_upgrade_remakes_everything_and_a_day_only_what_it_touched(demo, monkeypatch):
    def files_made():
        before = {path: path.stat().st_mtime_ns for path in demo.public.glob("**/*.*ml")}
        demo.call("build")
        return sum(before.get(path) != path.stat().st_mtime_ns for path in demo.public.glob("**/*.*ml"))

    assert files_made() == 0
    old = (demo.public / "editions/2026-01-05/index.html").stat().st_ino
    demo.add(abstracts(1), "2026-01-08")
    for_a_day = files_made()
    assert (demo.public / "editions/2026-01-05/index.html").stat().st_ino == old
    monkeypatch.setattr(targets, "version", lambda name: "99")
    assert files_made() > for_a_day
    assert (demo.public / "editions/2026-01-05/index.html").stat().st_ino != old


@pytest.fixture(scope="module")
def months(tmp_path_factory):
    """Twelve editions over three months. Only the first has exoplanets and wildfire smoke."""
    home = DigestHome(tmp_path_factory.mktemp("months") / "home")
    home.add(abstracts(24), "2026-01-01")
    for number in range(1, 12):
        subjects = ("coral reefs", "robot grasping")
        texts = [text for subject in subjects for text in abstracts(3, 100 * number, subject)]
        home.add(texts, f"2026-0{1 + number // 4}-{1 + 7 * (number % 4):02}")
    home.call("build")
    return home


def rendered_after(months, tmp_path, caplog, change):
    """The names of the targets that a build renders, by their first word."""
    home = DigestHome(shutil.copytree(months.root, tmp_path / "home"))
    change(home)
    with caplog.at_level(logging.DEBUG, "digest.publish.build"):
        home.call("build")
    (names,) = [record.args[0] for record in caplog.records if record.msg.startswith("Rendering")]
    return [name.split()[0] for name in names]


def of_kind(names, start):
    return [name for name in names if name.startswith(start)]


def test_a_day_renders_itself_and_little_else(months, tmp_path, caplog):
    names = rendered_after(months, tmp_path, caplog, lambda h: h.add(abstracts(3, 5000, "coral reefs"), "2026-03-23"))
    assert of_kind(names, "editions/") == ["editions/2026-03-22/full", "editions/2026-03-23/full"]
    assert of_kind(names, "email/") == ["email/2026-03-23/full"]
    assert of_kind(names, "search/") == ["search/2026-03-5", "search/2026-03-5/topics"]
    assert len(of_kind(names, "themes/")) == 4
    assert len(names) <= 32


@pytest.mark.parametrize(
    "edit", [("merge", "Exoplanets", "Air pollution"), ("mute", "Exoplanets")], ids=["merge", "mute"]
)
def test_an_edit_renders_only_the_editions_that_have_the_theme(months, tmp_path, caplog, edit):
    names = rendered_after(months, tmp_path, caplog, lambda home: home.call("themes", *edit, "--no-build"))
    assert set(of_kind(names, "editions/")) - {"editions/2026-03-22/full"} <= {"editions/2026-01-01/full"}
    assert not of_kind(names, "search/2026-02")
    assert len(names) <= 40


def test_a_quiet_run_renders_the_status_alone(months, tmp_path, caplog):
    assert rendered_after(months, tmp_path, caplog, lambda home: home.run("--no-build")) == ["status"]


def test_any_change_to_the_installed_code_renders_the_site_anew(demo, tmp_path):
    installed = tmp_path / "installed"
    for folder in ("digest", "templates", "site"):
        shutil.copytree(ROOT / folder, installed / folder)
    shutil.copy(ROOT / "mkdocs.yml", installed)
    code = installed / "digest/publish/templating.py"
    code.write_text(code.read_text().replace("%b %Y", "%b of %Y"))
    assert demo.spawn("build", cwd=installed).wait() == 0
    assert "Jan of 2026" in demo.text("editions/2026-01-05")


def test_the_oldest_editions_are_slimmed_to_keep_the_budget(months, tmp_path):
    home = DigestHome(shutil.copytree(months.root, tmp_path / "home"))
    whole, urls = sum(map(len, files_of(home.public).values())), home.urls()
    home.configure(f"[site]\nmax_mb = {0.95 * whole / 1e6}")
    home.call("build")
    assert sum(map(len, files_of(home.public).values())) <= 0.95 * whole
    assert home.urls() == urls
    assert "keeps its headlines" in home.text("editions/2026-01-01")
    assert "keeps its headlines" not in home.text("editions/2026-03-22")
    slim_email = home.email("2026-01-01")
    assert not list(slim_email.iter_attachments())
    assert "attached" not in slim_email.get_body(("plain",)).get_content()
    assert files_of(home.public) == home.built_from_nothing()
    home.configure("[site]\nmax_mb = 0")
    home.call("build")
    assert "keeps its headlines" not in home.text("editions/2026-01-01")


def test_a_revision_under_the_same_title_leaves_the_editions_that_link_to_it_alone(home):
    first = {"title": "A reef survey", "abstract": abstract(0, "coral reefs")}
    home.add([first], "2026-01-05")
    for day in (6, 7):
        home.add(abstracts(5, day * 10, "coral reefs") + abstracts(20, day * 100), f"2026-01-0{day}", build=True)
    linking = home.public / "editions/2026-01-06/index.html"
    before = linking.stat().st_mtime_ns
    assert first["title"] in linking.read_text()
    assert home.add([first | {"abstract": first["abstract"] + " Code is public."}], "2026-01-08", build=True)["revised"]
    assert linking.stat().st_mtime_ns == before
    assert files_of(home.public) == home.built_from_nothing()


def test_a_link_found_later_reaches_the_email_that_lists_the_paper_as_revised(home):
    revised = abstract(0) + " Code is public."
    home.add([abstract(0)], "2026-01-05")
    home.add([revised, abstract(1)], "2026-01-06", build=True)
    home.add([{"abstract": revised, "url": "https://example.org/fict0.pdf"}], "2026-01-07", build=True)
    assert "fict0.pdf" in home.email("2026-01-06").get_body(("html",)).get_content()
    assert files_of(home.public) == home.built_from_nothing()


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-30] + data[-30:][::-1]])
def test_what_is_damaged_in_the_cache_is_made_again(demo, damage):
    demo.write(".cache/public.json.gz", damage((demo.root / ".cache/public.json.gz").read_bytes()))
    shutil.rmtree(demo.public)
    demo.add(abstracts(12), "2026-01-08", build=True)
    assert files_of(demo.public) == demo.built_from_nothing()


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda public: (public / "index.html").write_text("Scribbled")])
def test_a_lost_or_changed_site_comes_back(demo, harm):
    site = files_of(demo.public)
    harm(demo.public)
    demo.call("build")
    assert files_of(demo.public) == site


def test_a_build_needs_no_hard_links(demo, monkeypatch):
    monkeypatch.setattr(os, "link", Mock(side_effect=PermissionError))
    demo.add(abstracts(5), "2026-01-08", build=True)
    assert files_of(demo.public) == demo.built_from_nothing()


def test_rendering_on_several_cores_gives_the_same_site_and_the_same_errors(demo, monkeypatch):
    monkeypatch.setattr(cores, "FROM_PAPERS", 0)
    assert demo.built_from_nothing() == files_of(demo.public)
    demo.write("templates/pages/edition.html", "{{ isue }}")
    assert "templates/pages/edition.html, line 1" in demo.call("build", status=2).stderr


def test_a_setting_that_no_page_shows_renders_none(months, tmp_path, caplog):
    change = "[site]\nstale_after_hours = 9"
    assert rendered_after(months, tmp_path, caplog, lambda home: home.configure(change)) == ["status"]
