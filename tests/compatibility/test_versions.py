import pytest

from tests.compatibility.versions import install
from tests.support.programs import REPOSITORY
from tests.support.servers import wordrace


def test_a_release_runs_its_own_code(release, tmp_path):
    """Else every test here would compare today's code with itself."""
    code = "import wordrace, wordrace_cli as cli; print(wordrace.__file__, cli.__file__, sep='\\n')"
    places = wordrace("-c", code, program=release.program[:1], home=tmp_path).stdout.splitlines()
    assert [place.startswith(str(REPOSITORY / ".tools/releases")) for place in places] == [True] * 2


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_without_the_history_a_test_skips_but_fails_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(BaseException, match="git") as raised:
        install("0000000")
    assert raised.type is outcome.Exception
