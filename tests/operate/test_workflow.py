import shutil
import subprocess

import pytest

from digest.operate.init import WORKFLOW, workflow
from tests.support.fiction import abstracts, dump
from tests.support.home import ROOT, files_of
from tests.support.servers import smtp_server
from tests.support.workflow import GitHub, git


def test_both_workflows_come_from_one_template_and_pass_actionlint(github, home):
    assert (ROOT / WORKFLOW).read_text() == workflow(None), "run `make workflow`"
    assert (home.root / WORKFLOW).read_text().count("example.org/digest@v1") == 1
    if not shutil.which("actionlint"):
        pytest.skip("needs actionlint on the PATH")
    done = subprocess.run(
        ["actionlint", "-ignore", 'unexpected key "queue"', *ROOT.glob(".github/workflows/*"), home.root / WORKFLOW],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_several_days_from_fresh_checkouts_with_and_without_the_cache(github):
    github.push("inbox/2026-01-05.txt", dump(abstracts(24)))
    job = github.run()
    assert not job.failed, job.log
    assert "read 24, new 24" in job.summary, job.log

    github.push("inbox/2026-01-06.txt", dump(abstracts(12, 20)))
    job = github.run(before={"Push the archive": lambda: github.push("inbox/2026-01-07.txt", dump(abstracts(2, 40)))})
    assert not job.failed, job.log
    assert "new 8, seen 4" in job.summary, job.log
    assert any("-2026-01-06-" in name for name in github.files())

    shutil.rmtree(github.cache)
    name = "Reefs; $(touch oops) --help"
    job = github.run(inputs={"action": "rename", "target": "Coral reefs", "value": name})
    assert not job.failed, job.log
    assert "read 2, new 2" in job.summary, job.log
    site = files_of(github.pages)
    assert name.encode() in site["themes/index.html"]
    assert site["rss.xml"].count(b"<item>") == 3
    assert b"https://example.org/sub/rss.xml" in site["rss.xml"]


@pytest.mark.slow
def test_a_failed_source_is_red_but_deploys_and_a_failed_build_does_not(github):
    github.push("inbox/2026-01-05.txt", dump(abstracts(2)))
    github.push("inbox/bad.txt", "")
    job = github.run()
    site = files_of(github.pages)
    assert job.failed
    assert "bad.txt: is empty" in job.summary
    assert "editions/2026-01-05/index.html" in site

    github.push("inbox/2026-01-06.txt", dump(abstracts(2, 2)))
    github.push("templates/pages/briefing.html", "{% broken")
    job = github.run()
    assert job.failed
    assert "Send email" not in job.steps
    assert files_of(github.pages) == site
    assert any("-2026-01-06-" in name for name in github.files())


@pytest.mark.slow
def test_mail_follows_the_deploy_and_its_ledger_outlives_a_failure(github, tmp_path):
    with smtp_server("none", tmp_path / "authority.pem") as mailbox:
        mailbox.answers["gone@example.org"] = "550 unknown"
        github.push("digest.toml", f'[mail]\nhost = "127.0.0.1"\nport = {mailbox.port}\nsecurity = "none"')
        github.push("inbox/2026-01-05.txt", dump(abstracts(2)))
        secrets = {"DIGEST_MAIL_SENDER": "editor@example.org", "DIGEST_MAIL_TO": "gone@example.org,one@example.org"}
        first, second = github.run(secrets=secrets), github.run(secrets=secrets)
    assert first.failed, second.log
    assert not second.failed, second.log
    assert first.steps.index("Push the archive") < first.steps.index("Deploy") < first.steps.index("Send email")
    assert len(mailbox.received) == 1
    assert "@example.org" not in first.log + first.summary


@pytest.mark.slow
def test_the_projects_own_workflow_keeps_its_home_in_a_data_branch_and_deploys_its_commits(
    home, web, tmp_path, pages_api
):
    home.write(WORKFLOW, workflow(None))
    github = GitHub(tmp_path, home.root, pages_api)
    job = github.run()
    assert not job.failed, job.log
    assert "digest.toml" in github.files("data"), job.log
    github.push("digest.toml", "", branch="data")
    github.push("inbox/2026-01-05.txt", dump(abstracts(2)), branch="data")
    job = github.run()
    assert not job.failed, job.log
    assert (github.pages / "editions/2026-01-05").is_dir(), job.log
    deployed = [asked["pages_build_version"] for path, asked in web.requests if path.endswith("deployments")]
    assert len(set(deployed)) == 2
    assert deployed[1] == git(github.remote, "rev-parse", "data").strip()
    assert github.files() == [WORKFLOW, ""]
    assert not any(name.startswith((".cache", "public")) for name in github.files("data"))


@pytest.mark.slow
def test_an_editor_needs_only_a_browser_and_wins_over_a_run(github):
    name = "drafts/2026-01-05.md"
    github.push("digest.toml", "[editor]\nreview = true")
    github.push("inbox/2026-01-05.txt", dump(abstracts(6)))
    job = github.run()
    assert not job.failed, job.log
    assert f"/o/r/edit/main/{name}" in job.summary, job.log
    assert "public" in job.summary, job.log
    assert not (github.pages / "editions/2026-01-05").exists()

    lines = git(github.remote, "show", f"main:{name}").split("\n")
    edited = "\n".join(["Hello.", *(line for line in lines if "Fict0X" not in line)])
    github.push("inbox/2026-01-06.txt", dump(abstracts(1, 6)))
    job = github.run(before={"Push the archive": lambda: github.push(name, edited)})
    assert not job.failed, job.log
    assert git(github.remote, "show", f"main:{name}") == edited, job.log
    job = github.run(inputs={"action": "approve"})
    assert job.failed, job.log
    assert "lacked 1 paper" in job.summary, job.log
    job = github.run(inputs={"action": "approve"})
    page = (github.pages / "editions/2026-01-05/index.html").read_text()
    assert not job.failed, job.log
    assert name not in github.files(), job.log
    assert "Hello." in page
    assert "Fict6X" in page
    assert "Fict0X" not in page


class RunnerLostError(Exception):
    pass


@pytest.mark.slow
def test_a_runner_that_is_lost_after_sending_sends_nothing_twice(github, tmp_path):
    def lose():
        raise RunnerLostError

    secrets = {"DIGEST_MAIL_SENDER": "editor@example.org", "DIGEST_MAIL_TO": "one@example.org"}
    with smtp_server("none", tmp_path / "authority.pem") as mailbox:
        github.push("digest.toml", f'[mail]\nhost = "127.0.0.1"\nport = {mailbox.port}\nsecurity = "none"')
        github.push("inbox/2026-01-05.txt", dump(abstracts(2)))
        with pytest.raises(RunnerLostError):
            github.run(secrets=secrets, before={"Push the mail ledger": lose})
        job = github.run(secrets=secrets)
        assert job.failed, job.log
        assert "may have arrived" in job.summary, job.log
        assert len(mailbox.received) == 1, job.log
        job = github.run(secrets=secrets, inputs={"action": "again", "target": "2026-01-05"})
        assert not job.failed, job.log
        assert len(mailbox.received) == 2, job.log


@pytest.mark.parametrize(
    ("path", "reply", "said"),
    [("", (404, {}, "{}"), "Settings > Pages"), ("/*", {"status": "deployment_failed"}, "reported deployment_failed")],
)
@pytest.mark.slow
def test_a_failed_deployment_says_what_to_do(github, web, path, reply, said):
    web.routes[f"/repos/o/r/pages/deployments{path}"] = lambda _: reply
    github.push("inbox/2026-01-05.txt", dump(abstracts(2)))
    job = github.run()
    assert job.failed
    assert said in job.summary
    assert " published " not in job.summary
    assert "Traceback" not in job.log
